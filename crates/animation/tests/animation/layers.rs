//! Layers over the base, and morphs.

use serde_json::{Value, json};
use trefoil_animation::Poser;

use crate::scene::{Scene, assert_near};

/// How far the right hand is above its shoulder: 0.55 m in a wave.
fn raised(scene: &Scene) -> f32 {
    scene.node_at("rightHand", 1.0).y - scene.node_at("rightUpperArm", 1.0).y
}

#[test]
fn a_one_shot_on_a_masked_layer_fades_in_and_out_over_the_base() {
    let arms = json!({ "name": "Arms", "bones": ["spine"], "states": [{ "name": "Wave", "loop": false }] });
    let mut scene = Scene::of(json!({ "start": "Idle", "layers": [arms] }));
    scene.play("Wave", json!({}));
    assert_eq!(scene.story(30), "+Idle +Wave");
    assert_near(raised(&scene), 0.55, 1e-5);
    assert_eq!((scene.playing(), scene.hips()), ("Idle".to_owned(), 0.9));
    assert_eq!(scene.story(36), "Wave.");
    assert_near(raised(&scene), 0.55 * 45f32.to_radians().sin(), 1e-4);
    scene.run(7);
    assert_eq!((raised(&scene), scene.recipe().samples.len()), (0.0, 1));
    assert_eq!(scene.ask("playing", json!({ "name": "Arms" })), Value::Null);
}

#[test]
fn a_layer_runs_its_own_machine() {
    let arms = json!({
        "bones": ["rightUpperArm"],
        "states": [{ "name": "Aim", "clip": "Wave", "loop": false, "hold": true }],
        "transitions": [{ "to": "Aim", "when": "Mind.alert" }, { "to": "", "when": "!Mind.alert" }],
    });
    let mut scene = Scene::of(json!({ "start": "Idle", "layers": [arms] }));
    scene.set("Mind", json!({ "alert": true }));
    assert_eq!(scene.story(120), "+Idle +Aim Aim.");
    assert_near(raised(&scene), 0.55, 1e-5);
    scene.set("Mind", json!({ "alert": false }));
    assert_eq!((scene.story(12), raised(&scene)), (String::new(), 0.0));
}

#[test]
fn an_additive_layer_adds_by_its_weight() {
    let layers =
        |weight| json!([{ "name": "Up", "additive": true, "start": "Rise", "weight": weight }]);
    let mut scene = Scene::of(json!({ "start": "Crouch", "layers": layers(0.5) }));
    scene.run(30);
    assert_near(scene.hips(), 0.5 + 0.5 * 0.5, 1e-5);
    scene.ask("setWeight", json!({ "name": "Up", "weight": 1, "fade": 0.5 }));
    scene.run(15);
    assert_near(scene.hips(), 0.5 + 0.75 * 0.75, 1e-5);
    scene.set("Animator", json!({ "layers": layers(0.0) }));
    assert_eq!(
        (scene.hips(), scene.ask("weight", json!({ "name": "Up" }))),
        (0.5, json!({ "weight": 0 }))
    );
}

#[test]
fn morphs_are_set_by_the_animator_and_by_scripts() {
    let morphs = |scene: &Scene| {
        let mut poser = Poser::default();
        poser.pose(&scene.recipe(), 1.0);
        poser.morph_weights().iter().map(|weight| (weight * 100.0).round()).collect::<Vec<_>>()
    };
    let mut scene = Scene::of(json!({ "morphs": [{ "name": "smile", "weight": 0.25 }] }));
    assert_eq!(morphs(&scene), [25.0, 0.0]);
    scene.ask("setMorph", json!({ "name": "blink", "fade": 1 }));
    scene.run(30);
    assert_eq!(morphs(&scene.restored()), [25.0, 50.0]);
    scene.set("Animator", json!({ "morphs": [] }));
    assert_eq!(morphs(&scene), [0.0, 50.0]);
    scene.ask("setMorph", json!({ "name": "blink", "release": true }));
    assert_eq!(morphs(&scene), [0.0, 0.0]);
}
