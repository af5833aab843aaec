//! Entities as JSON: making them from a flattened level or prefab, and describing them.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::schemas::WorldStore;
use crate::{Diagnostic, EntityId, Kind, Parent, Record, SchemaId, Text, World, component};

component! {
    /// What people and files call an entity.
    pub struct Name [internal, persist, replicate] {
        /// The entity's id in the level. Empty for one that was spawned during play.
        id: Text = Text::EMPTY => read_only(),
        /// The name shown to people. It need not be unique.
        name: Text = Text::EMPTY => read_only(),
    }
}

/// One entity as data, with any prefab already expanded.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Blueprint {
    /// What `parent` and entity fields call it; unique among the blueprints made together.
    pub id: String,
    /// The name shown to people.
    pub name: String,
    /// The id of its parent, which may come later in the list.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub parent: Option<String>,
    /// For each component by name, an object of its fields.
    pub components: Map<String, Value>,
}

type Rows = Vec<(SchemaId, Box<[u32]>)>;

/// Entities that have their ids and were checked, and wait for [`World::commit`] in the same tick.
#[must_use = "the ids are lost unless the batch is committed"]
pub struct Batch {
    entities: Vec<(EntityId, Rows)>,
}

impl Batch {
    /// The id of each entity, in the order of the blueprints.
    pub fn ids(&self) -> impl Iterator<Item = EntityId> {
        self.entities.iter().map(|&(id, _)| id)
    }
}

impl World {
    /// Makes the entities of a level, which can then be found by their ids.
    pub fn load(&mut self, blueprints: &[Blueprint]) -> Result<(), Diagnostic> {
        let batch = self.prepare_as(blueprints, true)?;
        self.commit(batch);
        Ok(())
    }

    /// Checks entities to spawn during play, and gives them ids. No storage moves, so a script may
    /// be in the middle of a query. The blueprints' own ids only link them to each other.
    pub fn prepare(&mut self, blueprints: &[Blueprint]) -> Result<Batch, Diagnostic> {
        self.prepare_as(blueprints, false)
    }

    /// Makes the entities of a batch.
    pub fn commit(&mut self, batch: Batch) {
        for (id, rows) in &batch.entities {
            let rows: Vec<_> = rows.iter().map(|(schema, row)| (*schema, &**row)).collect();
            self.place(*id, &rows);
        }
        for id in batch.ids() {
            if self.parent(id).is_some_and(|parent| !self.is_alive(parent)) {
                self.destroy(id);
            }
        }
    }

    /// The entity that has `id` in the level.
    pub fn find(&self, id: &str) -> Option<EntityId> {
        self.by_level_id.get(id).copied()
    }

    /// The entity called `name`; of several, the one with the lowest id.
    pub fn find_named(&self, name: &str) -> Option<EntityId> {
        let Text(name) = self.arena.find_text(name)?;
        self.by_name.range((name, EntityId(0))..=(name, EntityId::NONE)).next().map(|&(_, id)| id)
    }

    /// An entity's id in the level, or `#` and its number if it has none.
    pub fn label(&self, id: EntityId) -> String {
        match self.get::<Name>(id).map_or("", |name| self.arena.text(name.id)) {
            "" => format!("{id:?}"),
            level_id => level_id.to_owned(),
        }
    }

    /// An entity with every field spelled out, and other entities named by their labels.
    pub fn describe(&self, id: EntityId) -> Blueprint {
        let shown = self.schemas_of(id).iter().filter(|&&schema| !self.registry[schema].internal);
        let components = shown.map(|&schema_id| {
            let schema = &self.registry[schema_id];
            let mut fields = self.decode(schema_id, self.row(id, schema_id).unwrap_or_default());
            for (field, value) in schema.fields.iter().zip(fields.values_mut()) {
                self.label_entities(&field.kind, value);
            }
            (schema.name.clone(), fields.into())
        });
        Blueprint {
            id: self.label(id),
            name: self.get::<Name>(id).map_or("", |name| self.arena.text(name.name)).to_owned(),
            parent: self.parent(id).map(|parent| self.label(parent)),
            components: components.collect(),
        }
    }

    fn label_entities(&self, kind: &Kind, value: &mut Value) {
        match (kind, &mut *value) {
            (Kind::Entity, Value::Number(id)) => {
                *value = self.label(EntityId(id.as_u64().unwrap_or_default() as u32)).into();
            }
            (Kind::List { item }, Value::Array(items)) => {
                items.iter_mut().for_each(|value| self.label_entities(item, value));
            }
            _ => {}
        }
    }

    fn prepare_as(
        &mut self,
        blueprints: &[Blueprint],
        keep_ids: bool,
    ) -> Result<Batch, Diagnostic> {
        let mut ids = Vec::with_capacity(blueprints.len());
        let batch = self.encode_all(blueprints, keep_ids, &mut ids);
        if batch.is_err() {
            ids.into_iter().for_each(|id| self.allocator.release(id));
        }
        batch
    }

    fn encode_all(
        &mut self,
        blueprints: &[Blueprint],
        keep_ids: bool,
        ids: &mut Vec<EntityId>,
    ) -> Result<Batch, Diagnostic> {
        for _ in blueprints {
            ids.push(self.reserve()?);
        }
        let names = blueprints.iter().map(|blueprint| blueprint.id.as_str());
        let newcomers: BTreeMap<&str, EntityId> = names.zip(ids.iter().copied()).collect();
        let entities = blueprints
            .iter()
            .zip(ids.iter())
            .map(|(blueprint, &id)| Ok((id, self.encode_entity(blueprint, keep_ids, &newcomers)?)));
        Ok(Batch { entities: entities.collect::<Result<_, Diagnostic>>()? })
    }

    fn encode_entity(
        &mut self,
        blueprint: &Blueprint,
        keep_id: bool,
        newcomers: &BTreeMap<&str, EntityId>,
    ) -> Result<Rows, Diagnostic> {
        let mut rows = Rows::with_capacity(blueprint.components.len() + 2);
        if keep_id || !blueprint.name.is_empty() {
            let id = self.arena.add_text(if keep_id { &blueprint.id } else { "" });
            let name = Name { id, name: self.arena.add_text(&blueprint.name) };
            rows.push((self.id_of::<Name>(), name.words().into()));
        }
        if let Some(parent) = &blueprint.parent {
            let entity = newcomers.get(parent.as_str()).copied().or_else(|| self.find(parent));
            let entity = entity.ok_or_else(|| {
                let cause = format!("The parent \"{parent}\" does not exist.");
                Diagnostic::error("T0204", cause, "Use the id of an entity in the level.")
            })?;
            rows.push((self.id_of::<Parent>(), Parent { entity }.words().into()));
        }
        let mut store = WorldStore { arena: &mut self.arena, newcomers, level: &self.by_level_id };
        for (name, fields) in &blueprint.components {
            let schema = self.registry.component(name)?;
            let mut row = self.defaults[schema.index()].clone();
            self.registry[schema].encode(fields, &mut row, &mut store)?;
            rows.push((schema, row));
        }
        Ok(rows)
    }
}
