//! `new`, `check`, `fmt` and `schema`, and what all commands share.

use std::process::Stdio;

use serde_json::json;

use crate::support::{LEVEL, LEVEL_PATH, Project};

#[test]
fn a_new_project_is_valid_canonical_and_runs() {
    let project = Project::empty();
    let made = project.json(0, "new .");
    assert_eq!(made["name"], "mon jeu d'été");
    assert!(project.read("project.json").contains("\"name\": \"mon jeu d'été\""));
    assert_eq!(project.bytes("assets/kit/fox.glb"), crate::sources::CHARACTER);
    assert!(project.read(".gitignore").contains(".trefoil"));
    assert!(project.dir().join(".trefoil/types").is_dir(), "editors need the types at once");

    assert_eq!(project.json(0, "check")["diagnostics"], json!([]));
    assert_eq!(project.json(0, "fmt --check")["changed"], json!([]));
    assert_eq!(project.json(0, "run --headless --ticks 120")["diagnostics"], json!([]));
}

#[test]
fn the_template_can_be_won() {
    let project = Project::empty();
    project.json(0, "new .");
    let report = project.json(0, "run --headless --input tests/win.input.json --ticks 1800");
    let quest = &report["resources"]["Quest"];
    assert_eq!(json!([quest["found"], quest["total"], quest["won"]]), json!([7, 7, true]));
    assert!(report["screens"]["hud"].as_array().unwrap().contains(&json!("You made it!")));
    assert_eq!(report["diagnostics"], json!([]));
}

#[test]
fn a_script_that_does_not_compile_is_not_blamed_on_the_screens_bound_to_it() {
    let project = Project::empty();
    project.json(0, "new .");
    project.write("scripts/broken.ts", "const = ;");
    let report = project.json(1, "check");
    let mut files = report["diagnostics"].as_array().unwrap().iter().map(|it| &it["file"]);
    assert!(files.all(|file| file == "scripts/broken.ts"), "{report}");
}

#[test]
fn new_leaves_a_folder_with_files_alone() {
    let project = Project::empty();
    project.write("project.json", "mine");
    assert_eq!(project.json(1, "new .")["diagnostics"][0]["code"], "T0704");
    assert_eq!(project.read("project.json"), "mine");
    assert_eq!(project.dir().read_dir().unwrap().count(), 1);
    assert_eq!(project.json(1, "new project.json")["diagnostics"][0]["code"], "T0702");
}

#[test]
fn wrong_usage_exits_with_2() {
    let project = Project::demo();
    for args in [
        &[][..],
        &["dance"],
        &["assets", "import"],
        &["assets", "import", "a.glb", "--accept", "everything"],
        &["assets", "import", "a.glb", "--set", "scael=2"],
        &["assets", "import", "a.glb", "--set", "scale=large"],
        &["assets", "move", "assets/barrel.glb"],
        &["new"],
        &["new", "other", "--template", "fifth-person"],
        &["run"],
        &["run", "--headless", "--ticks", "-1"],
        &["run", "--headless", "--input", "a", "--replay", "b"],
        &["play", "--port", "65536"],
    ] {
        let output = project.trefoil(args);
        assert_eq!((output.code, &*output.stdout), (Some(2), ""), "{args:?}");
        assert!(!output.stderr.is_empty());
        assert_eq!(project.json(2, &args.join(" "))["diagnostics"][0]["code"], "T0708");
    }
    assert!(!project.dir().join("other").exists());
}

#[test]
fn every_command_refuses_a_folder_that_is_not_there() {
    let project = Project::empty();
    for command in ["check", "fmt", "schema", "run --headless", "play --no-open --port 0"] {
        let report = project.json(1, &format!("{command} nowhere"));
        assert_ne!(report["diagnostics"][0]["remedy"], "", "{command}");
    }
    assert_eq!(project.dir().read_dir().unwrap().count(), 0);
}

