//! The outside of the palace. A piece of its front has its back on z = 0, against a room's wall.

use glam::vec3;

use super::landmarks::tower;
use super::rooms::{CELL, DECK, Opening, STOREY};
use super::tools::*;
use super::{Body, Catalogue, Finish, Model};

pub const TOWER_RADIUS: f32 = 4.0;
pub const TURRET_RADIUS: f32 = 1.3;
/// The height of a corner tower's walls. It is sunk into the ground to suit a lower palace.
pub const TOWER_HEIGHT: f32 = 24.0;

const FACING: f32 = 0.3;
const PLASTER: Color = 0xf4c4a4;
/// A wing is three cells wide.
const HALF_WING: f32 = 1.5 * CELL;

pub fn add(catalogue: &mut Catalogue) {
    for (storey, color) in [("base", LIMESTONE), ("front", PLASTER)] {
        for opening in Opening::ALL {
            let body = Body::Parts(opening.around([-2.0 * DECK, STOREY - DECK], FACING, INK));
            let model = Model::levelled(2, |level| front(opening, color, level));
            catalogue.add(format!("palace-{storey}-{}", opening.name()), model.body(body));
        }
    }
    let [width, sill, head] = Opening::Window.extent();
    let glass =
        plate(width, head - sill, 0x9cc4ec).at(0.0, sill, 0.01).around(2).at(0.0, 0.0, -0.1);
    catalogue.add("palace-glass", Model::new(glass).finish(Finish::Glass).body(Body::Bounds));

    let roof = || pitched(2.0 * HALF_WING + 1.8, 7.5, CELL, 8, SLATE);
    let dormer = slab([1.8, 2.2, 2.6], [0.0; 3], PLASTER)
        + prism(&[(-0.9, 2.2), (0.9, 2.2), (0.0, 3.1)], 2.6, PLASTER)
        + pitched(2.4, 1.2, 3.0, 1, SLATE).at(0.0, 1.9, 0.0)
        + arched(0.9, 1.4, 0.1, NAVY).at(0.0, 0.8, -1.3);
    let dormers = dormer.at(0.0, 1.0, -7.2).turned(0.0, 90.0, 0.0).around(2);
    catalogue.add("palace-roof", Model::new(roof()));
    catalogue.add("palace-dormers", Model::new(roof() + dormers));
    catalogue
        .add("palace-corner", Model::new(mansard() + tower(1.2, 4.0, SLATE, 0).at(0.0, 10.0, 0.0)));
    catalogue.add("palace-clock", Model::new(mansard() + clock_tower().at(0.0, 8.0, 0.0)));

    let corner = Model::levelled(2, |level| tower(TOWER_RADIUS, TOWER_HEIGHT, SLATE, level));
    catalogue.add("palace-tower", corner.body(Body::Post(TOWER_RADIUS, TOWER_HEIGHT)));
    let corbel = lathe(12, &[(-1.6, 0.0, STONE), (0.0, TURRET_RADIUS, STONE)]);
    catalogue.add("palace-turret", Model::new(tower(TURRET_RADIUS, 7.5, SLATE, 0) + corbel));
    let cloth = [(-0.7, 0.6), (0.0, 0.0), (0.7, 0.6), (0.7, 4.6), (-0.7, 4.6)];
    let leaf = disc(8, 0.22, GOLD).turned(-90.0, 0.0, 0.0).at(0.0, 0.23, 0.0);
    let badge = all([0.0, 120.0, 240.0].map(|turn| leaf.clone().turned(0.0, 0.0, turn)));
    let banner = prism(&cloth, 0.06, RED)
        + badge.at(0.0, 2.8, -0.05)
        + rod(vec3(-0.9, 4.6, 0.0), vec3(0.9, 4.6, 0.0), 0.07, GOLD);
    catalogue.add("banner", Model::new(banner.clone()));
    catalogue.add("hall-banner", Model::new(banner).finish(Finish::Candlelit));
}

fn front(opening: Opening, color: Color, level: usize) -> Shape {
    let ([width, sill, head], top) = (opening.extent(), STOREY - DECK);
    let pilaster = slab([0.4, STOREY, 0.15], [CELL / 2.0 - 0.2, -DECK, -FACING - 0.075], CREAM);
    let cornice = slab([CELL, 0.3, 0.3], [0.0, top - 0.31, -FACING - 0.15], WHITE);
    let glazing = || {
        let shutter =
            slab([0.6, head - sill, 0.06], [width / 2.0 + 0.55, sill, -FACING - 0.03], TEAL);
        let bars = || {
            slab([0.08, head - sill, 0.06], [width / 6.0, sill, -0.18], WHITE).paired()
                + slab([width, 0.08, 0.06], [0.0, head - 0.7, -0.18], WHITE)
        };
        shutter.paired() + only(level == 0, bars)
    };
    let step = || slab([width + 1.6, 0.2, 1.4], [0.0, -0.2, -0.7], STONE);
    // The lowest storey reaches into the ground.
    let foot = if color == LIMESTONE { -2.0 * DECK } else { -DECK };
    all(opening.around([foot, top], FACING, color))
        + pilaster.paired()
        + cornice
        + opening.frame(FACING + 0.1, WHITE)
        + only(opening == Opening::Window, glazing)
        + only(opening == Opening::Arch, step)
}

/// A steep roof over three cells by three.
fn mansard() -> Shape {
    let dark = shade(SLATE, 0.88);
    squared(&[
        (0.02, 0.0, WALNUT),
        (0.02, HALF_WING + 1.0, SLATE),
        (0.3, HALF_WING + 1.0, dark),
        (1.6, HALF_WING - 0.6, SLATE),
        (5.0, HALF_WING - 2.2, dark),
        (8.2, HALF_WING - 3.3, CREAM),
        (8.2, HALF_WING - 3.0, CREAM),
        (8.6, HALF_WING - 3.0, SLATE),
        (11.0, 0.0, SLATE),
    ])
}

fn clock_tower() -> Shape {
    let shaft = squared(&[
        (0.0, 3.2, PLASTER),
        (9.0, 3.2, WHITE),
        (9.4, 3.9, WHITE),
        (9.7, 3.9, TEAL),
        (11.5, 2.3, TEAL),
        (19.0, 0.1, GOLD),
        (21.5, 0.05, GOLD),
    ]);
    let round = |radius, z, color| disc(16, radius, color).turned(-90.0, 0.0, 0.0).at(0.0, 0.0, z);
    let hand = |length, turn| plate(0.22, length, INK).turned(0.0, 0.0, turn).at(0.0, 0.0, -0.24);
    let dial =
        round(2.4, -0.08, GOLD) + round(2.05, -0.16, WHITE) + hand(1.8, 60.0) + hand(1.2, -55.0);
    shaft + dial.at(0.0, 5.8, -3.2).around(4) + ball(6, [0.5; 3], GOLD).at(0.0, 19.6, 0.0)
}
