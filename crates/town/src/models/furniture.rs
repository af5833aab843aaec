//! What furnishes the palace. A piece that stands against a wall has its back on z = 0.

use glam::{Vec3, vec3};
use trefoil_kit::{SEAT_HEIGHT, props};

use super::tools::*;
use super::{Body, Catalogue, Finish, Model};
use crate::dice::Dice;

pub fn add(catalogue: &mut Catalogue) {
    let solid = |shape| Model::new(shape).body(Body::Bounds);
    let books = |width| Model::levelled(2, |level| bookcase(width, level)).body(Body::Bounds);
    let pieces = [
        ("bed", solid(bed())),
        ("wardrobe", solid(cupboard([1.7, 2.3, 0.6], TEAL))),
        ("sideboard", solid(cupboard([2.2, 0.85, 0.55], OAK) + crockery().at(0.0, 0.85, -0.28))),
        ("nightstand", solid(cupboard([0.7, 0.6, 0.5], PINE) + candle().at(0.1, 0.6, -0.25))),
        ("bookcase", books(2.6)),
        ("shelves", books(1.0)),
        ("fireplace", solid(fireplace())),
        ("sofa", solid(couch(2.2, TEAL))),
        ("armchair", solid(couch(1.0, RED))),
        ("clock", solid(clock())),
        ("fern", Model::new(fern()).body(Body::Post(0.3, 1.0))),
        ("vase", Model::new(vase()).body(Body::Post(0.3, 1.4))),
        ("cask", solid(props::barrel().at(0.0, 0.0, -0.45))),
        ("table", Model::new(table()).body(Body::Post(0.7, 0.7))),
        ("desk", solid(desk())),
        ("long-table", solid(long_table())),
        ("settle", solid(props::bench())),
        ("column", Model::new(column()).body(Body::Post(0.45, 7.8))),
        ("chandelier", Model::new(chandelier()).shadowless()),
        ("red-rug", Model::new(rug(WINE, AMBER)).shadowless()),
        ("blue-rug", Model::new(rug(NAVY, CREAM)).shadowless()),
        ("green-rug", Model::new(rug(TEAL, SAND)).shadowless()),
        ("landscape", Model::new(painting(0xa8d4f0, LEAF, GOLD))),
        ("nocturne", Model::new(painting(NAVY, LILAC, CREAM))),
    ];
    for (name, model) in pieces {
        catalogue.add(name, model.finish(Finish::Candlelit));
    }
}

fn candle() -> Shape {
    lathe(4, &[(0.0, 0.07, AMBER), (0.04, 0.03, WHITE), (0.22, 0.03, WHITE)])
        + ball(3, [0.045, 0.08, 0.045], FLAME).at(0.0, 0.29, 0.0)
}

fn bed() -> Shape {
    arched(1.6, 1.4, 0.1, WALNUT).at(0.0, 0.0, -0.05)
        + boxes(&[
            ([1.6, 0.7, 0.1], [0.0, 0.0, -2.05], WALNUT),
            ([1.45, 0.35, 1.9], [0.0, 0.12, -1.05], WHITE),
            ([1.54, 0.34, 1.2], [0.0, 0.18, -1.4], RED),
            ([1.56, 0.34, 0.22], [0.0, 0.2, -0.85], PINK),
        ])
        + block([0.9, 0.18, 0.42], 0.06, CREAM).at(0.0, 0.54, -0.38)
}

fn cupboard([width, height, depth]: [f32; 3], color: Color) -> Shape {
    let door =
        plate(width * 0.4, height * 0.72, shade(color, 1.15)).at(width * 0.23, height * 0.12, 0.0)
            + plate(0.05, 0.08, GOLD).at(width * 0.07, height * 0.5, -0.01);
    slab([width - 0.08, height - 0.07, depth - 0.04], [0.0, 0.0, -depth / 2.0], color)
        + slab([width, 0.07, depth], [0.0, height - 0.07, -depth / 2.0], WALNUT)
        + door.paired().at(0.0, 0.0, 0.005 - depth)
}

fn crockery() -> Shape {
    let jug = lathe(
        6,
        &[(0.0, 0.08, WHITE), (0.14, 0.14, NAVY), (0.24, 0.07, WHITE), (0.32, 0.09, WHITE)],
    );
    let bowl = lathe(6, &[(0.0, 0.1, TEAL), (0.1, 0.24, ORANGE), (0.2, 0.0, ORANGE)]);
    jug.at(-0.7, 0.0, 0.0) + bowl + candle().at(0.75, 0.0, 0.0)
}

