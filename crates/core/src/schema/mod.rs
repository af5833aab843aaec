//! The one declaration of each component, resource, event and call argument. Its file form,
//! validation, memory layout, hash and TypeScript type all follow from it.
//!
//! A record is its fields in order, each some 32-bit words, with no padding, and so has the
//! same layout on every target.

mod admit;
mod declare;
mod decode;
mod encode;
mod kind;
mod registry;
mod rows;
mod types;

use std::ops::Range;

use serde::{Deserialize, Serialize};
use serde_json::Value;

pub use declare::Record;
pub(crate) use decode::decode;
pub use decode::number;
pub use encode::{MAX_LIST_ITEMS, MAX_TEXT_BYTES};
pub(crate) use encode::{Store, most_items};
pub use kind::{Element, Kind};
pub use registry::{Call, Registry, Returns, SchemaId};
pub use types::{Asset, Choice, Color, FieldType, Flag, List, Options, Text};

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

    /// Lets scripts see a `List<f32>` or a `List<i32>` as a typed array, which they change in place.
    #[must_use]
    pub fn typed_array(self) -> Self {
        let is_float = self.kind.item() == Some(&Kind::F32);
        let element = if is_float { Element::Float32 } else { Element::Int32 };
        Self { kind: Kind::Array { element, length: None }, ..self }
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
    pub fn layout(&self) -> impl Iterator<Item = (&Field, Range<usize>)> {
        layout(&self.fields)
    }

    /// [`Self::layout`], with the members of each nested record in its place.
    pub fn leaves(&self) -> Vec<(&Field, Range<usize>)> {
        fn flatten(field: &Field) -> Vec<&Field> {
            match &field.kind {
                Kind::Record { fields } => fields.iter().flat_map(flatten).collect(),
                _ => vec![field],
            }
        }
        layout(self.fields.iter().flat_map(flatten)).collect()
    }

    /// The field called `name`.
    pub fn field(&self, name: &str) -> Option<&Field> {
        self.fields.iter().find(|field| field.name == name)
    }
}

/// Each of `fields` with the words that it takes when they lie end to end.
pub(crate) fn layout<'a>(
    fields: impl IntoIterator<Item = &'a Field>,
) -> impl Iterator<Item = (&'a Field, Range<usize>)> {
    fields.into_iter().scan(0, |end, field| {
        let start = *end;
        *end += field.kind.words();
        Some((field, start..*end))
    })
}
