//! Walking and running. Both start as the left foot lands, so they blend in step.

use glam::{Vec3, vec3};

use super::pose::{Footing, Pose};
use crate::curve::{cosine, keyed, sine, spline};
use crate::skeleton::*;

/// The ground speed at which the feet of `walk` stand still, in m/s.
pub const WALK_SPEED: f32 = 1.2;
/// The same for `run`.
pub const RUN_SPEED: f32 = 5.0;
pub const WALK_SECONDS: f32 = 0.8;
pub const RUN_SECONDS: f32 = 0.6;

/// What one foot does in a cycle, whose phase is 0 as it lands.
struct Step {
    /// The ground that passes in a cycle.
    stride: f32,
    /// How far from the middle it treads.
    track: f32,
    /// How far ahead it lands.
    reach: f32,
    /// Its pitch by phase while it is down. The last key is when it leaves.
    roll: &'static [(f32, f32)],
    /// By phase in the air: the ankle's distance ahead, its height, and the pitch.
    swing: &'static [(f32, [f32; 3])],
}

impl Step {
    fn footing(&self, side: Side, phase: f32) -> Footing {
        let phase = own_phase(side, phase);
        let x = side.sign() * self.track;
        let down = |phase: f32| Footing {
            spot: vec3(x, 0.0, self.stride * phase - self.reach),
            pitch: keyed(self.roll, phase),
            yaw: 0.0,
        };
        let leaves = self.roll[self.roll.len() - 1].0;
        if phase <= leaves {
            return down(phase);
        }
        let key = |phase: f32, cycle: f32| {
            let (ankle, pitch) = (down(phase).ankle(), down(phase).pitch);
            (cycle + phase, vec3(-ankle.z, ankle.y, pitch))
        };
        // Two keys on the ground at each end carry its speed into the swing.
        let mut keys = vec![key(leaves - 0.02, 0.0), key(leaves, 0.0)];
        keys.extend(self.swing.iter().map(|&(phase, key)| (phase, Vec3::from(key))));
        keys.extend([key(0.0, 1.0), key(0.02, 1.0)]);
        let [ahead, height, pitch] = spline(&keys, phase).to_array();
        let mut footing = Footing::hanging(vec3(x, height, -ahead), pitch);
        footing.spot.y = footing.spot.y.max(0.0);
        footing
    }
}

fn own_phase(side: Side, phase: f32) -> f32 {
    (phase + if side == Left { 0.0 } else { 0.5 }).fract()
}

/// A jaunty stroll.
pub fn walk(time: f32) -> Pose {
    const STEP: Step = Step {
        stride: WALK_SPEED * WALK_SECONDS,
        track: 0.085,
        reach: 0.215,
        roll: &[(0.0, 24.0), (0.11, 0.0), (0.3, 0.0), (0.46, -20.0), (0.58, -52.0)],
        swing: &[
            (0.67, [-0.22, 0.22, -58.0]),
            (0.79, [-0.01, 0.18, -22.0]),
            (0.93, [0.205, 0.135, 18.0]),
        ],
    };
    let phase = time / WALK_SECONDS;
    // One is felt with each stride, the other with each step; both peak `lag` after a landing.
    let stride = |lag: f32| cosine(phase - lag);
    let step = |lag: f32| cosine(2.0 * (phase - lag));

    let mut pose = Pose::default();
    pose.feet = SIDES.map(|side| STEP.footing(side, phase));
    // Down just after contact, up just after passing, and over the foot that bears the weight.
    pose.shift = vec3(-0.018 * stride(0.28), -0.031 - 0.021 * step(0.05), 0.0);
    pose.stretch = -0.02 * step(0.09);
    pose.turn(Hips, -2.0, -9.0 * stride(0.0), -4.0 * stride(0.2));
    pose.turn(Spine, -1.0 - 1.5 * step(0.1), 7.0 * stride(0.02), 3.5 * stride(0.22));
    pose.turn(Chest, 2.0, 10.0 * stride(0.04), 3.0 * stride(0.26));
    pose.turn(Neck, 0.0, -4.0 * stride(0.05), 0.0);
    pose.turn(Head, 2.0 - 2.0 * step(0.17), -3.0 * stride(0.07), 2.0 * stride(0.42));
    for side in SIDES {
        let forward = |lag: f32| side.sign() * stride(lag);
        pose.turn(Shoulder(side), 0.0, 4.0 * forward(0.03), -2.0 * step(0.12));
        pose.arm(side, 32.0 * forward(0.04) - 2.0, 21.0, -4.0, 26.0 + 16.0 * forward(0.13));
        pose.turn(Hand(side), 0.0, 14.0 * forward(0.22), 6.0);
    }
    pose.ears(|link| (4.0 - 7.0 * step(0.16 + 0.07 * link), 3.0 + 4.0 * step(0.14 + 0.07 * link)));
    pose.trail(Tail, |link| {
        (6.0 + 11.0 * link - 5.0 * step(0.14 + 0.07 * link), 16.0 * stride(0.15 + 0.13 * link))
    });
    pose.trail(Scarf, |link| {
        (-14.0 - 12.0 * link - 6.0 * step(0.16 + 0.08 * link), 10.0 * stride(0.3 + 0.14 * link))
    });
    pose
}

