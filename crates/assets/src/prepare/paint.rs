//! What a primitive's texture coordinates mean, so that simplifying it keeps its colours.

use glam::{Vec2, Vec3};
use image::{DynamicImage, GenericImageView};

use super::is_palette;
use crate::media::dimensions;
use crate::scene::Scene;
use crate::slots;

/// A larger palette is not worth decoding, and is treated as any texture is.
const MAX_SIDE: u32 = 2048;
/// The samples along a line, and the most that two in a row differ by within one cell.
const STEPS: u8 = 12;
const MAX_STEP: f32 = 0.08;

/// How a material uses texture coordinates.
pub(super) enum Paint {
    /// Not at all. Exporters write them anyway, often with a seam at every edge.
    Plain,
    /// Only to pick colours, so that a seam within one cell cannot be seen.
    Palette(Palette),
    /// To lay out detail, so that every seam counts.
    Textured,
}

/// The decoded image.
pub(super) struct Palette(DynamicImage);

impl Paint {
    pub fn of(scene: &Scene, material: usize) -> Self {
        let mut used = Vec::new();
        slots::visit(&scene.materials[material], &mut |name, slot| used.push((name, slot)));
        let slot = match used[..] {
            [] => return Self::Plain,
            [("baseColorTexture", slot)] if slots::uv_set(slot) == 0 => slot,
            _ => return Self::Textured,
        };
        let transform = slot.get("extensions").map(|it| &it["KHR_texture_transform"]);
        let has = |key: &str| transform.is_some_and(|it| !it[key].is_null());
        let image = (slots::texture(slot).map(|it| &scene.images[scene.textures[it].image]))
            .filter(|_| !["offset", "rotation", "scale"].into_iter().any(has))
            .filter(|it| {
                is_palette(it) && dimensions(it).is_some_and(|it| it.0.max(it.1) <= MAX_SIDE)
            });
        let pixels = image.and_then(|image| image::load_from_memory(&image.bytes).ok());
        (pixels.filter(|it| it.width().min(it.height()) > 0))
            .map_or(Self::Textured, |pixels| Self::Palette(Palette(pixels)))
    }
}

impl Palette {
    /// In sRGB, where equal steps look equal.
    pub fn color(&self, uv: Vec2) -> Vec3 {
        let pixel = |at: f32, side: u32| ((at.rem_euclid(1.0) * side as f32) as u32).min(side - 1);
        let (x, y) = (pixel(uv.x, self.0.width()), pixel(uv.y, self.0.height()));
        let [red, green, blue, _] = self.0.get_pixel(x, y).0;
        Vec3::new(red.into(), green.into(), blue.into()) / 255.0
    }

    /// Whether the colour changes only gradually on the way between two places.
    pub fn is_smooth(&self, from: Vec2, to: Vec2) -> bool {
        let at = |step: u8| self.color(from.lerp(to, f32::from(step) / f32::from(STEPS)));
        from == to
            || Vec::from_iter((0..=STEPS).map(at)).is_sorted_by(|a, b| a.abs_diff_eq(*b, MAX_STEP))
    }

    /// How many triangles run from one cell into another.
    pub fn smears(&self, indices: &[u32], uvs: &[Vec2]) -> usize {
        let corners =
            indices.as_chunks::<3>().0.iter().map(|it| it.map(|vertex| uvs[vertex as usize]));
        corners
            .filter(|&[a, b, c]| {
                !(self.is_smooth(a, b) && self.is_smooth(b, c) && self.is_smooth(c, a))
            })
            .count()
    }
}
