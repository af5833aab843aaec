//! The parts of Three.js that a page has. Its import map (web/runtime/index.html) leads each to the
//! copy that draws the game, whatever a project has installed.

use trefoil_core::{Diagnostic, nearest};

use crate::compiler::source::Source;

/// The addons that `cargo xtask bundle` packs: all but the Draco and Basis decoders.
const ADDONS: &str = include_str!("addons.txt");

/// Loaders whose decoder is left out, each with the method that names another place for it.
const DECODERS: [(&str, &str); 1] = [("DRACOLoader", "setDecoderPath")];

/// What the import map knows `from` as.
pub fn specifier(from: &str) -> Result<String, Diagnostic> {
    if ["three", "three/webgpu", "three/tsl"].contains(&from) {
        return Ok(from.to_owned());
    }
    let addon = from.strip_prefix("three/addons/").or(from.strip_prefix("three/examples/jsm/"));
    let wanted = format!("{}.js", addon.unwrap_or(from).trim_end_matches(".js"));
    if addon.is_some() && ADDONS.lines().any(|known| known == wanted) {
        return Ok(format!("three/addons/{wanted}"));
    }
    let file = wanted.rsplit('/').next().unwrap_or_default();
    let moved = ADDONS.lines().find(|known| known.rsplit('/').next() == Some(file));
    let remedy = match addon.and(moved.or_else(|| nearest(&wanted, ADDONS.lines()))) {
        Some(near) => format!("Did you mean \"three/addons/{near}\"?"),
        None => "Import \"three\", \"three/webgpu\", \"three/tsl\" or one addon, such as \
                 \"three/addons/objects/SkyMesh.js\". The decoders in libs/draco and libs/basis are left out."
            .to_owned(),
    };
    Err(Diagnostic::error("T0330", format!("Trefoil's Three.js has no \"{from}\"."), remedy))
}

/// A warning if `importer` takes a loader that has no decoder, and does not give it one.
pub fn missing_decoder(from: &str, importer: Source) -> Option<Diagnostic> {
    let lacks =
        |(loader, method): &(&str, &str)| from.contains(loader) && !importer.text.contains(method);
    let (loader, method) = DECODERS.into_iter().find(lacks)?;
    let cause = format!("The decoder of {loader} is too large to be a part of Trefoil.");
    Some(Diagnostic::warning(
        "T0331",
        cause,
        format!("Call `{method}` with an address that serves it."),
    ))
}
