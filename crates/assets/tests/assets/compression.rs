//! Draco and meshopt, in streams that the tests make.

use bytemuck::cast_slice;
use glam::{Quat, Vec3, Vec4};
use serde_json::{Value, json};

use crate::model::Model;
use crate::refusals::assert_refused;

const CORNERS: [[f32; 3]; 4] = [[0., 0., 0.], [2., 0., 0.], [2., 3., 0.], [0., 3., 0.]];
const INDICES: [u32; 6] = [0, 1, 2, 0, 2, 3];

/// A skinned rectangle with colours and a morph, in Draco's sequential coding with raw values.
pub fn draco() -> Model {
    let mut stream = b"DRACO\x02\x02\x01\0\0\0".to_vec();
    stream.extend([2, 4, 1]); // Faces, points, and that the indices are plain.
    stream.extend(INDICES.map(|index| index as u8));
    stream.extend([1, 4]); // One decoder, of four attributes.
    // The kind, type and width of each, whether it is normalised, and its id.
    stream.extend(
        [[0, 9, 3, 0, 7], [2, 2, 4, 1, 5], [4, 2, 4, 0, 1], [4, 9, 4, 0, 2]].as_flattened(),
    );
    stream.extend([0; 4]);
    stream.extend(cast_slice(&CORNERS));
    stream.extend([255, 0, 51, 255].repeat(4));
    stream.extend([0, 1, 0, 0].repeat(4));
    stream.extend(cast_slice(&[0.25_f32, 0.75, 0., 0.].repeat(4)));

    let mut model = Model::square();
    let view = model.view(stream);
    let ids = json!({ "POSITION": 7, "COLOR_0": 5, "JOINTS_0": 1, "WEIGHTS_0": 2 });
    for name in ids.as_object().unwrap().keys() {
        let shape = if name == "POSITION" { "VEC3" } else { "VEC4" };
        let accessor = json!({ "componentType": 5121, "type": shape, "count": 4, "normalized": name == "COLOR_0" });
        model.primitive()["attributes"][name] = json!(model.push("accessors", accessor));
    }
    model.primitive()["extensions"]["KHR_draco_mesh_compression"] =
        json!({ "bufferView": view, "attributes": ids });
    model.primitive()["targets"] = json!([{ "POSITION": model.vectors(&[0., 0., 1.].repeat(4)) }]);
    model.json["skins"] = json!([{ "joints": [1, 2] }]);
    model.json["nodes"] =
        json!([{ "mesh": 0, "skin": 0, "weights": [1] }, {}, { "translation": [4, 0, 0] }]);
    model.json["extensionsRequired"] = json!(["KHR_draco_mesh_compression"]);
    model
}

/// Adds a view that holds `count` elements of `stride` bytes, and falls back on a buffer with no data.
fn packed(
    model: &mut Model,
    stream: Vec<u8>,
    (mode, filter): (&str, &str),
    count: usize,
    stride: usize,
) -> usize {
    let view = model.view(stream);
    let mut packing = model.json["bufferViews"][view].take();
    let more = json!({ "mode": mode, "filter": filter, "count": count, "byteStride": stride });
    packing.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    let name =
        if filter == "COLOR" { "KHR_meshopt_compression" } else { "EXT_meshopt_compression" };
    let buffer = model.push("buffers", json!({ "byteLength": count * stride }));
    model.json["bufferViews"][view] = json!({
        "buffer": buffer, "byteLength": count * stride, "byteStride": stride, "extensions": { name: packing },
    });
    view
}

/// Adds a normalised accessor of four filtered elements.
fn filtered<T>(
    model: &mut Model,
    filter: &str,
    elements: &[T],
    component: u32,
    width: usize,
) -> Value {
    let stream = meshopt::encode_vertex_buffer(elements).unwrap();
    let view = packed(model, stream, ("ATTRIBUTES", filter), 4, size_of::<T>());
    let accessor = model.accessor(view, component, width, 4);
    model.json["accessors"][accessor]["normalized"] = json!(component != 5126);
    json!(accessor)
}

