//! Cameras: a level's own, the two that stand in when it has none, and the space that each sees.

use trefoil_core::Camera;
use trefoil_core::prelude::*;

use crate::frame::View;
use crate::volume::{Sphere, Volume};

/// From a followed player's feet to the eye, in metres. It looks toward −Z, the way that "forward"
/// walks when a level has no camera.
const FOLLOWING_EYE: Vec3 = Vec3::new(0.0, 3.4, 7.5);
const FOLLOWING_PITCH_DEGREES: f32 = -15.0;
const OVERVIEW_PITCH_DEGREES: f32 = -24.0;

impl View {
    pub(crate) fn through(camera: &Camera, pose: &Transform) -> Self {
        Self {
            eye: pose.position,
            rotation: pose.rotation.to_array(),
            fov_degrees: camera.fov_degrees,
            near: camera.near,
            far: camera.far.max(2.0 * camera.near),
        }
    }

    /// From behind and above a player's feet.
    pub(crate) fn following(feet: Vec3) -> Self {
        let rotation = Quat::from_rotation_x(FOLLOWING_PITCH_DEGREES.to_radians());
        let pose = Transform { rotation, ..Transform::at(feet + FOLLOWING_EYE) };
        Self::through(&Camera::default(), &pose)
    }

    /// From far enough to see all of `level`.
    pub(crate) fn framing(level: Sphere, aspect: f32) -> Self {
        let mut camera = Camera::default();
        let slope = (camera.fov_degrees / 2.0).to_radians().tan() * aspect.min(1.0);
        let distance = level.radius / slope.atan().sin() + camera.near;
        camera.near = camera.near.max(distance / 1000.0);
        camera.far = camera.far.max(2.0 * distance);
        let rotation = Quat::from_rotation_x(OVERVIEW_PITCH_DEGREES.to_radians());
        let eye = level.centre + rotation * Vec3::Z * distance;
        Self::through(&camera, &Transform { rotation, ..Transform::at(eye) })
    }

    /// The direction in which it looks.
    pub fn forward(&self) -> Vec3 {
        Quat::from_array(self.rotation) * Vec3::NEG_Z
    }

    /// Makes `seen` its frustum, for a picture `aspect` times as wide as it is high.
    pub(crate) fn frustum(&self, aspect: f32, seen: &mut Volume) {
        let (rotation, forward) = (Quat::from_array(self.rotation), self.forward());
        let slope = (self.fov_degrees / 2.0).to_radians().tan();
        seen.planes.clear();
        for (axis, slope) in [(Vec3::X, slope * aspect), (Vec3::Y, slope)] {
            seen.clip(self.eye, forward * slope + rotation * axis);
            seen.clip(self.eye, forward * slope - rotation * axis);
        }
        seen.clip(self.eye + forward * self.near, forward);
        seen.clip(self.eye + forward * self.far, -forward);
    }
}
