//! What becomes of materials, and what they ask of primitives.

use serde_json::{Value, json};
use trefoil_assets::Cooked;

use crate::model::{Model, open_glb, png, scene_of, warning};

/// The square in a material that may name texture 0.
fn square_in(material: Value) -> Model {
    let mut model = Model::square();
    let images = json!([{ "bufferView": model.view(png(1)) }]);
    model.paint(json!({ "source": 0 }), images);
    model.json["materials"][0] = material;
    model
}

fn written(cooked: &Cooked) -> Value {
    open_glb(&cooked.glb).0["materials"][0].take()
}

#[test]
fn extensions_pass_through_and_are_declared() {
    let slot =
        json!({ "index": 0, "extensions": { "KHR_texture_transform": { "scale": [0.5, 2] } } });
    let material = json!({ "name": "Glass", "alphaMode": "MASK", "alphaCutoff": 0.3, "extensions": {
        "KHR_materials_ior": { "ior": 1.4 },
        "KHR_materials_transmission": { "transmissionFactor": 1, "transmissionTexture": slot },
    } });
    let cooked = square_in(material.clone()).cook().unwrap();
    assert_eq!(written(&cooked), material);
    let used = ["KHR_materials_ior", "KHR_materials_transmission", "KHR_texture_transform"];
    assert_eq!(open_glb(&cooked.glb).0["extensionsUsed"], json!(used));
}

#[test]
fn members_are_brought_into_range_or_left_out() {
    let mut model = square_in(json!({
        "pbrMetallicRoughness": { "metallicFactor": 7, "baseColorFactor": [1, 1], "doubleSided": true },
        "emissiveFactor": [2, -1, 0.5, 1],
        "emissiveTexture": { "index": 0, "strength": 1, "texCoord": -1 },
        "occlusionTexture": { "index": -1 },
        "alphaMode": "opaque",
        "alphaCutoff": 0.5,
        "extensions": { "KHR_materials_variants": {}, "VENDOR_toon": {} },
    }));
    model.json["samplers"] = json!([{ "magFilter": 9987, "wrapS": 33071 }]);
    model.json["textures"][0]["sampler"] = json!(0);
    let cooked = model.cook().unwrap();
    let wanted = json!({
        "pbrMetallicRoughness": { "metallicFactor": 1.0 },
        "emissiveFactor": [1.0, 0.0, 0.5],
        "emissiveTexture": { "index": 0 },
    });
    assert_eq!(written(&cooked), wanted);
    assert_eq!(open_glb(&cooked.glb).0["samplers"], json!([{ "wrapS": 33071 }]));
}

#[test]
fn specular_glossiness_is_converted() {
    let convert = |old: Value| {
        let cooked =
            square_in(json!({ "extensions": { "KHR_materials_pbrSpecularGlossiness": old } }))
                .cook()
                .unwrap();
        (written(&cooked)["pbrMetallicRoughness"].take(), cooked)
    };
    let (paint, cooked) = convert(json!({
        "diffuseFactor": [1, 0.5, 0, 0.25], "diffuseTexture": { "index": 0 },
        "specularFactor": [0, 0, 0], "glossinessFactor": 0.25,
    }));
    let wanted = json!({
        "baseColorFactor": [1.0, 0.5, 0.0, 0.25], "baseColorTexture": { "index": 0 },
        "metallicFactor": 0.0, "roughnessFactor": 0.75,
    });
    assert_eq!(paint, wanted);
    assert!(cooked.warnings.iter().all(|it| &*it.code != "T0409"));

    let (gold, _) =
        convert(json!({ "diffuseFactor": [0, 0, 0, 1], "specularFactor": [1, 0.75, 0.25] }));
    let near = |found: &Value, wanted: f64| (found.as_f64().unwrap() - wanted).abs() < 1e-3;
    assert!(
        near(&gold["metallicFactor"], 1.0) && near(&gold["baseColorFactor"][1], 0.75),
        "{gold}"
    );

    let (mapped, cooked) = convert(json!({ "specularGlossinessTexture": { "index": 0 } }));
    assert_eq!(mapped["metallicFactor"], 0.0);
    assert!(warning(&cooked, "T0409").contains("metalrough"));
}

#[test]
fn a_primitive_gets_the_coordinates_and_tangents_that_its_material_needs() {
    let coat = json!({ "clearcoatNormalTexture": { "index": 0, "texCoord": 1 } });
    let mut model = square_in(json!({ "extensions": { "KHR_materials_clearcoat": coat } }));
    // The image stands upright on the square.
    let uvs = model.floats(2, &[0., 1., 1., 1., 1., 0., 0., 1., 1., 0., 0., 0.]);
    model.primitive()["attributes"]["TEXCOORD_0"] = json!(uvs);
    let scene = scene_of(&trefoil_assets::write_glb(&model.scene()));
    let primitive = &scene.meshes[0].primitives[0];
    assert_eq!(primitive.uvs[1], primitive.uvs[0]);
    assert_eq!(primitive.tangents, [glam::Vec4::new(1., 0., 0., 1.); 6]);
}
