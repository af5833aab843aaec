//! Finding the bones of a person.

use glam::{Mat4, Quat, Vec3};
use trefoil_rig::Bone::*;
use trefoil_rig::*;

use crate::figure::{Build, Figure, a_pose, sided, walking};
use crate::names::*;

/// Checks that each bone that was built has its node, and that there are no others.
#[track_caller]
fn check_map(figure: &Figure, humanoid: Option<&Humanoid>) {
    let scheme = figure.build.scheme;
    let humanoid = humanoid.unwrap_or_else(|| panic!("no humanoid in {scheme:?}"));
    for bone in Bone::ALL {
        let built = figure.bones.contains(&bone).then(|| figure.node(bone));
        assert_eq!(humanoid.node(bone), built, "{bone} in {scheme:?}");
    }
}

#[track_caller]
fn mapped(build: Build) -> Humanoid {
    let figure = build.finish();
    check_map(&figure, figure.rig.humanoid.as_ref());
    figure.rig.humanoid.unwrap()
}

#[test]
fn every_scheme_maps_in_a_t_and_an_a_with_or_without_a_skin() {
    for (seed, scheme) in (0..).zip(SCHEMES) {
        for has_skin in [true, false] {
            mapped(Build { scheme, seed, has_skin, ..Build::default() });
            mapped(Build { scheme, seed, has_skin, bind: a_pose, ..Build::default() });
        }
    }
}

#[test]
fn it_is_measured_in_its_bind_pose_whatever_is_stored() {
    for stored in [None, Some(walking as _)] {
        let humanoid = mapped(Build { stored, ..Build::default() });
        assert_eq!((humanoid.up, humanoid.forward, humanoid.floor), (Vec3::Y, Vec3::Z, 0.0));
        assert!((humanoid.height - 1.81).abs() < 1e-3, "{}", humanoid.height);
        assert!(humanoid.feet.iter().all(|foot| (foot.ankle_height - 0.08).abs() < 1e-3));
        let unposed = Build::default().finish().rig;
        for (stance, bind) in humanoid.stance.iter().zip(unposed.rest()) {
            assert!(stance.matrix().abs_diff_eq(bind.matrix(), 1e-3));
        }
    }
}

#[test]
fn it_may_face_any_way_and_have_any_axis_up() {
    let turns = [Vec3::Y * 180.0, Vec3::Y * 37.0, Vec3::X * 90.0];
    for (degrees, scheme) in turns.into_iter().flat_map(|it| [(it, MIXAMO), (it, FOREIGN)]) {
        let rotation = Quat::from_scaled_axis(degrees.map(f32::to_radians));
        let armature = Trs { rotation, scale: Vec3::splat(100.0), ..Trs::IDENTITY };
        let humanoid = mapped(Build { scheme, armature, ..Build::default() });
        assert!(humanoid.up.abs_diff_eq(rotation * Vec3::Y, 1e-4));
        assert!(humanoid.forward.abs_diff_eq(rotation * Vec3::Z, 1e-4));
        assert!((humanoid.height - 181.0).abs() < 0.1);
    }
}

#[test]
fn sides_come_from_the_feet_and_not_from_labels() {
    mapped(Build { scheme: Scheme { sides: ["r", "l"], ..UNREAL }, ..Build::default() });
}

#[test]
fn optional_bones_may_be_missing() {
    let mut without = vec![UpperChest, Neck, LeftShoulder, RightShoulder, LeftToes, RightToes];
    without.extend(&Bone::ALL[LeftThumb1 as usize..]);
    for scheme in [MIXAMO, FOREIGN] {
        mapped(Build { scheme, without: without.clone(), ..Build::default() });
    }
}

