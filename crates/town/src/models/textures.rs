//! The town's two images: cobbles, and the colours of its rooms by candlelight.

use std::collections::BTreeSet;
use std::io::Cursor;

use glam::{Vec2, Vec3, vec2, vec3};
use image::{ImageFormat, Rgb, RgbImage};

use super::tools::{FLAME, Shape, linear, ramp};
use crate::dice::Dice;

/// The metres after which the cobbles repeat.
pub const COBBLES_SPAN: f32 = 3.0;
/// The candlelight's image is multiplied by this, so that a flame is brighter than white.
pub const FLAME_STRENGTH: f32 = 2.0;

const CANDLELIGHT: Vec3 = vec3(0.62, 0.44, 0.26);
const SHADES: u32 = 16;

/// Grey stones in staggered rows, which wrap round. The vertices give them their colour.
pub fn cobbles() -> Vec<u8> {
    const TEXELS: u32 = 256;
    const ROWS: i32 = 8;
    let mut dice = Dice::new(0);
    let mut stone = |index: i32| {
        let stagger = if index / ROWS % 2 == 0 { 0.3 } else { 0.7 };
        let middle = vec2(stagger + dice.between(-0.18, 0.18), dice.between(0.38, 0.62));
        let warmth = dice.between(-0.05, 0.05);
        (middle, dice.between(0.76, 0.95) * vec3(1.0 + warmth, 1.0, 1.0 - warmth))
    };
    let stones: Vec<_> = (0..ROWS * ROWS).map(&mut stone).collect();
    png(TEXELS, TEXELS, |x, y| {
        let point = vec2(x as f32, y as f32) * ROWS as f32 / TEXELS as f32;
        let (mut nearest, mut next, mut color) = (f32::MAX, f32::MAX, Vec3::ONE);
        for around in 0..9 {
            let (column, row) = (point.x as i32 + around % 3 - 1, point.y as i32 + around / 3 - 1);
            let (middle, tone) =
                stones[(row.rem_euclid(ROWS) * ROWS + column.rem_euclid(ROWS)) as usize];
            let distance = point.distance(vec2(column as f32, row as f32) + middle);
            if distance < nearest {
                (next, nearest, color) = (nearest, distance, tone);
            } else {
                next = next.min(distance);
            }
        }
        Vec3::splat(0.5).lerp(color, ramp(0.02, 0.16, next - nearest))
    })
}

/// An image with a column for each colour, which runs from dark to fully lit.
pub struct Swatches(Vec<[u32; 3]>);

impl Swatches {
    pub fn of<'a>(shapes: impl Iterator<Item = &'a Shape>) -> Self {
        let colors = shapes.flat_map(|shape| &shape.0).map(|triangle| bits(triangle[0].color));
        Self(colors.collect::<BTreeSet<_>>().into_iter().collect())
    }

    /// Where the image has one of its colours, under a share of the whole light.
    pub fn uv(&self, color: Vec3, share: f32) -> Vec2 {
        let column = self.0.partition_point(|known| *known < bits(color));
        let row = share * (SHADES - 1) as f32;
        (vec2(column as f32, row) + 0.5) / vec2(self.0.len() as f32, SHADES as f32)
    }

    pub fn png(&self) -> Vec<u8> {
        png(self.0.len() as u32, SHADES, |column, row| {
            let color = Vec3::from(self.0[column as usize].map(f32::from_bits));
            let light = CANDLELIGHT * row as f32 / (SHADES - 1) as f32 / FLAME_STRENGTH;
            if color == linear(FLAME) { color } else { color * light }
        })
    }
}

fn bits(color: Vec3) -> [u32; 3] {
    color.to_array().map(f32::to_bits)
}

/// Encodes texels that are given in linear light.
fn png(width: u32, height: u32, texel: impl Fn(u32, u32) -> Vec3) -> Vec<u8> {
    let srgb = |light: f32| match light {
        ..0.003_130_8 => 12.92 * light,
        _ => 1.055 * libm::powf(light, 1.0 / 2.4) - 0.055,
    };
    let bytes = |x, y| Rgb(texel(x, y).to_array().map(|it| (255.0 * srgb(it)).round() as u8));
    let mut file = Cursor::new(Vec::new());
    let image = RgbImage::from_fn(width, height, bytes);
    image.write_to(&mut file, ImageFormat::Png).expect("memory takes any PNG");
    file.into_inner()
}
