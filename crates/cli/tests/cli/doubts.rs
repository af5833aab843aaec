//! What an import warns of, where it does more than it seems to, or less.

use serde_json::json;

use crate::sources::{column, png};
use crate::support::{LEVEL, LEVEL_PATH, Project};

#[test]
fn a_box_that_no_longer_fits_is_told_until_its_prefab_is_renewed() {
    let project = Project::demo();
    let import = |scale: f32, collider: &str| {
        let settings = json!({ "scale": scale, "collider": collider, "prefab": true });
        project.settings("assets/import.json", settings);
        column(&project.json(0, "assets import assets")["files"][0]["warnings"], "code")
    };
    for _ in 0..2 {
        assert_eq!(import(1.0, "box"), json!([]));
    }
    for collider in ["box", "hull"] {
        assert_eq!(import(2.0, collider), json!(["T0466"]));
    }
    std::fs::remove_file(project.dir().join("prefabs/barrel.prefab.json")).unwrap();
    for scale in [2.0, 3.0] {
        assert_eq!(import(scale, "hull"), json!([]));
    }
}

#[test]
fn settings_for_a_pick_are_said_to_be_those_of_its_file() {
    let project = Project::demo();
    project.gltf("assets/a.gltf", 1.0, None);
    let named = project.read("assets/a.gltf").replace(r#""mesh":0"#, r#""mesh":0,"name":"Sword""#);
    project.write("assets/a.gltf", named);
    for (arguments, codes) in [
        (" --set scale=2", json!([])),
        ("#Sword", json!([])),
        ("#Sword --set scale=3", json!(["T0474"])),
        ("#Sword --accept collider", json!(["T0474"])),
    ] {
        let report = project.json(0, &format!("assets import assets/a.gltf{arguments}"));
        assert_eq!(column(&report["warnings"], "code"), codes, "{arguments}");
    }
}

#[test]
fn accepting_what_is_not_suggested_is_told() {
    let project = Project::demo();
    let found = &project.json(0, "assets import assets --accept lods,collider")["diagnostics"];
    assert_eq!(column(found, "code"), json!(["T0475"]));
    assert!(found[0]["cause"].as_str().unwrap().contains("lods"));
    assert_eq!(project.json(0, "assets import assets --accept all")["diagnostics"], json!([]));
}

#[test]
fn what_asks_for_nothing_is_told_only_by_an_import() {
    let project = Project::demo();
    project.gltf("assets/a.gltf", 1.0, Some("a.png"));
    project.write("assets/a.png", png(1));
    project.write(LEVEL_PATH, LEVEL.replace("barrel.glb", "a.gltf").replace("hull", "box"));
    let report = project.json(0, "assets import assets/a.gltf --set compressTextures=true");
    assert_eq!(column(&report["warnings"], "code"), json!(["T0432"]));
    for command in ["check", "run --headless --ticks 1"] {
        assert_eq!(project.json(0, command)["diagnostics"], json!([]));
    }
}

#[test]
fn a_bad_setting_is_named_with_what_would_do() {
    let project = Project::demo();
    project.gltf("assets/barrel/moss.gltf", 1.0, None);
    let said = |setting| project.trefoil(&["assets", "import", "assets", "--set", setting]).stderr;
    assert!(said("lods=true").contains("from 0 to 3"));
    let missing = said("variants.moss=assets/barrel/moss.png");
    assert!(missing.contains("\"variants\"") && !missing.contains("Did you mean"), "{missing}");
}
