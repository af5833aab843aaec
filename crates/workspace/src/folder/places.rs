//! Paths in a project at which there need be no file yet.

use std::fs;
use std::path::{self, Path, PathBuf};

use trefoil_core::Diagnostic;

use super::{Folder, normal, outside};
use crate::code;
use crate::kind::file_of;

/// Whether a file's name cannot have this character on Windows.
pub(crate) fn is_unportable(character: char) -> bool {
    character.is_control() || "/\\:*?\"<>|".contains(character)
}

/// Whether every system can hold a file at a normal path, and no part of it reads as a pick.
pub(crate) fn is_portable(path: &str) -> bool {
    let is_device = |name: &str| {
        let stem = name.split('.').next().unwrap_or(name).trim_end().to_ascii_uppercase();
        let port = stem.strip_suffix(|it: char| it.is_ascii_digit());
        matches!(&*stem, "CON" | "PRN" | "AUX" | "NUL") || matches!(port, Some("COM" | "LPT"))
    };
    let is_odd = |it: &str| it.contains(is_unportable) || it.ends_with(['.', ' ']) || is_device(it);
    !path.split('/').any(is_odd) && file_of(path) == path
}

impl Folder {
    /// Where a new file with the normal `path` would lie. A name that differs only in letter case
    /// is in the way too, as it would be on Windows and macOS.
    pub(crate) fn vacancy(&self, path: &str) -> Result<PathBuf, Diagnostic> {
        let taken = |by: &str| {
            let cause = format!("Nothing can be put at {path:?}: {by:?} is in the way.");
            Err(Diagnostic::error(code::TAKEN, cause, "Choose another name or folder."))
        };
        let (mut place, mut rest) = (self.root.clone(), path);
        loop {
            let (name, below) = rest.split_once('/').unwrap_or((rest, ""));
            let (above, listing) = (&path[..path.len() - rest.len()], self.listing(&place));
            let Some(on_disk) = listing.get(name) else {
                return match listing.keys().find(|other| other.eq_ignore_ascii_case(name)) {
                    Some(other) => taken(&format!("{above}{other}")),
                    None => Ok(rest.split('/').fold(place, |place, name| place.join(name))),
                };
            };
            match fs::canonicalize(place.join(on_disk)) {
                Ok(real) if !real.starts_with(&self.root) => return Err(outside(path)),
                Ok(real) if real.is_dir() && !below.is_empty() => (place, rest) = (real, below),
                _ => return taken(&format!("{above}{name}")),
            }
        }
    }

    /// The normal form of a path that was typed in a shell. It starts at the project's folder if
    /// its first name is there, and else at the current one if that leads into the project.
    pub(crate) fn typed(&self, typed: &str) -> Result<String, Diagnostic> {
        let plain = normal(&typed.replace(path::MAIN_SEPARATOR, "/"));
        let first = plain.as_deref().ok().and_then(|path| path.split('/').next());
        if first.is_some_and(|name| self.listing(&self.root).contains_key(name)) {
            return plain;
        }
        let whole = path::absolute(typed).unwrap_or_default();
        let real = whole.ancestors().find_map(|above| {
            Some(fs::canonicalize(above).ok()?.join(whole.strip_prefix(above).ok()?))
        });
        real.and_then(|real| self.inside(&real)).map_or(plain, Ok)
    }

    /// The normal path of a place that has no links in it, if it is in this folder.
    pub(crate) fn inside(&self, real: &Path) -> Option<String> {
        let path = real.strip_prefix(&self.root).ok()?.to_str()?;
        normal(&path.replace(path::MAIN_SEPARATOR, "/")).ok()
    }

    /// Deletes the directories above the file at `place` that are now empty, but for `assets/`.
    pub(crate) fn tidy(&self, place: &Path) {
        let assets = self.root.join("assets");
        for dir in place.ancestors().skip(1).take_while(|dir| *dir != self.root && *dir != assets) {
            if fs::remove_dir(dir).is_err() {
                break;
            }
        }
    }
}
