//! Joins the vertices that exporters split at hard edges and texture seams.
//!
//! Physics smooths over an edge only when both triangles share its vertices; without this a ball
//! would bump on every seam. The result depends on the order of the input alone.

use std::collections::BTreeMap;

use glam::Vec3;

use crate::surface::Surface;

/// Vertices in the same cell of this grid become one. About 15 µm: above the rounding of node
/// transforms, and below any modelled detail.
const CELLS_PER_METRE: f64 = 65_536.0;

impl Surface {
    /// The surface with shared vertices, and without unused vertices and collapsed triangles.
    pub fn welded(&self) -> (Vec<Vec3>, Vec<[u32; 3]>) {
        let mut vertices = Vec::new();
        let mut triangles = Vec::with_capacity(self.triangles.len());
        let mut vertex_in_cell = BTreeMap::new();
        let mut welded = vec![None; self.vertices.len()];
        let cells: Vec<[i64; 3]> = (self.vertices.iter())
            .map(|vertex| vertex.to_array())
            .map(|vertex| vertex.map(|x| (f64::from(x) * CELLS_PER_METRE).round() as i64))
            .collect();
        for triangle in &self.triangles {
            let corners = triangle.map(|index| index as usize);
            let [a, b, c] = corners.map(|corner| cells[corner]);
            if a == b || b == c || c == a {
                continue;
            }
            triangles.push(corners.map(|corner| {
                *welded[corner].get_or_insert_with(|| {
                    *vertex_in_cell.entry(cells[corner]).or_insert_with(|| {
                        vertices.push(self.vertices[corner]);
                        vertices.len() as u32 - 1
                    })
                })
            }));
        }
        (vertices, triangles)
    }
}
