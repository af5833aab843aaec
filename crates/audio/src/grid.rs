//! Musical time and pitch.

use trefoil_core::choice;

/// The finest step of the grid, which is that of MIDI's clock.
pub(crate) const PULSES_PER_BEAT: i64 = 24;
const MIDDLE_C: i32 = 60;

choice! {
    /// A length on the grid. A beat is a quarter note.
    pub enum Division {
        /// None: at once.
        Off,
        /// A quarter of a beat.
        Sixteenth,
        /// A third of a beat.
        Triplet,
        /// Half a beat.
        Eighth,
        /// One beat.
        Beat,
        /// Two beats.
        Half,
        /// A whole bar.
        Bar,
    }
}

impl Division {
    pub(crate) fn pulses(self, beats_per_bar: i32) -> Option<i64> {
        Some(match self {
            Self::Off => return None,
            Self::Sixteenth => PULSES_PER_BEAT / 4,
            Self::Triplet => PULSES_PER_BEAT / 3,
            Self::Eighth => PULSES_PER_BEAT / 2,
            Self::Beat => PULSES_PER_BEAT,
            Self::Half => PULSES_PER_BEAT * 2,
            Self::Bar => PULSES_PER_BEAT * i64::from(beats_per_bar.max(1)),
        })
    }
}

choice! {
    /// The twelve notes, from C up.
    pub enum Root { C, CSharp, D, EFlat, E, F, FSharp, G, AFlat, A, BFlat, B }
}

choice! {
    /// Which notes of an octave are used.
    pub enum Scale {
        MajorPentatonic, MinorPentatonic, Major, Minor, HarmonicMinor, Dorian, Phrygian, Lydian,
        Mixolydian, Blues, WholeTone, Chromatic,
    }
}

impl Scale {
    fn semitones(self) -> &'static [u8] {
        match self {
            Self::MajorPentatonic => &[0, 2, 4, 7, 9],
            Self::MinorPentatonic => &[0, 3, 5, 7, 10],
            Self::Major => &[0, 2, 4, 5, 7, 9, 11],
            Self::Minor => &[0, 2, 3, 5, 7, 8, 10],
            Self::HarmonicMinor => &[0, 2, 3, 5, 7, 8, 11],
            Self::Dorian => &[0, 2, 3, 5, 7, 9, 10],
            Self::Phrygian => &[0, 1, 3, 5, 7, 8, 10],
            Self::Lydian => &[0, 2, 4, 6, 7, 9, 11],
            Self::Mixolydian => &[0, 2, 4, 5, 7, 9, 10],
            Self::Blues => &[0, 3, 5, 6, 7, 10],
            Self::WholeTone => &[0, 2, 4, 6, 8, 10],
            Self::Chromatic => &[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11],
        }
    }
}

/// A scale on a root.
#[derive(Clone, Copy)]
pub(crate) struct Key {
    /// Semitones above middle C.
    pub root: i32,
    pub scale: Scale,
}

impl Key {
    /// That of a game with no music.
    pub const USUAL: Self = Self { root: 0, scale: Scale::MajorPentatonic };

    /// The MIDI note of a degree. 0 is the root, and the scale goes on both ways.
    pub fn note(self, degree: i32, octave: i32) -> i32 {
        let semitones = self.scale.semitones();
        let count = semitones.len() as i32;
        let within = i32::from(semitones[degree.rem_euclid(count) as usize]);
        (MIDDLE_C + self.root + 12 * (octave + degree.div_euclid(count)) + within).clamp(0, 127)
    }
}

/// How many times faster something plays that is so much higher.
pub(crate) fn ratio(semitones: f32) -> f32 {
    libm::exp2f(semitones / 12.0)
}

/// The frequency of a MIDI note, in equal temperament.
pub(crate) fn hertz(note: f32) -> f32 {
    440.0 * ratio(note - 69.0)
}
