//! Settings files: which govern a model, and how they are checked and written.

use serde_json::json;

use crate::sources::{column, png};
use crate::support::{LEVEL, LEVEL_PATH, Project};

#[test]
fn nearer_settings_override_farther_ones() {
    let project = Project::demo();
    for name in ["a", "big-1", "deep/b", "deep/big-2", "deep/c", "deep/d", "old/e"] {
        project.gltf(&format!("assets/kit/{name}.gltf"), 1.0, None);
    }
    project.settings("import.json", json!({ "scale": 2 }));
    let patterns = json!({ "big-*.gltf": { "scale": 3 }, "old/*": { "scale": 6 } });
    project.settings("assets/kit/import.json", json!({ "files": patterns }));
    project.settings("assets/kit/deep/import.json", json!({ "files": { "b.*": { "scale": 4 } } }));
    project.settings("assets/kit/deep/c.gltf.import.json", json!({ "scale": 5 }));
    project.settings("assets/kit/deep/d.gltf.import.json", json!({ "scale": null }));
    let files = &project.json(0, "assets import assets/kit")["files"];
    let width = |index: usize| files[index]["bounds"]["max"][0].as_f64().unwrap();
    assert_eq!(std::array::from_fn(width), [2.0, 3.0, 4.0, 3.0, 5.0, 1.0, 6.0]);
}

#[test]
fn faults_in_settings_have_a_line_and_the_nearest_spelling() {
    let project = Project::demo();
    project.write("assets/atlas.png", png(1));
    project.write(
        "assets/import.json",
        "\u{feff}{ \"kind\": \"Import\", \"version\": 1, // for the kit\r\n\"scael\": 2,\n\
         \"collider\": \"hul\",\n\"atlas\": \"assets/atlsa.png\",\n\"lods\": 9,\n\
         \"humanoid\": { \"lefthand\": \"Hand.L\" },\n\"files\": { \"*\": { \"prefab\": \"yes\" } } }",
    );
    let expected = [
        ("T0460", "\"scale\"?"),
        ("T0461", "\"hull\"?"),
        ("T0117", "\"assets/atlas.png\"?"),
        ("T0461", "from 0 to 3"),
        ("T0461", "\"leftHand\"?"),
        ("T0461", "true or false"),
    ];
    for command in [&["check"][..], &["run", "--headless"], &["assets", "import", "assets"]] {
        let output = project.trefoil(command);
        assert_eq!(
            (output.code, output.stderr.lines().count()),
            (Some(1), expected.len()),
            "{output:?}"
        );
        for ((said, (code, words)), line) in output.stderr.lines().zip(expected).zip(2..) {
            assert!(said.contains(&format!("import.json:{line}:")), "{said}");
            assert!(said.contains(code) && said.contains(words), "{said}");
        }
    }
    assert_eq!(project.json(1, "fmt")["skipped"], json!(["assets/import.json"]));
}

#[test]
fn fmt_and_set_write_one_form_and_keep_comments() {
    let project = Project::demo();
    project.write(
        "assets/import.json",
        "{ \"scale\": 2.0, /* Bought */ \"version\": 1, \"lods\": 0, \"kind\": \"Import\" }",
    );
    project.json(0, "fmt");
    let canonical = "{\n  \"kind\": \"Import\",\n  \"version\": 1,\n  \"note\": \"Bought\",\n  \"lods\": 0,\n  \"scale\": 2\n}\n";
    assert_eq!(project.read("assets/import.json"), canonical);
    project.json(0, "assets import assets --set scale=0.5");
    assert_eq!(project.read("assets/import.json"), canonical.replace(": 2", ": 0.5"));

    project.settings("assets/barrel.import.json", json!({}));
    assert_eq!(project.json(0, "check")["diagnostics"][0]["code"], "T0754");
}

#[test]
fn rules_for_a_folder_give_a_kit_one_atlas_colliders_and_prefabs() {
    let project = Project::demo();
    for name in ["floor", "walls/corner", "walls/door"] {
        project.gltf(&format!("../kit/{name}.gltf"), 100.0, None);
    }
    project.write("../kit/atlas.png", png(1));
    project.write("../kit/autumn.png", png(2));
    project.write(
        "prefabs/kit/floor.prefab.json",
        r#"{ "kind": "Prefab", "version": 1, "entities": [{ "id": "mine" }] }"#,
    );
    let report = project.json(
        0,
        "assets import ../kit --set scale=0.01 --set atlas=assets/kit/atlas.png --set flatShading=true \
         --set variants.autumn=assets/kit/autumn.png --set collider=mesh --set prefab=true",
    );
    assert_eq!(report["files"][2]["bounds"]["max"][0], 1.0);
    let prefabs =
        ["floor-gltf", "floor", "walls/corner", "walls/door"].map(|it| format!("{it}.prefab.json"));
    assert_eq!(project.files("prefabs/kit"), prefabs);
    assert!(
        project
            .read("prefabs/kit/walls/door.prefab.json")
            .contains("\"Collider\": { \"shape\": \"mesh\"")
    );
    assert!(!project.outer().join("kit/import.json").exists());

    project.write(
        LEVEL_PATH,
        LEVEL.replace("barrel.glb", "kit/floor.gltf#autumn").replace("hull", "box"),
    );
    assert_eq!(project.json(0, "check")["diagnostics"], json!([]));
    let images = project.files(".trefoil/cache").into_iter().filter(|it| it.ends_with(".png"));
    assert_eq!(images.count(), 2);
    let picked = project.json(0, "assets import assets/kit/walls/door.gltf#autumn");
    assert_eq!(picked["prefab"], "prefabs/kit/walls/door-autumn.prefab.json");
    let users = &project.json(0, "assets deps assets/kit/autumn.png")["usedBy"];
    assert!(column(users, "picks").as_array().unwrap().contains(&json!(["autumn"])));
}

#[test]
fn a_game_with_one_bad_clip_starts() {
    let project = Project::demo();
    project.gltf("assets/door.gltf", 1.0, None);
    let mut gltf: serde_json::Value =
        serde_json::from_str(&project.read("assets/door.gltf")).unwrap();
    let channels = json!([{ "sampler": 0, "target": { "node": 0, "path": "translation" } }]);
    gltf["animations"] = json!([{ "name": "Open", "channels": channels, "samplers": [{ "input": 99, "output": 0 }] }]);
    project.write("assets/door.gltf", gltf.to_string());
    project.write(LEVEL_PATH, LEVEL.replace("barrel.glb", "door.gltf").replace("hull", "box"));
    let report = project.json(0, "run --headless --ticks 5");
    assert_eq!(
        (&report["ticks"], &report["diagnostics"][0]["severity"]),
        (&json!(5), &json!("warning"))
    );
    assert!(report["diagnostics"][0]["cause"].as_str().unwrap().contains("Open"));
}