#[test]
fn limbs_may_hang_as_control_rigs_and_3ds_max_hang_them() {
    let feet = vec![(LeftFoot, None), (RightFoot, None)];
    mapped(Build { rehung: feet, ..Build::default() });
    let loose =
        [LeftUpperLeg, RightUpperLeg, LeftShoulder, RightShoulder, LeftUpperArm, RightUpperArm];
    mapped(Build { scheme: RIGIFY, rehung: loose.map(|it| (it, None)).into(), ..Build::default() });
    let legs = [LeftUpperLeg, RightUpperLeg].map(|it| (it, Some(Spine)));
    let arms = [LeftShoulder, RightShoulder].map(|it| (it, Some(Neck)));
    mapped(Build { scheme: BIPED, rehung: [legs, arms].concat(), ..Build::default() });
}

#[test]
fn twist_and_ik_bones_are_passed_over_and_reported() {
    let mut figure = Build { scheme: UNREAL, without: vec![Neck], ..Build::default() }.finish();
    for (name, parent) in [("lowerarm_twist_01_l", figure.node(LeftLowerArm)), ("ik_foot_l", 0)] {
        let (node, parent) = (figure.rig.nodes.len() as u32, Some(parent as u32));
        figure.rig.nodes.push(Node { name: name.into(), parent, is_bone: true, ..Node::default() });
        let reach = if name.starts_with("ik") { 0.0 } else { 0.1 };
        figure.rig.joints.push(Joint { node, node_from_mesh: Mat4::IDENTITY, reach });
    }
    let humanoid = figure.find(&[]).unwrap();
    check_map(&figure, humanoid.as_ref());
    let report = humanoid.unwrap().report(&figure.rig);
    assert_eq!(report.bones[&LeftLowerArm], "lowerarm_l");
    assert_eq!((report.missing, report.unmapped), (vec![Neck], vec!["lowerarm_twist_01_l".into()]));
}

#[test]
fn two_skeletons_are_never_mixed() {
    for has_skin in [true, false] {
        let mut figure = Build { has_skin, without: vec![Neck], ..Build::default() }.finish();
        let other = Build { has_skin: false, ..Build::default() }.finish().rig;
        let first = figure.rig.nodes.len() as u32;
        figure.rig.nodes.extend(other.nodes.into_iter().map(|node| Node {
            parent: node.parent.map(|it| it + first).or(Some(0)),
            is_bone: has_skin,
            ..node
        }));
        let bones = figure.find(&[]).unwrap().unwrap().bones;
        let in_first = bones.values().filter(|&&node| node < first).count();
        assert!(in_first == bones.len() || (in_first == 0 && !has_skin), "{bones:?}");
    }
}

fn on_all_fours(bone: Bone, _: f32) -> Quat {
    match bone {
        Spine => Quat::from_rotation_x(1.5),
        LeftUpperArm | RightUpperArm => sided(bone, Vec3::Y * -1.5),
        _ => Quat::IDENTITY,
    }
}

#[test]
fn a_beast_is_no_person_until_a_correction_says_so() {
    for scheme in [MIXAMO, FOREIGN] {
        assert_eq!(
            Build { scheme, bind: on_all_fours, ..Build::default() }.finish().rig.humanoid,
            None
        );
    }
    let beast = Build { bind: on_all_fours, ..Build::default() }.finish();
    check_map(&beast, beast.find(&[(Hips, Some("mixamorig:Hips"))]).unwrap().as_ref());

    let beast = Build { scheme: FOREIGN, bind: on_all_fours, ..Build::default() }.finish();
    let names = Bone::ALL.map(|bone| (bone, FOREIGN.name(bone)));
    let required = names.iter().filter(|it| it.0.is_required());
    let corrections: Vec<_> = required.map(|(bone, name)| (*bone, Some(name.as_str()))).collect();
    check_map(&beast, beast.find(&corrections).unwrap().as_ref());
    let refusal = beast.find(&corrections[..13]).unwrap_err();
    assert_eq!(refusal, "no node was found or named for rightFoot");
}

