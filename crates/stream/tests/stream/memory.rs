//! What outlives an unload.

use serde_json::{Value, json};

use crate::{Play, barrel, child, entity, street};

pub fn furnished() -> Value {
    street([
        entity("chest", [10.0, 0.5, 12.0], json!({ "Shape": {}, "Chest": {}, "Mood": {} })),
        child("chest", entity("lid", [0.0, 1.0, 0.0], json!({ "Shape": {} }))),
        entity("crate", [12.0, 0.5, 12.0], json!({ "Collider": {} })),
        barrel("barrel", 12.0),
    ])
}

pub fn spawn(play: &mut Play, name: &str, mut components: Value) -> String {
    components["Transform"] = json!({ "position": [4, 0.5, 4] });
    play.edit(json!({ "op": "spawn", "name": name, "components": components }))
}

/// Opens the chest, puts a gem in it, breaks the crate, drops a coin, and rolls the barrel to the
/// far end of the street.
pub fn played() -> Play {
    let mut play = Play::new(&furnished());
    play.set("chest", "Chest", json!({ "open": true, "key": "player" }));
    play.set("chest", "Mood", json!({ "anger": 3 }));
    play.edit(json!({ "op": "remove", "entity": "lid", "component": "Shape" }));
    play.edit(json!({ "op": "destroy", "entity": "crate" }));
    let gem = spawn(&mut play, "gem", json!({ "Persistent": {} }));
    play.edit(json!({ "op": "reparent", "entity": gem, "parent": "chest" }));
    spawn(&mut play, "coin", json!({ "Persistent": {}, "RigidBody": {}, "Collider": {} }));
    play.put("barrel", [600.0, 0.5, 3.0]);
    play.go(600.0);
    play
}

#[track_caller]
pub fn assert_as_played(play: &mut Play) {
    play.go(8.0);
    assert_eq!(play.field("chest", "Chest", "open"), true);
    assert_eq!(play.field("chest", "Chest", "key"), "player");
    assert!(!play.has("crate") && !play.has("barrel"));
    assert!(!play.world().has::<trefoil_frame::Shape>(play.world().find("lid").unwrap()));
    play.assert_at("gem", [14.0, 1.0, 16.0]);
    play.assert_at("coin", [4.0, 0.5, 4.0]);
    assert_eq!(["gem", "coin"].map(|name| play.world().all_named(name).count()), [1; 2]);
    play.go(600.0);
    play.assert_at("barrel", [600.0, 0.5, 3.0]);
}

#[test]
fn what_play_changed_comes_back() {
    let mut play = played();
    assert!(!play.has("chest") && play.world().find_named("coin").is_none() && play.has("barrel"));
    for _ in 0..2 {
        assert_as_played(&mut play);
    }
    play.go(8.0);
    assert_eq!(play.field("chest", "Mood", "anger"), 3);
}

#[test]
fn what_is_unloaded_is_in_the_hash() {
    let hash = |anger: f32| {
        let mut play = Play::new(&furnished());
        play.set("chest", "Mood", json!({ "anger": anger }));
        play.go(600.0);
        assert!(!play.has("chest"));
        play.0.hash()
    };
    assert_eq!(hash(1.0), hash(1.0));
    assert_ne!(hash(1.0), hash(2.0));
}

#[test]
fn what_the_player_carries_stays_and_goes_where_it_is_put_down() {
    let mut play = Play::new(&furnished());
    play.edit(json!({ "op": "reparent", "entity": "lid", "parent": "player" }));
    play.go(300.0);
    play.assert_at("lid", [300.0, 1.0, 8.0]);
    play.edit(json!({ "op": "reparent", "entity": "lid", "parent": null }));
    play.put("lid", [305.0, 0.0, 8.0]);
    play.go(600.0);
    assert!(!play.has("lid") && !play.has("chest"));
    play.go(300.0);
    play.assert_at("lid", [305.0, 0.0, 8.0]);
}

#[test]
fn what_a_script_spawned_is_its_own_unless_it_is_persistent() {
    let mut play = Play::new(&furnished());
    let smoke = spawn(&mut play, "smoke", json!({ "Shape": {} }));
    let pet = spawn(&mut play, "pet", json!({ "Persistent": {}, "Shape": {}, "AlwaysLoaded": {} }));
    play.set("chest", "Chest", json!({ "key": smoke[1..].parse::<u32>().unwrap() }));
    play.go(600.0);
    assert!([&smoke, &pet].iter().all(|it| play.world().find_labelled(it).is_some()));
    play.go(8.0);
    assert_eq!(play.field("chest", "Chest", "key"), smoke);
}

#[test]
fn a_door_that_was_left_open_keeps_its_hinge() {
    let hinge = json!({ "anchor": [-0.5, 0, 0], "limited": true, "min": -60, "max": 60,
                        "motorSpeed": 90, "motorForce": 100 });
    let door = json!({ "RigidBody": {}, "Collider": { "size": [1, 1, 0.1] }, "Joint": hinge });
    let mut play = Play::new(&street([entity("door", [12.0, 1.0, 3.0], door)]));
    play.run(90);
    let open = play.position("door");
    assert!((open[2] - 3.0).abs() > 0.3);
    play.go(600.0);
    play.go(8.0);
    play.run(90);
    play.assert_at("door", open);
}

#[test]
fn many_rounds_leave_the_world_no_larger() {
    let mut play = played();
    let mut rounds = |count| {
        (0..count).for_each(|_| assert_as_played(&mut play));
        (play.count(), play.world().slots(), play.0.snapshot().len())
    };
    let (first, later) = (rounds(10), rounds(40));
    assert_eq!((first.0, first.1), (later.0, later.1));
    assert!(later.2 < first.2 * 105 / 100, "{first:?} {later:?}");
}

#[test]
fn a_joint_that_has_let_go_does_not_come_back_tied_to_the_world() {
    for hook in [json!({ "Shape": {} }), json!({ "AlwaysLoaded": {} })] {
        let plank = json!({ "RigidBody": {}, "Collider": {}, "Joint": { "connected": "hook" } });
        let more =
            [entity("hook", [92.0, 2.0, 3.0], hook), entity("plank", [92.0, 0.5, 3.0], plank)];
        let mut play = Play::new(&street(more));
        play.go(if play.has("hook") { 8.0 } else { 90.0 });
        play.edit(json!({ "op": "destroy", "entity": "hook" }));
        play.go(600.0);
        play.go(90.0);
        assert!(!play.world().has::<trefoil_physics::Joint>(play.world().find("plank").unwrap()));
    }
}

#[test]
fn a_spawned_record_with_nothing_to_show_is_never_parked() {
    let mut play = Play::new(&furnished());
    let quest = spawn(&mut play, "quest", json!({ "Persistent": {}, "Mood": {} }));
    play.go(600.0);
    assert!(play.world().find_labelled(&quest).is_some());
}
