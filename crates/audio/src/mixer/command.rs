//! What the mixer tells whoever makes the samples. The other end is
//! `web/runtime/src/audio/output.ts`. Times are seconds on the clock that the mixer is given.

use crate::form::Tone;

/// What can change in a voice as it plays.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Steering {
    /// A factor, with the distance in it.
    pub gain: f32,
    /// From −1 on the left to 1 on the right.
    pub pan: f32,
    /// Added to the pitch that it started with.
    pub semitones: f32,
    /// Of its low-pass filter, in hertz.
    pub cutoff: f32,
    /// Of that filter, in decibels.
    pub resonance: f32,
}

impl Steering {
    fn numbers(self) -> [f64; 5] {
        [self.gain, self.pan, self.semitones, self.cutoff, self.resonance].map(f64::from)
    }

    /// Whether anyone could hear the difference.
    pub(super) fn differs(self, other: Self) -> bool {
        let slack = [0.001, 0.005, 0.01, f64::from(other.cutoff) * 0.005, 0.1];
        let pairs = self.numbers().into_iter().zip(other.numbers());
        pairs.zip(slack).any(|((ours, theirs), slack)| (ours - theirs).abs() > slack)
    }
}

/// One step for the host to take.
#[derive(Clone, Debug, PartialEq)]
#[allow(missing_docs, reason = "each variant's comment covers its fields")]
pub enum Command {
    /// [`Mixer::files`](super::Mixer::files) has changed.
    Files,
    /// Makes a bus, or moves it under `parent`, and takes it to `gain` in `seconds`. Bus 0 is the
    /// master, which has no parent.
    Bus { bus: usize, parent: usize, gain: f32, seconds: f32 },
    /// The echo of voices that have a place.
    Room { wet: f32, seconds: f32, damping: f32 },
    /// Opens a voice `at` a time, which rises over `fade` seconds. Its sources follow.
    Start { voice: u32, bus: usize, at: f64, fade: f32, is_placed: bool, steering: Steering },
    /// An oscillator of the voice that was just started, which is held for `hold` seconds.
    Tone { tone: Tone, hertz: f32, hold: f64 },
    /// A file of the voice that was just started, from `offset` seconds into it.
    File { file: usize, rate: f32, offset: f64, is_looped: bool },
    /// Changes a voice smoothly.
    Steer { voice: u32, steering: Steering },
    /// Fades a voice out from `at` on. One that runs its course needs no such command.
    Stop { voice: u32, at: f64, fade: f32 },
    /// A message, whose first `length` bytes count.
    Midi { at: f64, bytes: [u8; 3], length: usize },
}

impl Command {
    /// Appends the count of its numbers, its index among the variants, and its fields in order.
    pub fn write(&self, out: &mut Vec<f64>) {
        let mut put = |kind: u8, first: &[f64], rest: &[f64]| {
            out.extend([(1 + first.len() + rest.len()) as f64, kind.into()]);
            out.extend_from_slice(first);
            out.extend_from_slice(rest);
        };
        match *self {
            Self::Files => put(0, &[], &[]),
            Self::Bus { bus, parent, gain, seconds } => {
                put(1, &[bus as f64, parent as f64, gain.into(), seconds.into()], &[]);
            }
            Self::Room { wet, seconds, damping } => {
                put(2, &[wet.into(), seconds.into(), damping.into()], &[]);
            }
            Self::Start { voice, bus, at, fade, is_placed, steering } => {
                let first = [voice.into(), bus as f64, at, fade.into(), is_placed.into()];
                put(3, &first, &steering.numbers());
            }
            Self::Tone { tone, hertz, hold } => {
                let [wave, filter] =
                    [tone.wave.get() as u8, tone.filter.get() as u8].map(f64::from);
                let Tone { volume, slide, glide, delay, attack, decay, sustain, release, .. } =
                    tone;
                let pitch = [hertz, slide, glide, tone.cutoff, tone.sweep, tone.resonance];
                let [a, b, c, d, e, f] = pitch.map(f64::from);
                let envelope = [volume, delay, attack, decay, sustain, release].map(f64::from);
                put(4, &[wave, filter, hold, a, b, c, d, e, f], &envelope);
            }
            Self::File { file, rate, offset, is_looped } => {
                put(5, &[file as f64, rate.into(), offset, is_looped.into()], &[]);
            }
            Self::Steer { voice, steering } => put(6, &[voice.into()], &steering.numbers()),
            Self::Stop { voice, at, fade } => put(7, &[voice.into(), at, fade.into()], &[]),
            Self::Midi { at, bytes, length } => put(8, &[at], &bytes.map(f64::from)[..length]),
        }
    }
}