#[test]
fn check_gives_file_line_cause_and_remedy() {
    let project = Project::demo();
    project.write(LEVEL_PATH, LEVEL.replace("maxSpeed", "maxSped"));
    let found = &project.json(1, "check")["diagnostics"][0];
    assert_eq!((&found["file"], &found["line"]), (&json!(LEVEL_PATH), &json!(12)));
    assert!(found["cause"].as_str().unwrap().contains("maxSped"));
    assert!(found["remedy"].as_str().unwrap().contains("maxSpeed"));

    let text = project.trefoil(&["check"]);
    assert!(text.stderr.contains("main.level.json:12:"), "{text:?}");
    assert!(text.stdout.contains("1 error,"), "{text:?}");
}

#[test]
fn a_path_in_the_wrong_letter_case_is_caught() {
    let project = Project::demo();
    project.write(LEVEL_PATH, LEVEL.replace("barrel.glb", "Barrel.glb"));
    let found = project.json(1, "check")["diagnostics"][0].to_string();
    assert!(found.contains("assets/barrel.glb"), "{found}");
}

#[test]
fn fmt_rewrites_once_and_changes_no_result() {
    let project = Project::demo();
    let before = project.json(0, "run --headless --ticks 60");
    let wanted = project.json(1, "fmt --check")["changed"].clone();
    assert_eq!(project.read(LEVEL_PATH), LEVEL);

    assert_eq!(project.json(0, "fmt")["changed"], wanted);
    assert_ne!(project.read(LEVEL_PATH), LEVEL);
    assert_eq!(project.json(0, "fmt --check")["changed"], json!([]));
    assert_eq!(project.json(0, "run --headless --ticks 60")["hash"], before["hash"]);
}

#[test]
fn schema_lists_the_engines_and_the_projects_own() {
    let project = Project::demo();
    project.write(
        "scripts/bob.ts",
        r#"import { defineComponent, f32 } from "trefoil";
           export const Bob = defineComponent("Bob", { sway: f32({ default: 0.5, unit: "m" }) });"#,
    );
    let report = project.json(0, "schema");
    let has = |list: &str, name: &str| {
        report[list].as_array().unwrap().iter().any(|schema| schema["name"] == name)
    };
    assert!(has("components", "Transform") && has("components", "Bob"));
    assert!(has("resources", "Gravity") && has("events", "Died") && has("calls", "raycast"));

    let text = project.trefoil(&["schema"]).stdout;
    assert!(text.contains("component Bob\n  sway: f32 = 0.5 (m)"), "{text}");
}

#[test]
fn a_closed_pipe_is_not_an_error() {
    let project = Project::demo();
    for args in [&["schema"][..], &["schema", "--json"], &["check"], &["--help"]] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = project.command(args).stdout(writer).stderr(Stdio::piped()).output().unwrap();
        let complaint = String::from_utf8_lossy(&output.stderr);
        assert_eq!((output.status.code(), &*complaint), (Some(0), ""), "{args:?}");
    }
}

#[test]
fn check_and_run_give_a_line_to_what_the_engine_refuses() {
    let project = Project::demo();
    project.write(
        "prefabs/rock.prefab.json",
        r#"{ "kind": "Prefab", "version": 1, "entities": [{ "id": "root" }, { "id": "stone",
          "parent": "root", "components": { "Transform": {}, "Collider": { "shape": "hull" } } }] }"#,
    );
    let level = LEVEL.replace(r#""Model": { "asset": "assets/barrel.glb" },"#, "");
    let level = level
        .replace("] }\n", ",\n{ \"id\": \"rock\", \"prefab\": \"prefabs/rock.prefab.json\" }] }");
    project.write(LEVEL_PATH, &level);
    project.write("scenes/other.level.json", &level);
    let places = |command| {
        let report = project.json(1, command);
        let found = report["diagnostics"].as_array().unwrap().iter();
        let mut places: Vec<_> = found.map(|it| format!("{}:{}", it["file"], it["line"])).collect();
        places.sort();
        places
    };
    let of = |name| [14, 9].map(|line| format!("\"scenes/{name}.level.json\":{line}"));
    assert_eq!(places("run --headless --ticks 1"), of("main"));
    assert_eq!(places("check"), [of("main"), of("other")].concat());
}

#[test]
fn the_folder_without_a_project_is_named_in_full() {
    let found = Project::empty().json(1, "check")["diagnostics"][0].to_string();
    assert!(found.contains("mon jeu d'"), "{found}");
}
