//! Reads animations. A faulty channel is mended or left out with a warning, and never refuses the
//! model.

use std::collections::BTreeSet;

use glam::{Vec3, Vec4};
use serde_json::Value;
use trefoil_rig::{Channel, Clip, Interpolation, Property};

use super::buffers::Buffers;
use super::hierarchy::Hierarchy;
use super::json;
use super::transform::unit;
use crate::problem::{Problem, Result, item, label};
use crate::scene::Scene;

/// A clip for each animation, even if nothing is left of it, so that its name can still be played.
pub(super) fn read(
    buffers: &Buffers,
    hierarchy: &Hierarchy,
    scene: &Scene,
    warnings: &mut Vec<Problem>,
) -> Vec<Clip> {
    let clips = buffers.gltf.animations.iter().enumerate().map(|(index, json)| {
        let clip = Clip { name: json.name.clone().unwrap_or_default(), ..Clip::default() };
        let mut reader = Reader { buffers, hierarchy, scene, json, clip, driven: BTreeSet::new() };
        let mut faults = Vec::new();
        for (number, channel) in json.channels.iter().enumerate() {
            let fault = match reader.add(channel) {
                Ok(None) => continue,
                Ok(Some(mended)) => mended.to_owned(),
                Err(problem) => format!("is left out: {}", problem.clause()),
            };
            faults.push(format!("{} {fault}", describe(buffers.gltf, channel, number)));
        }
        if let Some(first) = faults.first() {
            let clip = label(json.name.as_deref(), index);
            warnings.push(Problem::faulty_clip(&clip, first, faults.len() - 1));
        }
        reader.clip
    });
    clips.collect()
}

fn describe(gltf: &json::Gltf, channel: &json::Channel, number: usize) -> String {
    let target = &channel.target;
    let node = index_in(&gltf.nodes, &target.node, "node").ok();
    match node.zip(target.path.as_str()) {
        Some((node, path)) => {
            format!("the {path} channel of node {}", label(gltf.nodes[node].name.as_deref(), node))
        }
        None => format!("channel {number}"),
    }
}

fn index_in<T>(items: &[T], index: &Value, kind: &str) -> Result<usize> {
    let index = index.as_u64().and_then(|index| usize::try_from(index).ok());
    let index = index.ok_or_else(|| Problem::corrupt(format!("it names no {kind}")))?;
    item(items, index, kind).map(|_| index)
}

struct Reader<'a> {
    buffers: &'a Buffers<'a>,
    hierarchy: &'a Hierarchy,
    scene: &'a Scene,
    json: &'a json::Animation,
    clip: Clip,
    driven: BTreeSet<(usize, Property)>,
}

