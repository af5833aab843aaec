//! Exchanging poses between humanoids with different skeletons.

use glam::{Mat4, Quat, Vec3};
use trefoil_rig::Bone::*;
use trefoil_rig::*;

use crate::figure::{Build, Figure, a_pose, flight, sided, walking};
use crate::names::*;

/// How far a bone is turned from the T.
fn turn(figure: &Figure, placed: &[Mat4], bone: Bone) -> Quat {
    Quat::from_mat4(&placed[figure.node(bone)]).normalize() * figure.build.axes(bone).inverse()
}

fn degrees(a: Quat, b: Quat) -> f32 {
    2.0 * (a.inverse() * b).xyz().length().min(1.0).asin().to_degrees()
}

fn retargeted(source: &Figure, target: &Figure) -> Clip {
    let retargeting = Retargeting::new(&source.rig, &target.rig).unwrap();
    assert!(!retargeting.report().same_skeleton);
    retargeting.clip(&source.rig.clips[0])
}

#[track_caller]
fn check(source: Build, target: Build) {
    check_figures(&source.finish().with_walk(), &target.finish());
}

/// Checks whole rotations, so twist counts, and that the figure holds together on the ground.
#[track_caller]
fn check_figures(source: &Figure, target: &Figure) {
    let clip = retargeted(source, target);
    let last = clip.channels.iter().map(|it| it.times[it.times.len() - 1]).fold(0.0, f32::max);
    assert_eq!((clip.duration, last), (1.0, 1.0));
    let standing = target.build.posed(|_, _| Quat::IDENTITY, 0.0);
    for time in (0..=32).map(|frame| frame as f32 / 32.0) {
        let (from, to) = (source.at(&source.rig.clips[0], time), target.at(&clip, time));
        for &bone in target.bones.iter().filter(|it| source.bones.contains(it)) {
            // Feet of another length are tilted less where they would dig in.
            let slack = match bone {
                LeftUpperLeg | LeftLowerLeg | RightUpperLeg | RightLowerLeg => 7.5,
                LeftFoot | LeftToes | RightFoot | RightToes
                    if target.build.legs != source.build.legs =>
                {
                    35.0
                }
                LeftFoot | LeftToes | RightFoot | RightToes => 5.0,
                Spine | Chest | UpperChest | Neck => 9.0,
                _ => 0.5,
            };
            let error = degrees(turn(source, &from, bone), turn(target, &to, bone));
            assert!(error < slack, "{bone} is off by {error}° at {time}");
            if let Some(above) = bone.parent().filter(|it| target.bones.contains(it)) {
                let length = to[target.node(bone)].w_axis.distance(to[target.node(above)].w_axis);
                let built =
                    standing[bone as usize].w_axis.distance(standing[above as usize].w_axis);
                assert!((length - built).abs() < 1e-3, "{bone} came loose at {time}");
            }
        }
        let lowest = target.lowest(&to);
        match flight(time) {
            0.0 => assert!(lowest.abs() < 0.012, "the soles are at {lowest} at {time}"),
            lift => assert!(lowest > 0.3 * lift, "it does not fly at {time}"),
        }
    }
}

fn other() -> Build {
    Build { scheme: UNREAL, seed: 2, ..Build::default() }
}

#[test]
fn axes_and_names_drop_out() {
    for (seed, scheme) in (2..).zip(SCHEMES) {
        check(Build::default(), Build { scheme, seed, ..Build::default() });
    }
    check(Build { has_skin: false, ..Build::default() }, other());
}

/// As Mixamo writes them: no skin, and nothing above the hips.
#[test]
fn a_file_of_clips_may_start_at_the_hips() {
    let mut source = Build { has_skin: false, ..Build::default() }.finish().with_walk();
    source.rig.nodes[1].parent = None;
    source.rig.nodes[1..].iter_mut().for_each(|node| node.is_bone = true);
    source.rig.humanoid = source.find(&[]).unwrap();
    check_figures(&source, &other().finish());
}

#[test]
fn bind_poses_drop_out() {
    let arms_down = |bone, _| match bone {
        LeftUpperArm | RightUpperArm => sided(bone, Vec3::Z * -1.45),
        _ => Quat::IDENTITY,
    };
    let twisted = |bone, _| match bone {
        LeftUpperArm | RightUpperArm => sided(bone, Vec3::Z * -0.7) * sided(bone, Vec3::X * 0.6),
        LeftLowerArm | RightLowerArm => sided(bone, Vec3::Y * -0.7),
        LeftIndex1 | LeftIndex2 => Quat::from_rotation_z(-0.4),
        _ => Quat::IDENTITY,
    };
    for bind in [a_pose, arms_down, twisted] {
        check(Build::default(), Build { bind, ..other() });
        check(Build { bind, ..Build::default() }, other());
    }
    let stored = Some(walking as _);
    check(Build { stored, ..Build::default() }, Build { stored, bind: a_pose, ..other() });
}

#[test]
fn palms_that_were_bound_forward_turn_down() {
    let bind = |bone, _| match bone {
        LeftHand | RightHand => Quat::from_rotation_x(-1.5),
        _ => Quat::IDENTITY,
    };
    let (source, target) =
        (Build::default().finish().with_walk(), Build { bind, ..other() }.finish());
    let (from, to) =
        (source.at(&source.rig.clips[0], 0.3), target.at(&retargeted(&source, &target), 0.3));
    for hand in [LeftHand, RightHand] {
        assert!(degrees(turn(&source, &from, hand), turn(&target, &to, hand)) < 0.5);
    }
}

