//! Loads documents with all that they refer to: read, validate, link, flatten.
//!
//! Files come through [`Files`], so the same code runs on a disk, in a browser and in a test.
//! Each prefab is loaded once, and each problem is reported once, in the file that has it.

use std::collections::{BTreeMap, HashSet};

use trefoil_core::{Blueprint, Diagnostic, InputMap, Kind as FieldKind, Registry};

use crate::flatten::{Prefabs, flatten};
use crate::link::link;
use crate::migrate::MIGRATIONS;
use crate::model::{Kind, Project, Scene};
use crate::problem::{At, ENTITIES, Problems};
use crate::source::Source;
use crate::{code, read, references, validate};

/// The longest chain of prefabs inside prefabs.
pub const MAX_PREFAB_DEPTH: usize = 32;

/// The most entities in all the prefabs of a project, each expanded. A file of a hundred bytes
/// can hold a copy of the largest prefab, so a limit on each would not be enough.
pub const MAX_TOTAL_PREFAB_ENTITIES: usize = 250_000;

/// A project's files, by project-relative path. An error needs no place: it is reported where
/// the path was written.
pub trait Files {
    /// The bytes of a document.
    fn read(&mut self, path: &str) -> Result<Vec<u8>, Diagnostic>;

    /// Checks that a file which a document names is there and can be used.
    fn require(&mut self, path: &str) -> Result<(), Diagnostic>;

    /// As [`Files::require`], for a file that must be a 3D model.
    fn require_model(&mut self, path: &str) -> Result<(), Diagnostic> {
        self.require(path)
    }

    /// As [`Files::require`], for a file that is named only for its clips.
    fn require_clips(&mut self, path: &str) -> Result<(), Diagnostic> {
        self.require(path)
    }
}

/// Files held in memory.
impl Files for BTreeMap<String, Vec<u8>> {
    fn read(&mut self, path: &str) -> Result<Vec<u8>, Diagnostic> {
        self.get(path).cloned().ok_or_else(|| {
            let paths = self.keys().map(String::as_str);
            let remedy = crate::problem::suggest(path, paths, "Add the file.");
            Diagnostic::error(code::MISSING_FILE, format!("There is no file {path:?}."), remedy)
        })
    }

    fn require(&mut self, path: &str) -> Result<(), Diagnostic> {
        self.read(path).map(drop)
    }
}

/// Loads any number of one project's documents, gathering their prefabs and problems.
pub struct Loader<'a> {
    pub(crate) registry: &'a Registry,
    pub(crate) files: &'a mut dyn Files,
    /// The prefabs that loaded without an error.
    pub prefabs: Prefabs,
    /// Everything found wrong so far.
    pub diagnostics: Vec<Diagnostic>,
    /// For every prefab that was read, sound or not, the longest chain that starts with it.
    depths: BTreeMap<String, usize>,
    /// The prefabs being loaded, outermost first.
    open: Vec<String>,
    /// How many entities `prefabs` holds.
    prefab_entities: usize,
}

/// What checking a scene learnt about it.
pub(crate) struct Survey {
    /// The order to flatten it in.
    order: Vec<usize>,
    /// The depth of its deepest prefab.
    depth: usize,
    /// The components in it that no schema knows.
    unknown: HashSet<String>,
}

impl<'a> Loader<'a> {
    /// A loader that has loaded nothing yet.
    pub fn new(registry: &'a Registry, files: &'a mut dyn Files) -> Self {
        Loader {
            registry,
            files,
            prefabs: Prefabs::new(),
            diagnostics: Vec::new(),
            depths: BTreeMap::new(),
            open: Vec::new(),
            prefab_entities: 0,
        }
    }

    /// A loader for checking a scene in memory, whose file is at `path`.
    pub(crate) fn editing(
        registry: &'a Registry,
        files: &'a mut dyn Files,
        path: &str,
        scene: &Scene,
    ) -> Self {
        let open = Vec::from_iter((scene.kind == Kind::Prefab).then(|| path.to_owned()));
        Loader { open, ..Loader::new(registry, files) }
    }

    /// Loads `project.json`, as far as it can be read, and its input map.
    pub fn project(&mut self) -> Option<(Project, InputMap)> {
        let path = "project.json";
        let bytes = self.read(path)?;
        let source = self.report(Source::new(path, &bytes).map_err(|error| vec![error]))?;
        let (mut project, mut problems) = self.report(read::project(source, MIGRATIONS))?;
        let input = validate::input(&project, &mut problems);
        validate::quality(&project, &mut problems);
        if !project.start_level.is_empty()
            && let Err(error) = self.files.require(&project.start_level)
        {
            problems.push(&At::Root.key("startLevel"), error);
            project.start_level.clear();
        }
        self.diagnostics.extend(source.locate(problems));
        Some((project, input))
    }

    /// Loads a level and the prefabs it uses. `None` if any of them has an error.
    pub fn level(&mut self, path: &str) -> Option<Vec<Blueprint>> {
        let bytes = self.read(path)?;
        self.scene(path, &bytes, Kind::Level).0
    }

    /// Loads a prefab and those inside it. `None` if any of them has an error.
    pub fn prefab(&mut self, path: &str) -> Option<&[Blueprint]> {
        if let Err(error) = self.enter(path) {
            self.diagnostics.push(error);
        }
        self.prefabs.get(path).map(Vec::as_slice)
    }

