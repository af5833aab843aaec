//! The files behind a document loader: a folder, and the assets taken from it so far.

use std::collections::{BTreeMap, BTreeSet};
use std::mem::take;
use std::sync::Arc;

use trefoil_assets::Panorama;
use trefoil_assets::media::{self, Facts};
use trefoil_audio::SoundFile;
use trefoil_core::{Diagnostic, ModelData, Severity, content_hash};
use trefoil_document::Files;
use trefoil_engine::Game;
use trefoil_rig::SharedRig;

use crate::cache::Cache;
use crate::folder::Folder;
use crate::kind::{AssetKind, file_of};
use crate::origins::{self, Origins};
use crate::parallel;
use crate::rules::Rules;
use crate::tree::Tree;

/// Warnings that ask for nothing, of dropped bone weights and spared textures. An import tells them.
const ONLY_ON_IMPORT: [&str; 2] = ["T0413", "T0432"];

type Check = fn(&str, &[u8]) -> Result<(), Diagnostic>;

/// Checks each image, font and sound when it is first named. Models wait for [`Store::cook`].
pub(crate) struct Store<'a> {
    folder: &'a Folder,
    /// The paths of models, spelled as the document or script spells them, picks and all.
    pub wanted: BTreeSet<String>,
    /// Those that only give clips. The game starts without one that cannot be cooked.
    pub dispensable: BTreeSet<String>,
    /// As `Game::models`.
    pub models: BTreeMap<String, ModelData>,
    /// As `Game::rigs`.
    pub rigs: BTreeMap<String, SharedRig>,
    /// As `Game::files`.
    pub files: BTreeMap<String, String>,
    /// As `Game::sounds`.
    pub sounds: BTreeMap<String, SoundFile>,
    /// Cooked models, their images, and other images, fonts and sounds, by the hash of their content.
    pub served: BTreeMap<u64, Arc<[u8]>>,
    /// What is wrong inside those files, as opposed to the paths that name them.
    pub diagnostics: Vec<Diagnostic>,
    origins: Origins,
}

impl<'a> Store<'a> {
    pub fn new(folder: &'a Folder) -> Self {
        let (wanted, dispensable, models, rigs, files, sounds, served, diagnostics) =
            Default::default();
        let origins = Origins::new();
        Store {
            folder,
            wanted,
            dispensable,
            models,
            rigs,
            files,
            sounds,
            served,
            diagnostics,
            origins,
        }
    }

    /// Drops the assets at `paths`. It must come before cooking.
    pub fn forget(&mut self, paths: &BTreeSet<String>) {
        self.wanted.retain(|path| !paths.contains(path));
        self.files.retain(|path, _| !paths.contains(path));
        self.sounds.retain(|path, _| !paths.contains(path));
        let kept = self.files.values().chain(self.sounds.values().map(|sound| &sound.hash));
        let kept = BTreeSet::from_iter(kept);
        self.served.retain(|hash, _| kept.contains(&format!("{hash:016x}")));
    }

