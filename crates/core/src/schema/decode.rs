//! From rows to JSON, and from any JSON that a field accepts to the one way of writing it.

use serde_json::{Map, Value};

use super::encode::parse_color;
use super::layout;
use crate::{Arena, EntityId, Field, Kind, Schema, Text};

/// The shortest JSON number that reads back as `value`; `null` if it is not finite.
pub fn number(value: f32) -> Value {
    if value.fract() == 0.0 && value.abs() < 1e7 {
        return Value::from(value as i32);
    }
    value.to_string().parse::<f64>().map_or(Value::Null, Value::from)
}

impl Schema {
    /// Every field of a row, with entities as numbers.
    pub fn decode(&self, row: &[u32], arena: &Arena) -> Map<String, Value> {
        decode_fields(&self.fields, row, arena)
    }
}

impl Kind {
    /// The one way to write a value that this kind accepts.
    pub fn canonical(&self, value: &Value) -> Value {
        match (self, value) {
            (Self::I32, Value::Number(n)) => Value::from(n.as_f64().unwrap_or_default() as i32),
            (Self::F32, Value::Number(n)) => number(n.as_f64().unwrap_or_default() as f32),
            (Self::Vec2 | Self::Vec3 | Self::Quat, Value::Array(items)) => {
                items.iter().map(|item| Self::F32.canonical(item)).collect()
            }
            (Self::List { item: kind }, Value::Array(items)) => {
                items.iter().map(|item| kind.canonical(item)).collect()
            }
            (Self::Array { element, length }, Value::Array(items)) => {
                let last = items.iter().rposition(|item| item.as_f64() != Some(0.0));
                let kept = length.map_or(items.len(), |_| last.map_or(0, |last| last + 1));
                items[..kept].iter().map(|item| element.kind().canonical(item)).collect()
            }
            (Self::Record { fields }, Value::Object(members)) => {
                let given = fields.iter().filter_map(|field| {
                    let value = field.kind.canonical(members.get(&field.name)?);
                    (value != field.default).then(|| (field.name.clone(), value))
                });
                given.collect()
            }
            (Self::Map { item }, Value::Object(members)) => {
                let entries = members.iter().map(|(key, it)| (key.clone(), item.canonical(it)));
                let mut entries: Map<_, _> = entries.collect();
                entries.sort_keys();
                entries.into()
            }
            (Self::Color, Value::String(text)) => parse_color(text).map_or(Value::Null, color),
            _ => value.clone(),
        }
    }

    /// The value of a field that declares no default.
    pub(crate) fn zero(&self) -> Value {
        let words = match self {
            Self::Record { .. } => return Map::new().into(),
            Self::Quat => [0, 0, 0, 1f32.to_bits()],
            Self::Entity => [EntityId::NONE.0; 4],
            _ => [0; 4],
        };
        decode(self, &words[..self.words()], &Arena::default())
    }
}

fn decode_fields(fields: &[Field], row: &[u32], arena: &Arena) -> Map<String, Value> {
    layout(fields)
        .map(|(field, words)| (field.name.clone(), decode(&field.kind, &row[words], arena)))
        .collect()
}

/// One value as JSON, with nothing left out.
pub(crate) fn decode(kind: &Kind, words: &[u32], arena: &Arena) -> Value {
    let word = words[0];
    match kind {
        Kind::F32 => number(f32::from_bits(word)),
        Kind::I32 => Value::from(word as i32),
        Kind::Bool => Value::from(word != 0),
        Kind::Vec2 | Kind::Vec3 | Kind::Quat => {
            words.iter().map(|&word| number(f32::from_bits(word))).collect()
        }
        Kind::Color => color(word),
        Kind::Enum { options } => options.get(word as usize).cloned().into(),
        Kind::Text | Kind::Asset => arena.text(Text(word)).into(),
        Kind::Entity => EntityId(word).some().map(|id| id.0).into(),
        Kind::List { item } => {
            let items = arena.words(word).chunks_exact(item.words());
            items.map(|words| decode(item, words, arena)).collect()
        }
        Kind::Array { element, .. } => {
            arena.words(word).iter().map(|&word| decode(element.kind(), &[word], arena)).collect()
        }
        Kind::Record { fields } => decode_fields(fields, words, arena).into(),
        Kind::Map { item } => {
            let entries = arena.words(word).chunks_exact(1 + item.words());
            entries.map(|it| (arena.text(Text(it[0])), decode(item, &it[1..], arena))).collect()
        }
    }
}

fn color(rgb: u32) -> Value {
    format!("#{:06x}", rgb & 0xff_ffff).into()
}
