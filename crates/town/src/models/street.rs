//! What stands in the streets and on the market.

use glam::{Vec3, vec3};
use trefoil_kit::props;

use super::tools::*;
use super::{Body, Catalogue, Finish, Model};

/// The height of a street lantern's flame.
pub const FLAME_HEIGHT: f32 = 1.76 * LANTERN_SCALE;
const LANTERN_SCALE: f32 = 1.5;

pub fn add(catalogue: &mut Catalogue) {
    let cask = lathe(6, &[(0.0, 0.32, OAK), (0.45, 0.39, OAK), (0.9, 0.3, PINE), (0.9, 0.0, PINE)]);
    catalogue.add("barrel", Model::new(props::barrel()).then(3, cask).body(Body::Post(0.38, 0.9)));
    let chest = Model::new(props::wooden_crate().scaled(0.7, 0.7, 0.7));
    catalogue.add("crate", chest.then(2, slab([0.76; 3], [0.0; 3], OAK)).body(Body::Bounds));
    let seat = slab([1.6, 0.07, 0.36], [0.0, 0.35, 0.0], PINE)
        + slab([0.1, 0.35, 0.3], [0.62, 0.0, 0.0], WALNUT).paired();
    catalogue.add("bench", Model::new(props::bench()).then(2, seat).body(Body::Bounds));
    let pickets = all(spread(5, 1.6).map(|(_, x)| plate(0.17, 0.8, CREAM).at(x, 0.0, 0.0)));
    catalogue
        .add("fence", Model::new(props::fence()).then(2, pickets.around(2)).body(Body::Bounds));
    catalogue.add("signpost", Model::new(props::signpost()).body(Body::Post(0.1, 1.5)));

    let tall = |shape: Shape| shape.scaled(LANTERN_SCALE, LANTERN_SCALE, LANTERN_SCALE);
    let post = lathe(4, &[(0.0, 0.09, WALNUT), (1.58, 0.06, IRON)])
        + lathe(4, &[(1.93, 0.33, TEAL), (2.2, 0.0, TEAL)]);
    let lantern = Model::new(tall(props::lantern())).then(2, tall(post));
    catalogue.add("lantern", lantern.body(Body::Post(0.14, 2.6)));
    catalogue.add("flame", Model::new(ball(6, [0.23, 0.29, 0.23], 0xfff0c4)).shadowless());

    for (name, cloth, wares) in [
        ("fruit-stall", RED, [RED, GOLD, LEAF]),
        ("flower-stall", TEAL, [ROSE, LILAC, WHITE]),
        ("bread-stall", AMBER, [OAK, SAND, RUST]),
        ("greens-stall", MOSS, [ORANGE, LIME, WINE]),
    ] {
        let counter = Body::Parts(vec![slab([2.6, 0.8, 0.9], [0.0, 0.0, -0.5], INK)]);
        catalogue.add(name, Model::levelled(2, |level| stall(cloth, wares, level)).body(counter));
    }
    catalogue.add("bunting", Model::new(bunting()));
    catalogue.add("cart", Model::new(cart()).body(Body::Bounds));
    catalogue.add("well", Model::new(well()).body(Body::Post(1.0, 2.0)));
    let hay = [(0.0, 1.3, AMBER), (1.2, 1.35, GOLD), (2.1, 0.8, GOLD), (2.7, 0.0, GOLD)];
    catalogue.add("haystack", Model::new(lathe(8, &hay)).body(Body::Post(1.3, 2.0)));

    catalogue.add("fountain", Model::new(fountain()).body(Body::Mesh));
    catalogue.add("fountain-water", Model::new(fountain_water()).finish(Finish::Glass));
    let bank = [(0.0, 7.0, STONE), (0.3, 6.8, LIMESTONE), (0.3, 6.3, STONE), (0.06, 6.2, TEAL)];
    let pond = lathe(18, &[&bank[..], &[(0.06, 0.0, TEAL)]].concat());
    let lilies = (disc(7, 0.4, LEAF) + ball(4, [0.13; 3], PINK)).at(1.0, 0.24, 3.6).around(5);
    catalogue.add("pond", Model::new(pond + lilies).body(Body::Mesh));
    let water = disc(18, 6.27, WATER).at(0.0, 0.22, 0.0);
    catalogue.add("pond-water", Model::new(water).finish(Finish::Glass));
}

