//! Levels and prefabs, kept parsed between calls so that an edit costs little more than its save.
//!
//! A parsed scene is found by the hash of its file, so it is never used for other bytes.

use std::sync::Arc;

use trefoil_core::Diagnostic;
use trefoil_document::code::{KIND, UNKNOWN_COMPONENT};
use trefoil_document::{
    Context, Delta, Editor, Kind, Loader, MIGRATIONS, Outline, Prefabs, Scene, Source, Transaction,
};

use super::draft::Content;
use super::{Caller, Declared, Deed, Outcome, Refusal, Status, Workspace};
use crate::code;
use crate::folder::Folder;
use crate::kind::{name_of, stem_of};
use crate::store::Store;

/// How many scenes stay parsed. The largest are the last to go.
const MAX_OPEN: usize = 16;

/// The most changed entities for which following an undo is quicker than parsing the file again.
const MAX_FOLLOWED: usize = 1000;

pub(super) struct OpenScene {
    editor: Editor,
    /// The hash and the size of the file that the editor stands for.
    hash: u64,
    bytes: usize,
}

/// A level or a prefab as its file has it now.
pub struct SceneView<'a> {
    /// Its path.
    pub path: String,
    /// Its entities, with instances not expanded.
    pub scene: &'a Scene,
    /// The prefabs that it uses, as far as they load.
    pub prefabs: Prefabs,
    /// The schemas.
    pub declared: Arc<Declared>,
}

/// What a transaction is applied to.
#[derive(Clone, Copy)]
pub enum Basis<'a> {
    /// The file as it is.
    Itself,
    /// A scene with no entities.
    Empty,
    /// The entities of the scene at this path.
    CopyOf(&'a str),
}

pub(super) fn kind(path: &str) -> Option<Kind> {
    Kind::of_path(path).filter(|kind| matches!(kind, Kind::Level | Kind::Prefab))
}

