//! Combines the separate maps of FBX and MTL into the channels that glTF expects.

use image::imageops::{FilterType, resize};
use image::{GrayImage, Luma, Rgb, RgbImage, Rgba, RgbaImage};

use super::pixels::{decode, is_opaque, png};
use crate::problem::Result;
use crate::scene::Image;

/// The side of the largest square that is combined with another.
const MAX_SIDE: u32 = 8192;

/// What an image's alpha does.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Coverage {
    Opaque,
    /// It is all or nothing, but for smoothed edges.
    CutOut,
    Translucent,
}

/// `color`, or white, with the alpha of `opacity`; or with its brightness, if it is a separate
/// image that has no alpha.
pub(crate) fn with_opacity(color: Option<&Image>, opacity: &Image) -> Result<(Image, Coverage)> {
    let source = decode(opacity, MAX_SIDE)?;
    if color.is_some_and(|color| color.bytes == opacity.bytes) {
        return Ok((opacity.clone(), coverage(&source)));
    }
    let channel = if is_opaque(&source) { 1 } else { 3 };
    let mut pixels = match color {
        Some(color) => decode(color, MAX_SIDE)?,
        None => RgbaImage::from_pixel(source.width(), source.height(), Rgba([u8::MAX; 4])),
    };
    let alpha = plane(&source, channel, pixels.dimensions());
    pixels.pixels_mut().zip(alpha.iter()).for_each(|(pixel, &alpha)| pixel[3] = alpha);
    let coverage = coverage(&pixels);
    Ok((png(&color.unwrap_or(opacity).name, &pixels.into())?, coverage))
}

fn coverage(pixels: &RgbaImage) -> Coverage {
    let count = |range: std::ops::RangeInclusive<u8>| {
        pixels.pixels().filter(|pixel| range.contains(&pixel[3])).count()
    };
    match (count(0..=15), count(16..=239)) {
        (0, 0) => Coverage::Opaque,
        // Blending a whole body for the sake of its eyelashes would sort it wrongly.
        (clear, partial) if partial < clear.max(pixels.pixels().len() / 10) => Coverage::CutOut,
        _ => Coverage::Translucent,
    }
}

/// Roughness in green and metalness in blue. One that is absent is white.
pub(crate) fn metal_and_roughness(
    metal: Option<&Image>,
    rough: Option<&Image>,
    is_gloss: bool,
) -> Result<Image> {
    let open = |image: Option<&Image>| image.map(|it| decode(it, MAX_SIDE)).transpose();
    let maps = [open(rough)?, open(metal)?];
    let size = maps.iter().flatten().map(RgbaImage::dimensions).max().unwrap_or((1, 1));
    let mut pixels = RgbImage::from_pixel(size.0, size.1, Rgb([u8::MAX; 3]));
    for (channel, map) in (1..).zip(&maps) {
        let Some(map) = map else { continue };
        let flip = if is_gloss && channel == 1 { u8::MAX } else { 0 };
        // A grey map has its value in every channel, and one that is packed already, in this one.
        let values = plane(map, channel, size);
        pixels.pixels_mut().zip(values.iter()).for_each(|(to, value)| to[channel] = value ^ flip);
    }
    png(rough.or(metal).map_or("", |image| &image.name), &pixels.into())
}

/// Whether it is mostly the blue of tangent-space normals, and not the grey of heights.
pub(crate) fn holds_normals(image: &Image) -> Result<bool> {
    let pixels = decode(image, MAX_SIDE)?;
    let bluish =
        pixels.pixels().filter(|Rgba([r, g, b, _])| b.saturating_sub(*r.max(g)) > 32).count();
    Ok(2 * bluish > pixels.pixels().len())
}

fn plane(image: &RgbaImage, channel: usize, (width, height): (u32, u32)) -> GrayImage {
    let value = |x, y| Luma([image.get_pixel(x, y)[channel]]);
    resize(
        &GrayImage::from_fn(image.width(), image.height(), value),
        width,
        height,
        FilterType::Triangle,
    )
}
