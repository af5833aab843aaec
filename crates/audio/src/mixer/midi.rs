//! MIDI 1.0 messages for the notes and the clock. A port cannot take a message back, so each is
//! given out only when it is nearly due, and an end is never put before what has been given out.

use super::Command;
use super::voice::Voice;

const NOTE_OFF: u8 = 0x80;
const NOTE_ON: u8 = 0x90;
const SONG_POSITION: u8 = 0xf2;
const CLOCK: u8 = 0xf8;
const START: u8 = 0xfa;
const CONTINUE: u8 = 0xfb;
const STOP: u8 = 0xfc;
/// A song position counts sixteenths, in 14 bits.
const PULSES_PER_POSITION: i64 = 6;
const POSITIONS: i64 = 1 << 14;
/// The velocity of a note at a volume of 1.
const USUAL_VELOCITY: f32 = 100.0;

#[derive(Default)]
pub(super) struct Midi {
    pub is_on: bool,
    /// Whether the other end has been started.
    is_running: bool,
    /// The time of the latest message that has been given out.
    latest: f64,
    /// The time of the last stop. A new piece can begin before that is due, and must come after it.
    stopped: f64,
    notes: Vec<Note>,
}

struct Note {
    /// `None` once that has been given out.
    on: Option<f64>,
    off: f64,
    channel: u8,
    key: u8,
    velocity: u8,
}

impl Midi {
    /// Notes a voice that is heard for the first time.
    pub fn note(&mut self, voice: &Voice) {
        let channel = voice.sound.form.midi_channel;
        if self.is_on && channel > 0 && !voice.is_looped {
            self.notes.push(Note {
                on: Some(voice.start),
                off: voice.start + voice.hold.max(0.01),
                channel: (channel - 1) as u8,
                key: voice.note as u8,
                velocity: (USUAL_VELOCITY * voice.volume).clamp(1.0, 127.0) as u8,
            });
        }
    }

    /// Sends a pulse of the clock. The other end joins on a sixteenth, and is told which.
    pub fn pulse(&mut self, pulse: i64, at: f64, out: &mut Vec<Command>) {
        if !self.is_on || (!self.is_running && pulse % PULSES_PER_POSITION != 0) {
            return;
        }
        let at = at.max(self.stopped);
        if !std::mem::replace(&mut self.is_running, true) {
            let position = pulse / PULSES_PER_POSITION % POSITIONS;
            if pulse > 0 {
                self.send(at, &[SONG_POSITION, position as u8 & 0x7f, (position >> 7) as u8], out);
            }
            self.send(at, &[if pulse > 0 { CONTINUE } else { START }], out);
        }
        self.send(at, &[CLOCK], out);
    }

    /// Gives out the notes that begin or end before `horizon`.
    pub fn flush(&mut self, horizon: f64, out: &mut Vec<Command>) {
        for mut note in std::mem::take(&mut self.notes) {
            if let Some(at) = note.on.take_if(|at| *at < horizon) {
                let at = at.max(self.stopped);
                note.off = note.off.max(at);
                // A key that is still down is let go first, or its end would cut this note short.
                let is_same = |it: &Note| (it.channel, it.key) == (note.channel, note.key);
                if let Some(index) = self.notes.iter().position(|it| is_same(it) && it.on.is_none())
                {
                    self.notes.remove(index);
                    self.send(at, &[NOTE_OFF | note.channel, note.key, 0], out);
                }
                self.send(at, &[NOTE_ON | note.channel, note.key, note.velocity], out);
            }
            match note.on.is_none() && note.off < horizon {
                true => self.send(note.off, &[NOTE_OFF | note.channel, note.key, 0], out),
                false => self.notes.push(note),
            }
        }
    }

    /// Ends every note and the clock.
    pub fn stop(&mut self, now: f64, out: &mut Vec<Command>) {
        let at = now.max(self.latest);
        self.stopped = at;
        for note in std::mem::take(&mut self.notes).into_iter().filter(|note| note.on.is_none()) {
            self.send(at, &[NOTE_OFF | note.channel, note.key, 0], out);
        }
        if std::mem::take(&mut self.is_running) {
            self.send(at, &[STOP], out);
        }
    }

    fn send(&mut self, at: f64, message: &[u8], out: &mut Vec<Command>) {
        let mut bytes = [0; 3];
        bytes[..message.len()].copy_from_slice(message);
        self.latest = self.latest.max(at);
        out.push(Command::Midi { at, bytes, length: message.len() });
    }
}
