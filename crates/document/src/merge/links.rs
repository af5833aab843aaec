//! Finds what two changes break together though each is sound by itself, such as a child given to
//! an entity that the other side has deleted. Each fault is a conflict, and is settled by going back
//! to what the winning side has. Faults that a side has already are left to `check`.

use std::collections::{HashMap, HashSet};

use serde_json::Value;
use trefoil_core::Kind as FieldKind;

use super::conflict::Conflict;
use super::fields::Merger;
use super::version::Version;
use super::{Side, Versions};
use crate::code;
use crate::link::MAX_PARENT_DEPTH;
use crate::model::{Components, Entity, Kind};
use crate::references::component;

/// Settling one fault can uncover the next. After this many rounds the winning side is taken whole.
const MAX_ROUNDS: usize = MAX_PARENT_DEPTH + 1;

pub(super) type Entities<'a> = HashMap<&'a str, Entity>;

/// Takes what the winning side has at `keys` in an entity; with no keys, all of it.
struct Remedy {
    id: String,
    keys: Vec<String>,
}

fn remedy(id: &str, keys: &[&str]) -> Remedy {
    Remedy { id: id.to_owned(), keys: keys.iter().map(|&key| key.to_owned()).collect() }
}

impl<'a> Merger<'a> {
    pub fn mend_links(&mut self, order: &[&'a str], entities: &mut Entities<'a>) {
        let winner = self.winning_version();
        for _ in 0..MAX_ROUNDS {
            let listed = Vec::from_iter(order.iter().filter_map(|id| entities.get(id)));
            let mut remedies = self.dangling(&listed, entities);
            remedies.extend(self.cycles(&listed, entities));
            remedies.extend(self.roots(&listed));
            remedies.extend(self.stray_overrides(&listed));
            if remedies.is_empty() {
                return;
            }
            remedies.iter().for_each(|it| apply(it, winner, entities));
        }
        *entities = winner.scene.entities.iter().map(|it| (it.id.as_str(), it.clone())).collect();
    }

    fn winning_version(&self) -> &'a Version {
        if self.side == Side::Ours { &self.versions.ours } else { &self.versions.theirs }
    }

    fn report(&mut self, entity: &Entity, keys: &[&str], why: &str) {
        self.conflicts.push(Conflict::new(code::MERGE_LINK, Some(entity), keys, why));
    }

    fn dangling(&mut self, listed: &[&Entity], entities: &Entities) -> Vec<Remedy> {
        let Versions { base, ours, theirs } = self.versions;
        let (winner, mut remedies) = (self.winning_version(), Vec::new());
        for entity in listed {
            for (keys, target) in self.references(entity) {
                if owner(target, |id| entities.get(id)).is_some() {
                    continue;
                }
                let has_it = |side: &Version| owner(target, |id| side.get(id)).is_some();
                let names_it = |side: &Version| {
                    let found = side.get(&entity.id).map(|it| self.references(it));
                    found.is_some_and(|all| all.iter().any(|it| it.1 == target && it.0 == keys))
                };
                let sides = [ours, theirs];
                if !sides.into_iter().any(has_it)
                    || sides.into_iter().any(|side| !has_it(side) && names_it(side))
                {
                    continue;
                }
                // A new entity is missing only because another conflict has taken it out.
                if self.conflicts.is_empty() || owner(target, |id| base.get(id)).is_some() {
                    let who = if has_it(ours) { "they" } else { "we" };
                    let why = format!("it names {target:?}, which {who} deleted");
                    self.report(entity, &keys, &why);
                }
                remedies.push(match owner(target, |id| winner.get(id)) {
                    Some(owner) => remedy(&owner.id, &[]),
                    None => remedy(&entity.id, &keys),
                });
            }
        }
        remedies
    }

