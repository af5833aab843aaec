//! Tweens, rewinding and ghosts.

#![deny(clippy::disallowed_methods, clippy::disallowed_types)]

use trefoil_core::prelude::*;

/// Adds tweens, rewinding and ghosts.
pub struct TimePlugin;

impl Plugin for TimePlugin {
    fn build(&self, _: &mut App) {}
}
