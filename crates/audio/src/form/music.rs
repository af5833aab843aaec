//! `audio/**/*.music.json`.

use trefoil_core::prelude::*;

use crate::grid::{Division, Root, Scale};

record! {
    /// A grid, and the layers that play on it.
    pub struct MusicFile {
        /// Whether it plays until a script says otherwise.
        autoplay: Flag = Flag::OFF,
        /// Beats in a minute.
        tempo: f32 = 120.0 => range(20.0, 360.0).unit("bpm"),
        /// Beats in a bar.
        beats_per_bar: i32 = 4 => range(1.0, 16.0),
        /// The note of degree 0, in the octave of middle C.
        root: Choice<Root> = Root::C.into(),
        /// The notes that degrees count through.
        scale: Choice<Scale> = Scale::MajorPentatonic.into(),
        /// What plays.
        layers: List<LayerForm> = List::EMPTY,
    }
}

record! {
    /// One part of a piece, which comes and goes on the bar.
    pub struct LayerForm {
        /// What scripts call it.
        name: Text = Text::EMPTY,
        /// A named sound, or the path of a file.
        sound: Text = Text::EMPTY,
        /// A word for each step: a degree, 0+2+4 for a chord, x for a hit, - to hold, . to rest.
        /// With none, the sound is looped.
        notes: Text = Text::EMPTY,
        /// How long a step is.
        step: Choice<Division> = Division::Eighth.into(),
        /// Moves its degrees by octaves.
        octave: i32 = 0 => range(-4.0, 4.0),
        /// A factor.
        volume: f32 = 1.0 => range(0.0, 4.0),
        /// The bus that it plays through.
        bus: Text = Text::EMPTY => or("music"),
        /// Whether it plays, unless a script says otherwise.
        on: Flag = Flag::ON,
        /// It plays only while this holds, such as Quest.found >= 2.
        when: Text = Text::EMPTY,
        /// How long a looped sound takes to come and go.
        fade: f32 = 0.02 => range(0.01, 30.0).unit("s"),
    }
}
