//! Small scenes, run for some ticks and then measured.

mod bodies;
mod changes;
mod events;
mod geometry;
mod joints;
mod origin;
mod parts;
mod queries;
mod scene;
mod snapshots;
mod time;

fn install(app: &mut trefoil_core::App) {
    app.install(trefoil_physics::PhysicsPlugin);
}
