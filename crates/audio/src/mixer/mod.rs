//! Decides what is heard. Like the picture, it only watches the world: it is in no hash and no
//! snapshot, and the same game runs alike with and without it.
//!
//! It [observes](Mixer::observe) each tick, and once a [frame](Mixer::frame) is told the time and
//! gives the commands that bring the host's sound into step.

mod band;
mod buses;
mod command;
mod cues;
mod desk;
mod midi;
mod space;
mod steering;
mod timeline;
mod triggers;
mod voice;
mod voices;
mod wiring;

use std::rc::Rc;
use std::vec::Drain;

use trefoil_core::World;

use crate::SoundFile;
use crate::bank::Bank;
use crate::calls::SoundOrder;
pub use command::{Command, Steering};
pub use desk::lanes;
use voice::QUICK_FADE;
pub(crate) use voice::{Cause, Voice};

/// A sound starts this long from now at the soonest, so that the host has not passed its attack.
const LEAD_SECONDS: f64 = 0.012;
/// How far ahead notes are laid on the clock: more than the 0.1 s that a frame simulates at most.
const AHEAD_SECONDS: f64 = 0.15;
/// Below this speed, time stands still for the ear.
const SLOWEST_SPEED: f64 = 0.01;
/// The sound by which a volume is heard while all else waits.
const SAMPLE: &str = "ui.move";

/// When a frame is.
#[derive(Clone, Copy, Debug)]
pub struct Moment {
    /// Seconds on the audio clock.
    pub now: f64,
    /// How much of the next tick has passed.
    pub alpha: f32,
    /// Seconds of game time in a real second; 0 while the game is paused.
    pub speed: f64,
}

/// The sound of one running game.
#[derive(Default)]
pub struct Mixer {
    bank: Rc<Bank>,
    wiring: wiring::Wiring,
    buses: buses::Buses,
    band: band::Band,
    midi: midi::Midi,
    listener: space::Listener,
    /// The room that the host knows.
    room: Option<Command>,

    cues: Vec<cues::Cue>,
    /// The sounds that wait to be played outside the simulation, each with any other bus to take.
    asides: Vec<(usize, Option<usize>)>,
    /// By sound.
    latest: Vec<cues::Latest>,
    /// The sounds that sources name and the game lacks.
    lacking: Vec<String>,
    rolls: u64,

    /// Oldest first.
    voices: Vec<Voice>,
    next_voice: u32,
    /// Each with the time until which it is shown.
    captions: Vec<(String, f64)>,

    now: f64,
    is_held: bool,
    commands: Vec<Command>,

    // These are only room, which each tick or frame uses again.
    orders: Vec<SoundOrder>,
    /// The voices that have a place, each after its rank.
    chosen: Vec<((i32, f32), usize)>,
    /// By slot. All false between frames.
    has_voice: Vec<bool>,
}

impl Mixer {
    /// Brings the sound up to `moment`, and gives what the host must do for that. The world hears
    /// only of problems.
    pub fn frame(&mut self, world: &mut World, moment: Moment) -> Drain<'_, Command> {
        self.follow(world);
        let elapsed = (moment.now - self.now).max(0.0);
        self.now += elapsed;
        let is_held = moment.speed < SLOWEST_SPEED;
        match std::mem::replace(&mut self.is_held, is_held) {
            true if is_held => self.postpone(elapsed),
            true => {
                self.postpone(elapsed);
                // What was played during this pause waits for the next, as any other sound does.
                for voice in self.voices.iter_mut().filter(|it| it.cause == Cause::Shot) {
                    voice.ignores_pause = self.buses.ignores_pause(voice.bus);
                }
            }
            false if is_held => self.midi.stop(self.now, &mut self.commands),
            false => {}
        }
        self.listener = space::Listener::of(world);
        self.retire();
        self.play_music(world, moment, elapsed);
        self.take_cues(world);
        self.follow_sources(world);
        self.steer(world);
        self.choose();

