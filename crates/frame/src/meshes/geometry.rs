//! Turns a `Geometry` into the rows that a presenter packs, and reports the ones that are faulty.

use bytemuck::{Pod, Zeroable};
use trefoil_core::prelude::*;
use trefoil_core::{Geometry, GeometryData, ModelData};

use crate::unchecked::Unchecked;

/// A row of the presenter's table of vertices.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
pub struct Vertex {
    /// In the mesh's own space.
    pub position: Vec3,
    /// The first texture coordinate.
    pub u: f32,
    /// A unit vector.
    pub normal: Vec3,
    /// The second texture coordinate.
    pub v: f32,
    /// In linear light.
    pub color: Vec3,
    /// Read by blended and cut-out materials only.
    pub alpha: f32,
}

/// A geometry as it is drawn.
#[derive(Debug, Default)]
pub struct Baked {
    /// Shared between triangles, unless they are shaded flat.
    pub vertices: Vec<Vertex>,
    /// Anticlockwise from the front.
    pub triangles: Vec<[u32; 3]>,
}

impl Baked {
    /// Empty for an entity with no geometry, or a faulty one.
    pub fn of(world: &World, id: EntityId) -> Self {
        let Some(geometry) = world.get::<Geometry>(id) else { return Self::default() };
        let Ok(data) = geometry.read(&world.arena) else { return Self::default() };
        if geometry.flat_shading.get() { Self::faceted(&data) } else { Self::smooth(data) }
    }

    fn faceted(data: &GeometryData) -> Self {
        let triangles = &data.surface.triangles;
        let corners = triangles.iter().flat_map(|triangle| {
            let normal = area_vector(&data.surface, triangle);
            triangle.map(|index| vertex(data, index as usize, normal))
        });
        Self {
            vertices: corners.collect(),
            triangles: (0..triangles.len() as u32).map(|n| [3 * n, 3 * n + 1, 3 * n + 2]).collect(),
        }
    }

    fn smooth(data: GeometryData) -> Self {
        let mut normals = data.normals.to_vec();
        if normals.is_empty() {
            normals.resize(data.surface.vertices.len(), Vec3::ZERO);
            for triangle in &data.surface.triangles {
                let normal = area_vector(&data.surface, triangle);
                for &index in triangle {
                    normals[index as usize] += normal;
                }
            }
        }
        let vertices = (0..).zip(normals).map(|(at, normal)| vertex(&data, at, normal)).collect();
        Self { vertices, triangles: data.surface.triangles }
    }
}

/// Along a triangle's normal, and as long as twice its area.
fn area_vector(surface: &ModelData, triangle: &[u32; 3]) -> Vec3 {
    let [a, b, c] = triangle.map(|index| surface.vertices[index as usize]);
    (b - a).cross(c - a)
}

fn vertex(data: &GeometryData, index: usize, normal: Vec3) -> Vertex {
    Vertex {
        position: data.surface.vertices[index],
        u: 0.0,
        // A shader would make a NaN of no direction.
        normal: normal.normalize_or(Vec3::Y),
        v: 0.0,
        color: data.colors.get(index).map_or(Vec3::ONE, |color| color.max(Vec3::ZERO)),
        alpha: 1.0,
    }
}

/// Checks geometries in the tick that writes them, so that a host with no picture hears of faults.
pub(crate) fn check_geometries(app: &mut App) {
    Unchecked::<Geometry>::declare(app, "geometry", &[app.world.id_of::<Geometry>()]);
    app.system(Stage::Late, "geometry.check", |world| {
        for id in Unchecked::<Geometry>::take(world) {
            if let Some(geometry) = world.get::<Geometry>(id)
                && let Some(fault) = geometry.read(&world.arena).err()
            {
                world.report_on::<Geometry>(id, fault.about(&world.label(id)));
            }
        }
    });
}
