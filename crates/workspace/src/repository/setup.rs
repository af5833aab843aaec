//! Makes a repository, and has a clone merge levels with `trefoil merge`. Writes only under `.git`.

use std::env;
use std::fs::{self, File};
use std::io::Write;
use std::path::Path;
use std::sync::atomic::AtomicBool;

use trefoil_core::Diagnostic;

use super::Repository;
use crate::code;

/// The lines of a `.gitattributes` that choose the merge driver.
pub const ATTRIBUTES: &str = "*.level.json merge=trefoil\n*.prefab.json merge=trefoil\n";
const DRIVER: &str = "merge.trefoil.driver";

impl<'a> Repository<'a> {
    /// Makes a repository in the project's folder, unless the project is in one.
    pub fn create(root: &'a Path, stop: &'a AtomicBool) -> Result<Self, Diagnostic> {
        if Self::find(root, stop)?.is_none() {
            Self::unknown(root, stop).git(["init", "--quiet"])?;
        }
        Self::open(root, stop)
    }

    /// Whether git would merge this project's levels with the driver.
    pub fn has_driver(&self) -> Result<bool, Diagnostic> {
        Ok(self.holds(["config", "--get", DRIVER])? && self.has_attributes()?)
    }

    /// Sets the driver for this clone. A project that lacks the attributes gets them for this
    /// clone too.
    pub fn set_driver(&self) -> Result<(), Diagnostic> {
        self.git([
            "config",
            "--local",
            DRIVER,
            &format!("{} merge %O %A %B --path %P", program()),
        ])?;
        if self.has_attributes()? {
            return Ok(());
        }
        let place = self.git(["rev-parse", "--git-path", "info/attributes"])?;
        let file = self.root.join(place.trim_end());
        let append = || {
            file.parent().map_or(Ok(()), fs::create_dir_all)?;
            write!(File::options().create(true).append(true).open(&file)?, "\n{ATTRIBUTES}")
        };
        append().map_err(|error| code::io("written", place.trim_end(), &error))
    }

    fn has_attributes(&self) -> Result<bool, Diagnostic> {
        let found = self.git(["check-attr", "merge", "--", "any.level.json", "any.prefab.json"])?;
        Ok(found.lines().all(|line| line.ends_with(": trefoil")))
    }
}

/// This program, for the shell that git runs a driver with. By its whole path for as long as it is
/// there, since a git client with a window often has another `PATH`.
fn program() -> String {
    let Ok(path) = env::current_exe() else { return "trefoil".to_owned() };
    let path = path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
    format!(
        "\"$(command -v '{}' || echo trefoil)\"",
        path.replace('\'', "'\\''").replace('%', "%%")
    )
}
