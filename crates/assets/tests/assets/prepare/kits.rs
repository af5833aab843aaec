//! Atlases, shared images, shading and convex parts.

use glam::{Vec2, Vec3, Vec4};
use rapier3d::parry::query::PointQuery;
use rapier3d::parry::shape::ConvexPolyhedron;
use serde_json::{Value, json};
use trefoil_assets::{Settings, cook_with};

use super::stage::*;

fn with_atlases(mut stage: Stage) -> (Stage, Value) {
    stage.files = vec![
        ("summer.png", png(8, |x, _| [0, 30 * x as u8, 0])),
        ("autumn.png", png(8, |x, _| [30 * x as u8, 0, 0])),
        ("notes.png", b"not an image".into()),
    ];
    (
        stage,
        json!({ "atlas": "summer.png", "variants": { "autumn": "autumn.png", "bad": "notes.png" } }),
    )
}

fn tile() -> trefoil_assets::scene::Primitive {
    sheet(1, |uv| uv.extend(0.0))
}

#[test]
fn models_of_a_kit_get_the_same_material_and_image() {
    let mut wall = Stage::of(tile());
    wall.texture(0, png(2, |_, _| [9; 3]));
    let mut door = Stage::of(tile());
    door.scene.meshes[0].primitives[0].colors = vec![Vec4::W; 4];
    door.paint(0, json!({ "name": "oak", "alphaMode": "BLEND" }));
    door.thing("Handle", None, Vec3::ZERO, tile());
    let [(wall, settings), (door, _)] = [wall, door].map(with_atlases);

    for (picks, file) in [(&[][..], 0), (&["autumn"], 1)] {
        let [one, other] = [&wall, &door].map(|it| it.prepared(picks, settings.clone()));
        assert_eq!(
            (one.materials.len(), one.images.len(), &*one.images[0].bytes),
            (1, 1, &*wall.files[file].1)
        );
        assert_eq!(
            (&one.materials, &one.textures, &one.images),
            (&other.materials, &other.textures, &other.images)
        );
        assert_eq!(one.textures[0].sampler["minFilter"], 9728);
        assert!(other.meshes[0].primitives[0].colors.is_empty());
    }
    assert_eq!(meshes(&door.prepared(&["Handle", "autumn"], settings.clone())), ["Handle"]);
    assert_eq!(&*wall.try_cook(&["bad"], settings).unwrap_err().code, "T0444");
    assert_eq!(&*wall.try_cook(&[], json!({ "atlas": "lost.png" })).unwrap_err().code, "T0401");
}

#[test]
fn glass_glows_and_meshes_without_coordinates_keep_their_looks() {
    let mut stage = Stage::of(tile());
    stage.paint(0, json!({ "name": "glass", "alphaMode": "BLEND", "pbrMetallicRoughness": { "baseColorFactor": [1, 1, 1, 0.5] } }));
    let lamp = stage.thing("Lamp", None, Vec3::ZERO, tile());
    stage.paint(lamp, json!({ "emissiveFactor": [1, 0.5, 0] }));
    let post = stage.thing("Post", None, Vec3::ZERO, cube(1.0));
    stage.paint(post, json!({ "name": "iron" }));
    let (stage, settings) = with_atlases(stage);
    let cooked = stage.cook(&[], settings);
    let scene = reread(&cooked);
    let materials =
        scene.meshes.iter().map(|it| &scene.materials[it.primitives[0].material.unwrap()]);
    let [glass, lamp, post] = Vec::from_iter(materials).try_into().unwrap();
    assert_eq!([&glass["name"], &lamp["name"], &post["name"]], ["glass", "atlas", "iron"]);
    assert_eq!(lamp["emissiveFactor"][1], 0.5);
    assert!(codes(&cooked) == ["T0445"] && cooked.warnings[0].to_string().contains("Post"));
}

