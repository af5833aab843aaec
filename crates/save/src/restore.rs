//! From a save to a world: the level as its file now has it, with the save laid over it.

use std::collections::BTreeMap;

use serde_json::{Map, Value};
use trefoil_core::glam::IVec3;
use trefoil_core::prelude::*;
use trefoil_core::{Blueprint, Kind, Role, SchemaId};

use crate::Contents;
use crate::contents::Saved;

/// How many of the things that a save holds in vain are named.
const MOST_NAMED: usize = 8;

impl Contents {
    /// Puts the save in place, between two ticks. `blueprints` are those of its level, if it has
    /// one. After an error in the level, the world is as it was.
    pub fn restore(&self, world: &mut World, blueprints: &[Blueprint]) -> Result<(), Diagnostic> {
        let mut restore = Restore { world, spawned: BTreeMap::new(), unused: Vec::new() };
        if !self.level.is_empty() {
            restore.level(self, blueprints)?;
        }
        for (name, fields) in &self.resources {
            restore.write(EntityId::RESOURCES, name, fields, true);
        }
        if !restore.unused.is_empty() {
            let cause =
                format!("The game has no place for the save's {}.", restore.unused.join(", "));
            let remedy = "If that was renamed or removed, say so in a migration in saves.json.";
            world.report(Diagnostic::warning("T1703", cause, remedy));
        }
        Ok(())
    }
}

struct Restore<'a> {
    world: &'a mut World,
    /// By their ids in the save.
    spawned: BTreeMap<&'a str, EntityId>,
    unused: Vec<String>,
}

impl<'a> Restore<'a> {
    fn level(&mut self, save: &'a Contents, blueprints: &[Blueprint]) -> Result<(), Diagnostic> {
        self.world.enter_level(&save.level, blueprints, &[])?;
        self.world.end_level();
        if save.origin != [0; 3] {
            self.world.shift_origin(IVec3::from_array(save.origin));
        }
        let registry = self.world.registry();
        let resources = registry.iter().filter(|(_, it)| it.role == Role::Resource && it.persist);
        for schema in Vec::from_iter(resources.map(|(schema, _)| schema)) {
            self.reset(schema);
        }
        // Every entity is made before any is filled in, since each may name any other.
        save.added.iter().try_for_each(|saved| self.make(saved))?;
        let entities = Vec::from_iter(save.changed.iter().chain(&save.added));
        let entities =
            Vec::from_iter(entities.iter().filter_map(|it| Some((self.find(&it.id)?, *it))));
        let moved = || entities.iter().filter_map(|(id, it)| Some((*id, it.parent.as_deref()?)));
        // First out and then in, or a child that became its parent's parent would be a cycle.
        moved().try_for_each(|(id, _)| self.world.set_parent(id, None))?;
        for (id, parent) in moved() {
            // An edit to the level may have made it a cycle after all.
            _ = self.world.set_parent(id, self.find(parent));
        }
        for id in &save.gone {
            self.world.find(id).inspect(|&id| self.world.destroy(id));
        }
        for (id, saved) in entities {
            for (name, fields) in &saved.components {
                self.write(id, name, fields, false);
            }
        }
        Ok(())
    }

    /// Gives a resource its defaults, but for the fields that only the engine writes.
    fn reset(&mut self, schema: SchemaId) {
        let mut row = self.world.default_row(schema).to_vec();
        let now = self.world.row(EntityId::RESOURCES, schema).unwrap_or(&row).to_vec();
        for (_, words) in self.world.registry()[schema].layout().filter(|it| it.0.read_only) {
            row[words.clone()].copy_from_slice(&now[words]);
        }
        self.world.insert_row(EntityId::RESOURCES, schema, &row);
    }

    fn make(&mut self, saved: &'a Saved) -> Result<(), Diagnostic> {
        let bare =
            [Blueprint { id: saved.id.clone(), name: saved.name.clone(), ..Blueprint::default() }];
        if saved.id.starts_with('#') {
            let batch = self.world.prepare(&bare)?;
            self.spawned.extend(batch.ids().map(|id| (saved.id.as_str(), id)));
            self.world.commit(batch);
        } else if self.world.find(&saved.id).is_none() {
            self.world.load(&bare)?;
        }
        Ok(())
    }

    fn find(&self, id: &str) -> Option<EntityId> {
        let found = self.spawned.get(id).copied().or_else(|| self.world.find(id));
        found.filter(|&id| self.world.is_alive(id))
    }

    /// Writes each of `fields` that the schema called `name` still has and accepts.
    fn write(&mut self, id: EntityId, name: &str, fields: &Value, is_resource: bool) {
        let (registry, role) =
            (self.world.registry(), if is_resource { Role::Resource } else { Role::Component });
        let fits = |&it: &SchemaId| registry[it].role == role && !registry[it].internal;
        let schema = registry.id(name).filter(fits);
        match (schema, fields) {
            _ if !self.world.is_alive(id) => {}
            (Some(schema), Value::Object(fields)) => {
                let kept = self.keep(schema, fields);
                let row = self.world.row(id, schema).unwrap_or(self.world.default_row(schema));
                let mut row = row.to_vec();
                if self.world.encode_over(schema, &kept.into(), &mut row).is_ok() {
                    self.world.insert_row(id, schema, &row);
                }
            }
            (Some(schema), _) if !is_resource => self.world.remove_row(id, schema),
            (None, Value::Object(_)) => self.note_unused(name.to_owned()),
            _ => {}
        }
    }

    fn keep(&mut self, schema: SchemaId, fields: &Map<String, Value>) -> Map<String, Value> {
        let declared = &self.world.registry()[schema];
        let mut kept = fields.clone();
        kept.retain(|name, value| {
            let Some(field) = declared.field(name).filter(|it| !it.read_only) else { return false };
            field.kind.rewrite(&Kind::Entity, value, &mut |value| {
                *value = value.as_str().and_then(|id| self.find(id)).map(|id| id.0).into();
            });
            true
        });
        let kept = declared.keep(kept);
        let lost = fields.keys().filter(|name| !kept.contains_key(*name));
        for name in Vec::from_iter(lost.map(|name| format!("{}.{name}", declared.name))) {
            self.note_unused(name);
        }
        kept
    }

    fn note_unused(&mut self, name: String) {
        if self.unused.len() < MOST_NAMED && !self.unused.contains(&name) {
            self.unused.push(name);
        }
    }
}
