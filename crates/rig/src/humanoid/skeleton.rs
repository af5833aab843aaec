//! One skeleton of a rig, laid out for searching. Bones of two skeletons never meet here.

use glam::Vec3;

use super::SkinnedPoint;
use super::bind::Bind;
use super::names::{Label, Part};
use crate::Rig;
use crate::space::{is_under, lineage, skins};

/// Hips, a head and three joints a limb.
const FEWEST_NODES: usize = 14;
/// The search compares nodes in pairs, so it has limits.
const MOST_NODES: usize = 4096;
const MOST_SKELETONS: usize = 32;

/// Lists are by the rig's node, and say nothing of those that are not members.
pub(super) struct Skeleton<'a> {
    pub rig: &'a Rig,
    /// Parents first.
    pub members: Vec<usize>,
    pub children: Vec<Vec<usize>>,
    pub labels: Vec<Label>,
    /// How many vertices follow the node.
    pub load: Vec<f32>,
    /// How many follow it and its descendants.
    pub total_load: Vec<f32>,
    /// The length of the longest chain below the node.
    pub reach: Vec<f32>,
    pub bind: Bind,
    has_load: bool,
}

impl<'a> Skeleton<'a> {
    /// The skeletons that could be a person's, the one with most vertices first.
    pub fn all(rig: &'a Rig, points: &[SkinnedPoint]) -> impl Iterator<Item = Self> + use<'a> {
        let mut load = vec![0.0; rig.nodes.len()];
        for point in points {
            for (&joint, weight) in point.joints.iter().zip(point.weights) {
                load[rig.joints[joint as usize].node as usize] += weight;
            }
        }
        let mut groups = groups(rig);
        groups.retain(|members| (FEWEST_NODES..=MOST_NODES).contains(&members.len()));
        let total = |members: &[usize]| members.iter().map(|&node| load[node]).sum::<f32>();
        groups.sort_by_cached_key(|members| std::cmp::Reverse(total(members) as u64));
        groups.truncate(MOST_SKELETONS);
        groups.into_iter().map(move |members| Self::new(rig, members, load.clone()))
    }

    fn new(rig: &'a Rig, members: Vec<usize>, mut load: Vec<f32>) -> Self {
        let count = rig.nodes.len();
        let is_member = |node: usize| members.binary_search(&node).is_ok();
        // A rigid mesh loads the bone that holds it.
        for (index, node) in rig.nodes.iter().enumerate().rev() {
            if let Some(parent) = node.parent.filter(|_| !is_member(index) && !node.is_bone) {
                load[parent as usize] += std::mem::take(&mut load[index]);
            }
        }
        let bind = Bind::of(rig, &members);
        let mut labels = vec![Label::default(); count];
        let mut children = vec![Vec::new(); count];
        let (mut total_load, mut reach) = (load.clone(), vec![0.0_f32; count]);
        for &node in members.iter().rev() {
            labels[node] = Label::of(&rig.nodes[node].name);
            if let Some(parent) = rig.nodes[node].parent.map(|parent| parent as usize) {
                children[parent].insert(0, node);
                total_load[parent] += total_load[node];
                let length = bind.at(node).distance(bind.at(parent));
                reach[parent] = reach[parent].max(length + reach[node]);
            }
        }
        let has_load = members.iter().any(|&node| load[node] > 0.0);
        Self { rig, members, children, labels, load, total_load, reach, bind, has_load }
    }

    /// Where a node is in the bind pose.
    pub fn at(&self, node: usize) -> Vec3 {
        self.bind.at(node)
    }

    pub fn middle(&self, a: usize, b: usize) -> Vec3 {
        self.at(a).midpoint(self.at(b))
    }

    pub fn is(&self, node: usize, part: Part) -> bool {
        self.labels[node].part == Some(part)
    }

    /// Whether moving it moves a vertex. Without a mesh, any node might.
    pub fn matters(&self, node: usize) -> bool {
        !self.has_load || self.total_load[node] > 0.0
    }

    /// Nearest first.
    pub fn ancestors(&self, node: usize) -> impl Iterator<Item = usize> + use<'a> {
        lineage(self.rig, node).skip(1)
    }

