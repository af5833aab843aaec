//! Time groups in a scene that has one clock.
//!
//! A step is as long as the tick of the fastest dynamic body, so bodies that share a scale behave
//! exactly as at full speed, joints and all. A slower body among them has its velocity scaled by its
//! rate and its gravity by the square of that, which keeps it on the same arc.

use rapier3d::prelude::{
    IntegrationParameters, RigidBodyActivation, RigidBodyHandle, RigidBodyMassProps,
};
use trefoil_core::prelude::*;

use super::bodies::{Body, set_motion};
use crate::{BodyType, Physics, RigidBody};

/// A scale below this counts as frozen: a velocity that was divided by it would be mostly noise.
const LEAST_SCALE: f32 = 1.0e-3;
/// In a shorter step than this many ticks, a kinematic body at full speed would seem a bullet.
const LEAST_PACE: f32 = 0.02;

impl Physics {
    /// Gives each body its rate, and says how many ticks long the next step is.
    pub(crate) fn follow_time(&mut self, world: &World) -> f32 {
        let last = self.mirror.pace;
        let pace = if last.is_none() && world.time_is_even() { 1.0 } else { self.set_rates(world) };
        self.mirror.pace = (!world.time_is_even()).then_some(pace);

        let (usual, parameters) =
            (IntegrationParameters::default(), &mut self.scene.integration_parameters);
        // The impulses of a longer step would throw a stack apart.
        parameters.warmstart_coefficient =
            usual.warmstart_coefficient * (pace / last.unwrap_or(1.0)).min(1.0);
        parameters.num_solver_iterations = usual.num_solver_iterations * pace.ceil() as usize;
        pace
    }

    /// How a dynamic body gives way to a push. A frozen one keeps the push for when it goes on.
    pub(crate) fn unfrozen_mass(
        &self,
        handle: RigidBodyHandle,
        settings: &RigidBody,
    ) -> RigidBodyMassProps {
        let body = &self.scene.bodies[handle];
        let slot = EntityId(body.user_data as u32).slot();
        if self.mirror.bodies.get(&slot).is_none_or(|body| body.rate > 0.0) {
            return body.mass_properties().clone();
        }
        let mut thawed = body.clone();
        set_motion(&mut thawed, settings, 1.0, false);
        thawed.mass_properties().clone()
    }

    fn set_rates(&mut self, world: &World) -> f32 {
        let scale_of = |body: &Body| {
            let is_dynamic = body.settings.r#type.get() == BodyType::Dynamic;
            let scale = is_dynamic.then(|| world.scale_of(body.entity) as f32);
            scale.map(|scale| if scale < LEAST_SCALE { 0.0 } else { scale })
        };
        let fastest = self.mirror.bodies.values().filter_map(scale_of).fold(0.0, f32::max);
        // With every dynamic body frozen, the step still has kinematic ones to move.
        let pace = if fastest > 0.0 { fastest.max(LEAST_PACE) } else { 1.0 };
        for body in self.mirror.bodies.values_mut() {
            let rate = scale_of(body).map_or(1.0, |scale| scale / pace);
            if rate != std::mem::replace(&mut body.rate, rate) {
                let target = &mut self.scene.bodies[body.handle];
                set_motion(target, &body.settings, rate, false);
                set_drowsiness(target.activation_mut(), rate);
            }
        }
        pace
    }
}

/// Keeps a slowed body from falling asleep at the top of its arc, and a frozen one anywhere.
fn set_drowsiness(activation: &mut RigidBodyActivation, rate: f32) {
    let usual = RigidBodyActivation::active();
    activation.normalized_linear_threshold = usual.normalized_linear_threshold * rate;
    activation.time_until_sleep = usual.time_until_sleep / rate.max(LEAST_SCALE);
    activation.time_since_can_sleep =
        if activation.sleeping { activation.time_until_sleep } else { 0.0 };
}
