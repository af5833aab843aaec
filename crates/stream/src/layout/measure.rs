//! Where the entities of a level are, how far they reach, and what they would cost to load.

use std::collections::BTreeMap;

use trefoil_core::prelude::*;
use trefoil_core::{Blueprint, Geometry, Model};
use trefoil_frame::{Room, Shape};
use trefoil_physics::{BodyType, Collider, ColliderShape, RigidBody};

use super::read;
use crate::cost;

/// No place is farther out than this, so that every sum of places is finite (m).
pub(super) const FARTHEST: f32 = 1.0e8;

/// What is worth unloading. A marker, a room or a script's own record costs nothing where it is.
pub(crate) const SUBSTANTIAL: [&str; 9] = [
    "Model",
    "Shape",
    "Geometry",
    "Sprite",
    "WorldText",
    "PointLight",
    "SpotLight",
    "Collider",
    "CharacterController",
];
/// What the whole level needs, wherever it is.
pub(crate) const ESSENTIAL: [&str; 8] = [
    "PlayerInput",
    "StreamSource",
    "Camera",
    "CameraRig",
    "Sun",
    "Environment",
    "Partition",
    "Sublevel",
];

/// The hierarchy of some blueprints, by their indices.
pub(super) struct Tree {
    pub by_id: BTreeMap<String, usize>,
    pub roots: Vec<usize>,
    pub children: Vec<Vec<usize>>,
    /// In the world.
    pub poses: Vec<Transform>,
}

impl Tree {
    pub fn new(world: &mut World, blueprints: &[Blueprint]) -> Self {
        let by_id: BTreeMap<_, usize> =
            blueprints.iter().map(|it| it.id.clone()).zip(0..).collect();
        let (mut roots, mut children) = (Vec::new(), vec![Vec::new(); blueprints.len()]);
        for (index, blueprint) in blueprints.iter().enumerate() {
            match blueprint.parent.as_ref().and_then(|id| by_id.get(id)) {
                Some(&parent) => children[parent].push(index),
                None => roots.push(index),
            }
        }
        let local = |it| read::<Transform>(world, it).unwrap_or_default().normalized();
        let poses = blueprints.iter().map(local).collect();
        let mut tree = Self { by_id, roots, children, poses };
        for parent in tree.below(&tree.roots) {
            for &child in &tree.children[parent] {
                tree.poses[child] = tree.poses[parent].then(&tree.poses[child]);
            }
        }
        tree
    }

    /// Some entities and all their descendants, parents first.
    pub fn below(&self, tops: &[usize]) -> Vec<usize> {
        let (mut found, mut next) = (tops.to_vec(), 0);
        while let Some(&parent) = found.get(next) {
            found.extend(&self.children[parent]);
            next += 1;
        }
        found
    }
}

/// What is known of one entity, or of several together.
#[derive(Clone, Copy)]
pub(super) struct Measure {
    pub min: Vec3,
    pub max: Vec3,
    pub cost: u32,
    pub is_substantial: bool,
    pub is_essential: bool,
    pub is_pinned: bool,
    pub is_solid: bool,
    /// Whether it falls when its ground is taken away.
    pub moves: bool,
}

impl Measure {
    pub fn of(world: &mut World, blueprint: &Blueprint, pose: &Transform) -> Self {
        let has = |name: &str| blueprint.components.contains_key(name);
        let is_dynamic = |body: RigidBody| body.r#type.get() == BodyType::Dynamic;
        let mut measure = Self {
            min: bounded(pose.position),
            max: bounded(pose.position),
            cost: cost::ENTITY + if has("Animator") { cost::ANIMATOR } else { 0 },
            is_substantial: SUBSTANTIAL.into_iter().any(has),
            is_essential: ESSENTIAL.into_iter().any(has),
            is_pinned: has("AlwaysLoaded"),
            is_solid: has("Collider") || has("Sublevel"),
            moves: has("CharacterController") || read(world, blueprint).is_some_and(is_dynamic),
        };
        let shape = read::<Shape>(world, blueprint).map(|it| it.extent());
        for size in shape.into_iter().chain(read::<Room>(world, blueprint).map(|it| it.size)) {
            measure.cover(pose, -size / 2.0, size / 2.0);
        }
        let mut triangles = 0;
        let model = read::<Model>(world, blueprint);
        if let Some(model) = model.and_then(|it| world.models.get(world.arena.path(it.asset))) {
            measure.cover(pose, model.min, model.max);
            triangles = model.triangles.len() as u32;
        }
        let geometry = read::<Geometry>(world, blueprint);
        if let Some(surface) = geometry.and_then(|it| it.surface(&world.arena).ok()) {
            surface.vertices.iter().for_each(|&vertex| measure.reach(pose.point(vertex)));
            triangles = surface.triangles.len() as u32;
            measure.cost += triangles * cost::GEOMETRY_TRIANGLE;
        }
        if let Some(collider) = read::<Collider>(world, blueprint) {
            let Collider { size, radius, height, offset, .. } = collider;
            let (half, built) = match collider.shape.get() {
                ColliderShape::Box => (size / 2.0, 0),
                ColliderShape::Sphere => (Vec3::splat(radius), 0),
                ColliderShape::Capsule | ColliderShape::Cylinder => {
                    (Vec3::new(radius, height / 2.0, radius), 0)
                }
                _ => (Vec3::ZERO, triangles),
            };
            measure.cover(pose, offset - half, offset + half);
            measure.cost += cost::COLLIDER + built / cost::COLLIDER_TRIANGLES_PER_UNIT;
        }
        measure
    }

    pub fn and(self, other: Self) -> Self {
        Self {
            min: self.min.min(other.min),
            max: self.max.max(other.max),
            cost: self.cost.saturating_add(other.cost),
            is_substantial: self.is_substantial || other.is_substantial,
            is_essential: self.is_essential || other.is_essential,
            is_pinned: self.is_pinned || other.is_pinned,
            is_solid: self.is_solid || other.is_solid,
            moves: self.moves || other.moves,
        }
    }

    /// Its greater extent along the ground.
    pub fn width(&self) -> f32 {
        (self.max.x - self.min.x).max(self.max.z - self.min.z)
    }

    fn cover(&mut self, pose: &Transform, min: Vec3, max: Vec3) {
        for corner in 0..8 {
            let pick = |axis: usize| if corner >> axis & 1 == 0 { min[axis] } else { max[axis] };
            self.reach(pose.point(Vec3::new(pick(0), pick(1), pick(2))));
        }
    }

    fn reach(&mut self, point: Vec3) {
        (self.min, self.max) = (self.min.min(bounded(point)), self.max.max(bounded(point)));
    }
}

/// Scales multiply, so a sound file can come to a place that is not finite. Zero gets one sign.
pub(super) fn bounded(point: Vec3) -> Vec3 {
    point.map(|it| if it.is_nan() { 0.0 } else { it.clamp(-FARTHEST, FARTHEST) + 0.0 })
}
