//! Levels of detail, generated and given.

use std::collections::BTreeMap;
use std::f32::consts::{PI, TAU};

use glam::{Vec2, Vec3};
use serde_json::{Value, json};
use trefoil_assets::Cooked;
use trefoil_assets::scene::{MorphTarget, Primitive};
use trefoil_core::content_hash;

use super::stage::*;
use crate::model::open_glb;

/// The cooked primitives of the first mesh, with their levels.
fn primitives(cooked: &Cooked) -> Vec<Primitive> {
    let (json, binary) = open_glb(&cooked.glb);
    let indices = |accessor: &Value| {
        let accessor = &json["accessors"][accessor.as_u64().unwrap() as usize];
        assert_eq!(accessor["componentType"], 5123);
        let view = &json["bufferViews"][accessor["bufferView"].as_u64().unwrap() as usize];
        let start = [view, accessor].map(|it| it["byteOffset"].as_u64().unwrap_or(0) as usize);
        let pairs = binary[start[0] + start[1]..].as_chunks().0.iter();
        pairs
            .take(accessor["count"].as_u64().unwrap() as usize)
            .map(|&it| u16::from_le_bytes(it).into())
            .collect()
    };
    let mut primitives = reread(cooked).meshes.remove(0).primitives;
    for (index, primitive) in primitives.iter_mut().enumerate() {
        let lods = json["meshes"][0]["primitives"][index]["extras"]["lods"].as_array();
        primitive.lods = lods.into_iter().flatten().map(indices).collect();
    }
    primitives
}

/// Half of a ball, with a normal and a spot of a palette for each triangle, as kits have.
fn faceted_half(side: f32) -> Primitive {
    let smooth = sheet(24, |uv| {
        let ((sin, cos), turn) = ((uv.y * PI).sin_cos(), uv.x * TAU / 2.0);
        (Vec3::new(sin * turn.cos() * side, cos, sin * turn.sin() * side) * 4096.0).round() / 4096.0
            + 0.0
    });
    let mut faceted = Primitive { uvs: vec![Vec::new()], ..Primitive::default() };
    for triangle in smooth.indices.as_chunks::<3>().0 {
        let [a, b, c] = triangle.map(|it| smooth.positions[it as usize]);
        let Some(normal) = (c - a).cross(b - a).try_normalize() else { continue };
        faceted.positions.extend([a, c, b]);
        faceted.normals.extend([normal; 3]);
        let spot = Vec2::new(normal.x * 0.4 + 0.5, if (a + b + c).y > 0.0 { 0.1 } else { 0.9 });
        faceted.uvs[0].extend([spot; 3]);
    }
    Primitive { indices: (0..faceted.positions.len() as u32).collect(), ..faceted }
}

#[test]
fn a_faceted_ball_in_two_materials_simplifies_without_tearing_or_changing_colour() {
    // Red above and blue below, with green between them in the image.
    let cells = png(8, |_, y| [[255, 0, 0], [0, 255, 0], [0, 0, 255]][y as usize / 3]);
    let mut stage = Stage::of(cube(1.0));
    stage.texture(0, cells);
    stage.scene.materials.push(stage.scene.materials[0].clone());
    stage.scene.materials[1].insert("doubleSided".into(), true.into());
    stage.scene.meshes[0].primitives = [(1.0, 0), (-1.0, 1)]
        .map(|(side, it)| Primitive { material: Some(it), ..faceted_half(side) })
        .into();
    let halves = primitives(&stage.cook(&[], json!({ "lods": 3 })));
    for level in 0..3 {
        let mut edges: BTreeMap<[[u32; 3]; 2], i32> = BTreeMap::new();
        for half in &halves {
            assert!(
                half.lods[level].len() as f32
                    <= half.indices.len() as f32 * [0.6, 0.35, 0.25][level]
            );
            for triangle in half.lods[level].as_chunks::<3>().0 {
                let [a, b, c] = triangle.map(|it| half.uvs[0][it as usize].y);
                assert!(a == b && b == c);
                let [a, b, c] = triangle.map(|it| half.positions[it as usize]);
                assert!(((a + b + c) / 3.0).length() > 0.7);
                let [a, b, c] = [a, b, c].map(|it| it.to_array().map(f32::to_bits));
                for (from, to) in [(a, b), (b, c), (c, a)] {
                    *edges.entry([from.min(to), from.max(to)]).or_default() +=
                        if from < to { 1 } else { -1 };
                }
            }
        }
        assert!(edges.values().all(|&balance| balance == 0), "level {level} is open");
    }
}

#[test]
fn seams_of_coordinates_count_only_under_a_texture_with_detail() {
    let mut stage = Stage::of(cube(1.0));
    stage.texture(0, png(256, |x, y| [content_hash(&[x as u8, y as u8]) as u8; 3]));
    for material in [Some(0), None] {
        stage.scene.meshes[0].primitives = vec![Primitive { material, ..faceted_half(1.0) }];
        let [half] = primitives(&stage.cook(&[], json!({ "lods": 1 }))).try_into().unwrap();
        assert_eq!(half.lods.is_empty(), material.is_some());
    }
}

#[test]
fn what_only_a_morph_raises_is_kept_and_a_box_gets_no_levels() {
    let mut flat = sheet(16, |uv| Vec3::new(uv.x, 0.0, uv.y));
    let peak = Vec3::new(0.5, 0.0, 0.5);
    let positions =
        flat.positions.iter().map(|it| Vec3::Y * (0.3 - it.distance(peak)).max(0.0)).collect();
    flat.morphs = vec![MorphTarget { positions, normals: Vec::new() }];
    let [flat] = primitives(&Stage::of(flat).cook(&[], json!({ "lods": 2 }))).try_into().unwrap();
    let last = flat.lods.last().unwrap();
    assert!(last.iter().any(|&it| flat.morphs[0].positions[it as usize].y > 0.25));
    assert!(primitives(&Stage::of(cup()).cook(&[], json!({ "lods": 3 })))[0].lods.is_empty());
}

#[test]
fn named_levels_are_numbered_from_zero() {
    let cases: [(&[&str], Value); 5] = [
        (&["Rock_LOD0", "Rock_lod1.001", "Rock_LOD_2", "Moss"], json!([0, 1, 2, null])),
        (&["Rock", "Rock_LOD1"], json!([0, 1])),
        (&["Rock_LOD1", "Rock_LOD4"], json!([0, 1])),
        (&["Rock_LOD2"], json!([null])),
        (&["Clod1", "Clod2", "é_LOD"], json!([null, null, null])),
    ];
    for (names, levels) in cases {
        let mut stage = Stage::default();
        for (index, name) in names.iter().enumerate() {
            stage.thing(name, None, Vec3::X * index as f32, cube(1.0));
        }
        let cooked = stage.cook(&[], json!({}));
        let nodes = open_glb(&cooked.glb).0["nodes"].take();
        let found: Value =
            nodes.as_array().unwrap().iter().map(|it| it["extras"]["lod"].clone()).collect();
        assert_eq!(found, levels, "{names:?}");
    }
}
