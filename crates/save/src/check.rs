//! Finds what is wrong with `saves.json`, and with the save points of a level.

use serde_json::Value;
use trefoil_core::{
    Diagnostic, Finding, Invalid, Registry, Severity, Surroundings, World, suggest,
};
use trefoil_physics::Collider;

use crate::SavePoint;
use crate::migrations::{KEYS, PATH};
use crate::requests::check_slot;

/// Once, in the first tick, which is what `trefoil check` runs.
pub(crate) fn check_points(world: &mut World) {
    if world.tick() > 0 {
        return;
    }
    for id in world.ids::<SavePoint>() {
        let slot = world.get::<SavePoint>(id).map(|point| check_slot(world, point.slot));
        if let Some(Err(problem)) = slot {
            world.report_on::<SavePoint>(id, problem);
        } else if !world.get::<Collider>(id).is_some_and(|it| it.trigger.get()) {
            let cause =
                format!("{} has a SavePoint and no trigger, so it never saves.", world.label(id));
            let remedy = "Give it a Collider with \"trigger\": true.";
            world.report_on::<SavePoint>(id, Diagnostic::warning("T1705", cause, remedy));
        }
    }
}

/// What is wrong with `saves.json`.
pub fn check(around: Surroundings) -> Vec<Finding> {
    let mut faults = Vec::new();
    for (key, steps) in around.definitions[PATH].as_object().into_iter().flatten() {
        let found = match (key.as_str(), steps) {
            ("migrations", Value::Array(steps)) => {
                let each = steps.iter().map(check_step).enumerate();
                each.flat_map(|(at, all)| all.into_iter().map(move |it| it.under_index(at)))
                    .collect()
            }
            ("migrations", _) => vec![fault("The migrations are not a list.", "Write [].")],
            _ => vec![fault(format!("There is no key {key:?}."), suggest(key, ["migrations"]))],
        };
        faults.extend(found.into_iter().map(|it| (Severity::Error, it.under_key(key))));
    }
    if faults.is_empty() {
        let steps =
            around.definitions[PATH]["migrations"].as_array().map_or(&[][..], Vec::as_slice);
        for at in 0..steps.len() {
            let ends = dead_ends(&steps[at..], around.registry).into_iter();
            faults.extend(
                ends.map(|it| (Severity::Warning, it.under_index(at).under_key("migrations"))),
            );
        }
    }
    faults
}

/// The names that the first of `steps` leads to, that the game lacks, and that no later step changes.
fn dead_ends(steps: &[Value], registry: &Registry) -> Vec<Invalid> {
    let is_changed =
        |key: &str, name: &str| steps[1..].iter().any(|it| it[key].get(name).is_some());
    let mut faults = Vec::new();
    for key in ["components", "fields", "values", "scale"] {
        for (name, value) in steps[0][key].as_object().into_iter().flatten() {
            let (owner, field) = name.split_once('.').unzip();
            let (owner, field) = match (key, value.as_str()) {
                ("components", Some(new)) => (new, None),
                ("fields", Some(new)) => (owner.unwrap_or_default(), Some(new)),
                ("components" | "fields", None) => continue,
                _ => (owner.unwrap_or_default(), field),
            };
            let place = field.map_or(owner.to_owned(), |field| format!("{owner}.{field}"));
            if is_changed("components", owner) || is_changed("fields", &place) {
                continue;
            }
            let remedy = match (registry.get(owner), field) {
                (None, _) => suggest(owner, registry.schemas().iter().map(|it| it.name.as_str())),
                (Some(schema), Some(field)) if schema.field(field).is_none() => {
                    suggest(field, schema.fields.iter().map(|it| it.name.as_str()))
                }
                _ => continue,
            };
            let cause = format!("The game has no {place}, so this would lose what players saved.");
            faults.push(fault(cause, remedy).under_key(name).under_key(key));
        }
    }
    faults
}

fn check_step(step: &Value) -> Vec<Invalid> {
    let Some(step) = step.as_object() else {
        return vec![fault(
            "A migration is not an object.",
            "Write {} for one that changes nothing.",
        )];
    };
    let mut faults = Vec::new();
    for (key, entries) in step.iter().filter(|(key, _)| *key != "note") {
        if key == "in" {
            let fault =
                || fault("\"in\" is not a path.", "Give the path of a level.").under_key(key);
            faults.extend((!entries.is_string()).then(fault));
            continue;
        }
        let Some((_, example)) = KEYS.iter().find(|it| it.0 == key) else {
            let remedy = suggest(key, KEYS.iter().map(|it| it.0));
            faults.push(fault(format!("A migration has no {key:?}."), remedy).under_key(key));
            continue;
        };
        let refuse = |what: &str| {
            fault(
                format!("{what} does not fit a migration's {key}."),
                format!("Write {{ {example} }}."),
            )
        };
        let Some(entries) = entries.as_object() else {
            faults.push(refuse("This").under_key(key));
            continue;
        };
        for (name, value) in entries {
            let is_field = name.split('.').count() == 2;
            let is_name = value.is_null() || value.as_str().is_some_and(|it| !it.contains('.'));
            let fits = match key.as_str() {
                "levels" | "entities" => value.is_string(),
                "components" => is_name,
                "fields" => is_field && is_name,
                "values" => is_field && value.is_object(),
                _ => is_field && value.is_number(),
            };
            if !fits {
                faults.push(refuse(&format!("The entry {name:?}")).under_key(name).under_key(key));
            }
        }
    }
    faults
}

fn fault(cause: impl Into<String>, remedy: impl Into<String>) -> Invalid {
    Invalid::new("T1702", cause, remedy)
}
