//! Decodes images, under limits, and encodes those that browsers cannot read as PNG.

use std::io::Cursor;

use image::codecs::png::PngEncoder;
use image::{DynamicImage, ImageDecoder, ImageError, ImageReader, Limits, RgbaImage};

use super::{Facts, check_whole};
use crate::format::Format;
use crate::problem::{Problem, Result};
use crate::scene::{Image, ImageFormat};

/// The longest side, in pixels. No GPU takes a longer one.
const MAX_SIDE: u32 = 16_384;
/// The most that the pixels of one image may take, in MiB.
const MAX_MEBIBYTES: u64 = 1024;

/// The width and height of an image, from its header alone. `None` for AVIF, or if it is damaged.
pub fn dimensions(image: &Image) -> Option<(u32, u32)> {
    if image.format == ImageFormat::Ktx2 {
        let header = ktx2::Header::from_bytes(image.bytes.first_chunk()?).ok()?;
        return Some((header.pixel_width, header.pixel_height));
    }
    let size = imagesize::blob_size(&image.bytes).ok()?;
    u32::try_from(size.width).ok().zip(u32::try_from(size.height).ok())
}

/// The file called `name` as a texture: as it is, or else converted.
pub(crate) fn adopt(name: &str, bytes: &[u8]) -> Result<Image> {
    let found = Format::sniff(bytes);
    if let Some(format) = ImageFormat::of(bytes) {
        check_whole(found, bytes)?;
        return Ok(Image { name: name.to_owned(), format, bytes: bytes.into() });
    }
    let format = match found {
        Format::Bmp => image::ImageFormat::Bmp,
        // TGA has no signature.
        _ if name.to_ascii_lowercase().ends_with(".tga") => image::ImageFormat::Tga,
        _ => return Err(Problem::corrupt(format!("the file is {}", found.name()))),
    };
    png(name, &decode_as(format, bytes)?)
}

pub(super) fn png(name: &str, pixels: &DynamicImage) -> Result<Image> {
    let mut bytes = Vec::new();
    pixels.write_with_encoder(PngEncoder::new(&mut bytes)).map_err(refusal)?;
    Ok(Image { name: name.to_owned(), format: ImageFormat::Png, bytes: bytes.into() })
}

/// A texture that is to be worked on, unless it has more pixels than a square of this `side`. A few
/// kilobytes of PNG can hold a billion.
pub(super) fn decode(image: &Image, side: u32) -> Result<RgbaImage> {
    if let Some((width, height)) = dimensions(image)
        && u64::from(width) * u64::from(height) > u64::from(side).pow(2)
    {
        let cause = format!("the image is {width} by {height} pixels, more than {side} by {side}");
        return Err(Problem::oversized(cause, "Scale it down."));
    }
    Ok(decode_as(format_of(&image.bytes)?.0, &image.bytes)?.into_rgba8())
}

pub(super) fn radiance(bytes: &[u8]) -> Result<image::Rgb32FImage> {
    Ok(decode_as(format_of(bytes)?.0, bytes)?.into_rgb32f())
}

fn format_of(bytes: &[u8]) -> Result<(image::ImageFormat, &'static str)> {
    Ok(match Format::sniff(bytes) {
        Format::Png => (image::ImageFormat::Png, "png"),
        Format::Jpeg => (image::ImageFormat::Jpeg, "jpeg"),
        Format::Webp => (image::ImageFormat::WebP, "webp"),
        Format::Hdr => (image::ImageFormat::Hdr, "hdr"),
        Format::Exr => (image::ImageFormat::OpenExr, "exr"),
        other => {
            let what = format!("decoding a texture that is {}", other.name());
            return Err(Problem::unsupported(&what, "Save it as PNG."));
        }
    })
}

fn decode_as(format: image::ImageFormat, bytes: &[u8]) -> Result<DynamicImage> {
    let mut reader = ImageReader::with_format(Cursor::new(bytes), format);
    let mut limits = Limits::no_limits();
    limits.max_alloc = Some(MAX_MEBIBYTES << 20);
    reader.limits(limits);
    let decoder = reader.into_decoder().map_err(refusal)?;
    let (width, height) = decoder.dimensions();
    if width.min(height) == 0 {
        return Err(Problem::corrupt("the image has no pixels"));
    }
    if width.max(height) > MAX_SIDE || decoder.total_bytes() > MAX_MEBIBYTES << 20 {
        return Err(too_large(&format!("is {width} by {height} pixels")));
    }
    DynamicImage::from_decoder(decoder).map_err(refusal)
}

fn too_large(how: &str) -> Problem {
    let cause = format!(
        "the image {how}: a side can be {MAX_SIDE}, and its pixels can take {MAX_MEBIBYTES} MiB"
    );
    Problem::oversized(cause, "Scale it down, or split it.")
}

fn refusal(error: ImageError) -> Problem {
    match error {
        ImageError::Limits(_) => too_large("is too large"),
        ImageError::IoError(_) => Problem::corrupt("the image is cut short"),
        ImageError::Unsupported(what) => Problem::new(
            "T0405",
            format!("the image cannot be decoded: {what}"),
            "Save it again with the usual settings.",
        ),
        _ => Problem::corrupt(format!("the image is malformed or cut short: {error}")),
    }
}

pub(super) fn facts(bytes: &[u8]) -> Result<Facts> {
    let (encoding, format) = format_of(bytes)?;
    let (format, pixels) = (format.to_owned(), decode_as(encoding, bytes)?);
    let (width, height) = (pixels.width(), pixels.height());
    let (alpha, max_channel_value) = match pixels {
        // Three.js, which will draw it, takes RGBE's mantissas as 255ths, and `image` as 256ths.
        DynamicImage::ImageRgb32F(pixels) if format == "hdr" => {
            (false, Some((greatest(pixels.iter()) / 255.0 * 256.0).min(f32::MAX)))
        }
        DynamicImage::ImageRgb32F(pixels) => (false, Some(greatest(pixels.iter()))),
        DynamicImage::ImageRgba32F(pixels) => {
            let colors = pixels.pixels().flat_map(|pixel| &pixel.0[..3]);
            (pixels.pixels().any(|pixel| pixel[3] < 1.0), Some(greatest(colors)))
        }
        pixels => (pixels.has_alpha() && !is_opaque(&pixels.into_rgba8()), None),
    };
    Ok(Facts::Image { format, width, height, alpha, max_channel_value })
}

/// Finite, since JSON has no infinity.
fn greatest<'a>(values: impl Iterator<Item = &'a f32>) -> f32 {
    values.copied().fold(0.0, f32::max).min(f32::MAX)
}

pub(super) fn is_opaque(pixels: &RgbaImage) -> bool {
    pixels.as_chunks::<4>().0.iter().all(|pixel| pixel[3] == u8::MAX)
}
