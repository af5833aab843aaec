//! Where a thing stands. North is −Z, and a bearing is in degrees from north toward east, +X.

use glam::{Quat, Vec3, vec3};
use trefoil_kit::curve::{cosine, sine, turn};

/// An upright pose, whose front is its own −Z.
#[derive(Clone, Copy, Debug)]
pub struct Spot {
    pub position: Vec3,
    pub yaw_degrees: f32,
    pub scale: Vec3,
}

impl Spot {
    /// The middle of the market square, facing north.
    pub const CENTRE: Self = Self { position: Vec3::ZERO, yaw_degrees: 0.0, scale: Vec3::ONE };

    /// At this distance from the centre, facing away from it.
    pub fn polar(radius: f32, bearing: f32) -> Self {
        Self::CENTRE.turned(-bearing).at(0.0, 0.0, -radius)
    }

    /// Moved along its own axes, by metres that its scale does not change.
    pub fn at(self, x: f32, y: f32, z: f32) -> Self {
        let (sin, cos) = (sine(self.yaw_degrees / 360.0), cosine(self.yaw_degrees / 360.0));
        Self { position: self.position + vec3(x * cos + z * sin, y, z * cos - x * sin), ..self }
    }

    /// Turned on the spot, anticlockwise from above.
    pub fn turned(self, degrees: f32) -> Self {
        Self { yaw_degrees: (self.yaw_degrees + degrees).rem_euclid(360.0), ..self }
    }

    pub fn sized(self, factor: f32) -> Self {
        Self { scale: self.scale * factor, ..self }
    }

    /// With its left and right swapped by a negative scale, if `mirror` holds.
    pub fn mirrored(self, mirror: bool) -> Self {
        Self { scale: self.scale * vec3(if mirror { -1.0 } else { 1.0 }, 1.0, 1.0), ..self }
    }

    /// `count` spots on a circle round it, each facing outward.
    pub fn ring(self, radius: f32, count: usize) -> impl Iterator<Item = Self> {
        let step = 360.0 / count as f32;
        (0..count).map(move |index| self.turned(step * index as f32).at(0.0, 0.0, -radius))
    }

    pub fn rotation(self) -> Quat {
        turn(Vec3::Y * self.yaw_degrees)
    }
}

/// The degrees that an arc of this length spans.
pub fn arc_degrees(length: f32, radius: f32) -> f32 {
    (length / radius).to_degrees()
}
