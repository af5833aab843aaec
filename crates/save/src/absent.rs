//! What is kept of entities that are out of the world for a while, as those of a streamed level are.
//! It has the form of a save, so a saved game takes it in and gives it back with no level at hand.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;
use trefoil_core::prelude::*;
use trefoil_core::{Blueprint, Field, Kind, Registry, number};

use crate::capture::{Capture, has_id};
use crate::{Contents, Persistent};

impl Contents {
    /// How an entity differs from its blueprint in any component, with the `Persistent` things that
    /// were spawned under it. There is nothing to keep of most.
    pub fn of_entity(world: &mut World, blueprint: &Blueprint) -> Option<Self> {
        let Some(id) = world.find(&blueprint.id) else {
            return Some(Self { gone: vec![blueprint.id.clone()], ..Self::default() });
        };
        let is_kept = |&child: &EntityId| world.has::<Persistent>(child) && !has_id(world, child);
        let added = world.children(id).filter(is_kept).flat_map(|it| world.subtree(it)).collect();
        let mut contents = Self::of_all(world, &added);
        let mut capture = Capture { world, added: &added, is_for_this_run: true };
        contents.changed.extend(capture.changes(id, blueprint));
        (!added.is_empty() || !contents.changed.is_empty()).then_some(contents)
    }

    /// An entity that was spawned, with its descendants.
    pub fn of_spawned(world: &mut World, root: EntityId) -> Self {
        let added = world.subtree(root).into_iter().collect();
        Self::of_all(world, &added)
    }

    fn of_all(world: &mut World, added: &BTreeSet<EntityId>) -> Self {
        let capture = Capture { world, added, is_for_this_run: true };
        Self { added: added.iter().map(|&id| capture.whole(id)).collect(), ..Self::default() }
    }

    /// Takes in the entities of another.
    pub fn merge(&mut self, other: Self) {
        self.changed.extend(other.changed);
        self.gone.extend(other.gone);
        self.added.extend(other.added);
    }

    /// Drops the changes to components that a saved game leaves out.
    pub fn keep_what_persists(&mut self, registry: &Registry) {
        for saved in &mut self.changed {
            for components in [&mut saved.changed, &mut saved.added] {
                components.retain(|name, _| registry.get(name).is_some_and(|it| it.persist));
            }
        }
        self.changed.retain(|it| it.reparented || !it.changed.is_empty() || !it.added.is_empty());
    }

    /// Takes out what a save holds of the level's entities that are not `here`, each with the id of
    /// the entity that it comes back with.
    pub fn set_aside(&mut self, world: &World, here: &BTreeSet<&str>) -> Vec<(String, Self)> {
        let parents: BTreeMap<String, String> =
            self.added.iter().map(|it| (it.id.clone(), it.parent.clone())).collect();
        let is_absent = |id: &str| !id.is_empty() && !here.contains(id);
        let mut aside = Vec::new();
        for id in self.gone.extract_if(.., |id| is_absent(id)) {
            aside.push((id.clone(), Self { gone: vec![id], ..Self::default() }));
        }
        for saved in self.changed.extract_if(.., |it| is_absent(&it.id)) {
            aside.push((saved.id.clone(), Self { changed: vec![saved], ..Self::default() }));
        }
        for saved in std::mem::take(&mut self.added) {
            // The bound ends the walk in a cycle, which only a forged save could hold.
            let above = std::iter::successors(Some(&saved.parent), |id| parents.get(*id));
            match above.take(parents.len() + 1).last().filter(|id| is_absent(id)).cloned() {
                Some(id) => aside.push((id, Self { added: vec![saved], ..Self::default() })),
                None => self.added.push(saved),
            }
        }
        // The numbers of an earlier run must not be taken for those of this one.
        for (owner, contents) in &mut aside {
            contents.rewrite_ids(world, &|id| {
                if id.starts_with('#') && !id.contains('@') {
                    *id = format!("{id}@{owner}");
                }
            });
        }
        aside
    }

    /// Subtracts `offset` from every point in world space, as a shift of the origin does.
    pub fn shift(&mut self, registry: &Registry, offset: Vec3) {
        for saved in self.changed.iter_mut().chain(&mut self.added) {
            if let Some(pose) = &mut saved.pose {
                (Vec3::from_slice(pose) - offset).write_to_slice(pose);
            }
            let is_root = saved.parent.is_empty();
            for (name, fields) in saved.changed.iter_mut().chain(&mut saved.added) {
                if is_root && name == "Transform" {
                    fields.get_mut("position").into_iter().for_each(|it| shift_point(it, offset));
                } else if let Some(schema) = registry.get(name) {
                    shift_points(&schema.fields, fields, offset);
                }
            }
        }
    }
}

fn shift_points(fields: &[Field], values: &mut Value, offset: Vec3) {
    for field in fields {
        match (&field.kind, values.get_mut(&field.name)) {
            (Kind::Record { fields }, Some(value)) => shift_points(fields, value, offset),
            (_, Some(value)) if field.world_point => shift_point(value, offset),
            _ => {}
        }
    }
}

fn shift_point(point: &mut Value, offset: Vec3) {
    for (value, by) in point.as_array_mut().into_iter().flatten().zip(offset.to_array()) {
        *value = number(value.as_f64().unwrap_or_default() as f32 - by);
    }
}
