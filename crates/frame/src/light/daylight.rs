//! Turns a level's sun, environment and hour into the colours of a frame. The same hour always
//! gives the same bits, so a day that stands still redraws no shadow.

use bytemuck::{Pod, Zeroable};
use trefoil_core::prelude::*;

use super::{DayCycle, Environment, Sun, day_of, is_panorama, panorama_key};
use crate::components::{is_shown, linear};
use crate::scenery::{Scenery, environment_of, sun_of};

/// A step of more hours than this in one tick is a cut, and is not smoothed.
const LEAP_HOURS: f32 = 0.25;

/// What is seen in the sky, besides its three colours.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct Heavens {
    /// A unit vector toward the sun itself, also when it has set. The moon is opposite.
    pub to_disc: Vec3,
    /// The light of the sun's disc, and of the air around it.
    pub disc: Vec3,
    /// Added along the horizon, on the sun's side.
    pub twilight: Vec3,
    /// The light of the moon's disc.
    pub moon: Vec3,
    /// The brightness of the stars.
    pub stars: f32,
    /// A unit quaternion.
    pub stars_from_world: [f32; 4],
    /// The [`panorama_key`] of the environment's image. Zero if it has none.
    pub image: f32,
    /// How far the image is turned about Y, in whole turns.
    pub image_turns: f32,
    /// A factor on it.
    pub image_intensity: f32,
    /// Its share of the light from the sky. The colours have the rest.
    pub image_light: f32,
    /// Its share of the backdrop and the fog.
    pub image_backdrop: f32,
}

/// What the last tick left of the sun, the sky and the day.
#[derive(Default)]
pub(crate) struct Daylight {
    sun: Sun,
    is_sun_hidden: bool,
    environment: Environment,
    image: f32,
    cycle: Option<DayCycle>,
    /// How far that tick moved the hour.
    step_hours: f32,
}

impl Daylight {
    pub fn next(&self, world: &World) -> Self {
        let holder = sun_of(world);
        let sun = holder.and_then(|id| world.get(id)).copied().unwrap_or_default();
        let environment = environment_of(world).and_then(|id| world.get::<Environment>(id));
        let environment = environment.copied().unwrap_or_default();
        let path = Some(world.arena.path(environment.image)).filter(|path| is_panorama(path));
        let cycle = day_of(world).map(|(_, cycle)| cycle).filter(|cycle| cycle.hour.is_finite());
        let step = cycle.zip(self.cycle).map(|(now, before)| {
            let hours = now.hour - before.hour;
            hours - 24.0 * (hours / 24.0).round()
        });
        Self {
            sun,
            is_sun_hidden: holder.is_some_and(|id| !is_shown(world, id)),
            environment,
            image: path.map_or(0.0, |path| panorama_key(path) as f32),
            cycle,
            step_hours: step.filter(|hours| hours.abs() < LEAP_HOURS).unwrap_or(0.0),
        }
    }

    /// How far from the camera there are shadows, if there are any.
    pub fn shadow_distance(&self) -> Option<f32> {
        let shines = self.scenery(1.0).sun_intensity > 0.0;
        (shines && self.sun.shadows.get()).then_some(self.sun.shadow_distance)
    }

    /// All but the view, `alpha` of the way through the tick.
    pub fn scenery(&self, alpha: f32) -> Scenery {
        let Self { sun, environment, .. } = self;
        let (height, level) = sun.elevation_degrees.to_radians().sin_cos();
        let (x, z) = sun.azimuth_degrees.to_radians().sin_cos();
        let to_sun = Vec3::new(x * level, height, z * level);
        let sun_intensity = if self.is_sun_hidden { 0.0 } else { sun.intensity };
        let mut scenery = Scenery {
            to_sun,
            sun_color: linear(sun.color),
            sun_intensity,
            sky_color: linear(environment.sky_color),
            horizon_color: linear(environment.horizon_color),
            ground_color: linear(environment.ground_color),
            fog_density: environment.fog_density,
            ambient: environment.ambient,
            exposure: environment.exposure,
            tone_mapping: f32::from(environment.tone_mapping.get() as u8),
            heavens: Heavens {
                to_disc: to_sun,
                disc: linear(sun.color) * sun_intensity,
                image: self.image,
                image_turns: environment.image_rotation_degrees / 360.0,
                image_intensity: environment.image_intensity,
                image_light: 1.0,
                image_backdrop: f32::from(u8::from(environment.backdrop.get())),
                ..Heavens::default()
            },
            ..Scenery::default()
        };
        if let Some(cycle) = self.cycle {
            let hour = cycle.hour - self.step_hours * (1.0 - alpha);
            let moon_intensity = if self.is_sun_hidden { 0.0 } else { cycle.moon_intensity };
            let noon = Quat::from_rotation_y(sun.azimuth_degrees.to_radians());
            turn(&mut scenery, DayCycle { hour, moon_intensity, ..cycle }, noon);
        }
        scenery
    }
}

