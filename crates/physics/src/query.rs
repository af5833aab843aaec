//! Rays, sweeps and overlaps. They only read, and see the scene as its last step left it.

use rapier3d::parry::query::ShapeCastOptions;
use rapier3d::parry::shape::Shape;
use rapier3d::prelude::{
    Collider, Group, InteractionGroups, InteractionTestMode, Pose, QueryFilter, QueryPipeline, Ray,
};
use trefoil_core::prelude::*;

use crate::Physics;

record! {
    /// Where a query met a collider.
    pub struct Hit {
        /// The entity of the collider, or the character.
        entity: EntityId = EntityId::NONE,
        /// The entity of its RigidBody, if it has one, or the character.
        body: EntityId = EntityId::NONE,
        /// The point on the collider.
        point: Vec3 = Vec3::ZERO => unit("m"),
        /// The direction out of the collider there.
        normal: Vec3 = Vec3::ZERO,
        /// How far the query travelled.
        distance: f32 = 0.0 => unit("m"),
    }
}

/// Which colliders a query sees. The default is every solid one.
#[derive(Clone, Copy, Debug)]
pub struct Filter {
    /// The layers that it looks at.
    pub layers: i32,
    /// Makes the query a collider on these layers, which others may decline to meet.
    pub own_layers: Option<i32>,
    /// An entity whose collider, or whose whole body, is passed over.
    pub ignore: EntityId,
    /// Whether it sees triggers too.
    pub triggers: bool,
    /// Whether it passes over dynamic bodies and characters.
    pub scenery_only: bool,
}

impl Default for Filter {
    fn default() -> Self {
        Self {
            layers: -1,
            own_layers: None,
            ignore: EntityId::NONE,
            triggers: false,
            scenery_only: false,
        }
    }
}

impl Filter {
    fn admits(&self, collider: &Collider) -> bool {
        let (owner, groups) = (Owner::of(collider), collider.collision_groups());
        groups.memberships.bits() & self.layers as u32 != 0
            && self.own_layers.is_none_or(|own| groups.filter.bits() & own as u32 != 0)
            && self.ignore.some().is_none_or(|id| id != owner.entity && id != owner.body)
            && (self.triggers || !owner.is_trigger)
            && !(self.scenery_only && owner.is_character)
    }
}

/// Whose a collider is. Each carries this as its user data.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Owner {
    pub entity: EntityId,
    pub body: EntityId,
    pub is_trigger: bool,
    pub is_character: bool,
}

impl Owner {
    pub fn pack(self) -> u128 {
        u128::from(self.entity.0)
            | u128::from(self.body.0) << 32
            | u128::from(self.is_character) << 64
    }

    pub fn of(collider: &Collider) -> Self {
        Self {
            entity: EntityId(collider.user_data as u32),
            body: EntityId((collider.user_data >> 32) as u32),
            is_trigger: collider.is_sensor(),
            is_character: collider.user_data >> 64 != 0,
        }
    }

    pub fn hit(self, point: Vec3, normal: Vec3, distance: f32) -> Hit {
        Hit { entity: self.entity, body: self.body, point, normal, distance }
    }
}

pub(crate) fn groups(layers: i32, collides_with: i32) -> InteractionGroups {
    let [layers, collides_with] =
        [layers, collides_with].map(|bits| Group::from_bits_retain(bits as u32));
    InteractionGroups::new(layers, collides_with, InteractionTestMode::And)
}

impl Physics {
    /// The first collider on a ray whose `direction` has unit length. A ray that starts inside a
    /// convex collider hits it at distance zero.
    pub fn raycast(
        &self,
        origin: Vec3,
        direction: Vec3,
        max_distance: f32,
        filter: Filter,
    ) -> Option<Hit> {
        let ray = Ray::new(origin, direction);
        let (handle, found) =
            self.query(filter, |scene| scene.cast_ray_and_get_normal(&ray, max_distance, true))?;
        let distance = found.time_of_impact;
        let normal = found.normal.normalize_or(-direction);
        Some(Owner::of(&self.scene.colliders[handle]).hit(ray.point_at(distance), normal, distance))
    }

    /// The first collider that `shape` moves into, along a `direction` of unit length.
    pub(crate) fn sweep(
        &self,
        shape: &dyn Shape,
        start: Pose,
        direction: Vec3,
        max_distance: f32,
        filter: Filter,
    ) -> Option<Hit> {
        let options = ShapeCastOptions {
            stop_at_penetration: false,
            ..ShapeCastOptions::with_max_time_of_impact(max_distance)
        };
        let (handle, found) =
            self.query(filter, |scene| scene.cast_shape(&start, direction, shape, options))?;
        Some(Owner::of(&self.scene.colliders[handle]).hit(
            found.witness1,
            found.normal1,
            found.time_of_impact,
        ))
    }

    /// Every collider that `shape` overlaps, by entity id.
    pub(crate) fn overlap(&self, shape: &dyn Shape, pose: Pose, filter: Filter) -> Vec<Owner> {
        let mut found: Vec<_> = self.query(filter, |scene| {
            scene.intersect_shape(pose, shape).map(|(_, collider)| Owner::of(collider)).collect()
        });
        found.sort_by_key(|owner| owner.entity);
        found
    }

    pub(crate) fn query<R>(&self, filter: Filter, ask: impl FnOnce(&QueryPipeline) -> R) -> R {
        let admits = |_, collider: &Collider| filter.admits(collider);
        let kinds =
            if filter.scenery_only { QueryFilter::exclude_dynamic() } else { QueryFilter::new() };
        ask(&self.scene.query_pipeline_with_filter(kinds.predicate(&admits)))
    }
}
