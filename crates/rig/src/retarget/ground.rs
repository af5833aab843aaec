//! Puts a transferred pose as far above the ground as its source is.
//!
//! Legs of other proportions at the same angles end at other heights. The hips mend most of that, but
//! smoothly, or the whole body would jolt. Feet and legs take up the rest by turning a little, and
//! only what they cannot is left to the hips again.

use glam::{Mat4, Quat};

use super::figure::Figure;
use super::puppet::{Pose, Puppet};
use crate::humanoid::TOES;
use crate::space::{ramp, swing};

/// The most that a thigh or a shin is turned, in radians: seven degrees.
const MOST_TURN: f32 = 0.122;
/// The hips' correction is averaged over this many seconds either way.
const SMOOTHING: f32 = 0.12;

/// Soles near the ground are drawn nearer by this factor, to leave room for the slack.
const NEAR: f32 = 0.6;

// These are shares of a figure's height.
/// A sole this near to the ground is on it.
const PLANTED: f32 = 0.016;
/// A sole this far from the ground may be anywhere, as long as it clears it.
const LIFTED: f32 = 0.06;
/// An error that is not worth a jolt.
const SLACK: f32 = 0.004;
/// The source's soles may dip this far by mistake. What goes deeper, such as swimming, is meant.
const DEEPEST_DIP: f32 = 0.1;

/// How a pose of the source meets the ground. Heights are shares of its own.
#[derive(Clone, Copy)]
pub(super) struct Contact {
    soles: [f32; 2],
    /// Of the soles, the knees and the trunk.
    lowest: f32,
    /// How much of the weight each foot bears. The ankles tell, since a toe may drag.
    bearing: [f32; 2],
}

impl Contact {
    pub fn of(figure: &Figure, placed: &[Mat4], floor: f32) -> Self {
        let (humanoid, up) = (figure.humanoid, figure.humanoid.up);
        let at = |node: usize| placed[node].w_axis.truncate();
        let share = |height: f32| {
            let share = (height - floor) / humanoid.height;
            share.max(0.0) + (share + DEEPEST_DIP).min(0.0)
        };
        let soles = humanoid.feet.each_ref().map(|foot| share(foot.lowest(placed, up)));
        let rise = (at(figure.limbs[1][2]) - at(figure.limbs[0][2])).dot(up) / figure.leg;
        let left = ramp(rise, -0.1, 0.1);
        let lowest = soles[0].min(soles[1]).min(share(figure.lowest_of_body(at)));
        Self { soles, lowest, bearing: [left, 1.0 - left] }
    }
}

/// The ground under the target.
pub(super) struct Ground<'a> {
    pub figure: &'a Figure<'a>,
    pub puppet: &'a Puppet,
    /// How much longer than the source's its legs are for its height.
    pub stride: f32,
}

