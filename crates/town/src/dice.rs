//! The town's chances, drawn from the engine's own generator.

use trefoil_core::Random;

/// A stream of seeded choices.
pub struct Dice(Random);

impl Dice {
    pub fn new(seed: u64) -> Self {
        let mut random = Random::default();
        random.restart("", seed);
        Self(random)
    }

    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.0.next("") as f32
    }

    /// True for this share of the throws.
    pub fn chance(&mut self, share: f32) -> bool {
        self.between(0.0, 1.0) < share
    }

    pub fn below(&mut self, count: usize) -> usize {
        (self.0.next("") * count as f64) as usize
    }

    pub fn pick<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.below(options.len())]
    }
}
