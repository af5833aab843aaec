//! What a tab fetches by its address: cooked files and view scripts. No part of a request is ever
//! used as a path on disk.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use trefoil_script::Views;

use crate::threads::lock;

/// The most bytes of cooked files that are kept. Those that were cooked longest ago go first; a
/// tab fetches a file right after asking for it to be cooked.
const MAX_BYTES: usize = 1 << 30;

#[derive(Default)]
pub struct Shelf {
    views: Mutex<Arc<Views>>,
    cooked: Mutex<Cooked>,
}

#[derive(Default)]
struct Cooked {
    /// By hash, each with the number of the delivery that last had it.
    files: BTreeMap<u64, (u64, Arc<[u8]>)>,
    deliveries: u64,
}

impl Shelf {
    pub fn views(&self) -> Arc<Views> {
        Arc::clone(&lock(&self.views))
    }

    pub fn set_views(&self, views: Views) {
        *lock(&self.views) = Arc::new(views);
    }

    pub fn get(&self, hash: u64) -> Option<Arc<[u8]>> {
        lock(&self.cooked).files.get(&hash).map(|(_, bytes)| Arc::clone(bytes))
    }

    /// Adds `files`, all of which stay whatever their size.
    pub fn put(&self, files: &BTreeMap<u64, Arc<[u8]>>) {
        let Cooked { files: kept, deliveries } = &mut *lock(&self.cooked);
        *deliveries += 1;
        kept.extend(files.iter().map(|(hash, bytes)| (*hash, (*deliveries, Arc::clone(bytes)))));
        while kept.values().map(|(_, bytes)| bytes.len()).sum::<usize>() > MAX_BYTES {
            let earlier = kept.values().map(|it| it.0).filter(|delivery| delivery < deliveries);
            let Some(oldest) = earlier.min() else { break };
            kept.retain(|_, (delivery, _)| *delivery != oldest);
        }
    }
}
