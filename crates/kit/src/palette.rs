//! The kit's colours, in sRGB. The template's islands use the same ones.

#![allow(missing_docs, reason = "each name says it all")]

use glam::Vec3;

/// `0xRRGGBB`.
pub type Color = u32;

pub const INK: Color = 0x2b2028;
pub const WHITE: Color = 0xffffff;
pub const CREAM: Color = 0xfbeed8;
pub const SAND: Color = 0xe9c98f;
pub const PINE: Color = 0xd6a26b;
pub const OAK: Color = 0xb9824f;
pub const WALNUT: Color = 0x7d5340;
pub const COCOA: Color = 0x523632;
pub const ORANGE: Color = 0xf08a35;
pub const RUST: Color = 0xb85a28;
pub const RED: Color = 0xdc4c3c;
pub const WINE: Color = 0x7c2634;
pub const ROSE: Color = 0xf2808c;
pub const PINK: Color = 0xf7b0bc;
pub const GOLD: Color = 0xffc94d;
pub const AMBER: Color = 0xe8a22e;
pub const LIME: Color = 0xe2f0b0;
pub const LEAF: Color = 0x7cc254;
pub const MOSS: Color = 0x4c9648;
pub const TEAL: Color = 0x2f9aa6;
pub const NAVY: Color = 0x3c4c7c;
pub const LILAC: Color = 0x9c84e0;
pub const STONE: Color = 0xb3a5b0;
pub const IRON: Color = 0x5c566c;

/// In linear light, as glTF's vertex colours are.
pub fn linear(color: Color) -> Vec3 {
    let [_, red, green, blue] = color.to_be_bytes();
    Vec3::from([red, green, blue].map(|byte| match f32::from(byte) / 255.0 {
        dark @ ..0.04045 => dark / 12.92,
        light => libm::powf((light + 0.055) / 1.055, 2.4),
    }))
}
