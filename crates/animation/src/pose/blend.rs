//! Mixes local poses. Rotations are summed on one hemisphere, and their lengths do not matter.

use wide::f32x4;

use super::lanes::{Layout, QUAD_ROWS, ROTATION, SCALE, TINY, TRANSLATION, dot, rotations};

/// Adds `pose` to `sum`, with a weight for each lane of each group.
#[inline]
pub(super) fn accumulate(
    layout: Layout,
    sum: &mut [f32x4],
    pose: &[f32x4],
    mut weight: impl FnMut(usize) -> f32x4,
) {
    let ((sums, morph_sums), (quads, morphs)) = (layout.split_mut(sum), layout.split(pose));
    for (group, (sum, quad)) in sums.iter_mut().zip(quads).enumerate() {
        let weight = weight(group);
        // Adding zero clears the sign of a negative zero, which is what an empty sum can give.
        let aligned = weight.flipsign(dot(rotations(sum), rotations(quad)) + f32x4::ZERO);
        for row in 0..QUAD_ROWS {
            let is_rotation = (ROTATION..SCALE).contains(&row);
            sum[row] += quad[row] * if is_rotation { aligned } else { weight };
        }
    }
    for (row, (sum, &morph)) in morph_sums.iter_mut().zip(morphs).enumerate() {
        *sum += morph * weight(layout.quads + row);
    }
}

/// Takes `pose` a `share` of the way to `aim`.
#[inline]
pub(super) fn approach(layout: Layout, pose: &mut [f32x4], aim: &[f32x4], share: f32) {
    let ((quads, morphs), (aims, morph_aims)) = (layout.split_mut(pose), layout.split(aim));
    let (kept, share) = (f32x4::splat(1.0 - share), f32x4::splat(share));
    for (quad, aim) in quads.iter_mut().zip(aims) {
        let aligned = share.flipsign(dot(rotations(quad), rotations(aim)));
        for row in 0..QUAD_ROWS {
            let is_rotation = (ROTATION..SCALE).contains(&row);
            quad[row] = quad[row] * kept + aim[row] * if is_rotation { aligned } else { share };
        }
    }
    morphs
        .iter_mut()
        .zip(morph_aims)
        .for_each(|(morph, &aim)| *morph = *morph * kept + aim * share);
}

/// Gives every rotation unit length, so that it counts in a later sum as its weight says.
pub(super) fn normalize(layout: Layout, pose: &mut [f32x4]) {
    for quad in layout.split_mut(pose).0 {
        let rotation = rotations(quad);
        let shrink = f32x4::ONE / (dot(rotation, rotation) + TINY).sqrt();
        quad[ROTATION..SCALE].iter_mut().for_each(|row| *row *= shrink);
    }
}

/// Applies an additive pose, in each node's own frame.
pub(super) fn add(layout: Layout, pose: &mut [f32x4], difference: &[f32x4]) {
    let ((quads, morphs), (changes, morph_changes)) =
        (layout.split_mut(pose), layout.split(difference));
    for (quad, change) in quads.iter_mut().zip(changes) {
        let ([x, y, z, w], [i, j, k, r]) = (rotations(quad), rotations(change));
        quad[ROTATION..SCALE].copy_from_slice(&[
            w * i + x * r + y * k - z * j,
            w * j - x * k + y * r + z * i,
            w * k + x * j - y * i + z * r,
            w * r - x * i - y * j - z * k,
        ]);
        for axis in 0..3 {
            quad[TRANSLATION + axis] += change[TRANSLATION + axis];
            quad[SCALE + axis] *= change[SCALE + axis];
        }
    }
    morphs.iter_mut().zip(morph_changes).for_each(|(morph, &change)| *morph += change);
}
