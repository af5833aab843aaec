//! What a tick asks to be heard: the orders of scripts, and the events that triggers wait for.

use trefoil_core::prelude::*;
use trefoil_core::{LevelLoaded, OriginShifted, TICK_RATE, whole_ticks};

use super::space::Listener;
use super::voice::{Cause, QUICK_FADE, Voice};
use super::voices::AUDIBLE_GAIN;
use super::{LEAD_SECONDS, Mixer};
use crate::calls::SoundOrder;
use crate::clock;

/// How many wait for a frame at most. The rest are dropped.
pub(super) const MAX_CUES: usize = 1024;
/// One that no frame has taken within this many ticks is dropped, as when a test runs ahead.
const STALE_TICKS: u32 = TICK_RATE / 2;
/// How long the sounds of a place take to go with their level.
const LEVEL_FADE: f32 = 0.2;

/// An order that waits for the next frame, which knows the time.
pub(super) struct Cue {
    tick: u32,
    /// Its index in the bank. Only a stop can have none.
    sound: Option<usize>,
    order: SoundOrder,
}

/// How a sound was last played.
#[derive(Clone, Copy, Default)]
pub(super) struct Latest {
    tick: Option<u32>,
    file: usize,
}

impl Mixer {
    /// Looks at the tick that has just run.
    pub fn observe(&mut self, world: &World) {
        self.follow(world);
        if !self.has_sounds() {
            return;
        }
        let (bank, tick) = (self.bank.clone(), world.tick());
        self.cues.retain(|cue| tick.wrapping_sub(cue.tick) < STALE_TICKS);
        for &OriginShifted { offset } in world.events() {
            self.voices.iter_mut().flat_map(|it| &mut it.position).for_each(|it| *it -= offset);
            self.cues.iter_mut().for_each(|cue| cue.order.position -= offset);
        }
        let is_new_level = world.events::<LevelLoaded>().next().is_some();
        // Any level but the first begins as a tick ends, so that tick's places are the old level's.
        let has_left = is_new_level && tick > 1;
        let is_here = |order: &SoundOrder| !(has_left && order.has_position.get());
        if is_new_level {
            self.cues.retain(|cue| is_here(&cue.order));
            let is_local = |it: &Voice| it.cause == Cause::Shot && it.position.is_some();
            self.end_voices(self.now, LEVEL_FADE, &is_local);
            self.wiring.triggers.iter_mut().for_each(|trigger| trigger.turn = 0);
        }
        for mut order in world.events::<SoundOrder>().copied().filter(is_here) {
            // An entity that was spawned by the same system had no place yet.
            if !order.has_position.get() && world.is_alive(order.entity) {
                (order.position, order.has_position) =
                    (world.pose(order.entity).position, Flag::ON);
            }
            self.add_cue(
                world,
                Cue { tick, sound: bank.find(world.arena.text(order.sound)), order },
            );
        }
        let player = self.wiring.player(world);
        let mut triggers = std::mem::take(&mut self.wiring.triggers);
        let mut orders = std::mem::take(&mut self.orders);
        for trigger in &mut triggers {
            trigger.add_orders(world, &bank, player, is_new_level, &mut orders);
            for order in orders.drain(..).filter(is_here) {
                let degrees = bank.arena.list(trigger.form.degrees);
                let degree = degrees.get(trigger.turn % degrees.len().max(1)).copied();
                let (has_degree, degree) = (degree.is_some().into(), degree.unwrap_or(0));
                let order = SoundOrder { degree, has_degree, ..order };
                let is_heard = self.add_cue(world, Cue { tick, sound: Some(trigger.sound), order });
                trigger.turn += usize::from(is_heard);
            }
        }
        (self.wiring.triggers, self.orders) = (triggers, orders);
    }

    /// Keeps a cue, unless there are too many or its sound is cooling down. Says whether it can be
    /// heard, and only then does it start a cooldown.
    fn add_cue(&mut self, world: &World, cue: Cue) -> bool {
        if self.cues.len() == MAX_CUES {
            return false;
        }
        let mut is_heard = false;
        if let (Some(sound), false) = (cue.sound, cue.order.is_stop.get()) {
            let (form, latest) = (&self.bank.sounds[sound].form, &mut self.latest[sound].tick);
            let is_recent = |then| cue.tick.wrapping_sub(then) < whole_ticks(form.cooldown.into());
            if form.cooldown > 0.0 && latest.is_some_and(is_recent) {
                return false;
            }
            let gain = match cue.order.has_position.get() {
                true => Listener::of(world).hear(cue.order.position, form.near, form.far).0,
                false => 1.0,
            };
            is_heard = gain * form.volume * cue.order.volume >= AUDIBLE_GAIN;
            if is_heard {
                *latest = Some(cue.tick);
            }
        }
        self.cues.push(cue);
        is_heard
    }

