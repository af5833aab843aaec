//! One large level in a grid.

use serde_json::json;
use trefoil_stream::{StreamedIn, StreamedOut};

use crate::{Play, barrel, child, entity, street};

#[test]
fn a_level_starts_with_what_is_near_and_follows_the_player() {
    let mut play = Play::new(&street([]));
    assert!(play.has("tile0") && play.has("post3") && !play.has("tile4"));
    play.walk(1.0);
    for _ in 0..3000 {
        play.run(1);
        assert!(play.position("player")[1].abs() < 0.05 && play.count() <= 2 + 2 * 7);
    }
    assert!(play.position("player")[0] > 270.0 && play.has("tile19") && !play.has("tile12"));
}

#[test]
fn pacing_at_the_edge_of_a_cell_loads_it_once() {
    let mut play = Play::new(&street([]));
    play.run(2);
    let (mut loads, mut unloads) = (0, 0);
    for x in [20.0, 26.0].repeat(5) {
        play.put("player", [x, 0.0, 8.0]);
        for _ in 0..12 {
            loads += play.hear::<StreamedIn>(1).len();
            unloads += play.world().events::<StreamedOut>().count();
        }
    }
    assert_eq!((loads, unloads), (1, 0));
}

#[test]
fn the_ground_is_there_in_the_tick_of_a_teleport_and_the_rest_comes_by_budget() {
    let clutter =
        (0..600).map(|it| entity(&format!("leaf{it}"), [535.0, 0.0, 8.0], json!({ "Shape": {} })));
    let mut play = Play::new(&street(clutter));
    play.run(7);
    play.put("player", [500.0, 0.0, 8.0]);
    play.run(1);
    assert!(play.has("tile31") && play.field("player", "CharacterController", "grounded") == true);
    let mut most = 0;
    for _ in 0..60 {
        let before = play.count();
        play.run(1);
        most = most.max(play.count().saturating_sub(before));
    }
    assert!(play.has("leaf599") && (20..=75).contains(&most), "{most}");
}

#[test]
fn what_the_whole_level_needs_stays() {
    let far = [600.0, 1.0, 8.0];
    let play = Play::new(&street([
        entity("hill", far, json!({ "Shape": { "size": [50, 5, 50] } })),
        entity("tower", far, json!({ "Shape": {}, "AlwaysLoaded": {} })),
        entity("eye", far, json!({ "Shape": {}, "Camera": {} })),
        entity("marker", far, json!({ "Chest": { "key": "key" } })),
        entity("key", far, json!({ "Shape": {} })),
        entity("lock", far, json!({ "Shape": {}, "Chest": { "key": "tower" } })),
    ]));
    assert_eq!(["hill", "tower", "eye", "marker", "key"].map(|id| play.has(id)), [true; 5]);
    assert!(!play.has("lock") && !play.has("tile37"));
}

#[test]
fn things_that_refer_to_each_other_come_together_and_a_wide_folder_is_opened() {
    let mut play = Play::new(&street([
        entity("lock", [300.0, 1.0, 8.0], json!({ "Shape": {}, "Chest": { "key": "key" } })),
        entity("key", [325.0, 1.0, 8.0], json!({ "Shape": {} })),
        entity("props", [100.0, 0.0, 0.0], json!({})),
        child("props", entity("near", [-90.0, 0.0, 8.0], json!({ "Shape": {} }))),
        child("props", entity("far", [200.0, 0.0, 8.0], json!({ "Shape": {} }))),
    ]));
    assert!(play.has("near") && !play.has("far"));
    play.go(270.0);
    assert_eq!(play.field("lock", "Chest", "key"), "key");
    play.assert_at("far", [300.0, 0.0, 8.0]);
    assert!(play.has("props") && !play.has("near"));
}

#[test]
fn a_source_loads_like_a_player_and_a_camera_only_with_neither() {
    let eye = entity("eye", [600.0, 2.0, 8.0], json!({ "Camera": {} }));
    let mut play = Play::new(&street([eye]));
    let components =
        json!({ "Transform": { "position": [300, 0, 8] }, "StreamSource": { "reach": 0.5 } });
    let probe = play.edit(json!({ "op": "spawn", "name": "", "components": components }));
    play.run(12);
    assert!(play.has("tile0") && play.has("tile19") && !play.has("tile21") && !play.has("tile37"));
    for entity in [&*probe, "player"] {
        play.edit(json!({ "op": "destroy", "entity": entity }));
    }
    play.run(12);
    assert!(play.has("tile37") && !play.has("tile0") && !play.has("tile19"));
}

#[test]
fn a_body_is_parked_before_it_leaves_the_ground_and_waits_there() {
    let mut play = Play::new(&street([barrel("barrel", 40.0)]));
    for _ in 0..200 {
        if play.has("barrel") {
            play.set("barrel", "RigidBody", json!({ "linearVelocity": [20, 0, 0] }));
        }
        play.run(1);
    }
    assert!(!play.has("barrel"));
    play.go(40.0);
    let [x, y, _] = play.position("barrel");
    assert!(x > 60.0 && y > 0.4, "{x} {y}");
}

#[test]
fn cells_are_where_they_were_after_a_shift_of_the_origin() {
    let mut play = Play::new(&street([barrel("barrel", 20.0)]));
    play.put("barrel", [24.0, 0.5, 3.0]);
    play.go(300.0);
    play.0.world_mut().shift_origin([300, 0, 0].into());
    play.go(-280.0);
    play.assert_at("post1", [-276.0, 1.0, 14.0]);
    play.assert_at("barrel", [-276.0, 0.5, 3.0]);
    assert!(!play.has("tile18"));
}
