//! The day cycle, and what comes on at night.

use trefoil_core::prelude::*;
use trefoil_frame::*;

use crate::stage::{Stage, assert_near};

fn at(hour: f32, day_length: f32) -> (Stage, EntityId) {
    let mut stage = Stage::new();
    let id = stage.spawn(Vec3::ZERO, DayCycle { hour, day_length, ..DayCycle::default() });
    stage.world.insert(id, Sun { azimuth_degrees: 0.0, ..Sun::default() });
    stage.tick();
    (stage, id)
}

fn cycle(stage: &mut Stage, id: EntityId) -> &mut DayCycle {
    stage.world.get_mut(id).unwrap()
}

#[test]
fn a_day_takes_its_length_and_has_one_dusk_and_one_dawn() {
    let (mut stage, id) = at(12.0, 24.0);
    let mut events = Vec::new();
    for _ in 0..24 * 60 {
        let was_night = cycle(&mut stage, id).night;
        let DayCycle { hour, night, .. } = *cycle(stage.simulate(), id);
        if night != was_night {
            let told = (stage.world.events::<Dusk>().count(), stage.world.events::<Dawn>().count());
            events.push((told, (hour * 4.0).round() / 4.0));
        }
    }
    assert_eq!(events, [((1, 0), 17.75), ((0, 1), 6.25)]);
    let DayCycle { hour, day, .. } = *cycle(&mut stage, id);
    assert!((hour - 12.0).abs() < 1e-5 && day == 1, "{hour} of day {day}");
}

#[test]
fn a_day_as_long_as_a_real_one_keeps_time() {
    let (mut stage, id) = at(20.0, 86_400.0);
    for _ in 0..36 * 60 {
        stage.simulate();
    }
    assert!((cycle(&mut stage, id).hour - 20.01).abs() < 4e-6);
}

#[test]
fn an_hour_out_of_range_wraps_round() {
    for (set, hour, day) in [(24.0, 0.0, 1), (49.5, 1.5, 2), (-1.0, 23.0, 0)] {
        let (mut stage, id) = at(set, 0.0);
        let cycle = *cycle(stage.simulate(), id);
        assert_eq!((cycle.hour, cycle.day), (hour, day));
    }
    for (hour, day_length) in [(f32::INFINITY, 1.0), (1e30, 1.0), (1.0, 1e-40), (1.0, -5.0)] {
        let (mut stage, id) = at(hour, day_length);
        assert!((0.0..24.0).contains(&cycle(stage.simulate(), id).hour));
        assert!(stage.draw(0.5).scenery.to_sun.is_normalized());
    }
}

#[test]
fn the_sun_crosses_the_sky_and_the_moon_takes_over() {
    let (sine, cosine) = 40_f32.to_radians().sin_cos();
    let scenery = |hour| at(hour, 0.0).0.draw(1.0).scenery;
    assert_near(scenery(6.0).heavens.to_disc, [1.0, 0.0, 0.0]);
    assert_near(scenery(18.0).heavens.to_disc, [-1.0, 0.0, 0.0]);

    let (noon, plain) = (scenery(12.0), Stage::new().draw(1.0).scenery);
    assert_near(noon.to_sun, [0.0, cosine, sine]);
    assert_near(noon.sky_color, plain.sky_color.to_array());
    assert_eq!((noon.sun_intensity, noon.heavens.stars), (plain.sun_intensity, 0.0));

    let midnight = scenery(0.0);
    assert_near(midnight.to_sun, [0.0, cosine, sine]);
    assert_eq!(midnight.sun_intensity, DayCycle::default().moon_intensity);
    assert!(midnight.heavens.stars == 1.0 && midnight.sky_color.z < noon.sky_color.z / 10.0);
}

#[test]
fn there_are_shadows_while_the_sun_or_the_moon_shines() {
    let (mut stage, id) = at(0.0, 0.0);
    stage.world.get_mut::<Sun>(id).unwrap().intensity = 0.0;
    assert!(stage.tick().draw(1.0).shadows.count > 0);
    stage.world.insert(id, Sun::default());
    cycle(&mut stage, id).moon_intensity = 0.0;
    assert_eq!(stage.tick().draw(1.0).shadows.count, 0);
}

#[test]
fn the_midsummer_sun_does_not_set_near_the_pole() {
    let (mut stage, id) = at(0.0, 0.0);
    (cycle(&mut stage, id).latitude_degrees, cycle(&mut stage, id).season) = (80.0, 1.0);
    let elevation = stage.simulate().draw(1.0).scenery.heavens.to_disc.y.asin().to_degrees();
    assert!((elevation - 13.44).abs() < 0.01 && !cycle(&mut stage, id).night.get());
}

#[test]
fn light_changes_smoothly_all_day_and_between_ticks() {
    let (mut stage, _) = at(12.0, 48.0);
    let lights = |it: Scenery| {
        let beam = it.to_sun * it.sun_intensity;
        [beam, it.sky_color, it.horizon_color * it.ambient * it.exposure, it.heavens.to_disc]
    };
    let mut last = lights(stage.draw(1.0).scenery);
    for _ in 0..48 * 60 {
        let [start, middle, end] = {
            stage.simulate();
            [0.0, 0.5, 1.0].map(|alpha| lights(stage.draw(alpha).scenery))
        };
        assert!(start[3].abs_diff_eq(last[3], 1e-5));
        assert!(middle[3].abs_diff_eq(start[3].midpoint(end[3]), 1e-5));
        assert!(
            last.iter().zip(end).all(|(from, to)| from.distance(to) < 0.15),
            "{last:?} {end:?}"
        );
        last = end;
    }
}

#[test]
fn an_hour_that_stands_still_keeps_every_bit() {
    let (mut stage, id) = at(9.0, 0.0);
    cycle(&mut stage, id).hour = 16.3;
    // A leap is not smoothed, either.
    let first = stage.simulate().draw(0.1).scenery;
    for alpha in [0.0, 0.37, 1.0] {
        assert_eq!(stage.simulate().draw(alpha).scenery, first);
    }
}

#[test]
fn lamps_and_windows_come_on_through_the_twilight() {
    let (mut stage, id) = at(12.0, 0.0);
    stage.spawn(Vec3::NEG_Z, PointLight { night_only: Flag::ON, ..PointLight::default() });
    let glowing = Vec::from_iter((0..40).map(|index| {
        let cube = stage.cube(0.0, 0.0, -10.0);
        stage
            .world
            .insert(cube, NightGlow { staggered: (index > 0).into(), ..NightGlow::default() });
        cube
    }));
    let mut lit = |hour| {
        cycle(&mut stage, id).hour = hour;
        let picture = stage.tick().draw(1.0);
        let glows = |id: &EntityId| picture.of(*id).unwrap().1.emission != Vec3::ZERO;
        let lamp = picture.lamps.first().map_or(0.0, |lamp| lamp.candela.x);
        (lamp, glows(&glowing[0]), glowing.iter().filter(|id| glows(id)).count())
    };
    assert_eq!(lit(17.5), (0.0, false, 0));
    assert!(matches!(lit(17.78), (1.0..19.0, true, 1..6)));
    assert!(matches!(lit(18.15), (20.0, true, 15..26)));
    assert_eq!(lit(23.0), (20.0, true, 40));
    assert_eq!(lit(8.0), (0.0, false, 0));
}
