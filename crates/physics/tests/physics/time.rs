//! Bodies in time groups.

use serde_json::{Value, json};
use trefoil_core::prelude::*;
use trefoil_physics::{CollisionEnded, CollisionStarted, RigidBody};

use crate::scene::{Scene, assert_near, body, floor, with};

fn thrown(z: f32, group: &str) -> Value {
    let more =
        json!({ "RigidBody": { "linearVelocity": [3, 5, 0] }, "TimeGroup": { "name": group } });
    with(body("sphere", [0.0, 5.0, z]), more)
}

fn set_scale(scene: &mut Scene, scale: f64) {
    scene.world.set_time_scale("world", scale, None, 0.0).unwrap();
}

#[test]
fn a_body_flies_the_same_arc_at_any_scale_alone_or_beside_a_faster_one() {
    let mut usual = Scene::new(json!({ "ball": thrown(0.0, "world") }));
    usual.run(60);
    for (scale, other) in [(0.25, "world"), (0.25, "player"), (0.02, "player"), (2.0, "player")] {
        let mut scene =
            Scene::new(json!({ "ball": thrown(0.0, "world"), "other": thrown(5.0, other) }));
        set_scale(&mut scene, scale);
        scene.run((60.0 / scale) as u32);
        assert_near(scene.position("ball").distance(usual.position("ball")), 0.0, 0.03);
        let [ours, theirs] = [&scene, &usual].map(|it| it.get::<RigidBody>("ball").linear_velocity);
        assert_near(ours.distance(theirs), 0.0, 0.01);
    }
}

#[test]
fn a_frozen_body_hangs_and_then_goes_on_as_if_nothing_had_happened() {
    let level = json!({ "ball": thrown(0.0, "world"), "free": thrown(5.0, "player") });
    let (mut scene, mut usual) = (Scene::new(level.clone()), Scene::new(level));
    scene.run(20);
    set_scale(&mut scene, 0.0);
    let before = (scene.position("ball"), scene.get::<RigidBody>("ball"));
    scene.run(120);
    assert_eq!((scene.position("ball"), scene.get::<RigidBody>("ball")), before);
    usual.run(40);
    let expected = usual.position("ball");
    usual.run(100);
    assert_eq!(scene.position("free"), usual.position("free"));
    set_scale(&mut scene, 1.0);
    scene.run(20);
    assert_near(scene.position("ball").distance(expected), 0.0, 1e-4);
}

#[test]
fn a_frozen_body_bears_another_and_keeps_a_push_for_later() {
    let rider = with(body("box", [0.0, 6.5, 0.0]), json!({ "TimeGroup": { "name": "player" } }));
    let mut scene = Scene::new(json!({ "crate": body("box", [0.0, 5.0, 0.0]), "rider": rider }));
    set_scale(&mut scene, 0.0);
    scene.run(90);
    assert_near(scene.position("rider").y, 6.0, 0.02);
    let push = json!({ "entity": scene.id("crate").0, "impulse": [4, 0, 0] });
    scene.world.call("applyImpulse", &push).unwrap();
    scene.run(10);
    assert_eq!(scene.position("crate"), Vec3::new(0.0, 5.0, 0.0));
    set_scale(&mut scene, 1.0);
    scene.run(15);
    assert_near(scene.position("crate").x, 1.0, 0.1);
}

#[test]
fn a_stack_stands_through_changes_of_pace_with_no_new_contact() {
    let mut scene = Scene::new(json!({
        "floor": floor(),
        "low": body("box", [0.0, 0.5, 0.0]),
        "middle": body("box", [0.0, 1.5, 0.0]),
        "top": body("box", [0.0, 2.5, 0.0]),
    }));
    scene.run(10);
    for scale in [0.05, 0.0, 1.0, 8.0, 0.0, 1.0] {
        set_scale(&mut scene, scale);
        for _ in 0..10 {
            scene.run(1);
            assert_eq!(scene.world.events::<CollisionStarted>().count(), 0);
            assert_eq!(scene.world.events::<CollisionEnded>().count(), 0);
            assert_near(scene.position("top").distance(Vec3::Y * 2.5), 0.0, 0.03);
        }
    }
}

#[test]
fn a_chain_swings_alike_through_slow_motion_and_a_freeze() {
    let link = |x: f32, connected: Value| {
        let joint = json!({ "connected": connected, "anchor": [-1, 0, 0], "axis": [0, 0, 1] });
        with(body("sphere", [x, 5.0, 0.0]), json!({ "Joint": joint }))
    };
    let level = json!({ "upper": link(1.0, Value::Null), "lower": link(3.0, "upper".into()) });
    let (mut scene, mut usual) = (Scene::new(level.clone()), Scene::new(level));
    for (scale, ticks) in [(1.0, 20), (0.25, 80), (0.0, 60), (1.0, 20)] {
        set_scale(&mut scene, scale);
        scene.run(ticks);
    }
    usual.run(60);
    assert_near(scene.position("lower").distance(usual.position("lower")), 0.0, 0.05);
}

#[test]
fn a_kinematic_body_keeps_to_the_group_of_its_ancestor() {
    let raft = json!({ "parent": "river", "Transform": {},
        "RigidBody": { "type": "kinematic", "linearVelocity": [2, 0, 0] } });
    let mut scene =
        Scene::new(json!({ "river": { "TimeGroup": { "name": "river" } }, "raft": raft }));
    scene.world.set_time_scale("river", 0.5, Some(1.0), 0.0).unwrap();
    scene.run(120);
    assert_near(scene.position("raft").x, 3.0, 1e-3);
}

#[test]
fn a_scene_restored_in_slow_motion_or_in_a_hit_stop_goes_on_alike() {
    let level =
        json!({ "floor": floor(), "ball": thrown(0.0, "world"), "free": thrown(0.6, "player") });
    let mut scene = Scene::new(level);
    scene.world.set_time_scale("world", 0.2, Some(1.0), 0.3).unwrap();
    for round in 0..8 {
        if round == 2 {
            scene.world.hit_stop(0.6, &[]).unwrap();
        }
        let mut twin = scene.restored();
        for _ in 0..25 {
            scene.run(1);
            twin.run(1);
            assert_eq!(scene.world.hash(), twin.world.hash());
        }
    }
}
