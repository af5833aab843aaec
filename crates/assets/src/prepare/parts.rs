//! The convex parts of a model's collider: those that its artist made, or a decomposition.

use std::collections::BTreeSet;
use std::panic::catch_unwind;

use glam::Vec3;
use rapier3d::parry::transformation::vhacd::{VHACD, VHACDParameters};
use trefoil_core::ModelData;

use crate::scene::{Role, Scene};
use crate::{ColliderKind, Settings, advice};

/// The value of [`ModelData::parts`], for a prepared scene with this collision mesh.
pub(crate) fn convex_parts(scene: &Scene, data: &ModelData, settings: &Settings) -> Vec<Vec<Vec3>> {
    let given = given(scene);
    if given.is_empty() && advice::collider_of(data, settings) == ColliderKind::Parts {
        return decompose(data);
    }
    given
}

/// One part for each instance of each `UCX_` mesh.
fn given(scene: &Scene) -> Vec<Vec<Vec3>> {
    let placed = scene.placements();
    let mut parts = Vec::new();
    for (index, node, mesh) in scene.held().filter(|it| it.1.role == Role::Collider) {
        for model_from_mesh in node.copies().iter().map(|copy| placed[index] * copy.matrix()) {
            let corners = (mesh.primitives.iter())
                .flat_map(|it| it.indices.iter().map(|&vertex| it.positions[vertex as usize]));
            parts.push(distinct(corners.map(|it| model_from_mesh.transform_point3(it)).collect()));
        }
    }
    parts.retain(|part| part.len() > 2);
    parts
}

/// At most 32 parts, by V-HACD. With none, physics falls back on the hull.
fn decompose(data: &ModelData) -> Vec<Vec<Vec3>> {
    let size = (data.max - data.min).max_element();
    if data.triangles.is_empty() || !size.is_normal() {
        return Vec::new();
    }
    // Parry's tolerances are absolute, and suit a model about one unit across.
    let points: Vec<Vec3> = data.vertices.iter().map(|&it| (it - data.min) / size).collect();
    // It cuts once more than this number needs.
    let parameters = VHACDParameters { max_convex_hulls: 16, ..VHACDParameters::default() };
    // Its hulls assert on some degenerate clouds of points, and it offers no way to hear of that.
    let hulls = catch_unwind(|| {
        VHACD::decompose(&parameters, &points, &data.triangles, true)
            .compute_exact_convex_hulls(&points, &data.triangles)
    });
    let restore = |corners: Vec<Vec3>| corners.into_iter().map(|it| it * size + data.min).collect();
    let parts =
        hulls.unwrap_or_default().into_iter().map(|(corners, _)| distinct(restore(corners)));
    parts.filter(|part| part.len() > 2).collect()
}

fn distinct(mut points: Vec<Vec3>) -> Vec<Vec3> {
    let mut seen = BTreeSet::new();
    points.retain(|point| point.is_finite() && seen.insert(point.to_array().map(f32::to_bits)));
    points
}
