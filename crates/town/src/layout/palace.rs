//! Builds the palace from its plan: each room's own floor and walls, a `Room` round them, a
//! `Portal` in every opening, and the fronts and roofs outside.

use std::collections::BTreeSet;

use serde_json::json;

use super::floors::{Cell, Floors, Use};
use super::{Town, furnishing};
use crate::level::rounded;
use crate::models::palace::{TOWER_HEIGHT, TOWER_RADIUS, TURRET_RADIUS};
use crate::models::rooms::{CELL, DECK, Opening, STOREY};

/// The walls between chambers that have a door, each as the cell to its west or south, and its side.
type Doors = BTreeSet<(Cell, usize)>;

pub fn lay(town: &mut Town) {
    let floors = town.floors;
    let doors = connecting_doors(town);
    let mut lit = Vec::new();
    for (cell, usage) in floors.cells() {
        let openings = [0, 1, 2, 3].map(|side| opening(&floors, &doors, cell, usage, side));
        let style = furnishing::style(town, cell, usage);
        room(town, cell, usage, style);
        deck(town, cell, usage, style, openings);
        for (side, opening) in openings.into_iter().enumerate() {
            if let Some(opening) = opening {
                wall(town, cell, side, style, opening);
            }
        }
        furnishing::furnish(town, cell, usage, style, openings);
        lit.extend((usage == Use::Gallery).then_some(cell));
    }
    roofs(town);
    towers(town);
    furnishing::hall(town);
    furnishing::hang_lamps(town, &lit);
}

/// A chamber in a corner has no gallery beside it, and so has doors to its neighbours. Some others
/// have one by chance.
fn connecting_doors(town: &mut Town) -> Doors {
    let floors = town.floors;
    let is_cut_off =
        |cell: Cell| (0..4).all(|side| floors.use_of(cell.beside(side)) != Some(Use::Gallery));
    let chambers = floors.cells().filter(|it| it.1 == Use::Chamber);
    let walls = chambers.flat_map(|(cell, _)| [(cell, 1), (cell, 2)]);
    let shared =
        walls.filter(|&(cell, side)| floors.use_of(cell.beside(side)) == Some(Use::Chamber));
    shared
        .filter(|&(cell, side)| {
            is_cut_off(cell) || is_cut_off(cell.beside(side)) || town.dice.chance(0.2)
        })
        .collect()
}

/// What one of a cell's walls has in it. Within the hall there is no wall.
fn opening(floors: &Floors, doors: &Doors, cell: Cell, usage: Use, side: usize) -> Option<Opening> {
    let next = cell.beside(side);
    let Some(other) = floors.use_of(next) else {
        let is_gate = cell.storey == 0 && usage == Use::Hall && cell.column == floors.hall().column;
        let faces_roof = floors.use_of(next.above(-1)).is_some();
        return Some(match (is_gate, faces_roof) {
            (true, _) => Opening::Arch,
            (_, true) => Opening::None,
            _ => Opening::Window,
        });
    };
    let wall = if matches!(side, 1 | 2) { (cell, side) } else { (next, (side + 2) % 4) };
    Some(match (usage, other) {
        (Use::Hall, Use::Hall) => return None,
        (Use::Hall, Use::Gallery) | (Use::Gallery, Use::Hall) if cell.storey > 0 => Opening::Window,
        (Use::Gallery | Use::Hall, Use::Gallery | Use::Hall) => Opening::Arch,
        // A stairwell has its landing along one wall, which is to the north or the south.
        (Use::Stairs, _) | (_, Use::Stairs) if side % 2 == 1 => Opening::None,
        (Use::Gallery, _) | (_, Use::Gallery) => Opening::Door,
        _ if doors.contains(&wall) => Opening::Door,
        _ => Opening::None,
    })
}

fn id(kind: &str, Cell { storey, row, column }: Cell) -> String {
    format!("{kind}-{storey}-{row}-{column}")
}

fn room(town: &mut Town, cell: Cell, usage: Use, style: &str) {
    let (name, cells, storeys) = match usage {
        Use::Hall if cell != town.floors.hall() => return,
        Use::Hall => ("Great hall".to_owned(), 3.0, 2.0),
        Use::Stairs => ("Stairs".to_owned(), 1.0, 1.0),
        _ => (style[..1].to_uppercase() + &style[1..], 1.0, 1.0),
    };
    let middle = town.floors.spot(cell).at(0.0, STOREY * storeys / 2.0 - DECK, 0.0);
    // A wall that is flush with its room's outside would count as seen from outdoors.
    let size = [CELL * cells, STOREY * storeys, CELL * cells].map(|side| rounded(side + 0.1));
    let size = json!({ "size": size });
    town.level.entity(&id("room", cell), &name).with_pose(middle).with("Room", size);
}

