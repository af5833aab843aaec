//! Loads and unloads the parts of a large world.
//!
//! A level is first cut into a [`Layout`]: what is resident, and parts that are lists of groups of
//! entities. The [`Streamer`] then makes and removes groups, a tick's budget at a time. It counts
//! that budget by a model and not by a clock, and it only ever says which piece of a layout it lacks,
//! so neither the machine nor the network changes a tick.

#![deny(clippy::disallowed_methods, clippy::disallowed_types)]

mod calls;
mod components;
mod cost;
mod layout;
mod references;
mod streamer;

pub use components::*;
pub use layout::{Layout, Scenes, is_streamed, sublevel_paths};
pub use streamer::Streamer;
use trefoil_core::prelude::*;

/// Streams levels in and out. It has no system: the engine, which has the level, calls
/// [`Streamer::step`], and only in a level that streams.
#[derive(Default)]
pub struct StreamPlugin;

impl Plugin for StreamPlugin {
    fn build(&self, app: &mut App) {
        app.register::<Partition>().register::<Sublevel>();
        app.register::<AlwaysLoaded>().register::<StreamSource>();
        app.register::<StreamedIn>().register::<StreamedOut>();
        app.state(Streamer::default());
        calls::register(app);
    }
}
