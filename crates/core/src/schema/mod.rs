//! The one declaration of each component, resource, event and call argument. Its file form,
//! validation, memory layout, hash and TypeScript type all follow from it.
//!
//! A record is its fields in order, each one to four 32-bit words, with no padding, and so has the
//! same layout on every target.

mod declare;
mod json;
mod registry;
mod types;

use serde::{Deserialize, Serialize};
use serde_json::Value;

pub use declare::Record;
pub use json::{MAX_LIST_ITEMS, MAX_TEXT_BYTES, number};
pub(crate) use json::{Store, decode};
pub use registry::{Call, Registry, Returns, SchemaId};
pub use types::{Asset, Choice, Color, FieldType, Flag, List, Options, Text};

/// What a field holds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Kind {
    /// A finite number.
    F32,
    /// A whole number.
    I32,
    /// `true` or `false`, stored as 1 or 0.
    Bool,
    /// `[x, y]`.
    Vec2,
    /// `[x, y, z]`.
    Vec3,
    /// A rotation, `[x, y, z, w]`.
    Quat,
    /// `"#rrggbb"` in sRGB, stored as `0xRRGGBB`.
    Color,
    /// One of a fixed set of names, stored as its index.
    Enum {
        /// The names, in stored order.
        options: Vec<String>,
    },
    /// A string, stored as an arena handle.
    Text,
    /// The path of a file in the project, stored as an arena handle. Empty means none.
    Asset,
    /// An entity: its id in a file, its number in a running game, or `null`.
    Entity,
    /// Any number of values of one kind, stored as an arena handle.
    List {
        /// What each item holds. The range of the field applies to each.
        item: Box<Kind>,
    },
}

impl Kind {
    /// How many words a value takes in a row.
    #[inline]
    pub fn words(&self) -> usize {
        match self {
            Self::Vec2 => 2,
            Self::Vec3 => 3,
            Self::Quat => 4,
            _ => 1,
        }
    }

    /// Whether the row holds an arena handle in place of the value.
    pub fn is_handle(&self) -> bool {
        matches!(self, Self::Text | Self::Asset | Self::List { .. })
    }
}

/// One named value of a record.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Field {
    /// The name in files and scripts.
    pub name: String,
    /// What the field means.
    #[serde(default)]
    pub doc: String,
    /// What the field holds.
    #[serde(flatten)]
    pub kind: Kind,
    /// The value when none is given, in canonical form.
    #[serde(default)]
    pub default: Value,
    /// The least value of a number, or of each number in a vector or list.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub min: Option<f64>,
    /// The greatest value of a number, or of each number in a vector or list.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub max: Option<f64>,
    /// The unit of a number, such as `m/s`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub unit: Option<String>,
    /// Whether only the engine writes the field.
    #[serde(default)]
    pub read_only: bool,
    /// Whether the field is a point in world space, which moves when the origin is shifted.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub world_point: bool,
}

impl Field {
    /// Sets the least value.
    #[must_use]
    pub fn min(self, min: f64) -> Self {
        Self { min: Some(min), ..self }
    }

    /// Sets the least and the greatest value.
    #[must_use]
    pub fn range(self, min: f64, max: f64) -> Self {
        Self { min: Some(min), max: Some(max), ..self }
    }

    /// Names the unit.
    #[must_use]
    pub fn unit(self, unit: &str) -> Self {
        Self { unit: Some(unit.to_owned()), ..self }
    }

    /// Keeps scripts from writing the field.
    #[must_use]
    pub fn read_only(self) -> Self {
        Self { read_only: true, ..self }
    }

    /// Makes a `Vec3` move with the rest of the world when the origin is shifted.
    #[must_use]
    pub fn world_point(self) -> Self {
        Self { world_point: true, ..self }
    }

    /// Gives a string or a list a default, which a Rust constant cannot hold.
    /// [`World::default`](crate::World::default) has it; `Default::default` does not.
    #[must_use]
    pub fn or(self, default: impl Into<Value>) -> Self {
        Self { default: default.into(), ..self }
    }
}

/// What a record is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Role {
    /// Data on an entity.
    Component,
    /// Data of which a world has exactly one.
    Resource,
    /// Something that happened, which each system sees once.
    Event,
    /// The arguments or the result of an engine call.
    Record,
}

/// The declaration of a record.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Schema {
    /// The name in files and scripts, unique in a game.
    pub name: String,
    /// What the record means.
    #[serde(default)]
    pub doc: String,
    /// What the record is for.
    pub role: Role,
    /// The fields, in stored and written order.
    pub fields: Vec<Field>,
    /// Whether the record belongs in a player's saved game.
    #[serde(default)]
    pub persist: bool,
    /// Whether the record is sent to other players.
    #[serde(default)]
    pub replicate: bool,
    /// Whether the record affects only the picture, and so stays out of the hash.
    #[serde(default)]
    pub view_only: bool,
    /// Whether only the engine adds and removes the record, so that files never list it.
    #[serde(default)]
    pub internal: bool,
}

impl Schema {
    /// How many words a row takes.
    pub fn words(&self) -> usize {
        self.fields.iter().map(|field| field.kind.words()).sum()
    }

    /// Each field with the words that it takes in a row.
    pub fn layout(&self) -> impl Iterator<Item = (&Field, std::ops::Range<usize>)> {
        self.fields.iter().scan(0, |end, field| {
            let start = *end;
            *end += field.kind.words();
            Some((field, start..*end))
        })
    }

    /// The field called `name`.
    pub fn field(&self, name: &str) -> Option<&Field> {
        self.fields.iter().find(|field| field.name == name)
    }
}
