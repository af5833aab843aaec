//! Checks what is inside components against their schemas. How entities refer to each other is
//! for [`crate::link`].

use std::collections::HashSet;

use serde_json::Value;
use trefoil_core::{Diagnostic, InputMap, Kind, Registry, Schema};

use crate::code;
use crate::model::{Entity, Project, Scene};
use crate::problem::{At, ENTITIES, Problems};
use crate::read::wrong_type;
use crate::references::{component, component_sets};
use crate::unknown::unknown_component;

/// How far from 1 a rotation's length may be: enough for numbers rounded to one decimal.
const LENGTH_TOLERANCE: f64 = 0.1;

/// The project's input map, or the usual one in place of a faulty one.
pub(crate) fn input(project: &Project, problems: &mut Problems) -> InputMap {
    let read = project.input.as_ref().map(InputMap::from_json);
    read.and_then(|read| read.map_err(|fault| problems.invalid(&At::Root.key("input"), fault)).ok())
        .unwrap_or_default()
}

pub(crate) fn quality(project: &Project, problems: &mut Problems) {
    if !project.quality.is_null() {
        for fault in trefoil_quality::overrides::check(&project.quality) {
            problems.invalid(&At::Root.key("quality"), fault);
        }
    }
}

/// Returns the names of the components that no schema knows.
pub(crate) fn components(
    scene: &Scene,
    registry: &Registry,
    problems: &mut Problems,
) -> HashSet<String> {
    // One plugin that is not installed would otherwise be reported on every entity that uses it.
    let mut unknown = HashSet::new();
    for (index, entity) in scene.entities.iter().enumerate() {
        let at = ENTITIES.index(index);
        overrides(entity, &at.key("overrides"), problems);
        component_sets(entity, &at, |components, at| {
            for (name, fields) in components {
                match component(registry, name) {
                    Some(_) if fields.is_null() && entity.prefab.is_some() => {}
                    Some(schema) => {
                        let faults = schema.check(fields);
                        if faults.is_empty() {
                            rotations(schema, fields, &at.key(name), problems);
                        }
                        for fault in faults {
                            problems.invalid(&at.key(name), fault);
                        }
                    }
                    None if unknown.insert(name) => {
                        problems.push(&at.key(name), unknown_component(name, registry));
                    }
                    None => {}
                }
            }
        });
    }
    unknown.into_iter().cloned().collect()
}

fn overrides(entity: &Entity, at: &At, problems: &mut Problems) {
    if entity.prefab.is_none() && !entity.overrides.is_empty() {
        problems.error(code::SHAPE, at, || {
            let cause = format!("The entity {:?} has overrides, but no prefab.", entity.id);
            (cause, "Add \"prefab\": PATH, or remove the overrides.".to_owned())
        });
    }
    for (child, components) in entity.overrides.iter().filter(|(_, value)| !value.is_object()) {
        wrong_type(components, "an object", &at.key(child), problems);
    }
}

/// Warns of quaternions that were not meant as such: `[0, 90, 0, 1]` is a half turn.
fn rotations(schema: &Schema, fields: &Value, at: &At, problems: &mut Problems) {
    for (name, value) in fields.as_object().into_iter().flatten() {
        let Some(parts) = value.as_array().filter(|parts| parts.len() == 4) else { continue };
        let length = parts.iter().filter_map(Value::as_f64).map(|x| x * x).sum::<f64>().sqrt();
        if (length - 1.0).abs() > LENGTH_TOLERANCE
            && schema.field(name).is_some_and(|field| field.kind == Kind::Quat)
        {
            let cause = format!("{}.{name} has length {length:.2}, not 1.", schema.name);
            let remedy = "Write a unit quaternion, [x, y, z, w], not angles: a quarter turn \
                          about Y is [0, 0.7071, 0, 0.7071].";
            problems.push(&at.key(name), Diagnostic::warning(code::ROTATION, cause, remedy));
        }
    }
}
