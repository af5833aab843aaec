//! Sound.

#![deny(clippy::disallowed_methods, clippy::disallowed_types)]

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use trefoil_core::{App, DefinitionKind, Finding, Plugin, Surroundings, World};

/// The feature.
pub struct AudioPlugin;

impl Plugin for AudioPlugin {
    fn build(&self, _app: &mut App) {}
}

/// What is wrong with the definition at `path`.
pub fn check(_kind: DefinitionKind, _path: &str, _around: Surroundings) -> Vec<Finding> {
    Vec::new()
}

/// A sound definition in its canonical form: keys in their order, and defaults left out.
pub fn canonical(_kind: DefinitionKind, body: Value) -> Value {
    body
}

/// A sound file of the game.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SoundFile {
    /// The hash by which it is served, as 16 hexadecimal digits.
    pub hash: String,
    /// How long it lasts.
    pub seconds: f64,
}

/// Tells the world of the game's sound files, by path. It is called again when there are more.
pub fn set_sounds(_world: &mut World, _sounds: &BTreeMap<String, SoundFile>) {}
