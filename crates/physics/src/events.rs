//! Collision and trigger events. Every start is followed by one end, also when a collider is
//! removed, so the end may name an entity that no longer exists.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use rapier3d::prelude::{
    ColliderHandle, ColliderSet, CollisionEvent, ContactPair, EventHandler, RigidBodySet,
    SoftBodySet, SoftBodyTearEvent,
};
use trefoil_core::prelude::*;

use crate::query::Owner;

event! {
    /// Two solid colliders began to touch. At least one belongs to a dynamic body.
    pub struct CollisionStarted {
        /// The entity of one collider.
        a: EntityId = EntityId::NONE,
        /// The entity of the other.
        b: EntityId = EntityId::NONE,
        /// Where they touch.
        point: Vec3 = Vec3::ZERO => unit("m").world_point(),
        /// The direction out of a, toward b.
        normal: Vec3 = Vec3::ZERO,
        /// How fast they were closing along the normal.
        speed: f32 = 0.0 => unit("m/s"),
    }
}

event! {
    /// Two solid colliders ceased to touch.
    pub struct CollisionEnded {
        /// The entity of one collider.
        a: EntityId = EntityId::NONE,
        /// The entity of the other.
        b: EntityId = EntityId::NONE,
    }
}

event! {
    /// A character, or a solid collider of a body, began to overlap a trigger.
    pub struct TriggerEntered {
        /// The entity of the trigger.
        trigger: EntityId = EntityId::NONE,
        /// The character, or the entity of the collider.
        other: EntityId = EntityId::NONE,
        /// The character, or the entity of the collider's RigidBody.
        body: EntityId = EntityId::NONE,
    }
}

event! {
    /// Something that had entered a trigger left it, or one of the two was removed.
    pub struct TriggerExited {
        /// The entity of the trigger.
        trigger: EntityId = EntityId::NONE,
        /// The character, or the entity of the collider.
        other: EntityId = EntityId::NONE,
        /// The character, or the entity of the collider's RigidBody.
        body: EntityId = EntityId::NONE,
    }
}

enum Happening {
    Started(CollisionStarted),
    Ended(CollisionEnded),
    Entered(TriggerEntered),
    Exited(TriggerExited),
}

/// Gathers the events of one step. It is empty between steps.
#[derive(Default)]
pub(crate) struct Contacts {
    /// Rapier's handlers must be `Sync`, though only one thread calls this one.
    heard: Mutex<Vec<Happening>>,
    /// Colliders that Rapier has forgotten by the time that it reports their last contacts.
    removed: BTreeMap<(u32, u32), Owner>,
}

impl Contacts {
    pub fn note_removal(&mut self, collider: ColliderHandle, owner: Owner) {
        self.removed.insert(collider.into_raw_parts(), owner);
    }

    /// Moves the points of what was heard before the origin shifted.
    pub fn shift(&mut self, offset: Vec3) {
        for happening in self.heard.get_mut().unwrap_or_else(PoisonError::into_inner) {
            if let Happening::Started(event) = happening {
                event.point -= offset;
            }
        }
    }

    pub fn emit(&mut self, world: &mut World) {
        self.removed.clear();
        for happening in self.heard.get_mut().unwrap_or_else(PoisonError::into_inner).drain(..) {
            match happening {
                Happening::Started(event) => world.emit(event),
                Happening::Ended(event) => world.emit(event),
                Happening::Entered(event) => world.emit(event),
                Happening::Exited(event) => world.emit(event),
            }
        }
    }

    fn translate(
        &self,
        bodies: &RigidBodySet,
        colliders: &ColliderSet,
        event: CollisionEvent,
        pair: Option<&ContactPair>,
    ) -> Option<Happening> {
        let owner = |handle: ColliderHandle| {
            colliders
                .get(handle)
                .map(Owner::of)
                .or_else(|| self.removed.get(&handle.into_raw_parts()).copied())
        };
        let (a, b) = (owner(event.collider1())?, owner(event.collider2())?);
        if a.is_trigger || b.is_trigger {
            let (trigger, visitor) = if a.is_trigger { (a.entity, b) } else { (b.entity, a) };
            let (other, body) =
                (visitor.entity, visitor.body.some().filter(|_| !visitor.is_trigger)?);
            return Some(if event.started() {
                Happening::Entered(TriggerEntered { trigger, other, body })
            } else {
                Happening::Exited(TriggerExited { trigger, other, body })
            });
        }
        let (a, b) = (a.entity, b.entity);
        Some(if event.started() {
            let (point, normal, speed) =
                pair.and_then(|pair| impact(bodies, colliders, pair)).unwrap_or_default();
            Happening::Started(CollisionStarted { a, b, point, normal, speed })
        } else {
            Happening::Ended(CollisionEnded { a, b })
        })
    }
}

/// The point, normal and closing speed of a contact that the solver has not yet seen.
fn impact(
    bodies: &RigidBodySet,
    colliders: &ColliderSet,
    pair: &ContactPair,
) -> Option<(Vec3, Vec3, f32)> {
    let (manifold, contact) = pair.find_deepest_contact()?;
    let (first, second) = (colliders.get(pair.collider1)?, colliders.get(pair.collider2)?);
    let point = first.position().transform_point(contact.local_p1);
    let normal = first.position().rotation * manifold.local_n1;
    let [from, to] = [first, second].map(|collider| {
        collider.parent().map_or(Vec3::ZERO, |body| bodies[body].velocity_at_point(point))
    });
    Some((point, normal, (from - to).dot(normal).max(0.0)))
}

impl EventHandler for Contacts {
    fn handle_collision_event(
        &self,
        bodies: &RigidBodySet,
        colliders: &ColliderSet,
        event: CollisionEvent,
        pair: Option<&ContactPair>,
    ) {
        let happening = self.translate(bodies, colliders, event, pair);
        self.heard.lock().unwrap_or_else(PoisonError::into_inner).extend(happening);
    }

    fn handle_contact_force_event(
        &self,
        _: f32,
        _: &RigidBodySet,
        _: &ColliderSet,
        _: &ContactPair,
        _: f32,
    ) {
    }

    fn handle_soft_body_tear_event(&self, _: &SoftBodySet, _: &SoftBodyTearEvent) {}
}
