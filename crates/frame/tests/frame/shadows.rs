//! The sun's cascades: what they have, where they lie, and when they are drawn.

use trefoil_core::Camera;
use trefoil_core::prelude::*;
use trefoil_frame::*;

use crate::stage::{Dice, Stage, outside};

#[test]
fn every_shadow_that_falls_in_the_near_view_has_its_caster() {
    let mut dice = Dice(11);
    let mut stage = Stage::empty();
    let camera = stage.spawn(Vec3::ZERO, Camera::default());
    let sun = stage.spawn(Vec3::ZERO, Sun::default());
    let things: Vec<_> =
        (0..300).map(|_| stage.spawn(dice.vector() * 60.0, Shape::default())).collect();
    let mut checked = 0;
    for frame in 0..200 {
        if frame % 40 == 0 {
            let (elevation_degrees, azimuth_degrees) = (dice.roll() * 90.0, dice.roll() * 180.0);
            stage.world.insert(sun, Sun { elevation_degrees, azimuth_degrees, ..Sun::default() });
        }
        stage.world.get_mut::<Sun>(sun).unwrap().azimuth_degrees += 0.05;
        stage.transform(camera).rotation *= Quat::from_scaled_axis(dice.vector() * 0.1);
        // For half of the time some things move, and the rest are then culled by the view too.
        for &id in things.iter().take(if frame % 100 < 50 { 60 } else { 0 }) {
            stage.transform(id).position += dice.vector() * 0.2;
        }
        let picture = stage.tick().draw(1.0);
        let Scenery { view, to_sun, .. } = picture.scenery;
        let Cascade { focus, focus_radius, .. } = picture.shadows.cascades[1];
        for &id in &things {
            let position = stage.world.pose(id).position;
            let mut shadow = (0..25).map(|step| position - to_sun * (4 * step) as f32);
            if shadow
                .any(|point| point.distance(focus) < focus_radius && outside(&view, point) < 0.0)
            {
                let is_there = |(pose, _): &(Pose, Look)| pose.position.distance(position) < 1e-3;
                assert!(picture.shadow.iter().any(is_there), "frame {frame} lacks {id:?}");
                checked += 1;
            }
        }
        assert!(picture.shadow.len() < things.len() * 2 / 3);
    }
    assert!(checked > 1000, "only {checked} shadows fell in view");
}

#[test]
fn shadows_are_culled_apart_from_the_view() {
    let mut stage = Stage::new();
    stage.spawn(Vec3::ZERO, Sun { elevation_degrees: 90.0, ..Sun::default() });
    let [overhead, underfoot, distant] =
        [(50.0, -10.0), (-50.0, -10.0), (0.0, -200.0)].map(|(y, z)| stage.cube(0.0, y, z));
    stage.tick().transform(overhead).position.x += 0.1;
    stage.transform(underfoot).position.x += 0.1;
    let picture = stage.tick().draw(1.0);
    let passes = |id| (picture.of(id).is_some(), picture.casts_shadow(id));
    assert_eq!(passes(overhead), (false, true));
    assert_eq!(passes(underfoot), (false, false));
    assert_eq!(passes(distant), (true, false));
}

#[test]
fn maps_move_by_whole_texels_keep_their_size_and_cover_their_focus() {
    let mut dice = Dice(3);
    let mut stage = Stage::empty();
    stage.framer.fidelity.cascades = 4;
    let camera = stage.spawn(Vec3::ZERO, Camera::default());
    let first = stage.tick().draw(1.0).shadows;
    assert!(first.cascades.is_sorted_by(|finer, wider| finer.radius * 1.5 < wider.radius));
    for _ in 0..200 {
        let pose = stage.transform(camera);
        pose.position += dice.vector() * 0.5;
        pose.rotation *= Quat::from_scaled_axis(dice.vector() * 0.1);
        for (now, then) in stage.tick().draw(1.0).shadows.cascades.iter().zip(&first.cascades) {
            assert_eq!(now.radius, then.radius);
            assert!(now.centre.distance(now.focus) + now.focus_radius < now.radius);
            for axis in [first.right, first.up] {
                let texels = (now.centre - then.centre).dot(axis) / (2.0 * now.radius) * 2048.0;
                assert!((texels - texels.round()).abs() < 0.01, "it moved by {texels} texels");
            }
        }
    }
}

#[test]
fn a_map_is_drawn_only_when_something_in_it_has_changed() {
    let mut stage = Stage::empty();
    let camera = stage.spawn(Vec3::ZERO, Camera::default());
    let sun = stage.spawn(Vec3::ZERO, Sun { elevation_degrees: 90.0, ..Sun::default() });
    let [near, far, beyond] = [-5.0, -45.0, -150.0].map(|z| stage.cube(0.0, 0.0, z));
    let redrawn = |stage: &mut Stage| stage.tick().draw(1.0).redrawn();
    assert_eq!(redrawn(&mut stage), [true, true]);
    assert_eq!(redrawn(&mut stage), [false, false]);

    stage.transform(camera).position.x += 0.5;
    stage.transform(beyond).position.x += 1.0;
    stage.world.insert(near, Appearance { tint: Color(0xff0000), ..Appearance::default() });
    assert_eq!(redrawn(&mut stage), [false, false]);
    stage.transform(camera).position.x += 2.0;
    assert_eq!(redrawn(&mut stage), [true, false]);

    stage.transform(far).position.x += 1.0;
    assert_eq!(redrawn(&mut stage), [false, true]);
    assert_eq!(stage.draw(1.0).redrawn(), [false, false], "a paused game");
    assert_eq!(stage.draw(0.5).redrawn(), [false, true]);
    assert_eq!(redrawn(stage.settle()), [false, true]);
    assert_eq!(redrawn(&mut stage), [false, false]);

    stage.world.destroy(near);
    assert_eq!(redrawn(&mut stage), [true, true]);
    stage.world.insert(sun, Sun { elevation_degrees: 89.9, ..Sun::default() });
    assert_eq!(redrawn(&mut stage), [true, true]);
}

#[test]
fn a_slow_sun_turns_the_grid_of_texels_about_the_view() {
    let mut stage = Stage::empty();
    stage.spawn(Vec3::new(900.0, 0.0, -700.0), Camera::default());
    let sun = stage.spawn(Vec3::ZERO, Sun::default());
    let first = stage.tick().draw(1.0).shadows.cascades.map(|it| it.centre);
    for _ in 0..50 {
        stage.world.get_mut::<Sun>(sun).unwrap().azimuth_degrees += 0.01;
        assert_eq!(stage.tick().draw(1.0).shadows.cascades.map(|it| it.centre), first);
    }
}

#[test]
fn fidelity_applies_from_the_next_frame() {
    let mut stage = Stage::new();
    let cube = stage.cube(0.0, 0.0, -10.0);
    for (cascades, shadow_texels) in [(2, 2048), (0, 2048), (2, 2048), (2, 1024), (1, 1024)] {
        stage.framer.fidelity = Fidelity { cascades, shadow_texels, ..Fidelity::default() };
        let picture = stage.tick().draw(1.0);
        assert_eq!(picture.redrawn(), vec![true; cascades as usize]);
        assert_eq!(picture.casts_shadow(cube), cascades > 0);
    }
}
