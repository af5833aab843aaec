//! Recording tracks, and playing them on ghosts.

use serde_json::{Value, json};
use trefoil_core::glam::IVec3;
use trefoil_core::prelude::*;
use trefoil_frame::Appearance;
use trefoil_physics::CollisionStarted;
use trefoil_time::{Ghost, GhostFinished};

use crate::scene::{Scene, assert_near, body, with};

/// A scene with the track "run": 6 m/s along X and 1 rad/s about Y, for 64 ticks and across a shift.
fn recorded() -> Scene {
    let motion =
        json!({ "type": "kinematic", "linearVelocity": [6, 0, 0], "angularVelocity": [0, 1, 0] });
    let mut scene = Scene::new(
        json!({ "runner": { "Transform": { "position": [-0.1, 0, 0] }, "RigidBody": motion } }),
    );
    scene.call("ghosts.record", json!({ "entity": scene.id("runner").0, "track": "run" }));
    scene.run(32);
    scene.world.shift_origin(IVec3::new(100, 0, 0));
    scene.run_with_twin(33);
    scene.destroy("runner");
    scene.run(3);
    scene
}

fn export(scene: &mut Scene, track: &str) -> Value {
    scene.call("ghosts.export", json!({ "track": track }))["text"].take()
}

#[test]
fn a_ghost_follows_its_track_between_the_samples_and_stops_at_the_end() {
    let mut scene = recorded();
    assert_eq!(
        scene.call("ghosts.progress", json!({ "track": "run" })),
        json!({ "ticks": 64, "recording": false })
    );
    scene.add(json!({ "ghost": { "Ghost": { "track": "run" } } }));
    for tick in 0..70 {
        let finished = scene.collect::<GhostFinished>(1).len();
        assert_eq!(finished, usize::from(tick == 64));
        let (pose, shown) = (scene.get::<Transform>("ghost"), tick.min(64) as f32);
        assert_near(pose.position.x, shown * 0.1 - 100.0, 2e-3);
        assert!(pose.rotation.abs_diff_eq(Quat::from_rotation_y((shown + 1.0) / 60.0), 1e-3));
    }
}

#[test]
fn a_ghost_loops_in_the_time_of_its_group() {
    let mut scene = recorded();
    scene.add(json!({ "ghost": { "Ghost": { "track": "run", "loop": true } } }));
    scene.call("time.setScale", json!({ "scale": 0.5 }));
    scene.run_with_twin(149);
    assert_near(scene.position("ghost").x, 1.0 - 100.0, 2e-3);
    assert!(!scene.get::<Ghost>("ghost").finished.get());
}

#[test]
fn a_ghost_is_see_through_collides_with_nothing_and_hides_with_no_track() {
    let mut scene = recorded();
    scene.add(json!({
        "ghost": with(body("box", [-100.0, 0.0, 0.0]), json!({ "Ghost": { "track": "run", "tint": "#88f" } })),
        "arm": { "parent": "ghost", "Collider": {} },
        "ball": body("sphere", [-100.0, 0.9, 0.0]),
    }));
    assert_eq!(scene.collect::<CollisionStarted>(30), []);
    let look = scene.get::<Appearance>("ghost");
    assert_eq!(
        (look.opacity, look.tint, look.cast_shadow, look.visible),
        (0.4, Color(0x8888ff), Flag::OFF, Flag::ON)
    );
    scene.call("ghosts.remove", json!({ "track": "run" }));
    scene.run(1);
    assert!(!scene.get::<Appearance>("ghost").visible.get());
}

#[test]
fn a_copy_outlasts_its_original_and_the_level() {
    let mut scene = recorded();
    let text = export(&mut scene, "run");
    scene.call("ghosts.copy", json!({ "from": "run", "to": "best" }));
    scene.add(json!({ "next": { "Transform": {} } }));
    scene.call("ghosts.record", json!({ "entity": scene.id("next").0, "track": "run" }));
    scene.run(10);
    scene.world.end_level();
    scene.run(10);
    assert_eq!(scene.call("ghosts.progress", json!({ "track": "run" }))["ticks"], 9);
    assert_eq!(export(&mut scene, "best"), text);
}

#[test]
fn text_gives_the_same_track_in_another_game_and_damage_is_refused() {
    let text = export(&mut recorded(), "run").as_str().unwrap().to_owned();
    assert!(text.len() < 250, "{text}");
    let mut scene = Scene::new(json!({ "ghost": { "Ghost": { "track": "best" } } }));
    let mut import =
        |text: &str| scene.world.call("ghosts.import", &json!({ "track": "best", "text": text }));
    for at in 0..text.len() {
        let other = if &text[at..=at] == "A" { "B" } else { "A" };
        for damaged in [&text[..at], &format!("{}{other}{}", &text[..at], &text[at + 1..])] {
            assert_eq!(&*import(damaged).unwrap_err().code, "T0908");
        }
    }
    import(&text).unwrap();
    scene.run_with_twin(31);
    assert_near(scene.position("ghost").x, 3.0, 2e-3);
    assert_eq!(export(&mut scene, "best"), text);
}

#[test]
fn tracks_are_limited_in_length_and_number() {
    let mut scene = Scene::new(json!({ "a": { "Transform": {} } }));
    scene.call("ghosts.record", json!({ "entity": scene.id("a").0, "track": "run", "rate": 60 }));
    scene.run(18_002);
    assert_eq!(
        scene.call("ghosts.progress", json!({ "track": "run" })),
        json!({ "ticks": 17_999, "recording": false })
    );
    let mut copy =
        |to: u32| scene.world.call("ghosts.copy", &json!({ "from": "run", "to": to.to_string() }));
    assert!((1..64).all(|to| copy(to).is_ok()));
    assert_eq!(&*copy(64).unwrap_err().code, "T0907");
}
