//! The entities that are animated. A tick only copies what their poses are made of; a pose is
//! worked out when a frame draws it, at that frame's moment.

use trefoil_animation::{Poser, Recipe, recipe};
use trefoil_core::prelude::*;

use crate::frame::{IN_PALETTE, Pose};
use crate::palettes::Palettes;

#[derive(Default)]
pub(super) struct Actors {
    /// By slot, as far as the last that has had one.
    recipes: Vec<Option<Box<Recipe>>>,
    /// The slots that have one.
    slots: Vec<u32>,
    poser: Poser,
}

impl Actors {
    /// Copies this tick's recipes. Adds to `recast` the slots that start or stop being animated,
    /// and to `resized` those whose reach changes.
    pub fn observe(&mut self, world: &World, recast: &mut Vec<u32>, resized: &mut Vec<u32>) {
        // By name, so that a world can be drawn without the animation plugin.
        let Some(animator) = world.registry().id("Animator") else { return };
        for slot in self.slots.drain(..) {
            if world.at_slot(slot).is_none_or(|id| world.row(id, animator).is_none()) {
                self.recipes[slot as usize] = None;
                recast.push(slot);
            }
        }
        for &id in world.tables([animator]).flat_map(|table| world.table_ids(table)) {
            let slot = id.slot();
            if self.recipes.len() <= slot as usize {
                self.recipes.resize(slot as usize + 1, None);
            }
            let kept = &mut self.recipes[slot as usize];
            let before = kept.as_ref().map(|kept| kept.reach());
            if recipe(world, id, kept.get_or_insert_default()) {
                self.slots.push(slot);
            } else {
                *kept = None;
            }
            match (before, kept) {
                (Some(before), Some(now)) if before != now.reach() => resized.push(slot),
                (Some(_), None) | (None, Some(_)) => recast.push(slot),
                _ => {}
            }
        }
    }

    /// How far the model in `slot` can reach from its origin in this tick, if it is animated.
    pub fn reach(&self, slot: u32) -> Option<f32> {
        Some(self.recipes.get(slot as usize)?.as_ref()?.reach())
    }

    /// Poses the model in `slot` into the palette, and returns what its clusters name that by.
    #[inline(never)]
    pub fn pose(&mut self, slot: u32, pose: Pose, alpha: f32, into: &mut Palettes) -> Option<u32> {
        let recipe = self.recipes.get(slot as usize)?.as_ref()?;
        let joints = recipe.skeleton.as_ref()?.rig().joints.len();
        self.poser.pose(recipe, alpha);
        Some(into.add(pose, &self.poser, joints)? | IN_PALETTE)
    }
}
