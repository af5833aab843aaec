//! Spaces, meshes and skins, and files that are refused.

use glam::Vec3;

use super::text::{Fbx, PATH, ROOT, array, props};
use super::{assert_near, assert_says, clean, read};

#[test]
fn inches_with_z_up_become_metres_with_y_up() {
    let axes = [("UpAxis", "2"), ("FrontAxis", "1"), ("FrontAxisSign", "-1"), ("CoordAxis", "0")];
    let mut fbx = Fbx::new(&[&axes[..], &[("UnitScaleFactor", "2.54")]].concat());
    fbx.square(&[("Lcl Translation", "0,0,100"), ("GeometricScaling", "100,100,100")], ROOT);
    let scene = fbx.scene();
    let (min, max) = scene.bounds().unwrap();
    assert_near(min, [0.0, 2.54, -2.54]);
    assert_near(max, [2.54, 2.54, 0.0]);
    let square = &scene.meshes[0].primitives[0];
    assert_eq!((square.positions.len(), square.indices.len()), (4, 6));
    assert_near(scene.nodes[0].rest.rotation * square.normals[0], [0.0, 1.0, 0.0]);
}

#[test]
fn a_left_handed_file_is_mirrored_without_a_negative_scale() {
    let axes = [("UpAxis", "1"), ("FrontAxis", "2"), ("CoordAxis", "0"), ("CoordAxisSign", "-1")];
    let mut fbx = Fbx::new(&[&axes[..], &[("UnitScaleFactor", "100")]].concat());
    fbx.square(&[], ROOT);
    let scene = fbx.scene();
    assert_near(scene.bounds().unwrap().0, [-1.0, 0.0, 0.0]);
    assert_eq!(scene.nodes[0].rest.scale, Vec3::ONE);
    let square = &scene.meshes[0].primitives[0];
    let [a, b, c] = [0, 1, 2].map(|corner| square.positions[square.indices[corner] as usize]);
    assert_near(scene.nodes[0].rest.rotation * (b - a).cross(c - a), [0.0, 0.0, 1.0]);
}

#[test]
fn scales_that_stand_for_units_leave_the_hierarchy() {
    let mut fbx = Fbx::new(&[("UnitScaleFactor", "1")]);
    let armature = fbx.node("Armature", "Null", &[("Lcl Scaling", "100,100,100")], ROOT);
    let hand = fbx.node("Hand", "LimbNode", &[("Lcl Translation", "0,1.5,0")], armature);
    fbx.square(&[], hand);
    let (_, layer) = fbx.take("Lift", 0.0, 1.0);
    fbx.curve(layer, hand, "Lcl Translation|Y", super::text::LINEAR, &[(0.0, 1.5), (1.0, 2.0)]);
    let scene = fbx.scene();
    assert!(scene.nodes.iter().all(|node| node.rest.scale == Vec3::ONE));
    assert_eq!(scene.nodes.iter().map(|it| it.is_bone).collect::<Vec<_>>(), [false, true, false]);
    assert_near(scene.nodes[1].rest.translation, [0.0, 1.5, 0.0]);
    assert_near(scene.bounds().unwrap().1, [1.0, 2.5, 0.0]);
    let lifted = scene.rig().sample(&scene.clips[0], 1.0);
    assert_near(lifted[1].translation, [0.0, 2.0, 0.0]);
    assert_eq!(lifted[1].scale, Vec3::ONE);
}

#[test]
fn lights_and_cameras_go_unless_they_carry_something() {
    let mut fbx = Fbx::in_metres();
    fbx.node("Sun", "Light", &[], ROOT);
    fbx.node("Eye", "Camera", &[], ROOT);
    let lamp = fbx.node("Lamp", "Light", &[], ROOT);
    fbx.square(&[], lamp);
    let names: Vec<_> = fbx.scene().nodes.into_iter().map(|node| node.name).collect();
    assert_eq!(names, ["Lamp", "Square"]);
}

