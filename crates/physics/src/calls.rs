//! What scripts can ask of physics. Arguments are checked here, so that no value a script can
//! pass reaches Rapier as a NaN or an infinity.

use rapier3d::prelude::{Pose, SharedShape};
use trefoil_core::prelude::*;

use crate::shapes::Shapes;
use crate::state::{bounded, is_in_reach, rigid};
use crate::{BodyType, Collider, ColliderShape, Filter, Hit, Physics, RigidBody};

choice! {
    /// The form of a sweep or an overlap.
    enum QueryShape { Sphere, Box, Capsule, Cylinder }
}

record! {
    /// A ray to cast.
    struct RaycastQuery {
        /// Where it starts.
        origin: Vec3 = Vec3::ZERO => unit("m"),
        /// Where it points. The length does not matter.
        direction: Vec3 = Vec3::NEG_Y,
        /// How far it reaches.
        max_distance: f32 = 1000.0 => range(0.0, 1e6).unit("m"),
        /// The layers that it sees, one bit each; -1 is all.
        layers: i32 = -1,
        /// An entity whose collider, or whose whole body, it passes through.
        ignore: EntityId = EntityId::NONE,
        /// Makes it see triggers too.
        triggers: Flag = Flag::OFF,
    }
}

record! {
    /// A shape to move in a straight line.
    struct SweepQuery {
        /// Where its centre starts.
        origin: Vec3 = Vec3::ZERO => unit("m"),
        /// Where it goes. The length does not matter.
        direction: Vec3 = Vec3::NEG_Y,
        /// How far it goes.
        max_distance: f32 = 1000.0 => range(0.0, 1e6).unit("m"),
        /// Its form.
        shape: Choice<QueryShape> = QueryShape::Sphere.into(),
        /// The full extent of a box.
        size: Vec3 = Vec3::ONE => min(0.0).unit("m"),
        /// The radius of a sphere, capsule or cylinder.
        radius: f32 = 0.5 => min(0.0).unit("m"),
        /// The whole height of a capsule or cylinder.
        height: f32 = 1.0 => min(0.0).unit("m"),
        /// How it is turned.
        rotation: Quat = Quat::IDENTITY,
        /// The layers that it sees, one bit each; -1 is all.
        layers: i32 = -1,
        /// An entity whose collider, or whose whole body, it passes through.
        ignore: EntityId = EntityId::NONE,
        /// Makes it see triggers too.
        triggers: Flag = Flag::OFF,
    }
}

record! {
    /// A shape to look inside.
    struct OverlapQuery {
        /// Where its centre is.
        position: Vec3 = Vec3::ZERO => unit("m"),
        /// Its form.
        shape: Choice<QueryShape> = QueryShape::Sphere.into(),
        /// The full extent of a box.
        size: Vec3 = Vec3::ONE => min(0.0).unit("m"),
        /// The radius of a sphere, capsule or cylinder.
        radius: f32 = 0.5 => min(0.0).unit("m"),
        /// The whole height of a capsule or cylinder.
        height: f32 = 1.0 => min(0.0).unit("m"),
        /// How it is turned.
        rotation: Quat = Quat::IDENTITY,
        /// The layers that it sees, one bit each; -1 is all.
        layers: i32 = -1,
        /// An entity whose collider, or whose whole body, it leaves out.
        ignore: EntityId = EntityId::NONE,
        /// Makes it see triggers too.
        triggers: Flag = Flag::OFF,
    }
}

record! {
    /// A collider found by an overlap.
    struct Overlap {
        /// The entity of the collider, or the character.
        entity: EntityId = EntityId::NONE,
        /// The entity of its RigidBody, if it has one, or the character.
        body: EntityId = EntityId::NONE,
    }
}

record! {
    /// A sudden push, in world space.
    struct Impulse {
        /// The entity with the RigidBody.
        entity: EntityId = EntityId::NONE,
        /// The change of momentum.
        impulse: Vec3 = Vec3::ZERO => unit("N·s"),
        /// The change of angular momentum.
        torque: Vec3 = Vec3::ZERO => unit("N·m·s"),
        /// Makes the impulse act at the point, not at the centre of mass.
        at_point: Flag = Flag::OFF,
        /// Where the impulse acts.
        point: Vec3 = Vec3::ZERO => unit("m"),
    }
}

record! {
    /// What came of an impulse.
    struct ImpulseResult {
        /// False if the entity is not a dynamic body.
        applied: Flag = Flag::OFF,
    }
}

pub(crate) fn declare(app: &mut App) {
    app.call("raycast", "Finds the first collider on a ray.", raycast)
        .call("sweep", "Finds the first collider that a moving shape would hit.", sweep)
        .call("overlap", "Lists the colliders that overlap a shape.", overlap)
        .call("applyImpulse", "Changes the velocity of a dynamic body at once.", apply_impulse);
}

