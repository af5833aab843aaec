//! What commands will most likely make of a file. It checks nothing, since the workspace decides,
//! and a command that the file shows already changes nothing, so no edit is ever seen twice.

use serde_json::{Map, Value};
use trefoil_document::{Command, Components, Entity, Prefabs};

use crate::HashMap;
use crate::flat::original;

type Saved = HashMap<String, Entity>;

/// The entries that would differ from the saved ones.
#[derive(Default)]
pub(crate) struct Guess {
    /// `None` for one that would be gone.
    entities: HashMap<String, Option<Entity>>,
    /// The ids that would be new, in order.
    made: Vec<String>,
    /// Each id that would then move, and the one that it would come before.
    moves: Vec<(String, Option<String>)>,
}

impl Guess {
    pub fn of<'a>(
        saved: &Saved,
        commands: impl Iterator<Item = &'a Command>,
        prefabs: &Prefabs,
    ) -> Self {
        let (mut guess, mut doomed) = (Self::default(), Vec::new());
        for command in commands {
            if let Command::Delete { entity } = command {
                doomed.push(entity.clone());
            } else {
                guess.delete(saved, std::mem::take(&mut doomed));
                guess.run(saved, command.clone(), prefabs);
            }
        }
        guess.delete(saved, doomed);
        guess
    }

    pub fn entity<'a>(&'a self, saved: &'a Saved, id: &str) -> Option<&'a Entity> {
        self.entities.get(id).map_or_else(|| saved.get(id), Option::as_ref)
    }

    pub fn owner<'a, 'b>(
        &'a self,
        saved: &'a Saved,
        id: &'b str,
    ) -> Option<(&'a Entity, Option<&'b str>)> {
        self.entity(saved, id).map(|own| (own, None)).or_else(|| {
            id.rmatch_indices('/').find_map(|(slash, _)| {
                let instance = self.entity(saved, &id[..slash]).filter(|it| it.prefab.is_some())?;
                Some((instance, Some(&id[slash + 1..])))
            })
        })
    }

    pub fn touches(&self, id: &str) -> bool {
        self.entities.contains_key(id)
    }

    /// The ids in their order, with those that would be gone still among them.
    pub fn order<'a>(&'a self, saved: &'a [String]) -> Vec<&'a str> {
        let ids = Vec::from_iter(saved.iter().chain(&self.made).map(String::as_str));
        if self.moves.is_empty() { ids } else { rearrange(&ids, &self.moves) }
    }

    /// The ids of which the two guesses do not say the same.
    pub fn differences<'a>(
        &'a self,
        other: &'a Self,
        saved: &'a Saved,
    ) -> impl Iterator<Item = &'a String> {
        let ids = self.entities.keys().chain(other.entities.keys().filter(|id| !self.touches(id)));
        ids.filter(move |id| self.entity(saved, id) != other.entity(saved, id))
    }

    pub fn is_ordered_unlike(&self, other: &Self) -> bool {
        self.made != other.made || self.moves != other.moves
    }

    fn run(&mut self, saved: &Saved, command: Command, prefabs: &Prefabs) -> Option<()> {
        match command {
            Command::Create { id, name, parent, prefab, components } => {
                let id = id.filter(|id| self.entity(saved, id).is_none())?;
                if !saved.contains_key(&id) && !self.touches(&id) {
                    self.made.push(id.clone());
                }
                let entity = Entity { id, name, parent, prefab, components, ..Entity::default() };
                self.entities.insert(entity.id.clone(), Some(entity));
            }
            Command::Rename { entity, name } => self.change(saved, &entity?)?.name = name,
            Command::Annotate { entity, note } => self.change(saved, &entity?)?.note = note,
            Command::Reparent { entity, parent } => self.change(saved, &entity)?.parent = parent,
            Command::Reorder { entity, before } => self.moves.push((entity, before)),
            Command::AddComponent { entity, component, fields } => {
                let (written, _) = self.written(saved, &entity, &component, prefabs)?;
                written.insert(component, fields.into());
            }
            Command::RemoveComponent { entity, component } => {
                match self.written(saved, &entity, &component, prefabs)? {
                    (written, true) => written.insert(component, Value::Null),
                    (written, false) => written.shift_remove(&component),
                };
            }
            Command::SetField { entity, component, field, value } => {
                let (written, inherited) = self.written(saved, &entity, &component, prefabs)?;
                if inherited {
                    written.entry(&component).or_insert_with(|| Map::new().into());
                }
                written.get_mut(&component)?.as_object_mut()?.insert(field, value);
            }
            Command::ResetField { entity, component, field } => {
                let (written, inherited) = self.written(saved, &entity, &component, prefabs)?;
                let fields = written.get_mut(&component)?.as_object_mut()?;
                fields.shift_remove(&field);
                if inherited && fields.is_empty() {
                    written.shift_remove(&component);
                }
            }
            // Only the workspace knows the ids of a duplicate.
            Command::Duplicate { .. } | Command::Delete { .. } => {}
        }
        Some(())
    }

    /// Takes away entries and their descendants. One search of the file serves them all.
    fn delete(&mut self, saved: &Saved, mut doomed: Vec<String>) {
        doomed.retain(|id| self.entity(saved, id).is_some());
        if doomed.is_empty() {
            return;
        }
        let mut children: HashMap<&str, Vec<&str>> = HashMap::default();
        let untouched = saved.values().filter(|it| it.parent.is_some() && !self.touches(&it.id));
        for entity in untouched.chain(self.entities.values().flatten()) {
            if let Some((parent, _)) = entity.parent.as_ref().and_then(|id| self.owner(saved, id)) {
                children.entry(&parent.id).or_default().push(&entity.id);
            }
        }
        let mut next = 0;
        while let Some(id) = doomed.get(next) {
            let below = children.remove(id.as_str()).unwrap_or_default();
            doomed.extend(below.into_iter().map(str::to_owned));
            next += 1;
        }
        self.entities.extend(doomed.into_iter().map(|id| (id, None)));
    }

    fn change(&mut self, saved: &Saved, id: &str) -> Option<&mut Entity> {
        if !self.touches(id) {
            self.entities.insert(id.to_owned(), Some(saved.get(id)?.clone()));
        }
        self.entities.get_mut(id)?.as_mut()
    }

    /// The components that the file gives `id`, and whether a prefab gives it `component`.
    fn written(
        &mut self,
        saved: &Saved,
        id: &str,
        component: &str,
        prefabs: &Prefabs,
    ) -> Option<(&mut Components, bool)> {
        let (owner, child) = self.owner(saved, id)?;
        let original = original(owner, child, prefabs);
        let inherited = original.is_some_and(|it| it.components.contains_key(component));
        let owner = self.change(saved, &owner.id.clone())?;
        let written = match child {
            Some(child) => {
                owner.overrides.entry(child).or_insert_with(|| Map::new().into()).as_object_mut()?
            }
            None => &mut owner.components,
        };
        Some((written, inherited))
    }
}

/// Duplicating a selection moves every copy, so the list is linked, and no move searches it.
fn rearrange<'a>(ids: &[&'a str], moves: &[(String, Option<String>)]) -> Vec<&'a str> {
    let places: HashMap<&str, usize> = ids.iter().copied().zip(0..).collect();
    // A ring, in which `end` follows the last id and comes before the first.
    let end = ids.len();
    let mut next = Vec::from_iter((1..=end).chain([0]));
    let mut previous = Vec::from_iter([end].into_iter().chain(0..end));
    for (id, before) in moves {
        let to = before.as_deref().map_or(Some(&end), |id| places.get(id));
        let Some((&from, &to)) = places.get(id.as_str()).zip(to).filter(|it| it.0 != it.1) else {
            continue;
        };
        let (left, right) = (previous[from], next[from]);
        (next[left], previous[right]) = (right, left);
        let left = previous[to];
        (next[left], previous[from], next[from], previous[to]) = (from, left, to, from);
    }
    let ring = std::iter::successors(Some(next[end]), |&at| Some(next[at]));
    ring.map_while(|at| ids.get(at).copied()).collect()
}
