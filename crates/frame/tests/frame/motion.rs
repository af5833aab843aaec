//! Frames between ticks.

use trefoil_core::Camera;
use trefoil_core::glam::IVec3;
use trefoil_core::prelude::*;
use trefoil_frame::*;

use crate::stage::{Picture, Stage, assert_near};

#[test]
fn a_frame_falls_between_the_last_two_ticks() {
    let mut stage = Stage::new();
    let cube = stage.cube(0.0, 0.0, -10.0);
    stage.tick();
    *stage.transform(cube) = Transform {
        position: Vec3::new(2.0, 0.0, -10.0),
        // The long way round, as far as the quaternion's sign says.
        rotation: -Quat::from_rotation_y(1.0),
        scale: Vec3::splat(3.0),
    };
    stage.tick();
    assert_near(stage.draw(0.0).position(cube), [0.0, 0.0, -10.0]);
    assert_near(stage.draw(1.0).position(cube), [2.0, 0.0, -10.0]);
    let (pose, _) = *stage.draw(0.5).of(cube).unwrap();
    assert_near(pose.position, [1.0, 0.0, -10.0]);
    assert_near(pose.scale, [2.0; 3]);
    assert!(Quat::from_array(pose.rotation).angle_between(Quat::from_rotation_y(0.5)) < 1e-2);

    // Once it has stopped, it does not replay its last step.
    assert_near(stage.tick().draw(0.0).position(cube), [2.0, 0.0, -10.0]);
    assert_near(stage.settle().draw(0.0).position(cube), [2.0, 0.0, -10.0]);
}

#[test]
fn a_spawn_in_a_reused_slot_does_not_smear() {
    let mut stage = Stage::new();
    let old = stage.cube(0.0, 0.0, -10.0);
    stage.tick().transform(old).position.x = 1.0;
    stage.tick().world.destroy(old);
    let new = stage.cube(2.0, 0.0, -10.0);
    assert_eq!(new.slot(), old.slot());
    assert_near(stage.tick().draw(0.0).position(new), [2.0, 0.0, -10.0]);
}

#[test]
fn a_teleport_or_a_flip_does_not_smear() {
    let mut stage = Stage::new();
    let (leaper, flipper) = (stage.cube(0.0, 0.0, -10.0), stage.cube(0.0, 0.0, -10.0));
    stage.tick().transform(leaper).position.z = -30.0;
    stage.transform(flipper).scale.x = -1.0;
    let picture = stage.tick().draw(0.5);
    assert_near(picture.position(leaper), [0.0, 0.0, -30.0]);
    assert_near(picture.of(flipper).unwrap().0.scale, [-1.0, 1.0, 1.0]);
}

#[test]
fn a_thing_that_is_leaving_the_view_is_drawn_until_it_has_left() {
    let mut stage = Stage::new();
    let cube = stage.cube(1.0, 0.0, -1.5);
    stage.tick().transform(cube).position.x = 4.5;
    assert!(stage.tick().draw(0.0).of(cube).is_some());
    stage.transform(cube).position.x = 8.0;
    assert!(stage.settle().draw(0.0).of(cube).is_none());
}

#[test]
fn descendants_follow_their_ancestor() {
    let mut stage = Stage::new();
    let root = stage.spawn(Vec3::new(0.0, 0.0, -10.0), Appearance::default());
    let (child, grandchild) = (stage.cube(1.0, 0.0, 0.0), stage.cube(0.0, 1.0, 0.0));
    stage.world.set_parent(child, Some(root)).unwrap();
    stage.world.set_parent(grandchild, Some(child)).unwrap();
    assert_near(stage.tick().draw(0.0).position(grandchild), [1.0, 1.0, -10.0]);

    stage.transform(root).position.z = -12.0;
    assert_near(stage.tick().draw(0.5).position(grandchild), [1.0, 1.0, -11.0]);

    stage.world.set_parent(grandchild, Some(root)).unwrap();
    assert_near(stage.tick().draw(1.0).position(grandchild), [0.0, 1.0, -12.0]);
}

/// Twin worlds, of which one shifts its origin, must look alike from their cameras in every frame.
#[test]
fn a_shift_of_the_origin_shows_no_jump_and_no_smear() {
    // Under the length of a teleport, and far over it.
    for shift in [IVec3::new(1, 0, -2), IVec3::new(300, -40, -500)] {
        let mut twins = [(); 2].map(|()| {
            let mut stage = Stage::empty();
            let camera = stage.spawn(Vec3::ZERO, Camera::default());
            let [resting, mover, stopper] = [-2.0, 0.0, 2.0].map(|x| stage.cube(x, 0.0, -20.0));
            let children = [resting, mover].map(|parent| {
                let child = stage.cube(0.0, 1.5, 0.0);
                stage.world.set_parent(child, Some(parent)).unwrap();
                child
            });
            stage.tick();
            (stage, [camera, mover, stopper, resting, children[0], children[1]])
        });
        for tick in 0..60 {
            let [plain, shifted] = [0, 1].map(|twin| {
                let (stage, ids) = &mut twins[twin];
                for &id in &ids[..if tick < 5 { 3 } else { 2 }] {
                    stage.transform(id).position.z -= 0.125;
                }
                if twin == 1 && [4, 5, 50].contains(&tick) {
                    stage.world.shift_origin(shift);
                }
                stage.tick();
                [0.0, 0.5, 1.0].map(|alpha| {
                    let picture = stage.draw(alpha);
                    let seen = |&id| picture.position(id) - picture.scenery.view.eye;
                    ids[1..].iter().map(seen).collect::<Vec<_>>()
                })
            });
            assert_eq!(shifted, plain, "tick {tick}, shifted by {shift}");
        }
    }
}

#[test]
fn what_is_kept_from_a_shifted_level_is_drawn_where_it_is() {
    let mut stage = Stage::empty();
    let kept = [stage.spawn(Vec3::ZERO, Camera::default()), stage.cube(0.0, 0.0, -10.0)];
    stage.tick().world.shift_origin(IVec3::new(100, 0, 0));
    stage.tick().load_level(&kept);
    assert_near(stage.draw(0.5).position(kept[1]), [-100.0, 0.0, -10.0]);
}

#[test]
fn things_at_rest_and_movers_out_of_sight_upload_nothing() {
    let mut stage = Stage::new();
    let (seen, unseen) = (stage.cube(0.0, 0.0, -10.0), stage.cube(0.0, 0.0, 300.0));
    assert!(stage.tick().draw(1.0).changed_pages > 0);
    stage.transform(unseen).position.x = 1.0;
    let sent = |picture: Picture| (picture.changed_pages, picture.palettes.len());
    assert_eq!(sent(stage.tick().draw(1.0)), (0, 0));
    stage.transform(seen).position.x = 1.0;
    assert_eq!(sent(stage.tick().draw(1.0)), (0, PALETTE_LINE_TEXELS));
    assert_eq!(sent(stage.settle().draw(1.0)), (1, 0));
    assert_eq!(stage.tick().draw(1.0).changed_pages, 0);
}

#[test]
fn movers_spill_over_pages() {
    let mut stage = Stage::new();
    let cubes: Vec<_> = (0..PAGE_ROWS - 100).map(|_| stage.cube(0.0, 0.0, -10.0)).collect();
    stage.tick().draw(1.0);
    for &cube in &cubes {
        stage.transform(cube).position.x = 1.0;
    }
    let picture = stage.tick().draw(1.0);
    assert_eq!(picture.view.len(), cubes.len());
    assert!(picture.view.iter().all(|(pose, _)| pose.position.x == 1.0));
}
