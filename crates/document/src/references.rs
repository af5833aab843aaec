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

/// Visits every value of the kind `wanted` that a scene gives, at any depth.
pub(crate) fn in_scene<'a>(
    scene: &'a Scene,
    registry: &Registry,
    wanted: &Kind,
    mut visit: impl FnMut(&Schema, &'a Value, &At),
) {
    // Few fields qualify, so this is quicker to search than the registry.
    let candidates: Vec<_> = (registry.schemas().iter().filter(|schema| is_listable(schema)))
        .flat_map(|schema| schema.fields.iter().map(move |field| (schema, field)))
        .filter(|(_, field)| field.kind.holds(wanted))
        .collect();
    for (index, entity) in scene.entities.iter().enumerate() {
        component_sets(entity, &ENTITIES.index(index), |components, at| {
            for (name, fields) in components {
                for (schema, field) in candidates.iter().filter(|(schema, _)| schema.name == *name)
                {
                    if let Some(value) = fields.get(&field.name) {
                        let mut visit = |value, at: &At| visit(schema, value, at);
                        let at = at.key(name);
                        leaves(&field.kind, wanted, value, &at.key(&field.name), &mut visit);
                    }
                }
            }
        });
    }
}

/// Replaces each entity reference for which `rename` gives a new id.
pub fn remap(
    components: &mut Components,
    registry: &Registry,
    rename: &dyn Fn(&str) -> Option<String>,
) {
    for (name, fields) in components {
        let Some(schema) = component(registry, name) else { continue };
        for field in schema.fields.iter().filter(|field| field.kind.holds(&Kind::Entity)) {
            if let Some(value) = fields.get_mut(&field.name) {
                field.kind.rewrite(&Kind::Entity, value, &mut |value| {
                    if let Some(new) = value.as_str().and_then(rename) {
                        *value = new.into();
                    }
                });
            }
        }
    }
}

fn leaves<'a>(
    kind: &Kind,
    wanted: &Kind,
    value: &'a Value,
    at: &At,
    visit: &mut dyn FnMut(&'a Value, &At),
) {
    match (kind, value) {
        _ if kind == wanted => visit(value, at),
        (Kind::List { item }, Value::Array(items)) => {
            for (index, value) in items.iter().enumerate() {
                leaves(item, wanted, value, &at.index(index), visit);
            }
        }
        (_, Value::Object(members)) => {
            for (key, value) in members {
                kind.member(key).inspect(|kind| leaves(kind, wanted, value, &at.key(key), visit));
            }
        }
        _ => {}
    }
}
