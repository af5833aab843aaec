//! Furnishes the palace. The middle of every wall that has an opening stays clear, and so does the
//! way round the middle of every room.

use serde_json::json;

use super::Town;
use super::floors::{Cell, Use};
use super::tour::visited_chamber;
use crate::models::rooms::{CELL, DECK, LINING, Opening, STOREY};

const RUGS: [&str; 3] = ["red-rug", "blue-rug", "green-rug"];
/// Low enough to hang a painting over.
const LOW: [&str; 3] = ["bed", "sofa", "sideboard"];

/// What a kind of chamber has against its blank walls, in its corners, and in its middle.
struct Scheme {
    style: &'static str,
    walls: [&'static str; 2],
    corners: &'static [&'static str],
    middle: Option<&'static str>,
}

const fn scheme(
    style: &'static str,
    walls: [&'static str; 2],
    corners: &'static [&'static str],
    middle: Option<&'static str>,
) -> Scheme {
    Scheme { style, walls, corners, middle }
}

const SCHEMES: [Scheme; 6] = [
    scheme("bedroom", ["bed", "wardrobe"], &["nightstand", "armchair", "fern"], None),
    scheme("library", ["bookcase", "bookcase"], &["shelves", "shelves", "armchair"], Some("desk")),
    scheme("dining", ["sideboard", "fireplace"], &["fern", "clock", "vase"], Some("table")),
    scheme("parlour", ["fireplace", "sofa"], &["armchair", "fern", "shelves"], None),
    scheme("kitchen", ["fireplace", "sideboard"], &["cask", "cask", "nightstand"], Some("table")),
    scheme("gallery", ["sofa", "bookcase"], &["fern", "vase", "fern", "clock", "vase"], None),
];

/// Chooses what a room looks like. It starts the names of its walls' models.
pub fn style(town: &mut Town, cell: Cell, usage: Use) -> &'static str {
    match usage {
        Use::Hall => "hall",
        Use::Gallery | Use::Stairs => "gallery",
        Use::Chamber if cell == visited_chamber(&town.floors) => "library",
        Use::Chamber => SCHEMES[town.dice.pick(&[0, 0, 0, 1, 1, 2, 3, 4])].style,
    }
}

pub fn furnish(
    town: &mut Town,
    cell: Cell,
    usage: Use,
    style: &str,
    openings: [Option<Opening>; 4],
) {
    let floors = town.floors;
    let against = |side| floors.wall(cell, side).at(0.0, 0.0, -LINING - 0.05);
    let blank = (0..4).filter(|&side| openings[side] == Some(Opening::None));
    let scheme = SCHEMES.iter().find(|it| it.style == style).filter(|_| usage != Use::Stairs);
    let Some(scheme) = scheme else {
        for side in blank {
            match (usage, cell.storey) {
                (Use::Hall, 0) => town.level.put("fireplace", against(side)),
                (Use::Hall, _) => town.level.put("hall-banner", against(side).at(0.0, -1.2, -0.1)),
                _ => town.level.put("landscape", against(side).at(0.0, 0.9, 0.05)),
            };
        }
        return;
    };

    // A room and its mirror image are equally likely.
    let is_mirrored = town.dice.chance(0.5);
    for (side, model) in blank.zip(scheme.walls) {
        town.level.put(model, against(side).mirrored(is_mirrored));
        if LOW.contains(&model) {
            let painting = town.dice.pick(&["landscape", "nocturne"]);
            town.level.put(painting, against(side).at(0.0, 0.0, 0.05).mirrored(is_mirrored));
        }
    }
    // Each wall has the same one of its two corners, so no two pieces meet.
    let (bare, corner) = (town.dice.below(4), if is_mirrored { -2.28 } else { 2.28 });
    for side in (0..4).filter(|&side| side != bare) {
        let spot = against(side).at(corner, 0.0, -0.12).mirrored(is_mirrored);
        town.level.put(town.dice.pick(scheme.corners), spot);
    }
    let middle = floors.spot(cell).turned(90.0 * bare as f32);
    town.level.put(if usage == Use::Gallery { RUGS[0] } else { town.dice.pick(&RUGS) }, middle);
    if let Some(model) = scheme.middle {
        town.level.put(model, middle.mirrored(is_mirrored));
    }
}

pub fn hall(town: &mut Town) {
    let middle = town.floors.spot(town.floors.hall());
    town.level.put("red-rug", middle.sized(1.5));
    town.posts.push(middle.at(2.2, 0.0, 4.5).turned(150.0));
    for quarter in middle.ring(0.0, 4) {
        town.level.put("column", quarter.at(CELL / 2.0, 0.0, CELL / 2.0));
        town.level.put("blue-rug", quarter.at(0.0, 0.0, CELL));
        for x in [-2.6, 2.6] {
            town.level.put("fern", quarter.at(x, 0.0, 1.5 * CELL - 0.3).sized(1.25));
        }
    }
    for (x, z) in [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)] {
        let table = middle.at(x * 5.8, 0.0, z * 5.6).turned(90.0);
        town.level.put("long-table", table);
        for (index, seat) in table.ring(1.0, 2).enumerate() {
            town.level.put("settle", seat.at(0.85, 0.0, 0.0));
            town.level.put("settle", seat.at(-0.85, 0.0, 0.0));
            town.seats.extend((index == 0).then_some(seat.at(0.7, 0.0, 0.0).turned(180.0)));
        }
        let lamp = table.at(0.0, 2.0 * (STOREY - DECK), 0.0).sized(2.5);
        town.level.put("chandelier", lamp);
        let light = json!({ "color": "#ffc078", "intensity": 22, "range": 10 });
        (town.level.entity(&format!("hall-light-{}", town.level.lights), "Candles"))
            .with_pose(table.at(0.0, 4.4, 0.0))
            .with("PointLight", light);
    }
}

/// Spreads the lights that the plan has left over these cells. Lights cast no shadows, so each
/// reaches little farther than its own room.
pub fn hang_lamps(town: &mut Town, cells: &[Cell]) {
    let count = town.plan.lights - town.level.lights;
    for index in 0..count {
        let spot = town.floors.spot(cells[index * cells.len() / count]);
        town.level.put("chandelier", spot.at(0.0, STOREY - 2.0 * DECK - 0.18, 0.0));
        (town.level.entity(&format!("candles-{index}"), "Candles"))
            .with_pose(spot.at(0.0, 2.4, 0.0))
            .with("PointLight", json!({ "color": "#ffc078", "intensity": 6, "range": 5.5 }));
    }
}
