//! The `notes` of a layer, such as `0 - 2 . | 0+2+4 - x? x`.

use trefoil_core::Invalid;

const MAX_WORDS: usize = 4096;
const MAX_CHORD: usize = 8;
const MAX_DEGREE: i32 = 70;

/// Steps that go round and round.
#[derive(Default)]
pub(crate) struct Pattern {
    pub steps: u32,
    /// In the order of their steps.
    notes: Vec<Note>,
}

pub(crate) struct Note {
    step: u32,
    /// `None` for a hit, at the sound's own pitch.
    pub degree: Option<i32>,
    /// How many steps it is held.
    pub steps: u32,
    pub volume: f32,
}

impl Pattern {
    pub fn parse(text: &str) -> Result<Self, Invalid> {
        let mut pattern = Self::default();
        // The first note of the chord that a `-` would hold.
        let mut held = 0;
        for word in text.split_ascii_whitespace().filter(|&word| word != "|") {
            if pattern.steps as usize == MAX_WORDS {
                let cause = format!("A layer has over {MAX_WORDS} steps.");
                return Err(Invalid::new("T1106", cause, "Use longer steps, or another piece."));
            }
            if word != "-" {
                held = pattern.notes.len();
            }
            match word {
                "-" => pattern.notes[held..].iter_mut().for_each(|note| note.steps += 1),
                "." => {}
                _ => pattern.add_chord(word).ok_or_else(|| not_a_step(word, pattern.steps))?,
            }
            pattern.steps += 1;
        }
        Ok(pattern)
    }

    /// The notes that begin on a step, counted from the start of the piece.
    pub fn at(&self, step: i64) -> impl Iterator<Item = &Note> {
        let step = step.rem_euclid(self.steps.max(1).into()) as u32;
        let first = self.notes.partition_point(|note| note.step < step);
        self.notes[first..].iter().take_while(move |note| note.step == step)
    }

    fn add_chord(&mut self, word: &str) -> Option<()> {
        let (chord, volume) = word.strip_suffix('?').map_or((word, 1.0), |soft| (soft, 0.5));
        for (index, name) in chord.split('+').enumerate() {
            let in_range = |degree: &i32| (-MAX_DEGREE..=MAX_DEGREE).contains(degree);
            let degree = if name == "x" { None } else { Some(name.parse().ok().filter(in_range)?) };
            (index < MAX_CHORD).then_some(())?;
            self.notes.push(Note { step: self.steps, degree, steps: 1, volume });
        }
        Some(())
    }
}

fn not_a_step(word: &str, index: u32) -> Invalid {
    let word = &word[..word.floor_char_boundary(40)];
    let remedy = format!(
        "Write a degree from -{MAX_DEGREE} to {MAX_DEGREE}, up to {MAX_CHORD} of them joined by +, \
         x for a hit, - to hold or . to rest, with spaces between steps."
    );
    Invalid::new("T1105", format!("Step {}, \"{word}\", is not a step.", index + 1), remedy)
}
