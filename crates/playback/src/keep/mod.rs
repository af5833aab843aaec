//! What was done by hand in a run, as changes that its level can take. They are measured against
//! the level as it is afterwards, so one that was made to the file meanwhile is never overwritten
//! unseen.

mod net;

use std::collections::BTreeMap;

use serde::Serialize;
use serde_json::{Map, Value, json};
use trefoil_core::{Blueprint, EntityId, Registry, World};
use trefoil_document::Command;
use trefoil_engine::Game;

use self::net::{Component, Net, Touched};
use crate::hand::Step;
use crate::labels::{differing, in_fields, value_of};

/// All that was done by hand in a run that has ended.
pub struct Leftovers {
    net: Net,
    /// The names of the steps that were made in another level.
    elsewhere: Vec<String>,
    /// The entities that were touched, as the run began with them.
    began: BTreeMap<String, Blueprint>,
}

/// One thing that can be kept or left, apart from the others.
#[derive(Debug, Default, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Change {
    /// The label of its entity.
    pub entity: String,
    /// The entity's name, or else its label.
    pub name: String,
    /// Such as `Transform.position`, `Name` or `Deleted`.
    pub what: String,
    /// The value that the level has, and the one that it would get.
    pub values: Option<(Value, Value)>,
    /// Whether the level's value is no longer the one that the run began with.
    pub is_contested: bool,
    /// Why the level cannot take it.
    pub obstacle: Option<String>,
    /// What makes it. Those of several changes go into one transaction in the order of the list.
    pub commands: Vec<Command>,
}

impl Leftovers {
    pub(crate) fn new(steps: Vec<Step>, game: &Game) -> Self {
        let (mut net, mut elsewhere) = (Net::default(), Vec::new());
        for step in steps {
            match step.is_elsewhere {
                true => elsewhere.push(step.name),
                false => step.deeds.into_iter().for_each(|deed| net.add(deed)),
            }
        }
        let began = game.entities.iter().filter(|it| net.touched.contains_key(&it.id));
        Self { began: began.map(|it| (it.id.clone(), it.clone())).collect(), net, elsewhere }
    }

    /// The changes that would make a difference to `level`, a world that has not ticked.
    pub fn changes(&self, level: &World) -> Vec<Change> {
        let (mut changes, mut deletions) = (Vec::new(), Vec::new());
        for made in self.net.made.iter().filter(|it| !it.commands.is_empty()) {
            let of_prefab = made.prefab.as_ref().map(|path| format!("New instance of {path}"));
            let mut change = Change {
                what: of_prefab.unwrap_or_else(|| "New entity".to_owned()),
                commands: made.commands.clone(),
                ..about(&made.id, &made.name)
            };
            // It has been kept already, or else the file has come to use its id.
            change.obstacle = level.find(&made.id).map(|_| "The level has this id now.".to_owned());
            changes.push(change);
        }
        for (label, touched) in &self.net.touched {
            match level.find(label) {
                Some(id) if touched.parent.is_none() && self.goes_with_an_ancestor(level, id) => {}
                Some(id) if touched.is_deleted => deletions.push(Change {
                    what: "Deleted".to_owned(),
                    commands: vec![Command::Delete { entity: label.clone() }],
                    ..about(label, &level.describe(id).name)
                }),
                Some(id) => self.list(&level.describe(id), touched, level.registry(), &mut changes),
                None if touched.is_deleted => {}
                None => changes.push(self.lost(label, touched)),
            }
        }
        // A child goes before its parent, which would take it along.
        deletions.sort_by_key(|it| {
            std::cmp::Reverse(level.find(&it.entity).map(|id| level.ancestors(id).count()))
        });
        changes.append(&mut deletions);
        for change in changes.iter_mut().filter(|it| it.obstacle.is_none()) {
            let is_lost = |label: &String| level.find(label).is_none() && !self.net.has_made(label);
            let mut named = change.commands.iter().flat_map(|it| mentions(it, level.registry()));
            let lost = named.find(is_lost);
            change.obstacle =
                lost.map(|it| format!("It names {it}, which the level does not have."));
        }
        changes.extend(self.elsewhere.iter().map(|name| Change {
            what: name.clone(),
            obstacle: Some("A script had loaded another level by then.".to_owned()),
            ..about("", "Another level")
        }));
        changes
    }

    /// What was moved out of a deleted entity does not go with it, and nor does what is below that.
    fn goes_with_an_ancestor(&self, level: &World, id: EntityId) -> bool {
        let mut above = level.ancestors(id).filter_map(|it| self.net.touched.get(&level.label(it)));
        above.find(|it| it.is_deleted || it.parent.is_some()).is_some_and(|it| it.is_deleted)
    }