/// A cell's floor and ceiling, or its stairs.
fn deck(town: &mut Town, cell: Cell, usage: Use, style: &str, openings: [Option<Opening>; 4]) {
    let spot = town.floors.spot(cell);
    if usage != Use::Stairs {
        let part = if usage == Use::Hall && cell.storey > 0 { "ceiling" } else { "floor" };
        town.level.put(&format!("{style}-{part}"), spot);
        return;
    }
    let spot = spot.turned(if openings[0] == Some(Opening::Door) { 180.0 } else { 0.0 });
    let [goes_down, goes_up] =
        [-1, 1].map(|it| town.floors.use_of(cell.above(it)) == Some(Use::Stairs));
    let part = if !goes_up {
        "head"
    } else if goes_down {
        "middle"
    } else {
        "foot"
    };
    town.level.put(&format!("stairs-{part}"), spot);
    if goes_up {
        (town.level.entity(&id("well", cell), "Stairwell"))
            .with_tilt(spot.at(0.0, STOREY - DECK, 0.0), 90.0)
            .with("Portal", json!({ "size": [CELL, CELL] }));
    }
}

fn wall(town: &mut Town, cell: Cell, side: usize, style: &str, opening: Opening) {
    let (spot, next) = (town.floors.wall(cell, side), cell.beside(side));
    town.level.put(&format!("{style}-{}", opening.name()), spot);
    let is_outer = town.floors.use_of(next).is_none();
    if is_outer {
        let storey = if cell.storey == 0 { "base" } else { "front" };
        town.level.put(&format!("palace-{storey}-{}", opening.name()), spot.turned(180.0)).kept();
        if opening == Opening::Window {
            town.level.put("palace-glass", spot.turned(180.0)).kept();
        }
    }
    // Of two rooms, the first makes the portal between them.
    if opening != Opening::None && (is_outer || cell < next) {
        let [width, sill, head] = opening.extent();
        let name = if opening == Opening::Window { "Window" } else { "Doorway" };
        (town.level.entity(&format!("{}-{side}", id("portal", cell)), name))
            .with_pose(spot.at(0.0, sill.midpoint(head), 0.0))
            .with("Portal", json!({ "size": [rounded(width), rounded(head - sill)] }));
    }
}

fn roofs(town: &mut Town) {
    let floors = town.floors;
    let on_top = |cell: Cell| floors.spot(cell.above(1)).at(0.0, 0.01 - DECK, 0.0);
    let is_gallery = |cell: Cell| floors.use_of(cell) == Some(Use::Gallery);
    let is_corner = |cell: Cell| {
        [1, floors.columns - 2].contains(&cell.column) && [1, floors.rows - 2].contains(&cell.row)
    };
    let highest = floors.cells().map(|it| it.0).filter(|it| it.storey == floors.storeys - 1);
    for cell in highest.filter(|&cell| is_gallery(cell) && !is_gallery(cell.above(1))) {
        let is_by_corner = (0..4).any(|side| is_corner(cell.beside(side)));
        let ridge = if is_gallery(cell.beside(1)) { 90.0 } else { 0.0 };
        let model = match (is_corner(cell), is_by_corner) {
            (true, _) => "palace-corner",
            (_, true) => "palace-roof",
            _ => "palace-dormers",
        };
        town.level.put(model, on_top(cell).turned(ridge)).kept();
    }
    town.level.put("palace-clock", on_top(floors.hall().above(floors.storeys))).kept();
}

/// Round towers touch the corners from outside, so that no room has any part of one in it.
fn towers(town: &mut Town) {
    let (floors, [width, depth]) = (town.floors, town.floors.footprint());
    let (hall, eaves) = (floors.spot(floors.hall()), STOREY * floors.storeys as f32);
    let middle = hall.at(0.0, 0.0, 1.5 * CELL - depth / 2.0);
    for (x, z) in [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)] {
        let (out, sunk) = (0.72 * TOWER_RADIUS, eaves + 7.5 - TOWER_HEIGHT);
        let spot = middle.at(x * (width / 2.0 + out), sunk, z * (depth / 2.0 + out));
        town.level.put("palace-tower", spot).kept();
        let out = 1.5 * CELL + 0.72 * TURRET_RADIUS;
        town.level.put("palace-turret", hall.at(x * out, eaves - 1.0, z * out)).kept();
    }
    let gate = hall.at(0.0, 0.0, 1.5 * CELL + 0.7).turned(180.0);
    for x in [-3.0, 3.0] {
        town.level.put("banner", gate.at(x, 4.5, 0.0).sized(1.3)).kept();
    }
    for (index, x) in [-0.36, -0.12, 0.12, 0.36].into_iter().enumerate() {
        let flood = json!({ "color": "#ffd9a0", "intensity": 150, "range": 34, "angleDegrees": 48, "penumbra": 0.8, "nightOnly": true });
        (town.level.entity(&format!("floodlight-{index}"), "Floodlight"))
            .with_tilt(gate.at(x * width, 0.5, -9.0).turned(180.0), 50.0)
            .with("SpotLight", flood);
    }
}
