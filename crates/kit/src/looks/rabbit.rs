//! A rabbit in a summer dress, with one ear that will not stay up.

use glam::{vec2, vec3};

use super::body::*;
use super::{Face, Look};
use crate::curve::{ramp, turn};
use crate::palette::*;
use crate::shape::Shape;
use crate::skeleton::{Chest, Hips};
use crate::solids::{ball, lathe, stud};

const FUR: Color = 0xfff6ee;

/// The look.
pub fn rabbit() -> Look {
    let head = skull([0.23, 0.22, 0.22], 0.17, FUR).warped(|p| {
        p - vec3(0.0, 0.0, 0.03 * ramp(0.16, 0.0, p.distance(vec3(0.0, -0.07, -0.23))))
    });
    let nose = ball(6, [0.025, 0.017, 0.016], ROSE).at(0.0, -0.04, -0.252);
    let petals = ball(5, [0.026, 0.012, 0.036], GOLD).at(0.0, 0.0, 0.044).around(5);
    let flower =
        (petals + ball(6, [0.024; 3], RED)).turned(-55.0, 40.0, 0.0).at(-0.125, 0.155, -0.125);
    let face = Face {
        eye: vec2(0.108, 0.005),
        eye_size: vec2(0.034, 0.05),
        brows: Some(STONE),
        cheek: vec2(0.165, -0.075),
        blush: PINK,
        mouth: -0.088,
        mouth_size: vec2(0.045, 0.048),
        cleft: 0.018,
    };
    let scut = ball(8, [0.085; 3], WHITE).at(0.0, 0.6, 0.22).on(Hips);
    Look::new(ears() + scut + clothes(), head, nose + flower, &face)
}

fn ears() -> Shape {
    let profile = [
        (0.0, 0.04),
        (0.1, 0.056),
        (0.2, 0.074),
        (0.27, 0.08),
        (0.34, 0.078),
        (0.42, 0.062),
        (0.47, 0.036),
        (0.49, 0.0),
    ];
    let upright =
        lathe(8, &profile.map(|(along, radius)| (along, radius, FUR))).scaled(1.0, 1.0, 0.5);
    let lining = lathe(6, &profile.map(|(along, radius)| (0.08 + 0.75 * along, radius, PINK)))
        .scaled(0.68, 1.0, 0.25)
        .at(0.0, 0.0, -0.028);
    let upright = upright + lining;
    let crease = vec3(0.0, 0.24, -0.03);
    let folded = upright
        .clone()
        .warped(|p| crease + turn(vec3(-85.0, 0.0, -30.0) * ramp(0.16, 0.4, p.y)) * (p - crease));
    ear(folded, 16.0, 0.1) + ear(upright, 10.0, 0.1).mirrored()
}

fn clothes() -> Shape {
    let dress = trunk(&[
        (0.55, 0.0, LILAC),
        (0.475, 0.235, WHITE),
        (0.51, 0.238, LILAC),
        (0.6, 0.208, LILAC),
        (0.7, 0.148, GOLD),
        (0.745, 0.142, LILAC),
        (0.82, 0.15, LILAC),
        (0.9, 0.14, LILAC),
        (0.96, 0.09, FUR),
        (1.04, 0.05, FUR),
    ]);
    let bow = lathe(6, &[(0.0, 0.012, GOLD), (0.08, 0.052, GOLD), (0.11, 0.0, GOLD)])
        .scaled(1.0, 1.0, 0.5);
    let bow = bow.turned(0.0, 0.0, -78.0).at(0.0, 0.73, 0.15).paired();
    let buttons =
        stud(0.015, WHITE).at(0.0, 0.79, -0.127) + stud(0.015, WHITE).at(0.0, 0.85, -0.126);
    let lapels =
        ball(8, [0.075, 0.022, 0.115], WHITE).turned(-14.0, 0.0, -20.0).at(0.062, 0.955, -0.02);
    let sleeve = [
        (0.16, 0.072, LILAC),
        (0.22, 0.072, LILAC),
        (0.255, 0.052, WHITE),
        (0.275, 0.044, FUR),
        (0.335, 0.041, FUR),
        (0.39, 0.042, FUR),
        (0.52, 0.04, FUR),
    ];
    let leg = [
        (0.06, 0.05, WHITE),
        (0.17, 0.05, PINK),
        (0.2, 0.053, FUR),
        (0.28, 0.05, FUR),
        (0.335, 0.052, FUR),
        (0.39, 0.057, FUR),
        (0.49, 0.068, FUR),
    ];
    (dress + bow + buttons).bound(spine)
        + lapels.paired().on(Chest)
        + arms(&sleeve, FUR)
        + legs(&leg, ROSE, CREAM)
}
