//! What two sides disagree about, in words.

use std::collections::{HashMap, HashSet};

use serde::Serialize;
use serde_json::Value;
use trefoil_core::Diagnostic;

use super::markers::Marker;
use crate::model::Entity;

/// How many characters of a value a message quotes.
const QUOTED: usize = 60;

/// One thing that a person must decide.
#[derive(Clone, Debug, Serialize)]
pub struct Conflict {
    /// One of the `MERGE_` codes.
    pub code: &'static str,
    /// The entity's id; `None` for the file's own id, name or note.
    pub entity: Option<String>,
    /// Such as `name`, `Transform.position` or `bulb: Lamp.power`; `None` for the whole entity.
    pub field: Option<String>,
    /// A sentence that names both.
    pub cause: String,
    /// The line of its `<<<<<<<`.
    pub line: u32,
    #[serde(skip)]
    keys: Vec<String>,
}

impl Conflict {
    /// `keys` lead from the entity, or from the file, to what is in dispute.
    pub(super) fn new(code: &'static str, of: Option<&Entity>, keys: &[&str], why: &str) -> Self {
        let field = label(keys);
        let owner = match of {
            Some(Entity { id, name, .. }) if name.is_empty() => format!("Entity {id:?}"),
            Some(Entity { id, name, .. }) => format!("Entity {id:?} ({name})"),
            None => "The file itself".to_owned(),
        };
        let cause = match &field {
            Some(field) => format!("{owner}, {field}: {why}."),
            None => format!("{owner}: {why}."),
        };
        let keys = keys.iter().map(|&key| key.to_owned()).collect();
        Self { code, entity: of.map(|it| it.id.clone()), field, cause, line: 1, keys }
    }

    /// As an error in the merged file, which is at `path`.
    pub fn diagnostic(&self, path: &str) -> Diagnostic {
        let remedy = "Keep the side you want, then delete the <<<<<<<, ======= and >>>>>>> lines.";
        Diagnostic::error(self.code, &self.cause, remedy).in_file(path).at(self.line, 1)
    }
}

fn label(keys: &[&str]) -> Option<String> {
    match keys {
        [] => None,
        ["components", rest @ ..] if !rest.is_empty() => Some(rest.join(".")),
        ["overrides", child, rest @ ..] if !rest.is_empty() => {
            Some(format!("{child}: {}", rest.join(".")))
        }
        _ => Some(keys.join(".")),
    }
}

/// The start of a value.
pub(super) fn quoted(value: &Value) -> String {
    let text = value.to_string();
    match text.char_indices().nth(QUOTED) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text,
    }
}

/// Each conflict once, with the line of its marker, in the order of the text.
pub(super) fn placed(mut conflicts: Vec<Conflict>, markers: &[Marker]) -> Vec<Conflict> {
    let mut seen = HashSet::new();
    conflicts.retain(|it| seen.insert((it.entity.clone(), it.keys.clone())));
    let mut by_entity: HashMap<&Option<String>, Vec<&Marker>> = HashMap::new();
    markers.iter().for_each(|marker| by_entity.entry(&marker.entity).or_default().push(marker));
    for conflict in &mut conflicts {
        let own = by_entity.get(&conflict.entity).map_or(&[][..], Vec::as_slice);
        let is_around = |it: &&&Marker| it.keys.iter().zip(&conflict.keys).all(|(a, b)| a == b);
        let marker = own.iter().find(is_around).or(own.first()).copied().or(markers.first());
        conflict.line = marker.map_or(1, |it| it.line);
    }
    conflicts.sort_by_key(|it| it.line);
    conflicts
}
