//! The one way from a path in a document to a file on disk.
//!
//! A path resolves alike on every system: names are compared with the folder's listing, never
//! left to the file system, so wrong letter case fails on Windows as it would on a web server,
//! and an accent matches however macOS has composed it. Nothing outside the project is reached.

mod places;
mod private;
mod published;

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock};

use trefoil_core::Diagnostic;
use trefoil_document::Kind;
use unicode_normalization::UnicodeNormalization;

pub(crate) use self::places::{is_portable, is_unportable};
pub(crate) use self::private::{is_private, is_secret};
pub(crate) use self::published::is_publication;
pub use self::published::{PUBLICATION_MARKS, is_reserved};
use crate::missing::Inventory;
use crate::parallel::lock;
use crate::{code, generated};

/// The largest file that is read, in bytes.
pub const MAX_FILE_BYTES: u64 = 1 << 30;

/// The entries of one directory: their names on disk, by their NFC form.
type Listing = BTreeMap<String, OsString>;

/// A project's folder. Each directory is listed once, so open a new one to see changes.
pub struct Folder {
    root: PathBuf,
    /// Whether links must stay in it.
    is_project: bool,
    listings: Mutex<BTreeMap<PathBuf, Arc<Listing>>>,
    inventory: OnceLock<Inventory>,
    _lock: Option<File>,
}

impl Folder {
    /// Opens an existing directory.
    pub fn open(dir: &Path) -> Result<Folder, Diagnostic> {
        let root = fs::canonicalize(dir).map_err(|_| no_project(dir))?;
        Ok(Folder::at(&root))
    }

    /// A project's directory, with no link in its path.
    pub(crate) fn at(root: &Path) -> Folder {
        Folder { is_project: true, ..Folder::around(root) }
    }

    /// A directory, with no link in its path, that holds sources from outside the project. It may
    /// be a whole disk, so only [`Folder::find`] is fit for it.
    pub(crate) fn around(dir: &Path) -> Folder {
        let (listings, inventory) = Default::default();
        Folder { root: dir.to_owned(), is_project: false, listings, inventory, _lock: None }
    }

    /// Opens a directory that holds a `project.json`.
    pub fn project(dir: &Path) -> Result<Folder, Diagnostic> {
        let folder = Folder::open(dir)?;
        // In the wrong letter case it is found here, and explained when it is read.
        let found = folder
            .listing(&folder.root)
            .keys()
            .any(|name| name.eq_ignore_ascii_case("project.json"));
        if found { Ok(folder) } else { Err(no_project(dir)) }
    }

    /// Opens a project in order to change it, once no other command is doing so.
    pub(crate) fn locked(dir: &Path) -> Result<Folder, Diagnostic> {
        let lock = generated::lock(Folder::project(dir)?.root());
        // Listed anew, since that command may have added to it.
        Ok(Folder { _lock: lock, ..Folder::project(dir)? })
    }

    pub(crate) fn is_project(&self) -> bool {
        self.is_project
    }

    /// The directory, with all links resolved.
    pub fn root(&self) -> &Path {
        &self.root
    }

    /// Finds the file at a project-relative path. The error has no place: that is wherever the
    /// path was written.
    pub fn resolve(&self, path: &str) -> Result<PathBuf, Diagnostic> {
        let normal = normal(path)?;
        match self.follow(&normal) {
            Some(real) if !real.starts_with(&self.root) => Err(outside(path)),
            Some(real) if self.is_closed(&real) => Err(private::off_limits(path)),
            Some(real) if real.is_file() => Ok(real),
            _ => Err(self.inventory().missing(path, &normal)),
        }
    }

    /// As [`Folder::resolve`], without the cost of saying why not.
    pub(crate) fn find(&self, path: &str) -> Option<PathBuf> {
        let real = self.follow(&normal(path).ok()?)?;
        let is_within = !self.is_project || real.starts_with(&self.root);
        (is_within && !self.is_closed(&real) && real.is_file()).then_some(real)
    }

