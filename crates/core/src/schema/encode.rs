//! From JSON to the words of one field. Checking a value is encoding it and throwing the words away, so what
//! `check` accepts and what a world loads cannot differ.

use serde_json::Value;

use super::layout;
use crate::{Element, EntityId, Field, Invalid, Kind, suggest};

/// The longest string that a field holds.
pub const MAX_TEXT_BYTES: usize = 1 << 20;
/// The longest list that a field holds.
pub const MAX_LIST_ITEMS: usize = 1 << 20;
/// An item that is written as `{}` can take a thousand words, so those have a limit of their own.
const MAX_LIST_WORDS: usize = 1 << 24;

/// Where encoding puts what does not fit in a row, and finds the entities that a file names.
pub(crate) trait Store {
    fn text(&mut self, text: &str) -> u32;
    /// Keeps the items of a list, a map or a typed array.
    fn list(&mut self, kind: &Kind, words: &[u32]) -> u32;
    fn entity(&self, id: &str) -> Option<EntityId>;
}

/// Keeps nothing, and leaves references to whoever knows the whole level.
pub(super) struct Nowhere;

impl Store for Nowhere {
    fn text(&mut self, _: &str) -> u32 {
        0
    }

    fn list(&mut self, _: &Kind, _: &[u32]) -> u32 {
        0
    }

    fn entity(&self, _: &str) -> Option<EntityId> {
        Some(EntityId::NONE)
    }
}

impl Field {
    /// Whether this field would accept `value`.
    pub fn accepts(&self, value: &Value) -> bool {
        self.encode(&self.kind, value, &mut vec![0; self.kind.words()], &mut Nowhere).is_ok()
    }

    /// Writes one value to the start of `words`. A fault's cause goes on from the field's name.
    pub(crate) fn encode(
        &self,
        kind: &Kind,
        value: &Value,
        words: &mut [u32],
        store: &mut impl Store,
    ) -> Result<(), Invalid> {
        let mismatch = || {
            let remedy = format!("Write {}.", kind.expectation());
            Invalid::new("T0202", format!(" cannot be {}.", brief(value)), remedy)
        };
        words[0] = match kind {
            Kind::F32 => self.float(value.as_f64().ok_or_else(mismatch)?)?.to_bits(),
            Kind::I32 => {
                let whole = value.as_f64().filter(|&n| f64::from(n as i32) == n);
                let whole = whole.ok_or_else(mismatch)?;
                self.in_range(whole, |bound| bound)?;
                whole as i32 as u32
            }
            Kind::Bool => value.as_bool().ok_or_else(mismatch)?.into(),
            Kind::Vec2 | Kind::Vec3 | Kind::Quat => {
                let items = value.as_array().filter(|items| items.len() == kind.words());
                for (index, item) in items.ok_or_else(mismatch)?.iter().enumerate() {
                    let float = self.float(item.as_f64().ok_or_else(mismatch)?);
                    words[index] = float.map_err(|fault| fault.under_index(index))?.to_bits();
                }
                if *kind == Kind::Quat && words[..4].iter().all(|&w| f32::from_bits(w) == 0.0) {
                    return Err(mismatch());
                }
                return Ok(());
            }
            Kind::Color => value.as_str().and_then(parse_color).ok_or_else(mismatch)?,
            Kind::Enum { options } => {
                let name = value.as_str().ok_or_else(mismatch)?;
                options.iter().position(|option| option == name).ok_or_else(|| Invalid {
                    remedy: suggest(name, options.iter().map(String::as_str)),
                    ..mismatch()
                })? as u32
            }
            Kind::Text | Kind::Asset => {
                let text = value.as_str().ok_or_else(mismatch)?;
                at_most(text.len(), MAX_TEXT_BYTES, "bytes")?;
                store.text(text)
            }
            Kind::Entity => match value {
                Value::Null => EntityId::NONE.0,
                Value::String(id) => store.entity(id).ok_or_else(|| no_entity(value))?.0,
                _ => value.as_u64().and_then(|n| u32::try_from(n).ok()).ok_or_else(mismatch)?,
            },
            Kind::List { item } => {
                let items = value.as_array().ok_or_else(mismatch)?;
                at_most(items.len(), most_items(item.words()), "items")?;
                let mut list = vec![0; items.len() * item.words()];
                for (index, words) in list.chunks_mut(item.words()).enumerate() {
                    self.encode(item, &items[index], words, store)
                        .map_err(|fault| fault.under_index(index))?;
                }
                store.list(kind, &list)
            }
            Kind::Array { element, length } => {
                let items = value.as_array().ok_or_else(mismatch)?;
                let numbers = items.iter().map(|item| item.as_f64().unwrap_or(f64::NAN));
                store.list(kind, &self.array(*element, *length, numbers)?)
            }
            Kind::Record { fields } => {
                let members = value.as_object().ok_or_else(mismatch)?;
                if let Some(key) = members.keys().find(|key| kind.member(key).is_none()) {
                    let cause = format!(" has no field {}.", brief(&key.as_str().into()));
                    let remedy = suggest(key, fields.iter().map(|field| field.name.as_str()));
                    return Err(Invalid::new("T0201", cause, remedy).under_key(key));
                }
                return layout(fields).try_for_each(|(field, at)| {
                    let value = members.get(&field.name).unwrap_or(&field.default);
                    let encoded = field.encode(&field.kind, value, &mut words[at], store);
                    encoded.map_err(|fault| field.named(fault))
                });
            }
            Kind::Map { item } => {
                let mut entries = Vec::from_iter(value.as_object().ok_or_else(mismatch)?);
                let width = 1 + item.words();
                at_most(entries.len(), most_items(width), "entries")?;
                entries.sort_by_key(|&(key, _)| key);
                let mut list = vec![0; entries.len() * width];
                for ((key, value), words) in entries.into_iter().zip(list.chunks_mut(width)) {
                    self.entry(item, key, value, words, store)?;
                }
                store.list(kind, &list)
            }
        };
        Ok(())
    }

