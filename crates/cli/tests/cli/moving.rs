//! `trefoil assets deps` and `trefoil assets move`.

use std::fs;

use serde_json::{Value, json};

use crate::sources::{CHARACTER, column, png};
use crate::support::{LEVEL_PATH, Project};

const LEVEL: &str = "\u{feff}{ \"kind\": \"Level\", \"version\": 1, \"entities\": [\r
  // The old assets/kit/wall.gltf.\r
  { \"id\": \"a\", \"name\": \"assets/kit/wall.gltf\", \"components\": { \"Model\": { \"asset\": \"assets/kit/wall.gltf#autumn\" } } },\r
  { \"id\": \"b\", \"prefab\": \"prefabs/hero.prefab.json\", \"overrides\": { \"shield\": { \"Model\": { \"asset\": \"assets/kit/wall.gltf\" } } } } ] }";

const PREFAB: &str = r#"{ "kind": "Prefab", "version": 1, "entities": [
  { "id": "hero", "components": { "Model": { "asset": "assets/hero.glb" },
    "Animator": { "start": "walk", "clips": [{ "name": "walk", "source": "assets/hero.glb" }] } } },
  { "id": "shield", "parent": "hero" } ] }"#;

const SCRIPT: &str = "// 'assets/kit/wall.gltf'
export const WALL = 'assets/kit/wall.gltf';
export const piece = (name: string) => `assets/kit/${name}.gltf`;
";

fn town() -> Project {
    let project = Project::demo();
    project.gltf("assets/kit/wall.gltf", 1.0, Some("textures/brick.png"));
    project.gltf("assets/kit/gate.gltf", 1.0, Some("textures/brick.png"));
    project.write("assets/kit/textures/brick.png", png(1));
    project.write("assets/kit/autumn.png", png(2));
    let variants = json!({ "variants": { "autumn": "assets/kit/autumn.png" } });
    project.settings("assets/kit/wall.gltf.import.json", variants);
    project.write("assets/hero.glb", CHARACTER);
    project.write(LEVEL_PATH, LEVEL);
    project.write("prefabs/hero.prefab.json", PREFAB);
    project.write("scripts/kit.ts", SCRIPT);
    project
}

fn code(report: &Value) -> &Value {
    &report["diagnostics"].as_array().unwrap().last().unwrap()["code"]
}

#[test]
fn the_graph_goes_both_ways_and_knows_what_is_unused_and_missing() {
    let project = town();
    let wall = project.json(0, "assets deps assets/kit/wall.gltf");
    assert_eq!(
        column(&wall["usedBy"], "from"),
        json!([LEVEL_PATH, LEVEL_PATH, "scripts/kit.ts", "project.json"])
    );
    assert_eq!(column(&wall["usedBy"], "line"), json!([4, 3, 2, 1]));
    assert_eq!(
        column(&wall["uses"], "reason"),
        json!(["atlas", "sidecar", "sidecar", "settings", "named"])
    );

    project.write("scripts/more.ts", "export const SKY = 'assets/sky.hdr';");
    fs::remove_file(project.dir().join("assets/kit/gate.bin")).unwrap();
    let all = project.json(0, "assets deps");
    assert_eq!(all["unused"], json!(["assets/barrel.glb", "assets/kit/gate.gltf"]));
    assert_eq!(column(&all["missing"], "to"), json!(["assets/kit/gate.bin", "assets/sky.hdr"]));
    assert_eq!(code(&project.json(1, "assets deps assets/heor.glb")), "T0117");
}

