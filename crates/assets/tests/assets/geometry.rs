//! The bounds and the collision mesh.

use glam::{Mat4, Quat, Vec3, Vec4};
use serde_json::json;
use trefoil_assets::Cooked;
use trefoil_assets::scene::Topology;

use crate::model::{Model, bounds, warning};

fn normals(cooked: &Cooked) -> Vec<Vec3> {
    let normal = |triangle: &[u32; 3]| {
        let [a, b, c] = triangle.map(|index| cooked.data.vertices[index as usize]);
        (b - a).cross(c - a).normalize()
    };
    cooked.data.triangles.iter().map(normal).collect()
}

#[test]
fn split_vertices_are_welded_and_collapsed_triangles_dropped() {
    let mut model = Model::square();
    model.index(&[0, 1, 2, 3, 4, 5, 0, 3, 1]);
    let cooked = model.cook().unwrap();
    assert_eq!(cooked.data.vertices.len(), 4);
    assert_eq!(cooked.data.triangles, [[0, 1, 2], [0, 2, 3]]);
    assert!(cooked.warnings.is_empty());
}

#[test]
fn nodes_compose_and_only_the_default_scene_counts() {
    let mut model = Model::square();
    model.json["nodes"] = json!([
        { "mesh": 0, "translation": [-50, 0, 0] },
        { "children": [2], "matrix": [2,0,0,0, 0,2,0,0, 0,0,2,0, 10,0,0,1] },
        { "mesh": 0, "translation": [0, 1, 0], "rotation": [0, 0, 1, 0] },
    ]);
    model.json["scenes"] = json!([{ "nodes": [0] }, { "nodes": [1] }]);
    model.json["scene"] = json!(1);
    assert_eq!(bounds(&model.cook().unwrap()), [[8., 0., 0.], [10., 2., 0.]]);
}

#[test]
fn a_mirrored_node_still_faces_outward() {
    let mut model = Model::square();
    model.json["nodes"][0]["scale"] = json!([-1, 1, 1]);
    let cooked = model.cook().unwrap();
    assert_eq!(bounds(&cooked), [[-1., 0., 0.], [0., 1., 0.]]);
    assert_eq!(normals(&cooked), [Vec3::Z; 2]);
}

#[test]
fn strips_and_fans_keep_one_winding() {
    for (mode, indices) in [(5, [0, 1, 5, 2]), (6, [0, 1, 2, 5])] {
        let mut model = Model::square();
        model.index(&indices);
        model.primitive()["mode"] = json!(mode);
        assert_eq!(normals(&model.cook().unwrap()), [Vec3::Z; 2], "mode {mode}");
    }
}

#[test]
fn lines_have_bounds_but_warn_of_no_surface() {
    let mut model = Model::square();
    model.primitive()["mode"] = json!(1);
    let cooked = model.cook().unwrap();
    assert_eq!(bounds(&cooked), [[0., 0., 0.], [1., 1., 0.]]);
    assert!(cooked.data.triangles.is_empty());
    assert_eq!(&*cooked.warnings[0].code, "T0408");
}

#[test]
fn sparse_values_replace_dense_ones() {
    let mut model = Model::square();
    let indices = model.view([5]);
    let values = model.view([0_f32, 7., 0.].into_iter().flat_map(f32::to_le_bytes));
    model.json["accessors"][0]["sparse"] = json!({
        "count": 1,
        "indices": { "bufferView": indices, "componentType": 5121 },
        "values": { "bufferView": values },
    });
    assert_eq!(bounds(&model.cook().unwrap())[1], [1., 7., 0.]);
}

#[test]
fn quantised_interleaved_positions_are_decoded() {
    let mut model = Model::square();
    let rows: [[i16; 4]; 3] = [[9, -32768, 0, 0], [9, 32767, 0, 0], [9, 0, 32767, 0]];
    let view = model.view(rows.as_flattened().iter().flat_map(|x| x.to_le_bytes()));
    model.json["bufferViews"][view]["byteStride"] = json!(8);
    model.json["accessors"][0] = json!({
        "bufferView": view, "byteOffset": 2, "componentType": 5122, "normalized": true,
        "type": "VEC3", "count": 3,
    });
    model.json["extensionsRequired"] = json!(["KHR_mesh_quantization"]);
    assert_eq!(bounds(&model.cook().unwrap()), [[-1., 0., 0.], [1., 1., 0.]]);
}

