//! Replaces an instance with the entities that it stands for.

use std::mem::take;

use serde_json::Value;
use trefoil_core::Diagnostic;

use super::{Prefabber, refusal, root_of};
use crate::edit::lookup::{owner, positions};
use crate::flatten::scoped;
use crate::model::Scene;

impl Prefabber<'_> {
    /// Unpacks the instance `id` of `prefab`, the file of [`Self::prefab_of`] it. Instances inside
    /// it stay instances. Each entity keeps its id, `instance/child`, so that all which names it
    /// still does, in scripts and other files too.
    pub fn unpack(&self, id: &str, prefab: &Scene) -> Result<Scene, Diagnostic> {
        let (index, child, _) = self.instance(id)?;
        let mut scene = self.scene.clone();
        if child.is_some() {
            let cause = format!("{id:?} is only a part of an instance.");
            return Err(refusal(cause, &format!("Unpack {:?}.", scene.entities[index].id)));
        }
        let (root, in_prefab, by_id) = (root_of(prefab), positions(prefab), positions(self.scene));
        // Where the root is an instance itself, its children lose the root's part of their ids.
        let scope = |local: &str| match owner(prefab, &in_prefab, local) {
            Some((at, Some(child))) if prefab.entities[at].id == root => format!("{id}/{child}"),
            _ => scoped(id, root, local),
        };
        let renamed = |outer: &str| match owner(self.scene, &by_id, outer)? {
            (at, Some(local)) if at == index => Some(scope(local)),
            _ => None,
        };
        scene.entities.iter_mut().for_each(|entity| self.follow(entity, &renamed));

        let mut instance = take(&mut scene.entities[index]);
        let mut parts = prefab.entities.clone();
        for part in &mut parts {
            self.follow(part, &|local| Some(scope(local)));
            if part.id == root {
                self.absorb(part, None, take(&mut instance.components));
                part.parent = instance.parent.take();
                for (own, given) in
                    [(&mut part.name, &mut instance.name), (&mut part.note, &mut instance.note)]
                {
                    if !given.is_empty() {
                        *own = take(given);
                    }
                }
            }
            part.id = scope(&part.id);
        }
        for (local, changes) in instance.overrides {
            if let (Some((at, child)), Value::Object(changes)) =
                (owner(prefab, &in_prefab, &local), changes)
            {
                self.absorb(&mut parts[at], child, changes);
            }
        }
        scene.entities.splice(index..=index, parts);
        Ok(scene)
    }
}
