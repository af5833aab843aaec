//! The land, its paving and lanterns, and the town's wall.

use serde_json::json;

use super::Town;
use crate::models::ground::{ARCS, VALLEY_RADIUS};
use crate::plan::{PAVING_HEIGHT, PIECE_LENGTH, STREET_WIDTH};
use crate::spot::{Spot, arc_degrees};

/// From a street's middle to what stands beside it.
const VERGE: f32 = STREET_WIDTH / 2.0 + 0.35;
const LANTERN_SPACING: f32 = 17.0;
/// The palace stands in for the wall within this angle of north.
const PALACE_DEGREES: f32 = 22.5;

pub fn lay(town: &mut Town) {
    town.level.put("land", Spot::CENTRE);
    let floor = json!({ "size": [2.0 * VALLEY_RADIUS, 1, 2.0 * VALLEY_RADIUS] });
    let below = Spot::CENTRE.at(0.0, PAVING_HEIGHT - 0.5, 0.0);
    town.level.entity("paving", "Paving").with_pose(below).with("Collider", floor);
    for (index, &radius) in town.plan.rings.iter().enumerate() {
        ring(town, index, radius);
    }
    let plan = town.plan;
    for (bearing, from, to) in plan.avenues() {
        avenue(town, bearing, from, to);
    }
    if !plan.rings.is_empty() {
        wall(town);
    }
}

fn ring(town: &mut Town, index: usize, radius: f32) {
    for spot in Spot::CENTRE.ring(radius, ARCS) {
        town.level.put(&format!("ring-{index}"), spot);
    }
    // Each eighth of it runs from one avenue to the next.
    let count = (45.0 / arc_degrees(LANTERN_SPACING, radius)).round() as u8;
    for eighth in (0..8u8).map(|it| 45.0 * f32::from(it)) {
        for step in 0..count {
            let bearing = eighth + 45.0 * (f32::from(step) + 0.5) / f32::from(count);
            let side = if step % 2 == 0 { VERGE } else { -VERGE };
            town.lantern(Spot::polar(radius + side, bearing));
            let between = bearing + 22.5 / f32::from(count);
            if step + 1 < count && town.dice.chance(0.6) {
                town.level.put("bunting", Spot::polar(radius, between).turned(90.0));
            }
        }
        town.plant("signpost", Spot::polar(radius, eighth).at(3.8, 0.0, 4.0).turned(160.0), 0.5);
    }
}

fn avenue(town: &mut Town, bearing: f32, from: f32, to: f32) {
    let end = if bearing == 0.0 { to } else { VALLEY_RADIUS };
    let middles = (0u8..).map(|piece| from - 1.0 + PIECE_LENGTH * (f32::from(piece) + 0.5));
    for radius in middles.take_while(|&radius| radius < end) {
        let model = if radius < to + PIECE_LENGTH { "avenue" } else { "road" };
        town.level.put(model, Spot::polar(radius, bearing));
    }
    // Each stretch between two crossings has a lantern on each side, and flags.
    let crossings = town.plan.rings.iter().copied().filter(|&ring| ring > from);
    let ends: Vec<_> = [from].into_iter().chain(crossings).chain([to]).collect();
    for pair in ends.windows(2) {
        let along = |share: f32| Spot::polar(pair[0] + (pair[1] - pair[0]) * share, bearing);
        town.lantern(along(0.3).at(VERGE, 0.0, 0.0));
        if pair[1] - pair[0] > 30.0 || bearing == 0.0 {
            town.lantern(along(0.7).at(-VERGE, 0.0, 0.0));
        }
        if bearing != 0.0 || pair[0] == from {
            town.level.put("bunting", along(0.5));
        }
    }
}

fn wall(town: &mut Town) {
    let radius = town.plan.bounds;
    let is_clear = |bearing: f32| bearing > PALACE_DEGREES && bearing < 360.0 - PALACE_DEGREES;
    for piece in 0..72u8 {
        let bearing = 5.0 * f32::from(piece);
        if is_clear(bearing) {
            let spot = Spot::polar(radius, bearing);
            town.site.claim(spot, [13.0, 3.0]);
            town.level.put(if piece % 9 == 0 { "town-gate" } else { "town-wall" }, spot);
        }
        // A tower stands on each side of a gate, and one halfway to the next.
        if matches!(piece % 9, 0 | 4 | 8) && is_clear(bearing + 2.5) {
            let spot = Spot::polar(radius, bearing + 2.5);
            town.site.claim(spot, [7.0; 2]);
            town.level.put("town-tower", spot).kept();
        }
    }
}
