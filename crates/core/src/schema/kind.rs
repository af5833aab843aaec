//! What a field can hold, and how the kinds that hold others are put together.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::Field;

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
    /// Named values, stored in the row itself. One that is left out takes its own default.
    Record {
        /// At least one.
        fields: Vec<Field>,
    },
    /// Values by string keys, stored as an arena handle: each key and its value, in the keys' order.
    Map {
        /// What each value holds. The range of the field applies to each.
        item: Box<Kind>,
    },
    /// Numbers that scripts see as a typed array, stored as a list with one word for each.
    Array {
        /// The type of each number.
        element: Element,
        /// How many there always are. Those left out at the end are zero.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        length: Option<u32>,
    },
}

/// The numbers of a typed array, by JavaScript's names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Element {
    /// From −128 to 127.
    Int8,
    /// From 0 to 255.
    Uint8,
    /// From −32,768 to 32,767.
    Int16,
    /// From 0 to 65,535.
    Uint16,
    /// As [`Kind::I32`].
    Int32,
    /// As [`Kind::F32`].
    Float32,
}

impl Element {
    /// The kind of one number.
    pub fn kind(self) -> &'static Kind {
        if self == Self::Float32 { &Kind::F32 } else { &Kind::I32 }
    }

    /// The least and the greatest number.
    pub fn range(self) -> (f64, f64) {
        match self {
            Self::Int8 => (i8::MIN.into(), i8::MAX.into()),
            Self::Uint8 => (0.0, u8::MAX.into()),
            Self::Int16 => (i16::MIN.into(), i16::MAX.into()),
            Self::Uint16 => (0.0, u16::MAX.into()),
            Self::Int32 => (i32::MIN.into(), i32::MAX.into()),
            Self::Float32 => (f32::MIN.into(), f32::MAX.into()),
        }
    }
}

impl Kind {
    /// How many words a value takes in a row.
    #[inline]
    pub fn words(&self) -> usize {
        match self {
            Self::Vec2 => 2,
            Self::Vec3 => 3,
            Self::Quat => 4,
            Self::Record { fields } => fields.iter().map(|field| field.kind.words()).sum(),
            _ => 1,
        }
    }

    /// Whether the row holds an arena handle in place of the value.
    pub fn is_handle(&self) -> bool {
        matches!(self, Self::Text | Self::Asset) || self.item().is_some()
    }

    /// What each item of a list, a map or a typed array holds.
    pub fn item(&self) -> Option<&Kind> {
        match self {
            Self::List { item } | Self::Map { item } => Some(item),
            Self::Array { element, .. } => Some(element.kind()),
            _ => None,
        }
    }

    /// What the JSON form of a record or a map holds under `key`.
    pub fn member(&self, key: &str) -> Option<&Kind> {
        match self {
            Self::Record { fields } => fields.iter().find(|it| it.name == key).map(|it| &it.kind),
            Self::Map { item } => Some(item),
            _ => None,
        }
    }

    /// Whether a value of this kind is a `wanted`, or can have one at any depth.
    pub fn holds(&self, wanted: &Kind) -> bool {
        match self {
            Self::Record { fields } => fields.iter().any(|field| field.kind.holds(wanted)),
            _ => self.item().map_or(self == wanted, |item| item.holds(wanted)),
        }
    }

    /// Visits each `wanted` in the JSON form of a value, at any depth.
    pub fn rewrite(&self, wanted: &Kind, value: &mut Value, visit: &mut dyn FnMut(&mut Value)) {
        match (self, value) {
            (_, value) if self == wanted => visit(value),
            (Self::List { item }, Value::Array(items)) => {
                items.iter_mut().for_each(|value| item.rewrite(wanted, value, visit));
            }
            (_, Value::Object(members)) => {
                for (key, value) in members {
                    self.member(key).inspect(|kind| kind.rewrite(wanted, value, visit));
                }
            }
            _ => {}
        }
    }

    /// For each word of a value, the kind that it is part of, which is never a record.
    pub(crate) fn word_kinds(&self) -> Vec<&Kind> {
        match self {
            Self::Record { fields } => fields.iter().flat_map(|it| it.kind.word_kinds()).collect(),
            _ => vec![self; self.words()],
        }
    }

    /// [`Self::word_kinds`] for one item behind a handle. That of a map starts with its key.
    pub(crate) fn item_word_kinds(&self) -> Vec<&Kind> {
        let key = matches!(self, Self::Map { .. }).then_some(&Self::Text);
        key.into_iter().chain(self.item().map(Self::word_kinds).unwrap_or_default()).collect()
    }
}
