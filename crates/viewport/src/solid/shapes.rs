//! The built-in shapes as triangles that fill the unit cube, close to those that are drawn.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use trefoil_core::ModelData;
use trefoil_core::prelude::*;
use trefoil_frame::ShapeKind;

/// Around a circle.
const SEGMENTS: u32 = 32;

/// The triangles of a shape that will be stretched to `size`.
pub(super) fn mesh(kind: ShapeKind, size: Vec3) -> ModelData {
    let arc = |centre: Vec2, radii: Vec2, from: f32, sweep: f32| {
        let steps = (sweep / TAU * SEGMENTS as f32).round();
        (0..=steps as u32)
            .map(move |step| centre + radii * Vec2::from_angle(from + sweep * step as f32 / steps))
    };
    let straight = |points: &[[f32; 2]]| points.iter().copied().map(Vec2::from).collect();
    let barrel = [[0.0, -0.5], [0.5, -0.5], [0.5, 0.5], [0.0, 0.5]];
    let profile: Vec<Vec2> = match kind {
        ShapeKind::Box => return square(straight(&barrel)),
        ShapeKind::Plane => return square(straight(&[[0.5, 0.0], [0.0, 0.0]])),
        ShapeKind::Cylinder => straight(&barrel),
        ShapeKind::Cone => straight(&[[0.0, -0.5], [0.5, -0.5], [0.0, 0.5]]),
        ShapeKind::Sphere => arc(Vec2::ZERO, Vec2::splat(0.5), -FRAC_PI_2, PI).collect(),
        ShapeKind::Capsule => {
            let radii = Vec2::new(0.5, 0.5 * (size.x.max(size.z) / size.y).min(1.0));
            let cap = Vec2::Y * (0.5 - radii.y);
            arc(-cap, radii, -FRAC_PI_2, FRAC_PI_2).chain(arc(cap, radii, 0.0, FRAC_PI_2)).collect()
        }
        ShapeKind::Torus => {
            let tube = 0.5 * (size.y / size.x.min(size.z)).min(0.5);
            arc(Vec2::X * (0.5 - tube), Vec2::new(tube, 0.5), 0.0, TAU).collect()
        }
    };
    let around = (0..SEGMENTS).map(|step| Vec2::from_angle(TAU * step as f32 / SEGMENTS as f32));
    lathe(&profile, &around.collect::<Vec<_>>())
}

fn square(profile: Vec<Vec2>) -> ModelData {
    lathe(&profile, &[[1.0, 1.0], [-1.0, 1.0], [-1.0, -1.0], [1.0, -1.0]].map(Vec2::from))
}

/// Sweeps a profile of (radius, height), from the bottom up, round an outline of (x, z).
fn lathe(profile: &[Vec2], around: &[Vec2]) -> ModelData {
    let ring = |&Vec2 { x: radius, y }: &Vec2| {
        around.iter().map(move |spoke| Vec3::new(spoke.x * radius, y, spoke.y * radius))
    };
    let (rings, spokes) = (profile.len() as u32, around.len() as u32);
    let quads = (0..(rings - 1) * spokes).flat_map(|here| {
        let next = here - here % spokes + (here + 1) % spokes;
        [[here, here + spokes, next], [next, here + spokes, next + spokes]]
    });
    ModelData {
        vertices: profile.iter().flat_map(ring).collect(),
        triangles: quads.collect(),
        ..ModelData::default()
    }
}
