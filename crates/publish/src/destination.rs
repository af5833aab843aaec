//! Writes a site into a folder, and never harms what else is there.
//!
//! The folder is new, or empty, or an earlier publication. A file is deleted only if that one's
//! manifest or journal lists it and it has a name that publishing gives. No link is followed. The
//! page comes after all that it names, so a folder that is being served is whole at every moment.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{self, Component, Path, PathBuf};

use serde::Serialize;
use trefoil_core::Diagnostic;
use trefoil_workspace::{generated, holds, is_reserved};

use crate::manifest::{self, MANIFEST};
use crate::notices::NOTICES;
use crate::page::PAGE;
use crate::pwa::{WEB_MANIFEST, WORKER};
use crate::site::is_hashed;
use crate::{Site, code};

/// Where the editor and agents publish, under `.trefoil/`.
pub const OWN_FOLDER: &str = "publish";

/// The files that have no hash, in the order in which they are written.
const UNHASHED: [&str; 5] = [MANIFEST, NOTICES, WEB_MANIFEST, WORKER, PAGE];
/// Lists the old and the new files while a folder has both, in case the writing is cut short.
const JOURNAL: &str = ".trefoil-unfinished";
/// What a host asks for, beside hidden files, in a folder that is otherwise empty.
const HOST_FILES: [&str; 3] = ["CNAME", "_headers", "_redirects"];

/// A folder that may be published to.
pub struct Destination {
    dir: PathBuf,
    /// The files of the publication that is there.
    earlier: BTreeSet<String>,
}

/// What writing a site did.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Changes {
    /// How many files were new or different.
    pub written: usize,
    /// How many of the earlier publication's are gone.
    pub removed: usize,
}

impl Destination {
    /// The folder `out`, for the project in `root`, which has no link in its path.
    pub fn claim(root: &Path, out: &Path) -> Result<Self, Diagnostic> {
        let dir = resolve(out).map_err(|error| code::io(out, error))?;
        let refuse = |why: &str| {
            let cause = format!("{} {why}.", dir.display());
            let remedy = "Name a new folder, an empty one, or one that was published to before.";
            Err(Diagnostic::error(code::DESTINATION, cause, remedy))
        };
        if root.starts_with(&dir) {
            return refuse("holds the project");
        }
        let top = dir.strip_prefix(root).ok().and_then(|inner| inner.iter().next());
        if top.and_then(|top| top.to_str()).is_some_and(is_reserved) {
            return refuse("would be taken for a part of the project");
        }
        if dir.exists() && !dir.is_dir() {
            return refuse("is a file");
        }
        let list = |name| manifest::listed(&fs::read(dir.join(name)).ok()?);
        if let Some(listed) = list(JOURNAL).or_else(|| list(MANIFEST)) {
            let is_ours = |path: &String| is_hashed(path) || UNHASHED.contains(&path.as_str());
            let earlier = listed.into_iter().filter(is_ours).chain([MANIFEST.to_owned()]).collect();
            return Ok(Self { dir, earlier });
        }
        let names = fs::read_dir(&dir).into_iter().flatten().flatten().map(|it| it.file_name());
        let names = names.map(|name| name.to_string_lossy().into_owned());
        match names.filter(|it| !it.starts_with('.') && !HOST_FILES.contains(&it.as_str())).min() {
            Some(name) => refuse(&format!("is not empty and is no publication: it holds {name:?}")),
            None => Ok(Self { dir, earlier: BTreeSet::new() }),
        }
    }

    /// `.trefoil/publish`, in which nothing is anyone's to lose.
    pub fn own(root: &Path) -> Result<Self, Diagnostic> {
        let dir = own_place(root, OWN_FOLDER)?;
        Self::claim(root, &dir).or_else(|_| {
            generated::remove(root, OWN_FOLDER);
            Self::claim(root, &dir)
        })
    }

    /// Writes the files that differ, and deletes those that only the earlier publication had.
    pub fn write(&self, site: &Site) -> Result<Changes, Diagnostic> {
        let mut due = Vec::new();
        for (path, bytes) in site.files() {
            let file = self.place(path)?;
            if holds(&file, bytes).unwrap_or(false) {
                continue;
            }
            if !is_hashed(path) && !self.earlier.contains(path) && file.symlink_metadata().is_ok() {
                let cause = format!("{} is not a file that was published.", file.display());
                let remedy = "Move it away, or name another folder.";
                return Err(Diagnostic::error(code::DESTINATION, cause, remedy));
            }
            due.push((path, file, bytes));
        }
        let journal = self.dir.join(JOURNAL);
        if !due.is_empty() {
            let all = self.earlier.iter().chain(site.files.keys()).map(String::as_str);
            let listing = manifest::listing(all);
            replace(&journal, listing.as_bytes()).map_err(|error| code::io(&self.dir, error))?;
        }
        // The project knows a first publication for one, even if it is cut short.
        let is_early = |path| self.earlier.is_empty() && [MANIFEST, NOTICES].contains(&path);
        due.sort_by_key(|&(path, ..)| {
            (!is_early(path), UNHASHED.iter().position(|it| *it == path))
        });
        for (_, file, bytes) in &due {
            replace(file, bytes).map_err(|error| code::io(file, error))?;
        }

        let stale = self.earlier.iter().filter(|path| !site.files.contains_key(*path));
        let mut removed = 0;
        for file in stale.filter_map(|path| self.place(path).ok()) {
            removed += usize::from(fs::remove_file(&file).is_ok());
            let mut folders = file.ancestors().skip(1).take_while(|it| *it != self.dir);
            _ = folders.try_for_each(fs::remove_dir);
        }
        _ = fs::remove_file(journal);
        Ok(Changes { written: due.len(), removed })
    }

    /// Where the file at `path` lies, unless the way there leads through a link.
    fn place(&self, path: &str) -> Result<PathBuf, Diagnostic> {
        let mut file = self.dir.clone();
        for name in path.split('/') {
            if file.is_symlink() {
                let cause =
                    format!("{} is a link, which publishing does not follow.", file.display());
                let remedy = "Remove the link, or name another folder.";
                return Err(Diagnostic::error(code::DESTINATION, cause, remedy));
            }
            file.push(name);
        }
        Ok(file)
    }
}

/// Where the file or folder `name` lies under `.trefoil/`.
pub(crate) fn own_place(root: &Path, name: &str) -> Result<PathBuf, Diagnostic> {
    let linked = |_| code::io(&root.join(".trefoil").join(name), "the way there has a link in it");
    generated::locate(root, name).map_err(linked)
}

/// Replaces a file in one step. A link at its path is replaced too, and not followed.
pub(crate) fn replace(file: &Path, bytes: &[u8]) -> io::Result<()> {
    let draft = file.with_file_name(format!(".trefoil-{}", std::process::id()));
    file.parent().map_or(Ok(()), fs::create_dir_all)?;
    _ = fs::remove_file(&draft);
    let written = File::create_new(&draft).and_then(|mut it| it.write_all(bytes));
    written.and_then(|()| fs::rename(&draft, file)).inspect_err(|_| _ = fs::remove_file(&draft))
}

/// A path with no link and no `..` in it, though its end may not be there yet.
fn resolve(path: &Path) -> io::Result<PathBuf> {
    let mut real = PathBuf::new();
    for part in path::absolute(path)?.components() {
        match part {
            Component::ParentDir => _ = real.pop(),
            Component::Normal(name) => {
                real.push(name);
                real = fs::canonicalize(&real).unwrap_or(real);
            }
            other => real.push(other),
        }
    }
    Ok(real)
}
