//! Lines in the world, as the words that the page's line mesh reads.

use std::collections::BTreeMap;
use std::f32::consts::{PI, TAU};

use trefoil_core::prelude::*;

use crate::solid::Extent;

/// Later lines are left out.
const MAX_LINES: usize = 100_000;
/// Around a circle.
const SEGMENTS: f32 = 48.0;

/// What a line stands for, in the order of `TONES` in `features/viewport/scene/wires.ts`.
#[derive(Clone, Copy, Default)]
pub(super) enum Tone {
    #[default]
    Collider,
    Trigger,
    Light,
    Camera,
}

#[derive(Default)]
pub(super) struct Pen {
    /// Two ends for each line: a position and a tone.
    pub ends: Vec<[f32; 4]>,
    pub pose: Transform,
    pub tone: Tone,
}

impl Pen {
    pub fn is_full(&self) -> bool {
        self.ends.len() >= 2 * MAX_LINES
    }

    pub fn line(&mut self, from: Vec3, to: Vec3) {
        let tone = f32::from(self.tone as u8);
        if !self.is_full() {
            self.ends.extend([from, to].map(|end| self.pose.point(end).extend(tone).to_array()));
        }
    }

    /// From the end of `from`, turning toward the end of `toward`.
    pub fn arc(&mut self, centre: Vec3, from: Vec3, toward: Vec3, sweep: f32) {
        let steps = (sweep / TAU * SEGMENTS).ceil();
        let point = |step: u32| {
            let (sine, cosine) = (sweep * step as f32 / steps).sin_cos();
            centre + from * cosine + toward * sine
        };
        (0..steps as u32).for_each(|step| self.line(point(step), point(step + 1)));
    }

    /// The twelve edges between corners in the order of [`Extent::corners`].
    pub fn cage(&mut self, corners: [Vec3; 8]) {
        for (at, bit) in (0..8).flat_map(|at| [1, 2, 4].map(|bit| (at, bit))) {
            if at & bit == 0 {
                self.line(corners[at], corners[at | bit]);
            }
        }
    }

    pub fn cuboid(&mut self, size: Vec3) {
        self.cage(Extent::around(Vec3::ZERO, size).corners());
    }

    /// A cylinder along Y whose flat ends are `reach` from its middle, with domes if it is `round`.
    pub fn barrel(&mut self, radius: f32, reach: f32, is_round: bool) {
        let (x, z) = (Vec3::X * radius, Vec3::Z * radius);
        for up in [Vec3::Y, Vec3::NEG_Y] {
            if reach > 0.0 || up == Vec3::Y {
                self.arc(up * reach, x, z, TAU);
            }
            for side in [x, z].into_iter().filter(|_| is_round) {
                self.arc(up * reach, side, up * radius, PI);
            }
        }
        for side in [x, -x, z, -z].into_iter().filter(|_| reach > 0.0) {
            self.line(side - Vec3::Y * reach, side + Vec3::Y * reach);
        }
    }
}

/// The edges of a mesh, other than those that only divide a flat face.
pub(super) fn creases(vertices: &[Vec3], triangles: &[[u32; 3]]) -> Vec<[Vec3; 2]> {
    let mut edges: BTreeMap<[u32; 2], Vec3> = BTreeMap::new();
    let vertex = |at: u32| vertices.get(at as usize).copied().unwrap_or_default();
    for &[a, b, c] in triangles.iter().take(MAX_LINES) {
        let normal = (vertex(b) - vertex(a)).cross(vertex(c) - vertex(a)).normalize_or_zero();
        for key in [[a, b], [b, c], [c, a]].map(|[from, to]| [from.min(to), from.max(to)]) {
            if edges.insert(key, normal).is_some_and(|other| other.dot(normal) > 0.9999) {
                edges.remove(&key);
            }
        }
    }
    edges.into_keys().map(|ends| ends.map(vertex)).collect()
}
