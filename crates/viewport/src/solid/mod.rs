//! The space that one drawn entity takes up. An animated model is known only in its stored pose.

mod extent;
mod shapes;

use std::borrow::Cow;

use trefoil_core::prelude::*;
use trefoil_core::{Geometry, Model, ModelData};
use trefoil_frame::{Facing, MeshSource, Shape, ShapeKind, Sprite, TextAlign, WorldText, is_shown};

pub(crate) use self::extent::Extent;
use crate::lens::{Lens, Ray};

/// The figure that stands in for a player, in metres.
const STAND_IN: Vec3 = Vec3::new(0.7, 1.8, 0.7);

pub(crate) struct Solid<'w> {
    pub id: EntityId,
    pose: Transform,
    /// Before `pose`.
    extent: Extent,
    filling: Filling<'w>,
    /// Of a sphere that holds it.
    centre: Vec3,
    radius: f32,
}

enum Filling<'w> {
    Mesh(Cow<'w, ModelData>),
    /// A shape stretched over the extent, and its size before any scale.
    Shape(ShapeKind, Vec3),
    /// A sprite or a text, which can be clicked but not stood on.
    Card,
}

/// Where a ray meets a solid.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Hit {
    pub id: EntityId,
    pub distance: f32,
    /// A unit vector, on the side that the ray comes from.
    pub normal: Vec3,
    /// Whether it met the front of a triangle. A back is seldom drawn.
    pub is_front: bool,
}

/// The model of an entity that has one. It is `Some(None)` until the model has been cooked.
pub(crate) fn model(world: &World, id: EntityId) -> Option<Option<&ModelData>> {
    let path = world.arena.path(world.get::<Model>(id)?.asset);
    (!path.is_empty()).then(|| world.models.get(path))
}

/// Whether an entity has a component that draws, hidden or not.
pub(crate) fn draws(world: &World, id: EntityId) -> bool {
    model(world, id).is_some()
        || world.has::<Shape>(id)
        || world.has::<Geometry>(id)
        || world.has::<Sprite>(id)
        || world.has::<WorldText>(id)
}