impl Ground<'_> {
    /// Where along `up` the target should have what the source has at this share of its height. A
    /// jump grows with the legs. Close to the ground, the factor is `near` at most.
    fn scaled(&self, share: f32, near: f32) -> f32 {
        let (humanoid, far) = (self.figure.humanoid, self.stride.max(NEAR));
        let near = near.min(far);
        let factor = near + (far - near) * ramp(share.abs(), PLANTED, 2.0 * LIFTED);
        humanoid.floor + share * humanoid.height * factor
    }

    fn height(&self, share: f32) -> f32 {
        self.scaled(share, NEAR)
    }

    fn sole(&self, pose: &Pose, side: usize) -> f32 {
        self.puppet.sole(pose, side, self.figure.humanoid.up)
    }

    /// How far the hips must rise for the bearing foot to be right.
    pub fn rise(&self, contact: &Contact, pose: &Pose) -> f32 {
        let error = |side: usize| self.scaled(contact.soles[side], 1.0) - self.sole(pose, side);
        error(0) * contact.bearing[0] + error(1) * contact.bearing[1]
    }

    /// Fits the legs to the ground, and then moves the hips if it is still needed.
    pub fn settle(&self, contact: &Contact, pose: &mut Pose) {
        let (height, up) = (self.figure.humanoid.height, self.figure.humanoid.up);
        for side in 0..2 {
            let share = contact.soles[side];
            let (sole, least) = (self.sole(pose, side), self.height(share.min(PLANTED)));
            let care = (1.0 - ramp(share, PLANTED, LIFTED)) * ramp(contact.bearing[side], 0.0, 0.4);
            let goal = (sole + (self.height(share) - sole) * care).max(least);
            for _ in 0..3 {
                let lift = least - self.sole(pose, side);
                if lift > 0.0 && contact.bearing[side] < 1.0 {
                    self.level(side, lift, ramp(contact.bearing[side], 1.0, 0.6), pose);
                }
            }
            self.bend(side, goal, pose);
        }
        let body = self.figure.lowest_of_body(|node| pose.at[node]);
        let lowest = self.sole(pose, 0).min(self.sole(pose, 1)).min(body);
        let error = self.height(contact.lowest) - lowest;
        // In the air, a smooth path matters more than its height.
        let air = (contact.lowest - PLANTED).max(0.0);
        let [over, under] =
            [self.stride.max(1.0), 0.25].map(|share| (SLACK + share * air) * height);
        self.puppet.shift(pose, up * ((error - under).max(0.0) + (error + over).min(0.0)));
    }

    /// Raises a sole by about `lift`, by taking up to the share `most` of the tilt out of its foot.
    /// A long foot that points down as far as a short one does would dig in.
    fn level(&self, side: usize, lift: f32, most: f32, pose: &mut Pose) {
        let (humanoid, foot) = (self.figure.humanoid, self.figure.limbs[side][2]);
        let up = humanoid.up;
        // A foot that is upside down is not walking.
        let most = most * ramp((pose.turns[foot] * up).dot(up), -0.8, -0.4);
        let nodes = [Some(foot), humanoid.node(TOES[side])];
        let tilted = nodes.map(|node| node.map(|node| (node, pose.turns[node])));
        let start = self.sole(pose, side);
        let mut gain = |share: f32| {
            for (node, turn) in tilted.into_iter().flatten() {
                pose.turns[node] = Quat::IDENTITY.slerp(swing(turn * up, up), share) * turn;
            }
            self.puppet.hang(pose);
            self.sole(pose, side) - start
        };
        // In proportion, and not solved for: a sole may sink before it rises, and the foot would snap.
        let whole = gain(1.0).max(0.0);
        let share =
            lift * whole / (whole * whole + (SLACK * humanoid.height) * (SLACK * humanoid.height));
        gain(share.min(most));
    }

    /// Brings a sole towards `goal` with the least turning of its thigh and shin.
    fn bend(&self, side: usize, goal: f32, pose: &mut Pose) {
        let (leg, up) = (self.figure.limbs[side], self.figure.humanoid.up);
        // A bone's end rises by the dot product of its turn and its lever.
        let levers = [0, 1].map(|part| (pose.at[leg[part + 1]] - pose.at[leg[part]]).cross(up));
        let leverage = levers[0].length_squared() + levers[1].length_squared();
        // A leg that hangs straight has none, and must not be thrown about for it.
        let damping = 0.01 * self.figure.leg * self.figure.leg;
        let effort = (goal - self.sole(pose, side)) / (leverage + damping);
        for (node, lever) in leg.into_iter().zip(levers) {
            let turn = Quat::from_scaled_axis((lever * effort).clamp_length_max(MOST_TURN));
            pose.turns[node] = turn * pose.turns[node];
        }
        self.puppet.hang(pose);
    }
}

/// The rises at rising `times`, each averaged with its neighbours. If they end as they start, they
/// are taken to loop, and still do.
pub(super) fn smoothed(times: &[f32], rises: &[f32], height: f32) -> Vec<f32> {
    const TAPS: i16 = 6;
    let last = times.len() - 1;
    let (duration, loops) = (times[last], (rises[0] - rises[last]).abs() < SLACK * height);
    let at = |time: f32| {
        let time = if loops && duration > 0.0 { time.rem_euclid(duration) } else { time };
        let next = times.partition_point(|&key| key <= time);
        if next == 0 || next > last {
            return rises[next.min(last)];
        }
        rises[next - 1] + (rises[next] - rises[next - 1]) * ramp(time, times[next - 1], times[next])
    };
    let average = |&time: &f32| {
        let tap = |step: i16| {
            f32::from(TAPS - step.abs()) * at(time + SMOOTHING * f32::from(step) / f32::from(TAPS))
        };
        (1 - TAPS..TAPS).map(tap).sum::<f32>() / f32::from(TAPS * TAPS)
    };
    times.iter().map(average).collect()
}