#[test]
fn proportions_and_missing_bones_keep_the_soles_on_the_ground() {
    let without = vec![UpperChest, Neck, LeftShoulder, RightShoulder, LeftToes, RightToes];
    for legs in [[0.6, 0.8, 1.8], [1.4, 1.1, 0.7]] {
        check(Build::default(), Build { legs, without: without.clone(), ..other() });
        check(Build { legs, without: without.clone(), ..Build::default() }, other());
    }
}

#[test]
fn bones_that_hang_elsewhere_are_carried_along() {
    let loose = [LeftFoot, RightFoot, LeftUpperLeg, RightUpperLeg, LeftUpperArm, RightShoulder];
    let rehung: Vec<_> = loose.map(|bone| (bone, None)).into();
    check(Build::default(), Build { scheme: RIGIFY, rehung: rehung.clone(), ..other() });
    check(Build { scheme: RIGIFY, rehung, ..Build::default() }, other());
}

#[test]
fn ancestors_may_be_turned_moved_and_scaled() {
    let armature = Trs {
        translation: Vec3::new(3.0, -90.0, 1.0),
        rotation: Quat::from_rotation_y(2.0),
        scale: Vec3::splat(100.0),
    };
    check(Build::default(), Build { armature, ..other() });
    let armature = Trs { rotation: Quat::from_rotation_x(90_f32.to_radians()), ..Trs::IDENTITY };
    check(Build { armature, ..Build::default() }, other());
}

#[test]
fn a_mirrored_model_walks_as_its_source_does() {
    let armature = Trs { scale: Vec3::new(-1.0, 1.0, 1.0), ..Trs::IDENTITY };
    let (source, target) =
        (Build::default().finish().with_walk(), Build { armature, ..other() }.finish());
    let clip = retargeted(&source, &target);
    let (from, to) = (source.at(&source.rig.clips[0], 0.3), target.at(&clip, 0.3));
    for (bone, image) in [(LeftIndex3, RightIndex3), (RightToes, LeftToes), (Head, Head)] {
        let there = armature.matrix() * to[target.node(image)].w_axis;
        assert!(from[source.node(bone)].w_axis.distance(there) < 2e-3, "{bone}");
    }
}

#[test]
fn travel_grows_with_the_legs() {
    let target = Build { legs: [0.5, 0.5, 1.0], ..other() }.finish();
    let clip = retargeted(&Build::default().finish().with_walk(), &target);
    let [start, end] = [0.0, 1.0].map(|time| target.at(&clip, time)[target.node(Hips)].w_axis);
    assert!((end - start).truncate().abs_diff_eq(Vec3::Z * 0.7, 1e-3));
}

#[test]
fn any_duration_is_kept_in_few_keys() {
    let (source, target) = (Build::default().finish().with_walk(), other().finish());
    let retargeting = Retargeting::new(&source.rig, &target.rig).unwrap();
    for duration in [0.0, 0.001, 1.004, 1e9] {
        let channels = source.rig.clips[0].channels[..2].to_vec();
        let clip = retargeting.clip(&Clip { duration, channels, ..Clip::default() });
        let times = &clip.channels[0].times;
        assert_eq!((clip.duration, times[0], times[times.len() - 1]), (duration, 0.0, duration));
        assert!(times.is_sorted_by(|a, b| a < b) && times.len() < 30_000);
    }
}

#[test]
fn the_report_names_what_is_left_out_on_both_sides() {
    let source = Build { without: vec![LeftToes], ..Build::default() }.finish().with_walk();
    let mut source = source.rig;
    let tail = Channel { node: source.nodes.len() as u32, ..source.clips[0].channels[1].clone() };
    source.nodes.push(Node { name: "Tail".into(), parent: Some(1), ..Node::default() });
    source.humanoid.as_mut().unwrap().stance.push(Trs::IDENTITY);
    source.clips[0].channels.push(tail);
    let target = Build { without: vec![Neck], ..other() }.finish();
    let expected = RetargetReport {
        same_skeleton: false,
        unused: vec!["Tail".into()],
        undriven: vec!["ball_l".into()],
        only_in_source: vec![Neck],
        only_in_target: vec![LeftToes],
    };
    assert_eq!(Retargeting::new(&source, &target.rig).unwrap().report(), expected);
}

#[test]
fn scrambled_rigs_give_sound_clips_or_none() {
    let whole = Build::default().finish().with_walk();
    let (mut state, mut played) = (1_u32, 0);
    let mut below = |count: usize| {
        state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        (state >> 8) as usize % count
    };
    for _ in 0..300 {
        let scheme = SCHEMES[below(SCHEMES.len())];
        let mut figure = Build { scheme, has_skin: below(3) > 0, ..other() }.finish().with_walk();
        for _ in 0..=below(4) {
            let index = 1 + below(24);
            let name = figure.rig.nodes[1 + below(24)].name.clone();
            let node = &mut figure.rig.nodes[index];
            match below(6) {
                0 | 1 => node.parent = Some(below(index) as u32),
                2 => node.parent = None,
                3 => node.name = name,
                4 => node.rest.translation *= [0.0, -1.0, 1e30][below(3)],
                _ => node.rest.scale.x = [0.0, -1.0, 1e20][below(3)],
            }
        }
        figure.rig.humanoid = figure.find(&[]).unwrap();
        for (source, target) in [(&whole.rig, &figure.rig), (&figure.rig, &whole.rig)] {
            let Ok(retargeting) = Retargeting::new(source, target) else { continue };
            played += 1;
            for channel in retargeting.clip(&source.clips[0]).channels {
                assert!((channel.node as usize) < target.nodes.len());
                assert_eq!(channel.times.len(), channel.values.len());
                assert!(channel.values.iter().all(|value| value.is_finite()));
            }
        }
    }
    assert!(played > 300, "only {played} were played");
}
