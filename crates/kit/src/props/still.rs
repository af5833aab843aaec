//! The props that are one shape.

use glam::{Vec3, vec3};

use crate::clips::SEAT_HEIGHT;
use crate::curve::{ramp, sine};
use crate::palette::*;
use crate::shape::Shape;
use crate::solids::{ball, block, lathe, stud};

/// A cube of 1.1 m.
pub fn wooden_crate() -> Shape {
    let boards = [(-0.28, OAK), (0.0, PINE), (0.28, OAK)]
        .map(|(y, color)| block([0.98, 0.28, 0.98], 0.015, color).at(0.0, y, 0.0));
    let lid = [(-0.28, PINE), (0.0, OAK), (0.28, PINE)]
        .map(|(x, color)| block([0.28, 1.04, 0.86], 0.015, color).at(x, 0.0, 0.0));
    let rail = |y| block([0.84, 0.15, 0.14], 0.02, PINE).at(0.0, y, 0.47);
    let post = block([0.16, 1.1, 0.16], 0.025, WALNUT).at(0.47, 0.0, 0.47);
    let brace = block([1.12, 0.13, 0.06], 0.015, SAND).turned(0.0, 0.0, 45.0).at(0.0, 0.0, 0.495);
    let frame = (rail(0.47) + rail(-0.47) + post + brace).around(4);
    (frame + boards.into_iter().chain(lid).sum()).at(0.0, 0.55, 0.0)
}

/// 0.9 m tall.
pub fn barrel() -> Shape {
    let staves = [
        (0.0, 0.0, OAK),
        (0.0, 0.3, OAK),
        (0.2, 0.365, OAK),
        (0.45, 0.39, OAK),
        (0.7, 0.365, OAK),
        (0.9, 0.3, PINE),
        (0.9, 0.26, WALNUT),
        (0.85, 0.255, PINE),
        (0.85, 0.0, PINE),
    ];
    let band = |low: f32, high: f32| {
        lathe(
            12,
            &[
                (-0.04, low - 0.03, IRON),
                (-0.04, low, IRON),
                (0.04, high, IRON),
                (0.04, high - 0.03, IRON),
            ],
        )
    };
    lathe(12, &staves).tinted(WALNUT, |p| 0.5 * ramp(0.5, 0.0, p.y))
        + band(0.367, 0.385).at(0.0, 0.2, 0.0)
        + band(0.385, 0.367).at(0.0, 0.7, 0.0)
        + stud(0.05, COCOA).at(0.0, 0.45, -0.385)
}

/// 1.6 m long, with no back.
pub fn bench() -> Shape {
    let plank = |z, color| block([1.6, 0.07, 0.18], 0.02, color).at(0.0, SEAT_HEIGHT - 0.035, z);
    let leg = |lean: f32| {
        block([0.1, 0.37, 0.09], 0.018, WALNUT).turned(-10.0 * lean, 0.0, 0.0).at(
            0.62,
            0.18,
            0.12 * lean,
        )
    };
    let bearer = block([0.12, 0.06, 0.34], 0.015, WALNUT).at(0.62, 0.325, 0.0);
    plank(-0.09, PINE) + plank(0.095, OAK) + (leg(-1.0) + leg(1.0) + bearer).paired()
}

/// 1.6 m of pickets, along X.
pub fn fence() -> Shape {
    let picket = |(x, height, lean): (f32, f32, f32)| {
        let profile = [(0.0, 0.085, CREAM), (height - 0.12, 0.095, CREAM), (height, 0.0, CREAM)];
        let board = lathe(6, &profile).scaled(1.0, 1.0, 0.4).tinted(SAND, |p| ramp(0.5, 0.0, p.y));
        board.turned(0.0, 0.0, lean).at(x, 0.0, -0.04)
    };
    let rail =
        |y, lean| block([1.6, 0.09, 0.05], 0.012, OAK).turned(0.0, 0.0, lean).at(0.0, y, 0.0);
    let pickets = [
        (-0.64, 0.8, 2.0),
        (-0.32, 0.86, -2.0),
        (0.0, 0.78, 1.0),
        (0.32, 0.87, 3.0),
        (0.64, 0.8, -3.0),
    ];
    rail(0.22, 1.0) + rail(0.55, -1.0) + pickets.map(picket).into_iter().sum()
}

