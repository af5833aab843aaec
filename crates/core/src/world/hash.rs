//! The state hash. Rows are hashed one by one and summed, so a tick pays only for the rows that it
//! changed, and the order of rows does not matter.

use serde::{Deserialize, Serialize};

use crate::arena::Meaning;
use crate::{Digest, EntityId, Role, Schema, SchemaId, Watch, World};

/// The running hash of one schema's rows.
pub(super) struct RowHashes {
    watch: Watch,
    /// The hash of the schema's name.
    seed: u64,
    /// Whether rows of this schema are stored and count.
    counts: bool,
    /// Of each word of a row.
    meanings: Vec<Meaning>,
    /// Zero where there is no row.
    by_slot: Vec<u64>,
    sum: u64,
    /// The sum with each row weighted by its slot.
    moment: u64,
}

impl RowHashes {
    pub fn new(watch: Watch) -> Self {
        let (meanings, by_slot) = Default::default();
        Self { watch, seed: 0, counts: false, meanings, by_slot, sum: 0, moment: 0 }
    }

    /// Starts again, for a schema that has no rows.
    pub fn describe(&mut self, schema: &Schema) {
        *self = Self {
            seed: Digest::default().text(&schema.name).finish(),
            counts: matches!(schema.role, Role::Component | Role::Resource) && !schema.view_only,
            meanings: (schema.leaves().into_iter())
                .flat_map(|(field, words)| words.map(|_| Meaning::of(&field.kind)))
                .collect(),
            ..Self::new(self.watch)
        };
    }

    #[inline]
    fn set(&mut self, slot: u32, hash: u64) {
        if self.by_slot.len() <= slot as usize {
            self.by_slot.resize(slot as usize + 1, 0);
        }
        let change = hash.wrapping_sub(std::mem::replace(&mut self.by_slot[slot as usize], hash));
        self.sum = self.sum.wrapping_add(change);
        self.moment = self.moment.wrapping_add(change.wrapping_mul(slot.into()));
    }
}

/// A short hash of one part of the state: one component's rows, the timers, and so on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct HashPart {
    /// The sum of the rows' hashes.
    pub sum: u32,
    /// The sum with each row weighted by its slot; 0 for a part that has no rows.
    pub moment: u32,
}

/// The state hash, and the parts that it is made of.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct WorldHash {
    /// The hash of the whole state.
    pub whole: u64,
    /// In the order of [`World::hash_part_names`].
    pub parts: Vec<HashPart>,
}

const CORE_PARTS: [&str; 6] =
    ["entity ids", "random streams", "input", "timers", "time groups", "events"];

impl World {
    /// The hash of the state between two ticks.
    pub fn hash(&mut self) -> u64 {
        let mut hash = WorldHash::default();
        self.hash_into(&mut hash);
        hash.whole
    }

    /// [`World::hash`] with its parts, reusing the memory of `hash`.
    pub fn hash_into(&mut self, hash: &mut WorldHash) {
        self.rehash_changed_rows();
        let mut events = Digest::default();
        for message in self.events.messages() {
            events.add(self.hash_row(message.schema, &message.row, 0));
        }
        let core: [u64; CORE_PARTS.len()] = [
            self.allocator.hash(),
            self.random.hash(),
            self.input.hash(),
            self.timers.hash(),
            self.groups.hash(),
            events.finish(),
        ];
        let states = self.states.iter().flat_map(|slot| &slot.state).map(|state| state.hash());
        let rows = self.row_hashes.iter().map(|rows| (rows.sum, rows.moment));

        let mut whole = Digest::seeded(self.tick.into());
        hash.parts.clear();
        for (sum, moment) in core.into_iter().chain(states).map(|sum| (sum, 0)).chain(rows) {
            // A schema with no rows adds nothing, so declaring one changes no hash.
            if sum != 0 {
                whole.add(sum);
            }
            hash.parts.push(HashPart { sum: sum as u32, moment: moment as u32 });
        }
        hash.whole = whole.finish();
    }

    /// What each part of the hash covers. Declaring a schema adds a name at the end.
    pub fn hash_part_names(&self) -> impl Iterator<Item = &str> {
        let states = self.states.iter().flat_map(|slot| &slot.state).map(|state| state.name());
        let schemas = self.registry.schemas().iter().map(|schema| schema.name.as_str());
        CORE_PARTS.into_iter().chain(states).chain(schemas)
    }

    /// The entity whose row makes two hashes of one part differ, if it is only one: the moments
    /// then differ by its slot times what the sums differ by.
    pub fn blame(&self, ours: HashPart, theirs: HashPart) -> Option<EntityId> {
        let sum = ours.sum.wrapping_sub(theirs.sum);
        let moment = ours.moment.wrapping_sub(theirs.moment);
        let mut suspects = self.entities().filter(|id| sum.wrapping_mul(id.slot()) == moment);
        suspects.next().filter(|_| suspects.next().is_none())
    }

    /// The hash of what a row means, whatever its handles are. `holder` keeps equal rows apart.
    pub fn hash_row(&self, schema: SchemaId, row: &[u32], holder: u32) -> u64 {
        let RowHashes { seed, meanings, .. } = &self.row_hashes[schema.index()];
        let mut digest = Digest::seeded(*seed);
        digest.add(holder);
        for (&meaning, &word) in meanings.iter().zip(row) {
            self.arena.digest(meaning, word, &mut digest);
        }
        digest.finish()
    }

    fn rehash_changed_rows(&mut self) {
        let mut slots = std::mem::take(&mut self.changes.spare_slots);
        for index in 0..self.row_hashes.len() {
            let (schema, RowHashes { watch, counts, .. }) =
                (SchemaId(index as u32), &self.row_hashes[index]);
            // A game pays nothing for the components that it has never used.
            if !counts || self.storage.tables_with(Some(schema)).is_empty() {
                continue;
            }
            self.drain(*watch, &mut slots);
            for &slot in &slots {
                let row = self.at_slot(slot).and_then(|id| Some((id, self.row(id, schema)?)));
                let hash = row.map_or(0, |(id, row)| self.hash_row(schema, row, id.0));
                self.row_hashes[index].set(slot, hash);
            }
        }
        self.changes.spare_slots = slots;
    }
}
