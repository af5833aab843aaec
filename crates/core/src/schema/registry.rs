//! Every schema and engine call of a game, by name and by number.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::admit::refuse;
use crate::{Diagnostic, Invalid, Role, Schema, suggest};

const MAX_SCHEMAS: usize = 4096;

/// A schema's place in its [`Registry`]. It stays the same when a script redeclares the schema.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct SchemaId(pub u32);

impl SchemaId {
    /// The id as an index into arrays that follow the registry's order.
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// What a call gives back, with the name of the record.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "count", content = "record", rename_all = "camelCase")]
pub enum Returns {
    /// `null`.
    Nothing,
    /// One record.
    One(String),
    /// A record or `null`.
    Optional(String),
    /// A list of records.
    Many(String),
}

/// The declaration of something that scripts can ask the engine to do.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Call {
    /// `group.verb`, such as `physics.raycast`.
    pub name: String,
    /// What the call does.
    pub doc: String,
    /// The name of the record that holds the arguments.
    pub arguments: String,
    /// What the call gives back.
    pub returns: Returns,
}

/// The schemas and calls of a game: the engine's first, then those of its scripts.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Registry {
    schemas: Vec<Schema>,
    calls: Vec<Call>,
    #[serde(skip)]
    by_name: BTreeMap<String, SchemaId>,
    #[serde(skip)]
    built_in: usize,
}

impl Registry {
    /// Every schema; an id is an index into this.
    pub fn schemas(&self) -> &[Schema] {
        &self.schemas
    }

    /// Every schema with its id.
    pub fn iter(&self) -> impl Iterator<Item = (SchemaId, &Schema)> {
        (0..).map(SchemaId).zip(&self.schemas)
    }

    /// The schemas that scripts declared.
    pub fn scripted(&self) -> &[Schema] {
        &self.schemas[self.built_in..]
    }

    /// Every call.
    pub fn calls(&self) -> &[Call] {
        &self.calls
    }

    /// The id of the schema called `name`.
    pub fn id(&self, name: &str) -> Option<SchemaId> {
        self.by_name.get(name).copied()
    }

    /// The schema called `name`.
    pub fn get(&self, name: &str) -> Option<&Schema> {
        self.id(name).map(|id| &self[id])
    }

    /// The component that a file or a script may put on an entity under `name`.
    pub fn component(&self, name: &str) -> Result<SchemaId, Invalid> {
        let fits = |schema: &Schema| schema.role == Role::Component && !schema.internal;
        self.id(name).filter(|&id| fits(&self[id])).ok_or_else(|| {
            let known = self.schemas.iter().filter(|schema| fits(schema));
            let remedy = match self.get(name).map(|schema| schema.role) {
                Some(Role::Resource) => format!("{name} is a resource, which no entity has."),
                Some(Role::Event) => format!("{name} is an event, which no entity has."),
                _ => suggest(name, known.map(|schema| schema.name.as_str())),
            };
            Invalid::new("T0206", format!("There is no component \"{name}\"."), remedy)
        })
    }

    /// Checks a script's schema, and puts its defaults in canonical form.
    pub(crate) fn admit(&self, schema: &Schema) -> Result<Schema, Diagnostic> {
        let name = &schema.name;
        match self.id(name) {
            Some(id) if id.index() < self.built_in => {
                refuse(format!("The engine already has a {name}."), "Choose another name.")
            }
            None if self.schemas.len() == MAX_SCHEMAS => {
                let cause = format!("{name} is one more than the {MAX_SCHEMAS} schemas allowed.");
                refuse(cause, "Merge some of them.")
            }
            _ => schema.admitted(),
        }
    }

    /// Adds a schema, or replaces the one of its name.
    pub(crate) fn put(&mut self, schema: Schema) -> SchemaId {
        if let Some(id) = self.id(&schema.name) {
            self.schemas[id.index()] = schema;
            return id;
        }
        let id = SchemaId(self.schemas.len() as u32);
        self.by_name.insert(schema.name.clone(), id);
        self.schemas.push(schema);
        id
    }

    /// Protects every schema so far from being redeclared by a script.
    pub(crate) fn seal(&mut self) {
        self.built_in = self.schemas.len();
    }

    pub(crate) fn put_call(&mut self, call: Call) {
        self.calls.push(call);
    }
}

impl std::ops::Index<SchemaId> for Registry {
    type Output = Schema;

    #[inline]
    fn index(&self, id: SchemaId) -> &Schema {
        &self.schemas[id.index()]
    }
}
