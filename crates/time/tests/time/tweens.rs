//! Tweens.

use serde_json::{Value, json};
use trefoil_core::Options;
use trefoil_core::glam::IVec3;
use trefoil_core::prelude::*;
use trefoil_frame::Appearance;
use trefoil_time::TweenFinished;

use crate::scene::{Scene, assert_near, block, body, with};

fn stage() -> Scene {
    Scene::new(json!({ "a": { "Transform": {}, "Appearance": {} } }))
}

fn order(scene: &Scene, target: &str, to: Value, options: Value) -> Value {
    with(json!({ "entity": scene.id("a").0, "target": target, "to": to.to_string() }), options)
}

fn tween(scene: &mut Scene, target: &str, to: Value, options: Value) -> Value {
    scene.call("tweens.start", order(scene, target, to, options))
}

#[test]
fn every_ease_runs_from_0_to_1_with_no_leap() {
    for &(ease, name) in Ease::ALL {
        assert_eq!((ease.at(0.0), ease.at(1.0)), (0.0, 1.0));
        for step in 0..10_000 {
            let [now, next] = [step, step + 1].map(|step| ease.at(step as f32 / 10_000.0));
            assert!((next - now).abs() < 0.02, "{name} leaps at {step}");
        }
    }
    // Robert Penner's equations give these.
    assert_near(Ease::OutBounce.at(0.5), 0.765625, 1e-5);
    assert_near(Ease::OutBack.at(0.5), 1.0876975, 1e-5);
    assert_near(Ease::OutElastic.at(0.1), 1.25, 1e-5);
}

#[test]
fn vectors_rotations_and_colours_arrive_exactly_and_on_time() {
    let mut scene = stage();
    let id = tween(
        &mut scene,
        "Transform",
        json!({ "position": [0.1, 4, 0], "rotation": [0, 1, 0, 0] }),
        json!({}),
    );
    tween(&mut scene, "Appearance", json!({ "tint": "#ff0001" }), json!({ "seconds": 2 }));
    scene.run_with_twin(15);
    assert_near(scene.position("a").y, 1.0, 1e-6);
    assert!(
        scene
            .get::<Transform>("a")
            .rotation
            .abs_diff_eq(Quat::from_rotation_y(45f32.to_radians()), 1e-6)
    );
    assert_eq!(scene.collect::<TweenFinished>(44), []);
    assert_eq!(scene.call("tweens.find", id.clone()), id);
    assert_eq!(
        scene.collect::<TweenFinished>(1),
        [TweenFinished { tween: 1, entity: scene.id("a") }]
    );
    assert_eq!(scene.call("tweens.find", id), Value::Null);
    assert_eq!(scene.position("a"), Vec3::new(0.1, 4.0, 0.0));
    assert_eq!(scene.get::<Appearance>("a").tint, Color(0xff8080));
}

#[test]
fn a_tween_takes_only_its_own_axes_and_only_when_it_begins() {
    let mut scene = stage();
    tween(&mut scene, "Transform", json!({ "position": [6, 6, 0] }), json!({}));
    tween(&mut scene, "Transform", json!({ "position": [null, 0, null] }), json!({ "delay": 0.5 }));
    scene.run_with_twin(30);
    assert_eq!(scene.position("a"), Vec3::new(3.0, 3.0, 0.0));
    scene.run_with_twin(30);
    assert_near(scene.position("a").distance(Vec3::new(6.0, 1.5, 0.0)), 0.0, 0.06);
    tween(&mut scene, "Transform", json!({ "position": [null, 9, null] }), json!({}));
    let finished = scene.collect::<TweenFinished>(90);
    assert_eq!(finished.iter().map(|it| it.tween).collect::<Vec<_>>(), [3]);
}

#[test]
fn repeats_yoyo_and_overshoot_stay_in_range_and_keep_to_the_group() {
    let mut scene = stage();
    scene.call("time.setScale", json!({ "scale": 0.5 }));
    let options = json!({ "seconds": 0.25, "ease": "outElastic", "repeat": 3, "yoyo": true });
    tween(&mut scene, "Appearance", json!({ "opacity": 0 }), options);
    for tick in 1..=130 {
        let finished = scene.collect::<TweenFinished>(1).len();
        let opacity = scene.get::<Appearance>("a").opacity;
        assert!((0.0..=1.0).contains(&opacity));
        assert_eq!(finished, usize::from(tick == 120));
        if tick % 30 == 0 {
            assert_eq!(opacity, f32::from(tick % 60 == 0));
        }
    }
}

