//! Materials, and the search for textures.

use base64::Engine as _;
use image::ImageFormat::{Bmp, Png, Tga};
use serde_json::{Value, json};
use trefoil_assets::scene::Scene;

use super::text::{Fbx, PATH, Props, ROOT, props};
use super::{Files, assert_says, clean, read};
use crate::media::{encoded, vast_jpeg};

fn flat(color: [u8; 4], format: image::ImageFormat) -> Vec<u8> {
    encoded(image::RgbaImage::from_pixel(2, 2, color.into()), format)
}

fn first_pixel(scene: &Scene, slot: &Value) -> [u8; 4] {
    let image = &scene.images[scene.textures[slot["index"].as_u64().unwrap() as usize].image];
    image::load_from_memory_with_format(&image.bytes, Png).unwrap().into_rgba8()[(0, 0)].0
}

/// A square in one material, with a texture of each file in its slot.
fn painted(properties: &Props, textures: &[(&str, &str)]) -> Fbx {
    let mut fbx = Fbx::in_metres();
    let (node, _) = fbx.square(&[], ROOT);
    let material = fbx.material(properties, node);
    textures.iter().for_each(|(slot, file)| _ = fbx.texture(file, &[], material, slot));
    fbx
}

fn with(fbx: &Fbx, files: &Files) -> Scene {
    clean(&[&[(PATH, fbx.text().as_bytes())], files].concat())
}

#[test]
fn no_exporter_makes_a_surface_black_invisible_or_glowing() {
    let cases: [(&Props, f64); 6] = [
        (&[("TransparencyFactor", "1"), ("TransparentColor", "0,0,0")], 1.0),
        (&[("TransparentColor", "1,1,1")], 1.0),
        (&[("TransparencyFactor", "1")], 1.0),
        (&[("DiffuseFactor", "0"), ("EmissiveColor", "1,1,1"), ("EmissiveFactor", "0")], 1.0),
        (&[("TransparencyFactor", "0.75"), ("TransparentColor", "1,1,1")], 0.25),
        (&[("TransparencyFactor", "1"), ("Opacity", "0.5")], 0.5),
    ];
    for (properties, alpha) in cases {
        let scene = painted(&[&[("DiffuseColor", "1,0,0")], properties].concat(), &[]).scene();
        let material = &scene.materials[0];
        let pbr = &material["pbrMetallicRoughness"];
        assert_eq!(pbr["baseColorFactor"], json!([1.0, 0.0, 0.0, alpha]), "{properties:?}");
        assert_eq!(pbr["metallicFactor"], 0.0);
        assert_eq!(material.contains_key("alphaMode"), alpha < 1.0);
        assert!(!material.contains_key("emissiveFactor"));
    }
}

#[test]
fn a_misplaced_texture_is_found_and_replaces_the_colour() {
    let fbx =
        painted(&[("DiffuseColor", "0,0,0")], &[("DiffuseColor", r"C:\Users\Ann\Maps\Wood.psd")]);
    let places = [
        ("assets/pack/models/Wood.psd", Png),
        ("assets/pack/models/wood.png", Png),
        ("assets/pack/models/Maps/Wood.PNG", Png),
        ("assets/pack/models/thing.fbm/Wood.tga", Tga),
        ("assets/pack/models/textures/Wood.bmp", Bmp),
        ("assets/pack/Textures/Wood.png", Png),
    ];
    for (path, format) in places {
        let useless = ("assets/pack/Wood.psd", &b"8BPS"[..]);
        let scene = with(&fbx, &[(path, &flat([9, 8, 7, 255], format)), useless]);
        let pbr = &scene.materials[0]["pbrMetallicRoughness"];
        assert_eq!(first_pixel(&scene, &pbr["baseColorTexture"]), [9, 8, 7, 255], "{path}");
        assert_eq!(pbr["baseColorFactor"], json!([1.0, 1.0, 1.0, 1.0]));
    }
}

#[test]
fn a_texture_that_cannot_be_had_is_one_warning() {
    let slots =
        [("DiffuseColor", "../../../../../wood.png"), ("EmissiveColor", "../../../../../wood.png")];
    let text = painted(&[("DiffuseColor", "0,0,0")], &slots).text();
    let whole = flat([0; 4], Png);
    let cases: [(&str, &[u8], &str, &str); 4] = [
        ("other.png", &whole, "T0420", "assets/pack/models/textures, "),
        ("wood.png", &whole[..40], "T0421", "cut short"),
        ("wood.png", b"DDS ", "T0421", "a DDS image"),
        ("wood.png", b"version https://git-lfs.github.com/spec/v1", "T0403", "wood.png"),
    ];
    for (name, bytes, code, words) in cases {
        let files = [(PATH, text.as_bytes()), (&format!("assets/pack/models/{name}"), bytes)];
        let (scene, warnings) = read(&files).unwrap();
        assert_says(&warnings, code, words);
        assert!(scene.images.is_empty() && !scene.materials[0].contains_key("emissiveFactor"));
        assert!(
            scene.materials[0]["pbrMetallicRoughness"]["baseColorFactor"][0].as_f64() > Some(0.5)
        );
    }
}

