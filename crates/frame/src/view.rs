//! Cameras: a level's own, the two that stand in when it has none, and the space that each sees.

use trefoil_core::prelude::*;
use trefoil_core::{Camera, CameraShot};

use crate::frame::View;
use crate::volume::Sphere;

/// From a followed player's feet to the eye, in metres. It looks toward −Z, the way that "forward"
/// walks when a level has no camera.
const FOLLOWING_EYE: Vec3 = Vec3::new(0.0, 3.4, 7.5);
const FOLLOWING_PITCH_DEGREES: f32 = -15.0;
const OVERVIEW_PITCH_DEGREES: f32 = -24.0;
/// On its way to being orthographic, a view's eye backs away without end. Past this many metres,
/// rounding would show more than the last of the perspective does.
const MAX_SETBACK: f32 = 8192.0;
/// A step longer than this many metres in one tick is a leap, as it is for any entity.
const TELEPORT: f32 = 4.0;
/// The depth at which a view's flatness is judged, in metres.
const TYPICAL_DEPTH: f32 = 20.0;

/// The shots of the last two ticks.
#[derive(Clone, Copy)]
pub(crate) struct Footage {
    previous: CameraShot,
    current: CameraShot,
}

impl Footage {
    /// Adds a tick's shot to what went before. A cut or a leap is not smoothed.
    pub fn after(before: Option<Self>, current: CameraShot) -> Self {
        let leads_on = |previous: &CameraShot| {
            current.blended.get()
                || (previous.camera == current.camera
                    && (previous.slope == 0.0) == (current.slope == 0.0)
                    && previous.position.distance_squared(current.position) <= TELEPORT * TELEPORT)
        };
        let previous = before.map(|before| before.current).filter(leads_on);
        Self { previous: previous.unwrap_or(current), current }
    }

    /// Subtracts `offset` from every position.
    pub fn shift(&mut self, offset: Vec3) {
        self.previous.position -= offset;
        self.current.position -= offset;
    }

    pub fn view(&self, alpha: f32, aspect: f32) -> View {
        View::of(&self.previous.toward(&self.current, alpha), aspect)
    }
}

impl View {
    /// A shot between the two projections is a narrow perspective from farther back.
    pub(crate) fn of(shot: &CameraShot, aspect: f32) -> Self {
        let half_height = shot.half_size(0.0, aspect).y;
        let is_flat = half_height > shot.slope * MAX_SETBACK;
        let setback = if is_flat { 0.0 } else { half_height / shot.slope };
        Self {
            eye: shot.position + shot.rotation * Vec3::Z * setback,
            rotation: shot.rotation.to_array(),
            fov_degrees: if is_flat { 0.0 } else { 2.0 * shot.slope.atan().to_degrees() },
            near: shot.near + setback,
            far: shot.far + setback,
            height: if is_flat { 2.0 * shot.half_size(TYPICAL_DEPTH, aspect).y } else { 0.0 },
            setback,
            flatness: half_height / shot.half_size(TYPICAL_DEPTH, aspect).y,
        }
    }

    /// From behind and above a player's feet.
    pub(crate) fn following(feet: Vec3, aspect: f32) -> Self {
        let rotation = Quat::from_rotation_x(FOLLOWING_PITCH_DEGREES.to_radians());
        let pose = Transform { rotation, ..Transform::at(feet + FOLLOWING_EYE) };
        Self::of(&CameraShot::new(&Camera::default(), &pose), aspect)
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
        Self::of(&CameraShot::new(&camera, &Transform { rotation, ..Transform::at(eye) }), aspect)
    }

    /// The direction in which it looks.
    pub fn forward(&self) -> Vec3 {
        Quat::from_array(self.rotation) * Vec3::NEG_Z
    }

    /// How far the picture reaches above its middle, in metres, at `depth` in front of the eye.
    pub fn half_height(&self, depth: f32) -> f32 {
        self.height / 2.0 + self.slope() * depth
    }

    pub(crate) fn slope(&self) -> f32 {
        (self.fov_degrees / 2.0).to_radians().tan()
    }
}
