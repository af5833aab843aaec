//! Undo and redo, across callers. Each is a change like any other, judged and journaled the same.
//!
//! A file that is as an entry left it gets its old bytes back. A level or a prefab that has moved on
//! gets the old values of the fields that the entry touched, unless those have changed too.

use std::collections::BTreeSet;

use trefoil_core::Diagnostic;

use super::commit::bytes;
use super::draft::{Content, Draft, hash};
use super::journal::{Journal, Patch, lost};
use super::{Author, Caller, Deed, Entry, Outcome, Refusal, Workspace};
use crate::code;

impl Workspace {
    /// Every change that is remembered, oldest first.
    pub fn history(&self) -> &[Entry] {
        &self.journal.entries
    }

    /// The numbers of the edits that are undone now.
    pub fn undone(&self) -> BTreeSet<u64> {
        let mut undone = BTreeSet::new();
        for entry in &self.journal.entries {
            match &entry.deed {
                Deed::Edit => {}
                Deed::Undo(edits) => undone.extend(edits),
                Deed::Redo(edits) => edits.iter().for_each(|edit| _ = undone.remove(edit)),
            }
        }
        undone
    }

    /// An entry of the journal, with what it did as text.
    pub fn diff(&self, number: Option<u64>) -> Result<(&Entry, String), Diagnostic> {
        let entry =
            self.entry(number.or(self.history().last().map(|it| it.number)).unwrap_or(1))?;
        Ok((entry, show(&self.journal, entry)?))
    }

    /// Takes back the edit with this `number`, or else the latest `steps` that stand, whoever made
    /// them. What came from outside is never taken back.
    pub fn undo(
        &mut self,
        caller: &Caller,
        number: Option<u64>,
        steps: usize,
    ) -> Result<Outcome, Refusal> {
        let edits = match number {
            Some(number) => vec![self.edit(number, false)?],
            None => self.next_to_undo(steps),
        };
        self.rewind(caller, Deed::Undo(edits))
    }

    /// Makes again the edit with this `number`, or else those of the latest `steps` undos.
    pub fn redo(
        &mut self,
        caller: &Caller,
        number: Option<u64>,
        steps: usize,
    ) -> Result<Outcome, Refusal> {
        let edits = match number {
            Some(number) => vec![self.edit(number, true)?],
            None => self.next_to_redo(steps),
        };
        self.rewind(caller, Deed::Redo(edits))
    }

    pub(super) fn next_to_undo(&self, steps: usize) -> Vec<u64> {
        let mut passed = self.undone();
        let applied = self.history().iter().rev().flat_map(|entry| match &entry.deed {
            Deed::Redo(edits) => edits.iter().rev().copied().collect(),
            _ => Vec::from_iter(entry.is_undoable().then_some(entry.number)),
        });
        let standing =
            applied.filter(|&edit| passed.insert(edit) && self.journal.get(edit).is_some());
        standing.take(steps).collect()
    }

    pub(super) fn next_to_redo(&self, steps: usize) -> Vec<u64> {
        let mut undone = self.undone();
        let batches = self.history().iter().rev().filter_map(|entry| {
            let Deed::Undo(edits) = &entry.deed else { return None };
            let edits = edits.iter().rev().copied().filter(|edit| undone.remove(edit));
            Some(Vec::from_iter(edits)).filter(|edits| !edits.is_empty())
        });
        batches.take(steps).flatten().collect()
    }

    fn rewind(&mut self, caller: &Caller, deed: Deed) -> Result<Outcome, Refusal> {
        let backwards = matches!(deed, Deed::Undo(_));
        let (Deed::Undo(edits) | Deed::Redo(edits)) = &deed else {
            unreachable!("an edit is not rewound")
        };
        let verb = if backwards { "Undo" } else { "Redo" };
        let name = match edits.as_slice() {
            [] => {
                let cause = format!("There is nothing to {}.", verb.to_lowercase());
                return Err(Refusal::new(code::CANNOT_UNDO, cause, "List the history."));
            }
            [only] => format!("{verb}: {}", self.entry(*only)?.name),
            many => format!("{verb} {} changes", many.len()),
        };
        let mut draft = self.draft(&name, deed.clone());
        for &number in edits {
            let entry = self.entry(number)?.clone();
            let laid = self.lay(&mut draft, &entry, false, backwards);
            laid.map_err(|refusal| {
                refusal.after(&format!("{verb} of change {number} is refused."))
            })?;
        }
        self.submit(caller, draft, false)
    }

