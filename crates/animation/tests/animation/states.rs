//! States, the conditions that lead from one to another, and cross-fades.

use serde_json::{Value, json};

use crate::cast::hero;
use crate::scene::{Scene, assert_near, floor};

#[test]
fn a_character_jumps_falls_and_lands_by_its_parents_fields() {
    let mut body = hero(json!({
        "states": [
            { "name": "Idle" },
            { "name": "Jump", "clip": "Rise", "speed": 4, "loop": false, "next": "Wave" },
            { "name": "Land", "clip": "Crouch", "loop": false, "next": "Idle" },
        ],
        "transitions": [
            { "from": ["Idle"], "to": "Jump", "when": "CharacterController.velocity.y > 0" },
            { "from": ["Jump", "Wave"], "to": "Land", "when": "CharacterController.grounded" },
        ],
    }));
    body["parent"] = "player".into();
    let player = json!({ "Transform": {}, "CharacterController": {} });
    let mut scene = Scene::new(json!({ "floor": floor(), "player": player, "hero": body }));
    assert_eq!(scene.story(5), "+Idle");
    scene.edit::<trefoil_gameplay::CharacterController>("player").jump = true.into();
    assert_eq!(scene.story(1), "+Jump");
    assert_eq!(scene.story(90), "Jump. +Wave Land. +Land +Idle");
}

#[test]
fn conditions_read_every_kind_of_field() {
    let mind =
        json!({ "pace": 0.3, "mood": "angry", "wish": [3, 12, -4], "stats": { "luck": -7 } });
    let holds = |when: &str| {
        let mut scene =
            Scene::of(json!({ "start": "Idle", "transitions": [{ "to": "Run", "when": when }] }));
        scene.set("Mind", mind.clone());
        scene.set("Transform", json!({ "rotation": [0, 1, 0, 1] }));
        scene.run(1);
        assert_eq!(scene.world.take_problems(), [], "{when}");
        scene.playing() == "Run"
    };
    let true_ones = [
        "",
        "Mind && !Health && !Mind.alert && Mind.alert == false",
        "Mind.pace == 0.3 && Mind.pace>=0.3 && Mind.stats.luck < -6",
        "Mind.mood == angry && Mind.mood !== 'calm'",
        "Mind.wish.y == 12 && Mind.wish.length == 13 && Mind.wish.level == 5",
        "Mind.wish.right > 3.9 && Mind.wish.forward < -2.9",
        "Mind.alert && Health || Origin.x == 0",
    ];
    true_ones.into_iter().for_each(|when| assert!(holds(when), "{when}"));
    let false_ones = ["Mind.alert", "Mind.pace < 0.3", "Mind && Health", "Health.current <= 0"];
    false_ones.into_iter().for_each(|when| assert!(!holds(when), "{when}"));
}

#[test]
fn conditions_follow_their_fields_through_a_script_swap() {
    let transitions = json!([{ "to": "Run", "when": "Mind.pace > 1" }]);
    let mut scene = Scene::of(json!({ "start": "Rise", "transitions": transitions }));
    scene.run(20);
    scene.declare_mind(&["added"]);
    scene.set("Mind", json!({ "added": 5 }));
    assert_eq!(scene.story(10), "");
    assert_near(scene.hips(), 2.5, 1e-5);
    scene.set("Mind", json!({ "pace": 2 }));
    assert_eq!(scene.story(1), "+Run");
}

#[test]
fn a_transition_can_wait_for_a_loop_to_come_round() {
    let transitions =
        json!([{ "from": ["Rise"], "to": "Idle", "when": "Mind.alert", "atEnd": true }]);
    let mut scene = Scene::of(json!({ "start": "Rise", "transitions": transitions }));
    scene.run(70);
    scene.set("Mind", json!({ "alert": true }));
    assert_eq!((scene.story(50), scene.story(1)), (String::new(), "+Idle".to_owned()));
}

#[test]
fn what_a_script_plays_yields_only_to_a_condition_that_becomes_true() {
    let transitions =
        json!([{ "to": "Crouch", "when": "Mind.alert" }, { "to": "Idle", "when": "!Mind.alert" }]);
    let mut scene = Scene::of(json!({ "start": "Idle", "transitions": transitions }));
    scene.play("Wave", json!({ "loop": false }));
    assert_eq!(scene.story(70), "+Idle +Wave Wave. +Idle");
    scene.play("Wave", json!({ "loop": false }));
    scene.run(10);
    scene.set("Mind", json!({ "alert": true }));
    assert_eq!(scene.story(70), "Wave! +Crouch");
}

#[test]
fn a_fade_is_even_and_is_not_put_off_by_asking_again() {
    let mut scene = Scene::of(json!({ "start": "Idle" }));
    for tick in 1..=30 {
        scene.play("Crouch", json!({ "fade": 0.5 }));
        scene.run(1);
        assert_near(scene.hips(), 0.9 - 0.4 * tick as f32 / 30.0, 1e-5);
    }
    scene.run(1);
    assert_eq!(scene.recipe().samples.len(), 1);
}

#[test]
fn fades_that_are_interrupted_without_end_neither_pop_nor_pile_up() {
    for (every, fade) in [(1, 0.2), (1, 30.0), (3, 0.2), (20, 3.0)] {
        let mut scene = Scene::of(json!({ "start": "Idle" }));
        for tick in 0..400 {
            let before = scene.hips();
            if tick % every == 0 {
                let name = ["Crouch", "Idle"][tick / every % 2];
                scene.play(name, json!({ "loop": false, "fade": fade }));
            }
            scene.run(1);
            assert_near(scene.node_at("hips", 0.0).y, before, 1e-5);
            assert_near(scene.hips(), before, 0.4 / 7.0);
            assert!(scene.recipe().samples.len() <= 8);
        }
    }
}

#[test]
fn an_order_for_an_entity_that_has_no_animator_yet_waits_for_the_end_of_the_tick() {
    let mut scene = Scene::new(json!({ "hero": { "Model": { "asset": "hero.glb" } } }));
    scene.play("Crouch", json!({ "fade": 0 }));
    assert_eq!(scene.ask("playing", json!({})), Value::Null);
    scene.set("Animator", json!({ "start": "Idle" }));
    assert_eq!((scene.playing(), scene.hips()), ("Crouch".to_owned(), 0.5));
    assert_eq!(scene.story(1), "+Idle +Crouch");
    assert_eq!(scene.world.take_problems(), []);
}
