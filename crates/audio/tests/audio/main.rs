//! Small games, heard through the mixer that a browser has.

mod checks;
mod midi;
mod music;
mod sounds;
mod voices;

use serde_json::{Value, json};
use trefoil_audio::{Command, Heard, Mixer, Moment, Transcript};
use trefoil_core::prelude::*;
use trefoil_engine::{Engine, Game, Step};

const SOUNDS: &str = "audio/main.sounds.json";
const MUSIC: &str = "audio/main.music.json";
const MIXER: &str = "audio/mixer.json";

/// A tone that is struck, and one that is held.
fn ping() -> Value {
    json!([{ "decay": 1 }])
}

fn hum() -> Value {
    json!([{ "sustain": 1 }])
}

/// A game with no scripts, the file `assets/wind.wav` of four seconds, and the resource `Quest`.
fn game(entities: Value, definitions: Value) -> Game {
    let entities = entities.as_object().unwrap().iter();
    let entities = entities.map(|(id, components)| json!({ "id": id, "components": components }));
    let quest = json!({ "name": "Quest", "role": "resource", "fields": [{ "name": "found", "kind": "i32" }] });
    let mut game: Game = serde_json::from_value(json!({
        "level": "main.level.json",
        "entities": Value::from_iter(entities),
        "definitions": definitions,
        "sounds": { "assets/wind.wav": { "hash": "0", "seconds": 4 } },
    }))
    .unwrap();
    game.scripts.schemas.push(serde_json::from_value(quest).unwrap());
    game
}

fn tick(engine: &mut Engine) {
    while engine.resume() != Step::Done {}
}

/// A game with a frame for each tick.
struct Scene {
    engine: Engine,
    ear: Transcript,
    /// What scripts would call in the next tick.
    calls: Vec<(&'static str, Value)>,
}

impl Scene {
    fn new(entities: Value, definitions: Value) -> Self {
        let engine = Engine::new(game(entities, definitions), 0).unwrap();
        Self { engine, ear: Transcript::default(), calls: Vec::new() }
    }

    fn world(&mut self) -> &mut World {
        self.engine.world_mut()
    }

    fn call(&mut self, name: &'static str, values: Value) -> &mut Self {
        self.calls.push((name, values));
        self
    }

    fn run(&mut self, ticks: u32) -> &mut Self {
        for _ in 0..ticks {
            for (name, values) in std::mem::take(&mut self.calls) {
                self.world().call(name, &values).unwrap();
            }
            tick(&mut self.engine);
            self.ear.listen(self.engine.world_mut());
        }
        self
    }

    fn emit(&mut self, event: &str, values: Value) -> &mut Self {
        let schema = self.world().registry().id(event).unwrap();
        let row = self.world().encode(schema, &values).unwrap();
        self.world().emit_row(schema, &row);
        self
    }

    fn set_found(&mut self, found: u32) -> &mut Self {
        let schema = self.world().registry().id("Quest").unwrap();
        self.world().insert_row(EntityId::RESOURCES, schema, &[found]);
        self
    }

    fn edit<T: trefoil_core::Record>(&mut self, id: &str) -> &mut T {
        let id = self.world().find(id).unwrap();
        self.world().get_mut(id).unwrap()
    }

    fn played(&self, sound: &str) -> Vec<&Heard> {
        self.ear.played(self.engine.world(), Some(sound), 0).unwrap()
    }

    fn playing(&self) -> Vec<Heard> {
        self.ear.playing(self.engine.world())
    }

    fn names(&self) -> Vec<String> {
        self.playing().into_iter().map(|it| it.sound).collect()
    }
}

/// A game whose frames and audio clock the test chooses, as a page's are.
struct Page {
    engine: Engine,
    clock: trefoil_core::Clock,
    mixer: Mixer,
    now: f64,
    /// Audio seconds in a second of frames.
    drift: f64,
    commands: Vec<Command>,
}

impl Page {
    fn new(entities: Value, definitions: Value) -> Self {
        let engine = Engine::new(game(entities, definitions), 0).unwrap();
        let (clock, mixer, commands) = Default::default();
        Self { engine, clock, mixer, now: 0.0, drift: 1.0, commands }
    }

    fn frame(&mut self, seconds: f64) {
        for _ in 0..self.clock.advance(seconds) {
            tick(&mut self.engine);
            self.mixer.observe(self.engine.world());
        }
        self.sound(seconds);
    }

    /// The part of a frame that comes after its ticks.
    fn sound(&mut self, seconds: f64) {
        self.now += seconds * self.drift;
        let speed = if self.clock.is_paused() { 0.0 } else { self.clock.scale() };
        // An audio clock moves in blocks.
        let now = (self.now * 100.0).floor() / 100.0;
        let moment = Moment { now, alpha: self.clock.alpha(), speed };
        self.commands.extend(self.mixer.frame(self.engine.world_mut(), moment));
    }

    /// Runs frames of 4 to 70 ms.
    fn run(&mut self, seconds: f64) {
        let end = self.now + seconds;
        for &ms in [16.0, 4.0, 33.0, 17.0, 70.0, 9.0, 21.0].iter().cycle() {
            if self.now >= end {
                break;
            }
            self.frame(ms / 1000.0);
        }
    }

    /// The times of the voices that were started and not taken back before they began.
    fn starts(&self) -> Vec<f64> {
        let is_cancelled = |number: u32, start: f64| {
            let stops = |it: &Command| matches!(*it, Command::Stop { voice, at, .. } if voice == number && at < start);
            self.commands.iter().any(stops)
        };
        let start = |command: &Command| match *command {
            Command::Start { voice, at, .. } if !is_cancelled(voice, at) => Some(at),
            _ => None,
        };
        self.commands.iter().filter_map(start).collect()
    }
}

#[track_caller]
fn assert_near(actual: impl Into<f64>, expected: f64, tolerance: f64) {
    let actual = actual.into();
    assert!((actual - expected).abs() <= tolerance, "{actual} is not {expected} ± {tolerance}");
}
