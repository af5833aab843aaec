//! One sound that is under way. It is *heard* while the host plays it. When it is out of range,
//! outranked or paused it only keeps time, and is taken up from where it would be by then.

use std::rc::Rc;

use trefoil_core::prelude::*;

use super::{Command, LEAD_SECONDS, Steering};
use crate::bank::{Bank, Sound};
use crate::grid::{hertz, ratio};

/// A fade that is just long enough not to click.
pub(super) const QUICK_FADE: f32 = 0.03;
/// A voice that is later than this has missed its beginning.
const PUNCTUAL_SECONDS: f64 = 0.002;

/// What a voice is there for.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Cause {
    /// A trigger, a script or a menu.
    Shot,
    /// The `AudioSource` of its entity.
    Source,
    /// The layer with this index.
    Layer(usize),
}

pub(crate) struct Voice {
    pub sound: Rc<Sound>,
    pub cause: Cause,
    pub bus: usize,
    /// Its index among the sound's files.
    pub file: usize,
    /// What it follows, for as long as that lives.
    pub entity: EntityId,
    pub position: Option<Vec3>,
    pub volume: f32,
    /// The MIDI note that it is played as.
    pub note: i32,
    /// Semitones beside that.
    pub detune: f32,
    pub is_looped: bool,
    /// Whether it goes on while the game is paused.
    pub ignores_pause: bool,
    /// When its first sample is, or would have been.
    pub start: f64,
    /// It is not heard before this, and then rises over `fade`.
    pub from: f64,
    pub fade: f32,
    pub hold: f64,
    pub steering: Steering,
    /// Whether it has a place among the voices that may play.
    pub is_chosen: bool,
    /// While it is heard: the host's number for it, and the steering that the host knows.
    pub heard: Option<(u32, Steering)>,
    pub was_heard: bool,
}

impl Voice {
    /// A flat one, at the sound's own pitch.
    pub fn new(sound: &Rc<Sound>, cause: Cause, bus: usize, start: f64) -> Self {
        Self {
            sound: Rc::clone(sound),
            cause,
            bus,
            file: 0,
            entity: EntityId::NONE,
            position: None,
            volume: 1.0,
            note: sound.form.midi_note,
            detune: 0.0,
            is_looped: false,
            ignores_pause: false,
            start,
            from: start,
            fade: 0.0,
            hold: sound.form.hold.into(),
            steering: Steering::default(),
            is_chosen: false,
            heard: None,
            was_heard: false,
        }
    }

    fn file(&self, bank: &Bank) -> Option<usize> {
        bank.file(self.sound.files.get(self.file)?)
    }

    /// How fast its file plays, apart from its steering.
    fn rate(&self) -> f32 {
        ratio((self.note - self.sound.form.midi_note) as f32 + self.detune)
    }

    fn file_seconds(&self, bank: &Bank) -> Option<f64> {
        let rate = self.rate() * ratio(self.steering.semitones);
        self.file(bank).map(|file| bank.files[file].1.seconds / f64::from(rate))
    }

    fn hold(&self) -> f64 {
        if self.is_looped { f64::INFINITY } else { self.hold }
    }

    /// When it falls silent. That is never for a looped file or a looped tone that sustains.
    pub fn end(&self, bank: &Bank) -> f64 {
        let tones = self.sound.tones.iter().map(|tone| match tone.sustain > 0.0 {
            true => self.hold().max((tone.delay + tone.attack).into()) + f64::from(tone.release),
            false => (tone.delay + tone.attack + tone.decay).into(),
        });
        let file =
            self.file_seconds(bank).map(|it| if self.is_looped { f64::INFINITY } else { it });
        self.start + tones.chain(file).fold(0.0, f64::max)
    }

    /// Takes new steering. A file that is bent keeps its place.
    pub fn steer(&mut self, steering: Steering, now: f64) {
        if self.sound.tones.is_empty() && self.start < now && self.was_heard {
            let slower = ratio(self.steering.semitones - steering.semitones);
            self.start = now - (now - self.start) * f64::from(slower);
        }
        self.steering = steering;
    }

    fn is_punctual(&self, now: f64) -> bool {
        self.start >= self.from.max(now) - PUNCTUAL_SECONDS
    }

    /// Whether there would be anything to hear if it were started now. A struck tone cannot be
    /// taken up in its middle.
    pub fn can_start(&self, bank: &Bank, now: f64) -> bool {
        let is_sustained = self.sound.tones.iter().any(|tone| tone.sustain > 0.0);
        (self.is_punctual(now) && self.end(bank) > self.start)
            || (is_sustained && now < self.start + self.hold())
            || (self.file(bank).is_some() && now < self.end(bank))
    }

    /// Has the host play it as `voice`.
    pub fn begin(&mut self, voice: u32, bank: &Bank, now: f64, out: &mut Vec<Command>) {
        let is_punctual = self.is_punctual(now);
        let at = if is_punctual { self.start } else { self.from.max(now + LEAD_SECONDS) };
        let fade = if is_punctual { self.fade } else { self.fade.max(QUICK_FADE) };
        let (bus, steering, missed) = (self.bus, self.steering, (at - self.start).max(0.0));
        let is_placed = self.position.is_some();
        out.push(Command::Start { voice, bus, at, fade, is_placed, steering });
        for &tone in self.sound.tones.iter().filter(|tone| is_punctual || tone.sustain > 0.0) {
            let hertz = hertz(self.note as f32 + self.detune + tone.pitch);
            out.push(Command::Tone { tone, hertz, hold: self.hold() - missed });
        }
        if let Some(file) = self.file(bank) {
            let (rate, is_looped) = (self.rate(), self.is_looped);
            let offset = missed * f64::from(rate * ratio(steering.semitones));
            out.push(Command::File { file, rate, offset, is_looped });
        }
        (self.heard, self.was_heard) = (Some((voice, steering)), true);
    }

    /// Has the host stop it, if it is heard.
    pub fn silence(&mut self, at: f64, fade: f32, out: &mut Vec<Command>) {
        out.extend(self.heard.take().map(|(voice, _)| Command::Stop { voice, at, fade }));
    }
}
