//! Entities by a key that many can share, such as their parent or their name.

use std::collections::BTreeSet;

use crate::EntityId;

/// Each pair is one integer, the key above the entity: every spawn and destruction searches these,
/// and a tuple takes two comparisons with a branch between.
#[derive(Default)]
pub(super) struct Index(BTreeSet<u64>);

fn pair(key: u32, id: EntityId) -> u64 {
    u64::from(key) << 32 | u64::from(id.0)
}

impl Index {
    pub fn insert(&mut self, key: u32, id: EntityId) {
        self.0.insert(pair(key, id));
    }

    pub fn remove(&mut self, key: u32, id: EntityId) {
        self.0.remove(&pair(key, id));
    }

    /// The entities under `key`, by id.
    pub fn get(&self, key: u32) -> impl Iterator<Item = EntityId> {
        let pairs = self.0.range(pair(key, EntityId(0))..=pair(key, EntityId::NONE));
        pairs.map(|&pair| EntityId(pair as u32))
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}
