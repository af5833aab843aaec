//! Entity ids, and the allocator that hands out the same ones in a restored world.

use std::collections::VecDeque;
use std::fmt;

use bytemuck::{Pod, Zeroable};
use serde::{Deserialize, Serialize};

use crate::Digest;

const SLOT_BITS: u32 = 20;
/// Ids stay below 2^31, so that JavaScript holds them as signed integers.
const LAST_GENERATION: u16 = (1 << (31 - SLOT_BITS)) - 1;

/// How many entities a world can hold at once.
pub const MAX_ENTITIES: u32 = 1 << SLOT_BITS;

/// Names one entity for ever: a slot in the low 20 bits, and above them how often that slot has
/// been reused. The id of a destroyed entity never names another.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Pod, Zeroable, Serialize, Deserialize)]
#[repr(transparent)]
pub struct EntityId(pub u32);

impl EntityId {
    /// The value of an entity field that refers to nothing.
    pub const NONE: Self = Self(u32::MAX);
    /// The entity that holds every resource. It is made first and cannot be destroyed.
    pub const RESOURCES: Self = Self(0);

    /// A small index that no other living entity has, for keying arrays.
    #[inline]
    pub fn slot(self) -> u32 {
        self.0 & (MAX_ENTITIES - 1)
    }

    /// `None` for [`EntityId::NONE`].
    #[inline]
    pub fn some(self) -> Option<Self> {
        (self != Self::NONE).then_some(self)
    }
}

impl fmt::Debug for EntityId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{}", self.0)
    }
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Allocator {
    generations: Vec<u16>,
    /// Oldest first, which spreads reuse over the slots.
    free: VecDeque<u32>,
    /// A hash of every step so far, which stands for the state without a walk over it.
    history: u64,
}

impl Allocator {
    pub fn allocate(&mut self) -> Option<EntityId> {
        let slot = match self.free.pop_front() {
            Some(slot) => slot,
            None if self.slots() < MAX_ENTITIES => {
                self.generations.push(0);
                self.slots() - 1
            }
            None => return None,
        };
        let id = EntityId(u32::from(self.generations[slot as usize]) << SLOT_BITS | slot);
        self.history = Digest::seeded(self.history).add(id.0).finish();
        Some(id)
    }

    /// Ends the life of an id from [`Self::allocate`]. A slot that has used up its generations
    /// retires.
    pub fn release(&mut self, id: EntityId) {
        let generation = &mut self.generations[id.slot() as usize];
        if *generation < LAST_GENERATION {
            *generation += 1;
            self.free.push_back(id.slot());
        }
        self.history = Digest::seeded(self.history).add(!id.0).finish();
    }

    pub fn slots(&self) -> u32 {
        self.generations.len() as u32
    }

    pub fn hash(&self) -> u64 {
        self.history
    }

    /// Whether an allocator read from a file can be used without going out of bounds.
    pub fn is_sound(&self) -> bool {
        self.slots() <= MAX_ENTITIES && self.free.iter().all(|&slot| slot < self.slots())
    }
}
