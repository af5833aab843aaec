//! The branch, the project's changed files, and its latest commits.

use std::collections::BTreeMap;

use serde::Serialize;
use trefoil_core::Diagnostic;

use super::Repository;
use crate::folder::{is_ignored, is_private};

const RECENT_COMMITS: &str = "--max-count=20";
/// The hidden files that are meant to be shared. Any other may hold a key, as `.npmrc` does.
const SHARED: [&str; 4] = [".gitignore", ".gitattributes", ".gitkeep", ".editorconfig"];
/// What git keeps in its folder while a command waits to be finished.
const UNDERWAY: [(&str, &str); 5] = [
    ("rebase-merge", "rebase"),
    ("rebase-apply", "rebase"),
    ("MERGE_HEAD", "merge"),
    ("CHERRY_PICK_HEAD", "cherry-pick"),
    ("REVERT_HEAD", "revert"),
];

/// How the project's files stand to the last commit.
#[derive(Debug, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Standing {
    /// `None` when no branch is checked out.
    pub branch: Option<String>,
    /// The last commit; `None` before the first.
    pub head: Option<String>,
    /// `merge`, `rebase`, `cherry-pick` or `revert`, while one waits to be finished.
    pub underway: Option<&'static str>,
    /// Sorted by path.
    pub files: Vec<ChangedFile>,
    /// How many changed files are private, and so not listed.
    pub private: usize,
}

/// A file that differs from the last commit.
#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct ChangedFile {
    /// From the project's folder.
    pub path: String,
    /// How it differs.
    pub state: FileState,
    /// Whether git's index has a change of it.
    pub is_staged: bool,
    #[serde(skip)]
    pub(super) is_untracked: bool,
}

/// How a file differs from the last commit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum FileState {
    /// The commit lacks it.
    Added,
    /// The commit has other content.
    Changed,
    /// Only the commit has it.
    Deleted,
    /// A merge has left it unresolved.
    Conflict,
}

/// One entry of the history.
#[derive(Debug, Serialize)]
pub struct Commit {
    /// Its short hash.
    pub id: String,
    /// Who wrote it.
    pub author: String,
    /// Seconds since 1970.
    pub time: u64,
    /// The first line of its message.
    pub subject: String,
}

impl Repository<'_> {
    /// What has changed under the project's folder.
    pub fn standing(&self) -> Result<Standing, Diagnostic> {
        let options = ["--porcelain=v2", "--branch", "-z", "--untracked-files=all", "--no-renames"];
        let listing =
            self.git([&["status"], &options[..], &["--ignore-submodules", "--", "."]].concat())?;
        let underway = UNDERWAY.iter().find(|(file, _)| self.dir.join(file).exists());
        let mut standing = Standing { underway: underway.map(|it| it.1), ..Standing::default() };
        let mut files = BTreeMap::new();
        for record in listing.split_terminator('\0') {
            let header = |name| record.strip_prefix(name).map(str::to_owned);
            if let Some(branch) = header("# branch.head ") {
                standing.branch = Some(branch).filter(|it| it != "(detached)");
            } else if let Some(head) = header("# branch.oid ") {
                standing.head = Some(head).filter(|it| it != "(initial)");
            } else if let Some(mut file) = changed_file(record, &self.prefix) {
                // After `git rm --cached`, a file is listed as deleted and then as new.
                if files.contains_key(&file.path) {
                    file.state = FileState::Changed;
                }
                files.insert(file.path.clone(), file);
            }
        }
        for file in files.into_values().filter(|it| !is_generated(&it.path)) {
            if is_shared(&file.path) { standing.files.push(file) } else { standing.private += 1 }
        }
        Ok(standing)
    }

    /// The latest commits that touch the project, newest first. There must be a commit.
    pub fn commits(&self) -> Result<Vec<Commit>, Diagnostic> {
        let format = "--format=%h%n%an%n%ct%n%s";
        let options = ["-z", "--no-show-signature", "--encoding=UTF-8", RECENT_COMMITS, format];
        // With a path, git would leave merges and empty commits out of a whole repository's log.
        let scope: &[&str] = if self.prefix.is_empty() { &["--"] } else { &["--", "."] };
        let log = self.git([&["log"], &options[..], scope].concat())?;
        let commit = |record: &str| {
            let mut lines = record.splitn(4, '\n').map(str::to_owned);
            let (id, author, time) = (lines.next()?, lines.next()?, lines.next()?.parse().ok()?);
            Some(Commit { id, author, time, subject: lines.next()? })
        };
        Ok(log.split_terminator('\0').filter_map(commit).collect())
    }
}

/// Reads one record of `git status --porcelain=v2`.
fn changed_file(record: &str, prefix: &str) -> Option<ChangedFile> {
    let field = |index| record.splitn(index + 1, ' ').nth(index);
    let (path, state) = match record.as_bytes() {
        [b'?', ..] => (field(1)?, FileState::Added),
        [b'u', ..] => (field(10)?, FileState::Conflict),
        [b'1', _, b'A', b'D', ..] => return None,
        [b'1', _, b'A', ..] | [b'1', _, _, b'A', ..] => (field(8)?, FileState::Added),
        [b'1', _, b'D', ..] | [b'1', _, _, b'D', ..] => (field(8)?, FileState::Deleted),
        [b'1', ..] => (field(8)?, FileState::Changed),
        _ => return None,
    };
    // A folder is listed only if it is a repository of its own.
    let path = path.strip_prefix(prefix).filter(|it| !it.ends_with('/'))?.to_owned();
    let is_staged = record.starts_with("1 ") && !record.starts_with("1 .");
    Some(ChangedFile { path, state, is_staged, is_untracked: record.starts_with('?') })
}

/// What a project with no `.gitignore` would otherwise list by the thousand.
fn is_generated(path: &str) -> bool {
    path.split('/').any(|name| name.starts_with(".trefoil") || name == "node_modules")
}

pub(super) fn is_shared(path: &str) -> bool {
    path.split('/').all(|name| SHARED.contains(&name) || !(is_ignored(name) || is_private(name)))
}
