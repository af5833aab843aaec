//! Exchanges channels between two files that hold one skeleton.
//!
//! Names prove nothing: every Mixamo character has the same ones. So the bones' offsets must agree
//! too, which tests their axes and their lengths at once, in whatever pose the files were saved.

use std::collections::BTreeSet;

use glam::{Quat, Vec3, Vec4};

use super::pairing::{Partners, pair};
use super::{keys, measured, moved};
use crate::humanoid::LIMBS;
use crate::space::{is_within, lineage, parent, rotations};
use crate::{Bone, Channel, Clip, Property, Rig, Trs};

pub(super) struct Twins<'a> {
    source: &'a Rig,
    target: &'a Rig,
    partners: Partners,
    /// The factor on translations.
    ratio: f32,
    /// From the space of the topmost pairs' parent in the source to that in the target.
    turn: Quat,
    /// The factor on the scale of the topmost pairs, for files in different units.
    growth: f32,
}

impl<'a> Twins<'a> {
    /// Fails with how the skeletons differ.
    pub fn new(source: &'a Rig, target: &'a Rig) -> Result<Self, String> {
        let (ratio, turn, growth) = (1.0, Quat::IDENTITY, 1.0);
        if source.nodes == target.nodes {
            let partners = (0..source.nodes.len()).map(|node| (node, node)).collect();
            return Ok(Self { source, target, partners, ratio, turn, growth });
        }
        let partners = pair(source, target).ok_or("their skeletons differ")?;
        let mut twins = Self { source, target, partners, ratio, turn, growth };
        let misfits = twins.fit();
        if 4 * misfits.len() > twins.partners.len() || !twins.humanoids_agree(&misfits) {
            return Err("their bones have the same names but other axes or lengths".to_owned());
        }
        Ok(twins)
    }

    pub fn partner(&self, node: usize) -> Option<usize> {
        self.partners.get(&node).copied()
    }

    pub fn pairs(&self) -> impl Iterator<Item = (usize, usize)> {
        self.partners.iter().map(|(&from, &to)| (from, to))
    }

    fn is_top(&self, node: usize) -> bool {
        parent(self.source, node).is_none_or(|parent| !self.partners.contains_key(&parent))
    }

    /// Works out the conversions, and gives the source's nodes whose offsets disagree even so.
    fn fit(&mut self) -> Vec<usize> {
        let (source, target) = (self.source, self.target);
        let sliding: BTreeSet<usize> =
            moved(source).filter(|it| it.1 == Property::Translation).map(|it| it.0).collect();
        let (from, to) = (standing(source), standing(target));
        let offsets: Vec<(usize, Vec3, Vec3)> = (self.pairs())
            .filter(|&(a, _)| !self.is_top(a) && !sliding.contains(&a))
            .map(|(a, b)| (a, from[a].translation, to[b].translation))
            .collect();
        let mut ratios: Vec<f32> = offsets.iter().map(|it| it.2.length() / it.1.length()).collect();
        ratios.retain(|ratio| ratio.is_normal());
        ratios.sort_by(f32::total_cmp);
        self.ratio = ratios.get(ratios.len() / 2).map_or(1.0, |&ratio| near_one(ratio));

        let is_bone = |&(a, b): &(usize, usize)| source.nodes[a].is_bone || target.nodes[b].is_bone;
        let top = self.pairs().filter(|&(a, _)| self.is_top(a)).find(is_bone);
        if let Some((a, b)) = top {
            self.growth = near_one(to[b].scale.length() / from[a].scale.length());
            let turn = frame(target, b).inverse() * frame(source, a);
            let likeness = |turn: Quat| (turn * from[a].rotation).dot(to[b].rotation).abs();
            if likeness(turn) > likeness(Quat::IDENTITY) + 0.01 {
                self.turn = turn;
            }
        }

        let longest = offsets.iter().map(|it| it.2.length()).fold(0.0, f32::max);
        let misfits = offsets.into_iter().filter(|&(_, from, to)| {
            (from * self.ratio).distance(to) > 0.02 * to.length() + 0.005 * longest
        });
        misfits.map(|(node, ..)| node).collect()
    }

