//! The physics scene and its tick: mirror the components, step, and write the results back.

use rapier3d::prelude::{PhysicsWorld, Pose, RigidBodyHandle};
use trefoil_core::prelude::*;

use crate::changes::Changes;
use crate::events::Contacts;
use crate::hooks::Hooks;
use crate::mirror::Mirror;
use crate::shapes::Shapes;
use crate::{Collider, Gravity};

/// How far from the origin, along any axis, something can be and still take part (m).
pub const MAX_DISTANCE: f32 = 1.0e6;

/// The physics scene. Queries see it as its last step left it.
pub struct Physics {
    pub(crate) scene: PhysicsWorld,
    pub(crate) mirror: Mirror,
    // What follows is worked out from the above and the world, and is in no snapshot.
    pub(crate) shapes: Shapes,
    pub(crate) contacts: Contacts,
    pub(crate) changes: Changes,
    // These are only room, which each step uses again.
    changed_slots: Vec<u32>,
    named_characters: Vec<EntityId>,
    pub(crate) were_awake: Vec<RigidBodyHandle>,
    /// Each with how many ancestors its entity has.
    pub(crate) moved_bodies: Vec<(usize, RigidBodyHandle)>,
}

impl Physics {
    pub(crate) fn new(world: &mut World) -> Self {
        Self {
            scene: PhysicsWorld::new(),
            mirror: Mirror::default(),
            shapes: Shapes::default(),
            contacts: Contacts::default(),
            changes: Changes::new(world),
            changed_slots: Vec::new(),
            named_characters: Vec::new(),
            were_awake: Vec::new(),
            moved_bodies: Vec::new(),
        }
    }

    /// Says which entities are characters, from the next step on, and the collider of each.
    ///
    /// A character stands in for any `RigidBody` and `Collider` on its entity. It sets off
    /// triggers, answers queries and stops dynamic bodies, but has no velocity to pass on to them:
    /// a kinematic body would push with unlimited force.
    pub fn set_characters(&mut self, characters: impl IntoIterator<Item = (EntityId, Collider)>) {
        let (known, named) = (&mut self.mirror.characters, &mut self.named_characters);
        named.clear();
        for (id, shape) in characters {
            named.push(id);
            if known.insert(id, shape.into()) != Some(shape.into()) {
                self.changes.reshaped.push(id);
            }
        }
        if named.len() < known.len() {
            named.sort_unstable();
            known.retain(|id, _| {
                let remains = named.binary_search(id).is_ok();
                self.changes.reshaped.extend((!remains).then_some(*id));
                remains
            });
        }
    }

    /// Where an entity's collider is in the world.
    pub fn collider_pose(&self, id: EntityId) -> Option<Transform> {
        let pose = self.scene.colliders.get(self.mirror.collider_of(id)?)?.position();
        Some(Transform { position: pose.translation, rotation: pose.rotation, scale: Vec3::ONE })
    }

    pub(crate) fn tick(&mut self, world: &mut World) {
        self.follow_changes(world);
        if self.drive_kinematic_bodies(world) {
            self.follow_changes(world);
        }
        self.follow_joints(world);
        self.follow_gravity(world);
        let pace = self.follow_time(world);
        self.were_awake.clear();
        self.were_awake.extend(self.scene.islands.active_bodies());
        self.step(world, TICK_SECONDS * pace);
        self.write_back(world);
    }

    /// Brings the scene up to date without letting time pass.
    pub(crate) fn catch_up(&mut self, world: &mut World) {
        self.follow_changes(world);
        self.step(world, 0.0);
    }

    fn step(&mut self, world: &mut World, seconds: f32) {
        self.solve(seconds);
        self.contacts.emit(world);
    }

    /// Steps the scene, and leaves what happened in `contacts`.
    pub(crate) fn solve(&mut self, seconds: f32) {
        self.scene.integration_parameters.dt = seconds;
        let hooks = Hooks { jointed: self.mirror.jointed_colliders() };
        self.scene.step_with_events(&hooks, &self.contacts);
        self.mirror.has_stepped = true;
    }

    pub(crate) fn follow_changes(&mut self, world: &mut World) {
        let mut slots = std::mem::take(&mut self.changed_slots);
        self.changes.drain(world, &self.mirror, &mut slots);
        self.follow_slots(world, &slots);
        self.changed_slots = slots;
    }

    fn follow_gravity(&mut self, world: &World) {
        let gravity = bounded(world.resource::<Gravity>().acceleration, 1.0e4);
        if gravity != self.scene.gravity {
            self.scene.gravity = gravity;
            self.scene.wake_up_all(true);
        }
    }
}

/// `value` within `low..=high`, and `low` for a NaN. Scripts write fields in place, so a schema's
/// range cannot be relied on here.
pub(crate) fn within(value: f32, low: f32, high: f32) -> f32 {
    if value > low { value.min(high) } else { low }
}

/// `vector` with each component within `limit` of zero, and zero for a NaN.
pub(crate) fn bounded(vector: Vec3, limit: f32) -> Vec3 {
    vector.map(|value| if value.is_nan() { 0.0 } else { value.clamp(-limit, limit) })
}

/// Whether a position is one that the scene can hold.
pub(crate) fn is_in_reach(position: Vec3) -> bool {
    position.abs().cmple(Vec3::splat(MAX_DISTANCE)).all()
}

/// A transform without its scale.
pub(crate) fn rigid(transform: &Transform) -> Pose {
    Pose::from_parts(transform.position, transform.rotation)
}
