//! Writes poses of the target down as channels.

use std::collections::BTreeSet;

use glam::Vec4;

use super::figure::Figure;
use super::keys;
use super::puppet::{Link, Pose, Puppet};
use crate::{Channel, Interpolation, Property, Trs};

pub(super) struct Recorder<'a> {
    figure: &'a Figure<'a>,
    outputs: Vec<(&'a Link, Channel)>,
}

impl<'a> Recorder<'a> {
    pub fn new(
        figure: &'a Figure,
        puppet: &'a Puppet,
        times: &[f32],
        interpolation: Interpolation,
    ) -> Self {
        let mut outputs = Vec::new();
        for link in &puppet.links {
            let properties = [
                (Property::Translation, link.is_carried),
                (Property::Rotation, link.is_carried || link.is_driven),
            ];
            for (property, _) in properties.into_iter().filter(|&(_, is_keyed)| is_keyed) {
                let (node, times, values) = (link.node as u32, times.to_vec(), Vec::new());
                outputs.push((link, Channel { node, property, interpolation, times, values }));
            }
        }
        Self { figure, outputs }
    }

    /// Adds the next key. Rotations stay in one hemisphere, and a value that is no number holds the
    /// one before.
    pub fn add(&mut self, pose: &Pose) {
        for (link, channel) in &mut self.outputs {
            let value = match channel.property {
                Property::Translation => link.translation(self.figure, pose).extend(0.0),
                _ => link.rotation(self.figure, pose).into(),
            };
            let stance = value_of(self.figure.humanoid.stance[link.node], channel.property);
            let last = channel.values.last().copied().unwrap_or(stance);
            channel.values.push(match channel.property {
                _ if !value.is_finite() => last,
                Property::Rotation if value.dot(last) < 0.0 => -value,
                _ => value,
            });
        }
    }

    pub fn finish(self) -> Vec<Channel> {
        let mut channels: Vec<Channel> = self.outputs.into_iter().map(|it| it.1).collect();
        // The first channel keeps its keys whatever they hold, and with them the clip's end.
        for channel in channels.iter_mut().skip(1).filter(|channel| !keys::varies(channel)) {
            channel.times.truncate(1);
            channel.values.truncate(1);
        }
        // What the file stores in another pose, and no channel moves, is held in the stance.
        let keyed: BTreeSet<_> =
            channels.iter().map(|it| (it.node as usize, it.property)).collect();
        for (node, &stance) in self.figure.humanoid.stance.iter().enumerate() {
            for property in [Property::Translation, Property::Rotation] {
                let value = value_of(stance, property);
                let is_stored = value == value_of(self.figure.rig.nodes[node].rest, property);
                if !is_stored && !keyed.contains(&(node, property)) {
                    channels.push(keys::constant(node, property, value));
                }
            }
        }
        channels
    }
}

fn value_of(local: Trs, property: Property) -> Vec4 {
    match property {
        Property::Translation => local.translation.extend(0.0),
        _ => local.rotation.into(),
    }
}
