//! What a mixing desk shows and does, apart from the files that it edits. Tests read it too.

use serde_json::{Value, json};
use trefoil_core::World;

use super::{Cause, Mixer, Voice};
use crate::bank::Bank;
use crate::clock::{self, AudioOrders, MusicClock};
use crate::grid::PULSES_PER_BEAT;

/// For each layer of a piece: how many `beats` it goes round in, and its `notes`, each as its beat,
/// its length, its MIDI note and its volume. A hit is drawn as the root.
pub fn lanes(world: &World, piece: &str) -> Value {
    let bank = Bank::of(world);
    let Some(piece) = bank.piece(piece) else { return json!([]) };
    let lanes = piece.layers.iter().map(|(form, pattern)| {
        let pulses = form.step.get().pulses(piece.form.beats_per_bar).unwrap_or_default();
        let beats = |steps: u32| f64::from(steps) * pulses as f64 / PULSES_PER_BEAT as f64;
        let notes = (0..pattern.steps).flat_map(|step| {
            pattern.at(step.into()).map(move |note| {
                let pitch = piece.key().note(note.degree.unwrap_or(0), form.octave);
                json!([beats(step), beats(note.steps), pitch, note.volume])
            })
        });
        json!({ "beats": beats(pattern.steps), "notes": Value::from_iter(notes) })
    });
    lanes.collect()
}

impl Mixer {
    /// Mutes or solos a bus, and tries a volume in place of the file's until that changes.
    pub fn monitor(&mut self, bus: &str, is_muted: bool, is_solo: bool, volume: Option<f32>) {
        if let Some(bus) = self.buses.all.iter_mut().find(|it| it.name == bus) {
            (bus.is_muted, bus.is_solo) = (is_muted, is_solo);
            bus.preview = volume.map(|it| super::space::within(it, 0.0, 4.0));
        }
    }

    /// The voices that are heard, each bus's place and gain, and where the music is.
    pub fn status(&self, world: &World) -> Value {
        let buses = self.buses.all.iter().enumerate().filter(|(_, bus)| bus.exists);
        let buses = buses.map(|(index, bus)| {
            let gain = trefoil_core::number(self.buses.gain_of(index));
            json!({ "name": bus.name, "index": index, "duck": bus.duck, "gain": gain })
        });
        let beats = world.resource::<AudioOrders>().pulses(0.0) / PULSES_PER_BEAT as f64;
        json!({
            "voices": self.heard().count(),
            "sounding": Value::from_iter(self.heard().map(|voice| voice.sound.name.as_str())),
            "buses": Value::from_iter(buses),
            "piece": world.arena.text(world.resource::<MusicClock>().piece),
            "beats": beats,
            "layers": self.layers(world),
        })
    }

    /// The names of the layers that play.
    pub(crate) fn layers(&self, world: &World) -> Vec<&str> {
        let layers = clock::piece(world, &self.bank).into_iter().flat_map(|piece| &piece.layers);
        let playing = layers.zip(&self.band.playing).filter(|(_, is_playing)| **is_playing);
        playing.map(|((form, _), _)| self.bank.text(form.name)).collect()
    }

    /// The voices that the host plays, or is about to.
    pub(crate) fn heard(&self) -> impl Iterator<Item = &Voice> {
        self.voices.iter().filter(|voice| voice.heard.is_some())
    }

    /// The names of a voice's bus and of its layer.
    pub(crate) fn whose(&self, world: &World, voice: &Voice) -> (&str, Option<&str>) {
        let layer = match (voice.cause, clock::piece(world, &self.bank)) {
            (Cause::Layer(index), Some(piece)) => piece.layers.get(index),
            _ => None,
        };
        (&self.buses.all[voice.bus].name, layer.map(|(form, _)| self.bank.text(form.name)))
    }
}
