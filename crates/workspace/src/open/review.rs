//! Changes that wait for a person. What is let in is the diff that was shown, and nothing else.

use trefoil_core::Diagnostic;

use super::commit::record;
use super::draft::Draft;
use super::journal::Patch;
use super::rewind::show;
use super::{Entry, Outcome, Refusal, Status, Workspace};
use crate::code;

/// The most changes that can wait at once.
const MAX_WAITING: usize = 1000;

impl Workspace {
    /// The changes that wait, oldest first.
    pub fn waiting(&self) -> &[Entry] {
        &self.waiting.entries
    }

    /// What a change that waits would do, as text.
    pub fn waiting_diff(&self, number: u64) -> Result<String, Diagnostic> {
        show(&self.waiting, self.held(number)?)
    }

    /// Makes a change that waits, in its author's name. One that no longer fits goes on waiting.
    pub fn accept(&mut self, number: u64) -> Result<Outcome, Refusal> {
        let held = self.held(number)?.clone();
        // A crash may have come between making it and taking it off the list.
        let made = self.history().iter().rev().find(|entry| entry.call == held.call).cloned();
        let outcome = match made {
            Some(entry) => Outcome::new(Status::Done, entry),
            None => {
                let mut draft = self.draft(&held.name, held.deed.clone());
                self.lay(&mut draft, &held, true, false)?;
                let (entry, patches) = self.describe(held.author, &mut draft);
                let entry = Entry { held_because: held.held_because, call: held.call, ..entry };
                self.commit(entry, &patches, &draft)?
            }
        };
        self.waiting.remove(number);
        self.announce(None);
        Ok(outcome)
    }

    /// Throws away a change that waits.
    pub fn reject(&mut self, number: u64) -> Result<(), Diagnostic> {
        self.held(number)?;
        self.waiting.remove(number);
        self.announce(None);
        Ok(())
    }

    pub(super) fn hold(
        &mut self,
        mut entry: Entry,
        patches: &[Patch],
        draft: &Draft,
    ) -> Result<Outcome, Diagnostic> {
        let is_same =
            |other: &&Entry| (&other.author, &other.files) == (&entry.author, &entry.files);
        if let Some(same) = self.waiting().iter().find(is_same) {
            return Ok(Outcome::new(Status::Waiting, same.clone()));
        }
        if self.waiting().len() >= MAX_WAITING {
            let cause = format!("{MAX_WAITING} changes wait for review already.");
            return Err(Diagnostic::error(
                code::OVER_LIMIT,
                cause,
                "Ask the user to run `trefoil review`.",
            ));
        }
        record(&self.waiting, &mut entry, patches, draft)?;
        self.waiting.finish(entry.clone());
        self.announce(None);
        Ok(Outcome::new(Status::Waiting, entry))
    }

    pub(super) fn held(&self, number: u64) -> Result<&Entry, Diagnostic> {
        self.waiting.get(number).ok_or_else(|| {
            let cause = format!("No change with the number {number} waits.");
            Diagnostic::error(code::NOT_WAITING, cause, "`trefoil review` lists those that do.")
        })
    }
}
