//! A humanoid map as people read it.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::{Bone, Humanoid};
use crate::Rig;

/// What was mapped in one rig, and what was not.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct HumanoidReport {
    /// The name of each bone's node.
    pub bones: BTreeMap<Bone, String>,
    /// The bones that were not found.
    pub missing: Vec<Bone>,
    /// The joints that move vertices and are none of the bones.
    pub unmapped: Vec<String>,
}

impl Humanoid {
    /// The map by name, for the rig that it was found in.
    pub fn report(&self, rig: &Rig) -> HumanoidReport {
        let name = |node: u32| rig.nodes[node as usize].name.clone();
        let mut loose: BTreeSet<u32> = (rig.joints.iter())
            .filter(|joint| joint.reach > 0.0 && rig.nodes[joint.node as usize].is_bone)
            .map(|joint| joint.node)
            .collect();
        loose.retain(|node| self.bones.values().all(|mapped| mapped != node));
        HumanoidReport {
            bones: self.bones.iter().map(|(&bone, &node)| (bone, name(node))).collect(),
            missing: Bone::ALL.into_iter().filter(|bone| !self.bones.contains_key(bone)).collect(),
            unmapped: loose.into_iter().map(name).collect(),
        }
    }
}
