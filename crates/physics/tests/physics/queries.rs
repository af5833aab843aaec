//! The calls that scripts make, through the same door as theirs.

use std::rc::Rc;

use serde_json::{Value, json};
use trefoil_core::ModelData;
use trefoil_core::prelude::*;
use trefoil_physics::RigidBody;

use crate::scene::*;

fn yard() -> Scene {
    Scene::new(json!({
        "floor": floor(),
        "crate": with(body("box", [0.0, 0.5, 0.0]), json!({ "Collider": { "layers": 2 }, "RigidBody": { "mass": 4 } })),
        "zone": with(block([0.0, 3.0, 0.0], [1.0; 3]), json!({ "Collider": { "trigger": true } })) }))
}

fn number(value: &Value) -> f32 {
    value.as_f64().unwrap() as f32
}

#[test]
fn a_ray_heeds_its_filter_even_before_the_first_tick() {
    let mut scene = yard();
    let cases = [
        (json!({}), "crate", 4.0),
        (json!({ "layers": 1 }), "floor", 5.0),
        (json!({ "ignore": scene.id("crate") }), "floor", 5.0),
        (json!({ "triggers": true }), "zone", 1.5),
    ];
    let ray = json!({ "origin": [0, 5, 0], "direction": [0, -9, 0] });
    for (filter, entity, distance) in cases {
        let hit = scene.world.call("raycast", &with(ray.clone(), filter)).unwrap();
        assert_eq!(hit["entity"], scene.id(entity).0);
        assert_near(number(&hit["distance"]), distance, 1e-4);
        assert_near(number(&hit["normal"][1]), 1.0, 1e-4);
    }
    assert_eq!(
        scene.world.call("raycast", &with(ray, json!({ "maxDistance": 3 }))),
        Ok(Value::Null)
    );
}

#[test]
fn a_mirrored_collider_is_the_mirror_image() {
    for shape in ["hull", "mesh"] {
        let mut scene = Scene::new(json!({ "ramp": {
            "Transform": { "scale": [-2, 1, 1] }, "Model": { "asset": "wedge.glb" }, "Collider": { "shape": shape } } }));
        let hit = scene.world.call("raycast", &json!({ "origin": [-1.5, 2, 0] })).unwrap();
        assert_near(number(&hit["point"][1]), 0.75, 1e-3);
        assert_near(number(&hit["normal"][0]), 0.2f32.sqrt(), 1e-3);
    }
}

#[test]
fn every_shape_sweeps_and_overlaps() {
    let mut scene = yard();
    for shape in ["sphere", "box", "capsule", "cylinder"] {
        let sweep = json!({ "shape": shape, "origin": [5, 0.6, 0], "direction": [-1, 0, 0] });
        let hit = scene.world.call("sweep", &sweep).unwrap();
        assert_eq!(hit["body"], scene.id("crate").0);
        assert_near(number(&hit["distance"]), 4.0, 0.005);
        assert_near(number(&hit["point"][0]), 0.5, 0.005);

        let found = scene
            .world
            .call("overlap", &json!({ "shape": shape, "position": [0.8, 0.3, 0] }))
            .unwrap();
        let (floor, body) = (scene.id("floor"), scene.id("crate"));
        assert_eq!(
            found,
            json!([{ "entity": floor, "body": null }, { "entity": body, "body": body }])
        );
    }
}

#[test]
fn an_impulse_changes_momentum() {
    let mut scene = yard();
    let push = json!({ "entity": scene.id("crate"), "impulse": [0, 8, 0], "atPoint": true, "point": [0.5, 0.5, 0] });
    assert_eq!(scene.world.call("applyImpulse", &push), Ok(json!({ "applied": true })));
    let body = scene.get::<RigidBody>("crate");
    assert!(body.linear_velocity.abs_diff_eq(Vec3::Y * 2.0, 1e-4));
    assert!(body.angular_velocity.abs_diff_eq(Vec3::Z * 6.0, 1e-3));
    scene.run(10);
    assert!(scene.position("crate").y > 0.6);
    let push = json!({ "entity": scene.id("floor"), "impulse": [0, 8, 0] });
    assert_eq!(scene.world.call("applyImpulse", &push), Ok(json!({ "applied": false })));
}

#[test]
fn impossible_queries_are_refused() {
    let cases = [
        ("raycast", json!({ "direction": [0, 0, 0] }), "T0506"),
        ("sweep", json!({ "origin": [1e30, 0, 0] }), "T0506"),
        ("overlap", json!({ "radius": 0 }), "T0502"),
    ];
    for (call, arguments, code) in cases {
        assert_eq!(&*yard().world.call(call, &arguments).unwrap_err().code, code);
    }
}

#[test]
fn a_hull_and_a_compound_spin_as_the_box_that_they_fill() {
    let rotation = Quat::from_scaled_axis(Vec3::new(0.3, 0.7, -0.5));
    let part =
        |more: Value| with(json!({ "parent": "it", "Transform": { "rotation": rotation } }), more);
    let half = |sign: f32| {
        part(json!({
        "Transform": { "scale": [sign, 2.0 * sign, 3] },
        "Model": { "asset": "wedge.glb" },
        "Collider": { "shape": "hull", "offset": [-0.5, -0.5, 0] } }))
    };
    let fillings = [
        json!({ "a": part(json!({ "Collider": { "size": [1, 2, 3] } })) }),
        json!({ "a": half(1.0), "b": half(-1.0) }),
    ];
    for parts in fillings {
        let mut scene = Scene::new(with(parts, json!({ "it": { "RigidBody": { "mass": 12 } } })));
        let twist =
            json!({ "entity": scene.id("it"), "torque": rotation * Vec3::new(13.0, 10.0, 5.0) });
        scene.world.call("applyImpulse", &twist).unwrap();
        let spin = scene.get::<RigidBody>("it").angular_velocity;
        assert!(spin.abs_diff_eq(rotation * Vec3::ONE, 1e-4), "{spin}");
    }
}

#[test]
fn the_hull_of_a_dense_ball_is_within_two_percent_of_it() {
    let direction = |n: u64| {
        let axes =
            [0u8, 1, 2].map(|axis| (Digest::seeded(n).add(axis).finish() % 2001) as f32 - 1000.0);
        Vec3::from(axes).normalize()
    };
    let ball = ModelData { vertices: (0..5000).map(direction).collect(), ..ModelData::default() };
    let mut scene = Scene::new(
        json!({ "it": { "Model": { "asset": "ball.glb" }, "Collider": { "shape": "hull" } } }),
    );
    scene.world.models = Rc::new([("ball.glb".to_owned(), ball)].into());
    for way in (5000..5200).map(direction) {
        let hit = scene
            .world
            .call("raycast", &json!({ "origin": way * 2.0, "direction": -way }))
            .unwrap();
        assert_near(number(&hit["distance"]), 1.0, 0.02);
    }
}
