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
}

/// One entity. Other entities are named by their ids.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Saved {
    pub id: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub name: String,
    /// Given if it is not the level's. Empty for none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub parent: Option<String>,
    /// For each component, an object of fields, or `null` if it was removed.
    pub components: Map<String, Value>,
}

impl Contents {
    /// The resources, and the components of each entity.
    pub(crate) fn holders(&mut self) -> impl Iterator<Item = &mut Map<String, Value>> {
        let entities = self.changed.iter_mut().chain(&mut self.added);
        entities.map(|it| &mut it.components).chain([&mut self.resources])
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
        let entities = self.changed.iter().chain(&self.added).map(|it| &it.components);
        entities.chain([&self.resources]).flat_map(Map::values).any(|it| has(it, wanted))
    }
}
