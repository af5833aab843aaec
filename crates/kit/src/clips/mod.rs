//! The character's clips. Each is a function from time to a [`Pose`], baked into as few keys as it
//! needs. All play on the spot.

mod gaits;
mod leaps;
mod pose;
mod rests;

use glam::{Vec3, Vec4};
use trefoil_rig::{Channel, Clip, Interpolation, Property, Trs};

pub use gaits::{RUN_SPEED, WALK_SPEED};
pub use rests::SEAT_HEIGHT;

use crate::looks::EXPRESSIONS;
use crate::skeleton::*;
use pose::Pose;

/// Every clip.
pub fn all() -> Vec<Clip> {
    vec![
        cycle("idle", rests::IDLE_SECONDS, 30.0, rests::idle),
        cycle("walk", gaits::WALK_SECONDS, 60.0, gaits::walk),
        cycle("run", gaits::RUN_SECONDS, 120.0, gaits::run),
        bake("jump", leaps::JUMP_SECONDS, 60.0, leaps::jump),
        cycle("fall", leaps::FALL_SECONDS, 30.0, leaps::fall),
        bake("land", leaps::LAND_SECONDS, 60.0, leaps::land),
        cycle("sit", rests::SIT_SECONDS, 30.0, rests::sit),
        bake("wave", rests::WAVE_SECONDS, 30.0, rests::wave),
        cycle("carry", 1.0, 1.0, rests::carry),
    ]
}

/// A loop's last key is its first, to the bit.
fn cycle(name: &str, duration: f32, rate: f32, pose_at: fn(f32) -> Pose) -> Clip {
    bake(name, duration, rate, |time| pose_at(time % duration))
}

fn bake(name: &str, duration: f32, rate: f32, pose_at: impl Fn(f32) -> Pose) -> Clip {
    let frames = (duration * rate).round();
    let times: Vec<_> = (0..=frames as u32).map(|frame| frame as f32 / frames * duration).collect();
    let poses: Vec<_> = times.iter().map(|&time| pose_at(time)).collect();
    let solved: Vec<_> = poses.iter().map(Pose::solve).collect();

    let mut channels = Vec::new();
    for (node, bone) in BONES.into_iter().enumerate() {
        // An error in a leg is a foot that slides, whereas no one misses it in an ear.
        let tolerance = match bone {
            Hips | UpperLeg(_) | LowerLeg(_) | Foot(_) | Toes(_) => 0.0005,
            _ => 0.003,
        };
        let mut add = |property, tolerance, of: fn(&Trs) -> Vec4| {
            let values: Vec<_> = solved.iter().map(|bones| of(&bones[node])).collect();
            if values.iter().any(|value| !value.abs_diff_eq(of(&bone.node().rest), 1e-5)) {
                channels.push(channel(node as u32, property, &times, &values, tolerance));
            }
        };
        add(Property::Translation, 0.0002, |trs| trs.translation.extend(0.0));
        // Of a rotation's two quaternions, always the one that is nearer to rest.
        add(Property::Rotation, tolerance, |trs| {
            Vec4::from(trs.rotation.normalize()) * trs.rotation.w.signum()
        });
        add(Property::Scale, 0.001, |trs| trs.scale.extend(0.0));
    }
    // A clip with a blank face leaves it to the layers below.
    let has_face = poses.iter().any(|pose| pose.face != Vec3::ZERO);
    for morph in (0..EXPRESSIONS.len()).filter(|_| has_face) {
        let weights: Vec<_> = poses.iter().map(|pose| Vec4::X * pose.face[morph]).collect();
        channels.push(channel(FACE_NODE, Property::Morph(morph as u32), &times, &weights, 0.02));
    }
    Clip { name: name.into(), duration, channels }
}

/// Linear keys that stay within `tolerance` of the values, the first and the last among them.
pub fn channel(
    node: u32,
    property: Property,
    times: &[f32],
    values: &[Vec4],
    tolerance: f32,
) -> Channel {
    let fits = |from: usize, to: usize| {
        (from + 1..to).all(|index| {
            let share = (times[index] - times[from]) / (times[to] - times[from]);
            let mixed = values[from].lerp(values[to], share);
            let mixed = if property == Property::Rotation { mixed.normalize() } else { mixed };
            mixed.abs_diff_eq(values[index], tolerance)
        })
    };
    let mut kept = vec![0];
    for index in 1..times.len() {
        if index + 1 == times.len() || !fits(kept[kept.len() - 1], index + 1) {
            kept.push(index);
        }
    }
    Channel {
        node,
        property,
        interpolation: Interpolation::Linear,
        times: kept.iter().map(|&index| times[index]).collect(),
        values: kept.iter().map(|&index| values[index]).collect(),
    }
}
