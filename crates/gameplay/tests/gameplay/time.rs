//! Characters and health in time groups, and across a shift of the origin.

use serde_json::json;
use trefoil_core::glam::IVec3;
use trefoil_core::prelude::*;
use trefoil_gameplay::{CharacterController, Health, Landed};

use crate::playing;
use crate::scene::{Scene, assert_near, block, body, floor, with};

fn on_a_raft() -> Scene {
    let drift = json!({ "RigidBody": { "type": "kinematic", "linearVelocity": [2, 0, 0] } });
    playing(json!({}), json!({ "raft": with(block([0.0, -0.5, 0.0], [9.0, 1.0, 9.0]), drift) }))
}

#[test]
fn a_slowed_character_jumps_as_high_and_walks_as_far_in_its_own_time() {
    let [usual, slow, crawling] = [1, 5, 50].map(|times| {
        let mut scene = playing(json!({}), json!({ "floor": floor() }));
        scene.run(5);
        scene.world.set_time_scale("world", 1.0 / f64::from(times), None, 0.0).unwrap();
        scene.hold("move", [1.0, 0.0]);
        scene.jump();
        let peak = scene.peak(60 * times - 1);
        assert!(scene.is_grounded());
        (peak, scene.feet().x)
    });
    for (peak, distance) in [slow, crawling] {
        assert_near(peak, usual.0, 0.01);
        assert_near(distance, usual.1, 0.15);
    }
}

#[test]
fn a_character_runs_on_and_stands_on_a_body_that_is_frozen_in_the_air() {
    let player = json!({ "TimeGroup": { "name": "player" } });
    let mut scene =
        playing(json!({}), json!({ "player": player, "crate": body("box", [0.0, -2.0, 0.0]) }));
    scene.world.set_time_scale("world", 0.0, None, 0.0).unwrap();
    scene.run(90);
    assert!(scene.is_grounded());
    assert_near(scene.feet().y, -1.5, 0.03);
}

#[test]
fn a_frozen_character_is_not_carried_then_or_afterwards() {
    let mut scene = on_a_raft();
    let name = scene.world.arena.add_text("player");
    scene.world.insert(scene.id("player"), trefoil_core::TimeGroup { name });
    scene.run(10);
    let before = scene.feet();
    scene.world.set_time_scale("player", 0.0, Some(0.5), 0.0).unwrap();
    scene.run(30);
    assert_eq!(scene.feet(), before);
    scene.run(30);
    assert_near(scene.feet().x - before.x, 1.0, 0.01);
}

#[test]
fn a_character_rides_its_platform_across_a_shift_of_the_origin() {
    let (mut scene, mut usual) = (on_a_raft(), on_a_raft());
    scene.run(20);
    scene.world.shift_origin(IVec3::new(3, 1, -200));
    let mut twin = scene.restored();
    for _ in 0..20 {
        assert_eq!(scene.collect::<Landed>(1), []);
        assert_near(scene.get::<CharacterController>("player").ground_velocity.x, 2.0, 0.01);
        twin.run(1);
        assert_eq!(scene.world.hash(), twin.world.hash());
    }
    usual.run(40);
    assert_near(usual.feet().distance(scene.feet() + Vec3::new(3.0, 1.0, -200.0)), 0.0, 1e-3);
}

#[test]
fn invulnerability_runs_out_in_the_time_of_the_group() {
    let mut scene = Scene::new(json!({ "foe": { "Health": { "invulnerableTicks": 30 } } }));
    scene.world.set_time_scale("world", 0.1, None, 0.0).unwrap();
    scene.run(100);
    assert_eq!(scene.get::<Health>("foe").invulnerable_ticks, 20);
}
