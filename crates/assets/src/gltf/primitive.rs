//! Decodes the vertices and indices of a primitive, from accessors or from Draco.

use bytemuck::Pod;
use glam::{Vec3, Vec4};

use super::buffers::Buffers;
use super::draco::Draco;
use super::json;
use crate::problem::{Problem, Result};
use crate::scene::{Influences, MorphTarget, Primitive, Topology};

/// The most sets of texture coordinates, and of four joints, that are read.
const MAX_SETS: usize = 8;

/// Reads the primitives of one mesh.
pub(super) struct Reader<'a> {
    pub buffers: &'a Buffers<'a>,
    /// What messages call the mesh.
    pub mesh: &'a str,
    /// How many morph targets the mesh has.
    pub targets: usize,
    pub is_skinned: bool,
    /// How many vertices so far have had more than four weights.
    pub trimmed: usize,
}

/// The attributes of one primitive.
struct Vertices<'a> {
    buffers: &'a Buffers<'a>,
    mesh: &'a str,
    json: &'a json::Primitive,
    draco: Option<Draco<'a>>,
    count: usize,
}

pub(super) fn has_joints(json: &json::Primitive) -> bool {
    ["JOINTS_0", "WEIGHTS_0"].iter().all(|name| json.attributes.contains_key(*name))
}

impl Reader<'_> {
    /// `None` if the primitive draws nothing.
    pub fn read(&mut self, json: &json::Primitive) -> Result<Option<Primitive>> {
        let Self { buffers, mesh, .. } = *self;
        let draco = Draco::decode(buffers, json)?;
        let mut vertices = Vertices { buffers, mesh, json, draco, count: 0 };
        let Some(positions) = vertices.decode::<Vec3>("POSITION")? else { return Ok(None) };
        vertices.count = positions.len();
        let (topology, indices) = vertices.indices()?;
        if indices.is_empty() {
            return Ok(None);
        }
        let uvs = (0..MAX_SETS).map(|set| vertices.attribute(&format!("TEXCOORD_{set}")));
        let uvs = uvs.take_while(|set| !set.as_ref().is_ok_and(Vec::is_empty));
        let morphs = (0..self.targets).map(|target| vertices.morph(json.targets.get(target)));
        let influences =
            if self.is_skinned { vertices.influences(&mut self.trimmed)? } else { Vec::new() };
        let primitive = Primitive {
            material: json.material,
            topology,
            indices,
            lods: Vec::new(),
            positions,
            normals: vertices.attribute("NORMAL")?,
            tangents: vertices.attribute("TANGENT")?,
            uvs: uvs.collect::<Result<_>>()?,
            colors: vertices.colors()?,
            influences,
            morphs: morphs.collect::<Result<_>>()?,
        };
        let mut primitive = primitive.compacted();
        if !primitive.positions.iter().all(|position| position.is_finite()) {
            return Err(Problem::corrupt(format!(
                "a vertex of mesh {mesh} is not at a finite position"
            )));
        }
        primitive.mend_directions();
        Ok(Some(primitive))
    }
}

