//! A three-way merge of a level or a prefab, by entity and field. Reads no other file.
//!
//! The merge is made twice: once with every conflict settled for our side, and once for theirs.
//! Each result holds all of its own side and loads if both sides do. Where the two differ, the text
//! has both between conflict markers, so nothing of either side is lost.

mod conflict;
mod fields;
mod links;
mod markers;
pub(crate) mod order;
pub(crate) mod version;

use serde_json::Value;
use trefoil_core::{Diagnostic, Registry};

pub use self::conflict::Conflict;
use self::fields::Merger;
use self::version::Version;
use crate::code;
use crate::model::{Kind, Scene};
use crate::source::Source;

/// What a merge gives.
#[derive(Debug)]
pub struct Merged {
    /// Canonical but for any conflict markers, with the byte-order mark and line ends of our side.
    pub text: String,
    /// In the order of the text.
    pub conflicts: Vec<Conflict>,
}

#[derive(Clone, Copy, PartialEq)]
enum Side {
    Ours,
    Theirs,
}

/// The three versions of a file.
struct Versions {
    base: Version,
    ours: Version,
    theirs: Version,
}

/// Merges the changes from `base` to `theirs` into `ours`. An empty `base` stands for a file that
/// both sides have added. Errors name the file as `path`.
pub fn merge(
    path: &str,
    [base, ours, theirs]: [&[u8]; 3],
    registry: &Registry,
) -> Result<Merged, Vec<Diagnostic>> {
    // Git's temporary files have no telling name.
    let kind = kind_of(ours).or_else(|| kind_of(theirs)).unwrap_or(Kind::Level);
    let read = |whose: &str, bytes: &[u8]| {
        Version::read(path, bytes, kind, registry).map_err(|errors| unreadable(path, whose, errors))
    };
    let versions = Versions {
        ours: read("Our version", ours)?,
        theirs: read("Their version", theirs)?,
        base: match Source::new(path, base) {
            Ok(source) if source.text().trim().is_empty() => Version::empty(kind),
            _ => read("The common ancestor", base)?,
        },
    };
    let order = order::merged(&versions.base.ids(), &versions.ours.ids(), &versions.theirs.ids());
    let settle = |side: Side| -> (Scene, Vec<Conflict>) {
        let mut merger = Merger { versions: &versions, side, registry, conflicts: Vec::new() };
        let mut entities = order.iter().filter_map(|&id| Some((id, merger.entity(id)?))).collect();
        merger.mend_links(&order, &mut entities);
        let entities = order.iter().filter_map(|id| entities.remove(id)).collect();
        (Scene { entities, ..merger.head() }, merger.conflicts)
    };
    let (for_ours, mut conflicts) = settle(Side::Ours);
    let text = if conflicts.is_empty() {
        for_ours.write(registry)
    } else {
        let (for_theirs, more) = settle(Side::Theirs);
        conflicts.extend(more);
        let marked = markers::write(&for_ours, &for_theirs, &order, registry);
        conflicts = conflict::placed(conflicts, &marked.markers);
        marked.text
    };
    Ok(Merged { text: saved_like(ours, text), conflicts })
}

fn kind_of(bytes: &[u8]) -> Option<Kind> {
    let file = Source::new("", bytes).ok()?.parse().ok()?.value;
    let named = file.get("kind").and_then(Value::as_str)?;
    [Kind::Level, Kind::Prefab].into_iter().find(|kind| kind.name() == named)
}

fn unreadable(path: &str, whose: &str, errors: Vec<Diagnostic>) -> Vec<Diagnostic> {
    let cause = format!(
        "{whose} cannot be read, so nothing was merged: the file is still ours, with none of \
         their changes."
    );
    let remedy = "Mend that version and merge again, or bring their changes in by hand.";
    let first = Diagnostic::error(code::MERGE_UNREADABLE, cause, remedy).in_file(path);
    let label = |it: Diagnostic| Diagnostic { cause: format!("{whose}: {}", it.cause), ..it };
    std::iter::once(first).chain(errors.into_iter().map(label)).collect()
}

/// Otherwise every line of a file from Windows would show as changed.
fn saved_like(original: &[u8], text: String) -> String {
    const MARK: &str = "\u{feff}";
    let first_line = original.split_inclusive(|&byte| byte == b'\n').next().unwrap_or_default();
    let text = if first_line.ends_with(b"\r\n") { text.replace('\n', "\r\n") } else { text };
    if original.starts_with(MARK.as_bytes()) { format!("{MARK}{text}") } else { text }
}