#[test]
fn instances_share_a_mesh_unless_their_materials_differ() {
    let mut fbx = Fbx::in_metres();
    let (first, geometry) = fbx.square(&[("Lcl Scaling", "2,2,2")], ROOT);
    let red = fbx.material(&[("DiffuseColor", "1,0,0")], first);
    let [second, third] = ["Model B Mesh", "Model C Mesh"].map(|head| fbx.add(head, "", ROOT));
    fbx.link(geometry, second, "");
    fbx.link(geometry, third, "");
    fbx.link(red, second, "");
    fbx.material(&[("DiffuseColor", "0,0,1")], third);
    let scene = fbx.scene();
    let meshes: Vec<_> = scene.nodes.iter().map(|node| node.mesh.unwrap()).collect();
    assert_eq!(meshes, [0, 0, 1]);
    assert_eq!(scene.meshes[1].primitives[0].material, Some(1));
    assert_near(scene.nodes[1].rest.scale, [0.5; 3]);
    assert_near(scene.bounds().unwrap().1, [2.0, 2.0, 0.0]);
}

#[test]
fn a_geometric_transform_moves_blend_shapes_too_and_no_bone() {
    let mut fbx = Fbx::in_metres();
    let turned = [("GeometricRotation", "0,0,90"), ("GeometricScaling", "2,2,2")];
    let bone = fbx.node("Tip", "LimbNode", &turned, ROOT);
    let (_, geometry) = fbx.square(&turned, bone);
    let deformer = fbx.add("Deformer Shapes BlendShape", "", geometry);
    let pulled = props(&[("DeformPercent", "100")]);
    let channel = fbx.add("Deformer Pull BlendShapeChannel", &pulled, deformer);
    let offsets = array("Indexes", &[1]) + &array("Vertices", &[1, 0, 0]);
    fbx.add("Geometry Shape Shape", &offsets, channel);
    let instance = fbx.add("Model Plain Mesh", "", ROOT);
    fbx.link(geometry, instance, "");
    let scene = fbx.scene();
    let bones: Vec<_> = scene.nodes.iter().filter(|it| it.is_bone).map(|it| &it.name).collect();
    assert_eq!(bones, ["Tip"]);
    for (name, max) in [("Square", [0.0, 4.0, 0.0]), ("Plain", [2.0, 1.0, 0.0])] {
        assert_near(scene.surface(|_, node| node.name == name).bounds.unwrap().1, max);
    }
    let cooked = trefoil_assets::cook(PATH, &mut |_| Ok(fbx.text().into())).unwrap();
    assert_eq!((scene.meshes.len(), cooked.report.morph_targets), (2, 1));
}

#[test]
fn a_hidden_mesh_is_drawn_with_a_warning_until_the_settings_hide_it() {
    let mut fbx = Fbx::in_metres();
    let group = fbx.node("Proxies", "Null", &[("Visibility", "0")], ROOT);
    fbx.square(&[], group);
    let cook = |hide: Vec<String>| {
        let settings = trefoil_assets::Settings { hide, ..Default::default() };
        let read = &mut |_: &str| Ok(fbx.text().into());
        trefoil_assets::cook_with(PATH, &[], &settings, read).unwrap()
    };
    let cooked = cook(Vec::new());
    assert_says(&cooked.warnings, "T0417", "Square");
    assert_eq!(cooked.report.triangles, 2);
    assert!(cook(vec!["Square".into()]).warnings.iter().all(|it| &*it.code != "T0417"));
}

#[test]
fn the_four_strongest_weights_are_kept() {
    let mut fbx = Fbx::in_metres();
    let (_, geometry) = fbx.square(&[], ROOT);
    let skin = fbx.add("Deformer Skin Skin", "", geometry);
    for weight in [0.1, 0.4, 0.05, 0.3, 0.2] {
        let bone = fbx.node("Bone", "LimbNode", &[], ROOT);
        fbx.cluster(skin, bone, Vec3::ZERO, &[0, 1, 2, 3], weight);
    }
    let (scene, warnings) = read(&[(PATH, fbx.text().as_bytes())]).unwrap();
    assert_says(&warnings, "T0413", "4 vertices");
    let kept = scene.meshes[0].primitives[0].influences[0];
    assert_eq!(kept.joints, [1, 3, 4, 0]);
    assert!(glam::Vec4::from(kept.weights).abs_diff_eq([0.4, 0.3, 0.2, 0.1].into(), 1e-6));
}

