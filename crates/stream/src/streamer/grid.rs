//! Finds the few parts that may be near a place, with no look at the others.

use trefoil_core::glam::{UVec2, Vec3Swizzles};
use trefoil_core::prelude::*;

use crate::layout::Part;

/// Within this of a source, what can be collided with is loaded whatever it costs (m).
pub(super) const NEAR: f32 = 8.0;

const MOST_SQUARES_A_SIDE: u32 = 128;
const LEAST_SQUARE: f32 = 16.0;

/// Squares of the ground, each with the parts that come within [`NEAR`] of it.
#[derive(Default)]
pub(crate) struct Grid {
    corner: Vec2,
    square_size: Vec2,
    counts: UVec2,
    squares: Vec<Vec<u32>>,
}

impl Grid {
    pub fn new(parts: &[Part]) -> Self {
        let span = |part: &Part| {
            let reach = part.upright_half_size().xz() + NEAR;
            (part.centre.xz() - reach, part.centre.xz() + reach)
        };
        let spans = parts.iter().map(span);
        let Some((min, max)) = spans.clone().reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))) else {
            return Self::default();
        };
        let counts = ((max - min) / LEAST_SQUARE).as_uvec2();
        let counts = counts.clamp(UVec2::ONE, UVec2::splat(MOST_SQUARES_A_SIDE));
        let squares = vec![Vec::new(); counts.element_product() as usize];
        let square_size = (max - min) / counts.as_vec2();
        let mut grid = Self { corner: min, square_size, counts, squares };
        for (index, (min, max)) in spans.enumerate() {
            let (first, last) = (grid.square_of(min), grid.square_of(max));
            for (x, y) in (first.y..=last.y).flat_map(|y| (first.x..=last.x).map(move |x| (x, y))) {
                grid.squares[(y * counts.x + x) as usize].push(index as u32);
            }
        }
        grid
    }

    /// The indices of all the parts within [`NEAR`] of a place, and of some others, in rising order.
    pub fn near(&self, place: Vec3) -> impl Iterator<Item = usize> + use<'_> {
        let square = self.square_of(place.xz());
        let parts = self.squares.get((square.y * self.counts.x + square.x) as usize);
        parts.into_iter().flatten().map(|&index| index as usize)
    }

    fn square_of(&self, place: Vec2) -> UVec2 {
        let square = ((place - self.corner) / self.square_size).as_uvec2();
        square.min(self.counts.saturating_sub(UVec2::ONE))
    }
}