fn bookcase(width: f32, level: usize) -> Shape {
    let mut dice = Dice::new(1);
    let mut shape = slab([width, 2.7, 0.06], [0.0, 0.0, -0.03], COCOA)
        + slab([0.08, 2.7, 0.4], [width / 2.0, 0.0, -0.2], OAK).paired()
        + slab([width + 0.16, 0.12, 0.46], [0.0, 2.7, -0.23], OAK);
    let count = (width * [8.0, 3.0][level]) as usize;
    for y in [0.05, 0.6, 1.15, 1.7, 2.2] {
        shape = shape + slab([width, 0.06, 0.38], [0.0, y, -0.19], OAK);
        for (_, x) in spread(count, width - 0.1) {
            let color = dice.pick(&[RED, TEAL, NAVY, AMBER, MOSS, WINE, CREAM]);
            let spine =
                plate((width - 0.1) / count as f32 - 0.012, dice.between(0.28, 0.42), color);
            shape = shape + spine.at(x, y + 0.06, -0.33);
        }
    }
    shape
}

fn fireplace() -> Shape {
    let tongue = |(x, height)| {
        lathe(4, &[(0.1, 0.1, FLAME), (0.22, 0.15, FLAME), (height, 0.0, FLAME)]).at(x, 0.0, -0.35)
    };
    slab([0.4, 1.2, 0.6], [0.8, 0.0, -0.3], LIMESTONE).paired()
        + boxes(&[
            ([1.2, 1.2, 0.1], [0.0, 0.0, -0.1], INK),
            ([2.2, 0.2, 0.7], [0.0, 1.2, -0.35], WALNUT),
            ([1.5, 2.2, 0.4], [0.0, 1.4, -0.2], LIMESTONE),
            ([0.9, 0.14, 0.3], [0.0, 0.0, -0.35], COCOA),
        ])
        + all([(-0.22, 0.55), (0.0, 0.8), (0.24, 0.5)].map(tongue))
        + candle().at(0.9, 1.4, -0.5).paired()
}

fn couch(width: f32, color: Color) -> Shape {
    let dark = shade(color, 0.82);
    block([width - 0.3, SEAT_HEIGHT, 0.7], 0.06, color).at(0.0, SEAT_HEIGHT / 2.0, -0.45)
        + block([width - 0.1, 1.05, 0.24], 0.09, dark).at(0.0, 0.525, -0.12)
        + slab([0.18, 0.62, 0.72], [width / 2.0 - 0.09, 0.0, -0.4], dark).paired()
}

fn clock() -> Shape {
    slab([0.5, 1.6, 0.34], [0.0, 0.0, -0.2], WALNUT)
        + arched(0.62, 0.72, 0.4, OAK).at(0.0, 1.6, -0.2)
        + disc(10, 0.22, WHITE).turned(-90.0, 0.0, 0.0).at(0.0, 1.98, -0.41)
        + plate(0.03, 0.18, INK).turned(0.0, 0.0, 50.0).at(0.0, 1.98, -0.42)
        + plate(0.07, 0.9, GOLD).at(0.0, 0.55, -0.38)
}

fn fern() -> Shape {
    let frond =
        |lean, color| ball(4, [0.16, 0.55, 0.05], color).at(0.0, 0.5, 0.0).turned(lean, 0.0, 0.0);
    let pot = lathe(6, &[(0.0, 0.2, RUST), (0.45, 0.3, COCOA), (0.42, 0.0, COCOA)]);
    let fronds = frond(24.0, MOSS).around(4) + frond(4.0, LEAF).at(0.0, 0.15, 0.0);
    (pot + fronds.at(0.0, 0.35, 0.0)).at(0.0, 0.0, -0.45)
}

fn vase() -> Shape {
    let urn = [
        (0.8, 0.1, NAVY),
        (1.05, 0.24, WHITE),
        (1.15, 0.22, NAVY),
        (1.3, 0.09, GOLD),
        (1.4, 0.16, INK),
        (1.35, 0.0, INK),
    ];
    (slab([0.46, 0.8, 0.46], [0.0; 3], CREAM) + lathe(7, &urn)).at(0.0, 0.0, -0.35)
}

