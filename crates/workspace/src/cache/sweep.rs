//! Drops what will not be asked for again. Dates choose what is dropped, never what is served.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use serde::de::IgnoredAny;

use super::{Cache, Entry, decode};
use crate::generated;

/// How many results are kept for one question, so that a change can be taken back at no cost.
const GENERATIONS: usize = 3;

impl Cache<'_> {
    /// If the cache has grown, deletes the entries whose source is gone, all but the latest for
    /// each other source, and the blobs that no entry then names.
    pub fn sweep(mut self) {
        let Some(root) = self.writable().filter(|_| *self.has_grown.get_mut()) else { return };
        let mut files = generated::list(root, "cache");
        files.sort_by_cached_key(|(_, file)| {
            Reverse(fs::metadata(file).and_then(|it| it.modified()).ok())
        });
        let mut generations = BTreeMap::new();
        let mut kept = BTreeSet::new();
        for (name, file) in files.iter().filter(|(name, _)| name.ends_with(".entry")) {
            let entry = fs::read(file).ok().and_then(|bytes| decode::<IgnoredAny>(&bytes));
            let Some(Entry { question, origin, blobs, .. }) = entry else { continue };
            let seen = generations.entry(question).or_insert(0);
            *seen += 1;
            if *seen <= GENERATIONS && root.join(origin).exists() {
                kept.extend(blobs.into_iter().chain([name.clone()]));
            }
        }
        for (_, file) in files.iter().filter(|(name, _)| !kept.contains(name)) {
            _ = fs::remove_file(file);
        }
    }
}