#[test]
fn a_move_rewrites_references_and_nothing_else_and_undo_restores_every_byte() {
    let project = town();
    let mut states = vec![project.contents("")];
    project.json(0, "assets move assets/kit/wall.gltf assets/old/it's.gltf --dry-run");
    assert!(project.contents("") == states[0]);

    let report = project.json(0, "assets move assets/kit/wall.gltf assets/old/it's.gltf");
    assert_eq!(report["references"], 3);
    let level = LEVEL.replace("\"asset\": \"assets/kit/wall", "\"asset\": \"assets/old/it's");
    assert_eq!(project.read(LEVEL_PATH), level);
    assert_eq!(
        project.read("scripts/kit.ts"),
        SCRIPT.replace("= 'assets/kit/wall", "= 'assets/old/it\\'s")
    );
    // The gate needs the texture too, but not the buffer.
    assert_eq!(
        project.files("assets/old"),
        ["it's.gltf", "it's.gltf.import.json", "textures/brick.png", "wall.bin"]
    );
    assert_eq!(
        project.files("assets/kit"),
        ["autumn.png", "gate.bin", "gate.gltf", "textures/brick.png"]
    );

    for (line, references) in [
        ("assets/kit assets/town", 2),
        ("assets/hero.glb assets/people/", 2),
        ("prefabs/hero.prefab.json prefabs/you.prefab.json", 1),
        ("scenes levels", 1),
    ] {
        states.push(project.contents(""));
        assert_eq!(
            project.json(0, &format!("assets move {line}"))["references"],
            references,
            "{line}"
        );
    }
    assert!(project.read("scripts/kit.ts").contains("`assets/town/${name}.gltf`"));
    assert_eq!(project.json(0, "check")["diagnostics"], json!([]));
    while let Some(state) = states.pop() {
        project.json(0, "assets move --undo");
        assert!(project.contents("") == state, "{} moves are left", states.len());
    }
    assert_eq!(code(&project.json(1, "assets move --undo")), "T0470");
}

#[test]
fn a_move_that_would_break_something_changes_nothing() {
    let project = town();
    let before = project.contents("");
    for (line, expected) in [
        ("assets/kit/textures/brick.png assets/brick.png", "T0467"),
        ("assets/kit/wall.gltf props/", "T0467"),
        ("assets/hero.glb assets/hero.fbx", "T0467"),
        ("assets/kit assets/kit/inner", "T0467"),
        ("assets/hero.glb assets/nul.glb", "T0467"),
        ("scripts/kit.ts scripts/other.ts", "T0467"),
        ("assets/hero.glb assets/barrel.glb", "T0465"),
        ("assets/hero.glb assets/Barrel.glb", "T0465"),
        ("assets/hero.glb ../hero.glb", "T0752"),
        ("assets/nobody.glb assets/somebody.glb", "T0117"),
    ] {
        assert_eq!(code(&project.json(1, &format!("assets move {line}"))), expected, "{line}");
        assert!(project.contents("") == before, "{line}");
    }
    project.write("scenes/broken.level.json", "{ \"entities\": [");
    assert_eq!(code(&project.json(1, "assets move assets/hero.glb assets/you.glb")), "T0467");
}

#[test]
fn undo_refuses_if_a_file_has_changed_since() {
    let project = town();
    project.settings("assets/giants/import.json", json!({ "scale": 3 }));
    assert_eq!(code(&project.json(0, "assets move assets/hero.glb assets/giants")), "T0468");
    let moved = project.read("prefabs/hero.prefab.json");
    project.write("prefabs/hero.prefab.json", moved.replace("walk", "run"));
    let edited = project.contents("");
    assert_eq!(code(&project.json(1, "assets move --undo")), "T0469");
    assert!(project.contents("") == edited);
    project.write("prefabs/hero.prefab.json", moved);
    project.json(0, "assets move --undo");
    assert_eq!(project.read("prefabs/hero.prefab.json"), PREFAB);
}

#[test]
fn a_text_that_only_looks_like_a_path_stays_and_one_in_doubt_is_told() {
    let project = town();
    project.write("audio/step.png", png(1));
    let script = "export const all = ['audio/mpeg', 'audio/step.png', `audio/${1}.png`];";
    project.write("scripts/sound.ts", script);
    assert_eq!(project.json(0, "assets move audio sounds")["references"], 2);
    assert!(project.read("scripts/sound.ts").contains("'audio/mpeg'"));

    let report = project.json(0, "assets move assets/kit/gate.gltf assets/gate.gltf");
    assert_eq!((code(&report), &report["diagnostics"][0]["line"]), (&json!("T0473"), &json!(3)));
}