    /// Humanoids have a better way than channels that nearly fit, so they are held to more.
    fn humanoids_agree(&self, misfits: &[usize]) -> bool {
        let (source, target) = (self.source, self.target);
        let (Some(from), Some(to)) = (measured(source), measured(target)) else { return true };
        let Some(hips) = from.node(Bone::Hips) else { return true };
        // Offsets do not show how a bone is rolled about its own length; two bind poses do.
        let are_bound = !source.joints.is_empty() && !target.joints.is_empty();
        let agrees = |&bone: &Bone| {
            from.node(bone).zip(to.node(bone)).is_some_and(|(a, b)| {
                let is_alike = is_within(from.stance[a].rotation, to.stance[b].rotation, 3.0);
                self.partner(a) == Some(b) && !misfits.contains(&a) && (is_alike || !are_bound)
            })
        };
        let top = lineage(source, hips).filter_map(|it| Some((it, self.partner(it)?))).last();
        let faces_alike = top.is_some_and(|(a, b)| {
            let body = self.turn * frame(source, a).inverse() * from.model_from_body();
            is_within(body, frame(target, b).inverse() * to.model_from_body(), 45.0)
        });
        let loses_motion = moved(source).any(|(node, _)| {
            self.partner(node).is_none() && lineage(source, hips).any(|it| it == node)
        });
        LIMBS.as_flattened().iter().all(agrees) && faces_alike && !loses_motion
    }

    pub fn channels(&self, clip: &Clip) -> Vec<Channel> {
        let mut channels = Vec::with_capacity(clip.channels.len());
        for channel in clip.channels.iter().filter(|it| !matches!(it.property, Property::Morph(_)))
        {
            channels.extend(self.converted(channel.clone()));
        }
        // What a clip leaves alone is as its own file stores it, which the target's may not.
        let keyed: BTreeSet<_> = clip.channels.iter().map(|it| (it.node, it.property)).collect();
        for (a, b) in self.pairs().filter(|&(_, b)| self.target.nodes[b].is_bone) {
            let (from, to) = (self.source.nodes[a].rest, self.target.nodes[b].rest);
            let properties = [
                (Property::Translation, from.translation.extend(0.0), to.translation.extend(0.0)),
                (Property::Rotation, from.rotation.into(), to.rotation.into()),
            ];
            for (property, from, to) in properties {
                if !keyed.contains(&(a as u32, property)) {
                    let held = self.converted(keys::constant(a, property, from));
                    channels
                        .extend(held.filter(|it| it.values[0].distance(to) > 1e-3 * to.length()));
                }
            }
        }
        channels
    }

    /// Each conversion is linear, so it holds for the tangents of a spline too.
    fn converted(&self, mut channel: Channel) -> Option<Channel> {
        let node = channel.node as usize;
        channel.node = self.partner(node)? as u32;
        let (turn, growth) =
            if self.is_top(node) { (self.turn, self.growth) } else { (Quat::IDENTITY, 1.0) };
        for value in &mut channel.values {
            *value = match channel.property {
                Property::Translation => {
                    (turn * value.truncate() * self.ratio * growth).extend(0.0)
                }
                Property::Rotation => Vec4::from(turn * Quat::from_vec4(*value)),
                _ => *value * growth,
            };
        }
        channel.values.iter().all(|value| value.is_finite()).then_some(channel)
    }
}

fn near_one(ratio: f32) -> f32 {
    if ratio.is_normal() && (ratio - 1.0).abs() > 1e-4 { ratio } else { 1.0 }
}

fn standing(rig: &Rig) -> Vec<Trs> {
    measured(rig).map_or_else(|| rig.rest(), |humanoid| humanoid.stance.clone())
}

/// The rotation of a node's parent, in the model's space.
fn frame(rig: &Rig, node: usize) -> Quat {
    parent(rig, node).map_or(Quat::IDENTITY, |parent| rotations(rig, &rig.rest())[parent])
}
