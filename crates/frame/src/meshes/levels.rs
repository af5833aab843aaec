//! A mesh's levels of detail, the choice among them by its size in the picture, and the fade from
//! one to the next.
//!
//! One level is always drawn solid. The new one fades in over the old, and then the old fades out
//! over the new, so nothing behind shows through, and no shader has to discard fragments.

use trefoil_core::prelude::*;

use super::Mesh;
use crate::frame::View;
use crate::volume::{Sphere, length};

/// Level 1 is drawn once a mesh's bounding sphere spans less than this share of the picture's height.
const FIRST_SHARE: f32 = 0.25;
/// Each further level starts at this much of the share of the one before.
const NEXT_SHARE: f32 = 0.4;
/// A thing keeps its level until its size is this factor beyond a limit.
const HYSTERESIS: f32 = 1.1;
const FADE_TICKS: f32 = 16.0;

/// The meshes of one id.
pub(crate) struct Levels {
    /// Its bounds stand for them all.
    pub finest: Mesh,
    pub coarser: Vec<Mesh>,
}

impl Levels {
    #[inline]
    pub fn at(&self, level: u8) -> &Mesh {
        self.coarser.get(usize::from(level).wrapping_sub(1)).unwrap_or(&self.finest)
    }

    /// The level for a size from [`Gauge::size`].
    fn suiting(&self, size: f32) -> u8 {
        let limits = std::iter::successors(Some(FIRST_SHARE), |limit| Some(limit * NEXT_SHARE));
        limits.take(self.coarser.len()).take_while(|&limit| size < limit).count() as u8
    }
}

/// Measures things in a view. It goes by distance and not by depth, so turning changes no level.
#[derive(Clone, Copy, Default)]
pub(crate) struct Gauge {
    eye: Vec3,
    half_height: f32,
    slope: f32,
}

impl Gauge {
    /// `bias` is [`Fidelity::lod_bias`](crate::Fidelity::lod_bias).
    pub fn of(view: &View, bias: f32) -> Self {
        Self {
            eye: view.eye,
            half_height: view.half_height(0.0) * bias,
            slope: view.slope() * bias,
        }
    }

    pub fn distance(&self, point: Vec3) -> f32 {
        length(point - self.eye)
    }

    /// Whether it is within `slack` metres of another, and zoomed about as far.
    pub fn is_like(&self, other: &Self, slack: f32) -> bool {
        let is_near = |a: f32, b: f32| a.max(b) <= a.min(b) * HYSTERESIS;
        self.distance(other.eye) <= slack
            && is_near(self.half_height, other.half_height)
            && is_near(self.slope, other.slope)
    }

    /// The share of the picture's height that a sphere spans.
    fn size(&self, sphere: Sphere) -> f32 {
        sphere.radius / (self.half_height + self.slope * self.distance(sphere.centre))
    }
}

/// The level that a thing is drawn at.
#[derive(Clone, Copy, Default)]
pub(crate) struct Detail {
    pub level: u8,
    /// The level that it is fading from, or else the same.
    earlier: u8,
    is_chosen: bool,
    /// The tick in which that fade began.
    since: u32,
}

impl Detail {
    pub fn is_fading(&self) -> bool {
        self.level != self.earlier
    }

    /// Whether its fade has yet to end.
    pub fn is_under_way(&self, tick: u32) -> bool {
        self.is_fading() && self.progress(tick, 0.0) < 1.0
    }

    /// Takes the level that suits `sphere`, and returns whether it is another. With `fade_tick`, a
    /// change to the next level fades from that tick on.
    pub fn choose(
        &mut self,
        levels: &Levels,
        gauge: &Gauge,
        sphere: Sphere,
        fade_tick: Option<u32>,
    ) -> bool {
        let (size, before) = (gauge.size(sphere), self.level);
        let margin = if self.is_chosen { HYSTERESIS } else { 1.0 };
        let level = before.max(levels.suiting(size * margin)).min(levels.suiting(size / margin));
        let fade_tick = fade_tick.filter(|_| self.is_chosen && level.abs_diff(before) == 1);
        let earlier = if fade_tick.is_some() { before } else { level };
        *self = Self { level, earlier, is_chosen: true, since: fade_tick.unwrap_or(0) };
        level != before
    }

    /// The level to draw solid, and any to draw over it, with its opacity.
    #[inline]
    pub fn layers(&self, tick: u32, alpha: f32) -> (u8, Option<(u8, f32)>) {
        if !self.is_fading() {
            return (self.level, None);
        }
        match self.progress(tick, alpha) {
            1.0.. => (self.level, None),
            done @ 0.5.. => (self.level, Some((self.earlier, 2.0 - 2.0 * done))),
            done => (self.earlier, Some((self.level, 2.0 * done))),
        }
    }

    fn progress(&self, tick: u32, alpha: f32) -> f32 {
        (tick.wrapping_sub(self.since) as f32 + alpha - 1.0).max(0.0) / FADE_TICKS
    }
}
