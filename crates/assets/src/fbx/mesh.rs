//! Polygons, whose every corner has attributes of its own, as indexed triangles.

use glam::{Mat3, Mat4, Vec2, Vec3, Vec4};
use ufbx::VertexStream;

use super::convert::{linear_from_srgb, vec3, xyz};
use super::load::{limited_memory, refusal};
use super::materials::Coat;
use super::morphs::Morphs;
use super::skin::Binding;
use crate::limits::Tally;
use crate::problem::{Problem, Result};
use crate::scene::{Primitive, Topology};

/// Three.js samples no further set.
pub(super) const MAX_UV_SETS: usize = 4;
/// The most corners of one polygon. To triangulate a tangled one takes quadratic time.
const MAX_CORNERS: usize = 16_384;

pub(super) struct Builder<'a> {
    pub mesh: &'a ufbx::Mesh,
    /// Applied to every vertex.
    pub placed: Mat4,
    pub binding: Option<&'a Binding>,
    pub morphs: &'a Morphs<'a>,
}

impl Builder<'_> {
    /// `coats` has one entry for each of the mesh's parts. Morph targets are added to `tally`.
    pub fn primitives(&self, coats: &[Coat], tally: &mut Tally) -> Result<Vec<Primitive>> {
        // ufbx's triangulation reads through these without checking them.
        let ufbx::VertexVec3 { values, indices, .. } = &self.mesh.vertex_position;
        if indices.iter().any(|&index| index as usize >= values.len().min(self.mesh.num_vertices)) {
            return Err(Problem::corrupt("a face refers to a vertex that does not exist"));
        }
        if self.mesh.max_face_triangles + 2 > MAX_CORNERS {
            return Err(Problem::too_large("corners in one polygon", MAX_CORNERS));
        }
        let mut primitives = Vec::new();
        for (part, coat) in self.mesh.material_parts.iter().zip(coats) {
            for (topology, corners) in self.corners(part) {
                if !corners.is_empty() {
                    primitives.push(self.primitive(topology, &corners, *coat, tally)?);
                }
            }
        }
        Ok(primitives)
    }

    fn corners(&self, part: &ufbx::MeshPart) -> [(Topology, Vec<u32>); 3] {
        let (mut triangles, mut lines, mut points) = (Vec::new(), Vec::new(), Vec::new());
        let mut scratch = vec![0; 3 * self.mesh.max_face_triangles];
        for face in part.face_indices.iter().map(|&face| self.mesh.faces[face as usize]) {
            match face.num_indices {
                0 => {}
                1 => points.push(face.index_begin),
                2 => lines.extend([face.index_begin, face.index_begin + 1]),
                _ => {
                    let count = self.mesh.triangulate_face(&mut scratch, face) as usize;
                    triangles.extend_from_slice(&scratch[..3 * count]);
                }
            }
        }
        if self.placed.determinant() < 0.0 {
            triangles.chunks_exact_mut(3).for_each(|triangle| triangle.swap(1, 2));
        }
        [(Topology::Triangles, triangles), (Topology::Lines, lines), (Topology::Points, points)]
    }

    fn primitive(
        &self,
        topology: Topology,
        corners: &[u32],
        coat: Coat,
        tally: &mut Tally,
    ) -> Result<Primitive> {
        let mesh = self.mesh;
        let positions = self.positions(corners)?;
        let has_faces = topology == Topology::Triangles;
        let mut built = Primitive {
            material: Some(coat.material),
            topology,
            indices: vec![0; corners.len()],
            normals: if has_faces { self.normals(corners, &positions) } else { Vec::new() },
            positions,
            uvs: mesh.uv_sets.iter().take(MAX_UV_SETS).map(|set| uvs(set, corners)).collect(),
            colors: if coat.is_textured { Vec::new() } else { colors(mesh, corners) },
            ..Primitive::default()
        };
        // Vertices that coincide now may part when they are deformed.
        let deforms = self.binding.is_some() || !self.morphs.targets.is_empty();
        let sources = corners.iter().map(|&corner| mesh.vertex_position.indices[corner as usize]);
        let mut vertices: Vec<u32> = if deforms { sources.collect() } else { Vec::new() };
        let count = weld(&mut built, &mut vertices)?;

        tally.add(count, self.morphs.targets.len())?;
        if let Some(binding) = self.binding {
            built.influences = vertices.iter().map(|&it| binding.influences[it as usize]).collect();
        }
        built.morphs = self.morphs.build(&built, &vertices, self.placed);
        Ok(built)
    }

    fn positions(&self, corners: &[u32]) -> Result<Vec<Vec3>> {
        let position = |&corner: &u32| {
            let stored = self.mesh.vertex_position[corner as usize];
            let position = self.placed.transform_point3(vec3(stored));
            (position.is_finite().then_some(position))
                .ok_or_else(|| Problem::corrupt("the position of a vertex is not finite"))
        };
        corners.iter().map(position).collect()
    }

    /// A corner with no usable normal takes its triangle's.
    fn normals(&self, corners: &[u32], positions: &[Vec3]) -> Vec<Vec3> {
        let ufbx::VertexVec3 { values, indices, .. } = &self.mesh.vertex_normal;
        let turn = Mat3::from_mat4(self.placed).inverse().transpose();
        let normal = |(index, &corner): (usize, &u32)| {
            let stored = at(values, indices, corner).map(|normal| turn * vec3(normal));
            stored.and_then(Vec3::try_normalize).unwrap_or_else(|| {
                let [a, b, c] = positions.as_chunks().0[index / 3];
                (b - a).cross(c - a).normalize_or(Vec3::Y)
            })
        };
        corners.iter().enumerate().map(normal).collect()
    }
}

