//! Lays the simulation's beat on the audio clock.
//!
//! Ticks come in uneven frames, and the audio clock runs at its own pace. So each pulse is simply
//! one pulse after the last, and the ticks only steer: not at all while the two nearly agree, by a
//! slight change of tempo when they drift, and by a jump when they are far apart.

use super::LEAD_SECONDS;

/// How long after the picture reaches a beat it is heard. That leaves room for a frame, the lead, a
/// block of samples and the slack, so a note that the beat's own tick asks for is still in time.
const LATENCY_SECONDS: f64 = 0.065;
/// Drift up to this is left alone: it is no more than the jitter of frames.
const SLACK_SECONDS: f64 = 0.025;
/// Beyond this, the music jumps.
const LOST_SECONDS: f64 = 0.25;
/// The drift is averaged over about this long.
const SMOOTHING_SECONDS: f64 = 0.5;
/// The share of the drift that is made up in a second, and the most that the tempo bends for it.
const CATCH_UP: f64 = 0.5;
const MAX_BEND: f64 = 0.02;

pub(super) struct Timeline {
    /// The first pulse that has not been played yet, and its time.
    pub pulse: i64,
    pub time: f64,
    pub pulse_seconds: f64,
    /// How late the music is.
    drift: f64,
}

impl Timeline {
    /// Joins a piece whose ticks are at `pulses`. One that has only just begun is heard whole.
    pub fn join(pulses: f64, pulse_seconds: f64, now: f64) -> Self {
        let pulse = if pulses * pulse_seconds < LOST_SECONDS { 0 } else { pulses.ceil() as i64 };
        Self::at(pulse, pulses, pulse_seconds, now)
    }

    fn at(pulse: i64, pulses: f64, pulse_seconds: f64, now: f64) -> Self {
        let wait = LATENCY_SECONDS + (pulse as f64 - pulses) * pulse_seconds;
        Self { pulse, time: now + wait.max(LEAD_SECONDS), pulse_seconds, drift: 0.0 }
    }

    /// Steers toward ticks that are at `pulses`, `elapsed` seconds after the last time. Says whether
    /// it had to jump. No pulse is played twice.
    pub fn follow(&mut self, pulses: f64, pulse_seconds: f64, now: f64, elapsed: f64) -> bool {
        let drift = self.time_of(pulses) - now - LATENCY_SECONDS;
        if drift.abs() > LOST_SECONDS {
            *self = Self::at(self.pulse.max(pulses.ceil() as i64), pulses, pulse_seconds, now);
            return true;
        }
        self.drift += (drift - self.drift) * (elapsed / SMOOTHING_SECONDS).min(1.0);
        let excess = self.drift - self.drift.clamp(-SLACK_SECONDS, SLACK_SECONDS);
        self.pulse_seconds = pulse_seconds * (1.0 - (excess * CATCH_UP).clamp(-MAX_BEND, MAX_BEND));
        false
    }

    pub fn time_of(&self, pulse: f64) -> f64 {
        self.time + (pulse - self.pulse as f64) * self.pulse_seconds
    }

    /// The time of the first multiple of `pulses` that is before neither the pulse `asked` nor the
    /// time `soonest`.
    pub fn next_line(&self, pulses: i64, asked: f64, soonest: f64) -> f64 {
        let reached = self.pulse as f64 + (soonest - self.time) / self.pulse_seconds;
        self.time_of((reached.max(asked) / pulses as f64).ceil().max(0.0) * pulses as f64)
    }

    /// Takes the next pulse and its time, if that is before `horizon`.
    pub fn take(&mut self, horizon: f64) -> Option<(i64, f64)> {
        let due = (self.time < horizon).then_some((self.pulse, self.time))?;
        (self.pulse, self.time) = (self.pulse + 1, self.time + self.pulse_seconds);
        Some(due)
    }
}
