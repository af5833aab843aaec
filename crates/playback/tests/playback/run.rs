//! A yard in play, with a host that runs no script.

use serde_json::{Value, json};
use trefoil_core::{ActionValue, Diagnostic};
use trefoil_document::Entity;
use trefoil_engine::{Engine, Game, Recording, Step};
use trefoil_playback::{Session, Sources};

pub const LAMP: &str = "prefabs/lamp.prefab.json";

pub fn yard() -> Game {
    let entities = json!([
        { "id": "floor", "components": {
            "Transform": { "position": [0, -0.5, 0] }, "Collider": { "size": [40, 1, 40] } } },
        { "id": "crate", "name": "Crate", "components": {
            "Transform": { "position": [3, 2, 0] }, "RigidBody": {}, "Collider": {} } },
        { "id": "player", "name": "Player", "components": {
            "Transform": {}, "CharacterController": {}, "PlayerInput": {} } },
        { "id": "eye", "components": { "Transform": {}, "Camera": {}, "CameraRig": { "target": "crate" } } },
        { "id": "lamp", "components": { "Transform": {} } },
        { "id": "lamp/bulb", "parent": "lamp", "components": { "PointLight": { "intensity": 9 } } },
    ]);
    let lamp = json!([
        { "id": "root", "name": "Lamp", "components": { "Transform": {} } },
        { "id": "bulb", "parent": "root", "components": { "PointLight": { "intensity": 3 } } },
    ]);
    let game =
        json!({ "level": "yard.level.json", "entities": entities, "prefabs": { LAMP: lamp } });
    serde_json::from_value(game).unwrap()
}

pub fn set(entity: &str, field: &str, value: Value) -> Value {
    let (component, field) = field.split_once('.').unwrap();
    json!({ "op": "setField", "entity": entity, "component": component, "field": field, "value": value })
}

pub struct Run {
    pub engine: Engine,
    pub session: Session,
}

impl Run {
    pub fn new() -> Self {
        let mut engine = Engine::new(yard(), 0).unwrap();
        Self { session: Session::begin(&mut engine), engine }
    }

    /// Runs new ticks.
    pub fn play(&mut self, ticks: u32) {
        self.session.go_on(&mut self.engine);
        self.tick(ticks);
    }

    /// Gives how many ticks it had to run.
    pub fn seek(&mut self, tick: u32) -> u32 {
        let way = self.session.seek(&mut self.engine, tick).unwrap();
        self.tick(way.ticks);
        way.ticks
    }

    fn tick(&mut self, ticks: u32) {
        for _ in 0..ticks {
            while self.session.resume(&mut self.engine, None) != Step::Done {}
        }
    }

    pub fn jump(&mut self) {
        for pressed in [true, false] {
            self.session.go_on(&mut self.engine);
            self.engine.set_action(0, "jump", ActionValue::from_json(&pressed.into()).unwrap());
            self.play(1);
        }
    }

    pub fn try_edit(&mut self, commands: Value) -> Result<Vec<String>, Diagnostic> {
        let lamp = Entity { id: "lamp".into(), prefab: Some(LAMP.into()), ..Entity::default() };
        let (prefabs, entry) = (yard().prefabs, |id: &str| Some(&lamp).filter(|it| it.id == id));
        let sources = Sources { prefabs: &prefabs, entry: &entry };
        let commands = serde_json::from_value(commands).unwrap();
        self.session.edit(&mut self.engine, "Edit", commands, sources)
    }

    pub fn edit(&mut self, commands: Value) -> Vec<String> {
        self.try_edit(commands).unwrap()
    }

    pub fn entity(&self, label: &str) -> Value {
        let world = self.engine.world();
        world.labelled(label).map_or(Value::Null, |id| json!(world.describe(id)))
    }

    pub fn get(&self, label: &str, field: &str) -> Value {
        let (component, field) = field.split_once('.').unwrap();
        self.entity(label)["components"][component][field].clone()
    }

    /// Every entity, in an order that does not depend on when it was made.
    pub fn entities(&self) -> Value {
        let mut all = self.engine.entities();
        all.sort_by(|a, b| a.id.cmp(&b.id));
        json!(all)
    }

    /// The replay of the run ends as the run has, and every tick on the way does.
    pub fn assert_replays(&mut self) {
        self.play(1);
        let recording = Recording::from_bytes(&self.engine.recording().unwrap()).unwrap();
        let mut again = Engine::replay(yard(), &recording, None).unwrap();
        while again.replay_ticks_left() != Some(0) {
            again.resume();
        }
        assert_eq!((again.hash(), again.divergence()), (self.engine.hash(), None));
    }
}
