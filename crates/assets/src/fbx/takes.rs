//! Takes as clips. ufbx merges a take's layers, and samples its curves, pivots and Euler angles
//! into keys that are right under linear interpolation.

use glam::Vec4;
use trefoil_rig::{Channel, Clip, Interpolation, Property};
use ufbx::BakedKeyFlags;

use super::convert::quat;
use super::hierarchy::Hierarchy;
use super::load::limited_memory;
use super::morphs::{Morphs, Target};
use crate::problem::Problem;
use crate::scene::Node;

/// The longest take, in seconds: a day.
const MAX_DURATION: f64 = 86_400.0;
/// The most values that are sampled between keys, in all the takes of a file. Two keys can ask for a
/// thousand.
const MAX_SAMPLES: f64 = 100e6;
/// The most samples between two keys.
const MAX_SEGMENTS: usize = 1024;
/// The property of a blend channel that clips drive, in percent.
const SLIDER: &str = "DeformPercent";

struct Key {
    /// On the file's timeline.
    time: f64,
    value: Vec4,
    flags: BakedKeyFlags,
}

/// One clip for each take, but a warning for one that is damaged.
pub(super) fn clips(
    file: &ufbx::Scene,
    hierarchy: &Hierarchy,
    nodes: &[Node],
    warnings: &mut Vec<Problem>,
) -> Vec<Clip> {
    let (mut clips, mut room) = (Vec::new(), MAX_SAMPLES);
    for take in &file.anim_stacks {
        match clip(file, take, hierarchy, nodes, &mut room) {
            Ok(clip) => clips.push(clip),
            Err(cause) => warnings.push(Problem::new(
                "T0424",
                format!("the take \"{}\" is left out: {cause}", take.element.name),
                "Mend its keys or its time span, and export it again.",
            )),
        }
    }
    clips
}

fn clip(
    file: &ufbx::Scene,
    take: &ufbx::AnimStack,
    hierarchy: &Hierarchy,
    nodes: &[Node],
    room: &mut f64,
) -> Result<Clip, String> {
    let keyed = keyed_span(take);
    // Exporters that set no span leave it empty, or from the FBX SDK's least time to its greatest.
    let declared = Some((take.time_begin, take.time_end))
        .filter(|(start, end)| end > start && end - start <= MAX_DURATION);
    let (start, end) = declared.or(keyed).unwrap_or_default();
    if end - start > MAX_DURATION {
        return Err("it is longer than a day".into());
    }
    let (name, duration) = (take.element.name.to_string(), (end - start) as f32);
    let mut clip = Clip { name, duration, channels: Vec::new() };
    if keyed.is_none() {
        return Ok(clip);
    }

    let options = options(file.settings.frames_per_second);
    let samples = samples(take, options.resample_rate);
    if samples > *room {
        return Err(format!("the file's curves need more than {MAX_SAMPLES} samples"));
    }
    *room -= samples;
    let baked = ufbx::bake_anim(file, &take.anim, options)
        .map_err(|error| format!("it cannot be baked ({})", error.description))?;
    let mut tracks = transforms(file, &baked, hierarchy);
    for node in &file.nodes {
        let index = hierarchy.index(node).filter(|&index| nodes[index].mesh.is_some());
        let Some((index, mesh)) = index.zip(node.mesh.as_deref()) else { continue };
        for (number, target) in (0..).zip(&Morphs::of(mesh).targets) {
            tracks.push((index, Property::Morph(number), weights(&baked, target)));
        }
    }
    for (node, property, keys) in tracks.into_iter().filter(|track| !track.2.is_empty()) {
        if !keys.iter().all(|key| key.value.is_finite() && key.time.is_finite()) {
            return Err(format!("a key of \"{}\" is not finite", nodes[node].name));
        }
        clip.channels.push(trimmed(channel(node, property, &keys, start), duration));
    }
    Ok(clip)
}

fn curves(take: &ufbx::AnimStack) -> impl Iterator<Item = &[ufbx::Keyframe]> {
    let values = take.layers.iter().flat_map(|layer| &layer.anim_values);
    values.flat_map(|value| value.curves.iter().flatten()).map(|curve| &*curve.keyframes)
}

/// The times of the first and the last key, if the take has any.
fn keyed_span(take: &ufbx::AnimStack) -> Option<(f64, f64)> {
    let spans = curves(take).filter_map(|keys| Some((keys.first()?.time, keys.last()?.time)));
    spans.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
}

/// At most how many values baking adds between the keys, at `rate` a second.
fn samples(take: &ufbx::AnimStack, rate: f64) -> f64 {
    let gaps = curves(take).flat_map(|keys| keys.windows(2));
    gaps.map(|pair| ((pair[1].time - pair[0].time) * rate - 1.0).clamp(0.0, MAX_SEGMENTS as f64))
        .sum()
}

