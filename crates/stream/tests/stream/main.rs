//! Streamed levels, played through the engine with no script.

mod cells;
mod faults;
mod memory;
mod sameness;
mod saves;
mod sublevels;

use serde_json::{Value, json};
use trefoil_core::{Record, World};
use trefoil_engine::{Edit, Engine, Game, Step};

const STREET: &str = "street.level.json";
const TILES: i32 = 40;

fn entity(id: &str, position: [f32; 3], mut components: Value) -> Value {
    components["Transform"]["position"] = json!(position);
    json!({ "id": id, "components": components })
}

fn child(parent: &str, mut entity: Value) -> Value {
    entity["parent"] = parent.into();
    entity
}

fn player(position: [f32; 3]) -> Value {
    entity("player", position, json!({ "CharacterController": {}, "PlayerInput": {} }))
}

fn barrel(id: &str, x: f32) -> Value {
    entity(id, [x, 0.5, 3.0], json!({ "RigidBody": {}, "Collider": {} }))
}

fn game(entities: Vec<Value>) -> Value {
    json!({
        "level": STREET,
        "entities": entities,
        "scripts": {
            "code": "", "lines": trefoil_engine::Scripts::default().lines, "systems": [],
            "schemas": [
                { "name": "Chest", "role": "component", "persist": true,
                  "fields": [{ "name": "open", "kind": "bool" }, { "name": "key", "kind": "entity" }] },
                { "name": "Mood", "role": "component", "fields": [{ "name": "anger", "kind": "f32" }] },
            ],
        },
    })
}

/// A street along +X of tiles of 16 m, one to a cell, with a post on each and `more` besides.
fn street(more: impl IntoIterator<Item = Value>) -> Value {
    let grid = json!({ "Partition": { "cellSize": 16, "distance": 40 } });
    let mut entities = vec![json!({ "id": "grid", "components": grid }), player([8.0, 0.0, 8.0])];
    for tile in 0..TILES {
        let x = tile as f32 * 16.0 + 8.0;
        let floor = json!({ "Collider": { "size": [16, 1, 16] } });
        entities.push(entity(&format!("tile{tile}"), [x, -0.5, 8.0], floor));
        entities.push(entity(&format!("post{tile}"), [x, 1.0, 14.0], json!({ "Shape": {} })));
    }
    entities.extend(more);
    game(entities)
}

fn parse(game: &Value) -> Game {
    serde_json::from_value(game.clone()).unwrap()
}

struct Play(Engine);

impl Play {
    fn new(game: &Value) -> Self {
        Self(Engine::new(parse(game), 0).unwrap())
    }

    fn world(&self) -> &World {
        self.0.world()
    }

    fn run(&mut self, ticks: u32) {
        for _ in 0..ticks {
            assert_eq!(self.0.resume(), Step::Done);
            assert_eq!(self.0.world_mut().take_problems(), []);
        }
    }

    /// Runs, and gives the events of one kind.
    fn hear<E: Record>(&mut self, ticks: u32) -> Vec<E> {
        let mut heard = Vec::new();
        for _ in 0..ticks {
            self.run(1);
            heard.extend(self.world().events::<E>());
        }
        heard
    }

    fn edit(&mut self, edit: Value) -> String {
        let id = self.0.edit(serde_json::from_value::<Edit>(edit).unwrap()).unwrap();
        self.world().label(id)
    }

    fn set(&mut self, entity: &str, component: &str, values: Value) {
        self.edit(
            json!({ "op": "set", "entity": entity, "component": component, "values": values }),
        );
    }

    fn put(&mut self, entity: &str, position: [f32; 3]) {
        self.set(entity, "Transform", json!({ "position": position }));
    }

    /// Puts the player on the street, and lets streaming catch up.
    fn go(&mut self, x: f32) {
        self.put("player", [x, 0.0, 8.0]);
        self.run(20);
    }

    fn walk(&mut self, x: f32) {
        let tick = self.world().tick();
        self.0.play_inputs(&json!([{ "tick": tick, "action": "move", "value": [x, 0] }])).unwrap();
    }

    fn has(&self, id: &str) -> bool {
        self.world().find(id).is_some()
    }

    fn count(&self) -> usize {
        self.world().entities().count()
    }

    fn position(&self, id: &str) -> [f32; 3] {
        let found = self.world().find(id).or(self.world().find_named(id));
        self.world().pose(found.unwrap_or_else(|| panic!("{id} is not there"))).position.into()
    }

    #[track_caller]
    fn assert_at(&self, id: &str, wanted: [f32; 3]) {
        let at = self.position(id);
        assert!((0..3).all(|axis| (at[axis] - wanted[axis]).abs() < 0.1), "{id} is at {at:?}");
    }

    fn field(&self, id: &str, component: &str, field: &str) -> Value {
        self.world().describe(self.world().find(id).unwrap()).components[component][field].clone()
    }
}
