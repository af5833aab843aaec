//! The entities that are animated. A tick only copies what their poses are made of; a pose is
//! worked out when a frame draws it, at that frame's moment.

use trefoil_animation::{Goal, Poser, Recipe, recipe};
use trefoil_core::prelude::*;

use crate::frame::Pose;
use crate::palettes::Palettes;

#[derive(Clone, Default)]
struct Actor {
    recipe: Recipe,
    /// The recipe's.
    reach: f32,
    /// Those of the tick before the last, and of the last. A frame puts its own in the recipe.
    goals: [Vec<Goal>; 2],
}

#[derive(Default)]
pub(super) struct Actors {
    /// By slot, as far as the last that has had one.
    actors: Vec<Option<Box<Actor>>>,
    /// The slots that have one.
    slots: Vec<u32>,
    /// What they would all take of the palette, in joints and poses.
    pub rows: usize,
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
                self.actors[slot as usize] = None;
                recast.push(slot);
            }
        }
        self.rows = 0;
        for &id in world.tables([animator]).flat_map(|table| world.table_ids(table)) {
            let slot = id.slot();
            if self.actors.len() <= slot as usize {
                self.actors.resize(slot as usize + 1, None);
            }
            let kept = &mut self.actors[slot as usize];
            let is_new = kept.is_none();
            let actor = kept.get_or_insert_default();
            if !recipe(world, id, &mut actor.recipe) {
                *kept = None;
                recast.extend((!is_new).then_some(slot));
                continue;
            }
            self.slots.push(slot);
            // One more is for its morphs.
            self.rows += 2 + actor.recipe.skeleton.as_ref().map_or(0, |it| it.rig().joints.len());
            actor.goals.swap(0, 1);
            actor.goals[1].clone_from(&actor.recipe.goals);
            let before = std::mem::replace(&mut actor.reach, actor.recipe.reach());
            if is_new {
                recast.push(slot);
            } else if before != actor.reach {
                resized.push(slot);
            }
        }
    }

    /// How far the model in `slot` can reach from its origin in this tick, if it is animated.
    pub fn reach(&self, slot: u32) -> Option<f32> {
        Some(self.actors.get(slot as usize)?.as_ref()?.reach)
    }

    /// Poses the model in `slot` into the palette, and returns what its clusters name that by.
    #[inline(never)]
    pub fn pose(&mut self, slot: u32, pose: Pose, alpha: f32, into: &mut Palettes) -> Option<u32> {
        let Actor { recipe, goals: [earlier, later], .. } =
            &mut **self.actors.get_mut(slot as usize)?.as_mut()?;
        for (goal, later) in recipe.goals.iter_mut().zip(later) {
            *goal = later.since(earlier, alpha);
        }
        let joints = recipe.skeleton.as_ref()?.rig().joints.len();
        self.poser.pose(recipe, alpha);
        into.add(pose, &self.poser, joints)
    }
}