#[test]
fn a_tween_follows_the_origin_and_a_change_of_schema() {
    let mut scene = stage();
    let aim = json!({ "name": "aim", "kind": "vec3", "worldPoint": true });
    scene.declare_kit(json!([{ "name": "gone", "kind": "f32" }, aim]));
    scene.set_kit("a", json!({}));
    tween(&mut scene, "Kit", json!({ "gone": 1, "aim": [8, 0, 0] }), json!({}));
    tween(&mut scene, "Transform", json!({ "position": [8, 0, 0], "scale": [2, 2, 2] }), json!({}));
    scene.run(30);
    scene.world.shift_origin(IVec3::new(100, 0, 0));
    scene.declare_kit(json!([aim, { "name": "gone", "kind": "text" }]));
    scene.run_with_twin(15);
    assert_eq!(scene.kit("a"), json!({ "aim": [-94, 0, 0], "gone": "" }));
    let Transform { position, scale, .. } = scene.get("a");
    assert_eq!((position.x, scale.x), (-94.0, 1.75));
}

#[test]
fn a_tweened_platform_lifts_a_body() {
    let lift =
        with(block([0.0; 3], [4.0, 1.0, 4.0]), json!({ "RigidBody": { "type": "kinematic" } }));
    let mut scene = Scene::new(json!({ "a": lift, "crate": body("box", [0.0, 1.0, 0.0]) }));
    tween(
        &mut scene,
        "Transform",
        json!({ "position": [0, 2, 0] }),
        json!({ "seconds": 2, "ease": "inOutSine" }),
    );
    scene.run_with_twin(60);
    assert_near(scene.position("crate").y, 2.0, 0.02);
}

#[test]
fn a_tween_ends_with_its_entity_and_bad_ones_are_refused() {
    let mut scene = stage();
    for (target, to, code) in [
        ("Appearance", json!({ "visible": false }), "T0902"),
        ("Appearance", json!({ "opacity": 2 }), "T0203"),
        ("Transform", json!({ "positon": [0, 0, 0] }), "T0201"),
        ("Transform", json!({ "rotation": [null, 1, null, null] }), "T0202"),
        ("Transform", json!({}), "T0902"),
        ("Origin", json!({ "x": 1 }), "T0902"),
        ("Died", json!({}), "T0902"),
    ] {
        let order = order(&scene, target, to, json!({}));
        assert_eq!(&*scene.world.call("tweens.start", &order).unwrap_err().code, code, "{order}");
    }
    tween(&mut scene, "Health", json!({ "current": 1 }), json!({}));
    let id = tween(&mut scene, "Appearance", json!({ "opacity": 0 }), json!({}));
    scene.run(5);
    scene.destroy("a");
    assert_eq!(scene.call("tweens.find", id), Value::Null);
    assert_eq!(scene.collect::<TweenFinished>(60), []);
    assert_eq!(scene.problem_codes(), ["T0903".into()]);
}

#[test]
fn a_large_whole_number_arrives_exactly() {
    let mut scene = stage();
    scene.declare_kit(json!([{ "name": "score", "kind": "i32" }]));
    scene.set_kit("a", json!({ "score": 100_000_001 }));
    tween(&mut scene, "Kit", json!({ "score": 100_000_003 }), json!({}));
    scene.run_with_twin(30);
    assert_eq!(scene.kit("a")["score"], 100_000_002);
    scene.run(30);
    assert_eq!(scene.kit("a")["score"], 100_000_003);
}

#[test]
fn what_tweens_carry_is_bounded_also_after_a_restore() {
    let mut scene = stage();
    let options = json!({ "delay": 1, "group": "x".repeat(1 << 20) });
    let start = |scene: &mut Scene| {
        let order = order(scene, "Transform", json!({ "scale": [2, 2, 2] }), options.clone());
        scene.world.call("tweens.start", &order).err().map(|it| it.code)
    };
    assert!((0..65).all(|_| start(&mut scene).is_none()));
    let mut scene = scene.restored();
    assert_eq!(start(&mut scene), Some("T0904".into()));
    scene.call("tweens.cancel", json!({ "tween": 1 }));
    assert_eq!(start(&mut scene), None);
}
