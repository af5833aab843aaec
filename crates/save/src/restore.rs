//! From a save to a world: the level as its file now has it, with the save laid over it.

use std::collections::BTreeMap;

use serde_json::{Map, Value};
use trefoil_core::glam::IVec3;
use trefoil_core::prelude::*;
use trefoil_core::{Blueprint, Kind, Role, SchemaId};

use crate::Contents;
use crate::capture::is_the_games;
use crate::contents::Saved;

/// How many of the things that a save holds in vain are named.
const MOST_NAMED: usize = 8;

impl Contents {
    /// Puts the save in place, between two ticks. `blueprints` are those of its level, if it has
    /// one. After an error in the level, the world is as it was.
    pub fn restore(&self, world: &mut World, blueprints: &[Blueprint]) -> Result<(), Diagnostic> {
        let mut restore = Restore::new(world, false);
        if !self.level.is_empty() {
            restore.level(self, blueprints)?;
        }
        for (name, fields) in &self.resources {
            restore.write(EntityId::RESOURCES, name, fields, Part::Resource);
        }
        restore.finish();
        Ok(())
    }

    /// Lays what was kept of [absent](Self::of_entity) entities over them, now that they are back.
    pub fn lay_over(&self, world: &mut World) -> Result<(), Diagnostic> {
        let mut restore = Restore::new(world, true);
        restore.entities(self)?;
        restore.finish();
        Ok(())
    }
}

/// What some fields of a save are of.
#[derive(Clone, Copy)]
enum Part {
    Resource,
    Changed,
    Added,
}

struct Restore<'a> {
    world: &'a mut World,
    /// By their ids in the save.
    spawned: BTreeMap<&'a str, EntityId>,
    unused: Vec<String>,
    /// Whether it was taken from this world, whose spawned entities it may then name.
    is_of_this_run: bool,
}

impl<'a> Restore<'a> {
    fn new(world: &'a mut World, is_of_this_run: bool) -> Self {
        Self { world, spawned: BTreeMap::new(), unused: Vec::new(), is_of_this_run }
    }

    fn finish(self) {
        if !self.unused.is_empty() {
            let cause = format!("The game has no place for the save's {}.", self.unused.join(", "));
            let remedy = "If that was renamed or removed, say so in a migration in saves.json.";
            self.world.report(Diagnostic::warning("T1703", cause, remedy));
        }
    }

    fn level(&mut self, save: &'a Contents, blueprints: &[Blueprint]) -> Result<(), Diagnostic> {
        self.world.enter_level(&save.level, blueprints, &[])?;
        self.world.end_level();
        if save.origin != [0; 3] {
            self.world.shift_origin(IVec3::from_array(save.origin));
        }
        // A door that was saved open must have its hinge from when it was shut.
        trefoil_physics::make_joints(self.world);
        let resources = self.world.registry().iter().filter(|(_, it)| it.role == Role::Resource);
        let saved = resources.filter(|(_, it)| it.persist && is_the_games(it));
        for schema in Vec::from_iter(saved.map(|(schema, _)| schema)) {
            let row = self.world.default_row(schema).to_vec();
            self.world.insert_row(EntityId::RESOURCES, schema, &row);
        }
        self.entities(save)
    }

    fn entities(&mut self, save: &'a Contents) -> Result<(), Diagnostic> {
        // Every entity is made before any is filled in, since each may name any other.
        save.added.iter().try_for_each(|saved| self.make(saved))?;
        let entities = save.changed.iter().chain(&save.added);
        let entities = Vec::from_iter(entities.filter_map(|it| Some((self.find(&it.id)?, it))));
        let moved = || entities.iter().filter(|(_, saved)| saved.reparented);
        // First out and then in, or a child that became its parent's parent would be a cycle.
        moved().try_for_each(|&(id, _)| self.world.set_parent(id, None))?;
        for &(id, saved) in moved() {
            // An edit to the level may have made it a cycle after all.
            _ = self.world.set_parent(id, self.find(&saved.parent));
        }
        for id in &save.gone {
            self.world.find(id).inspect(|&id| self.world.destroy(id));
        }
        for &(id, saved) in &entities {
            saved.changed.iter().for_each(|(name, it)| self.write(id, name, it, Part::Changed));
            saved.added.iter().for_each(|(name, it)| self.write(id, name, it, Part::Added));
        }
        entities.iter().for_each(|&(id, saved)| self.keep_in_place(id, saved));
        Ok(())
    }

    /// Puts an entity where it was in the world, if its `Transform` now counts from another parent.
    fn keep_in_place(&mut self, id: EntityId, saved: &Saved) {
        let parent = self.find(&saved.parent);
        let is_same =
            self.world.parent(id) == parent && parent.is_some() != saved.parent.is_empty();
        if let Some(pose) = saved.pose.filter(|_| !is_same && self.world.is_alive(id)) {
            let (position, rotation) = (Vec3::from_slice(&pose), Quat::from_slice(&pose[3..]));
            let pose = Transform { position, rotation, ..self.world.pose(id) };
            self.world.set_pose(id, pose.normalized());
        }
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
        let found = self.spawned.get(id).copied().or_else(|| match self.is_of_this_run {
            true => self.world.find_labelled(id),
            false => self.world.find(id),
        });
        found.filter(|&id| self.world.is_alive(id))
    }

    /// Writes each of `fields` that the schema called `name` still has and accepts.
    fn write(&mut self, id: EntityId, name: &str, fields: &Value, part: Part) {
        let registry = self.world.registry();
        let schema = registry.id(name).filter(|&it| match (&registry[it], part) {
            (schema, Part::Resource) => schema.role == Role::Resource && is_the_games(schema),
            (schema, _) => schema.role == Role::Component && !schema.internal,
        });
        let Some(schema) = schema else {
            if fields.is_object() {
                self.note_unused(name.to_owned());
            }
            return;
        };
        let row = self.world.row(id, schema);
        let mut row = match part {
            _ if !self.world.is_alive(id) => return,
            Part::Changed if fields.is_null() => return self.world.remove_row(id, schema),
            // The level no longer gives it this component.
            Part::Changed if row.is_none() => return,
            _ => row.unwrap_or(self.world.default_row(schema)).to_vec(),
        };
        let kept = fields.as_object().map(|fields| self.keep(schema, fields)).unwrap_or_default();
        if self.world.encode_over(schema, &kept.into(), &mut row).is_ok() {
            self.world.insert_row(id, schema, &row);
        }
    }

    fn keep(&mut self, schema: SchemaId, fields: &Map<String, Value>) -> Map<String, Value> {
        let declared = &self.world.registry()[schema];
        let mut kept = fields.clone();
        kept.retain(|name, value| {
            let Some(field) = declared.field(name) else { return false };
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
