//! Warnings for set-ups that are valid but do nothing. They are looked for once, at the end of the
//! first tick, when scripts have had their turn to finish what the level began.

use trefoil_core::prelude::*;
use trefoil_core::{Camera, Record};

use crate::{CameraRig, PlayerInput, RigMode};

pub(crate) fn warn(world: &mut World) {
    if world.tick() != 0 {
        return;
    }
    for id in world.ids::<PlayerInput>() {
        let Some(&bound) = world.get::<PlayerInput>(id) else { continue };
        check_action::<PlayerInput>(world, id, "moveAction", bound.move_action);
        check_action::<PlayerInput>(world, id, "jumpAction", bound.jump_action);
    }
    for id in world.ids::<CameraRig>() {
        let Some(&rig) = world.get::<CameraRig>(id) else { continue };
        if rig.mode.get() != RigMode::TopDown {
            check_action::<CameraRig>(world, id, "lookAction", rig.look_action);
        }
        // A rig may carry its camera as a child, to shake it or to offset it.
        if !world.subtree(id).into_iter().any(|part| world.has::<Camera>(part)) {
            let cause = format!(
                "{} has a CameraRig and no Camera, so nothing is seen through it.",
                world.label(id)
            );
            let remedy = "Add a Camera to it or to a child.";
            world.report_on::<CameraRig>(id, Diagnostic::warning("T0511", cause, remedy));
        }
    }
}

/// An empty name asks for no action, and passes.
fn check_action<T: Record>(world: &mut World, id: EntityId, field: &str, action: Text) {
    let name = world.arena.text(action);
    if !name.is_empty()
        && let Err(unknown) = world.input.map().check_action(name)
    {
        let cause = format!(
            "The {field} of {} is \"{name}\", which the input map does not have.",
            world.label(id)
        );
        world.report_on::<T>(id, Diagnostic::warning("T0510", cause, unknown.remedy));
    }
}
