//! The way between the world and the picture.

use trefoil_core::CameraShot;
use trefoil_core::prelude::*;

/// A half-line with a unit direction.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ray {
    pub origin: Vec3,
    pub direction: Vec3,
}

impl Ray {
    pub fn at(&self, distance: f32) -> Vec3 {
        self.origin + self.direction * distance
    }

    /// How far along it a plane lies, if that is ahead.
    pub fn to_plane(self, point: Vec3, normal: Vec3) -> Option<f32> {
        let distance = normal.dot(point - self.origin) / normal.dot(self.direction);
        (distance.is_finite() && distance >= 0.0).then_some(distance)
    }
}

/// A camera and the size of its picture. An orthographic one may see what is behind it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Lens {
    pub shot: CameraShot,
    pub size: Vec2,
}

impl Lens {
    pub fn forward(&self) -> Vec3 {
        self.shot.rotation * Vec3::NEG_Z
    }

    pub fn depth(&self, point: Vec3) -> f32 {
        self.forward().dot(point - self.shot.position)
    }

    /// The metres that one pixel covers at a point.
    pub fn pixel(&self, point: Vec3) -> f32 {
        let depth = self.depth(point).max(self.shot.near);
        2.0 * (self.shot.half_height + self.shot.slope * depth) / self.size.y
    }

    /// The unit direction in which the eye lies from a point.
    pub fn toward_eye(&self, point: Vec3) -> Vec3 {
        let to_eye = (self.shot.position - point).try_normalize();
        to_eye.filter(|_| self.shot.slope > 0.0).unwrap_or(-self.forward())
    }

    /// `None` for a point that is nearer than anything drawn.
    pub fn project(&self, point: Vec3) -> Option<Vec2> {
        let local = self.shot.rotation.conjugate() * (point - self.shot.position);
        let at = self.size / 2.0 + Vec2::new(local.x, -local.y) / self.pixel(point);
        (-local.z >= self.shot.near && at.is_finite()).then_some(at)
    }

    /// Whether a sphere may be in the picture.
    pub fn sees(&self, centre: Vec3, radius: f32) -> bool {
        let local = self.shot.rotation.conjugate() * (centre - self.shot.position);
        let farthest = radius - local.z;
        let reach = self.shot.half_size(farthest, self.size.x / self.size.y) + radius;
        farthest >= self.shot.near && local.truncate().abs().cmple(reach).all()
    }

    /// The ray through a pixel, from the nearest depth that is drawn.
    pub fn ray(&self, at: Vec2) -> Ray {
        let point = (2.0 * at / self.size - 1.0) * Vec2::new(1.0, -1.0);
        let (origin, direction) = self.shot.ray(point, self.size.x / self.size.y);
        let start = self.shot.near / direction.dot(self.forward());
        Ray { origin: origin + direction * start, direction }
    }

    /// The part of a line that is in front of the camera.
    pub fn segment(&self, from: Vec3, to: Vec3) -> Option<[Vec2; 2]> {
        let near = self.shot.near + self.shot.near.abs() * 0.5;
        let [start, end] = [from, to].map(|point| self.depth(point) - near);
        let cut = from.lerp(to, start / (start - end));
        let ends = [if start < 0.0 { cut } else { from }, if end < 0.0 { cut } else { to }];
        (start.max(end) > 0.0).then_some([self.project(ends[0])?, self.project(ends[1])?])
    }
}
