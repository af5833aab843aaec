//! Fits the sun's cascades to the view, and finds the space from which shadows can fall into each.
//!
//! A cascade shades a square round a point ahead of the eye, and its map covers somewhat more. The
//! map stays where it is until that square would leave it, and then moves by whole texels. So no
//! edge crawls, and a map need be drawn only when it has moved, or something in it has.

use bytemuck::{Pod, Zeroable};
use trefoil_core::glam::{DVec3, IVec3, Vec3};
use trefoil_core::prelude::*;

use crate::fidelity::Fidelity;
use crate::frame::Frame;
use crate::sight::Sight;
use crate::volume::{Sphere, Volume, length};

/// The most maps that the sun's shadows have.
pub const MAX_CASCADES: usize = 4;

/// A cascade's focus lies this share of its distance ahead of the eye. The rest is its radius, which
/// therefore stays the same however the camera turns.
const AHEAD: f32 = 0.4;
/// Cascade `n` of `count` reaches `(n / count)` to this power of the shadow distance.
const SPREAD: f32 = 1.75;
/// How much wider a map is than what it shades.
const MARGIN: f32 = 1.15;
/// How far toward the sun a caster may be, beyond the map's radius, in metres.
const HEADROOM: f32 = 200.0;
/// How far a lookup may stray from the point that it shades: the filter and the normal bias.
const FILTER_TEXELS: f32 = 5.0;
/// The share of a cascade's radius within which it has not begun to give way.
const UNFADED: f32 = 0.86;
/// The cosine of the widest turn of the sun between two frames that is no jump: about a degree.
const STEADY_TURN: f32 = 0.9998;
/// How many of each batch's clusters are asked for their depth, at most.
const DEPTH_SAMPLES: usize = 64;

/// One of the sun's shadow maps: a box along the light.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct Cascade {
    /// On the grid of the map's texels.
    pub centre: Vec3,
    /// Half of the map's side, in metres.
    pub radius: f32,
    /// The middle of the part of it that shades this frame.
    pub focus: Vec3,
    /// Half of that part's side, in metres.
    pub focus_radius: f32,
    /// Half of the box's length along the light, in metres.
    pub reach: f32,
    /// Whether its map differs from that of the frame before.
    pub is_stale: Flag,
}

/// The sun's shadow maps.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct Shadows {
    /// The maps' horizontal axis.
    pub right: Vec3,
    /// Their vertical one.
    pub up: Vec3,
    /// The third, which points at the sun.
    pub to_sun: Vec3,
    /// The side of a map.
    pub texels: u32,
    /// How many maps the presenter must have.
    pub maps: u32,
    /// How many of the cascades are in use; none when there are no shadows.
    pub count: u32,
    /// The finest first.
    pub cascades: [Cascade; MAX_CASCADES],
}

impl Shadows {
    /// Makes `casters` a cascade's box.
    pub(crate) fn enclose(&self, index: usize, casters: &mut Volume) {
        let Cascade { centre, radius, reach, .. } = self.cascades[index];
        casters.planes.clear();
        for (axis, half) in [(self.right, radius), (self.up, radius), (self.to_sun, reach)] {
            casters.clip(centre - axis * half, axis);
            casters.clip(centre + axis * half, -axis);
        }
    }

    /// Cuts from `casters` what cannot cast a shadow of that cascade into `seen`.
    pub(crate) fn narrow(&self, index: usize, seen: &Volume, casters: &mut Volume) {
        // A shadow runs away from the sun, so it never crosses back over a plane that faces the sun.
        let margin = Vec3::ZERO.extend(FILTER_TEXELS * self.texel(self.cascades[index].radius));
        let facing = seen.planes.iter().filter(|plane| plane.truncate().dot(self.to_sun) >= 0.0);
        casters.planes.extend(facing.map(|&plane| plane + margin));
    }

    /// In metres, for a map of this radius.
    fn texel(&self, radius: f32) -> f32 {
        2.0 * radius / self.texels as f32
    }
}

/// Moves the cascades from frame to frame.
#[derive(Default)]
pub(crate) struct Fitter {
    /// A point of each map's grid of texels, in the level as it was before any shift of the origin.
    anchors: [DVec3; MAX_CASCADES],
}

