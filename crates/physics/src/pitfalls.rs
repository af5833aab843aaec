//! Warnings for set-ups that are valid but cannot be what was meant. They are looked for once, at
//! the end of the first tick, when scripts have had their turn to finish what the level began.

use std::collections::BTreeSet;
use std::iter::once;

use trefoil_core::prelude::*;

use crate::{BodyType, Collider, ColliderShape, Gravity, Joint, Physics, RigidBody};

pub(crate) fn warn(world: &mut World) {
    if world.tick() == 0 {
        warn_of_endless_falls(world);
        warn_of_round_boxes(world);
    }
}

fn warn_of_endless_falls(world: &mut World) {
    let jointed = world.each::<Joint>().flat_map(|(id, joint)| [Some(id), joint.connected.some()]);
    let held: BTreeSet<_> = (jointed.flatten().chain(world.ids::<Collider>()))
        .flat_map(|id| once(id).chain(world.ancestors(id)))
        .chain(world.state::<Physics>().mirror.characters.keys().copied())
        .collect();
    let gravity = world.resource::<Gravity>().acceleration;
    let falls = |body: &RigidBody| {
        let is_pulled = (gravity * body.gravity_scale).cmpne(Vec3::ZERO);
        body.r#type.get() == BodyType::Dynamic
            && (is_pulled & body.lock_translation.cmpeq(Vec3::ZERO)).any()
    };
    for id in world.ids::<RigidBody>() {
        if !held.contains(&id) && world.get(id).is_some_and(falls) {
            let cause = format!(
                "{} has a dynamic RigidBody and no Collider, so it falls through everything.",
                world.label(id)
            );
            let remedy = "Add a Collider to it or to a child, or set gravityScale to 0.";
            world.report_on::<RigidBody>(id, Diagnostic::warning("T0508", cause, remedy));
        }
    }
}

fn warn_of_round_boxes(world: &mut World) {
    let is_round_box = |collider: &Collider| {
        collider.shape.get() == ColliderShape::Box && collider.radius != Collider::default().radius
    };
    for id in world.ids::<Collider>() {
        if world.get(id).is_some_and(is_round_box) {
            let cause =
                format!("The collider of {} is a box, so its radius is ignored.", world.label(id));
            let remedy = "Set shape to \"sphere\", \"capsule\" or \"cylinder\", or give the box a size instead.";
            world.report_on::<Collider>(id, Diagnostic::warning("T0509", cause, remedy));
        }
    }
}
