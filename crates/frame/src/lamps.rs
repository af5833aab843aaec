//! Point and spot lights, and the choice of the few that a frame has room for.

use std::collections::BTreeMap;

use trefoil_core::prelude::*;

use crate::components::{PointLight, SpotLight, is_shown, linear};
use crate::frame::{Frame, Lamp, MAX_LAMPS};
use crate::motion::Motion;
use crate::volume::{Sphere, Volume};

/// Keeps the two cosines of a cone apart, as shaders divide by their difference.
const SHARPEST_EDGE: f32 = 1e-4;

#[derive(Default)]
pub(crate) struct Lamps {
    /// By slot: its point light and its spot light, not yet posed.
    lit: BTreeMap<u32, [Option<Lamp>; 2]>,
}

impl Lamps {
    /// Reads the lights of the entity in `slot`, if any.
    pub fn dress(&mut self, world: &World, slot: u32) {
        let lamps = world.at_slot(slot).and_then(|id| {
            let lamps = [world.get(id).map(point), world.get(id).map(spot)]
                .map(|lamp| lamp.filter(|lamp| lamp.range > 0.0 && lamp.candela != Vec3::ZERO));
            (lamps.iter().any(Option::is_some) && is_shown(world, id)).then_some(lamps)
        });
        match lamps {
            Some(lamps) => self.lit.insert(slot, lamps),
            None => self.lit.remove(&slot),
        };
    }

    /// Gives `frame` the lamps nearest to the eye among those whose light reaches `seen`.
    pub fn draw(&self, seen: &Volume, motion: &Motion, alpha: f32, frame: &mut Frame) {
        frame.lamps.clear();
        for (&slot, lamps) in &self.lit {
            let Transform { position, rotation, scale } = motion.pose(slot, alpha);
            for lamp in lamps.iter().flatten() {
                if seen.touches_sphere(Sphere { centre: position, radius: lamp.range }) {
                    let direction = rotation * Vec3::NEG_Z * scale.z.signum();
                    frame.lamps.push(Lamp { position, direction, ..*lamp });
                }
            }
        }
        let eye = frame.scenery.view.eye;
        // Floats that are not negative sort as their bits do.
        frame.lamps.sort_by_key(|lamp| eye.distance_squared(lamp.position).to_bits());
        frame.lamps.truncate(MAX_LAMPS);
    }
}

fn point(light: &PointLight) -> Lamp {
    Lamp {
        range: light.range,
        candela: linear(light.color) * light.intensity,
        // No direction's cosine is below either of these.
        outer_cosine: -3.0,
        inner_cosine: -2.0,
        ..Lamp::default()
    }
}

fn spot(light: &SpotLight) -> Lamp {
    let angle = light.angle_degrees.to_radians();
    Lamp {
        range: light.range,
        candela: linear(light.color) * light.intensity,
        outer_cosine: angle.cos(),
        inner_cosine: (angle * (1.0 - light.penumbra)).cos().max(angle.cos() + SHARPEST_EDGE),
        ..Lamp::default()
    }
}
