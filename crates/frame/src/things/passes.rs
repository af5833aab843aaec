//! Fills a frame with the clusters of the things that its camera and its sun see.

use trefoil_core::prelude::*;

use super::blending::Part;
use super::{Fade, Things};
use crate::frame::{Frame, Pose};
use crate::meshes::Gauge;
use crate::motion::Motion;
use crate::pages::PAGE_ROWS;
use crate::volume::Volume;

/// Which of the two pictures of a frame is being filled.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Pass {
    View,
    Shadow,
}

impl Things {
    pub fn begin_frame(&mut self, frame: &mut Frame) {
        self.frame = self.frame.wrapping_add(1);
        // On a page of their own, the movers' rows send no resting ones to the GPU with them.
        self.next_row = self.things.len().next_multiple_of(PAGE_ROWS) as u32;
        frame.batches.iter_mut().for_each(Vec::clear);
        frame.palettes.clear();
    }

    /// Adds to `frame` the clusters of everything that touches `volume`.
    pub fn draw(
        &mut self,
        pass: Pass,
        volume: &Volume,
        motion: &Motion,
        alpha: f32,
        frame: &mut Frame,
    ) {
        let (eye, forward) = (frame.scenery.view.eye, frame.scenery.view.forward());
        let gauge = Gauge::of(&frame.scenery.view);
        self.index.cull(volume, eye, &mut self.found);
        // Slots come in the order of their places, so most of these reads miss the cache. In a loop
        // of their own, with no branch that depends on one, the misses overlap.
        self.gathered.clear();
        self.gathered.extend(self.found.iter().map(|&slot| self.things[slot as usize]));
        for (&slot, thing) in self.found.iter().zip(&mut self.gathered) {
            let Some(thing) = thing else { continue };
            let Some(levels) = self.meshes.get(thing.mesh) else { continue };
            // The sun takes the camera's level, or a thing would be blotched by its own shadow.
            let mesh = levels.choose(&gauge, || {
                let pose = motion.track(slot).current;
                Transform { scale: pose.scale * thing.size, ..pose }
            });
            let runs = match pass {
                Pass::View => &mesh.view,
                Pass::Shadow if thing.casts_shadow => &mesh.shadow,
                Pass::Shadow => continue,
            };
            let fade = thing.is_faded.then(|| self.fades[slot as usize]);
            if thing.is_lively && thing.drawn != self.frame {
                let mut pose = motion.pose(slot, alpha);
                pose.scale *= thing.size;
                let pose = Pose::new(slot, &pose, fade.map_or(1.0, |fade| fade.opacity));
                if thing.is_animated {
                    let block = self.actors.pose(slot, pose, alpha, &mut frame.palettes);
                    let Some(block) = block else { continue };
                    thing.row = block;
                } else {
                    thing.row = self.next_row;
                    frame.poses.set(thing.row, pose);
                    self.next_row += 1;
                }
                thing.drawn = self.frame;
                self.things[slot as usize] = Some(*thing);
            }
            let pose = if thing.is_lively { thing.row } else { slot };
            for &run in runs {
                match fade {
                    _ if run.blended.get() => {
                        let centre = levels.finest.bounds.centre * thing.size;
                        let depth = forward.dot(motion.track(slot).current.point(centre) - eye);
                        self.blending.glass.push(Part { depth, figure: slot, pose, run });
                    }
                    None => run.add_to(&mut frame.batches, pose),
                    Some(_) if pass == Pass::Shadow => run.faded().add_to(&mut frame.batches, pose),
                    Some(Fade { figure, .. }) => {
                        let depth = forward.dot(motion.track(figure).current.position - eye);
                        self.blending.faded.push(Part { depth, figure, pose, run: run.faded() });
                    }
                }
            }
        }
        self.blending.flush(&mut frame.batches);
    }
}
