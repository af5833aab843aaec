//! Root motion, as it moves entities.

use serde_json::json;
use trefoil_core::glam::EulerRot;
use trefoil_core::prelude::*;

use crate::cast::hero;
use crate::figure::assert_near as assert_at;
use crate::scene::{Scene, assert_near, block, floor, with};

fn degrees(scene: &Scene, id: &str) -> f32 {
    scene.world.pose(scene.id(id)).rotation.to_euler(EulerRot::YXZ).0.to_degrees()
}

#[test]
fn a_quarter_turn_totals_90_degrees_at_any_rate_and_through_its_fades() {
    for (speed, scale) in
        [(1.0, 1.0), (0.37, 1.0), (1.0, 0.23), (7.0, 8.0), (100.0, 1.0), (-1.3, 2.0)]
    {
        let mut scene = Scene::of(json!({ "start": "Idle", "rootMotion": true }));
        scene.world.set_time_scale("world", scale, None, 0.0).unwrap();
        scene.play("Turn", json!({ "speed": speed, "next": "Idle" }));
        scene.run(400);
        assert_near(degrees(&scene, "hero"), 90f32.copysign(speed), 1e-3);
        assert_at(scene.position("hero"), Vec3::ZERO, 1e-5);
    }
}

#[test]
fn a_trimmed_turn_adds_up_over_its_loops_and_leaves_the_pose_facing_forward() {
    for speed in [1, 12, 60] {
        let clips = json!([{ "name": "Turn", "start": 0.25, "end": 0.5, "rootMotion": true }]);
        let mut scene = Scene::of(json!({ "start": "Turn", "clips": clips, "speed": speed }));
        scene.run(60 / speed);
        assert_near(degrees(&scene, "hero"), 90.0, 1e-3);
        assert_at(scene.node_at("rightHand", 0.3), Vec3::new(0.75, 1.45, 0.0), 1e-4);
    }
}

#[test]
fn a_twist_of_the_hips_does_not_steer() {
    for (start, expected) in [("Twist", 0.0), ("Veer", 10.0), ("Spin", 90.0)] {
        let mut scene = Scene::of(json!({ "start": start, "rootMotion": true }));
        scene.run(60);
        assert_near(degrees(&scene, "hero"), expected, 1e-3);
    }
}

#[test]
fn travel_follows_the_entitys_own_axes_and_scale_or_is_only_told() {
    for (flag, metres) in [("rootMotion", 6.0), ("inPlace", 0.0)] {
        let mut scene = Scene::of(json!({ "start": "Walk", flag: true }));
        scene.set("Transform", json!({ "rotation": [0, 1, 0, 1], "scale": [2, 2, 2] }));
        scene.run(120);
        assert_at(scene.position("hero"), Vec3::NEG_X * metres, 1e-3);
        assert_at(scene.node_at("root", 0.5), Vec3::ZERO, 1e-5);
        let told = scene.ask("rootMotion", json!({}))["translation"][0].as_f64().unwrap();
        assert_near(told as f32, -3.0 / 60.0, 1e-5);
    }
}

#[test]
fn travel_is_mixed_as_the_clips_are() {
    let blend = json!([{ "clip": "Walk" }, { "clip": "Run", "x": 1 }]);
    let states = json!([{ "name": "Move", "x": "Mind.pace", "blend": blend }]);
    let mut scene = Scene::of(json!({ "rootMotion": true, "states": states }));
    scene.set("Mind", json!({ "pace": 0.5 }));
    scene.run(120);
    // Three strides, each half-way between 1.5 m and 2 m.
    assert_near(scene.position("hero").z, -3.0 * 1.75, 1e-3);
}

#[test]
fn a_character_is_walked_up_a_step_and_stopped_by_a_wall() {
    let mut scene = Scene::new(json!({
        "floor": floor(),
        "step": block([0.0, 0.1, -3.0], [4.0, 0.2, 4.0]),
        "wall": block([0.0, 1.0, -3.5], [4.0, 2.0, 1.0]),
        "player": { "Transform": {}, "CharacterController": {} },
        "hero": with(hero(json!({ "start": "Walk", "rootMotion": true })), json!({ "parent": "player" })),
    }));
    scene.run(30);
    assert_near(scene.position("player").z, -0.75, 0.02);
    scene.run(150);
    assert_at(scene.position("player"), Vec3::new(0.0, 0.2, -2.65), 0.03);
    scene.play("Turn", json!({ "loop": false }));
    scene.run(70);
    assert_near(degrees(&scene, "player"), 90.0, 1e-2);
    assert_eq!(scene.get::<Transform>("hero"), Transform::default());
}
