//! `audio/mixer.json`.

use trefoil_core::prelude::*;

/// The buses that every game has. The first is the parent of the others.
pub(crate) const USUAL_BUSES: [&str; 5] = ["master", "music", "effects", "voice", "ui"];

record! {
    /// How sounds are mixed.
    pub struct MixerFile {
        /// How many sounds play at once.
        voices: i32 = 32 => range(1.0, 256.0),
        /// New buses, and changes to the usual ones.
        buses: List<BusForm> = List::EMPTY,
        /// Which buses give way to which.
        ducking: List<DuckForm> = List::EMPTY,
    }
}

record! {
    /// Sounds that share a volume.
    pub struct BusForm {
        /// What sounds call it.
        name: Text = Text::EMPTY,
        /// The bus that it plays through.
        parent: Text = Text::EMPTY => or("master"),
        /// A factor.
        volume: f32 = 1.0 => range(0.0, 4.0),
    }
}

record! {
    /// One bus is turned down while another sounds.
    pub struct DuckForm {
        /// The bus that is turned down.
        bus: Text = Text::EMPTY => or("music"),
        /// The bus that it gives way to.
        under: Text = Text::EMPTY => or("voice"),
        /// What is left of it, as a factor.
        volume: f32 = 0.3 => range(0.0, 1.0),
        /// How long it takes to go down.
        attack: f32 = 0.08 => range(0.01, 10.0).unit("s"),
        /// How long it takes to come back.
        release: f32 = 0.5 => range(0.01, 10.0).unit("s"),
    }
}