    /// The ids that an entity may name, each with the keys of its field. No schema says which texts
    /// of an unknown component are ids, so any of them may be.
    fn references<'e>(&self, entity: &'e Entity) -> Vec<(Vec<&'e str>, &'e str)> {
        let mut found = Vec::from_iter(entity.parent.as_deref().map(|id| (vec!["parent"], id)));
        let overrides = (entity.overrides.iter())
            .filter_map(|(child, it)| Some((vec!["overrides", child.as_str()], it.as_object()?)));
        for (keys, set) in
            std::iter::once((vec!["components"], &entity.components)).chain(overrides)
        {
            for (name, fields) in set {
                let schema = component(self.registry, name);
                for (field, value) in fields.as_object().into_iter().flatten() {
                    let kind = schema.and_then(|it| it.field(field)).map(|it| &it.kind);
                    texts(kind, value, &mut |id| {
                        found.push(([&keys[..], &[name, field]].concat(), id));
                    });
                }
            }
        }
        found
    }

    fn cycles(&mut self, listed: &[&Entity], entities: &Entities) -> Vec<Remedy> {
        let Versions { ours, theirs, .. } = self.versions;
        let (mut seen, mut remedies) = (HashSet::new(), Vec::new());
        for &start in listed {
            let (mut trail, mut next): (Vec<&Entity>, _) = (Vec::new(), Some(start));
            while let Some(entity) = next.filter(|it| seen.insert(it.id.as_str())) {
                trail.push(entity);
                next = entity.parent.as_deref().and_then(|id| owner(id, |id| entities.get(id)));
            }
            let Some(first) = next.and_then(|met| trail.iter().position(|it| it.id == met.id))
            else {
                continue;
            };
            let cycle = &trail[first..];
            let is_from = |side: &Version, entity: &Entity| {
                side.get(&entity.id).is_some_and(|it| it.parent == entity.parent)
            };
            if [ours, theirs].into_iter().any(|side| cycle.iter().all(|it| is_from(side, it))) {
                continue;
            }
            let winner = self.winning_version();
            for entity in cycle.iter().filter(|it| winner.get(&it.id).is_some()) {
                if !is_from(winner, entity) {
                    let parent = entity.parent.as_deref().unwrap_or_default();
                    let why = format!("with both sides' changes, {parent:?} is also below it");
                    self.report(entity, &["parent"], &why);
                    remedies.push(remedy(&entity.id, &["parent"]));
                }
            }
        }
        remedies
    }

    fn roots(&mut self, listed: &[&Entity]) -> Vec<Remedy> {
        let Versions { ours, theirs, .. } = self.versions;
        let is_root = |entity: &&Entity| entity.parent.is_none();
        let is_sound = |side: &Version| side.scene.entities.iter().filter(is_root).count() == 1;
        let roots = Vec::from_iter(listed.iter().copied().filter(is_root));
        if ours.scene.kind != Kind::Prefab
            || roots.len() == 1
            || !is_sound(ours)
            || !is_sound(theirs)
        {
            return Vec::new();
        }
        let winner = self.winning_version();
        let is_extra = |it: &&Entity| winner.get(&it.id).filter(is_root).is_none();
        let extra = roots.into_iter().filter(is_extra).map(|entity| {
            self.report(entity, &["parent"], "it would be a second root of the prefab");
            remedy(&entity.id, &["parent"])
        });
        extra.collect()
    }

    fn stray_overrides(&mut self, listed: &[&Entity]) -> Vec<Remedy> {
        let Versions { ours, theirs, .. } = self.versions;
        let is_stray = |it: &Entity| {
            let removes = it.components.values().any(Value::is_null);
            it.prefab.is_none() && (removes || !it.overrides.is_empty())
        };
        let was_stray = |id| [ours, theirs].into_iter().any(|it| it.get(id).is_some_and(is_stray));
        let stray = listed.iter().filter(|it| is_stray(it) && !was_stray(&it.id)).map(|entity| {
            self.report(entity, &["prefab"], "one side took it away, and the other overrides it");
            remedy(&entity.id, &[])
        });
        stray.collect()
    }
}

/// The entity that `id` names, or the instance whose child it may name.
fn owner<'e>(id: &str, get: impl Fn(&str) -> Option<&'e Entity>) -> Option<&'e Entity> {
    let instance = |(end, _)| get(&id[..end]).filter(|it| it.prefab.is_some());
    get(id).or_else(|| id.rmatch_indices('/').find_map(instance))
}

/// Visits the texts in a value that are ids by its kind, or all of them if that is not known.
fn texts<'v>(kind: Option<&FieldKind>, value: &'v Value, visit: &mut dyn FnMut(&'v str)) {
    match (kind, value) {
        (Some(kind), _) if !kind.holds(&FieldKind::Entity) => {}
        (_, Value::String(text)) => visit(text),
        (_, Value::Array(items)) => {
            let item = if let Some(FieldKind::List { item }) = kind { Some(&**item) } else { None };
            items.iter().for_each(|value| texts(item, value, visit));
        }
        (_, Value::Object(members)) => {
            for (key, value) in members {
                texts(kind.and_then(|kind| kind.member(key)), value, visit);
            }
        }
        _ => {}
    }
}

fn apply<'a>(Remedy { id, keys }: &Remedy, winner: &'a Version, entities: &mut Entities<'a>) {
    match (winner.get(id), entities.get_mut(id.as_str()), keys.split_first()) {
        (None, ..) => _ = entities.remove(id.as_str()),
        (Some(from), Some(to), Some((first, rest))) => match first.as_str() {
            "components" => copy(&from.components, &mut to.components, rest),
            "overrides" => copy(&from.overrides, &mut to.overrides, rest),
            _ => to.parent.clone_from(&from.parent),
        },
        (Some(from), ..) => _ = entities.insert(&from.id, from.clone()),
    }
}

/// Makes `to` agree with `from` at `keys`, or as far along them as both have objects.
fn copy(from: &Components, to: &mut Components, keys: &[String]) {
    let Some((key, rest)) = keys.split_first() else { return };
    match (from.get(key), to.get_mut(key)) {
        (Some(Value::Object(from)), Some(Value::Object(to))) if !rest.is_empty() => {
            copy(from, to, rest);
        }
        (Some(value), _) => _ = to.insert(key.clone(), value.clone()),
        (None, _) => _ = to.shift_remove(key),
    }
}
