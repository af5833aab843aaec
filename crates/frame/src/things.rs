//! The entities that have a mesh to draw: what each one is, where it is filed, and the clusters
//! that the visible ones add to a frame. A thing at rest is written once, and then only culled.

use trefoil_core::Model;
use trefoil_core::prelude::*;

use crate::components::{Appearance, Shape, is_shown, linear};
use crate::frame::{Cluster, Frame, Look, Pose};
use crate::index::SpatialIndex;
use crate::meshes::{MeshId, MeshSource, Meshes, Run};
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
    /// As it was last filed. Drawing a thing at rest then never touches its track.
    is_mover: bool,
    /// For a mover: the last frame that drew it, and its row of poses in that frame.
    drawn: u32,
    row: u32,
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
    /// Slots whose meshes are not defined yet.
    waiting: Vec<u32>,
    /// The number of the frame being filled, and its first free row of poses.
    frame: u32,
    next_row: u32,
    // Scratch space for `draw`.
    found: Vec<u32>,
    gathered: Vec<Option<Thing>>,
    blended: Vec<(f32, u32, Run)>,
}

impl Things {
    pub fn fit(&mut self, slots: u32) {
        self.things.resize(slots as usize, None);
    }

    /// Reads what the entity in `slot` looks like, if anything. [`Self::place`] must follow.
    pub fn dress(&mut self, world: &World, slot: u32, is_stand_in: bool, frame: &mut Frame) {
        let shown = world.at_slot(slot).filter(|&id| is_shown(world, id));
        self.things[slot as usize] = shown.and_then(|id| {
            let (source, size, mut look) = describe(world, id, is_stand_in)?;
            let appearance = world.get::<Appearance>(id);
            look.tint *= appearance.map_or(Vec3::ONE, |appearance| linear(appearance.tint));
            frame.looks.set(slot, look);

            let mesh = self.meshes.id(source);
            let reach = reach(&self.meshes, mesh, size);
            if reach.is_none() {
                self.waiting.push(slot);
            }
            Some(Thing {
                mesh,
                size,
                reach,
                is_mover: false,
                casts_shadow: appearance.is_none_or(|appearance| appearance.cast_shadow.get()),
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
        frame.poses.set(slot, Pose::new(slot, &pose));
    }

    /// Files the things whose meshes have been defined since they were dressed.
    pub fn admit(&mut self, motion: &Motion, frame: &mut Frame) {
        for slot in std::mem::take(&mut self.waiting) {
            let Some(thing) = &mut self.things[slot as usize] else { continue };
            thing.reach = reach(&self.meshes, thing.mesh, thing.size);
            match thing.reach {
                Some(_) => self.place(slot, motion, frame),
                None => self.waiting.push(slot),
            }
        }
        self.waiting.sort_unstable();
        self.waiting.dedup();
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
        let eye = frame.scenery.view.eye;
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
            if thing.is_mover && thing.drawn != self.frame {
                let mut pose = motion.pose(slot, alpha);
                pose.scale *= thing.size;
                (thing.drawn, thing.row) = (self.frame, self.next_row);
                frame.poses.set(thing.row, Pose::new(slot, &pose));
                self.things[slot as usize] = Some(*thing);
                self.next_row += 1;
            }
            let row = if thing.is_mover { thing.row } else { slot };
            for run in runs {
                if run.blended.get() {
                    let centre = motion.track(slot).current.point(mesh.bounds.centre * thing.size);
                    self.blended.push((eye.distance_squared(centre), row, *run));
                } else {
                    add_run(&mut frame.batches, row, run);
                }
            }
        }
        self.blended.sort_unstable_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
        for (_, row, run) in self.blended.drain(..) {
            add_run(&mut frame.batches, row, &run);
        }
    }
}

fn reach(meshes: &Meshes, mesh: MeshId, size: Vec3) -> Option<f32> {
    Some(meshes.get(mesh)?.bounds.reach() * size.abs().max_element())
}

#[inline]
fn add_run(batches: &mut Vec<Vec<Cluster>>, pose: u32, run: &Run) {
    let batch = run.batch as usize;
    if batches.len() <= batch {
        batches.resize_with(batch + 1, Vec::new);
    }
    batches[batch].extend((0..run.clusters).map(|cluster| Cluster {
        pose,
        first_triangle: run.first_triangle + cluster * run.cluster_triangles,
    }));
}

/// An entity's mesh, the scale that gives it its size, and its look before any tint.
fn describe(world: &World, id: EntityId, is_stand_in: bool) -> Option<(MeshSource, Vec3, Look)> {
    let as_made = Look { emission: Vec3::ONE, roughness: 1.0, tint: Vec3::ONE, metalness: 1.0 };
    let path = world.get::<Model>(id).map_or("", |model| world.arena.path(model.asset));
    if !path.is_empty() {
        return Some((MeshSource::Model { path: path.to_owned() }, Vec3::ONE, as_made));
    }
    let Some(shape) = world.get::<Shape>(id) else {
        return is_stand_in.then_some((MeshSource::StandIn, Vec3::ONE, as_made));
    };
    let (source, size) = MeshSource::of_shape(shape);
    let look = Look {
        emission: linear(shape.emissive) * shape.emissive_intensity,
        roughness: shape.roughness,
        tint: linear(shape.color),
        metalness: shape.metalness,
    };
    Some((source, size, look))
}

impl Pose {
    #[inline]
    fn new(slot: u32, pose: &Transform) -> Self {
        let Transform { position, rotation, scale } = *pose;
        Self { position, slot: slot as f32, rotation: rotation.to_array(), scale, padding: 0.0 }
    }
}
