//! Whose work a game is made of: its assets, and the textures, buffers and atlases of its models.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use serde::Serialize;
use trefoil_assets::Provenance;
use trefoil_core::{Credit, Diagnostic};
use trefoil_engine::Game;

use crate::cache::Cache;
use crate::folder::{Folder, normal};
use crate::kind::file_of;
use crate::rules::Rules;
use crate::tree::Tree;

/// What the import settings say of one file that a game is made from.
#[derive(Clone, Debug, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Origin {
    /// Whose work it is.
    #[serde(flatten)]
    pub provenance: Provenance,
    /// The file that it is a link to, if that one's provenance counts: it is barred, or the link
    /// has none.
    #[serde(skip)]
    pub said_of: Option<String>,
    /// The assets that are this file, as the game spells them.
    #[serde(skip)]
    pub names: BTreeSet<String>,
    /// The models that it is a part of.
    pub part_of: BTreeSet<String>,
    /// Whether a setting says in so many words that its textures are not to be compressed.
    #[serde(skip)]
    pub keeps_textures: bool,
}

/// By the normal path of each file.
pub type Origins = BTreeMap<String, Origin>;

/// The origins of a game that was just built from the project in `dir`.
pub fn origins(dir: &Path, game: &Game, also: &[&str]) -> Result<Origins, Vec<Diagnostic>> {
    let folder = Folder::project(dir).map_err(|error| vec![error])?;
    let (tree, cache) = (Tree::new(Some(&folder)), Cache::new(Some(folder.root()), false));
    let (mut rules, mut origins) = (Rules::new(&tree), Origins::new());
    for path in game.models.keys() {
        let settings = rules.settings(file_of(path))?;
        let entry = cache.analyse(&tree, path, &settings).map_err(|error| vec![error])?;
        note(&mut origins, &mut rules, path, entry.found())?;
    }
    let flat = game.files.keys().chain(game.sounds.keys()).map(String::as_str);
    for path in flat.chain(also.iter().copied()) {
        note(&mut origins, &mut rules, path, [])?;
    }
    Ok(origins)
}

/// Adds the asset at `path`, and the `files` that were read to cook it.
pub(crate) fn note<'a>(
    origins: &mut Origins,
    rules: &mut Rules,
    path: &'a str,
    files: impl IntoIterator<Item = &'a str>,
) -> Result<(), Vec<Diagnostic>> {
    let own = normal(file_of(path)).map_err(|error| vec![error])?;
    for file in files.into_iter().chain([file_of(path)]).filter_map(|file| normal(file).ok()) {
        let (mut provenance, mut said_of) = (rules.provenance(&file)?, None);
        if let Some(target) = rules.target(&file) {
            let theirs = rules.provenance(&target)?;
            if !theirs.redistributable || provenance == Provenance::default() {
                (provenance, said_of) = (theirs, Some(target));
            }
        }
        let keeps_textures = rules.keeps_textures(&file)?;
        let is_own = file == own;
        let blank = Origin { provenance, said_of, keeps_textures, ..Origin::default() };
        let origin = origins.entry(file).or_insert(blank);
        if is_own {
            origin.names.insert(path.to_owned());
        } else {
            origin.part_of.insert(own.clone());
        }
    }
    Ok(())
}

/// The files that have a source, an author or a licence, grouped by those.
pub fn credits(origins: &Origins) -> Vec<Credit> {
    let mut groups = BTreeMap::<_, Vec<String>>::new();
    for (path, Origin { provenance: it, .. }) in origins {
        let terms = [&it.source, &it.author, &it.licence];
        if terms.iter().any(|text| !text.is_empty()) {
            groups.entry(terms).or_default().push(path.clone());
        }
    }
    let credit = |(terms, assets): ([&String; 3], _)| {
        let [source, author, licence] = terms.map(String::clone);
        Credit { assets, source, author, licence }
    };
    groups.into_iter().map(credit).collect()
}
