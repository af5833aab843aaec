//! Editing the clips and the humanoid map in a model's import settings.

use serde_json::{Value, json};
use trefoil_workspace::{
    Caller, Choice, Home, Outcome, Refusal, Status, Workspace, rigged, rigging,
};

use crate::Project;

const FOX: &str = "assets/fox.glb";
const SETTINGS: &str = "assets/fox.glb.import.json";
const SOURCE: &[u8] = include_bytes!("../../../../templates/third-person/assets/kit/fox.glb");

fn open() -> (Project, Workspace, Caller) {
    let project = Project::new(&[]);
    project.write(FOX, SOURCE);
    let home = Home::under(&project.outside.path().join("state"), &project.dir).unwrap();
    let workspace = Workspace::open(home.claim().unwrap().unwrap(), "".into()).unwrap();
    (project, workspace, Caller::new("test", None))
}

/// The entry of the fox's `clips` or `roles` whose first field is `name`.
fn entry(workspace: &Workspace, list: &str, name: &str) -> Value {
    let rigging = json!(rigging(workspace.root(), FOX).unwrap());
    let is_it = |it: &&Value| it["name"] == name || it["bone"] == name;
    rigging[list].as_array().unwrap().iter().find(is_it).cloned().unwrap_or_default()
}

fn code(result: Result<Outcome, Refusal>) -> String {
    result.unwrap_err()[0].code.to_string()
}

#[test]
fn a_trim_keeps_the_rest_of_the_file_and_can_be_widened() {
    let (project, mut workspace, me) = open();
    let old =
        "\u{feff}// Too tall.\r\n{ \"kind\": \"Import\", \"version\": 1, \"scale\": 0.5 }\r\n";
    project.write(SETTINGS, old);
    let whole = entry(&workspace, "clips", "walk")["end"].as_f64().unwrap();

    workspace.cut_clip(&me, FOX, ("walk", false), "walk", [0.100_004, 0.3]).unwrap();
    let text = project.read(SETTINGS);
    assert!(text.starts_with('\u{feff}') && !text.replace("\r\n", "").contains('\n'));
    for part in ["Too tall.", "\"scale\": 0.5", r#""walk": { "start": 0.1, "end": 0.3 }"#] {
        assert!(text.contains(part), "{text}");
    }
    let walk = entry(&workspace, "clips", "walk");
    assert_eq!((&walk["isCut"], &walk["takeDuration"]), (&json!(true), &json!(whole)));
    assert!(json!(rigging(workspace.root(), FOX).unwrap())["uncut"].is_string());

    workspace.cut_clip(&me, FOX, ("walk", false), "walk", [0.0, whole]).unwrap();
    assert!(!project.read(SETTINGS).contains("clips"));
    assert_eq!(std::fs::read(project.dir.join(FOX)).unwrap(), SOURCE);
}

#[test]
fn a_new_clip_needs_a_free_name_and_a_part_of_a_take() {
    let (project, mut workspace, me) = open();
    let bad = [
        ("run", "walk", [0.0, 0.2]),
        (" ", "walk", [0.0, 0.2]),
        ("step", "wlak", [0.0, 0.2]),
        ("step", "walk", [0.2, 0.2]),
        ("step", "walk", [-0.1, 0.2]),
        ("step", "walk", [0.0, 99.0]),
        ("step", "walk", [f64::NAN, 0.2]),
    ];
    for (name, take, span) in bad {
        assert_eq!(code(workspace.cut_clip(&me, FOX, (name, true), take, span)), "T1580");
    }
    workspace.cut_clip(&me, FOX, ("step", true), "walk", [0.0, 0.25]).unwrap();
    let step = entry(&workspace, "clips", "step");
    assert_eq!((&step["take"], &step["end"]), (&json!("walk"), &json!(0.25)));
    workspace.uncut_clip(&me, FOX, "step").unwrap();
    assert!(!project.dir.join(SETTINGS).exists());
}

#[test]
fn a_bone_is_chosen_left_out_and_guessed_again() {
    let (project, mut workspace, me) = open();
    let guess = entry(&workspace, "roles", "chest")["guess"].clone();
    assert!(guess.is_string());
    workspace.map_bone(&me, FOX, "chest", Choice::Nothing).unwrap();
    let chest = entry(&workspace, "roles", "chest");
    assert_eq!(
        [&chest["node"], &chest["isSet"], &chest["guess"]],
        [&json!(null), &json!(true), &guess]
    );

    let head = entry(&workspace, "roles", "head")["node"].clone();
    workspace.map_bone(&me, FOX, "leftHand", Choice::Node(head.as_str().unwrap())).unwrap();
    assert_eq!(json!(rigging(workspace.root(), FOX).unwrap())["misfits"][0]["code"], "T0416");
    workspace.map_bone(&me, FOX, "leftHand", Choice::Guess).unwrap();
    assert_eq!(json!(rigging(workspace.root(), FOX).unwrap())["misfits"], json!([]));

    assert_eq!(code(workspace.map_bone(&me, FOX, "tail", Choice::Nothing)), "T1581");
    assert_eq!(code(workspace.map_bone(&me, FOX, "chest", Choice::Node("?"))), "T1581");
    assert_eq!(workspace.unmap_bones(&me, FOX).unwrap().status, Status::Done);
    assert!(!project.dir.join(SETTINGS).exists());
}

#[test]
fn what_is_not_the_models_own_or_cannot_be_read_is_left_alone() {
    let (project, mut workspace, me) = open();
    let rules = json!({ "kind": "Import", "version": 1, "humanoid": { "neck": null }, "clips": { "run": { "end": 0.2 } } });
    project.write("assets/import.json", rules.to_string());
    assert_eq!(code(workspace.map_bone(&me, FOX, "neck", Choice::Guess)), "T1582");
    assert_eq!(code(workspace.uncut_clip(&me, FOX, "run")), "T1582");
    project.write(SETTINGS, "{ broken");
    assert_eq!(code(workspace.map_bone(&me, FOX, "neck", Choice::Nothing)), "T0102");
    assert_eq!(project.read(SETTINGS), "{ broken");
}

#[test]
fn only_models_that_move_are_listed() {
    let (project, workspace, _) = open();
    project.model("assets/wall.gltf", 1.0);
    let paths = ["assets/wall.gltf", FOX, "assets/gone.glb", "project.json"].map(str::to_owned);
    let [fox] = &rigged(workspace.root(), &paths)[..] else { panic!() };
    assert_eq!((&fox["path"], &fox["isHumanoid"]), (&json!(FOX), &json!(true)));
}
