//! Merges each entity by itself, down to the fields of its components. A vector, a list, a map or
//! a record is one field, as it is in an override.

use serde_json::{Map, Value};
use trefoil_core::Registry;

use super::conflict::{Conflict, quoted};
use super::{Side, Versions, order};
use crate::code;
use crate::model::{Entity, Scene};

/// Something as the base, our side and their side have it.
type Three<T> = [T; 3];
type Members = Map<String, Value>;

/// Makes the merge in which `side` wins every conflict.
pub(super) struct Merger<'a> {
    pub versions: &'a Versions,
    pub side: Side,
    pub registry: &'a Registry,
    pub conflicts: Vec<Conflict>,
}

/// The outcome, unless the two sides have changed it in different ways.
fn agreed<T: PartialEq + Copy>([base, ours, theirs]: Three<T>) -> Option<T> {
    match () {
        () if ours == theirs || base == theirs => Some(ours),
        () if base == ours => Some(theirs),
        () => None,
    }
}

impl Merger<'_> {
    /// The file with no entities.
    pub fn head(&mut self) -> Scene {
        let Versions { base, ours, theirs } = self.versions;
        let all = [&base.scene, &ours.scene, &theirs.scene];
        Scene {
            id: self.text(None, "id", all.map(|it| &it.id)),
            name: self.text(None, "name", all.map(|it| &it.name)),
            note: self.text(None, "note", all.map(|it| &it.note)),
            ..Scene::new(ours.scene.kind)
        }
    }

    /// `None` if it is deleted.
    pub fn entity(&mut self, id: &str) -> Option<Entity> {
        let Versions { base, ours, theirs } = self.versions;
        let all = [base.get(id), ours.get(id), theirs.get(id)];
        if let Some(outcome) = agreed(all) {
            return outcome.cloned();
        }
        let (code, why) = match all {
            [Some(base), Some(ours), Some(theirs)] => {
                return Some(self.parts([base, ours, theirs]));
            }
            [Some(base), None, Some(theirs)] => {
                (code::MERGE_DELETED, format!("we deleted it, and they {}", changed(base, theirs)))
            }
            [Some(base), Some(ours), None] => {
                (code::MERGE_DELETED, format!("they deleted it, and we {}", changed(base, ours)))
            }
            [_, ours, theirs] => {
                let what = ours.zip(theirs).map(|(ours, theirs)| differing(ours, theirs));
                let what = what.unwrap_or_default();
                (code::MERGE_ADDED, format!("both sides added this id, and differ in {what}"))
            }
        };
        self.conflicts.push(Conflict::new(code, all[1].or(all[2]), &[], &why));
        self.winner(all).cloned()
    }

    fn parts(&mut self, all: Three<&Entity>) -> Entity {
        let of = all[1];
        let is_instance = all.iter().all(|it| it.prefab.is_some());
        let components = all.map(|it| &it.components);
        Entity {
            id: of.id.clone(),
            name: self.text(Some(of), "name", all.map(|it| &it.name)),
            note: self.text(Some(of), "note", all.map(|it| &it.note)),
            parent: self.text(Some(of), "parent", all.map(|it| &it.parent)),
            prefab: self.text(Some(of), "prefab", all.map(|it| &it.prefab)),
            components: self.members(of, &["components"], components, 1, is_instance),
            overrides: self.members(of, &["overrides"], all.map(|it| &it.overrides), 2, true),
        }
    }

    fn text<T>(&mut self, of: Option<&Entity>, key: &str, all: Three<&T>) -> T
    where
        T: PartialEq + Clone + Into<Value>,
    {
        let outcome = agreed(all).unwrap_or_else(|| {
            let [_, ours, theirs] = all.map(|it| quoted(&it.clone().into()));
            let why = format!("ours is {ours}, and theirs is {theirs}");
            self.conflicts.push(Conflict::new(code::MERGE_VALUE, of, &[key], &why));
            self.winner(all)
        });
        outcome.clone()
    }

    /// Merges an object, and `depth` levels of objects inside it. In an overlay of a prefab, an
    /// object that is not there is only one with nothing overridden.
    fn members(
        &mut self,
        of: &Entity,
        keys: &[&str],
        all: Three<&Members>,
        depth: usize,
        is_overlay: bool,
    ) -> Members {
        let [base, ours, theirs] = all.map(|it| Vec::from_iter(it.keys().map(String::as_str)));
        let (mut merged, nothing) = (Members::new(), Members::new());
        for key in order::merged(&base, &ours, &theirs) {
            let (values, keys) = (all.map(|it| it.get(key)), [keys, &[key]].concat());
            let objects = values.map(|value| match value {
                None => is_overlay.then_some(&nothing),
                Some(value) => value.as_object(),
            });
            let outcome = match (agreed(values), objects) {
                (Some(outcome), _) => outcome.cloned(),
                (None, [Some(base), Some(ours), Some(theirs)]) if depth > 0 => {
                    let inner =
                        self.members(of, &keys, [base, ours, theirs], depth - 1, is_overlay);
                    let is_gone = inner.is_empty() && self.winner(values).is_none();
                    (!is_gone).then(|| inner.into())
                }
                (None, _) => {
                    self.conflicts.push(dispute(of, &keys, values, depth == 0));
                    self.winner(values).cloned()
                }
            };
            merged.extend(outcome.map(|value| (key.to_owned(), value)));
        }
        merged
    }

    fn winner<T: Copy>(&self, [_, ours, theirs]: Three<T>) -> T {
        if self.side == Side::Ours { ours } else { theirs }
    }
}

fn dispute(of: &Entity, keys: &[&str], values: Three<Option<&Value>>, is_field: bool) -> Conflict {
    let is_removed = |value: Option<&Value>| !is_field && value.is_none_or(Value::is_null);
    let show = |value: Option<&Value>| value.map_or("reset".to_owned(), quoted);
    let [_, ours, theirs] = values;
    let (code, why) = match (is_removed(ours), is_removed(theirs)) {
        (true, false) => {
            (code::MERGE_DELETED, format!("we removed it, and theirs is {}", show(theirs)))
        }
        (false, true) => {
            (code::MERGE_DELETED, format!("they removed it, and ours is {}", show(ours)))
        }
        _ => (code::MERGE_VALUE, format!("ours is {}, and theirs is {}", show(ours), show(theirs))),
    };
    Conflict::new(code, Some(of), keys, &why)
}

fn changed(before: &Entity, after: &Entity) -> String {
    format!("changed {}", differing(before, after))
}

/// The first few fields in which two entities differ.
fn differing(a: &Entity, b: &Entity) -> String {
    const NAMED: usize = 4;
    let mut names = crate::compare::field_names(a, b);
    if names.len() > NAMED {
        let more = format!("{} more", names.len() - NAMED);
        names.splice(NAMED.., [more]);
    }
    names.join(", ")
}
