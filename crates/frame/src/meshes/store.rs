//! The meshes in use, by id. A game has only so many models and shapes, so those stay. A geometry's
//! mesh goes when its last entity does, and its id is used again.

use std::collections::{BTreeMap, BTreeSet};

use trefoil_core::Geometry;
use trefoil_core::prelude::*;

use super::{Levels, Mesh, MeshId, MeshRequest, MeshSource, model_path};

struct Entry {
    mesh: MeshId,
    /// For a geometry, the slots that hold it.
    holders: BTreeSet<u32>,
}

pub(crate) struct Meshes {
    entries: BTreeMap<MeshSource, Entry>,
    definitions: Vec<Option<Levels>>,
    spare: Vec<MeshId>,
    /// The geometry that each slot holds.
    held: BTreeMap<u32, MeshSource>,
    pub wanted: Vec<MeshRequest>,
}

impl Default for Meshes {
    fn default() -> Self {
        Self {
            entries: BTreeMap::new(),
            definitions: Vec::new(),
            spare: Vec::new(),
            held: BTreeMap::new(),
            wanted: vec![MeshRequest::ReleaseAll],
        }
    }
}

impl Meshes {
    /// Keeps the mesh of the geometry in `slot`, and lets go of the one that was there before. A
    /// hidden entity keeps its own, so that blinking costs nothing.
    pub fn hold(&mut self, world: &World, slot: u32) {
        // Under a model, a geometry only collides.
        let geometry = world
            .at_slot(slot)
            .and_then(|id| world.get::<Geometry>(id).filter(|_| model_path(world, id).is_empty()));
        let source = geometry.map(|geometry| MeshSource::of_geometry(geometry, &world.arena));
        if self.held.get(&slot) == source.as_ref() {
            return;
        }
        if let Some(old) = self.held.remove(&slot) {
            self.let_go(slot, old);
        }
        if let Some(source) = source {
            self.entry(source.clone()).holders.insert(slot);
            self.held.insert(slot, source);
        }
    }

    pub fn holder(&self, source: &MeshSource) -> Option<u32> {
        self.entries.get(source)?.holders.first().copied()
    }

    /// Asks for the mesh if this is its first use.
    pub fn id(&mut self, source: MeshSource) -> MeshId {
        self.entry(source).mesh
    }

    #[inline]
    pub fn get(&self, id: MeshId) -> Option<&Levels> {
        self.definitions.get(id.0 as usize)?.as_ref()
    }

    /// An id that was never asked for is ignored.
    pub fn define(&mut self, id: MeshId, mesh: Mesh) {
        if let Some(definition) = self.definitions.get_mut(id.0 as usize) {
            *definition = Some(Levels { finest: mesh, coarser: Vec::new() });
        }
    }

    /// An id that has not been defined is ignored.
    pub fn define_coarser(&mut self, id: MeshId, mesh: Mesh) {
        if let Some(Some(levels)) = self.definitions.get_mut(id.0 as usize) {
            levels.coarser.push(mesh);
        }
    }

    fn entry(&mut self, source: MeshSource) -> &mut Entry {
        self.entries.entry(source).or_insert_with_key(|source| {
            let mesh = self.spare.pop().unwrap_or_else(|| {
                self.definitions.push(None);
                MeshId(self.definitions.len() as u32 - 1)
            });
            self.wanted.push(MeshRequest::Define { mesh, source: source.clone() });
            Entry { mesh, holders: BTreeSet::new() }
        })
    }

    fn let_go(&mut self, slot: u32, source: MeshSource) {
        let Some(entry) = self.entries.get_mut(&source) else { return };
        entry.holders.remove(&slot);
        if !entry.holders.is_empty() {
            return;
        }
        let mesh = entry.mesh;
        self.entries.remove(&source);
        self.spare.push(mesh);
        if self.definitions[mesh.0 as usize].take().is_some() {
            return self.wanted.push(MeshRequest::Release { mesh });
        }
        // The presenter need never hear of a mesh that came and went between two frames.
        let request = MeshRequest::Define { mesh, source };
        match self.wanted.iter().rposition(|waiting| *waiting == request) {
            Some(at) => drop(self.wanted.remove(at)),
            None => self.wanted.push(MeshRequest::Release { mesh }),
        }
    }
}
