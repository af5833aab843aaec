//! Finds a scene's skeletons, and which of them are copies of another.
//!
//! A copy is known by its structure and its pose. Names only break ties between nodes that those
//! cannot tell apart, and rule out a doubtful match: no bone is ever looked up by one.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use glam::Mat4;

use super::{Tree, names};

/// Each skeleton is compared with each other, so beyond this many none is taken for a copy.
const MAX_COMPARED: usize = 512;
/// How many nodes are tried as the counterpart of one.
const MAX_TRIED: usize = 256;

/// Bones that hang together, or that one skin binds.
pub(super) struct Skeleton {
    /// Its bones that have no bone above them.
    pub tops: Vec<usize>,
    pub bones: Vec<usize>,
}

/// A scene's skeletons, the largest first.
pub(super) struct Skeletons {
    pub all: Vec<Skeleton>,
    /// By node: the skeleton that it is a bone of, or hangs from.
    pub of_node: Vec<Option<usize>>,
    /// By node: the same, or else the only skeleton below the nearest node that has any below it.
    owner: Vec<Option<usize>>,
}

/// A skeleton that another could stand in for.
pub(super) struct Copy {
    pub skeleton: usize,
    pub original: usize,
    /// The original's node for each of the copy's that has one.
    pub counterparts: BTreeMap<usize, usize>,
}

impl Skeletons {
    pub fn find(tree: &Tree) -> Self {
        let nodes = &tree.scene.nodes;
        let mut top: Vec<Option<usize>> = Vec::with_capacity(nodes.len());
        for (index, node) in nodes.iter().enumerate() {
            top.push(node.parent.and_then(|it| top[it]).or(node.is_bone.then_some(index)));
        }
        // Feet and IK targets often hang beside the hips, and only a skin ties them together.
        let mut tied: Vec<usize> = (0..nodes.len()).collect();
        let leader = |tied: &[usize], mut node: usize| {
            while tied[node] != node {
                node = tied[node];
            }
            node
        };
        for skin in &tree.scene.skins {
            let tops = skin.joints.iter().filter_map(|&joint| top[joint]);
            let leaders: BTreeSet<usize> = tops.map(|top| leader(&tied, top)).collect();
            leaders.iter().for_each(|&node| tied[node] = leaders.first().copied().unwrap_or(node));
        }
        let mut by_leader: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
        for bone in (0..nodes.len()).filter(|&node| nodes[node].is_bone) {
            by_leader.entry(leader(&tied, top[bone].unwrap_or(bone))).or_default().push(bone);
        }
        let mut all: Vec<Skeleton> = (by_leader.into_values())
            .map(|bones| {
                let tops = bones.iter().copied().filter(|&bone| top[bone] == Some(bone)).collect();
                Skeleton { tops, bones }
            })
            .collect();
        all.sort_by_key(|skeleton| Reverse(skeleton.bones.len()));

        let mut of_node = vec![None; nodes.len()];
        // `Some(None)` is a node above several skeletons.
        let mut above: Vec<Option<Option<usize>>> = vec![None; nodes.len()];
        for (index, skeleton) in all.iter().enumerate() {
            for &top in &skeleton.tops {
                tree.subtree(top).into_iter().for_each(|node| of_node[node] = Some(index));
                for node in tree.lineage(top) {
                    above[node] =
                        Some(above[node].unwrap_or(Some(index)).filter(|&it| it == index));
                }
            }
        }
        let mut owner: Vec<Option<usize>> = Vec::with_capacity(nodes.len());
        for (node, above) in nodes.iter().zip(above) {
            owner.push(above.unwrap_or_else(|| node.parent.and_then(|parent| owner[parent])));
        }
        Self { all, of_node, owner }
    }

    /// Whether a node belongs to this skeleton and to no other: a bone, or its armature.
    pub fn owns(&self, skeleton: usize, node: usize) -> bool {
        self.owner[node] == Some(skeleton)
    }

    /// The skeleton that a node's skin binds.
    pub fn bound_by(&self, tree: &Tree, node: usize) -> Option<usize> {
        self.of_node[tree.scene.skins[tree.scene.nodes[node].skin?].joints[0]]
    }

    /// The skeletons that lie exactly on another, which is no copy itself, and that `accept` takes.
    pub fn copies(&self, tree: &Tree, accept: impl Fn(&Copy) -> bool) -> Vec<Copy> {
        if !(2..=MAX_COMPARED).contains(&self.all.len()) {
            return Vec::new();
        }
        let mut owned = vec![Vec::new(); self.all.len()];
        for (node, owner) in self.owner.iter().enumerate() {
            owner.iter().for_each(|&owner| owned[owner].push(node));
        }
        let (mut originals, mut copies) = (Vec::<usize>::new(), Vec::new());
        for skeleton in 0..self.all.len() {
            let mut matches = originals.iter().filter_map(|&original| {
                Matcher::new(tree, self, skeleton, original).run(&owned[original])
            });
            match matches.find(&accept) {
                Some(copy) => copies.push(copy),
                None => originals.push(skeleton),
            }
        }
        copies
    }
}

