//! The sun's passes, one for each cascade.
//!
//! A cascade keeps the clusters of its things at rest. While nothing in it roams, those are all the
//! things in its box, so that its map holds until the box itself moves. Otherwise the map is drawn on
//! every frame in any case, and they are only those whose shadows fall near the view.

use super::{Moment, Sequel, Things};
use crate::batches::Batches;
use crate::frame::Frame;
use crate::index::Among;
use crate::shadows::Cascade;
use crate::volume::Sphere;

/// How far the sun may move, in radians, before the things at rest are gathered again.
const SUN_SLACK: f32 = 0.004;

impl Things {
    /// Fills the batches of the cascades, which have been fitted, and marks those that draw another map.
    pub fn cast(&mut self, moment: &Moment, frame: &mut Frame) {
        // The widest first, since each of the others has some of its roamers.
        for cascade in (0..frame.casters.len()).rev() {
            if cascade < frame.shadows.count as usize {
                self.fill_cascade(cascade, moment, frame);
            } else {
                self.filing.casters[cascade].gathering.holds = false;
                frame.casters[cascade].clear();
            }
        }
    }

    fn fill_cascade(&mut self, cascade: usize, moment: &Moment, frame: &mut Frame) {
        let sight = moment.sight;
        let mut roamers = std::mem::take(&mut self.roamers);
        frame.shadows.enclose(cascade, &mut self.volume);
        frame.shadows.narrow(cascade, &sight.frustum, &mut self.volume);
        if cascade + 1 == frame.shadows.count as usize {
            self.filing.index.cull_roaming(&self.volume, &mut roamers);
            roamers
                .retain(|&slot| self.things[slot as usize].is_some_and(|it| it.kind.casts_shadow));
            self.keep_glimpsed(&mut roamers, &sight.sunlit, moment);
        } else {
            let sphere = |slot| self.filing.index.sphere(slot);
            roamers.retain(|&slot| sphere(slot).is_some_and(|it| self.volume.touches_sphere(it)));
        }

        let casters = &mut self.filing.casters[cascade];
        let is_restless = !roamers.is_empty();
        let was_restless = std::mem::replace(&mut casters.is_restless, is_restless);
        let Cascade { centre, radius, is_stale: has_moved, .. } = frame.shadows.cascades[cascade];
        let (fitted, to_sun) = casters.fitted;
        let holds = casters.gathering.holds
            && fitted == Sphere { centre, radius }
            && to_sun.distance_squared(frame.shadows.to_sun) < SUN_SLACK * SUN_SLACK
            && sight.lens.stays_in(&sight.lens.picture, &casters.receivers);
        if holds {
            frame.casters[cascade].rewind();
        } else {
            self.gather_casters(cascade, moment, frame);
        }
        for &slot in &roamers {
            if let Some(pose) = self.pose(slot, moment, &mut frame.palettes) {
                self.add_caster(slot, pose, moment, &mut frame.casters[cascade]);
            }
        }
        self.roamers = roamers;
        let has_stirred =
            was_restless != is_restless || (is_restless && moment.sequel != Sequel::Repeat);
        frame.shadows.cascades[cascade].is_stale =
            (has_moved.get() || !holds || has_stirred).into();
    }

    fn gather_casters(&mut self, cascade: usize, moment: &Moment, frame: &mut Frame) {
        let Moment { sight, motion, .. } = moment;
        let casters = &mut self.filing.casters[cascade];
        let mut volume = std::mem::take(&mut casters.gathering.volume);
        casters.gathering.holds = false;
        casters.receivers.planes.clear();
        let Cascade { centre, radius, reach, .. } = frame.shadows.cascades[cascade];
        casters.fitted = (Sphere { centre, radius }, frame.shadows.to_sun);
        frame.shadows.enclose(cascade, &mut volume);
        volume.planes.iter_mut().for_each(|plane| plane.w += reach * SUN_SLACK);
        if casters.is_restless && !sight.is_plain {
            sight.lens.loose_volume(&sight.lens.picture, &mut casters.receivers);
            frame.shadows.narrow(cascade, &casters.receivers, &mut volume);
        }

        // What is wholly indoors matters only in the rooms that the sun gets into.
        let mut indoors = std::mem::take(&mut self.indoors);
        indoors.clear();
        for room in sight.sunlit.rooms() {
            let (min, max) = self.filing.plan.bounds(room);
            if volume.touches_box(min, max) {
                self.furnish(room, motion);
                let things = self.filing.furniture[room as usize].things.iter();
                indoors.extend(things.filter_map(|&(slot, sphere)| {
                    let is_lit = sight.sunlit.frames(room, sphere) && volume.touches_sphere(sphere);
                    (is_lit && self.filing.index.is_indoors(slot)?).then_some(slot)
                }));
            }
        }
        indoors.sort_unstable();
        indoors.dedup();
        let among = if sight.sunlit.has_walls() { Among::Outdoors } else { Among::All };
        self.filing.index.cull_resting(among, &volume, sight.view.eye, &mut self.found);
        self.found.extend(&indoors);
        self.indoors = indoors;

        let batches = &mut frame.casters[cascade];
        batches.clear();
        for index in 0..self.found.len() {
            let slot = self.found[index];
            self.add_caster(slot, slot, moment, batches);
        }
        batches.keep();
        let gathering = &mut self.filing.casters[cascade].gathering;
        (gathering.volume, gathering.holds) = (volume, !sight.is_plain);
    }

    #[inline(always)]
    fn add_caster(&mut self, slot: u32, pose: u32, moment: &Moment, batches: &mut Batches) {
        let Some(thing) = &self.things[slot as usize] else { return };
        if !thing.kind.casts_shadow {
            return;
        }
        if !self.is_shown(slot) {
            self.choose_level(slot, moment);
        }
        let Some(thing) = &self.things[slot as usize] else { return };
        let Some(levels) = self.meshes.get(thing.kind.mesh) else { return };
        for run in &levels.at(thing.detail.level).shadow {
            batches.add(&if thing.kind.is_faded { run.faded() } else { *run }, pose);
        }
    }
}
