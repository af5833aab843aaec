//! Stands a humanoid on slopes and stairs. Clips are made for level ground at the entity's origin, so
//! each foot is moved by as much as the real ground under it differs from that.

use trefoil_core::prelude::*;
use trefoil_gameplay::CharacterController;
use trefoil_physics::{Filter, Physics, RigidBody};
use trefoil_rig::Rig;

use super::limbs::{LEGS, humanoid_limb};
use super::{Bench, animated_rig, approach, smoothing_share, unit_weight};
use crate::Goal;

/// The steepest ground that a foot lies flat on.
const MAX_TILT_RADIANS: f32 = 0.6;
/// A foot that its clip has raised by this share of the figure's height ignores the slope.
const SWING: f32 = 0.08;

record! {
    /// The ground under one foot, in the model's space.
    pub struct Foothold {
        /// Its height above the entity's origin.
        height: f32 = 0.0,
        /// What the foot's sole is tipped toward.
        normal: Vec3 = Vec3::Y,
    }
}

component! {
    /// Puts a humanoid's feet on the colliders under them, and lowers its body to let the lower
    /// foot reach. A character in the air is left to its clips.
    pub struct FootPlacement [persist] {
        /// How much of the correction is made.
        weight: f32 = 1.0 => range(0.0, 1.0),
        /// How far above and below the entity's origin ground is sought.
        max_step: f32 = 0.4 => range(0.0, 100.0).unit("m"),
        /// The time in which a foot makes about two thirds of a correction.
        smoothing: f32 = 0.05 => min(0.0).unit("s"),
        /// The layers that count as ground, one bit each; -1 is all.
        layers: i32 = -1,
        /// The ground under the left foot.
        left: Foothold = Foothold::default() => read_only(),
        /// The ground under the right foot.
        right: Foothold = Foothold::default() => read_only(),
    }
}

pub(super) fn update(world: &mut World, bench: &mut Bench) {
    for id in world.walk::<FootPlacement>() {
        let Some(&before) = world.get::<FootPlacement>(id) else { continue };
        let Some(rig) = animated_rig::<FootPlacement>(world, id) else { continue };
        let Some(humanoid) = &rig.humanoid else {
            let cause =
                format!("{} has a FootPlacement, and its model is no humanoid.", world.label(id));
            let remedy = "Name its bones under \"humanoid\" in the model's import settings.";
            world.report_on::<FootPlacement>(id, Diagnostic::warning("T1033", cause, remedy));
            continue;
        };
        let (poser, share) =
            (bench.unbent(world, id), smoothing_share(world, id, before.smoothing));
        let [left, right] = [(0, before.left), (1, before.right)].map(|(side, was)| {
            let wanted = humanoid.bones.get(&LEGS[side][2]).and_then(|&foot| {
                let ankle = poser.model_from_node(foot).w_axis.truncate();
                let raised = ankle.y - humanoid.floor - humanoid.feet[side].ankle_height;
                let planted = unit_weight(1.0 - raised / (SWING * humanoid.height));
                ground(world, id, &before, ankle, planted)
            });
            let wanted = wanted.unwrap_or_default();
            let height = approach(Vec3::Y * was.height, Vec3::Y * wanted.height, share).y;
            Foothold { height, normal: approach(was.normal, wanted.normal, share) }
        });
        if (left, right) != (before.left, before.right) {
            world.insert(id, FootPlacement { left, right, ..before });
        }
    }
}

/// `planted` is 1 for a foot that its clip has on the ground, and 0 for one that swings.
fn ground(
    world: &World,
    id: EntityId,
    placement: &FootPlacement,
    ankle: Vec3,
    planted: f32,
) -> Option<Foothold> {
    let is_body =
        |&it: &EntityId| world.has::<CharacterController>(it) || world.has::<RigidBody>(it);
    let body = std::iter::once(id).chain(world.ancestors(id)).find(is_body).unwrap_or(id);
    if world.get::<CharacterController>(body).is_some_and(|it| !it.grounded.get()) {
        return None;
    }
    let (pose, step) = (world.pose(id), placement.max_step.clamp(0.0, 100.0));
    let (level, up) = (pose.point(ankle.with_y(0.0)), pose.rotation * Vec3::Y);
    let filter = Filter { layers: placement.layers, ignore: body, ..Filter::default() };
    let is_sane = level.is_finite() && up.is_finite() && step > 0.0;
    let hit = is_sane
        .then(|| world.state::<Physics>().raycast(level + up * step, -up, 2.0 * step, filter))??;
    // A ray that starts inside a wall has found no ground, and neither has one that meets a person.
    if hit.distance == 0.0 || world.has::<CharacterController>(hit.entity) {
        return None;
    }
    let normal = (pose.rotation.conjugate() * hit.normal * pose.scale).try_normalize()?;
    let normal = Vec3::Y.rotate_towards(normal, MAX_TILT_RADIANS);
    let hold = Foothold {
        height: (step - hit.distance) / pose.scale.y,
        normal: Vec3::Y.lerp(normal, planted),
    };
    (hold.height.is_finite() && hold.normal.is_finite()).then_some(hold)
}

pub(super) fn add_goals(world: &World, id: EntityId, rig: &Rig, goals: &mut Vec<Goal>) {
    let Some(placement) = world.get::<FootPlacement>(id) else { return };
    let (holds, weight) = ([placement.left, placement.right], unit_weight(placement.weight));
    if weight == 0.0 || holds == [Foothold::default(); 2] {
        return;
    }
    let lowest = holds[0].height.min(holds[1].height);
    goals.push(Goal::Shift(Vec3::Y * lowest * weight));
    for (bones, hold) in LEGS.iter().zip(holds) {
        let Some(limb) = humanoid_limb(rig, bones) else { continue };
        let normal = Vec3::Y.lerp(hold.normal, weight).normalize_or(Vec3::Y);
        let offset = Vec3::Y * (hold.height - lowest) * weight;
        goals.push(Goal::Lift { limb, offset, tilt: Quat::from_rotation_arc(Vec3::Y, normal) });
    }
}
