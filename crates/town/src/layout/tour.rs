//! The tour's waypoints: in at the south gate, through the market and the palace, and out of a
//! window into the night. Those that are stops have names of their own.

use glam::Vec3;
use serde_json::json;

use super::Town;
use super::floors::{Cell, Floors};
use crate::level::{rounded, vector};
use crate::spot::Spot;

/// Under the bunting and the chandeliers, and over the tables.
const EYE_HEIGHT: f32 = 1.9;
/// At the start, in the library and at the end. No stop is in the twilight, when only some windows
/// are lit.
const HOURS: [f32; 3] = [15.0, 17.2, 19.0];

/// Where the camera is, what it looks at if not the way ahead, and its name if it is a stop.
type Waypoint = (Vec3, Option<Vec3>, Option<&'static str>);

/// The room that the tour leaves the palace by.
pub fn visited_chamber(floors: &Floors) -> Cell {
    Cell { storey: 0, row: 0, column: (floors.hall().column - 4).max(2) }
}

pub fn lay(town: &mut Town) {
    let waypoints = [outdoors(town), indoors(&town.floors)].concat();
    let library = waypoints.iter().take_while(|it| it.2 != Some("Library")).count();
    for (order, &(position, target, stop)) in waypoints.iter().enumerate() {
        let ahead = || {
            let next = waypoints[order + 1].0 - position;
            position + next.normalize() * 12.0 + Vec3::Y * 0.6
        };
        let share = |from: usize, to: usize| {
            order.clamp(from, to).abs_diff(from) as f32 / (to - from) as f32
        };
        let [start, evening, end] = HOURS;
        let hour = start
            + (evening - start) * share(0, library)
            + (end - evening) * share(library, waypoints.len() - 1);
        let fields = json!({
            "order": order,
            "target": vector(target.unwrap_or_else(ahead)),
            "hour": rounded(hour),
            "isStop": stop.is_some(),
        });
        (town.level.entity(&format!("waypoint-{order}"), stop.unwrap_or("Waypoint")))
            .with_pose(Spot { position, ..Spot::CENTRE })
            .with("Waypoint", fields);
    }
}

fn outdoors(town: &Town) -> Vec<Waypoint> {
    let above = |radius, bearing, height| Spot::polar(radius, bearing).position.with_y(height);
    let on = |radius, bearing| (above(radius, bearing, EYE_HEIGHT), None, None);
    let distance = town.plan.palace_distance;
    let mut way = Vec::new();
    if let Some(&ring) = town.plan.rings.first() {
        way.extend([
            (above(215.0, 172.0, 62.0), Some(above(20.0, 180.0, 0.0)), None),
            (above(195.0, 176.0, 46.0), Some(above(20.0, 180.0, 0.0)), Some("Above")),
            (above(175.0, 180.0, 18.0), Some(above(60.0, 180.0, 0.0)), None),
            (above(158.0, 180.0, 3.5), Some(above(120.0, 180.0, 3.0)), None),
        ]);
        way.extend([140.0, 122.0, 104.0, 86.0, 70.0, 57.0].map(|radius| on(radius, 180.0)));
        way.extend([179.0, 168.0].map(|bearing| on(ring, bearing)));
        way.push((on(ring, 154.0).0, None, Some("Street")));
        way.extend([139.0, 123.0, 108.0, 98.0].map(|bearing| on(ring, bearing)));
        way.push(on(ring - 1.0, 90.5));
    }
    let fountain = Some(Vec3::Y * 2.2);
    way.extend([on(39.0, 90.0), on(28.0, 90.0), (on(17.0, 92.0).0, fountain, None)]);
    way.push((on(10.5, 125.0).0, fountain, None));
    way.push((on(12.0, 165.0).0, fountain, None));
    way.push((on(14.0, 192.0).0, Some(above(8.0, 350.0, 3.6)), Some("Market")));
    way.extend(
        [(10.0, 222.0), (9.5, 268.0), (10.0, 320.0)]
            .map(|(radius, bearing)| (on(radius, bearing).0, Some(above(24.0, 0.0, 3.0)), None)),
    );
    let steps = ((distance - 28.0) / 16.0).ceil() as u8;
    let gate = Some(above(distance, 0.0, 7.0));
    way.extend((0..=steps).map(|step| {
        let radius = 18.0 + (distance - 28.0) * f32::from(step) / f32::from(steps);
        (on(radius, 0.0).0, gate, None)
    }));
    way
}

fn indoors(floors: &Floors) -> Vec<Waypoint> {
    let (hall, chamber) = (floors.spot(floors.hall()), floors.spot(visited_chamber(floors)));
    let eye = |spot: Spot, x, z| spot.at(x, EYE_HEIGHT, z).position;
    let mut way = vec![
        (eye(hall, 0.0, 12.0), None, None),
        (eye(hall, 0.0, 7.5), Some(eye(hall, -0.5, -4.0) + Vec3::Y), Some("Hall")),
        (eye(hall, -0.4, 0.5), Some(eye(hall, -7.0, -5.0)), None),
    ];
    let galleries = floors.hall().column - visited_chamber(floors).column;
    way.extend((1..galleries).map(|step| {
        (eye(hall, -6.0 * step as f32 - 1.0, 0.0), None, (step == 1).then_some("Gallery"))
    }));
    let palace = Some(hall.at(0.0, 12.0, 0.0).position);
    way.extend([
        (eye(chamber, 0.3, -6.0), Some(eye(chamber, -3.0, 0.0)), None),
        (eye(chamber, 0.0, -4.0), Some(eye(chamber, 0.0, 3.0)), None),
        (eye(chamber, 0.0, -2.2), Some(chamber.at(1.6, 1.3, 2.5).position), Some("Library")),
        (eye(chamber, 0.0, 1.0), None, None),
        (eye(chamber, 0.0, 4.0), None, None),
        (chamber.at(0.0, 3.0, 8.0).position, Some(chamber.at(14.0, 5.0, 18.0).position), None),
        (chamber.at(0.0, 14.0, 20.0).position, palace, None),
        (chamber.at(-4.0, 26.0, 52.0).position, palace, None),
        (chamber.at(-6.0, 32.0, 84.0).position, palace, Some("Night")),
        (chamber.at(-6.0, 35.0, 104.0).position, palace, None),
    ]);
    way
}
