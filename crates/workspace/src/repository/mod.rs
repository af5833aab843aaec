//! A project's git repository, as a person uses it: what has changed, and committing it.
//!
//! Only `git` itself touches the repository. It is started with no shell, and a path is never an
//! option or a pattern to it. Nothing here takes the owner's lock or alters a file of the game, and
//! private files are never shown or committed.

mod commit;
mod difference;
mod setup;
mod status;

use std::ffi::OsStr;
use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use trefoil_core::Diagnostic;

pub use self::difference::{Difference, Hunk};
pub use self::setup::ATTRIBUTES;
pub use self::status::{ChangedFile, Commit, FileState, Standing};
use crate::code;
use crate::process::{self, Ended};

/// Long enough for a hook that runs a project's tests.
const TIME_LIMIT: Duration = Duration::from_secs(300);
/// How many of the last lines that git printed a message quotes.
const QUOTED_LINES: usize = 20;

/// The repository that a project is in, which may be that of a folder above it.
pub struct Repository<'a> {
    root: &'a Path,
    stop: &'a AtomicBool,
    /// The way from the top of the repository to the project: empty, or ending in a slash.
    prefix: String,
    /// Its `.git` folder.
    dir: PathBuf,
}

impl<'a> Repository<'a> {
    /// `None` if the project at `root` is in no repository, or only in one that ignores it.
    pub fn find(root: &'a Path, stop: &'a AtomicBool) -> Result<Option<Self>, Diagnostic> {
        let mut found = Self::unknown(root, stop);
        let mut ask = found.command(["rev-parse", "--absolute-git-dir", "--show-prefix"]);
        // Only its words tell a missing repository from one that git will not open.
        ask.env("LC_ALL", "C");
        let ended = found.finish(ask)?;
        if ended.stderr.contains("not a git repository") {
            return Ok(None);
        }
        let answer = succeeded(ended)?;
        let mut lines = answer.lines();
        found.dir = lines.next().unwrap_or_default().into();
        found.prefix = lines.next().unwrap_or_default().to_owned();
        let is_ignored = !found.prefix.is_empty()
            && found.holds(["check-ignore", "--quiet", "--", "project.json"])?;
        Ok((!is_ignored).then_some(found))
    }

    /// As [`Repository::find`], where there must be one.
    pub fn open(root: &'a Path, stop: &'a AtomicBool) -> Result<Self, Diagnostic> {
        Self::find(root, stop)?.ok_or_else(|| {
            let cause = "The project is in no git repository.";
            Diagnostic::error(code::NO_REPOSITORY, cause, "Make one with `git init`.")
        })
    }

    fn unknown(root: &'a Path, stop: &'a AtomicBool) -> Self {
        Self { root, stop, prefix: String::new(), dir: PathBuf::new() }
    }

    fn command(&self, arguments: impl IntoIterator<Item: AsRef<OsStr>>) -> Command {
        let mut git = Command::new("git");
        // Files of the project may not pass for a repository, with settings that run commands.
        git.args(["-c", "safe.bareRepository=explicit", "-c", "core.fsmonitor=false"]);
        // Looking must not take the lock that the user's own git is waiting for.
        git.env("GIT_OPTIONAL_LOCKS", "0").env("GIT_TERMINAL_PROMPT", "0");
        git.args(arguments).current_dir(self.root);
        git
    }

    fn finish(&self, git: Command) -> Result<Ended, Diagnostic> {
        match process::run(git, TIME_LIMIT, self.stop) {
            Ok(Some(ended)) => Ok(ended),
            Ok(None) => {
                let cause = format!("git was stopped, or took over {} s.", TIME_LIMIT.as_secs());
                let remedy = "Run it in a terminal, where it can ask for a passphrase.";
                Err(Diagnostic::error(code::GIT_FAILED, cause, remedy))
            }
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                let remedy = "Install it from git-scm.com, and start `trefoil edit` again.";
                Err(Diagnostic::error(code::NO_GIT, "Git is not installed.", remedy))
            }
            Err(error) => Err(failed(&error.to_string())),
        }
    }

    /// What git printed.
    fn git(&self, arguments: impl IntoIterator<Item: AsRef<OsStr>>) -> Result<String, Diagnostic> {
        succeeded(self.finish(self.command(arguments))?)
    }

    /// Whether git answers yes.
    fn holds(&self, arguments: impl IntoIterator<Item: AsRef<OsStr>>) -> Result<bool, Diagnostic> {
        Ok(self.finish(self.command(arguments))?.status.success())
    }
}

fn succeeded(ended: Ended) -> Result<String, Diagnostic> {
    if ended.status.success() { Ok(ended.stdout) } else { Err(failed(&said(&ended))) }
}

fn failed(why: &str) -> Diagnostic {
    let remedy = "Try it in a terminal, in the project's folder.";
    Diagnostic::error(code::GIT_FAILED, format!("git failed: {why}"), remedy)
}

fn said(ended: &Ended) -> String {
    let lines = Vec::from_iter(ended.stdout.lines().chain(ended.stderr.lines()));
    let last = lines[lines.len().saturating_sub(QUOTED_LINES)..].iter();
    Vec::from_iter(last.map(|line| &line[..line.floor_char_boundary(500)])).join("\n")
}
