//! Checks what is inside components against their schemas. How entities refer to each other is
//! for [`crate::link`].

use std::collections::HashSet;

use trefoil_core::{Diagnostic, InputMap, Registry, Role, nearest};

use crate::code;
use crate::model::{Entity, Project, Scene};
use crate::problem::{At, ENTITIES, Problems};
use crate::read::wrong_type;
use crate::references::{component, component_sets, is_listable};

/// The project's input map, or the usual one in place of a faulty one.
pub(crate) fn input(project: &Project, problems: &mut Problems) -> InputMap {
    let read = project.input.as_ref().map(InputMap::from_json);
    read.and_then(|read| read.map_err(|fault| problems.invalid(&At::Root.key("input"), fault)).ok())
        .unwrap_or_default()
}

pub(crate) fn components(scene: &Scene, registry: &Registry, problems: &mut Problems) {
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
                        for fault in schema.check(fields) {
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

/// A name close to a known one is taken for a slip, and is an error. Any other may belong to a
/// script or a plugin that is not here, and is a warning.
pub(crate) fn unknown_component(name: &str, registry: &Registry) -> Diagnostic {
    if let Some(schema) = registry.get(name) {
        let what = match schema.role {
            Role::Component => "kept by the engine itself",
            Role::Resource => "a resource",
            Role::Event => "an event",
            Role::Record => "part of an engine call",
        };
        let cause = format!("{name} is {what}, so a file cannot put it on an entity.");
        return Diagnostic::error(code::UNKNOWN_COMPONENT, cause, "Remove it.");
    }
    let cause = format!("There is no component {name:?}.");
    let known = registry.schemas().iter().filter(|schema| is_listable(schema));
    match nearest(name, known.map(|schema| schema.name.as_str())) {
        Some(near) => {
            Diagnostic::error(code::UNKNOWN_COMPONENT, cause, format!("Did you mean {near:?}?"))
        }
        None => {
            let remedy = "Declare it in a script with defineComponent, or remove it. \
                          Until then it stays in the file and has no effect.";
            Diagnostic::warning(code::UNKNOWN_COMPONENT, cause, remedy)
        }
    }
}
