//! Turns a player's actions into a character's intent. Movement follows the simulated yaw of a
//! camera rig, never the drawn camera.

use trefoil_core::prelude::*;

use crate::{CameraRig, CharacterController};

component! {
    /// Lets a player drive the CharacterController on this entity.
    pub struct PlayerInput [persist, replicate] {
        /// Whose actions it reads. The first player is 0.
        player: i32 = 0 => min(0.0),
        /// The action that walks: x to the right and y forward, as the character's rig sees them.
        move_action: Text = Text::EMPTY => or("move"),
        /// The action that jumps.
        jump_action: Text = Text::EMPTY => or("jump"),
    }
}

pub(crate) fn steer(world: &mut World) {
    for id in world.walk::<PlayerInput>() {
        let (Some(bound), Some(&character)) =
            (world.get::<PlayerInput>(id), world.get::<CharacterController>(id))
        else {
            continue;
        };
        let player = bound.player as u32;
        let mut heading = world.input.axes(player, world.arena.text(bound.move_action));
        let rig = world.each::<CameraRig>().find(|(_, rig)| rig.subject(world) == Some(id));
        if let Some((_, rig)) = rig {
            heading = Vec2::from_angle(rig.yaw_degrees.to_radians()).rotate(heading);
        }
        let jump = character.jump.get()
            || world.input.pressed(player, world.arena.text(bound.jump_action));
        world.insert(id, CharacterController { r#move: heading, jump: jump.into(), ..character });
    }
}
