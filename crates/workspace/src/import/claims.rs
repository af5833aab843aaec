//! The paths that one import has given out so far.

use std::collections::BTreeMap;

/// Each path, and each folder above one, by its form in lower case.
#[derive(Default)]
pub(super) struct Claims(BTreeMap<String, String>);

impl Claims {
    pub fn add(&mut self, path: &str) {
        for part in lineage(path) {
            self.0.entry(part.to_lowercase()).or_insert_with(|| part.to_owned());
        }
    }

    pub fn has(&self, path: &str) -> bool {
        self.0.contains_key(&path.to_lowercase())
    }

    /// Whether Windows and macOS would take `path`, or a folder of it, for another that is claimed.
    pub fn has_other_case(&self, path: &str) -> bool {
        lineage(path).any(|part| self.0.get(&part.to_lowercase()).is_some_and(|it| it != part))
    }
}

fn lineage(path: &str) -> impl Iterator<Item = &str> {
    path.match_indices('/').map(|(slash, _)| &path[..slash]).chain([path])
}
