//! Importing as one undoable change. These are the only operations that read outside the project:
//! the assets that they are given, and the files that a model names.

use std::fs;
use std::path::Path;

use trefoil_core::Diagnostic;

use super::draft::{Content, Draft};
use super::{Caller, Deed, Outcome, Refusal, Workspace};
use crate::code;
use crate::folder::{is_private, is_secret, read_at_most};
use crate::import::{Asset, Import, Imported, plan};
use crate::kind::{file_of, is_importable, name_of};
use crate::tree::{MAX_SOURCE_BYTES, Planned};

impl Workspace {
    /// Imports `source`, which is absolute or starts at the project, as `how` says. The sources and
    /// the project of `how` are not used.
    pub fn import(
        &mut self,
        caller: &Caller,
        source: &str,
        how: Import,
    ) -> Result<(Asset, Outcome), Refusal> {
        let dry_run = how.dry_run;
        admit(&self.root, source)?;
        let request = Import {
            sources: vec![self.root.join(source)],
            project: Some(self.root.clone()),
            ..how
        };
        let (mut imported, files) = plan(&request)?;
        let mut warnings = std::mem::take(&mut imported.warnings);
        let asset = only(imported, source)?;
        let draft = self.copying(&format!("Import {}", name_of(&asset.path)), files)?;
        let mut outcome = self.submit(caller, draft, dry_run)?;
        outcome.problems.append(&mut warnings);
        Ok((asset, outcome))
    }

    /// Imports the files and folders of `how` that can be, as one change called `name`. It reads
    /// whatever the command line would, so it is not for agents. A dry run has no outcome, and
    /// keeps what it cooks for the import that follows.
    pub fn import_all(
        &mut self,
        caller: &Caller,
        name: &str,
        how: &Import,
    ) -> Result<(Imported, Option<Outcome>), Refusal> {
        let sources = how.sources.iter().map(|source| self.root.join(source)).collect();
        let project = Some(self.root.clone());
        let (imported, files) = plan(&Import { sources, project, dry_run: false, ..how.clone() })?;
        if how.dry_run {
            return Ok((imported, None));
        }
        let draft = self.copying(name, files)?;
        Ok((imported, Some(self.submit(caller, draft, false)?)))
    }

    fn copying(&self, name: &str, files: Vec<(String, Planned)>) -> Result<Draft, Diagnostic> {
        let mut draft = self.draft(name, Deed::Edit);
        for (path, what) in files {
            let bytes = match what {
                Planned::Copy(file) => read_at_most(&file, MAX_SOURCE_BYTES)
                    .map_err(|it| code::io("read", &path, &it))?,
                Planned::Text(text) => text.into_bytes(),
                Planned::Nothing => continue,
            };
            self.planned(&mut draft, &path)?.1.after = Some(Content::new(bytes));
        }
        Ok(draft)
    }
}

/// Cooks what [`Workspace::import`] will, into the cache of the project at `root`. It needs no
/// workspace, so the import itself then holds that only for a moment.
pub fn warm_up(root: &Path, source: &str, how: Import) {
    if !how.dry_run && admit(root, source).is_ok() {
        warm_up_all(root, Import { sources: vec![source.into()], ..how });
    }
}

/// The same for [`Workspace::import_all`]. What is wrong is left for that to say.
pub fn warm_up_all(root: &Path, how: Import) {
    let sources = how.sources.iter().map(|source| root.join(source)).collect();
    _ = plan(&Import { sources, project: Some(root.to_owned()), dry_run: false, ..how });
}

/// The asset of an import of one `source`, or why there is none.
pub(crate) fn only(mut imported: Imported, source: &str) -> Result<Asset, Refusal> {
    imported.assets.pop().ok_or_else(|| {
        let errors = Vec::from_iter(imported.failures.into_iter().flat_map(|it| it.errors));
        if errors.is_empty() { unsupported(source).into() } else { errors.into() }
    })
}

/// Refuses all but an asset, by its name before anything is looked at, and then by what it leads to.
fn admit(root: &Path, source: &str) -> Result<(), Diagnostic> {
    let file = &root.join(file_of(source));
    let is_asset = |path: &Path| {
        let is_closed = match path.strip_prefix(root) {
            Ok(way) => way.iter().any(|name| is_private(&name.to_string_lossy())),
            Err(_) => path.iter().any(|name| is_secret(&name.to_string_lossy())),
        };
        !is_closed && path.file_name().is_some_and(|name| is_importable(&name.to_string_lossy()))
    };
    // A download cache may link a model's name to a file that has no extension.
    let leads_astray = |real: &Path| {
        !real.is_file()
            || !is_asset(
                &real.with_extension(real.extension().or(file.extension()).unwrap_or_default()),
            )
    };
    if !is_asset(file) || fs::canonicalize(file).is_ok_and(|real| leads_astray(&real)) {
        return Err(unsupported(source));
    }
    Ok(())
}

fn unsupported(source: &str) -> Diagnostic {
    let cause = format!("{source:?} is not the file of a model, an image, a sound or a font.");
    let remedy = "Name one such file, such as a .glb, .gltf, .fbx, .obj, .png, .ogg or .ttf.";
    Diagnostic::error(code::NO_SOURCE, cause, remedy)
}
