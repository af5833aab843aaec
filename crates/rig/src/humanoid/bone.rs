//! The bones that humanoid rigs have in common.

use std::fmt;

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

use Bone::*;

/// The upper part, lower part and end of the left leg, the right leg, the left arm and the right arm.
pub(crate) const LIMBS: [[Bone; 3]; 4] = [
    [LeftUpperLeg, LeftLowerLeg, LeftFoot],
    [RightUpperLeg, RightLowerLeg, RightFoot],
    [LeftUpperArm, LeftLowerArm, LeftHand],
    [RightUpperArm, RightLowerArm, RightHand],
];

/// Left, then right.
pub(crate) const SHOULDERS: [Bone; 2] = [LeftShoulder, RightShoulder];
/// Left, then right.
pub(crate) const TOES: [Bone; 2] = [LeftToes, RightToes];

impl Bone {
    /// Each comes after its [`Bone::parent`].
    #[rustfmt::skip]
    pub const ALL: [Self; 52] = [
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
    ];

    /// The bone that files call `name`.
    pub fn named(name: &str) -> Option<Self> {
        use serde::de::value::{Error, StrDeserializer};
        Self::deserialize(StrDeserializer::<Error>::new(name)).ok()
    }

    /// The bone that it hangs from in a body. A rig's nodes may hang otherwise.
    pub fn parent(self) -> Option<Self> {
        Some(match (self, self.as_finger()) {
            (Hips, _) => return None,
            (LeftUpperLeg | RightUpperLeg, _) => Hips,
            (LeftShoulder | RightShoulder, _) => UpperChest,
            (_, Some((side, _, 0))) => LIMBS[2 + side][2],
            _ => Self::ALL[self as usize - 1],
        })
    }

    /// Whether every humanoid has it.
    pub fn is_required(self) -> bool {
        matches!(self, Hips | Head) || LIMBS.as_flattened().contains(&self)
    }

    /// By side (left is 0), finger (the thumb is 0) and joint (the knuckle is 0).
    pub(crate) fn finger(side: usize, finger: usize, joint: usize) -> Self {
        Self::ALL[LeftThumb1 as usize + 15 * side + 3 * finger + joint]
    }

    /// The inverse of [`Bone::finger`].
    pub(crate) fn as_finger(self) -> Option<(usize, usize, usize)> {
        let index = (self as usize).checked_sub(LeftThumb1 as usize)?;
        Some((index / 15, index / 3 % 5, index % 3))
    }

    /// Its parent, its parent's parent, and so on to the hips.
    pub(crate) fn ancestors(self) -> impl Iterator<Item = Self> {
        std::iter::successors(self.parent(), |bone| bone.parent())
    }
}

/// As files write it.
impl fmt::Display for Bone {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}
