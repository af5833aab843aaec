//! Keeps the voices in step with the world: sources come and go, things move, and fields drive
//! parameters.

use trefoil_core::prelude::*;

use super::space::within;
use super::voice::{Cause, Voice};
use super::{LEAD_SECONDS, Mixer, Steering};
use crate::clock::AudioOrders;
use crate::form::{ControlForm, Parameter};
use crate::grid::ratio;
use crate::scene::{AudioSource, report_source};

/// How long a source takes to stop, and a looped one to start.
const SOURCE_FADE: f32 = 0.1;

impl Mixer {
    /// Gives each source that is playing a voice, and no other.
    pub(super) fn follow_sources(&mut self, world: &mut World) {
        self.end_voices(self.now, SOURCE_FADE, &|voice| {
            let plays = |source: &AudioSource| {
                source.playing.get()
                    && source.r#loop.get() == voice.is_looped
                    && source.flat.get() == voice.position.is_none()
                    && source.name(world) == voice.sound.name
            };
            voice.cause == Cause::Source && !world.get(voice.entity).is_some_and(plays)
        });
        if world.each::<AudioSource>().next().is_none() {
            return;
        }
        self.has_voice.resize(world.slots() as usize, false);
        for voice in self.voices.iter().filter(|voice| voice.cause == Cause::Source) {
            self.has_voice[voice.entity.slot() as usize] = true;
        }
        for id in world.walk::<AudioSource>() {
            let has_voice = std::mem::take(&mut self.has_voice[id.slot() as usize]);
            let Some(&source) = world.get::<AudioSource>(id) else { continue };
            let name = source.name(world);
            let is_silent = !source.playing.get() || name.is_empty();
            if has_voice || is_silent || self.lacking.iter().any(|it| it == name) {
                continue;
            }
            match self.bank.require(name) {
                Ok(sound) => {
                    let voice = self.voice(sound, Cause::Source, None, self.now + LEAD_SECONDS);
                    let is_looped = source.r#loop.get();
                    let fade =
                        if is_looped && !voice.sound.files.is_empty() { SOURCE_FADE } else { 0.0 };
                    let position = (!source.flat.get()).then_some(Vec3::ZERO);
                    self.voices.push(Voice { entity: id, position, is_looped, fade, ..voice });
                }
                Err(fault) => {
                    self.lacking.push(name.to_owned());
                    report_source(world, id, fault);
                }
            }
        }
    }

    /// Works out how each voice is to sound now.
    pub(super) fn steer(&mut self, world: &World) {
        let settings = world.arena.list(world.resource::<AudioOrders>().settings);
        let player = self.wiring.player(world);
        for voice in &mut self.voices {
            let (form, name) = (&voice.sound.form, &voice.sound.name);
            let entity = Some(voice.entity).filter(|&id| world.is_alive(id));
            if let (Some(id), Some(position)) = (entity, &mut voice.position) {
                *position = world.pose(id).position;
            }
            let source = entity.filter(|_| voice.cause == Cause::Source);
            let source = source.and_then(|id| world.get::<AudioSource>(id).copied());
            let AudioSource { volume, pitch, reach, .. } = source.unwrap_or_default();
            let hear = |point| self.listener.hear(point, form.near * reach, form.far * reach);
            let (gain, pan) = voice.position.map_or((1.0, 0.0), hear);

            let gain = gain * form.volume * voice.volume;
            let mut steering = Steering {
                gain,
                pan,
                semitones: 0.0,
                cutoff: form.cutoff,
                resonance: form.resonance,
            };
            steering.apply(Parameter::Volume, volume);
            steering.apply(Parameter::Pitch, pitch);
            for setting in settings.iter().filter(|it| world.arena.text(it.sound) == name) {
                steering.apply(setting.parameter.get(), setting.value);
            }
            for (control, gauge) in &self.wiring.controls {
                if self.bank.text(control.sound) == name
                    && let Some(value) = gauge.read(world, entity.unwrap_or(player))
                {
                    steering.apply(control.parameter.get(), control.map(value));
                }
            }
            voice.steer(steering, self.now);
        }
    }
}

impl Steering {
    /// Volumes multiply and pitches add. Of the others, the last counts.
    fn apply(&mut self, parameter: Parameter, value: f32) {
        let (low, high) = parameter.range();
        let value = within(value, low, high);
        match parameter {
            Parameter::Volume => self.gain *= value,
            Parameter::Pitch => self.semitones = within(self.semitones + value, low, high),
            Parameter::Cutoff => self.cutoff = value,
            Parameter::Resonance => self.resonance = value,
        }
    }
}

impl ControlForm {
    /// The parameter for a value of the field. A cutoff moves by octaves, as the ear does.
    fn map(&self, value: f32) -> f32 {
        let share = within((value - self.from.x) / (self.from.y - self.from.x), 0.0, 1.0);
        let Vec2 { x: first, y: last } = self.to;
        match self.parameter.get() {
            Parameter::Cutoff => {
                let (first, last) = (first.max(1.0), last.max(1.0));
                first * ratio(12.0 * libm::log2f(last / first) * share)
            }
            _ => first + (last - first) * share,
        }
    }
}