        // Buses come first, since a voice may be the first on one.
        let due = self.now + 2.0 * LEAD_SECONDS;
        let sounding = self.voices.iter().filter(|voice| voice.is_chosen && voice.from <= due);
        self.buses.update(&mut sounding.map(|voice| voice.bus), &mut self.commands);
        self.enter_room(world);
        self.voice_commands();
        self.midi.flush(self.now + AHEAD_SECONDS, &mut self.commands);
        self.commands.drain(..)
    }

    /// The world is another one now, as after a restore. Loops and music begin anew where it is.
    pub fn reset(&mut self, world: &World) {
        self.end_voices(self.now, QUICK_FADE, &|voice| !voice.ignores_pause || voice.is_looped);
        self.midi.stop(self.now, &mut self.commands);
        self.band = band::Band::default();
        self.captions.clear();
        self.take_bank(world, Bank::of(world));
    }

    /// The host has lost all that it was told, or never heard it. The next frame tells it again.
    pub fn replug(&mut self) {
        self.voices.iter_mut().for_each(|voice| voice.heard = None);
        self.buses.all.iter_mut().for_each(|bus| bus.sent = None);
        self.room = None;
    }

    /// Sets the player's own volume of a bus, from 0 to 1. During a pause, a change plays a sample.
    pub fn set_volume(&mut self, world: &World, bus: &str, volume: f32) {
        self.follow(world);
        let (bus, volume) = (self.buses.named(bus), space::within(volume, 0.0, 1.0));
        let is_changed = std::mem::replace(&mut self.buses.all[bus].setting, volume) != volume;
        if is_changed && self.is_held {
            self.add_aside(SAMPLE, Some(bus));
        }
    }

    /// Starts or ends MIDI, and gives the messages that leave a port silent and stopped.
    pub fn set_midi(&mut self, is_on: bool) -> Vec<Command> {
        let mut farewell = Vec::new();
        self.midi.stop(self.now, &mut farewell);
        self.midi.is_on = is_on;
        farewell
    }

    /// The captions of what is heard now, oldest first.
    pub fn captions(&self) -> impl Iterator<Item = &str> {
        self.captions.iter().map(|(text, _)| text.as_str())
    }

    /// Whether the game had any sound at all when it was last looked at.
    pub fn has_sounds(&self) -> bool {
        !self.bank.sounds.is_empty()
    }

    /// The sound files with their paths, as commands count them.
    pub fn files(&self) -> &[(String, SoundFile)] {
        &self.bank.files
    }

    /// Takes in any change to the definitions or to the scripts' schemas.
    fn follow(&mut self, world: &World) {
        let bank = Bank::of(world);
        if !Rc::ptr_eq(&bank, &self.bank) {
            self.take_bank(world, bank);
        } else if self.has_sounds() && self.wiring.is_stale(world) {
            self.wiring = wiring::Wiring::new(world, &bank);
        }
    }

    fn take_bank(&mut self, world: &World, bank: Rc<Bank>) {
        if bank.files != self.bank.files {
            self.commands.push(Command::Files);
        }
        // A loop whose sound is still made of the same goes on, and any other begins again.
        let successor = |voice: &Voice| {
            let (old, new) = (&voice.sound, &bank.sounds[bank.find(&voice.sound.name)?]);
            let is_alike = old.files == new.files && old.tones == new.tones;
            (is_alike && old.bus == new.bus && old.form.midi_note == new.form.midi_note)
                .then_some(new)
        };
        self.end_voices(self.now, QUICK_FADE, &|it| it.is_looped && successor(it).is_none());
        for voice in &mut self.voices {
            voice.sound = Rc::clone(successor(voice).unwrap_or(&voice.sound));
        }
        self.buses.follow(&bank);
        self.wiring = wiring::Wiring::new(world, &bank);
        self.latest = vec![cues::Latest::default(); bank.sounds.len()];
        self.cues.clear();
        self.asides.clear();
        self.lacking.clear();
        self.band.playing.clear();
        self.bank = bank;
    }

    /// Moves all that waits for the game later, by the time for which it has been paused.
    fn postpone(&mut self, seconds: f64) {
        for voice in self.voices.iter_mut().filter(|voice| !voice.ignores_pause) {
            (voice.start, voice.from) = (voice.start + seconds, voice.from + seconds);
        }
        self.band.timeline.iter_mut().for_each(|timeline| timeline.time += seconds);
    }

    fn enter_room(&mut self, world: &World) {
        let room = match (self.listener.zone(world), &self.room) {
            (Some(zone), _) => {
                let wet = (zone.wet * 100.0).round() / 100.0;
                Command::Room { wet, seconds: zone.seconds, damping: zone.damping }
            }
            (None, &Some(Command::Room { seconds, damping, .. })) => {
                Command::Room { wet: 0.0, seconds, damping }
            }
            (None, _) => return,
        };
        if self.room.replace(room.clone()).as_ref() != Some(&room) {
            self.commands.push(room);
        }
    }
}
