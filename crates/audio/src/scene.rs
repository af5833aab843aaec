//! What a level has of sound: where it comes from, where it is heard, and how it echoes.

use trefoil_core::prelude::*;
use trefoil_core::{Invalid, Severity};

use crate::bank::Bank;

component! {
    /// A sound that comes from an entity for as long as it is playing, such as a fire or a motor.
    pub struct AudioSource [persist] {
        /// The name of a sound.
        sound: Text = Text::EMPTY,
        /// A sound file, which is played if no sound is named.
        file: Asset = Asset::NONE,
        /// Turning this on starts it from its beginning.
        playing: Flag = Flag::ON,
        /// Whether it goes round and round.
        r#loop: Flag = Flag::ON,
        /// A factor.
        volume: f32 = 1.0 => range(0.0, 4.0),
        /// How many semitones higher it is played.
        pitch: f32 = 0.0 => range(-48.0, 48.0),
        /// Multiplies the sound's near and far, which are 5 m and 60 m for a file.
        reach: f32 = 1.0 => range(0.01, 1000.0),
        /// Whether it is heard from no place, as wind is.
        flat: Flag = Flag::OFF,
    }
}

impl AudioSource {
    /// Its sound or else its file; empty if it has neither.
    pub(crate) fn name<'a>(&self, world: &'a World) -> &'a str {
        let named = world.arena.text(self.sound);
        if named.is_empty() { world.arena.path(self.file) } else { named }
    }
}

component! {
    /// Where sounds are heard from. A level with none hears from its camera.
    pub struct AudioListener [persist] {
        /// Whether left and right are the camera's, as suits a character that is seen from outside.
        turns_with_camera: Flag = Flag::ON,
    }
}

choice! {
    /// The form of a zone.
    pub enum ZoneShape {
        /// As wide as the size's x.
        Sphere,
        /// It turns with its entity.
        Box,
    }
}

component! {
    /// While the listener is inside, sounds that have a place echo.
    pub struct ReverbZone [persist] {
        /// Its form.
        shape: Choice<ZoneShape> = ZoneShape::Box.into(),
        /// Its full extent, before the entity's scale.
        size: Vec3 = Vec3::splat(10.0) => min(0.0).unit("m"),
        /// How far outside it the echo has faded away.
        fade: f32 = 2.0 => min(0.0).unit("m"),
        /// How long the echo takes to fall by 60 dB.
        seconds: f32 = 1.5 => range(0.1, 10.0).unit("s"),
        /// How loud it is beside the sound itself.
        wet: f32 = 0.4 => range(0.0, 2.0),
        /// How much sooner its high notes die: 0 for tiles, 1 for curtains.
        damping: f32 = 0.5 => range(0.0, 1.0),
    }
}

/// Reports the sources whose sound the game lacks, so that `check` finds them.
pub(crate) fn check_sources(world: &mut World) {
    for id in world.ids::<AudioSource>() {
        let name = world.get::<AudioSource>(id).map_or("", |source| source.name(world));
        if let (false, Err(fault)) = (name.is_empty(), Bank::of(world).require(name)) {
            report_source(world, id, fault);
        }
    }
}

/// A warning, since the game goes on without it.
pub(crate) fn report_source(world: &mut World, id: EntityId, fault: Invalid) {
    world.report_on::<AudioSource>(id, Diagnostic { severity: Severity::Warning, ..fault.into() });
}
