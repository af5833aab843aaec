//! From the paths that a user named to the files under them.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::{fs, io};

use trefoil_core::Diagnostic;
use trefoil_document::Kind;
use unicode_normalization::UnicodeNormalization;

use super::{Item, Skipped};
use crate::code;
use crate::folder::{Folder, is_ignored};
use crate::kind::{file_of, is_importable};

/// How many folders above its own a source's sidecars are looked for.
const REACH: usize = 3;

/// One path that was named.
#[derive(Default)]
pub(super) struct Group {
    /// An index into [`Gathered::outside`]; `None` for the project.
    pub folder: Option<usize>,
    /// Its path in that folder.
    pub top: String,
    pub is_folder: bool,
    /// Its picks, each after its `#`.
    pub picks: String,
    /// The settings files under it, by path in that folder and as the user would name them.
    pub settings: Vec<(String, PathBuf)>,
    /// The files under it that are worth having only as sidecars, likewise.
    pub others: Vec<(String, PathBuf)>,
    /// Its path in the project, once that is chosen.
    pub path: String,
}

#[derive(Default)]
pub(super) struct Gathered {
    /// The folders around the sources that are not in the project.
    pub outside: Vec<Folder>,
    pub groups: Vec<Group>,
    pub items: Vec<Item>,
    pub skipped: Vec<Skipped>,
}

/// Where a named file or folder is.
pub(crate) struct Located {
    /// The directory that `path` starts at; `None` for the project's.
    pub outside: Option<PathBuf>,
    pub path: String,
    /// Each after its `#`.
    pub picks: String,
    /// As it was named, without them.
    source: PathBuf,
}

/// Finds what a user named, from the current folder or else from the project's.
pub(crate) fn locate(project: Option<&Folder>, named: &Path) -> Result<Located, Diagnostic> {
    let text = named.to_str().filter(|_| !named.exists());
    let (source, picks) = text.map_or((named, ""), |text| {
        let (file, picks) = text.split_at(file_of(text).len());
        (Path::new(file), picks)
    });
    let in_project = project.map(|it| it.root().join(source)).filter(|it| it.exists());
    // The project lists a name with its accents composed, which the disk may not have.
    let listed = |it: &Folder| it.find(&it.inside(&it.root().join(source))?);
    let in_project = in_project.or_else(|| listed(project?));
    let source = in_project.filter(|_| !source.exists()).unwrap_or_else(|| source.to_owned());
    let real = real_place(&source).map_err(|error| {
        let remedy = "Check the path, and your permission to read it.";
        let cause = match error.kind() {
            io::ErrorKind::NotFound => format!("{} does not exist.", named.display()),
            _ => format!("{} cannot be read: {error}.", named.display()),
        };
        Diagnostic::error(code::NO_SOURCE, cause, remedy)
    })?;
    let picks = picks.to_owned();
    let inside = project.and_then(|project| {
        let path = project.inside(&real).filter(|path| !path.split('/').any(is_ignored))?;
        (real.is_dir() || project.find(&path).is_some()).then_some(path)
    });
    if let Some(path) = inside {
        return Ok(Located { outside: None, path, picks, source });
    }
    let above = real.ancestors().skip(1).take(REACH + 1);
    let usable = above.take_while(|dir| fs::read_dir(dir).is_ok());
    let found = usable.map_while(|dir| Some((dir, Folder::around(dir).inside(&real)?))).last();
    let (dir, path) = found.ok_or_else(|| {
        let cause = format!("{} has a name that a project cannot hold.", named.display());
        let remedy =
            "Rename it, in Unicode and with no \\ or colon, in a folder that you can list.";
        Diagnostic::error(code::NO_SOURCE, cause, remedy)
    })?;
    Ok(Located { outside: Some(dir.to_owned()), path, picks, source })
}

