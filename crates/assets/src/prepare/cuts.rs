//! Trims clips, and makes new ones of parts of others. What is left plays as it did in its take.

use std::collections::BTreeMap;
use std::ops::Range;

use glam::Vec4;
use trefoil_core::suggest;
use trefoil_rig::{Channel, Clip, Interpolation, Property};

use crate::Cut;
use crate::problem::Problem;
use crate::scene::Scene;

/// Every cut is of a take as the source has it, so their order plays no part.
pub(super) fn apply(scene: &mut Scene, cuts: &BTreeMap<String, Cut>) -> Vec<Problem> {
    let (names, mut made, mut warnings) = (scene.clip_names(), Vec::new(), Vec::new());
    for (name, cut) in cuts {
        let wanted = cut.take.as_ref().unwrap_or(name);
        let Some(take) = Cut::find_take(&names, wanted).map(|index| &scene.clips[index]) else {
            let cause =
                format!("the setting \"clips\" names the take \"{wanted}\", and there is none");
            let remedy = suggest(wanted, names.iter().map(String::as_str));
            warnings.push(Problem::new("T0476", cause, remedy));
            continue;
        };
        let Some(span) = cut.span(take.duration) else {
            let cause = format!(
                "the clip \"{name}\" starts at {} s, but its take ends at {} s",
                cut.start, take.duration
            );
            warnings.push(Problem::new("T0476", cause, "Count in seconds from the take's start."));
            continue;
        };
        let channels = take.channels.iter().map(|channel| part(channel, &span)).collect();
        made.push(Clip { name: name.clone(), duration: span.end - span.start, channels });
    }
    for clip in made {
        match names.iter().position(|name| *name == clip.name) {
            Some(index) => scene.clips[index] = clip,
            None => scene.clips.push(clip),
        }
    }
    warnings
}

/// The keys within `span`, and a new one at each of its ends that lies between two.
fn part(channel: &Channel, span: &Range<f32>) -> Channel {
    let is_cubic = channel.interpolation == Interpolation::Cubic;
    let width = if is_cubic { 3 } else { 1 };
    let (mut times, mut values) = (Vec::new(), Vec::new());
    let mut add = |time: f32, key: &[Vec4]| {
        // Two keys a hair apart can fall together once the start is taken off.
        if times.last().is_none_or(|&last| time - span.start > last) {
            times.push(time - span.start);
            values.extend(if key.len() > width { &key[1..2] } else { key });
        }
    };
    let first = channel.times.partition_point(|&time| time < span.start);
    let after = channel.times.partition_point(|&time| time <= span.end);
    let count = channel.times.len();
    if first == count || after == 0 {
        add(span.start, &[Vec4::ZERO, channel.sample(span.start), Vec4::ZERO]);
    } else {
        if first > 0 && channel.times[first] > span.start {
            add(span.start, &between(channel, first, span.start));
        }
        for index in first..after {
            add(channel.times[index], &channel.values[width * index..][..width]);
        }
        if after < count {
            add(span.end, &between(channel, after, span.end));
        }
    }
    Channel { times, values, ..*channel }
}

/// A key at a `time` before the key `next`, with the tangents that keep a spline's shape.
fn between(channel: &Channel, next: usize, time: f32) -> [Vec4; 3] {
    let value = channel.sample(time);
    if channel.interpolation != Interpolation::Cubic {
        return [Vec4::ZERO, value, Vec4::ZERO];
    }
    let length = channel.times[next] - channel.times[next - 1];
    let share = (time - channel.times[next - 1]) / length;
    let (leaving, arriving) = (channel.values[3 * next - 1], channel.values[3 * next]);
    let rise = channel.key(next) - channel.key(next - 1);
    let slope = rise * (6.0 * share * (1.0 - share) / length)
        + leaving * ((1.0 - share) * (1.0 - 3.0 * share))
        + arriving * (share * (3.0 * share - 2.0));
    let is_rotation = channel.property == Property::Rotation;
    let slope = if is_rotation { slope.reject_from_normalized(value) } else { slope };
    [slope, value, slope]
}