impl Vertices<'_> {
    fn decode<T: Pod>(&self, name: &str) -> Result<Option<Vec<T>>> {
        let Some(&accessor) = self.json.attributes.get(name) else { return Ok(None) };
        let packed = self.draco.as_ref().map(|draco| draco.floats(self.buffers, name, accessor));
        match packed.transpose()?.flatten() {
            Some(elements) => Ok(Some(elements)),
            None => self.buffers.floats(accessor).map(Some),
        }
    }

    /// One element for each vertex, or none.
    fn attribute<T: Pod>(&self, name: &str) -> Result<Vec<T>> {
        self.checked(name, self.decode(name)?)
    }

    /// Zeroes numbers that are not finite, which exporters write for collapsed faces.
    fn checked<T: Pod>(&self, name: &str, elements: Option<Vec<T>>) -> Result<Vec<T>> {
        let Some(mut elements) = elements else { return Ok(Vec::new()) };
        if elements.len() != self.count {
            let mesh = self.mesh;
            let cause =
                format!("in mesh {mesh}, {name} differs in length from the other attributes");
            return Err(Problem::corrupt(cause));
        }
        for number in bytemuck::cast_slice_mut::<T, f32>(&mut elements) {
            if !number.is_finite() {
                *number = 0.0;
            }
        }
        Ok(elements)
    }

    fn colors(&self) -> Result<Vec<Vec4>> {
        match self.json.attributes.get("COLOR_0") {
            Some(&accessor) if self.buffers.width(accessor)? == 3 => {
                Ok(self.attribute::<Vec3>("COLOR_0")?.iter().map(|it| it.extend(1.0)).collect())
            }
            _ => self.attribute("COLOR_0"),
        }
    }

    fn morph(&self, target: Option<&json::Attributes>) -> Result<MorphTarget> {
        let offsets = |name: &str| {
            let accessor = target.and_then(|target| target.get(name));
            let offsets = accessor.map(|&accessor| self.buffers.floats::<Vec3>(accessor));
            self.checked(&format!("a morph target's {name}"), offsets.transpose()?)
        };
        let mut positions = offsets("POSITION")?;
        if positions.is_empty() {
            self.buffers.spend(self.count * size_of::<Vec3>())?;
            positions.resize(self.count, Vec3::ZERO);
        }
        let has_normals = self.json.attributes.contains_key("NORMAL");
        Ok(MorphTarget {
            positions,
            normals: if has_normals { offsets("NORMAL")? } else { Vec::new() },
        })
    }

    /// Counts the vertices that lose a weight in `trimmed`.
    fn influences(&self, trimmed: &mut usize) -> Result<Vec<Influences>> {
        let mut sets = Vec::new();
        for set in 0..MAX_SETS {
            let joints = self.attribute::<[f32; 4]>(&format!("JOINTS_{set}"))?;
            let weights = self.attribute::<[f32; 4]>(&format!("WEIGHTS_{set}"))?;
            if joints.is_empty() || weights.is_empty() {
                break;
            }
            sets.push((joints, weights));
        }
        let influences = (0..self.count).map(|vertex| {
            let pulls = sets.iter().flat_map(|(joints, weights)| {
                joints[vertex].map(|joint| joint as u16).into_iter().zip(weights[vertex])
            });
            let (influences, had_more) = Influences::strongest(pulls);
            *trimmed += usize::from(had_more);
            influences
        });
        Ok(influences.collect())
    }

    /// Whole points, lines or triangles, of vertices that exist.
    fn indices(&self) -> Result<(Topology, Vec<u32>)> {
        let faces = self.draco.as_ref().map(Draco::indices).filter(|faces| !faces.is_empty());
        let (mode, indices) = match (faces, self.json.indices) {
            // Draco gives a list of triangles, even for a strip.
            (Some(faces), _) => (None, faces),
            (None, Some(accessor)) => (self.json.mode, self.buffers.indices(accessor)?),
            (None, None) => (self.json.mode, (0..self.count as u32).collect()),
        };
        if let Some(stray) = indices.iter().find(|&&index| index as usize >= self.count) {
            let (mesh, count) = (self.mesh, self.count);
            let cause = format!("mesh {mesh} refers to vertex {stray}, but has only {count}");
            return Err(Problem::corrupt(cause));
        }
        unroll(mode, indices)
    }
}

fn unroll(mode: Option<u32>, mut indices: Vec<u32>) -> Result<(Topology, Vec<u32>)> {
    const POINTS: u32 = 0;
    const LINES: u32 = 1;
    const LINE_LOOP: u32 = 2;
    const LINE_STRIP: u32 = 3;
    const TRIANGLES: u32 = 4;
    const STRIP: u32 = 5;
    const FAN: u32 = 6;
    let whole = |mut indices: Vec<u32>, corners: usize| {
        indices.truncate(indices.len() / corners * corners);
        indices
    };
    if mode == Some(LINE_LOOP) && indices.len() > 2 {
        indices.push(indices[0]);
    }
    Ok(match mode.unwrap_or(TRIANGLES) {
        POINTS => (Topology::Points, indices),
        LINES => (Topology::Lines, whole(indices, 2)),
        LINE_LOOP | LINE_STRIP => {
            (Topology::Lines, indices.windows(2).flatten().copied().collect())
        }
        TRIANGLES => (Topology::Triangles, whole(indices, 3)),
        STRIP => {
            let windows = indices.windows(3).enumerate();
            (
                Topology::Triangles,
                windows.flat_map(|(i, w)| [w[0], w[1 + i % 2], w[2 - i % 2]]).collect(),
            )
        }
        FAN => (
            Topology::Triangles,
            indices.windows(3).flat_map(|w| [indices[0], w[1], w[2]]).collect(),
        ),
        mode => return Err(Problem::corrupt(format!("{mode} is not a primitive mode"))),
    })
}
