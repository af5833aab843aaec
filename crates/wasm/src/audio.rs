//! The mixer of a running game: `Player` in `web/runtime/src/audio/player.ts`.

use serde_json::{Value, json};
use trefoil_audio::{Command, Moment};
use wasm_bindgen::prelude::*;

use crate::Engine;

/// Decides what an engine's game sounds like.
#[wasm_bindgen]
#[derive(Default)]
pub struct Mixer {
    mixer: trefoil_audio::Mixer,
    /// The last commands, which the page reads where they lie.
    numbers: Vec<f64>,
}

#[wasm_bindgen]
impl Mixer {
    /// One that has heard nothing yet.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Looks at the tick that has just run.
    pub fn observe(&mut self, engine: &Engine) {
        self.mixer.observe(engine.engine.world());
    }

    /// Makes the commands that bring the sound up to `now`, in seconds on the audio clock, and
    /// says how many numbers they have.
    pub fn frame(&mut self, engine: &mut Engine, now: f64, is_held: bool) -> usize {
        let Engine { engine, clock, .. } = engine;
        let speed = if is_held || clock.is_paused() { 0.0 } else { clock.scale() };
        let moment = Moment { now, alpha: clock.alpha(), speed };
        write(self.mixer.frame(engine.world_mut(), moment), &mut self.numbers)
    }

    /// Where in [`Mixer::memory`] the numbers of the last commands are.
    pub fn address(&self) -> usize {
        self.numbers.as_ptr().expose_provenance()
    }

    /// The module's memory.
    #[wasm_bindgen(unchecked_return_type = "WebAssembly.Memory")]
    pub fn memory() -> JsValue {
        wasm_bindgen::memory()
    }

    /// The world is another one now.
    pub fn reset(&mut self, engine: &Engine) {
        self.mixer.reset(engine.engine.world());
    }

    /// Makes the next frame tell everything again.
    pub fn replug(&mut self) {
        self.mixer.replug();
    }

    /// Plays a sound outside the simulation, and says whether the game has it.
    pub fn play(&mut self, engine: &Engine, name: &str) -> bool {
        self.mixer.play(engine.engine.world(), name)
    }

    /// Sets the player's own volume of a bus, from 0 to 1.
    #[wasm_bindgen(js_name = setVolume)]
    pub fn set_volume(&mut self, engine: &Engine, bus: &str, volume: f32) {
        self.mixer.set_volume(engine.engine.world(), bus, volume);
    }

    /// Starts or ends MIDI, and makes the commands that leave the last port silent, as a frame does.
    #[wasm_bindgen(js_name = setMidi)]
    pub fn set_midi(&mut self, is_on: bool) -> usize {
        write(self.mixer.set_midi(is_on), &mut self.numbers)
    }

    /// The captions of what is heard now, as JSON, if there are any.
    #[wasm_bindgen(unchecked_return_type = "string | undefined")]
    pub fn captions(&self) -> JsValue {
        self.mixer
            .captions()
            .next()
            .map(|_| Value::from_iter(self.mixer.captions()).to_string())
            .into()
    }

    /// Whether the game has any sound at all.
    #[wasm_bindgen(js_name = hasSounds)]
    pub fn has_sounds(&self) -> bool {
        self.mixer.has_sounds()
    }

    /// The path, the hash and the seconds of each sound file, as JSON.
    pub fn files(&self) -> String {
        let files = self.mixer.files().iter();
        Value::from_iter(files.map(|(path, file)| json!([path, file.hash, file.seconds])))
            .to_string()
    }
}

#[cfg(feature = "editor")]
#[wasm_bindgen]
impl Mixer {
    /// The schemas of a mixer, of sounds and of music, as JSON.
    pub fn forms() -> String {
        use trefoil_core::DefinitionKind as Kind;
        json!([Kind::Mixer, Kind::Sounds, Kind::Music].map(trefoil_audio::schema_of)).to_string()
    }

    /// The notes of each layer of a piece, as JSON.
    pub fn lanes(engine: &Engine, piece: &str) -> String {
        trefoil_audio::lanes(engine.engine.world(), piece).to_string()
    }

    /// What a desk shows, as JSON.
    pub fn status(&self, engine: &Engine) -> String {
        self.mixer.status(engine.engine.world()).to_string()
    }

    /// Mutes or solos a bus, and tries a volume in place of the file's.
    pub fn monitor(&mut self, bus: &str, is_muted: bool, is_solo: bool, volume: Option<f32>) {
        self.mixer.monitor(bus, is_muted, is_solo, volume);
    }

    /// Makes a call of `music` that no log hears of, so only for an engine that plays no game.
    pub fn rehearse(engine: &mut Engine, verb: &str, values: &str) -> Result<(), String> {
        let values = crate::session::parse(values)?;
        let reply = engine.engine.world_mut().call(&format!("music.{verb}"), &values);
        reply.map(drop).map_err(crate::session::thrown)
    }
}

fn write(commands: impl IntoIterator<Item = Command>, numbers: &mut Vec<f64>) -> usize {
    numbers.clear();
    commands.into_iter().for_each(|command| command.write(numbers));
    numbers.len()
}
