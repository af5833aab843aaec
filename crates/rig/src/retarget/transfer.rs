//! Exchanges poses between two humanoids. Each bone of the target turns from its T-pose, in the
//! body's axes, as the source's does from its own. So bone axes, bind poses and facings drop out.

use std::collections::{BTreeMap, BTreeSet};

use glam::{Mat4, Quat, Vec3, Vec4};

use super::figure::Figure;
use super::ground::Clearance;
use super::keys;
use super::puppet::{Link, Pose, Puppet};
use crate::space::{lineage, ramp, rotations, swing};
use crate::{Bone, Channel, Clip, Humanoid, Property, Rig, Trs};

pub(super) struct Transfer<'a> {
    source: Figure<'a>,
    target: Figure<'a>,
    puppet: Puppet,
    /// By the target's node.
    drives: BTreeMap<usize, Drive>,
    /// Between the two models' spaces.
    target_from_source: Quat,
    /// The source's nodes that count: those that drive or touch the ground, and their ancestors.
    read: Vec<bool>,
}

/// What turns one node of the target.
struct Drive {
    /// Nodes of the source, each with the inverse of its rotation in the T-pose.
    from: [(usize, Quat); 2],
    /// How far it is from the first to the second, for a spine with other bones.
    share: f32,
    /// The turn from the target's stance to its T-pose.
    straighten: Quat,
}

impl<'a> Transfer<'a> {
    pub fn new(source: (&'a Rig, &'a Humanoid), target: (&'a Rig, &'a Humanoid)) -> Self {
        let (source, target) = (Figure::new(source), Figure::new(target));
        let drive = |node: usize, from: [usize; 2], share: f32| {
            let from = from.map(|node| (node, source.in_t_pose(node).inverse()));
            let straighten = target.in_t_pose(node) * target.turned[node].inverse();
            (node, Drive { from, share, straighten })
        };
        let column = target.column.iter().map(|&(node, place)| {
            let last = source.column.len() - 1;
            let next = source.column.partition_point(|it| it.1 < place).clamp(1, last);
            let (below, above) = (source.column[next - 1], source.column[next]);
            drive(node, [below.0, above.0], ramp(place, below.1, above.1))
        });
        let others =
            target.humanoid.bones.range(Bone::LeftShoulder..).filter_map(|(&bone, &node)| {
                Some(drive(node as usize, [counterpart(source.humanoid, bone)?; 2], 0.0))
            });
        let drives: BTreeMap<usize, Drive> = column.chain(others).collect();

        let mut read = vec![false; source.rig.nodes.len()];
        let pins = source.humanoid.feet.iter().flat_map(|foot| &foot.sole).flat_map(|it| &it.0);
        let drivers = drives.values().flat_map(|drive| drive.from.map(|(node, _)| node));
        for node in drivers.chain(pins.map(|pin| pin.node as usize)) {
            lineage(source.rig, node).for_each(|node| read[node] = true);
        }
        let target_from_source =
            target.humanoid.model_from_body() * source.humanoid.model_from_body().inverse();
        let puppet = Puppet::new(&target, |node| drives.contains_key(&node));
        Self { source, target, puppet, drives, target_from_source, read }
    }

    /// The source's nodes that count.
    pub fn read(&self) -> BTreeSet<usize> {
        (0..self.read.len()).filter(|&node| self.read[node]).collect()
    }

    /// The target's nodes that turn of their own.
    pub fn driven(&self) -> BTreeSet<usize> {
        self.drives.keys().copied().collect()
    }

    pub fn channels(&self, clip: &Clip) -> Vec<Channel> {
        let target = &self.target;
        let (times, interpolation) = keys::times(clip);
        // Most channels of a baked clip hold still, and are applied once.
        let (moving, still) = (clip.channels.iter())
            .filter(|channel| self.read[channel.node as usize])
            .cloned()
            .partition(keys::varies);
        let [moving, still] = [moving, still].map(|channels| Clip { channels, ..Clip::default() });
        let mut locals = self.source.rig.sample(&still, 0.0);

        let mut outputs: Vec<(&Link, Channel)> = Vec::new();
        for link in &self.puppet.links {
            let properties = [
                (Property::Translation, link.is_carried),
                (Property::Rotation, link.is_carried || link.is_driven),
            ];
            for (property, _) in properties.into_iter().filter(|&(_, is_keyed)| is_keyed) {
                let (node, times, values) = (link.node as u32, times.clone(), Vec::new());
                outputs.push((link, Channel { node, property, interpolation, times, values }));
            }
        }
        let mut pose = Pose {
            turns: vec![Quat::IDENTITY; target.placed.len()],
            at: target.placed.iter().map(|it| it.w_axis.truncate()).collect(),
        };
        let mut floor = None;
        for &time in &times {
            moving.pose(time, &mut locals);
            let placed = self.source.rig.in_model_space(&locals);
            self.turn(&locals, &placed, &mut pose);
            self.place(&placed, *floor.get_or_insert_with(|| self.floor(&placed)), &mut pose);
            for (link, channel) in &mut outputs {
                let value = match channel.property {
                    Property::Translation => link.translation(target, &pose).extend(0.0),
                    _ => link.rotation(target, &pose).into(),
                };
                let stance = value_of(target.humanoid.stance[link.node], channel.property);
                keys::push(channel, value, stance);
            }
        }

        let mut channels: Vec<Channel> = outputs.into_iter().map(|(_, channel)| channel).collect();
        // The first channel keeps its keys whatever they hold, and with them the clip's end.
        for channel in channels.iter_mut().skip(1).filter(|channel| !keys::varies(channel)) {
            channel.times.truncate(1);
            channel.values.truncate(1);
        }
        self.hold_stance(&mut channels);
        channels
    }

