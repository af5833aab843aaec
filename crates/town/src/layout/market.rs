//! The square in the middle of the town.

use super::{FLOWERS, Town};
use crate::plan::{PAVING_HEIGHT, SQUARE_RADIUS};
use crate::spot::Spot;

const STALLS: [&str; 4] = ["fruit-stall", "flower-stall", "bread-stall", "greens-stall"];

pub fn lay(town: &mut Town) {
    town.level.put("square", Spot::CENTRE);
    town.fountain(Spot::CENTRE);
    for spot in Spot::CENTRE.turned(45.0).ring(6.2, 4) {
        town.bench(spot);
    }
    for spot in
        Spot::CENTRE.turned(22.5).ring(7.3, 4).chain(Spot::CENTRE.turned(12.0).ring(20.6, 4))
    {
        town.lantern(spot);
    }
    for quarter in [0.0f32, 90.0, 180.0, 270.0] {
        let inward = |radius, bearing| Spot::polar(radius, quarter + bearing).turned(180.0);
        for bearing in [27.0, 63.0] {
            stall(town, inward(13.5, bearing).at(0.0, PAVING_HEIGHT, 0.0));
        }
        town.lantern(inward(15.0, 45.0));
        town.level.put("bunting", inward(SQUARE_RADIUS, 0.0));
        town.level.put("cart", inward(17.5, 72.0).turned(60.0).mirrored(quarter > 100.0));
        let tree = inward(18.6, 45.0);
        town.level.put(if quarter % 180.0 == 0.0 { "cherry" } else { "maple" }, tree);
        for spot in tree.ring(0.8, 5) {
            town.level.put(town.dice.pick(&FLOWERS), spot);
        }
        town.bench(inward(19.0, 30.0));
    }
}

fn stall(town: &mut Town, spot: Spot) {
    town.level.put(STALLS[town.posts.len() % STALLS.len()], spot);
    town.posts.push(spot.at(0.0, 0.0, 0.35));
    let crates = spot.at(2.0, 0.0, -0.3).turned(town.dice.between(-20.0, 20.0));
    town.level.put("crate", crates);
    if town.dice.chance(0.5) {
        town.level.put("crate", crates.at(0.0, 0.78, 0.0).turned(25.0).sized(0.8));
    }
    town.level.put("barrel", spot.at(-1.95, 0.0, -0.2));
}
