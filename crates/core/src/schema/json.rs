//! Between JSON and rows. Checking a value is encoding it and throwing the words away, so what
//! `check` accepts and what a world loads cannot differ.

use serde_json::{Map, Value};

use crate::{Arena, EntityId, Field, Invalid, Kind, Schema, Text, suggest};

/// The longest string that a field holds.
pub const MAX_TEXT_BYTES: usize = 1 << 20;
/// The longest list that a field holds.
pub const MAX_LIST_ITEMS: usize = 1 << 20;

/// Where encoding puts what does not fit in a row, and finds the entities that a file names.
pub(crate) trait Store {
    fn text(&mut self, text: &str) -> u32;
    fn list(&mut self, item: &Kind, words: &[u32]) -> u32;
    fn entity(&self, id: &str) -> Option<EntityId>;
}

/// Keeps nothing, and leaves references to whoever knows the whole level.
struct Nowhere;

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

/// The shortest JSON number that reads back as `value`; `null` if it is not finite.
pub fn number(value: f32) -> Value {
    if value.fract() == 0.0 && value.abs() < 1e7 {
        return Value::from(value as i32);
    }
    value.to_string().parse::<f64>().map_or(Value::Null, Value::from)
}

impl Schema {
    /// Every fault in an object of this schema's fields. Fields may be left out.
    pub fn check(&self, value: &Value) -> Vec<Invalid> {
        let members = match self.members(value) {
            Ok(members) => members,
            Err(invalid) => return vec![invalid],
        };
        let mut words = [0; 4];
        members
            .iter()
            .filter_map(|(name, value)| {
                let field = self.known_field(name);
                field
                    .and_then(|field| self.encode_field(field, value, &mut words, &mut Nowhere))
                    .err()
            })
            .collect()
    }

    /// The given fields in schema order and canonical form, defaults included if they were given.
    pub fn normalize(&self, value: &Value) -> Result<Map<String, Value>, Vec<Invalid>> {
        let faults = self.check(value);
        if !faults.is_empty() {
            return Err(faults);
        }
        let canonical = |field: &Field| {
            Some((field.name.clone(), field.kind.canonical(value.get(&field.name)?)))
        };
        Ok(self.fields.iter().filter_map(canonical).collect())
    }

    /// Every field of a row, with entities as numbers.
    pub fn decode(&self, row: &[u32], arena: &Arena) -> Map<String, Value> {
        self.layout()
            .map(|(field, words)| (field.name.clone(), decode(&field.kind, &row[words], arena)))
            .collect()
    }

    /// Writes the fields that `value` gives over those in `row`.
    pub(crate) fn encode(
        &self,
        value: &Value,
        row: &mut [u32],
        store: &mut impl Store,
    ) -> Result<(), Invalid> {
        for (name, value) in self.members(value)? {
            match self.layout().find(|(field, _)| field.name == *name) {
                Some((field, words)) => self.encode_field(field, value, &mut row[words], store)?,
                None => return self.known_field(name).map(drop),
            }
        }
        Ok(())
    }

    pub(crate) fn encode_field(
        &self,
        field: &Field,
        value: &Value,
        words: &mut [u32],
        store: &mut impl Store,
    ) -> Result<(), Invalid> {
        field.encode(&field.kind, value, words, store).map_err(|mut invalid| {
            invalid.cause = format!("{}.{} {}", self.name, field.name, invalid.cause);
            invalid.under_key(&field.name)
        })
    }

    fn members<'a>(&self, value: &'a Value) -> Result<&'a Map<String, Value>, Invalid> {
        value.as_object().ok_or_else(|| {
            let cause = format!("{} is {}, not an object.", self.name, brief(value));
            Invalid::new("T0202", cause, "Write its fields in braces, or {} for the defaults.")
        })
    }

    fn known_field(&self, name: &str) -> Result<&Field, Invalid> {
        self.field(name).ok_or_else(|| {
            let cause = format!("{} has no field {}.", self.name, brief(&name.into()));
            let remedy = suggest(name, self.fields.iter().map(|field| field.name.as_str()));
            Invalid::new("T0201", cause, remedy).under_key(name)
        })
    }
}

impl Field {
    /// Whether this field would accept `value`.
    pub fn accepts(&self, value: &Value) -> bool {
        self.encode(&self.kind, value, &mut [0; 4], &mut Nowhere).is_ok()
    }

    /// Writes one value to the start of `words`. A fault's cause goes on from the field's name.
    fn encode(
        &self,
        kind: &Kind,
        value: &Value,
        words: &mut [u32],
        store: &mut impl Store,
    ) -> Result<(), Invalid> {
        let mismatch = || {
            let remedy = format!("Write {}.", kind.expectation());
            Invalid::new("T0202", format!("cannot be {}.", brief(value)), remedy)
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
                at_most(items.len(), MAX_LIST_ITEMS, "items")?;
                let mut list = vec![0; items.len() * item.words()];
                for (index, words) in list.chunks_mut(item.words()).enumerate() {
                    self.encode(item, &items[index], words, store)
                        .map_err(|fault| fault.under_index(index))?;
                }
                store.list(item, &list)
            }
        };
        Ok(())
    }

    fn float(&self, value: f64) -> Result<f32, Invalid> {
        let rounded = value as f32;
        if !rounded.is_finite() {
            let remedy = format!("Use a number between {:e} and {:e}.", f32::MIN, f32::MAX);
            return Err(Invalid::new(
                "T0203",
                format!("is {value:e}, which is too large."),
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
        let cause = format!("is {value}, which is out of range.");
        Err(Invalid::new("T0203", cause, format!("Use a value {range}{unit}.")))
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
            (Self::Color, Value::String(text)) => parse_color(text).map_or(Value::Null, color),
            _ => value.clone(),
        }
    }

    /// The value of a field that declares no default.
    pub(crate) fn zero(&self) -> Value {
        let words = match self {
            Self::Quat => [0, 0, 0, 1f32.to_bits()],
            Self::Entity => [EntityId::NONE.0; 4],
            _ => [0; 4],
        };
        decode(self, &words[..self.words()], &Arena::default())
    }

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
        }
        .to_owned()
    }
}

/// One value as canonical JSON.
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
    }
}

fn color(rgb: u32) -> Value {
    format!("#{:06x}", rgb & 0xff_ffff).into()
}

fn parse_color(text: &str) -> Option<u32> {
    let digits = text.strip_prefix('#')?;
    let (shift, spread) = match digits.len() {
        3 => (8, 0x11),
        6 => (4, 1),
        _ => return None,
    };
    digits.chars().try_fold(0, |rgb, digit| Some((rgb << shift) | (digit.to_digit(16)? * spread)))
}

fn no_entity(id: &Value) -> Invalid {
    let cause = format!("refers to {}, but no entity has that id.", brief(id));
    Invalid::new("T0204", cause, "Use the id of an entity in the level, or null.")
}

fn at_most(count: usize, limit: usize, things: &str) -> Result<(), Invalid> {
    if count <= limit {
        return Ok(());
    }
    let remedy = format!("Keep it to {limit} {things}.");
    Err(Invalid::new("T0205", format!("has {count} {things}, which is too many."), remedy))
}

/// A value as JSON, cut short enough to quote in a message.
fn brief(value: &Value) -> String {
    let text = value.to_string();
    match text.char_indices().nth(60) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text,
    }
}
