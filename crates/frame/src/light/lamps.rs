//! Point and spot lights, and the choice of the few that a frame has room for.

use std::collections::BTreeMap;

use bytemuck::{Pod, Zeroable};
use trefoil_core::prelude::*;

use super::{PointLight, SpotLight};
use crate::components::{is_shown, linear};
use crate::fidelity::Fidelity;
use crate::motion::Motion;
use crate::sight::Sight;
use crate::volume::Sphere;

/// The most point and spot lights in a frame.
pub const MAX_LAMPS: usize = 16;

/// Keeps the two cosines of a cone apart, as shaders divide by their difference.
const SHARPEST_EDGE: f32 = 1e-4;

/// A spot light. A point light is one whose cone takes in every direction.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct Lamp {
    /// In metres.
    pub position: Vec3,
    /// Where its light ends, in metres.
    pub range: f32,
    /// Colour times intensity.
    pub candela: Vec3,
    /// Of the angle from `direction` at which the light ends.
    pub outer_cosine: f32,
    /// A unit vector along the beam.
    pub direction: Vec3,
    /// Of the angle at which it starts to fade; greater than `outer_cosine`.
    pub inner_cosine: f32,
}

/// What a frame has of the lamps.
#[derive(Clone, Default)]
pub struct Lighting {
    /// Those that reach the view, nearest first.
    pub lamps: Vec<Lamp>,
}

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

    /// Gives `frame` the lamps nearest to the eye among those whose light reaches what is seen.
    pub fn draw(
        &mut self,
        sight: &Sight,
        fidelity: &Fidelity,
        motion: &Motion,
        alpha: f32,
        frame: &mut Lighting,
    ) {
        frame.lamps.clear();
        for (&slot, lamps) in &self.lit {
            let Transform { position, rotation, scale } = motion.pose(slot, alpha);
            for lamp in lamps.iter().flatten() {
                if sight.sees(Sphere { centre: position, radius: lamp.range }) {
                    let direction = rotation * Vec3::NEG_Z * scale.z.signum();
                    frame.lamps.push(Lamp { position, direction, ..*lamp });
                }
            }
        }
        let eye = sight.view.eye;
        // Floats that are not negative sort as their bits do.
        frame.lamps.sort_by_key(|lamp| eye.distance_squared(lamp.position).to_bits());
        frame.lamps.truncate(MAX_LAMPS.min(fidelity.lamps as usize));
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