/// An attribute's value at a corner, if the file gives one.
fn at<T: Copy>(values: &[T], indices: &[u32], corner: u32) -> Option<T> {
    values.get(*indices.get(corner as usize)? as usize).copied()
}

fn uvs(set: &ufbx::UvSet, corners: &[u32]) -> Vec<Vec2> {
    let uv = |&corner| {
        let uv = at(&set.vertex_uv.values, &set.vertex_uv.indices, corner);
        let from_top = uv.map(|uv| Vec2::new(uv.x as f32, (1.0 - uv.y) as f32));
        from_top.filter(|uv| uv.is_finite()).unwrap_or_default()
    };
    corners.iter().map(uv).collect()
}

/// None if all are white, or if all are black, which is how tools fill a set that nobody painted.
fn colors(mesh: &ufbx::Mesh, corners: &[u32]) -> Vec<Vec4> {
    let ufbx::VertexVec4 { values, indices, exists, .. } = &mesh.vertex_color;
    let are_all = |color: Vec3| values.iter().all(|&it| xyz(it) == color);
    if !exists || are_all(Vec3::ZERO) || are_all(Vec3::ONE) {
        return Vec::new();
    }
    // Scanners write bytes into OBJ.
    let full = if values.iter().any(|&it| xyz(it).max_element() > 16.0) { 255.0 } else { 1.0 };
    let color = |&corner| {
        let stored = at(values, indices, corner).map(xyz).filter(|it| it.is_finite());
        let color = stored.map_or(Vec3::ONE, |it| (it / full).clamp(Vec3::ZERO, Vec3::ONE));
        linear_from_srgb(color).min(Vec3::ONE).extend(1.0)
    };
    corners.iter().map(color).collect()
}

/// Makes one vertex of the corners that are alike in every attribute, and counts the vertices.
fn weld(built: &mut Primitive, sources: &mut Vec<u32>) -> Result<usize> {
    fn stream<T: Copy>(list: &mut [T]) -> Option<VertexStream<'_>> {
        (!list.is_empty()).then(|| VertexStream::new(list))
    }
    let Primitive { indices, positions, normals, uvs, colors, .. } = built;
    let fixed = [stream(positions), stream(normals), stream(colors), stream(sources)];
    let sets = uvs.iter_mut().map(|set| stream(set));
    let mut streams: Vec<_> = fixed.into_iter().chain(sets).flatten().collect();
    let count = ufbx::generate_indices(&mut streams, indices, limited_memory())
        .map_err(|error| refusal("mesh", &error))?;
    positions.truncate(count);
    normals.truncate(count);
    colors.truncate(count);
    sources.truncate(count);
    uvs.iter_mut().for_each(|set| set.truncate(count));
    Ok(count)
}