/// A round one, laid for three.
fn table() -> Shape {
    let top = [
        (0.0, 0.35, WALNUT),
        (0.1, 0.08, WALNUT),
        (0.52, 0.08, CREAM),
        (0.5, 0.74, CREAM),
        (0.68, 0.7, WHITE),
        (0.68, 0.0, WHITE),
    ];
    let chair = boxes(&[
        ([0.42, 0.4, 0.42], [0.0, 0.0, 0.95], OAK),
        ([0.44, 0.95, 0.07], [0.0, 0.0, 1.19], WALNUT),
    ]);
    let dish = disc(7, 0.14, TEAL).at(0.0, 0.69, 0.45);
    lathe(10, &top) + (chair + dish).around(3) + candle().at(0.0, 0.68, 0.0)
}

fn desk() -> Shape {
    let globe = ball(6, [0.2; 3], TEAL).painted(SAND, |p| 0.04 - p.x * p.y * 6.0 - p.z * 0.3);
    slab([0.4, 0.62, 0.7], [0.55, 0.0, 0.0], WALNUT).paired()
        + boxes(&[
            ([1.6, 0.07, 0.85], [0.0, 0.62, 0.0], OAK),
            ([0.5, 0.04, 0.34], [0.0, 0.69, -0.1], WHITE),
            ([0.3, 0.14, 0.22], [-0.55, 0.69, -0.2], WINE),
            ([0.06, 0.12, 0.06], [0.55, 0.69, 0.15], GOLD),
        ])
        + globe.at(0.55, 0.99, 0.15)
        + candle().at(-0.55, 0.69, 0.2)
}

fn long_table() -> Shape {
    let setting = |(_, x): (usize, f32)| disc(7, 0.15, WHITE).at(x, 0.71, 0.35).around(2);
    slab([0.14, 0.62, 0.8], [1.5, 0.0, 0.0], WALNUT).paired()
        + slab([3.8, 0.08, 1.1], [0.0, 0.62, 0.0], OAK)
        + tile(3.8, 0.36, RED).at(0.0, 0.71, 0.0)
        + all(spread(4, 3.6).map(setting))
        + crockery().at(0.0, 0.71, 0.0)
}

fn column() -> Shape {
    let profile = [
        (0.0, 0.62, STONE),
        (0.4, 0.62, STONE),
        (0.55, 0.42, CREAM),
        (2.4, 0.42, CREAM),
        (6.8, 0.36, GOLD),
        (7.0, 0.42, LIMESTONE),
        (7.8, 0.85, LIMESTONE),
    ];
    lathe(10, &profile)
}

/// It hangs from its origin.
fn chandelier() -> Shape {
    let rim = vec3(0.0, -0.85, 0.55);
    let arm = rod(Vec3::Y * -0.3, rim, 0.015, IRON) + candle().at(rim.x, rim.y, rim.z);
    let ring = [
        (-0.9, 0.5, AMBER),
        (-0.9, 0.6, AMBER),
        (-0.84, 0.6, AMBER),
        (-0.84, 0.5, AMBER),
        (-0.9, 0.5, AMBER),
    ];
    rod(Vec3::Y * -0.3, Vec3::ZERO, 0.025, IRON) + lathe(6, &ring) + arm.around(6)
}

fn rug(field: Color, border: Color) -> Shape {
    let rings =
        [(1.75, field), (1.6, border), (1.45, field), (0.7, border), (0.45, field), (0.0, field)];
    lathe(8, &rings.map(|(radius, color)| (0.02, radius, color))).turned(0.0, 22.5, 0.0)
}

fn painting(sky: Color, hills: Color, orb: Color) -> Shape {
    let hill = |[left, peak, right]: [f32; 3], height: f32, z, color| {
        face(&[vec3(left, 0.08, z), vec3(peak, height, z), vec3(right, 0.08, z)], color)
    };
    let picture = slab([1.4, 1.0, 0.05], [0.0, 0.0, -0.025], AMBER)
        + plate(1.24, 0.84, sky).at(0.0, 0.08, -0.06)
        + disc(8, 0.11, orb).turned(-90.0, 0.0, 0.0).at(0.35, 0.72, -0.07)
        + hill([-0.62, -0.25, 0.3], 0.68, -0.07, shade(hills, 0.8))
        + hill([-0.2, 0.3, 0.62], 0.45, -0.08, hills);
    picture.at(0.0, 1.7, 0.0)
}
