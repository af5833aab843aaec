//! The clusters of one pass, as a list for each draw.
//!
//! A list starts with the things at rest, which are kept from frame to frame, and so are neither
//! written nor uploaded again. What moves is added after them for one frame.

use std::ops::Deref;

use crate::frame::Cluster;
use crate::meshes::Run;

/// A list of clusters for each batch. The presenter numbers the batches, in its [`Run`]s.
#[derive(Default)]
pub struct Batches {
    lists: Vec<Vec<Cluster>>,
    kept: Vec<u32>,
    unchanged: Vec<u32>,
}

impl Deref for Batches {
    type Target = [Vec<Cluster>];

    fn deref(&self) -> &Self::Target {
        &self.lists
    }
}

impl Batches {
    /// For each list, how many of its first clusters are those of the frame before.
    pub fn unchanged(&self) -> &[u32] {
        &self.unchanged
    }

    /// Starts a frame with nothing.
    pub(crate) fn clear(&mut self) {
        self.kept.fill(0);
        self.rewind();
    }

    /// Starts a frame with what was kept.
    pub(crate) fn rewind(&mut self) {
        self.unchanged.copy_from_slice(&self.kept);
        for (list, &kept) in self.lists.iter_mut().zip(&self.kept) {
            list.truncate(kept as usize);
        }
    }

    /// Keeps all that has been added so far, until the next [`Self::clear`].
    pub(crate) fn keep(&mut self) {
        for (list, kept) in self.lists.iter().zip(&mut self.kept) {
            *kept = list.len() as u32;
        }
    }

    /// Adds a run's clusters to its batch, in one of the frame's poses.
    #[inline]
    pub(crate) fn add(&mut self, run: &Run, pose: u32) {
        let batch = run.batch as usize;
        if self.lists.len() <= batch {
            self.grow(batch + 1);
        }
        self.lists[batch].extend((0..run.clusters).map(|cluster| Cluster {
            pose,
            first_triangle: run.first_triangle + cluster * run.cluster_triangles,
        }));
    }

    #[cold]
    fn grow(&mut self, batches: usize) {
        self.lists.resize_with(batches, Vec::new);
        self.kept.resize(batches, 0);
        self.unchanged.resize(batches, 0);
    }
}
