//! Decompresses a primitive of `KHR_draco_mesh_compression`.

use bytemuck::Pod;
use draco_core::{DataType, DecodeLimits, DecoderBuffer, Mesh, MeshDecoder};

use super::accessor::{MAX_ELEMENTS, Number};
use super::buffers::{Buffers, MAX_DECODED_MEBIBYTES};
use super::json;
use crate::problem::{Problem, Result, item};

/// The faces and attributes of one stream.
pub(super) struct Draco<'a> {
    json: &'a json::Draco,
    mesh: Mesh,
}

impl<'a> Draco<'a> {
    /// `None` if the primitive is not compressed, or has plain data too, which is more exact.
    pub fn decode(buffers: &Buffers, primitive: &'a json::Primitive) -> Result<Option<Self>> {
        let Some(json) = &primitive.extensions.draco else { return Ok(None) };
        let is_plain = |index: &usize| {
            buffers.gltf.accessors.get(*index).is_some_and(|it| it.buffer_view.is_some())
        };
        if primitive.attributes.values().chain(&primitive.indices).all(is_plain) {
            return Ok(None);
        }
        let limits = DecodeLimits::default()
            .with_max_points(MAX_ELEMENTS as u64)
            .with_max_faces(MAX_ELEMENTS as u64 / 3)
            .with_max_decoded_bytes((MAX_DECODED_MEBIBYTES as u64) << 20);
        let mut stream = DecoderBuffer::new(buffers.view(json.buffer_view)?).with_limits(limits);
        let mut mesh = Mesh::new();
        MeshDecoder::new().decode(&mut stream, &mut mesh).map_err(|error| {
            let view = json.buffer_view;
            Problem::corrupt(format!("buffer view {view} is not a sound Draco stream: {error}"))
        })?;
        buffers.spend(mesh.num_faces() * size_of::<[u32; 3]>())?;
        Ok(Some(Self { json, mesh }))
    }

    /// Three for each triangle. Empty for a cloud of points.
    pub fn indices(&self) -> Vec<u32> {
        self.mesh.faces().iter().flatten().map(|point| point.0).collect()
    }

    /// An attribute as elements of floats, or `None` if the stream does not hold it. Its accessor
    /// says only whether it is normalised: encoders add and merge vertices, and leave the count stale.
    pub fn floats<T: Pod>(
        &self,
        buffers: &Buffers,
        name: &str,
        accessor: usize,
    ) -> Result<Option<Vec<T>>> {
        let Some(&id) = self.json.attributes.get(name) else { return Ok(None) };
        let attribute = self.mesh.attribute_by_unique_id(id);
        let attribute = attribute
            .ok_or_else(|| Problem::corrupt(format!("a Draco stream lacks its {name}")))?;
        buffers.spend(self.mesh.num_points().saturating_mul(size_of::<T>()))?;
        let mut numbers = attribute.read_f32s(self.mesh.num_points(), size_of::<T>() / 4);
        let number = match attribute.data_type() {
            DataType::Int8 => Number::I8,
            DataType::Uint8 => Number::U8,
            DataType::Int16 => Number::I16,
            DataType::Uint16 => Number::U16,
            _ => Number::F32,
        };
        if item(&buffers.gltf.accessors, accessor, "accessor")?.normalized {
            number.normalize(&mut numbers);
        }
        Ok(Some(bytemuck::pod_collect_to_vec(&numbers)))
    }
}
