//! The values of bindings. Most are views into the world, so reading a field copies nothing.

use std::borrow::Cow;

use serde_json::Value;
use trefoil_core::bytemuck::cast;
use trefoil_core::{EntityId, Field, Kind, Name, Role, SchemaId};

use super::{Fault, Outcome, Reading, Scope};

#[derive(Clone, Default)]
pub(crate) enum Val<'a> {
    /// What an entity that is gone has for every field.
    #[default]
    Nothing,
    Flag(bool),
    Number(f64),
    Text(Cow<'a, str>),
    /// The options of a field, and the one that it has.
    Choice(&'a [String], &'a str),
    Entity(EntityId),
    /// Every entity that has a component.
    Holders(SchemaId),
    /// A component or a resource.
    Row(EntityId, SchemaId),
    /// A vector, a record, a list or a map.
    Stored(&'a Kind, &'a [u32]),
    /// A list or an object that the page has.
    Page(&'a Value),
}

impl<'a> Val<'a> {
    /// An item of one of the page's lists, where there is no page to read it from.
    pub const UNSEEN: Self = Self::Page(&Value::Null);

    pub fn of_page(value: &'a Value) -> Self {
        match value {
            Value::Null => Self::Nothing,
            Value::Bool(flag) => Self::Flag(*flag),
            Value::Number(number) => Self::Number(number.as_f64().unwrap_or_default()),
            Value::String(text) => Self::Text(text.into()),
            _ => Self::Page(value),
        }
    }

    /// It is always finite.
    pub fn number(&self) -> f64 {
        match *self {
            Self::Number(number) if number.is_finite() => number,
            Self::Flag(true) => 1.0,
            _ => 0.0,
        }
    }

    pub fn text(&self) -> Option<&str> {
        match self {
            Self::Text(text) => Some(text),
            Self::Choice(_, name) => Some(name),
            _ => None,
        }
    }

    pub fn to_json(&self) -> Value {
        match *self {
            Self::Flag(flag) => flag.into(),
            Self::Number(_) if self.number().fract() == 0.0 => (self.number() as i64).into(),
            Self::Number(_) => trefoil_core::number(self.number() as f32),
            Self::Entity(id) => id.0.into(),
            _ => self.text().into(),
        }
    }
}

impl<'a> Scope<'a> {
    /// Whether a value counts as true: zero, empty text, an empty list and nothing do not.
    pub fn is(&self, value: &Val<'a>) -> bool {
        match value {
            Val::Nothing | Val::Flag(_) | Val::Number(_) => value.number() != 0.0,
            Val::Text(text) => !text.is_empty(),
            _ => self.count(value) != Some(0),
        }
    }

    /// The entity with this id in the level, or else with this name.
    pub fn entity(&self, label: &str) -> Val<'a> {
        let Some(world) = self.world else { return Val::Entity(EntityId::NONE) };
        let named = || {
            self.note(Reading::Bearer(label.to_owned()));
            world.find_named(label)
        };
        world.find(label).or_else(named).map_or(Val::Nothing, Val::Entity)
    }

    pub fn schema(&self, name: &str, role: Role) -> Option<SchemaId> {
        self.registry.id(name).filter(|&id| self.registry[id].role == role)
    }

    pub fn row(&self, id: EntityId, schema: SchemaId) -> Val<'a> {
        let is_there = self.world.is_none_or(|world| world.row(id, schema).is_some());
        if is_there { Val::Row(id, schema) } else { Val::Nothing }
    }

    pub fn member(&self, holder: Val<'a>, name: &'a str) -> Outcome<'a> {
        let found = match holder {
            Val::Nothing => Some(Val::Nothing),
            Val::Entity(id) if name == "name" => {
                let name = self.world.and_then(|world| {
                    self.note(Reading::Row(id, world.id_of::<Name>()));
                    Some(world.arena.text(world.get::<Name>(id)?.name))
                });
                Some(Val::Text(name.unwrap_or_default().into()))
            }
            Val::Entity(id) => self.schema(name, Role::Component).map(|it| self.row(id, it)),
            Val::Row(id, schema) => {
                let row = self.world.and_then(|world| world.row(id, schema)).unwrap_or_default();
                let found = self.registry[schema].layout().find(|(field, _)| field.name == name);
                found.map(|(field, words)| {
                    self.note(Reading::field(id, schema, &field.kind, words.clone()));
                    self.read(&field.kind, row.get(words).unwrap_or_default())
                })
            }
            Val::Stored(Kind::Record { fields }, words) => self.field(fields, words, name),
            Val::Stored(Kind::Map { item }, words) => Some(self.entry(item, words, name)),
            Val::Stored(kind @ (Kind::Vec2 | Kind::Vec3 | Kind::Quat), words) => {
                let axis = ["x", "y", "z", "w"][..kind.words()].iter().position(|it| *it == name);
                axis.map(|axis| self.read(&Kind::F32, words.get(axis..).unwrap_or_default()))
            }
            Val::Page(value) => value.get(name).map(Val::of_page),
            _ => None,
        };
        found.ok_or(Fault::Member(holder, name))
    }

    /// How many items a list has, if it is one.
    pub fn count(&self, list: &Val<'a>) -> Option<usize> {
        match (list, self.world) {
            (&Val::Holders(schema), Some(world)) => {
                Some(world.tables([schema]).map(|table| world.table_ids(table).len()).sum())
            }
            (Val::Stored(kind, words), Some(_)) => {
                let key = usize::from(matches!(kind, Kind::Map { .. }));
                Some(self.behind(words).len() / (key + kind.item()?.words()))
            }
            (Val::Page(value), _) => value.as_array().map(Vec::len),
            _ => self.items(list, 1).map(|items| items.len()),
        }
    }

    /// The first `most` items of a list, if it is one.
    pub fn items(&self, list: &Val<'a>, most: usize) -> Option<Vec<Val<'a>>> {
        let first = |all: &mut dyn Iterator<Item = Val<'a>>| Some(all.take(most).collect());
        match (list, self.world) {
            (Val::Holders(_), None) => Some(vec![Val::Entity(EntityId::NONE)]),
            (&Val::Holders(schema), Some(world)) => {
                let ids = world.tables([schema]).flat_map(|table| world.table_ids(table));
                first(&mut ids.copied().map(Val::Entity))
            }
            (Val::Stored(Kind::Map { .. }, _), _) => None,
            (Val::Stored(kind, _), None) => Some(vec![self.read(kind.item()?, &[])]),
            (Val::Stored(kind, words), _) => {
                let item = kind.item()?;
                first(&mut self.behind(words).chunks(item.words()).map(|it| self.read(item, it)))
            }
            (Val::Page(value), _) => first(&mut value.as_array()?.iter().map(Val::of_page)),
            _ => None,
        }
    }

    fn field(&self, fields: &'a [Field], row: &'a [u32], name: &str) -> Option<Val<'a>> {
        let at = fields.iter().position(|field| field.name == name)?;
        let start: usize = fields[..at].iter().map(|field| field.kind.words()).sum();
        Some(self.read(&fields[at].kind, row.get(start..).unwrap_or_default()))
    }

    fn entry(&self, item: &'a Kind, map: &[u32], key: &str) -> Val<'a> {
        let Some(world) = self.world else { return self.read(item, &[]) };
        let mut entries = self.behind(map).chunks_exact(1 + item.words());
        let entry = entries.find(|entry| world.arena.text(cast(entry[0])) == key);
        entry.map_or(Val::Nothing, |entry| self.read(item, &entry[1..]))
    }

    /// The words behind the handle that `words` start with.
    fn behind(&self, words: &[u32]) -> &'a [u32] {
        self.world.zip(words.first()).map_or(&[], |(world, &handle)| world.items(handle))
    }

    /// The value that `words` start with.
    fn read(&self, kind: &'a Kind, words: &'a [u32]) -> Val<'a> {
        let word = words.first().copied().unwrap_or_default();
        match kind {
            Kind::F32 => Val::Number(f32::from_bits(word).into()),
            Kind::I32 => Val::Number((word as i32).into()),
            Kind::Bool => Val::Flag(word != 0),
            Kind::Color => Val::Text(format!("#{:06x}", word & 0xff_ffff).into()),
            Kind::Enum { options } => {
                Val::Choice(options, options.get(word as usize).map_or("", String::as_str))
            }
            Kind::Text | Kind::Asset => {
                Val::Text(self.world.map_or("", |world| world.arena.text(cast(word))).into())
            }
            Kind::Entity if self.world.is_some_and(|it| !it.is_alive(EntityId(word))) => {
                Val::Nothing
            }
            Kind::Entity => Val::Entity(EntityId(word)),
            _ => Val::Stored(kind, words),
        }
    }
}
