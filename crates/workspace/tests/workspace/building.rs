//! Building and checking whole projects, and the cache of cooked models.

use std::fs;
use std::path::Path;

use serde_json::json;
use trefoil_workspace::{build, check};

use crate::{LEVEL, Project, expect, prop, scene};

pub fn sdk() -> String {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../target/web/sdk.js");
    fs::read_to_string(path).expect("run `cargo xtask bundle --sdk` first")
}

#[test]
fn a_small_project_builds() {
    let project = Project::new(&[]);
    project.model("assets/barrel.gltf", 1.0);
    project.write(
        LEVEL,
        r##"{ "kind": "Level", "version": 1, "id": "main", "name": "Main", "entities": [
          { "id": "floor", "name": "Floor", "components": {
            "Transform": { "position": [0, -0.5, 0] },
            "Shape": { "kind": "box", "size": [40, 1, 40], "color": "#7a8b6f" },
            "Collider": { "shape": "box", "size": [40, 1, 40] } } },
          { "id": "barrel", "name": "Barrel", "components": {
            "Transform": { "position": [3, 2, 0], "rotation": [0, 0, 0, 1], "scale": [1, 1, 1] },
            "Model": { "asset": "assets/barrel.gltf" },
            "RigidBody": { "type": "dynamic" }, "Collider": { "shape": "hull" } } },
          { "id": "player", "name": "Player", "components": {
            "Transform": { "position": [0, 0, 0] },
            "CharacterController": { "maxSpeed": 5.5, "jumpHeight": 1.2, "stepHeight": 0.35, "maxSlopeDegrees": 45 },
            "PlayerInput": {}, "Health": { "current": 3, "max": 3 } } } ] }"##,
    );
    let built = project.build();
    expect(&built.diagnostics, &[]);
    let game = built.game.unwrap();
    assert_eq!((&*game.name, &*game.level, game.entities.len()), ("demo", LEVEL, 3));
    assert!(built.files[&game.models["assets/barrel.gltf"].hash].starts_with(b"glTF"));
    assert!(project.dir.join(".trefoil/types/tsconfig.json").is_file());
}

#[test]
fn a_folder_that_is_no_project_says_so_and_stays_empty() {
    let project = Project::new(&[]);
    for dir in [project.outside.path(), &project.dir.join("nowhere")] {
        expect(&build(dir, "", None).diagnostics, &[("", "T0750", "trefoil new")]);
        assert!(!dir.join(".trefoil").exists());
    }
}

#[test]
fn check_reads_every_level_and_prefab_and_build_only_one_level() {
    let project = Project::new(&[]);
    project.write("scenes/old/b.level.json", scene("Level", &[prop("assets/gone.glb")]));
    project.write("node_modules/x/c.level.json", "");
    assert!(project.build().game.is_some());

    project.write("prefabs/p.prefab.json", scene("Prefab", &[json!({ "id": "p", "nome": "" })]));
    let checked = check(&project.dir, "");
    assert_eq!(
        checked.files,
        ["prefabs/p.prefab.json", "project.json", LEVEL, "scenes/old/b.level.json"]
    );
    expect(
        &checked.diagnostics,
        &[
            ("prefabs/p.prefab.json:2:", "T0108", "name"),
            ("scenes/old/b.level.json:2:", "T0117", "gone"),
        ],
    );
}

#[test]
fn a_model_that_cannot_be_cooked_is_an_error_in_that_file() {
    let project = Project::new(&[prop("assets/a.fbx")]);
    project.write("assets/a.fbx", "Kaydara FBX Binary");
    let built = project.build();
    expect(&built.diagnostics, &[("assets/a.fbx", "error T04", "")]);
    assert!(built.game.is_none());
}

#[test]
fn the_cache_follows_content_and_survives_damage() {
    let project = Project::new(&[prop("assets/a.gltf")]);
    let width = || project.build().game.unwrap().models["assets/a.gltf"].max.x;
    let entries =
        || fs::read_dir(project.dir.join(".trefoil/cache")).unwrap().map(|it| it.unwrap().path());
    project.model("assets/a.gltf", 1.0);
    let cold = project.build();
    let warm = project.build();
    assert_eq!((cold.game.unwrap().models, cold.files), (warm.game.unwrap().models, warm.files));
    assert_eq!(entries().count(), 3);

    // Only the buffer beside the model changes.
    project.model("assets/a.gltf", 2.0);
    assert_eq!(width(), 2.0);
    let sound = project.build().files;
    for entry in entries() {
        let mut bytes = fs::read(&entry).unwrap();
        let middle = bytes.len() / 2;
        bytes[middle] ^= 1;
        fs::write(&entry, bytes).unwrap();
        assert_eq!((project.build().files, width()), (sound.clone(), 2.0));
    }
}

#[test]
fn scripts_add_components_and_models() {
    let project = Project::new(&[json!({ "id": "a", "components": { "Bob": { "height": 2 } } })]);
    project.model("assets/vieux fût.gltf", 1.0);
    project.model("assets/unused.gltf", 1.0);
    let script = "\u{feff}import { defineComponent, defineSystem, f32 } from 'trefoil';\r\n\
        export const Bob = defineComponent('Bob', { height: f32() });\r\n\
        defineSystem({ id: 'drop', stage: 'fixed', run({ world }) {\r\n\
          world.spawn({ Model: { asset: 'assets/vieux fût.gltf' } }); } });\r\n";
    project.write("scripts/bob.ts", script);
    project.write("scripts/pack.ts", "export const of = (it: string) => 'assets/p.fbx#' + it;");
    let built = build(&project.dir, &sdk(), None);
    expect(&built.diagnostics, &[]);
    assert!(built.game.unwrap().models.keys().eq(["assets/vieux fût.gltf"]));

    let unused = "// 'assets/old.glb'\nexport const kit = (name: string) => `assets/${name}.glb`;";
    project.write("scripts/bob.ts", script.replace("vieux", "Vieux") + unused);
    expect(&build(&project.dir, &sdk(), None).diagnostics, &[("scripts/bob.ts:4:", "T0751", "")]);

    // A broken script does not hide the level's own faults, nor make its components unknown.
    project.write("scripts/bob.ts", format!("{script}const = ;"));
    project.write(LEVEL, project.read(LEVEL).replace("\"id\"", "\"parent\":\"b\",\"id\""));
    expect(
        &build(&project.dir, &sdk(), None).diagnostics,
        &[("scripts/bob.ts:5:", "T03", ""), ("scenes/main.level.json:2:", "T0112", "")],
    );
}

#[test]
fn a_cached_model_keeps_its_warnings() {
    let project = Project::new(&[prop("assets/a.gltf")]);
    project.model("assets/a.gltf", 0.0);
    for _ in 0..2 {
        let warnings = ["warning T0447", "warning T0408"].map(|code| ("assets/a.gltf", code, ""));
        expect(&project.build().diagnostics, &warnings);
        assert_eq!(fs::read_dir(project.dir.join(".trefoil/cache")).unwrap().count(), 3);
    }
}
