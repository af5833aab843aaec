//! From a draft to the files. The journal hears of a change first, so that one which a crash cuts
//! short can be taken back; then each file is replaced in one step, if it still holds what the
//! draft was made from.

use std::fs::File;
use std::io;
use std::path::Path;

use trefoil_core::Diagnostic;

use super::draft::{Content, Draft, Planned, hash};
use super::journal::{Journal, Patch};
use super::survey::Stamp;
use super::{Author, Caller, Deed, Entry, Refusal, Touch, Workspace, branch, now};
use crate::{code, generated, save};

/// What became of a change.
#[derive(Debug)]
pub struct Outcome {
    /// Whether it is in the files.
    pub status: Status,
    /// The change. Its number is among those of the journal, or of the changes that wait.
    pub entry: Entry,
    /// What it would do, for a dry run.
    pub diff: String,
    /// What is odd about the result, or wrong with the scripts afterwards.
    pub problems: Vec<Diagnostic>,
}

/// Whether a change is in the files.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Status {
    /// It is.
    Done,
    /// They were that way already.
    Unchanged,
    /// It waits for review.
    Waiting,
    /// It was only tried.
    DryRun,
}

impl Outcome {
    pub(super) fn new(status: Status, entry: Entry) -> Self {
        Self { status, entry, diff: String::new(), problems: Vec::new() }
    }
}

impl Workspace {
    /// What became of the caller's present call, if an owner that has since ended carried it out.
    pub fn outcome_of(&self, caller: &Caller) -> Option<Outcome> {
        let is_it = |entry: &&Entry| entry.call.1 == caller.call && entry.call.0 == caller.session;
        let find = |journal: &Journal, status| {
            Some(Outcome::new(status, journal.entries.iter().rev().find(is_it)?.clone()))
        };
        find(&self.journal, Status::Done).or_else(|| find(&self.waiting, Status::Waiting))
    }

    /// Whether a later call of the caller's session has made a change.
    pub fn is_overtaken(&self, caller: &Caller) -> bool {
        self.history().iter().any(|it| it.call.1 > caller.call && it.call.0 == caller.session)
    }

    /// Makes a change, or puts it up for review if the caller is not trusted with it.
    pub(super) fn submit(
        &mut self,
        caller: &Caller,
        mut draft: Draft,
        dry_run: bool,
    ) -> Result<Outcome, Refusal> {
        let (mut entry, patches) = self.describe(caller.author(), &mut draft);
        entry.call = (caller.session.clone(), caller.call);
        // Taking back two edits that cancel out changes no file, but they are still undone.
        if entry.files.is_empty() && entry.deed == Deed::Edit {
            return Ok(Outcome::new(Status::Unchanged, entry));
        }
        if let Some(trust) = &caller.trust {
            entry.held_because = self.judge(trust, &entry, &draft)?;
        }
        if dry_run {
            let mut diff = String::new();
            patches
                .iter()
                .zip(&entry.files)
                .for_each(|(patch, touch)| patch.show(touch, &mut diff));
            return Ok(Outcome { diff, ..Outcome::new(Status::DryRun, entry) });
        }
        if entry.held_because.is_some() {
            return Ok(self.hold(entry, &patches, &draft)?);
        }
        let branch = caller.trust.as_ref().and_then(|trust| trust.branch.as_deref());
        branch.map_or(Ok(()), |name| branch::enter(&self.root, name))?;
        let mut outcome = self.commit(entry, &patches, &draft)?;
        if branch.is_some() {
            outcome.problems.extend(branch::commit(&self.root, &outcome.entry).err());
        }
        Ok(outcome)
    }

    /// Drops the files that a draft leaves alone, and works out what it does to the rest.
    pub(super) fn describe(&mut self, author: Author, draft: &mut Draft) -> (Entry, Vec<Patch>) {
        draft.files.retain(|_, planned| hash(&planned.before) != hash(&planned.after));
        let (mut files, mut patches) = (Vec::new(), Vec::new());
        for (path, Planned { before, after, delta, .. }) in &mut draft.files {
            if delta.is_none() {
                *delta = self.delta(path, before.as_ref(), after.as_ref());
            }
            files.push(Touch::new(path, [hash(before), hash(after)], delta.as_ref()));
            patches.push(Patch::between(bytes(before), bytes(after), delta.clone()));
        }
        let (name, deed, call) = (draft.name.clone(), draft.deed.clone(), Default::default());
        (
            Entry { number: 0, time: now(), author, name, deed, files, held_because: None, call },
            patches,
        )
    }

