//! Whose work an asset is. It is written among the import settings, and changes nothing that is cooked.

use serde::{Deserialize, Serialize};

/// Where an asset came from, and what may be done with it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Provenance {
    /// Such as the name or the address of a pack.
    pub source: String,
    /// Who made it.
    pub author: String,
    /// The terms that it comes under, such as `CC-BY-4.0`.
    pub licence: String,
    /// Whether those let it be part of a published game.
    pub redistributable: bool,
}

impl Default for Provenance {
    fn default() -> Self {
        let (source, author, licence) = Default::default();
        Self { source, author, licence, redistributable: true }
    }
}

impl Provenance {
    /// Whether the import setting `key` is one of its fields.
    pub fn has(key: &str) -> bool {
        matches!(key, "source" | "author" | "licence" | "redistributable")
    }
}
