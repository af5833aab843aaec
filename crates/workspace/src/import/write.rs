//! Carries out the plan, an asset at a time: each arrives with all that it needs, or not at all.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::path::{self, Path, PathBuf};

use trefoil_core::Diagnostic;

use super::{Asset, Failure, Imported, Item, Progress, Run};
use crate::folder::{Folder, is_portable};
use crate::kind::file_of;
use crate::save::{create, save};
use crate::tree::Planned;
use crate::{code, generated};

impl Run<'_> {
    pub(super) fn write(&self, items: Vec<Item>, imported: &mut Imported) {
        let (mut done, total) = (BTreeSet::new(), items.len());
        for (mut item, started) in items.into_iter().zip(1..) {
            (self.progress)(Progress { pass: "Copying", started, total, file: &item.path });
            let needs: BTreeSet<_> = item.needs.iter().filter(|it| !done.contains(*it)).collect();
            let due: Vec<_> = (needs.into_iter())
                .filter_map(|path| Some((path.clone(), self.tree.planned(path)?)))
                .collect();
            if let Some(project) = self.tree.folder.filter(|_| !self.request.dry_run)
                && item.errors.is_empty()
            {
                item.errors.extend(write_all(project, &due).err());
            }
            let Some(content) = item.content.take().filter(|_| item.errors.is_empty()) else {
                imported.failures.push(self.failure(item));
                continue;
            };
            let (mut copied, mut replaced, mut written) = (Vec::new(), Vec::new(), Vec::new());
            for (path, what) in due {
                done.insert(path.clone());
                // The folder still lists what was there before the import.
                match (what, self.tree.folder.and_then(|project| project.find(&path))) {
                    (Planned::Copy(_), None) => copied.push(path),
                    (Planned::Copy(_), Some(_)) => replaced.push(path),
                    _ => written.push(path),
                }
            }
            item.warnings
                .extend(copied.iter().find(|it| !is_portable(it)).map(|it| unportable(it)));
            let Item { source, path, sidecars, accepted, prefab, clips_from, warnings, .. } = item;
            let asset = Asset {
                source,
                path,
                content,
                sidecars,
                copied,
                replaced,
                written,
                accepted,
                prefab,
                clips_from,
                warnings,
            };
            imported.assets.push(asset);
        }
    }

    /// Points each error at the file that the user can mend, and not at a copy that was never made.
    fn failure(&self, item: Item) -> Failure {
        let Item { source, file, path, mut errors, .. } = item;
        let whole = |place: &Path| path::absolute(place).ok().map(|it| it.display().to_string());
        for error in &mut errors {
            let Some(at) = error.file.as_deref() else { continue };
            let is_itself = at == file || at == file_of(&path);
            match self.tree.planned(at) {
                _ if is_itself && file == file_of(&path) => {}
                _ if is_itself => error.file = whole(&source),
                Some(Planned::Copy(original)) => error.file = whole(original),
                _ => {}
            }
        }
        Failure { source, errors }
    }
}

fn unportable(path: &str) -> Diagnostic {
    let cause = format!("Windows cannot hold a file named {path:?}.");
    let remedy = "To share the project, rename it with `trefoil assets move`.";
    Diagnostic::warning(code::UNPORTABLE_PATH, cause, remedy).in_file(path)
}

/// Writes all of the files, or takes back those that it wrote.
fn write_all(project: &Folder, files: &[(String, &Planned)]) -> Result<(), Diagnostic> {
    let mut written: Vec<(PathBuf, Option<Vec<u8>>)> = Vec::new();
    let outcome = files.iter().try_for_each(|(path, what)| {
        let failed = |error| code::io("written", path, &error);
        if let Some(place) = project.find(path) {
            let old = fs::read(&place).map_err(failed)?;
            let saved = match what {
                Planned::Copy(source) => fs::read(source).and_then(|new| save(&place, &new)),
                Planned::Text(text) => save(&place, text.as_bytes()),
                Planned::Nothing => return Ok(()),
            };
            saved.map_err(failed)?;
            generated::write(project.root(), &format!("replaced/{path}"), &old);
            written.push((place, Some(old)));
            return Ok(());
        }
        let place = project.vacancy(path)?;
        let made = match what {
            Planned::Copy(source) => File::open(source).and_then(|it| create(&place, it)),
            Planned::Text(text) => create(&place, text.as_bytes()),
            Planned::Nothing => return Ok(()),
        };
        made.inspect_err(|_| project.tidy(&place)).map_err(failed)?;
        written.push((place, None));
        Ok(())
    });
    for (place, old) in written.iter().filter(|_| outcome.is_err()) {
        _ = old.as_ref().map_or_else(|| fs::remove_file(place), |old| save(place, old));
        project.tidy(place);
    }
    outcome
}
