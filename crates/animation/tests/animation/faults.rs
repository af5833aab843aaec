//! Each mistake is told once, and whatever else there is still plays.

use serde_json::{Value, json};

use crate::cast::hero;
use crate::scene::{Scene, with};

#[track_caller]
fn assert_told(scene: &mut Scene, code: &str, words: &str) {
    scene.run(3);
    let problems = scene.world.take_problems();
    let [problem] = &problems[..] else { panic!("{words}: {problems:#?}") };
    assert!(&*problem.code == code && !problem.is_error(), "{problem}");
    assert!(problem.to_string().contains(words), "{problem}");
}

#[test]
fn a_mistake_in_an_animator_is_one_warning_and_never_the_bind_pose() {
    let when = |when: &str| json!({ "transitions": [{ "to": "Run", "when": when }] });
    let broken =
        json!([{ "name": "Go", "clip": "Rnu" }, { "name": "Stay", "clip": "Idle", "next": "Go" }]);
    let blend = json!([{ "clip": "Idle" }, { "clip": "Rnu", "x": 1 }]);
    let cases: [(Value, &str, &str); 19] = [
        (
            json!({ "start": "Crouhc" }),
            "T1001",
            "In the start of the Animator of hero, there is no state or clip \"Crouhc\". Did you mean \"Crouch\"?",
        ),
        (json!({ "start": "Take 001" }), "T1001", "Use one of: Rise, Idle"),
        (json!({ "transitions": [{ "from": ["Idel"], "to": "Run" }] }), "T1001", "\"Idle\"?"),
        (
            json!({ "start": "Go", "states": broken, "transitions": [{ "to": "Go" }] }),
            "T1002",
            "In the state \"Go\"",
        ),
        (
            json!({ "states": [{ "name": "Go", "x": "Mind.pace", "blend": blend }] }),
            "T1002",
            "\"Run\"?",
        ),
        (json!({ "start": "A", "clips": [{ "name": "A", "take": "Rsie" }] }), "T1002", "\"Rise\"?"),
        (json!({ "source": "grid.glb" }), "T1002", "grid.glb is not a model with clips"),
        (json!({ "source": "made-up.glb" }), "T1011", "made-up.glb was not cooked"),
        (json!({ "layers": [{ "bones": ["spin"] }] }), "T1003", "\"spine\"?"),
        (json!({ "morphs": [{ "name": "smiel" }] }), "T1003", "\"smile\"?"),
        (when("Mnid.pace > 1"), "T1004", "\"Mind\"?"),
        (when("Mind.paec > 1"), "T1004", "\"pace\"?"),
        (when("Mind.wish > 1"), "T1004", "level"),
        (when("Mind.mood == angyr"), "T1004", "\"angry\"?"),
        (when("Mind.pace = 1"), "T1005", "is not a test"),
        (json!({ "source": "door.glb", "start": "Open" }), "T1006", "do not fit hero.glb"),
        (json!({ "layers": vec![json!({}); 17] }), "T1008", "more than 16 layers"),
        (json!({ "clips": [{ "name": "Rise", "end": 30 }] }), "T1009", "the take ends at 1 s"),
        (json!({ "states": [{ "name": "Idle" }, { "name": "Idle" }] }), "T1009", "used twice"),
    ];
    for (animator, code, words) in cases {
        let mut scene = Scene::of(animator.clone());
        scene.add(json!({ "twin": with(hero(animator), json!({ "Mind": {} })) }));
        assert_eq!(scene.recipe().rest_share(1, 0.5), 0.0, "{words}");
        assert_told(&mut scene, code, words);
    }
}

#[test]
fn a_mistake_in_a_call_is_one_warning_and_changes_nothing() {
    let calls = [
        (
            "play",
            json!({ "name": "Rnu" }),
            "T1001",
            "In animation.play, there is no state or clip \"Rnu\". Did you mean \"Run\"?",
        ),
        ("play", json!({ "name": "Run", "next": "Idel" }), "T1001", "\"Idle\"?"),
        ("stop", json!({ "layer": "Arsm" }), "T1001", "\"Arms\"?"),
        ("playing", json!({ "name": "Arsm" }), "T1001", "\"Arms\"?"),
        ("setWeight", json!({}), "T1001", "the base layer has no weight"),
        ("setMorph", json!({ "name": "blnik" }), "T1003", "\"blink\"?"),
        ("bone", json!({ "name": "lefthand" }), "T1003", "\"leftHand\"?"),
    ];
    for (verb, values, code, words) in calls {
        let mut scene = Scene::of(json!({ "start": "Idle", "layers": [{ "name": "Arms" }] }));
        scene.ask(verb, values.clone());
        scene.ask(verb, values);
        assert_told(&mut scene, code, words);
        assert_eq!(scene.playing(), "Idle");
    }
}

#[test]
fn an_animator_needs_a_model_and_an_order_needs_an_animator() {
    assert_told(&mut Scene::new(json!({ "hero": { "Animator": {} } })), "T1007", "has no Model");
    let bare =
        json!({ "hero": { "Animator": { "start": "Run" }, "Model": { "asset": "bare.glb" } } });
    assert_told(&mut Scene::new(bare), "T1001", "bare.glb has no clips: set source");
    let stranger = json!({ "hero": { "Animator": {}, "Model": { "asset": "made-up.glb" } } });
    assert_told(&mut Scene::new(stranger), "T1011", "made-up.glb was not cooked");
    let mut scene = Scene::new(json!({ "hero": {} }));
    scene.play("Run", json!({}));
    assert_told(&mut scene, "T1007", "hero has no Animator");
}
