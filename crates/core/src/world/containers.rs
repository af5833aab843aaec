//! Reading and making the value of one field, for hosts that write its words into the row.
//!
//! Lists, maps and typed arrays never change in the arena: each change gives a new handle.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::Value;

use super::schemas::WorldStore;
use crate::schema::{decode, layout, most_items};
use crate::{Element, Field, Invalid, Kind, Registry, Schema, SchemaId, Text, World};

/// A field of a schema or of one of its nested records.
#[derive(Clone, Copy, Debug, Deserialize)]
pub struct FieldAt {
    /// The schema.
    pub schema: SchemaId,
    /// The field's first word in a row.
    pub offset: usize,
    /// How many records lie between the schema and the field.
    pub depth: usize,
}

impl FieldAt {
    /// The schema and the field.
    pub fn find(self, registry: &Registry) -> Result<(&Schema, &Field), Invalid> {
        let found = registry
            .schemas()
            .get(self.schema.index())
            .and_then(|schema| Some((schema, descend(&schema.fields, self.offset, self.depth)?)));
        found.ok_or_else(|| unfit("a field"))
    }
}

fn descend(fields: &[Field], offset: usize, depth: usize) -> Option<&Field> {
    let (field, words) = layout(fields).find(|(_, it)| it.contains(&offset))?;
    match &field.kind {
        _ if depth == 0 => (words.start == offset).then_some(field),
        Kind::Record { fields } => descend(fields, offset - words.start, depth - 1),
        _ => None,
    }
}

fn unfit(what: &str) -> Invalid {
    Invalid::new("T0201", format!("That is not {what}."), "This is a bug in Trefoil's SDK.")
}

impl World {
    /// The value behind the handle that a field holds.
    pub fn decode_handle(&self, at: FieldAt, handle: u32) -> Result<Value, Invalid> {
        let (_, Field { kind, .. }) = at.find(&self.registry)?;
        let value = kind.is_handle().then(|| decode(kind, &[handle], &self.arena));
        value.ok_or_else(|| unfit("a list"))
    }

    /// The words of a value for one field.
    pub fn encode_field(&mut self, at: FieldAt, value: &Value) -> Result<Vec<u32>, Invalid> {
        let (schema, field) = at.find(&self.registry)?;
        let newcomers = &BTreeMap::new();
        let mut store = WorldStore { arena: &mut self.arena, newcomers, level: &self.by_level_id };
        let mut words = vec![0; field.kind.words()];
        schema.encode_field(field, value, &mut words, &mut store)?;
        Ok(words)
    }

    /// The words behind the handle of a list, a map or a typed array.
    pub fn items(&self, handle: u32) -> &[u32] {
        self.arena.words(handle)
    }

    /// The handle of a typed array with these numbers, one in each word.
    pub fn encode_array(&mut self, at: FieldAt, words: &[u32]) -> Result<u32, Invalid> {
        let (schema, field) = at.find(&self.registry)?;
        let Kind::Array { element, length } = field.kind else { return Err(unfit("an array")) };
        let numbers = words.iter().map(|&word| match element {
            Element::Float32 => f64::from(f32::from_bits(word)),
            _ => f64::from(word as i32),
        });
        let words = field.array(element, length, numbers).map_err(|it| schema.blame(field, it))?;
        Ok(self.arena.add_words(&field.kind, &words))
    }

    /// What a map has under `key`.
    pub fn map_get(&self, at: FieldAt, handle: u32, key: &str) -> Result<Option<Value>, Invalid> {
        let (_, field) = at.find(&self.registry)?;
        let Kind::Map { item } = &field.kind else { return Err(unfit("a map")) };
        let (start, is_there) = self.seek(handle, 1 + item.words(), key);
        let words = || &self.items(handle)[start + 1..][..item.words()];
        Ok(is_there.then(|| decode(item, words(), &self.arena)))
    }

    /// The handle of a map like this one, but with `value`, or with nothing, under `key`.
    pub fn map_with(
        &mut self,
        at: FieldAt,
        handle: u32,
        key: &str,
        value: Option<&Value>,
    ) -> Result<u32, Invalid> {
        let (schema, field) = at.find(&self.registry)?;
        let Kind::Map { item } = &field.kind else { return Err(unfit("a map")) };
        let width = 1 + item.words();
        let (start, is_there) = self.seek(handle, width, key);
        let mut entry = vec![0; value.map_or(0, |_| width)];
        if let Some(value) = value {
            let (newcomers, level) = (&BTreeMap::new(), &self.by_level_id);
            let mut store = WorldStore { arena: &mut self.arena, newcomers, level };
            let encoded = field.entry(item, key, value, &mut entry, &mut store);
            encoded.map_err(|fault| schema.blame(field, fault))?;
        }
        let (before, rest) = self.arena.words(handle).split_at(start);
        let words = [before, &entry, &rest[if is_there { width } else { 0 }..]].concat();
        if words.len() / width > most_items(width) {
            let cause = format!(" is full: it holds {} entries at most.", most_items(width));
            return Err(schema.blame(field, Invalid::new("T0205", cause, "Delete some.")));
        }
        Ok(self.arena.add_words(&field.kind, &words))
    }

    /// The first word of the entry for `key`, or of where it would go, and whether it is there.
    fn seek(&self, handle: u32, width: usize, key: &str) -> (usize, bool) {
        let words = self.arena.words(handle);
        let (mut low, mut high) = (0, words.len() / width);
        while low < high {
            let middle = low.midpoint(high);
            match self.arena.text(Text(words[middle * width])).cmp(key) {
                Ordering::Less => low = middle + 1,
                Ordering::Greater => high = middle,
                Ordering::Equal => return (middle * width, true),
            }
        }
        (low * width, false)
    }
}
