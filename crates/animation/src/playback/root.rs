//! Mixes the travel of clips, and makes an entity go that way.

use trefoil_core::prelude::*;
use trefoil_gameplay::{CharacterController, displace_character};

use crate::motion::Travel;

/// The travel of one tick, in the model's space.
#[derive(Clone, Copy, Default)]
pub(crate) struct RootMotion {
    /// Of every clip that has had its travel taken out.
    pub whole: Travel,
    /// Of those that move the entity.
    applied: Travel,
}

impl RootMotion {
    pub fn new(travel: Travel, is_applied: bool) -> Self {
        Self { whole: travel, applied: if is_applied { travel } else { Travel::default() } }
    }

    #[inline]
    pub fn add(&mut self, other: Self, weight: f32) {
        self.add_apart(other, weight, weight);
    }

    /// With one weight for the offset and another for the turn.
    #[inline]
    pub fn add_apart(&mut self, other: Self, of_offset: f32, of_turn: f32) {
        for (sum, part) in [(&mut self.whole, other.whole), (&mut self.applied, other.applied)] {
            sum.offset += part.offset * of_offset;
            sum.yaw += part.yaw * of_turn;
        }
    }

    /// Moves the entity, or the character that it is or belongs to, and gives the whole travel in
    /// world space.
    pub fn apply(self, world: &mut World, id: EntityId) -> Travel {
        if self.whole == Travel::default() && self.applied == Travel::default() {
            return self.whole;
        }
        let pose = world.pose(id);
        let is_mirrored = pose.scale.x * pose.scale.z < 0.0;
        let in_world = |Travel { offset, yaw }| Travel {
            offset: pose.rotation * (pose.scale * offset),
            yaw: if is_mirrored { -yaw } else { yaw },
        };
        if self.applied == Travel::default() {
            return in_world(self.whole);
        }
        let is_character = |id: &EntityId| world.has::<CharacterController>(*id);
        if let Some(character) = [id].into_iter().chain(world.parent(id)).find(is_character) {
            let Travel { offset, yaw } = in_world(self.applied);
            displace_character(world, character, offset);
            let pose = world.pose(character);
            let rotation = (Quat::from_rotation_y(yaw) * pose.rotation).normalize();
            world.set_pose(character, Transform { rotation, ..pose });
        } else {
            let rotation = Quat::from_rotation_y(self.applied.yaw);
            let step = Transform { rotation, ..Transform::at(self.applied.offset) };
            let local = world.get::<Transform>(id).copied().unwrap_or_default();
            world.insert(id, local.normalized().then(&step).normalized());
        }
        in_world(self.whole)
    }
}
