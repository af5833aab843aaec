//! Chooses which of a model's images become KTX2, and in which encoding.

use image::RgbaImage;
use image::imageops::{FilterType, resize};

use super::basis::{self, Content};
use super::container;
use super::pixels::decode;
use crate::problem::{Problem, Result};
use crate::scene::{Image, ImageFormat, Scene};
use crate::{prepare, slots};

/// An image with fewer pixels than this takes too little memory to be worth any loss.
const MIN_PIXELS: usize = 128 * 128;
/// The side of the largest square that is encoded. Time and memory grow with its pixels.
const MAX_SIDE: u32 = 4096;
/// An image with fewer pixels is not worth the time or the loss of encoding it unasked.
const LARGE_PIXELS: usize = 1024 * 1024;
/// glTF's `magFilter` for pixel art.
const NEAREST: u32 = 9728;

/// What becomes of a sound image.
enum Outcome {
    Encoded(Vec<u8>),
    /// It is better as it is, for this reason.
    Spared(&'static str),
}

/// Encodes the scene's images as KTX2, but for those that it would spoil.
pub(crate) fn compress_textures(scene: &mut Scene, warnings: &mut Vec<Problem>) {
    let mut uses = Vec::new();
    for material in &scene.materials {
        slots::visit(material, &mut |name, slot| {
            uses.extend(slots::texture(slot).map(|texture| (texture, content(name))));
        });
    }
    for (index, image) in scene.images.iter_mut().enumerate() {
        let textures = &scene.textures;
        let uses: Vec<_> = uses.iter().filter(|it| textures[it.0].image == index).collect();
        let Some(&&(_, content)) = uses.first() else { continue };
        let is_nearest =
            |texture: usize| textures[texture].sampler.get("magFilter") == Some(&NEAREST.into());
        let outcome = if image.format == ImageFormat::Ktx2 {
            continue;
        } else if uses.iter().any(|it| it.1 != content) {
            // One file cannot be both sRGB and linear.
            Ok(Outcome::Spared("it is used both as colour and as data"))
        } else if uses.iter().any(|it| is_nearest(it.0)) {
            Ok(Outcome::Spared("it is drawn unfiltered, so every error would show"))
        } else {
            compress(image, content)
        };
        match outcome {
            Ok(Outcome::Encoded(bytes)) => {
                (image.format, image.bytes) = (ImageFormat::Ktx2, bytes.into());
            }
            Ok(Outcome::Spared(reason)) => warnings.push(Problem::new(
                "T0432",
                format!("`compressTextures` leaves \"{}\" as it is: {reason}", image.name),
                "Nothing needs to be done.",
            )),
            Err(problem) => {
                let (name, cause) = (&image.name, problem.clause());
                warnings.push(Problem::new(
                    "T0431",
                    format!("the texture \"{name}\" is not compressed: {cause}"),
                    format!("Save it again as PNG or JPEG, of at most {MAX_SIDE} pixels a side."),
                ));
            }
        }
    }
}

/// Whether an import suggests KTX2 for this image.
pub(crate) fn is_large(image: &Image) -> bool {
    let size = imagesize::blob_size(&image.bytes);
    image.format != ImageFormat::Ktx2
        && !prepare::is_palette(image)
        && size.is_ok_and(|size| size.width.saturating_mul(size.height) >= LARGE_PIXELS)
}

/// An image file as KTX2, if it is large and that would not spoil it.
pub(crate) fn encode_large(bytes: &[u8], content: Content) -> Option<Vec<u8>> {
    let image = Image { name: String::new(), format: ImageFormat::of(bytes)?, bytes: bytes.into() };
    match is_large(&image).then(|| compress(&image, content))? {
        Ok(Outcome::Encoded(bytes)) => Some(bytes),
        Ok(Outcome::Spared(_)) | Err(_) => None,
    }
}

/// What a material's slot takes its texture for.
pub(crate) fn content(slot: &str) -> Content {
    let is_color = slot.ends_with("ColorTexture")
        || matches!(slot, "emissiveTexture" | "diffuseTexture" | "specularGlossinessTexture");
    if is_color { Content::Color } else { Content::Data }
}

fn compress(image: &Image, content: Content) -> Result<Outcome> {
    let pixels = decode(image, MAX_SIDE)?;
    if pixels.pixels().len() < MIN_PIXELS {
        return Ok(Outcome::Spared("it is too small to gain from it"));
    }
    if content == Content::Color && is_palette(&pixels) {
        return Ok(Outcome::Spared("it is a palette, whose colours would shift"));
    }
    // GPUs take only whole blocks. Stretching keeps the texture coordinates; padding would not.
    let [width, height] = [pixels.width(), pixels.height()].map(|side| side.next_multiple_of(4));
    let pixels = resize(&pixels, width, height, FilterType::CatmullRom);
    let encoded = basis::encode(&pixels, content)
        .ok_or_else(|| Problem::corrupt("the encoder refuses it"))?;
    Ok(Outcome::Encoded(container::write(&encoded, content, width, height)))
}

/// Whether it is swatches, flat or shaded along one axis. A whole face takes its colour from a few
/// of their pixels, so any error is magnified.
fn is_palette(pixels: &RgbaImage) -> bool {
    let all = pixels.as_chunks::<4>().0;
    let repeats = |step: usize| all.iter().zip(&all[step..]).filter(|(a, b)| a == b).count();
    repeats(1).max(repeats(pixels.width() as usize)) > all.len() / 10 * 9
}
