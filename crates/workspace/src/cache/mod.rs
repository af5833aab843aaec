//! What has been worked out from sources, kept in `.trefoil/cache`.
//!
//! A small **entry** holds a result, and the hash of each file that was read for it or the fact
//! that the file was not there. What is large lies in **blobs**, which are named by their content.
//! Nothing is found by date and all is checked when read, so a stale, torn or deleted cache costs
//! only time.

mod model;
mod panorama;
mod sweep;

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use trefoil_assets::COOKER_VERSION;
use trefoil_core::{Diagnostic, content_hash};

pub use self::model::Analysis;
use crate::kind::file_of;
use crate::parallel::lock;
use crate::tree::{MAX_SOURCE_BYTES, Tree};
use crate::{code, generated};

/// How the importer gets a file's bytes.
pub(crate) type Read<'a> = &'a mut dyn FnMut(&str) -> io::Result<Vec<u8>>;

/// The cache of one project, for the length of one operation.
#[derive(Default)]
pub(crate) struct Cache<'a> {
    /// With none, nothing is kept.
    root: Option<&'a Path>,
    is_read_only: bool,
    has_grown: AtomicBool,
    /// The blobs that have been written, and the images that have been read: a kit has one atlas.
    written: Mutex<BTreeSet<String>>,
    images: Mutex<BTreeMap<u64, Arc<[u8]>>>,
}

/// A result, and what it came from.
#[derive(Serialize, Deserialize)]
pub(crate) struct Entry<T> {
    /// What was asked, and of which file on disk: results that share both replace one another.
    question: String,
    origin: String,
    /// Each file that was asked for, with its hash if it was there.
    pub reads: BTreeMap<String, Option<u64>>,
    blobs: Vec<String>,
    pub value: T,
}

impl<T> Entry<T> {
    /// The files that were read.
    pub fn found(&self) -> impl Iterator<Item = &str> {
        self.reads.iter().filter(|(_, hash)| hash.is_some()).map(|(path, _)| path.as_str())
    }
}

/// Where the answer to one question about one source is kept.
struct Slot<'a> {
    tree: &'a Tree<'a>,
    file: &'a str,
    question: String,
    name: String,
}

impl<'a> Slot<'a> {
    /// The path is part of the key because it decides which neighbours the source means.
    fn new(tree: &'a Tree, topic: &str, path: &'a str, given: &str) -> Result<Self, Diagnostic> {
        let file = file_of(path);
        let hash = tree.hash(file).ok_or_else(|| unreadable(tree, file))?;
        let question = format!("{topic} {path}");
        let key =
            format!("{} {COOKER_VERSION} {hash:x} {question} {given}", env!("CARGO_PKG_VERSION"));
        let name = format!("cache/{:016x}.entry", content_hash(key.as_bytes()));
        Ok(Self { tree, file, question, name })
    }

    /// Runs a step of the importer, and notes what it reads.
    fn run<T>(
        &self,
        step: impl FnOnce(Read) -> Result<T, Diagnostic>,
    ) -> Entry<Result<T, Diagnostic>> {
        let (mut reads, mut last_absent) = (BTreeMap::new(), None);
        let mut read = |path: &str| {
            let bytes = self.tree.read(path);
            last_absent = bytes.is_err().then(|| path.to_owned());
            reads.insert(path.to_owned(), bytes.as_deref().ok().map(content_hash));
            bytes
        };
        // A fault of a decoder must not cost the other 799 files of a batch.
        let outcome = catch_unwind(AssertUnwindSafe(|| step(&mut read))).unwrap_or_else(|_| {
            let remedy = "Export it again with other options, and report this with the file.";
            let cause = "The importer failed on this file, by a fault of Trefoil's.";
            Err(Diagnostic::error(code::IMPORTER_FAULT, cause, remedy).in_file(self.file))
        });
        let value = outcome.map_err(|mut error| {
            let absent = last_absent.filter(|path| error.cause.contains(path));
            if let Some(actual) = absent.and_then(|it| self.tree.folder?.in_other_case(&it)) {
                error.remedy = format!(
                    "The file {actual:?} differs from it in letter case: rename that file."
                );
            }
            error
        });
        let origin = self.tree.folder.and_then(|folder| folder.origin(self.file));
        let origin = origin.unwrap_or_else(|| self.file.to_owned());
        Entry { question: self.question.clone(), origin, reads, blobs: Vec::new(), value }
    }
}

