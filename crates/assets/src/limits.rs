//! The limits that every reader keeps to. Each checks them before it does the work, since instances
//! let a tiny file describe an enormous scene.

use crate::problem::{Problem, Result};

/// The most vertices and indices in a scene, with every instance and morph target counted.
const MAX_VERTICES: usize = 30_000_000;
/// The deepest nesting of nodes. The presenter's loader walks them recursively.
pub(crate) const MAX_DEPTH: usize = 512;

/// Counts the vertices or indices of a scene.
#[derive(Default)]
pub(crate) struct Tally(usize);

impl Tally {
    /// Adds so many copies of so many vertices.
    pub fn add(&mut self, vertices: usize, copies: usize) -> Result<()> {
        self.0 = self.0.saturating_add(vertices.saturating_mul(copies));
        if self.0 > MAX_VERTICES {
            return Err(Problem::too_large("vertices in its scene", MAX_VERTICES));
        }
        Ok(())
    }
}
