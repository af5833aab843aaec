//! The camera's pass.
//!
//! The things at rest outdoors are gathered for a view that is a little too wide, and their clusters
//! are kept until the true view leaves it. What moves, what is in rooms and what is see-through is
//! added for each frame.

use trefoil_core::prelude::*;

use super::blending::Part;
use super::{Fade, Moment, Things};
use crate::frame::Frame;
use crate::index::Among;
use crate::lens::{LOOSE_METRES, Window};
use crate::meshes::{Gauge, Run};
use crate::sight::Sight;

/// The eye may come this share of the way to a coarse thing before levels are chosen again.
const APPROACH: f32 = 0.2;

/// What was gathered for the camera, besides its clusters.
#[derive(Default)]
pub(super) struct Outlook {
    /// Counts the gatherings.
    pub number: u32,
    /// The number of the one that the frame before had.
    pub shown: u32,
    gauge: Gauge,
    /// How far the eye may move, in metres.
    slack: f32,
    /// Of the window through which the outdoors showed.
    area: f32,
    /// Things that are faded, or between two levels.
    unsettled: Vec<u32>,
    /// The blended runs of the other things, each with its slot and its middle.
    panes: Vec<(u32, Vec3, Run)>,
}

impl Things {
    /// Fills the frame's batches and overlays.
    pub fn view(&mut self, moment: &Moment, frame: &mut Frame) {
        let sight = moment.sight;
        let outdoors = sight.seen.outdoors();
        frame.overlays.clear();
        if outdoors.is_some_and(|window| self.outlook_holds(&window, moment)) {
            frame.batches.rewind();
        } else {
            self.gather(outdoors, moment, frame);
        }

        let (eye, forward) = (sight.view.eye, sight.view.forward());
        self.blending.glass.extend(self.outlook.panes.iter().map(|&(slot, middle, run)| Part {
            depth: forward.dot(middle - eye),
            figure: slot,
            pose: slot,
            run,
        }));
        for index in 0..self.outlook.unsettled.len() {
            let slot = self.outlook.unsettled[index];
            self.show(slot, slot, moment, frame);
        }
        for room in sight.seen.rooms() {
            self.furnish(room, moment.motion);
            for index in 0..self.filing.furniture[room as usize].things.len() {
                let (slot, sphere) = self.filing.furniture[room as usize].things[index];
                if sight.seen.frames(room, sphere) && sight.frustum.touches_sphere(sphere) {
                    self.show(slot, slot, moment, frame);
                }
            }
        }

        let mut roamers = std::mem::take(&mut self.roamers);
        self.filing.index.cull_roaming(&sight.frustum, &mut roamers);
        self.keep_glimpsed(&mut roamers, &sight.seen, moment);
        for &slot in &roamers {
            if let Some(pose) = self.pose(slot, moment, &mut frame.palettes) {
                self.show(slot, pose, moment, frame);
            }
        }
        self.roamers = roamers;
        self.blending.flush(&mut frame.batches);
    }

    fn outlook_holds(&self, window: &Window, Moment { sight, gauge, .. }: &Moment) -> bool {
        let (gathering, outlook) = (&self.filing.view, &self.outlook);
        gathering.holds
            && gauge.is_like(&outlook.gauge, outlook.slack)
            && window.area() > outlook.area / 2.0
            && sight.lens.stays_in(window, &gathering.volume)
    }

    /// Starts the batches anew, with the things at rest that are near to showing in `window`.
    fn gather(&mut self, window: Option<Window>, moment: &Moment, frame: &mut Frame) {
        let Moment { sight, gauge, motion, .. } = moment;
        frame.batches.clear();
        let outlook = &mut self.outlook;
        let number = outlook.number.wrapping_add(1);
        (outlook.number, outlook.gauge, outlook.slack) = (number, *gauge, LOOSE_METRES);
        outlook.unsettled.clear();
        outlook.panes.clear();
        let gathering = &mut self.filing.view;
        gathering.holds = window.is_some() && !sight.is_plain;
        let Some(window) = window else { return };
        outlook.area = window.area();
        sight.lens.loose_volume(&window, &mut gathering.volume);
        if sight.is_plain {
            gathering.volume.planes.clear();
        }

        let among = if sight.seen.has_walls() { Among::Outdoors } else { Among::All };
        self.filing.viewed = among;
        self.filing.index.cull_resting(among, &gathering.volume, sight.view.eye, &mut self.found);
        for index in 0..self.found.len() {
            let slot = self.found[index];
            self.choose_level(slot, moment);
            let Some(thing) = &mut self.things[slot as usize] else { continue };
            let Some(levels) = self.meshes.get(thing.kind.mesh) else { continue };
            if thing.kind.is_faded || thing.detail.is_fading() {
                self.outlook.unsettled.push(slot);
                continue;
            }
            thing.kept = number;
            let centre = levels.finest.bounds.centre * thing.kind.size;
            let middle = || motion.track(slot).current.point(centre);
            if thing.detail.level > 0 {
                self.outlook.slack = self.outlook.slack.min(APPROACH * gauge.distance(middle()));
            }
            for run in &levels.at(thing.detail.level).view {
                if run.blended.get() {
                    self.outlook.panes.push((slot, middle(), *run));
                } else {
                    frame.batches.add(run, slot);
                }
            }
        }
        frame.batches.keep();
    }

    /// Whether the view of this frame has a thing so far.
    #[inline(always)]
    pub(super) fn is_shown(&self, slot: u32) -> bool {
        let thing = self.things[slot as usize].as_ref();
        thing.is_some_and(|thing| thing.seen == self.frame || thing.kept == self.outlook.number)
    }

    /// Adds a thing for this frame alone, unless the frame has it. At rest, its `pose` is its slot.
    #[inline(always)]
    fn show(&mut self, slot: u32, pose: u32, moment: &Moment, frame: &mut Frame) {
        if self.is_shown(slot) {
            return;
        }
        self.choose_level(slot, moment);
        let Some(thing) = &mut self.things[slot as usize] else { return };
        thing.seen = self.frame;
        let Some(levels) = self.meshes.get(thing.kind.mesh) else { return };
        let Moment { motion, sight: Sight { view, .. }, alpha, .. } = moment;
        let depth = |point: Vec3| view.forward().dot(point - view.eye);

        let (solid, overlay) = thing.detail.layers(motion.tick(), *alpha);
        for run in &levels.at(solid).view {
            if run.blended.get() {
                let centre = levels.finest.bounds.centre * thing.kind.size;
                let depth = depth(motion.track(slot).current.point(centre));
                self.blending.glass.push(Part { depth, figure: slot, pose, run: *run });
            } else if thing.kind.is_faded {
                let Fade { figure, .. } = self.fades[slot as usize];
                let depth = depth(motion.track(figure).current.position);
                self.blending.faded.push(Part { depth, figure, pose, run: run.faded() });
            } else {
                frame.batches.add(run, pose);
            }
        }
        if let Some((level, opacity)) = overlay {
            for run in levels.at(level).view.iter().filter(|run| !run.blended.get()) {
                frame.overlays.add(&run.veiled(opacity), pose);
            }
        }
    }
}
