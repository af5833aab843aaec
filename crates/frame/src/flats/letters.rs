//! Sets text. The presenter measures a wording and paints tiles of it; this decides which tiles are
//! seen and how sharp they must be, so text is crisp at any distance and costs what it covers.

use std::collections::BTreeMap;

use serde::Serialize;
use trefoil_core::prelude::*;
use trefoil_core::serde_json;

use super::cells::{self, CELL, Cells};
use super::components::TextAlign;
use super::lens::Lens;
use super::quads::{Layer, Quad};
use crate::volume::length;

/// The most characters of one text that are shown.
pub const MAX_TEXT_CHARACTERS: usize = 4096;
/// The texels around a tile that repeat its neighbours, so that filtering shows no seam.
const GUTTER: f32 = 2.0;
/// The least and the greatest number of texels to the em.
const SHARPNESS: [u32; 2] = [16, 1024];
/// The least number of texels to a pixel, within those bounds.
const OVERSAMPLING: f32 = 1.4;
/// The most tiles that one text is cut into, seen or not.
const MAX_TILES: f32 = 1024.0;

/// All that decides the shape of a text.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Wording {
    /// Its lines, with line feeds between them.
    pub text: String,
    /// The path of the font; empty for the system's.
    pub font: String,
    /// Whether the letters are heavy.
    pub bold: bool,
    /// The width of the outline, in ems.
    pub outline: f32,
    /// The part of each line that lies at the anchor.
    pub align: TextAlign,
}

impl Wording {
    pub(super) fn key(&self) -> u64 {
        let mut digest = Digest::default();
        digest.text(&self.text).text(&self.font).float(self.outline);
        digest.add(u32::from(self.bold)).add(self.align as u32).finish()
    }
}

/// As much of a text as is shown.
pub(super) fn shortened(text: &str) -> &str {
    text.char_indices().nth(MAX_TEXT_CHARACTERS).map_or(text, |(end, _)| &text[..end])
}

/// A cell that the presenter must paint before it draws the frame.
#[derive(Serialize)]
struct Tile<'a> {
    wording: &'a Wording,
    /// Texels to the em.
    sharpness: u32,
    /// Where the text's anchor lies, in texels from the cell's top left corner.
    anchor: [f32; 2],
    page: u32,
    corner: [u32; 2],
}

/// Where a text lies in the world.
pub(super) struct Placement {
    pub anchor: Vec3,
    /// Each one em long.
    pub right: Vec3,
    pub up: Vec3,
    /// What it is sorted by.
    pub depth: f32,
}

#[derive(Default)]
pub(super) struct Letters {
    /// By key: the left, top, right and bottom of a wording's ink, in ems from its anchor, Y down.
    extents: BTreeMap<u64, [f32; 4]>,
    /// The keys of the wordings that were last asked about.
    asked: Vec<u64>,
    cells: Cells,
    /// This frame's [`Tile`]s, as lines of JSON.
    pub tiles: Vec<u8>,
}

impl Letters {
    /// Forgets all but `in_use`, and gives those that have yet to be measured.
    pub fn review<'a>(&mut self, in_use: impl Iterator<Item = (u64, &'a Wording)>) -> Vec<Wording> {
        let mut unknown: BTreeMap<_, _> = in_use.collect();
        self.extents.retain(|key, _| unknown.remove(key).is_some());
        self.asked = unknown.keys().copied().collect();
        unknown.into_values().cloned().collect()
    }

    pub fn measure(&mut self, extents: &[[f32; 4]]) {
        self.extents.extend(self.asked.drain(..).zip(extents.iter().copied()));
    }

    pub fn begin_frame(&mut self) {
        self.tiles.clear();
        self.cells.end_frame();
    }

    /// Draws the tiles of a text that are seen, in the colours of `ink`.
    pub fn draw(
        &mut self,
        (key, wording): (u64, &Wording),
        place: &Placement,
        ink: Quad,
        lens: &Lens,
        layer: &mut Layer,
    ) {
        let Some(&[left, top, right, bottom]) = self.extents.get(&key) else { return };
        let (min, max) = (Vec2::new(left, top), Vec2::new(right, bottom));
        let at = |ems: Vec2| place.anchor + place.right * ems.x - place.up * ems.y;
        let seen = |min: Vec2, max: Vec2| {
            let centre = at(min.midpoint(max));
            lens.sees(centre, length(at(max) - centre))
        };
        let em = length(place.right).max(length(place.up));
        if !(em > 0.0 && min.cmplt(max).all() && seen(min, max)) {
            return;
        }
        let inner = CELL.as_vec2() - 2.0 * GUTTER;
        let pixels = em / lens.pixel_at(at(min.midpoint(max)));
        let sharpness = self.sharpness(pixels, (max - min) / inner);
        let scale = sharpness as f32;
        // Whole texels, with one to spare for the ink's soft edge.
        let (first, last) = ((min * scale).floor() - 1.0, (max * scale).ceil() + 1.0);
        let tiles = ((last - first) / inner).ceil().as_uvec2();
        for (column, row) in (0..tiles.y).flat_map(|y| (0..tiles.x).map(move |x| (x, y))) {
            let start = first + inner * Vec2::new(column as f32, row as f32);
            let end = last.min(start + inner);
            let (min, max) = (start / scale, end / scale);
            let claim = seen(min, max).then(|| self.cells.claim((key, sharpness, [column, row])));
            let Some((cell, is_blank)) = claim.flatten() else { continue };
            let (page, corner) = cells::locate(cell);
            if is_blank {
                let (anchor, corner) = ((GUTTER - start).into(), corner.into());
                let tile = Tile { wording, sharpness, anchor, page, corner };
                serde_json::to_writer(&mut self.tiles, &tile).expect("a tile is JSON");
                self.tiles.push(b'\n');
            }
            let (from, size) = (corner.as_vec2() + GUTTER, end - start);
            let texels = [from.x, from.y, from.x + size.x, from.y + size.y];
            let corners = [min.with_y(max.y), max, min, max.with_y(min.y)].map(at);
            layer.push(place.depth, Quad { corners, texels, page: page as f32, ..ink });
        }
    }

    /// For a text of `pixels` to the em, which takes `tiles` at one texel to the em.
    fn sharpness(&self, pixels: f32, tiles: Vec2) -> u32 {
        let [least, most] = SHARPNESS;
        let wanted = ((pixels * OVERSAMPLING) as u32).min(most).next_power_of_two();
        let mut sharpness = (wanted >> self.cells.coarseness).max(least);
        while sharpness > 1 && (tiles * sharpness as f32).ceil().element_product() > MAX_TILES {
            sharpness /= 2;
        }
        sharpness
    }
}
