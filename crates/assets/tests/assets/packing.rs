//! The self-contained GLB.

use base64::prelude::{BASE64_STANDARD, Engine as _};
use serde_json::json;

use crate::model::{Model, PNG, cook_file, open_glb};

#[test]
fn neighbours_are_embedded_whatever_their_names() {
    for (uri, path) in [
        ("old%20oak.png", "assets/old oak.png"),
        ("old oak.png", "assets/old oak.png"),
        ("ch%C3%AAne.png", "assets/chêne.png"),
        ("100%.png", "assets/100%.png"),
        ("./maps\\chêne.png", "assets/maps/chêne.png"),
        ("../shared/oak.png", "shared/oak.png"),
    ] {
        let mut model = Model::square();
        model.json["images"] = json!([{ "uri": uri, "name": "oak" }]);
        model.json["textures"] = json!([{ "source": 0 }]);
        let cooked = model.cook_with(&[("assets/thing.bin", &model.binary), (path, PNG)]);
        let glb = cooked.unwrap().glb;
        let (json, binary) = open_glb(&glb);
        let image = json!({ "name": "oak", "bufferView": 1, "mimeType": "image/png" });
        assert_eq!(json["images"], json!([image]), "{uri}");
        let offset = json["bufferViews"][1]["byteOffset"].as_u64().unwrap();
        assert!(binary[offset as usize..].starts_with(PNG), "{uri}");
    }
}

#[test]
fn a_data_uri_and_a_byte_order_mark_change_nothing() {
    let mut model = Model::square();
    let plain = model.cook().unwrap();
    let data = BASE64_STANDARD.encode(&model.binary);
    model.json["buffers"][0]["uri"] = json!(format!("data:application/gltf-buffer;base64,{data}"));
    let text = format!("\u{feff}{}", model.json);
    assert_eq!(cook_file(text.as_bytes(), &[]).unwrap().glb, plain.glb);
}

#[test]
fn several_buffers_become_one_and_stay_aligned() {
    let mut model = Model::square();
    let buffer = model.json["buffers"][0].take();
    model.json["buffers"] = json!([{ "uri": "data:,odd", "byteLength": 3 }, buffer]);
    model.json["bufferViews"][0]["buffer"] = json!(1);
    let cooked = model.cook().unwrap();
    let (json, _) = open_glb(&cooked.glb);
    assert_eq!(json["buffers"], json!([{ "byteLength": 76 }]));
    assert_eq!(json["bufferViews"][0]["byteOffset"], 4);
    let again = cook_file(&cooked.glb, &[]).unwrap();
    assert_eq!(again.glb, cooked.glb);
    assert_eq!(again.data.vertices, cooked.data.vertices);
}

#[test]
fn the_hash_follows_the_neighbours() {
    let mut model = Model::square();
    let before = model.cook().unwrap().data.hash;
    model.binary[2] = 0x80;
    assert_ne!(model.cook().unwrap().data.hash, before);
}

#[test]
fn optional_compression_gives_way_to_its_fallback() {
    let mut model = Model::square();
    model.json["extensionsUsed"] = json!(["KHR_draco_mesh_compression", "KHR_materials_unlit"]);
    model.primitive()["extensions"] = json!({ "KHR_draco_mesh_compression": { "bufferView": 0 } });
    let (json, _) = open_glb(&model.cook().unwrap().glb);
    assert_eq!(json["extensionsUsed"], json!(["KHR_materials_unlit"]));
    assert!(!json.to_string().contains("draco"));
}

#[test]
fn images_that_are_not_drawn_are_left_out() {
    let mut model = Model::square();
    let view = model.view(PNG.iter().copied());
    model.json["images"] = json!([{ "uri": "gone.png" }, { "uri": "data:,DDS" }, { "bufferView": view }, { "uri": "a.ktx2" }]);
    model.json["textures"] = json!([{ "source": 2, "extensions": {
        "MSFT_texture_dds": { "source": 1 }, "KHR_texture_basisu": { "source": 3 } } }]);
    let (json, _) = open_glb(&model.cook().unwrap().glb);
    assert_eq!(
        json["images"],
        json!([{}, {}, { "bufferView": view, "mimeType": "image/png" }, {}])
    );

    model.json["textures"][0]["extensions"] = json!({ "EXT_texture_webp": { "source": 0 } });
    assert!(model.cook().unwrap_err().cause.contains("gone.png"));
}
