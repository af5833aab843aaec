//! Colliders, from `Collider`, `Geometry`, `Model` and the hierarchy into the scene. One that keeps
//! its body is changed in place, so that what it touches sees no end and new start of the contact.

use std::collections::BTreeSet;
use std::sync::Arc;

use rapier3d::prelude as rapier;
use rapier3d::prelude::{
    ActiveCollisionTypes, ActiveEvents, ActiveHooks, CoefficientCombineRule, ColliderHandle, Pose,
    RigidBodyHandle, SharedShape,
};
use serde::{Deserialize, Serialize};
use trefoil_core::prelude::*;
use trefoil_core::{Geometry, Model, ModelData};

use super::{Seen, out_of_reach};
use crate::query::{Owner, groups};
use crate::state::{is_in_reach, within};
use crate::{Collider, ColliderShape, Physics};

#[derive(Serialize, Deserialize)]
pub(crate) struct Placed {
    pub source: Source,
    /// `None` for a collider that was refused.
    pub handle: Option<ColliderHandle>,
    /// The geometry that it was made from, which the entity may have lost since.
    #[serde(skip)]
    pub surface: Option<Arc<ModelData>>,
}

/// Everything that a collider is made from.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) struct Source {
    pub entity: EntityId,
    pub settings: Seen<Collider>,
    /// The entity in its body's space, or with no body in the world's.
    pub placement: Seen<Transform>,
    /// The content hash of the geometry or the model that its shape is made from.
    pub model: Option<u64>,
    body: Option<(EntityId, RigidBodyHandle)>,
    is_character: bool,
}

impl Source {
    fn owner(&self) -> Owner {
        Owner {
            entity: self.entity,
            body: self.body.map_or(EntityId::NONE, |(id, _)| id),
            is_trigger: self.settings.trigger.get(),
            is_character: self.is_character,
        }
    }

    fn pose(&self) -> Pose {
        Pose::from_parts(self.placement.point(self.settings.offset), self.placement.rotation)
    }

    fn differs_only_in_pose(&self, other: &Self) -> bool {
        self.placement.scale == other.placement.scale
            && *self == Self { placement: self.placement, ..*other }
    }
}

impl Physics {
    pub(super) fn follow_collider(
        &mut self,
        world: &mut World,
        slot: u32,
        to_weigh: &mut BTreeSet<EntityId>,
    ) {
        let wanted = world.at_slot(slot).and_then(|id| self.wanted_collider(world, id));
        if self.mirror.colliders.get(&slot).map(|placed| &placed.source) == wanted.as_ref() {
            return;
        }
        let geometry = wanted.filter(|source| source.model.is_some());
        let geometry = geometry.and_then(|source| world.get::<Geometry>(source.entity));
        let surface = geometry.and_then(|geometry| self.shapes.surface(geometry, &world.arena));
        // An empty geometry is no fault, and a faulty one is reported as a geometry.
        let is_blank = geometry.is_some() && surface.is_none();

        let old = self.mirror.colliders.remove(&slot);
        let old = old.and_then(|placed| Some((placed.source, placed.handle?)));
        let bodies = old.iter().map(|(source, _)| source).chain(&wanted);
        to_weigh.extend(bodies.filter_map(|source| source.body).map(|(id, _)| id));

        let shape = wanted.filter(|_| !is_blank).and_then(|source| {
            let moved = old.filter(|(old, _)| old.differs_only_in_pose(&source));
            let shape =
                moved.map(|(_, handle)| self.scene.colliders[handle].shared_shape().clone());
            self.shape_for(world, &source, surface.as_deref(), shape)
                .map_err(|problem| report(world, &source, problem))
                .ok()
        });
        let mut kept = None;
        if let Some((old, handle)) = old {
            let same_role =
                wanted.is_some_and(|new| new.owner() == old.owner() && new.body == old.body);
            if same_role && shape.is_some() {
                kept = Some(handle);
            } else {
                self.scene.remove_collider(handle);
                self.contacts.note_removal(handle, old.owner());
            }
        }
        if let Some(source) = wanted {
            let is_new = old.is_none_or(|(old, _)| {
                (old.model, old.settings.shape.get()) != (source.model, source.settings.shape.get())
            });
            if is_new && shape.is_some() {
                warn_of_missing_parts(world, &source, surface.is_some());
            }
            let handle = shape.map(|shape| self.place(&source, shape, kept));
            self.mirror.colliders.insert(slot, Placed { source, handle, surface });
        }
    }

