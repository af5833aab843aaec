//! The named random streams, as scripts reach them through `random.stream(name)`.

use trefoil_core::prelude::*;

/// How many streams a game can have. Each is hashed on every tick.
const MAX_STREAMS: usize = 1024;
/// The longest name of a stream, in bytes.
const MAX_NAME: usize = 256;

record! {
    /// A random stream to draw from.
    struct StreamDraw {
        /// Its name.
        stream: Text = Text::EMPTY,
    }
}

record! {
    /// What was drawn from a random stream.
    struct StreamBits {
        /// 31 random bits.
        bits: i32 = 0,
    }
}

record! {
    /// A random stream to start again.
    struct StreamSeed {
        /// Its name.
        stream: Text = Text::EMPTY,
        /// What decides its numbers, in place of the game's seed.
        seed: i32 = 0,
    }
}

pub(super) fn add_calls(app: &mut App) {
    app.call("random.draw", "Draws from a named stream, as `random.stream` does.", draw);
    app.call("random.seed", "Starts a named stream again, as its `seed` does.", seed);
}

fn draw(world: &mut World, StreamDraw { stream }: StreamDraw) -> Result<StreamBits, Diagnostic> {
    let name = admit(world, stream)?;
    Ok(StreamBits { bits: (world.random.next(&name) * f64::from(1u32 << 31)) as i32 })
}

fn seed(world: &mut World, StreamSeed { stream, seed }: StreamSeed) -> Result<(), Diagnostic> {
    let name = admit(world, stream)?;
    world.random.restart(&name, seed.cast_unsigned().into());
    Ok(())
}

/// The name of a stream for which there is room.
fn admit(world: &World, stream: Text) -> Result<String, Diagnostic> {
    let name = world.arena.text(stream);
    if name.len() <= MAX_NAME && world.random.has_room(name, MAX_STREAMS) {
        return Ok(name.to_owned());
    }
    let cause = format!(
        "A game has at most {MAX_STREAMS} random streams, with names of at most {MAX_NAME} bytes."
    );
    let remedy =
        "For one of many rows or chunks, use `seededRandom(seed, row)`, which keeps nothing.";
    Err(Diagnostic::error("T0311", cause, remedy))
}
