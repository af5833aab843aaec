//! Finds the things that a frame has one of: the viewpoint, the sun and the environment. Where a
//! level has several, the first in it wins; where it has none, the defaults do.

use std::cmp::Reverse;

use trefoil_core::Camera;
use trefoil_core::prelude::*;

use crate::components::{Environment, Sun, is_shown, linear};
use crate::frame::{Scenery, ShadowBox, View};

#[derive(Clone, Copy, Default)]
pub(crate) enum Viewpoint {
    Camera(EntityId, Camera),
    Player(EntityId),
    #[default]
    Overview,
}

#[derive(Default)]
pub(crate) struct Setting {
    pub viewpoint: Viewpoint,
    sun: Sun,
    environment: Environment,
}

impl Setting {
    pub fn read(world: &World) -> Self {
        let camera =
            world.each::<Camera>().max_by_key(|(id, camera)| (camera.priority, Reverse(id.slot())));
        let viewpoint = match camera {
            Some((id, camera)) => Viewpoint::Camera(id, *camera),
            None => first_player(world).map_or(Viewpoint::Overview, Viewpoint::Player),
        };
        let sun = match world.each::<Sun>().min_by_key(|&(id, _)| (!is_shown(world, id), id.slot()))
        {
            Some((id, sun)) if is_shown(world, id) => *sun,
            Some((_, hidden)) => Sun { intensity: 0.0, ..*hidden },
            None => Sun::default(),
        };
        let environment = world.each::<Environment>().min_by_key(|(id, _)| id.slot());
        Self { viewpoint, sun, environment: environment.map(|(_, it)| *it).unwrap_or_default() }
    }

    /// The player whom the view follows, if nothing else would be drawn for them.
    pub fn stand_in(&self, world: &World) -> Option<EntityId> {
        match self.viewpoint {
            Viewpoint::Player(id) if world.children(id).next().is_none() => Some(id),
            _ => None,
        }
    }

    /// The scenery for `view`. With `depth`, shadows and fog are fitted to a subject that far away.
    pub fn scenery(&self, view: View, depth: Option<f32>) -> Scenery {
        let Self { sun, environment, .. } = self;
        let (height, level) = sun.elevation_degrees.to_radians().sin_cos();
        let (x, z) = sun.azimuth_degrees.to_radians().sin_cos();
        let to_sun = Vec3::new(x * level, height, z * level);

        let (mut shadow_distance, mut fog_density) = (sun.shadow_distance, environment.fog_density);
        if let Some(depth) = depth {
            shadow_distance = shadow_distance.max(2.0 * depth);
            fog_density = fog_density.min(0.3 / depth);
        }
        if !sun.shadows.get() || sun.intensity <= 0.0 {
            shadow_distance = 0.0;
        }
        Scenery {
            view,
            to_sun,
            sun_color: linear(sun.color),
            sun_intensity: sun.intensity,
            shadow: ShadowBox::fit(&view, to_sun, shadow_distance.min(view.far)),
            sky_color: linear(environment.sky_color),
            horizon_color: linear(environment.horizon_color),
            ground_color: linear(environment.ground_color),
            fog_density,
            ambient: environment.ambient,
            exposure: environment.exposure,
            tone_mapping: f32::from(environment.tone_mapping.get() as u8),
        }
    }
}

/// Looks `PlayerInput` up by name, so that drawing does not depend on the plugin that declares it.
fn first_player(world: &World) -> Option<EntityId> {
    let tables = world.tables([world.registry().id("PlayerInput")?]);
    tables.flat_map(|table| world.table_ids(table)).copied().min_by_key(|id| id.slot())
}
