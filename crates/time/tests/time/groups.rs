//! Scales, hit-stops and the timers that keep to them.

use serde_json::json;
use trefoil_core::Record;
use trefoil_gameplay::Jumped;

use crate::scene::Scene;

/// The scale of a group in each of the next ticks.
fn scales(scene: &mut Scene, group: &str, ticks: u32) -> Vec<f64> {
    let next = |_| {
        scene.run_with_twin(1);
        scene.world.pace(group).scale
    };
    (0..ticks).map(next).collect()
}

#[test]
fn a_scale_fades_in_holds_and_fades_back() {
    let mut scene = Scene::new(json!({}));
    let order = json!({ "scale": 0.5, "ends": true, "seconds": 4.0 / 60.0, "fade": 2.0 / 60.0 });
    scene.call("time.setScale", order);
    assert_eq!(scales(&mut scene, "world", 7), [0.75, 0.5, 0.5, 0.5, 0.75, 1.0, 1.0]);
    assert_eq!((scene.world.pace("world").elapsed, scene.world.pace("other").elapsed), (5.0, 7.0));
    assert!(scene.world.time_is_even());
}

#[test]
fn a_hit_stop_freezes_named_and_unnamed_groups_and_gives_back_their_scales() {
    let mut scene = Scene::new(json!({}));
    scene.call("time.setScale", json!({ "scale": 0.5 }));
    scene.call("time.hitStop", json!({ "seconds": 3.0 / 60.0, "except": ["sparks"] }));
    scene.call("time.hitStop", json!({ "seconds": 1.0 / 60.0, "except": ["sparks"] }));
    assert_eq!(scales(&mut scene, "sparks", 1), [1.0]);
    assert_eq!(scales(&mut scene, "unnamed", 1), [0.0]);
    assert_eq!(scales(&mut scene, "world", 2), [0.0, 0.5]);
}

#[test]
fn a_timer_in_a_group_counts_its_time_and_the_end_of_a_level_ends_both() {
    let mut scene = Scene::new(json!({}));
    scene.call("time.setScale", json!({ "scale": 0.1 }));
    let event = scene.world.id_of::<Jumped>();
    let timer = scene.world.start_timer(0.05, true, event, Jumped::default().words());
    scene.world.move_timer(timer, "world").unwrap();
    scene.run_with_twin(20);
    assert_eq!([10, 1, 29, 1].map(|ticks| scene.collect::<Jumped>(ticks).len()), [0, 1, 0, 1]);

    scene.call("time.hitStop", json!({ "seconds": 10 }));
    scene.world.end_level();
    assert_eq!(scene.world.timer_remaining(timer), None);
    assert_eq!(scales(&mut scene, "world", 1), [1.0]);
}

#[test]
fn groups_are_limited() {
    let mut scene = Scene::new(json!({}));
    let mut set = |group: String| scene.world.call("time.setScale", &json!({ "group": group }));
    assert_eq!(&*set(String::new()).unwrap_err().code, "T0901");
    assert_eq!((0..300).filter(|index| set(format!("g{index}")).is_ok()).count(), 256);
}
