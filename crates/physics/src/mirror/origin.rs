//! Shifts the scene with the origin. The mirror's memory of each pose moves too, so what scripts
//! have changed since the last step stays a change of the same size, and nothing else is one.

use trefoil_core::prelude::*;

use super::Seen;
use crate::{Joint, JointType, Physics};

impl Physics {
    pub(crate) fn shift(&mut self, offset: Vec3, world: &mut World) {
        for id in world.ids::<Joint>() {
            if let Some(joint) = world.get_mut::<Joint>(id) {
                *joint = shifted_joint(*joint, offset);
            }
        }
        if !self.mirror.has_stepped {
            return;
        }
        // Whatever is about to be touched wakes here, and so is not put back to sleep below.
        self.solve(0.0);
        self.contacts.shift(offset);
        let bodies = self.scene.bodies.iter();
        let asleep = bodies.filter(|(_, body)| body.is_sleeping() && !body.is_fixed());
        let asleep: Vec<_> = asleep.map(|(handle, _)| handle).collect();

        self.shift_bodies(offset, world);
        self.shift_scenery(offset, world);
        self.shift_joints(offset);
        // A recycled contact with the scenery would keep its old point in world space.
        self.scene.integration_parameters.contact_recycling = false;
        self.solve(0.0);
        self.scene.integration_parameters.contact_recycling = true;

        // Rapier wakes all that is moved. A last empty step leaves it with nothing pending.
        asleep.into_iter().for_each(|handle| self.scene.bodies[handle].sleep());
        self.solve(0.0);
        self.contacts.emit(world);
    }

    fn shift_bodies(&mut self, offset: Vec3, world: &World) {
        for body in self.mirror.bodies.values_mut() {
            body.pose = shifted(&body.pose, offset, world.pose(body.entity));
            self.scene.bodies[body.handle].set_translation(body.pose.position, false);
            self.changes.reshaped.push(body.entity);
        }
    }

    /// The colliders that have no body, whose placement is in world space.
    fn shift_scenery(&mut self, offset: Vec3, world: &World) {
        let scenery = self.mirror.colliders.iter().filter_map(|(&slot, placed)| {
            let is_bare = self.scene.colliders.get(placed.handle?)?.parent().is_none();
            is_bare.then(|| (slot, self.mirror.locate(world, placed.source.entity).1))
        });
        for (slot, now) in scenery.collect::<Vec<_>>() {
            let Some(placed) = self.mirror.colliders.get_mut(&slot) else { continue };
            let source = &mut placed.source;
            source.placement = shifted(&source.placement, offset, now);
            if let Some(handle) = placed.handle {
                let position = source.placement.point(source.settings.offset);
                self.scene.colliders[handle].set_translation(position);
            }
            self.changes.reshaped.push(source.entity);
        }
    }

    /// The body that stands for the world stays at the origin, so the frames on it move.
    fn shift_joints(&mut self, offset: Vec3) {
        let ground = self.mirror.ground;
        for link in self.mirror.joints.values_mut().filter(|link| Some(link.bodies[0]) == ground) {
            link.settings = shifted_joint(*link.settings, offset).into();
            link.frames[0].translation -= offset;
            if let Some(live) = self.scene.impulse_joints.get_mut(link.handle, false) {
                live.data.local_frame1.translation -= offset;
            }
        }
    }
}

/// A remembered pose after the shift. The pose of a child rounds differently now, and takes the
/// bits that it has `now`, or it would seem to have moved.
fn shifted(seen: &Transform, offset: Vec3, now: Transform) -> Seen<Transform> {
    let position = seen.position - offset;
    let rounding = 4.0 * f32::EPSILON * (seen.position.abs() + offset.abs()).max_element();
    let is_same = now.position.abs_diff_eq(position, rounding);
    Transform { position: if is_same { now.position } else { position }, ..*seen }.into()
}

/// Only a spring that is tied to no entity has an anchor in world space.
fn shifted_joint(mut joint: Joint, offset: Vec3) -> Joint {
    if joint.r#type.get() == JointType::Spring && joint.connected == EntityId::NONE {
        joint.connected_anchor -= offset;
    }
    joint
}
