//! From a project's folder to a game that either host can run, or to all that is wrong with it.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::Arc;

use trefoil_core::{Blueprint, Diagnostic, Registry, Severity};
use trefoil_document::{Files, Kind, Loader, Source};
use trefoil_engine::{Engine, Game, definitions};
use trefoil_script::Views;

use crate::folder::Folder;
use crate::reach::{late, texts, unreachable};
use crate::scripts::Compiled;
use crate::store::Store;
use crate::strays::strays;
use crate::sublevels;

/// What building a project gave.
#[derive(Default)]
pub struct Build {
    /// The game, unless there is an error.
    pub game: Option<Game>,
    /// Every error and warning.
    pub diagnostics: Vec<Diagnostic>,
    /// The game's schemas; `None` if the folder holds no project.
    pub registry: Option<Registry>,
    /// Cooked models, their images, and other images and fonts, by the hash of their content.
    pub files: BTreeMap<u64, Arc<[u8]>>,
    /// The assets that only levels other than the first need.
    pub late: BTreeSet<String>,
    /// The view scripts, which only a browser runs.
    pub views: Views,
    /// The source map of the game's scripts, as a URL.
    pub source_map: String,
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
/// level if a script loads one, and every prefab but those of assets that it can never use.
pub fn build(dir: &Path, sdk: &str, level: Option<&str>) -> Build {
    match Folder::project(dir) {
        Ok(folder) => {
            let documents = folder.documents();
            let level = level.map(|level| folder.relative(level));
            load(&folder, sdk, level, &documents, Purpose::Play)
        }
        Err(error) => Build { diagnostics: vec![error], ..Build::default() },
    }
}

/// Checks the project's settings and scripts, every level and prefab, and the models they name.
/// Each sound level and animated prefab is also run for one tick with no scripts, to hear what the
/// engine says of it.
pub fn check(dir: &Path, sdk: &str) -> Checked {
    match Folder::project(dir) {
        Ok(folder) => {
            let documents = folder.documents();
            let diagnostics = load(&folder, sdk, None, &documents, Purpose::Check).diagnostics;
            Checked { files: documents.into_iter().map(|(path, _)| path).collect(), diagnostics }
        }
        Err(error) => Checked { diagnostics: vec![error], ..Checked::default() },
    }
}

/// Gives a file and a line to the problems of a running `level` that name their subject. Reads
/// the level again, and only if there is such a problem.
pub fn locate(dir: &Path, level: &str, problems: &mut [Diagnostic]) {
    if problems.iter().any(|problem| problem.subject.is_some())
        && let Ok(bytes) = Folder::open(dir).and_then(|folder| folder.read(level))
        && let Ok(source) = Source::new(level, &bytes)
    {
        source.place_subjects(problems);
    }
}

#[derive(PartialEq)]
enum Purpose {
    Play,
    /// Levels are rehearsed, and no game is made.
    Check,
}

/// What the engine finds wrong in a game's first tick.
fn rehearse(dir: &Path, game: Game) -> impl Iterator<Item = Diagnostic> + use<> {
    let level = game.level.clone();
    let mut problems = Engine::rehearse(game);
    locate(dir, &level, &mut problems);
    problems.sort_by_key(|problem| problem.line);
    problems.into_iter().map(move |problem| problem.in_file(&level))
}

/// Whether it is a mistake of animation that no surroundings can mend. A prefab may well get its
/// model or its parent only when it is spawned.
fn is_wrong_anywhere(problem: &Diagnostic) -> bool {
    problem.code.starts_with("T10") && !matches!(&*problem.code, "T1007" | "T1030" | "T1034")
}

/// Those of `assets` that the entities name. A level is rehearsed without a copy of all the others.
fn named<T: Clone>(assets: &BTreeMap<String, T>, entities: &[Blueprint]) -> BTreeMap<String, T> {
    let found = texts(entities).into_iter().filter_map(|path| assets.get_key_value(path));
    found.map(|(path, asset)| (path.clone(), asset.clone())).collect()
}

/// The level that a game starts in, if it is apart from the others, and those.
fn by_path<'a>(
    level: &'a str,
    entities: Option<&'a [Blueprint]>,
    others: &'a [(String, Vec<Blueprint>)],
) -> sublevels::Levels<'a> {
    let others = others.iter().map(|(path, entities)| (path.as_str(), entities.as_slice()));
    others.chain(entities.map(|entities| (level, entities))).collect()
}