impl Reader<'_> {
    /// Gives what was mended, if anything, as a predicate.
    fn add(&mut self, json: &json::Channel) -> Result<Option<&'static str>> {
        let gltf = self.buffers.gltf;
        let sampler = &self.json.samplers[index_in(&self.json.samplers, &json.sampler, "sampler")?];
        let (interpolation, per_key) = match sampler.interpolation.as_str() {
            Some("STEP") => (Interpolation::Step, 1),
            Some("CUBICSPLINE") => (Interpolation::Cubic, 3),
            _ => (Interpolation::Linear, 1),
        };
        let times =
            self.buffers.floats::<f32>(index_in(&gltf.accessors, &sampler.input, "accessor")?)?;
        // A sound channel counts toward the duration even if it drives nothing that is kept.
        let property = match json.target.path.as_str() {
            Some("translation") => Property::Translation,
            Some("rotation") => Property::Rotation,
            Some("scale") => Property::Scale,
            Some("weights") => Property::Morph(0),
            _ => {
                self.last_until(&times);
                return Err(Problem::corrupt("it drives neither a transform nor morph weights"));
            }
        };
        let node = self.hierarchy.in_scene[index_in(&gltf.nodes, &json.target.node, "node")?];
        let lanes = |node: usize| match property {
            Property::Morph(_) => self.scene.nodes[node].morph_weights.len(),
            _ => 1,
        };
        let Some((node, lanes @ 1..)) = node.map(|node| (node, lanes(node))) else {
            self.last_until(&times);
            return Ok(None);
        };
        let values =
            self.values(index_in(&gltf.accessors, &sampler.output, "accessor")?, property)?;
        let wanted = times.len().saturating_mul(per_key * lanes);
        if values.len() != wanted {
            let (found, keys) = (values.len(), times.len());
            let cause = format!("it has {found} values where its {keys} keys need {wanted}");
            return Err(Problem::corrupt(cause));
        }
        let mut keys = Keys { times, values, stride: per_key * lanes };
        let mended = keys.mend(property == Property::Rotation)?;
        if !self.driven.insert((node, property)) {
            return Err(Problem::corrupt("an earlier channel drives the same"));
        }

        self.last_until(&keys.times);
        let channel = |property, times, values| Channel {
            node: node as u32,
            property,
            interpolation,
            times,
            values,
        };
        if property == Property::Morph(0) {
            self.clip.channels.extend((0..lanes).map(|lane| {
                let values = keys.values[lane..].iter().step_by(lanes).copied().collect();
                channel(Property::Morph(lane as u32), keys.times.clone(), values)
            }));
        } else {
            self.clip.channels.push(channel(property, keys.times, keys.values));
        }
        Ok(mended)
    }

    fn last_until(&mut self, times: &[f32]) {
        let last = times.last().filter(|time| time.is_finite());
        self.clip.duration = self.clip.duration.max(last.copied().unwrap_or(0.0));
    }

    fn values(&self, accessor: usize, property: Property) -> Result<Vec<Vec4>> {
        let buffers = self.buffers;
        Ok(match property {
            Property::Rotation => buffers.floats(accessor)?,
            Property::Morph(_) => {
                buffers.spend(buffers.count(accessor)? * size_of::<Vec4>())?;
                let weights = buffers.floats::<f32>(accessor)?;
                weights.into_iter().map(|weight| Vec4::new(weight, 0.0, 0.0, 0.0)).collect()
            }
            _ => buffers.floats::<Vec3>(accessor)?.into_iter().map(|it| it.extend(0.0)).collect(),
        })
    }
}

/// The keys of a sampler.
struct Keys {
    times: Vec<f32>,
    values: Vec<Vec4>,
    /// How many values each key has.
    stride: usize,
}

impl Keys {
    /// Leaves keys that are finite and rise strictly from zero or later, with rotations of unit length.
    fn mend(&mut self, is_rotation: bool) -> Result<Option<&'static str>> {
        let Self { times, values, stride } = self;
        if is_rotation {
            // Of a cubic key's three values, only the middle one is a rotation.
            for value in values.iter_mut().skip(*stride / 2).step_by(*stride) {
                *value = unit(*value).unwrap_or(Vec4::NAN);
            }
        }
        let of_key = |key: usize| &values[key * *stride..][..*stride];
        let is_sound =
            |&key: &usize| times[key].is_finite() && of_key(key).iter().all(|it| it.is_finite());
        let mut kept: Vec<usize> = (0..times.len()).filter(is_sound).collect();
        let Some(&first) = kept.first() else {
            return Err(Problem::corrupt("it has no key with a finite time and a valid value"));
        };
        let fault = if kept.len() < times.len() {
            "has keys that are not finite or not rotations, which are left out"
        } else if !times.is_sorted() {
            "has keys out of order, which are sorted"
        } else if times[first] < 0.0 {
            "has keys before zero, which are left out"
        } else if times.is_sorted_by(|a, b| a < b) {
            return Ok(None);
        } else {
            "has two keys at one time, of which the later is kept"
        };

        kept.sort_by(|&a, &b| times[a].total_cmp(&times[b]));
        let time = |key: usize| if times[key] > 0.0 { times[key] } else { 0.0 };
        let last_of_each =
            kept.chunk_by(|&a, &b| time(a) == time(b)).map(|same| same[same.len() - 1]);
        let kept: Vec<usize> = last_of_each.collect();
        let mended = kept.iter().flat_map(|&key| of_key(key)).copied().collect();
        (*times, *values) = (kept.into_iter().map(time).collect(), mended);
        Ok(Some(fault))
    }
}
