//! Camera rigs.

use serde_json::{Value, json};
use trefoil_core::prelude::*;
use trefoil_gameplay::CameraRig;

use crate::playing;
use crate::scene::*;

fn filmed(rig: Value) -> Scene {
    let rig = with(json!({ "pitchDegrees": 0 }), rig);
    playing(json!({}), json!({ "floor": floor(), "camera": { "Camera": {}, "CameraRig": rig } }))
}

#[test]
fn each_mode_places_the_camera() {
    let cases = [
        (json!({ "shoulder": 0.5 }), [0.5, 1.5, 5.0]),
        (json!({ "mode": "firstPerson" }), [0.0, 1.5, 0.0]),
        (json!({ "mode": "topDown", "topDownPitchDegrees": -90 }), [0.0, 6.5, 0.0]),
        (json!({ "mode": "orbit", "orbitSpeedDegrees": 90 }), [5.0, 1.5, 0.0]),
    ];
    for (rig, position) in cases {
        let mut scene = filmed(rig);
        scene.run(60);
        assert!(
            scene.position("camera").abs_diff_eq(position.into(), 1e-3),
            "{}",
            scene.position("camera")
        );
    }
}

#[test]
fn looking_turns_the_camera_and_the_way_forward() {
    let mut scene = filmed(json!({}));
    scene.hold("look", [9.0, 9.0]);
    scene.run(10);
    let rig = scene.get::<CameraRig>("camera");
    assert_eq!((rig.yaw_degrees, rig.pitch_degrees), (-90.0, 70.0));
    scene.hold("look", [0.0, 0.0]);
    scene.hold("move", [0.0, 1.0]);
    scene.run(60);
    assert!(scene.feet().abs_diff_eq(Vec3::X * 5.25, 0.05), "{}", scene.feet());
    let camera = scene.get::<Transform>("camera");
    let to_target = (scene.feet() + Vec3::Y * 1.5 - camera.position).normalize();
    assert!((camera.rotation * Vec3::NEG_Z).abs_diff_eq(to_target, 1e-4));
    assert_near(camera.position.y, 0.25, 1e-3);
}

#[test]
fn the_spring_arm_shortens_at_once_and_grows_back_slowly() {
    let mut scene = filmed(json!({}));
    scene.add(json!({ "wall": block([0.0, 2.0, 2.5], [9.0, 4.0, 1.0]), "ball": body("sphere", [0.0, 1.5, 1.0]) }));
    scene.run(1);
    assert_near(scene.position("camera").z, 1.75, 1e-3);
    scene.destroy("wall");
    scene.run(1);
    assert_near(scene.position("camera").z, 2.0, 0.1);
    scene.run(120);
    assert_eq!(scene.position("camera").z, 5.0);
}
