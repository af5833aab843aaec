//! Finds the arms and legs, and tells left from right.

use glam::Vec3;

use super::bind::{main_node, skin};
use super::corrections::Fixed;
use super::names::Part;
use super::skeleton::{Skeleton, greatest};
use super::{Bone, LIMBS, Map, SHOULDERS, SkinnedPoint, TOES, shape};
use crate::space::cosine;

/// The nodes of a limb's upper part, lower part and end.
pub(super) type Limb = [usize; 3];

/// The bones of the limbs. If it is no person's skeleton, only what corrections could build on.
pub(super) fn find(skeleton: &Skeleton, points: &[SkinnedPoint], fixed: &Fixed) -> Map {
    let mut near = fixed.values().find_map(|&node| node);
    let is_insisted = near.is_some();
    let mut limbs = [0, 1, 2, 3].map(|index| {
        let limb = named(skeleton, index, near);
        near = near.or(limb.map(|limb| limb[0]));
        limb
    });
    let whole = match limbs {
        [Some(a), Some(b), Some(c), Some(d)] => Some([a, b, c, d]),
        _ => shape::find(skeleton),
    };
    if let Some(whole) = whole {
        if !is_insisted && is_on_all_fours(skeleton, &whole) {
            return Map::new();
        }
        limbs = sided(skeleton, points, whole).map(Some);
    }
    let found = LIMBS.into_iter().zip(limbs).filter_map(|(bones, nodes)| Some((bones, nodes?)));
    found.flat_map(|(bones, nodes)| bones.into_iter().zip(nodes)).collect()
}

/// The limb at an index of [`LIMBS`], by its names. The search starts at the knee or the elbow,
/// whose names are the least ambiguous.
fn named(skeleton: &Skeleton, index: usize, near: Option<usize>) -> Option<Limb> {
    let (uppers, lower, end) = match index {
        0 | 1 => ([Part::UpperLeg, Part::Leg], Part::LowerLeg, Part::Foot),
        _ => ([Part::UpperArm, Part::Arm], Part::LowerArm, Part::Hand),
    };
    let is = |node, part| skeleton.is(node, part) && skeleton.labels[node].side == Some(index % 2);
    let above = |node| skeleton.ancestors(node).take(6);
    let is_lower = |node| {
        let is_so_named = |node| {
            is(node, lower) || (is(node, uppers[1]) && above(node).any(|it| is(it, uppers[0])))
        };
        is_so_named(node) && !above(node).any(is_so_named)
    };
    // A knee or an elbow with nothing below it only corrects the skin.
    let lower = (skeleton.best(near, |node| is_lower(node) && skeleton.reach[node] > 0.0))
        .or_else(|| skeleton.best(near, is_lower))?;
    let upper = (uppers.into_iter())
        .find_map(|part| above(lower).filter(|&node| skeleton.is(node, part)).last())
        .or_else(|| above(lower).find(|&node| !skeleton.labels[node].is_helper))?;

    let is_real = |&node: &usize| !skeleton.labels[node].is_helper;
    let end = (skeleton.descendants(lower).into_iter().find(|&node| skeleton.is(node, end)))
        .or_else(|| skeleton.best(Some(lower), |node| is(node, end)))
        .or_else(|| {
            let below = skeleton.chain(lower).split_off(1);
            below.iter().copied().find(is_real).or(below.last().copied())
        })?;
    let hand = skeleton.children[end].iter().copied().find(|&node| {
        skeleton.labels[end].is_wrist && skeleton.is(node, Part::Hand) && skeleton.matters(node)
    });
    Some([upper, lower, hand.unwrap_or(end)])
}

/// Whether the back is level and the forelimbs reach the ground.
fn is_on_all_fours(skeleton: &Skeleton, limbs: &[Limb; 4]) -> bool {
    let [hips, feet, shoulders, hands] = [(0, 0), (0, 2), (2, 0), (2, 2)]
        .map(|(pair, joint)| skeleton.middle(limbs[pair][joint], limbs[pair + 1][joint]));
    let (legs, arms) = (feet - hips, hands - shoulders);
    let stands = cosine(shoulders - hips, -legs) < 0.6
        && cosine(arms, legs) > 0.6
        && arms.length() > 0.6 * legs.length();
    // A lizard's limbs spread as a person's might, so only the model's own up tells them apart.
    let leg = skeleton.at(limbs[0][0]).distance(skeleton.at(limbs[0][2]));
    let sprawls = cosine(shoulders - hips, Vec3::Y).abs() < 0.5
        && -legs.y > 0.15 * leg
        && (hands.y - feet.y).abs() < -0.5 * legs.y;
    stands || sprawls
}

