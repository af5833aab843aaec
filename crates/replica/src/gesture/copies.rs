//! Making entities from others: duplicates, the clipboard, and sets that a menu describes.

use serde_json::{Map, Value};
use trefoil_core::{Diagnostic, Kind as FieldKind, Transform};
use trefoil_document::{Command, Components, Entity, Kind, Scene, remap_references};

use super::{Planner, poses};
use crate::flat::original;
use crate::replica::read_scene;
use crate::{Flat, HashMap, HashSet};

impl Planner<'_> {
    pub(super) fn create(&mut self, commands: Vec<Command>) {
        let entity = |command| match command {
            Command::Create { id, name, parent, prefab, mut components } => {
                components.get_mut("Transform").into_iter().for_each(poses::tidy);
                let (id, parent) = (id.unwrap_or_default(), parent.or_else(|| self.root()));
                Some(Entity { id, name, parent, prefab, components, ..Entity::default() })
            }
            _ => None,
        };
        let entities = commands.into_iter().filter_map(entity).collect();
        self.plan.made = self.make(entities).into_iter().map(|(id, _)| id).collect();
    }

    pub(super) fn duplicate(&mut self, labels: &[String]) -> Result<(), Diagnostic> {
        let originals = self.with_descendants(&self.movable(labels)?);
        let before = originals.last().and_then(|last| self.after(&last.id, &HashSet::default()));
        for (entity, is_top) in self.make(originals) {
            self.plan.made.extend(is_top.then(|| entity.clone()));
            if before.is_some() {
                self.plan.commands.push(Command::Reorder { entity, before: before.clone() });
            }
        }
        Ok(())
    }

    /// The topmost lose their parents, and have their poses in the world.
    pub(super) fn copy(&self, labels: &[String]) -> Result<String, Diagnostic> {
        let tops = self.entries(labels)?;
        let mut entities = self.with_descendants(&tops);
        let tops: HashSet<&String> = tops.iter().map(|it| &it.id).collect();
        for entity in entities.iter_mut().filter(|it| tops.contains(&it.id)) {
            if entity.parent.take().is_some() {
                let (local, pose) = (self.local(&entity.id), self.pose(Some(&entity.id)));
                let origin = Transform::default();
                lay_pose(entity, poses::changes(&local.unwrap_or_default(), &origin, &pose));
            }
        }
        Ok(Scene { entities, ..Scene::new(Kind::Level) }.write(self.world.registry()))
    }

    pub(super) fn paste(&mut self, text: &str, parent: Option<String>) -> Result<(), Diagnostic> {
        self.needs_file()?;
        let scene =
            [Kind::Level, Kind::Prefab].into_iter().find_map(|it| read_scene("", text, it).ok());
        let mut entities =
            scene.map(|it| it.entities).filter(|it| !it.is_empty()).ok_or_else(|| {
                let remedy =
                    "Copy entities in the hierarchy, or the whole text of a level or a prefab.";
                Diagnostic::warning("T1524", "The clipboard holds no entities.", remedy)
            })?;
        let parent = parent.or_else(|| self.root());
        let above = self.pose(parent.as_deref());
        let pasted: HashSet<String> = entities.iter().map(|it| it.id.clone()).collect();
        let mut tops = Vec::new();
        for entity in &mut entities {
            self.drop_lost_references(entity, &pasted);
            let is_top = entity
                .parent
                .as_ref()
                .is_none_or(|id| within(id, |it| pasted.contains(it)).is_none());
            if is_top {
                let pose = self.written_pose(entity);
                lay_pose(entity, poses::changes(&pose, &above, &pose));
                entity.parent = None;
            }
            tops.push(is_top);
        }
        // The parent is given only now, since it may have the id of one of those that are pasted.
        let made = self.make(entities).into_iter().zip(tops);
        self.plan.made = made.filter(|&(_, is_top)| is_top).map(|((id, _), _)| id).collect();
        for command in &mut self.plan.commands {
            if let Command::Create { parent: own @ None, .. } = command {
                own.clone_from(&parent);
            }
        }
        Ok(())
    }

    /// In the order of the file.
    fn with_descendants(&self, tops: &[&Entity]) -> Vec<Entity> {
        let tops = tops.iter().filter_map(|top| self.world.find(&top.id));
        let all = tops.flat_map(|top| self.world.subtree(top)).map(|id| self.world.label(id));
        let all: HashSet<String> = all.collect();
        self.replica.entities().filter(|it| all.contains(&it.id)).cloned().collect()
    }

    /// Adds the commands that make `entities` under new ids. Gives each id, and whether its parent
    /// is outside them.
    fn make(&mut self, entities: Vec<Entity>) -> Vec<(String, bool)> {
        let ids = entities.iter().map(|it| self.ids.make(&it.name, it.prefab.as_deref(), &it.id));
        let ids = Vec::from_iter(ids);
        let renamed: HashMap<_, _> = entities.iter().map(|it| it.id.clone()).zip(&ids).collect();
        let follow = |id: &str| {
            let owner = within(id, |it| !it.is_empty() && renamed.contains_key(it))?;
            Some([renamed[owner], &id[owner.len()..]].concat())
        };
        let mut made = Vec::new();
        for (mut entity, id) in entities.into_iter().zip(&ids) {
            let parent = entity.parent.as_deref().and_then(follow);
            made.push((id.clone(), parent.is_none()));
            (entity.id, entity.parent) = (id.clone(), parent.or(entity.parent));
            for components in component_sets(&mut entity) {
                remap_references(components, self.world.registry(), &follow);
            }
            self.write(entity);
        }
        made
    }

    /// `create` takes no note and no overrides, so other commands add them.
    fn write(&mut self, entity: Entity) {
        let Entity { id, name, note, parent, prefab, components, .. } = entity.clone();
        let commands = &mut self.plan.commands;
        commands.push(Command::Create { id: Some(id.clone()), name, parent, prefab, components });
        commands.extend((!note.is_empty()).then(|| Command::Annotate { entity: Some(id), note }));
        for (child, components) in &entity.overrides {
            let original = original(&entity, Some(child), self.prefabs);
            for (name, fields) in components.as_object().into_iter().flatten() {
                let (entity, component) = (format!("{}/{child}", entity.id), name.clone());
                let inherited = original.is_some_and(|it| it.components.contains_key(name));
                match (fields.as_object().cloned(), inherited) {
                    (None, false) => {}
                    (None, true) => commands.push(Command::RemoveComponent { entity, component }),
                    (Some(fields), false) => {
                        commands.push(Command::AddComponent { entity, component, fields });
                    }
                    (Some(fields), true) => {
                        commands.extend(fields.into_iter().map(|(field, value)| {
                            let (entity, component) = (entity.clone(), component.clone());
                            Command::SetField { entity, component, field, value }
                        }))
                    }
                }
            }
        }
    }

    /// A reference to what is neither pasted nor in this file becomes one to nothing.
    fn drop_lost_references(&self, entity: &mut Entity, pasted: &HashSet<String>) {
        let is_lost = |id: &str| {
            self.world.find(id).is_none() && within(id, |it| pasted.contains(it)).is_none()
        };
        for (name, fields) in component_sets(entity).flatten() {
            for field in self.world.registry().get(name).into_iter().flat_map(|it| &it.fields) {
                let Some(value) = fields.get_mut(&field.name) else { continue };
                field.kind.rewrite(&FieldKind::Entity, value, &mut |value| {
                    if value.as_str().is_some_and(is_lost) {
                        *value = Value::Null;
                    }
                });
            }
        }
    }

    /// The `Transform` of an entry that is in no world.
    fn written_pose(&self, entity: &Entity) -> Transform {
        let flats = Flat::of(entity, self.prefabs, self.world.registry());
        let written = flats.first().and_then(|root| root.components.get("Transform"));
        let field = |name| written.and_then(|it| it.get(name)).cloned().unwrap_or_default();
        let usual = Transform::default();
        let pose = Transform {
            position: serde_json::from_value(field("position")).unwrap_or(usual.position),
            rotation: serde_json::from_value(field("rotation")).unwrap_or(usual.rotation),
            scale: serde_json::from_value(field("scale")).unwrap_or(usual.scale),
        };
        pose.normalized()
    }
}

/// `id` itself if `is_known`, or else the instance that it is a part of.
fn within(id: &str, is_known: impl Fn(&str) -> bool) -> Option<&str> {
    let instances = id.rmatch_indices('/').map(|(slash, _)| &id[..slash]);
    [id].into_iter().chain(instances).find(|it| is_known(it))
}

fn component_sets(entity: &mut Entity) -> impl Iterator<Item = &mut Components> {
    let overrides = entity.overrides.values_mut().filter_map(Value::as_object_mut);
    [&mut entity.components].into_iter().chain(overrides)
}

fn lay_pose(entity: &mut Entity, fields: Map<String, Value>) {
    match entity.components.get_mut("Transform") {
        Some(Value::Object(written)) => written.extend(fields),
        _ if fields.is_empty() => {}
        _ => _ = entity.components.insert("Transform".to_owned(), fields.into()),
    }
}
