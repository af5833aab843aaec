//! What an asset or a prefab is and looks like, for a browser of the project's files. It writes only
//! to the cache, and so needs no owner and holds up no edit.

use std::path::Path;

use serde_json::json;
use trefoil_assets::Settings;
use trefoil_core::{Blueprint, Diagnostic, Registry, content_hash};
use trefoil_document::{Files, Kind, Loader};

use crate::folder::Folder;
use crate::import::{Asset, Import, plan};
use crate::kind::{AssetKind, file_of};
use crate::open::{Refusal, only};
use crate::rules::Rules;
use crate::scripts::{built_in, registry};
use crate::store::Store;
use crate::tree::Tree;

/// What a picture of a file is drawn from.
#[derive(Debug)]
pub struct Likeness {
    /// It changes whenever the picture would: with the file, its settings, or anything that it uses.
    pub hash: u64,
    /// A prefab's entities, or one that has the model. An image has none.
    pub entities: Vec<Blueprint>,
}

/// The likeness of the model, the image or the prefab at `path`. This cooks what is not cached.
pub fn likeness(dir: &Path, sdk: &str, path: &str) -> Result<Likeness, Refusal> {
    let folder = Folder::project(dir)?;
    let mut store = Store::new(&folder);
    let mut entities = Vec::new();
    if Kind::of_path(path) == Some(Kind::Prefab) {
        let mut load = |registry: &Registry| {
            let mut loader = Loader::new(registry, &mut store);
            loader.prefab(path).map(<[_]>::to_vec).ok_or(loader.diagnostics)
        };
        // The scripts' components draw nothing, so they are compiled only if one of those may have
        // been taken for a mistyped one of the engine's.
        entities = load(&built_in()).or_else(|_| load(&registry(dir, sdk)?))?;
    } else {
        store.require(path)?;
    }
    if AssetKind::of(path) == Some(AssetKind::Model) {
        let components = [("Model".to_owned(), json!({ "asset": path }))].into_iter().collect();
        let (id, name) = ("model".to_owned(), String::new());
        entities.push(Blueprint { id, name, parent: None, components });
    }
    store.cook(std::iter::empty());
    store.diagnostics.retain(Diagnostic::is_error);
    if !store.diagnostics.is_empty() {
        return Err(store.diagnostics.into());
    }
    // What is served is named by its content.
    let sources = json!([entities, Vec::from_iter(store.served.keys())]);
    Ok(Likeness { hash: content_hash(sources.to_string().as_bytes()), entities })
}

/// What importing the project's asset at `path` would report, and a model's settings.
pub fn describe_asset(dir: &Path, path: &str) -> Result<(Asset, Option<Settings>), Refusal> {
    let folder = Folder::project(dir)?;
    folder.resolve(file_of(path))?;
    let (sources, project) = (vec![folder.root().join(path)], Some(dir.to_owned()));
    let (imported, _) = plan(&Import { sources, project, ..Import::default() })?;
    let tree = Tree::new(Some(&folder));
    let is_model = AssetKind::of(path) == Some(AssetKind::Model);
    let settings = is_model.then(|| Rules::new(&tree).settings(file_of(path))).transpose()?;
    Ok((only(imported, path)?, settings))
}
