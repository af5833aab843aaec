//! Structural changes. Each is checked when a script asks for it, so that a mistake has a line,
//! and is made when the system returns, in the order of asking.

use trefoil_core::{Batch, EntityId, SchemaId, World};

use crate::Engine;

pub(super) enum Change {
    Spawn(Batch),
    Add { entity: EntityId, schema: SchemaId, row: Box<[u32]> },
    Remove { entity: EntityId, schema: SchemaId },
    Tag { entity: EntityId, tag: String, is_wanted: bool },
    Reparent { entity: EntityId, parent: Option<EntityId>, keeps_pose: bool },
    Destroy(EntityId),
}

impl Change {
    /// A change to an entity that is gone by now does nothing.
    pub fn apply(self, world: &mut World) {
        match self {
            Self::Spawn(batch) => world.commit(batch),
            Self::Add { entity: EntityId::RESOURCES, .. }
            | Self::Tag { entity: EntityId::RESOURCES, .. } => {}
            Self::Add { entity, schema, row } => world.insert_row(entity, schema, &row),
            Self::Remove { entity, schema } => world.remove_row(entity, schema),
            Self::Tag { entity, tag, is_wanted } => world.set_tag(entity, &tag, is_wanted),
            Self::Reparent { entity, parent, keeps_pose } => {
                // An earlier change of the same system can have closed a circle.
                if let Err(circle) = world.check_parent(entity, parent) {
                    return world.report(circle);
                }
                let reparent = if keeps_pose { World::attach } else { World::set_parent };
                _ = reparent(world, entity, parent);
            }
            Self::Destroy(entity) => world.destroy(entity),
        }
    }
}

impl Engine {
    /// Calls off what the running system has queued. Ids that it took are spent all the same.
    pub(super) fn cancel_changes(&mut self) {
        let mut cancelled = Vec::new();
        for change in self.bridge.changes.drain(..) {
            if let Change::Spawn(batch) = change {
                let doomed: Vec<_> = batch.ids().map(Change::Destroy).collect();
                cancelled.push(Change::Spawn(batch));
                cancelled.extend(doomed);
            }
        }
        self.bridge.changes = cancelled;
    }
}
