//! Camera rigs. A rig is simulation: its angles come from the `look` action and its pose from
//! collision queries, so it is the same in a browser and in a replay.

use trefoil_core::prelude::*;
use trefoil_physics::{Filter, Physics, UprightCapsule};

use crate::PlayerInput;

/// The share of the way that a freed spring arm grows back in a tick. It shortens at once.
const ARM_RECOVERY: f32 = 0.08;

choice! {
    /// Where a rig puts its camera.
    pub enum RigMode {
        /// Behind the target, on an arm that shortens to stay out of walls.
        ThirdPerson,
        /// At the target's eyes.
        FirstPerson,
        /// Above the target at a set pitch, whatever the player looks at.
        TopDown,
        /// On a circle round the target, through any walls.
        Orbit,
    }
}

component! {
    /// Moves its entity, which also has a Camera, to look at a target.
    pub struct CameraRig [persist] {
        /// Where the camera goes.
        mode: Choice<RigMode> = RigMode::ThirdPerson.into(),
        /// What it follows. With none, the first entity with a PlayerInput, or else the origin.
        target: EntityId = EntityId::NONE,
        /// Where it looks: 0 is along −Z, and more turns left.
        yaw_degrees: f32 = 0.0 => unit("°"),
        /// How far it looks up; less than 0 looks down. For a level firstPerson view, set 0.
        pitch_degrees: f32 = -15.0 => range(-90.0, 90.0).unit("°"),
        /// The lowest that the player can look.
        min_pitch_degrees: f32 = -80.0 => range(-90.0, 90.0).unit("°"),
        /// The highest that the player can look.
        max_pitch_degrees: f32 = 70.0 => range(-90.0, 90.0).unit("°"),
        /// The pitch of the topDown mode.
        top_down_pitch_degrees: f32 = -60.0 => range(-90.0, 0.0).unit("°"),
        /// How far the camera is from the point that it looks at.
        distance: f32 = 5.0 => range(0.0, 1e5).unit("m"),
        /// How far above the target that point is; in firstPerson, the height of the eyes.
        height: f32 = 1.5 => range(-1e5, 1e5).unit("m"),
        /// How far to the right a thirdPerson camera sits.
        shoulder: f32 = 0.0 => range(-1e5, 1e5).unit("m"),
        /// The clearance that a thirdPerson camera keeps from walls.
        probe_radius: f32 = 0.25 => range(0.01, 100.0).unit("m"),
        /// How fast an orbit turns by itself.
        orbit_speed_degrees: f32 = 0.0 => unit("°/s"),
        /// The action that turns it, in degrees a tick: x to the right and y up.
        look_action: Text = Text::EMPTY => or("look"),
        /// Multiplies that action.
        sensitivity: f32 = 1.0 => range(-100.0, 100.0),
        /// The share of its length that walls leave to the arm.
        arm_share: f32 = 1.0 => read_only(),
    }
}

impl CameraRig {
    /// The entity that it follows, which may have been destroyed.
    pub(crate) fn subject(&self, world: &World) -> Option<EntityId> {
        self.target.some().or_else(|| world.each::<PlayerInput>().map(|(id, _)| id).min())
    }

    /// Where it puts its camera when no wall is in the way.
    pub fn unhindered(&self, world: &World) -> Transform {
        let anchor = self.subject(world).map_or(Vec3::ZERO, |id| world.pose(id).position);
        let position = anchor + Vec3::Y * self.height + self.arm();
        Transform { rotation: self.rotation(), ..Transform::at(position) }
    }

    /// From the point that it looks at to the camera, at full length.
    fn arm(&self) -> Vec3 {
        match self.mode.get() {
            RigMode::FirstPerson => Vec3::ZERO,
            RigMode::TopDown | RigMode::Orbit => self.rotation() * Vec3::Z * self.distance,
            RigMode::ThirdPerson => self.rotation() * Vec3::new(self.shoulder, 0.0, self.distance),
        }
    }

    fn rotation(&self) -> Quat {
        let is_top_down = self.mode.get() == RigMode::TopDown;
        let pitch = if is_top_down { self.top_down_pitch_degrees } else { self.pitch_degrees };
        Quat::from_rotation_y(self.yaw_degrees.to_radians())
            * Quat::from_rotation_x(pitch.to_radians())
    }

    /// Fits the spring arm to the scenery. Loose bodies and characters pass through it, or every
    /// rolling barrel would jerk the picture.
    fn fit_arm(&mut self, physics: &Physics, subject: EntityId, pivot: Vec3, arm: Vec3) {
        let probe = UprightCapsule {
            center: pivot,
            half_axis: 0.0,
            radius: self.probe_radius.clamp(0.01, 100.0),
        };
        let filter = Filter { ignore: subject, scenery_only: true, ..Filter::default() };
        let free = physics
            .sweep_capsule(probe, arm, filter)
            .map_or(1.0, |hit| hit.distance / arm.length());
        let slack = free - self.arm_share;
        self.arm_share = if slack < 1.0e-3 { free } else { self.arm_share + slack * ARM_RECOVERY };
    }
}

/// Turns each rig. It runs before characters are steered, so they follow this tick's yaw.
pub(crate) fn look(world: &mut World) {
    for id in world.walk::<CameraRig>() {
        let Some(mut rig) = world.get::<CameraRig>(id).copied() else { continue };
        let bound = rig.subject(world).and_then(|subject| world.get::<PlayerInput>(subject));
        let player = bound.map_or(0, |bound| bound.player as u32);
        let mut turn = world.input.axes(player, world.arena.text(rig.look_action))
            * rig.sensitivity.clamp(-100.0, 100.0);
        match rig.mode.get() {
            RigMode::TopDown => continue,
            RigMode::Orbit => turn.x -= rig.orbit_speed_degrees * TICK_SECONDS,
            RigMode::ThirdPerson | RigMode::FirstPerson => {}
        }
        rig.yaw_degrees = libm::remainderf(rig.yaw_degrees - turn.x, 360.0);
        rig.pitch_degrees =
            (rig.pitch_degrees + turn.y).min(rig.max_pitch_degrees).max(rig.min_pitch_degrees);
        world.insert(id, rig);
    }
}

/// Places each rig's entity. One whose target was destroyed stays where it is.
pub(crate) fn follow(world: &mut World) {
    for id in world.walk::<CameraRig>() {
        let Some(mut rig) = world.get::<CameraRig>(id).copied() else { continue };
        let subject = rig.subject(world);
        let anchor = match subject {
            Some(subject) if subject == id || !world.is_alive(subject) => continue,
            Some(subject) => world.pose(subject).position,
            None => Vec3::ZERO,
        };
        let (pivot, rotation) = (anchor + Vec3::Y * rig.height, rig.rotation());
        let mut arm = rig.arm();
        if rig.mode.get() == RigMode::ThirdPerson {
            rig.fit_arm(world.state(), subject.unwrap_or(EntityId::NONE), pivot, arm);
            arm *= rig.arm_share;
        }
        world.insert(id, rig);
        world.set_pose(id, Transform { position: pivot + arm, rotation, scale: Vec3::ONE });
    }
}