#[test]
fn the_transform_of_the_old_texture_goes_into_the_coordinates() {
    let mut stage = Stage::of(tile());
    stage.texture(0, png(2, |_, _| [9; 3]));
    stage.scene.materials[0]["pbrMetallicRoughness"]["baseColorTexture"]["extensions"] =
        json!({ "KHR_texture_transform": { "offset": [0.5, 0], "scale": [0.25, 0.5] } });
    let (stage, settings) = with_atlases(stage);
    let scene = stage.prepared(&[], settings);
    assert!(scene.meshes[0].primitives[0].uvs[0].contains(&Vec2::new(0.75, 0.5)));
}

#[test]
fn a_lost_texture_is_not_missed_under_an_atlas() {
    let model = "mtllib wall.mtl\nusemtl brick\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n";
    let mut read = |path: &str| match path {
        "wall.obj" => Ok(model.into()),
        "wall.mtl" => Ok("newmtl brick\nmap_Kd brick.png\n".into()),
        "atlas.png" => Ok(png(2, |_, _| [9; 3])),
        _ => Err(std::io::ErrorKind::NotFound.into()),
    };
    for (atlas, wanted) in [(None, vec!["T0420"]), (Some("atlas.png".to_owned()), vec![])] {
        let settings = Settings { atlas, ..Settings::default() };
        assert_eq!(codes(&cook_with("wall.obj", &[], &settings, &mut read).unwrap()), wanted);
    }
}

#[test]
fn flat_shading_drops_the_normals() {
    let mut stage = Stage::of(tile());
    stage.scene.meshes[0].primitives[0].normals = vec![Vec3::NEG_Z; 4];
    for is_flat in [false, true] {
        let scene = stage.prepared(&[], json!({ "flatShading": is_flat }));
        assert_eq!(scene.meshes[0].primitives[0].normals.is_empty(), is_flat);
    }
}

#[test]
fn collision_meshes_become_parts_and_are_not_drawn() {
    let mut stage = Stage::of(cup());
    for (name, x) in [("UCX_Thing_01", 1.0), ("ubx_Thing_02", 2.0)] {
        stage.thing(name, Some(0), Vec3::X * x, cube(1.0));
    }
    let cooked = stage.cook(&[], json!({ "scale": 2 }));
    assert_eq!((meshes(&reread(&cooked)), cooked.data.max.x), (vec!["Thing"], 1.0));
    let corners = |part: &Vec<Vec3>| (part.len(), part.iter().copied().fold(Vec3::MIN, Vec3::max));
    let parts: Vec<_> = cooked.data.parts.iter().map(corners).collect();
    assert_eq!(parts, [(8, Vec3::new(3.0, 2.0, 1.0)), (8, Vec3::new(5.0, 2.0, 1.0))]);
}

#[test]
fn a_decomposition_covers_the_walls_and_leaves_the_hollow() {
    let stage = Stage::of(cup());
    assert!(stage.cook(&[], json!({ "collider": "hull" })).data.parts.is_empty());
    let [data, again] =
        ["parts", "auto"].map(|kind| stage.cook(&[], json!({ "collider": kind })).data);
    assert!(data == again && (2..=32).contains(&data.parts.len()));
    let parts: Vec<_> =
        data.parts.iter().filter_map(|it| ConvexPolyhedron::from_convex_hull(it)).collect();
    let gap = |point: Vec3| {
        parts.iter().map(|it| it.distance_to_local_point(point, true)).fold(9.0, f32::min)
    };
    assert!(data.vertices.iter().all(|&vertex| gap(vertex) < 0.01));
    assert!(gap(Vec3::new(0.45, 0.5, 0.0)) < 0.01 && gap(Vec3::new(0.0, 0.05, 0.0)) < 0.01);
    for height in [0.45, 0.7, 1.0] {
        assert!(gap(Vec3::Y * height) > 0.25, "{} at {height}", gap(Vec3::Y * height));
    }
}

#[test]
fn flat_and_thin_models_decompose() {
    for primitive in [tile(), sheet(2, |uv| Vec3::new(uv.x, uv.x, uv.y * 1.0e-4))] {
        let data = Stage::of(primitive).cook(&[], json!({ "collider": "parts" })).data;
        let is_inside = |it: &Vec3| it.clamp(data.min, data.max).distance(*it) < 0.02;
        assert!(data.parts.iter().flatten().all(is_inside));
    }
}
