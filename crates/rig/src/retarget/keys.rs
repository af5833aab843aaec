//! When a transferred clip has keys, and which channels need only one.

use glam::Vec4;

use crate::{Channel, Clip, Interpolation, Property};

/// Keys nearer than this, in seconds, are one.
const SHORTEST_GAP: f32 = 1.0 / 125.0;
/// A longer gap is filled, since two rigs pass through different poses between the same keys.
const LONGEST_GAP: f32 = 1.0 / 23.0;
/// The most that a joint of a leg should turn between keys, in radians.
const WIDEST_TURN: f32 = 0.3;
/// Both gaps widen in a clip that would have more keys than about this.
const MOST_KEYS: f32 = 20_000.0;

/// The source's own key times, from zero to the duration, and what happens between them.
/// Where the nodes of the `legs` turn quickly there are more, or soles would dip between keys.
pub(super) fn times(clip: &Clip, legs: &[usize]) -> (Vec<f32>, Interpolation) {
    let is_stepped = (clip.channels.iter())
        .all(|channel| channel.interpolation == Interpolation::Step || !varies(channel));
    let mut lists: Vec<&[f32]> = clip.channels.iter().map(|it| it.times.as_slice()).collect();
    lists.dedup();
    let mut keyed = lists.concat();
    keyed.sort_by(f32::total_cmp);

    let shortest = SHORTEST_GAP.max(clip.duration / MOST_KEYS);
    let longest = LONGEST_GAP.max(2.0 * shortest);
    let is_of_leg =
        |it: &&Channel| it.property == Property::Rotation && legs.contains(&(it.node as usize));
    let legs: Vec<&Channel> = clip.channels.iter().filter(is_of_leg).collect();
    keyed.retain(|&time| time < clip.duration - shortest);
    let (mut times, mut last) = (vec![0.0], 0.0);
    for time in keyed.into_iter().chain([clip.duration]) {
        let gap = time - last;
        if gap >= shortest || (time == clip.duration && gap > 0.0) {
            let swept = legs.iter().map(|it| 1.0 - it.sample(last).dot(it.sample(time)).abs());
            // The angle between two near rotations.
            let angle = (8.0 * swept.fold(0.0, f32::max)).sqrt();
            let steps = (gap / longest).max((angle / WIDEST_TURN).min(gap / shortest - 1.0));
            let steps = if is_stepped { 1 } else { steps as u32 + 1 };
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
