//! HUDs and menus.

#![deny(clippy::disallowed_methods, clippy::disallowed_types)]

use serde::{Deserialize, Serialize};
use serde_json::Value;
use trefoil_core::{App, DefinitionKind, Finding, Plugin, Surroundings};

/// The feature.
pub struct UiPlugin;

impl Plugin for UiPlugin {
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

/// What a player does to a screen, as the log holds it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Action {}
