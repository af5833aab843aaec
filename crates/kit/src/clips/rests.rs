//! Standing, sitting, waving and carrying.

use glam::{Vec3, vec3};

use super::pose::{Footing, Pose};
use crate::curve::{bump, cosine, keyed, ramp, sine, turn};
use crate::skeleton::*;

pub const IDLE_SECONDS: f32 = 4.8;
pub const SIT_SECONDS: f32 = 4.8;
pub const WAVE_SECONDS: f32 = 1.8;

/// How high above the character's origin `sit` expects a seat, in metres.
pub const SEAT_HEIGHT: f32 = 0.42;

/// At ease, with the toes turned out.
pub fn standing() -> Pose {
    let mut pose = Pose::default();
    pose.shift.y = -0.006;
    pose.feet = SIDES.map(|side| Footing {
        spot: vec3(0.11 * side.sign(), 0.0, 0.0),
        pitch: 0.0,
        yaw: -10.0 * side.sign(),
    });
    pose.turn(Hips, -2.0, 0.0, 0.0);
    pose.turn(Chest, 3.0, 0.0, 0.0);
    for side in SIDES {
        pose.arm(side, -4.0, 22.0, -8.0, 20.0);
        pose.turn(Hand(side), 0.0, 4.0, 4.0);
    }
    pose.trail(Tail, |link| (-8.0 + 24.0 * link, 0.0));
    pose.trail(Scarf, |link| (-12.0 - 22.0 * link.min(1.0) - 8.0 * link, 0.0));
    pose
}

/// Breathes, shifts from foot to foot, looks about, blinks and flicks an ear.
pub fn idle(time: f32) -> Pose {
    let phase = time / IDLE_SECONDS;
    // The weight rests on a foot for a while, and then crosses over.
    let weight = |lag: f32| sine(phase - lag) + 0.14 * sine(3.0 * (phase - lag));
    let gaze =
        [(0.7, 0.0), (1.1, 1.0), (1.9, 0.9), (2.4, -0.1), (2.9, -0.8), (3.7, -0.7), (4.3, 0.0)];
    let gaze = |lag: f32| keyed(&gaze, time - lag);

    let mut pose = standing();
    breathe(&mut pose, 2.0 * phase);
    pose.shift += vec3(0.024 * weight(0.0), -0.006 * weight(0.0) * weight(0.0), 0.0);
    pose.turn(Hips, 0.0, 3.0 * weight(0.0), 3.5 * weight(0.0));
    pose.turn(Spine, 0.0, 0.0, -2.5 * weight(0.02));
    pose.turn(Chest, 0.0, 4.0 * gaze(0.1) - 3.0 * weight(0.03), -2.5 * weight(0.04));
    pose.turn(Head, 2.0 * gaze(0.0).abs(), 13.0 * gaze(0.0), -5.0 * gaze(0.08));
    for side in SIDES {
        pose.arm(
            side,
            -3.0 * side.sign() * weight(0.08),
            3.0 * side.sign() * weight(0.06),
            0.0,
            0.0,
        );
    }
    for (link, lag) in [(1, 0.0), (2, 0.04)] {
        let flick = bump(3.2 + lag, 0.1, time) + 0.7 * bump(3.42 + lag, 0.1, time);
        pose.turn(Ear(Left, link), 8.0 * flick, 0.0, -18.0 * flick);
    }
    pose.trail(Tail, |link| (0.0, 17.0 * sine(2.0 * phase - 0.13 * link)));
    pose.trail(Scarf, |link| {
        (3.0 * sine(3.0 * phase - 0.2 * link), 6.0 * sine(2.0 * phase - 0.2 * link))
    });
    pose.face.x = blink(0.8, time) + blink(2.4, time) + blink(4.0, time) + blink(4.3, time);
    pose
}

