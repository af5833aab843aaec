//! Turns a collider's settings into a shape with its scale baked in. Hulls, meshes and parts are
//! built once for each surface and scale, shared, and freed with their last collider. The same input
//! always gives the same bits, which is why a snapshot need not hold them.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Weak};

use rapier3d::prelude::{Pose, Shape, SharedShape, TriMeshFlags};
use trefoil_core::prelude::*;
use trefoil_core::{Arena, Geometry, ModelData};

use crate::hull::convex_hull;
use crate::{Collider, ColliderShape, Physics};

/// A shape's longest extent must reach this, and its others are raised to it (m).
const MIN_EXTENT: f32 = 1.0e-3;
/// No extent may pass this (m).
const MAX_EXTENT: f32 = 1.0e5;

impl ColliderShape {
    pub(crate) fn needs_model(self) -> bool {
        matches!(self, Self::Hull | Self::Mesh | Self::Parts)
    }
}

/// Why there is no shape.
#[derive(Clone, Copy)]
pub(crate) enum Fault {
    TooSmall,
    TooLarge,
    NoModel,
    NoSurface,
}

impl Fault {
    pub fn about(self, subject: &str) -> Diagnostic {
        let (code, cause, remedy) = match self {
            Self::TooSmall => {
                ("T0502", "is under 1 mm across", "Give it a size and a scale above zero.")
            }
            Self::TooLarge => ("T0502", "is over 100 km across", "Reduce its size or its scale."),
            Self::NoModel => (
                "T0503",
                "is a hull, a mesh or parts with no model or geometry to be made from",
                "Put a Model or a Geometry on the same entity, or choose a primitive shape.",
            ),
            Self::NoSurface => (
                "T0504",
                "cannot be made from its model or geometry, which has no area or no volume",
                "Choose a primitive shape.",
            ),
        };
        Diagnostic::error(code, format!("{subject} {cause}."), remedy)
    }
}

/// Vertices, and triangles that are anticlockwise from outside.
type Faces = (Vec<Vec3>, Vec<[u32; 3]>);

/// The hulls and meshes in use.
#[derive(Default)]
pub(crate) struct Shapes {
    /// By form, content hash and the bits of the scale.
    built: BTreeMap<(ColliderShape, u64, [u32; 3]), Weak<dyn Shape>>,
    /// The surfaces of geometries, by content hash. Their colliders own them.
    surfaces: BTreeMap<u64, Weak<ModelData>>,
    /// The one hull, or those of the parts, at unit scale, by form and content hash.
    hulls: BTreeMap<(ColliderShape, u64), Vec<Faces>>,
    /// How many entries there may be before those of freed shapes are dropped.
    room: usize,
}

impl Physics {
    /// How many distinct hulls and meshes are in memory.
    pub fn shared_shapes(&self) -> usize {
        self.shapes.built.values().filter(|shape| shape.strong_count() > 0).count()
    }
}

impl Shapes {
    /// The surface of a geometry, unless it is empty or faulty.
    pub fn surface(&mut self, geometry: &Geometry, arena: &Arena) -> Option<Arc<ModelData>> {
        let known = self.surfaces.get(&geometry.surface_hash(arena)).and_then(Weak::upgrade);
        known.or_else(|| {
            let surface = geometry.surface(arena).ok().filter(|it| !it.triangles.is_empty())?;
            Some(self.share(surface))
        })
    }

    /// Makes `surface` the one that every equal geometry gets.
    pub fn share(&mut self, surface: ModelData) -> Arc<ModelData> {
        self.make_room();
        let surface = Arc::new(surface);
        self.surfaces.insert(surface.hash, Arc::downgrade(&surface));
        surface
    }

    /// The shape of `collider` at `scale`. A round shape stays round, and takes its widest scale.
    pub fn build(
        &mut self,
        collider: &Collider,
        scale: Vec3,
        model: Option<&ModelData>,
    ) -> Result<SharedShape, Fault> {
        let stretch = scale.abs();
        let round = |width: f32, height: f32| {
            let diameter = 2.0 * collider.radius * width;
            half_extents(Vec3::new(diameter, height, diameter))
        };
        let upright = || round(stretch.x.max(stretch.z), collider.height * stretch.y);
        Ok(match collider.shape.get() {
            ColliderShape::Box => {
                let half = half_extents(collider.size * scale)?;
                SharedShape::cuboid(half.x, half.y, half.z)
            }
            ColliderShape::Sphere => SharedShape::ball(round(stretch.max_element(), 0.0)?.x),
            ColliderShape::Capsule => match upright()? {
                half if half.y > half.x => SharedShape::capsule_y(half.y - half.x, half.x),
                half => SharedShape::ball(half.x),
            },
            ColliderShape::Cylinder => {
                let half = upright()?;
                SharedShape::cylinder(half.y, half.x)
            }
            form => self.shared(form, model.ok_or(Fault::NoModel)?, scale)?,
        })
    }

