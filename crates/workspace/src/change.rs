//! A change to several files as one command: it is data, applies whole or not at all, and gives
//! its own inverse.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use trefoil_core::{Diagnostic, content_hash};

use crate::folder::{Folder, normal};
use crate::save::{create, save};
use crate::{code, parallel};

/// Steps that apply, and are undone, as one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Change {
    /// What it is called in an undo menu.
    pub name: String,
    /// No two alter one file, so all can be checked first, and taken in any order.
    pub steps: Vec<Step>,
}

/// What happens to one file. Each step says what it expects to find.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Step {
    /// The project's path of the file.
    pub from: String,
    /// Its path afterwards, or that of its copy.
    pub to: String,
    /// What is done.
    #[serde(flatten)]
    pub action: Action,
}

/// What a step does. A `hash` is that of the file's content, in hexadecimal.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "op", rename_all = "camelCase")]
#[allow(missing_docs, reason = "the fields' names say it all")]
pub enum Action {
    /// Moves the file.
    Move { hash: String },
    /// Copies it.
    Copy { hash: String },
    /// Deletes it, if `to` has the same content. So no step can lose anything.
    Discard { hash: String },
    /// Replaces its text, and moves it unless `to` is `from`.
    Edit { before: String, after: String },
}

/// As an [`Action`] has it.
pub(crate) fn fingerprint(bytes: &[u8]) -> String {
    format!("{:016x}", content_hash(bytes))
}

impl Change {
    /// Changes the project in `dir`, and returns the change that restores every byte.
    ///
    /// # Errors
    ///
    /// A file is not as the change expects it, a place is taken, or a file cannot be written.
    /// The project is then as it was.
    pub fn apply(&self, dir: &Path) -> Result<Change, Diagnostic> {
        self.apply_in(&Folder::locked(dir)?).map(|()| self.inverse())
    }

    pub(crate) fn inverse(&self) -> Change {
        Change {
            name: self.name.clone(),
            steps: self.steps.iter().rev().map(Step::inverse).collect(),
        }
    }

    pub(crate) fn apply_in(&self, folder: &Folder) -> Result<(), Diagnostic> {
        let places = self.steps.iter().map(|step| step.check(folder));
        let places = places.collect::<Result<Vec<_>, _>>()?;
        let jobs: Vec<_> = self.steps.iter().zip(&places).collect();
        // Side by side, since each edit waits for the disk.
        let outcomes = parallel::map(&jobs, |(step, (from, to))| {
            step.take(from, to).map_err(|error| code::io("changed", &step.from, &error))
        });
        if outcomes.iter().any(Result::is_err) {
            for ((step, (from, to)), _) in jobs.iter().zip(&outcomes).filter(|it| it.1.is_ok()) {
                _ = step.inverse().take(to, from);
            }
        }
        places.iter().flat_map(|(from, to)| [from, to]).for_each(|place| folder.tidy(place));
        outcomes.into_iter().collect()
    }
}

impl Step {
    fn inverse(&self) -> Self {
        let action = match self.action.clone() {
            Action::Move { hash } => Action::Move { hash },
            Action::Copy { hash } => Action::Discard { hash },
            Action::Discard { hash } => Action::Copy { hash },
            Action::Edit { before, after } => Action::Edit { before: after, after: before },
        };
        Self { from: self.to.clone(), to: self.from.clone(), action }
    }

    /// Whether the files are as the step would leave them.
    pub(crate) fn is_taken(&self, folder: &Folder) -> bool {
        self.inverse().check(folder).is_ok()
    }

    /// Where `from` and `to` are on disk, if the step can be taken.
    fn check(&self, folder: &Folder) -> Result<(PathBuf, PathBuf), Diagnostic> {
        let expect = |path: &str| {
            let is_same = folder.read(path).is_ok_and(|bytes| match &self.action {
                Action::Edit { before, .. } => bytes == before.as_bytes(),
                Action::Move { hash } | Action::Copy { hash } | Action::Discard { hash } => {
                    fingerprint(&bytes) == *hash
                }
            });
            folder.find(path).filter(|_| is_same).ok_or_else(|| {
                let cause = format!("{path:?} has changed or gone since, so nothing was done.");
                let remedy = "Put that file back as it was, or make a new move instead.";
                Diagnostic::error(code::CHANGED_SINCE, cause, remedy)
            })
        };
        let from = expect(&self.from)?;
        let to = match self.action {
            Action::Discard { .. } => expect(&self.to)?,
            Action::Edit { .. } if self.to == self.from => return Ok((from.clone(), from)),
            _ => folder.vacancy(&normal(&self.to)?)?,
        };
        let is_link = folder.inside(&from).is_none_or(|real| real != self.from);
        if (is_link && !matches!(self.action, Action::Copy { .. })) || from == to {
            let cause = format!("{:?} is reached through a symbolic link.", self.from);
            return Err(Diagnostic::error(
                code::CANNOT_MOVE,
                cause,
                "Move the file that it leads to.",
            ));
        }
        Ok((from, to))
    }

    fn take(&self, from: &Path, to: &Path) -> io::Result<()> {
        let rename = || {
            to.parent().map_or(Ok(()), fs::create_dir_all)?;
            fs::rename(from, to)
        };
        match &self.action {
            Action::Move { .. } => rename(),
            Action::Copy { .. } => create(to, File::open(from)?),
            Action::Discard { .. } => fs::remove_file(from),
            Action::Edit { after, .. } if from == to => save(from, after.as_bytes()),
            Action::Edit { before, after } => {
                save(from, after.as_bytes())?;
                rename().inspect_err(|_| _ = save(from, before.as_bytes()))
            }
        }
    }
}
