//! The entities that have a mesh to draw: what each one is, and where it is filed. A thing at rest
//! is written once, and then only culled.

mod actors;
mod blending;
mod passes;
mod style;

use std::collections::BTreeSet;

use trefoil_core::prelude::*;

use self::actors::Actors;
use self::blending::Blending;
pub(crate) use self::passes::Pass;
use self::style::{Inherited, describe};
use crate::frame::{Frame, Pose};
use crate::index::SpatialIndex;
use crate::meshes::{MeshId, MeshSource, Meshes};
use crate::motion::Motion;
use crate::volume::{Sphere, length};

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
    is_animated: bool,
    /// Whether it is animated, or was a mover when it was last filed. Drawing any other thing then
    /// never touches its track.
    is_lively: bool,
    /// For a lively thing: the last frame that drew it, and where its pose is in that frame.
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

#[derive(Default)]
pub(crate) struct Things {
    pub meshes: Meshes,
    index: SpatialIndex,
    actors: Actors,
    /// By slot.
    things: Vec<Option<Thing>>,
    fades: Vec<Fade>,
    /// Slots whose meshes are not defined yet.
    waiting: BTreeSet<u32>,
    /// The number of the frame being filled, and its first free row of poses.
    frame: u32,
    next_row: u32,
    // Scratch space.
    found: Vec<u32>,
    gathered: Vec<Option<Thing>>,
    blending: Blending,
}

impl Things {
    pub fn fit(&mut self, slots: u32) {
        self.things.resize(slots as usize, None);
        self.fades.resize(slots as usize, Fade::default());
    }

    /// Takes in the tick's animation, and adds to `recast` the slots that must be dressed again.
    pub fn animate(
        &mut self,
        world: &World,
        recast: &mut Vec<u32>,
        motion: &Motion,
        frame: &mut Frame,
    ) {
        let mut resized = std::mem::take(&mut self.found);
        resized.clear();
        self.actors.observe(world, recast, &mut resized);
        for &slot in &resized {
            if let Some(thing) = &mut self.things[slot as usize] {
                thing.reach = thing.reach.and(self.actors.reach(slot));
                self.place(slot, motion, frame);
            }
        }
        self.found = resized;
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

            let (source, is_animated) = match source {
                MeshSource::Model { path } if self.actors.reach(slot).is_some() => {
                    (MeshSource::Rigged { path }, true)
                }
                source => (source, false),
            };
            let mesh = self.meshes.id(source);
            let reach = self.reach(slot, mesh, size);
            if reach.is_none() {
                self.waiting.insert(slot);
            }
            Some(Thing {
                mesh,
                size,
                reach,
                is_animated,
                is_lively: false,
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
            Some(Thing { reach: Some(reach), is_lively, .. }) if track.is_mover => {
                *is_lively = true;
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
        thing.is_lively = thing.is_animated;
        if thing.is_animated {
            let radius = thing.reach.unwrap_or(0.0) * pose.scale.abs().max_element();
            return self.index.rest(slot, Sphere { centre: pose.position, radius });
        }
        let pose = Transform { scale: pose.scale * thing.size, ..*pose };
        self.index.rest(slot, mesh.finest.bounds.sphere(&pose));
        frame.poses.set(slot, Pose::new(slot, &pose, self.fades[slot as usize].opacity));
    }

    /// Files the things whose meshes have been defined since they were dressed.
    pub fn admit(&mut self, motion: &Motion, frame: &mut Frame) {
        for slot in std::mem::take(&mut self.waiting) {
            let Some(thing) = self.things[slot as usize] else { continue };
            let reach = self.reach(slot, thing.mesh, thing.size);
            self.things[slot as usize] = Some(Thing { reach, ..thing });
            if reach.is_some() {
                self.place(slot, motion, frame);
            } else {
                self.waiting.insert(slot);
            }
        }
    }

    /// A sphere around everything. An animated thing counts in its stored pose, since its clips
    /// may reach far beyond what they show.
    pub fn bounds(&self, motion: &Motion) -> Option<Sphere> {
        self.index.bounds(|slot| {
            let thing = self.things[slot as usize].filter(|thing| thing.is_animated)?;
            Some(self.meshes.get(thing.mesh)?.finest.bounds.sphere(&motion.track(slot).current))
        })
    }

    /// `None` until the mesh is defined.
    fn reach(&self, slot: u32, mesh: MeshId, size: Vec3) -> Option<f32> {
        let still = self.meshes.get(mesh)?.finest.bounds.reach() * size.abs().max_element();
        Some(self.actors.reach(slot).unwrap_or(still))
    }
}

impl Pose {
    #[inline]
    fn new(slot: u32, pose: &Transform, opacity: f32) -> Self {
        let Transform { position, rotation, scale } = *pose;
        Self { position, slot: slot as f32, rotation: rotation.to_array(), scale, opacity }
    }
}
