//! What the camera's pass and the sun's share: choosing a thing's level, and posing one that roams.

use trefoil_core::glam::Mat3;

use super::Things;
use crate::frame::{Frame, Pose};
use crate::meshes::Gauge;
use crate::motion::Motion;
use crate::palettes::Palettes;
use crate::rooms::Glimpses;
use crate::sight::Sight;
use crate::volume::Extent;

/// How a frame follows on from the one before.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Sequel {
    /// It has the same time and the same view.
    Repeat,
    /// It is a little later, and seen from about the same place.
    Step,
    /// It is anything else.
    Cut,
}

/// The instant that a frame shows, and how it is seen.
pub(crate) struct Moment<'a> {
    pub motion: &'a Motion,
    /// How far it is from the tick before the last to the last.
    pub alpha: f32,
    pub sight: &'a Sight,
    pub gauge: Gauge,
    pub sequel: Sequel,
}

impl Things {
    pub fn begin_frame(&mut self, frame: &mut Frame) {
        self.frame = self.frame.wrapping_add(1);
        self.outlook.shown = self.outlook.number;
        frame.palettes.clear(self.actors.rows);
    }

    /// Gives a thing the level of detail that suits it. If it was in the last picture, that fades in.
    #[inline]
    pub(super) fn choose_level(&mut self, slot: u32, moment: &Moment) {
        let Some(thing) = &mut self.things[slot as usize] else { return };
        let Some(levels) = self.meshes.get(thing.kind.mesh) else { return };
        if levels.coarser.is_empty() {
            return;
        }
        let Moment { motion, gauge, sequel, sight, .. } = moment;
        let was_shown =
            thing.seen == self.frame.wrapping_sub(1) || thing.kept == self.outlook.shown;
        let is_watched = was_shown && *sequel != Sequel::Cut && !thing.kind.is_faded;
        // A plain frame is compared with the one that it repeats, and so has the same levels.
        let is_compared = sight.is_plain && *sequel == Sequel::Repeat;
        if is_watched && (is_compared || thing.detail.is_under_way(motion.tick())) {
            return;
        }
        let sphere = levels.finest.bounds.sphere(&thing.kind.sized(&motion.track(slot).current));
        let fade_tick = (is_watched && *sequel == Sequel::Step).then(|| motion.tick());
        // The sun takes the camera's level, or a thing would be blotched by its own shadow.
        if thing.detail.choose(levels, gauge, sphere, fade_tick)
            && thing.kind.casts_shadow
            && self.filing.index.is_indoors(slot).is_some()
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
    pub(super) fn keep_glimpsed(
        &self,
        roamers: &mut Vec<u32>,
        glimpses: &Glimpses,
        moment: &Moment,
    ) {
        if !glimpses.has_walls() {
            return;
        }
        roamers.retain(|&slot| {
            let stored = self.extent(slot, &moment.motion.pose(slot, moment.alpha));
            let Some((sphere, mut extent)) = self.filing.index.sphere(slot).zip(stored) else {
                return false;
            };
            if self.things[slot as usize].is_some_and(|thing| thing.kind.is_animated) {
                // Its clips may take it anywhere in its sphere, but what goes lower is under the floor.
                let (min, max) = Extent::around(sphere).corners();
                let min = min.with_y(extent.corners().0.y);
                extent = Extent {
                    centre: min.midpoint(max),
                    halves: Mat3::from_diagonal((max - min) / 2.0),
                };
            }
            glimpses.reach(sphere, &extent)
        });
    }
}
