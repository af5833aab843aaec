//! Bad models get a diagnostic, and never a panic.

use serde_json::{Value, json};
use trefoil_assets::Cooked;
use trefoil_core::Diagnostic;

use crate::model::{Model, PATH, cook_file};

#[track_caller]
fn assert_refused(result: Result<Cooked, Diagnostic>, code: &str, words: &str) {
    let diagnostic = result.unwrap_err();
    let text = diagnostic.to_string();
    assert_eq!(&*diagnostic.code, code, "{text}");
    assert!(text.contains(words) && text.contains(PATH), "{text}");
    assert!(!diagnostic.remedy.is_empty());
}

/// Cooks the square with one top-level member replaced.
fn square_with(member: &str, value: Value) -> Result<Cooked, Diagnostic> {
    let mut model = Model::square();
    model.json[member] = value;
    model.cook()
}

fn square_textured(uri: &str) -> Result<Cooked, Diagnostic> {
    let mut model = Model::square();
    model.json["images"] = json!([{ "uri": uri }]);
    model.json["textures"] = json!([{ "source": 0 }]);
    model.cook()
}

#[test]
fn missing_neighbours_are_named() {
    assert_refused(Model::square().cook_with(&[]), "T0401", "assets/thing.bin");
    assert_refused(square_textured("maps/old%20oak.png"), "T0401", "assets/maps/old oak.png");
}

#[test]
fn other_formats_are_told_from_damage() {
    assert_refused(cook_file(b"Kaydara FBX Binary", &[]), "T0402", "not a glTF");
    assert_refused(square_with("asset", json!({ "version": "1.0" })), "T0402", "2.0");
    assert_refused(cook_file(b"", &[]), "T0404", "empty");
}

#[test]
fn lfs_pointers_are_recognised() {
    let pointer = b"version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 12\n";
    assert_refused(cook_file(pointer, &[]), "T0403", "Git LFS");
    let neighbours = [("assets/thing.bin", &pointer[..])];
    assert_refused(Model::square().cook_with(&neighbours), "T0403", "thing.bin");
}

#[test]
fn broken_json_has_a_line() {
    let diagnostic = cook_file(b"{\n\"asset\": {\n\"version\": }", &[]).unwrap_err();
    assert_eq!(diagnostic.line, Some(3));
}

#[test]
fn compression_is_not_supported_yet() {
    for (extension, name) in [
        ("KHR_draco_mesh_compression", "Draco"),
        ("EXT_meshopt_compression", "Meshopt"),
        ("KHR_texture_basisu", "KTX2"),
        ("VENDOR_splines", "VENDOR_splines"),
    ] {
        assert_refused(square_with("extensionsRequired", json!([extension])), "T0405", name);
    }
    let mut model = Model::square();
    let view = model.view(*b"\xabKTX 20\xbb");
    model.json["images"] = json!([{ "bufferView": view }]);
    model.json["textures"] = json!([{ "source": 0 }]);
    assert_refused(model.cook(), "T0405", "KTX2");
}

#[test]
fn uris_stay_inside_the_project() {
    for uri in [
        "https://example.com/oak.png",
        "file:///oak.png",
        "C:\\maps\\oak.png",
        "/maps/oak.png",
        "../../oak.png",
        "%2e%2e/%2e%2e%2foak.png",
    ] {
        assert_refused(square_textured(uri), "T0406", uri);
    }
}

#[test]
fn node_cycles_are_found() {
    for nodes in [
        json!([{ "children": [0] }]),
        json!([{ "children": [1] }, { "children": [2] }, { "children": [1] }]),
        json!([{}, { "children": [2] }, { "children": [1] }]),
    ] {
        assert_refused(square_with("nodes", nodes), "T0404", "cycle");
    }
}

#[test]
fn bad_vertices_are_found() {
    let mut model = Model::square();
    model.index(&[0, 1, 6]);
    assert_refused(model.cook(), "T0404", "vertex 6");
    let mut model = Model::square();
    model.binary[..4].copy_from_slice(&f32::NAN.to_le_bytes());
    assert_refused(model.cook(), "T0404", "finite");
}

#[test]
fn limits_are_refused_before_the_work() {
    let zeros = |count: u64| json!([{ "componentType": 5126, "type": "VEC3", "count": count }]);
    assert_refused(square_with("accessors", zeros(1 << 40)), "T0407", "accessor");

    let mut model = Model::square();
    model.json["accessors"] = zeros(1_000_000);
    model.json["nodes"][0]["extensions"] =
        json!({ "EXT_mesh_gpu_instancing": { "attributes": { "TRANSLATION": 0 } } });
    assert_refused(model.cook(), "T0407", "vertices");

    let chain = (1..1000).map(|child| json!({ "children": [child] }));
    let chain = chain.chain([json!({})]).collect();
    assert_refused(square_with("nodes", chain), "T0407", "nested");
}

#[test]
fn a_file_cut_anywhere_is_refused() {
    let model = Model::square();
    let glb = model.cook().unwrap().glb;
    for length in 0..glb.len() {
        assert!(cook_file(&glb[..length], &[]).is_err(), "{length} bytes");
    }
    let neighbours = [("assets/thing.bin", &model.binary[..70])];
    assert_refused(model.cook_with(&neighbours), "T0404", "70 of its 72 bytes");
}

#[test]
fn a_changed_byte_gives_a_sound_model_or_a_diagnostic() {
    let mut model = Model::square();
    model.index(&[0, 1, 2, 3, 4, 5]);
    let glb = model.cook().unwrap().glb;
    for at in 0..glb.len() {
        for byte in [0, b'1', b'9', b'-', 0xff] {
            let mut damaged = glb.clone();
            damaged[at] = byte;
            match cook_file(&damaged, &[]) {
                Ok(Cooked { data, .. }) => {
                    let mut indices = data.triangles.as_flattened().iter();
                    assert!(indices.all(|&index| (index as usize) < data.vertices.len()));
                }
                Err(diagnostic) => assert!(diagnostic.code.starts_with("T04")),
            }
        }
    }
}

#[test]
fn a_material_must_name_textures_that_exist() {
    let map = json!({ "baseColorTexture": { "index": 7 } });
    let materials = json!([{ "pbrMetallicRoughness": map }]);
    assert_refused(square_with("materials", materials), "T0404", "texture 7");
    square_with("materials", json!([{ "extras": map }])).unwrap();
}

#[test]
fn what_the_presenter_cannot_draw_gets_a_warning() {
    let required = json!(["KHR_materials_pbrSpecularGlossiness"]);
    let warnings = square_with("extensionsRequired", required).unwrap().warnings;
    assert!(warnings[0].remedy.contains("metalrough"), "{warnings:?}");

    // A strip has nearly a triangle for each index.
    let mut model = Model::square();
    model.index(&vec![0; 1_400_000]);
    model.primitive()["mode"] = json!(5);
    assert!(model.cook().unwrap().warnings.iter().any(|it| &*it.code == "T0410"));
}