impl<'w> Solid<'w> {
    /// `None` if nothing is drawn for the entity. `view` is the camera's rotation, which cards follow.
    pub fn of(world: &'w World, id: EntityId, view: Quat, is_stand_in: bool) -> Option<Self> {
        let meshed = |mesh: Cow<'w, ModelData>| match mesh.triangles.is_empty() {
            true => {
                (Extent { min: mesh.min, max: mesh.max }, Filling::Shape(ShapeKind::Box, Vec3::ONE))
            }
            false => (Extent { min: mesh.min, max: mesh.max }, Filling::Mesh(mesh)),
        };
        let shaped = |kind, centre, size: Vec3| {
            let depth = if kind == ShapeKind::Plane { 0.0 } else { size.y };
            (Extent::around(centre, size.with_y(depth)), Filling::Shape(kind, size))
        };
        let mut facing = Facing::Entity;
        let (extent, filling) = if let Some(model) = model(world, id) {
            let placeholder = || shaped(ShapeKind::Box, Vec3::ZERO, Vec3::ONE);
            model.map_or_else(placeholder, |model| meshed(Cow::Borrowed(model)))
        } else if let Some(geometry) = world.get::<Geometry>(id) {
            meshed(Cow::Owned(geometry.surface(&world.arena).ok()?))
        } else if let Some(shape) = world.get::<Shape>(id) {
            shaped(shape.kind.get(), Vec3::ZERO, MeshSource::of_shape(shape).1)
        } else if let Some(sprite) = world.get::<Sprite>(id) {
            facing = sprite.facing.get();
            let centre = sprite.size * (0.5 - sprite.pivot);
            (Extent::around(centre.extend(0.0), sprite.size.extend(0.0)), Filling::Card)
        } else if let Some(text) = world.get::<WorldText>(id) {
            facing = text.facing.get();
            (lettered(world, text)?, Filling::Card)
        } else if is_stand_in {
            shaped(ShapeKind::Capsule, Vec3::Y * STAND_IN.y / 2.0, STAND_IN)
        } else {
            return None;
        };
        let mut pose = world.pose(id);
        pose.rotation = match facing {
            Facing::Entity => pose.rotation,
            Facing::Camera => view,
            Facing::Upright => Quat::from_rotation_arc(Vec3::X, view * Vec3::X),
        };
        // Glam's own length goes through libm, whose square root on wasm is a slow loop.
        let radius = (extent.size() * pose.scale).length_squared().sqrt() / 2.0;
        let solid = Self { id, pose, extent, filling, centre: pose.point(extent.centre()), radius };
        (radius.is_normal() && solid.centre.is_finite() && is_shown(world, id)).then_some(solid)
    }

    pub fn is_card(&self) -> bool {
        matches!(self.filling, Filling::Card)
    }

    pub fn may_be_seen(&self, lens: &Lens) -> bool {
        lens.sees(self.centre, self.radius)
    }

    /// The corners of its own box, in the world.
    pub fn corners(&self) -> [Vec3; 8] {
        self.extent.corners().map(|corner| self.pose.point(corner))
    }

    /// The least box along the world's axes that holds its vertices.
    pub fn tight_extent(&self) -> Option<Extent> {
        let (mesh, pose) = self.mesh();
        Extent::of(mesh.vertices.iter().map(|&vertex| pose.point(vertex)))
    }

    /// The least distance at which a ray could meet it, if it could. The ray is `girth` metres thick
    /// on every side.
    pub fn approach(&self, ray: &Ray, girth: f32) -> Option<f32> {
        let offset = self.centre - ray.origin;
        let along = offset.dot(ray.direction);
        let reach = self.radius + girth;
        let is_near = (offset - ray.direction * along).length_squared() <= reach * reach;
        (is_near && along > -self.radius).then_some(along - self.radius)
    }

    /// The nearest front that a ray meets, or else the nearest back.
    pub fn hit(&self, ray: &Ray) -> Option<Hit> {
        let (origin, step) = local(&self.pose, ray);
        if !self.extent.is_met(origin, step) {
            return None;
        }
        let (mesh, pose) = self.mesh();
        let (origin, step) = local(&pose, ray);
        let hits = mesh.triangles.iter().filter_map(|triangle| {
            let [a, b, c] = triangle.map(|at| mesh.vertices.get(at as usize).copied());
            cross([a?, b?, c?], origin, step)
        });
        let rank = |&(distance, normal): &(f32, Vec3)| (normal.dot(step) > 0.0, distance.to_bits());
        let (distance, normal) = hits.min_by_key(rank)?;
        let is_front = normal.dot(step) < 0.0;
        let outward = pose.rotation * (normal / thick(pose.scale)).normalize_or(Vec3::Y);
        let normal = if is_front { outward } else { -outward };
        Some(Hit { id: self.id, distance, normal, is_front: is_front || self.is_card() })
    }

    fn mesh(&self) -> (Cow<'_, ModelData>, Transform) {
        let (kind, size) = match &self.filling {
            Filling::Mesh(mesh) => return (Cow::Borrowed(mesh), self.pose),
            Filling::Shape(kind, size) => (*kind, *size),
            Filling::Card => (ShapeKind::Box, Vec3::ONE),
        };
        let scale = self.pose.scale * self.extent.size();
        (
            Cow::Owned(shapes::mesh(kind, size)),
            Transform { position: self.centre, scale, ..self.pose },
        )
    }
}

/// Only a browser can measure letters. Few are wider than this on average.
fn lettered(world: &World, text: &WorldText) -> Option<Extent> {
    let lines = world.arena.text(text.text).lines();
    let width = 0.6 * lines.clone().map(|line| line.chars().count()).max()? as f32;
    let size = Vec3::new(width, 1.2 * lines.count() as f32, 0.0) * text.size;
    let shift = match text.align.get() {
        TextAlign::Left => 0.5,
        TextAlign::Center => 0.0,
        TextAlign::Right => -0.5,
    };
    Some(Extent::around(Vec3::X * size.x * shift, size))
}

/// A scale that can be divided by.
fn thick(scale: Vec3) -> Vec3 {
    scale.abs().max(Vec3::splat(1.0e-4)).copysign(scale)
}

/// A ray's origin, and its step for each metre, in the space of a pose.
fn local(pose: &Transform, ray: &Ray) -> (Vec3, Vec3) {
    let (unturn, scale) = (pose.rotation.conjugate(), thick(pose.scale));
    (unturn * (ray.origin - pose.position) / scale, unturn * ray.direction / scale)
}

/// The steps after which a half-line crosses a triangle, and the triangle's normal.
fn cross([a, b, c]: [Vec3; 3], origin: Vec3, step: Vec3) -> Option<(f32, Vec3)> {
    /// Keeps a ray from slipping between two triangles.
    const SLACK: f32 = 1.0e-5;
    let (normal, offset) = ((b - a).cross(c - a), origin - a);
    let (scale, lever) = (-1.0 / normal.dot(step), offset.cross(step));
    let (u, v) = ((c - a).dot(lever) * scale, (a - b).dot(lever) * scale);
    let distance = offset.dot(normal) * scale;
    let is_within = u >= -SLACK && v >= -SLACK && u + v <= 1.0 + SLACK;
    (is_within && distance >= 0.0 && distance.is_finite()).then_some((distance + 0.0, normal))
}