#[test]
fn default_morph_weights_and_instances_are_applied() {
    let mut model = Model::square();
    let lift = model.vectors(&[0., 0., 4.].repeat(6));
    model.primitive()["targets"] = json!([{ "POSITION": lift }]);
    model.json["meshes"][0]["weights"] = json!([0.5]);
    let places = model.vectors(&[0., 0., 0., 5., 0., 0.]);
    model.json["nodes"][0]["extensions"] =
        json!({ "EXT_mesh_gpu_instancing": { "attributes": { "TRANSLATION": places } } });
    let cooked = model.cook().unwrap();
    assert_eq!(bounds(&cooked), [[0., 0., 2.], [6., 1., 2.]]);
    assert_eq!(cooked.data.triangles.len(), 4);
}

#[test]
fn joints_place_a_skinned_mesh() {
    let mut model = Model::square();
    for (name, element) in [("JOINTS_0", [0; 4]), ("WEIGHTS_0", [255, 0, 0, 0])] {
        let view = model.view(element.repeat(6));
        let accessor = json!({
            "bufferView": view, "componentType": 5121, "type": "VEC4", "count": 6,
            "normalized": name == "WEIGHTS_0",
        });
        model.primitive()["attributes"][name] = json!(model.push("accessors", accessor));
    }
    model.json["skins"] = json!([{ "joints": [1] }]);
    model.json["nodes"] = json!([
        { "mesh": 0, "skin": 0, "translation": [100, 0, 0] },
        { "translation": [0, 3, 0] },
    ]);
    assert_eq!(bounds(&model.cook().unwrap()), [[0., 3., 0.], [1., 4., 0.]]);
}

#[test]
fn a_matrix_keeps_its_mirror_and_its_flattened_axes() {
    let turn = Quat::from_scaled_axis(Vec3::new(0.3, -1.1, 0.7));
    for scale in [
        [2., 3., 4.],
        [2., -3., 4.],
        [-1., -1., -1.],
        [0., 2., 3.],
        [0., 0., 3.],
        [1., 0., 1.],
        [0.; 3],
    ] {
        let matrix = Mat4::from_scale_rotation_translation(scale.into(), turn, Vec3::X);
        let mut model = Model::square();
        model.json["nodes"][0]["matrix"] = json!(matrix);
        assert!(model.scene().nodes[0].rest.matrix().abs_diff_eq(matrix, 1e-5), "{scale:?}");
        assert!(model.cook().unwrap().warnings.iter().all(|it| &*it.code != "T0415"), "{scale:?}");
    }
}

#[test]
fn a_shear_is_named() {
    let mut model = Model::square();
    model.json["nodes"][0]["name"] = json!("Roof");
    model.json["nodes"][0]["matrix"] = json!([1, 0, 0, 0, 0.5, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1]);
    assert!(warning(&model.cook().unwrap(), "T0415").contains("\"Roof\""));
}

#[test]
fn loops_and_strips_of_lines_are_unrolled() {
    for (mode, topology, indices) in [
        (0, Topology::Points, &[0, 1, 2][..]),
        (1, Topology::Lines, &[0, 1]),
        (2, Topology::Lines, &[0, 1, 1, 2, 2, 0]),
        (3, Topology::Lines, &[0, 1, 1, 2]),
    ] {
        let mut model = Model::square();
        model.index(&[0, 1, 2]);
        model.primitive()["mode"] = json!(mode);
        let primitive = &model.scene().meshes[0].primitives[0];
        assert_eq!((primitive.topology, &primitive.indices[..]), (topology, indices));
    }
}

#[test]
fn only_the_vertices_in_use_are_kept_with_all_their_attributes() {
    let mut model = Model::square();
    model.index(&[5, 3, 4]);
    let ramp: Vec<f32> = (0..18_u8).map(|step| f32::from(step) / 32.0).collect();
    for (name, width) in [("COLOR_0", 3), ("TEXCOORD_0", 2), ("TEXCOORD_1", 2)] {
        model.primitive()["attributes"][name] = json!(model.floats(width, &ramp[..6 * width]));
    }
    let primitive = &model.scene().meshes[0].primitives[0];
    assert_eq!(primitive.indices, [2, 0, 1]);
    assert_eq!(primitive.positions[2], Vec3::Y);
    assert_eq!(primitive.colors[0], Vec4::new(9., 10., 11., 32.) / 32.0);
    assert_eq!((primitive.uvs.len(), primitive.uvs[1][0].x), (2, 6. / 32.));
}

#[test]
fn with_no_scene_every_node_is_shown() {
    let mut model = Model::square();
    model.json.as_object_mut().unwrap().remove("scenes");
    assert_eq!(model.cook().unwrap().report.triangles, 2);
}