    /// The directory at a normal path.
    pub(crate) fn directory(&self, normal: &str) -> Option<PathBuf> {
        self.follow(normal).filter(|real| real.starts_with(&self.root) && real.is_dir())
    }

    /// The way from the project's folder to its file at `path`; absolute if this is no project.
    pub(crate) fn origin(&self, path: &str) -> Option<String> {
        let real = self.find(path)?;
        let way = real.strip_prefix(&self.root).ok().filter(|_| self.is_project);
        Some(way.unwrap_or(&real).to_string_lossy().into_owned())
    }

    /// The file or directory at a normal path, with all links resolved.
    fn follow(&self, normal: &str) -> Option<PathBuf> {
        let mut found = self.root.clone();
        for name in normal.split_terminator('/') {
            found.push(self.listing(&found).get(name)?);
        }
        fs::canonicalize(found).ok()
    }

    /// The path of something whose name differs from `path` only in letter case.
    pub(crate) fn in_other_case(&self, path: &str) -> Option<String> {
        let (normal, mut dir, mut actual) = (normal(path).ok()?, self.root.clone(), Vec::new());
        for wanted in normal.split('/') {
            let (listing, lower) = (self.listing(&dir), wanted.to_lowercase());
            let alike = || listing.iter().find(|(name, _)| name.to_lowercase() == lower);
            let (name, on_disk) = listing.get_key_value(wanted).or_else(alike)?;
            actual.push(name.clone());
            dir.push(on_disk);
        }
        Some(actual.join("/")).filter(|actual| *actual != normal)
    }

    /// Reads the file at a project-relative path.
    pub fn read(&self, path: &str) -> Result<Vec<u8>, Diagnostic> {
        read_at_most(&self.resolve(path)?, MAX_FILE_BYTES).map_err(|error| {
            let remedy = "Check its permissions and size, and that no other program has locked it.";
            Diagnostic::error(code::IO, format!("{path:?} cannot be read: {error}."), remedy)
        })
    }

    /// The project-relative paths of the files under the directory `top` (`""` for all), sorted.
    /// Hidden files, tools' folders and published games are passed over.
    pub fn files(&self, top: &str) -> Vec<String> {
        let mut files = Vec::new();
        // Links can lead to one directory many times, or in a circle.
        let mut visited = BTreeSet::new();
        let mut pending = vec![(self.root.clone(), String::new())];
        while let Some((dir, prefix)) = pending.pop() {
            let Ok(real) = fs::canonicalize(&dir) else { continue };
            if !real.starts_with(&self.root) || self.is_closed(&real) || !visited.insert(real) {
                continue;
            }
            if self.is_project && is_publication(&dir, &prefix) {
                continue;
            }
            for (name, on_disk) in &*self.listing(&dir) {
                if is_ignored(name) || (prefix.is_empty() && !top.is_empty() && name != top) {
                    continue;
                }
                let entry = dir.join(on_disk);
                if !entry.is_dir() {
                    files.push(format!("{prefix}{name}"));
                } else if entry.is_symlink() {
                    // Last, so that a directory goes by its own name rather than a link's.
                    pending.insert(0, (entry, format!("{prefix}{name}/")));
                } else {
                    pending.push((entry, format!("{prefix}{name}/")));
                }
            }
        }
        files.sort();
        files
    }

    /// `project.json` and every level, prefab and settings file, sorted by path.
    pub fn documents(&self) -> Vec<(String, Kind)> {
        let with_kind = |path: &String| Kind::of_path(path).map(|kind| (path.clone(), kind));
        self.inventory().files.iter().filter_map(with_kind).collect()
    }

    /// The project-relative form of a path that was typed in a shell, where it may also be
    /// absolute, start at the current directory, or have the system's own separator.
    pub(crate) fn relative(&self, typed: &str) -> String {
        let path = typed.replace(std::path::MAIN_SEPARATOR, "/");
        let inside = fs::canonicalize(typed).ok().and_then(|real| self.inside(&real));
        match self.resolve(&path) {
            Ok(_) => normal(&path).unwrap_or(path),
            Err(error) if *error.code == *code::UNPORTABLE_PATH => path,
            Err(_) => inside.unwrap_or(path),
        }
    }

