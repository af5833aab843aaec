//! The pose in which a skeleton was bound to its meshes. The stored pose may be any frame of a clip.
//!
//! Inverse bind matrices place the joints in their mesh's space, and nothing says where that space
//! lay in the model. It is taken to be where the stored pose has the skeleton's main joint.

use glam::{Mat3, Mat4, Quat, Vec3};

use super::SkinnedPoint;
use super::skeleton::greatest;
use crate::space::{is_within, lineage, nearest_axis, parent, rotation_of, skins};
use crate::{Joint, Rig};

pub(super) struct Bind {
    /// `model_from_node`, for every node of the rig.
    pub placed: Vec<Mat4>,
    /// The axes that the figure was modelled along.
    pub axes: Quat,
    /// Turns that would undo the stored pose of the main joint, the likeliest first. Empty if the
    /// stored pose is the bind pose.
    pub remedies: Vec<Quat>,
}

impl Bind {
    pub fn of(rig: &Rig, members: &[usize]) -> Self {
        let stored = rig.in_model_space(&rig.rest());
        let frame = lineage(rig, members[0]).find(|&node| !rig.nodes[node].is_bone);
        let frame = frame.map_or(Quat::IDENTITY, |node| rotation_of(stored[node]));
        let mut skins = skins(rig);
        skins.retain(|(_, joints)| members.binary_search(&(joints[0].node as usize)).is_ok());
        skins.sort_by_key(|(_, joints)| std::cmp::Reverse(joints.len()));

        let mut sizes = vec![1; rig.nodes.len()];
        for &node in members.iter().rev() {
            if let Some(parent) = parent(rig, node) {
                sizes[parent] += sizes[node];
            }
        }
        let main = skins.first().and_then(|&(holder, joints)| {
            let sound = joints.iter().filter(|joint| is_sound(joint));
            Some((holder, greatest(sound, |joint| sizes[joint.node as usize])?))
        });
        let Some((holder, main)) = main else {
            return Self { placed: stored, axes: frame, remedies: Vec::new() };
        };

        let model_from_mesh = stored[main.node as usize] * main.node_from_mesh;
        let placed = place(rig, &skins, model_from_mesh);
        let axes = rotation_of(model_from_mesh);
        let is_stored =
            |&node: &usize| is_within(rotation_of(placed[node]), rotation_of(stored[node]), 0.5);
        let squared = frame * square(frame.inverse() * axes);
        let remedies = if members.iter().all(is_stored) {
            Vec::new()
        } else if is_within(squared, axes, 0.05) {
            vec![Quat::IDENTITY]
        } else {
            vec![rotation_of(stored[holder]) * axes.inverse(), squared * axes.inverse()]
        };
        Self { placed, axes, remedies }
    }

    pub fn at(&self, node: usize) -> Vec3 {
        self.placed[node].w_axis.truncate()
    }
}

/// Where a vertex is in a pose.
pub(super) fn skin(rig: &Rig, point: &SkinnedPoint, model_from_node: &[Mat4]) -> Vec3 {
    let influences = point.joints.iter().zip(point.weights).filter(|(_, weight)| *weight > 0.0);
    influences
        .map(|(&joint, weight)| {
            let joint = &rig.joints[joint as usize];
            let local = joint.node_from_mesh.transform_point3(point.position);
            model_from_node[joint.node as usize].transform_point3(local) * weight
        })
        .sum()
}

/// The node that a vertex follows most.
pub(super) fn main_node(rig: &Rig, point: &SkinnedPoint) -> usize {
    let strongest = greatest(0..4, |index| point.weights[index]).unwrap_or(0);
    rig.joints[point.joints[strongest] as usize].node as usize
}

/// Some exporters write the identity for a joint that no vertex follows.
fn is_sound(joint: &Joint) -> bool {
    joint.node_from_mesh.determinant().is_normal()
        && (joint.reach > 0.0 || joint.node_from_mesh != Mat4::IDENTITY)
}

/// Each node where the largest skin that knows it has it, or else where its parent takes it. Skins
/// differ in their spaces, so each is tied in at its first joint.
fn place(rig: &Rig, skins: &[(usize, &[Joint])], model_from_first: Mat4) -> Vec<Mat4> {
    let mut bound = vec![Vec::new(); rig.nodes.len()];
    for (skin, (_, joints)) in skins.iter().enumerate() {
        for joint in joints.iter().filter(|joint| is_sound(joint)) {
            bound[joint.node as usize].push((skin, joint.node_from_mesh));
        }
    }
    let mut spaces = vec![None; skins.len()];
    spaces[0] = Some(model_from_first);
    let mut placed: Vec<Mat4> = Vec::with_capacity(bound.len());
    for (node, bound) in rig.nodes.iter().zip(&bound) {
        let known = bound.iter().find_map(|(skin, bind)| Some(spaces[*skin]? * bind.inverse()));
        let here = known.unwrap_or_else(|| {
            node.parent.map_or(Mat4::IDENTITY, |it| placed[it as usize]) * node.rest.matrix()
        });
        for &(skin, node_from_mesh) in bound {
            spaces[skin].get_or_insert(here * node_from_mesh);
        }
        placed.push(here);
    }
    placed
}

/// The nearest rotation that takes axes to axes.
fn square(rotation: Quat) -> Quat {
    let y = nearest_axis(rotation * Vec3::Y);
    let x = nearest_axis((rotation * Vec3::X).reject_from_normalized(y));
    Quat::from_mat3(&Mat3::from_cols(x, y, x.cross(y)))
}
