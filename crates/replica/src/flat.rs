//! Entries of a file as the entities that they stand for, with prefabs expanded.

use std::borrow::Cow;

use trefoil_core::{Blueprint, Registry};
use trefoil_document::{Components, Entity, Prefabs, expand};

use crate::{HashMap, Replica};

/// A [`Blueprint`] that borrows from its entry where it can.
pub struct Flat<'a> {
    /// Its id in the file, or `instance/child`.
    pub id: Cow<'a, str>,
    /// The name shown to people.
    pub name: Cow<'a, str>,
    /// The id of its parent.
    pub parent: Option<Cow<'a, str>>,
    /// With an instance's overrides laid over the prefab's.
    pub components: Cow<'a, Components>,
}

impl<'a> Flat<'a> {
    /// The entities of one entry, its own first. Without its prefab, an instance is what it writes.
    pub fn of(entity: &'a Entity, prefabs: &Prefabs, registry: &Registry) -> Vec<Self> {
        let Some(prefab) = entity.prefab.as_ref().and_then(|path| prefabs.get(path)) else {
            return vec![Self {
                id: entity.id.as_str().into(),
                name: entity.name.as_str().into(),
                parent: entity.parent.as_deref().map(Cow::Borrowed),
                components: Cow::Borrowed(&entity.components),
            }];
        };
        let own = |it: Blueprint| Self {
            id: it.id.into(),
            name: it.name.into(),
            parent: it.parent.map(Cow::Owned),
            components: Cow::Owned(it.components),
        };
        expand(entity.clone(), prefab, registry).into_iter().map(own).collect()
    }
}

/// What an instance, or its child, is made from.
pub(crate) fn original<'a>(
    instance: &Entity,
    child: Option<&str>,
    prefabs: &'a Prefabs,
) -> Option<&'a Blueprint> {
    let (root, children) = prefabs.get(instance.prefab.as_ref()?)?.split_first()?;
    child.map_or(Some(root), |child| children.iter().find(|it| it.id == child))
}

impl Replica {
    /// The level as a game takes it: the same entities, in the same order, as loading its file gives.
    pub fn blueprints(&self, prefabs: &Prefabs, registry: &Registry) -> Vec<Blueprint> {
        let flats = self.entities().flat_map(|entity| Flat::of(entity, prefabs, registry));
        let flats = Vec::from_iter(flats);
        let by_id: HashMap<&str, usize> = flats.iter().map(|it| &*it.id).zip(0..).collect();
        let (mut order, mut is_placed) = (Vec::new(), vec![false; flats.len()]);
        for start in 0..flats.len() {
            let (trail, mut next) = (order.len(), Some(start));
            while let Some(at) = next.filter(|&at| !is_placed[at]) {
                is_placed[at] = true;
                order.push(at);
                next = flats[at].parent.as_deref().and_then(|id| by_id.get(id).copied());
            }
            order[trail..].reverse();
        }
        let mut flats = Vec::from_iter(flats.into_iter().map(Some));
        let blueprint = |flat: Flat| {
            let mut components = flat.components.into_owned();
            components.retain(|name, _| registry.id(name).is_some());
            let (id, name, parent) = (flat.id.into(), flat.name.into(), flat.parent.map(Cow::into));
            Blueprint { id, name, parent, components }
        };
        order.into_iter().filter_map(|at| flats[at].take()).map(blueprint).collect()
    }
}
