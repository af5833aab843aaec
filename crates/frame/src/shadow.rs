//! Fits the sun's shadow map to the view, and finds the space from which shadows can fall into it.

use trefoil_core::glam::Vec3;

use crate::frame::{SHADOW_MAP_TEXELS, ShadowBox, View};
use crate::volume::Volume;

/// The map's centre lies this share of the shadow distance ahead of the eye. The rest is its radius,
/// which therefore stays the same however the camera turns.
const AHEAD: f32 = 0.4;
/// How far toward the sun a caster may be, beyond the map's radius, in metres.
const HEADROOM: f32 = 200.0;
/// How far a lookup may stray from the point that it shades: the filter and the normal bias.
const FILTER_TEXELS: f32 = 5.0;

impl ShadowBox {
    /// Covers `distance` metres of the view; a distance of zero turns shadows off.
    pub(crate) fn fit(view: &View, to_sun: Vec3, distance: f32) -> Self {
        let right = Vec3::Y.cross(to_sun).normalize_or(Vec3::X);
        let up = to_sun.cross(right);
        let radius = distance * (1.0 - AHEAD);
        let mut fitted = Self {
            centre: view.eye + view.forward() * (distance * AHEAD),
            up,
            radius,
            reach: radius + HEADROOM,
        };
        let texel = fitted.texel();
        if texel > 0.0 {
            for axis in [right, up] {
                let along = fitted.centre.dot(axis);
                fitted.centre += axis * ((along / texel).round() * texel - along);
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
