//! Entities as people and files name them. The engine reads an id of the level, and takes any other
//! entity by its number.

use serde_json::{Map, Value};
use trefoil_core::{Field, Kind, Registry, World};

fn number(label: &str) -> Option<u32> {
    label.strip_prefix('#')?.parse().ok()
}

/// Each id that `label` could be a prefab's child of, with the rest of it.
pub(crate) fn instances(label: &str) -> impl Iterator<Item = (&str, &str)> {
    label.rmatch_indices('/').map(|(slash, _)| (&label[..slash], &label[slash..]))
}

/// Visits every reference to an entity in the fields of a component.
pub(crate) fn in_fields(
    registry: &Registry,
    component: &str,
    fields: &mut Value,
    visit: &mut dyn FnMut(&mut Value),
) {
    for field in registry.get(component).into_iter().flat_map(|schema| &schema.fields) {
        if let Some(value) = fields.get_mut(&field.name) {
            field.kind.rewrite(&Kind::Entity, value, visit);
        }
    }
}

/// Turns the label of a spawned entity into its number, unless `is_id` says that it is an id.
pub(crate) fn to_number(reference: &mut Value, is_id: impl Fn(&str) -> bool) {
    if let Some(number) = reference.as_str().filter(|label| !is_id(label)).and_then(number) {
        *reference = number.into();
    }
}

/// The fields of a component as the engine takes them.
pub(crate) fn for_engine(world: &World, component: &str, mut fields: Value) -> Value {
    let is_id = |label: &str| world.find(label).is_some();
    in_fields(world.registry(), component, &mut fields, &mut |it| to_number(it, is_id));
    fields
}

/// The fields that a person can write, in their canonical form.
pub(crate) fn writable(registry: &Registry, component: &str, fields: &Value) -> Map<String, Value> {
    let known = registry.get(component).into_iter().flat_map(|schema| &schema.fields);
    let value = |field: &Field| (field.name.clone(), value_of(field, Some(fields)));
    known.filter(|field| !field.read_only).map(value).collect()
}

/// What `fields` gives a field, or else its default, in the canonical form.
pub(crate) fn value_of(field: &Field, fields: Option<&Value>) -> Value {
    field.kind.canonical(fields.and_then(|it| it.get(&field.name)).unwrap_or(&field.default))
}

/// The writable fields of `fields` that are not as `base` has them.
pub(crate) fn differing(
    registry: &Registry,
    component: &str,
    fields: &Value,
    base: &Value,
) -> Map<String, Value> {
    let (mut fields, base) =
        (writable(registry, component, fields), writable(registry, component, base));
    fields.retain(|name, value| base.get(name) != Some(value));
    fields
}