/// Lays one skeleton on another.
struct Matcher<'a> {
    tree: &'a Tree<'a>,
    skeletons: &'a Skeletons,
    /// How far apart two nodes can be and still be one (m).
    tolerance: f32,
    copy: Copy,
    taken: BTreeSet<usize>,
    /// Whether a bone is elsewhere than its namesake, as in a body of other proportions.
    differs: bool,
}

impl<'a> Matcher<'a> {
    fn new(tree: &'a Tree, skeletons: &'a Skeletons, skeleton: usize, original: usize) -> Self {
        let bones = &skeletons.all[original].bones;
        let reach = bones.iter().map(|&bone| tree.position(bone).distance(tree.position(bones[0])));
        let tolerance = reach.fold(1.0e-3, f32::max) * 1.0e-3;
        let copy = Copy { skeleton, original, counterparts: BTreeMap::new() };
        Self { tree, skeletons, tolerance, copy, taken: BTreeSet::new(), differs: false }
    }

    fn run(mut self, candidates: &[usize]) -> Option<Copy> {
        let Skeleton { tops, bones } = &self.skeletons.all[self.copy.skeleton];
        for &top in tops.iter().take(MAX_TRIED) {
            if !self.copy.counterparts.contains_key(&top) {
                let counterpart = self.counterpart(top, candidates, usize::MAX)?;
                let (node, counterpart) = self.climb(top, counterpart);
                self.descend(node, counterpart);
            }
        }
        let pairs = || bones.iter().filter_map(|&it| Some((it, *self.copy.counterparts.get(&it)?)));
        // A copy may have some bones of its own, for hair or a cape. One or two can match by chance.
        let is_most = pairs().count() * 4 >= bones.len() * 3;
        let is_sure =
            pairs().count() > 2 || pairs().all(|(one, other)| self.are_namesakes(one, other));
        (is_most && is_sure && !self.differs).then_some(self.copy)
    }

    /// The highest pair of ancestors that are still alike, such as the two armatures.
    fn climb(&self, node: usize, counterpart: usize) -> (usize, usize) {
        let pairs = self.tree.lineage(node).zip(self.tree.lineage(counterpart));
        let alike = pairs.take_while(|&(one, other)| {
            self.skeletons.owns(self.copy.skeleton, one)
                && self.skeletons.owns(self.copy.original, other)
                && !self.copy.counterparts.contains_key(&one)
                && self.can_pair(one, other)
        });
        alike.last().unwrap_or((node, counterpart))
    }

    fn descend(&mut self, node: usize, counterpart: usize) {
        let tree = self.tree;
        self.copy.counterparts.insert(node, counterpart);
        self.taken.insert(counterpart);
        let mut waiting = vec![(node, counterpart)];
        while let Some((node, counterpart)) = waiting.pop() {
            let others = &tree.children[counterpart];
            let mut strays = Vec::new();
            for &child in &tree.children[node] {
                if let Some(other) = self.counterpart(child, others, MAX_TRIED) {
                    self.copy.counterparts.insert(child, other);
                    self.taken.insert(other);
                    waiting.push((child, other));
                } else if tree.scene.nodes[child].is_bone {
                    strays.push(child);
                }
            }
            let mut free = others.iter().take(MAX_TRIED).filter(|it| !self.taken.contains(it));
            self.differs |=
                free.any(|&it| strays.iter().any(|&stray| self.are_namesakes(stray, it)));
        }
    }

    /// Of the first `most` candidates that lie where `node` does, the one that is most like it.
    fn counterpart(&self, node: usize, candidates: &[usize], most: usize) -> Option<usize> {
        let Tree { scene, children, .. } = self.tree;
        let has_child_on = |other: usize, child: usize| {
            children[other].iter().take(MAX_TRIED).any(|&it| self.coincide(child, it))
        };
        let fitting = candidates.iter().take(most).copied().filter(|&it| self.can_pair(node, it));
        fitting.take(MAX_TRIED).min_by_key(|&other| {
            let shared = children[node].iter().take(8).filter(|&&it| has_child_on(other, it));
            let is_same_kind = scene.nodes[node].is_bone == scene.nodes[other].is_bone;
            Reverse((shared.count(), is_same_kind, self.are_namesakes(node, other)))
        })
    }

    fn can_pair(&self, one: usize, other: usize) -> bool {
        let nodes = &self.tree.scene.nodes;
        self.coincide(one, other)
            && nodes[one].mesh.is_none()
            && nodes[other].mesh.is_none()
            && !self.taken.contains(&other)
    }

    fn coincide(&self, one: usize, other: usize) -> bool {
        let placed = &self.tree.model_from_node;
        are_alike(&placed[one], &placed[other], self.tolerance)
    }

    fn are_namesakes(&self, one: usize, other: usize) -> bool {
        let [one, other] = [one, other].map(|node| self.tree.scene.nodes[node].name.as_str());
        let (first, second) = (names::stem(one), names::stem(other));
        !one.is_empty() && (first == second || first == other || one == second)
    }
}

/// Whether two transforms differ by no more than rounding, and `tolerance` in their translations.
pub(super) fn are_alike(one: &Mat4, other: &Mat4, tolerance: f32) -> bool {
    one.w_axis.abs_diff_eq(other.w_axis, tolerance)
        && (0..3).all(|it| one.col(it).abs_diff_eq(other.col(it), one.col(it).length() * 2.0e-3))
}