    /// Loads a prefab unless that is done, and returns its depth. An error is the fault of
    /// whoever named the prefab; the faults inside it go to `diagnostics`.
    fn enter(&mut self, path: &str) -> Result<usize, Diagnostic> {
        if let Some(start) = self.open.iter().position(|open| open == path) {
            let cause = format!("Prefab cycle: {} -> {path}.", self.open[start..].join(" -> "));
            let remedy = "Remove one of these instances: a prefab cannot contain itself.";
            return Err(Diagnostic::error(code::PREFAB_CYCLE, cause, remedy));
        }
        let known = self.depths.get(path).copied();
        if self.open.len() + known.unwrap_or(1) > MAX_PREFAB_DEPTH {
            let cause = format!("Prefabs are nested more than {MAX_PREFAB_DEPTH} deep.");
            return Err(Diagnostic::error(code::LIMIT, cause, "Merge some of them."));
        }
        if let Some(depth) = known {
            return Ok(depth);
        }
        let bytes = self.files.read(path)?;
        self.open.push(path.to_owned());
        let (blueprints, inner) = self.scene(path, &bytes, Kind::Prefab);
        self.open.pop();
        self.prefab_entities += blueprints.as_ref().map_or(0, Vec::len);
        self.prefabs.extend(blueprints.map(|blueprints| (path.to_owned(), blueprints)));
        self.depths.insert(path.to_owned(), inner + 1);
        Ok(inner + 1)
    }

    /// The flattened scene, and the depth of the deepest prefab in it.
    fn scene(&mut self, path: &str, bytes: &[u8], kind: Kind) -> (Option<Vec<Blueprint>>, usize) {
        let read = Source::new(path, bytes)
            .map_err(|error| vec![error])
            .and_then(|source| Ok((source, read::scene(source, kind, MIGRATIONS)?)));
        let Some((source, (scene, mut problems))) = self.report(read) else {
            return (None, 0);
        };
        let Survey { order, depth, unknown } = self.check(&scene, &mut problems);
        if kind == Kind::Prefab && self.prefab_entities + order.len() > MAX_TOTAL_PREFAB_ENTITIES {
            problems.error(code::LIMIT, &ENTITIES, || {
                let limit = MAX_TOTAL_PREFAB_ENTITIES;
                let cause = format!("With this one, the prefabs expand to over {limit} entities.");
                (cause, "Delete unused prefabs, or put fewer instances inside them.".to_owned())
            });
        }
        let mut used = scene.entities.iter().filter_map(|entity| entity.prefab.as_ref());
        let sound = problems.errors() == 0 && used.all(|path| self.prefabs.contains_key(path));
        self.diagnostics.extend(source.locate(problems));
        (sound.then(|| flatten(scene, &order, &unknown, &self.prefabs, self.registry)), depth)
    }

    /// Runs every check on a scene.
    pub(crate) fn check(&mut self, scene: &Scene, problems: &mut Problems) -> Survey {
        let unknown = self.check_values(scene, problems);
        let (order, depth) = self.check_links(scene, problems);
        Survey { order, depth, unknown }
    }

    /// Checks components and the assets that they name. Gives the names of the unknown ones.
    pub(crate) fn check_values(
        &mut self,
        scene: &Scene,
        problems: &mut Problems,
    ) -> HashSet<String> {
        let unknown = validate::components(scene, self.registry, problems);
        let mut seen = HashSet::new();
        references::in_scene(scene, self.registry, &FieldKind::Asset, |schema, value, at| {
            let Some(path) = value.as_str().filter(|path| !path.is_empty()) else { return };
            let (is_model, is_clips) = (schema.name == "Model", schema.name == "Animator");
            if seen.insert((path, is_model, is_clips)) {
                let found = match (is_model, is_clips) {
                    (true, _) => self.files.require_model(path),
                    (_, true) => self.files.require_clips(path),
                    _ => self.files.require(path),
                };
                found.unwrap_or_else(|error| problems.push(at, error));
            }
        });
        unknown
    }

    /// Checks prefabs and how entities refer to each other. Gives the order to flatten them in, and
    /// the depth of the deepest prefab.
    pub(crate) fn check_links(
        &mut self,
        scene: &Scene,
        problems: &mut Problems,
    ) -> (Vec<usize>, usize) {
        let mut seen = HashSet::new();
        let mut depth = 0;
        for (index, entity) in scene.entities.iter().enumerate() {
            let Some(path) = entity.prefab.as_ref().filter(|&path| seen.insert(path)) else {
                continue;
            };
            match self.enter(path) {
                Ok(inner) => depth = depth.max(inner),
                Err(error) => problems.push(&ENTITIES.index(index).key("prefab"), error),
            }
        }
        (link(scene, &self.prefabs, self.registry, problems), depth)
    }

    pub(crate) fn read(&mut self, path: &str) -> Option<Vec<u8>> {
        let read = self.files.read(path);
        self.report(read.map_err(|error| vec![error]))
    }

    pub(crate) fn report<T>(&mut self, result: Result<T, Vec<Diagnostic>>) -> Option<T> {
        result.map_err(|errors| self.diagnostics.extend(errors)).ok()
    }
}
