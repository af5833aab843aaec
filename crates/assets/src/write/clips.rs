//! Writes clips as animations that keep their names and durations.

use std::borrow::Cow;
use std::collections::BTreeMap;

use glam::{Vec3, Vec4};
use serde_json::{Value, json};
use trefoil_rig::{Channel, Clip, Interpolation, Property};

use super::Writer;
use super::document::Usage;

/// The channels and samplers of one animation.
#[derive(Default)]
struct Animation {
    channels: Vec<Value>,
    samplers: Vec<Value>,
    /// The index of each sampler, which channels that hold the same value share.
    known: BTreeMap<(usize, usize, &'static str), usize>,
}

impl Writer<'_> {
    pub(super) fn clips(&mut self) {
        // An animation must drive a node.
        if self.scene.nodes.is_empty() {
            return;
        }
        for clip in &self.scene.clips {
            let mut animation = Animation::default();
            let mut morphs: BTreeMap<u32, Vec<_>> = BTreeMap::new();
            for channel in self.channels(clip) {
                match channel.property {
                    Property::Morph(_) => morphs.entry(channel.node).or_default().push(channel),
                    _ => self.transform(&channel, &mut animation),
                }
            }
            for channels in morphs.values() {
                self.weights(channels, &mut animation);
            }
            let mut json = json!({ "name": clip.name });
            (json["channels"], json["samplers"]) =
                (animation.channels.into(), animation.samplers.into());
            self.document.push("animations", json);
        }
    }

    /// At least one, and one that lasts as long as the clip: glTF has no other duration.
    fn channels<'a>(&self, clip: &'a Clip) -> Vec<Cow<'a, Channel>> {
        let mut channels: Vec<_> = self.scene.live_channels(clip).collect();
        if channels.is_empty() {
            channels.push(Cow::Owned(Channel {
                node: 0,
                property: Property::Translation,
                interpolation: Interpolation::Linear,
                times: vec![0.0],
                values: vec![self.scene.nodes[0].rest.translation.extend(0.0)],
            }));
        }
        if channels.iter().all(|it| it.times[it.times.len() - 1] < clip.duration) {
            let channel = channels[0].to_mut();
            let last = channel.key(channel.times.len() - 1);
            channel.times.push(clip.duration);
            if channel.interpolation == Interpolation::Cubic {
                channel.values.pop();
                channel.values.extend([Vec4::ZERO, Vec4::ZERO, last, Vec4::ZERO]);
            } else {
                channel.values.push(last);
            }
        }
        channels
    }

    fn transform(&mut self, channel: &Channel, animation: &mut Animation) {
        let (path, output) = if channel.property == Property::Rotation {
            ("rotation", self.document.floats(&channel.values, Usage::Other))
        } else {
            let values: Vec<Vec3> = channel.values.iter().map(|value| value.truncate()).collect();
            let path = if channel.property == Property::Scale { "scale" } else { "translation" };
            (path, self.document.floats(&values, Usage::Other))
        };
        let input = self.document.floats(&channel.times, Usage::Times);
        animation.add(channel.node, path, input, output, channel.interpolation);
    }

    /// glTF drives all the morphs of a node by one sampler. Channels that differ in their keys are
    /// sampled at the keys of all.
    fn weights(&mut self, channels: &[Cow<Channel>], animation: &mut Animation) {
        let node = channels[0].node;
        let moving: Vec<_> = channels.iter().filter(|it| it.times.len() > 1).collect();
        let lead = moving.first().copied().unwrap_or(&channels[0]);
        let same_kind = moving.iter().all(|it| it.interpolation == lead.interpolation);
        let same_keys = same_kind && moving.iter().all(|it| it.times == lead.times);
        let mut times = lead.times.clone();
        if !same_keys {
            times = moving.iter().flat_map(|it| &it.times).copied().collect();
            times.sort_by(f32::total_cmp);
            times.dedup();
        }
        let interpolation = match lead.interpolation {
            Interpolation::Step if same_kind => Interpolation::Step,
            Interpolation::Cubic if same_keys => Interpolation::Cubic,
            _ => Interpolation::Linear,
        };

        // A row for each key, or three if it is cubic, of which the first and last are tangents.
        let per_key = if interpolation == Interpolation::Cubic { 3 } else { 1 };
        let is_tangent = |row: usize| row % per_key != per_key / 2;
        let rest = &self.scene.nodes[node as usize].morph_weights;
        let mut values = vec![0.0; times.len() * per_key * rest.len()];
        for (row, weights) in values.chunks_exact_mut(rest.len()).enumerate() {
            if !is_tangent(row) {
                weights.copy_from_slice(rest);
            }
            for channel in channels {
                let Property::Morph(target) = channel.property else { continue };
                if same_keys && channel.times.len() > 1 {
                    weights[target as usize] = channel.values[row].x;
                } else if !is_tangent(row) {
                    weights[target as usize] = channel.sample(times[row / per_key]).x;
                }
            }
        }
        let input = self.document.floats(&times, Usage::Times);
        let output = self.document.floats(&values, Usage::Other);
        animation.add(node, "weights", input, output, interpolation);
    }
}

impl Animation {
    fn add(&mut self, node: u32, path: &str, input: usize, output: usize, kind: Interpolation) {
        let kind = match kind {
            Interpolation::Step => "STEP",
            Interpolation::Linear => "LINEAR",
            Interpolation::Cubic => "CUBICSPLINE",
        };
        let sampler = *self.known.entry((input, output, kind)).or_insert_with(|| {
            self.samplers.push(json!({ "input": input, "output": output, "interpolation": kind }));
            self.samplers.len() - 1
        });
        self.channels.push(json!({ "sampler": sampler, "target": { "node": node, "path": path } }));
    }
}
