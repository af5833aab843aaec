//! What a player would have heard, for a game with no browser. It runs the same mixer, with a frame
//! for each tick.

use std::collections::{BTreeMap, VecDeque};

use serde::Serialize;
use serde_json::{Value, json};
use trefoil_core::{Diagnostic, EntityId, TICK_RATE, World};

use crate::bank::Bank;
use crate::mixer::Voice;
use crate::{Command, Mixer, Moment};

/// The oldest are let go beyond this.
const MAX_HEARD: usize = 100_000;

/// A sound that was started.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Heard {
    /// Its name.
    pub sound: String,
    /// The tick after which it was decided on.
    pub tick: u32,
    /// When it begins, in seconds of game time.
    pub seconds: f64,
    /// The bus that it plays through.
    pub bus: String,
    /// The layer that it is a note of.
    pub layer: Option<String>,
    /// The entity that it follows.
    pub entity: Option<EntityId>,
    /// Its MIDI note.
    pub note: i32,
    /// A factor, with the distance in it and without the buses.
    pub volume: f32,
    /// From −1 on the left to 1 on the right.
    pub pan: f32,
    /// Of its low-pass filter, in hertz.
    pub cutoff: f32,
}

/// Listens to one run.
#[derive(Default)]
pub struct Transcript {
    mixer: Mixer,
    heard: VecDeque<Heard>,
}

impl Transcript {
    /// Call this after each tick.
    pub fn listen(&mut self, world: &mut World) {
        if Bank::of(world).sounds.is_empty() {
            return;
        }
        self.mixer.observe(world);
        let now = f64::from(world.tick()) / f64::from(TICK_RATE);
        let moment = Moment { now, alpha: 0.0, speed: 1.0 };
        for command in Vec::from_iter(self.mixer.frame(world, moment)) {
            let Command::Start { voice: number, at, .. } = command else { continue };
            let voice = self.mixer.heard().find(|it| it.heard.is_some_and(|it| it.0 == number));
            let tick = world.tick().wrapping_sub(1);
            let heard = voice.map(|it| Heard { tick, seconds: at, ..self.describe(world, it) });
            self.heard.extend(heard);
        }
        self.heard.drain(..self.heard.len().saturating_sub(MAX_HEARD));
    }

    fn describe(&self, world: &World, voice: &Voice) -> Heard {
        let (bus, layer) = self.mixer.whose(world, voice);
        Heard {
            sound: voice.sound.name.clone(),
            tick: world.tick().wrapping_sub(1),
            seconds: voice.from,
            bus: bus.to_owned(),
            layer: layer.map(str::to_owned),
            entity: voice.entity.some(),
            note: voice.note,
            volume: voice.steering.gain,
            pan: voice.steering.pan,
            cutoff: voice.steering.cutoff,
        }
    }

    /// Every start of one sound, or of all, from the tick `since` on.
    pub fn played(
        &self,
        world: &World,
        sound: Option<&str>,
        since: u32,
    ) -> Result<Vec<&Heard>, Diagnostic> {
        sound.map(|name| Bank::of(world).require(name)).transpose()?;
        let recent = self.heard.range(self.heard.partition_point(|it| it.tick < since)..);
        Ok(recent.filter(|it| sound.is_none_or(|name| it.sound == name)).collect())
    }

    /// What sounds now, or is about to, as it sounds now.
    pub fn playing(&self, world: &World) -> Vec<Heard> {
        self.mixer.heard().map(|voice| self.describe(world, voice)).collect()
    }

    /// The mixer that decides it all.
    pub fn mixer(&self) -> &Mixer {
        &self.mixer
    }

    /// In few words, for an agent: how often each sound was played from the tick `since` on, the
    /// loops, the captions and the music. What is empty is left out.
    pub fn summary(&self, world: &World, since: u32) -> Value {
        let mut played = BTreeMap::<&str, u32>::new();
        for heard in self.heard.iter().filter(|it| it.tick >= since && it.layer.is_none()) {
            *played.entry(&heard.sound).or_default() += 1;
        }
        let loops = self.mixer.heard().filter(|voice| voice.is_looped);
        let status = self.mixer.status(world);
        let parts = [
            ("played", json!(played)),
            ("loops", loops.map(|voice| voice.sound.name.as_str()).collect()),
            ("captions", self.mixer.captions().collect()),
            ("piece", status["piece"].clone()),
            ("layers", status["layers"].clone()),
        ];
        let is_empty = |value: &Value| [json!({}), json!([]), json!("")].contains(value);
        parts.into_iter().filter(|(_, value)| !is_empty(value)).collect()
    }
}
