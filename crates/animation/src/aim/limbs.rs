//! Brings hands and feet to other entities, by two-bone inverse kinematics.

use trefoil_core::prelude::*;
use trefoil_rig::{Bone, Rig};

use super::{animated_rig, in_model, unit_weight, unknown_bone};
use crate::{Goal, Limb, find_node};

pub(super) const LEGS: [[Bone; 3]; 2] = [
    [Bone::LeftUpperLeg, Bone::LeftLowerLeg, Bone::LeftFoot],
    [Bone::RightUpperLeg, Bone::RightLowerLeg, Bone::RightFoot],
];
const ARMS: [[Bone; 3]; 2] = [
    [Bone::LeftUpperArm, Bone::LeftLowerArm, Bone::LeftHand],
    [Bone::RightUpperArm, Bone::RightLowerArm, Bone::RightHand],
];

record! {
    /// What one limb reaches for.
    pub struct LimbTarget {
        /// The end of the limb: a humanoid's hand or foot, or any node, whose two parents then bend.
        bone: Text = Text::EMPTY,
        /// The entity whose origin it goes to. With none, the limb follows its clips.
        target: EntityId = EntityId::NONE,
        /// An entity for the elbow or the knee to point at. With none, it bends as in the clips.
        pole: EntityId = EntityId::NONE,
        /// How much of the way it goes.
        weight: f32 = 1.0 => range(0.0, 1.0),
    }
}

component! {
    /// Brings an animated entity's hands or feet to other entities, on top of its clips. A limb
    /// never stretches: it points at what is out of reach.
    pub struct LimbReach [persist] {
        /// One for each limb.
        limbs: List<LimbTarget> = List::EMPTY,
        /// Multiplies the weight of every limb. Tween it to take hold and to let go.
        weight: f32 = 1.0 => range(0.0, 1.0),
    }
}

pub(super) fn check(world: &mut World) {
    for id in world.walk::<LimbReach>() {
        let Some(&reach) = world.get::<LimbReach>(id) else { continue };
        let Some(rig) = animated_rig::<LimbReach>(world, id) else { continue };
        let mut names = world.arena.list(reach.limbs).iter().map(|it| world.arena.text(it.bone));
        let Some(name) = names.find(|name| named_limb(&rig, name).is_none()) else { continue };
        let problem = if find_node(&rig, name).is_some() {
            let cause = format!(
                "The bone \"{name}\" of {} has no two bones above it to bend.",
                world.label(id)
            );
            Diagnostic::warning("T1032", cause, "Name the end of a limb, such as \"leftHand\".")
        } else {
            unknown_bone(world, id, name)
        };
        world.report_on::<LimbReach>(id, problem);
    }
}

pub(super) fn add_goals(world: &World, id: EntityId, rig: &Rig, goals: &mut Vec<Goal>) {
    let Some(reach) = world.get::<LimbReach>(id) else { return };
    let pose = world.pose(id);
    let point = |entity: EntityId| {
        let entity = entity.some().filter(|&entity| world.is_alive(entity))?;
        Some(in_model(&pose, world.pose(entity).position))
    };
    for wanted in world.arena.list(reach.limbs) {
        let weight = unit_weight(reach.weight) * unit_weight(wanted.weight);
        if weight > 0.0
            && let Some(target) = point(wanted.target)
            && let Some(limb) = named_limb(rig, world.arena.text(wanted.bone))
        {
            goals.push(Goal::Reach { limb, target, pole: point(wanted.pole), weight });
        }
    }
}

fn named_limb(rig: &Rig, name: &str) -> Option<Limb> {
    let end = find_node(rig, name)?;
    let mut known = LEGS.iter().chain(&ARMS).filter_map(|bones| humanoid_limb(rig, bones));
    known.find(|limb| limb.nodes[2] == end).or_else(|| {
        let lower = rig.nodes[end as usize].parent?;
        Some(Limb { nodes: [rig.nodes[lower as usize].parent?, lower, end], bend: Vec3::NEG_Z })
    })
}

/// Knees bend forward, and elbows back and down.
pub(super) fn humanoid_limb(rig: &Rig, bones: &[Bone; 3]) -> Option<Limb> {
    let humanoid = rig.humanoid.as_ref()?;
    let node = |index: usize| humanoid.bones.get(&bones[index]).copied();
    let bend = if LEGS.contains(bones) { humanoid.forward } else { -humanoid.forward - Vec3::Y };
    Some(Limb { nodes: [node(0)?, node(1)?, node(2)?], bend })
}
