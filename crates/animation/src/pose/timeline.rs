//! The moments at which a clip is baked: enough that straight lines between them follow every curve.

use trefoil_rig::{Channel, Interpolation};

/// A rotation is cut until its pieces are this short, where a chord strays 0.03° from the arc.
const MAX_TURN_RADIANS: f32 = 0.5;
/// How finely a cubic is cut.
const CUBIC_RATE: f32 = 120.0;
const CUBIC_PIECES: [f32; 2] = [8.0, 256.0];
/// Channels whose keys do not line up are resampled at this rate, once that takes fewer frames.
const MAX_RATE: f32 = 240.0;

/// A time to sample at.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) struct Moment {
    pub time: f32,
    /// A step has two moments at one time. At the first, it has not been taken yet.
    pub is_stepped: bool,
}

/// At least one, and about `most` at most, in order.
pub(super) fn moments(channels: &[&Channel], most: usize) -> Vec<Moment> {
    let (mut times, mut steps) = (vec![0.0], Vec::new());
    for channel in channels {
        if channel.interpolation == Interpolation::Step {
            steps.extend(&channel.times);
        } else {
            cut(channel, &mut times);
        }
    }
    for list in [&mut times, &mut steps] {
        list.sort_by(f32::total_cmp);
        list.dedup();
    }
    if steps.len() > most / 4 {
        times.append(&mut steps);
    }
    let end = times.iter().copied().fold(0.0, f32::max);
    let even = ((end * MAX_RATE) as usize).clamp(64, most.max(128) / 2);
    if times.len() > even + 1 {
        times = (0..=even).map(|frame| end * (frame as f32 / even as f32)).collect();
    }

    let before = steps.iter().map(|&time| Moment { time, is_stepped: false });
    let after = times.iter().chain(&steps).map(|&time| Moment { time, is_stepped: true });
    let mut moments: Vec<_> = before.chain(after).collect();
    moments.sort_by(|a, b| a.time.total_cmp(&b.time).then(a.is_stepped.cmp(&b.is_stepped)));
    moments.dedup();
    moments
}

fn cut(channel: &Channel, times: &mut Vec<f32>) {
    times.extend(&channel.times);
    for (key, span) in channel.times.windows(2).enumerate() {
        let seconds = span[1] - span[0];
        let pieces = if channel.interpolation == Interpolation::Cubic {
            (seconds * CUBIC_RATE).clamp(CUBIC_PIECES[0], CUBIC_PIECES[1])
        } else if channel.property == trefoil_rig::Property::Rotation {
            let cosine = channel.key(key).dot(channel.key(key + 1)).abs().min(1.0);
            2.0 * libm::acosf(cosine) / MAX_TURN_RADIANS
        } else {
            1.0
        };
        let pieces = pieces.ceil();
        times.extend((1..pieces as u32).map(|piece| span[0] + seconds * (piece as f32 / pieces)));
    }
}
