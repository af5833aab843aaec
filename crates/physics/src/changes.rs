//! Finds the slots that the mirror must look at. An entity that moves, with no body or collider on
//! it or below it, costs one bit of a mask.
//!
//! Like the watches under it, this is only a hint and is in no snapshot: a restored world names
//! every slot, which builds the mask again.

use trefoil_core::prelude::*;
use trefoil_core::{Geometry, Model, Parent};

use crate::mirror::Mirror;
use crate::{Collider, RigidBody};

pub(crate) struct Changes {
    /// Everything but `Transform` that the scene is made from.
    makeup: Watch,
    motion: Watch,
    /// Characters whose capsule changed, which no watch reports.
    pub reshaped: Vec<EntityId>,
    /// One bit a slot: whether it or a descendant may be a body, a collider or a character.
    matters: Vec<u32>,
    moved: Vec<u32>,
}

impl Changes {
    pub fn new(world: &mut World) -> Self {
        let makeup = [
            world.id_of::<Parent>(),
            world.id_of::<Model>(),
            world.id_of::<Geometry>(),
            world.id_of::<RigidBody>(),
            world.id_of::<Collider>(),
        ];
        Self {
            makeup: world.watch(&makeup),
            motion: world.watch(&[world.id_of::<Transform>()]),
            reshaped: Vec::new(),
            matters: Vec::new(),
            moved: Vec::new(),
        }
    }

    /// Replaces `slots` with those whose body or collider may be out of date, in rising order.
    pub fn drain(&mut self, world: &mut World, mirror: &Mirror, slots: &mut Vec<u32>) {
        world.drain_with_descendants(self.makeup, slots);
        slots.extend(self.reshaped.drain(..).flat_map(|id| world.subtree(id)).map(EntityId::slot));
        self.reconsider(world, mirror, slots);

        world.drain_among(self.motion, &self.matters, &mut self.moved);
        let word = |slot: u32| self.matters.get(slot as usize / 32).copied().unwrap_or(0);
        let matters = |slot: u32| word(slot) & bit(slot) != 0;
        let mut next = slots.len();
        slots.extend(&self.moved);
        while let Some(&slot) = slots.get(next) {
            next += 1;
            let children = world.at_slot(slot).into_iter().flat_map(|id| world.children(id));
            let carried = |slot: &u32| matters(*slot) && self.moved.binary_search(slot).is_err();
            slots.extend(children.map(|child| child.slot()).filter(carried));
        }
        slots.sort_unstable();
        slots.dedup();
    }

    /// Updates the mask for `slots`, which hold whole subtrees. An ancestor that has lost its
    /// last collider stays marked, which costs a little time and changes nothing.
    fn reconsider(&mut self, world: &World, mirror: &Mirror, slots: &[u32]) {
        for &slot in slots {
            *self.word(slot) &= !bit(slot);
        }
        for id in slots.iter().filter_map(|&slot| world.at_slot(slot)) {
            if world.has::<RigidBody>(id)
                || world.has::<Collider>(id)
                || mirror.characters.contains_key(&id)
            {
                for above in std::iter::once(id).chain(world.ancestors(id)) {
                    *self.word(above.slot()) |= bit(above.slot());
                }
            }
        }
    }

    fn word(&mut self, slot: u32) -> &mut u32 {
        let index = slot as usize / 32;
        if index >= self.matters.len() {
            self.matters.resize(index + 1, 0);
        }
        &mut self.matters[index]
    }
}

fn bit(slot: u32) -> u32 {
    1 << (slot % 32)
}