    /// Adds an entry of the journal, or one that `waits`, to a draft.
    pub(super) fn lay(
        &mut self,
        draft: &mut Draft,
        entry: &Entry,
        waits: bool,
        backwards: bool,
    ) -> Result<(), Refusal> {
        let patches = if waits { &self.waiting } else { &self.journal }.patches(entry.number)?;
        // What a command wrote by its own means is not in the journal yet, and may be about to go.
        for (touch, _) in entry.files.iter().zip(&patches).filter(|(_, patch)| !patch.is_text()) {
            let present = &self.planned(draft, &touch.path)?.1.after;
            present.iter().try_for_each(|it| self.journal.keep_blob(it))?;
        }
        for (touch, patch) in entry.files.iter().zip(&patches) {
            let (path, planned) = self.planned(draft, &touch.path)?;
            let [from, to] =
                if backwards { [touch.after, touch.before] } else { [touch.before, touch.after] };
            let delta = patch.delta.clone().map(|it| if backwards { it.inverse() } else { it });
            let is_first = hash(&planned.before) == hash(&planned.after);
            let now = planned.after.clone();
            let after = match (&now, &delta) {
                _ if hash(&now) == from => {
                    let scene = now.as_ref().zip(delta.as_ref());
                    let followed = scene
                        .and_then(|(now, delta)| self.follow(&draft.folder, &path, now, delta));
                    let journal = if waits { &self.waiting } else { &self.journal };
                    match followed.filter(|it| Some(it.hash) == to) {
                        Some(content) => Some(content),
                        None => version(journal, patch, &now, to, backwards)
                            .ok_or_else(|| lost(entry.number))?,
                    }
                }
                (Some(now), Some(delta)) if !delta.has_more && from.and(to).is_some() => {
                    Some(self.merge(&draft.folder, &path, now, delta)?)
                }
                _ => {
                    let cause = format!("{path:?} has been changed since.");
                    let remedy = "Undo the later changes to it first, or make the change anew.";
                    return Err(Refusal::new(trefoil_document::code::CHANGED_SINCE, cause, remedy));
                }
            };
            let planned = draft.files.get_mut(&path).expect("it was planned above");
            planned.delta = delta.filter(|_| is_first && hash(&now) == from);
            planned.after = after;
        }
        Ok(())
    }

    pub(super) fn entry(&self, number: u64) -> Result<&Entry, Diagnostic> {
        self.journal.get(number).ok_or_else(|| {
            let remedy = match self.history() {
                [] => "Nothing has been changed yet.".to_owned(),
                [first, .., last] | [first @ last] => {
                    format!("The journal has {} to {}.", first.number, last.number)
                }
            };
            Diagnostic::error(code::CANNOT_UNDO, format!("There is no change {number}."), remedy)
        })
    }

    /// `number`, if it is that of an edit which is undone, or stands, as `is_undone` demands.
    fn edit(&self, number: u64, is_undone: bool) -> Result<u64, Diagnostic> {
        let entry = self.entry(number)?;
        let (why, remedy) = match entry {
            Entry { author: Author::Outside, .. } => {
                ("came from outside, and is never overwritten", "Edit the file.")
            }
            _ if !entry.is_undoable() => {
                ("is itself an undo or a redo", "Name the change that it was about.")
            }
            _ if self.undone().contains(&number) == is_undone => return Ok(number),
            _ if is_undone => ("is not undone", "List the history."),
            _ => ("is undone already", "List the history."),
        };
        Err(Diagnostic::error(code::CANNOT_UNDO, format!("Change {number} {why}."), remedy))
    }
}

/// The version of a file that has the hash `wanted`, from the other one, unless it was not kept.
pub(super) fn version(
    journal: &Journal,
    patch: &Patch,
    other: &Option<Content>,
    wanted: Option<u64>,
    backwards: bool,
) -> Option<Option<Content>> {
    let Some(wanted) = wanted else { return Some(None) };
    let content =
        patch.apply(bytes(other), backwards).map(Content::new).or_else(|| journal.blob(wanted));
    content.filter(|content| content.hash == wanted).map(Some)
}

/// What an entry does, as text.
pub(super) fn show(journal: &Journal, entry: &Entry) -> Result<String, Diagnostic> {
    let mut text = String::new();
    for (patch, touch) in journal.patches(entry.number)?.iter().zip(&entry.files) {
        patch.show(touch, &mut text);
    }
    Ok(text)
}
