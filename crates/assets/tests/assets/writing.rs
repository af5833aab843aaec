//! What the writer makes of scenes that no glTF file gives.

use glam::{Vec3, Vec4};
use serde_json::json;
use trefoil_assets::scene::{Node, Role, Scene};
use trefoil_assets::write_glb;
use trefoil_rig::{Channel, Clip, Interpolation, Property};

use crate::clips::morphing;
use crate::model::{Model, open_glb, scene_of};
use crate::rigging::skinned;

fn channel(
    property: Property,
    interpolation: Interpolation,
    times: &[f32],
    values: &[f32],
) -> Channel {
    let values = values.iter().map(|&x| Vec4::X * x).collect();
    Channel { node: 0, property, interpolation, times: times.to_vec(), values }
}

fn again(scene: &Scene) -> Scene {
    scene_of(&write_glb(scene))
}

#[test]
fn lost_normals_and_long_tangents_are_mended() {
    let mut scene = Model::square().scene();
    let primitive = &mut scene.meshes[0].primitives[0];
    primitive.normals = [Vec3::ZERO, Vec3::Z * 1e-30].repeat(3);
    primitive.tangents = vec![Vec4::new(3., 0., 0., -0.2); 6];
    let glb = write_glb(&scene);
    let (_, binary) = open_glb(&glb);
    let numbers: Vec<f32> = bytemuck::pod_collect_to_vec(&binary[72..240]);
    assert_eq!(numbers, [[0., 0., 1.].repeat(6), [1., 0., 0., -1.].repeat(6)].concat());
}

#[test]
fn roles_and_levels_of_detail_are_marked() {
    let mut scene = Model::square().scene();
    scene.meshes[0].primitives[0].lods = vec![vec![0, 1, 2]];
    let holder = |role| Node { mesh: Some(0), role, ..Node::default() };
    scene.nodes = vec![holder(Role::Collider), holder(Role::Lod(1))];
    let (json, _) = open_glb(&write_glb(&scene));
    assert_eq!(json["nodes"], json!([{}, { "mesh": 0, "extras": { "lod": 1 } }]));
    let lod = json["meshes"][0]["primitives"][0]["extras"]["lods"][0].as_u64().unwrap();
    assert_eq!(json["accessors"][lod as usize]["count"], 3);
}

#[test]
fn joints_with_no_common_root_get_one_after_the_other_nodes() {
    let (json, _) = open_glb(&write_glb(&skinned(Model::square()).scene()));
    assert_eq!(json["scenes"], json!([{ "nodes": [7] }]));
    assert_eq!(json["nodes"][7], json!({ "children": [0, 1, 2, 3, 4, 5, 6] }));
}

#[test]
fn bytes_stand_for_floats_only_where_they_are_exact() {
    for (share, component) in [(51. / 255., 5121), (0.3, 5126)] {
        let mut scene = Model::square().scene();
        scene.meshes[0].primitives[0].colors = vec![Vec4::splat(share); 6];
        assert_eq!(open_glb(&write_glb(&scene)).0["accessors"][1]["componentType"], component);
        assert_eq!(again(&scene).meshes[0].primitives[0].colors[0].x, share);
    }
}

#[test]
fn a_clip_keeps_its_duration_past_its_last_key() {
    let mut scene = Model::square().scene();
    let cubic =
        channel(Property::Translation, Interpolation::Cubic, &[0., 1.], &[0., 0., 1., 1., 2., 5.]);
    let still = channel(Property::Scale, Interpolation::Cubic, &[1.], &[9., 2., 9.]);
    let clips = [vec![], vec![cubic], vec![still]].map(|channels| Clip {
        name: "A".into(),
        duration: 3.0,
        channels,
    });
    scene.clips = clips.to_vec();
    let read = again(&scene);
    assert_eq!(read.clips.len(), 3);
    for (before, after) in scene.clips.iter().zip(&read.clips) {
        assert_eq!(after.duration, 3.0);
        for time in [0.5, 2.0] {
            let [before, after] =
                [before, after].map(|clip| scene.surface_at(clip, time, |_, _| true));
            assert_eq!(before.vertices, after.vertices);
        }
    }
}

#[test]
fn the_morph_channels_of_a_node_are_merged() {
    let (first, second) = (Property::Morph(0), Property::Morph(1));
    let ramp = channel(first, Interpolation::Linear, &[0., 2.], &[0., 1.]);
    let wave = channel(first, Interpolation::Cubic, &[0., 2.], &[0., 0., 3., 1., 1., 0.]);
    let late = channel(second, Interpolation::Linear, &[1., 1.5], &[1., 0.]);
    let held = channel(second, Interpolation::Step, &[1.], &[0.75]);
    for channels in [vec![ramp.clone()], vec![late, ramp], vec![held, wave]] {
        let mut scene = morphing().scene();
        scene.nodes[0].morph_weights = vec![0., 0.5];
        scene.clips = vec![Clip { name: String::new(), duration: 2.0, channels }];
        let read = again(&scene);
        for time in [0.0, 0.5, 1.25, 2.0] {
            let [before, after] =
                [&scene, &read].map(|it| it.surface_at(&it.clips[0], time, |_, _| true));
            assert_eq!(before.vertices, after.vertices, "{:?} at {time}", scene.clips);
        }
    }
}
