//! What a save holds, and how it meets a game that has changed since.

use serde_json::{Value, json};
use trefoil_core::{Origin, glam::IVec3};
use trefoil_save::{GameLoaded, GameSaved};

use crate::{Visit, played, schemas, yard};

#[test]
fn a_save_holds_only_what_persists_and_has_changed() {
    let visit = played();
    assert_eq!(visit.events::<GameSaved>().len(), 1);
    let saved = visit.saved();
    assert_eq!(saved["gone"], json!(["coin"]));
    assert_eq!(saved["resources"]["Quest"], json!({ "found": 1 }));
    assert_eq!(saved["resources"]["Best"], Value::Null);
    let [player] = saved["changed"].as_array().unwrap().as_slice() else { panic!("{saved}") };
    assert_eq!(player["changed"]["Health"], json!({ "current": 2 }));
    assert_eq!(player["changed"]["Mood"], Value::Null);
}

#[test]
fn a_save_from_before_a_field_and_an_entity_were_added_loads_whole() {
    let before = played();
    let mut later = yard();
    later["scripts"]["schemas"] = schemas(json!([
        { "name": "keys", "kind": "i32", "default": 4 }, { "name": "found", "kind": "i32" },
    ]));
    later["entities"][1]["components"]["Transform"]["position"] = json!([9, 0, 0]);
    later["entities"][3]["components"]["Health"]["max"] = json!(5);
    let chest = json!({ "id": "chest", "components": { "Transform": {} } });
    later["entities"].as_array_mut().unwrap().insert(0, chest);

    let mut visit = Visit::new(&later, &before.stored);
    visit.set(None, "Quest", json!({ "keys": 1 }));
    visit.ask("LoadGame", json!({}));
    assert_eq!(visit.events::<GameLoaded>().len(), 1);
    assert_eq!(visit.resource("Quest"), json!({ "keys": 4, "found": 1 }));
    assert_eq!(visit.entity("coin"), Value::Null);
    assert_ne!(visit.entity("chest"), Value::Null);
    assert_eq!(visit.field("wall", "Transform", "position"), json!([9, 0, 0]));
    let position = |it: &Visit| it.field("player", "Transform", "position");
    assert_eq!(position(&visit), position(&before));
    assert_eq!(visit.field("player", "Health", "current"), 2.0);
    assert_eq!(visit.field("player", "Health", "max"), 5.0);
    assert_eq!(visit.field("player", "Mood", "anger"), 0.0);
    assert_eq!(visit.problems(), [""; 0]);
    visit.run(20);
    visit.assert_replays(&later);
}

#[test]
fn what_the_game_no_longer_has_is_named_and_the_rest_loads() {
    let mut later = yard();
    later["scripts"]["schemas"] = schemas(json!([{ "name": "sparks", "kind": "i32" }]));
    later["entities"].as_array_mut().unwrap().remove(2);
    let mut visit = Visit::continuing(&later, &played().stored);
    assert_eq!(visit.problems(), ["T1703 The game has no place for the save's Quest.found."]);
    assert_eq!(visit.field("player", "Health", "current"), 2.0);
}

#[test]
fn spawned_entities_come_back_if_they_are_marked_with_all_that_links_them() {
    let mut visit = Visit::new(&yard(), &[]);
    let mut spawn = |name: &str, components: Value| {
        visit.edit(json!({ "op": "spawn", "name": name, "components": components }))
    };
    let dust = spawn("Dust", json!({ "Transform": { "position": [0, 10, 0] } }));
    let name = "<b>Rex</b> \u{1f415}\n\"";
    let dog = spawn(
        "Dog",
        json!({ "Persistent": {}, "Transform": { "position": [1, 0, 0] },
                "Pet": { "owner": "player", "name": name }, "Mood": { "anger": 2 } }),
    );
    let collar = spawn("Collar", json!({ "Shape": {} }));
    let number = |label: &str| label[1..].parse::<u32>().unwrap();
    for (entity, parent) in [(&*collar, &*dog), (&dog, &dust), ("coin", &collar)] {
        visit.edit(json!({ "op": "reparent", "entity": entity, "parent": parent }));
    }
    visit.set(Some("player"), "Pet", json!({ "owner": number(&dog) }));
    visit.set(Some("wall"), "Pet", json!({ "owner": number(&dust) }));
    visit.edit(json!({ "op": "remove", "entity": "wall", "component": "Shape" }));
    visit.save();

    let mut visit = Visit::continuing(&yard(), &visit.stored);
    assert_eq!(visit.entity("Dust"), Value::Null);
    let dog = visit.entity("Dog");
    assert_eq!(dog["components"]["Pet"], json!({ "owner": "player", "name": name }));
    assert_eq!(dog["components"]["Mood"]["anger"], 2.0);
    assert_eq!(dog["components"]["Transform"]["position"], json!([1, 10, 0]));
    assert_eq!(visit.entity("Collar")["parent"], dog["id"]);
    assert_eq!(visit.entity("coin")["parent"], visit.entity("Collar")["id"]);
    assert_eq!(visit.field("player", "Pet", "owner"), dog["id"]);
    assert_eq!(visit.field("wall", "Pet", "owner"), Value::Null);
    assert_eq!(visit.entity("wall")["components"].get("Shape"), None);
    assert_eq!(visit.problems(), [""; 0]);

    visit.save();
    let again = Visit::continuing(&yard(), &visit.stored);
    assert_eq!(again.engine.entities().len(), visit.engine.entities().len());
    assert_eq!(again.entity("Dog")["components"], dog["components"]);
}

