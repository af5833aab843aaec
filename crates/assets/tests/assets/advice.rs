//! What the importer suggests and warns of.

use std::fs;

use glam::{Quat, Vec2, Vec3};
use serde_json::{Map, Value, json};
use trefoil_assets::advice::{Suggestion, starter};
use trefoil_assets::{Cooked, cook_with};
use trefoil_core::content_hash;

use crate::corpus::corpus;
use crate::prepare::stage::*;

fn suggestion<'a>(cooked: &'a Cooked, kind: &str) -> Option<&'a Suggestion> {
    cooked.suggestions.iter().find(|it| it.kind == kind)
}

fn suggested(stage: &Stage, kind: &str) -> Value {
    suggestion(&stage.cook(&[], json!({})), kind)
        .map_or(Value::Null, |it| it.settings.clone().into())
}

/// Accepts everything, and sees that the suggestions agreed and are not made again.
fn accept_all(cooked: &Cooked, cook: impl Fn(Value) -> Cooked) -> (Value, Cooked) {
    let mut settings = Map::new();
    for (key, value) in cooked.suggestions.iter().flat_map(|it| &it.settings) {
        assert_eq!(settings.entry(key).or_insert(value.clone()), value, "{key}");
    }
    // Encoding is slow, and has tests of its own.
    let is_slow = settings.shift_remove("compressTextures").is_some();
    let again = cook(settings.clone().into());
    let mut left = again
        .suggestions
        .iter()
        .filter(|it| !(it.settings.is_empty() || is_slow && it.kind == "textures"));
    assert_eq!(left.next(), None);
    (settings.into(), again)
}

#[test]
fn a_character_ends_upright_facing_forward_at_a_likely_height_however_it_was_saved() {
    let lying = Quat::from_rotation_x(90_f32.to_radians());
    let sideways = Quat::from_rotation_y(90_f32.to_radians());
    let cases = [
        (1.0, Quat::IDENTITY, 0.0, json!({ "turnDegrees": 180, "prefab": true })),
        (
            100.0,
            lying,
            0.0,
            json!({ "tiltDegrees": -90, "turnDegrees": 180, "scale": 0.01, "prefab": true }),
        ),
        (
            3.0,
            sideways,
            4.0,
            json!({ "turnDegrees": 90, "scale": 0.333, "baseAtOrigin": true, "prefab": true }),
        ),
    ];
    for (size, rotation, aside, wanted) in cases {
        let (mut stage, _) = Stage::person(size);
        stage.scene.nodes[0].rest.rotation = rotation;
        stage.scene.nodes[0].rest.translation.x = aside;
        let cooked = stage.cook(&[], json!({}));
        assert!(suggestion(&cooked, "character").unwrap().message.contains("\"source\""));
        let (settings, again) = accept_all(&cooked, |settings| stage.cook(&[], settings));
        assert_eq!(settings, wanted);
        let humanoid = again.rig.as_ref().unwrap().humanoid.as_ref().unwrap();
        assert!(
            humanoid.forward.z < -0.99
                && (again.data.max.y - 1.8).abs() < 0.01
                && again.data.min.y.abs() < 0.01
        );
        let entity = starter(
            "model.glb",
            &again.data,
            again.rig.as_ref(),
            &serde_json::from_value(settings).unwrap(),
        );
        assert_eq!(entity["CharacterController"], json!({ "radius": 0.35, "height": 1.8 }));
    }
}

#[test]
fn a_character_is_told_with_the_props_on_its_bones() {
    let (mut stage, bones) = Stage::person(1.0);
    let slot = stage.node("slot", Some(bones[LEFT_HAND]), Vec3::ZERO);
    stage.thing("Sword", Some(slot), Vec3::ZERO, cube(0.1));
    stage.thing("Shield", Some(bones[LEFT_ARM]), Vec3::ZERO, cube(0.1));
    let said = |hide: Value| {
        suggestion(&stage.cook(&[], json!({ "hide": hide })), "character").unwrap().message.clone()
    };
    assert!(said(json!([])).ends_with("names: Shield, Sword."));
    assert!(!said(json!(["S*d"])).contains("\"hide\""));
}

