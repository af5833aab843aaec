//! The manual of one project: looking a name up, searching, and the list of what there is.

use std::collections::BTreeSet;

use trefoil_core::{Diagnostic, Registry, nearest};

use crate::entry::{Entry, Hit, Kind, Page, Rank};
use crate::guides::is_code;
use crate::library::LIBRARY;
use crate::{schemas, search};

/// The manual has nothing under that name.
const UNKNOWN_NAME: &str = "T1330";

/// The overview names this many of one kind, so that a large project cannot flood it.
const MOST_LISTED: usize = 64;

/// Everything that can be looked up for one project.
pub struct Manual {
    schemas: Vec<Entry>,
    /// The names of those.
    taken: BTreeSet<String>,
}

impl Manual {
    /// The manual for a game with these schemas and calls.
    pub fn new(registry: &Registry) -> Self {
        let schemas = schemas::entries(registry);
        Self { taken: schemas.iter().map(|entry| entry.name.clone()).collect(), schemas }
    }

    /// What can do the thing that `words` describe, best first. With no words, all of `kind`.
    pub fn search(&self, words: &str, kind: Option<Kind>) -> Vec<Hit> {
        let all: Vec<_> = self.entries().collect();
        let mut found = match words.trim() {
            "" => all.into_iter().filter(|entry| entry.rank == Rank::Listed).collect(),
            words => search::ranked(&all, words),
        };
        found.retain(|entry| kind.is_none_or(|kind| entry.kind == kind));
        let hit =
            |it: &Entry| Hit { name: self.name(it), kind: it.kind, summary: it.summary.clone() };
        found.into_iter().map(hit).collect()
    }

    /// The page of a name such as `Collider`, `world.spawnPrefab`, `recipe:pickups`,
    /// `guide:physics#joints` or `T0315`.
    pub fn describe(&self, name: &str) -> Result<Page, Diagnostic> {
        let name = name.trim().trim_matches('`').trim_end_matches("()");
        let entry = self.find(name).or_else(|| self.owner_of_field(name));
        let entry = entry.ok_or_else(|| self.unknown(name))?;
        let mut text = entry.text.clone();
        if entry.name == "engine" {
            let calls =
                self.schemas.iter().filter(|it| it.kind == Kind::Api && it.rank == Rank::Listed);
            text.extend(calls.map(|call| format!("\n{}  # {}", call.name, call.summary)));
        }
        Ok(Page { name: self.name(entry), kind: entry.kind, text })
    }

    /// The names of all components, resources, events, groups of the API, recipes and guides.
    pub fn overview(&self) -> String {
        let line = |kind: Kind| {
            let listed = self.entries().filter(|it| it.kind == kind && it.rank == Rank::Listed);
            let names: Vec<_> = listed.map(|entry| self.name(entry)).collect();
            let (label, prefix) = match kind {
                Kind::Api => ("api".to_owned(), String::new()),
                Kind::Recipe | Kind::Guide => {
                    (format!("{kind}s, as {kind}:NAME"), format!("{kind}:"))
                }
                _ => (format!("{kind}s"), String::new()),
            };
            let shown =
                names.iter().take(MOST_LISTED).map(|it| it.strip_prefix(&prefix).unwrap_or(it));
            let more = match names.len().saturating_sub(MOST_LISTED) {
                0 => String::new(),
                more => format!(" (and {more} more, which a search finds)"),
            };
            format!("{label}: {}{more}\n", Vec::from_iter(shown).join(" "))
        };
        Kind::ALL.map(line).concat()
            + "Also by name: a member (world.spawn), a section (guide:physics#joints), an error code (T0315)."
    }

    fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.schemas.iter().chain(LIBRARY.iter())
    }

    /// A schema keeps its name, and a type of the API that has the same one gives way.
    fn name(&self, entry: &Entry) -> String {
        let is_hidden = self.taken.contains(&entry.name)
            && !self.schemas.iter().any(|schema| std::ptr::eq(schema, entry));
        if is_hidden { format!("{}:{}", entry.kind, entry.name) } else { entry.name.clone() }
    }

    /// Any name may have its kind before it, and may do without it or be in the wrong letter case
    /// as long as nothing else has the very name.
    fn find(&self, name: &str) -> Option<&Entry> {
        let prefixed =
            |kind: Kind| Some((kind, name.strip_prefix(kind.name())?.strip_prefix(':')?));
        let (kind, bare) = Kind::ALL.into_iter().find_map(prefixed).unzip();
        let bare = bare.unwrap_or(name);
        let found = self.entries().filter(|entry| kind.is_none_or(|kind| entry.kind == kind));
        let distance = |entry: &Entry| {
            let own = entry.name.split_once(':').map_or(&*entry.name, |(_, own)| own);
            let is_alias = entry.aliases.iter().any(|alias| alias == bare);
            [self.name(entry) == name, own == bare, is_alias, own.eq_ignore_ascii_case(bare)]
                .iter()
                .position(|&is_so| is_so)
        };
        let found = found.filter_map(|entry| Some((distance(entry)?, entry)));
        found.min_by_key(|&(distance, _)| distance).map(|(_, entry)| entry)
    }

    /// `Collider` for `Collider.size`.
    fn owner_of_field(&self, name: &str) -> Option<&Entry> {
        let (owner, field) = name.split_once('.')?;
        self.find(owner).filter(|entry| entry.text.contains(&format!("\n  {field}: ")))
    }

    fn unknown(&self, name: &str) -> Diagnostic {
        let names: Vec<_> = self.entries().map(|entry| self.name(entry)).collect();
        // A shared start, such as "recipe:", must not make two names seem alike.
        let (start, rest) = name.split_at(name.rfind([':', '#', '.']).map_or(0, |at| at + 1));
        let siblings: Vec<_> = names.iter().filter_map(|it| it.strip_prefix(start)).collect();
        let near = match siblings.is_empty() {
            true => nearest(name, names.iter().map(String::as_str)).map(str::to_owned),
            false => nearest(rest, siblings.iter().copied()).map(|it| format!("{start}{it}")),
        };
        let found = || {
            let words = if start.ends_with(':') { rest } else { name };
            let hits = Vec::from_iter(self.search(words, None).into_iter().map(|hit| hit.name));
            hits.iter().find(|hit| hit.starts_with(start)).or(hits.first()).cloned()
        };
        // A code that is spelled almost alike means something else altogether.
        let near = if name.is_empty() || is_code(name) { None } else { near.or_else(found) };
        let remedy = match near {
            Some(near) => format!("Did you mean \"{near}\"?"),
            None => "Search for it in other words.".to_owned(),
        };
        let shown = &name[..name.floor_char_boundary(100)];
        Diagnostic::error(UNKNOWN_NAME, format!("The manual has nothing named {shown:?}."), remedy)
    }
}
