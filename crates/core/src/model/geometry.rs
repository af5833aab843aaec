//! Meshes made of numbers, by the conventions of Three.js's `BufferGeometry`. Drawing and physics
//! both read them through here, and so never see an array that does not fit.

use glam::Vec3;

use crate::arena::Meaning;
use crate::{Arena, Color, Diagnostic, Digest, Flag, List, ModelData, component};

/// No number in an array may be further from zero, which keeps every product of them finite.
const MAX_MAGNITUDE: f32 = 1.0e6;

component! {
    /// Gives an entity a mesh made of numbers, to draw and to make hull and mesh colliders from. It
    /// takes the place of a `Shape`. With a `Model` too, the model is drawn and this collides.
    pub struct Geometry [persist, replicate] {
        /// X, Y and Z for each vertex.
        positions: List<f32> = List::EMPTY => unit("m").typed_array(),
        /// Three vertices for each triangle, anticlockwise from the front. With none, the vertices
        /// are taken three at a time.
        indices: List<i32> = List::EMPTY => typed_array(),
        /// X, Y and Z for each vertex. With none, they are smooth wherever triangles share a vertex.
        normals: List<f32> = List::EMPTY => typed_array(),
        /// Red, green and blue for each vertex, from 0 to 1 in linear light. They multiply `color`.
        colors: List<f32> = List::EMPTY => typed_array(),
        /// The colour of the surface.
        color: Color = Color(0xffffff),
        /// From polished to matt.
        roughness: f32 = 0.7 => range(0.0, 1.0),
        /// From paint or stone to bare metal.
        metalness: f32 = 0.0 => range(0.0, 1.0),
        /// Shades each triangle as a facet, whatever the normals say.
        flat_shading: Flag = Flag::OFF,
        /// Draws the backs of triangles too.
        double_sided: Flag = Flag::OFF,
    }
}

/// The arrays of a [`Geometry`], which fit each other.
pub struct GeometryData<'a> {
    /// The positions and triangles. Its hash is [`Geometry::surface_hash`].
    pub surface: ModelData,
    /// One for each vertex, or none.
    pub normals: &'a [Vec3],
    /// One for each vertex, or none.
    pub colors: &'a [Vec3],
}

/// What is wrong with a geometry's arrays.
#[derive(Debug)]
pub struct GeometryFault {
    code: &'static str,
    cause: String,
    remedy: &'static str,
}

impl GeometryFault {
    /// The problem to report for the entity with this label.
    pub fn about(self, label: &str) -> Diagnostic {
        let cause = format!("The Geometry of {label} {}.", self.cause);
        Diagnostic::error(self.code, cause, self.remedy)
    }

    fn of_length(cause: String, remedy: &'static str) -> Self {
        Self { code: "T0820", cause, remedy }
    }
}

impl Geometry {
    /// The content hash of the positions and indices. It costs the same for any size of mesh.
    pub fn surface_hash(&self, arena: &Arena) -> u64 {
        hash(arena, Digest::default(), [self.positions.handle(), self.indices.handle()])
    }

    /// The content hash of all that makes the drawn mesh, which leaves out colour and finish.
    pub fn mesh_hash(&self, arena: &Arena) -> u64 {
        let mut digest = Digest::seeded(self.surface_hash(arena));
        digest.add(self.flat_shading.get()).add(self.double_sided.get());
        hash(arena, digest, [self.normals.handle(), self.colors.handle()])
    }

    /// The checked positions and triangles. A geometry with no arrays yet has none of either.
    pub fn surface(&self, arena: &Arena) -> Result<ModelData, GeometryFault> {
        // The hash takes both zeros for one, so they must be one.
        let positions = triples("positions", arena.list(self.positions))?;
        let vertices: Vec<Vec3> = positions.iter().map(|&position| position + 0.0).collect();
        let triangles = triangles(arena.list(self.indices), vertices.len())?;
        let has_area = |triangle: &[u32; 3]| {
            let [a, b, c] = triangle.map(|index| vertices[index as usize]);
            (b - a).cross(c - a) != Vec3::ZERO
        };
        if !vertices.is_empty() && !triangles.iter().any(has_area) {
            return Err(GeometryFault {
                code: "T0823",
                cause: "has no triangle with any area".to_owned(),
                remedy: "Give a triangle three corners that are not in a line.",
            });
        }
        let bound = |pick: fn(Vec3, Vec3) -> Vec3| vertices.iter().copied().reduce(pick);
        let [min, max] = [bound(Vec3::min), bound(Vec3::max)].map(Option::unwrap_or_default);
        Ok(ModelData {
            hash: self.surface_hash(arena),
            min,
            max,
            vertices,
            triangles,
            parts: Vec::new(),
        })
    }

    /// Every array, checked.
    pub fn read<'a>(&self, arena: &'a Arena) -> Result<GeometryData<'a>, GeometryFault> {
        let surface = self.surface(arena)?;
        let attribute = |name: &str, list: List<f32>| {
            let (numbers, wanted) = (arena.list(list), 3 * surface.vertices.len());
            if numbers.is_empty() || numbers.len() == wanted {
                return triples(name, numbers);
            }
            let cause =
                format!("has {} numbers in {name} and {wanted} in positions", numbers.len());
            Err(GeometryFault::of_length(cause, "Give three for each vertex, or none at all."))
        };
        let normals = attribute("normals", self.normals)?;
        let colors = attribute("colors", self.colors)?;
        Ok(GeometryData { surface, normals, colors })
    }
}

fn hash(arena: &Arena, mut digest: Digest, handles: [u32; 2]) -> u64 {
    for handle in handles {
        arena.digest(Meaning::Handle, handle, &mut digest);
    }
    digest.finish()
}

fn triples<'a>(name: &str, numbers: &'a [f32]) -> Result<&'a [Vec3], GeometryFault> {
    let range = -MAX_MAGNITUDE..=MAX_MAGNITUDE;
    if let Some(at) = numbers.iter().position(|number| !range.contains(number)) {
        return Err(GeometryFault {
            code: "T0822",
            cause: format!("has {} at {name}[{at}]", numbers[at]),
            remedy: "Keep every number between -1,000,000 and 1,000,000.",
        });
    }
    bytemuck::try_cast_slice(numbers).map_err(|_| {
        let cause = format!("has {} numbers in {name}, which is no multiple of 3", numbers.len());
        GeometryFault::of_length(cause, "Give three for each vertex.")
    })
}

fn triangles(indices: &[i32], vertices: usize) -> Result<Vec<[u32; 3]>, GeometryFault> {
    if indices.is_empty() {
        if !vertices.is_multiple_of(3) {
            let cause = format!("has no indices, and {vertices} vertices are no whole triangles");
            let remedy = "Give indices, or three vertices for each triangle.";
            return Err(GeometryFault::of_length(cause, remedy));
        }
        return Ok((0..vertices as u32).step_by(3).map(|at| [at, at + 1, at + 2]).collect());
    }
    if let Some(at) = indices.iter().position(|index| !(0..vertices as i32).contains(index)) {
        return Err(GeometryFault {
            code: "T0821",
            cause: format!("has {} at indices[{at}], but only {vertices} vertices", indices[at]),
            remedy: "An index counts vertices from 0, not the numbers in positions.",
        });
    }
    bytemuck::try_cast_slice(indices).map(<[[u32; 3]]>::to_vec).map_err(|_| {
        let cause = format!("has {} indices, which is no multiple of 3", indices.len());
        GeometryFault::of_length(cause, "Give three for each triangle.")
    })
}
