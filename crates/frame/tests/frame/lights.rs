//! The sun and the lamps.

mod day;

use trefoil_core::prelude::*;
use trefoil_frame::*;

use crate::stage::{Stage, assert_near};

fn lighting(stage: &mut Stage) -> &Lighting {
    stage.draw(1.0);
    &stage.framer.frame().lighting
}

fn tried_at(lighting: &Lighting, point: Vec3) -> Vec<Lamp> {
    let pages = lighting.pages.iter();
    pages.flat_map(|page| page.lamps_at(point, lighting.key.slabs_per_metre)).copied().collect()
}

#[test]
fn a_frame_has_the_lamps_that_reach_the_view() {
    let mut stage = Stage::new();
    assert!(lighting(stage.tick()).pages.is_empty());
    let short = PointLight { range: 1.0, ..PointLight::default() };
    stage.spawn(Vec3::Z * 2.0, short);
    stage.spawn(Vec3::Z * -2.0, PointLight { intensity: 0.0, ..short });
    stage.spawn(Vec3::Z * 3.0, PointLight::default());
    for metres in 4..303 {
        stage.spawn(Vec3::NEG_Z * metres as f32, short);
    }
    let Lighting { lamps, pages, .. } = lighting(stage.tick());
    let mut distances = Vec::from_iter(lamps.iter().map(|lamp| lamp.position.z.abs() as usize));
    distances.sort_unstable();
    assert_eq!((distances, pages.len()), (Vec::from_iter(3..303), 3));
}

#[test]
fn a_point_tries_every_lamp_that_lights_it_and_few_others() {
    let mut seed = 7_u32;
    let mut random = move || {
        seed = seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        (seed >> 8) as f32 / (1 << 23) as f32 - 1.0
    };
    let mut stage = Stage::new();
    for index in 0..400 {
        let at = Vec3::new(random() * 100.0, random() * 10.0, random() * 120.0 - 330.0);
        // One is wider than all the slabs together, and the rest lie across their wrapping.
        let range = if index == 0 { 5000.0 } else { 6.0 + 4.0 * random() };
        let angle_degrees = 45.0 + 45.0 * random();
        let id = match index % 2 {
            0 => stage.spawn(at, PointLight { range, ..PointLight::default() }),
            _ => stage.spawn(at, SpotLight { range, angle_degrees, ..SpotLight::default() }),
        };
        stage.transform(id).rotation =
            Quat::from_xyzw(random(), random(), random(), random()).normalize();
    }
    let lighting = lighting(stage.tick());
    assert_eq!(lighting.lamps.len(), 400);
    let (mut lit, mut tried) = (0, 0);
    for near in lighting.lamps.iter().cycle().take(4000) {
        let point = near.position + Vec3::new(random(), random(), random()) * 6.0;
        let found = tried_at(lighting, point);
        for lamp in &lighting.lamps {
            let ray = point - lamp.position;
            if ray.length() < lamp.range && ray.normalize().dot(lamp.direction) > lamp.outer_cosine
            {
                assert!(found.contains(lamp), "{point} misses {lamp:?}");
                lit += 1;
            }
        }
        tried += found.len();
    }
    assert!(lit > 5000 && tried < 2 * lit, "{tried} were tried, and {lit} gave light");
}

#[test]
fn the_bins_stay_while_only_the_camera_moves() {
    let mut stage = Stage::empty();
    let camera = stage.spawn(Vec3::ZERO, trefoil_core::Camera::default());
    stage.spawn(Vec3::new(-40.0, 0.0, -100.0), PointLight::default());
    let lamp = stage.spawn(Vec3::new(40.0, 0.0, -100.0), PointLight::default());
    // One more than there are places for, and the two nearest change ranks.
    stage.spawn(Vec3::NEG_Z * 400.0, PointLight::default());
    stage.framer.fidelity.lamps = 2;
    let before = lighting(stage.tick()).key;
    for x in [-30.0, 30.0] {
        stage.transform(camera).position.x = x;
        assert_eq!(lighting(stage.tick()).key, before);
    }
    stage.world.get_mut::<PointLight>(lamp).unwrap().intensity = 1.0;
    assert_ne!(lighting(stage.tick()).key.stamp, before.stamp);
}

