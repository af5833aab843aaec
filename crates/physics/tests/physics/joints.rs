//! Joints.

use serde_json::{Value, json};
use trefoil_core::prelude::*;
use trefoil_physics::{Joint, RigidBody};

use crate::scene::*;

/// A box at the origin, tied to the world.
fn tied(joint: Value) -> Scene {
    Scene::new(json!({ "it": with(body("box", [0.0; 3]), json!({ "Joint": joint })) }))
}

#[test]
fn a_hinge_swings_about_its_anchor_as_far_as_its_limit() {
    let mut scene = tied(
        json!({ "anchor": [-2, 0, 0], "axis": [0, 0, 1], "limited": true, "min": -30, "max": 0 }),
    );
    scene.run(120);
    let expected = Vec3::new(3f32.sqrt() - 2.0, -1.0, 0.0);
    assert!(scene.position("it").abs_diff_eq(expected, 0.01), "{}", scene.position("it"));
}

#[test]
fn a_motor_turns_a_hinge_and_can_be_retuned() {
    let mut scene = tied(json!({ "motorSpeed": 90, "motorForce": 100 }));
    scene.run(30);
    assert_near(scene.get::<RigidBody>("it").angular_velocity.y.to_degrees(), 90.0, 0.5);
    // The limit is measured from where the joint began, not from where it was changed.
    let joint = scene.edit::<Joint>("it");
    (joint.motor_speed, joint.limited, joint.min, joint.max) = (-90.0, Flag::ON, -10.0, 90.0);
    scene.run(120);
    assert_near(scene.get::<Transform>("it").rotation.to_scaled_axis().y.to_degrees(), -10.0, 0.5);
}

#[test]
fn a_slider_lifts_only_what_its_motor_can() {
    for (force, height) in [(20, 2.0), (5, -1.0)] {
        let mut scene = tied(
            json!({ "type": "slider", "limited": true, "min": -1, "max": 2, "motorSpeed": 2, "motorForce": force }),
        );
        scene.run(120);
        assert!(
            scene.position("it").abs_diff_eq(Vec3::Y * height, 0.01),
            "{}",
            scene.position("it")
        );
    }
}

#[test]
fn a_spring_stretches_by_weight_over_stiffness() {
    let mut scene = tied(
        json!({ "type": "spring", "connectedAnchor": [0, 1, 0], "stiffness": 50, "damping": 10 }),
    );
    scene.run(300);
    assert_near(scene.position("it").y, -9.81 / 50.0, 0.01);
}

#[test]
fn a_fixed_joint_holds_until_either_end_goes() {
    let releases: [fn(&mut Scene); 2] =
        [|scene| scene.destroy("hook"), |scene| scene.world.remove::<Joint>(scene.id("it"))];
    for hook in [json!({ "RigidBody": { "type": "kinematic" } }), json!({})] {
        for release in releases {
            let it = with(
                body("box", [1.0, 0.0, 0.0]),
                json!({ "Joint": { "type": "fixed", "connected": "hook" } }),
            );
            let mut scene = Scene::new(json!({ "hook": hook, "it": it }));
            scene.run(120);
            assert!(scene.position("it").abs_diff_eq(Vec3::X, 0.005));
            release(&mut scene);
            scene.run(60);
            assert!(scene.position("it").y < -4.0);
        }
    }
}

#[test]
fn a_limit_stops_a_slammed_door_short_of_a_wall_by_its_hinge() {
    let door = json!({
        "Transform": { "position": [0, 1.3, 0] },
        "Collider": { "size": [1.9, 2.5, 0.1] },
        "RigidBody": { "mass": 20, "angularVelocity": [0, 5, 0], "linearVelocity": [0, 0, -4.75] },
        "Joint": { "anchor": [-0.95, 0, 0], "limited": true, "min": 0, "max": 80 },
    });
    let mut scene =
        Scene::new(json!({ "door": door, "wall": block([-3.0, 2.0, 0.0], [4.0, 4.0, 1.0]) }));
    scene.run(60);
    assert_near(scene.get::<RigidBody>("door").angular_velocity.y, 0.0, 0.1);
    assert_near(scene.get::<Transform>("door").rotation.to_scaled_axis().y.to_degrees(), 80.0, 5.0);
}

#[test]
fn a_door_does_not_collide_with_the_bare_frame_that_it_hangs_on() {
    let door = json!({
        "Transform": { "position": [0.5, 1, 0] }, "Collider": { "size": [1, 2, 0.1] }, "RigidBody": {},
        "Joint": { "connected": "frame", "anchor": [-0.5, 0, 0], "motorSpeed": 45, "motorForce": 50 },
    });
    let mut scene =
        Scene::new(json!({ "frame": block([0.0, 1.0, 0.0], [0.4, 2.0, 0.4]), "door": door }));
    scene.run(60);
    let mut scene = scene.restored();
    scene.run(60);
    assert!(scene.position("door").abs_diff_eq(Vec3::new(0.0, 1.0, -0.5), 0.02));
}
