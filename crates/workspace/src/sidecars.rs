//! Finds the other files that a model is made from, by reading it. No setting changes them.

use trefoil_core::Diagnostic;

use crate::cache::Cache;
use crate::tree::Tree;

/// The importer's warnings of a texture, and of a material library, that it did not find.
const NOT_FOUND: [&str; 2] = ["T0420", "T0422"];

/// What reading one model asked for.
#[derive(Default)]
pub(crate) struct Survey {
    /// Each buffer, material library and texture that was found, with its hash.
    pub sidecars: Vec<(String, u64)>,
    /// The paths that it tried in vain.
    pub absent: Vec<String>,
    /// A warning for each file that it does without. Those are sought in many places, so they
    /// have no one path.
    pub wants: Vec<Diagnostic>,
    /// Why it cannot be read. It may then have more sidecars.
    pub error: Option<Diagnostic>,
    /// The file for want of which it cannot be read.
    pub missing: Option<String>,
}

impl Survey {
    pub fn of(cache: &Cache, tree: &Tree, model: &str) -> Self {
        let read = cache.remember(tree, "sidecars", model, |read| {
            let (_, mut warnings) = trefoil_assets::read_scene(model, read)?;
            warnings.retain(|warning| NOT_FOUND.contains(&&*warning.code));
            Ok(warnings)
        });
        let entry = match read {
            Ok(entry) => entry,
            Err(error) => return Self { error: Some(error), ..Self::default() },
        };
        let mut survey = Self::default();
        match entry.value {
            Ok(warnings) => survey.wants = warnings,
            Err(error) => survey.error = Some(error),
        }
        let cause = survey.error.as_ref().map_or("", |error| &error.cause);
        for (path, hash) in entry.reads.into_iter().filter(|(path, _)| path != model) {
            match hash {
                Some(hash) => survey.sidecars.push((path, hash)),
                None if cause.contains(&format!("\"{path}\"")) => survey.missing = Some(path),
                None => survey.absent.push(path),
            }
        }
        survey
    }

    pub fn paths(&self) -> impl Iterator<Item = &str> {
        self.sidecars.iter().map(|(path, _)| path.as_str())
    }
}
