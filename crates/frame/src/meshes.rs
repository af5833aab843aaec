//! The meshes that a world uses. Their triangles and materials stay with the presenter: the framer
//! asks for each mesh once, and learns only its bounds and which clusters of which batches it is.

use std::collections::BTreeMap;

use bytemuck::{Pod, Zeroable};
use serde::{Serialize, Serializer};
use trefoil_core::prelude::*;

use crate::components::{Shape, ShapeKind};
use crate::volume::{Sphere, length};

/// Capsules and tori come in this many proportions for each doubling of their slenderness, so a
/// shape that is resized on every tick needs only so many meshes.
const STEPS_PER_DOUBLING: f32 = 8.0;
const MAX_SLENDERNESS: f32 = 64.0;

/// Names a mesh to the framer that asked for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct MeshId(pub u32);

/// What a mesh is.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum MeshSource {
    /// A cooked model.
    Model {
        /// Its path in the project.
        path: String,
    },
    /// A shape that fills the unit cube.
    Shape {
        /// Which one.
        kind: ShapeKind,
        /// Its length over its thickness once scaled, in eighths of a doubling. JSON has the ratio.
        #[serde(serialize_with = "as_ratio")]
        slenderness: u8,
    },
    /// A figure for a player who has no model.
    StandIn,
}

fn as_ratio<S: Serializer>(steps: &u8, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_f32((f32::from(*steps) / STEPS_PER_DOUBLING).exp2())
}

impl MeshSource {
    /// A shape's mesh, and the scale that gives it its size.
    pub(crate) fn of_shape(shape: &Shape) -> (Self, Vec3) {
        let kind = shape.kind.get();
        let diameter = 2.0 * shape.radius;
        let mut size = match kind {
            _ if shape.radius <= 0.0 => shape.size,
            ShapeKind::Sphere => Vec3::splat(diameter),
            _ => Vec3::new(diameter, shape.size.y, diameter),
        };
        if kind == ShapeKind::Plane {
            size.y = 1.0;
        }
        let ratio = match kind {
            ShapeKind::Capsule => size.y / size.x.max(size.z),
            // Any stouter, and the tube would pass through itself.
            ShapeKind::Torus => (size.x.min(size.z) / size.y).max(2.0),
            _ => 1.0,
        };
        let steps = ratio.clamp(1.0, MAX_SLENDERNESS).log2() * STEPS_PER_DOUBLING;
        (Self::Shape { kind, slenderness: steps.round() as u8 }, size)
    }
}

/// A mesh that the framer is waiting for. Nothing that uses it is drawn until it is defined.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct MeshRequest {
    /// The id to define.
    pub mesh: MeshId,
    /// What it is.
    pub source: MeshSource,
}

/// A box and a sphere with one centre, each of which encloses a mesh.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
pub struct Bounds {
    /// In the mesh's own space.
    pub centre: Vec3,
    /// Of the box.
    pub half_size: Vec3,
    /// Of the sphere.
    pub radius: f32,
}

impl Bounds {
    /// Encloses the mesh in one pose.
    pub(crate) fn sphere(&self, pose: &Transform) -> Sphere {
        let by_sphere = self.radius * pose.scale.abs().max_element();
        let by_box = length(self.half_size * pose.scale);
        Sphere { centre: pose.point(self.centre), radius: by_sphere.min(by_box) }
    }

    /// How far the mesh reaches from its own origin, however it is turned.
    pub(crate) fn reach(&self) -> f32 {
        length(self.centre) + self.radius
    }
}

/// Consecutive clusters of one mesh that belong to one batch.
#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
pub struct Run {
    /// An index into [`Frame::batches`](crate::Frame::batches).
    pub batch: u32,
    /// Of the first cluster.
    pub first_triangle: u32,
    /// How many there are.
    pub clusters: u32,
    /// The triangles in each.
    pub cluster_triangles: u32,
    /// Whether the batch is blended, and so is drawn from back to front.
    pub blended: Flag,
}

/// All that the framer knows of a mesh.
#[derive(Clone, Debug, Default)]
pub struct Mesh {
    /// For culling.
    pub bounds: Bounds,
    /// What the camera draws.
    pub view: Vec<Run>,
    /// What the sun draws.
    pub shadow: Vec<Run>,
}

/// Every mesh that has been used. Ids are never reused.
#[derive(Default)]
pub(crate) struct Meshes {
    ids: BTreeMap<MeshSource, MeshId>,
    definitions: Vec<Option<Mesh>>,
    pub wanted: Vec<MeshRequest>,
}

impl Meshes {
    /// Asks for the mesh if this is its first use.
    pub fn id(&mut self, source: MeshSource) -> MeshId {
        *self.ids.entry(source).or_insert_with_key(|source| {
            let mesh = MeshId(self.definitions.len() as u32);
            self.definitions.push(None);
            self.wanted.push(MeshRequest { mesh, source: source.clone() });
            mesh
        })
    }

    #[inline]
    pub fn get(&self, id: MeshId) -> Option<&Mesh> {
        self.definitions.get(id.0 as usize)?.as_ref()
    }

    /// An id that was never asked for is ignored.
    pub fn define(&mut self, id: MeshId, mesh: Mesh) {
        if let Some(definition) = self.definitions.get_mut(id.0 as usize) {
            *definition = Some(mesh);
        }
    }
}
