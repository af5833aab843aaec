//! A rig, laid out for posing. One serves every entity that has the model.

use trefoil_rig::{Rig, SharedRig};
use wide::f32x4;

use super::affine::Affine;
use super::lanes::Layout;

/// What all poses of one rig share.
#[derive(Debug)]
pub struct Skeleton {
    rig: SharedRig,
    pub(super) layout: Layout,
    /// The pose that the file stores.
    pub(super) rest: Vec<f32x4>,
    /// The additive pose that changes nothing.
    pub(super) neutral: Vec<f32x4>,
    /// For each lane of each quad: its parent's index plus one, or zero.
    pub(super) parents: Vec<[u32; 4]>,
    /// For each joint: its node's index plus one, and `node_from_mesh`.
    pub(super) joints: Vec<(u32, Affine)>,
    /// For each joint: how far from the model's origin its vertices can get by turning alone.
    pub(super) reaches: Vec<f32>,
    pub(super) reach: f32,
}

/// The longest offset from its parent, and the greatest scale, that a node ever has.
#[derive(Clone, Copy)]
pub(super) struct Stretch {
    pub offset: f32,
    pub scale: f32,
}

impl Skeleton {
    /// Lays a rig out.
    pub fn new(rig: SharedRig) -> Self {
        let layout = Layout::new(rig.nodes.len(), rig.morphs.len());
        let morphs: Vec<f32> = rig.morphs.iter().map(|morph| morph.rest).collect();
        let mut parents = vec![[0; 4]; layout.quads];
        for (slot, node) in parents.as_flattened_mut().iter_mut().zip(&rig.nodes) {
            *slot = node.parent.map_or(0, |parent| parent + 1);
        }
        let reaches = reaches(&rig, &Stretch::at_rest(&rig));
        Self {
            layout,
            rest: layout.pose(&rig.rest(), &morphs),
            neutral: layout.pose(&[], &[]),
            parents,
            joints: rig.joints.iter().map(|it| (it.node + 1, it.node_from_mesh.into())).collect(),
            reach: reaches.iter().copied().fold(0.0, f32::max),
            reaches,
            rig,
        }
    }

    /// What it was made from.
    pub fn rig(&self) -> &SharedRig {
        &self.rig
    }
}

impl Stretch {
    pub fn at_rest(rig: &Rig) -> Vec<Self> {
        let of = |node: &trefoil_rig::Node| Self {
            offset: node.rest.translation.length(),
            scale: node.rest.scale.abs().max_element(),
        };
        rig.nodes.iter().map(of).collect()
    }
}

/// How far each joint's vertices are from the origin when its whole chain is pulled straight.
pub(super) fn reaches(rig: &Rig, stretches: &[Stretch]) -> Vec<f32> {
    let mut chains: Vec<Stretch> = Vec::with_capacity(stretches.len());
    for (node, own) in rig.nodes.iter().zip(stretches) {
        chains.push(node.parent.map_or(*own, |parent| {
            let Stretch { offset, scale } = chains[parent as usize];
            Stretch { offset: offset + scale * own.offset, scale: scale * own.scale }
        }));
    }
    let reach = |joint: &trefoil_rig::Joint| {
        let chain = chains[joint.node as usize];
        chain.offset + chain.scale * joint.reach
    };
    rig.joints.iter().map(reach).collect()
}

/// How much of a layer each node takes.
#[derive(Debug)]
pub struct Mask(pub(super) Vec<f32x4>);

impl Mask {
    /// `weight` is asked for each node, and gives 0 to 1. Morphs follow no bone, so no mask hides them.
    pub fn new(skeleton: &Skeleton, weight: impl Fn(usize) -> f32) -> Self {
        let mut groups = vec![f32x4::ONE; skeleton.layout.groups()];
        for node in 0..skeleton.rig.nodes.len() {
            groups[node / 4].as_mut_array()[node % 4] = weight(node);
        }
        Self(groups)
    }
}
