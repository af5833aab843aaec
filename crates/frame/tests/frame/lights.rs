//! The sun and the lamps.

use trefoil_core::prelude::*;
use trefoil_frame::*;

use crate::stage::{Stage, assert_near};

#[test]
fn a_frame_has_the_nearest_lamps_that_reach_the_view() {
    let mut stage = Stage::new();
    let short = PointLight { range: 1.0, ..PointLight::default() };
    stage.spawn(Vec3::new(0.0, 0.0, 2.0), short);
    stage.spawn(Vec3::new(0.0, 0.0, -2.0), PointLight { intensity: 0.0, ..short });
    stage.spawn(Vec3::new(0.0, 0.0, 3.0), PointLight::default());
    for metres in (4..40).rev() {
        stage.spawn(Vec3::NEG_Z * metres as f32, short);
    }
    let lamps = stage.tick().draw(1.0).lamps;
    let distances: Vec<_> = lamps.iter().map(|lamp| lamp.position.z.abs() as usize).collect();
    assert_eq!(distances, Vec::from_iter(3..3 + MAX_LAMPS));
}

#[test]
fn a_spot_light_shines_along_its_entity() {
    let mut stage = Stage::new();
    let light = SpotLight { angle_degrees: 60.0, penumbra: 0.0, ..SpotLight::default() };
    let id = stage.spawn(Vec3::NEG_Z, light);
    stage.transform(id).rotation = Quat::from_rotation_x(-90_f32.to_radians());
    let lamp = stage.tick().draw(1.0).lamps[0];
    assert_near(lamp.direction, [0.0, -1.0, 0.0]);
    assert!((lamp.outer_cosine - 0.5).abs() < 1e-6 && lamp.inner_cosine > lamp.outer_cosine);
}

#[test]
fn the_sun_is_the_default_until_a_level_has_its_own() {
    let mut stage = Stage::new();
    stage.cube(0.0, 0.0, -10.0);
    let picture = stage.tick().draw(1.0);
    assert_eq!(picture.scenery.sun_intensity, Sun::default().intensity);
    assert_eq!(picture.shadow.len(), 1);

    let own =
        Sun { elevation_degrees: 0.0, azimuth_degrees: 90.0, shadows: Flag::OFF, ..Sun::default() };
    let sun = stage.spawn(Vec3::ZERO, own);
    let picture = stage.tick().draw(1.0);
    assert_near(picture.scenery.to_sun, [1.0, 0.0, 0.0]);
    assert_eq!((picture.shadow.len(), picture.shadow_box.radius), (0, 0.0));

    stage.world.insert(sun, Appearance { visible: Flag::OFF, ..Appearance::default() });
    assert_eq!(stage.tick().draw(1.0).scenery.sun_intensity, 0.0);
}
