//! Finds the assets that a game can never use, so that an imported pack costs it nothing.
//!
//! A script may put a path together, so each place where it hands one over is read for the text
//! that the path must start with. Where that is in any doubt, it may be any path.

use std::collections::{BTreeMap, BTreeSet};

use trefoil_core::{Blueprint, DefinitionFiles};
use trefoil_engine::Game;

use crate::kind::AssetKind;
use crate::scripts::Compiled;

/// The fields and functions through which a script uses an image, a font or a sound.
const FLAT_USES: [&str; 6] = ["image", "font", "file", "sound", "play", "note"];

/// Those of `assets` that are not named by the entities of the `levels`, by a prefab that a script
/// may spawn, by a definition, or by a script.
pub(crate) fn unreachable<'a>(
    assets: impl Iterator<Item = &'a String>,
    levels: impl Iterator<Item = &'a Vec<Blueprint>>,
    prefabs: &'a BTreeMap<String, Vec<Blueprint>>,
    definitions: &DefinitionFiles,
    compiled: &Compiled,
) -> BTreeSet<String> {
    let code = compiled.scripts.as_ref().map_or("", |scripts| &scripts.code);
    let spawned: BTreeSet<_> = starts(code, "spawnPrefab").collect();
    let mut models: BTreeSet<_> = starts(code, "asset").collect();
    models.extend(starts(code, "source").filter(|_| code.contains("Animator")));
    let mut flats = asset_starts(compiled);
    flats.extend(FLAT_USES.iter().flat_map(|name| starts(code, name)));
    for view in compiled.view_code() {
        models.extend(starts(view, "assetUrl").chain(starts(view, "GLTFLoader")));
        flats.extend(starts(view, "assetUrl"));
    }
    let fits = |starts: &BTreeSet<&str>, path: &str| starts.iter().any(|it| path.starts_with(it));

    let spawnable = prefabs.iter().filter(|(path, _)| fits(&spawned, path)).map(|it| it.1);
    let mut named: BTreeSet<&str> = levels.chain(spawnable).flat_map(|it| texts(it)).collect();
    named.extend(compiled.assets().chain(trefoil_engine::texts(definitions.values())));
    let is_reached = |path: &str| {
        let is_model = matches!(AssetKind::of(path), Some(AssetKind::Model) | None);
        named.contains(path) || fits(if is_model { &models } else { &flats }, path)
    };
    assets.filter(|path| !is_reached(path)).cloned().collect()
}

/// Every text in the entities' components.
pub(crate) fn texts(entities: &[Blueprint]) -> BTreeSet<&str> {
    trefoil_engine::texts(entities.iter().flat_map(|it| it.components.values()))
}

/// The assets of a game that only its later levels can bring into play.
pub(crate) fn late(game: &Game, compiled: &Compiled) -> BTreeSet<String> {
    let mut early: BTreeSet<_> = game.scenes_of(&game.level).into_iter().flat_map(texts).collect();
    early.extend(game.prefabs.values().flat_map(|it| texts(it)));
    early.extend(trefoil_engine::texts(game.definitions.values()));
    let starts = asset_starts(compiled);
    let assets = game.models.keys().chain(game.files.keys()).chain(game.sounds.keys());
    let is_late = |path: &&String| {
        path.starts_with("assets/")
            && !early.contains(path.as_str())
            && !starts.iter().any(|start| path.starts_with(start))
    };
    assets.filter(is_late).cloned().collect()
}

/// Every text in the scripts and the views that may be the start of a path under `assets/`.
fn asset_starts(compiled: &Compiled) -> BTreeSet<&str> {
    let code = compiled.view_code().chain(compiled.scripts.iter().map(|it| it.code.as_str()));
    let starts = code.flat_map(|code| code.match_indices("assets").map(|(at, _)| &code[at..]));
    starts.filter_map(|it| it.split(['"', '\'', '`', '$', '\\']).next()).collect()
}

/// For each use of the function or the field `name` in compiled code, what its path starts with.
pub(crate) fn starts<'a>(code: &'a str, name: &'a str) -> impl Iterator<Item = &'a str> {
    let is_of_a_name = |it: char| it.is_alphanumeric() || it == '_' || it == '$';
    code.match_indices(name).filter_map(move |(at, _)| {
        let after = &code[at + name.len()..];
        let value = ["(", ": ", " = "].into_iter().find_map(|it| after.strip_prefix(it));
        let is_longer = code[..at].ends_with(is_of_a_name) || after.starts_with(is_of_a_name);
        (!is_longer).then(|| value.and_then(fixed_start).unwrap_or(""))
    })
}

/// The text before any `${`, if the expression that `code` starts with is one string or template.
fn fixed_start(code: &str) -> Option<&str> {
    let quote = code.chars().next().filter(|quote| "\"'`".contains(*quote))?;
    let (text, rest) = code[1..].split_once(quote)?;
    let is_closed = !text.contains('\\') && text.matches('{').count() == text.matches('}').count();
    let is_alone = rest.trim_start().starts_with([',', ')', '}', ';']);
    text.split("${").next().filter(|_| is_closed && is_alone)
}