/// The limbs with the left ones first, as seen from where the feet point. Labels can be wrong, and a
/// mirrored model turns all of them wrong, so they count only when the feet say nothing.
fn sided(skeleton: &Skeleton, points: &[SkinnedPoint], mut limbs: [Limb; 4]) -> [Limb; 4] {
    let across = |limbs: &[Limb; 4], pair: usize| {
        skeleton.at(limbs[pair][0]) - skeleton.at(limbs[pair + 1][0])
    };
    if across(&limbs, 0).dot(across(&limbs, 2)) < 0.0 {
        limbs.swap(2, 3);
    }
    let ankles = skeleton.middle(limbs[0][2], limbs[1][2]);
    let up = skeleton.middle(limbs[0][0], limbs[1][0]) - ankles;
    let forward = across(&limbs, 0).cross(up).normalize_or_zero();

    let ahead = |foot: usize| {
        let on_foot =
            |point: &&SkinnedPoint| skeleton.is_under(main_node(skeleton.rig, point), foot);
        let place = |point| skin(skeleton.rig, point, &skeleton.bind.placed);
        let joints = skeleton.descendants(foot).into_iter().map(|node| skeleton.at(node));
        let all = joints.chain(points.iter().filter(on_foot).map(place));
        let along = all.map(|point| (point - skeleton.at(foot)).dot(forward));
        let (back, front) = along.fold((0.0, 0.0), |(a, b), it| (it.min(a), it.max(b)));
        back + front
    };
    let lead = (ahead(limbs[0][2]) + ahead(limbs[1][2])) / up.length();
    let is_swapped = match skeleton.labels[limbs[0][0]].side {
        Some(side) if lead.abs() < 0.1 => side == 1,
        None if lead.abs() < 0.02 => forward.dot(Vec3::Z) < 0.0,
        _ => lead < 0.0,
    };
    if is_swapped {
        limbs.swap(0, 1);
        limbs.swap(2, 3);
    }
    limbs
}

/// Adds the collarbone and the toes of one side, if it has them.
pub(super) fn find_shoulder_and_toes(skeleton: &Skeleton, side: usize, bones: &mut Map) {
    let (arm, other_arm) = (bones[&LIMBS[2 + side][0]], bones[&LIMBS[3 - side][0]]);
    let own = skeleton.ancestors(arm).take_while(|&node| !skeleton.is_under(other_arm, node));
    let own: Vec<usize> = own.filter(|&node| !skeleton.labels[node].is_helper).collect();
    let is_attached = bones.get(&Bone::Hips).is_some_and(|&hips| skeleton.is_under(arm, hips));
    let shoulder = if is_attached {
        greatest(own.into_iter().rev(), |node| skeleton.is(node, Part::Shoulder))
    } else {
        skeleton.best(Some(arm), |node| {
            skeleton.is(node, Part::Shoulder)
                && skeleton.labels[node].side == skeleton.labels[arm].side
                && !skeleton.is_under(node, arm)
        })
    };
    bones.extend(shoulder.map(|node| (SHOULDERS[side], node)));

    let foot = bones[&LIMBS[side][2]];
    let named = skeleton.descendants(foot).into_iter().filter(|&it| skeleton.is(it, Part::Toes));
    let toes = greatest(named, |node| skeleton.matters(node)).or_else(|| {
        // A child in the foot's own place only holds its scale.
        let is_apart = |&node: &usize| {
            skeleton.at(node).distance(skeleton.at(foot))
                > 1e-3 * skeleton.reach[bones[&LIMBS[side][0]]]
        };
        let next = skeleton.chain(foot).into_iter().skip(1).find(is_apart);
        next.filter(|&node| !skeleton.labels[node].is_helper && skeleton.matters(node))
    });
    bones.extend(toes.map(|node| (TOES[side], node)));
}
