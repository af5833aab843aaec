//! How two versions of a scene differ, entity by entity, and that difference laid over a third.
//!
//! This is what lets one change be taken back, or let in late, while others' changes stay.

use std::collections::HashMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use trefoil_core::{Diagnostic, Registry};

use super::patch::Patch;
use super::sheet::{Outline, Piece};
use crate::model::Scene;
use crate::problem::{At, Problems};
use crate::write::entity_text;
use crate::{code, read};

/// The difference between two versions of a scene.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Delta {
    /// The entities that differ.
    pub entities: Vec<EntityChange>,
    /// Whether the file's own name or note, or the order of its entities, differs too.
    pub has_more: bool,
}

/// One entity that was made, changed or removed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct EntityChange {
    /// Its id.
    pub id: String,
    /// Its canonical text in the older version, if it is there.
    pub before: Option<String>,
    /// The same for the newer one.
    pub after: Option<String>,
    /// The id of the entity ahead of it.
    pub follows: Option<String>,
}

impl Delta {
    /// Takes time in proportion to the span from the first difference to the last.
    pub fn between(before: &Outline, after: &Outline) -> Self {
        let is_same = |&(a, b): &(&Arc<Piece>, &Arc<Piece>)| Arc::ptr_eq(a, b) || a == b;
        let start = before.pieces.iter().zip(&*after.pieces).take_while(is_same).count();
        let (old, new) = (&before.pieces[start..], &after.pieces[start..]);
        let end = old.iter().rev().zip(new.iter().rev()).take_while(is_same).count();
        let (old, new) = (&old[..old.len() - end], &new[..new.len() - end]);

        let change = |outline: &Outline, index: usize, before, after| {
            let text = |piece: Option<&Arc<Piece>>| piece.map(|it| it.text.clone());
            let follows = (start + index).checked_sub(1).map(|it| outline.pieces[it].id.clone());
            let id = outline.pieces[start + index].id.clone();
            EntityChange { id, before: text(before), after: text(after), follows }
        };
        let is_file_new = before.head.is_empty() || after.head.is_empty();
        let mut has_more = before.head != after.head && !is_file_new;
        let mut entities = Vec::new();
        // Most changes leave every entity in its place, and then no index of them is needed.
        let pairs = || old.iter().zip(new).enumerate().filter(|(_, pair)| !is_same(pair));
        if old.len() == new.len() && pairs().all(|(_, (a, b))| a.id == b.id) {
            entities.extend(pairs().map(|(index, (a, b))| change(after, index, Some(a), Some(b))));
            return Self { entities, has_more };
        }
        let mut unmatched: HashMap<&str, usize> = old.iter().map(|it| &*it.id).zip(0..).collect();
        let (mut furthest, mut is_kept) = (0, vec![false; old.len()]);
        for (index, piece) in new.iter().enumerate() {
            let was = unmatched.remove(&*piece.id);
            if let Some(was) = was {
                has_more |= was < std::mem::replace(&mut furthest, was);
                is_kept[was] = true;
            }
            if was.is_none_or(|was| !is_same(&(&old[was], piece))) {
                entities.push(change(after, index, was.map(|was| &old[was]), Some(piece)));
            }
        }
        let gone = old.iter().enumerate().filter(|&(index, _)| !is_kept[index]);
        entities.extend(gone.map(|(index, piece)| change(before, index, Some(piece), None)));
        Self { entities, has_more }
    }

    /// The difference the other way round.
    #[must_use]
    pub fn inverse(mut self) -> Self {
        self.entities.iter_mut().for_each(|it| std::mem::swap(&mut it.before, &mut it.after));
        self
    }
}

impl EntityChange {
    /// The patch that makes this change in `scene`, unless a value that it touches has moved on.
    pub(super) fn plan(&self, scene: &Scene, registry: &Registry) -> Result<Patch, Diagnostic> {
        let conflict = || {
            let cause =
                format!("What it touches in the entity {:?} has been changed since.", self.id);
            let remedy = "Undo the later change first, or set the values that you want.";
            Diagnostic::error(code::CHANGED_SINCE, cause, remedy)
        };
        let position = |id: &str| scene.entities.iter().rposition(|entity| entity.id == id);
        let parse = |text: &String| serde_json::from_str::<Value>(text).ok();
        let index = position(&self.id);
        let now = index.and_then(|index| parse(&entity_text(&scene.entities[index], registry)));
        let [before, after] = [&self.before, &self.after].map(|it| it.as_ref().and_then(parse));
        let merged = merge(before.as_ref(), now.as_ref(), after.as_ref()).ok_or_else(conflict)?;
        let read = |value| Box::new(read::entity(value, &At::Root, &mut Problems::default()));
        match (index, merged.map(read)) {
            (Some(index), Some(entity)) => Ok(Patch::Replace(index, entity)),
            (Some(index), None) => Ok(Patch::Remove(index)),
            (None, Some(entity)) => {
                let behind = |id| position(id).map_or(scene.entities.len(), |index| index + 1);
                Ok(Patch::Insert(self.follows.as_deref().map_or(0, behind), entity))
            }
            (None, None) => Err(conflict()),
        }
    }
}

/// `now` with the change from `before` to `after`, member by member. The inner `None` is a member
/// that is not there, and the outer one a conflict.
fn merge(
    before: Option<&Value>,
    now: Option<&Value>,
    after: Option<&Value>,
) -> Option<Option<Value>> {
    match (before, now, after) {
        _ if before == after => Some(now.cloned()),
        _ if before == now => Some(after.cloned()),
        (Some(Value::Object(before)), Some(Value::Object(now)), Some(Value::Object(after))) => {
            let mut merged = Map::new();
            for key in now.keys().chain(after.keys()).chain(before.keys()) {
                let member = merge(before.get(key), now.get(key), after.get(key))?;
                merged.extend(member.map(|member| (key.clone(), member)));
            }
            Some(Some(merged.into()))
        }
        _ => None,
    }
}
