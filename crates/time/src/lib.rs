//! Powers over time: the calls that pace the core's time groups, tweens, rewinding and ghosts.

#![deny(clippy::disallowed_methods, clippy::disallowed_types)]

mod ghost;
mod kept;
mod pacing;
mod rewind;
mod saved;
mod tween;

use trefoil_core::prelude::*;

pub use ghost::{Ghost, GhostFinished};
pub use rewind::{RewindFinished, Rewindable};
pub use tween::TweenFinished;

/// Adds tweens, rewinding and ghosts. Install it after the plugins that move things: what it
/// records is how they leave each tick.
pub struct TimePlugin;

impl Plugin for TimePlugin {
    fn build(&self, app: &mut App) {
        pacing::declare(app);
        tween::declare(app);
        rewind::declare(app);
        ghost::declare(app);
    }
}
