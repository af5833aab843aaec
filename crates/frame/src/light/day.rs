//! The hour of the day, and where it puts the sun. This is simulation: it turns only by glam's
//! quaternions, which go through libm.

#![deny(clippy::disallowed_methods, clippy::disallowed_types)]

use trefoil_core::TICK_RATE;
use trefoil_core::prelude::*;

/// How far the sun strays from the equator at midsummer.
const TILT_DEGREES: f32 = 23.44;
/// The sine of the sun's elevation at dusk and dawn: three degrees, where the light fails.
pub(super) const DUSK_HEIGHT: f32 = 0.052;

component! {
    /// Moves the sun and the moon through a day. The level's `Sun` and `Environment` are how it
    /// looks at noon. Of several, the first is used.
    pub struct DayCycle [persist, replicate] {
        /// The time of day. The sun is highest at 12.
        hour: f32 = 9.0 => range(0.0, 24.0).unit("h"),
        /// How long 24 hours take. At 0 the hour stands still.
        day_length: f32 = 1200.0 => min(0.0).unit("s"),
        /// How many midnights have passed.
        day: i32 = 0 => min(0.0),
        /// From the equator, where the sun passes overhead, to a pole.
        latitude_degrees: f32 = 40.0 => range(0.0, 90.0).unit("°"),
        /// From midwinter at −1 to midsummer at 1. At 0 the sun rises at 6 and sets at 18.
        season: f32 = 0.0 => range(-1.0, 1.0),
        /// The glow around the rising and the setting sun.
        twilight_color: Color = Color(0xff9a3a),
        /// The sky overhead at night.
        night_color: Color = Color(0x141c36),
        /// The colour of moonlight.
        moon_color: Color = Color(0xa9c0ff),
        /// Its strength, on the scale of the sun's. At 0 there is no moon.
        moon_intensity: f32 = 0.45 => min(0.0),
        /// The brightness of the stars.
        stars: f32 = 1.0 => min(0.0),
        /// Whether it is between dusk and dawn.
        night: Flag = Flag::OFF => read_only(),
        /// What rounding has left out of the hour, so that a long day keeps time.
        remainder: f32 = 0.0 => read_only().unit("h"),
    }
}

event! {
    /// The sun has sunk to three degrees above the horizon, or the hour was set to a time of night.
    pub struct Dusk {
        /// Who has the DayCycle.
        entity: EntityId = EntityId::NONE,
    }
}

event! {
    /// The sun has risen to three degrees above the horizon, or the hour was set to a time of day.
    pub struct Dawn {
        /// Who has the DayCycle.
        entity: EntityId = EntityId::NONE,
    }
}

/// The entity whose [`DayCycle`] counts, with it.
pub fn day_of(world: &World) -> Option<(EntityId, DayCycle)> {
    world.each::<DayCycle>().min_by_key(|(id, _)| id.slot()).map(|(id, day)| (id, *day))
}

impl DayCycle {
    /// How the stars are turned, with the sun of noon toward +Z. Their pole is their Y.
    pub(super) fn world_from_stars(&self) -> Quat {
        Quat::from_rotation_x((self.latitude_degrees - 90.0).to_radians())
            * Quat::from_rotation_y(((12.0 - self.hour) * 15.0).to_radians())
    }

    /// A unit vector, with the sun of noon toward +Z.
    pub(super) fn to_sun(self) -> Vec3 {
        let tilt = Quat::from_rotation_x((-self.season * TILT_DEGREES).to_radians());
        self.world_from_stars() * tilt * Vec3::Z
    }
}

pub(super) fn advance(world: &mut World) {
    let Some((entity, before)) = day_of(world) else { return };
    let mut cycle = before;
    let step = match cycle.day_length {
        seconds if seconds > 0.0 => 24.0 / f64::from(seconds) / f64::from(TICK_RATE),
        _ => 0.0,
    } * world.pace_of(entity).scale;
    // A script may have put the hour outside its range.
    if step > 0.0 || !(0.0..24.0).contains(&cycle.hour) {
        let hours = f64::from(cycle.hour) + f64::from(cycle.remainder) + step;
        let days = (f64::from(hours as f32) / 24.0).floor();
        let hours = if days.is_finite() { hours - 24.0 * days } else { 0.0 };
        cycle.hour = (hours as f32).clamp(0.0, 24_f32.next_down());
        cycle.remainder = ((hours - f64::from(cycle.hour)) as f32).clamp(-1e-5, 1e-5);
        cycle.day = cycle.day.saturating_add(days as i32).max(0);
    }
    cycle.night = (cycle.to_sun().y < DUSK_HEIGHT).into();
    match (before.night.get(), cycle.night.get()) {
        (false, true) => world.emit(Dusk { entity }),
        (true, false) => world.emit(Dawn { entity }),
        _ => {}
    }
    if cycle != before {
        world.insert(entity, cycle);
    }
}