    pub(super) fn commit(
        &mut self,
        mut entry: Entry,
        patches: &[Patch],
        draft: &Draft,
    ) -> Result<Outcome, Diagnostic> {
        let _turn = (!self.has_turn).then(|| generated::lock(&self.root));
        record(&self.journal, &mut entry, patches, draft)?;
        for (index, (path, Planned { place, before, after, .. })) in draft.files.iter().enumerate()
        {
            if let Err(error) = self.replace(path, place, before, after) {
                for (path, Planned { place, before, after, .. }) in draft.files.iter().take(index) {
                    _ = self.replace(path, place, after, before);
                }
                self.journal.abandon();
                return Err(error);
            }
        }
        self.journal.finish(entry.clone());
        self.announce(Some(patches));
        self.journal.trim();
        Ok(Outcome::new(Status::Done, entry))
    }

    /// Puts `new` in the place of `old`, unless something else is there by now.
    fn replace(
        &mut self,
        path: &str,
        place: &Path,
        old: &Option<Content>,
        new: &Option<Content>,
    ) -> Result<(), Diagnostic> {
        let is_as_expected = || match save::holds(place, bytes(old))? {
            true => Ok(()),
            false => Err(io::Error::from(io::ErrorKind::AlreadyExists)),
        };
        let replaced = match (old, new) {
            (Some(_), Some(new)) => save::save_if(place, &new.bytes, is_as_expected),
            (None, Some(new)) => save::create_durably(place, &new.bytes),
            (_, None) => is_as_expected().and_then(|()| save::remove(place)),
        };
        if new.is_none() || replaced.is_err() {
            self.folder().tidy(place);
        }
        replaced.map_err(|error| match error.kind() {
            io::ErrorKind::AlreadyExists => {
                let cause =
                    format!("{path:?} was changed from outside just now, so nothing was done.");
                Diagnostic::error(code::RACED, cause, "Try again.")
            }
            _ => code::io("written", path, &error),
        })?;
        save::flush_folder(place);
        let stamp =
            File::open(place).and_then(|file| file.metadata()).ok().map(|it| Stamp::of(&it));
        self.survey.note(path, new.as_ref().zip(stamp));
        self.outdate(path);
        Ok(())
    }

    /// Keeps the change that the last owner was making if it is whole, and else takes it back.
    pub(super) fn recover(&mut self) {
        let Some((entry, patches)) = self.journal.unfinished() else { return };
        let mut draft = self.draft("", Deed::Edit);
        let (mut written, mut built_upon) = (Vec::new(), 0);
        for (touch, patch) in entry.files.iter().zip(&patches) {
            let Ok((path, Planned { place, before: now, .. })) =
                self.planned(&mut draft, &touch.path)
            else {
                continue;
            };
            save::remove_drafts(place);
            if hash(now) == touch.after {
                written.push((
                    path,
                    place.clone(),
                    now.clone(),
                    super::rewind::version(&self.journal, patch, now, touch.before, true),
                ));
            } else if let Some(now) = now.clone().filter(|now| Some(now.hash) != touch.before) {
                built_upon += usize::from(self.shows(&path, &now, patch));
            }
        }
        if written.len() + built_upon == entry.files.len() {
            return self.journal.finish(entry);
        }
        for (path, place, now, old) in written {
            _ = old.map(|old| self.replace(&path, &place, &now, &old));
        }
        self.journal.abandon();
    }

    /// Whether a scene that has been edited from outside still has all that `patch` did to it.
    fn shows(&mut self, path: &str, now: &Content, patch: &Patch) -> bool {
        let delta = patch.delta.clone().filter(|it| !it.has_more && !it.entities.is_empty());
        delta.is_some_and(|it| self.merge(&self.folder(), path, now, &it.inverse()).is_ok())
    }
}

/// Begins an entry of `journal`, with the blobs that its patches need.
pub(super) fn record(
    journal: &Journal,
    entry: &mut Entry,
    patches: &[Patch],
    draft: &Draft,
) -> Result<(), Diagnostic> {
    journal.begin(entry, patches)?;
    let binary = draft.files.values().zip(patches).filter(|(_, patch)| !patch.is_text());
    let mut versions = binary.flat_map(|(planned, _)| [&planned.before, &planned.after]).flatten();
    versions.try_for_each(|content| journal.keep_blob(content)).inspect_err(|_| journal.abandon())
}

pub(super) fn bytes(content: &Option<Content>) -> &[u8] {
    content.as_ref().map_or(&[], |content| &content.bytes)
}
