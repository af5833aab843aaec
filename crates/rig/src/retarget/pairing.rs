//! Pairs the nodes of two rigs by their paths, from the place where the hierarchies agree most. All
//! pairs hang together, so none reaches into a second skeleton.

use std::collections::{BTreeMap, BTreeSet};

use crate::humanoid::without_namespace;
use crate::space::{is_within, parent};
use crate::{Bone, Rig};

/// Of the nodes that share a name, this many are tried as the top of a skeleton.
const MOST_NAMESAKES: usize = 16;
/// This many places are tried in all.
const MOST_STARTS: usize = 256;

/// The target's node for each of the source's that has one.
pub(super) type Partners = BTreeMap<usize, usize>;

/// The largest pairing, if it has at least half of what the source moves or of the target's bones.
pub(super) fn pair(source: &Rig, target: &Rig) -> Option<Partners> {
    let [from, to] = [source, target].map(Tree::new);
    // An armature's object holds its file's units and axes, so it pairs only with its like.
    let can_pair = |a: usize, b: usize| {
        let (this, that) = (&source.nodes[a], &target.nodes[b]);
        let holds_bones = from.holds_bones(a) || to.holds_bones(b);
        let (here, there) = (this.rest, that.rest);
        let is_alike = is_within(here.rotation, there.rotation, 1.0)
            && here.scale.distance(there.scale) < 0.01 * here.scale.length();
        from.name(a) == to.name(b) && (this.is_bone || that.is_bone || !holds_bones || is_alike)
    };
    let grow = |start: (Option<usize>, Option<usize>)| {
        let (mut partners, mut open) = (Partners::new(), vec![start]);
        while let Some((above, over)) = open.pop() {
            for (name, these) in from.children.get(&above).into_iter().flatten() {
                let those = to.children.get(&over).and_then(|named| named.get(name));
                for (&a, &b) in these.iter().zip(those.into_iter().flatten()) {
                    if can_pair(a, b) {
                        partners.insert(a, b);
                        open.push((Some(a), Some(b)));
                    }
                }
            }
        }
        partners
    };

    let mut namesakes: BTreeMap<&str, Vec<usize>> = BTreeMap::new();
    for node in 0..target.nodes.len() {
        namesakes.entry(to.name(node)).or_default().push(node);
    }
    let mut starts = BTreeSet::new();
    for a in 0..source.nodes.len() {
        for &b in namesakes.get(from.name(a)).into_iter().flatten().take(MOST_NAMESAKES) {
            let (above, over) = (parent(source, a), parent(target, b));
            if can_pair(a, b) && above.zip(over).is_none_or(|(a, b)| !can_pair(a, b)) {
                starts.insert((above, over));
            }
        }
    }
    let mut is_keyed = vec![false; source.nodes.len()];
    for channel in source.clips.iter().flat_map(|clip| &clip.channels) {
        is_keyed[channel.node as usize] = true;
    }
    let keyed: Vec<usize> = (0..is_keyed.len()).filter(|&node| is_keyed[node]).collect();
    let hips = target.humanoid.as_ref().and_then(|humanoid| humanoid.node(Bone::Hips));
    let reached = |partners: &Partners| keyed.iter().filter(|it| partners.contains_key(it)).count();
    let best = starts.into_iter().take(MOST_STARTS).rev().map(grow).max_by_key(|partners| {
        (reached(partners), partners.values().any(|&node| Some(node) == hips), partners.len())
    })?;
    let is_bone = |node: usize| target.nodes[node].is_bone;
    let bones = (0..target.nodes.len()).filter(|&node| is_bone(node)).count();
    let is_enough = 2 * reached(&best) >= keyed.len()
        || 2 * best.values().filter(|&&node| is_bone(node)).count() > bones;
    is_enough.then_some(best)
}

/// A hierarchy, with the children of each node, and the roots, by name.
struct Tree<'a> {
    rig: &'a Rig,
    children: BTreeMap<Option<usize>, BTreeMap<&'a str, Vec<usize>>>,
    holders: BTreeSet<usize>,
}

impl<'a> Tree<'a> {
    fn new(rig: &'a Rig) -> Self {
        let mut tree = Self { rig, children: BTreeMap::new(), holders: BTreeSet::new() };
        for node in 0..rig.nodes.len() {
            let (name, above) = (tree.name(node), parent(rig, node));
            tree.children.entry(above).or_default().entry(name).or_default().push(node);
            tree.holders.extend(above.filter(|_| rig.nodes[node].is_bone));
        }
        tree
    }

    fn name(&self, node: usize) -> &'a str {
        without_namespace(&self.rig.nodes[node].name)
    }

    fn holds_bones(&self, node: usize) -> bool {
        self.holders.contains(&node)
    }
}
