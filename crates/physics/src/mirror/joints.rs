//! Joints, from `Joint` into the scene. A joint's frames are fixed when it is made, so a change
//! of limits or motor does not move its zero.

use std::collections::BTreeSet;

use rapier3d::prelude::{
    ActiveHooks, ColliderHandle, GenericJoint, ImpulseJointHandle, JointAxesMask, JointAxis,
    JointLimits, MotorModel, Pose, RigidBodyBuilder, RigidBodyHandle, SpringJoint,
};
use serde::{Deserialize, Serialize};
use trefoil_core::prelude::*;

use super::{Mirror, Seen};
use crate::state::{is_in_reach, within};
use crate::{Joint, JointType, Physics};

/// How hard a motor corrects its speed (1/s): stiff enough that only its force limits it.
const MOTOR_GAIN: f32 = 1.0e4;

#[derive(Serialize, Deserialize)]
pub(super) struct Link {
    pub settings: Seen<Joint>,
    /// The connected body, and then the joint's own.
    pub bodies: [RigidBodyHandle; 2],
    /// The joint in the space of each body, with X as its axis.
    pub frames: [Pose; 2],
    pub handle: ImpulseJointHandle,
    /// The connected collider, if it has no body and the joint's own must not collide with it.
    ignored: Option<ColliderHandle>,
}

impl Mirror {
    /// See [`Hooks::jointed`](crate::hooks::Hooks::jointed).
    pub fn jointed_colliders(&self) -> BTreeSet<[(u32, u32); 2]> {
        let pair =
            |link: &Link| Some([link.ignored?.into_raw_parts(), link.bodies[1].into_raw_parts()]);
        self.joints.values().filter_map(pair).collect()
    }
}

impl Physics {
    /// Looks at every joint, since one depends on entities that it is not on.
    pub(crate) fn follow_joints(&mut self, world: &mut World) {
        self.mirror.joints.retain(|&id, link| {
            let remains = world.has::<Joint>(id);
            if !remains {
                self.scene.remove_impulse_joint(link.handle);
            }
            remains
        });
        for id in world.walk::<Joint>() {
            if let Err(problem) = self.follow_joint(world, id) {
                self.unlink(id);
                world.report_on::<Joint>(id, problem);
            }
        }
    }

    fn follow_joint(&mut self, world: &World, id: EntityId) -> Result<(), Diagnostic> {
        let Some(&joint) = world.get::<Joint>(id) else { return Ok(()) };
        if joint.connected.some().is_some_and(|other| !world.is_alive(other)) {
            self.unlink(id);
            return Ok(());
        }
        let refuse = |cause: &str, remedy: &str| {
            Diagnostic::error("T0505", format!("The joint of {} {cause}.", world.label(id)), remedy)
        };
        let (own, own_place) = self.mirror.locate(world, id);
        let own = own.and_then(|body| self.mirror.body_of(body));
        let own = own.ok_or_else(|| {
            refuse("has no body to hold", "Add a RigidBody to the entity or an ancestor.")
        })?;
        let (other, other_place) = match joint.connected.some() {
            Some(connected) => self.mirror.locate(world, connected),
            None => (None, Transform::default()),
        };
        let is_bare = other.is_none() && !joint.collide_connected.get();
        let ignored = self.mirror.collider_of(joint.connected).filter(|_| is_bare);
        let other =
            other.and_then(|body| self.mirror.body_of(body)).unwrap_or_else(|| self.ground());
        let (bodies, settings) = ([other, own], Seen::from(joint));
        let link = self.mirror.joints.get(&id).filter(|link| link.bodies == bodies);
        if link.is_some_and(|link| link.settings == settings && link.ignored == ignored) {
            return Ok(());
        }

        if own == other {
            return Err(refuse(
                "ties a body to itself",
                "Connect it to an entity of another body.",
            ));
        }
        let axis = own_place.rotation * (joint.axis * own_place.scale.signum());
        let axis = match joint.r#type.get() {
            JointType::Fixed | JointType::Spring => Vec3::X,
            _ => axis.try_normalize().ok_or_else(|| {
                refuse("has an axis of no length", "Give it one, such as [0, 1, 0].")
            })?,
        };
        let own_frame =
            Pose::from_parts(own_place.point(joint.anchor), Quat::from_rotation_arc(Vec3::X, axis));
        let other_frame = match joint.r#type.get() {
            JointType::Spring => Pose::from_translation(other_place.point(joint.connected_anchor)),
            _ => self.scene.bodies[other]
                .position()
                .inv_mul(&(self.scene.bodies[own].position() * own_frame)),
        };
        if !(is_in_reach(own_frame.translation) && is_in_reach(other_frame.translation)) {
            return Err(refuse("has an anchor over 1,000 km away", "Move the anchor closer."));
        }
        if joint.limited.get() && joint.min > joint.max {
            return Err(refuse("has a min above its max", "Swap the two limits."));
        }

        let retuned = link.filter(|link| geometry(&link.settings) == geometry(&joint));
        let frames = retuned.map_or([other_frame, own_frame], |link| link.frames);
        let data = describe(&joint, frames);
        let handle = if let Some(&Link { handle, .. }) = retuned
            && let Some(live) = self.scene.impulse_joints.get_mut(handle, true)
        {
            live.data = data;
            handle
        } else {
            self.unlink(id);
            self.scene.insert_impulse_joint(other, own, data)
        };
        if let Some(collider) = ignored {
            self.scene.colliders[collider].set_active_hooks(ActiveHooks::FILTER_CONTACT_PAIRS);
        }
        self.mirror.joints.insert(id, Link { settings, bodies, frames, handle, ignored });
        Ok(())
    }

    fn unlink(&mut self, id: EntityId) {
        if let Some(link) = self.mirror.joints.remove(&id) {
            self.scene.remove_impulse_joint(link.handle);
        }
    }

    fn ground(&mut self) -> RigidBodyHandle {
        *self.mirror.ground.get_or_insert_with(|| self.scene.insert_body(RigidBodyBuilder::fixed()))
    }
}

