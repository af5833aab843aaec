//! The entities that have a mesh to draw: what each one is, where it is filed, and the clusters
//! that the visible ones add to a frame. A thing at rest is written once, and then only culled.

mod blending;
mod style;

use std::collections::BTreeSet;

use trefoil_core::prelude::*;

use self::blending::{Blending, Part};
use self::style::{Inherited, describe};
use crate::frame::{Frame, Pose};
use crate::index::SpatialIndex;
use crate::meshes::{MeshId, Meshes};
use crate::motion::Motion;
use crate::pages::PAGE_ROWS;
use crate::volume::{Sphere, Volume, length};

#[derive(Clone, Copy)]
struct Thing {
    mesh: MeshId,
    /// A factor on the entity's scale.
    size: Vec3,
    /// How far it reaches from the entity's origin, at a scale of one, once its mesh is defined.
    reach: Option<f32>,
    casts_shadow: bool,
    /// Whether it has a [`Fade`]. Those lie apart, so that solid things stay small.
    is_faded: bool,
    /// As it was last filed. Drawing a thing at rest then never touches its track.
    is_mover: bool,
    /// For a mover: the last frame that drew it, and its row of poses in that frame.
    drawn: u32,
    row: u32,
}

/// How a thing whose opacity is below one is blended.
#[derive(Clone, Copy, Default)]
struct Fade {
    opacity: f32,
    /// The slot of the entity whose figure it is a part of.
    figure: u32,
}

/// Which of the two pictures of a frame is being filled.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Pass {
    View,
    Shadow,
}

#[derive(Default)]
pub(crate) struct Things {
    pub meshes: Meshes,
    pub index: SpatialIndex,
    /// By slot.
    things: Vec<Option<Thing>>,
    fades: Vec<Fade>,
    /// Slots whose meshes are not defined yet.
    waiting: BTreeSet<u32>,
    /// The number of the frame being filled, and its first free row of poses.
    frame: u32,
    next_row: u32,
    // Scratch space for `draw`.
    found: Vec<u32>,
    gathered: Vec<Option<Thing>>,
    blending: Blending,
}

impl Things {
    pub fn fit(&mut self, slots: u32) {
        self.things.resize(slots as usize, None);
        self.fades.resize(slots as usize, Fade::default());
    }

    /// Reads what the entity in `slot` looks like, if anything. [`Self::place`] must follow.
    pub fn dress(&mut self, world: &World, slot: u32, is_stand_in: bool, frame: &mut Frame) {
        self.meshes.hold(world, slot);
        self.things[slot as usize] = world.at_slot(slot).and_then(|id| {
            let (source, size, mut look) = describe(world, id, is_stand_in)?;
            let Inherited { tint, glow, opacity, figure, casts_shadow } = Inherited::by(world, id);
            if opacity == 0.0 {
                return None;
            }
            look.tint *= tint;
            look.emission += glow;
            frame.looks.set(slot, look);
            self.fades[slot as usize] = Fade { opacity, figure };

            let mesh = self.meshes.id(source);
            let reach = reach(&self.meshes, mesh, size);
            if reach.is_none() {
                self.waiting.insert(slot);
            }
            Some(Thing {
                mesh,
                size,
                reach,
                is_mover: false,
                casts_shadow,
                is_faded: opacity < 1.0,
                drawn: self.frame,
                row: 0,
            })
        });
    }

    /// Files the thing in `slot` where `motion` says that it is.
    #[inline(always)]
    pub fn place(&mut self, slot: u32, motion: &Motion, frame: &mut Frame) {
        let track = motion.track(slot);
        match &mut self.things[slot as usize] {
            Some(Thing { reach: Some(reach), is_mover, .. }) if track.is_mover => {
                *is_mover = true;
                // Encloses every pose between the two ticks.
                let (from, to) = (&track.previous, &track.current);
                let stretch = from.scale.abs().max(to.scale.abs()).max_element();
                let radius = *reach * stretch + length(to.position - from.position);
                self.index.roam(slot, Sphere { centre: to.position, radius });
            }
            _ => self.rest(slot, &track.current, frame),
        }
    }

    /// Kept out of line, so that the loop over the movers stays small.
    #[inline(never)]
    fn rest(&mut self, slot: u32, pose: &Transform, frame: &mut Frame) {
        let Some(thing) = &mut self.things[slot as usize] else { return self.index.remove(slot) };
        let Some(mesh) = self.meshes.get(thing.mesh) else { return self.index.remove(slot) };
        thing.is_mover = false;
        let pose = Transform { scale: pose.scale * thing.size, ..*pose };
        self.index.rest(slot, mesh.bounds.sphere(&pose));
        frame.poses.set(slot, Pose::new(slot, &pose, self.fades[slot as usize].opacity));
    }

    /// Files the things whose meshes have been defined since they were dressed.
    pub fn admit(&mut self, motion: &Motion, frame: &mut Frame) {
        for slot in std::mem::take(&mut self.waiting) {
            let Some(thing) = &mut self.things[slot as usize] else { continue };
            thing.reach = reach(&self.meshes, thing.mesh, thing.size);
            if thing.reach.is_some() {
                self.place(slot, motion, frame);
            } else {
                self.waiting.insert(slot);
            }
        }
    }

    pub fn begin_frame(&mut self, frame: &mut Frame) {
        self.frame = self.frame.wrapping_add(1);
        // On a page of their own, the movers' rows send no resting ones to the GPU with them.
        self.next_row = self.things.len().next_multiple_of(PAGE_ROWS) as u32;
        frame.batches.iter_mut().for_each(Vec::clear);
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
        self.index.cull(volume, eye, &mut self.found);
        // Slots come in the order of their places, so most of these reads miss the cache. In a loop
        // of their own, with no branch that depends on one, the misses overlap.
        self.gathered.clear();
        self.gathered.extend(self.found.iter().map(|&slot| self.things[slot as usize]));
        for (&slot, thing) in self.found.iter().zip(&mut self.gathered) {
            let Some(thing) = thing else { continue };
            let Some(mesh) = self.meshes.get(thing.mesh) else { continue };
            let runs = match pass {
                Pass::View => &mesh.view,
                Pass::Shadow if thing.casts_shadow => &mesh.shadow,
                Pass::Shadow => continue,
            };
            let fade = thing.is_faded.then(|| self.fades[slot as usize]);
            if thing.is_mover && thing.drawn != self.frame {
                let mut pose = motion.pose(slot, alpha);
                pose.scale *= thing.size;
                (thing.drawn, thing.row) = (self.frame, self.next_row);
                let opacity = fade.map_or(1.0, |fade| fade.opacity);
                frame.poses.set(thing.row, Pose::new(slot, &pose, opacity));
                self.things[slot as usize] = Some(*thing);
                self.next_row += 1;
            }
            let pose = if thing.is_mover { thing.row } else { slot };
            for &run in runs {
                match fade {
                    _ if run.blended.get() => {
                        let centre = mesh.bounds.centre * thing.size;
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

fn reach(meshes: &Meshes, mesh: MeshId, size: Vec3) -> Option<f32> {
    Some(meshes.get(mesh)?.bounds.reach() * size.abs().max_element())
}

impl Pose {
    #[inline]
    fn new(slot: u32, pose: &Transform, opacity: f32) -> Self {
        let Transform { position, rotation, scale } = *pose;
        Self { position, slot: slot as f32, rotation: rotation.to_array(), scale, opacity }
    }
}
