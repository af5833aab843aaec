//! The parts that looks share, and how each follows the skeleton.

use glam::{Vec3, vec3};

use crate::curve::{bump, ramp};
use crate::palette::Color;
use crate::shape::{Shape, Weights, chain, hand_over};
use crate::skeleton::*;
use crate::solids::{Ring, ball, hoop, lathe};

/// A trunk's depth, as a share of its width.
pub const DEPTH: f32 = 0.86;

/// A skull with these radii, whose cheeks are fuller by a share.
pub fn skull(radii: [f32; 3], cheeks: f32, color: Color) -> Shape {
    ball(18, radii, color).warped(|p| {
        let fullness = cheeks * bump(-0.09, 0.2, p.y);
        p * vec3(1.0 + fullness, 1.0, 1.0 + 0.4 * fullness)
    })
}

/// A coat, a dress or a jumper, not yet bound.
pub fn trunk(profile: &[Ring]) -> Shape {
    lathe(12, profile).scaled(1.0, 1.0, DEPTH)
}

/// How clothes follow the spine. A hem is carried along by the thighs.
pub fn spine(p: Vec3) -> Weights {
    let mut weights = chain(p.y, Hips, &[(Spine, 0.6, 0.76), (Chest, 0.72, 0.88)]);
    let hem = ramp(0.69, 0.52, p.y) * (0.2 + 0.46 * ramp(0.06, -0.13, p.z));
    let right = hem * ramp(-0.09, 0.09, p.x);
    hand_over(&mut weights, UpperLeg(Left), (hem - right) / (1.0 - right));
    hand_over(&mut weights, UpperLeg(Right), right);
    weights
}

/// Both arms, with mittens for paws. The sleeve's heights are distances from the spine.
pub fn arms(sleeve: &[Ring], paw: Color) -> Shape {
    let shoulder = [(0.095, 0.0, sleeve[0].2), (0.115, 0.75 * sleeve[0].1, sleeve[0].2)];
    let arm = lathe(8, &[&shoulder, sleeve].concat()).turned(0.0, 0.0, -90.0);
    let palm = ball(8, [0.052, 0.072, 0.06], paw).turned(0.0, 0.0, -90.0).at(0.555, -0.003, 0.0);
    let thumb = ball(5, [0.023, 0.036, 0.023], paw).turned(-90.0, -30.0, 0.0);
    let joints = [(LowerArm(Right), 0.28, 0.39), (Hand(Right), 0.47, 0.53)];
    let arm = arm.at(0.0, 0.9, 0.0).bound(|p| {
        let mut weights = chain(p.x, UpperArm(Right), &joints);
        hand_over(&mut weights, Shoulder(Right), 0.4 * ramp(0.17, 0.09, p.x));
        weights
    });
    (arm + (palm + thumb.at(0.545, -0.012, -0.056)).at(0.0, 0.9, 0.0).on(Hand(Right))).paired()
}

/// Both legs from the ankle up, and the feet in their shoes.
pub fn legs(profile: &[Ring], shoe: Color, sole: Color) -> Shape {
    let (_, radius, color) = profile[profile.len() - 1];
    let hip = [(0.58, radius, color), (0.65, 0.0, color)];
    let joints = [(LowerLeg(Right), 0.07, 0.16), (UpperLeg(Right), 0.27, 0.4), (Hips, 0.54, 0.7)];
    let leg = lathe(8, &[profile, &hip].concat()).bound(|p| chain(p.y, Foot(Right), &joints));

    let last =
        [(-0.078, 0.0), (-HEEL, 0.05), (0.0, 0.07), (0.09, 0.078), (0.15, 0.062), (0.18, 0.0)];
    let foot = lathe(8, &last.map(|(along, radius)| (along, radius, shoe)))
        .turned(0.0, 22.5, 0.0)
        .turned(-90.0, 0.0, 0.0)
        .warped(|p| vec3(p.x, (p.y + 0.042).max(0.0), p.z))
        .painted(sole, |p| p.y - 0.022)
        .bound(|p| chain(-p.z, Foot(Right), &[(Toes(Right), 0.04, 0.12)]));
    (leg + foot).at(0.09, 0.0, 0.0).paired()
}

/// An ear that was modelled upright at the origin, leant outward and set on the head's right.
pub fn ear(shape: Shape, lean: f32, x: f32) -> Shape {
    let joints = [(Ear(Right, 1), 1.34, 1.44), (Ear(Right, 2), 1.48, 1.66)];
    shape.turned(0.0, 0.0, -lean).at(x, 1.35, 0.02).bound(|p| chain(p.y, Head, &joints))
}

/// A tail that was modelled upright at the origin.
pub fn tail(shape: Shape) -> Shape {
    let joints = [(Tail(1), 0.06, 0.16), (Tail(2), 0.2, 0.42), (Tail(3), 0.4, 0.6)];
    shape.turned(90.0, 0.0, 0.0).at(0.0, 0.58, 0.1).bound(|p| chain(p.z, Hips, &joints))
}

/// A roll of cloth about the neck.
pub fn collar(thickness: f32, color: Color) -> Shape {
    hoop(12, 0.115, thickness, color).turned(-6.0, 0.0, 0.0).at(0.0, 0.975, 0.0).on(Chest)
}

/// The loose end of a scarf, with a stripe.
pub fn streamer(color: Color, stripe: Color) -> Shape {
    let profile = [
        (0.0, 0.03, color),
        (0.09, 0.05, color),
        (0.17, 0.058, color),
        (0.25, 0.064, color),
        (0.32, 0.068, stripe),
        (0.36, 0.07, color),
        (0.41, 0.072, color),
        (0.415, 0.0, color),
    ];
    let joints = [(Scarf(1), 0.08, 0.18), (Scarf(2), 0.2, 0.34), (Scarf(3), 0.33, 0.47)];
    let cloth = lathe(6, &profile).scaled(1.15, 1.0, 0.24).turned(90.0, 0.0, 0.0);
    cloth.at(0.0, 0.985, 0.12).bound(|p| chain(p.z, Chest, &joints))
}
