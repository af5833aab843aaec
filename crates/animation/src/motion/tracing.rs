//! Follows single nodes through a clip, without posing the rest.

use trefoil_core::glam::{Mat4, Quat, Vec3};
use trefoil_rig::{Channel, Clip, Property, Rig, Trs};

pub(super) struct Tracer<'a> {
    rig: &'a Rig,
    /// By node.
    channels: Vec<Vec<&'a Channel>>,
}

impl<'a> Tracer<'a> {
    pub fn new(rig: &'a Rig, clip: &'a Clip) -> Self {
        let mut channels = vec![Vec::new(); rig.nodes.len()];
        clip.channels.iter().for_each(|channel| channels[channel.node as usize].push(channel));
        Self { rig, channels }
    }

    /// A node, its parent, and so on.
    pub fn chain(&self, node: u32) -> impl Iterator<Item = u32> {
        std::iter::successors(Some(node), |&node| self.rig.nodes[node as usize].parent)
    }

    /// Those of its channels that have more than one key.
    pub fn moving(&self, node: u32) -> impl Iterator<Item = &'a Channel> {
        self.channels[node as usize].iter().copied().filter(|channel| channel.times.len() > 1)
    }

    pub fn local(&self, node: u32, time: f32) -> Trs {
        let mut local = self.rig.nodes[node as usize].rest;
        for channel in &self.channels[node as usize] {
            local.set(channel.property, channel.sample(time));
        }
        local
    }

    /// `model_from_node`; the identity for no node.
    pub fn placed(&self, node: Option<u32>, time: f32) -> Mat4 {
        let chain = node.into_iter().flat_map(|node| self.chain(node));
        chain.fold(Mat4::IDENTITY, |below, node| self.local(node, time).matrix() * below)
    }
}

/// A matrix's rotation, or none if it has flattened space. A mirror is taken to be through the origin.
pub(crate) fn rotation_of(matrix: Mat4) -> Quat {
    let matrix = matrix * Mat4::from_scale(Vec3::splat(matrix.determinant().signum()));
    let rotation = matrix.to_scale_rotation_translation().1.normalize();
    if rotation.is_finite() { rotation } else { Quat::IDENTITY }
}

pub(super) fn is_placement(channel: &Channel) -> bool {
    matches!(channel.property, Property::Translation | Property::Rotation)
}
