//! Exchanges poses between two humanoids. Each bone of the target turns from its T-pose, in the
//! body's axes, as the source's does from its own. So bone axes, bind poses and facings drop out.

use std::collections::{BTreeMap, BTreeSet};

use glam::{Mat4, Quat, Vec3};

use super::figure::Figure;
use super::ground::{Contact, Ground, smoothed};
use super::keys;
use super::puppet::{Pose, Puppet};
use super::recorder::Recorder;
use crate::humanoid::LIMBS;
use crate::space::{lineage, ramp, rotations, swing};
use crate::{Bone, Channel, Clip, Humanoid, Interpolation, Rig, Trs};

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
                let (from, bend) = counterpart(source.humanoid, bone)?;
                let (node, mut drive) = drive(node as usize, [from; 2], 0.0);
                let body = target.humanoid.model_from_body();
                drive.straighten = body * bend * body.inverse() * drive.straighten;
                Some((node, drive))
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
        let (source, target) = (&self.source, &self.target);
        let (times, interpolation) = keys::times(clip, source.limbs[..2].as_flattened());
        // Most channels of a baked clip hold still, and are applied once.
        let (moving, still) = (clip.channels.iter())
            .filter(|channel| self.read[channel.node as usize])
            .cloned()
            .partition(keys::varies);
        let [moving, still] = [moving, still].map(|channels| Clip { channels, ..Clip::default() });
        let mut locals = source.rig.sample(&still, 0.0);
        let mut pose = Pose {
            turns: vec![Quat::IDENTITY; target.placed.len()],
            at: target.placed.iter().map(|it| it.w_axis.truncate()).collect(),
        };
        // Travel grows with the legs, so that feet do not slide.
        let ratio = target.leg / source.leg;
        let stride = ratio * source.humanoid.height / target.humanoid.height;
        let ground = Ground { figure: target, puppet: &self.puppet, stride };

        let (mut frames, mut rises, mut floor) = (Vec::new(), Vec::new(), None);
        for &time in &times {
            moving.pose(time, &mut locals);
            let placed = source.rig.in_model_space(&locals);
            let floor = *floor.get_or_insert_with(|| self.floor(&placed));
            let contact = Contact::of(source, &placed, floor);
            let travel = source.pelvis(|node| placed[node].w_axis.truncate()) - source.home();
            let pelvis = target.home() + self.target_from_source * travel * ratio;
            self.turn(&locals, &placed, &mut pose);
            self.hang(pelvis, &mut pose);
            rises.push(ground.rise(&contact, &pose));
            let turns: Vec<Quat> = self.drives.keys().map(|&node| pose.turns[node]).collect();
            frames.push((turns, pelvis, contact));
        }
        if interpolation != Interpolation::Step {
            rises = smoothed(&times, &rises, target.humanoid.height);
        }

        let mut recorder = Recorder::new(target, &self.puppet, &times, interpolation);
        for ((turns, pelvis, contact), rise) in frames.into_iter().zip(rises) {
            for (&node, turn) in self.drives.keys().zip(turns) {
                pose.turns[node] = turn;
            }
            self.hang(pelvis + target.humanoid.up * rise, &mut pose);
            ground.settle(&contact, &mut pose);
            recorder.add(&pose);
        }
        recorder.finish()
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

    /// Completes a pose whose turns are set, with its pelvis at a point.
    fn hang(&self, pelvis: Vec3, pose: &mut Pose) {
        // No key may depend on the one before, or a loop would not close.
        pose.at[self.puppet.links[0].node] = Vec3::ZERO;
        self.puppet.hang(pose);
        let shift = pelvis - self.target.pelvis(|node| pose.at[node]);
        self.puppet.shift(pose, shift);
    }

    /// The ground of a clip that starts in this pose. A model that is centred on its origin may have
    /// clips that stand on it.
    fn floor(&self, placed: &[Mat4]) -> f32 {
        let Humanoid { feet, up, floor, .. } = self.source.humanoid;
        let soles = feet[0].lowest(placed, *up).min(feet[1].lowest(placed, *up));
        if soles.abs() < (soles - floor).abs() { 0.0 } else { *floor }
    }
}

/// The source's node that a bone follows, and a bend to add in the body's axes. A finger that the
/// source lacks follows the nearest that it has. If it has none, a flat hand would look stiff, so the
/// fingers are a little curled.
fn counterpart(source: &Humanoid, bone: Bone) -> Option<(usize, Quat)> {
    const RELAXED_RADIANS: [f32; 3] = [0.35, 0.95, 1.3];
    let Some((side, finger @ 1.., joint)) = bone.as_finger() else {
        return Some((source.node(bone)?, Quat::IDENTITY));
    };
    let node = |finger, joint| source.node(Bone::finger(side, finger, joint));
    let others = (1..5).filter(|&other| node(other, 0).is_some());
    if let Some(nearest) = others.min_by_key(|other| other.abs_diff(finger)) {
        return Some((node(nearest, joint)?, Quat::IDENTITY));
    }
    let curl = RELAXED_RADIANS[joint] * [-1.0, 1.0][side];
    Some((source.node(LIMBS[2 + side][2])?, Quat::from_rotation_z(curl)))
}