#[test]
fn the_animator_takes_the_plainest_clip_of_each_gait() {
    let cases = [
        (
            "Sit_Idle 2H_Melee_Idle Idle Walking_Backwards Walking_A Running_Strafe_Left Running_A Jump_Full_Long Jump_Idle Jump_Land Jump_Start",
            "Idle Walking_A Running_A Jump_Start Jump_Idle Jump_Land",
        ),
        (
            "Hero|RunAttack Hero|Sprint Hero|JogForward Hero|Idle_sword Hero|Jump",
            "Hero|Idle_sword Hero|JogForward Hero|Jump",
        ),
        (
            "Elf_Big_Cape_Walk_Start Elf_Big_Cape_Walk Elf_Big_Cape_FallingIdle",
            "Elf_Big_Cape_Walk Elf_Big_Cape_FallingIdle",
        ),
        ("mixamo.com Crouch_Walk Runway", ""),
    ];
    for (clips, wanted) in cases {
        let (mut stage, bones) = Stage::person(1.0);
        clips.split(' ').for_each(|name| stage.swing(name, &[bones[LEFT_ARM]], 1.0));
        let cooked = stage.cook(&[], json!({}));
        let entity = Value::from(suggestion(&cooked, "character").unwrap().entity.clone().unwrap());
        let states = entity["Animator"]["states"].as_array().into_iter().flatten();
        let leaves = states
            .flat_map(|it| it["blend"].as_array().map_or(std::slice::from_ref(it), Vec::as_slice));
        assert_eq!(
            leaves.map(|it| it["clip"].as_str().unwrap()).collect::<Vec<_>>().join(" "),
            wanted
        );
    }
}

#[test]
fn only_an_unlikely_size_is_remarked_on() {
    for (side, wanted) in [
        (0.3, json!(null)),
        (30.0, json!(null)),
        (155.0, json!(0.01)),
        (20_000.0, json!(0.001)),
        (0.02, json!(100)),
    ] {
        assert_eq!(suggested(&Stage::of(cube(side)), "size")["scale"], wanted, "{side}");
    }
    let land = sheet(40, |uv| Vec3::new(uv.x, (uv.x * 9.0).sin() * 0.03, uv.y) * 500.0);
    assert_eq!(suggested(&Stage::of(land), "size"), Value::Null);
}

#[test]
fn the_simplest_collider_that_fits_is_suggested() {
    let mut ramp = cube(2.0);
    ramp.positions.iter_mut().for_each(|it| it.y *= (it.x + 1.0) / 3.0);
    let mut bottomless = cube(1.0);
    bottomless.indices.drain(12..18);
    let doorway = |size: f32| {
        let mut frame = boxes(&[
            ([0.0; 3], [1.0, 3.0, 0.2]),
            ([2.0, 0.0, 0.0], [3.0, 3.0, 0.2]),
            ([1.0, 2.0, 0.0], [2.0, 3.0, 0.2]),
        ]);
        frame.positions.iter_mut().for_each(|it| *it *= size);
        frame
    };
    let dome = sheet(16, |uv| {
        let level = Vec2::from_angle(uv.x * std::f32::consts::TAU) * uv.y;
        Vec3::new(level.x, (1.0 - uv.y * uv.y).sqrt(), level.y)
    });
    let cases = [
        ("bottomless", bottomless, "box"),
        ("tile", sheet(1, |uv| Vec3::new(uv.x, 0.0, uv.y)), "box"),
        ("ramp", ramp, "hull"),
        ("dome", dome, "hull"),
        ("cup", cup(), "parts"),
        ("doorway", doorway(1.0), "parts"),
        ("gate", doorway(5.0), "mesh"),
        ("valley", sheet(8, |uv| Vec3::new(uv.x, (uv.x - 0.5).abs(), uv.y) * 4.0), "mesh"),
    ];
    for (name, primitive, kind) in cases {
        assert_eq!(suggested(&Stage::of(primitive), "collider")["collider"], kind, "{name}");
    }
}

#[test]
fn a_box_fits_the_model_as_all_accepted_suggestions_leave_it() {
    let stage = Stage::of(boxes(&[([900.0, 50.0, 0.0], [1100.0, 150.0, 40.0])]));
    let cooked = stage.cook(&[], json!({}));
    let (settings, again) = accept_all(&cooked, |settings| stage.cook(&[], settings));
    assert_eq!((codes(&cooked), codes(&again)), (vec!["T0450"], vec![]));
    let entity = starter("a.glb", &again.data, None, &serde_json::from_value(settings).unwrap());
    assert_eq!(
        entity["Collider"],
        json!({ "shape": "box", "size": [2, 1, 0.4], "offset": [0, 0.5, 0] })
    );
}

