//! Bodies and colliders.

use serde_json::json;
use trefoil_core::prelude::*;
use trefoil_physics::{BodyType, Collider, Gravity, RigidBody};

use crate::scene::*;

#[test]
fn every_shape_rests_on_the_floor_at_its_scaled_height() {
    let cases = [
        ("box", 1.0),
        ("sphere", 1.0),
        ("capsule", 1.0),
        ("cylinder", 1.0),
        ("hull", 0.0),
        ("mesh", 0.0),
    ];
    for (shape, height) in cases {
        for scale in [[2, 2, 2], [-2, 2, 2]] {
            let more =
                json!({ "Transform": { "scale": scale }, "Model": { "asset": "wedge.glb" } });
            let mut scene = Scene::new(
                json!({ "floor": floor(), "it": with(body(shape, [0.0, 1.5, 0.0]), more) }),
            );
            scene.run(180);
            assert_near(scene.position("it").y, height, 0.01);
            assert_eq!(scene.get::<RigidBody>("it").linear_velocity, Vec3::ZERO, "{shape} sleeps");
        }
    }
}

#[test]
fn a_ball_rolls_straight_over_triangle_seams() {
    let cases =
        [([1, 1, 1], Vec3::X), ([-1, 1, 1], Vec3::new(0.8, 0.0, 0.6)), ([1, -1, 1], Vec3::Z)];
    for (scale, heading) in cases {
        let (start, velocity) = (Vec3::new(0.3, 0.5, 0.2) - heading * 15.0, heading * 6.0);
        let rolling = json!({ "RigidBody": {
            "linearVelocity": velocity,
            "angularVelocity": Vec3::Y.cross(velocity) / 0.5,
            "angularDamping": 0 } });
        let ball = with(body("sphere", start.into()), rolling);
        let triangles = with(mesh_floor(), json!({ "Transform": { "scale": scale } }));
        let mut seamed = Scene::new(json!({ "floor": triangles, "ball": ball }));
        let mut smooth = Scene::new(json!({ "floor": floor(), "ball": ball }));
        for _ in 0..300 {
            seamed.run(1);
            smooth.run(1);
            assert_near(seamed.position("ball").y, smooth.position("ball").y, 1e-4);
            assert_near((seamed.position("ball") - start).dot(heading.cross(Vec3::Y)), 0.0, 0.001);
        }
        assert_near(seamed.get::<RigidBody>("ball").linear_velocity.dot(heading), 6.0, 0.01);
    }
}

#[test]
fn child_colliders_make_one_body() {
    let leg = |x: f32| with(block([x, -1.0, 0.0], [0.2, 1.0, 1.0]), json!({ "parent": "table" }));
    let mut scene = Scene::new(json!({
        "floor": floor(), "left": leg(-1.0), "right": leg(1.0),
        "table": { "Transform": { "position": [0, 2, 0] }, "RigidBody": {} } }));
    scene.run(120);
    assert_near(scene.position("table").y, 1.5, 0.01);
    scene.edit::<Transform>("left").position.y = 0.0;
    scene.edit::<Transform>("right").position.y = 0.0;
    scene.run(120);
    assert_near(scene.position("table").y, 0.5, 0.01);
    scene.world.remove::<RigidBody>(scene.id("table"));
    scene.add(json!({ "ball": body("sphere", [1.0, 3.0, 0.0]) }));
    scene.run(50);
    assert_near(scene.position("ball").y, 1.5, 0.02);
}

#[test]
fn a_dynamic_child_falls_in_world_space() {
    let mut scene = Scene::new(json!({
        "floor": floor(),
        "group": { "Transform": { "position": [1, 3, 0], "rotation": [0, 0, 0.6, 0.8], "scale": [3, 3, 3] } },
        "ball": with(body("sphere", [0.0; 3]), json!({ "parent": "group" })) }));
    scene.run(120);
    assert!(scene.position("ball").abs_diff_eq(Vec3::new(1.0, 1.5, 0.0), 0.01));
    assert_eq!(scene.get::<Transform>("ball").scale, Vec3::ONE);
}