    /// Plays a sound outside the simulation, paused or not. Says whether the game has it.
    pub fn play(&mut self, world: &World, name: &str) -> bool {
        self.follow(world);
        self.add_aside(name, None)
    }

    pub(super) fn add_aside(&mut self, name: &str, bus: Option<usize>) -> bool {
        let sound = self.bank.find(name);
        self.asides.extend(sound.filter(|_| self.asides.len() < MAX_CUES).map(|it| (it, bus)));
        sound.is_some()
    }

    /// Turns the cues into voices.
    pub(super) fn take_cues(&mut self, world: &World) {
        let soonest = self.now + LEAD_SECONDS;
        let mut cues = std::mem::take(&mut self.cues);
        for Cue { tick, sound, order } in cues.drain(..) {
            if order.is_stop.get() {
                let name = sound.map(|it| self.bank.sounds[it].name.clone());
                self.end_voices(self.now, order.fade.max(0.01), &|voice| {
                    voice.cause == Cause::Shot
                        && name.as_ref().is_none_or(|name| *name == voice.sound.name)
                        && order.entity.some().is_none_or(|entity| entity == voice.entity)
                });
            } else if let Some(sound) = sound {
                let age = world.tick().wrapping_sub(tick);
                let line = self.band.next_line(world, order.quantize.get(), age, soonest);
                // A tick that runs during a pause is heard now, or all of them would be at its end.
                let at = line.filter(|_| !self.is_held).unwrap_or(soonest);
                let mut voice = self.voice(sound, Cause::Shot, None, at);
                voice.ignores_pause |= self.is_held;
                self.shoot(world, voice, &order);
            }
        }
        self.cues = cues;
        for (sound, bus) in std::mem::take(&mut self.asides) {
            let voice = self.voice(sound, Cause::Shot, None, soonest);
            let voice = Voice { bus: bus.unwrap_or(voice.bus), ignores_pause: true, ..voice };
            self.shoot(world, voice, &SoundOrder::default());
        }
    }

    fn shoot(&mut self, world: &World, mut voice: Voice, order: &SoundOrder) {
        voice.entity = order.entity;
        voice.position = order.has_position.get().then_some(order.position);
        voice.volume *= order.volume;
        voice.detune += order.pitch;
        if order.has_degree.get() {
            voice.note = clock::key(world, &self.bank).note(order.degree, 0);
        }
        if order.beats > 0.0 {
            voice.hold = f64::from(order.beats) * self.band.beat_seconds();
        }
        let is_kin = |it: &Voice| it.cause == Cause::Shot && it.sound.name == voice.sound.name;
        let is_full =
            self.voices.iter().filter(|it| is_kin(it)).count() as i32 >= voice.sound.form.voices;
        // One that cannot be heard must not end one that can.
        let (near, far) = (voice.sound.form.near, voice.sound.form.far);
        let is_in_range = voice.position.is_none_or(|it| self.listener.hear(it, near, far).0 > 0.0);
        if is_full && !is_in_range {
            return;
        } else if let Some(oldest) = self.voices.iter().position(is_kin).filter(|_| is_full) {
            self.voices.remove(oldest).silence(self.now, QUICK_FADE, &mut self.commands);
        }
        self.voices.push(voice);
    }

    /// A voice of a sound, a little different each time, on `bus` or else on the sound's own.
    pub(super) fn voice(
        &mut self,
        index: usize,
        cause: Cause,
        bus: Option<&str>,
        at: f64,
    ) -> Voice {
        let sound = self.bank.sounds[index].clone();
        let bus = self.buses.named(bus.unwrap_or(&sound.bus));
        let mut voice = Voice::new(&sound, cause, bus, at);
        voice.ignores_pause = self.buses.ignores_pause(bus);
        voice.volume = 1.0 - sound.form.volume_spread * self.roll();
        voice.detune = sound.form.pitch_spread * (2.0 * self.roll() - 1.0);
        if let count @ 2.. = sound.files.len() {
            let skipped = (self.roll() * (count - 1) as f32) as usize;
            voice.file = (self.latest[index].file + 1 + skipped) % count;
            self.latest[index].file = voice.file;
        }
        voice
    }

    /// From 0 up to 1. These are the mixer's own dice, so no sound shifts a game's random numbers.
    fn roll(&mut self) -> f32 {
        self.rolls += 1;
        (Digest::seeded(self.rolls).add(1u32).finish() >> 40) as f32 / (1 << 24) as f32
    }
}
