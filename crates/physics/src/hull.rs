//! Convex hulls, by exact integer arithmetic.
//!
//! Parry's own starts from an eigen-decomposition that calls the platform's `acos` and `cos`, so
//! it can give another hull in a browser than in a terminal. This one cannot, and no input makes
//! it fail an assertion.

use std::collections::BTreeSet;

use trefoil_core::glam::Vec3;

/// A rounder model is approximated from within, by the vertices that matter most.
const MAX_VERTICES: usize = 256;
/// The steps across the bounds on each axis. A volume then takes at most 57 bits.
const GRID: f32 = (1 << 18) as f32;
/// A point that is fewer steps than this outside the hull is left there.
const TOLERANCE: f64 = 16.0;

type Point = [i64; 3];

/// The hull's vertices, and its triangles anticlockwise from outside. `None` if the points span
/// no volume.
pub fn convex_hull(vertices: &[Vec3]) -> Option<(Vec<Vec3>, Vec<[u32; 3]>)> {
    let low = vertices.iter().copied().reduce(Vec3::min)?;
    let size = vertices.iter().copied().reduce(Vec3::max)? - low;
    let snap = |&vertex: &Vec3| {
        ((vertex - low) / size * GRID).to_array().map(|steps| steps.clamp(0.0, GRID) as i64)
    };
    let points: Vec<Point> = vertices.iter().map(snap).collect();

    // Two triangles back to back are a hull of no thickness, which then grows.
    let a = best(&points, |_| 0)?;
    let b = best(&points, |point| length_squared(sub(point, points[a])))?;
    let along = sub(points[b], points[a]);
    let c = best(&points, |point| length_squared(cross(along, sub(point, points[a]))))?;
    let mut faces = vec![Face::new([a, b, c], &points)?, Face::new([a, c, b], &points)?];
    for _ in 3..MAX_VERTICES {
        let worst = faces.iter().max_by(|one, other| one.shortfall.total_cmp(&other.shortfall))?;
        if worst.shortfall < TOLERANCE {
            break;
        }
        let apex = worst.farthest;
        let lit = faces.extract_if(.., |face| face.height(points[apex]) > 0);
        let edges: BTreeSet<_> =
            lit.flat_map(|Face { corners: [a, b, c], .. }| [(a, b), (b, c), (c, a)]).collect();
        for &(from, to) in edges.iter().filter(|&&(from, to)| !edges.contains(&(to, from))) {
            faces.push(Face::new([from, to, apex], &points)?);
        }
    }

    let used: BTreeSet<_> = faces.iter().flat_map(|face| face.corners).collect();
    let used = Vec::from_iter(used);
    let renumber = |corner| used.partition_point(|&index| index < corner) as u32;
    let triangles = faces.iter().map(|face| face.corners.map(renumber)).collect();
    (used.len() > 3).then(|| (used.iter().map(|&index| vertices[index]).collect(), triangles))
}

struct Face {
    corners: [usize; 3],
    normal: Point,
    offset: i64,
    /// The point that lies farthest outside this face, and how far in steps.
    farthest: usize,
    shortfall: f64,
}

impl Face {
    /// `None` if the corners are in a line.
    fn new(corners: [usize; 3], points: &[Point]) -> Option<Self> {
        let [a, b, c] = corners.map(|corner| points[corner]);
        let normal = Some(cross(sub(b, a), sub(c, a))).filter(|&normal| normal != [0; 3])?;
        let (offset, farthest) = (dot(normal, a), best(points, |point| dot(normal, point))?);
        let shortfall = (dot(normal, points[farthest]) - offset) as f64
            / (length_squared(normal) as f64).sqrt();
        Some(Self { corners, normal, offset, farthest, shortfall })
    }

    fn height(&self, point: Point) -> i64 {
        dot(self.normal, point) - self.offset
    }
}

/// The point with the highest score. Ties go by coordinates, which picks a corner and never the
/// middle of an edge or a face.
fn best<Score: Ord>(points: &[Point], score: impl Fn(Point) -> Score) -> Option<usize> {
    (0..points.len()).max_by_key(|&index| (score(points[index]), points[index]))
}

fn sub(a: Point, b: Point) -> Point {
    [a[0] - b[0], a[1] - b[1], a[2] - b[2]]
}

fn dot(a: Point, b: Point) -> i64 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

fn cross(a: Point, b: Point) -> Point {
    [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]]
}

fn length_squared(a: Point) -> i128 {
    a.iter().map(|&part| i128::from(part).pow(2)).sum()
}
