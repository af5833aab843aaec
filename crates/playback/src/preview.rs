//! Values that are shown during a drag. They lie over the world between ticks and are lifted before
//! anything simulates, so they are in no log and change nothing that follows.

use serde_json::json;
use trefoil_core::{EntityId, Kind, SchemaId, World};
use trefoil_document::Command;

#[derive(Default)]
pub(crate) struct Preview {
    commands: Vec<Command>,
    /// The rows that it has written over, in the order of the writing.
    covered: Vec<(EntityId, SchemaId, Vec<u32>)>,
}

impl Preview {
    pub fn show(&mut self, world: &mut World, commands: Vec<Command>) {
        self.lift(world);
        self.commands = commands;
        self.lay(world);
    }

    pub fn lift(&mut self, world: &mut World) {
        for (id, schema, row) in self.covered.drain(..).rev() {
            world.insert_row(id, schema, &row);
        }
    }

    pub fn lay(&mut self, world: &mut World) {
        self.covered.extend(self.commands.iter().filter_map(|command| write(world, command)));
    }
}

/// Only plain words can be put back without a trace: a string, a list or an entity leaves one.
fn write(world: &mut World, command: &Command) -> Option<(EntityId, SchemaId, Vec<u32>)> {
    let Command::SetField { entity, component, field, value } = command else { return None };
    let (id, schema) = (world.find_labelled(entity)?, world.registry().id(component)?);
    let kind = &world.registry()[schema].field(field).filter(|it| !it.read_only)?.kind;
    if kind.is_handle() || matches!(kind, Kind::Record { .. }) {
        return None;
    }
    let old = world.row(id, schema)?.to_vec();
    let mut row = old.clone();
    world.encode_over(schema, &json!({ field: value }), &mut row).ok()?;
    world.insert_row(id, schema, &row);
    Some((id, schema, old))
}
