//! The townsfolk: some keep a stall or a gate, some sit, and the rest stroll.

use glam::Vec3;
use serde_json::json;

use super::Town;
use super::floors::Cell;
use crate::level::{rounded, vector};
use crate::models::rooms::CELL;
use crate::plan::{PAVING_HEIGHT, SQUARE_RADIUS};
use crate::spot::Spot;

/// An ellipse: its middle, and its radii across and along the way that the middle faces.
type Route = (Spot, [f32; 2]);

pub fn lay(town: &mut Town) {
    // The player is one of the plan's characters.
    let count = town.plan.characters - 1;
    let (posts, seats) = (std::mem::take(&mut town.posts), std::mem::take(&mut town.seats));
    let (standing, sitting) = (posts.len().min(count / 3), seats.len().min(count / 4));
    let body = json!({ "shape": "cylinder", "radius": 0.3, "height": 1.4, "offset": [0, 0.7, 0] });
    for (index, &spot) in posts[..standing].iter().chain(&seats[..sitting]).enumerate() {
        person(town, index, spot, if index < standing { "idle" } else { "sit" });
        town.level.with("Collider", body.clone());
        if index < standing {
            town.level.with("Folk", json!({ "waveSeconds": 5 + index % 5 }));
        }
    }
    let routes = routes(town);
    for (index, &(middle, [across, along])) in
        (standing + sitting..count).zip(routes.iter().cycle())
    {
        // Those who go one way keep to the outside, so nobody meets head on.
        let (way, lane) = if town.dice.chance(0.5) { (1.0, 0.45) } else { (-1.0, -0.45) };
        let axis = |x: f32, z: f32| vector(middle.at(x, 0.0, z).position - middle.position);
        let stroll = json!({
            "centre": vector(middle.position),
            "first": axis(across + lane, 0.0),
            "second": axis(0.0, way * (along + lane)),
            "radians": rounded(town.dice.between(0.0, std::f32::consts::TAU)),
        });
        person(town, index, middle.at(across + lane, 0.0, 0.0), "stroll");
        town.level.with("Stroll", stroll).kept();
    }
}

fn person(town: &mut Town, index: usize, spot: Spot, start: &str) {
    let look = town.dice.pick(&["rabbit", "frog", "bear"]);
    let speed = rounded(town.dice.between(0.85, 1.2));
    (town.level.entity(&format!("folk-{index}"), &(look[..1].to_uppercase() + &look[1..])))
        .with_prefab("folk")
        .with_pose(spot)
        .with("Model", json!({ "asset": format!("assets/kit/{look}.glb") }))
        .with("Animator", json!({ "start": start, "speed": speed }));
}

/// Strollers take these in turn, so a route that is listed twice has twice as many.
fn routes(town: &Town) -> Vec<Route> {
    let (floors, up) = (town.floors, Vec3::Y * PAVING_HEIGHT);
    let paved = |spot: Spot| Spot { position: spot.position + up, ..spot };
    let circle = |radius: f32| (paved(Spot::CENTRE), [radius; 2]);
    let [width, depth] = floors.footprint().map(|length| length / 2.0 - 1.5 * CELL);
    let mut routes = vec![circle(9.0), (floors.spot(floors.hall()), [width, 0.8]), circle(10.6)];
    for (bearing, _, to) in town.plan.avenues().filter(|it| it.1 == SQUARE_RADIUS) {
        let (from, to) = (SQUARE_RADIUS - 8.0, to.min(town.plan.bounds * 0.65));
        routes.push((paved(Spot::polar(from.midpoint(to), bearing)), [1.7, (to - from) / 2.0]));
    }
    for (&radius, strollers) in town.plan.rings.iter().zip([4, 2, 1]) {
        routes.extend(std::iter::repeat_n(circle(radius), strollers));
    }
    if depth > 0.0 {
        for (storey, column) in [(0, 1), (1, floors.columns - 2)] {
            routes.push((floors.spot(Cell { storey, row: floors.rows / 2, column }), [0.8, depth]));
        }
    }
    routes
}
