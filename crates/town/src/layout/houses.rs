//! Rows of houses round the square and along both sides of each ring, and what lies about them.

use serde_json::json;

use super::{FLOWERS, Town};
use crate::models::houses::{DEPTH, DESIGNS, width};
use crate::plan::{SQUARE_RADIUS, STREET_WIDTH};
use crate::spot::{Spot, arc_degrees};

/// From the kerb to a house's front.
const SETBACK: f32 = 1.7;
/// The least room between two houses, which their eaves need.
const GAP: f32 = 0.9;

pub fn lay(town: &mut Town) {
    let (mut houses, kerb) = (Vec::new(), STREET_WIDTH / 2.0 + SETBACK);
    row(town, &mut houses, SQUARE_RADIUS + SETBACK, false, 4);
    for (index, radius) in town.plan.rings.iter().enumerate() {
        row(town, &mut houses, radius - kerb, true, if index == 0 { 4 } else { 8 });
        row(town, &mut houses, radius + kerb, false, 8);
    }
    for (spot, width) in houses {
        yard(town, spot, width);
    }
}

/// Fills a circle of fronts, between each two of its `avenues`.
fn row(town: &mut Town, built: &mut Vec<(Spot, f32)>, front: f32, faces_out: bool, avenues: u8) {
    // Houses are nearest to each other at the end that is toward the centre.
    let inner = if faces_out { front - DEPTH } else { front };
    let (sector, margin) = (360.0 / f32::from(avenues), STREET_WIDTH / 2.0 + 1.0);
    for start in (0..avenues).map(|index| sector * f32::from(index)) {
        let mut spare = sector.to_radians() * inner - 2.0 * margin;
        let mut designs = Vec::new();
        while spare >= width(0) + GAP {
            let design = town.dice.below(DESIGNS);
            if width(design) + GAP <= spare && designs.last() != Some(&design) {
                spare -= width(design) + GAP;
                designs.push(design);
            }
        }
        let (gap, mut along) = (GAP + spare / designs.len() as f32, margin);
        for design in designs {
            let bearing = start + arc_degrees(along + (width(design) + gap) / 2.0, inner);
            along += width(design) + gap;
            let spot = Spot::polar(inner + DEPTH / 2.0, bearing);
            let spot = spot.turned(if faces_out { 0.0 } else { 180.0 });
            if build(town, design, spot) {
                built.push((spot, width(design)));
            }
        }
    }
}

fn build(town: &mut Town, design: usize, spot: Spot) -> bool {
    if !town.site.is_free(spot, [width(design) - 1.5, DEPTH - 1.0]) {
        return false;
    }
    town.site.claim(spot, [width(design), DEPTH - 0.4]);
    let spot = spot.mirrored(town.dice.chance(0.5));
    town.level.put(&format!("house-{design}"), spot);
    let color = town.dice.pick(&["#ffb850", "#ffc878", "#ffa848"]);
    let glow = json!({ "color": color, "intensity": 1.5 });
    town.level.put(&format!("panes-{design}"), spot).with("NightGlow", glow);
    true
}

/// Flowers at the middle of its front, clear of the door on either side, and a garden behind.
fn yard(town: &mut Town, house: Spot, width: f32) {
    let front = |x: f32| house.at(x, 0.0, -DEPTH / 2.0 - 0.75);
    if width > 6.0 && town.dice.chance(0.2) {
        town.bench(front(0.0));
    } else {
        let model = town.dice.pick(&["roses", "bush", "barrel", "roses"]);
        town.level.put(model, front(0.0).sized(0.8));
    }
    for side in [-1.0, 1.0] {
        let spot = town.wild(front(side * (width / 2.0 + 0.2)), 1.2);
        town.level.put(town.dice.pick(&FLOWERS), spot);
    }
    let back = |x: f32, z: f32| house.at(x, 0.0, DEPTH / 2.0 + z);
    if town.dice.chance(0.5) && town.take(back(0.0, 3.0), [4.8, 0.4]) {
        for x in [-1.6, 0.0, 1.6] {
            town.level.put("fence", back(x, 3.0).turned(180.0));
        }
        town.plant("cabbages", back(0.6, 1.5), 0.8);
    }
}
