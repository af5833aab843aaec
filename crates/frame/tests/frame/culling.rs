//! The spatial index against brute force, and the shadow pass.

use trefoil_core::Camera;
use trefoil_core::glam::EulerRot;
use trefoil_core::prelude::*;
use trefoil_frame::*;

use crate::stage::{ASPECT, Stage};

/// A seeded generator.
struct Dice(u64);

impl Dice {
    /// From -1 to 1.
    fn roll(&mut self) -> f32 {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (self.0 >> 40) as f32 / (1 << 23) as f32 - 1.0
    }

    fn vector(&mut self) -> Vec3 {
        Vec3::new(self.roll(), self.roll(), self.roll())
    }

    fn transform(&mut self) -> Transform {
        let [yaw, pitch, roll] = (self.vector() * 3.0).to_array();
        Transform {
            position: self.vector() * Vec3::new(150.0, 20.0, 150.0),
            rotation: Quat::from_euler(EulerRot::YXZ, yaw, pitch, roll),
            scale: self.vector() * 4.0,
        }
    }
}

/// How far a point is outside the farthest plane of the frustum; negative inside.
fn outside(view: &View, point: Vec3) -> f32 {
    let local = Quat::from_array(view.rotation).inverse() * (point - view.eye);
    let depth = -local.z;
    let up = (view.fov_degrees / 2.0).to_radians().tan();
    let side = |offset: f32, slope: f32| (offset.abs() - depth * slope) / slope.hypot(1.0);
    side(local.x, up * ASPECT).max(side(local.y, up)).max(view.near - depth).max(depth - view.far)
}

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
                // A mover's sphere also has room for its last step.
                let slack = pose.scale.abs().max_element() * 0.87 + 4.0;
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
fn every_shadow_that_falls_in_the_near_view_has_its_caster() {
    let mut dice = Dice(11);
    let mut stage = Stage::empty();
    let camera = stage.spawn(Vec3::ZERO, Camera::default());
    let sun = stage.spawn(Vec3::ZERO, Sun::default());
    let things: Vec<_> =
        (0..300).map(|_| stage.spawn(dice.vector() * 60.0, Shape::default())).collect();
    let mut checked = 0;
    for _ in 0..20 {
        stage.world.insert(camera, Transform { position: Vec3::ZERO, ..dice.transform() });
        let (elevation_degrees, azimuth_degrees) = (dice.roll() * 90.0, dice.roll() * 180.0);
        stage.world.insert(sun, Sun { elevation_degrees, azimuth_degrees, ..Sun::default() });
        let picture = stage.tick().draw(1.0);
        let Scenery { view, to_sun, shadow, .. } = picture.scenery;
        for &id in &things {
            let position = stage.world.pose(id).position;
            let matters = (0..100).map(|metres| position - to_sun * metres as f32).any(|point| {
                outside(&view, point) < 0.0 && point.distance(shadow.centre) < shadow.radius
            });
            checked += usize::from(matters);
            assert!(!matters || picture.casts_shadow(id), "{id:?} at {position} casts no shadow");
        }
        assert!(picture.shadow.len() < things.len() / 2);
    }
    assert!(checked > 100, "only {checked} shadows fell in view");
}

#[test]
fn shadows_are_culled_apart_from_the_view() {
    let mut stage = Stage::new();
    stage.spawn(Vec3::ZERO, Sun { elevation_degrees: 90.0, ..Sun::default() });
    let overhead = stage.cube(0.0, 50.0, -10.0);
    let underfoot = stage.cube(0.0, -50.0, -10.0);
    let distant = stage.cube(0.0, 0.0, -200.0);
    let picture = stage.tick().draw(1.0);
    let passes = |id| (picture.of(id).is_some(), picture.casts_shadow(id));
    assert_eq!(passes(overhead), (false, true));
    assert_eq!(passes(underfoot), (false, false));
    assert_eq!(passes(distant), (true, false));
}

#[test]
fn the_shadow_map_moves_by_whole_texels_and_keeps_its_size() {
    let mut dice = Dice(3);
    let mut stage = Stage::empty();
    let camera = stage.spawn(Vec3::ZERO, Camera::default());
    let first = stage.tick().draw(1.0).shadow_box;
    for _ in 0..20 {
        stage.world.insert(camera, dice.transform());
        let Scenery { shadow, to_sun, .. } = stage.tick().draw(1.0).scenery;
        assert_eq!((shadow.radius, shadow.up), (first.radius, first.up));
        for axis in [shadow.up, shadow.up.cross(to_sun)] {
            let metres = (shadow.centre - first.centre).dot(axis);
            let texels = metres / (2.0 * shadow.radius) * SHADOW_MAP_TEXELS as f32;
            assert!((texels - texels.round()).abs() < 0.01, "it moved by {texels} texels");
        }
    }
}
