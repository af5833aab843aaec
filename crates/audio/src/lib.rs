//! Sound and music.
//!
//! The simulation has only what a game may depend on: sources, zones, the orders of scripts and the
//! beat. A [`Mixer`] watches it from outside, decides what sounds, and says so in [`Command`]s.
//! Nothing here makes a sample.

#![deny(clippy::disallowed_methods, clippy::disallowed_types)]

mod bank;
mod calls;
mod check;
mod clock;
mod filter;
mod form;
mod grid;
mod mixer;
mod pattern;
mod scene;
mod transcript;

use trefoil_core::prelude::*;

pub use bank::{SoundFile, set_sounds};
pub use check::{canonical, check, schema_of};
pub use clock::{MusicBeat, MusicClock};
pub use mixer::{Command, Mixer, Moment, Steering, lanes};
pub use scene::{AudioListener, AudioSource, ReverbZone};
pub use transcript::{Heard, Transcript};

/// Adds sources, zones, the calls of `audio` and `music`, and the beat.
pub struct AudioPlugin;

impl Plugin for AudioPlugin {
    fn build(&self, app: &mut App) {
        app.register::<AudioSource>().register::<AudioListener>().register::<ReverbZone>();
        app.state(bank::Shelf::default());
        clock::declare(app);
        calls::declare(app);
        app.system(Stage::Late, "audio.advance", |world| {
            if world.tick() == 0 {
                scene::check_sources(world);
            }
            clock::advance(world);
        });
    }
}