    /// Cooks all the models that have been named, side by side. The settings files in `also` are
    /// checked even if they govern none of them.
    pub fn cook<'b>(&mut self, also: impl Iterator<Item = &'b str>) {
        let tree = Tree::new(Some(self.folder));
        let mut rules = Rules::new(&tree);
        self.diagnostics.extend(also.filter_map(|path| rules.file(path).err()).flatten());
        let mut jobs = Vec::new();
        for path in take(&mut self.wanted) {
            match rules.settings(file_of(&path)) {
                Ok(settings) => jobs.push((path, settings)),
                Err(errors) => self.diagnostics.extend(errors),
            }
        }
        let cache = Cache::new(Some(self.folder.root()), false);
        let cooked = parallel::map(&jobs, |(path, settings)| cache.load(&tree, path, settings));
        for ((path, _), model) in jobs.into_iter().zip(cooked) {
            let severity =
                if self.dispensable.contains(&path) { Severity::Warning } else { Severity::Error };
            let report = |error| self.diagnostics.push(Diagnostic { severity, ..error });
            let Ok(model) = model.map_err(report) else { continue };
            let warnings = model.warnings.into_iter();
            self.diagnostics.extend(warnings.filter(|it| !ONLY_ON_IMPORT.contains(&&*it.code)));
            let sources = model.sources.iter().map(String::as_str);
            let noted = origins::note(&mut self.origins, &mut rules, &path, sources);
            self.diagnostics.extend(noted.err().into_iter().flatten());
            self.served.extend(model.files);
            self.rigs.extend(model.rig.map(|rig| (path.clone(), rig.into())));
            self.models.insert(path, model.data);
        }
        for path in self.files.keys().chain(self.sounds.keys()) {
            let noted = origins::note(&mut self.origins, &mut rules, path, []);
            self.diagnostics.extend(noted.err().into_iter().flatten());
        }
        cache.sweep();
    }

    /// Takes an image or a font, which is served as it is.
    fn require_flat(&mut self, path: &str, check: Check) -> Result<(), Diagnostic> {
        if self.files.contains_key(path) {
            return Ok(());
        }
        let bytes = self.folder.read(path)?;
        match check(path, &bytes) {
            Ok(()) => {
                let hash = content_hash(&bytes);
                self.files.insert(path.to_owned(), format!("{hash:016x}"));
                self.served.insert(hash, bytes.into());
            }
            Err(error) if self.diagnostics.contains(&error) => {}
            Err(error) => self.diagnostics.push(error),
        }
        Ok(())
    }

    /// Takes a panorama, which is served cooked.
    fn require_panorama(&mut self, path: &str) -> Result<(), Diagnostic> {
        if self.files.contains_key(path) {
            return Ok(());
        }
        self.folder.resolve(path)?;
        let cache = Cache::new(Some(self.folder.root()), false);
        match cache.panorama(&Tree::new(Some(self.folder)), path) {
            Ok(Panorama { bytes, warnings }) => {
                let hash = content_hash(&bytes);
                self.files.insert(path.to_owned(), format!("{hash:016x}"));
                self.served.insert(hash, bytes.into());
                self.diagnostics.extend(warnings);
            }
            Err(error) if self.diagnostics.contains(&error) => {}
            Err(error) => self.diagnostics.push(error),
        }
        cache.sweep();
        Ok(())
    }

    /// Takes a sound, which is served as it is.
    fn require_sound(&mut self, path: &str) -> Result<(), Diagnostic> {
        if self.sounds.contains_key(path) {
            return Ok(());
        }
        let bytes = self.folder.read(path)?;
        match media::inspect(path, &bytes).map(|media| media.facts) {
            Ok(Facts::Sound { duration: seconds, .. }) => {
                let hash = content_hash(&bytes);
                let file = SoundFile { hash: format!("{hash:016x}"), seconds };
                self.sounds.insert(path.to_owned(), file);
                self.served.insert(hash, bytes.into());
            }
            Err(error) if !self.diagnostics.contains(&error) => self.diagnostics.push(error),
            _ => {}
        }
        Ok(())
    }

    /// What the game has of its assets.
    pub fn take_assets(&mut self) -> Game {
        let (models, rigs) = (take(&mut self.models), take(&mut self.rigs));
        let (files, sounds) = (take(&mut self.files), take(&mut self.sounds));
        let credits = origins::credits(&take(&mut self.origins));
        Game { models, rigs, files, sounds, credits, ..Game::default() }
    }
}

impl Files for Store<'_> {
    fn read(&mut self, path: &str) -> Result<Vec<u8>, Diagnostic> {
        self.folder.read(path)
    }

    fn require(&mut self, path: &str) -> Result<(), Diagnostic> {
        // A script may copy any asset field into a `Model`, a `Sprite` or a `WorldText`.
        match AssetKind::of(path) {
            Some(AssetKind::Model) => self.require_model(path),
            Some(AssetKind::Image) => self.require_flat(path, trefoil_assets::check_image),
            Some(AssetKind::Panorama) => self.require_panorama(path),
            Some(AssetKind::Font) => self.require_flat(path, trefoil_assets::check_font),
            Some(AssetKind::Sound) => self.require_sound(path),
            None => self.folder.resolve(path).map(drop),
        }
    }

    fn require_model(&mut self, path: &str) -> Result<(), Diagnostic> {
        if !self.wanted.contains(path) {
            self.folder.resolve(file_of(path))?;
            self.wanted.insert(path.to_owned());
        }
        self.dispensable.remove(path);
        Ok(())
    }

    fn require_clips(&mut self, path: &str) -> Result<(), Diagnostic> {
        if !self.wanted.contains(path) {
            self.require(path)?;
            self.dispensable.insert(path.to_owned());
        }
        Ok(())
    }
}
