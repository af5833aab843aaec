//! Giving a world its schemas, and turning JSON into their rows and back.

use std::any::TypeId;
use std::collections::BTreeMap;
use std::hash::{BuildHasherDefault, Hasher};

use serde_json::{Map, Value};

use super::hash::RowHashes;
use crate::schema::Store;
use crate::{Arena, Diagnostic, EntityId, Invalid, Kind, Record, Role, Schema, SchemaId, World};

/// The schema of each registered Rust type. Every typed access looks here, and nothing iterates it.
#[allow(clippy::disallowed_types)]
pub(super) type RustTypes = std::collections::HashMap<TypeId, SchemaId, BuildHasherDefault<AsItIs>>;

/// A `TypeId` is a hash already.
#[derive(Default)]
pub(super) struct AsItIs(u64);

impl Hasher for AsItIs {
    fn write(&mut self, bytes: &[u8]) {
        self.0 = bytes.iter().fold(self.0, |hash, &byte| hash.rotate_left(8) ^ u64::from(byte));
    }

    #[inline]
    fn write_u64(&mut self, hash: u64) {
        self.0 = hash;
    }

    #[inline]
    fn finish(&self) -> u64 {
        self.0
    }
}

/// Encodes into a world. Ids are looked for among the entities being made, and then in the level.
pub(super) struct WorldStore<'a> {
    pub arena: &'a mut Arena,
    pub newcomers: &'a BTreeMap<&'a str, EntityId>,
    pub level: &'a BTreeMap<Box<str>, EntityId>,
}

impl Store for WorldStore<'_> {
    fn text(&mut self, text: &str) -> u32 {
        self.arena.add_text(text).0
    }

    fn list(&mut self, kind: &Kind, words: &[u32]) -> u32 {
        self.arena.add_words(kind, words)
    }

    fn entity(&self, id: &str) -> Option<EntityId> {
        self.newcomers.get(id).or_else(|| self.level.get(id)).copied()
    }
}

impl World {
    /// The schema of a Rust type that a plugin registered.
    #[inline]
    pub fn id_of<T: Record>(&self) -> SchemaId {
        *self.rust_types.get(&TypeId::of::<T>()).expect("a plugin registered the type")
    }

    /// A record with every default, those of strings and lists too.
    pub fn default<T: Record>(&self) -> T {
        *T::from_words(&self.defaults[self.id_of::<T>().index()])
    }

    /// The row of a record whose fields were all left out.
    pub fn default_row(&self, schema: SchemaId) -> &[u32] {
        &self.defaults[schema.index()]
    }

    /// The row for an object of a schema's fields, with defaults for those left out.
    pub fn encode(&mut self, schema: SchemaId, fields: &Value) -> Result<Box<[u32]>, Invalid> {
        let mut row = self.defaults[schema.index()].clone();
        self.encode_over(schema, fields, &mut row)?;
        Ok(row)
    }

    /// Writes the given fields into `row`. After a fault, some of them may have been written.
    pub fn encode_over(
        &mut self,
        schema: SchemaId,
        fields: &Value,
        row: &mut [u32],
    ) -> Result<(), Invalid> {
        let newcomers = &BTreeMap::new();
        let mut store = WorldStore { arena: &mut self.arena, newcomers, level: &self.by_level_id };
        self.registry[schema].encode(fields, row, &mut store)
    }

    /// Every field of a row, with entities as numbers.
    pub fn decode(&self, schema: SchemaId, row: &[u32]) -> Map<String, Value> {
        self.registry[schema].decode(row, &self.arena)
    }

