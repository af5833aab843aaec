//! The files behind a document loader: a folder, and the models cooked from it so far.

use std::collections::BTreeMap;
use std::sync::Arc;

use trefoil_core::{Diagnostic, ModelData};
use trefoil_document::Files;

use crate::cache;
use crate::folder::Folder;

/// Cooks each model once, when it is first named.
pub(crate) struct Store {
    pub folder: Folder,
    /// By path, spelled as the document or script spells it.
    pub models: BTreeMap<String, ModelData>,
    /// As `Game::files`.
    pub files: BTreeMap<String, String>,
    /// Cooked files by [`ModelData::hash`].
    pub glbs: BTreeMap<u64, Arc<[u8]>>,
    /// What is wrong inside model files, as opposed to the paths that name them.
    pub diagnostics: Vec<Diagnostic>,
}

impl Store {
    pub fn new(folder: Folder) -> Self {
        let (models, files, glbs, diagnostics) = Default::default();
        Store { folder, models, files, glbs, diagnostics }
    }
}

impl Files for Store {
    fn read(&mut self, path: &str) -> Result<Vec<u8>, Diagnostic> {
        self.folder.read(path)
    }

    fn require(&mut self, path: &str) -> Result<(), Diagnostic> {
        // A script may copy any asset field into a `Model`.
        if is_model(path) { self.require_model(path) } else { self.folder.resolve(path).map(drop) }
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
    is_model(path)
}

/// Whether a path names a file of a format that can be cooked.
pub(crate) fn is_model(path: &str) -> bool {
    let extension = path.rsplit_once('.').map_or("", |(_, extension)| extension);
    ["glb", "gltf"].iter().any(|known| extension.eq_ignore_ascii_case(known))
}