#[test]
fn unweighted_vertices_stay_behind_and_meshes_share_a_skin() {
    let mut fbx = Fbx::in_metres();
    // Stored two metres above where it was bound.
    let bone = fbx.node("Bone", "LimbNode", &[("Lcl Translation", "0,3,0")], ROOT);
    for vertices in [&[0, 1, 2, 3][..], &[2, 3]] {
        let (_, geometry) = fbx.square(&[], ROOT);
        let skin = fbx.add("Deformer Skin Skin", "", geometry);
        fbx.cluster(skin, bone, Vec3::Y, vertices, 1.0);
    }
    let (scene, warnings) = read(&[(PATH, fbx.text().as_bytes())]).unwrap();
    assert_says(&warnings, "T0423", "2 vertices");
    assert_eq!(scene.skins.len(), 1);
    let (min, max) = scene.bounds().unwrap();
    assert_near(min, [0.0; 3]);
    assert_near(max, [1.0, 3.0, 0.0]);
}

#[test]
fn content_decides_and_a_wrong_file_is_named() {
    let mut fbx = Fbx::in_metres();
    fbx.square(&[], ROOT);
    assert_eq!(clean(&[("renamed.glb", fbx.text().as_bytes())]).meshes.len(), 1);
    let cases: [(&str, &[u8], &str, &str); 6] = [
        ("a.fbx", b"", "T0404", "is empty"),
        ("a.FBX", b"PK\x03\x04", "T0402", "a ZIP archive"),
        ("a.obj", b"<!DOCTYPE html>", "T0402", "an HTML page"),
        ("a.obj", b"\x64\x86\x03\0\0\0", "T0402", "unknown format"),
        ("a.fbx", b"version https://git-lfs.github.com/spec/v1\n", "T0403", "LFS"),
        ("a.fbx", b"Kaydara FBX Binary  \0\x1a\0\xe8\x1c\0\0\x5a\x07", "T0404", "cut short"),
    ];
    for (path, bytes, code, words) in cases {
        assert_says(&[read(&[(path, bytes)]).unwrap_err()], code, words);
    }
}

#[test]
fn a_text_is_refused_wherever_it_is_cut() {
    let mut fbx = Fbx::in_metres();
    fbx.square(&[], ROOT);
    let text = fbx.text();
    for length in 5..text.trim_end().len() {
        let refusal = read(&[(PATH, &text.as_bytes()[..length])]).expect_err(&text[..length]);
        assert_says(&[refusal], "T0404", "cut short");
    }
}

#[test]
fn nesting_has_a_limit() {
    let mut fbx = Fbx::in_metres();
    (0..600).fold(ROOT, |parent, _| fbx.add("Model Link Null", "", parent));
    assert_says(&[read(&[(PATH, fbx.text().as_bytes())]).unwrap_err()], "T0407", "512 levels");
}

#[test]
fn instances_and_polygons_have_limits() {
    for (corners, copies, words) in [(10_000, 1001, "vertices"), (20_000, 1, "corners")] {
        let mut fbx = Fbx::in_metres();
        let polygon: Vec<i32> = std::iter::repeat_n(0, corners).chain([-1]).collect();
        let body = array("Vertices", &[0; 3]) + &array("PolygonVertexIndex", &polygon);
        let geometry = fbx.add("Geometry Disc Mesh", &body, ROOT);
        for _ in 0..copies {
            let node = fbx.add("Model Disc Mesh", "", ROOT);
            fbx.link(geometry, node, "");
        }
        assert_says(&[read(&[(PATH, fbx.text().as_bytes())]).unwrap_err()], "T0407", words);
    }
}
