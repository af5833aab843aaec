//! The table of poses for the moving and animated things in a frame. It is written afresh each frame and
//! mirrored whole, in one call, so it is kept little longer than the frames need.

use bytemuck::{cast, cast_slice_mut};
use trefoil_animation::Poser;

use crate::frame::{IN_PALETTE, Pose, SKINNED};

/// Four floats.
pub type Texel = [f32; 4];

/// The table is always whole lines of this many texels.
pub const PALETTE_LINE_TEXELS: usize = 2048;
/// The height of a texture that WebGL2 guarantees.
const MAX_LINES: usize = 2048;
/// What a [`Pose`] takes, and also a joint's matrix.
const ROW_TEXELS: usize = 3;
/// Up to this length, the table has room for every animated thing, seen or not. A mirror then
/// needs no new texture in play, and sends at most 256 kB that it need not.
const RESERVED_TEXELS: usize = 7 * PALETTE_LINE_TEXELS;
/// The table shrinks once it has been mostly empty for this many frames.
const PATIENCE_FRAMES: u32 = 600;

/// A block for each thing: its [`Pose`], and if it is animated the three rows of each joint's matrix
/// and the weight of each morph.
#[derive(Default)]
pub struct Palettes {
    texels: Vec<Texel>,
    used: usize,
    reserved: usize,
    is_resized: bool,
    roomy_frames: u32,
}

impl Palettes {
    /// Whole lines, or none if the frame has no block and the table its old length.
    pub fn texels(&self) -> &[Texel] {
        if self.used == 0 && !self.is_resized { &[] } else { &self.texels }
    }

    /// The pose in the block that starts at this texel.
    pub fn pose(&self, block: u32) -> Option<Pose> {
        let texels = self.texels.get(block as usize..)?.first_chunk::<ROW_TEXELS>()?;
        Some(cast(*texels))
    }

    /// Starts a frame of a world whose animated things have this many joints and poses in all.
    pub(crate) fn clear(&mut self, rows: usize) {
        (self.used, self.is_resized) = (0, false);
        self.reserved = (rows * ROW_TEXELS).min(RESERVED_TEXELS);
        if self.reserved > self.texels.len() {
            self.fit(self.reserved);
        }
    }

    /// Adds a block, and returns what clusters name it by, unless the table is full.
    #[inline]
    pub(crate) fn place(&mut self, pose: Pose) -> Option<u32> {
        let (start, end) = (self.used, self.used + ROW_TEXELS);
        if end > self.texels.len() {
            self.fit(end);
        }
        *self.texels.get_mut(start..)?.first_chunk_mut::<ROW_TEXELS>()? = cast(pose);
        self.used = end;
        Some(start as u32 | IN_PALETTE)
    }

    /// [`Self::place`], with the joints that `poser` last made.
    pub(crate) fn add(&mut self, pose: Pose, poser: &Poser, joints: usize) -> Option<u32> {
        let weights = poser.morph_weights();
        let rows = (1 + joints) * ROW_TEXELS;
        let (start, end) = (self.used, self.used + rows + weights.len().div_ceil(4));
        if end > self.texels.len() {
            self.fit(end);
        }
        let (rows, rest) = self.texels.get_mut(start..end)?.split_at_mut(rows);
        let rows: &mut [[Texel; ROW_TEXELS]] = cast_slice_mut(rows);
        rows[0] = cast(pose);
        poser.write_palette(&mut rows[1..]);
        rest.as_flattened_mut()[..weights.len()].copy_from_slice(weights);
        self.used = end;
        Some(start as u32 | IN_PALETTE | SKINNED)
    }

    /// Ends a frame. A new length costs the mirror a new texture, so a passing lull makes none.
    pub(crate) fn publish(&mut self) {
        let needed = self.used.max(self.reserved);
        let is_roomy = self.used > 0 && self.texels.len() > 4 * (needed + PALETTE_LINE_TEXELS);
        self.roomy_frames = if is_roomy { self.roomy_frames + 1 } else { 0 };
        if self.roomy_frames > PATIENCE_FRAMES {
            self.fit(needed);
        }
    }

    #[cold]
    fn fit(&mut self, texels: usize) {
        let lines = (texels + texels / 8).div_ceil(PALETTE_LINE_TEXELS).min(MAX_LINES);
        self.is_resized = true;
        self.texels.resize(lines * PALETTE_LINE_TEXELS, Texel::default());
    }
}
