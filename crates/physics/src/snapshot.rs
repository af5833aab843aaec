//! Saves and restores the scene whole, contacts and warm starts included, but for hulls and
//! meshes: Parry would write each once for every collider, so the snapshot holds the content hash
//! of the model and the shape is built again. It holds each geometry's surface once, since a script
//! may have changed the arrays since the step.

use std::collections::BTreeMap;

use rapier3d::prelude::{
    BroadPhaseBvh, ColliderSet, CollisionPipeline, ImpulseJointSet, IslandManager, NarrowPhase,
    RigidBodySet, SharedShape,
};
use trefoil_core::ModelData;
use trefoil_core::prelude::*;

use crate::Physics;
use crate::mirror::Mirror;

/// What [`Physics::save`] writes, in its order. The rest of Rapier's world is constant, empty or
/// scratch space.
type Saved = (
    Mirror,
    Vec3,
    IslandManager,
    BroadPhaseBvh,
    NarrowPhase,
    RigidBodySet,
    ColliderSet,
    ImpulseJointSet,
    Vec<ModelData>,
);

impl State for Physics {
    fn name(&self) -> &'static str {
        "physics"
    }

    /// Poses and velocities are hashed as components. The counts show a scene that has come to
    /// differ from them before anything moves differently.
    fn hash(&self) -> u64 {
        let counts =
            [self.scene.bodies.len(), self.scene.colliders.len(), self.scene.impulse_joints.len()];
        counts
            .iter()
            .fold(&mut Digest::default(), |digest, &count| digest.add(count as u64))
            .finish()
    }

    fn save(&self) -> Vec<u8> {
        if cfg!(feature = "play-only") {
            return Vec::new();
        }
        let scene = &self.scene;
        let mut colliders = scene.colliders.clone();
        let stand_in = SharedShape::ball(0.0);
        for placed in self.mirror.colliders.values().filter(|placed| placed.source.model.is_some())
        {
            if let Some(handle) = placed.handle {
                colliders[handle].set_shape(stand_in.clone());
            }
        }
        let surfaces = self.mirror.colliders.values().filter_map(|it| it.surface.as_deref());
        let surfaces: BTreeMap<_, _> = surfaces.map(|surface| (surface.hash, surface)).collect();
        let saved = (
            &self.mirror,
            scene.gravity,
            &scene.islands,
            &scene.broad_phase,
            &scene.narrow_phase,
            &scene.bodies,
            &colliders,
            &scene.impulse_joints,
            Vec::from_iter(surfaces.into_values()),
        );
        postcard::to_allocvec(&saved).expect("every length is known")
    }

    fn restore(&mut self, bytes: &[u8], world: &World) -> Result<(), Diagnostic> {
        let refuse = |cause: &str| {
            Diagnostic::error("T0507", cause, "Restore it into the game that it was taken from.")
        };
        let damaged = || refuse("The physics in the snapshot is damaged.");
        if cfg!(feature = "play-only") {
            return Err(damaged());
        }
        let scene = &mut self.scene;
        let surfaces;
        (
            self.mirror,
            scene.gravity,
            scene.islands,
            scene.broad_phase,
            scene.narrow_phase,
            scene.bodies,
            scene.colliders,
            scene.impulse_joints,
            surfaces,
        ) = postcard::from_bytes::<Saved>(bytes).map_err(|_| damaged())?;

        let models: BTreeMap<_, _> =
            world.models.values().map(|model| (model.hash, model)).collect();
        let surfaces: BTreeMap<_, _> =
            surfaces.into_iter().map(|it: ModelData| (it.hash, self.shapes.share(it))).collect();
        for placed in self.mirror.colliders.values_mut() {
            let source = &placed.source;
            placed.surface = source.model.and_then(|hash| surfaces.get(&hash)).cloned();
            let (Some(hash), Some(handle)) = (source.model, placed.handle) else { continue };
            let model =
                placed.surface.as_deref().or(models.get(&hash).copied()).ok_or_else(|| {
                    refuse(&format!(
                        "The model of {} has changed since the snapshot.",
                        world.label(source.entity)
                    ))
                })?;
            let shape = self.shapes.build(&source.settings, source.placement.scale, Some(model));
            scene
                .colliders
                .get_mut(handle)
                .ok_or_else(damaged)?
                .set_shape(shape.map_err(|_| damaged())?);
        }
        self.forget_shape_changes();
        Ok(())
    }

    fn shift_origin(&mut self, offset: Vec3, world: &mut World) {
        self.shift(offset, world);
    }

    /// The first query of a level sees that level, as that of a game does.
    fn level_ended(&mut self, _: &mut World) {
        self.mirror.has_stepped = false;
    }
}

impl Physics {
    /// Putting a shape back marks its collider as changed, and the next step would wake and
    /// recompute whatever touches it. Only a pipeline can clear the marks, so one is run against
    /// copies of everything else, which are then thrown away.
    fn forget_shape_changes(&mut self) {
        let scene = &mut self.scene;
        CollisionPipeline::new().step(
            scene.integration_parameters.prediction_distance(),
            &mut scene.islands.clone(),
            &mut scene.broad_phase.clone(),
            &mut scene.narrow_phase.clone(),
            &mut scene.bodies.clone(),
            &mut scene.colliders,
            &(),
            &(),
        );
    }
}
