//! The files built into the binary: the web bundle and the project templates.

use std::borrow::Cow;
use std::path::Path;
use std::{env, fs};

use trefoil_core::Diagnostic;

type Files = &'static [(&'static str, &'static [u8])];

static BUNDLE: Files = include!(concat!(env!("OUT_DIR"), "/bundle.rs"));
static TEMPLATES: Files = include!(concat!(env!("OUT_DIR"), "/templates.rs"));

/// A file of the web bundle. `TREFOIL_BUNDLE` names a folder to read in place of the built-in one.
///
/// A bundle is flat, so a `name` that could reach outside that folder finds nothing.
pub fn bundle_file(name: &str) -> Option<Cow<'static, [u8]>> {
    let Some(folder) = env::var_os("TREFOIL_BUNDLE") else {
        return BUNDLE.iter().find(|file| file.0 == name).map(|file| Cow::Borrowed(file.1));
    };
    let mut entries = fs::read_dir(Path::new(&folder)).ok()?.flatten();
    let entry = entries.find(|entry| entry.file_name() == name)?;
    fs::read(entry.path()).ok().map(Cow::Owned)
}

/// A file of the web bundle that a command cannot work without.
pub fn require(name: &str) -> Result<Cow<'static, [u8]>, Diagnostic> {
    bundle_file(name).ok_or_else(|| match env::var_os("TREFOIL_BUNDLE") {
        Some(folder) => Diagnostic::error(
            "T0701",
            format!("The bundle in {} has no {name}.", folder.display()),
            "Unset TREFOIL_BUNDLE, or set it to the folder that `cargo xtask bundle` fills.",
        ),
        None => Diagnostic::error(
            "T0701",
            format!("This trefoil was built without {name}."),
            "Run `cargo xtask bundle` and build again, or use `cargo xtask play`.",
        ),
    })
}

/// The script API, as QuickJS loads it.
pub fn sdk() -> Result<String, Diagnostic> {
    Ok(String::from_utf8_lossy(&require("sdk.js")?).into_owned())
}

/// Gives the project in `dir` the declarations of Three.js, if the bundle has them.
pub fn write_three_types(dir: &Path) {
    if let Some(pack) = bundle_file("three.types") {
        trefoil_workspace::write_three_types(dir, &pack);
    }
}

/// The names of the templates, in order.
pub fn template_names() -> Vec<&'static str> {
    let folders = TEMPLATES.iter().filter_map(|(path, _)| path.split_once('/'));
    let mut names: Vec<_> = folders.map(|(name, _)| name).collect();
    names.dedup();
    names
}

/// A template's files, by their paths in a project.
pub fn template(name: &str) -> impl Iterator<Item = (&'static str, &'static [u8])> {
    TEMPLATES.iter().filter_map(move |&(path, bytes)| {
        Some((path.strip_prefix(name)?.strip_prefix('/')?, bytes))
    })
}
