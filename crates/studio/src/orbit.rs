//! The camera of a preview.

use serde::Deserialize;
use trefoil_core::CameraShot;
use trefoil_core::prelude::*;

use crate::Puppet;

/// The tangent of half the angle that is seen from top to bottom.
const SLOPE: f32 = 0.3;
/// How much room is left around a person, whose limbs will move, and around anything else, which
/// may open or unfold.
const MARGINS: [f32; 2] = [1.45, 1.9];

/// A view of a puppet, in terms that fit a model of any size.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Orbit {
    /// Around it, from before its face.
    pub yaw_degrees: f32,
    /// Less than 0 looks down.
    pub pitch_degrees: f32,
    /// At 1 all of it is seen.
    pub zoom: f32,
    /// How far the middle of the picture is to its right and above it, in heights of the picture
    /// at a zoom of 1.
    pub pan: [f32; 2],
}

impl Orbit {
    /// The shot for a picture `aspect` times as wide as it is high, and its distance to the puppet.
    pub fn shot(&self, puppet: &Puppet, aspect: f32) -> (CameraShot, f32) {
        let [min, max] = puppet.bounds();
        let size = max - min;
        let facing = puppet.rig().and_then(|rig| Some(rig.humanoid.as_ref()?.forward));
        let margin = MARGINS[usize::from(facing.is_none())];
        let half_height =
            (margin / 2.0 * size.y.max(size.x.max(size.z) / aspect.min(1.25))).max(0.01);
        let distance = half_height / SLOPE / self.zoom.clamp(0.1, 20.0);
        let front = facing.unwrap_or(Vec3::NEG_Z);
        let yaw = front.x.atan2(front.z) + self.yaw_degrees.to_radians();
        let rotation =
            Quat::from_rotation_y(yaw) * Quat::from_rotation_x(self.pitch_degrees.to_radians());
        let offset = (Vec2::from(self.pan) * 2.0 * half_height).extend(distance);
        let position = (min + max) / 2.0 + rotation * offset;
        let (near, far) = (distance / 50.0, distance + 100.0 * half_height);
        (
            CameraShot { position, rotation, slope: SLOPE, near, far, ..CameraShot::default() },
            distance,
        )
    }
}
