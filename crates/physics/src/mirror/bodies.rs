//! Bodies, both ways: from `RigidBody` and `Transform` into the scene, and back after a step.

use std::collections::BTreeSet;

use rapier3d::prelude as rapier;
use rapier3d::prelude::{LockedAxes, RigidBodyHandle, RigidBodyType};
use serde::{Deserialize, Serialize};
use trefoil_core::prelude::*;

use super::{Seen, out_of_reach};
use crate::mass::mass_properties;
use crate::state::{bounded, is_in_reach, rigid, within};
use crate::{BodyType, Physics, RigidBody};

/// The greatest speed and spin along an axis that a component can ask for (m/s, rad/s).
const MAX_SPEED: f32 = 1.0e4;

#[derive(Serialize, Deserialize)]
pub(super) struct Body {
    pub entity: EntityId,
    pub handle: RigidBodyHandle,
    pub settings: Seen<RigidBody>,
    /// In world space.
    pub pose: Seen<Transform>,
    /// The share of a step's time that passes for it. Only a dynamic body's is ever below 1.
    pub rate: f32,
}

impl Physics {
    pub(super) fn follow_body(
        &mut self,
        world: &mut World,
        slot: u32,
        to_weigh: &mut BTreeSet<EntityId>,
    ) {
        let wanted = world.at_slot(slot).and_then(|id| self.wanted_body(world, id));
        if let Some(body) = self.mirror.bodies.get(&slot)
            && wanted.is_none_or(|(id, ..)| id != body.entity)
        {
            self.scene.remove_body(body.handle);
            self.mirror.driven.remove(&body.entity);
            self.mirror.bodies.remove(&slot);
        }
        let Some((entity, mut settings, pose)) = wanted else { return };

        let is_new = !self.mirror.bodies.contains_key(&slot);
        let body = self.mirror.bodies.entry(slot).or_insert_with(|| {
            let blank =
                rapier::RigidBodyBuilder::dynamic().pose(rigid(&pose)).user_data(entity.0.into());
            Body { entity, handle: self.scene.insert_body(blank), settings, pose, rate: 1.0 }
        });
        let is_kinematic = settings.r#type.get() == BodyType::Kinematic;
        if is_kinematic && body.settings.r#type.get() == BodyType::Dynamic {
            settings = without_momentum(*settings, &body.settings).into();
            if let Some(component) = world.get_mut::<RigidBody>(entity)
                && component.r#type == settings.r#type
            {
                *component = *settings;
            }
        }
        if is_new || body.settings != settings {
            configure(&mut self.scene.bodies[body.handle], &settings, body.rate);
            if is_new || body.settings.mass != settings.mass {
                to_weigh.insert(entity);
            }
            let has_velocity =
                settings.linear_velocity != Vec3::ZERO || settings.angular_velocity != Vec3::ZERO;
            if is_kinematic && has_velocity {
                self.mirror.driven.insert(entity);
            } else {
                self.mirror.driven.remove(&entity);
            }
            body.settings = settings;
        }
        if body.pose != pose {
            let target = &mut self.scene.bodies[body.handle];
            // A rewind may leap, and a leap must not reach what the body touches as a speed.
            let is_placed = self.mirror.characters.contains_key(&entity) || world.is_held(entity);
            if is_kinematic && !is_placed {
                target.set_next_kinematic_position(rigid(&pose));
            } else {
                target.set_position(rigid(&pose), true);
            }
            body.pose = pose;
        }
    }

    fn wanted_body(
        &self,
        world: &mut World,
        id: EntityId,
    ) -> Option<(EntityId, Seen<RigidBody>, Seen<Transform>)> {
        let settings = if self.mirror.characters.contains_key(&id) {
            RigidBody { r#type: BodyType::Kinematic.into(), ..RigidBody::default() }
        } else {
            *world.get::<RigidBody>(id)?
        };
        let pose = world.pose(id);
        if !(is_in_reach(pose.position) && pose.rotation.is_finite()) {
            world.report_on::<Transform>(id, out_of_reach(world, id));
            return None;
        }
        Some((id, settings.into(), pose.into()))
    }

    /// Spreads a body's mass evenly through its solid colliders.
    pub(super) fn weigh(&mut self, id: EntityId) {
        let Some(body) = self.mirror.bodies.get(&id.slot()).filter(|body| body.entity == id) else {
            return;
        };
        let target = &mut self.scene.bodies[body.handle];
        let colliders = target.colliders().iter().map(|&handle| &self.scene.colliders[handle]);
        let parts = (colliders.filter(|collider| !collider.is_sensor()))
            .filter_map(|collider| Some((collider.shape(), collider.position_wrt_parent()?)));
        let whole = mass_properties(parts, within(body.settings.mass, 0.001, 1.0e9));
        target.set_additional_mass_properties(whole, true);
    }

    /// Moves the `Transform` of each kinematic body by its velocity. Says whether there was any.
    pub(crate) fn drive_kinematic_bodies(&self, world: &mut World) -> bool {
        for &id in &self.mirror.driven {
            let Some(settings) = world.get::<RigidBody>(id) else { continue };
            let seconds = TICK_SECONDS * world.scale_of(id) as f32;
            if seconds == 0.0 {
                continue;
            }
            let turn = bounded(settings.angular_velocity, MAX_SPEED) * seconds;
            let shift = bounded(settings.linear_velocity, MAX_SPEED) * seconds;
            let pose = world.pose(id);
            let rotation = (Quat::from_scaled_axis(turn) * pose.rotation).normalize();
            write_pose(world, id, pose.position + shift, rotation);
        }
        !self.mirror.driven.is_empty()
    }

    /// Copies out the pose and velocity of each dynamic body that is awake or just fell asleep.
    pub(crate) fn write_back(&mut self, world: &mut World) {
        let (bodies, moved) = (&self.scene.bodies, &mut self.moved_bodies);
        let entity_of = |handle: RigidBodyHandle| EntityId(bodies[handle].user_data as u32);
        let is_asleep = |&it: &RigidBodyHandle| bodies.get(it).is_some_and(|it| it.is_sleeping());
        let dozed = self.were_awake.iter().copied().filter(is_asleep);
        moved.clear();
        moved.extend(
            (self.scene.islands.active_bodies().chain(dozed))
                .filter(|&handle| bodies[handle].is_dynamic())
                .map(|handle| (world.ancestors(entity_of(handle)).count(), handle)),
        );
        // Parents first: a child's `Transform` is relative to where its parent ends up. A long sort
        // allocates, even with nothing to do.
        if !moved.is_sorted_by_key(|&(depth, _)| depth) {
            moved.sort_by_key(|&(depth, _)| depth);
        }
        for &(_, handle) in &*moved {
            let (id, source) = (entity_of(handle), &bodies[handle]);
            let Some(body) = self.mirror.bodies.get_mut(&id.slot()) else { continue };
            if body.rate == 0.0 {
                continue;
            }
            write_pose(world, id, source.translation(), *source.rotation());
            let settings = RigidBody {
                linear_velocity: source.linvel() / body.rate,
                angular_velocity: source.angvel() / body.rate,
                ..*body.settings
            };
            world.insert(id, settings);
            body.settings = settings.into();
            body.pose = world.pose(id).into();
        }
    }
}

