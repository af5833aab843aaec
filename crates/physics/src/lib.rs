//! Rigid bodies, colliders, joints and collision queries, on Rapier.
//!
//! Components are the truth and Rapier's scene mirrors them. The scene changes only just before
//! it steps, so it never holds a pending change when a snapshot is taken.

#![deny(clippy::disallowed_methods, clippy::disallowed_types)]

mod calls;
mod capsule;
mod changes;
mod components;
mod events;
mod hooks;
mod hull;
mod mass;
mod mirror;
mod pitfalls;
mod query;
mod shapes;
mod snapshot;
mod state;

use trefoil_core::prelude::*;

pub use capsule::UprightCapsule;
pub use components::{BodyType, Collider, ColliderShape, Gravity, Joint, JointType, RigidBody};
pub use events::{CollisionEnded, CollisionStarted, TriggerEntered, TriggerExited};
pub use hull::convex_hull;
pub use query::{Filter, Hit};
pub use state::{MAX_DISTANCE, Physics};

/// Makes the joints of the entities as they stand now, between two ticks. Wherever their bodies are
/// put before the next, each joint keeps this as its zero.
pub fn make_joints(world: &mut World) {
    world.with_state(|world, physics: &mut Physics| {
        physics.follow_changes(world);
        physics.follow_joints(world);
    });
}

/// Adds physics, which steps in the fixed stage.
pub struct PhysicsPlugin;

impl Plugin for PhysicsPlugin {
    fn build(&self, app: &mut App) {
        app.register::<RigidBody>().register::<Collider>().register::<Joint>();
        app.register::<Gravity>();
        app.register::<CollisionStarted>().register::<CollisionEnded>();
        app.register::<TriggerEntered>().register::<TriggerExited>();
        calls::declare(app);
        let physics = Physics::new(&mut app.world);
        app.state(physics).system(Stage::Fixed, "physics.step", |world| {
            world.with_state(|world, physics: &mut Physics| physics.tick(world));
        });
        app.system(Stage::Late, "physics.warn", pitfalls::warn);
    }
}
