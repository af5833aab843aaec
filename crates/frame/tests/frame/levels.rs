//! The choice of a level of detail, and the fade to it.

use trefoil_core::prelude::*;
use trefoil_core::{Camera, Projection};

use crate::stage::{SHADOW, Stage, VIEW};

/// The level at which the only thing is drawn once any fade is over. Its shadow must agree.
fn level(stage: &mut Stage) -> u32 {
    stage.tick().draw(1.0);
    let picture = stage.settle().draw(1.0);
    let level = picture.batches[VIEW as usize][0].first_triangle;
    assert!(picture.batches[SHADOW as usize].iter().all(|it| it.first_triangle == level));
    assert!(picture.overlays.is_empty());
    level
}

#[test]
fn a_thing_gets_coarser_with_distance_and_finer_with_size() {
    let mut stage = Stage::new();
    stage.coarser = 3;
    let cube = stage.cube(0.0, 0.0, -1.0);
    // Its sphere spans 1.66 heights of the picture at one metre.
    for (distance, expected) in
        [(2.0, 0), (6.0, 0), (7.5, 1), (16.0, 1), (19.0, 2), (47.0, 3), (400.0, 3)]
    {
        stage.transform(cube).position.z = -distance;
        assert_eq!(level(&mut stage), expected, "at {distance} m");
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

#[test]
fn a_thing_near_a_limit_keeps_the_level_that_it_has() {
    let mut stage = Stage::new();
    stage.coarser = 1;
    let cube = stage.cube(0.0, 0.0, -5.0);
    // The limit is at 6.65 m.
    for (distance, expected) in [(5.0, 0), (7.1, 0), (7.5, 1), (6.2, 1), (5.9, 0)] {
        stage.transform(cube).position.z = -distance;
        assert_eq!(level(&mut stage), expected, "at {distance} m");
    }
}

#[test]
fn the_bias_applies_at_once_in_a_paused_game() {
    let mut stage = Stage::new();
    stage.coarser = 2;
    stage.cube(0.0, 0.0, -10.0);
    stage.tick();
    for (bias, expected) in [(1.0, 1), (2.0, 2), (0.0, 0)] {
        stage.framer.fidelity.lod_bias = bias;
        let level = stage.draw(1.0).batches[VIEW as usize][0].first_triangle;
        assert_eq!(level, expected, "with a bias of {bias}");
    }
}

#[test]
fn a_new_level_fades_in_over_the_old_and_a_cut_does_not() {
    let mut stage = Stage::empty();
    stage.coarser = 1;
    let camera = stage.spawn(Vec3::Z * 4.0, Camera::default());
    stage.cube(0.0, 0.0, 0.0);
    let mut shares = Vec::new();
    for _ in 0..60 {
        stage.transform(camera).position.z += 0.25;
        let picture = stage.tick().draw(1.0);
        let [solid] = picture.batches[VIEW as usize][..] else { panic!("no one solid level") };
        // How far the picture has gone from level 0 to level 1. Half way, it has both in full.
        shares.push(match (solid.first_triangle, &picture.overlays[..]) {
            (level, []) => level as f32,
            (0, [(1, opacity)]) => opacity / 2.0,
            (1, [(0, opacity)]) => 1.0 - opacity / 2.0,
            other => panic!("{other:?}"),
        });
    }
    assert_eq!((shares[0], shares[59]), (0.0, 1.0));
    assert!(shares.windows(2).all(|it| (0.0..0.08).contains(&(it[1] - it[0]))), "{shares:?}");

    stage.transform(camera).position.z = 4.0;
    let picture = stage.tick().draw(1.0);
    assert_eq!((picture.batches[VIEW as usize][0].first_triangle, picture.overlays.len()), (0, 0));
}
