//! Bad models get a diagnostic, and never a panic.

use serde_json::{Value, json};
use trefoil_assets::Cooked;
use trefoil_core::Diagnostic;

use crate::model::{Model, PATH, cook_file, png, warning};

#[track_caller]
pub fn assert_refused(result: Result<Cooked, Diagnostic>, code: &str, words: &str) {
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
    model.paint(json!({ "source": 0 }), json!([{ "uri": uri }]));
    model.cook()
}

#[test]
fn missing_neighbours_are_named() {
    assert_refused(Model::square().cook_with(&[]), "T0401", "assets/thing.bin");
    assert_refused(square_textured("maps/old%20oak.png"), "T0401", "assets/maps/old oak.png");
}

#[test]
fn a_texture_that_is_cut_short_is_named() {
    let mut model = Model::square();
    model.paint(json!({ "source": 0 }), json!([{ "uri": "oak.png" }]));
    let neighbours = [("assets/thing.bin", &model.binary[..]), ("assets/oak.png", &png(1)[..50])];
    assert_refused(
        model.cook_with(&neighbours),
        "T0404",
        "texture \"oak.png\", the image is cut short",
    );
}

#[test]
fn other_formats_are_told_from_damage() {
    for (file, words) in [
        (&png(1)[..], "a PNG image"),
        (b"PK\x03\x04\x14\0", "a ZIP archive"),
        (b"BLENDER-v405", "a Blender file"),
        (b"\n<!DOCTYPE html><title>404</title>", "an HTML page"),
        (b"<?xml version=\"1.0\"?>\n<COLLADA>", "a COLLADA scene"),
        (b"Not Found", "plain text"),
        (br#"{ "error": "quota exceeded" }"#, "JSON of another kind"),
        (br#"{ "nodes": { "a": {} }, "asset": { "version": "1.0" } }"#, "is glTF 1.0"),
        (br#"{ "nodes": { "a": {} }, "asset": { "version": 1 } }"#, "is glTF 1"),
        (b"glTF\x01\0\0\0", "is glTF 1.0"),
    ] {
        assert_refused(cook_file(file, &[]), "T0402", words);
    }
    assert_refused(cook_file(b"", &[]), "T0404", "empty");
    assert!(cook_file(b"PK\x03\x04", &[]).unwrap_err().remedy.starts_with("Unpack it"));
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
fn an_unknown_extension_matters_only_if_it_is_required() {
    let names = json!(["KHR_materials_variants", "KHR_lights_punctual", "VENDOR_splines"]);
    assert_refused(square_with("extensionsRequired", names.clone()), "T0405", "VENDOR_splines");
    assert!(square_with("extensionsUsed", names).unwrap().warnings.is_empty());
    assert_refused(square_textured("data:,DDS"), "T0405", "format of image 0");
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
    model.json["accessors"] = zeros(60_000);
    model.json["nodes"][0]["extensions"] =
        json!({ "EXT_mesh_gpu_instancing": { "attributes": { "TRANSLATION": 0 } } });
    assert_refused(model.cook(), "T0407", "vertices");

    // Within the limit, but only as a claim.
    assert_refused(square_with("accessors", zeros(29_000_000)), "T0404", "does not hold");
    let mut model = Model::square();
    let claim = model.accessor(0, 5126, 1, 4_000_000);
    model.json["nodes"][0]["extensions"] =
        json!({ "EXT_mesh_gpu_instancing": { "attributes": { "_ID": claim } } });
    assert_refused(model.cook(), "T0404", "does not hold");

    let chain = (1..1000).map(|child| json!({ "children": [child] }));
    let chain = chain.chain([json!({})]).collect();
    assert_refused(square_with("nodes", chain), "T0407", "nested");

    let huge = trefoil_assets::cook(PATH, &mut |_| Ok(vec![0; (512 << 20) + 1]));
    assert_refused(huge, "T0407", "512 MiB");
}

#[test]
fn a_file_cut_anywhere_is_refused() {
    let model = Model::square();
    let glb = model.cook().unwrap().glb;
    for length in 0..glb.len() {
        assert!(cook_file(&glb[..length], &[]).is_err(), "{length} bytes");
    }
    let neighbours = [("assets/thing.bin", &model.binary[..70])];
    assert_refused(
        model.cook_with(&neighbours),
        "T0404",
        "\"thing.bin\" is cut short: it has 70 of its 72 bytes",
    );
    assert_refused(cook_file(&glb[..100], &[]), "T0404", "cut short");
    assert_refused(cook_file(&model.json.to_string().as_bytes()[..100], &[]), "T0404", "cut short");
}

#[test]
fn a_material_must_name_textures_that_exist() {
    let map = json!({ "baseColorTexture": { "index": 7 } });
    let mut model = Model::square();
    model.primitive()["material"] = json!(0);
    assert_refused(model.cook(), "T0404", "material 0");
    model.json["materials"] = json!([{ "pbrMetallicRoughness": map }]);
    assert_refused(model.cook(), "T0404", "texture 7");
    model.json["materials"] = json!([{ "extras": map }]);
    model.cook().unwrap();
}

#[test]
fn what_the_presenter_cannot_draw_gets_a_warning() {
    // A strip has nearly a triangle for each index.
    let mut model = Model::square();
    model.index(&vec![0; 1_400_000]);
    model.primitive()["mode"] = json!(5);
    assert!(model.cook().unwrap().warnings.iter().any(|it| &*it.code == "T0410"));
}

#[test]
fn the_habits_of_serialisers_are_no_damage() {
    let mut model = Model::square();
    let images = json!([{ "bufferView": model.view(png(1)) }]);
    model.paint(json!({ "source": 0, "sampler": -1 }), images);
    model.json["materials"][0]["normalTexture"] = json!({ "index": 0.0, "scale": -1 });
    model.json["nodes"][0] = json!({ "mesh": 0.0, "skin": -1, "children": null });
    model.json["accessors"][0]["count"] = json!(6.0);
    model.primitive()["targets"] = json!([{ "POSITION": 0, "TANGENT": -1 }]);
    let report = model.cook().unwrap().report;
    assert_eq!((report.triangles, report.morph_targets), (2, 1));
    assert_eq!(model.scene().materials[0]["normalTexture"], json!({ "index": 0, "scale": -1 }));
}

#[test]
fn what_is_not_drawn_as_the_file_says_gets_a_warning() {
    let hidden = json!({ "KHR_node_visibility": { "visible": false } });
    let nodes = json!([{ "children": [1], "extensions": hidden }, { "name": "Cage", "mesh": 0 }]);
    assert!(warning(&square_with("nodes", nodes).unwrap(), "T0417").contains("Cage"));

    let mut model = Model::square();
    model.bind(0, [0; 4], [1., 0., 0., 0.]);
    let copies = json!({ "EXT_mesh_gpu_instancing": { "attributes": { "TRANSLATION": 0 } } });
    model.json["nodes"][0] = json!({ "name": "Crowd", "mesh": 0, "skin": 0, "extensions": copies });
    model.json["skins"] = json!([{ "joints": [0] }]);
    let cooked = model.cook().unwrap();
    assert!(warning(&cooked, "T0418").contains("Crowd"));
    assert_eq!(cooked.report.triangles, 2);
}
