//! OBJ and MTL, as tools and editors save them.

use glam::Vec2;
use serde_json::json;
use trefoil_assets::scene::{Scene, Topology};

use super::{assert_near, assert_says, clean, read};
use crate::media::encoded;

const OBJ: &str = "mtllib vieux café.mtl\no Théière\nv 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nvt 0 0.25\nusemtl Émail\nf 1/1 2/1 3/1 4/1\n";
const MTL: &str =
    "newmtl Émail\nKd 0 0 0\nd 0\nmap_Kd -s 2 2 1 -clamp on my maps\\émail bleu.png\n";
const TRIANGLE: &str = "v 0 0 0\nv 1 0 0\nv 0 1 0\n";

fn base_color(scene: &Scene) -> f64 {
    scene.materials[0]["pbrMetallicRoughness"]["baseColorFactor"][0].as_f64().unwrap()
}

#[test]
fn every_encoding_gives_the_same_model() {
    let png = encoded(image::RgbaImage::new(1, 1), image::ImageFormat::Png);
    let load = |save: fn(&str) -> Vec<u8>| {
        clean(&[
            ("a.obj", &save(OBJ)),
            ("vieux café.mtl", &save(MTL)),
            ("my maps/émail bleu.png", &png),
        ])
    };
    let plain = load(|text| text.into());
    assert_eq!((&*plain.nodes[0].name, &*plain.images[0].name), ("Théière", "émail bleu.png"));
    assert_eq!(plain.meshes[0].primitives[0].uvs[0][0], Vec2::new(0.0, 0.75));
    let pbr = &plain.materials[0]["pbrMetallicRoughness"];
    assert_eq!(pbr["baseColorFactor"], json!([1.0, 1.0, 1.0, 1.0]));
    assert_eq!(
        pbr["baseColorTexture"]["extensions"]["KHR_texture_transform"]["scale"],
        json!([2.0, 2.0])
    );
    assert_eq!(plain.textures[0].sampler.len(), 2);

    let others: [fn(&str) -> Vec<u8>; 7] = [
        |text| format!("\u{feff}{text}").into(),
        |text| text.replace('\n', "\r\n").into(),
        |text| text.replace('\n', "\r").into(),
        |text| text.trim_end().into(),
        |text| text.chars().map(|it| it as u8).collect(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ];
    for save in others {
        assert_eq!(format!("{:?}", load(save)), format!("{plain:?}"));
    }
}

#[test]
fn libraries_are_found_or_named() {
    let red = &b"newmtl A\nKd 1 0 0"[..];
    let obj = |line: &str| format!("{line}\n{TRIANGLE}usemtl A\nf 1 2 3\n");
    let cases = [
        ("mtllib other.mtl b.mtl", "b.mtl"),
        ("mtllib b.mtl\nmtllib other.mtl", "b.mtl"),
        (r"mtllib D:\work\B.mtl", "b.mtl"),
        ("mtllib old name.mtl", "a.mtl"),
        ("", "a.mtl"),
    ];
    for (line, path) in cases {
        let scene =
            clean(&[("a.obj", obj(line).as_bytes()), (path, red), ("other.mtl", b"newmtl B")]);
        assert!(base_color(&scene) > 0.99, "{line}");
    }
    let (scene, warnings) = read(&[("a.obj", obj("mtllib lost one.mtl").as_bytes())]).unwrap();
    assert_says(&warnings, "T0422", "\"lost one.mtl\"");
    assert!(base_color(&scene) > 0.5);
}

#[test]
fn a_material_with_no_name_spoils_no_other() {
    let obj = format!("{TRIANGLE}usemtl A\nf 1 2 3\nusemtl \nf 3 2 1\n");
    let mtl = b"newmtl A\nKd 1 0 0\nnewmtl \nKd 0.8 0.8 0.8";
    let scene = clean(&[("a.obj", obj.as_bytes()), ("a.mtl", mtl)]);
    assert!(base_color(&scene) > 0.99);
    assert_eq!(scene.meshes[0].primitives.len(), 2);
    let grey = &scene.materials[1]["pbrMetallicRoughness"]["baseColorFactor"][1];
    assert!((grey.as_f64().unwrap() - 0.604).abs() < 0.001, "{grey}");
}

#[test]
fn only_blenders_colours_are_linear() {
    for (comment, wanted) in [("# Blender 4.2", 0.5), ("# SketchUp", 0.214)] {
        let obj = format!("{comment}\n{TRIANGLE}usemtl A\nf 1 2 3\n");
        let scene = clean(&[("a.obj", obj.as_bytes()), ("a.mtl", b"newmtl A\nKd 0.5 0.5 0.5")]);
        assert!((base_color(&scene) - wanted).abs() < 0.001, "{comment}");
    }
}

#[test]
fn vertex_colours_show_on_a_white_material() {
    for full in ["1", "255"] {
        let obj = format!("v 0 0 0 {full} 0 0\nv 1 0 0 0 {full} 0\nv 0 1 0 0 0 {full}\nf -3 -2 -1");
        let scene = clean(&[("scan.txt", obj.as_bytes())]);
        assert_near(scene.meshes[0].primitives[0].colors[1].truncate(), [0.0, 1.0, 0.0]);
        assert_eq!(base_color(&scene), 1.0);
    }
}

#[test]
fn faces_of_every_shape_are_kept() {
    let concave = "v 0 0 0\nv 2 0 0\nv 2 2 0\nv 1 0.5 0\nv 0 2 0\nvn 1 0 0\nf 1 2 3 4 5\n";
    let obj = format!("{concave}f 1//1 1//1 2//1\nl 1 2 3\n");
    let scene = clean(&[("a.obj", obj.as_bytes())]);
    let [faces, lines] = &scene.meshes[0].primitives[..] else { panic!("{scene:?}") };
    assert_eq!(
        (faces.indices.len(), lines.topology, lines.indices.len()),
        (12, Topology::Lines, 4)
    );
    // A fan would fold a triangle over, and the other face's normal must not be borrowed.
    faces.indices[..9]
        .iter()
        .for_each(|&it| assert_near(faces.normals[it as usize], [0.0, 0.0, 1.0]));
}

#[test]
fn damage_is_named() {
    let cases = [
        ("f 1 2 3 9", "does not exist"),
        ("v 1 1 nan\nf 1 2 4", "not finite"),
        ("", "no faces"),
        ("f 1 2 3\nv 1 1 1", "cut short"),
        ("vt 0 0\nf 1/1 2/1 3/", "cut short"),
    ];
    for (tail, words) in cases {
        let refusal = read(&[("a.obj", format!("{TRIANGLE}{tail}").as_bytes())]).unwrap_err();
        assert_says(&[refusal], "T0404", words);
    }
    let doubtful = format!("{TRIANGLE}v 1 1 0\nf 1 2 3");
    assert_says(&read(&[("a.obj", doubtful.as_bytes())]).unwrap().1, "T0426", "may be cut short");
}