    /// Whether `node` is `top` or descends from it.
    pub fn is_under(&self, node: usize, top: usize) -> bool {
        is_under(self.rig, node, top)
    }

    /// Parents first.
    pub fn descendants(&self, top: usize) -> Vec<usize> {
        let mut found = self.children[top].clone();
        let mut next = 0;
        while let Some(&node) = found.get(next) {
            found.extend(&self.children[node]);
            next += 1;
        }
        found
    }

    /// The lowest node that both are under.
    pub fn fork(&self, mut a: usize, mut b: usize) -> Option<usize> {
        while a != b {
            (a, b) = (a.min(b), self.rig.nodes[a.max(b)].parent? as usize);
        }
        Some(a)
    }

    /// `top`, and the nodes of the longest way down from it. Controls are a last resort.
    pub fn chain(&self, top: usize) -> Vec<usize> {
        let next = |&node: &usize| {
            greatest(self.children[node].iter().copied(), |child| {
                let length = self.at(child).distance(self.at(node)) + self.reach[child];
                (self.matters(child), !self.labels[child].is_helper, length)
            })
        };
        std::iter::successors(Some(top), next).collect()
    }

    /// Of the members that pass a test, the likeliest to be a real bone of the body that `near` is
    /// in. A bone that is split in two gives its upper half.
    pub fn best(&self, near: Option<usize>, test: impl Fn(usize) -> bool) -> Option<usize> {
        greatest(self.members.iter().copied().filter(|&node| test(node)), |node| {
            let kinship = near.and_then(|near| self.fork(node, near));
            (self.matters(node), self.labels[node].deforms, kinship)
        })
    }
}

/// The first item with the greatest key.
pub(super) fn greatest<T: Copy, K: PartialOrd>(
    items: impl IntoIterator<Item = T>,
    key: impl Fn(T) -> K,
) -> Option<T> {
    let keyed = items.into_iter().map(|item| (key(item), item));
    keyed.reduce(|best, next| if next.0 > best.0 { next } else { best }).map(|(_, item)| item)
}

/// The nodes of each skeleton: bones that are joined by parenthood or by a skin, with the empties
/// among and below them. A file of clips alone may mark no bones, and then every node counts.
fn groups(rig: &Rig) -> Vec<Vec<usize>> {
    let count = rig.nodes.len();
    let mut holds_mesh = vec![false; count];
    for part in &rig.parts {
        holds_mesh[part.node as usize] = true;
    }
    let is_unmarked = !rig.nodes.iter().any(|node| node.is_bone);
    let mut inside = vec![false; count];
    let mut leaders: Vec<usize> = (0..count).collect();
    for (index, node) in rig.nodes.iter().enumerate() {
        let parent = node.parent.map(|parent| parent as usize).filter(|&parent| inside[parent]);
        inside[index] = is_unmarked || node.is_bone || (parent.is_some() && !holds_mesh[index]);
        leaders[index] = parent.map_or(index, |parent| leaders[parent]);
    }
    let leader = |leaders: &mut [usize], mut node: usize| {
        while leaders[node] != node {
            leaders[node] = leaders[leaders[node]];
            node = leaders[node];
        }
        node
    };
    for (_, joints) in skins(rig) {
        for pair in joints.windows(2) {
            let [a, b] = [0, 1].map(|index| leader(&mut leaders, pair[index].node as usize));
            leaders[a.max(b)] = a.min(b);
        }
    }
    let mut groups = vec![Vec::new(); count];
    for node in (0..count).filter(|&node| inside[node]) {
        groups[leader(&mut leaders, node)].push(node);
    }
    groups
}
