//! Tiers, as a project, a player and a level's post stack meet them.

mod choosing;
mod menu;
mod project;
mod stacks;
mod tuning;

use serde_json::{Value, json};
use trefoil_engine::{Engine, Game};

/// A game of one entity for each of these sets of components.
fn game(entities: &[Value]) -> Game {
    let entities = entities.iter().enumerate();
    let entities = entities.map(|(id, it)| json!({ "id": id.to_string(), "components": it }));
    serde_json::from_value(json!({ "entities": Value::from_iter(entities) })).unwrap()
}

fn start(entities: &[Value]) -> Engine {
    Engine::new(game(entities), 0).unwrap()
}
