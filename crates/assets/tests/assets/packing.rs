//! Buffers and images: where they are found, and where they go.

use base64::prelude::{BASE64_STANDARD, Engine as _};
use serde_json::json;
use trefoil_assets::{Settings, cook_with};

use crate::model::{Model, PATH, cook_file, open_glb, png, scene_of};

#[test]
fn neighbours_are_found_whatever_their_names() {
    for (uri, path) in [
        ("old%20oak.png", "assets/old oak.png"),
        ("old oak.png", "assets/old oak.png"),
        ("ch%C3%AAne.png", "assets/chêne.png"),
        ("100%.png", "assets/100%.png"),
        ("./maps\\chêne.png", "assets/maps/chêne.png"),
        ("../shared/oak.png", "shared/oak.png"),
    ] {
        let mut model = Model::square();
        model.paint(json!({ "source": 0 }), json!([{ "uri": uri }]));
        let cooked =
            model.cook_with(&[("assets/thing.bin", &model.binary), (path, &png(1))]).unwrap();
        assert_eq!(*cooked.images[0].bytes, png(1), "{uri}");
        assert_eq!(cooked.images[0].name, path.rsplit('/').next().unwrap());
        let name = format!("{:016x}.png", trefoil_core::content_hash(&png(1)));
        assert_eq!(open_glb(&cooked.glb).0["images"][0]["uri"], name);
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
fn several_buffers_become_one_and_cooking_again_changes_nothing() {
    let mut model = Model::square();
    let plain = model.cook().unwrap();
    let buffer = model.json["buffers"][0].take();
    model.json["buffers"] = json!([{ "uri": "unused.bin", "byteLength": 3 }, buffer]);
    model.json["bufferViews"][0]["buffer"] = json!(1);
    assert_eq!(model.cook().unwrap().glb, plain.glb);
    assert_eq!(cook_file(&plain.glb, &[]).unwrap().glb, plain.glb);
}

#[test]
fn a_name_in_another_encoding_costs_only_its_letters() {
    let mut model = Model::square();
    model.json["nodes"][0]["name"] = json!("ch?ne");
    let mut latin = model.glb();
    *latin.iter_mut().find(|byte| **byte == b'?').unwrap() = 0xea;
    assert_eq!(scene_of(&latin).nodes[0].name, "ch\u{fffd}ne");
}

#[test]
fn the_hash_follows_the_neighbours() {
    let mut model = Model::square();
    model.paint(json!({ "source": 0 }), json!([{ "uri": "oak.png" }]));
    let hash = |binary: &[u8], shade| {
        let neighbours = [("assets/thing.bin", binary), ("assets/oak.png", &png(shade))];
        model.cook_with(&neighbours).unwrap().data.hash
    };
    let mut moved = model.binary.clone();
    moved[2] = 0x80;
    assert_ne!(hash(&model.binary, 1), hash(&moved, 1));
    assert_ne!(hash(&model.binary, 1), hash(&model.binary, 2));
}

#[test]
fn what_is_not_drawn_is_left_out_and_may_be_missing() {
    let mut model = Model::square();
    let view = model.view(png(1));
    let others =
        json!({ "MSFT_texture_dds": { "source": 1 }, "KHR_texture_basisu": { "source": 3 } });
    let images = json!([{ "uri": "gone.png" }, { "uri": "data:,DDS" }, { "bufferView": view }, { "uri": "a.ktx2" }]);
    model.paint(json!({ "source": 2, "extensions": others }), images);
    model.push("textures", json!({ "source": 0 }));
    model.push("materials", json!({ "normalTexture": { "index": 1 } }));
    model.json["materials"][0]["extensions"] =
        json!({ "VRMC_materials_mtoon": { "matcapTexture": { "index": 1 } } });
    let cooked = model.cook().unwrap();
    let (json, _) = open_glb(&cooked.glb);
    assert_eq!(json["textures"], json!([{ "source": 0 }]));
    assert_eq!((cooked.images.len(), cooked.report.materials), (1, 1));
    let texture =
        json!({ "name": "image 2", "format": "png", "size": [256, 64], "bytes": png(1).len() });
    assert_eq!(json!(cooked.report.textures), json!([texture]));
}

#[test]
fn a_texture_takes_the_first_of_its_images_that_can_be_read() {
    let mut model = Model::square();
    let plain = json!([{ "bufferView": model.view(png(1)) }]);
    model.paint(json!({ "source": 0 }), plain);
    model.json["materials"][0] = json!({ "occlusionTexture": { "index": 0 } });
    let settings = Settings { compress_textures: true, ..Settings::default() };
    let compressed = cook_with(PATH, &[], &settings, &mut |_| Ok(model.glb())).unwrap();
    let ktx2 = model.view(compressed.images[0].bytes.iter().copied());
    let images = json!([{ "uri": "gone.png" }, { "bufferView": ktx2 }]);
    let basisu = json!({ "KHR_texture_basisu": { "source": 1 } });
    for texture in [
        json!({ "source": 0, "extensions": basisu }),
        json!({ "extensions": basisu }),
        json!({ "source": 1 }),
    ] {
        model.paint(texture, images.clone());
        let (json, _) = open_glb(&model.cook().unwrap().glb);
        assert_eq!(
            json["textures"],
            json!([{ "extensions": { "KHR_texture_basisu": { "source": 0 } } }])
        );
        assert_eq!(json["extensionsRequired"], json!(["KHR_texture_basisu"]));
    }
    model.paint(json!({}), images);
    let (json, _) = open_glb(&model.cook().unwrap().glb);
    assert_eq!(json["materials"], json!([{ "pbrMetallicRoughness": {} }]));
}

#[test]
fn identical_images_become_one() {
    let mut model = Model::square();
    let images =
        json!([{ "bufferView": model.view(png(1)) }, { "bufferView": model.view(png(1)) }]);
    model.paint(json!({ "source": 0 }), images);
    model.json["materials"][0]["emissiveTexture"]["index"] =
        json!(model.push("textures", json!({ "source": 1 })));
    let cooked = model.cook().unwrap();
    assert_eq!(cooked.images.len(), 1);
    assert_eq!(open_glb(&cooked.glb).0["materials"][0]["emissiveTexture"]["index"], 0);
}
