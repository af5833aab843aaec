//! Mends and makes the normals and tangents of a primitive.

use glam::{Vec2, Vec3, Vec4};

use crate::scene::{Primitive, Topology};

impl Primitive {
    /// Whether every normal and tangent is of unit length, and every handedness 1 or -1.
    pub(crate) fn has_sound_directions(&self) -> bool {
        self.normals.iter().all(|&normal| is_unit(normal))
            && (self.tangents.is_empty() || !self.normals.is_empty())
            && self.tangents.iter().all(|it| is_unit(it.truncate()) && it.w.abs() == 1.0)
    }

    /// Makes that so. A normal of no length becomes that of the triangles around it.
    pub(crate) fn mend_directions(&mut self) {
        let is_lost = |normal: &Vec3| *normal == Vec3::ZERO;
        let faces = if self.normals.iter().any(is_lost) { self.face_normals() } else { Vec::new() };
        for (vertex, normal) in self.normals.iter_mut().enumerate().filter(|it| !is_unit(*it.1)) {
            *normal = normalized(*normal).or_else(|| faces.get(vertex).copied()).unwrap_or(Vec3::Y);
        }
        self.tangents.truncate(self.normals.len());
        for (tangent, normal) in self.tangents.iter_mut().zip(&self.normals) {
            let along = Some(tangent.truncate()).filter(|&it| is_unit(it));
            let along = along.or_else(|| normalized(tangent.truncate()));
            let along = along.unwrap_or_else(|| normal.any_orthonormal_vector());
            *tangent = along.extend(if tangent.w < 0.0 { -1.0 } else { 1.0 });
        }
    }

    /// Gives it tangents that follow a set of its texture coordinates, and normals if it has none.
    pub(crate) fn make_tangents(&mut self, uv_set: usize) {
        if self.normals.is_empty() {
            self.normals = self.face_normals();
        }
        // Where U grows, and where V shrinks: up in the image.
        let mut sums = vec![(Vec3::ZERO, Vec3::ZERO); self.positions.len()];
        if let Some(uvs) = self.uvs.get(uv_set).or(self.uvs.first()) {
            for corners in self.triangles() {
                let ([a, b, c], [s, t, u]) =
                    (corners.map(|it| self.positions[it]), corners.map(|it| uvs[it]));
                let (first, second): (Vec2, Vec2) = (t - s, u - s);
                let sign = first.perp_dot(second).signum();
                let right = ((b - a) * second.y - (c - a) * first.y) * sign;
                let up = ((b - a) * second.x - (c - a) * first.x) * sign;
                for corner in corners {
                    sums[corner] = (sums[corner].0 + right, sums[corner].1 + up);
                }
            }
        }
        let tangent = |(&(right, up), &normal): (&(Vec3, Vec3), &Vec3)| -> Vec4 {
            right.reject_from_normalized(normal).extend(normal.cross(right).dot(up))
        };
        self.tangents = sums.iter().zip(&self.normals).map(tangent).collect();
        self.mend_directions();
    }

    /// For each vertex, the mean by area of the triangles that use it.
    fn face_normals(&self) -> Vec<Vec3> {
        let mut sums = vec![Vec3::ZERO; self.positions.len()];
        for corners in self.triangles() {
            let [a, b, c] = corners.map(|corner| self.positions[corner]);
            for corner in corners {
                sums[corner] += (b - a).cross(c - a);
            }
        }
        sums.into_iter().map(|sum| normalized(sum).unwrap_or(Vec3::Y)).collect()
    }

    fn triangles(&self) -> impl Iterator<Item = [usize; 3]> {
        let indices = if self.topology == Topology::Triangles { &self.indices[..] } else { &[] };
        indices.as_chunks().0.iter().map(|corners| corners.map(|corner| corner as usize))
    }
}

fn is_unit(direction: Vec3) -> bool {
    (direction.length_squared() - 1.0).abs() < 1e-5
}

/// The square of a tiny length has too few bits to normalise by.
fn normalized(direction: Vec3) -> Option<Vec3> {
    (direction / direction.abs().max_element()).try_normalize()
}
