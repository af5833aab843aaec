//! Fits a pose to the world around it.

use trefoil_core::prelude::*;

use crate::Recipe;

pub(crate) fn install(_app: &mut App) {}

pub(crate) fn add_goals(_world: &World, _id: EntityId, _recipe: &mut Recipe) {}