#[test]
fn a_lamp_follows_its_entity_in_and_out_of_sight() {
    let mut stage = Stage::new();
    let id = stage.spawn(Vec3::Z * 200.0, PointLight::default());
    assert!(stage.tick().draw(1.0).lamps.is_empty());
    stage.transform(id).position.z = -50.0;
    stage.tick().transform(id).position.x = 2.0;
    assert_near(stage.tick().draw(0.5).lamps[0].position, [1.0, 0.0, -50.0]);
    assert_eq!(tried_at(lighting(stage.settle()), Vec3::new(11.0, 0.0, -50.0)).len(), 1);
    stage.world.remove::<PointLight>(id);
    assert!(lighting(stage.tick()).pages.is_empty());
}

#[test]
fn over_the_limit_the_farthest_lamps_fade_out_and_back_in() {
    let mut stage = Stage::new();
    stage.framer.fidelity.lamps = 16;
    let light = PointLight { intensity: 1.0, range: 1.0, ..PointLight::default() };
    for metres in 10..40 {
        stage.spawn(Vec3::NEG_Z * metres as f32, light);
    }
    let strength = |stage: &mut Stage, metres: f32| {
        let lamps = stage.tick().draw(1.0).lamps;
        assert!(lamps.len() <= 16);
        lamps.iter().find(|lamp| lamp.position.z == -metres).map_or(0.0, |lamp| lamp.candela.x)
    };
    assert_eq!((strength(&mut stage, 23.0), strength(&mut stage, 24.0)), (1.0, 0.0));

    let nearer = stage.spawn(Vec3::NEG_Z * 5.0, light);
    let out = [(); 20].map(|()| strength(&mut stage, 23.0));
    assert_eq!(strength(&mut stage, 5.0), 1.0);
    stage.world.remove::<PointLight>(nearer);
    let back = [(); 20].map(|()| strength(&mut stage, 23.0));
    assert_eq!((out[19], back[19]), (0.0, 1.0));
    let all = [&[1.0][..], &out, &back].concat();
    assert!(all.windows(2).all(|pair| (pair[0] - pair[1]).abs() < 0.1), "{all:?}");

    // With no time passing, nothing is left half-way.
    stage.framer.fidelity.lamps = 64;
    assert_eq!(stage.draw(1.0).lamps.iter().map(|lamp| lamp.candela.x).sum::<f32>(), 30.0);
    stage.framer.fidelity.lamps = 0;
    assert!(stage.draw(1.0).lamps.is_empty());
}

#[test]
fn an_environment_takes_only_a_panorama_for_its_image() {
    let mut stage = Stage::new();
    for (path, key, codes) in [
        ("assets/sky.HDR", panorama_key("assets/sky.HDR"), &[][..]),
        ("assets/sky.png", 0, &["T2201"]),
    ] {
        let image = Asset(stage.world.arena.add_text(path));
        let id = stage.spawn(Vec3::ZERO, Environment { image, ..Environment::default() });
        assert_eq!(stage.simulate().draw(1.0).scenery.heavens.image, key as f32);
        let problems = stage.world.take_problems();
        assert_eq!(Vec::from_iter(problems.iter().map(|it| &*it.code)), codes);
        stage.world.remove::<Environment>(id);
    }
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
    assert_eq!((picture.shadow.len(), picture.shadows.count), (0, 0));

    stage.world.insert(sun, Appearance { visible: Flag::OFF, ..Appearance::default() });
    assert_eq!(stage.tick().draw(1.0).scenery.sun_intensity, 0.0);
}