    /// Sets the turns of the driven nodes.
    fn turn(&self, locals: &[Trs], placed: &[Mat4], pose: &mut Pose) {
        let (source, target, across) = (&self.source, &self.target, self.target_from_source);
        let turned = rotations(source.rig, locals);
        for (&node, drive) in &self.drives {
            let from_t = |index: usize| turned[drive.from[index].0] * drive.from[index].1;
            let turn =
                if drive.share > 0.0 { from_t(0).slerp(from_t(1), drive.share) } else { from_t(0) };
            pose.turns[node] = (across * turn * across.inverse() * drive.straighten).normalize();
        }
        // A clip may slide or stretch its joints, so a limb points where its next joint really is.
        for (limb, part) in (0..4).flat_map(|limb| [(limb, 0), (limb, 1)]) {
            let (from, node) = (source.limbs[limb][part], target.limbs[limb][part]);
            let wanted = (placed[source.tip(limb, part)].w_axis - placed[from].w_axis).truncate();
            let bone = target.at(target.tip(limb, part)) - target.at(node);
            pose.turns[node] = swing(pose.turns[node] * bone, across * wanted) * pose.turns[node];
        }
    }

    /// Hangs the target where the source is. Travel grows with the legs, so that feet do not slide.
    fn place(&self, placed: &[Mat4], floor: f32, pose: &mut Pose) {
        let (source, target) = (&self.source, &self.target);
        let ratio = target.leg / source.leg;
        let travel = source.pelvis(|node| placed[node].w_axis.truncate()) - source.home();
        let pelvis = target.home() + self.target_from_source * travel * ratio;
        // No key may depend on the one before, or a loop would not close.
        pose.at[self.puppet.links[0].node] = Vec3::ZERO;
        self.puppet.hang(pose);
        let shift = pelvis - target.pelvis(|node| pose.at[node]);
        self.puppet.shift(pose, shift);
        let stride = ratio * source.humanoid.height / target.humanoid.height;
        Clearance::of(source, placed, floor).impose(target, &self.puppet, stride, pose);
    }

    /// The ground of a clip that starts in this pose. A model that is centred on its origin may have
    /// clips that stand on it.
    fn floor(&self, placed: &[Mat4]) -> f32 {
        let Humanoid { feet, up, floor, .. } = self.source.humanoid;
        let soles = feet[0].lowest(placed, *up).min(feet[1].lowest(placed, *up));
        if soles.abs() < (soles - floor).abs() { 0.0 } else { *floor }
    }

    /// Holds in the stance what the file stores in another pose, and no channel moves.
    fn hold_stance(&self, channels: &mut Vec<Channel>) {
        let keyed: BTreeSet<_> =
            channels.iter().map(|it| (it.node as usize, it.property)).collect();
        for (node, &stance) in self.target.humanoid.stance.iter().enumerate() {
            for property in [Property::Translation, Property::Rotation] {
                let value = value_of(stance, property);
                let is_stored = value == value_of(self.target.rig.nodes[node].rest, property);
                if !is_stored && !keyed.contains(&(node, property)) {
                    channels.push(keys::constant(node, property, value));
                }
            }
        }
    }
}

fn value_of(local: Trs, property: Property) -> Vec4 {
    match property {
        Property::Translation => local.translation.extend(0.0),
        _ => local.rotation.into(),
    }
}

/// The source's node for a bone. A finger that it lacks follows the nearest that it has.
fn counterpart(source: &Humanoid, bone: Bone) -> Option<usize> {
    let Some((side, finger @ 1.., joint)) = bone.as_finger() else { return source.node(bone) };
    let fingers = (1..5).filter_map(|other: usize| {
        Some((other.abs_diff(finger), source.node(Bone::finger(side, other, joint))?))
    });
    fingers.min().map(|(_, node)| node)
}
