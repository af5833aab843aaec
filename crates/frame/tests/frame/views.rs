//! Which camera a frame is seen through.

use trefoil_core::glam::IVec3;
use trefoil_core::prelude::*;
use trefoil_core::{Camera, Projection};
use trefoil_frame::*;

use crate::stage::{PlayerInput, Stage, assert_near};

#[test]
fn the_first_camera_of_the_highest_priority_is_drawn_and_interpolated() {
    let mut stage = Stage::new();
    let urgent = Camera { priority: 1, ..Camera::default() };
    let first = stage.spawn(Vec3::X, urgent);
    stage.spawn(Vec3::Y, urgent);
    stage.tick().transform(first).position.x = 3.0;
    assert_near(stage.tick().draw(0.5).scenery.view.eye, [2.0, 0.0, 0.0]);
    stage.world.destroy(first);
    assert_near(stage.tick().draw(0.5).scenery.view.eye, [0.0, 1.0, 0.0]);
}

#[test]
fn with_no_camera_the_view_follows_the_player_who_gets_a_figure() {
    let mut stage = Stage::empty();
    let player = stage.spawn(Vec3::new(100.0, 5.0, 0.0), PlayerInput::default());
    let before = stage.tick().draw(1.0);
    assert!(before.of(player).is_some());
    assert_eq!(stage.sources, [MeshSource::StandIn]);

    stage.transform(player).position.z = -1.0;
    let after = stage.tick().draw(1.0).scenery.view;
    assert_near(after.eye - before.scenery.view.eye, [0.0, 0.0, -1.0]);
    assert!(after.forward().x == 0.0 && after.forward().z < 0.0);

    // A first-person game must not find a figure in its face.
    stage.spawn(Vec3::new(100.0, 5.0, 10.0), Camera::default());
    assert!(stage.tick().draw(1.0).view.is_empty());
}

#[test]
fn with_no_player_either_the_view_takes_in_the_level_and_holds_still() {
    let mut stage = Stage::empty();
    assert!(stage.draw(1.0).scenery.view.eye.is_finite());
    let ends = [stage.cube(-900.0, 0.0, 40.0), stage.cube(300.0, 80.0, -700.0)];
    let picture = stage.tick().draw(1.0);
    assert!(ends.iter().all(|&id| picture.of(id).is_some()));
    stage.cube(5000.0, 0.0, 0.0);
    assert_eq!(stage.tick().draw(1.0).scenery.view, picture.scenery.view);
}

#[test]
fn an_overview_follows_the_origin_and_takes_in_each_new_level() {
    let mut stage = Stage::empty();
    let cube = stage.cube(0.0, 0.0, 0.0);
    stage.tick().draw(1.0);
    stage.world.shift_origin(IVec3::new(100, 0, 0));
    assert!(stage.tick().draw(1.0).of(cube).is_some());

    let far = stage.cube(5000.0, 0.0, 0.0);
    stage.load_level(&[far]);
    assert!(stage.draw(1.0).of(far).is_some());
}

fn orthographic() -> Camera {
    Camera { projection: Projection::Orthographic.into(), ..Camera::default() }
}

#[test]
fn an_orthographic_camera_sees_a_box_that_is_wide_enough() {
    let mut stage = Stage::empty();
    let camera = stage.spawn(Vec3::ZERO, orthographic());
    let cubes = [(8.5, 5.0, -1.0), (8.5, 5.0, -400.0), (0.0, 8.5, -400.0), (12.5, 0.0, -9.0)]
        .map(|(x, y, z)| stage.cube(x, y, z));
    let picture = stage.tick().draw(1.0);
    assert_eq!(cubes.map(|id| picture.of(id).is_some()), [true, true, false, false]);

    stage.world.insert(camera, Camera { min_view_width: 32.0, ..orthographic() });
    let picture = stage.tick().draw(1.0);
    assert!((picture.scenery.view.height - 18.0).abs() < 1e-4);
    assert!(cubes.iter().all(|&id| picture.of(id).is_some()));
}

#[test]
fn an_orthographic_camera_has_shadows_however_far_back_it_stands() {
    let mut stage = Stage::empty();
    stage.spawn(Vec3::Z * 300.0, orthographic());
    let cube = stage.cube(4.0, 2.0, 0.0);
    let picture = stage.tick().draw(1.0);
    assert!(picture.casts_shadow(cube));
    let Cascade { focus, focus_radius, .. } = picture.shadows.cascades[0];
    assert!(picture.shadows.count == 1 && focus.length() < 0.1 && focus_radius < 40.0);
}

#[test]
fn a_shift_of_the_origin_moves_neither_the_picture_nor_the_shadows() {
    let mut stage = Stage::empty();
    let camera = stage.spawn(Vec3::ZERO, Camera::default());
    stage.tick().transform(camera).position.z = -1.0;
    let before = stage.tick().draw(1.0);
    stage.transform(camera).position.z = -2.0;
    stage.world.shift_origin([0, 0, -64].into());
    let after = stage.tick().draw(0.0);
    assert_near(after.scenery.view.eye - before.scenery.view.eye, [0.0, 0.0, 64.0]);
    let [before, after] = [before, after].map(|picture| picture.shadows.cascades[0].centre);
    assert_near(after - before, [0.0, 0.0, 64.0]);
}
