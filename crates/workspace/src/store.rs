//! The files behind a document loader: a folder, and the assets taken from it so far.

use std::collections::BTreeMap;
use std::sync::Arc;

use trefoil_core::{Diagnostic, ModelData, content_hash};
use trefoil_document::Files;

use crate::cache;
use crate::folder::Folder;

type Check = fn(&str, &[u8]) -> Result<(), Diagnostic>;

/// Cooks each model, and checks each image and font, once: when it is first named.
pub(crate) struct Store {
    pub folder: Folder,
    /// By path, spelled as the document or script spells it.
    pub models: BTreeMap<String, ModelData>,
    /// As `Game::files`.
    pub files: BTreeMap<String, String>,
    /// Cooked models, images and fonts, by the hash of their content.
    pub glbs: BTreeMap<u64, Arc<[u8]>>,
    /// What is wrong inside those files, as opposed to the paths that name them.
    pub diagnostics: Vec<Diagnostic>,
}

impl Store {
    pub fn new(folder: Folder) -> Self {
        let (models, files, glbs, diagnostics) = Default::default();
        Store { folder, models, files, glbs, diagnostics }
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
                self.glbs.insert(hash, bytes.into());
            }
            Err(error) if self.diagnostics.contains(&error) => {}
            Err(error) => self.diagnostics.push(error),
        }
        Ok(())
    }
}

impl Files for Store {
    fn read(&mut self, path: &str) -> Result<Vec<u8>, Diagnostic> {
        self.folder.read(path)
    }

    fn require(&mut self, path: &str) -> Result<(), Diagnostic> {
        // A script may copy any asset field into a `Model`, a `Sprite` or a `WorldText`.
        match AssetKind::of(path) {
            Some(AssetKind::Model) => self.require_model(path),
            Some(AssetKind::Image) => self.require_flat(path, trefoil_assets::check_image),
            Some(AssetKind::Font) => self.require_flat(path, trefoil_assets::check_font),
            None => self.folder.resolve(path).map(drop),
        }
    }

    fn require_model(&mut self, path: &str) -> Result<(), Diagnostic> {
        if self.models.contains_key(path) {
            return Ok(());
        }
        match cache::cook(&mut self.folder, path) {
            Ok(cooked) => {
                self.diagnostics.extend(cooked.warnings);
                self.glbs.insert(cooked.data.hash, cooked.glb.into());
                self.models.insert(path.to_owned(), cooked.data);
            }
            Err(error) if error.file.is_none() => return Err(error),
            Err(error) if self.diagnostics.contains(&error) => {}
            Err(error) => self.diagnostics.push(error),
        }
        Ok(())
    }
}

/// Whether a path names a file that a game can load.
pub(crate) fn is_asset(path: &str) -> bool {
    AssetKind::of(path).is_some()
}

/// The kinds of file that a game can load.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum AssetKind {
    Model,
    Image,
    Font,
}

impl AssetKind {
    /// By the path's extension.
    pub fn of(path: &str) -> Option<Self> {
        match path.rsplit_once('.')?.1.to_ascii_lowercase().as_str() {
            "glb" | "gltf" => Some(Self::Model),
            "png" | "jpg" | "jpeg" | "webp" => Some(Self::Image),
            "ttf" | "otf" => Some(Self::Font),
            _ => None,
        }
    }
}