    /// Adds the schemas of a game's scripts, all or none. Where one replaces an earlier schema of
    /// its name, live rows keep each field that the new one has and accepts.
    pub fn declare(&mut self, schemas: &[Schema]) -> Result<(), Diagnostic> {
        let mut trial = self.registry.clone();
        let mut admitted = Vec::new();
        for (index, schema) in schemas.iter().enumerate() {
            if schemas[..index].iter().any(|earlier| earlier.name == schema.name) {
                let cause = format!("{} is declared twice.", schema.name);
                return Err(Diagnostic::error("T0207", cause, "Declare it once, and import it."));
            }
            admitted.push(trial.admit(schema)?);
            trial.put(schema.clone());
        }
        for schema in admitted {
            match self.registry.id(&schema.name) {
                Some(id) if self.registry[id] == schema => {}
                Some(id) => self.redeclare(id, schema),
                None => drop(self.put_schema(schema)),
            }
        }
        Ok(())
    }

    pub(crate) fn register<T: Record>(&mut self) -> SchemaId {
        if let Some(&id) = self.rust_types.get(&TypeId::of::<T>()) {
            return id;
        }
        let schema = T::schema();
        assert!(self.registry.id(&schema.name).is_none(), "two types are called {}", schema.name);
        let id = self.put_schema(schema);
        self.registry.seal();
        self.rust_types.insert(TypeId::of::<T>(), id);
        id
    }

    /// Adds a schema, or replaces one that no entity has.
    fn put_schema(&mut self, schema: Schema) -> SchemaId {
        let (role, words) = (schema.role, schema.words());
        let id = self.registry.put(schema);
        if id.index() == self.defaults.len() {
            self.defaults.push(Box::default());
            self.changes.add_schema();
            let watch = self.watch(&[id]);
            self.row_hashes.push(RowHashes::new(watch));
        }
        self.row_hashes[id.index()].describe(&self.registry[id]);
        self.storage.set_width(id, words);
        self.stencils.clear();
        self.layout_epoch = self.layout_epoch.wrapping_add(1);
        self.encode_defaults(id);
        if role == Role::Resource {
            let row = self.defaults[id.index()].clone();
            self.insert_row(EntityId::RESOURCES, id, &row);
        }
        id
    }

    pub(super) fn encode_defaults(&mut self, id: SchemaId) {
        let schema = &self.registry[id];
        let mut row = vec![0; schema.words()];
        let nobody = (&BTreeMap::new(), &BTreeMap::new());
        let mut store = WorldStore { arena: &mut self.arena, newcomers: nobody.0, level: nobody.1 };
        for (field, words) in schema.layout() {
            // Only a default that names an entity can fail here, and then it means none.
            if schema
                .encode_field(field, &field.default, &mut row[words.clone()], &mut store)
                .is_err()
            {
                row[words].fill(if field.kind == Kind::Entity { EntityId::NONE.0 } else { 0 });
            }
        }
        self.defaults[id.index()] = row.into();
    }

    fn redeclare(&mut self, id: SchemaId, schema: Schema) {
        let old = self.registry[id].clone();
        let same_role = old.role == schema.role;
        let holders = self.tables([id]).flat_map(|table| self.table_ids(table));
        let rows: Vec<(EntityId, Box<[u32]>)> =
            holders.filter_map(|&holder| Some((holder, self.row(holder, id)?.into()))).collect();
        for &(holder, _) in &rows {
            self.remove_row(holder, id);
        }
        self.put_schema(schema);
        for (holder, row) in rows.iter().filter(|_| same_role) {
            let row = self.migrate(id, &old, row);
            self.insert_row(*holder, id, &row);
        }
        let (mut events, mut timers) =
            (std::mem::take(&mut self.events), std::mem::take(&mut self.timers));
        for message in events.messages_mut().chain(timers.messages_mut()) {
            if message.schema == id {
                message.row = self.migrate(id, &old, &message.row);
            }
        }
        (self.events, self.timers) = (events, timers);
    }

    /// A row of `old` as a row of the schema that took its place.
    fn migrate(&mut self, id: SchemaId, old: &Schema, row: &[u32]) -> Box<[u32]> {
        let kept = self.registry[id].keep(old.decode(row, &self.arena));
        self.encode(id, &kept.into()).unwrap_or_else(|_| self.defaults[id.index()].clone())
    }
}