fn raycast(world: &mut World, ray: RaycastQuery) -> Result<Option<Hit>, Diagnostic> {
    let origin = place(ray.origin, Quat::IDENTITY)?.translation;
    let filter = filter(ray.layers, ray.ignore, ray.triggers);
    Ok(scene(world).raycast(origin, heading(ray.direction)?, ray.max_distance, filter))
}

fn sweep(world: &mut World, query: SweepQuery) -> Result<Option<Hit>, Diagnostic> {
    let shape = solid(query.shape.get(), query.size, query.radius, query.height)?;
    let start = place(query.origin, query.rotation)?;
    let filter = filter(query.layers, query.ignore, query.triggers);
    Ok(scene(world).sweep(&*shape, start, heading(query.direction)?, query.max_distance, filter))
}

fn overlap(world: &mut World, query: OverlapQuery) -> Result<Vec<Overlap>, Diagnostic> {
    let shape = solid(query.shape.get(), query.size, query.radius, query.height)?;
    let pose = place(query.position, query.rotation)?;
    let found =
        scene(world).overlap(&*shape, pose, filter(query.layers, query.ignore, query.triggers));
    Ok(found.iter().map(|owner| Overlap { entity: owner.entity, body: owner.body }).collect())
}

/// The impulse goes into the component and not the scene, which changes only when it steps.
fn apply_impulse(world: &mut World, push: Impulse) -> Result<ImpulseResult, Diagnostic> {
    let point = place(push.point, Quat::IDENTITY)?.translation;
    if !world.is_alive(push.entity) {
        let remedy = "To push an entity that this system spawns, give it a linearVelocity instead.";
        return Err(Diagnostic::error("T0512", "The entity to push does not exist.", remedy));
    }
    let settings = world.get::<RigidBody>(push.entity).copied();
    let Some(mut settings) = settings.filter(|body| body.r#type.get() == BodyType::Dynamic) else {
        return Ok(ImpulseResult::default());
    };
    world.with_state(|world, physics: &mut Physics| {
        let dynamic = |physics: &Physics| {
            physics
                .mirror
                .body_of(push.entity)
                .filter(|&body| physics.scene.bodies[body].is_dynamic())
        };
        if dynamic(physics).is_none() {
            physics.catch_up(world);
        }
        let Some(body) = dynamic(physics) else { return Ok(ImpulseResult::default()) };
        let mass = physics.unfrozen_mass(body, &settings);
        let impulse = bounded(push.impulse, 1.0e15);
        let mut torque = bounded(push.torque, 1.0e15);
        if push.at_point.get() {
            torque += (point - mass.world_com).cross(impulse);
        }
        settings.linear_velocity += impulse * mass.effective_inv_mass;
        settings.angular_velocity += mass.effective_world_inv_inertia * torque;
        world.insert(push.entity, settings);
        Ok(ImpulseResult { applied: Flag::ON })
    })
}

/// The scene, which a script may ask about before its first step.
fn scene(world: &mut World) -> &Physics {
    if !world.state::<Physics>().mirror.has_stepped {
        world.with_state(|world, physics: &mut Physics| physics.catch_up(world));
    }
    world.state()
}

fn filter(layers: i32, ignore: EntityId, triggers: Flag) -> Filter {
    Filter { layers, ignore, triggers: triggers.get(), ..Filter::default() }
}

fn solid(
    shape: QueryShape,
    size: Vec3,
    radius: f32,
    height: f32,
) -> Result<SharedShape, Diagnostic> {
    let shape = match shape {
        QueryShape::Sphere => ColliderShape::Sphere,
        QueryShape::Box => ColliderShape::Box,
        QueryShape::Capsule => ColliderShape::Capsule,
        QueryShape::Cylinder => ColliderShape::Cylinder,
    };
    let collider = Collider { shape: shape.into(), size, radius, height, ..Collider::default() };
    Shapes::default()
        .build(&collider, Vec3::ONE, None)
        .map_err(|fault| fault.about("The query's shape"))
}

fn place(position: Vec3, rotation: Quat) -> Result<Pose, Diagnostic> {
    if !is_in_reach(position) {
        let cause = format!("The point {position} is more than 1,000 km from the origin.");
        return Err(Diagnostic::error(
            "T0506",
            cause,
            "Pass a position in world space, in metres.",
        ));
    }
    Ok(rigid(&Transform { position, rotation, scale: Vec3::ONE }.normalized()))
}

fn heading(direction: Vec3) -> Result<Vec3, Diagnostic> {
    direction.try_normalize().ok_or_else(|| {
        let cause = format!("The direction {direction} points nowhere.");
        Diagnostic::error("T0506", cause, "Pass a direction that has a length, such as [0, -1, 0].")
    })
}
