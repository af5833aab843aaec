//! What a change does, for a person: by entity and field where that says it all, and else by line.

use serde::Serialize;
use trefoil_core::{Diagnostic, Registry};
use trefoil_document::{Delta, EntityChange, EntityDifference, Kind, compare};

use super::journal::Patch;
use super::{Touch, Workspace};

/// The most entities, and the most lines, that are listed for one change.
const MAX_ENTITIES: usize = 200;
const MAX_LINES: usize = 2000;
/// The most of one line that is given.
const MAX_LINE_BYTES: usize = 1000;

/// What a change does to one file.
#[derive(Debug, Serialize)]
pub struct Shown {
    /// The file's path.
    pub path: String,
    /// "created", "changed" or "deleted".
    pub was: &'static str,
    /// For a level or a prefab in which nothing but entities differ.
    pub entities: Vec<EntityDifference>,
    /// For any other file. Each starts with `+`, `-`, a space or `@@`, or is a remark.
    pub lines: Vec<String>,
    /// How many entities or lines are left out.
    pub more: usize,
    /// The ids of all the entities that it makes or changes.
    pub touched: Vec<String>,
}

/// How many more entities and lines may be listed.
struct Room {
    entities: usize,
    lines: usize,
}

impl Workspace {
    /// The entry of the journal with this `number`, or the change that `waits` under it.
    pub fn shown(&mut self, number: u64, waits: bool) -> Result<Vec<Shown>, Diagnostic> {
        let declared = self.declared();
        let (entry, journal) = match waits {
            true => (self.held(number)?, &self.waiting),
            false => (self.entry(number)?, &self.journal),
        };
        let mut room = Room { entities: MAX_ENTITIES, lines: MAX_LINES };
        let show = |(touch, patch)| show(touch, &patch, &declared.registry, &mut room);
        Ok(entry.files.iter().zip(journal.patches(number)?).map(show).collect())
    }
}

fn show(touch: &Touch, patch: &Patch, registry: &Registry, room: &mut Room) -> Shown {
    let mut shown = Shown {
        path: touch.path.clone(),
        was: touch.verb(),
        entities: Vec::new(),
        lines: Vec::new(),
        more: 0,
        touched: [&touch.made[..], &touch.changed].concat(),
    };
    if let Some(Delta { entities: all, has_more: false }) = &patch.delta
        && !all.is_empty()
        && let listed = &all[..all.len().min(room.entities)]
        && let Some(entities) = differences(listed, registry)
    {
        room.entities -= listed.len();
        return Shown { entities, more: all.len() - listed.len(), ..shown };
    }
    let mut text = String::new();
    patch.show(touch, &mut text);
    // The first line names the file.
    let mut lines = text.lines().skip(1);
    let clip = |line: &str| match line.floor_char_boundary(MAX_LINE_BYTES) {
        end if end < line.len() => format!("{}…", &line[..end]),
        _ => line.to_owned(),
    };
    shown.lines.extend(lines.by_ref().take(room.lines).map(clip));
    room.lines -= shown.lines.len();
    Shown { more: lines.count(), ..shown }
}

/// Compares two levels that have only these entities.
fn differences(changes: &[EntityChange], registry: &Registry) -> Option<Vec<EntityDifference>> {
    let level = |side: fn(&EntityChange) -> Option<&str>| {
        let entities = Vec::from_iter(changes.iter().filter_map(side)).join(",");
        format!(r#"{{ "kind": "Level", "version": 1, "id": "part", "entities": [{entities}] }}"#)
    };
    let [before, after] = [level(|it| it.before.as_deref()), level(|it| it.after.as_deref())];
    let versions = [Some(before.as_bytes()), Some(after.as_bytes())];
    Some(compare("part.level.json", Kind::Level, versions, registry).ok()?.entities)
}