/// A body that is picked up stops, or the velocity that physics last wrote would drive it on for
/// ever. One that a script wrote with the change of type stays.
fn without_momentum(now: RigidBody, before: &RigidBody) -> RigidBody {
    let fresh = |now: Vec3, before: Vec3| if now == before { Vec3::ZERO } else { now };
    RigidBody {
        linear_velocity: fresh(now.linear_velocity, before.linear_velocity),
        angular_velocity: fresh(now.angular_velocity, before.angular_velocity),
        ..now
    }
}

fn configure(body: &mut rapier::RigidBody, settings: &RigidBody, rate: f32) {
    let body_type = match settings.r#type.get() {
        BodyType::Dynamic => RigidBodyType::Dynamic,
        BodyType::Kinematic => RigidBodyType::KinematicPositionBased,
        BodyType::Fixed => RigidBodyType::Fixed,
    };
    body.set_body_type(body_type, true);
    body.enable_ccd(settings.ccd.get());
    set_motion(body, settings, rate, true);
}

/// Sets all that depends on the body's rate. A frozen body is locked, not made kinematic, which
/// would end its contacts with the scenery and start them again. A new velocity always wakes it.
pub(super) fn set_motion(
    body: &mut rapier::RigidBody,
    settings: &RigidBody,
    rate: f32,
    wake: bool,
) {
    let translation = settings.lock_translation.cmpne(Vec3::ZERO);
    let rotation = settings.lock_rotation.cmpne(Vec3::ZERO);
    let locks =
        LockedAxes::from_bits_truncate((translation.bitmask() | rotation.bitmask() << 3) as u8);
    body.set_locked_axes(if rate == 0.0 { LockedAxes::all() } else { locks }, wake);
    body.set_linvel(bounded(settings.linear_velocity, MAX_SPEED) * rate, true);
    body.set_angvel(bounded(settings.angular_velocity, MAX_SPEED) * rate, true);
    body.set_linear_damping(within(settings.linear_damping, 0.0, 1000.0) * rate);
    body.set_angular_damping(within(settings.angular_damping, 0.0, 1000.0) * rate);
    body.set_gravity_scale(within(settings.gravity_scale, -1000.0, 1000.0) * rate * rate, wake);
}

/// Puts an entity at a place in the world. Its scale keeps its bits, since a scale that drifted
/// by rounding would have its shapes rebuilt on every tick.
fn write_pose(world: &mut World, id: EntityId, position: Vec3, rotation: Quat) {
    let mut local = Transform { position, rotation, scale: Vec3::ONE };
    if let Some(parent) = world.parent(id) {
        local = world.pose(parent).child_for(&local);
    }
    local.scale = world.get::<Transform>(id).map_or(Vec3::ONE, |transform| transform.scale);
    world.insert(id, local);
}
