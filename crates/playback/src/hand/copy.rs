//! A duplicate of entities as they are in the game, written as the commands that a level can keep.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;
use trefoil_core::{Blueprint, Diagnostic, Kind};
use trefoil_document::{Command, Components};

use super::translate::Translator;
use crate::labels::{differing, in_fields};

impl Translator<'_, '_> {
    /// The first command makes the copy of `label` itself.
    pub fn duplicate(&self, label: &str) -> Result<Vec<Command>, Diagnostic> {
        let (world, registry) = (self.world, self.world.registry());
        let originals =
            world.subtree(world.labelled(label)?).into_iter().map(|id| world.describe(id));
        let originals = Vec::from_iter(originals);
        let (mut copies, mut taken) = (BTreeMap::<String, String>::new(), BTreeSet::new());
        let mut parts = BTreeSet::new();
        for Blueprint { id, .. } in &originals {
            let copy = match self.instance_of(id).and_then(|it| copies.get_key_value(it)) {
                Some((instance, copy)) => {
                    parts.insert(id.clone());
                    [copy, &id[instance.len()..]].concat()
                }
                None => self.fresh_id(id, &taken),
            };
            taken.insert(copy.clone());
            copies.insert(id.clone(), copy);
        }

        // A reference is set once all are made, since it may name one that comes later.
        let (mut creates, mut rest) = (Vec::new(), Vec::new());
        let follow = |components: &mut Components| {
            for (name, fields) in components {
                in_fields(registry, name, fields, &mut |it| {
                    if let Some(copy) = it.as_str().and_then(|id| copies.get(id)) {
                        *it = copy.as_str().into();
                    }
                });
            }
        };
        for mut live in originals {
            let (entity, is_part) = (&copies[&live.id], parts.contains(&live.id));
            let prefab = self.prefab_of(&live.id).cloned();
            let original = self.original(&live.id).filter(|_| is_part || prefab.is_some());
            let mut base = original.map(|it| it.components).unwrap_or_default();
            follow(&mut base);
            follow(&mut live.components);
            let mut components = Components::new();
            for component in base.keys().filter(|&it| !live.components.contains_key(it)).cloned() {
                rest.push(Command::RemoveComponent { entity: entity.clone(), component });
            }
            for (component, fields) in live.components {
                let inherited = base.get(&component);
                let own =
                    differing(registry, &component, &fields, inherited.unwrap_or(&Value::Null));
                let refers = |name: &str| {
                    let field = registry.get(&component).and_then(|it| it.field(name));
                    field.is_some_and(|it| it.kind.holds(&Kind::Entity))
                };
                let (late, early): (Components, Components) =
                    own.into_iter().partition(|(name, _)| is_part || refers(name));
                if is_part && inherited.is_none() {
                    let (entity, component) = (entity.clone(), component.clone());
                    rest.push(Command::AddComponent {
                        entity,
                        component,
                        fields: Components::new(),
                    });
                } else if inherited.is_none() || !early.is_empty() {
                    components.insert(component.clone(), early.into());
                }
                rest.extend(late.into_iter().map(|(field, value)| Command::SetField {
                    entity: entity.clone(),
                    component: component.clone(),
                    field,
                    value,
                }));
            }
            if !is_part {
                let parent = live.parent.map(|it| copies.get(&it).cloned().unwrap_or(it));
                let (id, name) = (Some(entity.clone()), live.name);
                creates.push(Command::Create { id, name, parent, prefab, components });
            }
        }
        creates.append(&mut rest);
        Ok(creates)
    }

    /// An id like `like` that neither the game nor its level has, such as `crate-2`.
    pub fn fresh_id(&self, like: &str, taken: &BTreeSet<String>) -> String {
        let last = like.rsplit('/').next().unwrap_or(like);
        let stem = last.trim_end_matches(|c: char| c.is_ascii_digit()).trim_end_matches(['-', '#']);
        let stem = if stem.is_empty() { "entity" } else { stem };
        let is_free = |id: &String| {
            let is_known = self.world.find(id).is_some() || (self.sources.entry)(id).is_some();
            !(is_known || taken.contains(id) || self.made.contains_key(id))
        };
        // Counting on from those that are taken keeps a large copy from trying them all.
        let numbers = 2 + taken.len().saturating_sub(100)..usize::MAX;
        numbers.map(|number| format!("{stem}-{number}")).find(is_free).unwrap_or_default()
    }
}
