//! Fastens an entity to a bone of its parent's model. It is part of the simulation, so a sword's
//! collider is where the sword is drawn.

use trefoil_core::glam::Mat4;
use trefoil_core::prelude::*;
use trefoil_rig::{Bone, Rig};

use super::{Bench, unknown_bone};
use crate::motion::rotation_of;
use crate::{find_node, rig_of};

component! {
    /// Keeps an entity on a bone of its parent's model, by writing the position and rotation of its
    /// Transform. On a humanoid's bone the axes are those of a figure in a T-pose that faces −Z, so
    /// one offset fits every rig; on a node that is named, they are the node's own.
    pub struct BoneAttachment [persist] {
        /// A humanoid's bone, such as "rightHand", or the name of a node.
        bone: Text = Text::EMPTY,
        /// From the bone's origin.
        offset: Vec3 = Vec3::ZERO => unit("m"),
        /// Relative to the bone.
        rotation: Quat = Quat::IDENTITY,
    }
}

pub(super) fn update(world: &mut World, bench: &mut Bench) {
    let mut posed = None;
    for id in world.walk::<BoneAttachment>() {
        let Some(&attachment) = world.get::<BoneAttachment>(id) else { continue };
        let Some((holder, rig)) = world.parent(id).and_then(|it| Some((it, rig_of(world, it)?)))
        else {
            let cause =
                format!("{} has a BoneAttachment, and no parent with a skeleton.", world.label(id));
            let remedy = "Make it a child of the entity that has the Model.";
            world.report_on::<BoneAttachment>(id, Diagnostic::warning("T1034", cause, remedy));
            continue;
        };
        let name = world.arena.text(attachment.bone);
        let Some(node) = find_node(&rig, name) else {
            let problem = unknown_bone(world, holder, name);
            world.report_on::<BoneAttachment>(id, problem);
            continue;
        };
        // One character's props mostly follow one another, and then share a pose.
        if posed.replace(holder) != Some(holder) {
            crate::recipe(world, holder, &mut bench.recipe);
            bench.poser.pose(&bench.recipe, 1.0);
        }
        let model_from_node = bench.poser.model_from_node(node);
        let grip = Transform { rotation: attachment.rotation, ..Transform::at(attachment.offset) };
        let held = bone_frame(&rig, name, model_from_node).then(&grip.normalized());
        let before = world.get::<Transform>(id).copied().unwrap_or_default();
        let after = Transform { scale: before.scale, ..held };
        if after != before && after.position.is_finite() {
            world.insert(id, after);
        }
    }
}

/// Has no scale: rigs are often a hundred times too large or small inside.
fn bone_frame(rig: &Rig, name: &str, model_from_node: Mat4) -> Transform {
    let rotation = rotation_of(model_from_node) * node_from_figure(rig, name).unwrap_or_default();
    Transform { rotation, ..Transform::at(model_from_node.w_axis.truncate()) }
}

fn node_from_figure(rig: &Rig, name: &str) -> Option<Quat> {
    let humanoid = rig.humanoid.as_ref()?;
    let model_from_node = humanoid.t_pose.get(&Bone::named(name)?)?;
    // A humanoid's body space faces +Z.
    let body_from_figure = Quat::from_xyzw(0.0, 1.0, 0.0, 0.0);
    Some(model_from_node.conjugate() * humanoid.model_from_body() * body_from_figure)
}
