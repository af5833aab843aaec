//! What a slot holds. Everything in it goes by name or by id, and nothing by position.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

/// Of JSON.
pub const MAX_SAVE_BYTES: usize = 32 << 20;

/// A saved game.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Contents {
    /// 1, and one more for each migration that the game had.
    pub version: u32,
    /// What a list of saves shows for it.
    pub label: String,
    /// The path of its level; empty if it holds only resources.
    pub level: String,
    /// How far the origin had been shifted, in metres.
    pub(crate) origin: [i32; 3],
    /// For each resource, an object of all its fields.
    pub(crate) resources: Map<String, Value>,
    /// The entities of the level that differ from its file, with the fields that do.
    pub(crate) changed: Vec<Saved>,
    /// The ids of those that were destroyed.
    pub(crate) gone: Vec<String>,
    /// The entities that were spawned, whose ids start with `#`, or brought from another level.
    pub(crate) added: Vec<Saved>,
    /// What was in the world, if its level streams. The fields above cover the rest of it too.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub streamed: Option<Streamed>,
}

/// How much of a streamed level was loaded.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Streamed {
    /// The names of the cells and sublevels.
    pub loaded: Vec<String>,
    /// The things that come and go by where they are, and not with their part.
    pub loose: Vec<LooseGroup>,
}

/// Entities that are loaded together, and may have left their part.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LooseGroup {
    /// The name of that part.
    pub part: String,
    /// The id of the first.
    pub id: String,
    /// Where in the level they wait, unless they were in the world.
    pub parked: Option<[f32; 3]>,
}

/// One entity. Other entities are named by their ids.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Saved {
    pub id: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub name: String,
    /// Empty for none.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub parent: String,
    /// Whether play gave it that parent, and not its level.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub reparented: bool,
    /// Its position and rotation in the world, if play decided them. It counts only where an edit to
    /// the level has since given it another parent.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pose: Option<[f32; 7]>,
    /// For each component that its level gave it, the fields that differ, or `null` if it is gone.
    #[serde(skip_serializing_if = "Map::is_empty")]
    pub changed: Map<String, Value>,
    /// For each other component, all its fields.
    #[serde(skip_serializing_if = "Map::is_empty")]
    pub added: Map<String, Value>,
}

impl Contents {
    /// The resources, and the components of each entity.
    pub(crate) fn holders(&mut self) -> impl Iterator<Item = &mut Map<String, Value>> {
        let entities = self.changed.iter_mut().chain(&mut self.added);
        entities.flat_map(|it| [&mut it.changed, &mut it.added]).chain([&mut self.resources])
    }

    /// Whether any text in it is `wanted`.
    pub fn mentions(&self, wanted: &str) -> bool {
        fn has(value: &Value, wanted: &str) -> bool {
            match value {
                Value::Array(items) => items.iter().any(|it| has(it, wanted)),
                Value::Object(members) => members.values().any(|it| has(it, wanted)),
                _ => value == wanted,
            }
        }
        let entities =
            self.changed.iter().chain(&self.added).flat_map(|it| [&it.changed, &it.added]);
        entities.chain([&self.resources]).flat_map(Map::values).any(|it| has(it, wanted))
    }
}