/// How the sky looks with the sun at some `height`, the sine of its elevation. The zenith is made of
/// shares of its colour at noon (`zenith`) and the night's (`dark`), and the horizon of its own
/// (`horizon`), the night's (`haze`) and the twilight's (`warmth`). The rest are factors.
#[rustfmt::skip]
const MOODS: [[f32; 9]; 7] = [
    // height zenith dark horizon haze warmth twilight  ambient  exposure
    [-0.30,  0.00, 1.0,   0.01, 2.4,   0.000, 0.00,     2.8,     1.35],
    [-0.16,  0.02, 1.1,   0.03, 2.6,   0.004, 0.10,     2.5,     1.35],
    [-0.07,  0.09, 1.2,   0.07, 2.2,   0.050, 0.55,     2.0,     1.30],
    [ 0.00,  0.22, 0.9,   0.15, 1.0,   0.190, 1.00,     1.5,     1.20],
    [ 0.10,  0.48, 0.4,   0.34, 0.0,   0.380, 0.70,     1.2,     1.15],
    [ 0.26,  0.82, 0.0,   0.72, 0.0,   0.260, 0.20,     1.0,     1.08],
    [ 0.50,  1.00, 0.0,   1.00, 0.0,   0.000, 0.00,     1.0,     1.00],
];

fn mood(height: f32) -> [f32; 9] {
    let above = MOODS.iter().position(|mood| mood[0] > height).unwrap_or(MOODS.len() - 1).max(1);
    let (from, to) = (MOODS[above - 1], MOODS[above]);
    let share = ((height - from[0]) / (to[0] - from[0])).clamp(0.0, 1.0);
    std::array::from_fn(|at| from[at] * (1.0 - share) + to[at] * share)
}

/// From 0 at `from` to 1 at `to`, with no corner at either.
fn ramp(from: f32, to: f32, value: f32) -> f32 {
    let share = ((value - from) / (to - from)).clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

/// Takes the scenery of noon to the cycle's hour. `noon` turns +Z to where the sun stands then.
fn turn(scenery: &mut Scenery, cycle: DayCycle, noon: Quat) {
    let to_sun = noon * cycle.to_sun();
    let height = to_sun.y;
    let (night, warm) = (linear(cycle.night_color), linear(cycle.twilight_color));
    let [_, zenith, dark, horizon, haze, warmth, twilight, ambient, exposure] = mood(height);
    scenery.sky_color = scenery.sky_color * zenith + night * dark;
    scenery.horizon_color = scenery.horizon_color * horizon + night * haze + warm * warmth;
    scenery.ground_color = scenery.ground_color * (horizon + warm * warmth) + night * dark;
    scenery.ambient *= ambient;
    scenery.exposure *= exposure;

    // Low sunlight has lost its blue to the air.
    let sunlight = scenery.sun_color * warm.lerp(Vec3::ONE, ramp(-0.05, 0.55, height));
    let moonlight = linear(cycle.moon_color);
    let day = ramp(-0.05, 0.25, height);
    let heavens = &mut scenery.heavens;
    heavens.to_disc = to_sun;
    heavens.disc = sunlight * scenery.sun_intensity * ramp(-0.12, 0.12, height);
    heavens.twilight = warm * twilight;
    heavens.moon = moonlight.midpoint(Vec3::ONE)
        * (3.0 * cycle.moon_intensity).min(2.0)
        * ramp(0.03, -0.12, height);
    heavens.stars = cycle.stars * ramp(-0.05, -0.26, height);
    heavens.stars_from_world = (noon * cycle.world_from_stars()).conjugate().to_array();
    heavens.image_light *= day;
    heavens.image_backdrop *= day;

    // Both are dark at the horizon, so the light changes sides unseen.
    if height >= 0.0 {
        (scenery.to_sun, scenery.sun_color) = (to_sun, sunlight);
        scenery.sun_intensity *= ramp(0.0, 0.07, height);
    } else {
        (scenery.to_sun, scenery.sun_color) = (-to_sun, moonlight);
        scenery.sun_intensity = cycle.moon_intensity * ramp(-0.03, -0.2, height);
    }
}
