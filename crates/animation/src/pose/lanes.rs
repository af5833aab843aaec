//! How a local pose lies in memory: a flat list of rows of four numbers.
//!
//! Each four nodes have a [`Quad`] of ten rows, with one node in each lane. Morph weights follow,
//! four to a row. A *group* is what one row of blend weights covers: a quad, or a row of morphs.

use trefoil_core::glam::Vec4;
use trefoil_rig::Trs;
use wide::f32x4;

pub(super) const QUAD_ROWS: usize = 10;
pub(super) const TRANSLATION: usize = 0;
pub(super) const ROTATION: usize = 3;
pub(super) const SCALE: usize = 7;

/// The translations, rotations and scales of four nodes, one component to a row.
pub(super) type Quad = [f32x4; QUAD_ROWS];

/// Where one value of a pose lies.
#[derive(Clone, Copy)]
pub(super) struct Cell {
    pub row: usize,
    /// How many rows it takes.
    pub width: usize,
    pub lane: usize,
    pub group: usize,
}

impl Cell {
    pub fn set(self, rows: &mut [f32x4], value: Vec4) {
        for (row, number) in rows[self.row..][..self.width].iter_mut().zip(value.to_array()) {
            row.as_mut_array()[self.lane] = number;
        }
    }
}

/// The size of a skeleton's poses.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Layout {
    pub quads: usize,
    pub morph_rows: usize,
}

impl Layout {
    pub fn new(nodes: usize, morphs: usize) -> Self {
        Self { quads: nodes.div_ceil(4), morph_rows: morphs.div_ceil(4) }
    }

    pub fn groups(self) -> usize {
        self.quads + self.morph_rows
    }

    /// `property` is [`TRANSLATION`], [`ROTATION`] or [`SCALE`].
    pub fn node(self, node: usize, property: usize) -> Cell {
        let width = if property == ROTATION { 4 } else { 3 };
        Cell { row: node / 4 * QUAD_ROWS + property, width, lane: node % 4, group: node / 4 }
    }

    pub fn morph(self, morph: usize) -> Cell {
        let row = self.quads * QUAD_ROWS + morph / 4;
        Cell { row, width: 1, lane: morph % 4, group: self.quads + morph / 4 }
    }

    /// A pose of these nodes and morphs. What they leave out changes nothing.
    pub fn pose(self, nodes: &[Trs], morphs: &[f32]) -> Vec<f32x4> {
        let mut rows = vec![f32x4::ZERO; self.quads * QUAD_ROWS + self.morph_rows];
        for node in 0..4 * self.quads {
            let local = nodes.get(node).unwrap_or(&Trs::IDENTITY);
            self.node(node, TRANSLATION).set(&mut rows, local.translation.extend(0.0));
            self.node(node, ROTATION).set(&mut rows, local.rotation.into());
            self.node(node, SCALE).set(&mut rows, local.scale.extend(0.0));
        }
        for (morph, &weight) in morphs.iter().enumerate() {
            self.morph(morph).set(&mut rows, Vec4::splat(weight));
        }
        rows
    }

    #[inline]
    pub fn split(self, rows: &[f32x4]) -> (&[Quad], &[f32x4]) {
        let (nodes, morphs) = rows.split_at(self.quads * QUAD_ROWS);
        (nodes.as_chunks().0, morphs)
    }

    #[inline]
    pub fn split_mut(self, rows: &mut [f32x4]) -> (&mut [Quad], &mut [f32x4]) {
        let (nodes, morphs) = rows.split_at_mut(self.quads * QUAD_ROWS);
        (nodes.as_chunks_mut().0, morphs)
    }
}

/// The `x`, `y`, `z` and `w` of four rotations.
#[inline(always)]
pub(super) fn rotations(quad: &Quad) -> [f32x4; 4] {
    [quad[ROTATION], quad[ROTATION + 1], quad[ROTATION + 2], quad[ROTATION + 3]]
}

#[inline(always)]
pub(super) fn dot(a: [f32x4; 4], b: [f32x4; 4]) -> f32x4 {
    (a[0] * b[0] + a[1] * b[1]) + (a[2] * b[2] + a[3] * b[3])
}

/// Keeps a division by the squared length of a rotation finite.
pub(super) const TINY: f32x4 = f32x4::splat(1e-30);
