//! Levels placed in others, and sectors.

use serde_json::{Value, json};
use trefoil_core::Diagnostic;
use trefoil_stream::StreamedIn;

use crate::{Play, child, entity, game, player};

pub const ROOM: &str = "room.level.json";
const QUARTER_TURN: [f32; 4] = [0.0, 1.0, 0.0, 1.0];

pub fn placing(id: &str, x: f32, mut sublevel: Value) -> Value {
    if sublevel["level"].is_null() {
        sublevel["level"] = ROOM.into();
    }
    entity(id, [x, 1.5, 8.0], json!({ "Sublevel": sublevel }))
}

/// A plain with `more` on it, and a level of one room to place.
pub fn plain(more: impl IntoIterator<Item = Value>) -> Value {
    let ground =
        entity("ground", [0.0, -0.5, 0.0], json!({ "Collider": { "size": [2000, 1, 99] } }));
    let mut game = game([ground, player([-50.0, 0.0, 8.0])].into_iter().chain(more).collect());
    game["sublevels"][ROOM] = json!([
        entity("chest", [2.0, -1.0, 0.0], json!({ "Collider": {}, "Chest": { "key": "key" } })),
        child("chest", entity("key", [0.0, 1.0, 0.0], json!({}))),
        entity("roof", [0.0, 3.0, 0.0], json!({ "Shape": {} })),
    ]);
    game
}

pub fn sector(index: i32) -> Value {
    let rule = json!({ "load": "portals", "portals": 2, "distance": 20 });
    let mut sector = placing(&format!("room{index}"), index as f32 * 10.0 + 5.0, rule);
    sector["components"]["Room"] = json!({ "size": [10, 3, 10] });
    sector
}

fn call(play: &mut Play, name: &str, id: &str, mut values: Value) -> Result<Value, Diagnostic> {
    values["entity"] = id.into();
    play.0.world_mut().call(name, &values)
}

#[test]
fn one_file_is_placed_twice_each_in_its_pose_and_with_its_own_ids() {
    let mut turned = placing("b", 100.0, json!({ "load": "always" }));
    turned["components"]["Transform"]["rotation"] = json!(QUARTER_TURN);
    let play = Play::new(&plain([placing("a", 0.0, json!({ "load": "always" })), turned]));
    play.assert_at("a/key", [2.0, 1.5, 8.0]);
    play.assert_at("b/key", [100.0, 1.5, 6.0]);
    assert_eq!(play.field("b/chest", "Chest", "key"), "b/key");
}

#[test]
fn one_loads_by_distance_and_not_once_its_entity_is_gone() {
    let mut play = Play::new(&plain([placing("inn", 100.0, json!({ "distance": 30 }))]));
    let seen = [0.0, 75.0, 66.0, 50.0, 90.0].map(|x| {
        play.go(x);
        play.has("inn/chest")
    });
    assert_eq!(seen, [false, true, true, false, true]);
    play.edit(json!({ "op": "destroy", "entity": "inn" }));
    play.go(100.0);
    assert!(!play.has("inn/chest"));
}

#[test]
fn a_script_loads_one_from_anywhere_with_those_inside_it() {
    let mut game = plain([
        placing("fair", 900.0, json!({ "load": "script", "level": "fair.level.json" })),
        placing("well", 0.0, json!({ "load": "always" })),
    ]);
    game["sublevels"]["fair.level.json"] =
        json!([placing("tent", 0.0, json!({ "distance": 5000 }))]);
    let mut play = Play::new(&game);
    assert!(!play.has("fair/tent") && !play.has("fair/tent/chest"));
    call(&mut play, "streaming.order", "fair", json!({ "order": "load" })).unwrap();
    let heard = play.hear::<StreamedIn>(12);
    let names = Vec::from_iter(heard.iter().map(|it| play.world().label(it.sublevel)));
    assert_eq!(names, ["fair", "fair/tent"]);
    play.assert_at("fair/tent/chest", [902.0, 2.0, 16.0]);
    assert_eq!(call(&mut play, "streaming.state", "fair", json!({})).unwrap()["state"], "loaded");
    call(&mut play, "streaming.order", "fair", json!({ "order": "none" })).unwrap();
    play.run(12);
    assert!(!play.has("fair/tent/chest"));

    let mut refusal = |id| call(&mut play, "streaming.order", id, json!({ "order": "unload" }));
    assert_eq!(
        ["ground", "well"].map(|id| refusal(id).unwrap_err().code),
        ["T2407".into(), "T2408".into()]
    );
}

#[test]
fn sectors_load_by_how_many_portals_away_they_are() {
    let door = |index: i32| {
        let mut door = entity(
            &format!("door{index}"),
            [index as f32 * 10.0, 1.0, 8.0],
            json!({ "Portal": {} }),
        );
        door["components"]["Transform"]["rotation"] = json!(QUARTER_TURN);
        door
    };
    let mut play = Play::new(&plain((0..9).flat_map(|index| [sector(index), door(index)])));
    let mut loaded_at = |x: f32| {
        play.go(x);
        let is_loaded = |index: &i32| {
            let has = |id| play.has(&format!("room{index}/{id}"));
            assert_eq!(has("chest"), has("roof"));
            has("chest")
        };
        Vec::from_iter((0..9).filter(is_loaded))
    };
    assert!(loaded_at(-50.0).is_empty());
    assert_eq!(loaded_at(-10.0), [0, 1]);
    assert_eq!(loaded_at(15.0), [0, 1, 2, 3]);
    assert_eq!(loaded_at(45.0), [1, 2, 3, 4, 5, 6]);
    assert!(loaded_at(95.0).is_empty(), "behind the last wall, which has no door");

    let mut state = |x: f32| {
        play.0.world_mut().call("streaming.stateAt", &json!({ "position": [x, 0, 8] })).unwrap()
    };
    assert_eq!([&state(85.0)["state"], &state(95.0)["state"]], ["unloaded", "loaded"]);
    play.run(1);
    play.put("player", [85.0, 0.0, 8.0]);
    play.run(1);
    assert!(play.has("room8/chest"));
}

#[test]
fn a_player_between_two_rooms_is_in_both() {
    let narrow = |index| {
        let mut sector = sector(index);
        sector["components"]["Room"]["size"] = json!([9.6, 3, 10]);
        sector
    };
    let mut play = Play::new(&plain((4..6).map(narrow)));
    play.go(50.0);
    assert!(play.has("room4/chest") && play.has("room5/chest"));
}

#[test]
fn a_sublevel_stays_loaded_around_one_inside_it() {
    let mut game = plain([placing("district", 0.0, json!({ "level": "district" }))]);
    game["sublevels"]["district"] = json!([placing("valley", 0.0, json!({}))]);
    game["sublevels"][ROOM] =
        json!([entity("field", [0.0; 3], json!({ "Shape": { "size": [800, 1, 9] } }))]);
    let mut play = Play::new(&game);
    play.go(300.0);
    assert!(play.has("district/valley/field"));
}
