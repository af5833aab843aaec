//! The greens among the houses, and the palace's gardens.

use super::{FLOWERS, Town};
use crate::models::rooms::CELL;
use crate::spot::Spot;

/// How far the palace's gardens reach out from its front, where the town has room for them.
const FORECOURT_DEPTH: f32 = 40.0;

pub fn lay(town: &mut Town) {
    let [width, depth] = town.floors.footprint();
    let gate = Spot::polar(town.plan.palace_distance, 0.0);
    town.site.claim(gate.at(0.0, 0.0, (CELL - depth) / 2.0), [width + 14.0, depth + CELL + 2.0]);
    for column in 0..town.plan.palace[0] {
        town.level
            .put("terrace", gate.at(CELL * (column as f32 + 0.5) - width / 2.0, 0.0, CELL / 2.0));
    }
    for side in [-1.0, 1.0] {
        town.lantern(gate.at(side * 3.2, 0.0, 2.0));
        town.posts.push(gate.at(side * 2.2, 0.06, 2.6).turned(180.0));
        town.bench(gate.at(side * 12.0, 0.0, 1.5).turned(180.0));
        for step in 0..(width / 6.0 - 1.0) as u8 {
            let spot = gate.at(side * (5.5 + 3.0 * f32::from(step)), 0.0, CELL + 1.0);
            town.site.claim(spot, [3.0, 1.0]);
            town.level.put(if step % 4 == 0 { "cypress" } else { "hedge" }, spot);
        }
        if !town.plan.rings.is_empty() {
            forecourt(town, gate, side);
        }
    }
    if depth > 6.0 * CELL {
        courtyard(town, gate.at(0.0, 0.0, -depth / 2.0), depth - 6.0 * CELL);
    }
    if let [first, second, third] = *town.plan.rings {
        pond(town, Spot::polar(first.midpoint(second), 112.5));
        green(town, Spot::polar(first.midpoint(second), 247.5));
        green(town, Spot::polar(second.midpoint(third), 157.5));
        pond(town, Spot::polar(second.midpoint(third), 292.5));
    }
}

fn forecourt(town: &mut Town, gate: Spot, side: f32) {
    for step in 0..4u8 {
        let spot = gate.at(side * 5.2, 0.0, 24.0 + 4.6 * f32::from(step));
        town.plant(["cypress", "roses"][usize::from(step % 2)], spot, 1.4);
    }
    pond(town, gate.at(side * 21.0, 0.0, 35.0));
    let glasshouse =
        gate.at(side * 41.0, 0.0, 37.0).turned(90.0 - side * 22.0).mirrored(side < 0.0);
    town.site.claim(glasshouse, [7.0, 10.0]);
    town.level.put("glasshouse", glasshouse);
    town.level.put("glasshouse-glass", glasshouse);
    for (bed, x) in [10.0, 19.0, 28.0].into_iter().enumerate() {
        let middle = gate.at(side * x, 0.0, 11.3);
        town.level.put("roses", middle.sized(1.2));
        for spot in middle.ring(1.5, 9) {
            town.level.put(FLOWERS[bed], spot.sized(1.4));
        }
    }
    // Nothing grows wild here, so the front is seen whole.
    let width = town.floors.footprint()[0] / 2.0;
    town.site
        .claim(gate.at(side * width / 2.0, 0.0, FORECOURT_DEPTH / 2.0), [width, FORECOURT_DEPTH]);
}

/// Within the palace, whose whole plot is claimed already.
fn courtyard(town: &mut Town, middle: Spot, depth: f32) {
    town.level.put("green", middle.sized(1.2));
    town.fountain(middle);
    for step in 0..((depth / 2.0 - 6.0) / CELL).ceil() as u8 {
        town.level
            .put("avenue", middle.at(0.0, 0.0, (depth - CELL) / 2.0 - CELL * f32::from(step)));
    }
    for spot in middle.turned(45.0).ring(8.4, 4) {
        town.bench(spot.turned(180.0));
        town.lantern(spot.at(2.0, 0.0, 0.0));
        town.level.put("hedge", spot.at(0.0, 0.0, -2.0));
    }
    for side in [-1.0, 1.0] {
        let tree = middle.at(side * 21.0, 0.0, 0.0);
        town.level.put("cherry", tree.sized(1.5));
        for spot in tree.ring(4.0, 12) {
            town.level.put(town.dice.pick(&FLOWERS), spot.sized(1.4));
        }
        for spot in tree.turned(45.0).ring(11.0, 4) {
            town.level.put("cypress", spot);
        }
    }
}

fn pond(town: &mut Town, middle: Spot) {
    town.level.put("pond", middle);
    town.level.put("pond-water", middle);
    surround(town, middle);
}

fn green(town: &mut Town, middle: Spot) {
    town.level.put("green", middle);
    town.level.put("well", middle);
    town.posts.push(middle.at(0.0, 0.04, -1.8));
    surround(town, middle);
}

/// Benches, flowers and blossom round a pond or a green. No house is built near.
fn surround(town: &mut Town, middle: Spot) {
    for (index, spot) in middle.turned(15.0).ring(8.6, 12).enumerate() {
        if index % 4 == 0 {
            town.bench(spot.turned(180.0));
        } else if index == 1 {
            town.lantern(spot);
        } else {
            town.level.put(if index % 4 == 2 { "cherry" } else { "roses" }, spot);
        }
    }
    for spot in middle.ring(7.6, 14) {
        town.level.put(town.dice.pick(&FLOWERS), spot);
    }
    town.site.claim(middle, [20.0; 2]);
}
