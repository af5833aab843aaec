//! Points as the level has them. A script can shift the game's origin, but never the level's.

use serde_json::Value;
use trefoil_core::{Field, Kind, Origin, World, number};
use trefoil_document::Command;

/// `command`, with the points that it would have if the origin had not been shifted.
pub(super) fn unshifted(world: &World, mut command: Command) -> Command {
    let origin = world.resource::<Origin>().get().to_array();
    if origin == [0; 3] {
        return command;
    }
    let is_top =
        |label: &str| world.find_labelled(label).is_some_and(|id| world.parent(id).is_none());
    let restore = |is_top: bool, component: &str, name: &str, value: &mut Value| {
        if let Some(field) = world.registry().get(component).and_then(|it| it.field(name)) {
            add(origin, field, is_top && (component, name) == ("Transform", "position"), value);
        }
    };
    match &mut command {
        Command::SetField { entity, component, field, value } => {
            restore(is_top(entity), component, field, value);
        }
        Command::AddComponent { entity, component, fields } => {
            for (name, value) in fields {
                restore(is_top(entity), component, name, value);
            }
        }
        Command::Create { parent, components, .. } => {
            for (component, fields) in components {
                for (name, value) in fields.as_object_mut().into_iter().flatten() {
                    restore(parent.is_none(), component, name, value);
                }
            }
        }
        _ => {}
    }
    command
}

fn add(origin: [i32; 3], field: &Field, is_position: bool, value: &mut Value) {
    if let Kind::Record { fields } = &field.kind {
        for field in fields {
            if let Some(value) = value.get_mut(&field.name) {
                add(origin, field, false, value);
            }
        }
    } else if is_position || field.world_point {
        for (part, by) in value.as_array_mut().into_iter().flatten().zip(origin) {
            if let Some(shifted) = part.as_f64() {
                *part = number((shifted + f64::from(by)) as f32);
            }
        }
    }
}
