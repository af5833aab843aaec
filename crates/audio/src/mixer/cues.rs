//! What a tick asks to be heard: the orders of scripts, and the events that triggers wait for.

use trefoil_animation::AnimationMarker;
use trefoil_core::prelude::*;
use trefoil_core::{Kind, LevelLoaded, OriginShifted, Record, Schema, TICK_RATE, whole_ticks};

use super::voice::{Cause, QUICK_FADE, Voice};
use super::wiring::{Trigger, Watched};
use super::{LEAD_SECONDS, Mixer};
use crate::bank::Bank;
use crate::calls::SoundOrder;
use crate::clock;

/// How many wait for a frame at most. The rest are dropped.
const MAX_CUES: usize = 1024;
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
        if is_new_level {
            let is_local = |it: &Voice| it.cause == Cause::Shot && it.position.is_some();
            self.end_voices(self.now, LEVEL_FADE, &is_local);
            self.wiring.triggers.iter_mut().for_each(|trigger| trigger.turn = 0);
        }
        for &order in world.events::<SoundOrder>() {
            self.add_cue(Cue { tick, sound: bank.find(world.arena.text(order.sound)), order });
        }
        let player = self.wiring.player(world);
        let mut triggers = std::mem::take(&mut self.wiring.triggers);
        for trigger in &mut triggers {
            for order in trigger.orders(world, &bank, player, is_new_level) {
                let degrees = bank.arena.list(trigger.form.degrees);
                let degree = degrees.get(trigger.turn % degrees.len().max(1)).copied();
                let (has_degree, degree) = (degree.is_some().into(), degree.unwrap_or(0));
                let order = SoundOrder { degree, has_degree, ..order };
                let is_added = self.add_cue(Cue { tick, sound: Some(trigger.sound), order });
                trigger.turn += usize::from(is_added);
            }
        }
        self.wiring.triggers = triggers;
    }

    /// Keeps a cue, unless there are too many or its sound is cooling down.
    fn add_cue(&mut self, cue: Cue) -> bool {
        if self.cues.len() == MAX_CUES {
            return false;
        }
        if let (Some(sound), false) = (cue.sound, cue.order.is_stop.get()) {
            let seconds = self.bank.sounds[sound].form.cooldown;
            let latest = &mut self.latest[sound].tick;
            let is_recent = |then| cue.tick.wrapping_sub(then) < whole_ticks(seconds.into());
            if seconds > 0.0 && latest.is_some_and(is_recent) {
                return false;
            }
            *latest = Some(cue.tick);
        }
        self.cues.push(cue);
        true
    }

    /// Plays a sound outside the simulation, paused or not. Says whether the game has it.
    pub fn play(&mut self, world: &World, name: &str) -> bool {
        self.follow(world);
        let sound = self.bank.find(name);
        self.asides.extend(sound.filter(|_| self.asides.len() < MAX_CUES));
        sound.is_some()
    }

    /// Turns the cues into voices.
    pub(super) fn take_cues(&mut self, world: &World) {
        for Cue { sound, order, .. } in std::mem::take(&mut self.cues) {
            if order.is_stop.get() {
                let name = sound.map(|it| self.bank.sounds[it].name.clone());
                self.end_voices(self.now, order.fade.max(0.01), &|voice| {
                    voice.cause == Cause::Shot
                        && name.as_ref().is_none_or(|name| *name == voice.sound.name)
                        && order.entity.some().is_none_or(|entity| entity == voice.entity)
                });
            } else if let Some(sound) = sound {
                self.shoot(world, sound, &order, false);
            }
        }
        for sound in std::mem::take(&mut self.asides) {
            self.shoot(world, sound, &SoundOrder::default(), true);
        }
    }

    fn shoot(&mut self, world: &World, sound: usize, order: &SoundOrder, is_aside: bool) {
        let soonest = self.now + LEAD_SECONDS;
        let line = self.band.next_line(world, order.quantize.get(), soonest);
        let mut voice = self.voice(sound, Cause::Shot, None, line.unwrap_or(soonest));
        voice.ignores_pause |= is_aside;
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

impl Trigger {
    /// One for each time that it is set off by the last tick.
    fn orders(
        &mut self,
        world: &World,
        bank: &Bank,
        player: EntityId,
        is_new_level: bool,
    ) -> Vec<SoundOrder> {
        let Self { form, when, .. } = self;
        let plain =
            SoundOrder { volume: form.volume, quantize: form.quantize, ..Default::default() };
        let (event, filter) = match &mut self.watch {
            Watched::Event(event, filter) => (*event, &*filter),
            Watched::Rise(gauge, known) => {
                // Scripts set a new level up in its first tick, and that is no rise.
                let now = gauge.read(world, player).filter(|_| !is_new_level);
                let before = std::mem::replace(known, now);
                let has_risen = before.is_some() && now > before;
                return Vec::from_iter((has_risen && when.holds(world, player)).then_some(plain));
            }
        };
        let is_marked = |row: &&[u32]| {
            form.marker == Text::EMPTY
                || world.arena.text(AnimationMarker::from_words(row).name) == bank.text(form.marker)
        };
        let order = |row: &[u32]| {
            let is_read = form.r#where != Text::EMPTY || form.strength != Text::EMPTY;
            let fields = if is_read { world.decode(event, row) } else { Default::default() };
            let (entity, point) = place(world, &world.registry()[event], row, bank.text(form.at));
            (filter.accepts(&fields) && when.holds(world, entity.unwrap_or(player)))
                .then_some(())?;
            let strength = fields.get(bank.text(form.strength)).and_then(|it| it.as_f64());
            let share = strength.map_or(1.0, |it| (it as f32 / form.full).abs().min(1.0));
            let position = point.or(entity.map(|id| world.pose(id).position));
            Some(SoundOrder {
                entity: entity.filter(|_| point.is_none()).unwrap_or(EntityId::NONE),
                position: position.unwrap_or_default(),
                has_position: (position.is_some() && !form.flat.get()).into(),
                volume: form.volume * share,
                ..plain
            })
        };
        world.event_rows(event).filter(is_marked).filter_map(order).take(MAX_CUES).collect()
    }
}

/// An event's entity and its point: the field `at`, or else the first that it has of each.
fn place(world: &World, event: &Schema, row: &[u32], at: &str) -> (Option<EntityId>, Option<Vec3>) {
    let (mut entity, mut point) = (None, None);
    for (field, words) in event.layout() {
        let is_named = field.name == at;
        match (&field.kind, row.get(words)) {
            (Kind::Entity, Some(&[id])) if is_named || entity.is_none() => {
                entity = Some(EntityId(id)).filter(|&id| world.is_alive(id));
                if is_named {
                    return (entity, None);
                }
            }
            (Kind::Vec3, Some(&[x, y, z]))
                if is_named || (field.world_point && point.is_none()) =>
            {
                point = Some([x, y, z].map(f32::from_bits).into());
            }
            _ => {}
        }
    }
    (entity, point)
}
