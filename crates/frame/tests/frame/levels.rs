//! The choice of a level of detail.

use trefoil_core::prelude::*;
use trefoil_core::{Camera, Projection};

use crate::stage::{SHADOW, Stage, VIEW};

/// The level at which the only thing is drawn. Its shadow, if it has one, must agree.
fn level(stage: &mut Stage) -> u32 {
    let batches = stage.tick().draw(1.0).batches;
    let level = batches[VIEW as usize][0].first_triangle;
    assert!(batches[SHADOW as usize].iter().all(|cluster| cluster.first_triangle == level));
    level
}

#[test]
fn a_thing_gets_coarser_with_distance_and_finer_with_size() {
    let mut stage = Stage::new();
    stage.coarser = 3;
    let cube = stage.cube(0.0, 0.0, -1.0);
    // Its sphere spans 1.66 heights of the picture at one metre.
    for (distance, expected) in
        [(2.0, 0), (6.0, 0), (7.0, 1), (16.0, 1), (17.0, 2), (43.0, 3), (400.0, 3)]
    {
        stage.transform(cube).position.z = -distance;
        assert_eq!(level(&mut stage), expected, "at {distance} m");
        assert_eq!(level(stage.settle()), expected, "at rest at {distance} m");
    }
    stage.transform(cube).scale = Vec3::splat(-100.0);
    assert_eq!(level(&mut stage), 0);
}

#[test]
fn an_orthographic_view_goes_by_its_height_alone() {
    let mut stage = Stage::empty();
    stage.coarser = 2;
    let flat = Camera { projection: Projection::Orthographic.into(), ..Camera::default() };
    let camera = stage.spawn(Vec3::ZERO, flat);
    let cube = stage.cube(0.0, 0.0, -1.0);
    for (view_height, expected) in [(6.0, 0), (8.0, 1), (100.0, 2)] {
        stage.world.insert(camera, Camera { view_height, ..flat });
        for distance in [2.0, 300.0] {
            stage.transform(cube).position.z = -distance;
            assert_eq!(level(&mut stage), expected, "{view_height} m high, at {distance} m");
        }
    }
}
