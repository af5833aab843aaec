//! The beat. It is counted in whole numbers, so it never drifts from the ticks, and a change of
//! tempo only changes what the next tick adds.

use trefoil_core::TICK_RATE;
use trefoil_core::prelude::*;

use crate::bank::{Bank, Piece};
use crate::form::Parameter;
use crate::grid::{Division, Key, PULSES_PER_BEAT};

/// With this many parts to a beat, a tick adds one for each thousandth of a beat a minute.
const PARTS_PER_BEAT: i64 = 1000 * 60 * TICK_RATE as i64;
const PARTS_PER_PULSE: i64 = PARTS_PER_BEAT / PULSES_PER_BEAT;

resource! {
    /// Where the music is in this tick.
    pub struct MusicClock {
        /// The piece that plays; empty if none does, and then the rest is 0.
        piece: Text = Text::EMPTY => read_only(),
        /// Beats in a minute.
        tempo: f32 = 0.0 => unit("bpm").read_only(),
        /// Beats in a bar.
        beats_per_bar: i32 = 0 => read_only(),
        /// The bar, from 0.
        bar: i32 = 0 => read_only(),
        /// The beat of that bar, from 0.
        beat: i32 = 0 => read_only(),
        /// How much of that beat has passed, from 0 up to 1.
        phase: f32 = 0.0 => read_only(),
    }
}

event! {
    /// The music reached a beat.
    pub struct MusicBeat {
        /// The bar, from 0.
        bar: i32 = 0,
        /// The beat of that bar, from 0.
        beat: i32 = 0,
    }
}

record! {
    /// A layer that a script has brought in or out.
    pub struct MusicLayerOrder {
        /// The layer's name.
        layer: Text = Text::EMPTY,
        /// Whether it plays.
        on: Flag = Flag::ON,
        /// Leaves it to its file again.
        release: Flag = Flag::OFF,
    }
}

record! {
    /// A parameter that a script has set.
    pub struct SoundSetting {
        /// The sound's name.
        sound: Text = Text::EMPTY,
        /// Which parameter.
        parameter: Choice<Parameter> = Parameter::Volume.into(),
        /// It is brought into the parameter's range.
        value: f32 = 0.0,
        /// Leaves it to its file again.
        release: Flag = Flag::OFF,
    }
}

resource! {
    /// The count behind the MusicClock, and what scripts have asked of sounds.
    pub struct AudioOrders [internal] {
        /// Whether a script has played or stopped a piece, which ends autoplay.
        is_chosen: Flag = Flag::OFF => read_only(),
        /// How many pieces have begun.
        take: i32 = 0 => read_only(),
        /// Whole beats since this one did.
        beats: i32 = 0 => read_only(),
        /// Parts of the next, of 3,600,000.
        parts: i32 = 0 => read_only(),
        /// The parts that led into this tick; 0 until the piece has begun.
        stride: i32 = 0 => read_only(),
        /// In place of the piece's own, unless it is 0.
        tempo: f32 = 0.0 => read_only(),
        /// Semitones that are added to the root.
        transpose: i32 = 0 => read_only(),
        /// Of this piece.
        layers: List<MusicLayerOrder> = List::EMPTY => read_only(),
        /// Of any sound.
        settings: List<SoundSetting> = List::EMPTY => read_only(),
    }
}

impl AudioOrders {
    fn all_parts(&self) -> i64 {
        i64::from(self.beats) * PARTS_PER_BEAT + i64::from(self.parts)
    }

    /// Pulses since the piece began, `alpha` of a tick from now.
    pub fn pulses(&self, alpha: f32) -> f64 {
        let parts = self.all_parts() as f64 + f64::from(alpha) * f64::from(self.stride);
        parts / PARTS_PER_PULSE as f64
    }

    /// Whether this is the first tick on or after a line of the grid.
    pub fn has_reached(&self, division: Division, beats_per_bar: i32) -> bool {
        let passed = |pulses| self.all_parts().rem_euclid(pulses * PARTS_PER_PULSE);
        division.pulses(beats_per_bar).map_or(0, passed) < i64::from(self.stride)
    }
}

pub(crate) fn declare(app: &mut App) {
    app.register::<MusicClock>().register::<MusicBeat>().register::<AudioOrders>();
}

/// The piece that plays.
pub(crate) fn piece<'a>(world: &World, bank: &'a Bank) -> Option<&'a Piece> {
    bank.piece(world.arena.text(world.resource::<MusicClock>().piece))
}

/// The key that degrees are in now.
pub(crate) fn key(world: &World, bank: &Bank) -> Key {
    let key = piece(world, bank).map_or(Key::USUAL, Piece::key);
    Key { root: key.root + world.resource::<AudioOrders>().transpose.clamp(-48, 48), ..key }
}

/// Makes `next` the piece, unless it is already. Its first beat falls in the next tick.
pub(crate) fn switch(world: &mut World, next: Option<&Piece>) {
    let name = next.map_or("", |piece| &piece.name);
    if world.arena.text(world.resource::<MusicClock>().piece) == name {
        return;
    }
    let piece = world.arena.add_text(name);
    let (tempo, beats_per_bar) = next.map_or((0.0, 0), |it| (it.form.tempo, it.form.beats_per_bar));
    *world.resource_mut() = MusicClock { piece, tempo, beats_per_bar, ..MusicClock::default() };
    let orders = world.resource_mut::<AudioOrders>();
    let AudioOrders { is_chosen, take, settings, .. } = *orders;
    let take = take.wrapping_add(1);
    *orders = AudioOrders { is_chosen, take, settings, ..AudioOrders::default() };
}

/// Starts the piece that plays by itself, or ends one whose file is gone. Calls do this first, so
/// that what a script asks in the game's first tick is asked of that piece.
pub(crate) fn settle<'a>(world: &mut World, bank: &'a Bank) -> Option<&'a Piece> {
    let playing = match world.resource::<AudioOrders>().is_chosen.get() {
        true => piece(world, bank),
        false => bank.pieces.iter().find(|piece| piece.form.autoplay.get()),
    };
    switch(world, playing);
    playing
}

/// Sets the clock to the next tick, at the end of this one.
pub(crate) fn advance(world: &mut World) {
    let bank = Bank::of(world);
    let Some(Piece { form, .. }) = settle(world, &bank) else { return };
    let orders = world.resource_mut::<AudioOrders>();
    let tempo = if orders.tempo > 0.0 { orders.tempo.clamp(20.0, 360.0) } else { form.tempo };
    let stride = (tempo * 1000.0).round() as i32;
    let parts = orders.all_parts() + i64::from(if orders.stride > 0 { stride } else { 0 });
    orders.beats = (parts / PARTS_PER_BEAT) as i32;
    orders.parts = (parts % PARTS_PER_BEAT) as i32;
    orders.stride = stride;

    let (orders, beats_per_bar) = (*orders, form.beats_per_bar);
    let (bar, beat) = (orders.beats / beats_per_bar, orders.beats % beats_per_bar);
    let phase = orders.parts as f32 / PARTS_PER_BEAT as f32;
    let clock = world.resource_mut::<MusicClock>();
    *clock = MusicClock { tempo, beats_per_bar, bar, beat, phase, ..*clock };
    if orders.has_reached(Division::Beat, beats_per_bar) {
        world.emit(MusicBeat { bar, beat });
    }
}