/// Loads the project with one level, and `documents` besides.
fn load(
    folder: &Folder,
    sdk: &str,
    level: Option<String>,
    documents: &[(String, Kind)],
    purpose: Purpose,
) -> Build {
    let compiled = Compiled::new(folder, sdk);
    compiled.write_types(folder.root());
    let mut store = Store::new(folder);

    let mut loader = Loader::new(&compiled.registry, &mut store);
    let (project, input) = loader.project().unwrap_or_default();
    let level = level.unwrap_or(project.start_level);
    let mut levels = Vec::new();
    let mut entities = if level.is_empty() { None } else { loader.level(&level) };
    if purpose == Purpose::Check {
        levels.extend(entities.take().map(|entities| (level.clone(), entities)));
    }
    let paths = documents.iter().map(|(path, _)| path.as_str());
    let definitions = loader.definitions(paths, &input, definitions::check);
    let has_all_levels = purpose == Purpose::Check
        || compiled.loads_levels()
        || definitions::name_a_level(&definitions);
    for (path, kind) in documents {
        match kind {
            Kind::Level if has_all_levels && *path != level => {
                levels.extend(loader.level(path).map(|entities| (path.clone(), entities)));
            }
            Kind::Prefab => _ = loader.prefab(path),
            _ => {}
        }
    }
    let sublevels = sublevels::load(&mut loader, &by_path(&level, entities.as_deref(), &levels));
    let Loader { mut prefabs, mut diagnostics, .. } = loader;

    for path in compiled.assets() {
        let error = store.require(path).err();
        diagnostics.extend(error.map(|error| compiled.place(error, path)));
    }
    for path in compiled.loaded_levels() {
        let missing = folder.resolve(path).err().map(|error| compiled.place(error, path));
        diagnostics.extend(missing.map(|it| Diagnostic { severity: Severity::Warning, ..it }));
    }
    if purpose == Purpose::Play {
        let all =
            entities.iter().chain(levels.iter().map(|level| &level.1)).chain(sublevels.values());
        let assets = store.wanted.iter().chain(store.files.keys()).chain(store.sounds.keys());
        let unused = unreachable(assets, all, &prefabs, &definitions, &compiled);
        prefabs.retain(|_, prefab| !texts(prefab).into_iter().any(|it| unused.contains(it)));
        store.forget(&unused);
    } else {
        store.dispensable.clear();
    }
    let settings_files = documents.iter().filter(|it| it.1 == Kind::Import);
    store.cook(settings_files.filter(|_| purpose == Purpose::Check).map(|it| it.0.as_str()));
    if let Ok(scripts) = &compiled.scripts
        && !diagnostics.iter().any(Diagnostic::is_error)
    {
        let (all, models) = (by_path(&level, entities.as_deref(), &levels), &store.models);
        diagnostics.extend(sublevels::check(
            folder.root(),
            &all,
            &sublevels,
            models,
            &scripts.schemas,
        ));
    }
    // Without its scripts or a model, a sound level would seem to lack them.
    if let Ok(scripts) = &compiled.scripts
        && purpose == Purpose::Check
        && !store.diagnostics.iter().any(Diagnostic::is_error)
    {
        let is_animated = |it: &Blueprint| it.components.contains_key("Animator");
        let animated = prefabs.iter().filter(|(_, entities)| entities.iter().any(is_animated));
        let animated = animated.map(|(path, entities)| (path.clone(), entities.clone()));
        for (level, entities) in levels.drain(..).chain(animated) {
            let is_level = !prefabs.contains_key(&level);
            let (input, scripts) = (input.clone(), scripts.clone());
            let (models, rigs) = (named(&store.models, &entities), named(&store.rigs, &entities));
            let (sounds, definitions) = (store.sounds.clone(), definitions.clone());
            let assets = Game { models, rigs, sounds, ..Game::default() };
            let game = Game { level, input, entities, definitions, scripts, ..assets };
            let problems = rehearse(folder.root(), game);
            diagnostics.extend(problems.filter(|it| is_level || is_wrong_anywhere(it)));
        }
    }
    diagnostics.append(&mut store.diagnostics);
    diagnostics.extend(strays(&folder.inventory().files));
    let mut diagnostics = compiled.report(diagnostics);
    // A file that is named in two spellings is read twice.
    let mut seen = BTreeSet::new();
    diagnostics.retain(|diagnostic| seen.insert(diagnostic.clone()));

    let sound = !diagnostics.iter().any(Diagnostic::is_error);
    let game = entities.zip(compiled.scripts.as_ref().ok().cloned()).filter(|_| sound).map(
        |(entities, scripts)| {
            let (name, levels, assets) =
                (project.name, levels.into_iter().collect(), store.take_assets());
            let rest = Game { name, level, input, quality: project.quality, ..assets };
            Game { entities, levels, sublevels, prefabs, definitions, scripts, ..rest }
        },
    );
    let late = game.as_ref().map(|game| late(game, &compiled)).unwrap_or_default();
    let Compiled { registry, views, source_map, .. } = compiled;
    Build {
        game,
        diagnostics,
        registry: Some(registry),
        files: store.served,
        late,
        views,
        source_map,
    }
}