impl<'a> Cache<'a> {
    /// The cache of the project in `root`.
    pub fn new(root: Option<&'a Path>, is_read_only: bool) -> Self {
        Self { root, is_read_only, ..Self::default() }
    }

    /// The outcome of `step` on the file at `path`, which runs only if that is not known.
    pub fn remember<T: Serialize + DeserializeOwned>(
        &self,
        tree: &Tree,
        topic: &str,
        path: &str,
        step: impl FnOnce(Read) -> Result<T, Diagnostic>,
    ) -> Result<Entry<Result<T, Diagnostic>>, Diagnostic> {
        let slot = Slot::new(tree, topic, path, "")?;
        Ok(self.fetch(&slot).unwrap_or_else(|| {
            let entry = slot.run(step);
            // The words of a failure can change with files that it never asked for.
            if entry.value.is_ok() {
                self.store(&slot, &entry);
            }
            entry
        }))
    }

    fn fetch<T: DeserializeOwned>(&self, slot: &Slot) -> Option<Entry<T>> {
        let entry: Entry<T> = decode(&generated::read(self.root?, &slot.name)?)?;
        let is_current = entry.reads.iter().all(|(path, hash)| slot.tree.hash(path) == *hash);
        is_current.then_some(entry)
    }

    fn store<T: Serialize>(&self, slot: &Slot, entry: &Entry<T>) {
        if let (Some(root), Ok(mut bytes)) = (self.writable(), serde_json::to_vec(entry)) {
            bytes.extend(content_hash(&bytes).to_le_bytes());
            generated::write(root, &slot.name, &bytes);
            self.has_grown.store(true, Ordering::Relaxed);
        }
    }

    /// Keeps a blob, and returns its name.
    fn put(&self, hash: u64, extension: &str, bytes: &[u8]) -> String {
        let name = format!("{hash:016x}.{extension}");
        if let Some(root) = self.writable().filter(|_| lock(&self.written).insert(name.clone())) {
            generated::write(root, &format!("cache/{name}"), bytes);
        }
        name
    }

    fn get(&self, name: &str) -> Option<Vec<u8>> {
        let hash = hash_in(name)?;
        let bytes = generated::read(self.root?, &format!("cache/{name}"))?;
        (content_hash(&bytes) == hash).then_some(bytes)
    }

    fn writable(&self) -> Option<&'a Path> {
        self.root.filter(|_| !self.is_read_only)
    }
}

fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Option<Entry<T>> {
    let (body, checksum) = bytes.split_last_chunk()?;
    (content_hash(body) == u64::from_le_bytes(*checksum))
        .then(|| serde_json::from_slice(body).ok())?
}

/// The hash that a blob is named by. `None` for any other name, such as one that holds a path.
fn hash_in(name: &str) -> Option<u64> {
    let (hash, extension) = name.split_once('.')?;
    let is_plain = extension.bytes().all(|byte| byte.is_ascii_alphanumeric());
    u64::from_str_radix(hash, 16).ok().filter(|_| is_plain)
}

/// Why a source has no hash.
fn unreadable(tree: &Tree, file: &str) -> Diagnostic {
    let error = match tree.read(file).err() {
        Some(error) if error.kind() == io::ErrorKind::FileTooLarge => {
            let limit = MAX_SOURCE_BYTES >> 20;
            let cause = format!("The file is too large: the size limit is {limit} MiB.");
            Diagnostic::error(code::TOO_LARGE, cause, "Simplify it, or split it into several.")
        }
        error => {
            let why = error.map_or("it is being written".to_owned(), |it| it.to_string());
            let remedy = "Check its permissions, and that no other program has locked it.";
            Diagnostic::error(code::IO, format!("The file cannot be read: {why}."), remedy)
        }
    };
    error.in_file(file)
}
