//! Projects the world as a camera or the sun sees it, and finds the space behind a part of that
//! picture.

use trefoil_core::glam::{Mat3, Quat, Vec2, Vec3, Vec4};

use crate::frame::View;
use crate::volume::{Extent, Volume, length};

/// The angle by which a loose volume is wider than a window on each side, in radians.
const LOOSE_ANGLE: f32 = 0.05;
/// How much farther out its sides are, in metres.
pub(crate) const LOOSE_METRES: f32 = 1.5;
/// Beyond any level, and small enough to be squared.
const ENDLESS: f32 = 1e9;

/// A rectangle of a picture, from its middle. Half of a camera's height is one.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Window {
    min: Vec2,
    max: Vec2,
}

impl Window {
    const NOTHING: Self = Self { min: Vec2::MAX, max: Vec2::MIN };

    pub fn area(&self) -> f32 {
        (self.max - self.min).element_product()
    }

    /// What both have, if anything.
    pub fn within(&self, other: &Self) -> Option<Self> {
        let (min, max) = (self.min.max(other.min), self.max.min(other.max));
        min.cmplt(max).all().then_some(Self { min, max })
    }

    /// The least that has both.
    pub fn with(&self, other: &Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Lens {
    eye: Vec3,
    right: Vec3,
    up: Vec3,
    forward: Vec3,
    /// A unit of the picture spans this many metres at the eye, and `slope` more for each of depth.
    unit: f32,
    slope: f32,
    near: f32,
    far: f32,
    /// The whole picture.
    pub picture: Window,
}

impl Lens {
    /// For a picture `aspect` times as wide as it is high.
    pub fn of_view(view: &View, aspect: f32) -> Self {
        let (rotation, corner) = (Quat::from_array(view.rotation), Vec2::new(aspect, 1.0));
        Self {
            eye: view.eye,
            right: rotation * Vec3::X,
            up: rotation * Vec3::Y,
            forward: view.forward(),
            unit: view.half_height(0.0),
            slope: view.slope(),
            near: view.near,
            far: view.far,
            picture: Window { min: -corner, max: corner },
        }
    }

    /// Sees everything, along parallel rays.
    pub fn of_sun(to_sun: Vec3) -> Self {
        let (right, up) = to_sun.any_orthonormal_pair();
        let picture = Window { min: Vec2::splat(-ENDLESS), max: Vec2::splat(ENDLESS) };
        let (near, far) = (-ENDLESS, ENDLESS);
        Self { right, up, forward: -to_sun, unit: 1.0, near, far, picture, ..Self::default() }
    }

    /// The rectangle at which its rays start.
    pub fn film(&self) -> Extent {
        let half = self.picture.max * self.span(self.near);
        let halves = Mat3::from_cols(self.right * half.x, self.up * half.y, Vec3::ZERO);
        Extent { centre: self.eye + self.forward * self.near, halves }
    }

    /// The way that its ray runs through a point.
    pub fn ray(&self, point: Vec3) -> Vec3 {
        if self.slope > 0.0 { point - self.eye } else { self.forward }
    }

    /// Encloses as much of a quadrilateral as lies beyond the near plane.
    pub fn window(&self, corners: &[Vec3; 4]) -> Window {
        let local = corners.map(|corner| {
            let offset = corner - self.eye;
            Vec3::new(offset.dot(self.right), offset.dot(self.up), offset.dot(self.forward))
        });
        let mut window = Window::NOTHING;
        let mut add = |point: Vec3| {
            let seen = point.truncate() / self.span(point.z.max(self.near));
            window = window.with(&Window { min: seen, max: seen });
        };
        for (index, &from) in local.iter().enumerate() {
            let to = local[(index + 1) % local.len()];
            if from.z >= self.near {
                add(from);
            }
            if (from.z >= self.near) != (to.z >= self.near) {
                add(from.lerp(to, (self.near - from.z) / (to.z - from.z)));
            }
        }
        window
    }

    /// The four planes round what is seen through a window, as a [`Volume`] has them.
    pub fn sides(&self, window: &Window) -> [Vec4; 4] {
        self.widened(window, 0.0)
    }

    /// Makes `volume` all that is seen through a window.
    pub fn volume(&self, window: &Window, volume: &mut Volume) {
        self.close(self.sides(window), self.near, self.far, volume);
    }

    /// [`Self::volume`], with room for the lens to move and turn a little.
    pub fn loose_volume(&self, window: &Window, volume: &mut Volume) {
        // A turn swings the far corners out through the far plane.
        let corner = length(self.picture.max.extend(0.0)) * self.span(self.far);
        let sides = self.widened(window, LOOSE_ANGLE);
        self.close(sides, self.near, self.far + corner * LOOSE_ANGLE, volume);
        volume.planes.iter_mut().for_each(|plane| plane.w += LOOSE_METRES);
    }

    /// Whether all that is seen through a window lies in `volume`.
    pub fn stays_in(&self, Window { min, max }: &Window, volume: &Volume) -> bool {
        let corners = [*min, *max, min.with_x(max.x), max.with_x(min.x)];
        [self.near, self.far].into_iter().all(|depth| {
            let middle = self.eye + self.forward * depth;
            let mut offsets = corners.iter().map(|corner| corner * self.span(depth));
            offsets.all(|it| volume.contains(middle + self.right * it.x + self.up * it.y))
        })
    }

    fn span(&self, depth: f32) -> f32 {
        self.unit + self.slope * depth
    }

    /// The sides, each turned outward by about `angle`. Parallel rays stay so.
    fn widened(&self, Window { min, max }: &Window, angle: f32) -> [Vec4; 4] {
        let angle = if self.slope > 0.0 { angle } else { 0.0 };
        let Self { right, up, .. } = *self;
        [(right, min.x), (-right, -max.x), (up, min.y), (-up, -max.y)].map(|(inward, edge)| {
            let lean = self.slope * edge;
            let normal = inward - self.forward * (lean - angle * (1.0 + lean * lean));
            let normal = normal / length(normal);
            normal.extend(-normal.dot(self.eye + inward * (self.unit * edge)))
        })
    }

    fn close(&self, sides: [Vec4; 4], near: f32, far: f32, volume: &mut Volume) {
        let depth = self.forward.dot(self.eye);
        volume.planes.clear();
        volume.planes.extend(sides);
        volume
            .planes
            .extend([self.forward.extend(-depth - near), -self.forward.extend(-depth - far)]);
    }
}

impl View {
    /// Makes `seen` its frustum, for a picture `aspect` times as wide as it is high.
    pub(crate) fn frustum(&self, aspect: f32, seen: &mut Volume) {
        let lens = Lens::of_view(self, aspect);
        lens.volume(&lens.picture, seen);
    }
}
