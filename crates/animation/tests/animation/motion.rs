//! Root motion and footfalls.

use std::f32::consts::{FRAC_PI_2, TAU};

use trefoil_animation::motion::{RootPath, Travel, footfall};
use trefoil_core::glam::{Mat4, Quat, Vec3, vec3};
use trefoil_rig::{Clip, Property};

use crate::figure::*;

/// Two metres ahead and one to the left, turning left by a quarter.
fn corner(node: u32, height: f32) -> Clip {
    let way = [(0.0, Vec3::ZERO), (0.6, vec3(0.0, 0.1, -2.0)), (1.1, vec3(-1.0, 0.0, -2.0))];
    let way = way.map(|(time, to)| (time, to + height * Vec3::Y));
    clip("corner", [moves(node, &way), turns(node, Vec3::Y, &[(0.2, 0.0), (1.1, 90.0)])])
}

#[test]
fn a_quarter_turn_totals_a_quarter_turn_at_any_tick_rate() {
    for (node, height) in [(0, 0.0), (1, 1.0)] {
        let (_, path) = RootPath::extract(&figure(), &corner(node, height), true);
        for rate in [1.0, 7.0, 24.0, 30.0, 60.0, 144.0, 1000.0] {
            let step = |tick: u32| path.between(tick as f32 / rate, (tick + 1) as f32 / rate);
            let whole = (0..2 * rate as u32).map(step).fold(Travel::default(), Travel::then);
            assert!((whole.yaw - FRAC_PI_2).abs() < 1e-4, "{} at {rate} Hz", whole.yaw);
            assert_near(whole.offset, vec3(-1.0, 0.0, -2.0), 1e-3);
        }
    }
}

#[test]
fn the_path_and_the_clip_in_place_make_the_clip() {
    let mut rig = figure();
    rig.nodes[0].rest.rotation = Quat::from_rotation_y(2.0);
    rig.nodes[0].rest.scale = Vec3::splat(0.5);
    let foot = node(&rig, "leftFoot");
    rig.nodes[foot as usize].parent = Some(0);
    let mut clip = corner(1, 1.0);
    clip.channels.extend(corner(foot, 0.1).channels);
    let (in_place, path) = RootPath::extract(&rig, &clip, true);
    for time in [0.0, 0.3, 0.6, 0.95, 1.1] {
        let [before, after] =
            [&clip, &in_place].map(|it| rig.in_model_space(&rig.sample(it, time)));
        let Travel { offset, yaw } = path.between(0.0, time);
        let travelled = Mat4::from_rotation_translation(Quat::from_rotation_y(yaw), offset);
        assert!((1..rig.nodes.len()).all(|it| before[it].abs_diff_eq(travelled * after[it], 1e-3)));
        assert_near(after[1].w_axis.truncate().with_y(0.0), Vec3::ZERO, 1e-4);
    }
}

#[test]
fn whole_turns_count_and_a_roll_is_no_turn() {
    let keys = [(0.0, 0.0), (1.0, 120.0), (2.0, 240.0), (3.0, 360.0)];
    let yaw = |axis, keep| {
        let spin = clip("", [turns(1, axis, &keys)]);
        RootPath::extract(&figure(), &spin, keep).1.between(0.0, 3.0).yaw
    };
    assert!((yaw(Vec3::Y, true) - TAU).abs() < 1e-3);
    assert_eq!(yaw(Vec3::Y, false), 0.0);
    assert!(yaw(Vec3::X, true).abs() < 1e-3);
}

#[test]
fn footfalls_are_found_whatever_the_phase_and_the_number_of_strides() {
    let rig = figure();
    for (phase, strides) in [(0.0, 1), (0.3, 1), (0.8, 1), (0.1, 2)] {
        let leg = |name: &str, side: f32| {
            let key = |key: u32| {
                let share = key as f32 / 48.0;
                let lift = (side * (TAU * (share - phase) * strides as f32).cos()).max(0.0);
                (2.0 * share, vec3(0.0, 0.1 * lift - 0.45, 0.0).extend(0.0))
            };
            channel(node(&rig, name), Property::Translation, (0..=48).map(key))
        };
        let walk = clip("", [leg("leftFoot", -1.0), leg("rightFoot", 1.0)]);
        let found = footfall(&rig, &walk, 0.0..2.0).unwrap();
        assert_eq!(found.strides, strides);
        assert!(((found.phase - phase + 0.5).rem_euclid(1.0) - 0.5).abs() < 0.01, "{found:?}");
    }
    assert_eq!(footfall(&rig, &corner(0, 0.0), 0.0..1.0), None);
}
