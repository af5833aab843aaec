//! The town's wall with its towers and gates, its windmills and its glasshouses.

use glam::vec3;

use super::tools::*;
use super::{Body, Catalogue, Finish, Model};

/// A length of the town's wall, which spans five degrees.
const WALL_LENGTH: f32 = 12.7;

pub fn add(catalogue: &mut Catalogue) {
    let merlons = |y| {
        all(spread(6, WALL_LENGTH).map(|(_, x)| slab([1.2, 0.8, 0.5], [x, y, -0.9], LIMESTONE)))
    };
    let course = |y| slab([WALL_LENGTH, 0.6, 2.3], [0.0, y, 0.0], LIMESTONE) + merlons(y + 0.6);
    let wall = slab([WALL_LENGTH, 4.4, 1.9], [0.0; 3], shade(LIMESTONE, 0.9)) + course(4.4);
    catalogue.add("town-wall", Model::new(wall).body(Body::Bounds));
    let haunch = prism(&[(3.4, 3.6), (3.4, 5.6), (1.2, 5.6)], 1.9, shade(LIMESTONE, 0.9));
    let gate = slab([WALL_LENGTH, 2.0, 1.9], [0.0, 5.6, 0.0], shade(LIMESTONE, 0.9))
        + (haunch + plate(1.0, 1.7, RED).at(1.2, 5.8, -0.98)).paired();
    catalogue.add("town-gate", Model::new(gate + course(7.6)));
    let turret = Model::levelled(2, |level| tower(3.0, 10.0, TILE, level));
    catalogue.add("town-tower", turret.body(Body::Post(3.0, 10.0)));

    catalogue.add("windmill", Model::new(windmill()).body(Body::Post(3.0, 9.0)));
    let outline = [(-2.5, 0.4), (2.5, 0.4), (2.5, 2.4), (0.0, 3.9), (-2.5, 2.4)];
    let bar = |from: (f32, f32), to: (f32, f32), near: f32, far: f32| {
        rod(vec3(from.0, from.1, near), vec3(to.0, to.1, far), 0.07, WHITE)
    };
    let rib = |z| all((1..5).map(|it| bar(outline[it], outline[(it + 1) % 5], z, z)));
    let shrub = |(index, z): (usize, f32)| {
        ball(5, [0.7, 0.9, 0.7], [MOSS, ROSE, LEAF, ORANGE][index]).at(1.2, 1.0, z).around(2)
    };
    let frame = slab([5.2, 0.4, 8.2], [0.0; 3], LIMESTONE)
        + all(spread(5, 10.0).map(|(_, z)| rib(z)))
        + all(outline[2..].iter().map(|&corner| bar(corner, corner, -4.0, 4.0)))
        + all(spread(4, 7.0).map(shrub));
    catalogue.add("glasshouse", Model::new(frame).body(Body::Bounds));
    catalogue
        .add("glasshouse-glass", Model::new(prism(&outline, 8.0, 0xc8f0ec)).finish(Finish::Glass));
}

/// A round tower with a pointed roof and a pennant.
pub fn tower(radius: f32, height: f32, roof: Color, level: usize) -> Shape {
    let (top, wide, dark) = (height + radius * 3.0, radius * 1.15, shade(roof, 0.88));
    let profile = [
        (0.0, radius, shade(LIMESTONE, 0.9)),
        (height * 0.2, radius, LIMESTONE),
        (height - radius * 0.9, radius, STONE),
        (height - radius * 0.7, wide, CREAM),
        (height, wide, WALNUT),
        (height - 0.1, radius * 1.45, dark),
        (height + radius * 0.5, radius * 0.95, roof),
        (height + radius * 1.4, radius * 0.45, dark),
        (top, 0.06, GOLD),
        (top + 1.8, 0.04, GOLD),
    ];
    let [low, high, tip] = [(0.0, 0.9), (0.0, 1.7), (1.9, 1.2)].map(|(x, y)| vec3(x, top + y, 0.0));
    let slit = |y, out: f32| arched(radius * 0.2, radius * 0.42, 0.3, NAVY).at(0.0, y, -out + 0.1);
    let slits =
        || slit(height - radius * 0.58, wide).around(6) + slit(height * 0.45, radius).around(3);
    lathe([12, 8][level], &profile)
        + face(&[low, high, tip], RED)
        + face(&[high, low, tip], RED)
        + only(level == 0, slits)
}

fn windmill() -> Shape {
    let profile = [
        (0.0, 3.2, STONE),
        (1.2, 3.05, CREAM),
        (9.0, 2.1, WALNUT),
        (9.0, 2.6, TILE),
        (10.6, 1.7, TILE),
        (12.0, 0.0, TILE),
    ];
    let sail =
        boxes(&[([0.2, 7.0, 0.2], [0.0; 3], WALNUT), ([1.5, 5.2, 0.08], [0.85, 1.6, 0.0], WHITE)]);
    let sails = all([25.0, 115.0, 205.0, 295.0].map(|turn| sail.clone().turned(0.0, 0.0, turn)));
    lathe(10, &profile)
        + (sails + slab([0.5, 0.5, 2.0], [0.0, -0.25, 0.7], COCOA)).at(0.0, 9.2, -3.3)
        + arched(1.2, 2.2, 0.6, TEAL).at(0.0, 0.0, -3.0)
}
