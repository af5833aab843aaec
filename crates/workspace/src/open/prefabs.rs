//! Making, applying to and unpacking prefabs. Each is one change, to a scene and to a prefab's file.

use std::collections::BTreeMap;

use trefoil_core::Diagnostic;
use trefoil_document::code::KIND;
use trefoil_document::{Files, Kind, Loader, Overrides, Prefabber, Scene, Ulids};

use super::draft::{Content, Draft};
use super::scenes::kind;
use super::{Caller, Deed, Outcome, Refusal, SceneView, Workspace, entropy, now};
use crate::code;
use crate::folder::{is_ignored, is_portable};
use crate::kind::{name_of, stem_of};
use crate::store::Store;

impl SceneView<'_> {
    fn prefabber(&self) -> Prefabber<'_> {
        Prefabber { scene: self.scene, prefabs: &self.prefabs, registry: &self.declared.registry }
    }
}

impl Workspace {
    /// Makes the prefab `path` of `entities` and their descendants, and gives the id of the
    /// instance that takes their place.
    pub fn make_prefab(
        &mut self,
        caller: &Caller,
        scene: &str,
        entities: &[String],
        path: &str,
    ) -> Result<(String, Outcome), Refusal> {
        let (path, _) = self.folder().writable(path)?;
        let is_seen = !path.split('/').any(is_ignored) && is_portable(&path);
        if kind(&path) != Some(Kind::Prefab) || !is_seen {
            let cause = format!("{path:?} is not a path that a prefab can have on every system.");
            return Err(Refusal::new(
                KIND,
                cause,
                "Name one such as \"prefabs/lamp.prefab.json\".",
            ));
        }
        if self.folder().find(&path).is_some() {
            let cause = format!("{path:?} exists already.");
            return Err(Refusal::new(code::TAKEN, cause, "Choose another name."));
        }
        let (name, ids) = (prefab_name(&path), &mut Ulids::new(now(), entropy()));
        let view = self.scene(Some(scene))?;
        let made = view.prefabber().make(entities, (&path, name), ids)?;
        let (title, scene) = (format!("Make the prefab {name}"), view.path);
        // The children of a prefab get new ids, and other files may name them.
        let users = if made.scene.kind == Kind::Prefab { self.scene_paths() } else { Vec::new() };
        let files = [(&*scene, &made.scene), (&*path, &made.prefab)];
        Ok((made.instance, self.save_scenes(caller, &title, &files, users)?))
    }

    /// Moves overrides of an instance in `scene` into its prefab.
    pub fn apply_overrides(
        &mut self,
        caller: &Caller,
        scene: &str,
        which: Overrides,
    ) -> Result<Outcome, Refusal> {
        let (path, prefab) = self.prefab_behind(scene, which.entity)?;
        let view = self.scene(Some(scene))?;
        let applied = view.prefabber().apply(which, &prefab)?;
        let (is_same, scene) = (applied.scene == *view.scene, view.path);
        let files = [(&*scene, &applied.scene), (&*path, &applied.prefab)];
        // A change that changes nothing does not even put the files in canonical form.
        let files = if is_same { &[][..] } else { &files };
        let title = format!("Apply to the prefab {}", prefab_name(&path));
        let mut outcome = self.save_scenes(caller, &title, files, Vec::new())?;
        outcome.problems.extend(applied.warnings);
        Ok(outcome)
    }

    /// Replaces an instance in `scene` with the entities of its prefab.
    pub fn unpack_prefab(
        &mut self,
        caller: &Caller,
        scene: &str,
        entity: &str,
    ) -> Result<Outcome, Refusal> {
        let (path, prefab) = self.prefab_behind(scene, entity)?;
        let view = self.scene(Some(scene))?;
        let (unpacked, scene) = (view.prefabber().unpack(entity, &prefab)?, view.path);
        let users = if unpacked.kind == Kind::Prefab { self.scene_paths() } else { Vec::new() };
        let title = format!("Unpack the prefab {}", prefab_name(&path));
        self.save_scenes(caller, &title, &[(&scene, &unpacked)], users)
    }

    /// The real path and the content of the prefab that an entity of `scene` comes from.
    fn prefab_behind(&mut self, scene: &str, entity: &str) -> Result<(String, Scene), Refusal> {
        let path = self.scene(Some(scene))?.prefabber().prefab_of(entity)?.to_owned();
        let view = self.scene(Some(&path))?;
        Ok((view.path, view.scene.clone()))
    }

    fn scene_paths(&self) -> Vec<String> {
        self.files().filter(|it| kind(it).is_some()).map(str::to_owned).collect()
    }

    /// Saves scenes as one change, unless that gives them or `users` an error that they lack.
    fn save_scenes(
        &mut self,
        caller: &Caller,
        name: &str,
        scenes: &[(&str, &Scene)],
        mut users: Vec<String>,
    ) -> Result<Outcome, Refusal> {
        let (declared, mut draft) = (self.declared(), self.draft(name, Deed::Edit));
        // Their components are unknown then, so the ids in those have been taken for plain text.
        if declared.code.scripts().is_none() {
            let errors = declared.problems.iter().filter(|it| it.is_error()).cloned();
            let why = "References cannot be followed until the scripts compile.";
            return Err(Refusal::from(Vec::from_iter(errors)).after(why));
        }
        for (path, scene) in scenes {
            let (path, planned) = self.planned(&mut draft, path)?;
            planned.after = Some(Content::new(scene.write(&declared.registry).into_bytes()));
            users.push(path);
        }
        let errors = |replaced: BTreeMap<&str, &Content>| {
            let mut files = Supposing { store: Store::new(&draft.folder), replaced };
            let mut loader = Loader::new(&declared.registry, &mut files);
            for path in &users {
                match kind(path) {
                    Some(Kind::Prefab) => _ = loader.prefab(path),
                    _ => _ = loader.level(path),
                }
            }
            Vec::from_iter(loader.diagnostics.into_iter().filter(Diagnostic::is_error))
        };
        let mut found = errors(planned_contents(&draft));
        if !found.is_empty() {
            let old = errors(BTreeMap::new());
            let key = |it: &Diagnostic| (it.code.clone(), it.cause.clone(), it.file.clone());
            found.retain(|new| old.iter().all(|old| key(old) != key(new)));
        }
        if !found.is_empty() {
            return Err(Refusal::from(found).after("That would leave an error."));
        }
        self.submit(caller, draft, false)
    }
}

fn prefab_name(path: &str) -> &str {
    stem_of(stem_of(name_of(path)))
}

fn planned_contents(draft: &Draft) -> BTreeMap<&str, &Content> {
    draft.files.iter().filter_map(|(path, it)| Some((path.as_str(), it.after.as_ref()?))).collect()
}

/// The project's files with some of them replaced.
struct Supposing<'a> {
    store: Store<'a>,
    replaced: BTreeMap<&'a str, &'a Content>,
}

impl Files for Supposing<'_> {
    fn read(&mut self, path: &str) -> Result<Vec<u8>, Diagnostic> {
        self.replaced.get(path).map_or_else(|| self.store.read(path), |it| Ok(it.bytes.to_vec()))
    }

    fn require(&mut self, path: &str) -> Result<(), Diagnostic> {
        if self.replaced.contains_key(path) { Ok(()) } else { self.store.require(path) }
    }
}
