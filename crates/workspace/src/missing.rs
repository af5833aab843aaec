//! Says why a path names no file, and which file may have been meant.

use std::collections::BTreeMap;
use std::sync::Mutex;

use trefoil_core::{Diagnostic, nearest};
use trefoil_document::code::MISSING_FILE;

use crate::code;
use crate::kind::{AssetKind, is_importable};
use crate::parallel::lock;

/// A suggestion compares a path with every file, so only this many paths get one.
const MAX_SUGGESTIONS: usize = 10;

/// Every file of a project, for explaining any number of paths.
pub(crate) struct Inventory {
    /// Sorted.
    pub files: Vec<String>,
    /// Indices into `files`, by the path in lower case.
    by_lower_case: BTreeMap<String, usize>,
    /// The suggestions made so far, so that a path gets the same answer each time.
    suggested: Mutex<BTreeMap<String, Option<String>>>,
}

impl Inventory {
    pub fn new(files: Vec<String>) -> Self {
        let by_lower_case = files.iter().map(|file| file.to_lowercase()).zip(0..).collect();
        Inventory { files, by_lower_case, suggested: Mutex::default() }
    }

    /// The error for `path`, whose normal form is `normal`.
    pub fn missing(&self, path: &str, normal: &str) -> Diagnostic {
        let actual = self.by_lower_case.get(&normal.to_lowercase()).map(|&at| &self.files[at]);
        if let Some(actual) = actual.filter(|&actual| actual != normal) {
            let cause = format!("{path:?} differs in letter case from the file {actual:?}.");
            let remedy = format!("Write {actual:?}: Linux and web servers tell the two apart.");
            return Diagnostic::error(code::UNPORTABLE_PATH, cause, remedy);
        }
        let mut suggested = lock(&self.suggested);
        if suggested.len() < MAX_SUGGESTIONS && !suggested.contains_key(normal) {
            suggested.insert(normal.to_owned(), self.likeliest(normal).map(str::to_owned));
        }
        let remedy = match suggested.get(normal) {
            Some(Some(near)) => format!("Did you mean {near:?}?"),
            _ => "Add the file. Paths start at the folder that holds project.json.".to_owned(),
        };
        Diagnostic::error(MISSING_FILE, format!("There is no file {path:?}."), remedy)
    }

    /// The same name elsewhere, or else the same stem or the nearest spelling on a file of its kind.
    fn likeliest(&self, path: &str) -> Option<&str> {
        let others = || self.files.iter().map(String::as_str).filter(|file| *file != path);
        let (wanted, kind) = (Parts::of(path), AssetKind::of(path));
        let akin = others().filter(|file| {
            let found = Parts::of(file);
            found.stem == wanted.stem
                && (found.extension == wanted.extension
                    || kind.is_some() && AssetKind::of(file) == kind)
        });
        let closest = akin.min_by_key(|file| {
            let found = Parts::of(file);
            (found.name != wanted.name, found.folder != wanted.folder)
        });
        let is_alike = |file: &&str| !is_importable(path) || AssetKind::of(file) == kind;
        closest.or_else(|| nearest(path, others().filter(is_alike)))
    }
}

/// `assets/coin.gltf.glb` as `assets`, `coin.gltf.glb`, `coin` and `glb`.
struct Parts<'a> {
    folder: &'a str,
    name: &'a str,
    stem: &'a str,
    extension: &'a str,
}

impl<'a> Parts<'a> {
    fn of(path: &'a str) -> Self {
        let (folder, name) = path.rsplit_once('/').unwrap_or(("", path));
        let stem = name.split_once('.').map_or(name, |(stem, _)| stem);
        let extension = name.rsplit_once('.').map_or("", |(_, extension)| extension);
        Parts { folder, name, stem, extension }
    }
}