/// Without links, but for a file's own name: it is a link's neighbours that the model means.
fn real_place(source: &Path) -> io::Result<PathBuf> {
    let (facts, whole) = (fs::metadata(source)?, std::path::absolute(source)?);
    match whole.parent().zip(whole.file_name()) {
        _ if facts.is_dir() => fs::canonicalize(source),
        Some((dir, name)) if facts.is_file() => Ok(fs::canonicalize(dir)?.join(name)),
        _ => Err(io::Error::other("it is not a plain file")),
    }
}

impl Gathered {
    pub fn new(project: Option<&Folder>, sources: &[PathBuf]) -> Self {
        let mut gathered = Self::default();
        for named in sources {
            let mut group = Group::default();
            match locate(project, named) {
                Ok(located) => gathered.add(&mut group, located, project),
                Err(error) => {
                    let (source, group) = (named.clone(), gathered.groups.len());
                    gathered.items.push(Item {
                        source,
                        group,
                        errors: vec![error],
                        ..Item::default()
                    });
                }
            }
            gathered.groups.push(group);
        }
        gathered
    }

    fn add(&mut self, group: &mut Group, located: Located, project: Option<&Folder>) {
        let Located { outside, path, picks, source } = located;
        group.folder = outside.map(|dir| {
            self.outside.iter().position(|known| known.root() == dir).unwrap_or_else(|| {
                self.outside.push(Folder::around(&dir));
                self.outside.len() - 1
            })
        });
        (group.top, group.picks, group.is_folder) = (path.clone(), picks, source.is_dir());
        let files =
            if group.is_folder { self.walk(source, path, project) } else { vec![(path, source)] };
        for (file, source) in files {
            if Kind::of_path(&file) == Some(Kind::Import) {
                group.settings.push((file, source));
            } else if is_importable(&file) || !group.is_folder {
                self.items.push(Item { source, group: self.groups.len(), file, ..Item::default() });
            } else {
                group.others.push((file, source));
            }
        }
    }

    /// The files under the directory `top`, whose path is `path`, sorted.
    fn walk(
        &mut self,
        top: PathBuf,
        path: String,
        project: Option<&Folder>,
    ) -> Vec<(String, PathBuf)> {
        let real_top = fs::canonicalize(&top).unwrap_or_default();
        let project = project.map(Folder::root).filter(|root| *root != real_top);
        let (mut files, mut skipped, mut visited) = (Vec::new(), Vec::new(), BTreeSet::new());
        let mut pending = vec![(path, top)];
        while let Some((path, dir)) = pending.pop() {
            let real = fs::canonicalize(&dir).unwrap_or_default();
            let entries = match fs::read_dir(&dir) {
                _ if !real.starts_with(&real_top) => Err("a link out of the folder"),
                _ if project == Some(&real) => Err("the project itself"),
                _ if !visited.insert(real) => Err("a link to a folder that was taken already"),
                entries => entries.map_err(|_| "a folder that cannot be read"),
            };
            let Ok(entries) = entries.map_err(|reason| skipped.push((dir, reason))) else {
                continue;
            };
            let mut entries: Vec<_> =
                entries.flatten().map(|it| (it.file_name(), it.path())).collect();
            entries.sort();
            for (name, source) in entries {
                let Some(name) = name.to_str().filter(|name| !name.contains('\\')) else {
                    skipped.push((source, "a name that a project cannot hold"));
                    continue;
                };
                let slash = if path.is_empty() { "" } else { "/" };
                let path = format!("{path}{slash}{}", name.nfc());
                match (source.is_dir(), source.is_symlink()) {
                    _ if is_ignored(name) => skipped.push((source, "hidden, or a tool's own")),
                    // Last, so that a directory goes by its own name rather than a link's.
                    (true, true) => pending.insert(0, (path, source)),
                    (true, false) => pending.push((path, source)),
                    _ if source.is_file() => files.push((path, source)),
                    _ => skipped.push((source, "a broken link, or not a plain file")),
                }
            }
        }
        files.sort();
        skipped.sort();
        self.skipped.extend(skipped.into_iter().map(|(source, reason)| Skipped { source, reason }));
        files
    }
}
