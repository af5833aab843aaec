//! Colliders that are a model's convex parts.

use std::rc::Rc;

use serde_json::{Value, json};
use trefoil_core::ModelData;
use trefoil_core::prelude::*;
use trefoil_physics::{Filter, Physics, RigidBody, UprightCapsule};

use crate::scene::*;

fn cup(more: Value) -> Value {
    with(json!({ "Model": { "asset": "cup.glb" }, "Collider": { "shape": "parts" } }), more)
}

fn ball(position: [f32; 3]) -> Value {
    with(body("sphere", position), json!({ "Collider": { "radius": 0.2 } }))
}

#[test]
fn a_ball_comes_to_rest_inside_a_cup() {
    let cases = [
        (json!({}), 0.1),
        (json!({ "RigidBody": { "mass": 5 }, "Transform": { "position": [0, 0.3, 0] } }), 0.1),
        (json!({ "Transform": { "scale": [-1, 3, 2] } }), 0.3),
    ];
    for (more, bottom) in cases {
        let thrown =
            with(ball([0.0, 0.9, 0.0]), json!({ "RigidBody": { "linearVelocity": [2, 0, 1] } }));
        let mut scene = Scene::new(json!({ "floor": floor(), "cup": cup(more), "ball": thrown }));
        scene.run(240);
        assert_near(scene.position("ball").y, bottom + 0.2, 0.01);
        assert_near(scene.position("ball").x, scene.position("cup").x, 0.21);
        assert_eq!(scene.world.take_problems(), []);
    }
}

#[test]
fn rays_overlaps_and_capsules_find_the_hollow_and_the_walls() {
    let mut scene =
        Scene::new(json!({ "cup": cup(json!({ "Transform": { "position": [5, 0, 0] } })) }));
    for (x, height) in [(5.0, 0.1), (5.45, 1.0)] {
        let hit = scene.world.call("raycast", &json!({ "origin": [x, 3, 0] })).unwrap();
        assert_near(hit["point"][1].as_f64().unwrap() as f32, height, 1e-3);
    }
    for (radius, count) in [(0.3, 0), (0.45, 1)] {
        let found =
            scene.world.call("overlap", &json!({ "position": [5, 0.6, 0], "radius": radius }));
        assert_eq!(found.unwrap().as_array().unwrap().len(), count);
    }
    // It stands on one part, which must not hide the next from it.
    let capsule = UprightCapsule::standing(Vec3::new(5.0, 0.1, 0.0), 0.1, 0.5);
    let hit = scene.world.state::<Physics>().sweep_capsule(capsule, Vec3::X, Filter::default());
    assert_near(hit.unwrap().distance, 0.3, 1e-3);
}

#[test]
fn parts_weigh_as_the_same_boxes_on_children_do() {
    let free = json!({ "RigidBody": { "mass": 3, "gravityScale": 0 } });
    let mut entities = json!({ "cup": cup(free.clone()), "twin": with(free, json!({ "Transform": { "position": [0, 0, 9] } })) });
    for (index, (min, max)) in
        CUP.map(|(min, max)| (Vec3::from(min), Vec3::from(max))).into_iter().enumerate()
    {
        entities[format!("wall{index}")] =
            with(block(min.midpoint(max).into(), (max - min).into()), json!({ "parent": "twin" }));
    }
    let mut scene = Scene::new(entities);
    scene.run(1);
    for (id, z) in [("cup", 0.3), ("twin", 9.3)] {
        let push = json!({ "entity": scene.id(id), "impulse": [1, 0, 0], "atPoint": true, "point": [0, 1, z] });
        scene.world.call("applyImpulse", &push).unwrap();
    }
    scene.run(1);
    let [spin, wanted] = ["cup", "twin"].map(|id| scene.get::<RigidBody>(id).angular_velocity);
    assert!(spin.length() > 0.1 && spin.abs_diff_eq(wanted, 1e-3), "{spin}, not {wanted}");
}

#[test]
fn a_tumbling_cup_goes_on_from_any_snapshot_with_the_same_hashes() {
    let tumbling = cup(
        json!({ "Transform": { "position": [0.3, 1.4, 0] }, "RigidBody": { "angularVelocity": [1, 2, 3] } }),
    );
    let entities = json!({ "floor": mesh_floor(), "fixed": cup(json!({})), "cup": tumbling, "ball": ball([0.3, 2.0, 0.0]) });
    let [mut unbroken, mut relay] = [(); 2].map(|()| Scene::new(entities.clone()));
    for tick in 0..120 {
        relay = relay.restored();
        [&mut unbroken, &mut relay].into_iter().for_each(|scene| scene.run(1));
        assert_eq!(unbroken.world.hash(), relay.world.hash(), "tick {tick}");
    }
}

#[test]
fn with_no_parts_it_is_a_hull_and_says_so_once() {
    let wedge = json!({ "Transform": {}, "Model": { "asset": "wedge.glb" }, "Collider": { "shape": "parts" } });
    let mut scene = Scene::new(json!({ "wedge": wedge }));
    for _ in 0..3 {
        scene.run(1);
        scene.edit::<Transform>("wedge").position.z += 0.01;
    }
    let hit = scene.world.call("raycast", &json!({ "origin": [0.5, 2, 0] })).unwrap();
    assert_near(hit["point"][1].as_f64().unwrap() as f32, 0.5, 1e-3);
    assert_eq!(Vec::from_iter(scene.world.take_problems().iter().map(|it| &*it.code)), ["T0451"]);
}

#[test]
fn parts_with_no_volume_are_left_out_or_refused() {
    let line = vec![Vec3::ZERO, Vec3::ONE, Vec3::splat(2.0)];
    let solid = vec![Vec3::ZERO, Vec3::X, Vec3::Y, Vec3::Z];
    for (parts, codes) in [(vec![line.clone(), vec![], solid], vec![]), (vec![line], vec!["T0504"])]
    {
        let mut scene = Scene::new(json!({ "cup": cup(json!({ "RigidBody": {} })) }));
        Rc::make_mut(&mut scene.world.models)
            .insert("cup.glb".into(), ModelData { hash: 9, parts, ..ModelData::default() });
        scene.run(2);
        assert_eq!(Vec::from_iter(scene.world.take_problems().iter().map(|it| &*it.code)), codes);
    }
}
