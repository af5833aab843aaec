//! Cooks a panorama, or takes it from the cache.

use trefoil_assets::{Panorama, cook_panorama};
use trefoil_core::{Diagnostic, content_hash};

use super::{Cache, Entry, Slot};
use crate::code;
use crate::tree::Tree;

impl Cache<'_> {
    /// The panorama at `path`. Its entry holds the warnings, and its one blob the cooked file.
    pub fn panorama(&self, tree: &Tree, path: &str) -> Result<Panorama, Diagnostic> {
        let slot = Slot::new(tree, "panorama", path, "")?;
        let known = self.fetch(&slot).and_then(|entry| {
            Some(Panorama { bytes: self.get(entry.blobs.first()?)?, warnings: entry.value })
        });
        if let Some(panorama) = known {
            return Ok(panorama);
        }
        let Entry { question, origin, reads, value, .. } = slot.run(|read| {
            cook_panorama(path, &read(path).map_err(|error| code::io("read", path, &error))?)
        });
        let panorama = value?;
        let blobs = vec![self.put(content_hash(&panorama.bytes), "sky", &panorama.bytes)];
        self.store(&slot, &Entry { question, origin, reads, blobs, value: &panorama.warnings });
        Ok(panorama)
    }
}
