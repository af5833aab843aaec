//! Exchanging channels between files that hold one skeleton.

use glam::{Mat4, Quat, Vec3, Vec4};
use trefoil_rig::*;

use crate::figure::{Build, a_pose, walking};
use crate::names::{MIXAMO, Scheme, UNREAL};

/// Puts a rig under a new root and scales its translations, as import settings do.
fn imported(mut rig: Rig, scale: f32, turn: Quat) -> Rig {
    for node in &mut rig.nodes {
        node.parent = Some(node.parent.map_or(0, |parent| parent + 1));
        node.rest.translation *= scale;
    }
    rig.nodes.insert(0, Node { rest: Trs { rotation: turn, ..Trs::IDENTITY }, ..Node::default() });
    Rig { nodes: rig.nodes, ..Rig::default() }
}

/// Checks that each bone of the target is where `across` takes the source's.
#[track_caller]
fn check(source: &Rig, target: &Rig, first: usize, across: Mat4) {
    let retargeting = Retargeting::new(source, target).unwrap();
    assert!(retargeting.report().same_skeleton);
    let clip = retargeting.clip(&source.clips[0]);
    for time in [0.0, 0.41, 1.0] {
        let from = source.in_model_space(&source.sample(&source.clips[0], time));
        let to = target.in_model_space(&target.sample(&clip, time));
        for (from, to) in from[1..=Bone::ALL.len()].iter().zip(&to[first..]) {
            assert!((across * from.w_axis).abs_diff_eq(to.w_axis, 1e-3));
        }
    }
}

#[test]
fn a_file_of_clips_plays_on_its_character_whatever_pose_it_stores() {
    let scheme = Scheme { prefix: "mixamorig1:", ..MIXAMO };
    let clips = Build { scheme, has_skin: false, stored: Some(walking), ..Build::default() };
    let mut clips = clips.finish().with_walk().rig;
    let character = Build { bind: a_pose, ..Build::default() }.finish().rig;
    check(&clips, &character, 1, Mat4::IDENTITY);
    let played = Retargeting::new(&clips, &character).unwrap().clip(&clips.clips[0]);
    assert_eq!(played, clips.clips[0]);
    // Bones without channels are as the clips' file stores them.
    clips.clips[0].channels.truncate(8);
    check(&clips, &character, 1, Mat4::IDENTITY);
}

#[test]
fn import_settings_do_not_part_twins() {
    let source = Build::default().finish().with_walk().rig;
    let turn = Quat::from_rotation_y(3.0);
    let target = imported(source.clone(), 0.4, turn);
    check(&source, &target, 2, Mat4::from_quat(turn) * Mat4::from_scale(Vec3::splat(0.4)));
}

#[test]
fn armatures_may_differ_in_units_and_axes() {
    let source = Build::default().finish().with_walk().rig;
    let mut target = Rig { nodes: source.nodes.clone(), ..Rig::default() };
    let tilt = Quat::from_rotation_x(90_f32.to_radians());
    target.nodes[0].rest = Trs { rotation: tilt, scale: Vec3::splat(0.01), ..Trs::IDENTITY };
    target.nodes.iter_mut().for_each(|node| node.rest.translation *= 100.0);
    target.nodes[1].rest.rotation = tilt.inverse() * target.nodes[1].rest.rotation;
    check(&source, &target, 1, Mat4::IDENTITY);
}

#[test]
fn the_same_names_are_not_enough() {
    let mut source = Build::default().finish().with_walk().rig;
    for build in
        [Build { seed: 2, ..Build::default() }, Build { legs: [0.8; 3], ..Build::default() }]
    {
        let target = build.finish().rig;
        assert!(!Retargeting::new(&source, &target).unwrap().report().same_skeleton);
    }
    source.humanoid = None;
    let refusal = |build: Build| Retargeting::new(&source, &build.finish().rig).err().unwrap();
    assert_eq!(
        refusal(Build { seed: 2, ..Build::default() }),
        "their bones have the same names but other axes or lengths, \
         and the source of the clips is no humanoid"
    );
    let refusal = refusal(Build { scheme: UNREAL, ..Build::default() });
    assert!(refusal.starts_with("their skeletons differ"), "{refusal}");
}

#[test]
fn channels_stay_in_one_of_two_skeletons() {
    let source = Build::default().finish().with_walk().rig;
    let mut nodes = source.nodes[..20].to_vec();
    let second = source.nodes.iter().cloned();
    nodes.extend(second.map(|node| Node { parent: node.parent.map(|it| it + 20), ..node }));
    nodes[20].name = "Armature.001".into();
    check(&source, &Rig { nodes, ..Rig::default() }, 21, Mat4::IDENTITY);
}

#[test]
fn morphs_go_by_name_to_any_skeleton() {
    let with_morphs = |mut rig: Rig, names: [&str; 2]| {
        let node = rig.parts[0].node;
        rig.morphs = names.map(|name| Morph { name: name.into(), node, rest: 0.0 }).into();
        rig
    };
    let mut source = with_morphs(Build::default().finish().with_walk().rig, ["blink", "frown"]);
    let channel = |node, index| Channel {
        node,
        property: Property::Morph(index),
        interpolation: Interpolation::Linear,
        times: vec![0.0, 1.0],
        values: vec![Vec4::ZERO, Vec4::X],
    };
    let face = source.parts[0].node;
    source.clips[0].channels.extend([channel(face, 0), channel(face, 1)]);
    for scheme in [MIXAMO, UNREAL] {
        let target =
            with_morphs(Build { scheme, ..Build::default() }.finish().rig, ["joy", "blink"]);
        let retargeting = Retargeting::new(&source, &target).unwrap();
        let mut channels = retargeting.clip(&source.clips[0]).channels;
        channels.retain(|it| matches!(it.property, Property::Morph(_)));
        assert_eq!(channels, [channel(target.parts[0].node, 1)]);
        assert_eq!(retargeting.report().unused, ["frown"]);
    }
}
