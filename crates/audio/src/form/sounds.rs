//! `audio/**/*.sounds.json`.

use trefoil_core::prelude::*;

use crate::grid::Division;

/// A low-pass filter at this frequency lets everything through.
pub(crate) const OPEN_HERTZ: f32 = 20_000.0;

record! {
    /// Named sounds, and what sets them off.
    pub struct SoundsFile {
        /// Their names are shared by all files.
        sounds: List<SoundForm> = List::EMPTY,
        /// What plays them.
        triggers: List<TriggerForm> = List::EMPTY,
        /// What changes them as they play.
        controls: List<ControlForm> = List::EMPTY,
    }
}

record! {
    /// A file, a patch of the synth, or both at once.
    pub struct SoundForm {
        /// What scripts, triggers and layers call it.
        name: Text = Text::EMPTY,
        /// The bus that it plays through.
        bus: Text = Text::EMPTY => or("effects"),
        /// A factor.
        volume: f32 = 1.0 => range(0.0, 4.0),
        /// Its own pitch, where 60 is middle C. For a file, the pitch that was recorded.
        midi_note: i32 = 60 => range(0.0, 127.0),
        /// The MIDI channel that its notes go out on; 0 is none.
        midi_channel: i32 = 0 => range(0.0, 16.0),
        /// Each time, it is quieter by up to this share.
        volume_spread: f32 = 0.0 => range(0.0, 1.0),
        /// Each time, it is higher or lower by up to this many semitones.
        pitch_spread: f32 = 0.0 => range(0.0, 24.0),
        /// How long its tones are sustained, when no note says.
        hold: f32 = 0.25 => range(0.0, 600.0).unit("s"),
        /// Where its low-pass filter begins.
        cutoff: f32 = OPEN_HERTZ => range(20.0, 20_000.0).unit("Hz"),
        /// How much that filter rings.
        resonance: f32 = 0.0 => range(0.0, 24.0).unit("dB"),
        /// Within this distance it has its full volume.
        near: f32 = 5.0 => range(0.01, 1e6).unit("m"),
        /// Beyond this distance it is silent.
        far: f32 = 60.0 => range(0.01, 1e6).unit("m"),
        /// When voices run out, the lowest gives way.
        priority: i32 = 0 => range(-1000.0, 1000.0),
        /// How many of it play at once. One more ends the oldest.
        voices: i32 = 6 => range(1.0, 256.0),
        /// It is not played again within this time.
        cooldown: f32 = 0.0 => range(0.0, 3600.0).unit("s"),
        /// Its subtitle: text, or a key of the string tables.
        caption: Text = Text::EMPTY,
        /// Sound files. One is chosen each time, and never the same twice running.
        files: List<Asset> = List::EMPTY,
        /// Oscillators, which sound together.
        tones: List<Tone> = List::EMPTY,
    }
}

choice! {
    /// The shape of an oscillator.
    pub enum Wave {
        /// Pure.
        Sine,
        /// Soft.
        Triangle,
        /// Hollow.
        Square,
        /// Bright.
        Sawtooth,
        /// White noise, which has no pitch.
        Noise,
    }
}

choice! {
    /// What a filter lets through.
    pub enum Pass {
        /// Everything.
        None,
        /// What is below its cutoff.
        Lowpass,
        /// What is above it.
        Highpass,
        /// What is near it.
        Bandpass,
    }
}

record! {
    /// An oscillator, with an envelope and a filter.
    pub struct Tone {
        /// Its shape.
        wave: Choice<Wave> = Wave::Sine.into(),
        /// Its peak, where 1 is full scale.
        volume: f32 = 0.3 => range(0.0, 1.0),
        /// Semitones above the sound's pitch.
        pitch: f32 = 0.0 => range(-60.0, 60.0),
        /// Semitones that its pitch moves by.
        slide: f32 = 0.0 => range(-60.0, 60.0),
        /// How long the slide and the sweep take.
        glide: f32 = 0.1 => range(0.001, 60.0).unit("s"),
        /// How long it waits.
        delay: f32 = 0.0 => range(0.0, 60.0).unit("s"),
        /// How long it takes to reach its peak.
        attack: f32 = 0.005 => range(0.001, 60.0).unit("s"),
        /// How long it takes to fall from there.
        decay: f32 = 0.3 => range(0.005, 60.0).unit("s"),
        /// The share of its peak that stays while a note is held.
        sustain: f32 = 0.0 => range(0.0, 1.0),
        /// How long that takes to die away.
        release: f32 = 0.2 => range(0.005, 60.0).unit("s"),
        /// What its filter lets through.
        filter: Choice<Pass> = Pass::None.into(),
        /// The filter's frequency.
        cutoff: f32 = 1000.0 => range(20.0, 20_000.0).unit("Hz"),
        /// Octaves that the cutoff moves by.
        sweep: f32 = 0.0 => range(-10.0, 10.0),
        /// How much the filter rings.
        resonance: f32 = 0.0 => range(0.0, 24.0).unit("dB"),
    }
}

record! {
    /// Plays a sound on an event, on a marker, or when a number rises.
    pub struct TriggerForm {
        /// The name of an event.
        event: Text = Text::EMPTY,
        /// The name of an animation marker.
        marker: Text = Text::EMPTY,
        /// A field of a resource or of the player, such as Quest.found.
        rises: Text = Text::EMPTY,
        /// Tests of the event's fields, such as speed > 3 && kind == ice.
        r#where: Text = Text::EMPTY,
        /// Tests of resources and of the entity's components, such as PlayerInput.
        when: Text = Text::EMPTY,
        /// A named sound, or the path of a file.
        sound: Text = Text::EMPTY,
        /// A factor.
        volume: f32 = 1.0 => range(0.0, 4.0),
        /// The event's field that has the entity or the point. Left out, the first that does.
        at: Text = Text::EMPTY,
        /// Whether it is heard from no place.
        flat: Flag = Flag::OFF,
        /// A number of the event that scales the volume.
        strength: Text = Text::EMPTY,
        /// The strength that gives the full volume.
        full: f32 = 1.0 => min(0.001),
        /// It waits for the next such line of the grid.
        quantize: Choice<Division> = Division::Off.into(),
        /// Degrees of the scale, which it takes in turn.
        degrees: List<i32> = List::EMPTY => range(-70.0, 70.0),
    }
}

choice! {
    /// What can be changed in a sound as it plays.
    pub enum Parameter {
        /// A factor.
        Volume,
        /// In semitones.
        Pitch,
        /// Of its low-pass filter, in hertz.
        Cutoff,
        /// Of that filter, in decibels.
        Resonance,
    }
}

impl Parameter {
    /// The least and the greatest value.
    pub fn range(self) -> (f32, f32) {
        match self {
            Self::Volume => (0.0, 4.0),
            Self::Pitch => (-48.0, 48.0),
            Self::Cutoff => (20.0, OPEN_HERTZ),
            Self::Resonance => (0.0, 24.0),
        }
    }
}

record! {
    /// Makes a parameter of a sound follow a field.
    pub struct ControlForm {
        /// A named sound, or the path of a file.
        sound: Text = Text::EMPTY,
        /// What changes.
        parameter: Choice<Parameter> = Parameter::Volume.into(),
        /// A field of a resource, or of the sound's entity or else the player.
        field: Text = Text::EMPTY,
        /// Two values of the field.
        from: Vec2 = Vec2::Y,
        /// The parameter at each of them.
        to: Vec2 = Vec2::Y,
    }
}