    fn shared(
        &mut self,
        form: ColliderShape,
        model: &ModelData,
        scale: Vec3,
    ) -> Result<SharedShape, Fault> {
        let is_whole = form == ColliderShape::Parts && model.parts.is_empty();
        let form = if is_whole { ColliderShape::Hull } else { form };
        // Adding zero makes both zeros one key.
        let scale = scale + 0.0;
        let key = (form, model.hash, scale.to_array().map(f32::to_bits));
        if let Some(shape) = self.built.get(&key).and_then(Weak::upgrade) {
            return Ok(SharedShape(shape));
        }
        self.make_room();
        let corners =
            if form == ColliderShape::Parts { &model.parts.concat() } else { &model.vertices };
        half_extents(extents(corners) * scale)?;
        let shape = if form == ColliderShape::Mesh {
            mesh_of(scaled(&model.vertices, &model.triangles, scale))
        } else {
            let hulls = self.hulls.entry((form, model.hash)).or_insert_with(|| match form {
                ColliderShape::Parts => model.parts.iter().filter_map(|it| hull_of(it)).collect(),
                _ => Vec::from_iter(hull_of(corners)),
            });
            solid_of(hulls, scale)
        };
        let shape = shape.ok_or(Fault::NoSurface)?;
        self.built.insert(key, Arc::downgrade(&shape.0));
        Ok(shape)
    }

    fn make_room(&mut self) {
        let entries = |shapes: &Self| shapes.built.len() + shapes.surfaces.len();
        if entries(self) >= self.room {
            self.built.retain(|_, shape| shape.strong_count() > 0);
            self.surfaces.retain(|_, surface| surface.strong_count() > 0);
            let used: BTreeSet<_> =
                self.built.keys().map(|&(form, hash, _)| (form, hash)).collect();
            self.hulls.retain(|key, _| used.contains(key));
            self.room = entries(self) * 2 + 64;
        }
    }
}

fn half_extents(extents: Vec3) -> Result<Vec3, Fault> {
    let extents = extents.abs();
    if !extents.cmple(Vec3::splat(MAX_EXTENT)).all() {
        Err(Fault::TooLarge)
    } else if extents.max_element() < MIN_EXTENT {
        Err(Fault::TooSmall)
    } else {
        Ok(extents.max(Vec3::splat(MIN_EXTENT)) / 2.0)
    }
}

fn extents(vertices: &[Vec3]) -> Vec3 {
    let bound = |pick| vertices.iter().copied().reduce(pick).unwrap_or_default();
    bound(Vec3::max as fn(Vec3, Vec3) -> Vec3) - bound(Vec3::min)
}

/// A mirror turns triangles inside out, so their order is reversed to match.
fn scaled(vertices: &[Vec3], triangles: &[[u32; 3]], scale: Vec3) -> Faces {
    let scale = scale.abs().max(Vec3::splat(1.0e-6)).copysign(scale);
    let mirrored = scale.element_product() < 0.0;
    (
        vertices.iter().map(|&vertex| vertex * scale).collect(),
        triangles.iter().map(|&[a, b, c]| if mirrored { [a, c, b] } else { [a, b, c] }).collect(),
    )
}

/// A flat model, such as a floor tile, gets a sliver of thickness to have an inside.
fn hull_of(vertices: &[Vec3]) -> Option<Faces> {
    let extents = extents(vertices);
    let sliver = Vec3::splat(extents.max_element() * 1.0e-3);
    let thickness = Vec3::select(extents.cmplt(sliver), sliver, Vec3::ZERO);
    let mut points = vertices.to_vec();
    if thickness != Vec3::ZERO {
        points.extend(vertices.iter().map(|&vertex| vertex - thickness));
    }
    convex_hull(&points)
}

/// One hull as it is, or several as a compound.
fn solid_of(hulls: &[Faces], scale: Vec3) -> Option<SharedShape> {
    let convex = |(vertices, triangles): &Faces| {
        let (vertices, triangles) = scaled(vertices, triangles, scale);
        Some((Pose::IDENTITY, SharedShape::convex_mesh(vertices, &triangles)?))
    };
    let mut parts: Vec<_> = hulls.iter().filter_map(convex).collect();
    if parts.len() > 1 { Some(SharedShape::compound(parts)) } else { Some(parts.pop()?.1) }
}

/// Contact normals are corrected from neighbouring triangles, so nothing catches on a seam.
fn mesh_of((vertices, mut triangles): Faces) -> Option<SharedShape> {
    triangles.retain(|triangle| match triangle.map(|index| vertices.get(index as usize)) {
        [Some(&a), Some(&b), Some(&c)] => (b - a).cross(c - a).length_squared() > 1.0e-20,
        _ => false,
    });
    let flags =
        TriMeshFlags::FIX_INTERNAL_EDGES_TWO_SIDED | TriMeshFlags::DELETE_DUPLICATE_TRIANGLES;
    SharedShape::trimesh_with_flags(vertices, triangles, flags).ok()
}
