//! A game as the engine takes it: checked, compiled, cooked and flattened, with no file left to read.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use trefoil_audio::SoundFile;
use trefoil_core::{Blueprint, Credit, DefinitionFiles, InputMap, ModelData, Schema, Stage};
use trefoil_rig::SharedRig;
use trefoil_stream::Layout;

use crate::Whole;
use crate::bridge::LineTable;

/// All that a host needs to run a game.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Game {
    /// The project's name.
    pub name: String,
    /// The path of the level that it starts in.
    pub level: String,
    /// The actions and their bindings.
    pub input: InputMap,
    /// What the project changes in the quality tiers. Only a page reads it, and no fingerprint has it.
    #[serde(skip_serializing_if = "Value::is_null")]
    pub quality: Value,
    /// The entities of the level that it starts in.
    pub entities: Vec<Blueprint>,
    /// The other levels that scripts can load, by path.
    pub levels: BTreeMap<String, Vec<Blueprint>>,
    /// The levels that are only placed inside others, by path.
    pub sublevels: BTreeMap<String, Vec<Blueprint>>,
    /// Once it is [split](Game::split), the levels that stream. They then have no other entities.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub layouts: Vec<Layout>,
    /// What scripts can spawn, by path. The first blueprint of each is its root.
    pub prefabs: BTreeMap<String, Vec<Blueprint>>,
    /// The cooked models, by path.
    pub models: BTreeMap<String, ModelData>,
    /// What moves in those models that have a skeleton, morphs or clips, by path.
    pub rigs: BTreeMap<String, SharedRig>,
    /// The images and fonts, by path: the hash by which each is served, as 16 hexadecimal digits.
    pub files: BTreeMap<String, String>,
    /// The sound files, by path.
    pub sounds: BTreeMap<String, SoundFile>,
    /// The screens, text, audio and migrations of saves, by path.
    pub definitions: DefinitionFiles,
    /// Whose work its assets are.
    pub credits: Vec<Credit>,
    /// The gameplay code.
    pub scripts: Scripts,
    /// What it knows of the game that it is the first part of, if it was [split](Game::split).
    #[serde(skip_serializing_if = "Option::is_none")]
    pub whole: Option<Whole>,
}

impl Game {
    /// Whether a level, a prefab or a script names the component `PostStack`. Unlike
    /// [`Self::modules`], it is small enough for a page to download.
    pub fn names_post_stack(&self) -> bool {
        const NAME: &str = "PostStack";
        if self.whole.is_some() {
            return self.modules_at_hand().contains(&crate::Module::Post);
        }
        let levels = self.levels.values().chain(self.sublevels.values()).chain([&self.entities]);
        let scenes = levels.chain(self.prefabs.values());
        self.scripts.code.contains(NAME)
            || scenes.flatten().any(|entity| entity.components.contains_key(NAME))
    }
}

/// A game's scripts, compiled, with what they declare.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Scripts {
    /// One JavaScript bundle that runs synchronously.
    pub code: String,
    /// Where each line of the bundle came from.
    pub lines: LineTable,
    /// The components, resources and events that the bundle declares.
    pub schemas: Vec<Schema>,
    /// The systems that the bundle defines, in the order of their definition.
    pub systems: Vec<ScriptSystem>,
}

/// A step of the tick that is written in a script.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ScriptSystem {
    /// The name that its author gave it.
    pub id: String,
    /// When it runs.
    pub stage: Stage,
}
