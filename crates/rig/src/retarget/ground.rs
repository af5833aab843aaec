//! Puts a transferred pose as far above the ground as its source is.
//!
//! Legs of other proportions at the same angles end at other heights. Moving the hips mends that for
//! one foot. For the second, both legs are turned a little.

use glam::{Mat4, Quat, Vec3};

use super::figure::Figure;
use super::puppet::{Pose, Puppet};
use crate::space::ramp;

/// The most that a thigh or a shin is turned, in radians: seven degrees.
const MOST_TURN: f32 = 0.122;
/// As shares of the source's height: a sole this near to the ground is on it, and one this far from
/// it needs no care.
const PLANTED: f32 = 0.012;
const LIFTED: f32 = 0.06;
/// As a share of the source's height. Clips are made to look right, and their soles may dip a little.
/// What goes deeper, such as swimming, is meant.
const DEEPEST_DIP: f32 = 0.1;

/// Heights above the ground, as shares of the figure's height.
#[derive(Clone, Copy)]
pub(super) struct Clearance {
    soles: [f32; 2],
    lowest: f32,
}

impl Clearance {
    /// Of the source in a pose.
    pub fn of(figure: &Figure, placed: &[Mat4], floor: f32) -> Self {
        let humanoid = figure.humanoid;
        let share = |height: f32| (height - floor) / humanoid.height;
        let soles = humanoid.feet.each_ref().map(|foot| share(foot.lowest(placed, humanoid.up)));
        let body = share(figure.lowest_of_body(|node| placed[node].w_axis.truncate()));
        let undipped = |share: f32| share.max(0.0) + (share + DEEPEST_DIP).min(0.0);
        Self { soles: soles.map(undipped), lowest: undipped(soles[0].min(soles[1]).min(body)) }
    }

    /// Gives the target this clearance. `stride` is how much longer its legs are for its height.
    pub fn impose(&self, figure: &Figure, puppet: &Puppet, stride: f32, pose: &mut Pose) {
        let (humanoid, up) = (figure.humanoid, figure.humanoid.up);
        // A jump grows with the legs. A sole near the ground must look as near as it did.
        let height = |share: f32| {
            let factor =
                stride.min(1.0) + (stride - 1.0).max(0.0) * ramp(share, PLANTED, 2.0 * LIFTED);
            humanoid.floor + share * humanoid.height * factor
        };
        let settle = |pose: &mut Pose| {
            let [left, right] = puppet.soles(pose, up);
            let lowest = left.min(right).min(figure.lowest_of_body(|node| pose.at[node]));
            let rise = height(self.lowest) - lowest;
            puppet.shift(pose, up * rise);
            [left + rise, right + rise]
        };

        let care = 1.0 - ramp(self.soles[0].min(self.soles[1]), PLANTED, LIFTED);
        let mut turns = [[Vec3::ZERO; 2]; 2];
        for _ in 0..2 {
            let soles = settle(pose);
            // A foot that swings may be anywhere, as long as it is not the lower one.
            let [higher, lower] = if self.soles[0] > self.soles[1] { [0, 1] } else { [1, 0] };
            let gap = soles[higher] - soles[lower];
            let wanted = height(self.soles[higher]) - height(self.soles[lower]);
            let least = wanted.min(PLANTED * humanoid.height);
            let aim = gap + (wanted - gap) * (1.0 - ramp(self.soles[higher], PLANTED, LIFTED));
            let lift = (aim.max(least) - gap) * care;
            if lift == 0.0 {
                return;
            }
            spread(figure, [higher, lower], lift, &mut turns, pose);
            puppet.hang(pose);
        }
        settle(pose);
    }
}

/// Raises the first leg's ankle by `lift` against the second's, with the least turning of thighs and
/// shins. The feet keep their tilt. `turns` adds up how each has been turned.
fn spread(
    figure: &Figure,
    legs: [usize; 2],
    lift: f32,
    turns: &mut [[Vec3; 2]; 2],
    pose: &mut Pose,
) {
    // A bone's end rises by the dot product of its turn and its lever.
    let levers = [(legs[0], 1.0), (legs[1], -1.0)].map(|(leg, sign)| {
        let at = figure.limbs[leg].map(|node| pose.at[node]);
        [0, 1].map(|part| (at[part + 1] - at[part]).cross(figure.humanoid.up) * sign)
    });
    let leverage: f32 = levers.as_flattened().iter().map(|lever| lever.length_squared()).sum();
    // Legs that hang straight have none, and must not be thrown about for it.
    let effort = lift / (leverage + 0.01 * figure.leg * figure.leg);
    for (leg, levers) in legs.into_iter().zip(levers) {
        for (part, lever) in levers.into_iter().enumerate() {
            let before = turns[leg][part];
            turns[leg][part] = (before + lever * effort).clamp_length_max(MOST_TURN);
            let turn = &mut pose.turns[figure.limbs[leg][part]];
            *turn = Quat::from_scaled_axis(turns[leg][part] - before) * *turn;
        }
    }
}
