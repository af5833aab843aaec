//! Spheres and boxes, and the convex volumes that they are culled against. Tests are conservative: they may
//! keep a sphere that only comes near a corner, and never drop one that reaches inside.

use trefoil_core::glam::{Mat3, Vec3, Vec4};

/// The length of a vector. Glam's goes through libm, whose square root on wasm is a slow loop.
#[inline]
pub(crate) fn length(vector: Vec3) -> f32 {
    vector.length_squared().sqrt()
}

/// A bounding sphere.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Sphere {
    /// In metres.
    pub centre: Vec3,
    /// In metres.
    pub radius: f32,
}

/// A box at any angle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Extent {
    pub centre: Vec3,
    /// From the centre to the middle of three of its faces.
    pub halves: Mat3,
}

impl Extent {
    pub fn around(Sphere { centre, radius }: Sphere) -> Self {
        Self { centre, halves: Mat3::from_diagonal(Vec3::splat(radius)) }
    }

    /// Its least and greatest coordinates.
    pub fn corners(&self) -> (Vec3, Vec3) {
        let half = self.halves.abs() * Vec3::ONE;
        (self.centre - half, self.centre + half)
    }
}

/// The space on the inner side of a set of planes.
#[derive(Clone, Debug, Default)]
pub(crate) struct Volume {
    /// A unit normal that points inward, and the signed distance of the origin.
    pub planes: Vec<Vec4>,
}

impl Volume {
    /// Cuts away what lies behind the plane through `point`.
    pub fn clip(&mut self, point: Vec3, inward: Vec3) {
        let normal = inward.normalize_or_zero();
        self.planes.push(normal.extend(-normal.dot(point)));
    }

    /// Makes it the box with these least and greatest coordinates.
    pub fn enclose(&mut self, min: Vec3, max: Vec3) {
        self.planes.clear();
        for axis in Vec3::AXES {
            self.clip(min, axis);
            self.clip(max, -axis);
        }
    }

    pub fn contains(&self, point: Vec3) -> bool {
        self.touches_sphere(Sphere { centre: point, radius: 0.0 })
    }

    pub fn touches_sphere(&self, sphere: Sphere) -> bool {
        let centre = sphere.centre.extend(1.0);
        self.planes.iter().all(|plane| plane.dot(centre) >= -sphere.radius)
    }

    pub fn touches_box(&self, min: Vec3, max: Vec3) -> bool {
        self.planes.iter().all(|plane| {
            let normal = plane.truncate();
            let innermost = Vec3::select(normal.cmpge(Vec3::ZERO), max, min);
            normal.dot(innermost) + plane.w >= 0.0
        })
    }
}
