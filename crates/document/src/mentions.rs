//! Finds the texts of a document that may be paths, and where each is written, so that a path can
//! be changed with no other byte of the file.
//!
//! Needs no schema, so it sees into components that only a broken script knows.

use std::ops::Range;

use jsonc_parser::ast::Value;
use trefoil_core::{DefinitionKind, Diagnostic};

use crate::model::Kind;
use crate::source::Source;

/// The ways from the top of a file to the values that may hold paths. `*` is any key or item.
/// Names, notes and ids are on none of them.
fn routes(kind: Kind) -> &'static [&'static [&'static str]] {
    match kind {
        Kind::Project => &[&["startLevel"]],
        Kind::Level | Kind::Prefab => &[
            &["entities", "*", "prefab"],
            &["entities", "*", "components"],
            &["entities", "*", "overrides"],
        ],
        Kind::Definition(DefinitionKind::Strings | DefinitionKind::Saves) => &[],
        Kind::Definition(_) => &[&[]],
        Kind::Import => {
            &[&["atlas"], &["variants"], &["files", "*", "atlas"], &["files", "*", "variants"]]
        }
    }
}

impl Source<'_> {
    /// Each text that may be a path, in the file's order, with the bytes of [`Source::text`] that
    /// lie between its quotes.
    pub fn mentions(&self, kind: Kind) -> Result<Vec<(Range<usize>, String)>, Vec<Diagnostic>> {
        let tree = self.tree().map_err(|error| self.explain(&error))?;
        let mut found = Vec::new();
        if let Some(root) = &tree.value {
            routes(kind).iter().for_each(|route| follow(root, route, &mut found));
        }
        found.sort_by_key(|(range, _)| range.start);
        Ok(found)
    }
}

fn follow(value: &Value, route: &[&str], found: &mut Vec<(Range<usize>, String)>) {
    let (step, rest) = route.split_first().unwrap_or((&"*", &[]));
    match value {
        Value::StringLit(text) if route.is_empty() => {
            found.push((text.range.start + 1..text.range.end - 1, text.value.to_string()));
        }
        Value::Array(list) if *step == "*" => {
            list.elements.iter().for_each(|item| follow(item, rest, found));
        }
        Value::Object(object) => {
            let members = object.properties.iter();
            for member in members.filter(|it| *step == "*" || it.name.as_str() == *step) {
                follow(&member.value, rest, found);
            }
        }
        _ => {}
    }
}
