//! What comes on in the dark. It follows from the sun's height alone, so nothing is written to the
//! world at dusk, and the editor shows it with no tick.

use trefoil_core::prelude::*;

use super::Sun;
use super::day::{DUSK_HEIGHT, day_of};
use crate::components::linear;
use crate::scenery::sun_of;

/// How far the sine of the sun's elevation falls from dusk until the last window is lit.
const TWILIGHT_DEPTH: f32 = 0.16;
/// Far beyond white, and small enough that a sum of glows stays finite.
const MAX_INTENSITY: f32 = 1.0e4;

component! {
    /// Makes the entity's own shape, geometry or model glow at night, as a window or a bulb does.
    /// The glow lights nothing else.
    pub struct NightGlow [persist, replicate] {
        /// The colour that it glows with.
        color: Color = Color(0xffc878),
        /// The strength of the glow.
        intensity: f32 = 2.0 => min(0.0),
        /// Whether it picks its own moment of the twilight. If not, it comes on with the lamps.
        staggered: Flag = Flag::ON,
    }
}

impl NightGlow {
    pub(super) fn is_lit(&self, id: EntityId, darkness: f32) -> bool {
        // Multiples of the golden ratio spread neighbours evenly.
        let share = (id.slot().wrapping_mul(0x9e37_79b9) >> 16) as f32 / 65536.0;
        darkness > if self.staggered.get() { share } else { 0.0 }
    }
}

/// From 0 by day to 1 once the twilight is over.
pub(super) fn darkness(world: &World) -> f32 {
    let height = match (day_of(world), sun_of(world).and_then(|id| world.get::<Sun>(id))) {
        (Some((_, cycle)), _) => cycle.to_sun().y,
        (None, Some(sun)) => sun.elevation_degrees.to_radians().sin(),
        (None, None) => 1.0,
    };
    ((DUSK_HEIGHT - height) / TWILIGHT_DEPTH).clamp(0.0, 1.0)
}

/// The light that an entity gives off now, by its [`NightGlow`].
pub(crate) fn night_glow(world: &World, id: EntityId) -> Vec3 {
    let lit = world.get::<NightGlow>(id).filter(|it| it.intensity > 0.0);
    let lit = lit.filter(|it| it.is_lit(id, darkness(world)));
    lit.map_or(Vec3::ZERO, |it| linear(it.color) * it.intensity.min(MAX_INTENSITY))
}
