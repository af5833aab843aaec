//! Fits a collider to what an entity draws. Sizes are in the entity's own space, since its scale
//! applies to both.

use std::iter::once;

use serde_json::{Value, json};
use trefoil_core::prelude::*;
use trefoil_core::{Geometry, Model, number};
use trefoil_frame::{Shape, ShapeKind};
use trefoil_physics::{BodyType, Collider, ColliderShape, RigidBody};

/// The depth of the box under something flat, which is thick enough to stop a fast body (m).
const SLAB: f32 = 0.1;

/// The bounds of what an entity draws, and the shape of collider that suits it.
struct Outline {
    size: Vec3,
    centre: Vec3,
    shape: ColliderShape,
}

/// The shape and the measures of a new `Collider`, unless the entity draws nothing.
pub fn fit_collider(world: &World, id: EntityId) -> Option<Value> {
    outline(world, id).map(measures)
}

/// The same for the entity's own `Collider`, which keeps its shape.
pub fn refit_collider(world: &World, id: EntityId) -> Option<Value> {
    let shape = world.get::<Collider>(id)?.shape.get();
    Some(measures(Outline { shape, ..outline(world, id)? }))
}

fn outline(world: &World, id: EntityId) -> Option<Outline> {
    // In the order in which physics looks for the source of a hull.
    let surface = world.get::<Geometry>(id).and_then(|it| it.surface(&world.arena).ok());
    let model = || world.models.get(world.arena.path(world.get::<Model>(id)?.asset));
    let Some(data) = surface.as_ref().filter(|it| !it.vertices.is_empty()).or_else(model) else {
        return world.get(id).map(outline_of_shape);
    };
    let body = once(id).chain(world.ancestors(id)).find_map(|it| world.get::<RigidBody>(it));
    let shape = match body.map(|it| it.r#type.get()) {
        _ if !data.parts.is_empty() => ColliderShape::Parts,
        _ if data.triangles.is_empty() => ColliderShape::Box,
        Some(BodyType::Dynamic) => ColliderShape::Hull,
        _ => ColliderShape::Mesh,
    };
    Some(Outline { size: data.max - data.min, centre: data.min.midpoint(data.max), shape })
}

fn outline_of_shape(drawn: &Shape) -> Outline {
    let mut size = drawn.extent();
    let shape = match drawn.kind.get() {
        ShapeKind::Box => ColliderShape::Box,
        ShapeKind::Plane => {
            size.y = 0.0;
            ColliderShape::Box
        }
        ShapeKind::Sphere => ColliderShape::Sphere,
        ShapeKind::Capsule => ColliderShape::Capsule,
        ShapeKind::Cylinder | ShapeKind::Cone | ShapeKind::Torus => ColliderShape::Cylinder,
    };
    Outline { size, centre: Vec3::ZERO, shape }
}

/// Measures that the shape ignores have their defaults, so that the file leaves them out.
fn measures(Outline { mut size, mut centre, shape }: Outline) -> Value {
    if size.y <= 0.0 {
        (size.y, centre.y) = (SLAB, centre.y - SLAB / 2.0);
    }
    let plain = Collider { shape: shape.into(), ..Collider::default() };
    let fitted = match shape {
        ColliderShape::Box => Collider { size, offset: centre, ..plain },
        ColliderShape::Sphere => {
            Collider { radius: size.max_element() / 2.0, offset: centre, ..plain }
        }
        ColliderShape::Capsule | ColliderShape::Cylinder => {
            Collider { radius: size.x.max(size.z) / 2.0, height: size.y, offset: centre, ..plain }
        }
        ColliderShape::Hull | ColliderShape::Mesh | ColliderShape::Parts => plain,
    };
    // A tenth of a millimetre hides the rounding errors of an import.
    let tidy = |metres: f32| number(((f64::from(metres) * 1e4).round() / 1e4) as f32);
    json!({
        "shape": format!("{shape:?}").to_lowercase(),
        "size": fitted.size.to_array().map(tidy),
        "radius": tidy(fitted.radius),
        "height": tidy(fitted.height),
        "offset": fitted.offset.to_array().map(tidy),
    })
}
