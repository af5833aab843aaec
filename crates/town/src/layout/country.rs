//! Farms outside the wall, and all that grows wild. It spends the props that the plan has left.

use serde_json::json;
use trefoil_kit::curve::sine;

use super::{FLOWERS, Town};
use crate::models::ground::{FIELD_SIZE, VALLEY_RADIUS, height};
use crate::spot::{Spot, arc_degrees};

const FOREST_EDGE: f32 = 345.0;
/// How many places are tried for each plant before its ground counts as full.
const TRIES: usize = 40;

/// Plants of one kind, and where they grow.
struct Growth {
    /// Of the props that are left when planting starts.
    share: f32,
    models: &'static [&'static str],
    radii: [f32; 2],
    size: f32,
    /// The side of the plot that each needs.
    plot: f32,
}

pub fn lay(town: &mut Town) {
    if !town.plan.rings.is_empty() {
        farms(town);
    }
    for bearing in (0..14u8).map(|index| f32::from(index) * 360.0 / 14.0) {
        let [radius, height, size] =
            [(170.0, 480.0), (95.0, 150.0), (9.0, 17.0)].map(|it| town.dice.between(it.0, it.1));
        let spot = Spot::polar(radius, bearing).at(0.0, height, 0.0).sized(size);
        let glow = json!({ "castShadow": false, "emissive": "#ffe6dc", "emissiveIntensity": 0.12 });
        town.level.put("cloud", spot.mirrored(size > 13.0)).with("Appearance", glow).kept();
    }

    let (bounds, left) = (town.plan.bounds, town.plan.props - town.level.props);
    let (within, beyond) = ([0.0, bounds], [bounds + 8.0, FOREST_EDGE.min(bounds * 2.5)]);
    let growth = |share, models, radii, size, plot| Growth { share, models, radii, size, plot };
    for growth in [
        growth(
            0.12,
            &["oak", "lime", "cherry", "apple", "oak", "maple", "cypress"],
            within,
            1.0,
            3.0,
        ),
        growth(0.1, &["bush", "roses"], within, 1.0, 1.2),
        growth(0.45, &["pine", "pine", "pine", "oak", "oak", "lime", "maple"], beyond, 1.7, 4.5),
        growth(0.02, &["rock"], beyond, 2.0, 2.5),
        growth(0.01, &["mushroom"], within, 1.0, 0.5),
    ] {
        scatter(town, &growth, (growth.share * left as f32) as usize);
    }
    // Drifts of flowers make up the number. The valley has room for many times more.
    while town.level.props < town.plan.props {
        let middle = anywhere(town, [0.0, bounds + 30.0]);
        let model = if town.dice.chance(0.25) { "grass" } else { town.dice.pick(&FLOWERS) };
        for spot in middle.ring(0.9, 4.min(town.plan.props - town.level.props)) {
            let spot = town.wild(spot, 1.2);
            town.plant(model, spot, 0.3);
        }
    }
}

fn anywhere(town: &mut Town, [inner, outer]: [f32; 2]) -> Spot {
    let radius = town.dice.between(inner * inner, outer * outer).sqrt();
    let spot = Spot::polar(radius, town.dice.between(0.0, 360.0));
    spot.at(0.0, height(spot.position), 0.0)
}

fn scatter(town: &mut Town, growth: &Growth, count: usize) {
    let goal = town.level.props + count;
    for _ in 0..count * TRIES {
        let spot = anywhere(town, growth.radii);
        // Outside the town, things grow in woods with glades between.
        let [x, _, z] = (spot.position / 130.0).to_array();
        let is_glade =
            sine(x + 0.3 * sine(z)) + sine(1.2 * z + 0.4 * sine(x)) < town.dice.between(-0.5, 0.9);
        let is_farmland = z > 0.0 && spot.position.length() < VALLEY_RADIUS - 10.0;
        let is_open = is_glade || (is_farmland && !town.plan.rings.is_empty());
        if town.level.props < goal && !(is_open && growth.radii[0] > 0.0) {
            let (model, spot) = (town.dice.pick(growth.models), town.wild(spot, growth.size));
            town.plant(model, spot, growth.plot);
        }
    }
}

/// Strips of fields and orchards between the roads, on the sunny side of the town.
fn farms(town: &mut Town) {
    for bearing in [112.0, 160.0, 205.0, 250.0] {
        let mill = Spot::polar(VALLEY_RADIUS - 22.0, bearing);
        town.site.claim(mill, [16.0; 2]);
        town.level.put("windmill", mill.turned(bearing + 190.0).sized(1.3)).kept();
    }
    let [width, depth] = FIELD_SIZE;
    for strip in 0..4u8 {
        let radius = town.plan.bounds + 18.0 + (depth + 1.5) * f32::from(strip);
        let step = arc_degrees(width + 2.0, radius);
        for index in 0..(170.0 / step) as u8 {
            let spot = Spot::polar(radius, 95.0 + step * f32::from(index));
            if town.plan.is_street(spot.position, width / 2.0 + 1.0) || town.dice.chance(0.15) {
                continue;
            }
            town.site.claim(spot, FIELD_SIZE);
            match town
                .dice
                .pick(&["wheat", "wheat", "wheat", "lavender", "beans", "apple", "haystack"])
            {
                model @ ("apple" | "haystack") => {
                    for spot in spot.ring(3.6, 3) {
                        town.level.put(model, spot);
                    }
                }
                crop => {
                    town.level.put(crop, spot);
                }
            }
        }
    }
}
