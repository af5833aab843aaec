//! Loads and unloads the parts of a large world.

#![deny(clippy::disallowed_methods, clippy::disallowed_types)]

use trefoil_core::prelude::*;

/// Streams levels in and out.
#[derive(Default)]
pub struct StreamPlugin;

impl Plugin for StreamPlugin {
    fn build(&self, _app: &mut App) {}
}
