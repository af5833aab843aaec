//! The centre of mass and inertia of a body, by arithmetic and square roots alone.
//!
//! Parry finds principal axes with the platform's `acos` and `cos`, even with
//! `enhanced-determinism`, and their last bits differ between targets. It does so for every hull
//! and every sum of shapes, so neither is left to it.

use rapier3d::parry::shape::{ConvexPolyhedron, Cuboid, Shape};
use rapier3d::prelude::{MassProperties, Pose};
use trefoil_core::glam::{Mat3, Quat, Vec3};

/// A body of `mass` that evenly fills `parts`. With no volume, it turns as a ball 1 m across does.
pub(crate) fn mass_properties<'a>(
    parts: impl Iterator<Item = (&'a dyn Shape, &'a Pose)>,
    mass: f32,
) -> MassProperties {
    let lumps: Vec<_> = parts.map(|(shape, pose)| Lump::of(shape).placed(pose)).collect();
    let whole = Lump::union(&lumps);
    let inertia = Mat3::IDENTITY * trace(whole.spread) - whole.spread;
    let (moments, axes) = diagonalize(inertia);
    if whole.volume.is_normal() && moments.is_finite() && moments.max_element() > 0.0 {
        // Rounding can leave a needle no inertia about its length, which Rapier reads as locked.
        let moments = moments.max(Vec3::splat(moments.max_element() * 1.0e-6));
        MassProperties::with_principal_inertia_frame(whole.center, mass, moments * mass, axes)
    } else {
        MassProperties::new(Vec3::ZERO, mass, Vec3::splat(0.1 * mass))
    }
}

/// Evenly dense matter.
#[derive(Clone, Copy)]
struct Lump {
    volume: f32,
    center: Vec3,
    /// The covariance of its points (m²).
    spread: Mat3,
}

impl Lump {
    fn of(shape: &dyn Shape) -> Self {
        if let Some(hull) = shape.as_convex_polyhedron() {
            return Self::of_hull(hull);
        }
        if let Some(compound) = shape.as_compound() {
            let parts = compound.shapes().iter().map(|(pose, part)| Self::of(&**part).placed(pose));
            return Self::union(&parts.filter(|it| it.volume.is_normal()).collect::<Vec<_>>());
        }
        if shape.as_trimesh().is_some() {
            // A mesh need not be closed, so it weighs as its bounding box does.
            let bounds = shape.compute_local_aabb();
            let solid = Cuboid::new(bounds.half_extents().max(Vec3::splat(0.005)));
            return Self { center: bounds.center(), ..Self::of(&solid) };
        }
        let primitive = shape.mass_properties(1.0);
        let inertia = primitive.reconstruct_inertia_matrix() * primitive.inv_mass;
        let spread = Mat3::IDENTITY * (trace(inertia) / 2.0) - inertia;
        Self { volume: primitive.mass(), center: primitive.local_com, spread }
    }

    /// The union of the tetrahedra from one vertex to each triangle.
    fn of_hull(hull: &ConvexPolyhedron) -> Self {
        let (points, triangles) = hull.to_trimesh();
        let tetrahedron = |triangle: &[u32; 3]| {
            let (apex, [a, b, c]) = (points[0], triangle.map(|index| points[index as usize]));
            let center = (apex + a + b + c) / 4.0;
            let spread: Mat3 = [apex, a, b, c].iter().map(|&corner| outer(corner - center)).sum();
            let volume = (a - apex).cross(b - apex).dot(c - apex).abs() / 6.0;
            Self { volume, center, spread: spread / 20.0 }
        };
        Self::union(&triangles.iter().map(tetrahedron).collect::<Vec<_>>())
    }

    fn placed(self, pose: &Pose) -> Self {
        let turn = Mat3::from_quat(pose.rotation);
        Self {
            center: pose.transform_point(self.center),
            spread: turn * self.spread * turn.transpose(),
            ..self
        }
    }

    fn union(lumps: &[Self]) -> Self {
        let volume: f32 = lumps.iter().map(|lump| lump.volume).sum();
        let shares = || lumps.iter().map(|lump| (lump, lump.volume / volume));
        let center: Vec3 = shares().map(|(lump, share)| lump.center * share).sum();
        let spread =
            shares().map(|(lump, share)| (lump.spread + outer(lump.center - center)) * share).sum();
        Self { volume, center, spread }
    }
}

/// The eigenvalues of a symmetric matrix and the rotation to its eigenvectors, by Jacobi's method.
fn diagonalize(mut matrix: Mat3) -> (Vec3, Quat) {
    let mut axes = Mat3::IDENTITY;
    for (p, q) in [(0, 1), (0, 2), (1, 2)].into_iter().cycle().take(18) {
        let coupling = matrix.col(p)[q];
        if coupling.abs() <= trace(matrix) * 1.0e-7 {
            continue;
        }
        let cot_double = (matrix.col(q)[q] - matrix.col(p)[p]) / (2.0 * coupling);
        let sign = if cot_double < 0.0 { -1.0 } else { 1.0 };
        let tan = sign / (cot_double.abs() + (cot_double * cot_double + 1.0).sqrt());
        let cos = 1.0 / (tan * tan + 1.0).sqrt();
        let mut turn = Mat3::IDENTITY;
        (turn.col_mut(p)[p], turn.col_mut(p)[q]) = (cos, -tan * cos);
        (turn.col_mut(q)[p], turn.col_mut(q)[q]) = (tan * cos, cos);
        matrix = turn.transpose() * matrix * turn;
        axes *= turn;
    }
    (matrix.diagonal(), Quat::from_mat3(&axes).normalize())
}

fn outer(vector: Vec3) -> Mat3 {
    Mat3::from_cols(vector * vector.x, vector * vector.y, vector * vector.z)
}

fn trace(matrix: Mat3) -> f32 {
    matrix.diagonal().element_sum()
}
