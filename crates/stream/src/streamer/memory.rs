//! Makes and removes the entities of a group, and remembers how play had changed them.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use serde_json::Value;
use trefoil_core::prelude::*;
use trefoil_core::{Blueprint, Registry};
use trefoil_physics::Joint;
use trefoil_save::Contents;

use super::origin;
use crate::{cost, references};

/// How the entities that are not in the world differ from their level. An entity that play never
/// changed takes no room, and nor does one that is in the world.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Memory {
    /// By an entity's label, the JSON of its `Contents`.
    records: BTreeMap<String, String>,
    /// The sum of their hashes.
    hash: u64,
}

impl Memory {
    pub fn hash(&self) -> u64 {
        self.hash
    }

    /// Makes the entities of a group as they were last seen.
    pub fn bring(&mut self, world: &mut World, mut blueprints: Vec<Blueprint>) {
        let mut changes = None;
        for record in blueprints.iter().filter_map(|it| self.take(&it.id)) {
            changes.get_or_insert_with(Contents::default).merge(record);
        }
        let is_jointed = blueprints.iter().any(|it| it.components.contains_key("Joint"));
        // One that was brought from another level stands in for the level's own.
        blueprints.retain(|it| world.find(&it.id).is_none());
        let made = make(world, blueprints).and_then(|is_made| {
            let Some(changes) = changes.filter(|_| is_made) else { return Ok(()) };
            if is_jointed {
                // A door that was left open must have its hinge from when it was shut.
                trefoil_physics::make_joints(world);
            }
            changes.lay_over(world)
        });
        made.unwrap_or_else(|problem| world.report(problem));
    }

    /// Removes the entities of a group, with whatever was spawned under them.
    pub fn put_away(&mut self, world: &mut World, blueprints: &[Blueprint]) {
        for blueprint in blueprints {
            // A joint that has lost its other end would come back with none, which is the world.
            let has_let_go = |&id: &EntityId| {
                let other = world.get::<Joint>(id).and_then(|it| it.connected.some());
                other.is_some_and(|it| !world.is_alive(it))
            };
            if let Some(id) = world.find(&blueprint.id).filter(has_let_go) {
                world.remove::<Joint>(id);
            }
            if let Some(changes) = Contents::of_entity(world, blueprint) {
                self.add(blueprint.id.clone(), changes);
            }
        }
        for blueprint in blueprints {
            world.find(&blueprint.id).inspect(|&id| world.destroy(id));
        }
    }

    pub fn bring_spawned(&mut self, world: &mut World, label: &str) {
        if let Some(Err(problem)) = self.take(label).map(|whole| whole.lay_over(world)) {
            world.report(problem);
        }
    }

    pub fn put_away_spawned(&mut self, world: &mut World, root: EntityId) {
        self.add(world.label(root), Contents::of_spawned(world, root));
        world.destroy(root);
    }

    /// What it takes to bring back something that was spawned.
    pub fn cost_of(&self, label: &str) -> u32 {
        let bytes = self.records.get(label).map_or(0, String::len) as u32;
        cost::SPAWNED_ENTITY + bytes / cost::JSON_BYTES_PER_UNIT
    }

    pub fn add(&mut self, label: String, mut changes: Contents) {
        self.take(&label).into_iter().for_each(|earlier| changes.merge(earlier));
        let json = serde_json::to_string(&changes).expect("a save is JSON");
        self.hash = self.hash.wrapping_add(hash_of(&label, &json));
        self.records.insert(label, json);
    }

    pub fn all(&self) -> impl Iterator<Item = Contents> {
        self.records.values().map(|json| parse(json))
    }

    pub fn shift(&mut self, registry: &Registry, offset: Vec3) {
        for (label, json) in std::mem::take(self).records {
            let mut changes = parse(&json);
            changes.shift(registry, offset);
            self.add(label, changes);
        }
    }

    fn take(&mut self, label: &str) -> Option<Contents> {
        let json = self.records.remove(label)?;
        self.hash = self.hash.wrapping_sub(hash_of(label, &json));
        Some(parse(&json))
    }
}

fn parse(json: &str) -> Contents {
    serde_json::from_str(json).unwrap_or_default()
}

fn hash_of(label: &str, json: &str) -> u64 {
    Digest::default().text(label).text(json).finish()
}

/// Makes entities as their level would have left them by now. What they refer to may have been
/// destroyed, and so may their folder, which took them along: it then gives false.
fn make(world: &mut World, mut blueprints: Vec<Blueprint>) -> Result<bool, Diagnostic> {
    let ids: BTreeSet<String> = blueprints.iter().map(|it| it.id.clone()).collect();
    let is_lost = |id: &str| !ids.contains(id) && world.find(id).is_none();
    if blueprints.iter().any(|it| it.parent.as_deref().is_some_and(is_lost)) {
        return Ok(false);
    }
    for blueprint in &mut blueprints {
        let other = blueprint.components.get("Joint").and_then(|it| it["connected"].as_str());
        if other.is_some_and(is_lost) {
            blueprint.components.shift_remove("Joint");
        }
        references::rewrite(blueprint, world.registry(), &mut |value| {
            if value.as_str().is_some_and(is_lost) {
                *value = Value::Null;
            }
        });
    }
    world.load(&blueprints)?;
    let offset = origin(world);
    for id in blueprints.iter().filter(|_| offset != Vec3::ZERO).map(|it| &it.id) {
        world.find(id).inspect(|&id| shift(world, id, offset));
    }
    Ok(true)
}

fn shift(world: &mut World, id: EntityId, offset: Vec3) {
    if world.parent(id).is_none() {
        let transform = world.get::<Transform>(id).copied().unwrap_or_default();
        world.insert(id, Transform { position: transform.position - offset, ..transform });
    }
    for schema in world.schemas_of(id).to_vec() {
        let mut row = world.row(id, schema).unwrap_or_default().to_vec();
        world.registry()[schema].shift_points(&mut row, offset);
        world.insert_row(id, schema, &row);
    }
}
