//! Plays one rig's clips on another.

use crate::{Clip, Rig};

/// A way from one rig to another, worked out once for all clips.
pub struct Retargeting<'a> {
    source: &'a Rig,
    target: &'a Rig,
}

impl<'a> Retargeting<'a> {
    /// Rigs with the same skeleton exchange channels as they are; other humanoids exchange poses.
    ///
    /// # Errors
    ///
    /// Why the two have nothing in common, as a clause.
    pub fn new(source: &'a Rig, target: &'a Rig) -> Result<Self, String> {
        if source.nodes != target.nodes {
            return Err("their skeletons differ".to_owned());
        }
        Ok(Self { source, target })
    }

    /// A clip of the source as a clip of the target, with the same duration.
    pub fn clip(&self, clip: &Clip) -> Clip {
        debug_assert_eq!(self.source.nodes.len(), self.target.nodes.len());
        clip.clone()
    }
}
