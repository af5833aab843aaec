//! Small scenes, run for some ticks and then measured.

mod camera;
mod director;
mod health;
mod jumping;
mod pitfalls;
mod platforms;
#[path = "../../../physics/tests/physics/scene.rs"]
mod scene;
mod time;
mod walking;

use serde_json::{Value, json};
use trefoil_core::ActionValue;
use trefoil_core::prelude::*;
use trefoil_gameplay::{CharacterController, GameplayPlugin};
use trefoil_physics::PhysicsPlugin;

use scene::{Scene, with};

fn install(app: &mut App) {
    app.install(PhysicsPlugin).install(GameplayPlugin);
}

/// A scene with a character called `player` at the origin.
fn playing(character: Value, entities: Value) -> Scene {
    let player = json!({ "Transform": {}, "CharacterController": character, "PlayerInput": {} });
    Scene::new(with(json!({ "player": player }), entities))
}

impl Scene {
    fn hold(&mut self, action: &str, axes: [f32; 2]) {
        self.world.input.set(0, action, ActionValue::new(axes.into()));
    }

    /// Runs one tick with `jump` pressed.
    fn jump(&mut self) {
        self.hold("jump", [1.0, 0.0]);
        self.run(1);
        self.hold("jump", [0.0, 0.0]);
    }

    fn feet(&self) -> Vec3 {
        self.position("player")
    }

    fn is_grounded(&self) -> bool {
        self.get::<CharacterController>("player").grounded.get()
    }

    /// Runs, and returns the greatest height of the feet.
    fn peak(&mut self, ticks: u32) -> f32 {
        (0..ticks).fold(f32::MIN, |peak, _| {
            self.run(1);
            peak.max(self.feet().y)
        })
    }
}
