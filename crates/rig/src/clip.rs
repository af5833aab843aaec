//! Clips as their keys, and the exact value of a channel at any time, as glTF defines it.

use glam::{Quat, Vec4};
use serde::{Deserialize, Serialize};

use crate::Trs;

/// A piece of animation. Its time starts at zero.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Clip {
    /// As in the source.
    pub name: String,
    /// In seconds. Zero for a single pose.
    pub duration: f32,
    /// At most one for each property of a node. An empty take has none.
    pub channels: Vec<Channel>,
}

/// What a channel drives.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Property {
    /// In `xyz`.
    Translation,
    /// A quaternion, of unit length at each key.
    Rotation,
    /// In `xyz`.
    Scale,
    /// The weight, in `x`, of this morph target of the node's mesh.
    Morph(u32),
}

/// How a channel gets from one key to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Interpolation {
    /// Each key holds until the next.
    Step,
    /// In a straight line; rotations along the shorter arc.
    Linear,
    /// A Hermite spline. Each key has three values: in-tangent, value, out-tangent.
    Cubic,
}

/// The keys of one property of one node.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Channel {
    /// The node's index. Names play no part, so nodes may share one.
    pub node: u32,
    /// What it drives.
    pub property: Property,
    /// What happens between keys.
    pub interpolation: Interpolation,
    /// In seconds, rising strictly from zero or later. At least one.
    pub times: Vec<f32>,
    /// One for each key, or three if it is cubic. All finite.
    pub values: Vec<Vec4>,
}

impl Clip {
    /// Overwrites what the clip drives in a pose, which is by node.
    pub fn pose(&self, time: f32, pose: &mut [Trs]) {
        for channel in &self.channels {
            pose[channel.node as usize].set(channel.property, channel.sample(time));
        }
    }
}

impl Trs {
    /// Takes a channel's value. A morph's weight is no part of it.
    pub fn set(&mut self, property: Property, value: Vec4) {
        match property {
            Property::Translation => self.translation = value.truncate(),
            Property::Rotation => self.rotation = Quat::from_vec4(value),
            Property::Scale => self.scale = value.truncate(),
            Property::Morph(_) => {}
        }
    }
}

impl Channel {
    /// The value at a key.
    pub fn key(&self, index: usize) -> Vec4 {
        match self.interpolation {
            Interpolation::Cubic => self.values[3 * index + 1],
            _ => self.values[index],
        }
    }

    /// The value at `time`. The first key holds before it, and the last after it.
    pub fn sample(&self, time: f32) -> Vec4 {
        let next = self.times.partition_point(|&key| key <= time);
        if next == 0 || next == self.times.len() || self.times[next - 1] == time {
            return self.key(next.saturating_sub(1));
        }
        let (from, to) = (self.key(next - 1), self.key(next));
        let span = self.times[next] - self.times[next - 1];
        let share = (time - self.times[next - 1]) / span;
        let is_rotation = self.property == Property::Rotation;
        match self.interpolation {
            Interpolation::Step => from,
            Interpolation::Linear if is_rotation => {
                Quat::from_vec4(from).slerp(Quat::from_vec4(to), share).normalize().into()
            }
            Interpolation::Linear => from + (to - from) * share,
            Interpolation::Cubic => {
                let (leaving, arriving) = (self.values[3 * next - 1], self.values[3 * next]);
                let rest = 1.0 - share;
                let eased = share * share * (3.0 - 2.0 * share);
                let value = from * (1.0 - eased)
                    + to * eased
                    + (leaving * rest - arriving * share) * (span * share * rest);
                if is_rotation { value.normalize_or(from) } else { value }
            }
        }
    }
}
