//! What the camera's pass and the sun's share: choosing a thing's level, and posing one that roams.

use trefoil_core::glam::Mat3;
use trefoil_core::prelude::*;

use super::Things;
use crate::frame::{Frame, Pose};
use crate::meshes::Gauge;
use crate::motion::Motion;
use crate::palettes::Palettes;
use crate::rooms::Glimpses;
use crate::sight::Sight;
use crate::volume::Extent;

/// The instant that a frame shows, and how it is seen.
pub(crate) struct Moment<'a> {
    pub motion: &'a Motion,
    /// How far it is from the tick before the last to the last.
    pub alpha: f32,
    pub sight: &'a Sight,
    pub gauge: Gauge,
    /// Whether it follows on from the frame before, so that a new level of detail can fade in.
    pub is_continuous: bool,
    /// Whether it has the same time and view as the frame before.
    pub is_repeat: bool,
}

impl Things {
    pub fn begin_frame(&mut self, frame: &mut Frame) {
        self.frame = self.frame.wrapping_add(1);
        frame.palettes.clear();
    }

    /// Gives a thing the level of detail that suits it. If it was in the last picture, that fades in.
    #[inline]
    pub(super) fn choose_level(&mut self, slot: u32, was_seen: bool, moment: &Moment) {
        let Some(thing) = &mut self.things[slot as usize] else { return };
        let Some(levels) = self.meshes.get(thing.kind.mesh) else { return };
        if levels.coarser.is_empty() {
            return;
        }
        let Moment { motion, gauge, is_continuous, .. } = moment;
        let sphere = levels.finest.bounds.sphere(&thing.kind.sized(&motion.track(slot).current));
        let fade_tick = (was_seen && *is_continuous && !thing.kind.is_faded).then(|| motion.tick());
        // The sun takes the camera's level, or a thing would be blotched by its own shadow.
        if thing.detail.choose(levels, gauge, sphere, fade_tick)
            && thing.kind.casts_shadow
            && self.filing.index.resting(slot).is_some()
        {
            self.filing.disturb_shadows(sphere);
        }
    }

    /// Where the pose of a thing that roams is in this frame. It is worked out when first asked for.
    #[inline]
    pub(super) fn pose(&mut self, slot: u32, moment: &Moment, into: &mut Palettes) -> Option<u32> {
        let thing = self.things[slot as usize].as_mut()?;
        if thing.posed != self.frame {
            let opacity = if thing.kind.is_faded { self.fades[slot as usize].opacity } else { 1.0 };
            let pose = thing.kind.sized(&moment.motion.pose(slot, moment.alpha));
            let pose = Pose::new(slot, &pose, opacity);
            thing.row = if thing.kind.is_animated {
                self.actors.pose(slot, pose, moment.alpha, into)?
            } else {
                into.place(pose)?
            };
            thing.posed = self.frame;
        }
        Some(thing.row)
    }

    /// Drops from `roamers` those that walls hide.
    pub(super) fn keep_glimpsed(&self, roamers: &mut Vec<u32>, glimpses: &Glimpses) {
        if !glimpses.has_walls() {
            return;
        }
        roamers.retain(|&slot| {
            let Some(sphere) = self.filing.index.sphere(slot) else { return false };
            let mut extent = Extent::around(sphere);
            if self.things[slot as usize].is_some_and(|thing| thing.kind.is_animated) {
                // A character's sphere is round its feet, and the floor hides the lower half.
                extent.centre.y += sphere.radius / 2.0;
                extent.halves *= Mat3::from_diagonal(Vec3::new(1.0, 0.5, 1.0));
            }
            glimpses.reach(sphere, &extent)
        });
    }
}
