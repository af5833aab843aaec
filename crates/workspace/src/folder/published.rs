//! A game that is published into its own project is no part of that project.

use std::path::Path;

/// The files by which a folder is known to be a published game.
pub const PUBLICATION_MARKS: [&str; 2] = ["manifest.json", "third-party-notices.txt"];

/// Whether any file under the project's folder `top` has a meaning, so that none is published there.
pub fn is_reserved(top: &str) -> bool {
    const RESERVED: [&str; 9] =
        ["assets", "audio", "prefabs", "scenes", "scripts", "tests", "ui", "node_modules", ".git"];
    RESERVED.iter().any(|name| top.eq_ignore_ascii_case(name))
}

/// Whether `dir`, whose path in the project is `path`, is a published game.
pub(crate) fn is_publication(dir: &Path, path: &str) -> bool {
    let top = path.split('/').next().unwrap_or_default();
    !top.is_empty()
        && !is_reserved(top)
        && PUBLICATION_MARKS.iter().all(|it| dir.join(it).is_file())
}
