//! Finds the hips, the spine, the neck and the head, once the limbs are known.

use super::corrections::Fixed;
use super::names::Part;
use super::skeleton::{Skeleton, greatest};
use super::{Bone, LIMBS, Map};

/// Adds the bones of the trunk, or none if there is no head.
pub(super) fn find(skeleton: &Skeleton, fixed: &Fixed, bones: &mut Map) -> Option<()> {
    let given = |bone| fixed.get(&bone).copied().flatten();
    let [left_leg, right_leg, left_arm, right_arm] = LIMBS.map(|limb| bones[&limb[0]]);
    let head = given(Bone::Head).or_else(|| head(skeleton, [left_arm, right_arm]))?;
    let mut column: Vec<usize> = skeleton.ancestors(head).collect();
    column.reverse();
    let index_of = |node: Option<usize>| column.iter().position(|&it| Some(it) == node);
    let holder = |a, b| index_of(skeleton.fork(a, b).and_then(|it| skeleton.fork(it, head)));
    let (pelvis, shoulders) =
        (skeleton.middle(left_leg, right_leg), skeleton.middle(left_arm, right_arm));
    let from_pelvis = |index: usize| skeleton.at(column[index]).distance(pelvis);
    let leg = skeleton.at(left_leg).distance(skeleton.at(bones[&Bone::LeftFoot]));

    // The hips are what carries both the legs and the spine, whatever is called so. In a control
    // rig nothing does, and then they are the joint nearest to the legs.
    let hips = index_of(given(Bone::Hips)).or_else(|| {
        let Some(fork) = holder(left_leg, right_leg).filter(|&it| from_pelvis(it) < 0.7 * leg)
        else {
            return greatest(0..column.len(), |index| -from_pelvis(index));
        };
        // 3ds Max hangs the thighs from the first bone of the spine.
        let is_hips = |index: usize| skeleton.is(column[index], Part::Hips);
        Some(if fork > 0 && !is_hips(fork) && is_hips(fork - 1) { fork - 1 } else { fork })
    })?;
    let is_below_shoulders =
        |&index: &usize| (skeleton.at(column[index]) - shoulders).dot(pelvis - shoulders) > 0.0;
    let mut chest = (holder(left_arm, right_arm).filter(|&index| index > hips))
        .or_else(|| (hips..column.len()).rfind(is_below_shoulders))
        .unwrap_or(hips);
    // It also hangs the collarbones from the neck.
    while chest > hips && skeleton.is(column[chest], Part::Neck) {
        chest -= 1;
    }

    let is_real = |node: &usize| !skeleton.labels[*node].is_helper;
    let mut spine: Vec<usize> = column[hips + 1..=chest].iter().copied().filter(is_real).collect();
    if spine.len() > 1 && skeleton.is(spine[0], Part::Hips) {
        spine.remove(0);
    }
    if spine.len() > 3 {
        spine = vec![spine[0], spine[spine.len() / 2], spine[spine.len() - 1]];
    }
    bones.extend([(Bone::Hips, column[hips]), (Bone::Head, head)]);
    bones.extend([Bone::Spine, Bone::Chest, Bone::UpperChest].into_iter().zip(spine));
    // Character Creator has no neck but its twist bones.
    let necks = column[chest + 1..].iter().copied();
    let neck =
        greatest(necks, |it| (skeleton.is(it, Part::Neck), is_real(&it), skeleton.load[it] > 0.0));
    bones.extend(neck.map(|node| (Bone::Neck, node)));
    Some(())
}

fn head(skeleton: &Skeleton, arms: [usize; 2]) -> Option<usize> {
    let chest = skeleton.fork(arms[0], arms[1]);
    let is_head = |node| skeleton.is(node, Part::Head) && skeleton.labels[node].side.is_none();
    let named = skeleton.best(Some(arms[0]), |node| is_head(node) && skeleton.matters(node));
    if let Some(head) =
        named.filter(|&it| !skeleton.labels[arms[0]].deforms || skeleton.labels[it].deforms)
    {
        return Some(head);
    }
    // Rigify numbers its spine up to the head, and hangs the arms elsewhere.
    let is_spine = |node| skeleton.is(node, Part::Spine) && skeleton.labels[node].deforms;
    let last = skeleton.members.iter().copied().rfind(|&node| is_spine(node));
    if let Some(last) = last.filter(|&last| !skeleton.is_under(arms[0], last)) {
        return Some(last);
    }

    let chest = chest?;
    let shoulders = skeleton.middle(arms[0], arms[1]);
    let below = skeleton.ancestors(chest).next().map_or(shoulders, |node| skeleton.at(node));
    let rise = |node: usize| (skeleton.at(node) - shoulders).dot(shoulders - below);
    let branches = skeleton.children[chest].iter().copied();
    let branches = branches.filter(|&top| arms.iter().all(|&arm| !skeleton.is_under(arm, top)));
    let neck = greatest(branches, |top| {
        let highest = skeleton.descendants(top).into_iter().map(rise).fold(rise(top), f32::max);
        (skeleton.matters(top), skeleton.is(top, Part::Neck), highest)
    })?;

    // The head is where the face and the hair branch, or else the last bone that is no mere tip.
    let mut chain = skeleton.chain(neck);
    chain
        .retain(|&node| node == neck || !skeleton.labels[node].is_helper && skeleton.matters(node));
    let forks = chain.iter().copied().skip(1).find(|&node| skeleton.children[node].len() > 1);
    let load = skeleton.total_load[neck];
    let fleshy = || chain.iter().copied().skip(1).find(|&node| skeleton.load[node] > 0.1 * load);
    let tips = usize::from(load == 0.0 && chain.len() > 2);
    forks.or_else(fleshy).or(Some(chain[chain.len() - 1 - tips]))
}
