//! Stands a mapped skeleton on the floor in its bind pose, and measures it.

use glam::{Mat4, Quat, Vec3};

use super::bind::{main_node, skin};
use super::feet::{Foot, Vertex};
use super::skeleton::Skeleton;
use super::{Bone, Humanoid, LIMBS, Map, SkinnedPoint, t_pose};
use crate::Trs;
use crate::space::{cosine, flip, is_within, nearest_axis, parent, rotation_of};

/// `None` if the bones have no extent.
pub(super) fn measure(
    skeleton: &Skeleton,
    points: &[SkinnedPoint],
    bones: &Map,
) -> Option<Humanoid> {
    let (rig, bind) = (skeleton.rig, &skeleton.bind);
    let at = |bone: Bone| skeleton.at(bones[&bone]);
    let [up, forward] = directions(skeleton, bones)?;
    let leg = LIMBS[0].windows(2).map(|pair| at(pair[0]).distance(at(pair[1]))).sum::<f32>();

    let mut owners = vec![None; rig.nodes.len()];
    for (&bone, &node) in bones {
        owners[node] = Some(bone);
    }
    for node in 0..owners.len() {
        owners[node] = owners[node].or_else(|| owners[parent(rig, node)?]);
    }
    let vertices: Vec<Vertex> = (points.iter())
        .filter_map(|point| {
            let bone = owners[main_node(rig, point)]?;
            Some(Vertex { point, bone, at: skin(rig, point, &bind.placed) })
        })
        .collect();
    let sorted = |test: fn(Bone) -> bool, axis: Vec3| {
        let chosen = vertices.iter().filter(|vertex| test(vertex.bone));
        let mut along: Vec<f32> = chosen.map(|vertex| vertex.at.dot(axis)).collect();
        along.sort_by(f32::total_cmp);
        along
    };

    let feet =
        [0, 1].map(|side| Foot::measure(skeleton, bones, &vertices, side, [up, forward], leg));
    let soles = feet[0].lowest(&bind.placed, up).min(feet[1].lowest(&bind.placed, up));
    // A bare skeleton's head is as tall as a grown person's.
    let crown = sorted(|bone| bone <= Bone::Head, up).pop().unwrap_or(f32::MIN);
    let head = at(Bone::Head).dot(up);
    let height = if crown > head { crown - soles } else { (head - soles) * 1.14 };
    // The outermost tenths are left out: they may be a cape or a tail.
    let depths = sorted(|bone| bone < Bone::Neck, forward);
    let girth = match depths.len() {
        0 => 0.065 * height,
        count => (depths[count - 1 - count / 10] - depths[count / 10]) / 2.0,
    };
    if !(leg.is_normal() && height.is_normal() && height > 0.0 && girth.is_finite()) {
        return None;
    }

    let mut humanoid = Humanoid {
        bones: bones.iter().map(|(&bone, &node)| (bone, node as u32)).collect(),
        forward,
        up,
        height,
        floor: if soles.abs() < 0.03 * height { 0.0 } else { soles },
        girth: girth.min(0.5 * leg),
        feet,
        stance: rig.rest(),
        t_pose: Default::default(),
    };
    let upright = bind.remedies.iter().find(|&&turn| (turn * up).y > 0.99);
    if let Some(&turn) = upright.or(bind.remedies.last()) {
        let pelvis = at(Bone::LeftUpperLeg).midpoint(at(Bone::RightUpperLeg));
        let base = pelvis + up * (soles - pelvis.dot(up));
        restore(skeleton, &mut humanoid, turn, base);
    }
    let is_finite = |it: &Trs| it.translation.is_finite() && it.rotation.is_finite();
    humanoid.t_pose = t_pose::of(rig, &humanoid);
    humanoid.stance.iter().all(is_finite).then_some(humanoid)
}

/// Up and forward. People are modelled along axes, though their joints do not lie quite along them.
fn directions(skeleton: &Skeleton, bones: &Map) -> Option<[Vec3; 2]> {
    let at = |limb: usize, joint: usize| skeleton.at(bones[&LIMBS[limb][joint]]);
    let axes = skeleton.bind.axes;
    let squared = |direction: Vec3, least_cosine: f32| {
        let mut axis = [axes * nearest_axis(axes.inverse() * direction), nearest_axis(direction)];
        // An exact axis of the model is better than one that has been through rotations.
        if axis[0].abs_diff_eq(axis[1], 1e-3) {
            axis[0] = axis[1];
        }
        let near = axis.into_iter().find(|&axis| cosine(axis, direction) > least_cosine);
        near.or(direction.try_normalize())
    };
    let up = squared(at(2, 0) + at(3, 0) - at(0, 2) - at(1, 2), 0.7)?;
    let left = at(0, 0) - at(1, 0) + at(2, 0) - at(3, 0);
    let forward = squared(left.cross(up), 0.98)?.reject_from_normalized(up).try_normalize()?;
    Some([up, forward])
}

/// Puts the bind pose in the place of a stored pose that is another. `base` is the point between its
/// soles, and `turn` stands it up.
fn restore(skeleton: &Skeleton, humanoid: &mut Humanoid, turn: Quat, base: Vec3) {
    let (rig, bind) = (skeleton.rig, &skeleton.bind);
    let exact = |it: Vec3| Some(nearest_axis(it)).filter(|axis| axis.abs_diff_eq(it, 1e-3));
    for direction in [&mut humanoid.up, &mut humanoid.forward] {
        *direction = exact(turn * *direction).unwrap_or(turn * *direction);
    }
    // The stored pose has moved the figure a little, or else it is meant to stand elsewhere.
    let kept = |offset: Vec3, share: f32| match offset.length() > share * humanoid.height {
        true => offset,
        false => Vec3::ZERO,
    };
    let rise = base.project_onto_normalized(humanoid.up);
    let home = kept(base - rise, 0.5) + kept(rise, 0.35);
    humanoid.floor = home.dot(humanoid.up);
    let moved = Mat4::from_rotation_translation(turn, home - turn * base);

    let is_member = |node: &usize| skeleton.members.binary_search(node).is_ok();
    for &node in &skeleton.members {
        let above = parent(rig, node);
        let parent_from_model = above.map_or(Mat4::IDENTITY, |it| bind.placed[it].inverse());
        let moved = if above.as_ref().is_some_and(is_member) { Mat4::IDENTITY } else { moved };
        let local = parent_from_model * moved * bind.placed[node];
        let stance = &mut humanoid.stance[node];
        let rotation = rotation_of(local) * flip(stance.scale).inverse();
        let translation = local.w_axis.truncate();
        // What differs only by rounding stays as stored, and needs no channel to hold it.
        if !is_within(rotation, stance.rotation, 0.02) {
            stance.rotation = rotation;
        }
        if translation.distance(stance.translation) > 1e-4 * translation.length() {
            stance.translation = translation;
        }
    }
}
