//! Turns the uneven frames of a host into whole ticks. The clock is outside the simulation: it
//! decides when ticks run, never what they do.

/// Ticks in a second of game time.
pub const TICK_RATE: u32 = 60;
/// The length of a tick.
pub const TICK_SECONDS: f32 = 1.0 / TICK_RATE as f32;

/// A slower frame than this counts as this long: the game slows down instead of falling behind.
const SLOWEST_FRAME_SECONDS: f64 = 0.1;
/// A longer gap than this is an absence, such as a hidden tab or a breakpoint, and is skipped.
const ABSENCE_SECONDS: f64 = 0.5;
const FASTEST_SCALE: f64 = 16.0;
/// Frames of exactly one tick must not alternate between none and two through rounding.
const ROUNDING_TICKS: f64 = 1e-6;

/// A fixed-step accumulator with time scale, pause and single step.
#[derive(Clone, Debug)]
pub struct Clock {
    /// Game time that has passed and not been simulated, in ticks.
    owed: f64,
    scale: f64,
    paused: bool,
    steps: u32,
}

impl Default for Clock {
    fn default() -> Self {
        Self { owed: 0.0, scale: 1.0, paused: false, steps: 0 }
    }
}

impl Clock {
    /// Lets `seconds` of real time pass, and says how many ticks are due.
    pub fn advance(&mut self, seconds: f64) -> u32 {
        if self.paused {
            return std::mem::take(&mut self.steps);
        }
        let seconds = match seconds {
            0.0..=ABSENCE_SECONDS => seconds.min(SLOWEST_FRAME_SECONDS),
            _ => f64::from(TICK_SECONDS),
        };
        self.owed += seconds * self.scale * f64::from(TICK_RATE);
        let due = (self.owed + ROUNDING_TICKS).floor();
        self.owed -= due;
        due as u32
    }

    /// How far the picture stands from the tick before last (0) to the last tick (1).
    pub fn alpha(&self) -> f32 {
        if self.paused { 1.0 } else { self.owed.clamp(0.0, 1.0) as f32 }
    }

    /// Sets the seconds of game time in a real second, from 0 to 16.
    pub fn set_scale(&mut self, scale: f64) {
        if !scale.is_nan() {
            self.scale = scale.clamp(0.0, FASTEST_SCALE);
        }
    }

    /// Stops or restarts game time.
    pub fn set_paused(&mut self, paused: bool) {
        self.paused = paused;
        self.steps = 0;
    }

    /// Whether game time stands still.
    pub fn is_paused(&self) -> bool {
        self.paused
    }

    /// Pauses, and makes one tick due.
    pub fn step(&mut self) {
        self.paused = true;
        self.steps += 1;
    }

    /// The seconds of game time in a real second.
    pub fn scale(&self) -> f64 {
        self.scale
    }
}
