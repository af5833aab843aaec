//! Solids with no bevel, beside the kit's: a town has too many to spend 44 triangles on each.

use glam::{Quat, Vec3, vec3};
pub use trefoil_kit::curve::{cosine, ramp, sine};
pub use trefoil_kit::palette::*;
use trefoil_kit::shape::Corner;
pub use trefoil_kit::shape::Shape;
pub use trefoil_kit::solids::{ball, block, lathe};

pub const LIMESTONE: Color = 0xd8c8b4;
pub const SLATE: Color = 0x51689e;
pub const TILE: Color = 0xcc5a40;
pub const WATER: Color = 0x5cc4dc;
/// Shines, on a candlelit model.
pub const FLAME: Color = 0xffd98a;

/// A box's whole size, the middle of its base, and its colour.
pub type Boxed = ([f32; 3], [f32; 3], Color);

/// Darker, or lighter above 1.
pub fn shade(color: Color, factor: f32) -> Color {
    u32::from_be_bytes(color.to_be_bytes().map(|byte| (f32::from(byte) * factor) as u8))
}

pub fn all(shapes: impl IntoIterator<Item = Shape>) -> Shape {
    shapes.into_iter().sum()
}

/// What `make` gives, or nothing.
pub fn only(is_wanted: bool, make: impl FnOnce() -> Shape) -> Shape {
    if is_wanted { make() } else { Shape::default() }
}

/// The middles of `count` equal parts of a length that is centred on zero, each with its index.
pub fn spread(count: usize, length: f32) -> impl Iterator<Item = (usize, f32)> + Clone {
    (0..count).map(move |index| (index, length * ((index as f32 + 0.5) / count as f32 - 0.5)))
}

/// A convex face, anticlockwise from its front.
pub fn face(points: &[Vec3], color: Color) -> Shape {
    let mut shape = Shape::default();
    shape.fill(&points.iter().map(|&point| Corner::new(point, color)).collect::<Vec<_>>());
    shape
}

/// A rectangle that stands on the origin and faces −Z.
pub fn plate(width: f32, height: f32, color: Color) -> Shape {
    let corners = [(-0.5, 0.0), (-0.5, 1.0), (0.5, 1.0), (0.5, 0.0)];
    face(&corners.map(|(x, y)| vec3(x * width, y * height, 0.0)), color)
}

/// A rectangle that lies on the origin and faces up.
pub fn tile(width: f32, depth: f32, color: Color) -> Shape {
    let corners = [(-0.5, -0.5), (-0.5, 0.5), (0.5, 0.5), (0.5, -0.5)];
    face(&corners.map(|(x, z)| vec3(x * width, 0.0, z * depth)), color)
}

/// A circle about the origin that faces up.
pub fn disc(sides: u8, radius: f32, color: Color) -> Shape {
    let corner = |side: u8| {
        let angle = f32::from(side) / f32::from(sides);
        vec3(sine(angle), 0.0, cosine(angle)) * radius
    };
    face(&(0..sides).map(corner).collect::<Vec<_>>(), color)
}

/// A convex outline in X and Y, anticlockwise from +Z, drawn out to `depth` along Z.
pub fn prism(outline: &[(f32, f32)], depth: f32, color: Color) -> Shape {
    let end = |z: f32| outline.iter().map(|&(x, y)| vec3(x, y, z)).collect::<Vec<_>>();
    let (near, mut far) = (end(depth / 2.0), end(-depth / 2.0));
    let sides = all((0..outline.len()).map(|from| {
        let to = (from + 1) % outline.len();
        face(&[near[from], far[from], far[to], near[to]], color)
    }));
    far.reverse();
    sides + face(&near, color) + face(&far, color)
}

pub fn boxes(list: &[Boxed]) -> Shape {
    all(list.iter().map(|&([width, height, depth], [x, y, z], color)| {
        let (left, right) = (x - width / 2.0, x + width / 2.0);
        let outline = [(left, y), (right, y), (right, y + height), (left, y + height)];
        bent(prism(&outline, depth, color), |point| point + Vec3::Z * z)
    }))
}

/// One of [`boxes`].
pub fn slab(size: [f32; 3], base: [f32; 3], color: Color) -> Shape {
    boxes(&[(size, base, color)])
}

/// A square rod between two points.
pub fn rod(from: Vec3, to: Vec3, radius: f32, color: Color) -> Shape {
    let upright = lathe(4, &[(0.0, radius, color), (from.distance(to), radius, color)]);
    let lean = Quat::from_rotation_arc(Vec3::Y, (to - from).normalize());
    bent(upright, |point| from + lean * point)
}

/// A [`lathe`] with four flat sides along the axes. Its rings give half of their width.
pub fn squared(profile: &[(f32, f32, Color)]) -> Shape {
    let diagonal = std::f32::consts::SQRT_2;
    lathe(4, profile).turned(0.0, 45.0, 0.0).scaled(diagonal, 1.0, diagonal)
}

/// A doorway's outline with a round top, which stands on the origin.
pub fn arched(width: f32, height: f32, depth: f32, color: Color) -> Shape {
    let radius = width / 2.0;
    let top = (0..=5u8).map(|step| f32::from(step) / 10.0);
    let top = top.map(|angle| (radius * cosine(angle), height - radius + radius * sine(angle)));
    prism(&[(-radius, 0.0), (radius, 0.0)].into_iter().chain(top).collect::<Vec<_>>(), depth, color)
}

/// With each point moved. Facets need no normals, so none are worked out.
pub fn bent(mut shape: Shape, bend: impl Fn(Vec3) -> Vec3) -> Shape {
    shape.0.iter_mut().flatten().for_each(|corner| corner.position = bend(corner.position));
    shape
}

/// The two slopes of a roof in `courses` of tiles, with its eaves on y = 0 and its ridge along Z.
pub fn pitched(span: f32, rise: f32, length: f32, courses: u8, color: Color) -> Shape {
    let point = |course: u8, lift: f32| {
        let share = f32::from(course) / f32::from(courses);
        (span / 2.0 * (1.0 - share), rise * share + lift)
    };
    let slope = all((0..courses).map(|it| {
        let lip = if courses > 1 { 0.36 } else { 0.24 };
        let outline = [point(it, 0.0), point(it, lip), point(it + 1, 0.2), point(it + 1, 0.0)];
        let tone = if courses > 1 { [0.9, 1.0, 0.94, 1.05][usize::from(it % 4)] } else { 0.96 };
        prism(&outline, length, shade(color, tone))
    }));
    slope.paired()
}
