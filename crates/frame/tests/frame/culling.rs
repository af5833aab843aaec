//! The spatial index against brute force, and what a pass keeps from frame to frame.

use trefoil_core::Camera;
use trefoil_core::prelude::*;
use trefoil_frame::*;

use crate::stage::{Dice, Stage, outside};

fn corners(pose: Transform) -> impl Iterator<Item = Vec3> {
    let side = |corner: u32, bit: u32| (corner >> bit & 1) as f32 - 0.5;
    (0..8).map(move |corner| pose.point(Vec3::from([0, 1, 2].map(|bit| side(corner, bit)))))
}

#[test]
fn culling_agrees_with_brute_force_while_things_come_move_rest_and_go() {
    let mut dice = Dice(7);
    let mut stage = Stage::empty();
    let camera = stage.spawn(Vec3::ZERO, Camera { far: 120.0, ..Camera::default() });
    let mut things: Vec<EntityId> = Vec::new();
    let mut drawn = 0;
    for round in 0..80 {
        things.retain(|&id| {
            match dice.roll() {
                ..-0.98 => stage.world.destroy(id),
                0.97.. => stage.world.insert(id, dice.transform()),
                0.94.. => stage.transform(id).position += dice.vector(),
                _ => {}
            }
            stage.world.is_alive(id)
        });
        while things.len() < 600 {
            things.push(stage.spawn(Vec3::ZERO, Shape::default()));
            stage.world.insert(things[things.len() - 1], dice.transform());
        }
        stage.world.insert(camera, dice.transform());

        let picture = stage.tick().draw(1.0);
        let view = picture.scenery.view;
        let mut found = 0;
        for &id in &things {
            let pose = stage.world.pose(id);
            if picture.of(id).is_some() {
                found += 1;
                assert!(picture.position(id).abs_diff_eq(pose.position, 1e-3), "round {round}");
                // A mover's sphere also has room for its last step, and the view for a small turn.
                let turn = 0.07 * pose.position.distance(view.eye);
                let slack = pose.scale.abs().max_element() * 0.87 + 4.0 + turn;
                assert!(outside(&view, pose.position) <= slack, "round {round}: {id:?} is far out");
            } else {
                let hidden = corners(pose).all(|corner| outside(&view, corner) > -1e-3);
                assert!(hidden, "round {round}: {id:?} is in view and was culled");
            }
        }
        assert_eq!(picture.view.len(), found, "round {round}: a thing is stale or drawn twice");
        drawn += found;
    }
    assert!(drawn > 500, "the cameras saw only {drawn} things");
}

#[test]
fn a_wandering_camera_misses_nothing_and_seldom_sends_anything() {
    let mut dice = Dice(5);
    let mut stage = Stage::empty();
    let camera = stage.spawn(Vec3::ZERO, Camera { far: 100.0, ..Camera::default() });
    let things: Vec<_> = (0..800).map(|_| stage.spawn(Vec3::ZERO, Shape::default())).collect();
    things.iter().for_each(|&id| stage.world.insert(id, dice.transform()));
    let mut sent = 0;
    for frame in 0..300 {
        let pose = stage.transform(camera);
        pose.rotation *= Quat::from_scaled_axis(dice.vector() * 0.01 + Vec3::Y * 0.004);
        pose.position += pose.rotation * Vec3::NEG_Z * 0.1;
        let picture = stage.tick().draw(1.0);
        sent += usize::from(picture.changed_clusters > 0);
        for &id in things.iter().filter(|&&id| picture.of(id).is_none()) {
            let is_out = |corner| outside(&picture.scenery.view, corner) > 0.0;
            assert!(corners(stage.world.pose(id)).all(is_out), "frame {frame} lacks {id:?}");
        }
    }
    assert!((15..75).contains(&sent), "{sent} frames sent clusters");
}

#[test]
fn a_mover_or_a_new_colour_sends_none_of_the_things_at_rest() {
    let mut stage = Stage::new();
    let [mover, flasher, _] = [-2.0, 0.0, 2.0].map(|x| stage.cube(x, 0.0, -10.0));
    stage.tick().transform(mover).position.y += 0.1;
    assert_eq!(stage.tick().draw(1.0).changed_clusters, 3);
    stage.transform(mover).position.y += 0.1;
    stage.world.insert(flasher, Appearance { tint: Color(0xff0000), ..Appearance::default() });
    let picture = stage.tick().draw(1.0);
    assert_eq!((picture.view.len(), picture.changed_clusters), (3, 1));
}

#[test]
fn a_plain_frame_has_everything() {
    let mut stage = Stage::new();
    let behind = stage.cube(0.0, 0.0, 30.0);
    for is_plain in [false, true, false] {
        stage.framer.set_plain(is_plain);
        assert_eq!(stage.tick().draw(1.0).of(behind).is_some(), is_plain);
    }
}
