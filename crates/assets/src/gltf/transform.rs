//! Turns each of glTF's forms of a transform into a [`Trs`].

use glam::{Mat3, Mat4, Quat, Vec3, Vec4};
use trefoil_rig::Trs;

/// From the three parts, of which any may be absent. `None` if a number is not finite.
pub(super) fn compose(
    translation: Option<Vec3>,
    rotation: Option<Vec4>,
    scale: Option<Vec3>,
) -> Option<Trs> {
    let (translation, scale) = (translation.unwrap_or(Vec3::ZERO), scale.unwrap_or(Vec3::ONE));
    let rotation = rotation.unwrap_or(Vec4::W);
    (translation.is_finite() && rotation.is_finite() && scale.is_finite()).then(|| Trs {
        translation,
        rotation: Quat::from_vec4(unit(rotation).unwrap_or(Vec4::W)),
        scale,
    })
}

/// A quaternion at unit length. One that has it already keeps its bits.
pub(super) fn unit(rotation: Vec4) -> Option<Vec4> {
    if (rotation.length_squared() - 1.0).abs() < 1e-6 {
        Some(rotation)
    } else {
        rotation.try_normalize()
    }
}

/// From a matrix, and whether that had a shear, which is lost. A mirror becomes a negative X scale.
pub(super) fn decompose(matrix: Mat4) -> Option<(Trs, bool)> {
    let linear = Mat3::from_mat4(matrix);
    let columns = [linear.x_axis, linear.y_axis, linear.z_axis];
    let mut scale = Vec3::from(columns.map(Vec3::length));
    let mut axes = columns.map(Vec3::normalize_or_zero);
    if axes[0].cross(axes[1]).dot(axes[2]) < 0.0 {
        (scale.x, axes[0]) = (-scale.x, -axes[0]);
    }
    // An axis that is scaled to nothing has no direction, so the basis starts from one that has.
    let first = axes.iter().position(|&axis| axis != Vec3::ZERO).unwrap_or(0);
    let [second, third] = [(first + 1) % 3, (first + 2) % 3];
    let mut basis = [axes[first].normalize_or(Vec3::X); 3];
    basis[second] = (axes[second].reject_from_normalized(basis[first]).try_normalize())
        .or_else(|| axes[third].cross(basis[first]).try_normalize())
        .unwrap_or_else(|| basis[first].any_orthonormal_vector());
    basis[third] = basis[first].cross(basis[second]);

    let is_sheared = (0..3).any(|it| axes[it] != Vec3::ZERO && axes[it].distance(basis[it]) > 1e-3);
    let rotation = Quat::from_mat3(&Mat3::from_cols(basis[0], basis[1], basis[2]));
    let trs = compose(Some(matrix.w_axis.truncate()), Some(rotation.into()), Some(scale))?;
    Some((trs, is_sheared))
}
