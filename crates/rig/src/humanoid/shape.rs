//! Finds limbs by shape alone, for skeletons whose names say nothing: two pairs of chains that
//! mirror each other, the lower of which hangs straight down from the trunk.

use glam::Vec3;

use super::limbs::Limb;
use super::skeleton::{Skeleton, greatest};
use crate::space::{cosine, parent};

/// Hair, skirts and feathers make many pairs. Limbs are among the longest.
const MOST_BRANCHES: usize = 32;
const MOST_PAIRS: usize = 64;

/// Two chains of one length from one node.
struct Pair {
    fork: usize,
    chains: [Vec<usize>; 2],
    length: f32,
}

/// Two legs and two arms, with their sides in any order.
pub(super) fn find(skeleton: &Skeleton) -> Option<[Limb; 4]> {
    let pairs = pairs(skeleton);
    let bodies = pairs.iter().flat_map(|legs| {
        pairs.iter().filter_map(move |arms| Some((body(skeleton, legs, arms)?, legs, arms)))
    });
    let best = greatest(bodies, |(limbs, legs, arms)| {
        (has_fingers(skeleton, limbs[2][2]), legs.length + arms.length)
    });
    best.map(|(limbs, ..)| limbs)
}

fn pairs(skeleton: &Skeleton) -> Vec<Pair> {
    let mut pairs = Vec::new();
    let parents = skeleton.members.iter().filter_map(|&node| parent(skeleton.rig, node));
    for fork in parents.collect::<std::collections::BTreeSet<_>>() {
        let mut tops = skeleton.children[fork].clone();
        tops.retain(|&top| skeleton.matters(top) && !skeleton.labels[top].is_helper);
        tops.sort_by(|&a, &b| skeleton.reach[b].total_cmp(&skeleton.reach[a]));
        tops.truncate(MOST_BRANCHES);
        for (index, &a) in tops.iter().enumerate() {
            for &b in tops[index + 1..].iter() {
                let length = skeleton.reach[a];
                if skeleton.reach[b] > 0.85 * length {
                    let chains = [a, b].map(|top| skeleton.chain(top));
                    if chains.iter().all(|chain| chain.len() >= 3) {
                        pairs.push(Pair { fork, chains, length });
                    }
                }
            }
        }
    }
    pairs.sort_by(|a, b| b.length.total_cmp(&a.length));
    pairs.truncate(MOST_PAIRS);
    pairs
}

/// The limbs, if these pairs stand to each other as legs and arms do.
fn body(skeleton: &Skeleton, legs: &Pair, arms: &Pair) -> Option<[Limb; 4]> {
    let middle = |pair: &Pair| skeleton.middle(pair.chains[0][0], pair.chains[1][0]);
    let up = (middle(arms) - middle(legs)).try_normalize()?;
    // Legs may hang from a pelvis that is a branch of the spine's root, though not from a long one:
    // the fingers of one hand stand to those of the other as legs do to arms.
    let root = skeleton.fork(legs.fork, arms.fork)?;
    let is_neck = |&node: &usize| {
        let tip = skeleton.chain(node).pop().unwrap_or(node);
        arms.chains.iter().all(|chain| chain[0] != node)
            && (skeleton.at(tip) - skeleton.at(arms.fork)).dot(up) > 0.0
    };
    let [a, b] = [leg(skeleton, &legs.chains[0], up)?, leg(skeleton, &legs.chains[1], up)?];
    let across = skeleton.at(a[0]) - skeleton.at(b[0]);
    let [c, d] = [arm(skeleton, &arms.chains[0])?, arm(skeleton, &arms.chains[1])?];
    // Among the many branches of a tree, some always stand roughly as limbs do.
    let pelvis = skeleton.middle(a[0], b[0]);
    let normal = across.reject_from_normalized(up).try_normalize()?;
    let mirrors = |this: Limb, that: Limb| {
        let at = |node: usize| skeleton.at(node) - pelvis;
        let slack = 0.15 * at(this[0]).distance(at(this[2]));
        (0..3).all(|joint| at(this[joint]).reflect(normal).distance(at(that[joint])) < slack)
    };
    let is_person = root != arms.fork
        && skeleton.at(root).distance(skeleton.at(legs.fork)) < 1.5 * legs.length
        && mirrors(a, b)
        && mirrors(c, d)
        && cosine(across, skeleton.at(c[0]) - skeleton.at(d[0])).abs() > 0.9
        && cosine(across, up).abs() < 0.3
        && (0.3..3.0).contains(&(arms.length / legs.length))
        && skeleton.children[arms.fork].iter().any(is_neck);
    is_person.then_some([a, b, c, d])
}

/// A leg starts where its chain turns down, and ends at the first bend near the ground.
fn leg(skeleton: &Skeleton, chain: &[usize], up: Vec3) -> Option<Limb> {
    let step = |index: usize| skeleton.at(chain[index + 1]) - skeleton.at(chain[index]);
    let last = chain.len() - 1;
    let hip = (0..last).find(|&index| {
        cosine(step(index), -up) > 0.7 && step(index).length() > 0.12 * skeleton.reach[chain[0]]
    })?;
    let drop = |index: usize| (skeleton.at(chain[hip]) - skeleton.at(chain[index])).dot(up);
    let ankle = (hip + 2..=last).find(|&index| {
        let bends = index == last || cosine(step(index - 1), step(index)) < 0.98;
        drop(index) > 0.65 * drop(last) && bends
    })?;
    let is_upright = cosine(skeleton.at(chain[hip]) - skeleton.at(chain[ankle]), up) > 0.8;
    halved(skeleton, &chain[hip..=ankle]).filter(|_| is_upright)
}

/// An arm ends where fingers branch. Without fingers, it is the two longest bones in a row.
fn arm(skeleton: &Skeleton, chain: &[usize]) -> Option<Limb> {
    let is_hand = |index: usize| {
        has_fingers(skeleton, chain[index])
            && skeleton.reach[chain[index]] < 0.4 * skeleton.reach[chain[0]]
    };
    if let Some(hand) = (2..chain.len()).find(|&index| is_hand(index)) {
        // Twist bones come in twos, so an odd bone is the collarbone.
        return halved(skeleton, &chain[hand % 2..=hand]);
    }
    let length = |a: usize, b: usize| skeleton.at(a).distance(skeleton.at(b));
    let limbs = chain.windows(3).map(|it| [it[0], it[1], it[2]]);
    greatest(limbs, |[upper, lower, end]| length(upper, lower).min(length(lower, end)))
}

fn has_fingers(skeleton: &Skeleton, node: usize) -> bool {
    skeleton.children[node].iter().filter(|&&child| skeleton.reach[child] > 0.0).count() >= 2
}

/// A chain's ends, and the joint nearest to its middle.
fn halved(skeleton: &Skeleton, chain: &[usize]) -> Option<Limb> {
    let [first, between @ .., last] = chain else { return None };
    let middle = skeleton.middle(*first, *last);
    let joint = greatest(between.iter().copied(), |node| -skeleton.at(node).distance(middle))?;
    Some([*first, joint, *last])
}
