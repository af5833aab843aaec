//! Entities as JSON: making them from a flattened level or prefab, and describing them.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::schemas::WorldStore;
use crate::{Batch, Diagnostic, EntityId, Kind, Name, Parent, Record, World};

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

    /// An entity with every field spelled out, and other entities named by their labels.
    pub fn describe(&self, id: EntityId) -> Blueprint {
        let shown = self.schemas_of(id).iter().filter(|&&schema| !self.registry[schema].internal);
        let components = shown.map(|&schema_id| {
            let schema = &self.registry[schema_id];
            let mut fields = self.decode(schema_id, self.row(id, schema_id).unwrap_or_default());
            for (field, value) in schema.fields.iter().zip(fields.values_mut()) {
                field.kind.rewrite(&Kind::Entity, value, &mut |value| {
                    if let Some(id) = value.as_u64() {
                        *value = self.label(EntityId(id as u32)).into();
                    }
                });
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

    pub(super) fn prepare_as(
        &mut self,
        blueprints: &[Blueprint],
        keep_ids: bool,
    ) -> Result<Batch, Diagnostic> {
        let ids = self.reserve_many(blueprints.len())?;
        self.encode_all(blueprints, keep_ids, &ids).inspect_err(|_| self.release(&ids))
    }

    /// The rows of `blueprints`, for entities that will have `ids`.
    pub(super) fn encode_all(
        &mut self,
        blueprints: &[Blueprint],
        keep_ids: bool,
        ids: &[EntityId],
    ) -> Result<Batch, Diagnostic> {
        let names = blueprints.iter().map(|blueprint| blueprint.id.as_str());
        let newcomers: BTreeMap<&str, EntityId> = names.zip(ids.iter().copied()).collect();
        let mut batch = Batch::default();
        for (blueprint, &id) in blueprints.iter().zip(ids) {
            self.encode_entity(blueprint, keep_ids, &newcomers, &mut batch)?;
            batch.ids.push(id);
        }
        Ok(batch)
    }

    fn encode_entity(
        &mut self,
        blueprint: &Blueprint,
        keep_id: bool,
        newcomers: &BTreeMap<&str, EntityId>,
        batch: &mut Batch,
    ) -> Result<(), Diagnostic> {
        let index = batch.ids.len();
        if keep_id || !blueprint.name.is_empty() {
            let id = self.arena.add_text(if keep_id { &blueprint.id } else { "" });
            let name = Name { id, name: self.arena.add_text(&blueprint.name) };
            batch.push(index, self.id_of::<Name>(), name.words());
        }
        if let Some(parent) = &blueprint.parent {
            let entity = newcomers.get(parent.as_str()).copied().or_else(|| self.find(parent));
            let entity = entity.ok_or_else(|| {
                let cause = format!("The parent \"{parent}\" does not exist.");
                Diagnostic::error("T0204", cause, "Use the id of an entity in the level.")
            })?;
            batch.push(index, self.id_of::<Parent>(), Parent { entity }.words());
        }
        let mut store = WorldStore { arena: &mut self.arena, newcomers, level: &self.by_level_id };
        for (name, fields) in &blueprint.components {
            let schema = self.registry.component(name)?;
            let row = batch.push(index, schema, &self.defaults[schema.index()]);
            self.registry[schema].encode(fields, row, &mut store)?;
        }
        Ok(())
    }
}
