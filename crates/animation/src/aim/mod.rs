//! Fits a pose to the world around it: where the head looks, what the limbs reach for, what the feet
//! stand on. Also fits things to a pose, by fastening them to bones.
//!
//! What these components remember is in their own fields, so a recipe stays a function of the world.

mod attachment;
mod feet;
mod limbs;
mod look;

use trefoil_core::Record;
use trefoil_core::prelude::*;
use trefoil_rig::SharedRig;

pub use attachment::BoneAttachment;
pub use feet::{FootPlacement, Foothold};
pub use limbs::{LimbReach, LimbTarget};
pub use look::LookAt;

use crate::library::Library;
use crate::{Animator, Poser, Recipe, rig_of};

/// After the animators have advanced.
pub(crate) fn install(app: &mut App) {
    app.register::<LookAt>().register::<LimbReach>().register::<FootPlacement>();
    app.register::<BoneAttachment>();
    app.system(Stage::Late, "animation.feet", |world| at_bench(world, feet::update))
        .system(Stage::Late, "animation.look", |world| at_bench(world, look::update))
        .system(Stage::Late, "animation.reach", limbs::check)
        .system(Stage::Late, "animation.attach", |world| at_bench(world, attachment::update));
}

/// The feet come first, since they move the whole body.
pub(crate) fn add_goals(world: &World, id: EntityId, recipe: &mut Recipe) {
    let Recipe { skeleton: Some(skeleton), goals, .. } = recipe else { return };
    feet::add_goals(world, id, skeleton.rig(), goals);
    look::add_goals(world, id, skeleton.rig(), goals);
    limbs::add_goals(world, id, skeleton.rig(), goals);
}

/// Poses entities as they are at the end of this tick, reusing its buffers.
#[derive(Default)]
pub(crate) struct Bench {
    recipe: Recipe,
    poser: Poser,
}

impl Bench {
    /// With what the clips give, and no goal.
    fn unbent(&mut self, world: &World, id: EntityId) -> &Poser {
        crate::recipe(world, id, &mut self.recipe);
        self.recipe.goals.clear();
        self.poser.pose(&self.recipe, 1.0);
        &self.poser
    }
}

/// Runs a system with the world's bench.
fn at_bench(world: &mut World, system: fn(&mut World, &mut Bench)) {
    let mut bench = world.state::<Library>().bench.take().unwrap_or_default();
    system(world, &mut bench);
    world.state::<Library>().bench.set(Some(bench));
}

/// A point of the world in a model's space.
fn in_model(world_from_model: &Transform, point: Vec3) -> Vec3 {
    world_from_model.child_for(&Transform::at(point)).position
}

/// How much of the way to its aim a smoothed value goes in this tick of an entity's time.
fn smoothing_share(world: &World, id: EntityId, smoothing_seconds: f32) -> f32 {
    match TICK_SECONDS * world.scale_of(id) as f32 {
        seconds if seconds <= 0.0 => 0.0,
        seconds => 1.0 - libm::expf(-seconds / smoothing_seconds.max(1e-6)),
    }
}

/// Ends on the aim itself, so that an entity at rest stops changing.
fn approach(from: Vec3, to: Vec3, share: f32) -> Vec3 {
    let next = from + (to - from) * share;
    if next.distance_squared(to) > 1e-8 { next } else { to }
}

/// Scripts write rows in place, so a weight can be anything.
fn unit_weight(weight: f32) -> f32 {
    if weight > 0.0 { weight.min(1.0) } else { 0.0 }
}

/// The rig whose pose an entity's `T` changes. If there is none, that is reported.
fn animated_rig<T: Record>(world: &mut World, id: EntityId) -> Option<SharedRig> {
    let rig = rig_of(world, id).filter(|_| world.has::<Animator>(id));
    if rig.is_none() {
        let (label, name) = (world.label(id), &world.registry()[world.id_of::<T>()].name);
        let cause = format!("{label} has a {name}, and no pose for it to change.");
        let remedy = "Give the same entity an Animator, and a Model that has a skeleton.";
        world.report_on::<T>(id, Diagnostic::warning("T1030", cause, remedy));
    }
    rig
}

fn unknown_bone(world: &World, id: EntityId, name: &str) -> Diagnostic {
    let cause = format!("The model of {} has no bone \"{name}\".", world.label(id));
    let remedy = world.state::<Library>().model_of(world, id).map(|it| it.suggest_bone(name));
    Diagnostic::warning("T1031", cause, remedy.unwrap_or_default())
}
