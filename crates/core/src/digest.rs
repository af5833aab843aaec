//! Hashing that gives the same result on every target. It finds accidents, not forgeries.

/// The hash by which immutable content, such as a model or a script bundle, is known.
pub fn content_hash(bytes: &[u8]) -> u64 {
    xxhash_rust::xxh3::xxh3_64(bytes)
}

/// A running hash of a few words of state, cheap enough to start once per row.
#[derive(Clone, Copy, Debug, Default)]
pub struct Digest(u64);

impl Digest {
    /// Starts from `seed`, which keeps equal data of different meaning apart.
    #[inline]
    pub fn seeded(seed: u64) -> Self {
        Self(seed)
    }

    /// Adds an integer.
    #[inline]
    pub fn add(&mut self, value: impl Into<u64>) -> &mut Self {
        self.0 = (self.0.rotate_left(23) ^ value.into()).wrapping_mul(0x9e37_79b9_7f4a_7c15) ^ 1;
        self
    }

    /// Adds a number. Targets disagree on the bits of a NaN and on the sign of some zeros, so all
    /// NaNs hash alike, and so do both zeros.
    #[inline]
    pub fn float(&mut self, value: f32) -> &mut Self {
        self.add(if value.is_nan() { u32::MAX } else { (value + 0.0).to_bits() })
    }

    /// Adds a string.
    pub fn text(&mut self, text: &str) -> &mut Self {
        self.add(content_hash(text.as_bytes()))
    }

    /// The hash of all that was added, with every bit depending on every input.
    #[inline]
    pub fn finish(&self) -> u64 {
        scramble(self.0)
    }
}

/// The SplitMix64 output function: a bijection in which each input bit affects each output bit.
#[inline]
pub(crate) fn scramble(mut bits: u64) -> u64 {
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ (bits >> 31)
}
