//! Saved games.

#![deny(clippy::disallowed_methods, clippy::disallowed_types)]

mod events;

pub use events::*;
use serde_json::Value;
use trefoil_core::{App, DefinitionKind, Finding, Plugin, Surroundings};

/// The feature.
pub struct SavePlugin;

impl Plugin for SavePlugin {
    fn build(&self, app: &mut App) {
        app.register::<SaveGame>().register::<LoadGame>().register::<EraseSave>();
        app.register::<GameSaved>().register::<GameLoaded>().register::<SaveFailed>();
        app.register::<SavedGames>();
    }
}

/// What is wrong with the definition at `path`.
pub fn check(_kind: DefinitionKind, _path: &str, _around: Surroundings) -> Vec<Finding> {
    Vec::new()
}

/// A sound definition in its canonical form: keys in their order, and defaults left out.
pub fn canonical(_kind: DefinitionKind, body: Value) -> Value {
    body
}
