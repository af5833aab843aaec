//! Works out the patches for a command. Never changes the scene, and checks only what it needs
//! to find its target: values and links are checked on the transaction's result.

use std::collections::HashMap;

use serde_json::{Map, Value};
use trefoil_core::{Diagnostic, Registry, Severity};

use super::command::Command;
use super::lookup::{missing, owner, position, positions, subtree};
use super::patch::Patch;
use crate::link::MAX_PREFAB_ENTITIES;
use crate::load::Loader;
use crate::model::{Components, Entity, Scene};
use crate::problem::suggest;
use crate::ulid::Ulids;
use crate::unknown::{KEPT, unknown_component};
use crate::write::entity_text;
use crate::{code, references};

const MAX_COPIED_BYTES: usize = 64 << 20;

type Plan = Result<Vec<Patch>, Diagnostic>;

pub(super) struct Planner<'a> {
    pub loader: Loader<'a>,
    pub registry: &'a Registry,
    pub ids: &'a mut Ulids,
    /// The ids of the entities made so far.
    pub made: Vec<String>,
    /// How many bytes of entities have been duplicated so far.
    pub copied: usize,
}

/// Where one component of a command's target stands.
struct Slot<'a> {
    /// The components that the file gives the target.
    written: &'a mut Components,
    /// Whether the target gets this component from a prefab.
    inherited: bool,
}

