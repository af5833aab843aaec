//! The one helper that touches the API: a small level, some scripts, and what they print.

use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use trefoil_core::Diagnostic;
use trefoil_engine::{Engine, Game, Scripts};
use trefoil_script::Runner;

pub fn checkout() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

pub fn sdk() -> String {
    let path = checkout().join("target/web/sdk.js");
    std::fs::read_to_string(path).expect("`cargo xtask bundle --sdk` has made sdk.js")
}

pub fn compile_files(files: &[(&str, &str)]) -> Result<Scripts, Vec<Diagnostic>> {
    let sources: Vec<_> = files.iter().map(|&(path, text)| (path.into(), text.into())).collect();
    trefoil_script::compile(&sdk(), &sources)
}

/// `text` as `scripts/main.ts`, with the usual imports put in front of its first line.
pub fn compile(text: &str) -> Result<Scripts, Vec<Diagnostic>> {
    let imports = "import { defineComponent, defineResource, defineEvent, defineSystem, f32, i32, \
        bool, vec2, vec3, quat, color, choice, text, asset, entity, list, Transform, Health, Hud, \
        Damage, Died, Name, record, map, uint8Array, float32Array, LevelLoaded, CurrentLevel, Origin } from 'trefoil';";
    compile_files(&[("scripts/main.ts", &format!("{imports} {text}"))])
}

/// A system around `body`, on the line where this is put.
pub fn system(id: &str, body: &str) -> String {
    format!(
        "defineSystem({{ id: '{id}', \
         run({{ query, world, time, input, events, timers, random, engine }}) {{ {body} }} }});"
    )
}

pub fn game(scripts: Scripts) -> Game {
    let game = json!({
        "entities": [
            { "id": "floor", "name": "Floor", "components": {
                "Transform": { "position": [0, -0.5, 0] }, "Collider": { "size": [40, 1, 40] } } },
            { "id": "a", "name": "First", "components": {
                "Transform": { "position": [1, 2, 3] }, "Health": { "current": 3, "max": 3 } } },
            { "id": "b", "parent": "a", "components": { "Transform": {} } },
        ],
        "level": "scenes/main.level.json",
        "levels": { "scenes/cave.level.json": [
            { "id": "a", "name": "Other", "components": { "Transform": {} } },
            { "id": "bat", "name": "Bat", "components": { "Transform": {} } },
        ] },
        "prefabs": { "prefabs/lamp.prefab.json": [
            { "id": "lamp", "name": "Lamp", "components": {
                "Transform": { "position": [0, 1, 0], "scale": [2, 2, 2] } } },
            { "id": "bulb", "name": "Bulb", "parent": "lamp", "components": { "Transform": {} } },
        ] },
    });
    Game { scripts, ..serde_json::from_value(game).unwrap() }
}

pub struct Play(pub Runner);

impl Play {
    pub fn new(text: &str) -> Self {
        Self::of(Engine::new(game(compile(text).unwrap()), 0).unwrap())
    }

    pub fn of(engine: Engine) -> Self {
        Self(Runner::new(engine, &sdk()).unwrap())
    }

    pub fn run(&mut self, ticks: u32) -> &mut Self {
        (0..ticks).for_each(|_| self.0.tick());
        self
    }

    pub fn problems(&mut self) -> Vec<Diagnostic> {
        self.0.engine_mut().world_mut().take_problems()
    }

    /// What was printed. No problem may be waiting.
    pub fn console(&mut self) -> Vec<String> {
        assert_eq!(self.problems(), []);
        self.0.engine_mut().world_mut().take_console()
    }

    pub fn hash(&mut self) -> u64 {
        self.0.engine_mut().hash()
    }

    pub fn component(&self, id: &str, name: &str) -> Value {
        let entities = self.0.engine().entities();
        entities.iter().find(|entity| entity.id == id).unwrap().components[name].clone()
    }
}

/// What `body` prints in `ticks` ticks, after the module-level code `top`.
pub fn printed(top: &str, body: &str, ticks: u32) -> Vec<String> {
    Play::new(&format!("{top}\n{}", system("test", body))).run(ticks).console()
}

/// Asserts that `problems` is one diagnostic, with `words` in its cause or remedy.
#[track_caller]
pub fn assert_one(problems: &[Diagnostic], code: &str, line: u32, words: &str) {
    let [problem] = problems else { panic!("expected one {code}, got {problems:#?}") };
    let place = (&*problem.code, problem.file.as_deref(), problem.line);
    assert_eq!(place, (code, Some("scripts/main.ts"), Some(line)), "{problem:#?}");
    assert!(!problem.remedy.is_empty());
    assert!(format!("{} {}", problem.cause, problem.remedy).contains(words), "{problem:#?}");
}

/// Asserts that `body` fails on its first tick, after the module-level code `top`.
#[track_caller]
pub fn refused(top: &str, body: &str, code: &str, words: &str) {
    let mut play = Play::new(&format!("{top}\n{}", system("test", body)));
    assert_one(&play.run(1).problems(), code, 2, words);
}

/// Asserts that a game restored after `before` ticks has the hashes of the unbroken one for `after`.
#[track_caller]
pub fn assert_restores(text: &str, before: u32, after: u32) {
    let mut whole = Play::new(text);
    let snapshot = whole.run(before).0.engine().snapshot();
    let mut restored = Play::of(Engine::restore(game(compile(text).unwrap()), &snapshot).unwrap());
    for tick in 0..after {
        assert_eq!(whole.run(1).hash(), restored.run(1).hash(), "{tick} ticks after the snapshot");
    }
    assert_eq!(whole.problems(), []);
}
