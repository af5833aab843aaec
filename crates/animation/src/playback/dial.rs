//! A weight that can be faded.

use serde::{Deserialize, Serialize};
use trefoil_core::Digest;

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Dial {
    /// At the start of the last tick, and at its end.
    pub value: [f32; 2],
    target: f32,
    seconds_left: f32,
}

impl Dial {
    pub fn at(value: f32) -> Self {
        Self { value: [value; 2], target: value, seconds_left: 0.0 }
    }

    /// A fade that is going there already is not put off, so a script may ask on every tick.
    pub fn fade_to(&mut self, target: f32, seconds: f32) {
        if target != self.target || seconds < self.seconds_left {
            (self.target, self.seconds_left) = (target, seconds);
        }
        if seconds == 0.0 {
            *self = Self::at(target);
        }
    }

    #[inline]
    pub fn tick(&mut self, seconds: f32) {
        self.value[0] = self.value[1];
        if self.seconds_left > 0.0 && seconds > 0.0 {
            let share = share_of_fade(&mut self.seconds_left, seconds);
            self.value[1] = self.target + (self.value[1] - self.target) * (1.0 - share);
        }
    }

    pub fn digest(&self, digest: &mut Digest) {
        digest
            .float(self.value[0])
            .float(self.value[1])
            .float(self.target)
            .float(self.seconds_left);
    }
}

/// Takes `seconds` off what is `left` of a fade, and gives the share of the way that they cover.
pub(super) fn share_of_fade(left: &mut f32, seconds: f32) -> f32 {
    // The sliver that rounding leaves is not worth a tick.
    let share = if *left > seconds * 1.01 { seconds / *left } else { 1.0 };
    *left = if share < 1.0 { *left - seconds } else { 0.0 };
    share
}
