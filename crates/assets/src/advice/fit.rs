//! Measures how well a box and a hull fit a model, by looking at it along each axis.
//!
//! A shape misfits where something that came at the model would be stopped in mid-air. Unlike
//! volumes, this holds for the open and overlapping meshes that kits are made of. The underside does
//! not count, since it is often left out.

use glam::{IVec3, Vec2, Vec3, Vec3Swizzles};
use trefoil_core::ModelData;

/// The rays along each side of the bounds.
const RAYS: usize = 24;
/// A gap matters if it is this share of the model's longest side, or else a character's step (m).
const GAP: f32 = 0.08;
const STEP: f32 = 0.35;
/// After this many tests of a ray against a triangle, a model is too intricate to measure.
const MAX_TESTS: usize = 20_000_000;

/// Shares of the model's largest outline, from the side where they are greatest.
#[derive(Clone, Copy, Default)]
pub(super) struct Fit {
    pub box_misfit: f32,
    pub hull_misfit: f32,
    /// Whether it is one surface with no inside, as terrain is.
    pub is_sheet: bool,
}

/// For the model at `scale` times its size.
pub(super) fn measure(data: &ModelData, scale: f32) -> Option<Fit> {
    let longest = (data.max - data.min).max_element();
    let size = (data.max - data.min).max(Vec3::splat(longest * 1.0e-4));
    // In the unit cube, where a ramp lies along a diagonal whatever its slope.
    let points: Vec<Vec3> = data.vertices.iter().map(|&it| (it - data.min) / size).collect();
    let hull = slabs(&points);
    let faces = size.yzx() * size.zxy();
    let gap = (longest * GAP).min(STEP / scale);

    let (mut fit, mut tests) = (Fit::default(), 0);
    for axis in 0..3 {
        let spans = cast(&points, &data.triangles, axis, &mut tests)?;
        let Vec3 { x: across, y: along, z: slack } = gap / facing(size, axis);
        let reach = [across, along].map(|share| ((share * RAYS as f32).round() as usize).min(RAYS));
        let (mut for_box, mut for_hull) = ([0; 2], [0; 2]);
        for ray in 0..spans.len() {
            let (low, high) = widest(&spans, ray, reach);
            let (enters, leaves) = through(&hull, axis, start_of(ray));
            // A ray that passes far from the model has infinite gaps: it should have gone through.
            let sides = [[1.0 - high, leaves - high], [low, low - enters]];
            for (side, [to_box, to_hull]) in sides.into_iter().enumerate() {
                for_box[side] += usize::from(to_box > slack);
                for_hull[side] += usize::from(enters <= leaves && to_hull > slack);
            }
        }
        let worst = |[above, below]: [usize; 2]| {
            let rays = if axis == 1 { above } else { above.max(below) };
            rays as f32 / spans.len() as f32 * faces[axis] / faces.max_element()
        };
        fit.box_misfit = fit.box_misfit.max(worst(for_box));
        fit.hull_misfit = fit.hull_misfit.max(worst(for_hull));
        if axis == 1 {
            let thin = spans.iter().filter(|(low, high)| (high - low).abs() < 1.0e-3).count();
            fit.is_sheet = thin * 10 >= spans.len() * 9;
        }
    }
    Some(fit)
}

/// The span of a ray and of some within `reach` of it, since a surface beside a ray is near it too.
fn widest(spans: &[(f32, f32)], ray: usize, reach: [usize; 2]) -> (f32, f32) {
    let around = |at: usize, reach: usize| {
        let [far, near] = [reach, reach / 2];
        [at.saturating_sub(far), at.saturating_sub(near), at, at + near, at + far]
            .map(|it| it.min(RAYS - 1))
    };
    let (columns, (mut low, mut high)) = (around(ray % RAYS, reach[0]), spans[ray]);
    for row in around(ray / RAYS, reach[1]) {
        for column in columns {
            let span = spans[row * RAYS + column];
            (low, high) = (low.min(span.0), high.max(span.1));
        }
    }
    (low, high)
}

fn start_of(ray: usize) -> Vec2 {
    (Vec2::new((ray % RAYS) as f32, (ray / RAYS) as f32) + 0.5) / RAYS as f32
}

/// A point with `axis` last.
fn facing(point: Vec3, axis: usize) -> Vec3 {
    match axis {
        0 => point.yzx(),
        1 => point.zxy(),
        _ => point,
    }
}

/// Where each ray along `axis` first and last meets a triangle.
fn cast(
    points: &[Vec3],
    triangles: &[[u32; 3]],
    axis: usize,
    tests: &mut usize,
) -> Option<Vec<(f32, f32)>> {
    let mut spans = vec![(f32::INFINITY, f32::NEG_INFINITY); RAYS * RAYS];
    for triangle in triangles {
        let [a, b, c] = triangle.map(|index| facing(points[index as usize], axis));
        let (along, across) = ((b - a).xy(), (c - a).xy());
        let area = along.perp_dot(across);
        if area.abs() < 1.0e-12 {
            continue;
        }
        let (min, max) = (a.min(b).min(c), a.max(b).max(c));
        let rays = |side: usize| {
            let ray = |at: f32| ((at * RAYS as f32 - 0.5).ceil() as usize).min(RAYS);
            ray(min[side])..ray(max[side])
        };
        *tests += rays(0).len() * rays(1).len();
        if *tests > MAX_TESTS {
            return None;
        }
        for ray in rays(1).flat_map(|row| rays(0).map(move |column| row * RAYS + column)) {
            let offset = start_of(ray) - a.xy();
            let (u, v) = (offset.perp_dot(across) / area, along.perp_dot(offset) / area);
            if u.min(v).min(1.0 - u - v) > -1.0e-4 {
                let depth = a.z + (b.z - a.z) * u + (c.z - a.z) * v;
                spans[ray] = (spans[ray].0.min(depth), spans[ray].1.max(depth));
            }
        }
    }
    Some(spans)
}

/// The hull, near enough: how far the points reach either way in each of 49 directions.
fn slabs(points: &[Vec3]) -> Vec<(Vec3, f32, f32)> {
    let lattice = (63..125).map(|it| IVec3::new(it / 25, it / 5 % 5, it % 5) - 2);
    let directions = lattice.filter(|it| *it % 2 != IVec3::ZERO).map(|it| it.as_vec3());
    let slab = |normal: Vec3| {
        let (mut least, mut most) = (f32::INFINITY, f32::NEG_INFINITY);
        for point in points {
            let reach = normal.dot(*point);
            (least, most) = (least.min(reach), most.max(reach));
        }
        (normal, least, most)
    };
    directions.map(slab).collect()
}

/// Where a ray enters and leaves the hull; the other way round if it misses.
fn through(hull: &[(Vec3, f32, f32)], axis: usize, start: Vec2) -> (f32, f32) {
    let (mut enters, mut leaves) = (0.0_f32, 1.0_f32);
    for &(normal, least, most) in hull {
        let normal = facing(normal, axis);
        let reach = normal.xy().dot(start);
        if normal.z != 0.0 {
            let (one, other) = ((least - reach) / normal.z, (most - reach) / normal.z);
            (enters, leaves) = (enters.max(one.min(other)), leaves.min(one.max(other)));
        } else if !(least..=most).contains(&reach) {
            return (1.0, 0.0);
        }
    }
    (enters, leaves)
}
