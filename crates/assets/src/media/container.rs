//! The KTX2 container: written as `KHR_texture_basisu` asks, and read for what it holds.

use ktx2::{ColorModel, Header, Index, LevelIndex, SupercompressionScheme};
use ruzstd::encoding::{CompressionLevel, compress_to_vec};

use super::Facts;
use super::basis::{Content, Encoded};
use crate::problem::{Problem, Result};

/// Channels of the Khronos Data Format.
const RGB: u8 = 0;
const UASTC_RGBA: u8 = 3;
const ALPHA: u8 = 15;

pub(super) fn write(encoded: &Encoded, content: Content, width: u32, height: u32) -> Vec<u8> {
    // Each level's bytes, and how many they are once inflated, which BasisLZ leaves at zero.
    let (scheme, levels, global): (_, Vec<(Vec<u8>, usize)>, _) = match content {
        Content::Color => {
            let levels = etc1s_levels(encoded).map(|slices| (slices.concat(), 0));
            (SupercompressionScheme::BasisLZ, levels.collect(), global_data(encoded))
        }
        Content::Data => {
            let deflate =
                |it: &Vec<u8>| (compress_to_vec(&**it, CompressionLevel::Fastest), it.len());
            (
                SupercompressionScheme::Zstandard,
                encoded.slices.iter().map(deflate).collect(),
                vec![],
            )
        }
    };

    let mut file = vec![0; Header::LENGTH + levels.len() * LevelIndex::LENGTH];
    let descriptor = descriptor(content, encoded.has_alpha);
    let mut index = Index {
        dfd_byte_offset: file.len() as u32,
        dfd_byte_length: descriptor.len() as u32,
        kvd_byte_offset: 0,
        kvd_byte_length: 0,
        sgd_byte_offset: 0,
        sgd_byte_length: global.len() as u64,
    };
    file.extend(descriptor);
    if !global.is_empty() {
        file.resize(file.len().next_multiple_of(8), 0);
        index.sgd_byte_offset = file.len() as u64;
        file.extend(global);
    }
    // The smallest level is stored first.
    for (number, (bytes, inflated)) in levels.iter().enumerate().rev() {
        let entry = LevelIndex {
            byte_offset: file.len() as u64,
            byte_length: bytes.len() as u64,
            uncompressed_byte_length: *inflated as u64,
        };
        let at = Header::LENGTH + number * LevelIndex::LENGTH;
        file[at..][..LevelIndex::LENGTH].copy_from_slice(&entry.as_bytes());
        file.extend(bytes);
    }
    let header = Header {
        format: None,
        type_size: 1,
        pixel_width: width,
        pixel_height: height,
        pixel_depth: 0,
        layer_count: 0,
        face_count: 1,
        level_count: levels.len() as u32,
        supercompression_scheme: Some(scheme),
        index,
    };
    file[..Header::LENGTH].copy_from_slice(&header.as_bytes());
    file
}

fn etc1s_levels(encoded: &Encoded) -> impl Iterator<Item = &[Vec<u8>]> {
    encoded.slices.chunks(1 + usize::from(encoded.has_alpha))
}

/// BasisLZ's codebooks, and where each level's slices lie in it.
fn global_data(encoded: &Encoded) -> Vec<u8> {
    let mut words: Vec<usize> = encoded.tables.iter().map(Vec::len).chain([0]).collect();
    for slices in etc1s_levels(encoded) {
        let alpha = slices.get(1).map_or([0, 0], |alpha| [slices[0].len(), alpha.len()]);
        words.extend([0, 0, slices[0].len(), alpha[0], alpha[1]]);
    }
    let counts = encoded.counts.into_iter().flat_map(u16::to_le_bytes);
    let words = words.into_iter().flat_map(|word| (word as u32).to_le_bytes());
    counts.chain(words).chain(encoded.tables.concat()).collect()
}

/// The data format descriptor: its length, and one basic block.
fn descriptor(content: Content, has_alpha: bool) -> Vec<u8> {
    // ETC1S, BT.709 and sRGB; or UASTC, no primaries and linear.
    let (model, bits, channels): (_, u8, &[u8]) = match (content, has_alpha) {
        (Content::Color, false) => ([163, 1, 2, 0], 64, &[RGB]),
        (Content::Color, true) => ([163, 1, 2, 0], 64, &[RGB, ALPHA]),
        (Content::Data, false) => ([166, 0, 1, 0], 128, &[RGB]),
        (Content::Data, true) => ([166, 0, 1, 0], 128, &[UASTC_RGBA]),
    };
    let block = 24 + 16 * channels.len() as u8;
    let mut planes = [0; 4];
    planes[..channels.len()].fill(bits / 8);
    let (vendor, version, four_by_four) = ([0; 4], [2, 0, block, 0], [3, 3, 0, 0]);
    let mut words =
        vec![[4 + block, 0, 0, 0], vendor, version, model, four_by_four, planes, [0; 4]];
    for (number, &channel) in (0..).zip(channels) {
        words.extend([[number * bits, 0, bits - 1, channel], [0; 4], [0; 4], [0xff; 4]]);
    }
    words.concat()
}

pub(super) fn facts(bytes: &[u8]) -> Result<Facts> {
    let reader = ktx2::Reader::new(bytes)
        .map_err(|error| Problem::corrupt(format!("the image does not decode: {error}")))?;
    let is_uastc = reader.color_model() == Some(ColorModel::UASTC);
    let wanted = if is_uastc { UASTC_RGBA } else { ALPHA };
    let mut samples = reader.basic_dfd().into_iter().flat_map(|it| &it.sample_information);
    Ok(Facts::Image {
        format: "ktx2".to_owned(),
        width: reader.header().pixel_width,
        height: reader.header().pixel_height.max(1),
        alpha: samples.any(|sample| sample.channel_type == wanted),
        max_channel_value: None,
    })
}
