//! Plays one rig's clips on another. The result is an ordinary clip of the target.

mod figure;
mod ground;
mod keys;
mod morphs;
mod pairing;
mod puppet;
mod recorder;
mod transfer;
mod twins;

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::{Bone, Clip, Humanoid, Property, Rig};
use morphs::Morphs;
use transfer::Transfer;
use twins::Twins;

/// A way from one rig to another, worked out once for all clips.
pub struct Retargeting<'a> {
    source: &'a Rig,
    target: &'a Rig,
    way: Way<'a>,
    morphs: Morphs,
}

enum Way<'a> {
    Channels(Twins<'a>),
    Poses(Box<Transfer<'a>>),
    MorphsOnly,
}

/// What a retargeting leaves out, on either side.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct RetargetReport {
    /// Whether channels are exchanged as they are.
    pub same_skeleton: bool,
    /// Nodes and morphs that the source's clips move, to no effect on the target.
    pub unused: Vec<String>,
    /// Joints that move the target's vertices, and that nothing in the source moves.
    pub undriven: Vec<String>,
    /// Bones that only the source has.
    pub only_in_source: Vec<Bone>,
    /// Bones that only the target has.
    pub only_in_target: Vec<Bone>,
}

impl<'a> Retargeting<'a> {
    /// Rigs with the same skeleton exchange channels as they are; other humanoids exchange poses.
    /// Morphs go by name in either case.
    ///
    /// # Errors
    ///
    /// Why the two have nothing in common, as a clause.
    pub fn new(source: &'a Rig, target: &'a Rig) -> Result<Self, String> {
        let twins = Twins::new(source, target);
        let morphs = Morphs::new(source, target, |node| twins.as_ref().ok()?.partner(node));
        let moves_nodes = || moved(source).any(|(_, it)| !matches!(it, Property::Morph(_)));
        let way = match (twins, measured(source), measured(target)) {
            (Ok(twins), ..) => Way::Channels(twins),
            (_, Some(from), Some(to)) => {
                Way::Poses(Box::new(Transfer::new((source, from), (target, to))))
            }
            _ if !morphs.is_empty() && !moves_nodes() => Way::MorphsOnly,
            (Err(cause), from, to) => {
                let who = match (from, to) {
                    (None, None) => "neither is a humanoid",
                    (None, _) => "the source of the clips is no humanoid",
                    _ => "the model is no humanoid",
                };
                return Err(format!("{cause}, and {who}"));
            }
        };
        Ok(Self { source, target, way, morphs })
    }

    /// A clip of the source as a clip of the target, with the same duration.
    pub fn clip(&self, clip: &Clip) -> Clip {
        let mut channels = match &self.way {
            _ if clip.channels.is_empty() => Vec::new(),
            Way::Channels(twins) => twins.channels(clip),
            Way::Poses(transfer) => transfer.channels(clip),
            Way::MorphsOnly => Vec::new(),
        };
        channels.extend(self.morphs.channels(clip));
        Clip { name: clip.name.clone(), duration: clip.duration, channels }
    }

    /// What is not mapped, over all the source's clips.
    pub fn report(&self) -> RetargetReport {
        let (source, target) = (self.source, self.target);
        let (read, driven) = match &self.way {
            Way::Channels(twins) => twins.pairs().unzip(),
            Way::Poses(transfer) => (transfer.read(), transfer.driven()),
            Way::MorphsOnly => Default::default(),
        };
        let name = |rig: &Rig, node: usize| rig.nodes[node].name.clone();
        let unused = moved(source).filter_map(|(node, property)| match property {
            Property::Morph(index) => self.morphs.unmatched(source, node, index),
            _ => (!read.contains(&node)).then(|| name(source, node)),
        });
        let undriven = (target.joints.iter())
            .filter(|joint| joint.reach > 0.0)
            .map(|joint| joint.node as usize)
            .filter(|node| target.nodes[*node].is_bone && !driven.contains(node));
        let has = |rig: &Rig, bone| rig.humanoid.as_ref().map(|it| it.bones.contains_key(&bone));
        let only_in = |this, other| {
            let is_alone =
                |&bone: &Bone| has(this, bone).zip(has(other, bone)) == Some((true, false));
            Bone::ALL.into_iter().filter(is_alone).collect()
        };
        RetargetReport {
            same_skeleton: matches!(self.way, Way::Channels(_)),
            unused: Vec::from_iter(BTreeSet::from_iter(unused)),
            undriven: Vec::from_iter(BTreeSet::from_iter(undriven.map(|it| name(target, it)))),
            only_in_source: only_in(source, target),
            only_in_target: only_in(target, source),
        }
    }
}

/// The node and the property of each channel that changes in the course of its clip.
fn moved(rig: &Rig) -> impl Iterator<Item = (usize, Property)> {
    let channels = rig.clips.iter().flat_map(|clip| &clip.channels);
    channels.filter(|channel| keys::varies(channel)).map(|it| (it.node as usize, it.property))
}

/// Its map, unless that was not made by [`Humanoid::find`] and so has no stance.
fn measured(rig: &Rig) -> Option<&Humanoid> {
    rig.humanoid.as_ref().filter(|humanoid| humanoid.stance.len() == rig.nodes.len())
}
