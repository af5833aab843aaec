//! Keeps Rapier's scene equal to the components.
//!
//! Each body, collider and joint remembers what it was made from, and is touched only when that
//! differs. Looking at an unchanged entity therefore does nothing, which is what lets a restored
//! world, where every entity counts as changed, go on as the unbroken one does.

mod bodies;
mod colliders;
mod joints;
mod origin;
mod pace;

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Deref;

use rapier3d::prelude::{ColliderHandle, RigidBodyHandle};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use trefoil_core::prelude::*;
use trefoil_core::{Record, bytemuck};

use crate::{Collider, Physics, RigidBody};

/// What the scene was made from.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Mirror {
    /// By slot.
    bodies: BTreeMap<u32, bodies::Body>,
    /// By slot.
    pub colliders: BTreeMap<u32, colliders::Placed>,
    joints: BTreeMap<EntityId, joints::Link>,
    /// The kinematic bodies that have a velocity.
    driven: BTreeSet<EntityId>,
    /// The fixed body that joints to the world hold on to.
    ground: Option<RigidBodyHandle>,
    pub characters: BTreeMap<EntityId, Seen<Collider>>,
    pub has_stepped: bool,
    /// The length of the last step in ticks; `None` if everything kept to the game's clock.
    pace: Option<f32>,
}

impl Mirror {
    pub fn body_of(&self, id: EntityId) -> Option<RigidBodyHandle> {
        self.bodies.get(&id.slot()).filter(|body| body.entity == id).map(|body| body.handle)
    }

    pub fn collider_of(&self, id: EntityId) -> Option<ColliderHandle> {
        self.colliders.get(&id.slot()).filter(|placed| placed.source.entity == id)?.handle
    }

    /// The body that an entity is part of, and the entity's place in that body's unscaled space;
    /// with no body, its place in the world. It is composed from local transforms alone, so it
    /// keeps its bits while the body moves.
    fn locate(&self, world: &World, id: EntityId) -> (Option<EntityId>, Transform) {
        let mut placement = Transform::default();
        for above in std::iter::once(id).chain(world.ancestors(id)) {
            if world.has::<RigidBody>(above) || self.characters.contains_key(&above) {
                let stretch = Transform { scale: world.pose(above).scale, ..Transform::default() };
                return (Some(above), stretch.then(&placement));
            }
            if let Some(local) = world.get::<Transform>(above) {
                placement = local.normalized().then(&placement);
            }
        }
        (None, placement)
    }
}

impl Physics {
    /// Mirrors the bodies and colliders of the entities in `slots`, which are in rising order.
    pub(crate) fn follow_slots(&mut self, world: &mut World, slots: &[u32]) {
        let mut to_weigh = BTreeSet::new();
        for &slot in slots {
            self.follow_body(world, slot, &mut to_weigh);
        }
        for &slot in slots {
            self.follow_collider(world, slot, &mut to_weigh);
        }
        for id in to_weigh {
            self.weigh(id);
        }
    }
}

/// A copy of a row that is compared and saved as its bits, so that even a NaN equals itself.
#[derive(Clone, Copy)]
pub(crate) struct Seen<T>(T);

impl<T> From<T> for Seen<T> {
    fn from(row: T) -> Self {
        Self(row)
    }
}

impl<T> Deref for Seen<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T: Record> PartialEq for Seen<T> {
    fn eq(&self, other: &Self) -> bool {
        self.words() == other.words()
    }
}

impl<T: Record> Serialize for Seen<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.words().serialize(serializer)
    }
}

impl<'de, T: Record> Deserialize<'de> for Seen<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let words = Vec::<u32>::deserialize(deserializer)?;
        let row = bytemuck::try_pod_read_unaligned(bytemuck::cast_slice(&words));
        row.map(Self).map_err(de::Error::custom)
    }
}

/// The warning for something that the scene cannot hold where it is.
fn out_of_reach(world: &World, id: EntityId) -> Diagnostic {
    Diagnostic::warning(
        "T0501",
        format!(
            "{} is more than 1,000 km from the origin, so physics leaves it out.",
            world.label(id)
        ),
        "Move it closer, or destroy things that fall out of the level.",
    )
}
