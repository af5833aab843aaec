//! Matrices as the three rows that a shader reads.

use trefoil_core::glam::{Mat4, Vec3};
use wide::f32x4;

use super::lanes::{Quad, SCALE, TINY, TRANSLATION, dot, rotations};

/// A 4×4 matrix without its last row, which is (0, 0, 0, 1).
#[derive(Clone, Copy, Debug)]
pub(super) struct Affine(pub [f32x4; 3]);

impl Affine {
    pub const IDENTITY: Self = Self([
        f32x4::from_array([1.0, 0.0, 0.0, 0.0]),
        f32x4::from_array([0.0, 1.0, 0.0, 0.0]),
        f32x4::from_array([0.0, 0.0, 1.0, 0.0]),
    ]);

    /// The matrices of four nodes. Their rotations need not have unit length.
    #[inline(always)]
    pub fn of_quad(quad: &Quad) -> [Self; 4] {
        let rotation @ [x, y, z, w] = rotations(quad);
        let twice = f32x4::splat(2.0) / (dot(rotation, rotation) + TINY);
        let (x2, y2, z2) = (x * twice, y * twice, z * twice);
        let (xx, xy, xz, yy, yz, zz) = (x * x2, x * y2, x * z2, y * y2, y * z2, z * z2);
        let (wx, wy, wz, one) = (w * x2, w * y2, w * z2, f32x4::ONE);
        let row = |axis: usize, a: f32x4, b: f32x4, c: f32x4| {
            let translation = quad[TRANSLATION + axis];
            f32x4::transpose([
                a * quad[SCALE],
                b * quad[SCALE + 1],
                c * quad[SCALE + 2],
                translation,
            ])
        };
        let [a0, a1, a2, a3] = row(0, one - (yy + zz), xy - wz, xz + wy);
        let [b0, b1, b2, b3] = row(1, xy + wz, one - (xx + zz), yz - wx);
        let [c0, c1, c2, c3] = row(2, xz - wy, yz + wx, one - (xx + yy));
        [Self([a0, b0, c0]), Self([a1, b1, c1]), Self([a2, b2, c2]), Self([a3, b3, c3])]
    }

    /// `a_from_b.then(b_from_c)` is `a_from_c`.
    #[inline(always)]
    pub fn then(&self, inner: &Self) -> Self {
        const LAST_LANE: f32x4 = f32x4::from_array([0.0, 0.0, 0.0, f32::from_bits(u32::MAX)]);
        let row = |row: &f32x4| {
            let term = |column: usize| f32x4::splat(row.as_array()[column]) * inner.0[column];
            (term(0) + term(1)) + (term(2) + (*row & LAST_LANE))
        };
        Self([row(&self.0[0]), row(&self.0[1]), row(&self.0[2])])
    }

    pub fn origin(&self) -> Vec3 {
        self.0.map(|row| row.as_array()[3]).into()
    }
}

impl From<Mat4> for Affine {
    fn from(matrix: Mat4) -> Self {
        Self([0, 1, 2].map(|row| f32x4::from_array(matrix.row(row).to_array())))
    }
}

impl From<Affine> for Mat4 {
    fn from(affine: Affine) -> Self {
        let [x, y, z] = affine.0.map(f32x4::to_array);
        Self::from_cols_array_2d(&[x, y, z, [0.0, 0.0, 0.0, 1.0]]).transpose()
    }
}
