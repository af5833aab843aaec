//! Cuts, blends and shakes.

use serde_json::{Value, json};
use trefoil_core::CameraShot;
use trefoil_core::glam::IVec3;
use trefoil_core::prelude::*;

use crate::scene::*;

/// "a" at the origin is seen through; "b" is orthographic, 60 m to its right.
fn studio() -> Scene {
    let flat = json!({ "projection": "orthographic", "priority": -1, "blendSeconds": 1, "blendEase": "linear" });
    let mut scene = Scene::new(json!({
        "a": { "Transform": {}, "Camera": {} },
        "b": { "Transform": { "position": [60, 0, 0] }, "Camera": flat },
    }));
    scene.run(1);
    scene
}

impl Scene {
    fn shot(&self) -> CameraShot {
        CameraShot::shown(&self.world).unwrap()
    }

    fn change(&mut self, camera: Option<&str>, seconds: f32) {
        let camera = camera.map(|id| self.id(id).0);
        let change = json!({ "camera": camera, "seconds": seconds, "ease": "linear" });
        self.world.call("camera.change", &change).unwrap();
    }

    fn shake(&mut self, shake: Value) {
        self.world.call("camera.shake", &shake).unwrap();
    }

    /// Runs, and gives the position of each tick's shot.
    fn path(&mut self, ticks: u32) -> Vec<Vec3> {
        let step = |_| {
            self.run(1);
            self.shot().position
        };
        (0..ticks).map(step).collect()
    }
}

#[test]
fn a_choice_outranks_priorities_until_it_is_handed_back_or_destroyed() {
    let mut scene = studio();
    scene.change(Some("b"), 0.0);
    assert_eq!(scene.path(1), [Vec3::X * 60.0]);
    scene.change(None, 0.0);
    assert_eq!(scene.path(1), [Vec3::ZERO]);
    scene.change(Some("b"), 0.0);
    scene.run(1);
    scene.destroy("b");
    assert_eq!(scene.path(1), [Vec3::ZERO]);
}

#[test]
fn a_camera_that_wins_by_priority_is_blended_to_from_one_that_moves_on() {
    let mut scene = studio();
    scene.edit::<trefoil_core::Camera>("b").priority = 1;
    assert_near(scene.path(15)[14].x, 15.0, 1e-4);
    scene.edit::<Transform>("a").position.y = 8.0;
    assert_eq!(scene.path(15)[14], Vec3::new(30.0, 4.0, 0.0));
    scene.run(31);
    assert_eq!(Some(scene.shot()), CameraShot::through(&scene.world, scene.id("b")));
}

#[test]
fn a_blend_is_taken_over_from_where_it_stands_and_not_restarted_by_asking_again() {
    let mut scene = studio();
    for _ in 0..30 {
        scene.change(Some("b"), 1.0);
        scene.run(1);
    }
    scene.change(Some("a"), 0.5);
    for (tick, position) in scene.path(30).into_iter().enumerate() {
        assert_near(position.x, 29.0 - tick as f32, 1e-4);
    }
}

#[test]
fn a_point_crosses_the_picture_smoothly_between_projections_and_lies_on_its_ray() {
    let mut scene = studio();
    scene.edit::<Transform>("b").position = Vec3::new(1.0, 2.0, 3.0);
    scene.edit::<Transform>("b").rotation = Quat::from_rotation_y(0.3);
    let point = Vec3::new(-3.0, 4.0, -15.0);
    let mut before = scene.shot().project(point, 2.0).unwrap().truncate();
    scene.change(Some("b"), 1.0);
    for _ in 0..62 {
        scene.run(1);
        let now = scene.shot().project(point, 2.0).unwrap().truncate();
        assert!(now.distance(std::mem::replace(&mut before, now)) < 0.015);
        let (origin, direction) = scene.shot().ray(now, 2.0);
        assert!((point - origin).cross(direction).length() < 1e-4);
    }
}

#[test]
fn shakes_add_up_die_away_and_leave_the_camera_alone() {
    let shaken = |times| {
        let mut scene = studio();
        (0..times).for_each(|_| scene.shake(json!({ "strength": 0.5, "seconds": 1 })));
        let path = scene.path(60);
        assert_eq!(scene.position("a"), Vec3::ZERO);
        path
    };
    let reach = |path: &[Vec3]| path.iter().map(|it| it.length()).fold(0.0, f32::max);
    let once = shaken(1);
    assert!((0.4..=0.5).contains(&reach(&once[..10])) && reach(&once[50..]) < 0.02);
    assert_eq!(once[59], Vec3::ZERO);
    assert_eq!(shaken(2)[3], once[3] * 2.0);
    assert_eq!(shaken(100), shaken(32));
}

#[test]
fn a_blend_and_a_shake_survive_a_snapshot_and_a_shift_of_the_origin() {
    let mut scene = studio();
    scene.change(Some("b"), 1.0);
    scene.run(10);
    scene.change(None, 1.0);
    scene.shake(json!({ "degrees": 2, "seconds": 2 }));
    scene.run(10);
    let (mut restored, mut shifted) = (scene.restored(), scene.restored());
    shifted.world.shift_origin(IVec3::Z * 100);
    let path = scene.path(70);
    assert_eq!(restored.path(70), path);
    assert_eq!(restored.world.hash(), scene.world.hash());
    for (moved, stayed) in shifted.path(70).into_iter().zip(path) {
        assert!((moved + Vec3::Z * 100.0).abs_diff_eq(stayed, 1e-4));
    }
}

#[test]
fn no_blend_or_shake_reaches_into_the_next_level() {
    let mut scene = studio();
    scene.shake(json!({ "seconds": 5 }));
    scene.run(5);
    scene.destroy("a");
    scene.world.end_level();
    assert_eq!(scene.path(2), [Vec3::X * 60.0; 2]);
}