/// Its keeper stands on the origin.
fn stall(cloth: Color, wares: [Color; 3], level: usize) -> Shape {
    let stripe = |(index, x): (usize, f32)| {
        let outline = [(-1.3, 2.1), (1.3, 2.1), (1.3, 2.3), (0.0, 2.95), (-1.3, 2.3)];
        prism(&outline, 3.0 / 7.0, [cloth, CREAM][index % 2])
            .turned(0.0, 90.0, 0.0)
            .at(x, 0.0, -0.1)
    };
    let tray = |(index, x): (usize, f32)| {
        let piece = |(row, z): (usize, f32)| {
            let y = 0.86 + 0.05 * row as f32;
            all(spread(3, 0.66).map(|(_, x)| ball(4, [0.12; 3], wares[index]).at(x, y, z - 0.55)))
        };
        let heap = match level {
            0 => all(spread(3, 0.66).map(piece)),
            _ => slab([0.62, 0.12, 0.62], [0.0, 0.84, -0.55], wares[index]),
        };
        (slab([0.74, 0.14, 0.74], [0.0, 0.7, -0.55], PINE) + heap).at(x, 0.0, 0.0)
    };
    let post = |z| slab([0.1, 2.15, 0.1], [1.35, 0.0, z], WALNUT).paired();
    slab([2.6, 0.7, 0.9], [0.0, 0.0, -0.55], OAK)
        + plate(2.0, 0.45, cloth).at(0.0, 0.25, -1.02)
        + post(-1.1)
        + post(0.9)
        + all(spread(7, 3.0).map(stripe))
        + all(spread(3, 2.5).map(tray))
}

/// Flags on a line across a street, between two poles.
fn bunting() -> Shape {
    let line = |x: f32| vec3(x, 4.2 + 0.07 * x * x, 0.0);
    let flag = |(index, x): (usize, f32)| {
        let color = [RED, GOLD, TEAL, CREAM, ROSE][index % 5];
        let [left, right, tip] = [line(x - 0.22), line(x + 0.22), line(x) - Vec3::Y * 0.5];
        face(&[left, right, tip], color)
            + face(&[right, left, tip], color)
            + rod(line(x - 0.3), line(x + 0.3), 0.015, COCOA)
    };
    let pole = rod(Vec3::X * 3.3, line(3.3) + Vec3::Y * 0.2, 0.06, WALNUT);
    pole.paired() + all(spread(11, 6.6).map(flag))
}

fn cart() -> Shape {
    let rim = [(-0.05, 0.0, OAK), (-0.05, 0.4, WALNUT), (-0.05, 0.5, IRON), (0.05, 0.5, WALNUT)];
    let wheel = lathe(10, &[&rim[..], &[(0.05, 0.4, OAK), (0.09, 0.0, OAK)]].concat());
    let side = wheel.turned(0.0, 0.0, -90.0).at(0.66, 0.5, 0.2)
        + rod(vec3(0.45, 0.6, -0.8), vec3(0.4, 0.05, -1.8), 0.05, WALNUT);
    let pumpkin = |(x, z)| ball(6, [0.3, 0.24, 0.3], ORANGE).at(x, 1.05, z);
    slab([1.15, 0.45, 1.8], [0.0, 0.5, 0.0], PINE)
        + side.paired()
        + all([(-0.2, -0.5), (0.22, 0.0), (-0.15, 0.5)].map(pumpkin))
}

fn well() -> Shape {
    let wall = [(0.0, 1.0, STONE), (0.8, 0.95, LIMESTONE), (0.8, 0.7, IRON), (0.4, 0.7, NAVY)];
    lathe(10, &[&wall[..], &[(0.4, 0.0, NAVY)]].concat())
        + slab([0.14, 1.7, 0.14], [0.0, 0.8, 0.82], WALNUT).around(2)
        + rod(vec3(0.0, 1.6, -0.8), vec3(0.0, 1.6, 0.8), 0.08, OAK)
        + pitched(2.0, 0.7, 2.2, 3, TILE).at(0.0, 2.0, 0.0)
}

fn fountain() -> Shape {
    let basin = [
        (0.0, 4.3, STONE),
        (0.45, 4.2, LIMESTONE),
        (0.5, 4.4, LIMESTONE),
        (0.66, 4.4, CREAM),
        (0.66, 3.85, STONE),
        (0.25, 3.8, TEAL),
        (0.25, 0.9, STONE),
        (0.8, 0.7, LIMESTONE),
        (1.6, 0.4, LIMESTONE),
        (1.9, 1.6, CREAM),
        (2.15, 1.9, CREAM),
        (2.15, 1.7, TEAL),
        (2.0, 0.35, LIMESTONE),
        (3.0, 0.22, LIMESTONE),
        (3.3, 0.95, CREAM),
        (3.4, 0.95, TEAL),
        (3.35, 0.15, GOLD),
        (4.0, 0.08, GOLD),
    ];
    let leaf = ball(8, [0.27, 0.27, 0.1], GOLD).at(0.0, 0.3, 0.0);
    let trefoil = all([0.0, 120.0, 240.0].map(|turn| leaf.clone().turned(0.0, 0.0, turn)));
    lathe(16, &basin) + trefoil.at(0.0, 4.3, 0.0)
}

fn fountain_water() -> Shape {
    let jet = |from: f32, reach: f32, top: f32, drop: f32| {
        let point = |step: u8| {
            let share = f32::from(step) / 4.0;
            vec3(0.0, top - drop * share * share, from + reach * share)
        };
        all((0..4).map(|step| rod(point(step), point(step + 1), 0.07, 0xd8f4ff)))
    };
    disc(16, 3.84, WATER).at(0.0, 0.52, 0.0)
        + jet(1.8, 1.0, 2.2, 1.7).around(8)
        + jet(0.9, 0.5, 3.42, 1.35).around(5)
}