/// Its cage is empty: a glowing shape and a light go in it, 1.76 m up.
pub fn lantern() -> Shape {
    let post = [
        (0.0, 0.2, STONE),
        (0.14, 0.17, STONE),
        (0.18, 0.08, WALNUT),
        (1.4, 0.055, IRON),
        (1.46, 0.07, IRON),
        (1.54, 0.19, IRON),
        (1.58, 0.19, IRON),
        (1.58, 0.0, IRON),
    ];
    let hood = [
        (1.94, 0.0, IRON),
        (1.93, 0.33, TEAL),
        (1.97, 0.33, TEAL),
        (2.06, 0.15, TEAL),
        (2.2, 0.03, TEAL),
        (2.2, 0.0, TEAL),
    ];
    let bar = lathe(4, &[(0.0, 0.018, IRON), (0.4, 0.018, IRON)])
        .turned(8.0, 0.0, 0.0)
        .at(0.0, 1.56, 0.17);
    lathe(6, &post) + lathe(6, &hood) + bar.around(6) + ball(6, [0.05; 3], GOLD).at(0.0, 2.23, 0.0)
}

/// A toadstool.
pub fn mushroom() -> Shape {
    let stalk = [
        (0.0, 0.075, CREAM),
        (0.06, 0.09, CREAM),
        (0.18, 0.062, CREAM),
        (0.28, 0.058, SAND),
        (0.25, 0.21, RED),
        (0.28, 0.235, RED),
        (0.36, 0.19, RED),
        (0.425, 0.1, RED),
        (0.44, 0.0, RED),
    ];
    let spot =
        |radius, tilt, y, out: f32| stud(radius, CREAM).turned(tilt, 0.0, 0.0).at(0.0, y, -out);
    let spots = spot(0.036, 30.0, 0.32, 0.209).around(5)
        + spot(0.044, 54.0, 0.393, 0.141).turned(0.0, 36.0, 0.0).around(3);
    (lathe(10, &stalk) + spots).warped(|p| p + Vec3::X * 0.25 * p.y * p.y)
}

/// A mossy boulder and a pebble.
pub fn rock() -> Shape {
    let boulder = ball(8, [0.55, 0.42, 0.45], STONE).warped(|p| {
        let lump = 1.0 + 0.1 * sine(2.3 * p.x + 3.1 * p.z) + 0.07 * sine(3.7 * p.y - 1.9 * p.x);
        (p * lump + Vec3::Y * 0.17).max(vec3(-1.0, 0.0, -1.0))
    });
    let pebble = boulder.clone().scaled(0.35, 0.4, 0.35).turned(0.0, 70.0, 0.0).at(0.52, 0.0, -0.3);
    boulder.painted(LEAF, |p| 0.44 + 0.2 * p.x - p.y) + pebble
}

/// Two arrows on a post.
pub fn signpost() -> Shape {
    let arrow = |color| {
        let point =
            block([0.19, 0.19, 0.05], 0.012, color).turned(0.0, 0.0, 45.0).at(0.38, 0.0, 0.0);
        let word = |x, length| block([length, 0.035, 0.07], 0.005, CREAM).at(x, 0.0, 0.0);
        block([0.66, 0.22, 0.06], 0.015, color).at(0.05, 0.0, 0.0)
            + point
            + word(-0.08, 0.2)
            + word(0.2, 0.24)
    };
    block([0.12, 1.55, 0.12], 0.025, WALNUT).at(0.0, 0.775, 0.0)
        + arrow(TEAL).turned(0.0, 0.0, 5.0).at(0.0, 1.3, -0.08)
        + arrow(RED).turned(0.0, 170.0, -4.0).at(0.0, 1.0, -0.1)
}
