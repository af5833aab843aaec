//! The entities that have a mesh to draw: what each one is, and where it is filed. A thing at rest
//! is written once, and then only culled.

mod actors;
mod blending;
mod casting;
mod drawing;
mod filing;
mod style;
mod viewing;

use std::collections::BTreeSet;

use trefoil_core::prelude::*;

use self::actors::Actors;
use self::blending::Blending;
pub(crate) use self::drawing::{Moment, Sequel};
use self::filing::Filing;
use self::style::{Inherited, describe};
use self::viewing::Outlook;
use crate::frame::Frame;
use crate::light::night_glow;
use crate::meshes::{Detail, MeshId, MeshSource, Meshes};
use crate::motion::Motion;
use crate::volume::{Sphere, Volume};

/// What a thing is, as far as it decides where and in which batches it is drawn.
#[derive(Clone, Copy, PartialEq)]
struct Kind {
    mesh: MeshId,
    /// A factor on the entity's scale.
    size: Vec3,
    /// How far it reaches from the entity's origin, at a scale of one, once its mesh is defined.
    reach: Option<f32>,
    casts_shadow: bool,
    /// Whether it has a [`Fade`]. Those lie apart, so that solid things stay small.
    is_faded: bool,
    is_animated: bool,
}

#[derive(Clone, Copy)]
struct Thing {
    kind: Kind,
    detail: Detail,
    /// The last frame that added it to the view by itself, and the last gathering that kept it there.
    seen: u32,
    kept: u32,
    /// For one that roams: the last frame that posed it, and where its pose is in that frame.
    posed: u32,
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
    filing: Filing,
    actors: Actors,
    /// By slot.
    things: Vec<Option<Thing>>,
    fades: Vec<Fade>,
    /// Slots whose meshes are not defined yet.
    waiting: BTreeSet<u32>,
    /// The number of the frame being filled.
    frame: u32,
    outlook: Outlook,
    // Scratch space.
    found: Vec<u32>,
    roamers: Vec<u32>,
    indoors: Vec<u32>,
    volume: Volume,
    blending: Blending,
}

impl Things {
    pub fn fit(&mut self, slots: u32) {
        self.things.resize(slots as usize, None);
        self.fades.resize(slots as usize, Fade::default());
        // So that no view, however wide, makes it grow.
        self.found.clear();
        self.found.reserve(slots as usize);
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
                thing.kind.reach = thing.kind.reach.and(self.actors.reach(slot));
                self.place(slot, motion, frame);
            }
        }
        self.found = resized;
    }

    /// Reads what the entity in `slot` looks like, if anything. Returns whether [`Self::place`] must
    /// follow, which a new colour alone does not call for.
    pub fn dress(
        &mut self,
        world: &World,
        slot: u32,
        is_stand_in: bool,
        frame: &mut Frame,
    ) -> bool {
        self.meshes.hold(world, slot);
        let opacity_before = self.fades[slot as usize].opacity;
        let kind = world.at_slot(slot).and_then(|id| {
            let (source, size, mut look) = describe(world, id, is_stand_in)?;
            let Inherited { tint, glow, opacity, figure, casts_shadow } = Inherited::by(world, id);
            if opacity == 0.0 {
                return None;
            }
            look.tint *= tint;
            look.emission += glow + night_glow(world, id);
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
            Some(Kind { mesh, size, reach, is_animated, casts_shadow, is_faded: opacity < 1.0 })
        });
        let thing = &mut self.things[slot as usize];
        if thing.map(|thing| thing.kind) == kind {
            return self.fades[slot as usize].opacity != opacity_before;
        }
        self.filing.disturb(slot, thing.is_some_and(|thing| thing.kind.casts_shadow));
        let detail = Detail::default();
        *thing = kind.map(|kind| Thing { kind, detail, seen: 0, kept: 0, posed: 0, row: 0 });
        true
    }

    /// Files the things whose meshes have been defined since they were dressed.
    pub fn admit(&mut self, motion: &Motion, frame: &mut Frame) {
        let mut waiting = std::mem::take(&mut self.waiting);
        waiting.retain(|&slot| {
            let Some(thing) = self.things[slot as usize] else { return false };
            let reach = self.reach(slot, thing.kind.mesh, thing.kind.size);
            self.things[slot as usize] =
                Some(Thing { kind: Kind { reach, ..thing.kind }, ..thing });
            self.place(slot, motion, frame);
            reach.is_none()
        });
        self.waiting = waiting;
    }

    /// A sphere around everything. An animated thing counts in its stored pose, since its clips
    /// may reach far beyond what they show.
    pub fn bounds(&self, motion: &Motion) -> Option<Sphere> {
        self.filing.index.bounds(|slot| {
            let thing = self.things[slot as usize].filter(|thing| thing.kind.is_animated)?;
            Some(
                self.meshes.get(thing.kind.mesh)?.finest.bounds.sphere(&motion.track(slot).current),
            )
        })
    }

    /// `None` until the mesh is defined.
    fn reach(&self, slot: u32, mesh: MeshId, size: Vec3) -> Option<f32> {
        let still = self.meshes.get(mesh)?.finest.bounds.reach() * size.abs().max_element();
        Some(self.actors.reach(slot).unwrap_or(still))
    }
}

impl Kind {
    /// Where its mesh is, if its entity has this pose.
    #[inline]
    fn sized(&self, pose: &Transform) -> Transform {
        Transform { scale: pose.scale * self.size, ..*pose }
    }
}