/// A bounding sprint, more in the air than on the ground.
pub fn run(time: f32) -> Pose {
    const STEP: Step = Step {
        stride: RUN_SPEED * RUN_SECONDS,
        track: 0.07,
        reach: 0.23,
        roll: &[(0.0, 14.0), (0.04, 0.0), (0.08, 0.0), (0.14, -22.0), (0.2, -60.0)],
        swing: &[
            (0.3, [-0.41, 0.35, -100.0]),
            (0.44, [-0.32, 0.45, -122.0]),
            (0.6, [-0.03, 0.35, -70.0]),
            (0.76, [0.27, 0.33, -5.0]),
            (0.9, [0.35, 0.22, 24.0]),
        ],
    };
    let phase = time / RUN_SECONDS;
    let stride = |lag: f32| cosine(phase - lag);
    let step = |lag: f32| cosine(2.0 * (phase - lag));

    let mut pose = Pose::default();
    pose.feet = SIDES.map(|side| STEP.footing(side, phase));
    pose.shift = vec3(-0.012 * stride(0.1), -0.032 - 0.046 * step(0.085), -0.02);
    pose.stretch = -0.05 * step(0.1);
    pose.face.y = 0.6;
    pose.turn(Hips, -11.0, -13.0 * stride(0.85), -4.0 * stride(0.1));
    pose.turn(Spine, -5.0 - 3.0 * step(0.12), 12.0 * stride(0.86), 3.0 * stride(0.12));
    pose.turn(Chest, 0.0, 16.0 * stride(0.88), 2.0 * stride(0.15));
    pose.turn(Neck, 5.0, -7.0 * stride(0.88), 0.0);
    pose.turn(Head, 6.0 - 3.0 * step(0.19), -6.0 * stride(0.9), 1.5 * stride(0.3));
    for side in SIDES {
        let forward = |lag: f32| side.sign() * stride(lag);
        pose.turn(Shoulder(side), 0.0, 7.0 * forward(0.85), 3.0 - 3.0 * step(0.14));
        let (swing, elbow) = (52.0 * forward(0.86) - 6.0, 70.0 + 20.0 * forward(0.95));
        pose.arm(side, swing, 31.0 - 5.0 * forward(0.86), -4.0, elbow);
        pose.turn(Hand(side), 0.0, 14.0 * forward(0.05), 0.0);
    }
    pose.ears(|link| (30.0 - 8.0 * link - 11.0 * step(0.2 + 0.08 * link), 4.0 + 4.0 * step(0.18)));
    pose.trail(Tail, |link| {
        (12.0 + 4.0 * link - 11.0 * step(0.16 + 0.09 * link), 16.0 * stride(0.05 + 0.15 * link))
    });
    pose.trail(Scarf, |link| {
        let flutter = (6.0 + 9.0 * link) * sine(2.0 * phase - 0.26 * link);
        (flutter - 8.0 + 9.0 * link, 12.0 * stride(0.2 + 0.18 * link))
    });
    // Blown aside and twisted, the scarf shows its face to a camera behind.
    pose.turn(Scarf(1), 0.0, -24.0, 14.0);
    pose.turn(Scarf(2), 0.0, -8.0, 26.0 + 12.0 * stride(0.4));
    pose
}
