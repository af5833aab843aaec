//! Small scenes, driven by the calls that scripts make.

mod ghosts;
mod groups;
mod rewind;
#[allow(dead_code)]
#[path = "../../../physics/tests/physics/scene.rs"]
mod scene;
mod tweens;

use serde_json::{Value, json};
use trefoil_core::prelude::*;
use trefoil_core::{Schema, SchemaId};

use scene::Scene;

fn install(app: &mut App) {
    app.install(trefoil_physics::PhysicsPlugin)
        .install(trefoil_gameplay::GameplayPlugin)
        .install(trefoil_frame::FramePlugin)
        .install(trefoil_time::TimePlugin);
}

impl Scene {
    fn call(&mut self, name: &str, arguments: Value) -> Value {
        self.world.call(name, &arguments).unwrap()
    }

    /// Runs beside a restored copy, and asserts that the two stay the same.
    fn run_with_twin(&mut self, ticks: u32) {
        let mut twin = self.restored();
        assert_eq!(self.world.hash(), twin.world.hash());
        for _ in 0..ticks {
            self.run(1);
            twin.run(1);
            assert_eq!(self.world.hash(), twin.world.hash(), "tick {}", self.world.tick());
        }
    }

    /// Declares the component `Kit` as a script would, or declares it again.
    fn declare_kit(&mut self, fields: Value) {
        let kit = json!({ "name": "Kit", "role": "component", "fields": fields });
        self.world.declare(&[serde_json::from_value::<Schema>(kit).unwrap()]).unwrap();
    }

    fn kit_schema(&self) -> SchemaId {
        self.world.registry().id("Kit").unwrap()
    }

    fn set_kit(&mut self, id: &str, values: Value) {
        let row = self.world.encode(self.kit_schema(), &values).unwrap();
        self.world.insert_row(self.id(id), self.kit_schema(), &row);
    }

    fn kit(&self, id: &str) -> Value {
        let row = self.world.row(self.id(id), self.kit_schema()).unwrap();
        self.world.decode(self.kit_schema(), row).into()
    }

    fn problem_codes(&mut self) -> Vec<Box<str>> {
        self.world.take_problems().into_iter().map(|problem| problem.code).collect()
    }
}
