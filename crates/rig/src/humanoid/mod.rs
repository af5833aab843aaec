//! Which nodes of a rig are which bones of a person.

mod bone;

use std::collections::BTreeMap;

use glam::Vec3;
use serde::{Deserialize, Serialize};

pub use bone::Bone;

use crate::Rig;

/// The bones of a person in one rig, and how that person stands.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Humanoid {
    /// The node of each bone that the rig has.
    pub bones: BTreeMap<Bone, u32>,
    /// The level direction that it faces, in the model's space.
    pub forward: Vec3,
    /// From its soles to the top of its head when it stands straight, in the model's units.
    pub height: f32,
}

/// A vertex of a model, for finding its soles and its height.
#[derive(Clone, Copy, Debug)]
pub struct SkinnedPoint {
    /// In its mesh's space.
    pub position: Vec3,
    /// Indices into [`Rig::joints`].
    pub joints: [u32; 4],
    /// They sum to one.
    pub weights: [f32; 4],
}

/// Corrections to a humanoid map: the name of each bone's node, or `None` to leave the bone out.
pub type Corrections = BTreeMap<Bone, Option<String>>;

impl Humanoid {
    /// Finds the bones from names and structure. `Ok(None)` if the rig is no person.
    ///
    /// # Errors
    ///
    /// A correction that cannot hold, as a clause.
    pub fn find(
        _rig: &Rig,
        _points: &[SkinnedPoint],
        _corrections: &Corrections,
    ) -> Result<Option<Self>, String> {
        Ok(None)
    }
}
