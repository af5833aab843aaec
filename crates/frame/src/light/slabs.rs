//! Bins lamps, so that a pixel shades only those that can reach it.
//!
//! Each axis of the world is cut into slabs, whose numbers wrap round, and each slab has a bit for
//! every lamp whose box it meets. The lamps at a point are those that all three of its slabs have.
//! No camera takes part, so the bins hold for any projection and any size of picture, and change
//! only when the lamps do.

use bytemuck::{Pod, Zeroable};
use trefoil_core::glam::Vec3;

use super::Lamp;

/// How many lamps a page has room for: the bits of one texel.
pub const PAGE_LAMPS: usize = 128;
/// The most point and spot lights in a frame, at any fidelity.
pub const MAX_LAMPS: usize = 8 * PAGE_LAMPS;

/// Along each axis.
const SLABS: usize = 128;
/// How many slabs a typical lamp's range spans.
const SLABS_PER_RANGE: f32 = 3.0;

/// One layer of the presenter's texture: six lines of texels.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct LampPage {
    /// Three texels each.
    pub lamps: [Lamp; PAGE_LAMPS],
    /// For each axis and each of its slabs, a bit for each of those lamps.
    pub slabs: [[[u32; 4]; SLABS]; 3],
}

impl LampPage {
    /// The lamps that the shader tries at a point.
    pub fn lamps_at(&self, point: Vec3, slabs_per_metre: f32) -> impl Iterator<Item = &Lamp> {
        let [x, y, z] = [0, 1, 2].map(|axis| {
            self.slabs[axis][(point[axis] * slabs_per_metre).floor() as i32 as usize % SLABS]
        });
        let has = move |at: usize| (x[at / 32] & y[at / 32] & z[at / 32]) >> (at % 32) & 1 == 1;
        self.lamps.iter().enumerate().filter(move |(at, _)| has(*at)).map(|(_, lamp)| lamp)
    }

    fn fill(&mut self, lamps: &[Lamp], slabs_per_metre: f32) {
        self.lamps[..lamps.len()].copy_from_slice(lamps);
        // A bit is flipped where its lamp starts and where it ends, and then carried along.
        for (at, lamp) in lamps.iter().enumerate() {
            let (word, bit) = (at / 32, 1 << (at % 32));
            for (axis, slabs) in self.slabs.iter_mut().enumerate() {
                let [first, last] = [-1.0, 1.0].map(|side| {
                    let edge = lamp.position[axis] + side * lamp.reach(side * lamp.direction[axis]);
                    (edge * slabs_per_metre).floor() as i32
                });
                let start = first as usize % SLABS;
                let end = start + last.abs_diff(first).min(SLABS as u32 - 1) as usize + 1;
                slabs[start][word] ^= bit;
                slabs[end % SLABS][word] ^= bit;
                if end >= SLABS {
                    slabs[0][word] ^= bit;
                }
            }
        }
        for slabs in &mut self.slabs {
            let mut carried = [0; 4];
            for slab in slabs {
                carried = std::array::from_fn(|word| carried[word] ^ slab[word]);
                *slab = carried;
            }
        }
    }
}

/// Makes `pages` those of `lamps`, and gives how many slabs there are to a metre.
pub(super) fn bin(lamps: &[Lamp], pages: &mut Vec<LampPage>) -> f32 {
    // The mean of floats' bits is near their geometric mean, which one vast lamp hardly moves.
    let bits: u64 = lamps.iter().map(|lamp| u64::from(lamp.range.to_bits())).sum();
    let typical = f32::from_bits((bits / lamps.len().max(1) as u64) as u32);
    let slabs_per_metre = SLABS_PER_RANGE / typical.max(0.1);
    pages.clear();
    pages.resize(lamps.len().div_ceil(PAGE_LAMPS), LampPage::zeroed());
    for (page, lamps) in pages.iter_mut().zip(lamps.chunks(PAGE_LAMPS)) {
        page.fill(lamps, slabs_per_metre);
    }
    slabs_per_metre
}