    /// Writes one entry of a map of `item`s.
    pub(crate) fn entry(
        &self,
        item: &Kind,
        key: &str,
        value: &Value,
        words: &mut [u32],
        store: &mut impl Store,
    ) -> Result<(), Invalid> {
        at_most(key.len(), MAX_TEXT_BYTES, "bytes in a key")?;
        words[0] = store.text(key);
        self.encode(item, value, &mut words[1..], store).map_err(|fault| {
            let cause = format!("[{}]{}", brief(&key.into()), fault.cause);
            Invalid { cause, ..fault }.under_key(key)
        })
    }

    /// The words of a typed array.
    pub(crate) fn array(
        &self,
        element: Element,
        length: Option<u32>,
        numbers: impl ExactSizeIterator<Item = f64>,
    ) -> Result<Vec<u32>, Invalid> {
        let length = length.map(|length| length as usize);
        at_most(numbers.len(), length.unwrap_or(MAX_LIST_ITEMS), "items")?;
        let ((low, high), is_float) = (element.range(), element == Element::Float32);
        let mut words = vec![0; length.unwrap_or(numbers.len())];
        for (index, (number, word)) in numbers.zip(&mut words).enumerate() {
            let encoded = if is_float && !number.is_nan() {
                self.float(number).map(f32::to_bits)
            } else if (low..=high).contains(&number) && number.fract() == 0.0 {
                self.in_range(number, |bound| bound).map(|()| number as i32 as u32)
            } else {
                let whole = format!("Use a whole number from {low} to {high}.");
                let remedy = if is_float { "Use a finite number." } else { &whole };
                let what = if number.is_nan() { "not a number".into() } else { number.to_string() };
                Err(Invalid::new("T0202", format!(" is {what}."), remedy))
            };
            *word = encoded.map_err(|fault| {
                Invalid { cause: format!("[{index}]{}", fault.cause), ..fault }.under_index(index)
            })?;
        }
        Ok(words)
    }

