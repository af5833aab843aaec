//! A game in parts, for a page that has the level itself and shows it while the rest is broken.
//!
//! Nothing here compiles a script, and no level is read unless it is asked for.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use trefoil_core::Diagnostic;
use trefoil_document::{Files, Kind, Loader};
use trefoil_engine::{Game, Scripts, definitions};
use trefoil_script::Views;

use crate::folder::Folder;
use crate::reach::unreachable;
use crate::scripts::{Compiled, built_in};
use crate::store::Store;

/// What came of compiling a project's scripts. It can be sent to another process.
#[derive(Serialize, Deserialize)]
pub struct Code(pub(crate) Compiled);

/// Some of a game.
#[derive(Default)]
pub struct Part {
    /// What could be loaded. It has no entities.
    pub game: Game,
    /// Its cooked models, images and fonts, by the hash of their content.
    pub files: BTreeMap<u64, Arc<[u8]>>,
    /// What is wrong with the documents and the assets that were read.
    pub diagnostics: Vec<Diagnostic>,
}

impl Code {
    /// The simulation's scripts, unless they have an error.
    pub fn scripts(&self) -> Option<&Scripts> {
        self.0.scripts.as_ref().ok()
    }

    /// Their source map, as a URL.
    pub fn source_map(&self) -> &str {
        &self.0.source_map
    }

    /// The view scripts, unless they have an error.
    pub fn views(&self) -> Option<&Views> {
        (!self.0.view_diagnostics.iter().any(Diagnostic::is_error)).then_some(&self.0.views)
    }

    /// What is wrong with either.
    pub fn problems(&self) -> Vec<Diagnostic> {
        self.0.report(Vec::new())
    }

    /// Whether a game with these scripts may go to another level.
    pub fn loads_levels(&self) -> bool {
        self.0.loads_levels()
    }
}

/// The settings and the scripts of the game in `dir`, every prefab that loads, and the assets that
/// scripts can reach. `with_levels` adds every level that loads, with its assets.
pub fn stock(dir: &Path, code: &Code, with_levels: bool) -> Part {
    let (folder, compiled) = (Folder::at(dir), &code.0);
    let scripts = code.scripts().cloned().unwrap_or_default();
    let registry = trefoil_engine::registry(&scripts.schemas).unwrap_or_else(|_| built_in());
    let mut store = Store::new(&folder);

    let mut loader = Loader::new(&registry, &mut store);
    let (project, input) = loader.project().unwrap_or_default();
    let mut levels = BTreeMap::new();
    let documents = folder.documents();
    let paths = documents.iter().map(|(path, _)| path.as_str());
    let definitions = loader.definitions(paths, &input, definitions::check);
    for (path, kind) in documents {
        match kind {
            Kind::Level if with_levels => levels.extend(loader.level(&path).map(|it| (path, it))),
            Kind::Prefab => _ = loader.prefab(&path),
            _ => {}
        }
    }
    let Loader { prefabs, mut diagnostics, .. } = loader;
    for path in compiled.assets() {
        diagnostics.extend(store.require(path).err().map(|error| compiled.place(error, path)));
    }
    let unused =
        unreachable(store.wanted.iter(), levels.values(), &prefabs, &definitions, compiled);
    store.forget(&unused);

    let (name, level) = (project.name, project.start_level);
    let settings = Game { name, level, input, quality: project.quality, ..Game::default() };
    let game = Game { levels, prefabs, definitions, scripts, ..settings };
    let mut part = finish(store, game, diagnostics);
    compiled.excuse(&mut part.diagnostics);
    part
}

/// The models, images and fonts at `paths`, cooked, and the levels among them as sublevels with no
/// script's components. One that is at fault is left out.
pub fn assets(dir: &Path, paths: &[String]) -> Part {
    let folder = Folder::at(dir);
    let mut store = Store::new(&folder);
    let missing = paths.iter().filter_map(|path| store.require(path).err()).collect();
    let mut sublevels = BTreeMap::new();
    let levels = Vec::from_iter(paths.iter().filter(|it| Kind::of_path(it) == Some(Kind::Level)));
    if !levels.is_empty() {
        // What they name is asked for in its turn, and what is wrong with them is told when they open.
        let (registry, mut uncooked) = (built_in(), Store::new(&folder));
        let mut loader = Loader::new(&registry, &mut uncooked);
        sublevels.extend(levels.into_iter().filter_map(|it| Some((it.clone(), loader.level(it)?))));
    }
    finish(store, Game { sublevels, ..Game::default() }, missing)
}

fn finish(mut store: Store, game: Game, mut diagnostics: Vec<Diagnostic>) -> Part {
    store.cook(std::iter::empty());
    diagnostics.append(&mut store.diagnostics);
    let Game { models, rigs, files, sounds, credits, .. } = store.take_assets();
    let game = Game { models, rigs, files, sounds, credits, ..game };
    Part { game, files: store.served, diagnostics }
}
