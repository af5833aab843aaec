//! What an entity looks like: its mesh and finish, and the `Appearance` that it has or inherits.

use std::iter::once;

use trefoil_core::Geometry;
use trefoil_core::prelude::*;

use crate::components::{Appearance, Shape, linear};
use crate::frame::Look;
use crate::meshes::{MeshSource, model_path};

/// Far beyond white, and small enough that a sum of glows stays finite.
const MAX_GLOW: f32 = 1.0e4;

/// The `Appearance`s of an entity and its ancestors, as one.
pub(super) struct Inherited {
    pub tint: Vec3,
    pub glow: Vec3,
    /// Zero for a hidden entity too.
    pub opacity: f32,
    /// The slot of the highest of them that is see-through. All below it make one figure.
    pub figure: u32,
    pub casts_shadow: bool,
}

impl Inherited {
    pub fn by(world: &World, id: EntityId) -> Self {
        let (tint, glow) = (Vec3::ONE, Vec3::ZERO);
        let mut all = Self { tint, glow, opacity: 1.0, figure: id.slot(), casts_shadow: true };
        for id in once(id).chain(world.ancestors(id)) {
            let Some(own) = world.get::<Appearance>(id) else { continue };
            all.tint *= linear(own.tint);
            all.glow += linear(own.emissive) * up_to(own.emissive_intensity, MAX_GLOW);
            all.casts_shadow &= own.cast_shadow.get();
            let opacity = if own.visible.get() { up_to(own.opacity, 1.0) } else { 0.0 };
            if opacity < 1.0 {
                all.opacity *= opacity;
                all.figure = id.slot();
            }
        }
        all
    }
}

/// `value` within `0..=most`, and zero for a NaN.
fn up_to(value: f32, most: f32) -> f32 {
    if value > 0.0 { value.min(most) } else { 0.0 }
}

/// An entity's mesh, the scale that gives it its size, and its look before any `Appearance`.
pub(super) fn describe(
    world: &World,
    id: EntityId,
    is_stand_in: bool,
) -> Option<(MeshSource, Vec3, Look)> {
    let as_made = Look { emission: Vec3::ZERO, roughness: 1.0, tint: Vec3::ONE, metalness: 1.0 };
    let path = model_path(world, id);
    if !path.is_empty() {
        return Some((MeshSource::Model { path: path.to_owned() }, Vec3::ONE, as_made));
    }
    if let Some(geometry) = world.get::<Geometry>(id) {
        let Geometry { color, roughness, metalness, .. } = *geometry;
        let look = Look { tint: linear(color), roughness, metalness, ..as_made };
        return Some((MeshSource::of_geometry(geometry, &world.arena), Vec3::ONE, look));
    }
    let Some(shape) = world.get::<Shape>(id) else {
        return is_stand_in.then_some((MeshSource::StandIn, Vec3::ONE, as_made));
    };
    let (source, size) = MeshSource::of_shape(shape);
    let look = Look {
        emission: linear(shape.emissive) * shape.emissive_intensity,
        roughness: shape.roughness,
        tint: linear(shape.color),
        metalness: shape.metalness,
    };
    Some((source, size, look))
}
