//! The atlas of letters, as equal cells. A cell holds one tile of one text at one sharpness, and is
//! free again after a frame that does not show it, so the atlas is as large as the busiest frame.

use std::collections::BTreeMap;

use trefoil_core::glam::UVec2;

/// These two are mirrored by `web/runtime/src/presenter/flats/source.ts`.
const PAGE: u32 = 512;
pub(super) const CELL: UVec2 = UVec2::new(128, 64);
/// The most tiles of text in a frame.
const MAX_CELLS: usize = 2048;
/// Enough to take any text from its greatest sharpness to its least.
const MAX_COARSENESS: u32 = 6;

/// The key of a wording, its texels to the em, and a column and a row.
pub(super) type TileKey = (u64, u32, [u32; 2]);

#[derive(Default)]
pub(super) struct Cells {
    /// Each tile's cell, and whether this frame has shown it.
    held: BTreeMap<TileKey, (u32, bool)>,
    free: Vec<u32>,
    /// Whether this frame has wanted more cells than there are.
    overflowed: bool,
    /// How many times the sharpness of all text is halved, so that it fits.
    pub coarseness: u32,
}

impl Cells {
    /// The cell of a tile, and whether it has yet to be painted.
    pub fn claim(&mut self, tile: TileKey) -> Option<(u32, bool)> {
        if let Some((cell, shown)) = self.held.get_mut(&tile) {
            *shown = true;
            return Some((*cell, false));
        }
        if self.held.len() >= MAX_CELLS {
            self.overflowed = true;
            return None;
        }
        let cell = self.free.pop().unwrap_or(self.held.len() as u32);
        self.held.insert(tile, (cell, true));
        Some((cell, true))
    }

    pub fn end_frame(&mut self) {
        self.held.retain(|_, (cell, shown)| {
            self.free.extend((!*shown).then_some(*cell));
            std::mem::take(shown)
        });
        // Cells that the last frame had left behind are no sign of a crowd.
        let is_crowded = std::mem::take(&mut self.overflowed) && self.free.is_empty();
        if is_crowded && self.coarseness < MAX_COARSENESS {
            self.coarseness += 1;
            self.held.clear();
        } else if self.held.len() < MAX_CELLS / 5 {
            // Twice as sharp takes four times the cells at most.
            self.coarseness = self.coarseness.saturating_sub(1);
        }
    }
}

/// The page of a cell, and its top left texel.
pub(super) fn locate(cell: u32) -> (u32, UVec2) {
    let UVec2 { x: columns, y: rows } = PAGE / CELL;
    (cell / (columns * rows), UVec2::new(cell % columns, cell / columns % rows) * CELL)
}
