//! The features of the engine, in the order in which their systems run within a stage.

use trefoil_core::{App, Diagnostic, Registry, Schema};

pub(crate) fn app(seed: u64) -> App {
    let mut app = App::new(seed);
    app.install(trefoil_physics::PhysicsPlugin)
        .install(trefoil_gameplay::GameplayPlugin)
        .install(trefoil_animation::AnimationPlugin)
        .install(trefoil_frame::FramePlugin)
        .install(trefoil_time::TimePlugin)
        .install(trefoil_ui::UiPlugin)
        .install(trefoil_save::SavePlugin)
        .install(trefoil_audio::AudioPlugin)
        .install(trefoil_stream::StreamPlugin)
        .install(crate::bridge::BridgePlugin);
    app
}

/// The engine's schemas and calls, followed by the schemas that a game's scripts declare.
pub fn registry(scripted: &[Schema]) -> Result<Registry, Diagnostic> {
    let mut world = app(0).world;
    world.declare(scripted)?;
    Ok(world.registry().clone())
}
