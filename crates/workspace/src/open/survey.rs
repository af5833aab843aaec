//! What the project's files were when last looked at, and which have changed since.
//!
//! A file is read again only if its size or times have moved, or if it is so fresh that a second
//! write might not have moved them. Links are not followed: what they lead to has its own path.

use std::collections::BTreeMap;
use std::fs::{self, Metadata};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};

use trefoil_core::content_hash;
use unicode_normalization::UnicodeNormalization;

use super::draft::Content;
use super::{milliseconds, now};
use crate::folder::{is_ignored, is_private, is_publication, read_at_most};
use crate::kind::extension;

/// The coarsest times that a file system keeps, in milliseconds.
const GRAIN: u64 = 2000;

/// A larger file is not read before every call just for being fresh. The watcher still reads it, and
/// so does each save.
const QUICK_BYTES: u64 = 1 << 20;

/// The largest file whose text is kept in memory.
const MAX_TEXT_BYTES: u64 = 256 << 20;

/// What the file system says of a file without its being read.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Stamp {
    pub bytes: u64,
    pub modified: Option<std::time::SystemTime>,
    /// What a tool that keeps the time of modification cannot keep too.
    identity: (u64, i64, i64),
}

#[derive(Clone)]
pub(super) struct Known {
    pub stamp: Stamp,
    /// Of documents, scripts and the like.
    pub content: Option<Content>,
    /// Whether the stamp was too fresh to stand for the content.
    is_fresh: bool,
}

/// A file that has come, gone or changed.
pub(super) struct Difference {
    pub path: String,
    pub before: Option<Known>,
    pub after: Option<Known>,
}

#[derive(Default)]
pub(super) struct Survey {
    files: BTreeMap<String, Known>,
}

impl Stamp {
    pub fn of(facts: &Metadata) -> Self {
        #[cfg(unix)]
        let identity = {
            use std::os::unix::fs::MetadataExt;
            (facts.ino(), facts.ctime(), facts.ctime_nsec())
        };
        #[cfg(not(unix))]
        let identity = (0, 0, 0);
        Self { bytes: facts.len(), modified: facts.modified().ok(), identity }
    }

    fn is_fresh(&self) -> bool {
        self.modified.is_none_or(|time| milliseconds(time) + GRAIN > now())
    }
}

impl Survey {
    pub fn paths(&self) -> impl Iterator<Item = &str> {
        self.files.keys().map(String::as_str)
    }

    pub fn get(&self, path: &str) -> Option<&Known> {
        self.files.get(path)
    }

    /// Looks at the files again; at those under `assets/`, which may be thousands, only if thorough.
    pub fn update(&mut self, root: &Path, is_thorough: bool) -> Vec<Difference> {
        let found = walk(root, is_thorough);
        let is_gone = |path: &String, _: &mut Known| {
            (is_thorough || !path.starts_with("assets/")) && !found.contains_key(path)
        };
        let gone = self.files.extract_if(.., is_gone);
        let gone = gone.map(|(path, known)| Difference { path, before: Some(known), after: None });
        let mut differences: Vec<_> = gone.collect();
        for (path, (place, stamp)) in found {
            let old = self.files.get(&path);
            let is_worth_reading = is_thorough || stamp.bytes <= QUICK_BYTES;
            if old.is_some_and(|old| old.stamp == stamp && !(old.is_fresh && is_worth_reading)) {
                continue;
            }
            let is_fresh = stamp.is_fresh();
            let text = is_text(&path).then(|| read_at_most(&place, MAX_TEXT_BYTES).ok()).flatten();
            let old_content = old.and_then(|old| old.content.as_ref());
            let (is_same, content) = match (old_content, text) {
                (Some(old), Some(new)) if *old.bytes == new => (true, Some(old.clone())),
                (_, Some(new)) => (false, Some(Content::new(new))),
                (_, None) => {
                    let looks = |it: &Stamp| (it.bytes, it.modified);
                    (old.is_some_and(|old| looks(&old.stamp) == looks(&stamp)), None)
                }
            };
            let after = Known { stamp, content, is_fresh };
            let before = self.files.insert(path.clone(), after.clone());
            if !is_same {
                differences.push(Difference { path, before, after: Some(after) });
            }
        }
        differences
    }

    /// Notes what the workspace itself has written, with the stamp that it left.
    pub fn note(&mut self, path: &str, written: Option<(&Content, Stamp)>) {
        match written {
            Some((content, stamp)) => {
                let content = is_text(path).then(|| content.clone());
                self.files.insert(path.to_owned(), Known { stamp, content, is_fresh: true });
            }
            None => _ = self.files.remove(path),
        }
    }
}

/// A number that changes when a file of the project at `root` does.
pub fn fingerprint(root: &Path) -> u64 {
    let mut hasher = DefaultHasher::new();
    for (path, (place, stamp)) in walk(root, true) {
        let script = path.ends_with(".ts").then(|| read_at_most(&place, MAX_TEXT_BYTES).ok());
        (path, stamp, script.flatten().map(|bytes| content_hash(&bytes))).hash(&mut hasher);
    }
    hasher.finish()
}

fn is_text(path: &str) -> bool {
    const EXTENSIONS: [&str; 10] =
        ["json", "ts", "js", "mjs", "md", "txt", "css", "html", "wgsl", "mtl"];
    EXTENSIONS.contains(&extension(path).as_str())
}

fn walk(root: &Path, with_assets: bool) -> BTreeMap<String, (PathBuf, Stamp)> {
    let (mut found, mut pending) = (BTreeMap::new(), vec![(root.to_owned(), String::new())]);
    while let Some((dir, prefix)) = pending.pop() {
        if is_publication(&dir, &prefix) {
            continue;
        }
        for entry in fs::read_dir(dir).into_iter().flatten().flatten() {
            let name = entry.file_name();
            let Some(name) = name.to_str().filter(|it| !is_ignored(it) && !is_private(it)) else {
                continue;
            };
            let path = prefix.chars().chain(name.nfc()).collect::<String>();
            match entry.metadata() {
                Ok(facts) if facts.is_file() => {
                    _ = found.insert(path, (entry.path(), Stamp::of(&facts)))
                }
                Ok(facts) if facts.is_dir() && (with_assets || path != "assets") => {
                    pending.push((entry.path(), path + "/"));
                }
                _ => {}
            }
        }
    }
    found
}
