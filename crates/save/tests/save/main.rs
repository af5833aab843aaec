//! Saves of small games, made and loaded through the engine with no script.

mod edits;
mod levels;
mod migrations;
mod storage;

use serde_json::{Value, json};
use trefoil_core::Record;
use trefoil_engine::{Edit, Engine, Game, Step};
use trefoil_save::{Change, SaveFailed, SaveFault};

const YARD: &str = "yard.level.json";

fn schemas(quest_fields: Value) -> Value {
    json!([
        { "name": "Quest", "role": "resource", "persist": true, "fields": quest_fields },
        { "name": "Best", "role": "resource", "fields": [{ "name": "score", "kind": "i32" }] },
        { "name": "Pet", "role": "component", "persist": true,
          "fields": [{ "name": "owner", "kind": "entity" }, { "name": "name", "kind": "text" }] },
        { "name": "Mood", "role": "component", "fields": [{ "name": "anger", "kind": "f32" }] },
    ])
}

/// The game as JSON, for a test to change as a later version would.
fn yard() -> Value {
    json!({
        "level": YARD,
        "entities": [
            { "id": "floor", "components": {
                "Transform": { "position": [0, -0.5, 0] }, "Collider": { "size": [40, 1, 40] } } },
            { "id": "wall", "components": { "Transform": { "position": [5, 0, 0] }, "Shape": {} } },
            { "id": "coin", "components": { "Transform": { "position": [0, 1, 3] } } },
            { "id": "player", "components": {
                "Transform": {}, "CharacterController": {}, "PlayerInput": {}, "Mood": {},
                "Health": { "current": 3, "max": 3 } } },
        ],
        "scripts": {
            "code": "", "lines": trefoil_engine::Scripts::default().lines, "systems": [],
            "schemas": schemas(json!([{ "name": "found", "kind": "i32" }])),
        },
    })
}

/// A game with a host that stores its saves in `stored`.
struct Visit {
    engine: Engine,
    stored: Vec<Change>,
    /// What storage answers to every change.
    fault: Option<SaveFault>,
    failures: Vec<SaveFault>,
}

impl Visit {
    fn new(game: &Value, stored: &[Change]) -> Self {
        let mut engine = Engine::new(parse(game), 0).unwrap();
        engine.record();
        engine.attach_saves(stored.to_vec());
        Self { engine, stored: stored.to_vec(), fault: None, failures: Vec::new() }
    }

    /// A later visit, which has loaded the last save.
    fn continuing(game: &Value, stored: &[Change]) -> Self {
        let mut visit = Self::new(game, stored);
        visit.ask("LoadGame", json!({}));
        visit
    }

    fn run(&mut self, ticks: u32) {
        for _ in 0..ticks {
            assert_eq!(self.engine.resume(), Step::Done);
            self.failures.extend(self.events::<SaveFailed>().iter().map(|it| it.reason.get()));
            for change in self.engine.serve_saves(1_798_675_200_000 + self.tick()) {
                self.engine.settle_save(change.slot.clone(), change.copies.is_some(), self.fault);
                if self.fault.is_none() {
                    self.stored.retain(|it| it.slot != change.slot);
                    self.stored.push(change);
                }
            }
        }
    }

    fn tick(&self) -> u64 {
        self.engine.world().tick().into()
    }

    fn events<E: Record>(&self) -> Vec<E> {
        self.engine.world().events().copied().collect()
    }

    /// Sends an event, and runs until storage's answer has been heard.
    fn ask(&mut self, event: &str, values: Value) {
        self.engine.send(event, &values).unwrap();
        self.run(2);
    }

    fn save(&mut self) {
        self.ask("SaveGame", json!({}));
    }

    fn edit(&mut self, edit: Value) -> String {
        let id = self.engine.edit(serde_json::from_value::<Edit>(edit).unwrap()).unwrap();
        self.engine.world().label(id)
    }

    fn set(&mut self, entity: Option<&str>, component: &str, values: Value) {
        self.edit(
            json!({ "op": "set", "entity": entity, "component": component, "values": values }),
        );
    }

    /// The entity with this id or name, or `null`.
    fn entity(&self, called: &str) -> Value {
        json!(self.engine.entities().into_iter().find(|it| it.id == called || it.name == called))
    }

    fn field(&self, entity: &str, component: &str, field: &str) -> Value {
        self.entity(entity)["components"][component][field].clone()
    }

    fn resource(&self, name: &str) -> Value {
        self.engine.resources()[name].clone()
    }

    fn problems(&mut self) -> Vec<String> {
        let problems = self.engine.world_mut().take_problems();
        problems.iter().map(|it| format!("{} {}", it.code, it.cause)).collect()
    }

    /// What the first slot says of the game.
    fn saved(&self) -> Value {
        let text = &self.stored[0].copies.as_ref().unwrap().current;
        serde_json::from_str::<Value>(text).unwrap()["game"].take()
    }

    /// Asserts that the visit repeats in `game` with no storage.
    fn assert_replays(&mut self, game: &Value) {
        let recording = trefoil_engine::Recording::from_bytes(&self.engine.recording().unwrap());
        let mut replay = Engine::replay(parse(game), &recording.unwrap(), None).unwrap();
        while replay.replay_ticks_left() > Some(0) {
            assert_eq!(replay.resume(), Step::Done);
        }
        assert!(
            replay.divergence().is_none(),
            "{:?}",
            replay.divergence().map(|it| it.diagnostic())
        );
        assert_eq!(replay.hash(), self.engine.hash());
        assert!(replay.world_mut().take_problems().iter().all(|it| &*it.code != "T0602"));
    }
}

fn parse(game: &Value) -> Game {
    serde_json::from_value(game.clone()).unwrap()
}

/// A visit that has taken the coin, lost a heart, walked a way and saved.
fn played() -> Visit {
    let mut visit = Visit::new(&yard(), &[]);
    visit.edit(json!({ "op": "destroy", "entity": "coin" }));
    visit.set(None, "Quest", json!({ "found": 1 }));
    visit.set(Some("player"), "Health", json!({ "current": 2 }));
    visit.set(Some("player"), "Mood", json!({ "anger": 9 }));
    visit.set(Some("player"), "Transform", json!({ "position": [4, 0, -6] }));
    visit.run(30);
    visit.save();
    visit
}
