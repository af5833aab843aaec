//! Runs the Basis Universal encoder, and takes apart the `.basis` file that it writes.

use basis_universal::{BasisTextureFormat, ColorSpace, Compressor, CompressorParams};
use image::RgbaImage;

/// From 1 to 255. The encoder's own default, 128, shows bands in skin and skies.
const ETC1S_QUALITY: u32 = 192;

/// What an image is used for.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Content {
    /// sRGB, in ETC1S, which is small.
    Color,
    /// Linear, in UASTC, as ETC1S would bleed each channel into the others.
    Data,
}

/// The parts of an encoded image.
pub(super) struct Encoded {
    pub has_alpha: bool,
    /// Largest level first. In ETC1S with alpha, each level has a second slice for it.
    pub slices: Vec<Vec<u8>>,
    /// How many endpoints and selectors ETC1S's codebooks hold.
    pub counts: [u16; 2],
    /// Those two codebooks, and the Huffman tables.
    pub tables: [Vec<u8>; 3],
}

/// With every mipmap. `None` if the encoder fails.
pub(super) fn encode(pixels: &RgbaImage, content: Content) -> Option<Encoded> {
    let (format, space) = match content {
        Content::Color => (BasisTextureFormat::ETC1S, ColorSpace::Srgb),
        Content::Data => (BasisTextureFormat::UASTC4x4, ColorSpace::Linear),
    };
    let mut params = CompressorParams::new();
    params.set_basis_format(format);
    params.set_etc1s_quality_level(ETC1S_QUALITY);
    params.set_color_space(space);
    params.set_mip_color_space(space);
    params.set_generate_mipmaps(true);
    params.source_image_mut(0).init(pixels, pixels.width(), pixels.height(), 4);
    // With more threads, the codebooks would depend on their timing.
    let mut compressor = Compressor::new(1);
    #[allow(unsafe_code, reason = "the crate has no safe way to run the encoder")]
    // SAFETY: these calls need valid parameters. There is one image, whose buffer `RgbaImage`
    // guarantees to match its size, and `process` runs only after `init` has accepted it.
    let is_done = unsafe { compressor.init(&params) && compressor.process().is_ok() };
    is_done.then(|| parts(compressor.basis_file()))?
}

/// The offsets are those of `basis_file_header` and `basis_slice_desc`.
fn parts(file: &[u8]) -> Option<Encoded> {
    const SLICE_DESCRIPTION: usize = 23;
    const HAS_ALPHA: usize = 4;
    let number = |at: usize, length: usize| {
        let bytes = file.get(at..at + length)?;
        Some(bytes.iter().rfold(0, |number, &byte| number << 8 | usize::from(byte)))
    };
    // A four-byte offset, and then a length.
    let span = |at: usize, length: usize| {
        Some(file.get(number(at, 4)?..)?.get(..number(at + 4, length)?)?.to_vec())
    };
    let descriptions = number(65, 4)?;
    let slice = |index| span(descriptions + index * SLICE_DESCRIPTION + 13, 4);
    Some(Encoded {
        has_alpha: number(21, 2)? & HAS_ALPHA != 0,
        slices: (0..number(14, 3)?).map(slice).collect::<Option<_>>()?,
        counts: [number(39, 2)? as u16, number(48, 2)? as u16],
        tables: [span(41, 3)?, span(50, 3)?, span(57, 4)?],
    })
}