/// On a seat that is too high for it, swinging its legs and swaying to a tune.
pub fn sit(time: f32) -> Pose {
    let phase = time / SIT_SECONDS;
    let sway = |lag: f32| sine(2.0 * phase - lag);

    let mut pose = standing();
    breathe(&mut pose, 2.0 * phase);
    pose.shift = vec3(0.0, SEAT_HEIGHT + 0.078 - UpperLeg(Right).position().y, 0.0);
    pose.feet = SIDES.map(|side| {
        let kick = |lag: f32| side.sign() * sine(4.0 * phase - lag);
        let knee = vec3(0.105 * side.sign(), SEAT_HEIGHT + 0.065, -0.25);
        let shin = turn(Vec3::X * (14.0 + 24.0 * kick(0.0))) * vec3(0.0, -0.245, 0.0);
        Footing::hanging(knee + shin, 2.0 + 30.0 * kick(0.1))
    });
    pose.turn(Hips, 9.0, 0.0, 0.0);
    pose.turn(Spine, -5.0, 0.0, 2.0 * sway(0.0));
    pose.turn(Chest, -3.0, 2.0 * sine(4.0 * phase), 2.0 * sway(0.05));
    pose.turn(Head, 2.0 + 1.5 * cosine(4.0 * phase - 0.3), 0.0, 6.0 * sway(0.12));
    for side in SIDES {
        pose.arm(side, -4.0, 4.0 - 4.0 * side.sign() * sway(0.03), 0.0, 0.0);
        pose.turn(Hand(side), 0.0, 0.0, 40.0);
    }
    for (side, link) in [(Left, 1), (Left, 2), (Right, 1), (Right, 2)] {
        pose.turn(
            Ear(side, link),
            0.0,
            0.0,
            5.0 * side.sign() * sway(0.16 + 0.08 * f32::from(link)),
        );
    }
    pose.trail(Tail, |link| (12.0 - 8.0 * link, 18.0 * sway(0.2 + 0.13 * link)));
    pose.trail(Scarf, |link| (0.0, 6.0 * sway(0.2 + 0.15 * link)));
    let content = ramp(2.2, 2.33, time) * ramp(3.8, 3.67, time);
    pose.face = vec3(blink(0.9, time), 0.5 * content, content);
    pose
}

/// Dips, throws up the right arm, waves three times and lets it fall.
pub fn wave(time: f32) -> Pose {
    let lift = [
        (0.0, 0.0),
        (0.1, -0.06),
        (0.34, 1.06),
        (0.46, 1.0),
        (1.3, 1.0),
        (1.62, -0.04),
        (1.72, 0.0),
    ];
    let lift = |lag: f32| keyed(&lift, time - lag);
    let beat =
        |lag: f32| sine((time - 0.3) / 0.34 - lag) * ramp(0.2, 0.4, time) * ramp(1.5, 1.2, time);

    let mut pose = standing();
    pose.shift += vec3(
        -0.025 * lift(0.0),
        -0.03 * bump(0.12, 0.12, time) - 0.004 * (lift(0.0) - beat(0.0)),
        0.0,
    );
    pose.stretch = 0.035 * lift(0.0);
    pose.feet[1].pitch = -22.0 * lift(0.0).max(0.0);
    pose.turn(Spine, 0.0, 0.0, 4.0 * lift(0.0) + beat(0.0));
    pose.turn(Chest, 2.0 * lift(0.0), 5.0 * lift(0.0), 5.0 * lift(0.02) + beat(0.05));
    pose.turn(Head, 3.0 * lift(0.04), -5.0 * lift(0.04), 7.0 * lift(0.06) - 1.5 * beat(0.2));
    pose.turn(Shoulder(Right), 0.0, 0.0, 14.0 * lift(0.0));
    let (spread, elbow) =
        (66.0 * lift(0.0) + 7.0 * beat(0.0), 20.0 * lift(0.05) + 17.0 * beat(0.1));
    pose.arm(Right, 12.0 * lift(0.0), spread, 78.0 * lift(0.02), elbow);
    pose.turn(Hand(Right), 0.0, 24.0 * beat(0.24), 0.0);
    pose.arm(Left, -8.0 * lift(0.06), 14.0 * lift(0.06), 0.0, 0.0);
    pose.ears(|link| (-5.0 * lift(0.08), 4.0 * beat(0.3 + 0.15 * link)));
    pose.trail(Tail, |link| (8.0 * lift(0.05), 18.0 * beat(0.15 * link)));
    let joy = ramp(0.5, 0.6, time) * ramp(1.3, 1.2, time);
    pose.face = vec3(blink(0.12, time), lift(0.0).clamp(0.0, 1.0), joy);
    pose
}

/// Holds something up in the left hand. It is one pose, for a layer on that arm.
pub fn carry(_time: f32) -> Pose {
    let mut pose = standing();
    pose.arm(Left, 16.0, 10.0, 52.0, 52.0);
    pose
}

fn breathe(pose: &mut Pose, breaths: f32) {
    let breath = |lag: f32| sine(breaths - lag);
    pose.stretch += 0.014 * breath(0.0);
    pose.turn(Chest, 1.5 * breath(0.0), 0.0, 0.0);
    pose.turn(Neck, -1.5 * breath(0.08), 0.0, 0.0);
    for side in SIDES {
        pose.turn(Shoulder(side), 0.0, 0.0, 2.5 * breath(0.05));
        pose.arm(side, 0.0, -1.5 * breath(0.0), 0.0, 2.5 * breath(0.15));
    }
    pose.ears(|link| (2.0 * breath(0.15 + 0.1 * link), 0.0));
}

/// The lids drop faster than they rise.
fn blink(at: f32, time: f32) -> f32 {
    ramp(at - 0.08, at - 0.02, time) * ramp(at + 0.15, at + 0.03, time)
}