impl Planner<'_> {
    pub fn plan(&mut self, command: Command, scene: &Scene) -> Plan {
        match command {
            Command::Create { id, name, parent, prefab, components } => {
                let id = id.unwrap_or_else(|| self.ids.make());
                if id.is_empty() {
                    return Err(refusal(
                        "An id cannot be empty.",
                        "Leave it out to have one made.",
                    ));
                }
                for name in components.keys() {
                    self.known(name)?;
                }
                self.made.push(id.clone());
                let entity = Entity { id, name, parent, prefab, components, ..Entity::default() };
                Ok(vec![Patch::Insert(scene.entities.len(), Box::new(entity))])
            }
            Command::Delete { entity } => {
                Ok(subtree(scene, &entity)?.into_iter().rev().map(Patch::Remove).collect())
            }
            Command::Duplicate { entity } => self.duplicate(scene, &entity),
            Command::Rename { entity: None, name } => Ok(vec![Patch::Name(name)]),
            Command::Rename { entity: Some(id), name } => change(scene, &id, |it| it.name = name),
            Command::Annotate { entity: None, note } => Ok(vec![Patch::Note(note)]),
            Command::Annotate { entity: Some(id), note } => change(scene, &id, |it| it.note = note),
            Command::Reparent { entity, parent } => change(scene, &entity, |it| it.parent = parent),
            Command::Reorder { entity, before } => {
                let from = position(scene, &entity)?;
                let to = before.map_or(Ok(scene.entities.len()), |id| position(scene, &id))?;
                let moved = Box::new(scene.entities[from].clone());
                Ok(vec![Patch::Remove(from), Patch::Insert(to - usize::from(to > from), moved)])
            }
            Command::AddComponent { entity, component, fields } => {
                self.known(&component)?;
                self.edit(scene, &entity, &component, false, |slot| {
                    // Putting back what an instance had removed leaves no override behind.
                    if slot.inherited && fields.is_empty() {
                        slot.written.shift_remove(&component);
                    } else {
                        slot.written.insert(component.clone(), Value::Object(fields));
                    }
                })
            }
            Command::RemoveComponent { entity, component } => {
                self.edit(scene, &entity, &component, true, |slot| {
                    if slot.inherited {
                        slot.written.insert(component.clone(), Value::Null);
                    } else {
                        slot.written.shift_remove(&component);
                    }
                })
            }
            Command::SetField { entity, component, field, value } => {
                self.known(&component)?;
                self.edit(scene, &entity, &component, true, |slot| {
                    object(slot.written.entry(&component).or_insert(Value::Null))
                        .insert(field, value);
                })
            }
            Command::ResetField { entity, component, field } => {
                let mut was_written = false;
                let patches = self.edit(scene, &entity, &component, true, |slot| {
                    let Some(fields) = slot.written.get_mut(&component).map(object) else { return };
                    was_written = fields.shift_remove(&field).is_some();
                    if slot.inherited && fields.is_empty() {
                        slot.written.shift_remove(&component);
                    }
                })?;
                // A field that the schema lacks can be reset, if that takes it out of the file.
                match self.registry.get(&component) {
                    Some(schema) if !was_written && schema.field(&field).is_none() => {
                        let known = schema.fields.iter().map(|it| it.name.as_str());
                        let cause = format!("{component} has no field {field:?}.");
                        Err(refusal(cause, &trefoil_core::suggest(&field, known)))
                    }
                    _ => Ok(patches),
                }
            }
        }
    }

    fn known(&self, component: &str) -> Result<(), Diagnostic> {
        match references::component(self.registry, component) {
            Some(_) => Ok(()),
            None => {
                let error = unknown_component(component, self.registry);
                let remedy = error.remedy.replace(KEPT, "");
                Err(Diagnostic { severity: Severity::Error, remedy, ..error })
            }
        }
    }

    /// Runs `edit` on a copy of the entity that holds the target's components, provided that the
    /// target has `component`, or lacks it, as `present` demands.
    fn edit(
        &mut self,
        scene: &Scene,
        id: &str,
        component: &str,
        present: bool,
        edit: impl FnOnce(Slot),
    ) -> Plan {
        // A search is far quicker than an index, which only a prefab's child needs.
        let own = scene.entities.iter().rposition(|entity| entity.id == id).map(|at| (at, None));
        let found = own.or_else(|| owner(scene, &positions(scene), id));
        let (index, child) = found.ok_or_else(|| missing(scene, id))?;
        let mut entity = scene.entities[index].clone();
        let prefab = entity.prefab.as_ref().and_then(|path| self.loader.prefab(path));
        let original = match (prefab.and_then(<[_]>::split_first), child) {
            (Some((_, children)), Some(child)) => {
                Some(children.iter().find(|it| it.id == child).ok_or_else(|| {
                    let ids = Vec::from_iter(
                        children.iter().map(|it| format!("{}/{}", entity.id, it.id)),
                    );
                    let remedy = trefoil_core::suggest(id, ids.iter().map(String::as_str));
                    let cause = format!("The prefab of {:?} has no child {child:?}.", entity.id);
                    Diagnostic::error(code::MISSING_ENTITY, cause, remedy)
                })?)
            }
            (prefab, _) => prefab.map(|(root, _)| root),
        };
        let inherited = original.is_some_and(|it| it.components.contains_key(component));
        let written = match child {
            Some(child) => object(entity.overrides.entry(child).or_insert(Value::Null)),
            None => &mut entity.components,
        };
        let has = match written.get(component) {
            Some(Value::Null) if entity.prefab.is_some() => false,
            Some(_) => true,
            None => inherited,
        };
        match (has, present) {
            (true, false) => {
                let cause = format!("{id:?} already has the component {component:?}.");
                return Err(refusal(cause, "Use setField to change it."));
            }
            (false, true) => {
                let cause = format!("{id:?} has no component {component:?}.");
                let inherited = original.into_iter().flat_map(|it| it.components.keys());
                let has = written.keys().chain(inherited).map(String::as_str);
                let has = has.filter(|_| references::component(self.registry, component).is_none());
                return Err(refusal(cause, &suggest(component, has, "Use addComponent first.")));
            }
            _ => edit(Slot { written, inherited }),
        }
        if let Some(child) = child.filter(|_| written.is_empty()) {
            entity.overrides.shift_remove(child);
        }
        Ok(vec![Patch::Replace(index, Box::new(entity))])
    }

    fn duplicate(&mut self, scene: &Scene, id: &str) -> Plan {
        let originals = subtree(scene, id)?;
        // Each copy can double a scene, so this cannot wait for the check of the result.
        for &index in &originals {
            self.copied += entity_text(&scene.entities[index], self.registry).len();
            if self.copied > MAX_COPIED_BYTES
                || self.made.len() + originals.len() > MAX_PREFAB_ENTITIES
            {
                let cause = format!(
                    "One transaction duplicates at most {MAX_PREFAB_ENTITIES} entities, of {} MiB.",
                    MAX_COPIED_BYTES >> 20
                );
                return Err(Diagnostic::error(
                    code::LIMIT,
                    cause,
                    "Use a prefab, or several steps.",
                ));
            }
        }
        let by_id = positions(scene);
        let new_ids: HashMap<usize, String> =
            originals.iter().map(|&index| (index, self.ids.make())).collect();
        let follow = |id: &str| {
            let (index, child) = owner(scene, &by_id, id)?;
            let new = new_ids.get(&index)?;
            Some(child.map_or_else(|| new.clone(), |child| format!("{new}/{child}")))
        };
        let copy = |(&original, position): (&usize, usize)| {
            let mut entity = scene.entities[original].clone();
            entity.id.clone_from(&new_ids[&original]);
            entity.parent = entity.parent.map(|parent| follow(&parent).unwrap_or(parent));
            references::remap(&mut entity.components, self.registry, &follow);
            for components in entity.overrides.values_mut().filter_map(Value::as_object_mut) {
                references::remap(components, self.registry, &follow);
            }
            self.made.push(entity.id.clone());
            Patch::Insert(position, Box::new(entity))
        };
        let after = originals.last().map_or(0, |last| last + 1);
        Ok(originals.iter().zip(after..).map(copy).collect())
    }
}

fn refusal(cause: impl Into<String>, remedy: &str) -> Diagnostic {
    Diagnostic::error(code::COMMAND, cause.into(), remedy)
}

/// `value` as an object; anything else is replaced by an empty one.
fn object(value: &mut Value) -> &mut Map<String, Value> {
    match value {
        Value::Object(map) => map,
        other => {
            *other = Value::Object(Map::new());
            object(other)
        }
    }
}

fn change(scene: &Scene, id: &str, edit: impl FnOnce(&mut Entity)) -> Plan {
    let index = position(scene, id)?;
    let mut entity = scene.entities[index].clone();
    edit(&mut entity);
    Ok(vec![Patch::Replace(index, Box::new(entity))])
}
