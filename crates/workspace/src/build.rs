//! From a project's folder to a game that either host can run, or to all that is wrong with it.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::Arc;

use trefoil_core::{Diagnostic, Registry};
use trefoil_document::{Files, Kind, Loader};
use trefoil_engine::Game;

use crate::folder::Folder;
use crate::scripts::Compiled;
use crate::store::Store;

/// What building a project gave.
#[derive(Default)]
pub struct Build {
    /// The game, unless there is an error.
    pub game: Option<Game>,
    /// Every error and warning.
    pub diagnostics: Vec<Diagnostic>,
    /// The game's schemas; `None` if the folder holds no project.
    pub registry: Option<Registry>,
    /// Cooked GLB files by [`ModelData::hash`](trefoil_core::ModelData::hash).
    pub files: BTreeMap<u64, Arc<[u8]>>,
}

/// What checking a project found.
#[derive(Debug, Default)]
pub struct Checked {
    /// The paths of the documents that were checked.
    pub files: Vec<String>,
    /// Every error and warning.
    pub diagnostics: Vec<Diagnostic>,
}

/// Builds the game that starts in `level`, or else in the project's start level. It has every
/// prefab of the project, since a script may spawn any of them.
pub fn build(dir: &Path, sdk: &str, level: Option<&str>) -> Build {
    match Folder::project(dir) {
        Ok(mut folder) => {
            let mut documents = folder.documents();
            documents.retain(|(_, kind)| *kind == Kind::Prefab);
            let level = level.map(|level| folder.relative(level));
            load(folder, sdk, level, &documents)
        }
        Err(error) => Build { diagnostics: vec![error], ..Build::default() },
    }
}

/// Checks the project's settings and scripts, every level and prefab, and the models they name.
pub fn check(dir: &Path, sdk: &str) -> Checked {
    match Folder::project(dir) {
        Ok(mut folder) => {
            let documents = folder.documents();
            let diagnostics = load(folder, sdk, None, &documents).diagnostics;
            Checked { files: documents.into_iter().map(|(path, _)| path).collect(), diagnostics }
        }
        Err(error) => Checked { diagnostics: vec![error], ..Checked::default() },
    }
}

/// Loads the project with one level, and `documents` besides.
fn load(
    mut folder: Folder,
    sdk: &str,
    level: Option<String>,
    documents: &[(String, Kind)],
) -> Build {
    let compiled = Compiled::new(&mut folder, sdk);
    compiled.write_types(folder.root());
    let mut store = Store::new(folder);

    let mut loader = Loader::new(&compiled.registry, &mut store);
    let (project, input) = loader.project().unwrap_or_default();
    let level = level.unwrap_or(project.start_level);
    let entities = if level.is_empty() { None } else { loader.level(&level) };
    for (path, kind) in documents {
        match kind {
            Kind::Level if *path != level => _ = loader.level(path),
            Kind::Prefab => _ = loader.prefab(path),
            _ => {}
        }
    }
    let Loader { prefabs, mut diagnostics, .. } = loader;

    for path in compiled.models() {
        let error = store.require_model(path).err();
        diagnostics.extend(error.map(|error| compiled.place(error, path)));
    }
    diagnostics.append(&mut store.diagnostics);
    let mut diagnostics = compiled.report(diagnostics);
    // A file that is named in two spellings is read twice.
    let mut seen = BTreeSet::new();
    diagnostics.retain(|diagnostic| seen.insert(diagnostic.clone()));

    let sound = !diagnostics.iter().any(Diagnostic::is_error);
    let game = entities.zip(compiled.scripts.ok()).filter(|_| sound).map(|(entities, scripts)| {
        Game { name: project.name, level, input, entities, prefabs, models: store.models, scripts }
    });
    Build { game, diagnostics, registry: Some(compiled.registry), files: store.glbs }
}
