//! Fits the sun's shadow map to the view, and finds the space from which shadows can fall into it.

use trefoil_core::glam::{IVec3, Vec3};

use crate::frame::{Frame, SHADOW_MAP_TEXELS, ShadowBox};
use crate::volume::{Sphere, Volume, length};

/// The map's centre lies this share of the shadow distance ahead of the eye. The rest is its radius,
/// which therefore stays the same however the camera turns.
const AHEAD: f32 = 0.4;
/// How far toward the sun a caster may be, beyond the map's radius, in metres.
const HEADROOM: f32 = 200.0;
/// How far a lookup may stray from the point that it shades: the filter and the normal bias.
const FILTER_TEXELS: f32 = 5.0;
/// The share of the map's radius within which shadows have not begun to fade.
const UNFADED: f32 = 0.86;
/// How many of each batch's clusters are asked for their depth, at most.
const DEPTH_SAMPLES: usize = 64;

/// The sphere in which shadows are drawn, for `distance` metres of the view of `frame`.
pub(crate) fn shadowed(frame: &Frame, seen: &Volume, aspect: f32, distance: f32) -> Sphere {
    let view = &frame.scenery.view;
    let distance = distance.min(view.far - view.setback);
    let (mut depth, mut radius) = (view.setback + distance * AHEAD, distance * (1.0 - AHEAD));
    if view.flatness > 0.0 && distance > 0.0 {
        // An orthographic camera may stand at any distance, so the map goes to what it sees.
        let middle = mean_depth(frame, seen).unwrap_or(depth);
        let half_height = view.half_height(middle);
        // Slanting ground fills a depth of up to twice the picture's height.
        let half_depth = (distance / 2.0).max(2.0 * half_height);
        let corner = Vec3::new(half_height * aspect, half_height, half_depth);
        depth += (middle - depth) * view.flatness;
        radius += (length(corner) / UNFADED - radius) * view.flatness;
    }
    Sphere { centre: view.eye + view.forward() * depth, radius }
}

/// Of the things drawn so far whose own middle is in the picture.
fn mean_depth(frame: &Frame, seen: &Volume) -> Option<f32> {
    let view = &frame.scenery.view;
    let batches = frame.batches.iter();
    let (sum, count) = batches
        .flat_map(|batch| batch.iter().step_by(batch.len() / DEPTH_SAMPLES + 1))
        .filter_map(|cluster| Some(frame.pose(cluster)?.position))
        .filter(|&centre| seen.touches_sphere(Sphere { centre, radius: 0.0 }))
        .fold((Vec3::ZERO, 0.0), |(sum, count), centre| (sum + (centre - view.eye), count + 1.0));
    (count > 0.0).then(|| sum.dot(view.forward()) / count)
}

impl ShadowBox {
    /// Covers a sphere; one with no radius turns shadows off. The grid of texels is fixed to the
    /// level as it was before any shift of `origin`, so that a shift moves no shadow's edge.
    pub(crate) fn fit(Sphere { centre, radius }: Sphere, to_sun: Vec3, origin: IVec3) -> Self {
        let right = Vec3::Y.cross(to_sun).normalize_or(Vec3::X);
        let up = to_sun.cross(right);
        let mut fitted = Self { centre, up, radius, reach: radius + HEADROOM };
        let texel = f64::from(fitted.texel());
        if texel > 0.0 {
            for axis in [right, up] {
                let along = (centre.as_dvec3() + origin.as_dvec3()).dot(axis.as_dvec3());
                fitted.centre += axis * ((along / texel).round() * texel - along) as f32;
            }
        }
        fitted
    }

    /// Makes `casters` the part of the box whose shadows can fall inside `seen`.
    pub(crate) fn casters(&self, to_sun: Vec3, seen: &Volume, casters: &mut Volume) {
        casters.planes.clear();
        let right = self.up.cross(to_sun);
        for (axis, half) in [(right, self.radius), (self.up, self.radius), (to_sun, self.reach)] {
            casters.clip(self.centre - axis * half, axis);
            casters.clip(self.centre + axis * half, -axis);
        }
        // A shadow runs away from the sun, so it never crosses back over a plane that faces the sun.
        let margin = Vec3::ZERO.extend(FILTER_TEXELS * self.texel());
        let facing = seen.planes.iter().filter(|plane| plane.truncate().dot(to_sun) >= 0.0);
        casters.planes.extend(facing.map(|&plane| plane + margin));
    }

    /// In metres.
    fn texel(&self) -> f32 {
        2.0 * self.radius / SHADOW_MAP_TEXELS as f32
    }
}
