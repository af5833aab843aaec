//! Plays the layers of a piece, a little ahead of the clock so that no frame can make a note late.

use trefoil_core::prelude::*;

use super::timeline::Timeline;
use super::voice::{Cause, QUICK_FADE, Voice};
use super::{AHEAD_SECONDS, Mixer, Moment};
use crate::bank::{Bank, Piece};
use crate::clock::{self, AudioOrders, MusicClock};
use crate::form::LayerForm;
use crate::grid::{Division, PULSES_PER_BEAT};

/// How long a piece takes to go when it is stopped or replaced.
const PIECE_FADE: f32 = 0.4;
/// The share of its steps for which a note is held, so that the next is a new one.
const HELD_SHARE: f64 = 0.95;
/// A looped layer that is further than this from the grid is put back on it, on the bar.
const LOOP_SLACK_SECONDS: f64 = 0.015;
/// Between ticks the beat is counted up to the next one, and the picture starts from the one before
/// last.
const PICTURE_LAG_TICKS: f32 = 2.0;
/// A line still counts for this long after its own tick, which a change of tempo blurs.
const GRACE_TICKS: f32 = 1.0;

#[derive(Default)]
pub(super) struct Band {
    /// `None` while no piece plays.
    pub timeline: Option<Timeline>,
    /// Which start of a piece that is for.
    take: i32,
    /// Whether each layer plays. Empty when that must be decided without waiting for the bar.
    pub playing: Vec<bool>,
}

impl Band {
    /// When a quantised sound starts that was asked for `age` ticks before the last: on the line
    /// that its tick reached, or else on the next. `None` if there is no grid to wait for.
    pub fn next_line(
        &self,
        world: &World,
        division: Division,
        age: u32,
        soonest: f64,
    ) -> Option<f64> {
        let pulses = division.pulses(world.resource::<MusicClock>().beats_per_bar)?;
        let ago = age as f32 + PICTURE_LAG_TICKS + GRACE_TICKS;
        let asked = world.resource::<AudioOrders>().pulses(-ago);
        Some(self.timeline.as_ref()?.next_line(pulses, asked, soonest))
    }

    /// With no piece, that of 120 beats a minute.
    pub fn beat_seconds(&self) -> f64 {
        self.timeline.as_ref().map_or(0.5, |it| it.pulse_seconds * PULSES_PER_BEAT as f64)
    }
}

impl Mixer {
    /// Follows the simulation's beat, and makes voices of the notes that are nearly due.
    pub(super) fn play_music(&mut self, world: &World, moment: Moment, elapsed: f64) {
        let (bank, orders) = (self.bank.clone(), *world.resource::<AudioOrders>());
        let piece = clock::piece(world, &bank).filter(|_| orders.stride > 0);
        if (piece.is_none() || orders.take != self.band.take) && self.band.timeline.is_some() {
            self.end_voices(self.now, PIECE_FADE, &|it| matches!(it.cause, Cause::Layer(_)));
            self.midi.stop(self.now, &mut self.commands);
            self.band = Band::default();
        }
        let Some(piece) = piece.filter(|_| !self.is_held) else { return };

        let tempo = f64::from(world.resource::<MusicClock>().tempo.max(1.0)) * moment.speed;
        let pulse_seconds = 60.0 / (tempo * PULSES_PER_BEAT as f64);
        let pulses = orders.pulses(moment.alpha - PICTURE_LAG_TICKS);
        let mut timeline = self.band.timeline.take().unwrap_or_else(|| {
            self.band.take = orders.take;
            Timeline::join(pulses, pulse_seconds, self.now)
        });
        if timeline.follow(pulses, pulse_seconds, self.now, elapsed) {
            self.midi.stop(self.now, &mut self.commands);
            self.band.playing.clear();
        }
        let bar = PULSES_PER_BEAT * i64::from(piece.form.beats_per_bar);
        while let Some((pulse, time)) = timeline.take(self.now + AHEAD_SECONDS) {
            if pulse % bar == 0 || self.band.playing.is_empty() {
                self.arrange(world, &bank, piece, pulse, time);
            }
            self.midi.pulse(pulse, time, &mut self.commands);
            self.strike(world, &bank, piece, pulse, time, timeline.pulse_seconds);
        }
        self.band.timeline = Some(timeline);
    }