impl Workspace {
    /// The level or prefab at `path`, or else the start level.
    pub fn scene(&mut self, path: Option<&str>) -> Result<SceneView<'_>, Refusal> {
        let (folder, declared) = (self.folder(), self.printing());
        let path = self.scene_path(path)?;
        folder.resolve(&path)?;
        let (path, _) = folder.writable(&path)?;
        let content = self.content(&folder, &path)?;
        let scene = self
            .parsed(&path, &content.unwrap_or_else(|| Content::new(Vec::new())))?
            .editor
            .scene();
        let mut store = Store::new(&folder);
        let mut loader = Loader::new(&declared.registry, &mut store);
        let used = scene.entities.iter().filter_map(|entity| entity.prefab.as_deref());
        std::collections::BTreeSet::from_iter(used)
            .into_iter()
            .for_each(|path| _ = loader.prefab(path));
        Ok(SceneView { path, scene, prefabs: loader.prefabs, declared })
    }

    /// Does now what would make the first edit of the level or prefab at `path` slow.
    pub fn prepare_scene(&mut self, path: &str) -> Result<(), Refusal> {
        let SceneView { path, declared, .. } = self.scene(Some(path))?;
        if let Some(open) = self.scenes.get_mut(&path) {
            open.editor.outline(&declared.registry);
        }
        Ok(())
    }

    /// Applies a transaction to the level or prefab at `path`, or else to the start level. Unless
    /// `basis` is the file itself, the file is made.
    pub fn edit_scene(
        &mut self,
        caller: &Caller,
        path: Option<&str>,
        basis: Basis,
        transaction: Transaction,
        dry_run: bool,
    ) -> Result<Outcome, Refusal> {
        let (declared, path) = (self.printing(), self.scene_path(path)?);
        let mut draft = self.draft(&transaction.name, Deed::Edit);
        let create = !matches!(basis, Basis::Itself);
        match (draft.folder.resolve(&path), create) {
            (Ok(_), true) => {
                let cause = format!("{path:?} exists already.");
                return Err(Refusal::new(code::TAKEN, cause, "Leave out \"create\" to edit it."));
            }
            (Err(mut error), false) => {
                if *error.code == *trefoil_document::code::MISSING_FILE {
                    error.remedy += " To make it, use scene_mutate with \"create\": true.";
                }
                return Err(error.into());
            }
            _ => {}
        }
        let (path, planned) = self.planned(&mut draft, &path)?;
        let old = match planned.before.clone() {
            Some(old) => old,
            None => self.new_scene(&path, basis, &declared)?,
        };
        let outline = self.parsed(&path, &old)?.editor.outline(&declared.registry);
        let outline = if create { Outline::default() } else { outline };
        let after = self.change(&draft.folder, &path, &old, |editor, context| {
            editor.apply(transaction, context).map(drop)
        })?;
        let delta = Delta::between(
            &outline,
            &self.parsed(&path, &after)?.editor.outline(&declared.registry),
        );
        let planned = draft.files.get_mut(&path).expect("it was planned above");
        // A change that changes nothing does not even put the file in canonical form.
        if create || delta != Delta::default() {
            (planned.after, planned.delta) = (Some(after), Some(delta));
        }
        let outcome = self.submit(caller, draft, dry_run);
        if !outcome.as_ref().is_ok_and(|it| it.status == Status::Done)
            && let Some(open) = self.scenes.get_mut(&path)
        {
            open.editor.undo();
            open.hash = old.hash;
        }
        outcome
    }

    /// How two versions of the file at `path` differ, if it is a scene and both can be read.
    pub(super) fn delta(
        &mut self,
        path: &str,
        before: Option<&Content>,
        after: Option<&Content>,
    ) -> Option<Delta> {
        kind(path)?;
        let declared = self.printing();
        let mut outline = |content: Option<&Content>| match content {
            Some(content) => {
                Some(self.parsed(path, content).ok()?.editor.outline(&declared.registry))
            }
            None => Some(Outline::default()),
        };
        Some(Delta::between(&outline(before)?, &outline(after)?))
    }

    /// The scene in `now` with `delta` laid over it.
    pub(super) fn merge(
        &mut self,
        folder: &Folder,
        path: &str,
        now: &Content,
        delta: &Delta,
    ) -> Result<Content, Refusal> {
        self.change(folder, path, now, |editor, context| editor.merge("", delta, context))
    }

    /// Lets a parsed scene keep up with an undo, and gives its new text. If that is not what the
    /// file gets, the scene's hash will be found wrong.
    pub(super) fn follow(
        &mut self,
        folder: &Folder,
        path: &str,
        now: &Content,
        delta: &Delta,
    ) -> Option<Content> {
        let is_open = self.scenes.get(path).is_some_and(|open| open.hash == now.hash);
        (is_open && delta.entities.len() <= MAX_FOLLOWED)
            .then(|| self.merge(folder, path, now, delta).ok())?
    }

    /// Runs one transaction on the scene in `content`, and gives its new text.
    fn change(
        &mut self,
        folder: &Folder,
        path: &str,
        content: &Content,
        work: impl FnOnce(&mut Editor, &mut Context) -> Result<(), Vec<Diagnostic>>,
    ) -> Result<Content, Refusal> {
        let declared = self.printing();
        self.parsed(path, content)?;
        let open = self.scenes.get_mut(path).expect("it was parsed above");
        let (registry, files) = (&declared.registry, &mut Store::new(folder));
        work(&mut open.editor, &mut Context { registry, files, ids: &mut self.ids }).map_err(
            |mut errors| {
                // Broken scripts declare nothing, which is then the real cause.
                if errors.iter().any(|error| *error.code == *UNKNOWN_COMPONENT) {
                    errors.extend(declared.problems.iter().filter(|it| it.is_error()).cloned());
                }
                errors
            },
        )?;
        let after = Content::new(open.editor.write(registry).into_bytes());
        open.hash = after.hash;
        Ok(after)
    }

    fn parsed(&mut self, path: &str, content: &Content) -> Result<&mut OpenScene, Refusal> {
        if self.scenes.get(path).is_none_or(|open| open.hash != content.hash) {
            let source = Source::new(path, &content.bytes)?;
            let scene = Scene::read(source, kind(path).unwrap_or(Kind::Level), MIGRATIONS)?;
            let smallest =
                self.scenes.iter().min_by_key(|(_, open)| open.bytes).map(|it| it.0.clone());
            smallest
                .filter(|_| self.scenes.len() >= MAX_OPEN)
                .and_then(|path| self.scenes.remove(&path));
            let open = OpenScene {
                editor: Editor::new(path, scene),
                hash: content.hash,
                bytes: content.bytes.len(),
            };
            self.scenes.insert(path.to_owned(), open);
        }
        Ok(self.scenes.get_mut(path).expect("it was put there above"))
    }

    /// The schemas. Scenes that were printed with other ones are forgotten: defaults may differ.
    fn printing(&mut self) -> Arc<Declared> {
        let declared = self.declared();
        let old = self.printed_with.replace(Arc::clone(&declared));
        if old.is_some_and(|old| old.registry.scripted() != declared.registry.scripted()) {
            self.scenes.clear();
        }
        declared
    }

    /// The text of a new scene, which is named after its file.
    fn new_scene(
        &mut self,
        path: &str,
        basis: Basis,
        declared: &Declared,
    ) -> Result<Content, Refusal> {
        let name = stem_of(stem_of(name_of(path))).to_owned();
        let mut scene =
            Scene { id: name.clone(), name, ..Scene::new(kind(path).unwrap_or(Kind::Level)) };
        if let Basis::CopyOf(original) = basis {
            let original = self.scene(Some(original))?.scene;
            if original.kind != scene.kind {
                return Err(Refusal::new(
                    KIND,
                    "A level and a prefab cannot be copies of each other.",
                    "Name one of the same kind.",
                ));
            }
            scene.entities.clone_from(&original.entities);
        }
        Ok(Content::new(scene.write(&declared.registry).into_bytes()))
    }

    fn scene_path(&self, path: Option<&str>) -> Result<String, Refusal> {
        let path = path.map_or_else(
            || Ok::<_, Refusal>(self.project()?.start_level),
            |it| Ok(it.to_owned()),
        )?;
        self.folder().writable(&path)?;
        if kind(&path).is_none() {
            let cause =
                format!("{path:?} is not the path of a .level.json or a .prefab.json file.");
            let remedy = trefoil_core::suggest(&path, self.files().filter(|it| kind(it).is_some()));
            return Err(Refusal::new(KIND, cause, remedy));
        }
        Ok(path)
    }
}
