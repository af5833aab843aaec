//! What scripts can ask of the camera and the pointer.

use trefoil_core::prelude::*;
use trefoil_core::{Camera, CameraShot};

use super::shake::{self, CameraShake};
use super::{CameraChange, Director};

record! {
    /// Which player's picture is meant.
    struct CameraViewer {
        /// The first player is 0.
        player: i32 = 0 => min(0.0),
    }
}

record! {
    /// What is being shown.
    struct CameraStatus {
        /// The camera that is seen through, or blended to.
        active: EntityId = EntityId::NONE,
        /// Whether a blend to it is under way.
        blending: Flag = Flag::OFF,
    }
}

record! {
    /// A point to find in the picture.
    struct CameraProjectQuery {
        /// The point, in world space.
        point: Vec3 = Vec3::ZERO => unit("m"),
    }
}

record! {
    /// Where a point is in the picture.
    struct CameraProjection {
        /// From −1 at the left edge to 1 at the right.
        x: f32 = 0.0,
        /// From −1 at the bottom to 1 at the top.
        y: f32 = 0.0,
        /// How far in front of the camera it is.
        depth: f32 = 0.0 => unit("m"),
        /// Whether it is within the picture's edges, and between near and far.
        visible: Flag = Flag::OFF,
    }
}

record! {
    /// Where the mouse or the last finger is.
    struct PointerPlace {
        /// From −1 at the left edge to 1 at the right.
        x: f32 = 0.0,
        /// From −1 at the bottom to 1 at the top.
        y: f32 = 0.0,
        /// The picture's width over its height.
        aspect: f32 = 1.0,
    }
}

record! {
    /// The line of sight through the pointer.
    struct PointerRay {
        /// Where it starts.
        origin: Vec3 = Vec3::ZERO => unit("m"),
        /// A unit vector.
        direction: Vec3 = Vec3::NEG_Z,
    }
}

pub(super) fn declare(app: &mut App) {
    app.call("camera.status", "Says which camera is shown.", status)
        .call("camera.change", "Cuts or blends to a camera.", change)
        .call("camera.shake", "Shakes the picture.", start_shake)
        .call("camera.project", "Finds a point in the picture, unless it is behind.", project)
        .call("pointer.place", "Says where the pointer is in the picture.", pointer_place)
        .call("pointer.ray", "Gives the line of sight through the pointer.", pointer_ray);
}

fn status(world: &mut World, _: CameraViewer) -> Result<CameraStatus, Diagnostic> {
    let director = world.state::<Director>();
    let active = director.wanted(world).unwrap_or(EntityId::NONE);
    let blending = if director.is_choice_new && director.choice.seconds == 0.0 {
        false
    } else {
        director.blend.is_some() || (director.is_choice_new && active != director.steady.camera)
    };
    Ok(CameraStatus { active, blending: blending.into() })
}

fn change(world: &mut World, change: CameraChange) -> Result<(), Diagnostic> {
    // One that is not alive may have been spawned by the system that is running.
    if world.is_alive(change.camera) && !world.has::<Camera>(change.camera) {
        let cause = format!("{} has no Camera to see through.", world.label(change.camera));
        return Err(Diagnostic::error("T0520", cause, "Give it a Camera first."));
    }
    world.with_state(|_, director: &mut Director| {
        (director.choice, director.is_choice_new) = (change, true);
    });
    Ok(())
}

fn start_shake(world: &mut World, form: CameraShake) -> Result<(), Diagnostic> {
    world.with_state(|world, director: &mut Director| {
        shake::start(&mut director.shakes, form, world.tick());
    });
    Ok(())
}

fn project(
    world: &mut World,
    query: CameraProjectQuery,
) -> Result<Option<CameraProjection>, Diagnostic> {
    let shot = shown(world)?;
    Ok(shot.project(query.point, world.input.aspect(0)).map(|Vec3 { x, y, z: depth }| {
        let visible = x.abs().max(y.abs()) <= 1.0 && (shot.near..=shot.far).contains(&depth);
        CameraProjection { x, y, depth, visible: visible.into() }
    }))
}

fn pointer_place(world: &mut World, viewer: CameraViewer) -> Result<PointerPlace, Diagnostic> {
    let player = viewer.player as u32;
    let Vec2 { x, y } = world.input.pointer(player)?;
    Ok(PointerPlace { x, y, aspect: world.input.aspect(player) })
}

fn pointer_ray(world: &mut World, viewer: CameraViewer) -> Result<PointerRay, Diagnostic> {
    let PointerPlace { x, y, aspect } = pointer_place(world, viewer)?;
    let (origin, direction) = shown(world)?.ray(Vec2::new(x, y), aspect);
    Ok(PointerRay { origin, direction })
}

fn shown(world: &World) -> Result<CameraShot, Diagnostic> {
    CameraShot::shown(world).ok_or_else(|| {
        let cause = "The level has no Camera, so the simulation cannot tell what is seen.";
        Diagnostic::error("T0520", cause, "Add an entity with a Camera.")
    })
}