    fn list(&self, now: &Blueprint, touched: &Touched, registry: &Registry, to: &mut Vec<Change>) {
        let (entity, began) = (&now.id, self.began.get(&now.id).unwrap_or(now));
        let mut add = |what: String, values: Option<[Value; 3]>, command| {
            if values.as_ref().is_none_or(|[_, old, new]| old != new) {
                to.push(Change {
                    what,
                    is_contested: values.as_ref().is_some_and(|[first, old, _]| first != old),
                    values: values.map(|[_, old, new]| (old, new)),
                    commands: vec![command],
                    ..about(entity, &now.name)
                });
            }
        };
        if let Some(name) = &touched.name {
            let command = Command::Rename { entity: Some(entity.clone()), name: name.clone() };
            add("Name".into(), Some([&began.name, &now.name, name].map(|it| json!(it))), command);
        }
        if let Some(parent) = &touched.parent {
            let command = Command::Reparent { entity: entity.clone(), parent: parent.clone() };
            let values = [&began.parent, &now.parent, parent].map(|it| json!(it));
            add("Parent".into(), Some(values), command);
        }
        for (name, Component { is_removed, is_new, fields }) in &touched.components {
            let (entity, component) = (entity.clone(), name.clone());
            match (now.components.get(name), is_removed) {
                (None, true) => {}
                (Some(_), true) => {
                    add(
                        format!("{name} removed"),
                        None,
                        Command::RemoveComponent { entity, component },
                    );
                }
                (None, false) => {
                    let given = Map::from_iter(
                        fields.iter().map(|(name, it)| (name.clone(), it.0.clone())),
                    );
                    let fields = differing(registry, name, &given.into(), &Value::Null);
                    add(
                        format!("{name} added"),
                        None,
                        Command::AddComponent { entity, component, fields },
                    );
                }
                (old, false) => {
                    let known = registry.get(name).into_iter().flat_map(|it| &it.fields);
                    for field in known.filter(|it| !it.read_only) {
                        let (value, is_reset) = match fields.get(&field.name) {
                            Some((value, is_reset)) => (field.kind.canonical(value), *is_reset),
                            None if *is_new => (value_of(field, None), false),
                            None => continue,
                        };
                        let first = value_of(field, began.components.get(name));
                        let values = [first, value_of(field, old), value.clone()];
                        let what = format!("{name}.{}", field.name);
                        let (entity, component, field) =
                            (entity.clone(), name.clone(), field.name.clone());
                        let command = match is_reset {
                            true => Command::ResetField { entity, component, field },
                            false => Command::SetField { entity, component, field, value },
                        };
                        add(what, Some(values), command);
                    }
                }
            }
        }
    }

    /// What was done to an entity that the level does not have.
    fn lost(&self, label: &str, touched: &Touched) -> Change {
        let began = self.began.get(label);
        let parts =
            [touched.name.as_ref().map(|_| "Name"), touched.parent.as_ref().map(|_| "Parent")];
        let parts =
            parts.into_iter().flatten().chain(touched.components.keys().map(String::as_str));
        let obstacle = match began {
            Some(_) => "It was deleted from the level during Play.",
            None => "The game spawned it, so the level does not have it.",
        };
        Change {
            what: Vec::from_iter(parts).join(", "),
            obstacle: Some(obstacle.to_owned()),
            ..about(label, began.map_or("", |it| &it.name))
        }
    }
}

fn about(label: &str, name: &str) -> Change {
    let name = if name.is_empty() { label } else { name };
    Change { entity: label.to_owned(), name: name.to_owned(), ..Change::default() }
}

/// The entities that a command makes another refer to.
fn mentions(command: &Command, registry: &Registry) -> Vec<String> {
    let (parent, components) = match command.clone() {
        Command::Create { parent, components, .. } => (parent, Vec::from_iter(components)),
        Command::Reparent { parent, .. } => (parent, Vec::new()),
        Command::AddComponent { component, fields, .. } => (None, vec![(component, fields.into())]),
        Command::SetField { component, field, value, .. } => {
            (None, vec![(component, json!({ field: value }))])
        }
        _ => (None, Vec::new()),
    };
    let mut labels = Vec::from_iter(parent);
    for (name, mut fields) in components {
        in_fields(registry, &name, &mut fields, &mut |it| {
            labels.extend(it.as_str().map(str::to_owned))
        });
    }
    labels
}
