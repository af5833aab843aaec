//! A point or a spot light, as shaders read it.

use bytemuck::{Pod, Zeroable};
use trefoil_core::glam::Vec3;

use super::{PointLight, SpotLight};
use crate::components::linear;
use crate::volume::length;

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

impl Lamp {
    /// Not yet posed.
    pub(super) fn point(light: &PointLight) -> Self {
        Self {
            range: light.range,
            candela: linear(light.color) * light.intensity,
            // No direction's cosine is below either of these.
            outer_cosine: -3.0,
            inner_cosine: -2.0,
            ..Self::default()
        }
    }

    /// Not yet posed.
    pub(super) fn spot(light: &SpotLight) -> Self {
        let angle = light.angle_degrees.to_radians();
        Self {
            range: light.range,
            candela: linear(light.color) * light.intensity,
            outer_cosine: angle.cos(),
            inner_cosine: (angle * (1.0 - light.penumbra)).cos().max(angle.cos() + SHARPEST_EDGE),
            ..Self::default()
        }
    }

    pub(super) fn shines(&self) -> bool {
        self.range > 0.0 && self.candela != Vec3::ZERO
    }

    /// How far its light goes along an axis that has this cosine with its beam.
    pub(super) fn reach(&self, cosine: f32) -> f32 {
        if cosine >= self.outer_cosine {
            return self.range;
        }
        let sine = |cosine: f32| (1.0 - cosine * cosine).max(0.0).sqrt();
        self.range * (cosine * self.outer_cosine + sine(cosine) * sine(self.outer_cosine)).max(0.0)
    }

    /// Grows as it looks smaller from `eye`.
    pub(super) fn remoteness(&self, eye: Vec3) -> f32 {
        length(self.position - eye) / self.range
    }
}
