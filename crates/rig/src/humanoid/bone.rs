//! The bones that humanoid rigs have in common.

use serde::{Deserialize, Serialize};

/// A bone of a person. Files and scripts see `LeftUpperArm` as `"leftUpperArm"`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[allow(missing_docs, reason = "each name says it all")]
#[rustfmt::skip]
pub enum Bone {
    Hips, Spine, Chest, UpperChest, Neck, Head,
    LeftShoulder, LeftUpperArm, LeftLowerArm, LeftHand,
    RightShoulder, RightUpperArm, RightLowerArm, RightHand,
    LeftUpperLeg, LeftLowerLeg, LeftFoot, LeftToes,
    RightUpperLeg, RightLowerLeg, RightFoot, RightToes,
    LeftThumb1, LeftThumb2, LeftThumb3,
    LeftIndex1, LeftIndex2, LeftIndex3,
    LeftMiddle1, LeftMiddle2, LeftMiddle3,
    LeftRing1, LeftRing2, LeftRing3,
    LeftLittle1, LeftLittle2, LeftLittle3,
    RightThumb1, RightThumb2, RightThumb3,
    RightIndex1, RightIndex2, RightIndex3,
    RightMiddle1, RightMiddle2, RightMiddle3,
    RightRing1, RightRing2, RightRing3,
    RightLittle1, RightLittle2, RightLittle3,
}

impl Bone {
    /// The bone that files call `name`.
    pub fn named(name: &str) -> Option<Self> {
        use serde::de::value::{Error, StrDeserializer};
        Self::deserialize(StrDeserializer::<Error>::new(name)).ok()
    }
}
