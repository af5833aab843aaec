//! Skins, and the rig of a scene.

use glam::Vec3;
use serde_json::json;
use trefoil_assets::scene::Role;
use trefoil_rig::{Clip, Part};

use crate::clips::morphing;
use crate::model::{Model, warning};
use crate::refusals::assert_refused;

/// The square on a skin of six joints, which stand a metre apart along X, outside the scene.
pub fn skinned(mut model: Model) -> Model {
    model.json["nodes"][0]["skin"] = json!(0);
    let joints: Vec<_> =
        (0..6).map(|x| model.push("nodes", json!({ "translation": [x, 0, 0] }))).collect();
    model.json["skins"] = json!([{ "joints": joints }]);
    model.bind(0, [0, 1, 0, 0], [0.5, 0.5, 0., 0.]);
    model
}

#[test]
fn a_still_model_has_no_rig() {
    let mut model = Model::square();
    model.json["animations"] = json!([{ "name": "Take 001" }]);
    let cooked = model.cook().unwrap();
    assert!(cooked.rig.is_none());
    assert_eq!(json!(cooked.report.clips), json!([{ "name": "Take 001", "duration": 0.0 }]));
}

#[test]
fn the_strongest_four_weights_are_kept() {
    let mut model = skinned(Model::square());
    model.json["meshes"][0]["name"] = json!("Cloak");
    model.bind(0, [0, 1, 2, 3], [0.05, 0.2, 0.15, 0.1]);
    model.bind(1, [4, 5, 3, 0], [0.3, 0.1, 0.1, 0.]);
    assert!(warning(&model.cook().unwrap(), "T0413").contains("6 vertices of mesh \"Cloak\""));
    let kept = model.scene().meshes[0].primitives[0].influences[0];
    assert_eq!(kept.joints, [4, 1, 3, 2]);
    for (found, wanted) in kept.weights.into_iter().zip([0.3, 0.2, 0.2, 0.15]) {
        assert!((found - wanted / 0.85).abs() < 1e-6, "{kept:?}");
    }
}

#[test]
fn a_joint_must_be_in_the_skin_only_if_it_has_weight() {
    let mut model = skinned(Model::square());
    model.bind(0, [1, 255, 0, 0], [1., 0., 0., 0.]);
    assert_eq!(model.cook().unwrap().data.min, Vec3::X);
    model.bind(0, [1, 6, 0, 0], [0.5, 0.5, 0., 0.]);
    assert_refused(model.cook(), "T0404", "joint 6");
}

#[test]
fn a_joint_that_is_listed_twice_becomes_two() {
    let mut model = skinned(Model::square());
    model.json["skins"][0]["joints"] = json!([3, 3]);
    let scene = model.scene();
    assert_ne!(scene.skins[0].joints[0], scene.skins[0].joints[1]);
    assert_eq!(scene.bounds().unwrap().0, Vec3::new(2., 0., 0.));
}

#[test]
fn parts_of_one_skin_share_its_joints() {
    let mut model = skinned(morphing());
    model.push("nodes", json!({ "mesh": 0, "weights": [0, 0.5] }));
    model.push("nodes", json!({ "mesh": 0, "skin": 0 }));
    model.json["scenes"][0]["nodes"] = json!([0, 7, 8]);
    let scene = model.scene();
    let rig = scene.rig();
    let part = |node, first_joint, first_morph| Part { node, first_joint, first_morph };
    assert_eq!(rig.parts, [part(0, 0, 0), part(7, 6, 2), part(8, 0, 4)]);
    assert_eq!(rig.joints.iter().map(|it| it.node).collect::<Vec<_>>(), [1, 2, 3, 4, 5, 6, 7]);
    let morphs: Vec<_> = rig.morphs[2..4].iter().map(|it| (&*it.name, it.node, it.rest)).collect();
    assert_eq!(morphs, [("Smile", 7, 0.0), ("1", 7, 0.5)]);

    // The far corner of the square, and both morphs.
    let reach = 2_f32.sqrt() + 3.0;
    let reaches: Vec<_> = rig.joints.iter().map(|it| it.reach).collect();
    assert_eq!(reaches, [reach, reach, 0., 0., 0., 0., reach]);
    let firsts: Vec<_> = scene.skinned_points().iter().step_by(6).map(|it| it.joints).collect();
    assert_eq!(firsts, [[0, 1, 0, 0], [6; 4], [0, 1, 0, 0]]);
}

#[test]
fn reach_covers_instances() {
    let mut model = Model::square();
    let places = model.vectors(&[0., 0., 0., 3., 2., 0.]);
    model.json["nodes"][0]["extensions"]["EXT_mesh_gpu_instancing"]["attributes"]["TRANSLATION"] =
        json!(places);
    assert_eq!(model.scene().rig().joints[0].reach, 5.0);
}

#[test]
fn a_collider_is_no_part_and_its_morphs_are_not_driven() {
    let mut model = morphing();
    model.animate(0, "weights", &[0., 1.], &[0., 1., 1., 0.]);
    let mut scene = model.scene();
    scene.nodes[0].role = Role::Collider;
    let rig = scene.rig();
    assert!(rig.parts.is_empty() && rig.morphs.is_empty() && rig.clips[0].channels.is_empty());
}

#[test]
fn clips_get_unique_names_and_the_report_keeps_the_source_s() {
    let names = ["Walk", "", "Walk", "Walk 2", "", "Clip 5"];
    let mut model = skinned(Model::square());
    model.json["animations"] = json!(names.map(|name| json!({ "name": name })));
    let cooked = model.cook().unwrap();
    let played: Vec<_> =
        cooked.rig.unwrap().clips.into_iter().map(|Clip { name, .. }| name).collect();
    assert_eq!(played, ["Walk", "Clip 2", "Walk 3", "Walk 2", "Clip 6", "Clip 5"]);
    assert_eq!(cooked.report.clips.iter().map(|it| &it.name).collect::<Vec<_>>(), names);
    assert_eq!(cooked.report.clips[1].played_as.as_deref(), Some("Clip 2"));
}

#[test]
fn a_channel_that_does_not_change_has_one_key() {
    let mut model = Model::square();
    model.animate(0, "scale", &[0., 1., 2.], &[1., 1., 1., 1.000_000_1, 1., 1., 1., 1., 1.]);
    model.animate(0, "translation", &[0., 1.], &[0., 0., 0., 0.000_1, 0., 0.]);
    // Equal keys, between which it swings.
    let swing = [[0.; 4], [0., 0., 0., 1.], [1., 0., 0., 0.]].repeat(2);
    model.animate(0, "rotation", &[0., 1.], swing.as_flattened())["interpolation"] =
        json!("CUBICSPLINE");
    let clip = &model.scene().rig().clips[0];
    assert_eq!(clip.channels.iter().map(|it| it.times.len()).collect::<Vec<_>>(), [1, 2, 2]);
    assert_eq!(clip.duration, 2.0);
}