#[test]
fn an_embedded_texture_keeps_its_wrapping_and_its_transform() {
    let mut fbx = Fbx::in_metres();
    let (node, _) = fbx.square(&[], ROOT);
    let material = fbx.material(&[], node);
    let placement = [("WrapModeV", "1"), ("Scaling", "2,3,1"), ("Translation", "0.5,0.25,0")];
    let texture = fbx.texture("gone.png", &placement, material, "NormalMap");
    let content = base64::engine::general_purpose::STANDARD.encode(flat([1, 2, 3, 255], Png));
    fbx.add(
        "Video Map Clip",
        &format!("RelativeFilename: \"gone.png\"\nContent: , \"{content}\"\n"),
        texture,
    );
    let scene = fbx.scene();
    let slot = &scene.materials[0]["normalTexture"];
    assert_eq!(first_pixel(&scene, slot), [1, 2, 3, 255]);
    assert_eq!(json!(scene.textures[0].sampler), json!({ "wrapT": 33071 }));
    // The bottom of the square, where glTF's V is 1, is a quarter of the way up the image.
    let wanted = json!({ "offset": [0.5, -2.25], "rotation": 0.0, "scale": [2.0, 3.0] });
    assert_eq!(slot["extensions"]["KHR_texture_transform"], wanted);
}

#[test]
fn an_opacity_map_becomes_alpha() {
    let (solid, clear, grey) = ([9, 8, 7, 255], [9, 8, 7, 0], [99, 99, 99, 255]);
    let cases = [
        (solid, "color.png", solid, None),
        (clear, "color.png", clear, Some("MASK")),
        (solid, "grey.png", [9, 8, 7, 99], Some("BLEND")),
    ];
    for (color, opacity, wanted, mode) in cases {
        let fbx = painted(&[], &[("DiffuseColor", "color.png"), ("TransparentColor", opacity)]);
        let [color, grey] = [color, grey].map(|it| flat(it, Png));
        let scene =
            with(&fbx, &[("assets/pack/color.png", &color), ("assets/pack/grey.png", &grey)]);
        let material = &scene.materials[0];
        assert_eq!(
            first_pixel(&scene, &material["pbrMetallicRoughness"]["baseColorTexture"]),
            wanted
        );
        assert_eq!(material.get("alphaMode").and_then(Value::as_str), mode);
    }
}

#[test]
fn a_map_too_large_to_combine_is_not_decoded() {
    let fbx = painted(&[], &[("TransparentColor", "vast.jpg")]);
    let files = [(PATH, fbx.text().into_bytes()), ("assets/pack/vast.jpg", vast_jpeg())];
    let (_, warnings) = read(&files.each_ref().map(|(path, bytes)| (*path, &bytes[..]))).unwrap();
    assert_says(&warnings, "T0421", "16384 by 16384");
}

#[test]
fn separate_maps_are_packed_and_heights_are_not_normals() {
    let obj = b"mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nusemtl A\nf 1/1 2/1 3/1\n";
    let mtl = b"newmtl A\nmap_Pr rough.png\nmap_Pm metal.png\nmap_Bump -bm 0.5 bump.png\n";
    let [rough, metal] = [[60, 60, 60, 255], [200, 200, 200, 255]].map(|it| flat(it, Png));
    for (bump, scale) in [([128, 128, 255, 255], Some(json!(0.5))), ([128, 128, 128, 255], None)] {
        let maps = [("rough.png", &*rough), ("metal.png", &metal), ("bump.png", &flat(bump, Png))];
        let scene = clean(&[&[("a.obj", &obj[..]), ("a.mtl", mtl)], &maps[..]].concat());
        let pbr = &scene.materials[0]["pbrMetallicRoughness"];
        assert_eq!(first_pixel(&scene, &pbr["metallicRoughnessTexture"]), [255, 60, 200, 255]);
        assert_eq!([&pbr["metallicFactor"], &pbr["roughnessFactor"]], [1.0, 1.0]);
        assert_eq!(scene.materials[0].get("normalTexture").map(|it| it["scale"].clone()), scale);
    }
}

#[test]
fn physical_materials_keep_their_numbers() {
    let of_shader = |properties: &Props, api: Option<&str>| {
        let mut fbx = Fbx::in_metres();
        let (node, _) = fbx.square(&[], ROOT);
        let material = fbx.add("Material Steel", &props(properties), node);
        if let Some(api) = api {
            let body = format!(
                "Properties70: {{\nP: \"RenderAPI\", \"KString\", \"\", \"\",\"{api}\"\n}}\n"
            );
            let shader = fbx.add("Implementation Steel", &body, ROOT);
            fbx.link(material, shader, "");
            let entry = |(name, _): &(&str, &str)| {
                let meaning = name.trim_start_matches("Maya|");
                format!(
                    "Entry: \"{name}\", \"FbxPropertyEntry\", \"{meaning}\", \"FbxSemanticEntry\"\n"
                )
            };
            fbx.add("BindingTable Root", &properties.iter().map(entry).collect::<String>(), shader);
        }
        fbx.text()
    };
    let color = "0.5,0.25,0";
    let max = [
        ("3dsMax|ClassIDa", "1030429932"),
        ("3dsMax|ClassIDb", "-559038463"),
        ("3dsMax|Parameters|base_color", color),
        ("3dsMax|Parameters|metalness", "0.75"),
        ("3dsMax|Parameters|roughness", "0.5"),
    ];
    let stingray =
        [("Maya|base_color", color), ("Maya|metallic", "0.75"), ("Maya|roughness", "0.5")];
    let blender = [("DiffuseColor", color), ("ReflectionFactor", "0.75"), ("Shininess", "25")];
    let creator = "Creator: \"Blender (stable FBX IO) - 4.2.0 - 5.12.3\"\nFBXVersion";
    let texts = [
        of_shader(&max, None),
        of_shader(&stingray, Some("SFX_PBS_SHADER")),
        of_shader(&blender, None).replace("FBXVersion", creator),
    ];
    for text in texts {
        let pbr = json!({
            "baseColorFactor": [0.5, 0.25, 0.0, 1.0], "metallicFactor": 0.75, "roughnessFactor": 0.5,
        });
        let found = json!(clean(&[(PATH, text.as_bytes())]).materials);
        assert_eq!(found, json!([{ "name": "Steel", "pbrMetallicRoughness": pbr }]), "{text}");
    }
}
