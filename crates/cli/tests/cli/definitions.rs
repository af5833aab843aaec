//! What all definitions share: reading, the canonical form, amending, and following what they name.

use serde_json::{Value, json};

use crate::sources::png;
use crate::support::{LEVEL_PATH, Project};

const HUD: &str = "ui/hud.screen.json";

const TIDY: &str = r#"{
  "kind": "Screen",
  "version": 1,
  "note": "The badge",
  "children": [
    { "type": "image", "image": "assets/badge.png" }
  ]
}
"#;

fn with_hud(text: &str) -> Project {
    let project = Project::demo();
    project.write("assets/badge.png", png(1));
    project.write(HUD, text);
    project
}

fn places(report: &Value) -> Vec<String> {
    let place =
        |it: &Value| format!("{} {}:{}", it["code"], it["file"], it["line"]).replace('"', "");
    report["diagnostics"].as_array().unwrap().iter().map(place).collect()
}

#[test]
fn a_file_as_people_save_it_is_read_and_tidied_and_a_faulty_one_is_left_alone() {
    let project = with_hud(
        "\u{feff}// The badge\r\n{\"children\":[{\"image\":\"assets/badge.png\",\"type\":\"image\"},],\r\n\
         \"mode\":\"hud\",\"version\":1,\"kind\":\"Screen\"}",
    );
    assert_eq!(places(&project.json(0, "check")), [""; 0]);
    project.json(0, "fmt");
    assert_eq!(project.read(HUD), TIDY);

    let faulty = TIDY.replace("\"type\": \"image\"", "\"type\":   \"imag\"");
    project.write(HUD, &faulty);
    assert_eq!(places(&project.json(1, "fmt")), [format!("T1200 {HUD}:6")]);
    assert_eq!(project.read(HUD), faulty);
}

#[test]
fn a_missing_asset_and_a_misnamed_file_are_found() {
    let project = with_hud(&TIDY.replace("badge.png", "bagde.png"));
    project.write("audio/sounds.json", "{}");
    let found = places(&project.json(1, "check"));
    assert_eq!(found, [format!("T0117 {HUD}:6"), "T0754 audio/sounds.json:null".to_owned()]);
}

#[test]
fn amendments_apply_whole_or_not_at_all_and_can_be_undone() {
    let project = with_hud(TIDY);
    let amend = |amendments: Value| {
        let arguments = json!({ "path": HUD, "name": "Change", "amendments": amendments });
        project.trefoil(&["call", "definition_amend", &arguments.to_string()]).code
    };
    let add =
        json!({ "op": "insert", "at": "/children/-", "value": { "type": "text", "text": "Hi" } });
    for refused in [
        json!({ "op": "remove", "at": "/children/7" }),
        json!({ "op": "set", "at": "/children/0/type/deeper", "value": 1 }),
        json!({ "op": "set", "at": "/a".repeat(10_000), "value": 1 }),
        json!({ "op": "set", "at": "/children/0/type", "value": "imag" }),
        json!({ "op": "set", "at": "/kind", "value": "Theme" }),
    ] {
        assert_eq!((amend(json!([add, refused])), &*project.read(HUD)), (Some(1), TIDY));
    }
    let first = json!({ "op": "move", "at": "/children/1", "to": "/children/0" });
    assert_eq!(amend(json!([add, first])), Some(0));
    assert_eq!(
        project.read(HUD),
        TIDY.replace("[\n", "[\n    { \"type\": \"text\", \"text\": \"Hi\" },\n")
    );
    project.json(0, "history --undo");
    assert_eq!(project.read(HUD), TIDY);
}

#[test]
fn a_move_rewrites_a_screen_and_warns_of_saved_games() {
    let project = with_hud(TIDY);
    project.write("saves.json", r#"{ "kind": "Saves", "version": 1 }"#);
    assert_eq!(places(&project.json(0, "assets move assets/badge.png assets/ui/")), [""; 0]);
    assert_eq!(project.read(HUD), TIDY.replace("assets/", "assets/ui/"));
    let moved = project.json(0, &format!("assets move {LEVEL_PATH} scenes/yard.level.json"));
    assert_eq!(places(&moved), ["T1704 saves.json:null"]);
}
