//! Warns of files that were surely meant to be part of the game, and are not.

use trefoil_core::Diagnostic;
use trefoil_document::{Kind, MAX_PROBLEMS};

use crate::code;
use crate::rules::owner;

/// A warning for each of a project's sorted `files` that is passed over only because of its name.
pub(crate) fn strays(files: &[String]) -> impl Iterator<Item = Diagnostic> {
    let warn = |path: &String| {
        let (cause, remedy) = fault(path).or_else(|| orphan(path, files))?;
        Some(Diagnostic::warning(code::PASSED_OVER, cause, remedy).in_file(path))
    };
    files.iter().filter_map(warn).take(MAX_PROBLEMS)
}

fn orphan(path: &str, files: &[String]) -> Option<(&'static str, &'static str)> {
    let model = owner(path)?;
    let remedy = "Name it after the model's whole name, as in wall.glb.import.json, or delete it.";
    let is_alone = files.binary_search_by(|file| file.as_str().cmp(model)).is_err();
    is_alone.then_some(("No model has these settings.", remedy))
}

fn fault(path: &str) -> Option<(&'static str, &'static str)> {
    let lower = path.to_ascii_lowercase();
    let is_scene = matches!(Kind::of_path(&lower), Some(Kind::Level | Kind::Prefab));
    let extension = lower.rsplit_once('.')?.1;
    let is_code = lower.starts_with("scripts/")
        && ["ts", "tsx", "mts", "cts", "js", "jsx", "mjs", "cjs"].contains(&extension);
    if is_scene && Kind::of_path(path).is_none() {
        let remedy = "End its name with .level.json or .prefab.json, in lower case.";
        Some(("This file is not found as a level or a prefab.", remedy))
    } else if Kind::of_path(path).is_none() && is_like_a_definition(&lower) {
        let remedy = "In lower case, name it ui/NAME.screen.json, ui/LANGUAGE.strings.json, \
            ui/theme.json, audio/NAME.sounds.json, audio/NAME.music.json or audio/mixer.json.";
        Some(("This file is not found as a screen, as text or as audio.", remedy))
    } else if is_code && !path.starts_with("scripts/") {
        Some(("This script is not run.", "Rename its folder to \"scripts\", in lower case."))
    } else if is_code && !path.ends_with(".ts") {
        Some(("This script is not run.", "End its name with .ts: scripts are TypeScript."))
    } else {
        None
    }
}

fn is_like_a_definition(lower: &str) -> bool {
    let is_in = |folder| lower.starts_with(folder) && lower.ends_with(".json");
    let ends = [".screen.json", ".strings.json", ".sounds.json", ".music.json"];
    is_in("ui/") || is_in("audio/") || ends.iter().any(|end| lower.ends_with(end))
}