#[test]
fn writes_to_a_sleeping_body_take_effect() {
    let mut scene = Scene::new(json!({ "floor": floor(), "box": body("box", [0.0, 0.5, 0.0]) }));
    scene.run(120);
    scene.edit::<Transform>("box").position = Vec3::new(5.0, 3.0, 0.0);
    scene.run(180);
    assert!(scene.position("box").abs_diff_eq(Vec3::new(5.0, 0.5, 0.0), 0.01));
    scene.edit::<RigidBody>("box").linear_velocity.y = 5.0;
    scene.run(30);
    assert_near(scene.position("box").y, 0.5 + 2.5 - 9.81 / 8.0, 0.03);
    scene.run(180);
    scene.world.resource_mut::<Gravity>().acceleration = Vec3::Y;
    scene.run(60);
    assert_near(scene.position("box").y, 1.0, 0.03);
    scene.edit::<RigidBody>("box").r#type = BodyType::Fixed.into();
    scene.run(60);
    assert_near(scene.position("box").y, 1.0, 0.03);
}

#[test]
fn a_sleeping_body_falls_when_its_floor_goes() {
    let mut scene = Scene::new(json!({ "floor": floor(), "box": body("box", [0.0, 0.5, 0.0]) }));
    scene.run(120);
    scene.destroy("floor");
    scene.run(60);
    assert!(scene.position("box").y < -4.0);
}

#[test]
fn a_kinematic_body_carries_what_is_on_it() {
    let belt =
        with(floor(), json!({ "RigidBody": { "type": "kinematic", "linearVelocity": [1, 0, 0] } }));
    let mut scene = Scene::new(json!({ "belt": belt, "box": body("box", [0.0, 0.5, 0.0]) }));
    scene.run(120);
    assert_near(scene.position("belt").x, 2.0, 0.001);
    assert_near(scene.position("box").x, 1.9, 0.05);
    scene.edit::<RigidBody>("belt").linear_velocity = Vec3::ZERO;
    for _ in 0..60 {
        scene.edit::<Transform>("belt").position.y += 0.01;
        scene.run(1);
    }
    assert_near(scene.position("box").y, 1.1, 0.01);
}

#[test]
fn locks_layers_and_gravity_scale_apply() {
    let at = |x, more| with(body("sphere", [x, 2.0, 0.0]), more);
    let mut scene = Scene::new(json!({
        "floor": floor(),
        "locked": at(0.0, json!({ "RigidBody": { "lockTranslation": [0, 1, 0] } })),
        "weightless": at(3.0, json!({ "RigidBody": { "gravityScale": 0 } })),
        "ghost": at(6.0, json!({ "Collider": { "collidesWith": 2 } })),
        "bouncy": at(9.0, json!({ "Collider": { "restitution": 1 } })) }));
    scene.run(66);
    assert_eq!([scene.position("locked").y, scene.position("weightless").y], [2.0; 2]);
    assert!(scene.position("ghost").y < -3.0);
    assert_near(scene.position("bouncy").y, 2.0, 0.2);
}

#[test]
fn a_bullet_does_not_pass_through_a_moving_plate() {
    let fast = json!({ "RigidBody": { "linearVelocity": [300, 0, 0], "ccd": true }, "Collider": { "radius": 0.05 } });
    let plate = with(
        block([12.0, 0.0, 0.0], [0.05, 9.0, 9.0]),
        json!({ "RigidBody": { "type": "kinematic" } }),
    );
    let mut scene =
        Scene::new(json!({ "plate": plate, "bullet": with(body("sphere", [0.0; 3]), fast) }));
    scene.run(10);
    assert!(scene.position("bullet").x < 12.0);
}

