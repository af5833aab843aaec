//! Finds the fields of components that name entities or files, as their schemas declare them.

use serde_json::Value;
use trefoil_core::{Kind, Registry, Role, Schema};

use crate::model::{Components, Entity, Scene};
use crate::problem::{At, ENTITIES};

/// The schema of the component that a file may list under `name`.
pub(crate) fn component<'a>(registry: &'a Registry, name: &str) -> Option<&'a Schema> {
    registry.get(name).filter(|schema| is_listable(schema))
}

pub(crate) fn is_listable(schema: &Schema) -> bool {
    schema.role == Role::Component && !schema.internal
}

/// Visits an entity's own components, and then those of each of its overrides.
pub(crate) fn component_sets<'a>(
    entity: &'a Entity,
    at: &At,
    mut visit: impl FnMut(&'a Components, &At),
) {
    visit(&entity.components, &at.key("components"));
    for (child, components) in &entity.overrides {
        if let Some(components) = components.as_object() {
            visit(components, &at.key("overrides").key(child));
        }
    }
}

/// Visits every value of the kind `wanted` that a scene gives, in a list or not.
pub(crate) fn in_scene<'a>(
    scene: &'a Scene,
    registry: &Registry,
    wanted: &Kind,
    mut visit: impl FnMut(&Schema, &'a Value, &At),
) {
    // Few fields qualify, so this is quicker to search than the registry.
    let candidates: Vec<_> = (registry.schemas().iter().filter(|schema| is_listable(schema)))
        .flat_map(|schema| schema.fields.iter().map(move |field| (schema, field)))
        .filter(|(_, field)| holds(&field.kind, wanted))
        .collect();
    for (index, entity) in scene.entities.iter().enumerate() {
        component_sets(entity, &ENTITIES.index(index), |components, at| {
            for (name, fields) in components {
                for (schema, field) in candidates.iter().filter(|(schema, _)| schema.name == *name)
                {
                    if let Some(value) = fields.get(&field.name) {
                        let mut visit = |value, at: &At| visit(schema, value, at);
                        leaves(value, &at.key(name).key(&field.name), &mut visit);
                    }
                }
            }
        });
    }
}

/// Replaces each entity reference for which `rename` gives a new id.
pub(crate) fn remap(
    components: &mut Components,
    registry: &Registry,
    rename: &dyn Fn(&str) -> Option<String>,
) {
    for (name, fields) in components {
        let Some(schema) = component(registry, name) else { continue };
        for field in schema.fields.iter().filter(|field| holds(&field.kind, &Kind::Entity)) {
            if let Some(value) = fields.get_mut(&field.name) {
                rename_leaves(value, rename);
            }
        }
    }
}

fn holds(kind: &Kind, wanted: &Kind) -> bool {
    match kind {
        Kind::List { item } => holds(item, wanted),
        _ => kind == wanted,
    }
}

fn leaves<'a>(value: &'a Value, at: &At, visit: &mut dyn FnMut(&'a Value, &At)) {
    match value {
        Value::Array(items) => {
            for (index, item) in items.iter().enumerate() {
                leaves(item, &at.index(index), visit);
            }
        }
        _ => visit(value, at),
    }
}

fn rename_leaves(value: &mut Value, rename: &dyn Fn(&str) -> Option<String>) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(|item| rename_leaves(item, rename)),
        Value::String(id) => {
            if let Some(new) = rename(id) {
                *id = new;
            }
        }
        _ => {}
    }
}