    /// The path of the level or prefab that was typed in a shell. It need not be sound.
    pub fn scene(&self, typed: &str) -> Result<String, Diagnostic> {
        let path = self.relative(typed);
        self.resolve(&path)?;
        if !matches!(Kind::of_path(&path), Some(Kind::Level | Kind::Prefab)) {
            let cause = format!("{path:?} is not a .level.json or a .prefab.json file.");
            return Err(Diagnostic::error(trefoil_document::code::KIND, cause, "Name one."));
        }
        Ok(path)
    }

    fn listing(&self, dir: &Path) -> Arc<Listing> {
        let list = || {
            let entries = fs::read_dir(dir).into_iter().flatten().flatten();
            let names = entries.map(|entry| entry.file_name());
            Arc::new(names.filter_map(|it| Some((it.to_str()?.nfc().collect(), it))).collect())
        };
        lock(&self.listings).entry(dir.to_owned()).or_insert_with(list).clone()
    }

    /// All the files, for which the tree is walked once.
    pub(crate) fn inventory(&self) -> &Inventory {
        self.inventory.get_or_init(|| Inventory::new(self.files("")))
    }
}

/// Whether an entry belongs to a tool rather than to the game.
pub(crate) fn is_ignored(name: &str) -> bool {
    name.starts_with('.') || name == "node_modules" || name == "__MACOSX"
}

fn no_project(dir: &Path) -> Diagnostic {
    // In full, because "." would read as ".." before the full stop.
    let dir = std::path::absolute(dir).unwrap_or_else(|_| dir.to_owned());
    let cause = format!("There is no project.json in {}.", dir.display());
    let remedy = "Name a project's folder, or make one with `trefoil new DIR`.";
    Diagnostic::error(code::NO_PROJECT, cause, remedy)
}

/// A path in NFC, with `.` and `..` worked out.
pub(crate) fn normal(path: &str) -> Result<String, Diagnostic> {
    let has_drive = matches!(path.as_bytes(), [letter, b':', ..] if letter.is_ascii_alphabetic());
    if has_drive || path.starts_with(['/', '\\']) {
        return Err(outside(path));
    }
    if path.contains('\\') {
        let cause = format!("{path:?} has backslashes, which work only on Windows.");
        let remedy = format!("Write {:?}.", path.replace('\\', "/"));
        return Err(Diagnostic::error(code::UNPORTABLE_PATH, cause, remedy));
    }
    let mut names: Vec<String> = Vec::new();
    for name in path.split('/') {
        match name {
            "" | "." => {}
            ".." => _ = names.pop().ok_or_else(|| outside(path))?,
            _ => names.push(name.nfc().collect()),
        }
    }
    Ok(names.join("/"))
}

/// The normal form of a path that stays under the folder that it starts at, and that this system
/// takes for a plain file's.
pub fn inner_path(path: &str) -> Option<String> {
    normal(path).ok().filter(|path| !path.is_empty() && (cfg!(unix) || is_portable(path)))
}

fn outside(path: &str) -> Diagnostic {
    let cause = format!("{path:?} is absolute, or leads out of the project.");
    let remedy = "Copy the file into the project, and give its path from the project's folder.";
    Diagnostic::error(code::OUTSIDE_PROJECT, cause, remedy)
}

/// Refuses a file of more than `limit` bytes before it reads any.
pub(crate) fn read_at_most(path: &Path, limit: u64) -> io::Result<Vec<u8>> {
    let mut file = File::open(path)?;
    if file.metadata()?.len() > limit {
        let why = format!("it is larger than the size limit of {} MiB", limit >> 20);
        return Err(io::Error::new(io::ErrorKind::FileTooLarge, why));
    }
    let mut bytes = Vec::new();
    file.read_to_end(&mut bytes)?;
    Ok(bytes)
}
