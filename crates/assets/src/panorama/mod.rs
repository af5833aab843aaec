//! Cooks an HDR or EXR panorama into what a page uploads as it is, so that it needs no decoder and
//! no pass to filter with: `web/runtime/src/presenter/light/panorama.ts` reads it.
//!
//! The file is little-endian words: the backdrop's width and height, each level of the light from
//! the finest, and the backdrop. A texel is RGB9E5, and lines run from the zenith down.

mod blur;

use image::Rgb32FImage;
use trefoil_core::Diagnostic;

use crate::media::radiance;
use crate::problem::Problem;

/// Of the finest level of the light. Each further one is half as wide.
const LIGHT_WIDTH: usize = 512;
/// Level `n` is for a roughness of `(n / 4)^1.5`. The last is also the diffuse light.
const ROUGHNESSES: [f32; 4] = [0.125, 0.3536, 0.6495, 1.0];
/// The widest backdrop: 32 MiB, and a width that every GPU takes.
const MAX_WIDTH: usize = 4096;
/// The greatest number that RGB9E5 holds.
const BRIGHTEST: f32 = 65_408.0;

/// A panorama, ready for the presenter.
pub struct Panorama {
    /// The cooked file.
    pub bytes: Vec<u8>,
    /// What is odd about its source.
    pub warnings: Vec<Diagnostic>,
}

/// Light from every direction, twice as wide as it is high.
struct Map {
    width: usize,
    texels: Vec<[f32; 3]>,
}

impl Map {
    /// Each texel is the mean of the pixels that it covers, so that a small sun keeps its power.
    fn scaled(pixels: &[[f32; 3]], pixels_across: usize, width: usize) -> Self {
        let span = |at: usize, texels: usize, pixels: usize| {
            let first = at * pixels / texels;
            first..((at + 1) * pixels / texels).max(first + 1)
        };
        let mut texels = Vec::with_capacity(width * width / 2);
        for y in 0..width / 2 {
            let lines = span(y, width / 2, pixels.len() / pixels_across);
            for x in 0..width {
                let columns = span(x, width, pixels_across);
                let (mut red, mut green, mut blue) = (0.0, 0.0, 0.0);
                for line in lines.clone() {
                    for pixel in &pixels[line * pixels_across..][columns.clone()] {
                        (red, green, blue) = (red + pixel[0], green + pixel[1], blue + pixel[2]);
                    }
                }
                let count = (lines.len() * columns.len()) as f32;
                texels.push([red / count, green / count, blue / count]);
            }
        }
        Self { width, texels }
    }

    fn write(&self, bytes: &mut Vec<u8>) {
        for &texel in &self.texels {
            bytes.extend_from_slice(&rgb9e5(texel).to_le_bytes());
        }
    }
}

/// Cooks the equirectangular image at `path`. The same file always gives the same bytes.
///
/// # Errors
///
/// It is damaged, too large, or not the kind of file that its name says.
pub fn cook_panorama(path: &str, bytes: &[u8]) -> Result<Panorama, Diagnostic> {
    let mut image: Rgb32FImage = radiance(path, bytes).map_err(|it| it.into_error(path))?;
    for value in image.iter_mut() {
        *value = if *value > 0.0 { value.min(BRIGHTEST) } else { 0.0 };
    }
    let (width, height) = (image.width() as usize, image.height() as usize);
    let mut warnings = Vec::new();
    if width.abs_diff(2 * height) > 1 {
        let cause = format!("the panorama is {width} by {height} pixels, so it is drawn stretched");
        let remedy = "Export it as an equirectangular image, twice as wide as it is high.";
        warnings.push(Problem::new("T2202", cause, remedy).into_warning(path));
    }

    let pixels = image.as_chunks().0;
    let backdrop = Map::scaled(pixels, width, width.next_multiple_of(2).min(MAX_WIDTH));
    let mut bytes = Vec::new();
    bytes.extend([backdrop.width, backdrop.width / 2].map(|it| (it as u32).to_le_bytes()).concat());
    let mut level = Map::scaled(pixels, width, LIGHT_WIDTH);
    level.write(&mut bytes);
    for roughness in ROUGHNESSES {
        level = Map::scaled(&level.texels, level.width, level.width / 2);
        blur::reflected(&level, roughness).write(&mut bytes);
    }
    backdrop.write(&mut bytes);
    Ok(Panorama { bytes, warnings })
}

/// Three mantissas of nine bits, and the exponent that they share.
fn rgb9e5([red, green, blue]: [f32; 3]) -> u32 {
    // Half a step more, for a mantissa that would round up to ten bits.
    let greatest = red.max(green).max(blue).min(BRIGHTEST).to_bits() + (1 << 14);
    let exponent = (greatest >> 23).max(111) - 111;
    let steps = f32::from_bits((151 - exponent) << 23);
    let mantissa = |value: f32| ((value * steps + 0.5) as u32).min(511);
    mantissa(red) | mantissa(green) << 9 | mantissa(blue) << 18 | exponent << 27
}
