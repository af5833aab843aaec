//! Blends on a line and in a plane.

use serde_json::{Value, json};

use crate::scene::{Scene, assert_near};

fn gaits(clips: Value) -> Scene {
    let blend = json!([{ "clip": "Idle" }, { "clip": "Walk", "x": 1 }, { "clip": "Run", "x": 3 }]);
    let states = json!([{ "name": "Move", "x": "Mind.pace", "blend": blend }]);
    Scene::of(json!({ "inPlace": true, "clips": clips, "states": states }))
}

fn weights(scene: &Scene) -> Vec<f32> {
    scene.recipe().samples.iter().map(|sample| (sample.weight[1] * 100.0).round()).collect()
}

#[test]
fn a_line_mixes_the_two_neighbours_and_follows_its_field_smoothly() {
    let mut scene = gaits(json!([]));
    scene.set("Mind", json!({ "pace": 1.5 }));
    scene.run(1);
    assert_eq!(weights(&scene), [75.0, 25.0]);
    scene.set("Mind", json!({ "pace": 2.5 }));
    scene.run(6);
    assert_eq!(weights(&scene), [43.0, 57.0]);
    scene.set("Mind", json!({ "pace": 99 }));
    scene.run(6);
    assert_eq!(weights(&scene), [100.0]);
}

#[test]
fn feet_stay_in_step_between_clips_that_start_on_other_feet_and_differ_in_strides() {
    let mut scene = gaits(json!([]));
    scene.set("Mind", json!({ "pace": 2 }));
    // Half-way between one stride a second and two. Out of step, the lifts would cancel.
    for tick in 1..=120 {
        scene.run(1);
        let lift = scene.node_at("rightFoot", 1.0).y - scene.node_at("leftFoot", 1.0).y;
        assert_near(lift, 0.2 * (tick as f32 / 40.0 * std::f32::consts::TAU).cos(), 0.006);
    }
}

#[test]
fn an_idle_keeps_its_own_time_and_does_not_slow_the_steps() {
    let mut scene =
        gaits(json!([{ "name": "Idle", "markers": [{ "name": "sigh", "time": 0.4 }] }]));
    scene.set("Mind", json!({ "pace": 0.25 }));
    assert_eq!(scene.story(30), "+Move @sigh");
    let samples = scene.recipe().samples;
    assert_near(samples[0].time[1], 0.5, 1e-5);
    assert_near(samples[1].time[1], 0.25 + 0.5, 1e-3);
}

#[test]
fn each_step_sounds_once_however_the_weights_change() {
    let markers = |times: &[f32]| -> Vec<Value> {
        let sides = ["left", "right"].into_iter().cycle();
        sides.zip(times).map(|(name, time)| json!({ "name": name, "time": time })).collect()
    };
    // One clip's are a little before the foot is lowest, and the other's a little after.
    let mut scene = gaits(json!([
        { "name": "Walk", "markers": markers(&[0.2, 0.7]) },
        { "name": "Run", "markers": markers(&[0.34, 0.59, 0.84, 0.09]) },
    ]));
    let mut heard = Vec::new();
    for tick in 0..600 {
        scene.set("Mind", json!({ "pace": if tick / 7 % 2 == 0 { 1 } else { 3 } }));
        heard.extend(scene.step().into_iter().filter(|it| it.starts_with('@')));
    }
    assert!((29..=31).contains(&heard.len()), "{heard:?}");
    assert!(heard.windows(2).all(|pair| pair[0] != pair[1]), "{heard:?}");
    scene.set("Mind", json!({ "pace": 0 }));
    scene.run(30);
    assert_eq!(scene.story(300), "");
}

#[test]
fn a_plane_plays_each_clip_alone_at_its_point() {
    let points =
        [("Idle", 0, 0), ("Crouch", 0, 2), ("Wave", 2, 0), ("Walk", -2, 0), ("Run", 0, -2)];
    let blend = points.map(|(clip, x, y)| json!({ "clip": clip, "x": x, "y": y }));
    let (x, y) = ("Mind.wish.right", "Mind.wish.forward");
    let mut scene = Scene::of(
        json!({ "states": [{ "name": "Strafe", "x": x, "y": y, "smoothing": 0, "blend": blend }] }),
    );
    for (wish, hips) in [
        ([0, 0, 0], 0.9),
        ([0, 0, -2], 0.5),
        ([9, 0, 0], 5.0),
        ([0, 0, -1], 0.7),
        ([2, 0, -2], 2.75),
    ] {
        scene.set("Mind", json!({ "wish": wish }));
        scene.run(1);
        assert_near(scene.hips(), hips, 1e-5);
    }
}
