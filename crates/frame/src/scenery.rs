//! Finds the things that a frame has one of: the viewpoint, the sun and the environment. Where a
//! level has several, the first in it wins; where it has none, the defaults do.

use bytemuck::{Pod, Zeroable};
use trefoil_core::CameraShot;
use trefoil_core::prelude::*;

use crate::components::is_shown;
use crate::frame::View;
use crate::light::{Daylight, Environment, Heavens, Sun};
use crate::view::Footage;

/// Everything that a frame has one of.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct Scenery {
    /// The camera.
    pub view: View,
    /// A unit vector toward what casts shadows: the sun, or at night the moon.
    pub to_sun: Vec3,
    /// The colour of its light.
    pub sun_color: Vec3,
    /// A factor on it.
    pub sun_intensity: f32,
    /// Overhead.
    pub sky_color: Vec3,
    /// At the horizon.
    pub horizon_color: Vec3,
    /// Below it.
    pub ground_color: Vec3,
    /// Per metre.
    pub fog_density: f32,
    /// A factor on the light from the sky.
    pub ambient: f32,
    /// A factor on all light, before tone mapping.
    pub exposure: f32,
    /// The index of a [`ToneMapping`](crate::ToneMapping).
    pub tone_mapping: f32,
    /// What is seen in the sky.
    pub heavens: Heavens,
}

/// The entity whose [`Sun`] is drawn.
pub fn sun_of(world: &World) -> Option<EntityId> {
    world.each::<Sun>().map(|(id, _)| id).min_by_key(|&id| (!is_shown(world, id), id.slot()))
}

/// The entity whose [`Environment`] is drawn.
pub fn environment_of(world: &World) -> Option<EntityId> {
    world.each::<Environment>().map(|(id, _)| id).min_by_key(|id| id.slot())
}

#[derive(Clone, Copy, Default)]
pub(crate) enum Viewpoint {
    Camera(Footage),
    Player(EntityId),
    #[default]
    Overview,
}

#[derive(Default)]
pub(crate) struct Setting {
    pub viewpoint: Viewpoint,
    daylight: Daylight,
}

impl Setting {
    /// The setting of the tick after this one.
    pub fn next(&self, world: &World) -> Self {
        let before = match self.viewpoint {
            Viewpoint::Camera(footage) => Some(footage),
            _ => None,
        };
        let viewpoint = match CameraShot::shown(world) {
            Some(shot) => Viewpoint::Camera(Footage::after(before, shot)),
            None => first_player(world).map_or(Viewpoint::Overview, Viewpoint::Player),
        };
        Self { viewpoint, daylight: self.daylight.next(world) }
    }

    /// The player whom the view follows, if nothing else would be drawn for them.
    pub fn stand_in(&self, world: &World) -> Option<EntityId> {
        match self.viewpoint {
            Viewpoint::Player(id) if world.children(id).next().is_none() => Some(id),
            _ => None,
        }
    }

    /// How much of the view has shadows, in metres. With `depth`, they reach a subject that far away.
    pub fn shadow_distance(&self, depth: Option<f32>) -> f32 {
        let distance = self.daylight.shadow_distance();
        distance.map_or(0.0, |distance| distance.max(2.0 * depth.unwrap_or(0.0)))
    }

    /// [`Scenery::to_sun`] at the end of the tick.
    pub fn to_sun(&self) -> Vec3 {
        self.daylight.scenery(1.0).to_sun
    }

    /// The scenery for `view`, `alpha` of the way through the tick. With `depth`, fog spares a
    /// subject that far away.
    pub fn scenery(&self, view: View, alpha: f32, depth: Option<f32>) -> Scenery {
        let scenery = self.daylight.scenery(alpha);
        let fog_density = scenery.fog_density.min(depth.map_or(f32::MAX, |depth| 0.3 / depth));
        Scenery { view, fog_density, ..scenery }
    }
}

/// Looks `PlayerInput` up by name, so that drawing does not depend on the plugin that declares it.
fn first_player(world: &World) -> Option<EntityId> {
    let tables = world.tables([world.registry().id("PlayerInput")?]);
    tables.flat_map(|table| world.table_ids(table)).copied().min_by_key(|id| id.slot())
}
