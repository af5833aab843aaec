//! What every seed shares: the streets, the palace's size, and how much of everything there is.

use glam::{Vec3, Vec3Swizzles};

use crate::spot::Spot;

/// The paved radius of the market square.
pub const SQUARE_RADIUS: f32 = 22.0;
/// The paved width of every street.
pub const STREET_WIDTH: f32 = 6.0;
/// Avenues are laid in pieces of this length.
pub const PIECE_LENGTH: f32 = 6.0;
/// Where feet rest: a little above the grass, and level with the paving.
pub const PAVING_HEIGHT: f32 = 0.04;

/// A town's measures. Lengths are in metres.
#[derive(Clone, Copy, Debug)]
pub struct Plan {
    /// Entities that have a model and never move.
    pub props: usize,
    /// Animated characters, the player among them.
    pub characters: usize,
    /// Point and spot lights.
    pub lights: usize,
    /// The radius of each ring street.
    pub(crate) rings: &'static [f32],
    /// The radius within which the town lies. One that has rings has a wall there.
    pub(crate) bounds: f32,
    /// The palace's rooms from west to east and from front to back, and its storeys.
    pub(crate) palace: [i32; 3],
    /// How far north of the centre the palace's front is.
    pub(crate) palace_distance: f32,
}

impl Plan {
    /// The whole load. Its palace has 568 rooms.
    pub const FULL: Self = Self {
        props: 16_700,
        characters: 104,
        lights: 300,
        rings: &[48.0, 84.0, 120.0],
        bounds: 145.0,
        palace: [17, 13, 4],
        palace_distance: 138.0,
    };

    /// For tests: the square, and a palace of 73 rooms.
    pub const SMALL: Self = Self {
        props: 1_700,
        characters: 12,
        lights: 40,
        rings: &[],
        bounds: 46.0,
        palace: [9, 3, 3],
        palace_distance: 52.0,
    };

    /// Each avenue's bearing, and the radii at which it starts and ends. Four leave the square, and
    /// four more the first ring.
    pub(crate) fn avenues(&self) -> impl Iterator<Item = (f32, f32, f32)> {
        (0..8u8).filter_map(|index| {
            let from = if index % 2 == 0 { SQUARE_RADIUS } else { *self.rings.first()? };
            let to = if index == 0 { self.palace_distance } else { self.bounds };
            Some((45.0 * f32::from(index), from, to))
        })
    }

    /// Whether a point is on the square, a street or a road out of town, or within `margin` of one.
    pub(crate) fn is_street(&self, point: Vec3, margin: f32) -> bool {
        let (radius, reach) = (point.xz().length(), STREET_WIDTH / 2.0 + margin);
        let is_along = |(bearing, from, _): (f32, f32, f32)| {
            let outward = Spot::polar(1.0, bearing).position.xz();
            outward.dot(point.xz()) > from && outward.perp_dot(point.xz()).abs() < reach
        };
        radius < SQUARE_RADIUS + margin
            || self.rings.iter().any(|ring| (radius - ring).abs() < reach)
            || self.avenues().any(is_along)
    }
}
