//! Format versions, and the ordered chain of steps that brings an old file up to date.
//!
//! Steps work on plain JSON, in memory, so that they outlive the types of the version they read.

use serde_json::{Map, Value};

use crate::code;
use crate::problem::{At, Problems};

/// Rewrites the top-level object of a file from one version to the next, or says why it cannot.
pub type Migration = fn(&mut Map<String, Value>) -> Result<(), String>;

/// A chain of migrations: the first takes version 1 to 2, the second 2 to 3, and so on.
#[derive(Clone, Copy)]
pub struct Migrations<'a>(pub &'a [Migration]);

/// The engine's own chain. A change of format appends a step; released steps are never edited.
pub const MIGRATIONS: Migrations<'static> = Migrations(&[]);

impl Migrations<'_> {
    /// The version at the end of the chain.
    pub const fn version(&self) -> u64 {
        self.0.len() as u64 + 1
    }

    /// Takes `version` out of `file` and runs the steps after it. False if that cannot be done.
    pub(crate) fn upgrade(&self, file: &mut Map<String, Value>, problems: &mut Problems) -> bool {
        let current = self.version();
        let version = file.shift_remove("version").as_ref().and_then(Value::as_f64);
        let (cause, remedy) = match version.filter(|it| it.fract() == 0.0).map(|it| it as u64) {
            None | Some(0) => (
                "\"version\" is missing, or is not a whole number from 1 up.".to_owned(),
                format!("Write \"version\": {current}."),
            ),
            Some(version) if version > current => (
                format!("Format version {version} is newer than {current}, the newest known here."),
                "Update Trefoil. The file is left as it is.".to_owned(),
            ),
            Some(version) => {
                let mut steps = self.0.iter().zip(1..).skip(version as usize - 1);
                match steps.find_map(|(step, from)| Some((step(file).err()?, from))) {
                    None => return true,
                    Some((why, from)) => (
                        format!("The file cannot be upgraded from version {from}: {why}."),
                        "Fix it with the version of Trefoil that wrote it.".to_owned(),
                    ),
                }
            }
        };
        problems.error(code::VERSION, &At::Root.key("version"), || (cause, remedy));
        false
    }
}
