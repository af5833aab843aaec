//! Which nodes of a rig are which bones of a person.
//!
//! The limbs are found first, by name or else by shape. Their sides come from the way that the feet
//! point, not from labels. All other bones follow from the limbs.

mod bind;
mod bone;
mod corrections;
mod feet;
mod fingers;
mod limbs;
mod names;
mod report;
mod shape;
mod skeleton;
mod stance;
mod t_pose;
mod trunk;

use std::collections::BTreeMap;

use glam::{Mat3, Quat, Vec3};
use serde::{Deserialize, Serialize};

pub use bone::Bone;
pub(crate) use bone::{LIMBS, SHOULDERS, TOES};
pub use feet::{Foot, Pin, SolePoint};
pub(crate) use names::without_namespace;
pub use report::HumanoidReport;

use crate::{Rig, Trs};
use corrections::Fixed;
use skeleton::Skeleton;

/// The bones of a person in one rig, and how that person stands.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Humanoid {
    /// The node of each bone that the rig has. Those that are [`Bone::is_required`] are there.
    pub bones: BTreeMap<Bone, u32>,
    /// The level direction that it faces, in the model's space.
    pub forward: Vec3,
    /// From its soles towards its head, in the model's space.
    pub up: Vec3,
    /// From its soles to the top of its head when it stands straight, in the model's units.
    pub height: f32,
    /// Where the ground is, along `up`. Zero unless the model's origin is far from its soles.
    pub floor: f32,
    /// How far its back is from its middle: the height of its hips when it lies down.
    pub girth: f32,
    /// The left and the right.
    pub feet: [Foot; 2],
    /// The bind pose, standing on the floor: each node relative to its parent.
    pub stance: Vec<Trs>,
    /// The rotation of each bone's node, in the model's space, when the figure stands in an exact T:
    /// limbs and fingers straight, palms down. A mirrored node counts as scaled by −1 on every axis.
    pub t_pose: BTreeMap<Bone, Quat>,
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

/// The node of each bone found so far.
type Map = BTreeMap<Bone, usize>;

impl Humanoid {
    /// Finds the bones from names and structure, all in one skeleton. `Ok(None)` if the rig is no
    /// person, or if a correction leaves out a bone that every person has.
    ///
    /// # Errors
    ///
    /// A correction that cannot hold, as a clause.
    pub fn find(
        rig: &Rig,
        points: &[SkinnedPoint],
        corrections: &Corrections,
    ) -> Result<Option<Self>, String> {
        if corrections.iter().any(|(bone, name)| bone.is_required() && name.is_none()) {
            return Ok(None);
        }
        corrections::check_names(rig, corrections)?;
        let mut refusal = None;
        for skeleton in Skeleton::all(rig, points) {
            let Some(fixed) = corrections::resolve(&skeleton, corrections) else { continue };
            match map(&skeleton, points, &fixed) {
                Ok(bones) => match stance::measure(&skeleton, points, &bones) {
                    Some(humanoid) => return Ok(Some(humanoid)),
                    None => refusal = Some("these bones make no figure that stands".to_owned()),
                },
                Err(cause) => refusal = refusal.or(Some(cause)),
            }
        }
        if corrections.values().all(Option::is_none) {
            return Ok(None);
        }
        Err(refusal.unwrap_or_else(|| {
            "the nodes named are not in one skeleton with enough bones for a person".to_owned()
        }))
    }

    /// Turns a figure that has +Y up and faces +Z, with its left at +X, into the model's space.
    pub fn model_from_body(&self) -> Quat {
        let axes = Mat3::from_cols(self.up.cross(self.forward), self.up, self.forward);
        Quat::from_mat3(&axes).normalize()
    }

    /// The node of a bone, if the rig has it.
    pub fn node(&self, bone: Bone) -> Option<usize> {
        self.bones.get(&bone).map(|&node| node as usize)
    }
}

/// The bones of one skeleton, or why it is no person's.
fn map(skeleton: &Skeleton, points: &[SkinnedPoint], fixed: &Fixed) -> Result<Map, String> {
    let mut bones = limbs::find(skeleton, points, fixed);
    corrections::apply(fixed, &mut bones);
    corrections::require(&bones, LIMBS.as_flattened())?;
    corrections::check_chains(skeleton, &bones)?;
    trunk::find(skeleton, fixed, &mut bones);
    for side in 0..2 {
        limbs::find_shoulder_and_toes(skeleton, side, &mut bones);
        fingers::find(skeleton, side, &mut bones);
    }
    corrections::apply(fixed, &mut bones);
    corrections::drop_conflicts(skeleton, fixed, &mut bones);
    corrections::require(&bones, &[Bone::Hips, Bone::Head])?;
    corrections::check_chains(skeleton, &bones)?;
    Ok(bones)
}
