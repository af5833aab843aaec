//! Clips: their names, trims and speeds, their markers, and the ends of one-shots.

use serde_json::json;
use trefoil_animation::{Animator, Recipe, recipe};

use crate::scene::{Scene, assert_near};

#[test]
fn the_least_animator_loops_a_clip_from_before_the_first_tick() {
    let mut scene = Scene::of(json!({ "start": "Rise" }));
    assert_eq!(scene.hips(), 2.0);
    assert_eq!(scene.story(75), "+Rise");
    assert_near(scene.hips(), 2.25, 1e-5);
    assert_near(scene.node_at("hips", 0.5).y, 2.25 - 0.5 / 60.0, 1e-5);
    assert_eq!(scene.restored().hips(), scene.hips());
    assert_eq!(scene.world.take_problems(), []);
}

#[test]
fn with_no_start_it_holds_a_clip_and_with_no_animator_the_stored_pose() {
    let mut scene = Scene::of(json!({}));
    assert_eq!(
        (scene.story(5), scene.playing(), scene.hips()),
        (String::new(), String::new(), 0.9)
    );
    scene.world.remove::<Animator>(scene.id("hero"));
    assert_eq!(scene.hips(), 1.0);
    scene.set("Model", json!({ "asset": "grid.glb" }));
    assert!(!recipe(&scene.world, scene.id("hero"), &mut Recipe::default()));
}

#[test]
fn takes_are_found_in_other_files_and_behind_their_armatures() {
    let clips = json!([{ "name": "Dance", "source": "download.fbx", "speed": 2 }]);
    let mut scene = Scene::of(json!({ "source": "hero.glb", "start": "Dance", "clips": clips }));
    scene.set("Model", json!({ "asset": "bare.glb" }));
    assert_eq!(scene.hips(), 7.0);
    scene.play("Walk", json!({}));
    assert_eq!(scene.story(1), "+Dance +Walk");
    let listed = scene.ask("clips", json!({}));
    assert_eq!(listed[0], json!({ "name": "Dance", "duration": 0.25 }));
    assert_eq!(listed[1]["name"], "Rise");
    assert_eq!(scene.world.take_problems(), []);
}

#[test]
fn a_trimmed_one_shot_ends_once_and_holds_its_last_key() {
    for (speed, last) in [(2.0, 2.75), (-2.0, 2.25)] {
        let clips = json!([{ "name": "Rise", "start": 0.25, "end": 0.75, "speed": speed }]);
        let mut scene =
            Scene::of(json!({ "clips": clips, "states": [{ "name": "Rise", "loop": false }] }));
        assert_eq!(scene.story(14), "+Rise");
        assert_eq!(scene.story(1), "Rise.");
        assert_eq!(scene.story(100), "");
        assert_near(scene.hips(), last, 1e-5);
    }
}

#[test]
fn a_one_shot_ends_once_however_it_ends() {
    type Ending = fn(&mut Scene);
    let ends: [(Ending, &str); 8] = [
        (|it| it.play("Crouch", json!({ "loop": false })), "Rise! Crouch. +Crouch"),
        (|it| it.play("Rise", json!({ "loop": false, "from": 9 })), "Rise! Rise. +Rise"),
        (|it| drop(it.ask("stop", json!({}))), "Rise! +Idle"),
        (|it| it.set("Animator", json!({ "start": "Walk" })), "Rise! +Walk"),
        (|it| it.set("Animator", json!({ "source": "download.fbx" })), "Rise."),
        (|it| it.set("Model", json!({ "asset": "door.glb" })), "Rise! +Open"),
        (|it| it.world.remove::<Animator>(it.id("hero")), "Rise!"),
        (|it| it.destroy("hero"), "Rise!"),
    ];
    for (end, story) in ends {
        let mut scene = Scene::of(json!({ "start": "Idle" }));
        scene.play("Rise", json!({ "loop": false }));
        assert_eq!(scene.story(10), "+Idle +Rise");
        end(&mut scene);
        assert_eq!(scene.story(100), story);
    }
}

#[test]
fn markers_sound_once_a_pass_at_any_speed_and_in_either_direction() {
    let markers = [("a", 0.2), ("b", 0.5), ("c", 0.7), ("trimmed", 0.9)];
    let markers = markers.map(|(name, time)| json!({ "name": name, "time": time }));
    let clips = json!([{ "name": "Rise", "start": 0.2, "end": 0.7, "markers": markers }]);
    for (speed, ticks, passes) in
        [(1.0, 89, 3), (0.25, 119, 1), (97.0, 3, 10), (-1.0, 59, 2), (-97.0, 3, 10)]
    {
        let mut scene = Scene::of(json!({ "start": "Rise", "clips": clips, "speed": speed }));
        let pass = if speed > 0.0 { ["@a", "@b", "@c"] } else { ["@c", "@b", "@a"] };
        let story = scene.story(ticks).replace(" +Rise", "");
        assert_eq!(story, pass.repeat(passes)[..3 * passes - 1].join(" "), "at {speed}");
    }
    let mut scene = Scene::of(json!({ "start": "Idle", "clips": clips }));
    scene.play("Rise", json!({ "loop": false, "speed": -3 }));
    assert_eq!(scene.story(60), "@c +Idle +Rise @b @a Rise.");
}

#[test]
fn it_keeps_to_its_time_group_and_stands_still_in_a_hit_stop() {
    let mut scene = Scene::of(json!({ "start": "Rise" }));
    scene.world.set_time_scale("world", 0.5, None, 0.0).unwrap();
    scene.run(60);
    assert_near(scene.hips(), 2.5, 1e-5);
    scene.world.hit_stop(1.0, &[]).unwrap();
    scene.play("Crouch", json!({}));
    scene.run(60);
    assert_near(scene.node_at("hips", 0.0).y, 2.5, 1e-5);
    scene.run(24);
    assert_eq!(scene.hips(), 0.5);
}

#[test]
fn a_bone_is_read_in_world_space() {
    let mut scene = Scene::of(json!({ "start": "Crouch" }));
    scene.set("Transform", json!({ "position": [1, 0, 0], "scale": [2, 2, 2] }));
    let expected = json!({ "position": [1, 1, 0], "rotation": [0, 0, 0, 1] });
    assert_eq!(scene.ask("bone", json!({ "name": "hips" })), expected);
}
