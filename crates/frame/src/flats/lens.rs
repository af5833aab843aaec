//! What flat things need to know of the camera, in terms that hold for any projection.

use trefoil_core::prelude::*;

use super::components::Facing;
use crate::frame::View;
use crate::volume::{Sphere, Volume, length};

#[derive(Default)]
pub(super) struct Lens {
    eye: Vec3,
    pub right: Vec3,
    pub up: Vec3,
    forward: Vec3,
    /// `right` without its slope.
    level_right: Vec3,
    seen: Volume,
    /// The picture's height at the eye in metres, and what each metre of depth adds to it.
    height: f32,
    spread: f32,
    /// The picture's height in the screen's own pixels.
    pub pixels: f32,
    /// How many of those make a CSS pixel.
    pub pixel_ratio: f32,
}

/// [`Vec3::normalize_or_zero`] with the processor's own square root.
pub(super) fn direction(vector: Vec3) -> Vec3 {
    vector / length(vector).max(f32::MIN_POSITIVE)
}

impl Lens {
    pub fn aim(&mut self, view: &View, aspect: f32) {
        let rotation = Quat::from_array(view.rotation);
        (self.right, self.up) = (rotation * Vec3::X, rotation * Vec3::Y);
        (self.eye, self.forward) = (view.eye, view.forward());
        self.level_right = self.right.with_y(0.0).normalize_or(Vec3::X);
        view.frustum(aspect, &mut self.seen);
        self.height = 2.0 * view.half_height(0.0);
        self.spread = 2.0 * view.half_height(1.0) - self.height;
    }

    pub fn sees(&self, centre: Vec3, radius: f32) -> bool {
        self.seen.touches_sphere(Sphere { centre, radius })
    }

    pub fn depth(&self, point: Vec3) -> f32 {
        (point - self.eye).dot(self.forward)
    }

    /// The size in metres of one of the screen's pixels at `point`.
    pub fn pixel_at(&self, point: Vec3) -> f32 {
        (self.height + self.spread * self.depth(point)).max(1e-6) / self.pixels
    }

    /// The direction, parallel to the screen, that looks square to `along` at `point`.
    pub fn across(&self, point: Vec3, along: Vec3) -> Vec3 {
        // Under perspective, what recedes also drifts toward the middle of the picture.
        let widening = self.spread * self.forward.dot(along) / (self.pixel_at(point) * self.pixels);
        let seen = along - (point - self.eye) * widening;
        direction(self.up * seen.dot(self.right) - self.right * seen.dot(self.up))
    }

    /// The unit right and up of a flat thing whose entity has `rotation`.
    pub fn axes(&self, facing: Facing, rotation: Quat) -> (Vec3, Vec3) {
        match facing {
            Facing::Camera => (self.right, self.up),
            Facing::Upright => (self.level_right, Vec3::Y),
            Facing::Entity => (rotation * Vec3::X, rotation * Vec3::Y),
        }
    }

    /// The part of a line that is in view.
    pub fn clip(&self, from: Vec3, to: Vec3) -> Option<[Vec3; 2]> {
        let (mut start, mut end) = (0.0_f32, 1.0_f32);
        for plane in &self.seen.planes {
            let (a, b) = (plane.dot(from.extend(1.0)), plane.dot(to.extend(1.0)));
            match (a >= 0.0, b >= 0.0) {
                (true, true) => {}
                (false, true) => start = start.max(a / (a - b)),
                (true, false) => end = end.min(a / (a - b)),
                (false, false) => return None,
            }
        }
        (start < end).then(|| [from.lerp(to, start), from.lerp(to, end)])
    }
}
