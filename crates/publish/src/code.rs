//! The diagnostic codes of publishing. A code never changes its meaning.

use std::path::Path;

use trefoil_core::Diagnostic;

/// An asset of the game is marked as not redistributable.
pub const NOT_REDISTRIBUTABLE: &str = "T1601";
/// Some assets, a package or a library have no licence.
pub const NO_LICENCE: &str = "T1602";
/// The folder or the zip would take the place of something else.
pub const DESTINATION: &str = "T1603";
/// A file cannot be written.
pub const IO: &str = "T1604";
/// The web bundle lacks a part, or has it in another form.
pub const BUNDLE: &str = "T1605";
/// The engine is that of the quick build.
pub const QUICK_BUILD: &str = "T1606";
/// A view script imports from another site.
pub const OUTSIDE_IMPORT: &str = "T1607";
/// The game's data alone does not hold its view scripts.
pub const VIEWS_LEFT_OUT: &str = "T1608";
/// The project's icon cannot be read.
pub const ICON: &str = "T1609";
/// The zip is over a limit of itch.io's, or its saves could meet another game's there.
pub const ITCH: &str = "T1610";
/// An agent asked for a folder of its own choice.
pub const NOT_FOR_AGENTS: &str = "T1611";
/// A script or a model that was built cannot be packed.
pub const FAULT: &str = "T1612";
/// A view script works out what it imports as it runs.
pub const COMPUTED_IMPORT: &str = "T1613";

pub(crate) fn io(path: &Path, error: impl std::fmt::Display) -> Diagnostic {
    let cause = format!("Cannot write {}: {error}.", path.display());
    Diagnostic::error(IO, cause, "Check the path, your permission to use it, and the disk's room.")
}

pub(crate) fn fault(what: &str, why: &str) -> Diagnostic {
    let cause = format!("{what} cannot be packed, because of a bug in Trefoil: {why}.");
    Diagnostic::error(FAULT, cause, "Report it, with that file.")
}