    fn wanted_collider(&self, world: &World, entity: EntityId) -> Option<Source> {
        let character = self.mirror.characters.get(&entity);
        let settings =
            character.copied().or_else(|| Some((*world.get::<Collider>(entity)?).into()))?;
        let (body, placement) = match character {
            Some(_) => (Some(entity), Transform::default()),
            None => self.mirror.locate(world, entity),
        };
        // A body that was refused takes its colliders with it.
        let body = match body {
            Some(id) => Some((id, self.mirror.body_of(id)?)),
            None => None,
        };
        let model = settings.shape.get().needs_model().then(|| hash_of(world, entity)).flatten();
        Some(Source {
            entity,
            settings,
            placement: placement.into(),
            model,
            body,
            is_character: character.is_some(),
        })
    }

    /// The shape for a source that the scene can hold: `unchanged` if there is one, or a new one.
    fn shape_for(
        &mut self,
        world: &World,
        source: &Source,
        surface: Option<&ModelData>,
        unchanged: Option<SharedShape>,
    ) -> Result<SharedShape, Diagnostic> {
        let pose = source.pose();
        if !(is_in_reach(pose.translation) && pose.rotation.is_finite()) {
            return Err(out_of_reach(world, source.entity));
        }
        if let Some(shape) = unchanged {
            return Ok(shape);
        }
        let model = surface.or_else(|| source.model.and_then(|_| model_of(world, source.entity)));
        let built = self.shapes.build(&source.settings, source.placement.scale, model);
        built.map_err(|fault| {
            fault.about(&format!("The collider of {}", world.label(source.entity)))
        })
    }

    /// Updates the collider `kept`, or makes one.
    fn place(
        &mut self,
        source: &Source,
        shape: SharedShape,
        kept: Option<ColliderHandle>,
    ) -> ColliderHandle {
        let handle = kept.unwrap_or_else(|| {
            let blank = blank(source, shape.clone());
            self.scene.insert_collider(blank, source.body.map(|(_, body)| body))
        });
        let collider = &mut self.scene.colliders[handle];
        if !Arc::ptr_eq(&collider.shared_shape().0, &shape.0) {
            collider.set_shape(shape);
        }
        match source.body {
            Some(_) => collider.set_position_wrt_parent(source.pose()),
            None => collider.set_position(source.pose()),
        }
        collider.set_friction(within(source.settings.friction, 0.0, 100.0));
        collider.set_restitution(within(source.settings.restitution, 0.0, 1.0));
        collider
            .set_collision_groups(groups(source.settings.layers, source.settings.collides_with));
        handle
    }
}

/// Blames the entity's place if that is out of reach, and otherwise its `Collider`.
fn report(world: &mut World, source: &Source, problem: Diagnostic) {
    if is_in_reach(source.placement.position) {
        world.report_on::<Collider>(source.entity, problem);
    } else {
        world.report_on::<Transform>(source.entity, problem);
    }
}

fn warn_of_missing_parts(world: &mut World, source: &Source, is_geometry: bool) {
    let has_none =
        || is_geometry || model_of(world, source.entity).is_some_and(|it| it.parts.is_empty());
    if source.settings.shape.get() == ColliderShape::Parts && has_none() {
        let cause = format!(
            "The collider of {} has no parts to be made from, so it is one hull.",
            world.label(source.entity)
        );
        let remedy = "Set \"collider\" to \"parts\" in the model's import settings, or give the model UCX_ meshes. A Geometry has no parts.";
        world.report_on::<Collider>(source.entity, Diagnostic::warning("T0451", cause, remedy));
    }
}

/// A collider with the properties that never change. Its body is weighed as a whole.
fn blank(source: &Source, shape: SharedShape) -> rapier::ColliderBuilder {
    let owner = source.owner();
    let pairs = if owner.is_trigger {
        ActiveCollisionTypes::all() - ActiveCollisionTypes::FIXED_FIXED
    } else {
        ActiveCollisionTypes::default()
    };
    // Nothing sticks to a character, or is held up by leaning on one.
    let (friction, hooks) = if owner.is_character {
        (CoefficientCombineRule::Min, ActiveHooks::MODIFY_SOLVER_CONTACTS)
    } else {
        (CoefficientCombineRule::Average, ActiveHooks::empty())
    };
    rapier::ColliderBuilder::new(shape)
        .position(source.pose())
        .density(0.0)
        .sensor(owner.is_trigger)
        .active_collision_types(pairs)
        .active_events(ActiveEvents::COLLISION_EVENTS)
        .active_hooks(hooks)
        .friction_combine_rule(friction)
        .restitution_combine_rule(CoefficientCombineRule::Max)
        .user_data(owner.pack())
}

/// A geometry comes first, so that it can be the simpler collider of a model.
fn hash_of(world: &World, id: EntityId) -> Option<u64> {
    let of_geometry = world.get::<Geometry>(id).map(|it| it.surface_hash(&world.arena));
    of_geometry.or_else(|| Some(model_of(world, id)?.hash))
}

fn model_of(world: &World, id: EntityId) -> Option<&ModelData> {
    world.models.get(world.arena.path(world.get::<Model>(id)?.asset))
}