fn options(frames_per_second: f64) -> ufbx::BakeOpts {
    let frames = if (1.0..=240.0).contains(&frames_per_second) { frames_per_second } else { 30.0 };
    ufbx::BakeOpts {
        temp_allocator: limited_memory(),
        result_allocator: limited_memory(),
        // A multiple of the file's rate, so that every frame that its author saw is exact.
        resample_rate: frames * (29.0 / frames).ceil(),
        max_keyframe_segments: MAX_SEGMENTS,
        key_reduction_enabled: true,
        key_reduction_rotation: true,
        // The default, a millionth, is a tenth of a millimetre under Blender's scale of a hundred.
        key_reduction_threshold: 1e-8,
        ..Default::default()
    }
}

fn transforms(
    file: &ufbx::Scene,
    baked: &ufbx::BakedAnim,
    hierarchy: &Hierarchy,
) -> Vec<(usize, Property, Vec<Key>)> {
    let mut tracks = Vec::new();
    for moved in &baked.nodes {
        let node = &file.nodes[moved.typed_id as usize];
        let Some(index) = hierarchy.index(node) else { continue };
        let vectors = |keys: &[ufbx::BakedVec3], convert: fn(_, _, _) -> glam::Vec3| {
            let key = |key: &ufbx::BakedVec3| {
                let value = convert(hierarchy, node, key.value).extend(0.0);
                Key { time: key.time, value, flags: key.flags }
            };
            keys.iter().map(key).collect::<Vec<_>>()
        };
        let rotations = (moved.rotation_keys.iter()).map(|key| Key {
            time: key.time,
            value: quat(key.value).into(),
            flags: key.flags,
        });
        tracks.extend([
            (
                index,
                Property::Translation,
                vectors(&moved.translation_keys, Hierarchy::translation),
            ),
            (index, Property::Rotation, rotations.collect()),
            (index, Property::Scale, vectors(&moved.scale_keys, Hierarchy::scale)),
        ]);
    }
    tracks
}

/// A target's weight is linear in its slider only between stops, so each crossing gets a key.
fn weights(baked: &ufbx::BakedAnim, target: &Target) -> Vec<Key> {
    // Before version 7, the slider is a property of the mesh, connected to the channel's.
    let channel = &target.channel.element;
    let links = channel.connections_dst.iter().filter(|link| link.dst_prop == SLIDER);
    let drivers = links.map(|link| (link.src.element_id, &*link.src_prop));
    let slider = drivers.chain([(channel.element_id, SLIDER)]).find_map(|(id, name)| {
        let element = baked.elements.iter().find(|element| element.element_id == id)?;
        element.props.iter().find(|prop| prop.name == name)
    });
    let slider: &[ufbx::BakedVec3] = slider.map_or(&[], |prop| &prop.keys);
    let key = |time, value, flags| Key { time, value: Vec4::X * target.weight(value), flags };
    let stops = target.stops();
    let mut keys = Vec::new();
    for (index, from) in slider.iter().enumerate() {
        let value = from.value.x / 100.0;
        keys.push(key(from.time, value, from.flags));
        let Some(to) = slider.get(index + 1).filter(|to| !steps(from.flags, to.flags)) else {
            continue;
        };
        let first = keys.len();
        for &stop in stops.get(1..stops.len() - 1).unwrap_or_default() {
            let share = (stop - value) / (to.value.x / 100.0 - value);
            if share > 0.0 && share < 1.0 {
                keys.push(key(
                    from.time + (to.time - from.time) * share,
                    stop,
                    BakedKeyFlags::NONE,
                ));
            }
        }
        keys[first..].sort_by(|a, b| a.time.total_cmp(&b.time));
    }
    keys
}

/// ufbx writes a step as two keys a millisecond apart.
fn steps(from: BakedKeyFlags, to: BakedKeyFlags) -> bool {
    from.has_any(BakedKeyFlags::STEP_LEFT) || to.has_any(BakedKeyFlags::STEP_RIGHT)
}

/// The keys, with their times counted from `start`. Some may lie outside the take.
fn channel(node: usize, property: Property, keys: &[Key], start: f64) -> Channel {
    let mut changes = keys.windows(2).filter(|pair| pair[0].value != pair[1].value).peekable();
    let is_constant = changes.peek().is_none();
    let is_stepped = !is_constant && changes.all(|pair| steps(pair[0].flags, pair[1].flags));
    let interpolation = if is_stepped { Interpolation::Step } else { Interpolation::Linear };
    let (mut times, mut values) = (Vec::new(), Vec::new());
    for key in &keys[..if is_constant { 1 } else { keys.len() }] {
        let time = if is_constant { 0.0 } else { (key.time - start) as f32 };
        if is_stepped && values.last() == Some(&key.value) {
            continue;
        }
        if times.last().is_some_and(|&last| last >= time) {
            values.pop();
        } else {
            times.push(time);
        }
        values.push(key.value);
    }
    Channel { node: node as u32, property, interpolation, times, values }
}

/// Replaces the keys outside the take with the values at its ends.
fn trimmed(whole: Channel, duration: f32) -> Channel {
    let mut times: Vec<f32> = whole.times.iter().map(|time| time.clamp(0.0, duration)).collect();
    times.dedup();
    let values = times.iter().map(|&time| whole.sample(time)).collect();
    Channel { times, values, ..whole }
}
