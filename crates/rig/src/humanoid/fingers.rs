//! Finds the fingers of a hand: by name, and else by their places. Their labels' sides are ignored.

use super::names::Part;
use super::skeleton::{Skeleton, greatest};
use super::{Bone, LIMBS, Map};

/// Adds the joints of one side's fingers.
pub(super) fn find(skeleton: &Skeleton, side: usize, bones: &mut Map) {
    let [_, forearm, hand] = LIMBS[2 + side].map(|bone| bones[&bone]);
    // A thumb may hang from the forearm, and a hand from the root.
    let mut nodes = skeleton.descendants(hand);
    nodes.extend(skeleton.descendants(forearm));
    let mut knuckles = [0, 1, 2, 3, 4].map(|finger| {
        let named = nodes.iter().copied().filter(|&node| skeleton.is(node, Part::Finger(finger)));
        greatest(named, |node| (skeleton.matters(node), skeleton.labels[node].deforms))
    });

    let has_names = knuckles.iter().any(Option::is_some);
    let mut others = skeleton.children[hand].clone();
    others.retain(|&top| {
        let is_finger = skeleton.is(top, Part::SomeFinger)
            || (!has_names
                && skeleton.children[hand].len() > 1
                && !skeleton.labels[top].is_helper
                && skeleton.reach[top] > 0.0);
        let is_taken = knuckles.iter().flatten().any(|&it| skeleton.is_under(it, top));
        is_finger && !is_taken && skeleton.matters(top)
    });
    let distance = |a: usize, b: usize| skeleton.at(a).distance(skeleton.at(b));
    if !has_names && others.len() > 1 {
        knuckles[0] = greatest(others.iter().copied(), |top| -distance(top, hand));
        others.retain(|&top| Some(top) != knuckles[0]);
    }
    let thumb = knuckles[0].unwrap_or(hand);
    others.sort_by(|&a, &b| distance(a, thumb).total_cmp(&distance(b, thumb)));
    for (free, top) in knuckles[1..].iter_mut().filter(|it| it.is_none()).zip(others) {
        *free = Some(top);
    }

    for (finger, knuckle) in knuckles.into_iter().enumerate() {
        let chain = knuckle.map(|top| skeleton.chain(top)).unwrap_or_default();
        let joints = chain.into_iter().filter(|&node| !skeleton.labels[node].is_helper);
        bones.extend((0..3).map(|joint| Bone::finger(side, finger, joint)).zip(joints));
    }
}
