//! Works out an asset's import settings: those of each `import.json` from the project's folder
//! down to the asset's, and then those of the file beside it. Each lays its keys over the last.

mod check;
mod pattern;

use std::collections::BTreeMap;

use serde_json::{Map, Value};
use trefoil_assets::{Provenance, Settings};
use trefoil_core::Diagnostic;
use trefoil_document::{CheckSetting, ImportRules, MIGRATIONS, Source};

pub use self::check::check_setting;
use crate::code;
use crate::folder::normal;
use crate::tree::Tree;

/// The name of a folder's settings file.
pub(crate) const FOLDER_RULES: &str = "import.json";

/// The path of the settings file of one model.
pub(crate) fn own_file(model: &str) -> String {
    format!("{model}.{FOLDER_RULES}")
}

/// The model that a settings file is for, unless it is a folder's.
pub(crate) fn owner(file: &str) -> Option<&str> {
    file.strip_suffix(FOLDER_RULES)?.strip_suffix('.')
}

/// Each file that would govern the model at a normal path, farthest first, with the model's path
/// from that file's folder.
pub(crate) fn governors(model: &str) -> impl Iterator<Item = (String, &str)> {
    let starts = [0].into_iter().chain(model.match_indices('/').map(|(slash, _)| slash + 1));
    let folders = starts.map(|start| model.split_at(start));
    let files = folders.map(|(folder, rest)| (format!("{folder}{FOLDER_RULES}"), rest));
    files.chain([(own_file(model), crate::kind::name_of(model))])
}

/// The settings files of a tree. Each is read once.
pub(crate) struct Rules<'a> {
    tree: &'a Tree<'a>,
    files: BTreeMap<String, Result<ImportRules, Vec<Diagnostic>>>,
}

impl<'a> Rules<'a> {
    pub fn new(tree: &'a Tree) -> Self {
        Self { tree, files: BTreeMap::new() }
    }

    /// What the file at `path` says; nothing if it is not there.
    pub fn file(&mut self, path: &str) -> Result<&ImportRules, Vec<Diagnostic>> {
        let tree = self.tree;
        let read = || read(tree, path, &|key, value| check_in(tree, key, value));
        self.files.entry(path.to_owned()).or_insert_with(read).as_ref().map_err(Vec::clone)
    }

    /// The settings of the model in the file at `path`.
    pub fn settings(&mut self, path: &str) -> Result<Settings, Vec<Diagnostic>> {
        let mut merged = self.merged(path)?;
        merged.retain(|key, _| !Provenance::has(key));
        Ok(serde_json::from_value(merged.into()).expect("each setting was checked"))
    }

    /// Whose work the file at `path` is. It may be of any kind.
    pub fn provenance(&mut self, path: &str) -> Result<Provenance, Vec<Diagnostic>> {
        Ok(serde_json::from_value(self.merged(path)?.into()).expect("each setting was checked"))
    }

    /// The file that a link on the way to the normal `path` leads to, if there is such a link.
    pub fn target(&self, path: &str) -> Option<String> {
        let folder = self.tree.folder?;
        folder.inside(&folder.find(path)?).filter(|target| target != path)
    }

    /// Whether `compressTextures` is written as false for it, and is not merely left out.
    pub fn keeps_textures(&mut self, path: &str) -> Result<bool, Vec<Diagnostic>> {
        Ok(self.merged(path)?.get("compressTextures").is_some_and(|value| value == false))
    }

    fn merged(&mut self, path: &str) -> Result<Map<String, Value>, Vec<Diagnostic>> {
        let model = normal(path).map_err(|error| vec![error])?;
        let mut merged = Map::new();
        for (file, from_folder) in governors(&model) {
            let rules = self.file(&file)?;
            let matching = rules.files.iter().filter(|it| pattern::matches(&it.0, from_folder));
            for settings in [&rules.settings].into_iter().chain(matching.map(|it| &it.1)) {
                lay(&mut merged, settings);
            }
        }
        merged.retain(|_, value| !value.is_null());
        Ok(merged)
    }
}

/// Lays settings over others. Maps are laid entry by entry; `null` stands for the default.
pub(crate) fn lay(under: &mut Map<String, Value>, over: &Map<String, Value>) {
    for (key, value) in over {
        match (under.get_mut(key), value) {
            (Some(Value::Object(old)), Value::Object(new)) => old.extend(new.clone()),
            _ => _ = under.insert(key.clone(), value.clone()),
        }
    }
}

/// The settings file at `path`, or an empty one.
pub(crate) fn read(
    tree: &Tree,
    path: &str,
    check: CheckSetting,
) -> Result<ImportRules, Vec<Diagnostic>> {
    if !tree.has(path) {
        return Ok(ImportRules::default());
    }
    let bytes = tree.read(path).map_err(|error| vec![code::io("read", path, &error)])?;
    ImportRules::read(Source::new(path, &bytes).map_err(|error| vec![error])?, MIGRATIONS, check)
}

/// As [`check_setting`], and that the files which it names are there.
pub(crate) fn check_in(tree: &Tree, key: &str, value: &Value) -> Result<(), Diagnostic> {
    let alone = check::alone(key, value)?;
    let mut images = alone.atlas.iter().chain(alone.variants.values());
    images.try_for_each(|image| tree.require(image)).map_err(|error| Diagnostic {
        cause: format!("{} The setting {key:?} names it.", error.cause),
        ..error
    })
}
