//! Trees, hedges and flowers, and the clouds over them.

use glam::{Vec3, vec3};
use trefoil_kit::props;

use super::tools::*;
use super::{Body, Catalogue, Model};

pub fn add(catalogue: &mut Catalogue) {
    let trees = [("oak", 0x6fae4f), ("lime", 0x9cc455), ("cherry", 0xf7a8bc), ("maple", 0xf09a3c)];
    let trunk = || Body::Post(0.28, 2.4);
    for (name, color) in trees {
        catalogue.add(name, Model::levelled(3, |level| broadleaf(color, level)).body(trunk()));
    }
    let apples = |level| broadleaf(MOSS, level) + only(level == 0, apples);
    catalogue.add("apple", Model::levelled(3, apples).body(trunk()));
    catalogue.add("pine", Model::levelled(2, pine).body(trunk()));
    let cypress = |level: usize| {
        let profile = [(0.3, 0.2, MOSS), (1.2, 0.75, MOSS), (2.8, 0.6, MOSS), (5.0, 0.0, MOSS)];
        sunlit(lathe([7, 4][level], &profile), 0.0, 5.0) + stem(0.14, 0.5)
    };
    catalogue.add("cypress", Model::new(cypress(0)).then(2, cypress(1)).body(trunk()));

    let bush = |level: usize| {
        let lump = |radii, [x, y, z]: [f32; 3]| ball([6, 4][level], radii, MOSS).at(x, y, z);
        let small = || lump([0.45, 0.4, 0.45], [0.55, 0.25, 0.2]);
        sunlit(lump([0.7, 0.6, 0.7], [0.0, 0.4, 0.0]) + only(level == 0, small), 0.0, 1.0)
    };
    catalogue.add("bush", Model::new(bush(0)).then(3, bush(1)));
    let blooms = ball(3, [0.13; 3], ROSE).at(0.0, 0.72, 0.54).around(5);
    catalogue.add("roses", Model::new(bush(0) + blooms).then(3, bush(1)));
    let hedge = sunlit(block([3.0, 1.2, 0.8], 0.16, MOSS).at(0.0, 0.4, 0.0), 0.0, 1.4);
    catalogue.add("hedge", Model::new(hedge).body(Body::Bounds));

    let flowers =
        [("poppies", RED), ("daisies", WHITE), ("buttercups", GOLD), ("bluebells", LILAC)];
    for (name, color) in flowers {
        catalogue.add(name, Model::new(clump(color, 0)).then(3, clump(color, 1)).shadowless());
    }
    let blade = lathe(3, &[(0.0, 0.06, LEAF), (0.5, 0.0, LEAF)]).turned(18.0, 0.0, 0.0);
    catalogue.add("grass", Model::new(blade.at(0.0, 0.0, 0.1).around(5)).shadowless());
    let cabbage = |(_, x): (usize, f32)| ball(4, [0.24, 0.2, 0.24], LIME).at(x, 0.25, 0.0);
    let bed = slab([2.2, 0.16, 0.8], [0.0; 3], WALNUT) + all(spread(4, 2.0).map(cabbage));
    catalogue.add("cabbages", Model::new(bed));
    let cap = lathe(4, &[(0.2, 0.22, RED), (0.44, 0.0, RED)]);
    catalogue.add("mushroom", Model::new(props::mushroom()).then(3, cap));
    let boulder = ball(4, [0.55, 0.55, 0.45], STONE);
    catalogue.add("rock", Model::new(props::rock()).then(3, boulder).body(Body::Post(0.45, 0.55)));

    let puffs = [
        (0.0, 1.0, 0.0, 1.0),
        (-1.2, 0.55, 0.2, 0.7),
        (1.3, 0.6, -0.2, 0.75),
        (2.3, 0.35, 0.1, 0.45),
    ];
    let puff = |(x, y, z, size): (f32, f32, f32, f32)| {
        ball(8, [size * 1.2, size * 0.8, size], 0xd8ccd4).at(x, y * 0.5, z)
    };
    let cloud = bent(all(puffs.map(puff)), |point| point.max(vec3(-9.0, point.y * 0.2, -9.0)));
    catalogue.add("cloud", Model::new(cloud).shadowless());
}

/// Darker below and yellower above, between two heights.
fn sunlit(leaves: Shape, low: f32, high: f32) -> Shape {
    let middle = low.midpoint(high);
    leaves
        .tinted(0x2c5c48, |p| 0.3 * ramp(middle, low, p.y))
        .tinted(LIME, |p| 0.12 * ramp(middle, high, p.y))
}

fn stem(radius: f32, height: f32) -> Shape {
    lathe(5, &[(-0.6, radius * 1.5, WALNUT), (height, radius * 0.6, WALNUT)])
}

fn broadleaf(color: Color, level: usize) -> Shape {
    let boughs = [
        (vec3(0.0, 4.3, 0.0), 1.9, 1.0),
        (vec3(-1.4, 3.3, 0.4), 1.3, 0.92),
        (vec3(1.3, 3.5, 0.6), 1.25, 1.04),
        (vec3(0.2, 3.2, -1.3), 1.2, 0.96),
    ];
    let bough = |(Vec3 { x, y, z }, radius, tone): (Vec3, f32, f32)| {
        let sides = [8, 5][level] - u8::from(radius < 1.5);
        let radii = [radius, radius * 0.85, radius];
        ball(sides, radii, shade(color, tone)).turned(20.0 * x, 0.0, 15.0).at(x, y, z)
    };
    let crown = match level {
        2 => ball(5, [2.4, 1.9, 2.3], color).at(0.0, 3.9, 0.0),
        _ => all(boughs.map(bough)),
    };
    let branches = || all(boughs[1..].iter().map(|it| rod(Vec3::Y * 1.5, it.0, 0.1, WALNUT)));
    sunlit(crown, 2.0, 6.0) + stem(0.26, 3.2) + only(level == 0, branches)
}

fn apples() -> Shape {
    let apple = |y, out| ball(3, [0.15; 3], RED).at(0.0, y, out);
    apple(4.5, 1.85).around(5) + apple(5.3, 1.45).turned(0.0, 40.0, 0.0).around(3)
}

fn pine(level: usize) -> Shape {
    let color = 0x3f8a58;
    let tier = |(base, radius, height): (f32, f32, f32)| {
        let cone = [(base + 0.2, 0.0, color), (base, radius, color), (base + height, 0.0, color)];
        lathe([7, 5][level], &cone[level..]).turned(0.0, base * 40.0, 0.0)
    };
    let tiers = [(1.2, 2.2, 3.2), (3.0, 1.7, 2.8), (4.6, 1.15, 2.8)];
    sunlit(all(tiers.map(tier)), 1.0, 7.5) + stem(0.24, 1.6)
}

fn clump(color: Color, level: usize) -> Shape {
    let flower = |(x, height, z): (f32, f32, f32)| {
        let head = [(-0.07, 0.0, color), (0.02, 0.11, color), (0.04, 0.0, color)];
        let stalk = || lathe(3, &[(0.0, 0.035, MOSS), (height, 0.0, MOSS)]);
        (lathe([5, 3][level], &head[level..]).at(0.0, height, 0.0) + only(level == 0, stalk))
            .turned(z * 40.0, 0.0, -x * 40.0)
            .at(x, 0.0, z)
    };
    let places = [
        (0.0, 0.46, 0.0),
        (0.26, 0.34, 0.1),
        (-0.2, 0.38, 0.2),
        (-0.08, 0.3, -0.27),
        (0.22, 0.26, -0.2),
    ];
    all(places.map(flower))
}
