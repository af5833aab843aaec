//! The meshes that a world uses. Their triangles and materials stay with the presenter: the framer
//! asks for each mesh once, and learns only its bounds and which clusters of which batches it is.

mod geometry;
mod levels;
mod store;

use bytemuck::{Pod, Zeroable};
use serde::{Serialize, Serializer};
use trefoil_core::glam::Mat3;
use trefoil_core::prelude::*;
use trefoil_core::{Arena, Geometry, Model};

pub(crate) use geometry::check_geometries;
pub use geometry::{Baked, Vertex};
pub(crate) use levels::{Detail, Gauge, Levels};
pub(crate) use store::Meshes;

use crate::components::{Shape, ShapeKind};
use crate::volume::{Extent, Sphere, length};

/// Capsules and tori come in this many proportions for each doubling of their slenderness, so a
/// shape that is resized on every tick needs only so many meshes.
const STEPS_PER_DOUBLING: f32 = 8.0;
const MAX_SLENDERNESS: f32 = 64.0;

/// Set in a cluster's `first_triangle`, it makes the cluster write depth and no colour.
pub const DEPTH_ONLY: u32 = 1 << 30;
/// From this bit up, a cluster's `first_triangle` has how see-through it is, in [`VEIL_STEPS`].
pub const VEIL_SHIFT: u32 = 22;
/// The veil of a cluster that is not seen at all.
pub const VEIL_STEPS: u32 = 63;
/// The triangles in each cluster of a faded batch. With one size, a material's faded things are one
/// draw, in which they can be sorted. Every other size is a multiple of it.
pub const FADED_CLUSTER_TRIANGLES: u32 = 16;

/// Names a mesh to the framer that asked for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct MeshId(pub u32);

/// What a mesh is.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum MeshSource {
    /// A cooked model, in the pose that its file stores.
    Model {
        /// Its path in the project.
        path: String,
    },
    /// A cooked model whose vertices follow a block of [`Frame::palettes`](crate::Frame::palettes).
    /// Its bounds are those of its stored pose.
    Rigged {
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
    /// The arrays of a `Geometry`, which [`Baked::of`] reads from any entity that has them.
    #[serde(rename_all = "camelCase")]
    Geometry {
        /// Its [`Geometry::mesh_hash`]. JSON has none.
        #[serde(skip)]
        hash: u64,
        /// Whether the backs of its triangles are drawn.
        double_sided: bool,
    },
    /// A figure for a player who has no model.
    StandIn,
}

/// Empty if the entity has no model to draw.
pub(crate) fn model_path(world: &World, id: EntityId) -> &str {
    world.get::<Model>(id).map_or("", |model| world.arena.path(model.asset))
}

fn as_ratio<S: Serializer>(steps: &u8, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_f32((f32::from(*steps) / STEPS_PER_DOUBLING).exp2())
}

impl MeshSource {
    /// A geometry's mesh. Equal arrays give equal sources.
    pub fn of_geometry(geometry: &Geometry, arena: &Arena) -> Self {
        Self::Geometry {
            hash: geometry.mesh_hash(arena),
            double_sided: geometry.double_sided.get(),
        }
    }

    /// A shape's mesh, and the scale that gives it its size.
    pub fn of_shape(shape: &Shape) -> (Self, Vec3) {
        let kind = shape.kind.get();
        let mut size = shape.extent();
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

/// What the framer asks of the presenter, which must do these things in order.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum MeshRequest {
    /// Nothing that uses this mesh is drawn until it is defined.
    Define {
        /// The id to define.
        mesh: MeshId,
        /// What it is.
        source: MeshSource,
    },
    /// No entity has this geometry any more.
    Release {
        /// An id that may be given to another mesh next.
        mesh: MeshId,
    },
    /// A framer's first request: whatever geometries an earlier framer asked for can go.
    ReleaseAll,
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

    /// Encloses the mesh in one pose, more tightly.
    pub(crate) fn extent(&self, pose: &Transform) -> Extent {
        let halves =
            Mat3::from_quat(pose.rotation) * Mat3::from_diagonal(self.half_size * pose.scale);
        Extent { centre: pose.point(self.centre), halves }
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
    /// An index into a pass's [`Batches`](crate::Batches).
    pub batch: u32,
    /// The batch that takes its place while the opacity is below one.
    pub faded_batch: u32,
    /// Of the first cluster.
    pub first_triangle: u32,
    /// How many there are.
    pub clusters: u32,
    /// The triangles in each.
    pub cluster_triangles: u32,
    /// Whether the batch is blended, and so is drawn from back to front.
    pub blended: Flag,
    /// Whether its material cuts holes in it.
    pub cut_out: Flag,
}

impl Run {
    /// The same triangles in the faded batch.
    pub(crate) fn faded(&self) -> Self {
        Self {
            batch: self.faded_batch,
            clusters: self.clusters * self.cluster_triangles / FADED_CLUSTER_TRIANGLES,
            cluster_triangles: FADED_CLUSTER_TRIANGLES,
            ..*self
        }
    }

    /// The same triangles in the faded batch, with an opacity of their own.
    pub(crate) fn veiled(&self, opacity: f32) -> Self {
        let veil = ((1.0 - opacity) * VEIL_STEPS as f32).round() as u32;
        Self { first_triangle: self.first_triangle | veil << VEIL_SHIFT, ..self.faded() }
    }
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
