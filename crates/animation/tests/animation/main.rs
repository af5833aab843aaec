//! Tests of `trefoil-animation`, in one binary.

mod aim;
mod blends;
mod cast;
mod chaos;
mod clips;
mod cost;
mod faults;
mod figure;
mod layers;
mod motion;
mod pose;
#[allow(dead_code)]
#[path = "../../../physics/tests/physics/scene.rs"]
mod scene;
mod states;
mod travel;

fn install(app: &mut trefoil_core::App) {
    app.install(trefoil_physics::PhysicsPlugin)
        .install(trefoil_gameplay::GameplayPlugin)
        .install(trefoil_animation::AnimationPlugin);
    trefoil_animation::set_rigs(&mut app.world, &cast::rigs());
}