#[test]
fn a_lizard_is_no_person() {
    let bind = |bone, _| match bone {
        Hips => Quat::from_rotation_x(90_f32.to_radians()),
        LeftUpperLeg | RightUpperLeg => Quat::from_rotation_x(-0.4),
        LeftUpperArm | RightUpperArm => sided(bone, Vec3::Y * -0.6),
        _ => Quat::IDENTITY,
    };
    assert!(Build { bind, ..Build::default() }.finish().rig.humanoid.is_none());
}

#[test]
fn wings_are_no_arms() {
    let mut bird = Build { scheme: UNREAL, ..Build::default() }.finish();
    for bone in &Bone::ALL[LeftShoulder as usize..=RightHand as usize] {
        let node = bird.node(*bone);
        bird.rig.nodes[node].name.insert_str(0, "wing_");
    }
    assert!(bird.find(&[]).unwrap().is_none());
}

#[test]
fn first_person_arms_are_no_person() {
    let without = Bone::ALL[LeftUpperLeg as usize..=RightToes as usize].to_vec();
    assert!(Build { without, ..Build::default() }.finish().rig.humanoid.is_none());
}

/// Adds a bough of four bones, with two smaller boughs at each joint.
fn grow(rig: &mut Rig, mut parent: Option<u32>, step: Vec3, depth: u32, seed: u32) {
    for joint in 0..4 {
        let rest = Trs { translation: step, ..Trs::IDENTITY };
        rig.nodes.push(Node { parent, rest, is_bone: true, ..Node::default() });
        parent = Some(rig.nodes.len() as u32 - 1);
        for _ in 0..if depth > 0 && joint < 3 { 2 } else { 0 } {
            let anyhow = Build { seed: seed + rig.nodes.len() as u32, ..Build::default() };
            grow(rig, parent, anyhow.axes(Hips) * step * 0.6, depth - 1, seed);
        }
    }
}

#[test]
fn a_tree_is_no_person() {
    for seed in (0..100).map(|it| it * 200) {
        let mut tree = Rig::default();
        grow(&mut tree, None, Vec3::Y, 2, seed);
        assert!(Humanoid::find(&tree, &[], &Corrections::new()).unwrap().is_none(), "{seed}");
    }
}

#[test]
fn corrections_override_and_are_checked() {
    let figure = Build { scheme: UNREAL, ..Build::default() }.finish();
    let humanoid = figure.find(&[(Chest, Some("spine_03")), (LeftToes, None)]).unwrap().unwrap();
    let nodes = [Chest, UpperChest, LeftToes].map(|bone| humanoid.node(bone));
    assert_eq!(nodes, [Some(figure.node(UpperChest)), None, None]);
    assert_eq!(figure.find(&[(Hips, None)]), Ok(None));

    let refusals = [
        (Head, "haed", r#"head names "haed", and no node is called that (the nearest is "head")"#),
        (LeftHand, "hand_r", r#""hand_r" cannot be both leftHand and rightHand"#),
        (LeftFoot, "spine_01", r#"leftFoot ("spine_01")"#),
        (LeftLowerLeg, "ball_r", r#"leftLowerLeg ("ball_r") does not descend from leftUpperLeg"#),
        (LeftHand, "clavicle_l", r#"leftHand ("clavicle_l") is above leftUpperArm"#),
        (Head, "Body", "the nodes named are not in one skeleton"),
    ];
    for (bone, name, cause) in refusals {
        let refusal = figure.find(&[(bone, Some(name))]).unwrap_err();
        assert!(refusal.starts_with(cause), "{refusal}");
    }
}

#[test]
fn a_collapsed_skeleton_is_no_person() {
    let armature = Trs { scale: Vec3::ZERO, ..Trs::IDENTITY };
    assert_eq!(Build { armature, ..Build::default() }.finish().rig.humanoid, None);
    assert_eq!(Humanoid::find(&Rig::default(), &[], &Corrections::new()), Ok(None));
}
