//! `saves.json`: the steps that bring an older save up to date. A save's version is the number of
//! the first step that it has not been through.

use serde_json::{Map, Value};
use trefoil_core::{Kind, World};

use crate::{Contents, SaveFault};

pub(crate) const PATH: &str = "saves.json";

/// The keys of a step, in the order in which they are applied, each with an example of an entry.
pub(crate) const KEYS: [(&str, &str); 6] = [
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
        self.rewrite_ids(world, &renew);
    }

    /// Visits every id by which it names an entity.
    pub(crate) fn rewrite_ids(&mut self, world: &World, renew: &dyn Fn(&mut String)) {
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
