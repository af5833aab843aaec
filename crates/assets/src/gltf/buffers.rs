//! Fetches a model's buffers, and gives the bytes of each buffer view, decompressed.

use std::borrow::Cow;
use std::cell::{Cell, OnceCell};

use super::json::Gltf;
use super::meshopt;
use crate::problem::{Problem, Result, item, label};
use crate::source::Source;

/// The most that is decoded from one model, in MiB. A few bytes can describe any amount: by
/// compression, by an accessor that is all zeros, or by using one accessor many times.
pub(super) const MAX_DECODED_MEBIBYTES: usize = 1024;

/// A model's JSON with its binary data.
pub(super) struct Buffers<'a> {
    pub gltf: &'a Gltf,
    buffers: Vec<Cow<'a, [u8]>>,
    /// For each buffer view, its content once it has been decompressed.
    unpacked: Vec<OnceCell<Vec<u8>>>,
    decoded_bytes: Cell<usize>,
}

impl<'a> Buffers<'a> {
    /// `glb_chunk` is the model's own binary chunk, if it has one.
    pub fn fetch(
        gltf: &'a Gltf,
        mut glb_chunk: Option<&'a [u8]>,
        source: &mut Source,
    ) -> Result<Self> {
        // The buffer that a compressed view falls back on need not exist.
        let mut is_needed = vec![false; gltf.buffers.len()];
        for view in &gltf.buffer_views {
            let buffer = view.extensions.meshopt.as_ref().map_or(view.buffer, |it| it.buffer);
            if let Some(is_needed) = is_needed.get_mut(buffer) {
                *is_needed = true;
            }
        }
        let mut buffers = vec![Cow::default(); gltf.buffers.len()];
        for (index, buffer) in gltf.buffers.iter().enumerate().filter(|it| is_needed[it.0]) {
            buffers[index] = match &buffer.uri {
                Some(uri) => source.uri(uri)?.into(),
                None => glb_chunk.take().unwrap_or_default().into(),
            };
            let (found, wanted) = (buffers[index].len(), buffer.byte_length);
            if found < wanted {
                let file = buffer.uri.as_deref().filter(|uri| !uri.starts_with("data:"));
                return Err(Problem::corrupt(format!(
                    "buffer {} is cut short: it has {found} of its {wanted} bytes",
                    label(file, index)
                )));
            }
        }
        let unpacked = vec![OnceCell::new(); gltf.buffer_views.len()];
        Ok(Self { gltf, buffers, unpacked, decoded_bytes: Cell::new(0) })
    }

    /// The bytes of a buffer view.
    pub fn view(&self, index: usize) -> Result<&[u8]> {
        let view = item(&self.gltf.buffer_views, index, "buffer view")?;
        let corrupt = |cause: &str| Problem::corrupt(format!("buffer view {index} {cause}"));
        let slice = |buffer: usize, offset: usize, length: usize| {
            let bytes = item(&self.buffers, buffer, "buffer")?;
            let bytes = bytes.get(offset..offset.saturating_add(length));
            bytes.ok_or_else(|| corrupt("reaches past the end of its buffer"))
        };
        let Some(packed) = &view.extensions.meshopt else {
            return slice(view.buffer, view.byte_offset, view.byte_length);
        };
        if let Some(bytes) = self.unpacked[index].get() {
            return Ok(bytes);
        }
        self.spend(packed.count.saturating_mul(packed.byte_stride))?;
        let stream = slice(packed.buffer, packed.byte_offset, packed.byte_length)?;
        let bytes = meshopt::decode(packed, stream).map_err(corrupt)?;
        Ok(self.unpacked[index].get_or_init(|| bytes))
    }

    /// Asks for room to decode this many bytes.
    pub fn spend(&self, bytes: usize) -> Result<()> {
        let total = self.decoded_bytes.get().saturating_add(bytes);
        if total > MAX_DECODED_MEBIBYTES << 20 {
            return Err(Problem::too_large("MiB of decoded data", MAX_DECODED_MEBIBYTES));
        }
        self.decoded_bytes.set(total);
        Ok(())
    }
}
