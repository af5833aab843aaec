//! The hero: a fox in a travelling coat. The camera is mostly behind it, so the back has the most.

use glam::{vec2, vec3};

use super::body::*;
use super::{Face, Look};
use crate::curve::{bump, cosine, ramp};
use crate::palette::*;
use crate::shape::Shape;
use crate::solids::{ball, block, lathe, stud};

/// The look.
pub fn fox() -> Look {
    let skull = skull([0.25, 0.22, 0.225], 0.15, ORANGE).painted(CREAM, |p| {
        p.y + 0.065 - 0.045 * bump(0.2, 0.2, p.x.abs()) + 0.2 * ramp(-0.04, 0.24, p.z)
    });
    let snout = [(0.0, 0.115), (0.07, 0.095), (0.125, 0.066), (0.155, 0.04), (0.165, 0.0)];
    let muzzle = lathe(10, &snout.map(|(along, radius)| (along, radius, CREAM)))
        .scaled(1.1, 1.0, 0.85)
        .turned(-86.0, 0.0, 0.0)
        .painted(ORANGE, |p| 0.018 + 0.45 * p.x.abs() - p.y)
        .at(0.0, -0.085, -0.16);
    let nose = ball(7, [0.034, 0.025, 0.026], INK).at(0.0, -0.052, -0.32);
    let tuft = |length, color| {
        lathe(5, &[(0.0, 0.062, color), (0.5 * length, 0.046, color), (length, 0.0, color)])
    };
    let whiskers = tuft(0.14, CREAM).turned(0.0, 0.0, -92.0).at(0.225, -0.065, -0.03)
        + tuft(0.12, CREAM).turned(0.0, 0.0, -122.0).at(0.21, -0.115, -0.03);
    let quiff = tuft(0.13, ORANGE)
        .scaled(0.7, 1.0, 0.8)
        .turned(-35.0, 0.0, 12.0)
        .at(0.0, 0.17, -0.06)
        + tuft(0.11, ORANGE).scaled(0.6, 1.0, 0.7).turned(-10.0, 0.0, -25.0).at(0.015, 0.18, -0.03);
    let face = Face {
        eye: vec2(0.112, 0.018),
        eye_size: vec2(0.033, 0.047),
        brows: Some(CREAM),
        cheek: vec2(0.178, -0.068),
        blush: PINK,
        mouth: -0.108,
        mouth_size: vec2(0.06, 0.04),
        cleft: 0.012,
    };
    let body = ears() + brush() + clothes() + pack();
    Look::new(body, skull + muzzle, nose + whiskers.paired() + quiff, &face)
}

fn ears() -> Shape {
    let outer = [
        (-0.03, 0.085, ORANGE),
        (0.07, 0.108, ORANGE),
        (0.18, 0.075, COCOA),
        (0.25, 0.04, COCOA),
        (0.3, 0.0, COCOA),
    ];
    let inner =
        [(0.02, 0.05, CREAM), (0.08, 0.066, CREAM), (0.15, 0.045, CREAM), (0.21, 0.0, CREAM)];
    let lining = lathe(6, &inner).scaled(1.1, 1.0, 0.35).turned(6.0, 0.0, 0.0).at(0.0, 0.0, -0.06);
    ear(lathe(8, &outer).scaled(1.0, 1.0, 0.62) + lining, 20.0, 0.135).paired()
}

fn brush() -> Shape {
    let profile = [
        (0.0, 0.035),
        (0.09, 0.06),
        (0.19, 0.11),
        (0.3, 0.142),
        (0.41, 0.14),
        (0.52, 0.098),
        (0.6, 0.045),
        (0.66, 0.0),
    ];
    let fur = lathe(12, &profile.map(|(along, radius)| (along, radius, ORANGE)))
        .tinted(RUST, |p| 0.6 * ramp(0.25, 0.0, p.y))
        .painted(CREAM, |p| {
            let around = libm::atan2f(p.x, p.z) / std::f32::consts::TAU;
            0.465 + 0.045 * cosine(6.0 * around) - p.y
        });
    tail(fur)
}

fn clothes() -> Shape {
    let coat = trunk(&[
        (0.54, 0.0, NAVY),
        (0.515, 0.2, CREAM),
        (0.545, 0.2, TEAL),
        (0.655, 0.172, WALNUT),
        (0.7, 0.166, TEAL),
        (0.8, 0.165, TEAL),
        (0.9, 0.15, TEAL),
        (0.97, 0.1, TEAL),
        (1.04, 0.05, TEAL),
    ]);
    let buckle = block([0.062, 0.056, 0.02], 0.008, GOLD).at(0.0, 0.678, -0.145);
    let buttons = stud(0.017, GOLD).at(0.0, 0.76, -0.142) + stud(0.017, GOLD).at(0.0, 0.83, -0.138);
    let sleeve = [
        (0.16, 0.06, TEAL),
        (0.28, 0.054, TEAL),
        (0.335, 0.053, TEAL),
        (0.39, 0.054, TEAL),
        (0.45, 0.056, CREAM),
        (0.465, 0.066, CREAM),
        (0.505, 0.064, CREAM),
        (0.51, 0.0, CREAM),
    ];
    let leg = [
        (0.06, 0.058, WALNUT),
        (0.17, 0.056, OAK),
        (0.18, 0.07, OAK),
        (0.23, 0.072, OAK),
        (0.235, 0.054, NAVY),
        (0.29, 0.06, NAVY),
        (0.335, 0.064, NAVY),
        (0.39, 0.07, NAVY),
        (0.49, 0.08, NAVY),
    ];
    (coat + buckle + buttons).bound(spine)
        + arms(&sleeve, COCOA)
        + legs(&leg, WALNUT, SAND)
        + collar(0.048, RED)
        + streamer(RED, CREAM)
}

fn pack() -> Shape {
    let bag = block([0.24, 0.2, 0.12], 0.035, SAND).warped(|p| p * vec3(1.0 - 0.6 * p.y, 1.0, 1.0));
    let flap = block([0.24, 0.1, 0.135], 0.03, OAK).at(0.0, 0.06, 0.002);
    let clasp = stud(0.022, GOLD).turned(0.0, 180.0, 0.0).at(0.0, 0.035, 0.069);
    (bag + flap + clasp).at(0.0, 0.8, 0.18).bound(|_| spine(vec3(0.0, 0.82, 0.0)))
}
