//! Makes models move: state machines over clips, and the poses that they give.
//!
//! An [`Animator`] is compiled to a shared machine, and each entity has a playback of that. The tick
//! only advances times and weights. A pose is made when someone asks, from the entity's [`recipe`].

#![deny(clippy::disallowed_methods, clippy::disallowed_types)]

mod aim;
mod animator;
mod animators;
mod calls;
mod library;
mod machine;
pub mod motion;
mod playback;
mod pose;
mod remedies;
mod rigged;

use trefoil_core::prelude::*;

pub use aim::*;
pub use animator::*;
pub use animators::recipe;
pub use library::{rig_of, set_rigs};
pub use machine::{Gauge, When};
pub use pose::*;
pub use rigged::find_node;

/// Adds the [`Animator`]. It needs physics and gameplay, for root motion, and [`set_rigs`].
pub struct AnimationPlugin;

impl Plugin for AnimationPlugin {
    fn build(&self, app: &mut App) {
        app.register::<Animator>().register::<AnimationStarted>().register::<AnimationEnded>();
        app.register::<AnimationMarker>();
        app.state(library::Library::default()).state(animators::Animators::default());
        calls::declare(app);
        // After every script, so that what they spawn or ask for shows in the same tick, and before
        // the cameras, which follow what root motion moves.
        app.early_system(Stage::Late, "animation.advance", |world| {
            world.with_state(|world, all: &mut animators::Animators| all.tick(world));
        });
        aim::install(app);
    }
}
