//! Collision and trigger events.

use serde_json::{Value, json};
use trefoil_core::prelude::*;
use trefoil_physics::{CollisionEnded, CollisionStarted, TriggerEntered, TriggerExited};

use crate::scene::*;

fn zone() -> Value {
    with(block([0.0; 3], [2.0; 3]), json!({ "Collider": { "trigger": true } }))
}

#[test]
fn a_collision_starts_with_its_impact_and_ends_with_a_removal() {
    let mut scene =
        Scene::new(json!({ "floor": floor(), "ball": body("sphere", [2.0, 1.5, 0.0]) }));
    let (a, b) = (scene.id("floor"), scene.id("ball"));
    let [started] = scene.collect::<CollisionStarted>(120)[..] else { panic!("one start") };
    assert_eq!((started.a, started.b), (a, b));
    assert!(
        started.point.abs_diff_eq(Vec3::X * 2.0, 0.01)
            && started.normal.abs_diff_eq(Vec3::Y, 0.001)
    );
    assert_near(started.speed, (2.0f32 * 9.81).sqrt(), 0.2);
    scene.destroy("ball");
    assert_eq!(scene.collect::<CollisionEnded>(2), [CollisionEnded { a, b }]);
}

#[test]
fn dynamic_and_kinematic_bodies_pass_through_triggers_and_set_them_off() {
    for kind in ["dynamic", "kinematic"] {
        let falling = json!({ "RigidBody": { "type": kind, "linearVelocity": [0, -4, 0] } });
        let mut scene = Scene::new(json!({
            "zone": zone(), "scenery": floor(), "it": with(body("sphere", [0.0, 2.0, 0.0]), falling) }));
        scene.edit::<trefoil_physics::Collider>("scenery").layers = 0;
        let (trigger, other) = (scene.id("zone"), scene.id("it"));
        assert_eq!(
            scene.collect::<TriggerEntered>(15),
            [TriggerEntered { trigger, other, body: other }]
        );
        assert_eq!(
            scene.collect::<TriggerExited>(60),
            [TriggerExited { trigger, other, body: other }]
        );
    }
}

#[test]
fn a_trigger_that_moves_and_grows_is_entered_once() {
    let mut scene =
        Scene::new(json!({ "floor": floor(), "zone": zone(), "it": body("box", [0.0, 0.5, 0.0]) }));
    let mut entries = 0;
    for _ in 0..120 {
        let transform = scene.edit::<Transform>("zone");
        transform.position.x += 0.001;
        transform.scale.y += 0.001;
        entries += scene.collect::<TriggerEntered>(1).len();
    }
    assert_eq!(entries, 1);
    scene.destroy("zone");
    assert_eq!(scene.collect::<TriggerExited>(1).len(), 1);
}