    /// A fault of this field's value, as the record that has the field sees it.
    pub(super) fn named(&self, fault: Invalid) -> Invalid {
        Invalid { cause: format!(".{}{}", self.name, fault.cause), ..fault }.under_key(&self.name)
    }

    fn float(&self, value: f64) -> Result<f32, Invalid> {
        let rounded = value as f32;
        if !rounded.is_finite() {
            let remedy = format!("Use a number between {:e} and {:e}.", f32::MIN, f32::MAX);
            return Err(Invalid::new(
                "T0203",
                format!(" is {value:e}, which is too large."),
                remedy,
            ));
        }
        // Bounds are rounded as the value is, so that a value equal to a bound is within it.
        self.in_range(value, |number| f64::from(number as f32))?;
        Ok(rounded)
    }

    fn in_range(&self, value: f64, round: impl Fn(f64) -> f64) -> Result<(), Invalid> {
        let low = self.min.is_some_and(|min| round(value) < round(min));
        let high = self.max.is_some_and(|max| round(value) > round(max));
        let range = match (self.min, self.max) {
            _ if !low && !high => return Ok(()),
            (Some(min), Some(max)) => format!("from {min} to {max}"),
            (Some(min), None) => format!("of at least {min}"),
            (None, max) => format!("of at most {}", max.unwrap_or_default()),
        };
        let unit = self.unit.as_ref().map_or(String::new(), |unit| format!(" {unit}"));
        let cause = format!(" is {value}, which is out of range.");
        Err(Invalid::new("T0203", cause, format!("Use a value {range}{unit}.")))
    }
}

impl Kind {
    fn expectation(&self) -> String {
        match self {
            Self::F32 => "a number",
            Self::I32 => "a whole number that fits in 32 bits",
            Self::Bool => "true or false",
            Self::Vec2 => "two numbers, [x, y]",
            Self::Vec3 => "three numbers, [x, y, z]",
            Self::Quat => "a quaternion, [x, y, z, w]; no rotation is [0, 0, 0, 1]",
            Self::Color => "a colour such as \"#ff8800\"",
            Self::Enum { options } => return format!("one of: {}", options.join(", ")),
            Self::Text => "a string",
            Self::Asset => "a path such as \"assets/barrel.glb\"",
            Self::Entity => "an entity's id, or null",
            Self::List { item } => return format!("a list, each item {}", item.expectation()),
            Self::Array { .. } => "a list of numbers",
            Self::Record { .. } => "its fields in braces, or {} for the defaults",
            Self::Map { item } => return format!("an object, each value {}", item.expectation()),
        }
        .to_owned()
    }
}

pub(super) fn parse_color(text: &str) -> Option<u32> {
    let digits = text.strip_prefix('#')?;
    let (shift, spread) = match digits.len() {
        3 => (8, 0x11),
        6 => (4, 1),
        _ => return None,
    };
    digits.chars().try_fold(0, |rgb, digit| Some((rgb << shift) | (digit.to_digit(16)? * spread)))
}

fn no_entity(id: &Value) -> Invalid {
    let cause = format!(" refers to {}, but no entity has that id.", brief(id));
    Invalid::new("T0204", cause, "Use the id of an entity in the level, or null.")
}

/// How many items of `width` words a list or a map holds.
pub(crate) fn most_items(width: usize) -> usize {
    MAX_LIST_ITEMS.min(MAX_LIST_WORDS / width)
}

fn at_most(count: usize, limit: usize, things: &str) -> Result<(), Invalid> {
    if count <= limit {
        return Ok(());
    }
    let remedy = format!("Keep it to {limit} {things}.");
    Err(Invalid::new("T0205", format!(" has {count} {things}, which is too many."), remedy))
}

/// A value as JSON, cut short enough to quote in a message.
pub(super) fn brief(value: &Value) -> String {
    let text = value.to_string();
    match text.char_indices().nth(60) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text,
    }
}