#[test]
fn a_shifted_origin_comes_back_and_moves_nothing_into_the_save() {
    let mut visit = Visit::new(&yard(), &[]);
    visit.engine.world_mut().shift_origin(IVec3::new(100, 0, 0));
    visit.save();
    assert!(visit.saved()["changed"].as_array().unwrap().iter().all(|it| it["id"] == "player"));
    let visit = Visit::continuing(&yard(), &visit.stored);
    assert_eq!(visit.engine.world().resource::<Origin>().x, 100);
    assert_eq!(visit.field("wall", "Transform", "position"), json!([-95, 0, 0]));
    assert_eq!(visit.field("player", "Transform", "position")[0], -100.0);
}

#[test]
fn a_slot_of_resources_leaves_the_level_alone_and_is_never_continued() {
    let mut visit = played();
    visit.set(None, "Best", json!({ "score": 40 }));
    visit.ask("SaveGame", json!({ "slot": "best", "only": ["Best"] }));
    let mut visit = Visit::new(&yard(), &visit.stored);
    assert_eq!(visit.resource("SavedGames")["slots"][0]["slot"], "best");
    assert_eq!(visit.resource("SavedGames")["latest"], "main");
    visit.set(None, "Quest", json!({ "found": 5 }));
    visit.ask("LoadGame", json!({ "slot": "best" }));
    assert_eq!(visit.resource("Best")["score"], 40);
    assert_eq!(visit.resource("Quest")["found"], 5);
    visit.ask("LoadGame", json!({}));
    assert_eq!(visit.resource("Best")["score"], 40);
    assert_eq!(visit.resource("Quest")["found"], 1);
}

#[test]
fn a_save_point_saves_when_it_is_reached_and_not_when_it_is_loaded_into() {
    let mut game = yard();
    game["entities"].as_array_mut().unwrap().push(json!({ "id": "flag", "components": {
        "Transform": { "position": [0, 1, -4] }, "SavePoint": { "label": "The flag" },
        "Collider": { "size": [2, 2, 2], "trigger": true } } }));
    let mut visit = Visit::new(&game, &[]);
    visit.run(10);
    assert!(visit.stored.is_empty());
    visit.engine.play_inputs(&json!([{ "tick": 10, "action": "move", "value": [0, 1] }])).unwrap();
    visit.run(120);
    let slot = &visit.resource("SavedGames")["slots"][0];
    assert_eq!([&slot["slot"], &slot["label"]], ["checkpoint", "The flag"]);

    let mut back = Visit::continuing(&game, &visit.stored);
    let z = back.field("player", "Transform", "position")[2].as_f64().unwrap();
    assert!((-3.2..-2.4).contains(&z), "{z}");
    back.run(10);
    assert_eq!(back.stored, visit.stored);
}

fn with(entities: Value) -> Value {
    let mut game = yard();
    game["entities"].as_array_mut().unwrap().extend(entities.as_array().unwrap().clone());
    game
}

#[test]
fn a_save_point_where_the_game_starts_leaves_the_players_progress_alone() {
    let point = json!({ "SavePoint": {}, "Collider": { "size": [4, 4, 4], "trigger": true } });
    let mut visit = Visit::new(&with(json!([{ "id": "flag", "components": point }])), &[]);
    visit.run(20);
    assert!(visit.stored.is_empty());
}

#[test]
fn a_joint_keeps_its_zero_and_the_dead_do_not_die_again() {
    let game = with(json!([{ "id": "lift", "components": {
        "Transform": { "position": [8, 10, 0] }, "RigidBody": {}, "Collider": {},
        "Health": { "current": 0 },
        "Joint": { "type": "slider", "axis": [0, 1, 0], "limited": true, "min": -2, "max": 0 } } }]));
    let mut visit = Visit::new(&game, &[]);
    visit.run(90);
    visit.save();
    let mut visit = Visit::continuing(&game, &visit.stored);
    for _ in 0..90 {
        visit.run(1);
        assert!(visit.events::<trefoil_gameplay::Died>().is_empty());
    }
    let height = visit.field("lift", "Transform", "position")[1].as_f64().unwrap();
    assert!((height - 8.0).abs() < 0.05, "{height}");
    visit.assert_replays(&game);
}

#[test]
fn a_new_parent_moves_nothing_and_a_component_that_was_taken_out_stays_out() {
    let mut later =
        with(json!([{ "id": "group", "components": { "Transform": { "position": [20, 0, 0] } } }]));
    later["entities"][1]["parent"] = json!("group");
    later["entities"][3]["components"].as_object_mut().unwrap().remove("Health");
    let mut before = played();
    before.set(Some("wall"), "Transform", json!({ "position": [7, 1, 0] }));
    before.save();
    let visit = Visit::continuing(&later, &before.stored);
    assert_eq!(visit.field("wall", "Transform", "position"), json!([-13, 1, 0]));
    assert_eq!(visit.entity("player")["components"].get("Health"), None);
}

#[test]
fn a_save_point_that_can_never_save_is_reported() {
    let mut visit = Visit::new(
        &with(json!([
            { "id": "solid", "components": { "SavePoint": {}, "Collider": {} } },
            { "id": "odd", "components": { "SavePoint": { "slot": "A b" }, "Collider": { "trigger": true } } },
        ])),
        &[],
    );
    visit.run(1);
    let said = [
        "T1705 solid has a SavePoint and no trigger, so it never saves.",
        "T1701 \"A b\" cannot name a slot.",
    ];
    assert_eq!(visit.problems(), said);
}
