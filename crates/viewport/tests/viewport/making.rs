use serde_json::{Value, json};
use trefoil_core::prelude::*;
use trefoil_engine::Step;
use trefoil_gameplay::CharacterController;

use crate::desk::{Desk, cube, floor};

fn make(desk: &mut Desk, recipe: Value, at: [f32; 3]) -> Value {
    let at = desk.pixel(at);
    desk.ask(json!({ "op": "make", "recipe": recipe, "at": at, "ghost": "ghost", "keys": {} }))
}

fn position(commands: &Value) -> Value {
    commands[0]["components"]["Transform"]["position"].clone()
}

fn run(desk: &mut Desk, ticks: u32) {
    for _ in 0..ticks {
        while desk.engine.resume() != Step::Done {}
    }
}

#[test]
fn a_thing_rests_on_a_floor_a_top_a_wall_or_the_grid() {
    let table = json!({ "Transform": { "position": [0, 1, -3] }, "Shape": { "size": [2, 2, 2] } });
    let mut desk = Desk::new(json!([{ "id": "table", "components": table }]));
    let cube = || json!({ "kind": "box" });
    assert_eq!(position(&make(&mut desk, cube(), [2.26, 0.0, 1.0])), json!([2.26, 0.5, 1]));
    assert_eq!(position(&make(&mut desk, cube(), [0.3, 2.0, -3.0])), json!([0.3, 2.5, -3]));
    assert_eq!(position(&make(&mut desk, cube(), [0.3, 1.2, -2.0])), json!([0.3, 1.2, -1.5]));
    desk.tools(json!({ "snaps": true }));
    assert_eq!(position(&make(&mut desk, cube(), [0.3, 2.0, -3.1])), json!([0.5, 2.5, -3]));
}

#[test]
fn a_file_takes_its_size_from_its_preview_and_never_lands_on_it() {
    let mut desk = Desk::new(json!([floor(), cube("ghost", [1.0, 0.3, 1.0])]));
    let recipe = json!({ "kind": "prefab", "path": "prefabs/cherry-tree.prefab.json" });
    let made = make(&mut desk, recipe, [1.0, 0.0, 1.0]);
    assert_eq!((position(&made), &made[0]["name"]), (json!([1, 0.5, 1]), &json!("Cherry tree")));
    let picked = json!({ "kind": "model", "path": "assets/pack.fbx#Knight#autumn" });
    assert_eq!(make(&mut desk, picked, [0.0; 3])[0]["name"], "Knight");
}

#[test]
fn every_recipe_loads_and_runs_without_a_problem() {
    let kinds = "empty box sphere capsule cylinder cone torus plane floor pointLight spotLight sun camera text trigger player";
    let mut desk = Desk::new(json!([]));
    for kind in kinds.split(' ') {
        let made = make(&mut desk, json!({ "kind": kind }), [0.0; 3]);
        desk.apply(&made);
    }
    run(&mut desk, 2);
    assert_eq!(desk.world().entities().count(), 19);
    assert_eq!(json!(desk.engine.world_mut().take_problems()), json!([]));
}

#[test]
fn a_player_in_an_empty_level_stands_on_a_floor_before_a_camera() {
    let mut desk = Desk::new(json!([]));
    let made = make(&mut desk, json!({ "kind": "player" }), [2.0, 0.0, 1.0]);
    desk.apply(&made);
    run(&mut desk, 30);
    let player = desk.world().find("new Player").unwrap();
    assert!(desk.world().get::<CharacterController>(player).unwrap().grounded.get());
    assert!(desk.position("new Player").distance(Vec3::new(2.0, 0.0, 1.0)) < 0.05);
    assert!((desk.position("new Player camera").z - 7.5).abs() < 0.2);
}

#[test]
fn a_player_takes_a_rig_that_waits_for_one() {
    let rig = json!({ "id": "rig", "components": { "Camera": {}, "CameraRig": {} } });
    let mut desk = Desk::new(json!([floor(), rig]));
    let made = make(&mut desk, json!({ "kind": "player" }), [0.0; 3]);
    assert_eq!(made.as_array().unwrap().len(), 3);
}

#[test]
fn a_drop_finds_the_highest_thing_below_and_lifts_what_is_sunk() {
    let mut desk = Desk::new(json!([
        floor(),
        cube("table", [0.0, 0.5, 0.0]),
        cube("high", [0.7, 6.0, 0.0]),
        cube("sunk", [4.0, -0.2, 0.0]),
        cube("astray", [90.0, 7.0, 0.0]),
    ]));
    desk.select(&["high", "sunk", "astray"]);
    let commands = desk.ask(json!({ "op": "drop" }));
    desk.apply(&commands);
    assert_eq!(["high", "sunk", "astray"].map(|id| desk.position(id).y), [1.5, 0.5, 0.5]);
    assert_eq!(desk.ask(json!({ "op": "drop" })), json!([]));
}

#[test]
fn a_nudge_goes_the_way_that_the_camera_has_it() {
    let mut desk = Desk::new(json!([cube("a", [0.0; 3])]));
    desk.select(&["a"]);
    desk.look(80.0, -30.0, false);
    let commands = desk.ask(json!({ "op": "nudge", "by": [1, 0, 0] }));
    assert_eq!(commands[0]["value"], json!([0, 0, -0.5]));
}

#[test]
fn in_a_prefab_a_thing_goes_under_the_root_and_is_where_it_was_put() {
    let pose = json!({ "position": [1, 0, 0], "rotation": [0, 1, 0, 0], "scale": [2, 2, 2] });
    let mut desk = Desk::new(json!([{ "id": "root", "components": { "Transform": pose } }]));
    desk.is_prefab = true;
    let made = make(&mut desk, json!({ "kind": "box" }), [3.0, 0.0, 1.0]);
    desk.apply(&made);
    let pose = desk.world().pose(desk.world().find("new Box").unwrap());
    assert_eq!(made[0]["parent"], "root");
    assert_eq!((pose.position, pose.scale), (Vec3::new(3.0, 0.5, 1.0), Vec3::ONE));
}

#[test]
fn a_thing_from_the_menu_stands_before_a_wall_and_behind_a_character() {
    let mut body = cube("body", [0.0, 0.5, 0.0]);
    body["parent"] = "hero".into();
    let hero = json!({ "id": "hero", "components": { "CharacterController": {} } });
    for (entities, wanted) in [
        (json!([floor(), cube("wall", [0.0, 0.5, 0.0])]), json!([0, 0.5, 1.25])),
        (json!([floor(), hero, body]), json!([0, 0.5, 0])),
    ] {
        let mut desk = Desk::new(entities);
        desk.look(0.0, -30.0, false);
        let made = desk.ask(json!({ "op": "make", "recipe": { "kind": "box" }, "keys": {} }));
        assert_eq!(position(&made), wanted);
    }
}
