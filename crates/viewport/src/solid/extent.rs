//! Boxes along the axes of some space.

use trefoil_core::prelude::*;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Extent {
    pub min: Vec3,
    pub max: Vec3,
}

impl Extent {
    pub fn around(centre: Vec3, size: Vec3) -> Self {
        Self { min: centre - size / 2.0, max: centre + size / 2.0 }
    }

    /// The least that holds these points, if there are any.
    pub fn of(points: impl IntoIterator<Item = Vec3>) -> Option<Self> {
        points.into_iter().map(|point| Self { min: point, max: point }).reduce(Self::union)
    }

    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    pub fn centre(&self) -> Vec3 {
        self.min.midpoint(self.max)
    }

    pub fn size(&self) -> Vec3 {
        self.max - self.min
    }

    /// Bits 0, 1 and 2 of a corner's index choose its x, y and z.
    pub fn corners(&self) -> [Vec3; 8] {
        std::array::from_fn(|at| {
            Vec3::from([0, 1, 2].map(|axis| [self.min, self.max][at >> axis & 1][axis]))
        })
    }

    /// Whether a half-line meets it.
    pub fn is_met(&self, origin: Vec3, step: Vec3) -> bool {
        let slack = self.size().max_element() * 1.0e-3;
        let (first, second) =
            ((self.min - slack - origin) / step, (self.max + slack - origin) / step);
        first.min(second).max_element().max(0.0) <= first.max(second).min_element()
    }
}
