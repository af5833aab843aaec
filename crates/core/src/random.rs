//! Seeded random numbers in named streams. Drawing from one stream never shifts another.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::digest::{Digest, scramble};

/// The random streams of a world. Each is a SplitMix64 generator.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Random {
    seed: u64,
    streams: BTreeMap<String, u64>,
}

impl Random {
    pub(crate) fn new(seed: u64) -> Self {
        Self { seed, streams: BTreeMap::new() }
    }

    /// The next number of `stream`: at least 0 and less than 1. `Math.random` is the stream `""`.
    pub fn next(&mut self, stream: &str) -> f64 {
        if !self.streams.contains_key(stream) {
            self.restart(stream, self.seed);
        }
        let state = self.streams.get_mut(stream).expect("the stream was just made");
        *state = state.wrapping_add(0x9e37_79b9_7f4a_7c15);
        (scramble(*state) >> 11) as f64 / (1u64 << 53) as f64
    }

    /// Starts `stream` again, as it starts in a world whose seed is `seed`.
    pub fn restart(&mut self, stream: &str, seed: u64) {
        self.streams.insert(stream.to_owned(), Digest::seeded(seed).text(stream).finish());
    }

    /// Whether `stream` exists, or can be made without there being more than `limit`.
    pub fn has_room(&self, stream: &str, limit: usize) -> bool {
        self.streams.len() < limit || self.streams.contains_key(stream)
    }

    pub(crate) fn hash(&self) -> u64 {
        let mut digest = Digest::seeded(self.seed);
        for &state in self.streams.values() {
            digest.add(state);
        }
        digest.finish()
    }
}
