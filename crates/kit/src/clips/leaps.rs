//! Jumping, falling and landing, from pose to pose. Each ends where the next starts. The game moves
//! the character through the air, so the hips hardly rise.

use glam::vec3;

use super::pose::{Footing, Pose};
use super::rests::{idle, standing};
use crate::curve::{cosine, sine};
use crate::skeleton::*;

pub const JUMP_SECONDS: f32 = 0.7;
pub const FALL_SECONDS: f32 = 0.6;
pub const LAND_SECONDS: f32 = 0.5;

/// Gathers itself, leaves the ground at 0.2 s, and punches the air with a knee up.
pub fn jump(time: f32) -> Pose {
    let mut gathered = crouch(0.8);
    for side in SIDES {
        gathered.arm(side, -62.0, -12.0, 0.0, -10.0);
    }

    let mut launched = airborne(1.0);
    launched.shift.y = 0.035;
    launched.stretch = 0.12;
    launched.feet = standing().feet.map(|foot| Footing { pitch: -48.0, ..foot });
    launched.arm(Right, 50.0, 14.0, 0.0, 40.0);
    launched.arm(Left, 0.0, 16.0, 0.0, 10.0);

    let soaring = |knee: f32, drag: f32| {
        let mut pose = airborne(drag);
        pose.shift.y = 0.03;
        pose.stretch = 0.07 * drag;
        pose.feet = [
            Footing::hanging(vec3(-0.1, 0.2 + 0.16 * knee, -0.14 * knee), -28.0),
            Footing::hanging(vec3(0.1, 0.15 + 0.1 * (1.0 - drag), 0.18 * knee), -72.0),
        ];
        pose.turn(Hips, 0.0, -9.0, 0.0);
        pose.turn(Chest, 3.0, 18.0, 6.0);
        pose.turn(Head, 5.0, -8.0, 2.0);
        pose.turn(Shoulder(Right), 0.0, 0.0, 14.0);
        pose.arm(Right, -20.0, 84.0, 70.0, 12.0);
        pose.arm(Left, -38.0, 26.0, 0.0, 22.0);
        pose
    };
    let keys = [
        (0.0, idle(0.0)),
        (0.12, gathered),
        (0.2, launched),
        (0.33, soaring(0.9, 1.0)),
        (0.5, soaring(1.1, 0.1)),
        (JUMP_SECONDS, fall(0.0)),
    ];
    Pose::between(&keys, time)
}

/// Treads the air with its arms flailing, and all that is loose streams upward.
pub fn fall(time: f32) -> Pose {
    let phase = time / FALL_SECONDS;
    let mut pose = airborne(-0.8);
    pose.stretch = 0.04;
    pose.feet = SIDES.map(|side| {
        let (ahead, up) = (-side.sign() * cosine(phase), side.sign() * sine(phase));
        Footing::hanging(
            vec3(0.125 * side.sign(), 0.2 + 0.05 * up, -0.1 * ahead),
            16.0 * ahead - 28.0,
        )
    });
    pose.turn(Hips, -3.0, -5.0 * cosine(phase), 0.0);
    pose.turn(Chest, -2.0, 7.0 * cosine(phase - 0.05), 5.0 * cosine(phase - 0.05));
    pose.turn(Head, -9.0, -2.0 * cosine(phase - 0.1), 0.0);
    for side in SIDES {
        let flap = |lag: f32| side.sign() * cosine(phase - lag);
        pose.turn(Shoulder(side), 0.0, 0.0, 10.0);
        pose.arm(side, 0.0, 70.0 + 16.0 * flap(0.0), 70.0, 12.0 + 14.0 * flap(0.15));
        pose.turn(Hand(side), 0.0, 0.0, 16.0 + 16.0 * flap(0.28));
    }
    let flutter = |link: f32| sine(2.0 * phase - 0.25 * link);
    pose.ears(|link| (5.0 * flutter(link), 0.0));
    pose.trail(Tail, |link| (4.0 * flutter(link), 8.0 * sine(phase - 0.18 * link)));
    pose.trail(Scarf, |link| ((5.0 + 7.0 * link) * flutter(link), 0.0));
    pose
}

/// Meets the ground on its toes, squashes, springs a little too far and settles.
pub fn land(time: f32) -> Pose {
    let mut touching = fall(0.0);
    touching.shift.y = -0.01;
    touching.feet = standing().feet.map(|foot| Footing { pitch: -20.0, ..foot });

    let mut rebound = standing();
    rebound.shift.y = -0.004;
    rebound.stretch = 0.035;
    rebound.turn(Head, 4.0, 0.0, 0.0);
    rebound.ears(|_| (9.0, -4.0));
    rebound.trail(Tail, |_| (10.0, 0.0));

    let keys = [
        (0.0, touching),
        (0.08, crouch(1.0)),
        (0.14, crouch(0.9)),
        (0.32, rebound),
        (LAND_SECONDS, idle(0.0)),
    ];
    Pose::between(&keys, time)
}

fn crouch(depth: f32) -> Pose {
    let mut pose = standing();
    pose.shift += vec3(0.0, -0.17, 0.06) * depth;
    pose.stretch = -0.14 * depth;
    pose.face.x = ((depth - 0.8) * 10.0).min(1.0);
    pose.turn(Hips, -16.0 * depth, 0.0, 0.0);
    pose.turn(Spine, -8.0 * depth, 0.0, 0.0);
    pose.turn(Head, 10.0 * depth, 0.0, 0.0);
    for side in SIDES {
        pose.arm(side, 26.0 * depth, 22.0 * depth, 0.0, 14.0 * depth);
    }
    pose.ears(|_| (-8.0 * depth, 22.0 * depth));
    pose.trail(Tail, |link| (-14.0 * link * depth, 0.0));
    pose
}

/// Off the ground, with what is loose dragged down, or below zero up.
fn airborne(drag: f32) -> Pose {
    let mut pose = standing();
    pose.face.y = 1.0;
    pose.ears(|_| (6.0 + 12.0 * drag, 4.0 + 10.0 * drag));
    pose.trail(Tail, |link| (14.0 - 18.0 * link - 26.0 * drag, 0.0));
    pose.trail(Scarf, |link| ((12.0 + 20.0 * link.min(1.0)) * (1.0 - drag), -12.0));
    pose
}
