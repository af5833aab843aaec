//! Structural changes. Each is checked when a script asks for it, so that a mistake has a line,
//! and is made when the system returns, in the order of asking.

use serde::Deserialize;
use serde_json::{Map, Value};
use trefoil_core::{Batch, Blueprint, Diagnostic, EntityId, SchemaId, World, suggest};

use crate::Engine;

pub(super) enum Change {
    Spawn { batch: Batch, parent: Option<EntityId> },
    Add { entity: EntityId, schema: SchemaId, row: Box<[u32]> },
    Remove { entity: EntityId, schema: SchemaId },
    Destroy(EntityId),
}

impl Change {
    /// A change to an entity that is gone by now does nothing.
    pub fn apply(self, world: &mut World) {
        match self {
            Self::Spawn { batch, parent } => {
                let root = batch.ids().next();
                world.commit(batch);
                // A child whose parent was destroyed first goes the way of its siblings.
                if let Some(root) = root
                    && parent.is_some()
                    && world.set_parent(root, parent).is_err()
                {
                    world.destroy(root);
                }
            }
            Self::Add { entity: EntityId::RESOURCES, .. } => {}
            Self::Add { entity, schema, row } => world.insert_row(entity, schema, &row),
            Self::Remove { entity, schema } => world.remove_row(entity, schema),
            Self::Destroy(entity) => world.destroy(entity),
        }
    }
}

/// One entity, or a prefab with `components` laid over those of its root.
#[derive(Deserialize)]
pub(super) struct Spawn {
    prefab: Option<String>,
    components: Map<String, Value>,
    name: String,
    parent: Option<EntityId>,
}

impl Engine {
    /// Queues a spawn, and gives the id of its root.
    pub(super) fn queue_spawn(&mut self, spawn: Spawn) -> Result<EntityId, Diagnostic> {
        let mut blueprints = match &spawn.prefab {
            Some(path) => self.prefab(path)?.to_vec(),
            None => vec![Blueprint { id: "spawned".to_owned(), ..Blueprint::default() }],
        };
        let root = &mut blueprints[0];
        if !spawn.name.is_empty() {
            root.name = spawn.name;
        }
        for (name, fields) in spawn.components {
            match (root.components.entry(name).or_insert(Value::Null), fields) {
                (Value::Object(base), Value::Object(fields)) => base.extend(fields),
                (base, fields) => *base = fields,
            }
        }
        let batch = self.world.prepare(&blueprints)?;
        let id = batch.ids().next().unwrap_or(EntityId::NONE);
        self.bridge.changes.push(Change::Spawn { batch, parent: spawn.parent });
        Ok(id)
    }

    /// Calls off what the running system has queued. Ids that it took are spent all the same.
    pub(super) fn cancel_changes(&mut self) {
        let mut cancelled = Vec::new();
        for change in self.bridge.changes.drain(..) {
            if let Change::Spawn { batch, .. } = change {
                let doomed: Vec<_> = batch.ids().map(Change::Destroy).collect();
                cancelled.push(Change::Spawn { batch, parent: None });
                cancelled.extend(doomed);
            }
        }
        self.bridge.changes = cancelled;
    }

    /// The blueprints of a prefab, of which there is at least one.
    fn prefab(&self, path: &str) -> Result<&[Blueprint], Diagnostic> {
        let prefabs = &self.game.prefabs;
        prefabs.get(path).filter(|prefab| !prefab.is_empty()).map(Vec::as_slice).ok_or_else(|| {
            let remedy = suggest(path, prefabs.keys().map(String::as_str));
            Diagnostic::error("T0311", format!("There is no prefab \"{path}\"."), remedy)
        })
    }
}