/// The rectangle, with normals, tangents, colours and a turn, through every filter of meshopt.
pub fn meshopt(mode: &str, index_bytes: usize) -> Model {
    let mut model = Model::square();
    let positions = meshopt::encode_filter_exp(&CORNERS, 20, meshopt::EncodeExpMode::Separate);
    let normals = meshopt::encode_filter_oct::<i8>(&[[0., 0.6, 0.8, 0.]; 4], 8);
    let tangents = meshopt::encode_filter_oct::<i16>(&[[1., 0., 0., -1.]; 4], 16);
    let colors = meshopt::encode_filter_color::<u8>(&[[1., 0.5, 0.25, 1.]; 4], 8);
    model.primitive()["attributes"] = json!({
        "POSITION": filtered(&mut model, "EXPONENTIAL", &positions, 5126, 3),
        "NORMAL": filtered(&mut model, "OCTAHEDRAL", &normals, 5120, 3),
        "TANGENT": filtered(&mut model, "OCTAHEDRAL", &tangents, 5122, 4),
        "COLOR_0": filtered(&mut model, "COLOR", &colors, 5121, 4),
        "TEXCOORD_0": filtered(&mut model, "NONE", &[[0_u16, u16::MAX]; 4], 5123, 2),
    });
    let stream = match mode {
        "TRIANGLES" => meshopt::encode_index_buffer(&INDICES, 4),
        _ => meshopt::encode_index_sequence(&INDICES, 4),
    };
    let view = packed(&mut model, stream.unwrap(), (mode, "NONE"), 6, index_bytes);
    let component = if index_bytes == 2 { 5123 } else { 5125 };
    model.primitive()["indices"] = json!(model.accessor(view, component, 1, 6));

    let turns = [0., 0.5, 1., 1.5].map(|angle| Quat::from_rotation_y(angle).to_array());
    let turns =
        filtered(&mut model, "QUATERNION", &meshopt::encode_filter_quat(&turns, 16), 5122, 4);
    model.animate(0, "rotation", &[0., 1., 2., 3.], &[0.; 16])["output"] = turns;
    model.json["extensionsRequired"] =
        json!(["EXT_meshopt_compression", "KHR_meshopt_compression"]);
    model
}

#[test]
fn draco_is_decoded_with_its_skin_and_morph() {
    let scene = draco().scene();
    let primitive = &scene.meshes[0].primitives[0];
    assert_eq!(primitive.indices, INDICES);
    assert_eq!(primitive.colors, [Vec4::new(1., 0., 0.2, 1.); 4]);
    assert_eq!(scene.bounds(), Some((Vec3::new(3., 0., 1.), Vec3::new(5., 3., 1.))));
}

#[test]
fn optional_draco_gives_way_to_plain_data() {
    let mut model = Model::square();
    let plain = model.cook().unwrap();
    let draco = json!({ "bufferView": 0, "attributes": { "POSITION": 0 } });
    model.primitive()["extensions"] = json!({ "KHR_draco_mesh_compression": draco });
    assert_eq!(model.cook().unwrap().glb, plain.glb);
}

#[test]
fn meshopt_is_decoded_in_every_mode_and_filter() {
    for (mode, index_bytes) in [("TRIANGLES", 2), ("TRIANGLES", 4), ("INDICES", 2), ("INDICES", 4)]
    {
        let scene = meshopt(mode, index_bytes).scene();
        let primitive = &scene.meshes[0].primitives[0];
        assert_eq!(primitive.indices, INDICES, "{mode}");
        assert_eq!(primitive.positions, CORNERS.map(Vec3::from));
        assert!(primitive.normals[3].abs_diff_eq(Vec3::new(0., 0.6, 0.8), 0.01));
        assert!(primitive.tangents[3].abs_diff_eq(Vec4::new(1., 0., 0., -1.), 1e-3));
        assert!(primitive.colors[3].abs_diff_eq(Vec4::new(1., 0.5, 0.25, 1.), 0.01));
        assert_eq!(primitive.uvs[0][3].to_array(), [0., 1.]);
        let last = scene.clips[0].channels[0].key(3);
        assert!(last.abs_diff_eq(Quat::from_rotation_y(1.5).into(), 1e-3));
    }
}

#[test]
fn sizes_that_would_mislead_meshopt_are_refused() {
    for (view, member, value, code) in [
        (1, "byteStride", json!(6), "T0404"),
        (1, "byteStride", json!(260), "T0404"),
        (1, "byteStride", json!(0), "T0404"),
        (1, "filter", json!("QUATERNION"), "T0404"),
        (1, "byteLength", json!(9), "T0404"),
        (1, "count", json!(1_u64 << 62), "T0407"),
        (6, "count", json!(7), "T0404"),
        (6, "byteStride", json!(1), "T0404"),
    ] {
        let mut model = meshopt("TRIANGLES", 2);
        model.json["bufferViews"][view]["extensions"]["EXT_meshopt_compression"][member] = value;
        assert_refused(model.cook(), code, if code == "T0404" { "meshopt" } else { "decoded" });
    }
}

#[test]
fn a_damaged_draco_stream_is_named() {
    let mut model = draco();
    model.json["bufferViews"][1]["byteLength"] = json!(40);
    assert_refused(model.cook(), "T0404", "Draco");
}
