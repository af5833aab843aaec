//! Arithmetic on hierarchies that both finding and retargeting need.

use glam::{Mat3, Mat4, Quat, Vec3};

use crate::{Joint, Rig, Trs};

/// A node, its parent, and so on to the root.
pub(crate) fn lineage(rig: &Rig, node: usize) -> impl Iterator<Item = usize> + use<'_> {
    std::iter::successors(Some(node), |&node| parent(rig, node))
}

pub(crate) fn parent(rig: &Rig, node: usize) -> Option<usize> {
    rig.nodes[node].parent.map(|parent| parent as usize)
}

/// Whether `node` is `top` or descends from it.
pub(crate) fn is_under(rig: &Rig, node: usize, top: usize) -> bool {
    lineage(rig, node).find(|&above| above <= top) == Some(top)
}

/// The joints of each skin, with the node of a mesh that uses it.
pub(crate) fn skins(rig: &Rig) -> Vec<(usize, &[Joint])> {
    let mut parts = rig.parts.clone();
    parts.sort_by_key(|part| part.first_joint);
    parts.dedup_by_key(|part| part.first_joint);
    let ends = parts.iter().skip(1).map(|part| part.first_joint as usize).chain([rig.joints.len()]);
    (parts.iter().zip(ends))
        .map(|(part, end)| (part.node as usize, &rig.joints[part.first_joint as usize..end]))
        .filter(|(holder, joints)| joints.iter().any(|joint| joint.node as usize != *holder))
        .collect()
}

/// The rotation in a transform. A mirror counts as a negative scale on all three axes, which
/// commutes with everything, so these rotations compose as their transforms do.
pub(crate) fn rotation_of(matrix: Mat4) -> Quat {
    let axes = Mat3::from_mat4(matrix) * matrix.determinant().signum();
    let x = axes.x_axis.normalize_or(Vec3::X);
    let z = x.cross(axes.y_axis).try_normalize().unwrap_or_else(|| x.any_orthonormal_vector());
    Quat::from_mat3(&Mat3::from_cols(x, z.cross(x), z)).normalize()
}

/// What the signs of a scale add to [`rotation_of`]: nothing, or a half turn.
pub(crate) fn flip(scale: Vec3) -> Quat {
    match scale.is_negative_bitmask() {
        0b001 | 0b110 => Quat::from_xyzw(1.0, 0.0, 0.0, 0.0),
        0b010 | 0b101 => Quat::from_xyzw(0.0, 1.0, 0.0, 0.0),
        0b100 | 0b011 => Quat::from_xyzw(0.0, 0.0, 1.0, 0.0),
        _ => Quat::IDENTITY,
    }
}

/// The rotation of each node of a pose, in the model's space.
pub(crate) fn rotations(rig: &Rig, pose: &[Trs]) -> Vec<Quat> {
    let mut turned: Vec<Quat> = Vec::with_capacity(pose.len());
    for (node, local) in rig.nodes.iter().zip(pose) {
        let local = local.rotation * flip(local.scale);
        turned.push(node.parent.map_or(local, |parent| turned[parent as usize] * local));
    }
    turned
}

/// The shortest turn from one direction to another; none if either has no length.
pub(crate) fn swing(from: Vec3, to: Vec3) -> Quat {
    match (from.try_normalize(), to.try_normalize()) {
        (Some(from), Some(to)) => Quat::from_rotation_arc(from, to),
        _ => Quat::IDENTITY,
    }
}

/// The cosine of the angle between two directions; zero if either has no length.
pub(crate) fn cosine(a: Vec3, b: Vec3) -> f32 {
    a.normalize_or_zero().dot(b.normalize_or_zero())
}

/// Whether two rotations differ by less than some degrees.
pub(crate) fn is_within(a: Quat, b: Quat, degrees: f32) -> bool {
    (a.inverse() * b).xyz().length() < libm::sinf(degrees.to_radians() / 2.0)
}

/// Rises from 0 at `from` to 1 at `to`.
pub(crate) fn ramp(value: f32, from: f32, to: f32) -> f32 {
    ((value - from) / (to - from)).clamp(0.0, 1.0)
}

/// The one of the six half axes that is nearest to a direction.
pub(crate) fn nearest_axis(direction: Vec3) -> Vec3 {
    let index = direction.abs().max_position();
    Vec3::AXES[index] * direction[index].signum()
}
