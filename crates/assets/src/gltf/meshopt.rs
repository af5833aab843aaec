//! Decompresses the buffer views of `EXT_meshopt_compression` and `KHR_meshopt_compression`.
//!
//! The C decoders are safe on any stream, but only assert what they need of counts and strides, so
//! those are checked here first.

use bytemuck::{Pod, cast_slice_mut, pod_collect_to_vec};

use super::json::Meshopt;

const DAMAGED: &str = "is not a sound meshopt stream";

/// The error completes "buffer view 3".
pub(super) fn decode(view: &Meshopt, stream: &[u8]) -> Result<Vec<u8>, &'static str> {
    fn bytes<T: Pod>(indices: meshopt::Result<Vec<T>>) -> Result<Vec<u8>, &'static str> {
        indices.map(|indices| pod_collect_to_vec(&indices)).map_err(|_| DAMAGED)
    }

    let (count, stride) = (view.count, view.byte_stride);
    let is_whole = count.is_multiple_of(3);
    match (view.mode.as_str(), stride) {
        ("TRIANGLES", 2) if is_whole => bytes(meshopt::decode_index_buffer::<u16>(stream, count)),
        ("TRIANGLES", 4) if is_whole => bytes(meshopt::decode_index_buffer::<u32>(stream, count)),
        ("INDICES", 2) => bytes(meshopt::decode_index_sequence::<u16>(stream, count)),
        ("INDICES", 4) => bytes(meshopt::decode_index_sequence::<u32>(stream, count)),
        ("ATTRIBUTES", 4..=256) if stride.is_multiple_of(4) && count > 0 => {
            let mut words = decode_attributes(stream, count, stride)?;
            unfilter(view.filter.as_deref().unwrap_or("NONE"), stride, &mut words)?;
            Ok(pod_collect_to_vec(&words))
        }
        _ => Err("has a meshopt mode that is unknown, or does not fit its count and stride"),
    }
}

/// As words, which are aligned for every filter.
#[allow(unsafe_code, reason = "the crate's safe wrapper takes the stride from a type")]
fn decode_attributes(stream: &[u8], count: usize, stride: usize) -> Result<Vec<u32>, &'static str> {
    assert!((4..=256).contains(&stride) && stride.is_multiple_of(4));
    let mut words = vec![0_u32; count.checked_mul(stride / 4).ok_or(DAMAGED)?];
    // SAFETY: the decoder writes `count * stride` bytes, which `words` holds, and reads only within
    // `stream`, whatever that holds. Its conditions on the stride are asserted above.
    let status = unsafe {
        let into = words.as_mut_ptr().cast();
        meshopt::ffi::meshopt_decodeVertexBuffer(into, count, stride, stream.as_ptr(), stream.len())
    };
    if status == 0 { Ok(words) } else { Err(DAMAGED) }
}

fn unfilter(filter: &str, stride: usize, words: &mut [u32]) -> Result<(), &'static str> {
    match (filter, stride) {
        ("NONE", _) => {}
        ("OCTAHEDRAL", 4) => meshopt::decode_filter_oct::<i8>(cast_slice_mut(words)),
        ("OCTAHEDRAL", 8) => meshopt::decode_filter_oct::<i16>(cast_slice_mut(words)),
        ("QUATERNION", 8) => meshopt::decode_filter_quat(cast_slice_mut(words)),
        ("EXPONENTIAL", _) => meshopt::decode_filter_exp::<1>(cast_slice_mut(words)),
        ("COLOR", 4) => meshopt::decode_filter_color::<u8>(cast_slice_mut(words)),
        ("COLOR", 8) => meshopt::decode_filter_color::<u16>(cast_slice_mut(words)),
        _ => return Err("has a meshopt filter that is unknown, or does not fit its stride"),
    }
    Ok(())
}