/// The fields that decide a joint's frames.
fn geometry(joint: &Joint) -> impl PartialEq + use<> {
    (joint.r#type, joint.connected, joint.anchor, joint.axis, joint.connected_anchor)
}

fn describe(joint: &Joint, [mut other_frame, own_frame]: [Pose; 2]) -> GenericJoint {
    let mut data = match joint.r#type.get() {
        JointType::Hinge => {
            one_axis(joint, JointAxesMask::LOCKED_REVOLUTE_AXES, JointAxis::AngX, 1f32.to_radians())
        }
        JointType::Slider => {
            one_axis(joint, JointAxesMask::LOCKED_PRISMATIC_AXES, JointAxis::LinX, 1.0)
        }
        JointType::Fixed => GenericJoint::new(JointAxesMask::LOCKED_FIXED_AXES),
        JointType::Spring => {
            let [stiffness, damping] =
                [joint.stiffness, joint.damping].map(|value| within(value, 0.0, 1e12));
            SpringJoint::new(within(joint.rest_length, 0.0, 1e5), stiffness, damping).data
        }
    };
    // Rapier takes the platform's sine of the middle of a hinge's range, and only the sine of
    // zero is the same everywhere. So the frame is turned until the middle is zero.
    if let Some(&JointLimits { min, max, .. }) = data.limits(JointAxis::AngX) {
        other_frame.rotation *= Quat::from_rotation_x((min + max) / 2.0);
        data.set_limits(JointAxis::AngX, [(min - max) / 2.0, (max - min) / 2.0]);
    }
    data.set_local_frame1(other_frame).set_local_frame2(own_frame);
    data.set_contacts_enabled(joint.collide_connected.get());
    data
}

/// A hinge or slider. `unit` turns the component's unit into Rapier's.
fn one_axis(joint: &Joint, locked: JointAxesMask, free: JointAxis, unit: f32) -> GenericJoint {
    let convert = |value| within(value, -1e5, 1e5) * unit;
    let mut data = GenericJoint::new(locked);
    if joint.limited.get() {
        data.set_limits(free, [joint.min, joint.max].map(convert));
    }
    if joint.motor_force > 0.0 {
        data.set_motor_model(free, MotorModel::AccelerationBased)
            .set_motor_velocity(free, convert(joint.motor_speed), MOTOR_GAIN)
            .set_motor_max_force(free, joint.motor_force.min(1e12));
    }
    data
}
