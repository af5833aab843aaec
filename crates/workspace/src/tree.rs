//! The files that cooking sees: those of a folder, with changes that are only planned laid over
//! them. So an import or a move is tried in full before anything is written.

use std::collections::BTreeMap;
use std::io;
use std::path::PathBuf;
use std::sync::Mutex;

use trefoil_core::{Diagnostic, content_hash};
use trefoil_document::code::MISSING_FILE;

use crate::folder::{Folder, normal, read_at_most};
use crate::parallel::lock;

/// The largest source of an asset, in bytes. A larger one is refused before it is read.
pub const MAX_SOURCE_BYTES: u64 = 512 << 20;

/// What will be at a path.
#[derive(Clone, PartialEq)]
pub(crate) enum Planned {
    /// What is now in this file.
    Copy(PathBuf),
    Text(String),
    Nothing,
}

/// Each file is hashed once, so make a new tree to see changes.
pub(crate) struct Tree<'a> {
    pub folder: Option<&'a Folder>,
    /// By normal path.
    planned: BTreeMap<String, Planned>,
    hashes: Mutex<BTreeMap<String, Option<u64>>>,
}

impl<'a> Tree<'a> {
    pub fn new(folder: Option<&'a Folder>) -> Self {
        Self { folder, planned: BTreeMap::new(), hashes: Mutex::default() }
    }

    /// What is at `path`, or will be.
    pub fn at(&self, path: &str) -> Planned {
        let planned = normal(path).ok().and_then(|path| self.planned.get(&path).cloned());
        planned.or_else(|| self.folder?.find(path).map(Planned::Copy)).unwrap_or(Planned::Nothing)
    }

    pub fn has(&self, path: &str) -> bool {
        self.at(path) != Planned::Nothing
    }

    /// As [`Tree::has`], with the reason why not.
    pub fn require(&self, path: &str) -> Result<(), Diagnostic> {
        if self.has(path) {
            return Ok(());
        }
        Err(self.folder.and_then(|folder| folder.resolve(path).err()).unwrap_or_else(|| {
            let remedy = "Add the file. Paths start at the folder that holds project.json.";
            Diagnostic::error(MISSING_FILE, format!("There is no file {path:?}."), remedy)
        }))
    }

    pub fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        match self.at(path) {
            Planned::Copy(file) => read_at_most(&file, MAX_SOURCE_BYTES),
            Planned::Text(text) => Ok(text.into_bytes()),
            Planned::Nothing => {
                Err(io::Error::new(io::ErrorKind::NotFound, "there is no such file"))
            }
        }
    }

    /// Of the file's content; `None` if it cannot be read.
    pub fn hash(&self, path: &str) -> Option<u64> {
        let known = lock(&self.hashes).get(path).copied();
        known.unwrap_or_else(|| {
            let hash = self.read(path).ok().map(|bytes| content_hash(&bytes));
            lock(&self.hashes).insert(path.to_owned(), hash);
            hash
        })
    }

    /// Lays `what` over the file at the normal `path`.
    pub fn plan(&mut self, path: &str, what: Planned) {
        lock(&self.hashes).remove(path);
        self.planned.insert(path.to_owned(), what);
    }

    /// What has been planned for the normal `path`.
    pub fn planned(&self, path: &str) -> Option<&Planned> {
        self.planned.get(path)
    }
}
