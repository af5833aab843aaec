//! Which camera a frame is seen through.

use trefoil_core::Camera;
use trefoil_core::prelude::*;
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
