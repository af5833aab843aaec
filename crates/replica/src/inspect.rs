//! One entity as a panel shows it: from the world, with what only its file knows.

use serde::Serialize;
use serde_json::Value;
use trefoil_core::World;
use trefoil_document::Components;

use crate::flat::original;
use crate::{Flat, Stage};

/// `Inspected` in `web/editor/src/stage/types.ts`.
#[derive(Debug, Default, Serialize)]
pub struct Inspected {
    /// Its label in the world.
    pub id: String,
    /// The name shown to people.
    pub name: String,
    /// Free text for people.
    pub note: String,
    /// The label of its parent.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub parent: Option<String>,
    /// The prefab that it is an instance of.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub prefab: Option<String>,
    /// The instance that it is a part of.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub instance: Option<String>,
    /// With every field spelled out. Unknown ones are as written.
    pub components: Components,
    /// What it lays over its prefab, unless a game is in play.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub overrides: Option<Components>,
    /// The components that its prefab gives it, unless a game is in play.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub inherited: Option<Vec<String>>,
}

impl Stage {
    /// Whether the stage's world has an entity with this label.
    pub fn has(&self, world: &World, label: &str) -> bool {
        world.find_labelled(label).is_some()
    }

    /// The entity with this label in the stage's world.
    pub fn inspect(&self, world: &World, label: &str) -> Option<Inspected> {
        let live = world.describe(world.find_labelled(label)?);
        let (id, name, parent, components) = (live.id, live.name, live.parent, live.components);
        let mut seen = Inspected { id, name, parent, components, ..Inspected::default() };
        let Some((entry, child)) = self.shown().and_then(|it| it.owner(label)) else {
            return Some(seen);
        };
        match child {
            Some(_) => seen.instance = Some(entry.id.clone()),
            None => (seen.note, seen.prefab) = (entry.note.clone(), entry.prefab.clone()),
        }
        if self.is_playing() {
            return Some(seen);
        }
        let prefabs = &self.stock().prefabs;
        if entry.prefab.is_some() {
            let of_child = |child| entry.overrides.get(child).and_then(Value::as_object);
            let written = child.map_or(Some(&entry.components), of_child);
            seen.overrides = Some(written.cloned().unwrap_or_default());
            let inherited = original(entry, child, prefabs).map(|it| it.components.keys().cloned());
            seen.inherited = Some(inherited.into_iter().flatten().collect());
        }
        // The world lacks what it could not take, and that is what a person has to see and mend.
        if self.mirror.faults.contains_key(&entry.id) || self.mirror.waiting.contains(&entry.id) {
            let flats = Flat::of(entry, prefabs, world.registry());
            for flat in flats.iter().filter(|flat| flat.id == label) {
                lay_written(&mut seen.components, &flat.components, world);
            }
        }
        Some(seen)
    }
}

/// A value of the wrong shape stays out, since a form would have no control for it. A field that
/// the schema lacks comes in, so that it can be moved or removed.
fn lay_written(shown: &mut Components, written: &Components, world: &World) {
    for (name, fields) in written.iter().filter(|(_, fields)| fields.is_object()) {
        let Some((Value::Object(shown), schema)) =
            shown.get_mut(name).zip(world.registry().get(name))
        else {
            shown.insert(name.clone(), fields.clone());
            continue;
        };
        let written = fields.as_object().into_iter().flatten();
        let strays = written.filter(|(name, _)| schema.field(name).is_none());
        shown.extend(strays.map(|(name, value)| (name.clone(), value.clone())));
        for field in &schema.fields {
            let fits =
                |it: &&Value| field.accepts(it) || it.is_number() && field.default.is_number();
            if let Some(value) = fields.get(&field.name).filter(fits) {
                shown.insert(field.name.clone(), value.clone());
            }
        }
    }
}
