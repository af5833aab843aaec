//! Every flat thing is drawn as quads of one kind, so that one draw holds them all in order of
//! depth. The layout is mirrored by `web/runtime/src/presenter/flats/source.ts`.

use bytemuck::{Pod, Zeroable};
use trefoil_core::glam::Vec4;
use trefoil_core::prelude::*;

use super::components::Blending;

/// The most quads in one layer of a frame.
const MAX_QUADS: usize = 1 << 18;

/// What fills a quad.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fill {
    /// The first colour along the bottom, shading to the second along the top.
    Solid,
    /// A soft disc of the first colour.
    Disc,
    /// Part of the atlas of images, times the first colour.
    Image,
    /// The same, with square pixels.
    Pixels,
    /// Part of the atlas of letters: the first colour for white, and the second for black.
    Letters,
}

/// One instance of a draw.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct Quad {
    /// In world space: bottom left, bottom right, top left, top right.
    pub corners: [Vec3; 4],
    /// The left, top, right and bottom of its part of an atlas, in texels.
    pub texels: [f32; 4],
    /// Two colours in sRGB, each with its opacity.
    pub colors: [[f32; 4]; 2],
    /// A [`Fill`], as the GPU reads it.
    pub fill: f32,
    /// Of the atlas.
    pub page: f32,
    /// How much of what lies behind it is hidden: 1, or 0 for additive blending.
    pub cover: f32,
}

impl Quad {
    /// A quad of one colour that is nowhere yet.
    pub(super) fn new(fill: Fill, color: Vec4, blending: Blending) -> Self {
        Self {
            colors: [color.to_array(); 2],
            fill: f32::from(fill as u8),
            cover: f32::from(blending == Blending::Normal),
            ..Self::default()
        }
    }

    /// The same for text, from the colours of its letters and of their outline.
    pub(super) fn letters(colors: [Vec4; 2]) -> Self {
        let blank = Self::new(Fill::Letters, colors[0], Blending::Normal);
        Self { colors: colors.map(Into::into), ..blank }
    }

    /// The same quad as a parallelogram, from its bottom left corner and two sides.
    pub(super) fn spanning(self, corner: Vec3, right: Vec3, up: Vec3) -> Self {
        Self { corners: [corner, corner + right, corner + up, corner + right + up], ..self }
    }
}

pub(super) fn rgba(color: Color, opacity: f32) -> Vec4 {
    let [_, red, green, blue] = color.0.to_be_bytes();
    (Vec3::from([red, green, blue].map(f32::from)) / 255.0).extend(opacity.clamp(0.0, 1.0))
}

#[derive(Default)]
pub(super) struct Layer {
    found: Vec<Quad>,
    /// The depth in the high half and the index in the low, so that ties keep their order.
    order: Vec<u64>,
    /// From back to front.
    pub sorted: Vec<Quad>,
}

impl Layer {
    #[inline]
    pub fn push(&mut self, depth: f32, quad: Quad) {
        if self.found.len() < MAX_QUADS {
            // These bits fall as the depth rises, through zero too.
            let bits = depth.to_bits();
            let nearness = if depth.is_sign_negative() { bits } else { !bits & (u32::MAX >> 1) };
            self.order.push((u64::from(nearness) << 32) | self.found.len() as u64);
            self.found.push(quad);
        }
    }

    pub fn sort(&mut self) {
        self.order.sort_unstable();
        self.sorted.clear();
        self.sorted.extend(self.order.drain(..).map(|key| self.found[key as u32 as usize]));
        self.found.clear();
    }
}

#[derive(Default)]
pub(super) struct Layers {
    pub in_world: Layer,
    pub on_top: Layer,
}

impl Layers {
    pub fn pick(&mut self, on_top: Flag) -> &mut Layer {
        if on_top.get() { &mut self.on_top } else { &mut self.in_world }
    }
}
