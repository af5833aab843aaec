//! How one file differs from the last commit.

use std::fs;
use std::ops::Range;

use imara_diff::{Algorithm, Diff, InternedInput};
use serde::Serialize;
use trefoil_core::{Diagnostic, Registry};
use trefoil_document::{Comparison, Kind, compare};

use super::{FileState, Repository};
use crate::code;
use crate::folder::read_at_most;
use crate::kind::is_importable;

/// The largest version of a file that is compared.
const MAX_BYTES: u64 = 32 << 20;
/// The most entities, or lines, that are listed.
const MAX_LISTED: usize = 5000;
/// The most of one line that is given.
const MAX_LINE_BYTES: usize = 1000;
/// The lines that are shown on either side of a change.
const CONTEXT: u32 = 3;

/// How a file differs. `more` counts the entities or the lines that are not listed.
#[derive(Debug, Serialize)]
#[serde(tag = "form", rename_all = "camelCase")]
#[expect(missing_docs, reason = "the variants name their fields")]
pub enum Difference {
    /// A level or a prefab.
    Entities {
        #[serde(flatten)]
        comparison: Comparison,
        more: usize,
    },
    /// Other text. For a level or a prefab, `problem` is why a version of it cannot be read.
    Lines { hunks: Vec<Hunk>, more: usize, problem: Option<Diagnostic> },
    /// An asset, or what is too large to compare: its sizes in bytes, where it is there.
    Bytes { before: Option<u64>, after: Option<u64> },
}

/// A run of changed lines, with those around it.
#[derive(Debug, Serialize)]
pub struct Hunk {
    /// The number of its first line in the newer text.
    pub line: u32,
    /// Each starts with `+`, `-` or a space.
    pub lines: Vec<String>,
}

impl Repository<'_> {
    /// Compares one of the files that [`Repository::standing`] lists.
    pub fn difference(&self, path: &str, registry: &Registry) -> Result<Difference, Diagnostic> {
        let standing = self.standing()?;
        let file =
            standing.files.iter().find(|it| it.path == path).ok_or_else(|| unlisted(path))?;
        let (object, place) = (format!("HEAD:./{path}"), self.root.join(path));
        let size = self.finish(self.command(["cat-file", "-s", &object]))?;
        let before = size.stdout.trim().parse::<u64>().ok();
        // A link is never followed, since it may lead to a private file.
        let facts = fs::symlink_metadata(&place).ok().filter(|_| file.state != FileState::Deleted);
        let after = facts.as_ref().map(fs::Metadata::len);
        let sizes = Difference::Bytes { before, after };
        if is_importable(path)
            || before.max(after) > Some(MAX_BYTES)
            || facts.is_some_and(|it| !it.is_file())
        {
            return Ok(sizes);
        }
        let old = before.map(|_| self.git(["cat-file", "blob", &object])).transpose()?;
        let new = after.map(|_| read_at_most(&place, MAX_BYTES)).transpose();
        let new = new.map_err(|error| code::io("read", path, &error))?;
        let versions = [old.as_deref().map(str::as_bytes), new.as_deref()];
        if versions.iter().flatten().any(|bytes| bytes.contains(&0)) {
            return Ok(sizes);
        }
        let kind = Kind::of_path(path).filter(|it| matches!(it, Kind::Level | Kind::Prefab));
        let problem = match kind.map(|kind| compare(path, kind, versions, registry)) {
            Some(Ok(mut comparison)) => {
                let more = comparison.entities.len().saturating_sub(MAX_LISTED);
                comparison.entities.truncate(MAX_LISTED);
                return Ok(Difference::Entities { comparison, more });
            }
            Some(Err(errors)) => errors.into_iter().next(),
            None => None,
        };
        // Git may change line ends on the way in, so they are no difference.
        let [old, new] = versions.map(|bytes| {
            let text = String::from_utf8_lossy(bytes.unwrap_or_default());
            text.trim_start_matches('\u{feff}').replace("\r\n", "\n")
        });
        let (hunks, more) = hunks(&old, &new);
        Ok(Difference::Lines { hunks, more, problem })
    }
}

pub(super) fn unlisted(path: &str) -> Diagnostic {
    let cause = format!("{path:?} is not among the changed files, or is private.");
    Diagnostic::error(code::NOT_COMMITTED, cause, "Look at the list of changes again.")
}

/// The hunks, and how many lines are left out of them.
fn hunks(old: &str, new: &str) -> (Vec<Hunk>, usize) {
    let input = InternedInput::new(old, new);
    let mut diff = Diff::compute(Algorithm::Histogram, &input);
    diff.postprocess_lines(&input);
    let changes = Vec::from_iter(diff.hunks());
    let (mut hunks, mut total) = (Vec::new(), 0);
    for run in changes.chunk_by(|a, b| b.after.start - a.after.end <= 2 * CONTEXT) {
        let first = run[0].after.start.saturating_sub(CONTEXT);
        let (mut lines, mut done) = (Vec::new(), first);
        let mut add = |sign: char, range: Range<u32>| {
            let tokens = if sign == '-' { &input.before } else { &input.after };
            let wanted = &tokens[range.start as usize..tokens.len().min(range.end as usize)];
            lines.extend(wanted.iter().take(MAX_LISTED.saturating_sub(total)).map(|&token| {
                let line = input.interner[token].trim_end_matches('\n');
                format!("{sign}{}", &line[..line.floor_char_boundary(MAX_LINE_BYTES)])
            }));
            total += wanted.len();
        };
        for change in run {
            add(' ', done..change.after.start);
            add('-', change.before.clone());
            add('+', change.after.clone());
            done = change.after.end;
        }
        add(' ', done..done + CONTEXT);
        hunks.extend((!lines.is_empty()).then_some(Hunk { line: first + 1, lines }));
    }
    (hunks, total.saturating_sub(MAX_LISTED))
}