#[test]
fn impossible_colliders_are_reported_once_and_left_out() {
    let cases = [
        ("T0501", json!({ "Transform": { "position": [1e30, 0, 0] } })),
        ("T0501", json!({ "Collider": { "offset": [1e30, 0, 0] } })),
        ("T0502", json!({ "Collider": { "size": [0, 0, 0] } })),
        ("T0502", json!({ "Collider": { "shape": "sphere", "radius": 1e30 } })),
        ("T0502", json!({ "Transform": { "scale": [0, 0, 0] } })),
        ("T0503", json!({ "Collider": { "shape": "hull" } })),
        ("T0504", json!({ "Collider": { "shape": "mesh" }, "Model": { "asset": "line.glb" } })),
        ("T0504", json!({ "Collider": { "shape": "hull" }, "Model": { "asset": "line.glb" } })),
        ("T0505", json!({ "Joint": { "axis": [0, 0, 0] } })),
        ("T0505", json!({ "Joint": { "connected": "it" } })),
        ("T0505", json!({ "Joint": { "limited": true, "min": 1 } })),
    ];
    for (code, fault) in cases {
        let it = with(body("box", [0.0, 2.0, 0.0]), fault.clone());
        let mut scene = Scene::new(json!({ "floor": floor(), "it": it }));
        scene.run(30);
        let codes: Vec<_> = scene
            .world
            .take_problems()
            .into_iter()
            .map(|problem| problem.code.to_string())
            .collect();
        assert_eq!(codes, [code], "{fault}");
    }
}

#[test]
fn a_flat_model_makes_a_hull() {
    let tile = with(mesh_floor(), json!({ "Collider": { "shape": "hull" } }));
    let mut scene = Scene::new(json!({ "floor": tile, "ball": body("sphere", [1.0, 2.0, 3.0]) }));
    scene.run(120);
    assert_near(scene.position("ball").y, 0.5, 0.01);
}

/// Scripts write rows in place, so any finite number can be in any field.
#[test]
fn extreme_values_never_panic_or_spread() {
    const EXTREMES: [f32; 10] = [0.0, -1.0, 1e-30, 1e-4, 3.0, 9e4, 1e12, -1e12, f32::MAX, f32::MIN];
    let mut draws = (0u64..).map(|n| Digest::seeded(n).finish() as usize);
    let mut draw = |bound: usize| draws.next().unwrap() % bound;
    for round in 0..300 {
        let shape = ["box", "sphere", "capsule", "cylinder", "hull", "mesh"][round % 6];
        let joint = ["hinge", "slider", "fixed", "spring"][round / 6 % 4];
        let more = json!({ "Model": { "asset": "wedge.glb" }, "Joint": { "type": joint, "connected": "other" } });
        let mut scene = Scene::new(json!({
            "floor": floor(), "other": body("box", [1.2, 0.5, 0.0]), "it": with(body(shape, [0.0, 0.5, 0.0]), more) }));
        let (id, world) = (scene.id("it"), &scene.world);
        let schemas = [
            world.id_of::<Transform>(),
            world.id_of::<RigidBody>(),
            world.id_of::<Collider>(),
            world.id_of::<trefoil_physics::Joint>(),
        ];
        for _ in 0..8 {
            let row = scene.world.row_mut(id, schemas[draw(4)]).unwrap();
            row[draw(row.len())] = EXTREMES[draw(EXTREMES.len())].to_bits();
            scene.run(3);
        }
        assert!(scene.position("other").is_finite(), "round {round}");
        assert!(scene.get::<RigidBody>("other").linear_velocity.is_finite(), "round {round}");
    }
}

#[test]
fn a_falling_body_that_turns_kinematic_stops() {
    let mut scene = Scene::new(json!({ "it": body("box", [0.0, 9.0, 0.0]) }));
    scene.run(30);
    let caught = scene.position("it");
    scene.edit::<RigidBody>("it").r#type = trefoil_physics::BodyType::Kinematic.into();
    scene.run(30);
    assert_eq!(scene.position("it"), caught);
}
