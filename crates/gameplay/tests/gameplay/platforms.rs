//! Ground that moves.

use serde_json::{Value, json};
use trefoil_core::prelude::*;

use crate::playing;
use crate::scene::*;

fn platform(body: Value) -> Value {
    with(
        block([0.0, -0.1, 0.0], [6.0, 0.2, 6.0]),
        json!({ "RigidBody": with(json!({ "type": "kinematic" }), body) }),
    )
}

#[test]
fn it_keeps_its_clearance_on_a_rising_falling_and_stopped_lift() {
    for lift in [platform(json!({})), block([0.0, -0.1, 0.0], [6.0, 0.2, 6.0])] {
        let mut scene = playing(json!({}), json!({ "lift": lift }));
        scene.run(1);
        for speed in [2.0, 0.0, -2.0, 0.0, 12.0, -12.0, 0.01, 0.0] {
            for _ in 0..90 {
                scene.edit::<Transform>("lift").position.y += speed * TICK_SECONDS;
                scene.run(1);
                assert_near(scene.feet().y - scene.position("lift").y, 0.1, 3e-4);
                assert!(scene.is_grounded());
            }
        }
    }
}

#[test]
fn a_lift_takes_it_from_a_floor_and_leaves_it_there() {
    let mut scene = playing(json!({}), json!({ "floor": floor(), "lift": platform(json!({})) }));
    scene.edit::<Transform>("lift").position.y = -0.6;
    for (speed, height) in [(2.0, 1.5), (-2.0, 0.0)] {
        for _ in 0..60 {
            scene.edit::<Transform>("lift").position.y += speed * TICK_SECONDS;
            scene.run(1);
        }
        assert_near(scene.feet().y, height, 0.001);
    }
}

#[test]
fn it_rides_a_turntable() {
    let mut scene =
        playing(json!({}), json!({ "table": platform(json!({ "angularVelocity": [0, 1, 0] })) }));
    scene.edit::<Transform>("player").position.x = 2.0;
    scene.run(61);
    let turn = Quat::from_rotation_y(1.0);
    assert!(scene.feet().abs_diff_eq(turn * Vec3::X * 2.0, 0.001), "{}", scene.feet());
    assert!(scene.get::<Transform>("player").rotation.abs_diff_eq(turn, 0.001));
}

#[test]
fn a_jump_on_a_moving_platform_lands_where_it_began() {
    let mut scene =
        playing(json!({}), json!({ "raft": platform(json!({ "linearVelocity": [4, 0, 0] })) }));
    scene.run(10);
    let place = scene.feet() - scene.position("raft");
    scene.jump();
    scene.run(90);
    assert!((scene.feet() - scene.position("raft")).abs_diff_eq(place, 0.001));
}

#[test]
fn a_moving_wall_shoves_it() {
    let piston = with(
        block([-1.0, 1.0, 0.0], [1.0, 2.0, 4.0]),
        json!({ "RigidBody": { "type": "kinematic", "linearVelocity": [3, 0, 0] } }),
    );
    let mut scene = playing(json!({}), json!({ "floor": floor(), "piston": piston }));
    scene.run(60);
    assert!(scene.feet().abs_diff_eq(Vec3::X * 2.85, 0.001), "{}", scene.feet());
}

#[test]
fn it_stands_still_on_a_crate() {
    let mut scene =
        playing(json!({}), json!({ "floor": floor(), "crate": body("box", [0.0, 0.5, 0.0]) }));
    scene.edit::<Transform>("player").position = Vec3::new(0.3, 2.0, 0.0);
    scene.run(300);
    assert!(scene.feet().abs_diff_eq(Vec3::new(0.3, 1.0, 0.0), 0.005), "{}", scene.feet());
}

#[test]
fn a_restored_character_goes_on_with_the_same_hashes() {
    let level = json!({
        "floor": with(mesh_floor(), json!({ "Transform": { "position": [0, -0.3, 0] } })),
        "table": platform(json!({ "angularVelocity": [0, 0.5, 0] })),
        "crate": body("box", [1.5, 0.5, 0.0]),
        "camera": { "CameraRig": {} } });
    let [mut unbroken, mut relay] = [(); 2].map(|()| playing(json!({}), level.clone()));
    for tick in 0..200 {
        relay = relay.restored();
        for scene in [&mut unbroken, &mut relay] {
            scene.hold("move", [1.0, 0.0]);
            scene.hold("look", [1.5, 0.0]);
            scene.hold("jump", [f32::from(tick % 70 == 40), 0.0]);
            scene.run(1);
        }
        assert_eq!(relay.world.hash(), unbroken.world.hash(), "tick {tick}");
    }
}

#[test]
fn it_rides_a_crate_on_a_lift() {
    let mut scene = playing(
        json!({}),
        json!({ "lift": platform(json!({})), "crate": body("box", [0.0, 0.5, 0.0]) }),
    );
    scene.edit::<Transform>("player").position = Vec3::new(0.2, 1.0, 0.0);
    scene.run(30);
    for _ in 0..120 {
        scene.edit::<Transform>("lift").position.y += 2.0 * TICK_SECONDS;
        scene.run(1);
        let place = scene.feet() - scene.position("lift");
        assert!(place.abs_diff_eq(Vec3::new(0.2, 1.1, 0.0), 0.01), "{place}");
    }
}