#[test]
fn levels_compression_and_an_atlas_are_suggested_where_they_pay() {
    let grid = |cells| Stage::of(sheet(cells, |uv| uv.extend(0.0)));
    let levels = [10, 40, 80].map(|cells| suggested(&grid(cells), "lods")["lods"].as_u64());
    assert_eq!(levels, [None, Some(2), Some(3)]);

    let [mut palette, mut painted, mut red] = [1; 3].map(grid);
    palette.texture(0, png(1024, |x, y| [(x / 128) as u8, (y / 128) as u8, 0]));
    painted.texture(
        0,
        png(1024, |x, y| [content_hash(&[x as u8, y as u8 / 2, (y >> 8) as u8]) as u8; 3]),
    );
    red.paint(0, json!({ "pbrMetallicRoughness": { "baseColorFactor": [1, 0, 0, 1] } }));
    assert_eq!(suggested(&palette, "textures"), Value::Null);
    let message = suggestion(&painted.cook(&[], json!({})), "textures").unwrap().message.clone();
    assert!(message.contains("5.3 MiB") && message.contains("4 MiB"), "{message}");
    assert_eq!(
        [&grid(1), &palette, &red].map(|it| suggested(it, "atlas").is_object()),
        [true, false, false]
    );
}

#[test]
fn flaws_are_warned_of() {
    let mut inside_out = sheet(1, |uv| Vec3::new(uv.x, 0.0, uv.y));
    inside_out.normals = vec![Vec3::NEG_Y; 4];
    let mut collapsed = cube(1.0);
    collapsed.indices.extend([0, 0, 1].repeat(13));
    let mut huge = Stage::of(cube(1.0));
    let mut wide = Vec::new();
    image::GrayImage::new(9000, 1)
        .write_to(&mut std::io::Cursor::new(&mut wide), image::ImageFormat::Png)
        .unwrap();
    huge.texture(0, wide);
    for (stage, code) in
        [(Stage::of(inside_out), "T0448"), (Stage::of(collapsed), "T0447"), (huge, "T0449")]
    {
        assert_eq!(codes(&stage.cook(&[], json!({}))), [code]);
    }

    let mut bare = crate::model::Model::square();
    bare.json["images"] = json!([{ "uri": "bumps.png" }]);
    bare.json["textures"] = json!([{ "source": 0 }]);
    bare.json["materials"] = json!([{ "normalTexture": { "index": 0 } }]);
    bare.primitive()["material"] = 0.into();
    let bumps = png(2, |_, _| [9; 3]);
    let files = [("assets/thing.bin", &bare.binary[..]), ("assets/bumps.png", &bumps)];
    assert_eq!(codes(&bare.cook_with(&files).unwrap()), ["T0446"]);
}

/// With `--nocapture`, this prints all that is said of each model.
#[test]
fn the_corpus_gets_advice_that_can_all_be_accepted() {
    let Some((folder, models)) = corpus() else { return };
    for (path, facts) in models {
        let try_cook = |settings: Value| {
            cook_with(&path, &[], &serde_json::from_value(settings).unwrap(), &mut |path| {
                fs::read(folder.join(path))
            })
        };
        let cooked = try_cook(json!({})).unwrap();
        println!("{path}");
        cooked.suggestions.iter().for_each(|it| println!("    {:9} {}", it.kind, it.message));
        cooked.warnings.iter().for_each(|it| println!("    {:9} {}", it.code, it.cause));
        let is_character = facts["humanoid"] == true && facts["triangles"] != 0;
        assert_eq!(suggestion(&cooked, "character").is_some(), is_character, "{path}");
        assert!(suggestion(&cooked, "pack").is_none(), "{path}");

        let (settings, again) = accept_all(&cooked, |settings| try_cook(settings).unwrap());
        let levels = try_cook(json!({ "lods": 3 })).unwrap().report.lod_triangles;
        println!("    accepted  {settings}: {} parts; levels {levels:?}", again.data.parts.len());
    }
}
