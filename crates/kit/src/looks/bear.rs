//! A stout old sailor of a bear, in a striped jersey and a bobble hat.

use glam::{vec2, vec3};

use super::body::*;
use super::{Face, Look};
use crate::curve::{bump, ramp};
use crate::palette::*;
use crate::shape::Shape;
use crate::skeleton::{Chest, Ear, Hips, Right};
use crate::solids::{ball, lathe, stud};

const FUR: Color = 0xa06a44;

/// The look.
pub fn bear() -> Look {
    let muzzle = ball(12, [0.112, 0.088, 0.09], SAND).at(0.0, -0.078, -0.2);
    let head = skull([0.26, 0.225, 0.235], 0.12, FUR) + muzzle;
    let nose = ball(7, [0.043, 0.029, 0.026], INK).at(0.0, -0.042, -0.28);
    let face = Face {
        eye: vec2(0.122, 0.02),
        eye_size: vec2(0.027, 0.036),
        brows: Some(COCOA),
        cheek: vec2(0.185, -0.06),
        blush: 0xdc8470,
        mouth: -0.102,
        mouth_size: vec2(0.055, 0.042),
        cleft: 0.02,
    };
    let ear = ball(9, [0.08, 0.045, 0.08], FUR).turned(90.0, 0.0, 0.0)
        + stud(0.046, SAND).scaled(1.0, 1.0, 0.5).at(0.0, 0.0, -0.042);
    let ears = ear.at(0.215, 1.375, 0.0).on(Ear(Right, 1)).paired();
    let stump = ball(7, [0.06; 3], FUR).at(0.0, 0.57, 0.19).on(Hips);
    Look::new(ears + stump + clothes(), head, nose + hat(), &face)
}

fn hat() -> Shape {
    let knit = [
        (0.0, 0.15, WINE),
        (0.0, 0.178, RED),
        (0.055, 0.178, WINE),
        (0.06, 0.16, RED),
        (0.12, 0.135, RED),
        (0.165, 0.075, RED),
        (0.175, 0.0, RED),
    ];
    let bobble = ball(7, [0.055; 3], CREAM).at(0.0, 0.205, 0.0);
    (lathe(12, &knit) + bobble).turned(8.0, 0.0, 5.0).at(-0.012, 0.15, 0.015)
}

fn clothes() -> Shape {
    let jersey = trunk(&[
        (0.47, 0.0, MOSS),
        (0.5, 0.15, MOSS),
        (0.58, 0.205, NAVY),
        (0.585, 0.222, NAVY),
        (0.64, 0.23, CREAM),
        (0.69, 0.23, NAVY),
        (0.74, 0.222, CREAM),
        (0.79, 0.208, NAVY),
        (0.84, 0.19, CREAM),
        (0.89, 0.168, NAVY),
        (0.96, 0.12, NAVY),
        (1.04, 0.05, NAVY),
    ]);
    let paunch = jersey
        .warped(|p| p - vec3(0.0, 0.0, 0.035 * bump(0.67, 0.25, p.y) * ramp(0.05, -0.15, p.z)));
    let sleeve = [
        (0.16, 0.07, NAVY),
        (0.235, 0.07, CREAM),
        (0.285, 0.068, NAVY),
        (0.335, 0.066, CREAM),
        (0.385, 0.065, NAVY),
        (0.44, 0.066, NAVY),
        (0.445, 0.052, FUR),
        (0.53, 0.047, FUR),
    ];
    let leg = [
        (0.06, 0.058, FUR),
        (0.18, 0.06, LEAF),
        (0.18, 0.08, LEAF),
        (0.23, 0.082, MOSS),
        (0.28, 0.074, MOSS),
        (0.335, 0.077, MOSS),
        (0.39, 0.082, MOSS),
        (0.49, 0.092, MOSS),
    ];
    let end = ball(6, [0.032, 0.06, 0.014], GOLD).at(0.0, -0.06, 0.0).turned(32.0, 0.0, 28.0);
    let knot = (end.paired() + ball(6, [0.032; 3], AMBER)).at(0.0, 0.955, -0.16);
    paunch.bound(spine)
        + collar(0.042, GOLD)
        + knot.on(Chest)
        + arms(&sleeve, FUR)
        + legs(&leg, COCOA, SAND)
}