    /// Decides which layers play from here on, and starts and ends those that are loops.
    fn arrange(&mut self, world: &World, bank: &Bank, piece: &Piece, pulse: i64, time: f64) {
        let orders = world.arena.list(world.resource::<AudioOrders>().layers);
        let player = self.wiring.player(world);
        let index = bank.pieces.iter().position(|it| it.name == piece.name).unwrap_or_default();
        let layers = piece.layers.iter().zip(&self.wiring.layers[index]);
        self.band.playing.clear();
        self.band.playing.extend(layers.map(|((form, _), when)| {
            let order = orders.iter().find(|it| world.arena.text(it.layer) == bank.text(form.name));
            let holds = || form.on.get() && when.as_ref().is_some_and(|it| it.holds(world, player));
            order.map_or_else(holds, |order| order.on.get())
        }));

        let count = piece.layers.len();
        self.end_voices(
            time,
            QUICK_FADE,
            &|it| matches!(it.cause, Cause::Layer(at) if at >= count),
        );
        // A file keeps the tempo that it was recorded at.
        let start =
            time - pulse as f64 * 60.0 / f64::from(piece.form.tempo) / PULSES_PER_BEAT as f64;
        for (layer, (form, pattern)) in piece.layers.iter().enumerate() {
            let is_wanted = self.band.playing[layer] && pattern.steps == 0;
            let is_its = |it: &Voice| it.cause == Cause::Layer(layer) && it.is_looped;
            let present = self.voices.iter_mut().find(|it| is_its(it));
            let is_replaced = present.is_some() && is_wanted;
            if let Some(voice) = present.filter(|_| is_wanted) {
                let is_in_time = (voice.start - start).abs() < LOOP_SLACK_SECONDS;
                let is_in_time = is_in_time || voice.sound.files.is_empty();
                let is_same = voice.sound.name == bank.text(form.sound)
                    && self.buses.all[voice.bus].name == bank.text(form.bus);
                if is_in_time && is_same {
                    voice.volume = form.volume;
                    continue;
                }
            }
            let fade = if is_replaced { QUICK_FADE } else { form.fade };
            self.end_voices(time, fade, &is_its);
            if is_wanted && let Some(voice) = self.layer_voice(bank, layer, form, time) {
                let start = if voice.sound.files.is_empty() { time } else { start };
                let (volume, detune) = (form.volume, 0.0);
                self.voices.push(Voice { start, fade, volume, detune, is_looped: true, ..voice });
            }
        }
    }

    /// Makes voices of the notes on one pulse.
    fn strike(
        &mut self,
        world: &World,
        bank: &Bank,
        piece: &Piece,
        pulse: i64,
        time: f64,
        pulse_seconds: f64,
    ) {
        for (layer, (form, pattern)) in piece.layers.iter().enumerate() {
            let Some(step) = form.step.get().pulses(piece.form.beats_per_bar) else { continue };
            if pulse % step != 0 || !self.band.playing[layer] {
                continue;
            }
            for note in pattern.at(pulse / step) {
                let Some(mut voice) = self.layer_voice(bank, layer, form, time) else { break };
                voice.volume *= form.volume * note.volume;
                voice.hold = (i64::from(note.steps) * step) as f64 * pulse_seconds * HELD_SHARE;
                if let Some(degree) = note.degree {
                    voice.note = clock::key(world, bank).note(degree, form.octave);
                }
                self.voices.push(voice);
            }
        }
    }

    fn layer_voice(
        &mut self,
        bank: &Bank,
        layer: usize,
        form: &LayerForm,
        at: f64,
    ) -> Option<Voice> {
        let sound = bank.find(bank.text(form.sound))?;
        let voice = self.voice(sound, Cause::Layer(layer), Some(bank.text(form.bus)), at);
        Some(Voice { ignores_pause: false, ..voice })
    }
}
