//! Reading clips, sound and faulty.

use glam::{Vec3, Vec4};
use serde_json::json;
use trefoil_rig::{Interpolation, Property};

use crate::model::{Model, warning};

/// Three keys of a translation along X.
const SLIDE: [f32; 9] = [0., 0., 0., 1., 0., 0., 2., 0., 0.];

/// The square with two morph targets.
pub fn morphing() -> Model {
    let mut model = Model::square();
    let targets = [[0., 0., 1.], [0., 2., 0.]]
        .map(|offset| json!({ "POSITION": model.vectors(&offset.repeat(6)) }));
    model.primitive()["targets"] = json!(targets);
    model.json["meshes"][0]["extras"] = json!({ "targetNames": ["Smile"] });
    model
}

#[test]
fn each_interpolation_is_kept() {
    let mut model = Model::square();
    model.animate(0, "translation", &[0., 1., 2.], &SLIDE)["interpolation"] = json!("STEP");
    model.animate(0, "rotation", &[0.5, 3.], &[0., 0., 0., 2., 0., 1., 0., 0.]);
    model.animate(0, "scale", &[0., 1.], &SLIDE.repeat(2))["interpolation"] = json!("CUBICSPLINE");
    let cooked = model.cook().unwrap();
    assert!(cooked.warnings.is_empty());
    let clip = &cooked.rig.unwrap().clips[0];
    let kinds: Vec<_> = clip.channels.iter().map(|it| it.interpolation).collect();
    assert_eq!(kinds, [Interpolation::Step, Interpolation::Linear, Interpolation::Cubic]);
    assert_eq!((clip.duration, clip.channels[1].key(0)), (3.0, Vec4::W));
    assert_eq!(clip.channels[2].sample(0.5).x, 1.25);
}

#[test]
fn weights_become_a_channel_for_each_target() {
    let mut model = morphing();
    model.animate(0, "weights", &[0., 1.], &[0., 1., 1., 0.]);
    let scene = model.scene();
    assert_eq!(scene.meshes[0].morph_names, ["Smile", "1"]);
    let clip = &scene.clips[0];
    let driven: Vec<_> = clip.channels.iter().map(|it| (it.property, it.sample(0.25).x)).collect();
    assert_eq!(driven, [(Property::Morph(0), 0.25), (Property::Morph(1), 0.75)]);
    let (min, _) = scene.surface_at(clip, 0.25, |_, _| true).bounds.unwrap();
    assert_eq!(min, Vec3::new(0., 1.5, 0.25));
}

#[test]
fn faulty_keys_are_mended_and_named() {
    let holed = [0., 0., 0., f32::NAN, 0., 0., 2., 0., 0.];
    for (times, values, words, kept) in [
        ([0., 1., 2.], holed, "not finite", &[(0., 0.), (2., 2.)][..]),
        ([0., f32::INFINITY, 2.], SLIDE, "not finite", &[(0., 0.), (2., 2.)]),
        ([2., 0., 1.], SLIDE, "out of order", &[(0., 1.), (1., 2.), (2., 0.)]),
        ([-2., -1., 2.], SLIDE, "before zero", &[(0., 1.), (2., 2.)]),
        ([0., 2., 2.], SLIDE, "one time", &[(0., 0.), (2., 2.)]),
    ] {
        let mut model = Model::square();
        model.json["nodes"][0]["name"] = json!("Lid");
        model.animate(0, "translation", &times, &values);
        let cooked = model.cook().unwrap();
        let text = warning(&cooked, "T0414");
        assert!(["\"Wave\"", "\"Lid\"", words].iter().all(|it| text.contains(it)), "{text}");
        let clip = &cooked.rig.unwrap().clips[0];
        let keys = clip.channels[0].times.iter().zip(&clip.channels[0].values);
        assert_eq!(keys.map(|(&time, value)| (time, value.x)).collect::<Vec<_>>(), kept);
        assert_eq!(clip.duration, 2.0);
    }
}

#[test]
fn a_channel_beyond_mending_costs_only_itself() {
    for (pointer, value, words) in [
        ("/channels/1/target/node", json!(9), "node 9"),
        ("/channels/1/target/node", json!(-1), "no node"),
        ("/channels/1/target/path", json!("pointer"), "neither"),
        ("/channels/1/target/path", json!("rotation"), "4 are needed"),
        ("/channels/1/target/path", json!("scale"), "earlier channel"),
        ("/channels/1/sampler", json!(null), "no sampler"),
        ("/samplers/1/output", json!(99), "accessor 99"),
        ("/samplers/1/output", json!(0), "6 values"),
    ] {
        let mut model = Model::square();
        model.animate(0, "scale", &[0., 1., 2.], &SLIDE);
        model.animate(0, "translation", &[0., 1., 2.], &SLIDE);
        *model.json["animations"][0].pointer_mut(pointer).unwrap() = value;
        let cooked = model.cook().unwrap();
        let text = warning(&cooked, "T0414");
        assert!(text.contains(words) && text.contains("left out"), "{text}");
        assert_eq!((cooked.report.triangles, cooked.rig.unwrap().clips[0].channels.len()), (2, 1));
    }
}

#[test]
fn a_clip_lasts_until_its_last_key_whatever_that_drives() {
    for (node, path) in [(1, "translation"), (0, "pointer")] {
        let mut model = Model::square();
        model.push("nodes", json!({ "name": "Elsewhere" }));
        model.animate(0, "scale", &[0., 1., 2.], &SLIDE);
        model.animate(node, path, &[0., 1., 9.], &SLIDE);
        assert_eq!(model.cook().unwrap().report.clips[0].duration, 9.0);
    }
}

#[test]
fn a_file_of_clips_needs_no_mesh_and_no_scene() {
    for scenes in [json!([]), json!([{}]), json!([{ "nodes": [1] }])] {
        let mut model = Model::square();
        model.json["nodes"] = json!([{ "name": "Hips" }, { "name": "Armature", "children": [0] }]);
        (model.json["scenes"], model.json["skins"]) = (scenes, json!([{ "joints": [0] }]));
        model.animate(0, "translation", &[0., 1., 2.], &SLIDE);
        let cooked = model.cook().unwrap();
        assert!(cooked.warnings.is_empty(), "{:?}", cooked.warnings);
        assert_eq!((cooked.report.joints, cooked.report.bone_nodes), (0, 1));
        let rig = cooked.rig.unwrap();
        assert_eq!(rig.nodes[rig.clips[0].channels[0].node as usize].name, "Hips");
    }
}

#[test]
fn channels_bind_by_node_and_not_by_name() {
    let mut model = Model::square();
    model.json["nodes"] = json!([{ "name": "Arm" }, { "name": "Arm", "mesh": 0, "children": [0] }, { "name": "Arm" }]);
    model.json["scenes"] = json!([{ "nodes": [1] }, { "nodes": [2] }]);
    model.animate(0, "translation", &[0., 1., 2.], &SLIDE);
    model.animate(2, "translation", &[0., 1., 9.], &SLIDE);
    let cooked = model.cook().unwrap();
    assert!(cooked.warnings.is_empty());
    let rig = cooked.rig.unwrap();
    let moved: Vec<_> = rig.sample(&rig.clips[0], 2.0).iter().map(|it| it.translation.x).collect();
    assert_eq!((moved, rig.nodes[1].parent), (vec![0., 2.], Some(0)));
}
