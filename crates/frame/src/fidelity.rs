//! How finely frames are composed. None of it reaches the simulation.

/// What a quality tier asks of a [`Framer`](crate::Framer).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fidelity {
    /// How many maps the sun's shadows have, up to [`Self::MAX_CASCADES`]. Zero turns them off.
    pub cascades: u32,
    /// The side of each of those maps.
    pub shadow_texels: u32,
    /// A factor on the sun's `shadowDistance`.
    pub shadow_range: f32,
    /// A factor on the sizes at which coarser levels of detail take over. Zero keeps the finest.
    pub lod_bias: f32,
    /// The most point and spot lights in a frame.
    pub lamps: u32,
}

impl Fidelity {
    /// The most cascades.
    pub const MAX_CASCADES: u32 = crate::shadows::MAX_CASCADES as u32;
}

impl Default for Fidelity {
    fn default() -> Self {
        Self { cascades: 2, shadow_texels: 2048, shadow_range: 1.0, lod_bias: 1.0, lamps: 512 }
    }
}
