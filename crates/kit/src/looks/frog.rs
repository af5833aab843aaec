//! A frog who hopes for rain, in an oilskin and a lily pad.

use glam::{vec2, vec3};

use super::body::*;
use super::{Face, Look};
use crate::curve::ramp;
use crate::palette::*;
use crate::shape::Shape;
use crate::skeleton::Chest;
use crate::solids::{ball, block, lathe, stud};

/// The look.
pub fn frog() -> Look {
    let skull = skull([0.27, 0.18, 0.23], 0.12, LEAF)
        .painted(LIME, |p| p.y + 0.045 - 0.5 * p.x * p.x + 0.16 * ramp(-0.08, 0.22, p.z))
        .at(0.0, -0.04, 0.0);
    let bulges = ball(12, [0.098, 0.1, 0.09], LEAF).at(0.135, 0.115, -0.105).paired();
    let nostrils = stud(0.008, MOSS).at(0.028, -0.012, -0.229).paired();
    let face = Face {
        eye: vec2(0.138, 0.125),
        eye_size: vec2(0.046, 0.053),
        brows: None,
        cheek: vec2(0.2, -0.035),
        blush: PINK,
        mouth: -0.085,
        mouth_size: vec2(0.125, 0.065),
        cleft: 0.0,
    };
    Look::new(clothes(), skull + bulges, nostrils + lily(), &face)
}

fn lily() -> Shape {
    let pad = [
        (0.02, 0.0, MOSS),
        (-0.015, 0.21, MOSS),
        (0.0, 0.215, MOSS),
        (0.04, 0.1, MOSS),
        (0.05, 0.0, MOSS),
    ];
    let petal = lathe(4, &[(0.0, 0.0, PINK), (0.06, 0.036, PINK), (0.125, 0.0, PINK)])
        .tinted(WHITE, |p| ramp(0.06, 0.125, p.y))
        .scaled(1.0, 1.0, 0.5);
    let flower = petal.clone().turned(62.0, 0.0, 0.0).around(6)
        + petal.turned(30.0, 30.0, 0.0).around(3)
        + ball(5, [0.028; 3], GOLD).at(0.0, 0.05, 0.0);
    (lathe(12, &pad) + flower.at(0.0, 0.045, 0.0)).turned(20.0, 0.0, -6.0).at(0.01, 0.15, 0.085)
}

fn clothes() -> Shape {
    let coat = trunk(&[
        (0.55, 0.0, AMBER),
        (0.485, 0.225, AMBER),
        (0.515, 0.226, GOLD),
        (0.6, 0.208, GOLD),
        (0.7, 0.19, GOLD),
        (0.8, 0.174, GOLD),
        (0.9, 0.152, GOLD),
        (0.97, 0.1, GOLD),
        (1.04, 0.05, GOLD),
    ]);
    let toggles = [(0.64, -0.173), (0.74, -0.158), (0.84, -0.142)]
        .map(|(y, z)| stud(0.02, NAVY).turned(9.0, 0.0, 0.0).at(0.0, y, z));
    let pocket =
        block([0.075, 0.07, 0.02], 0.008, AMBER).turned(10.0, -36.0, 0.0).at(0.118, 0.6, -0.143);
    let hood = ball(8, [0.14, 0.1, 0.07], AMBER).warped(|p| p * vec3(1.0 + 2.5 * p.y, 1.0, 1.0));
    let sleeve = [
        (0.16, 0.06, GOLD),
        (0.28, 0.055, GOLD),
        (0.335, 0.056, GOLD),
        (0.39, 0.06, GOLD),
        (0.465, 0.068, AMBER),
        (0.5, 0.072, AMBER),
        (0.49, 0.0, AMBER),
    ];
    let leg = [
        (0.06, 0.058, RED),
        (0.15, 0.058, RED),
        (0.23, 0.066, WHITE),
        (0.26, 0.069, WINE),
        (0.25, 0.038, LEAF),
        (0.29, 0.04, LEAF),
        (0.335, 0.044, LEAF),
        (0.39, 0.046, LEAF),
        (0.49, 0.06, LEAF),
    ];
    (coat + toggles.into_iter().sum() + pocket.paired()).bound(spine)
        + hood.at(0.0, 0.9, 0.15).on(Chest)
        + collar(0.036, AMBER)
        + arms(&sleeve, LEAF)
        + legs(&leg, RED, CREAM)
}
