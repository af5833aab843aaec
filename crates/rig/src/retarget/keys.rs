//! When a transferred clip has keys, and how they become channels.

use glam::Vec4;

use crate::{Channel, Clip, Interpolation, Property};

/// Keys nearer than this, in seconds, are one.
const SHORTEST_GAP: f32 = 1.0 / 125.0;
/// A longer gap is filled, since two rigs pass through different poses between the same keys.
const LONGEST_GAP: f32 = 1.0 / 23.0;
/// Both gaps widen in a clip that would have more keys than about this.
const MOST_KEYS: f32 = 20_000.0;

/// The source's own key times, from zero to the duration, and what happens between them.
pub(super) fn times(clip: &Clip) -> (Vec<f32>, Interpolation) {
    let is_stepped = (clip.channels.iter())
        .all(|channel| channel.interpolation == Interpolation::Step || !varies(channel));
    let mut lists: Vec<&[f32]> = clip.channels.iter().map(|it| it.times.as_slice()).collect();
    lists.dedup();
    let mut keyed = lists.concat();
    keyed.sort_by(f32::total_cmp);

    let shortest = SHORTEST_GAP.max(clip.duration / MOST_KEYS);
    let longest = if is_stepped { f32::INFINITY } else { LONGEST_GAP.max(2.0 * shortest) };
    keyed.retain(|&time| time < clip.duration - shortest);
    let (mut times, mut last) = (vec![0.0], 0.0);
    for time in keyed.into_iter().chain([clip.duration]) {
        let gap = time - last;
        if gap >= shortest || (time == clip.duration && gap > 0.0) {
            let steps = (gap / longest) as u32 + 1;
            times.extend((1..steps).map(|step| last + gap * (step as f32 / steps as f32)));
            times.push(time);
            last = time;
        }
    }
    (times, if is_stepped { Interpolation::Step } else { Interpolation::Linear })
}

/// Whether its value changes by more than rounding.
pub(super) fn varies(channel: &Channel) -> bool {
    let first = channel.key(0);
    let slack = 1e-4 * first.abs().max_element();
    (1..channel.times.len()).any(|index| !channel.key(index).abs_diff_eq(first, slack))
}

/// A channel that holds one value.
pub(super) fn constant(node: usize, property: Property, value: Vec4) -> Channel {
    let interpolation = Interpolation::Linear;
    Channel { node: node as u32, property, interpolation, times: vec![0.0], values: vec![value] }
}

/// Adds a key. Rotations stay in one hemisphere, and a value that is no number holds the last one.
pub(super) fn push(channel: &mut Channel, value: Vec4, fallback: Vec4) {
    let last = channel.values.last().copied().unwrap_or(fallback);
    channel.values.push(match channel.property {
        _ if !value.is_finite() => last,
        Property::Rotation if value.dot(last) < 0.0 => -value,
        _ => value,
    });
}
