//! A mesh's levels of detail, and the choice among them by its size in the picture.

use trefoil_core::prelude::*;

use super::Mesh;
use crate::frame::View;
use crate::volume::length;

/// Level 1 is drawn once a mesh's bounding sphere spans less than this share of the picture's height.
const FIRST_SHARE: f32 = 0.25;
/// Each further level starts at this much of the share of the one before.
const NEXT_SHARE: f32 = 0.4;

/// The meshes of one id.
pub(crate) struct Levels {
    /// Its bounds stand for them all.
    pub finest: Mesh,
    pub coarser: Vec<Mesh>,
}

/// Measures things in a view. It goes by distance and not by depth, so turning changes no level.
#[derive(Clone, Copy)]
pub(crate) struct Gauge {
    eye: Vec3,
    half_height: f32,
    slope: f32,
}

impl Gauge {
    pub fn of(view: &View) -> Self {
        Self { eye: view.eye, half_height: view.half_height(0.0), slope: view.slope() }
    }
}

impl Levels {
    /// The level to draw. `pose` is asked for only if there is a choice.
    #[inline]
    pub fn choose(&self, gauge: &Gauge, pose: impl FnOnce() -> Transform) -> &Mesh {
        if self.coarser.is_empty() { &self.finest } else { self.by_size(gauge, &pose()) }
    }

    #[inline(never)]
    fn by_size(&self, gauge: &Gauge, pose: &Transform) -> &Mesh {
        let sphere = self.finest.bounds.sphere(pose);
        let half_height = gauge.half_height + gauge.slope * length(sphere.centre - gauge.eye);
        let (mut level, mut limit) = (&self.finest, FIRST_SHARE * half_height);
        for coarser in &self.coarser {
            if sphere.radius >= limit {
                break;
            }
            (level, limit) = (coarser, limit * NEXT_SHARE);
        }
        level
    }
}
