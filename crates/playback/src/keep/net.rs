//! What many steps come to in the end: the last word on each field, and what was made or deleted.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;
use trefoil_document::Command;

use crate::hand::Deed;
use crate::labels::instances;

#[derive(Default)]
pub(super) struct Net {
    /// By the id of a new entity whose parent is not new.
    pub made: Vec<Made>,
    /// The entities that were there before, by label.
    pub touched: BTreeMap<String, Touched>,
    /// For each new entity, its place in `made`.
    groups: BTreeMap<String, usize>,
}

/// A new entity, with the new ones below it and all that was done to them since.
pub(super) struct Made {
    pub id: String,
    pub name: String,
    pub prefab: Option<String>,
    /// Empty if it has been deleted again.
    pub commands: Vec<Command>,
}

#[derive(Default)]
pub(super) struct Touched {
    pub is_deleted: bool,
    pub name: Option<String>,
    pub parent: Option<Option<String>>,
    pub components: BTreeMap<String, Component>,
}

#[derive(Default)]
pub(super) struct Component {
    pub is_removed: bool,
    /// Whether it was added by hand, so that a field which is not here has its default.
    pub is_new: bool,
    /// Each value, and whether it came of a reset.
    pub fields: BTreeMap<String, (Value, bool)>,
}

impl Net {
    /// Whether a new entity that still stands has this label.
    pub fn has_made(&self, label: &str) -> bool {
        self.group(label).is_some()
    }

    pub fn add(&mut self, Deed { command, reset_to }: Deed) {
        if let Command::Create { id: Some(id), name, parent, prefab, .. } = &command {
            let group = parent.as_deref().and_then(|it| self.group(it)).unwrap_or_else(|| {
                let (id, name, prefab) = (id.clone(), name.clone(), prefab.clone());
                self.made.push(Made { id, name, prefab, commands: Vec::new() });
                self.made.len() - 1
            });
            self.groups.insert(id.clone(), group);
            return self.made[group].commands.push(command);
        }
        let Some(label) = subject(&command).map(str::to_owned) else { return };
        if let Some(group) = self.group(&label) {
            let is_top = label == self.made[group].id;
            let is_deleted = is_top && matches!(command, Command::Delete { .. });
            let survivor = if is_deleted { self.moved_out(group) } else { None };
            let made = &mut self.made[group];
            match &command {
                Command::Delete { .. } if is_top => match survivor {
                    Some(heading) => (made.id, made.name, made.prefab) = heading,
                    None => return made.commands.clear(),
                },
                Command::Rename { name, .. } if is_top => made.name.clone_from(name),
                _ => {}
            }
            return made.commands.push(command);
        }
        let touched = self.touched.entry(label).or_default();
        let components = &mut touched.components;
        match command {
            Command::Delete { .. } => touched.is_deleted = true,
            Command::Rename { name, .. } => touched.name = Some(name),
            Command::Reparent { parent, .. } => touched.parent = Some(parent),
            Command::AddComponent { component, fields, .. } => {
                let fields = fields.into_iter().map(|(name, it)| (name, (it, false))).collect();
                components.insert(component, Component { is_removed: false, is_new: true, fields });
            }
            Command::RemoveComponent { component, .. } => {
                components
                    .insert(component, Component { is_removed: true, ..Component::default() });
            }
            Command::SetField { component, field, value, .. } => {
                components.entry(component).or_default().set(field, value, false);
            }
            Command::ResetField { component, field, .. } => {
                components.entry(component).or_default().set(field, reset_to, true);
            }
            _ => {}
        }
    }

    /// The id, name and prefab of one that was made below a group's top and has left it since.
    fn moved_out(&self, group: usize) -> Option<(String, String, Option<String>)> {
        let Made { id: top, commands, .. } = &self.made[group];
        let mut outside = BTreeSet::new();
        for command in commands {
            match command {
                Command::Reparent { entity, parent }
                    if parent.as_deref().and_then(|it| self.group(it)) != Some(group) =>
                {
                    outside.insert(entity);
                }
                Command::Reparent { entity, .. } | Command::Delete { entity } => {
                    outside.remove(entity);
                }
                _ => {}
            }
        }
        commands.iter().find_map(|command| match command {
            Command::Create { id: Some(id), name, prefab, .. }
                if id != top && outside.contains(id) =>
            {
                Some((id.clone(), name.clone(), prefab.clone()))
            }
            _ => None,
        })
    }

    fn group(&self, label: &str) -> Option<usize> {
        let mut ids = [label].into_iter().chain(instances(label).map(|it| it.0));
        let group = ids.find_map(|id| self.groups.get(id).copied());
        group.filter(|&group| !self.made[group].commands.is_empty())
    }
}

impl Component {
    fn set(&mut self, field: String, value: Value, is_reset: bool) {
        self.is_removed = false;
        self.fields.insert(field, (value, is_reset));
    }
}

/// The entity that a command changes.
fn subject(command: &Command) -> Option<&str> {
    match command {
        Command::Rename { entity, .. } => entity.as_deref(),
        Command::Delete { entity }
        | Command::Reparent { entity, .. }
        | Command::AddComponent { entity, .. }
        | Command::RemoveComponent { entity, .. }
        | Command::SetField { entity, .. }
        | Command::ResetField { entity, .. } => Some(entity),
        _ => None,
    }
}
