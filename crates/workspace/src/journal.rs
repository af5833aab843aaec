//! The inverses of the latest changes, in `.trefoil/undo`, for a caller that does not outlive them.

use std::fs;
use std::path::{Path, PathBuf};

use trefoil_core::Diagnostic;

use crate::change::Change;
use crate::folder::Folder;
use crate::{code, generated};

/// How many changes can be undone; older ones are forgotten.
const DEPTH: usize = 20;

impl Change {
    /// Applies the change and keeps its inverse for [`undo`]. Whether that could be kept.
    pub fn apply_undoably(&self, dir: &Path) -> Result<bool, Diagnostic> {
        let folder = Folder::project(dir)?;
        let inverse = serde_json::json!(self.apply(dir)?).to_string();
        let kept = entries(folder.root());
        let name = format!("undo/{}.json", kept.last().map_or(1, |last| last.0.saturating_add(1)));
        generated::write(folder.root(), &name, inverse.as_bytes());
        kept.iter().rev().skip(DEPTH - 1).for_each(|(_, file)| _ = fs::remove_file(file));
        Ok(generated::read(folder.root(), &name).is_some_and(|it| it == inverse.as_bytes()))
    }
}

/// Takes back the latest change that [`Change::apply_undoably`] made, and returns what that took.
pub fn undo(dir: &Path) -> Result<Change, Diagnostic> {
    let mut kept = entries(Folder::project(dir)?.root()).into_iter().rev();
    let read = |(_, file)| Some((serde_json::from_slice(&fs::read(&file).ok()?).ok()?, file));
    let (inverse, file): (Change, PathBuf) = kept.find_map(read).ok_or_else(|| {
        let remedy = "Moves are kept in .trefoil/undo. If that was deleted, move the file back.";
        Diagnostic::error(code::NOTHING_TO_UNDO, "There is no move to undo.", remedy)
    })?;
    inverse.apply(dir)?;
    _ = fs::remove_file(file);
    Ok(inverse)
}

/// By number, oldest first.
fn entries(root: &Path) -> Vec<(u64, PathBuf)> {
    let numbered =
        |(name, file): (String, _)| Some((name.strip_suffix(".json")?.parse().ok()?, file));
    let mut entries: Vec<_> =
        generated::list(root, "undo").into_iter().filter_map(numbered).collect();
    entries.sort();
    entries
}
