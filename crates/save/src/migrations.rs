//! `saves.json`: the steps that bring an older save up to date. A save's version is the number of
//! the first step that it has not been through.

use serde_json::{Map, Value};
use trefoil_core::{Finding, Invalid, Kind, Severity, Surroundings, World, suggest};

use crate::{Contents, SaveFault};

const PATH: &str = "saves.json";

/// The keys of a step, in the order in which they are applied, each with an example of an entry.
const KEYS: [(&str, &str); 6] = [
    ("levels", r#""scenes/old.level.json": "scenes/new.level.json""#),
    ("entities", r#""old-id": "new-id""#),
    ("components", r#""Old": "New", or "Old": null to drop it"#),
    ("fields", r#""Quest.old": "new", or "Quest.old": null to drop it"#),
    ("values", r#""Hero.mood": { "glad": "happy" }"#),
    ("scale", r#""Health.current": 10"#),
];

fn steps(world: &World) -> &[Value] {
    let steps = world.definitions().get(PATH).and_then(|it| it["migrations"].as_array());
    steps.map_or(&[], Vec::as_slice)
}

/// The version of the saves that the game writes.
pub(crate) fn version(world: &World) -> u32 {
    steps(world).len() as u32 + 1
}

impl Contents {
    /// Takes the save through each step that it lacks. Its `version` stays what it was.
    pub fn migrate(&mut self, world: &World) -> Result<(), SaveFault> {
        let due = steps(world).get(self.version.saturating_sub(1) as usize..);
        let mut moves = Vec::new();
        for step in due.ok_or(SaveFault::Newer)? {
            if step["in"].as_str().is_some_and(|level| level != self.level) {
                continue;
            }
            let [levels, entities, components, fields, values, scale] =
                KEYS.map(|(key, _)| step[key].as_object().cloned().unwrap_or_default());
            if let Some(level) = levels.get(&self.level).and_then(Value::as_str) {
                level.clone_into(&mut self.level);
            }
            for holder in self.holders() {
                rename(holder, &|name| components.get(name));
                for (name, record) in holder.iter_mut() {
                    let Value::Object(record) = record else { continue };
                    rename(record, &|field| fields.get(&format!("{name}.{field}")));
                    for (field, value) in record {
                        let place = format!("{name}.{field}");
                        convert(
                            value,
                            values.get(&place),
                            scale.get(&place).and_then(Value::as_f64),
                        );
                    }
                }
            }
            moves.push(entities);
        }
        // Only the schemas of today say which fields name entities, so ids change last.
        moves.iter().filter(|it| !it.is_empty()).for_each(|it| self.rename_entities(world, it));
        Ok(())
    }

    fn rename_entities(&mut self, world: &World, new_ids: &Map<String, Value>) {
        // The children of a prefab's instance have its id before theirs.
        let renew = |id: &mut String| {
            let mut ends = [id.len()].into_iter().chain(id.rmatch_indices('/').map(|it| it.0));
            let found = ends.find_map(|end| Some((end, new_ids.get(&id[..end])?.as_str()?)));
            found.inspect(|&(end, new)| id.replace_range(..end, new));
        };
        self.gone.iter_mut().for_each(renew);
        for entity in self.changed.iter_mut().chain(&mut self.added) {
            renew(&mut entity.id);
            renew(&mut entity.parent);
        }
        for (name, record) in self.holders().flatten() {
            let Some(schema) = world.registry().get(name) else { continue };
            for field in schema.fields.iter().filter(|it| it.kind.holds(&Kind::Entity)) {
                let Some(value) = record.get_mut(&field.name) else { continue };
                field.kind.rewrite(&Kind::Entity, value, &mut |value| {
                    if let Value::String(id) = value {
                        renew(id);
                    }
                });
            }
        }
    }
}

/// Renames all members at once, so that two can swap. One whose new name is `null` is dropped.
fn rename<'a>(members: &mut Map<String, Value>, new_name: &dyn Fn(&str) -> Option<&'a Value>) {
    for (name, value) in std::mem::take(members) {
        match new_name(&name) {
            None => _ = members.entry(name).or_insert(value),
            Some(Value::String(new)) => _ = members.insert(new.clone(), value),
            Some(_) => {}
        }
    }
}

fn convert(value: &mut Value, table: Option<&Value>, factor: Option<f64>) {
    if table.is_none() && factor.is_none() {
        return;
    }
    let key = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    match (value, table.and_then(|it| it.get(key))) {
        (value, Some(new)) => *value = new.clone(),
        (Value::Array(items), _) => items.iter_mut().for_each(|it| convert(it, table, factor)),
        (value, _) => {
            if let Some((number, factor)) = value.as_f64().zip(factor) {
                *value = (number * factor).into();
            }
        }
    }
}

/// What is wrong with `saves.json`. Names are not checked, since a later step may change them again.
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