impl Fitter {
    /// Fits `distance` metres of the view, once the frame has what the camera sees. A cascade is
    /// marked as stale if it has moved.
    pub fn fit(
        &mut self,
        frame: &mut Frame,
        sight: &Sight,
        fidelity: &Fidelity,
        distance: f32,
        origin: IVec3,
    ) {
        let (view, to_sun, before) = (&sight.view, frame.scenery.to_sun, frame.shadows);
        let distance = (distance * fidelity.shadow_range).min(view.far - view.setback);
        let maps = if distance > 0.0 { fidelity.cascades.min(MAX_CASCADES as u32) } else { 0 };
        // To an orthographic camera, nothing is larger for being near.
        let count = if view.flatness > 0.0 { maps.min(1) } else { maps };
        let right = Vec3::Y.cross(to_sun).normalize_or(Vec3::X);
        let (up, texels) = (to_sun.cross(right), fidelity.shadow_texels.max(64));
        let mut shadows = Shadows { right, up, to_sun, texels, maps, count, ..Shadows::default() };

        for (index, anchor) in self.anchors.iter_mut().enumerate().take(count as usize) {
            let share = ((index + 1) as f32 / count as f32).powf(SPREAD);
            let focus = focus(frame, sight, distance * share);
            let (old, radius) = (before.cascades[index], focus.radius * MARGIN);
            let has_turned = before.to_sun != to_sun;
            if has_turned {
                // A grid that turned about a far point would sweep across the view.
                let is_steady = before.to_sun.dot(to_sun) > STEADY_TURN;
                let pivot = old.centre.as_dvec3() + origin.as_dvec3();
                *anchor = if is_steady { pivot } else { DVec3::ZERO };
            }
            let texel = shadows.texel(radius);
            let slack = radius - focus.radius - FILTER_TEXELS * texel;
            let has_moved = old.radius != radius
                || before.texels != texels
                || length(focus.centre - old.centre) > slack;
            let mut centre = old.centre;
            if has_moved {
                centre = focus.centre;
                let offset = centre.as_dvec3() + origin.as_dvec3() - *anchor;
                for axis in [right, up] {
                    let (along, texel) = (offset.dot(axis.as_dvec3()), f64::from(texel));
                    centre += axis * ((along / texel).round() * texel - along) as f32;
                }
            }
            shadows.cascades[index] = Cascade {
                centre,
                radius,
                focus: focus.centre,
                focus_radius: focus.radius,
                reach: radius + HEADROOM,
                is_stale: (has_moved || has_turned).into(),
            };
        }
        frame.shadows = shadows;
    }
}

/// The sphere in which shadows are drawn, for `distance` metres of the view.
fn focus(frame: &Frame, sight: &Sight, distance: f32) -> Sphere {
    let view = &sight.view;
    let (mut depth, mut radius) = (view.setback + distance * AHEAD, distance * (1.0 - AHEAD));
    if view.flatness > 0.0 {
        // An orthographic camera may stand at any distance, so the map goes to what it sees.
        let middle = mean_depth(frame, sight).unwrap_or(depth);
        let half_height = view.half_height(middle);
        // Slanting ground fills a depth of up to twice the picture's height.
        let half_depth = (distance / 2.0).max(2.0 * half_height);
        let corner = Vec3::new(half_height * sight.aspect, half_height, half_depth);
        depth += (middle - depth) * view.flatness;
        radius += (length(corner) / UNFADED - radius) * view.flatness;
    }
    Sphere { centre: view.eye + view.forward() * depth, radius }
}

/// Of the things drawn so far whose own middle is in the picture.
fn mean_depth(frame: &Frame, Sight { view, frustum, .. }: &Sight) -> Option<f32> {
    let batches = frame.batches.iter();
    let (sum, count) = batches
        .flat_map(|batch| batch.iter().step_by(batch.len() / DEPTH_SAMPLES + 1))
        .filter_map(|cluster| Some(frame.pose(cluster)?.position))
        .filter(|&centre| frustum.contains(centre))
        .fold((Vec3::ZERO, 0.0), |(sum, count), centre| (sum + (centre - view.eye), count + 1.0));
    (count > 0.0).then(|| sum.dot(view.forward()) / count)
}
