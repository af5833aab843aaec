//! The levels that other levels place, and what is wrong with the way that they do.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use trefoil_core::{Blueprint, Diagnostic, ModelData, Schema};
use trefoil_document::{Kind, Loader};
use trefoil_engine::{lay_out, sublevel_paths};

use crate::build::locate;
use crate::folder::Folder;

/// Each level's entities by its path.
pub(crate) type Levels<'a> = BTreeMap<&'a str, &'a [Blueprint]>;

/// Whether any level or prefab of the project in `dir` may place a level. It parses none.
pub fn has_sublevels(dir: &Path) -> bool {
    let folder = Folder::at(dir);
    let mentions = |bytes: Vec<u8>| String::from_utf8_lossy(&bytes).contains("\"Sublevel\"");
    let mut scenes =
        folder.documents().into_iter().filter(|it| matches!(it.1, Kind::Level | Kind::Prefab));
    scenes.any(|(path, _)| folder.read(&path).is_ok_and(mentions))
}

/// The levels that `levels` place at any depth, and that are not among them.
pub(crate) fn load(loader: &mut Loader, levels: &Levels) -> BTreeMap<String, Vec<Blueprint>> {
    let placed = |scene: &[Blueprint]| Vec::from_iter(sublevel_paths(scene).map(str::to_owned));
    let mut pending = Vec::from_iter(levels.values().flat_map(|scene| placed(scene)));
    let (mut seen, mut loaded) = (BTreeSet::new(), BTreeMap::new());
    while let Some(path) = pending.pop() {
        if !levels.contains_key(&*path)
            && seen.insert(path.clone())
            && let Some(scene) = loader.level(&path)
        {
            pending.extend(placed(&scene));
            loaded.insert(path, scene);
        }
    }
    loaded
}

/// What laying out each of `levels` finds.
pub(crate) fn check(
    dir: &Path,
    levels: &Levels,
    sublevels: &BTreeMap<String, Vec<Blueprint>>,
    models: &BTreeMap<String, ModelData>,
    scripted: &[Schema],
) -> Vec<Diagnostic> {
    let scene = |path: &str| levels.get(path).copied().or(sublevels.get(path).map(Vec::as_slice));
    let mut found = Vec::new();
    for level in levels.keys() {
        let mut problems = match lay_out(level, &scene, models, scripted) {
            Ok(laid_out) => laid_out.map(|it| it.1).unwrap_or_default(),
            Err(error) => vec![error],
        };
        if let Some(file) = problems.first().and_then(|it| it.file.clone()) {
            locate(dir, &file, &mut problems);
        }
        found.append(&mut problems);
    }
    found
}
