//! What scripts can ask of sound and music. Each call checks its names and leaves an order in the
//! world; the mixer carries it out.

use trefoil_core::prelude::*;
use trefoil_core::{FieldType, suggest};

use crate::bank::Bank;
use crate::clock::{self, AudioOrders, MusicClock, MusicLayerOrder, SoundSetting};
use crate::grid::Division;

event! {
    /// A script played or stopped a sound.
    pub struct SoundOrder [internal] {
        /// A named sound, or the path of a file.
        sound: Text = Text::EMPTY,
        /// The entity that it follows.
        entity: EntityId = EntityId::NONE,
        /// Where it comes from, if it has a position.
        position: Vec3 = Vec3::ZERO => unit("m").world_point(),
        /// Whether the position counts.
        has_position: Flag = Flag::OFF,
        /// A factor.
        volume: f32 = 1.0 => range(0.0, 4.0),
        /// Semitones higher.
        pitch: f32 = 0.0 => range(-48.0, 48.0),
        /// The degree of the scale, if it has one.
        degree: i32 = 0 => range(-70.0, 70.0),
        /// Whether the degree counts.
        has_degree: Flag = Flag::OFF,
        /// How long it is held; 0 for the sound's own hold.
        beats: f32 = 0.0 => range(0.0, 1024.0),
        /// It waits for the next such line of the grid.
        quantize: Choice<Division> = Division::Off.into(),
        /// How long a stop takes.
        fade: f32 = 0.05 => range(0.0, 60.0).unit("s"),
        /// Set by the engine.
        is_stop: Flag = Flag::OFF,
    }
}

record! {
    /// A piece of music.
    struct MusicChoice {
        /// "main" for audio/main.music.json; empty for none.
        piece: Text = Text::EMPTY,
    }
}

record! {
    /// A line of the grid.
    struct MusicLine {
        /// Which lines count.
        division: Choice<Division> = Division::Beat.into(),
    }
}

record! {
    /// A pace for the piece that plays.
    struct MusicTempo {
        /// Beats in a minute.
        tempo: f32 = 120.0 => range(20.0, 360.0),
        /// Leaves it to the piece again.
        release: Flag = Flag::OFF,
    }
}

record! {
    /// A change of key.
    struct MusicTransposition {
        /// Above the piece's root.
        semitones: i32 = 0 => range(-48.0, 48.0),
    }
}

pub(crate) fn declare(app: &mut App) {
    app.call("audio.play", "Plays a sound once.", play)
        .call("audio.stop", "Ends sounds that were played once.", stop)
        .call("audio.set", "Sets a parameter of a sound.", set)
        .call("music.play", "Starts a piece, or stops the music.", choose)
        .call(
            "music.reached",
            "Gives the clock if this tick reached a line, and always for \"off\".",
            reached,
        )
        .call("music.setLayer", "Brings a layer in or out on the next bar.", set_layer)
        .call("music.setTempo", "Changes the tempo of the piece that plays.", set_tempo)
        .call("music.transpose", "Moves the root of the piece that plays.", transpose);
}

fn require(world: &World, sound: Text) -> Result<(), Diagnostic> {
    Bank::of(world).require(world.arena.text(sound))?;
    world.check_room()
}

fn play(world: &mut World, order: SoundOrder) -> Result<(), Diagnostic> {
    require(world, order.sound)?;
    // The entity may be destroyed before the mixer looks, as a pickup is.
    let position = world.is_alive(order.entity).then(|| world.pose(order.entity).position);
    let has_position = (position.is_some() || order.has_position.get()).into();
    let position = position.unwrap_or(order.position);
    world.emit(SoundOrder { position, has_position, is_stop: Flag::OFF, ..order });
    Ok(())
}

fn stop(world: &mut World, order: SoundOrder) -> Result<(), Diagnostic> {
    match order.sound == Text::EMPTY {
        true => world.check_room()?,
        false => require(world, order.sound)?,
    }
    world.emit(SoundOrder { is_stop: Flag::ON, ..order });
    Ok(())
}

fn set(world: &mut World, setting: SoundSetting) -> Result<(), Diagnostic> {
    require(world, setting.sound)?;
    let list = world.resource::<AudioOrders>().settings;
    let is_same =
        |it: &SoundSetting| (it.sound, it.parameter) == (setting.sound, setting.parameter);
    let settings = replace(world, list, is_same, (!setting.release.get()).then_some(setting));
    world.resource_mut::<AudioOrders>().settings = settings;
    Ok(())
}

fn choose(world: &mut World, choice: MusicChoice) -> Result<(), Diagnostic> {
    let (bank, name) = (Bank::of(world), world.arena.text(choice.piece));
    let piece = bank.piece(name);
    if piece.is_none() && !name.is_empty() {
        let remedy = match bank.pieces.is_empty() {
            true => format!("Write it as audio/{name}.music.json."),
            false => suggest(name, bank.pieces.iter().map(|piece| &*piece.name)),
        };
        return Err(Diagnostic::error("T1102", format!("There is no piece \"{name}\"."), remedy));
    }
    clock::switch(world, piece);
    world.resource_mut::<AudioOrders>().is_chosen = Flag::ON;
    Ok(())
}

fn reached(world: &mut World, line: MusicLine) -> Result<Option<MusicClock>, Diagnostic> {
    clock::settle(world, &Bank::of(world));
    let (clock, division) = (*world.resource::<MusicClock>(), line.division.get());
    let has_reached = world.resource::<AudioOrders>().has_reached(division, clock.beats_per_bar);
    Ok((has_reached || division == Division::Off).then_some(clock))
}

fn set_layer(world: &mut World, order: MusicLayerOrder) -> Result<(), Diagnostic> {
    let bank = Bank::of(world);
    clock::settle(world, &bank);
    let name = world.arena.text(order.layer);
    let known = || bank.pieces.iter().flat_map(|it| &it.layers).map(|it| bank.text(it.0.name));
    if !known().any(|layer| layer == name) {
        let cause = format!("No piece has a layer \"{name}\".");
        return Err(Diagnostic::error("T1102", cause, suggest(name, known())));
    }
    let list = world.resource::<AudioOrders>().layers;
    let kept = (!order.release.get()).then_some(order);
    let layers = replace(world, list, |it| it.layer == order.layer, kept);
    world.resource_mut::<AudioOrders>().layers = layers;
    Ok(())
}

fn set_tempo(world: &mut World, to: MusicTempo) -> Result<(), Diagnostic> {
    clock::settle(world, &Bank::of(world));
    world.resource_mut::<AudioOrders>().tempo = if to.release.get() { 0.0 } else { to.tempo };
    Ok(())
}

fn transpose(world: &mut World, to: MusicTransposition) -> Result<(), Diagnostic> {
    clock::settle(world, &Bank::of(world));
    world.resource_mut::<AudioOrders>().transpose = to.semitones;
    Ok(())
}

/// `list` with `new`, or with nothing, in place of the item that `is_same`.
fn replace<T: FieldType>(
    world: &mut World,
    list: List<T>,
    is_same: impl Fn(&T) -> bool,
    new: Option<T>,
) -> List<T> {
    let mut items = world.arena.list(list).to_vec();
    match (items.iter().position(is_same), new) {
        (Some(index), Some(new)) => items[index] = new,
        (Some(index), None) => _ = items.remove(index),
        (None, new) => items.extend(new),
    }
    world.arena.add_list(&items)
}
