//! A yard with a player and a crate, and a host that runs no script.

use serde_json::{Value, json};
use trefoil_engine::{Engine, Game, Step};

pub fn yard() -> Game {
    let entities = json!([
        { "id": "floor", "components": {
            "Transform": { "position": [0, -0.5, 0] }, "Collider": { "size": [40, 1, 40] } } },
        { "id": "crate", "components": {
            "Transform": { "position": [0.2, 2, -3] }, "RigidBody": {}, "Collider": {} } },
        { "id": "player", "components": {
            "Transform": {}, "CharacterController": {}, "PlayerInput": {}, "Health": {} } },
    ]);
    serde_json::from_value(json!({ "level": "yard.level.json", "entities": entities })).unwrap()
}

/// Walks into the crate, and jumps on tick 70.
pub fn stroll() -> Value {
    json!([
        { "tick": 70, "action": "jump", "value": true },
        { "tick": 20, "action": "move", "value": [0, 1] },
    ])
}

/// Runs `ticks` ticks, and lists what the host was asked to do.
pub fn run(engine: &mut Engine, ticks: u32) -> Vec<Step> {
    let mut steps = Vec::new();
    for _ in 0..ticks {
        steps.extend(std::iter::repeat_with(|| engine.resume()).take_while(|&it| it != Step::Done));
    }
    steps
}
