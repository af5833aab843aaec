//! Entities that are about to be made, as rows of words.

use std::ops::Range;

use crate::{Diagnostic, EntityId, Parent, SchemaId, World};

#[derive(Clone)]
pub(super) struct Row {
    /// An index into the ids of the batch.
    pub entity: usize,
    pub schema: SchemaId,
    pub words: Range<usize>,
}

/// Entities that have their ids and were checked, and wait for [`World::commit`] in the same tick.
#[must_use = "the ids are lost unless the batch is committed"]
#[derive(Clone, Default)]
pub struct Batch {
    pub(super) ids: Vec<EntityId>,
    /// In the order of their entities.
    pub(super) rows: Vec<Row>,
    pub(super) words: Vec<u32>,
}

impl Batch {
    /// The id of each entity, in the order of the blueprints.
    pub fn ids(&self) -> impl Iterator<Item = EntityId> {
        self.ids.iter().copied()
    }

    /// A row of the first entity, which gets the component with its defaults if it lacks it.
    pub fn root_row(&mut self, world: &World, schema: SchemaId) -> &mut [u32] {
        let mut of_root = self.rows.iter().take_while(|row| row.entity == 0);
        let found = of_root.find(|row| row.schema == schema).map(|row| row.words.clone());
        let words = found.unwrap_or_else(|| {
            self.push(0, schema, world.default_row(schema));
            self.rows.rotate_right(1);
            self.rows[0].words.clone()
        });
        &mut self.words[words]
    }

    /// Puts the first entity under `parent`. If that is gone by then, the batch goes the same way.
    pub fn set_parent(&mut self, world: &World, parent: EntityId) {
        let is_possible = parent != EntityId::RESOURCES && !self.ids.contains(&parent);
        let parent = if is_possible { parent } else { EntityId::NONE };
        self.root_row(world, world.id_of::<Parent>())[0] = parent.0;
    }

    /// Adds a row at the end, and gives it back to be changed.
    pub(super) fn push(&mut self, entity: usize, schema: SchemaId, row: &[u32]) -> &mut [u32] {
        let start = self.words.len();
        self.words.extend_from_slice(row);
        self.rows.push(Row { entity, schema, words: start..self.words.len() });
        &mut self.words[start..]
    }
}

impl World {
    /// Makes the entities of a batch.
    pub fn commit(&mut self, batch: Batch) {
        let mut waiting = batch.rows.iter().peekable();
        let mut rows = Vec::new();
        for (index, &id) in batch.ids.iter().enumerate() {
            rows.clear();
            while let Some(row) = waiting.next_if(|row| row.entity == index) {
                rows.push((row.schema, &batch.words[row.words.clone()]));
            }
            rows.sort_unstable_by_key(|&(schema, _)| schema);
            self.place(id, &rows);
        }
        let parent = self.id_of::<Parent>();
        for row in batch.rows.iter().filter(|row| row.schema == parent) {
            if !self.is_alive(EntityId(batch.words[row.words.start])) {
                self.destroy(batch.ids[row.entity]);
            }
        }
    }

    /// Takes `count` ids, or none if the world has no room for all.
    pub(super) fn reserve_many(&mut self, count: usize) -> Result<Vec<EntityId>, Diagnostic> {
        let mut ids = Vec::with_capacity(count);
        for _ in 0..count {
            let id = self.reserve().inspect_err(|_| self.release(&ids))?;
            ids.push(id);
        }
        Ok(ids)
    }

    /// Gives back ids that no entity was made with.
    pub(super) fn release(&mut self, ids: &[EntityId]) {
        ids.iter().for_each(|&id| self.allocator.release(id));
    }
}
