//! The parts that most games share: walking characters, camera rigs, blends and shakes, and
//! health.

#![deny(clippy::disallowed_methods, clippy::disallowed_types)]

mod camera;
mod character;
mod director;
mod health;
mod pitfalls;
mod player;

use trefoil_core::prelude::*;

pub use camera::{CameraRig, RigMode};
pub use character::{
    CharacterController, Jumped, Landed, Outcome, Push, Surroundings, displace_character, step,
};
pub use health::{Damage, Damaged, Died, Health};
pub use player::PlayerInput;

/// Adds characters, cameras and health. Install it after
/// [`PhysicsPlugin`](trefoil_physics::PhysicsPlugin): characters move once platforms have.
pub struct GameplayPlugin;

impl Plugin for GameplayPlugin {
    fn build(&self, app: &mut App) {
        app.register::<CharacterController>().register::<Jumped>().register::<Landed>();
        app.register::<PlayerInput>().register::<CameraRig>();
        app.register::<Health>().register::<Damage>().register::<Damaged>().register::<Died>();
        app.system(Stage::Input, "camera.look", camera::look)
            .system(Stage::Input, "player.steer", player::steer)
            .system(Stage::Input, "character.introduce", character::introduce)
            .system(Stage::Fixed, "character.move", character::move_all)
            .system(Stage::Update, "health.update", health::update)
            .system(Stage::Late, "camera.follow", camera::follow)
            .system(Stage::Late, "gameplay.warn", pitfalls::warn);
        director::declare(app);
    }
}
