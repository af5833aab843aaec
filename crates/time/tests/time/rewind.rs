//! Rewinding.

use serde_json::{Value, json};
use trefoil_core::glam::IVec3;
use trefoil_core::prelude::*;
use trefoil_gameplay::CharacterController;
use trefoil_physics::RigidBody;
use trefoil_time::RewindFinished;

use crate::scene::{Scene, assert_near, body, floor, with};

fn thrown(z: f32) -> Value {
    let more =
        json!({ "RigidBody": { "linearVelocity": [3, 5, 0] }, "Rewindable": { "seconds": 2 } });
    with(body("sphere", [0.0, 50.0, z]), more)
}

/// Goes back within one tick.
fn leap(scene: &mut Scene, ticks: u32) {
    scene.call("time.rewind", json!({ "seconds": f64::from(ticks) / 60.0, "speed": 1e6 }));
    scene.run_with_twin(1);
}

fn history(scene: &mut Scene) -> Value {
    scene.call("time.history", json!({}))["ticks"].take()
}

#[test]
fn a_body_retraces_its_arc_and_flies_it_again_while_another_goes_on() {
    let mut scene = Scene::new(json!({ "ball": thrown(0.0), "other": thrown(5.0) }));
    let mut arc = Vec::new();
    for _ in 0..90 {
        scene.run(1);
        arc.push(scene.position("ball"));
    }
    scene.edit::<RigidBody>("ball").mass = 7.0;
    let order =
        json!({ "seconds": 1, "speed": 2, "onlyListed": true, "entities": [scene.id("ball").0] });
    assert_eq!(scene.call("time.rewind", order), json!({ "ticks": 60 }));
    for step in 1..=30 {
        assert!(scene.world.is_held(scene.id("ball")));
        scene.run_with_twin(1);
        assert_eq!(scene.position("ball"), arc[89 - 2 * step]);
    }
    assert_eq!(
        scene.world.events::<RewindFinished>().map(|it| it.seconds).collect::<Vec<_>>(),
        [1.0]
    );
    assert_near(scene.position("other").x, 6.0, 1e-3);
    assert_eq!(scene.get::<RigidBody>("ball").mass, 7.0);
    scene.run_with_twin(60);
    assert_near(scene.position("ball").distance(arc[89]), 0.0, 1e-3);
}

#[test]
fn history_is_bounded_and_is_used_up() {
    let mut scene = Scene::new(json!({ "ball": thrown(0.0) }));
    assert_eq!(scene.call("time.rewind", json!({})), json!({ "ticks": 0 }));
    scene.run(200);
    let size = scene.world.snapshot().len();
    scene.run(200);
    assert!(scene.world.snapshot().len() < size + size / 10);
    assert_eq!(history(&mut scene), 120);
    scene.call("time.rewind", json!({ "seconds": 60, "group": "world" }));
    scene.run_with_twin(20);
    assert_eq!(scene.world.pace("world").scale, 0.0);
    scene.call("time.stopRewind", json!({}));
    assert_eq!(history(&mut scene), 100);
    scene.run(1);
    assert!(scene.world.time_is_even());

    scene.call("time.rewind", json!({ "group": "world" }));
    scene.world.end_level();
    scene.run(1);
    assert!(scene.world.time_is_even());
    assert_eq!(history(&mut scene), 0);
}

#[test]
fn a_character_goes_back_into_its_jump_across_a_shift_of_the_origin() {
    let hero =
        json!({ "Transform": {}, "CharacterController": { "move": [1, 0] }, "Rewindable": {} });
    let mut scene = Scene::new(json!({ "floor": floor(), "hero": hero }));
    scene.run(10);
    scene.edit::<CharacterController>("hero").jump = Flag::ON;
    scene.run(10);
    let rising = scene.position("hero");
    scene.run(10);
    let higher = scene.position("hero");
    scene.world.shift_origin(IVec3::new(16, 0, 0));
    scene.run(50);
    leap(&mut scene, 60);
    assert_near(scene.position("hero").distance(rising - Vec3::X * 16.0), 0.0, 1e-5);
    scene.run_with_twin(10);
    assert_near(scene.position("hero").distance(higher - Vec3::X * 16.0), 0.0, 1e-4);
}

#[test]
fn listed_components_outlive_sweeps_shifts_and_changes_of_schema() {
    let aim = json!({ "name": "aim", "kind": "vec3", "worldPoint": true });
    let (count, note) =
        (json!({ "name": "count", "kind": "i32" }), json!({ "name": "note", "kind": "text" }));
    let mut scene = Scene::new(json!({}));
    scene.declare_kit(json!([aim, count]));
    scene.add(json!({ "a": { "Kit": { "aim": [1, 0, 0], "count": 1 }, "Rewindable": { "components": ["Kit"] } } }));
    scene.run(10);
    scene.declare_kit(json!([note, count, aim]));
    scene.set_kit("a", json!({ "note": "old", "count": 2, "aim": [2, 0, 0] }));
    scene.run(10);
    scene.set_kit("a", json!({ "note": "new", "count": 3 }));
    scene.world.shift_origin(IVec3::new(10, 0, 0));
    for tick in 0..10 {
        scene.world.arena.add_text(&format!("{tick}").repeat(1 << 20));
        scene.run(1);
    }
    leap(&mut scene, 15);
    assert_eq!(scene.kit("a"), json!({ "note": "old", "count": 2, "aim": [-8, 0, 0] }));
    leap(&mut scene, 10);
    assert_eq!(scene.kit("a"), json!({ "note": "old", "count": 1, "aim": [-9, 0, 0] }));
}

#[test]
fn a_tween_goes_back_with_its_entity_and_a_later_one_is_undone() {
    let mut scene = Scene::new(json!({ "a": { "Transform": {}, "Rewindable": {} } }));
    let tween = |scene: &mut Scene, to: &str| {
        let order =
            json!({ "entity": scene.id("a").0, "target": "Transform", "to": to, "seconds": 2 });
        scene.call("tweens.start", order);
    };
    tween(&mut scene, r#"{ "position": [12, null, null] }"#);
    scene.run(60);
    tween(&mut scene, r#"{ "position": [null, 5, null] }"#);
    scene.run(30);
    leap(&mut scene, 60);
    scene.run(30);
    assert_eq!(scene.position("a"), Vec3::new(6.0, 0.0, 0.0));
}

#[test]
fn an_unknown_component_and_too_much_history_are_reported() {
    let mut scene = Scene::new(json!({}));
    scene.declare_kit(json!([{ "name": "note", "kind": "text" }]));
    scene.add(json!({ "a": { "Kit": {}, "Rewindable": { "components": ["Kit", "Kid"] } } }));
    for tick in 0..80 {
        scene.set_kit("a", json!({ "note": format!("{tick:04}").repeat(1 << 18) }));
        scene.run(1);
    }
    assert_eq!(scene.problem_codes(), ["T0905".into(), "T0906".into()]);
    assert!(history(&mut scene).as_u64().is_some_and(|ticks| (60..=64).contains(&ticks)));
}

#[test]
fn one_tick_cannot_copy_a_shared_value_without_end() {
    let mut scene = Scene::new(json!({}));
    scene.declare_kit(json!([{ "name": "note", "kind": "text", "default": "x".repeat(1 << 20) }]));
    let entity = json!({ "Kit": {}, "Rewindable": { "components": ["Kit"] } });
    scene.add((0..200).map(|index| (index.to_string(), entity.clone())).collect());
    scene.run(2);
    assert_eq!(scene.problem_codes(), ["T0906".into()]);
    assert!(scene.world.snapshot().len() < 140 << 20);
}
