//! What is walked on: the land, the paving, and the fields.

use glam::{Vec3, Vec3Swizzles, vec3};

use super::tools::*;
use super::{Body, Catalogue, Finish, Model};
use crate::plan::{PAVING_HEIGHT, PIECE_LENGTH, Plan, SQUARE_RADIUS, STREET_WIDTH};
use crate::spot::Spot;

/// The land is level within this radius, and rises to hills beyond it.
pub const VALLEY_RADIUS: f32 = 235.0;
/// A ring street is laid in this many arcs.
pub const ARCS: usize = 24;
pub const FIELD_SIZE: [f32; 2] = [14.0, 10.0];

const COBBLE: Color = 0xd9c3a8;
const KERB: Color = 0xb3a098;
const SOIL: Color = 0x8a6448;

pub fn add(catalogue: &mut Catalogue, plan: &Plan) {
    let paved = |shape| Model::new(shape).finish(Finish::Paved);
    catalogue.add("land", Model::new(land()).body(Body::Mesh).shadowless());
    // Where they overlap, each kind of paving lies at a height of its own.
    let avenue = |width, height, color| tile(width, PIECE_LENGTH, color).at(0.0, height, 0.0);
    let kerbs = avenue(0.4, 0.02, KERB).at(STREET_WIDTH / 2.0 - 0.2, 0.0, 0.0).paired();
    catalogue.add("avenue", paved(avenue(STREET_WIDTH - 0.8, 0.02, COBBLE) + kerbs));
    catalogue.add("road", Model::new(avenue(4.6, 0.02, SAND)).shadowless());
    catalogue.add("terrace", paved(avenue(PIECE_LENGTH, 0.055, shade(COBBLE, 1.05))));
    for (index, &radius) in plan.rings.iter().enumerate() {
        let (inner, outer) = (radius - STREET_WIDTH / 2.0, radius + STREET_WIDTH / 2.0);
        let edges = [(inner, KERB), (inner + 0.4, COBBLE), (outer - 0.4, KERB), (outer, KERB)];
        let arc = bands(&edges, 360.0 / ARCS as f32, 4).at(0.0, 0.0, radius);
        catalogue.add(format!("ring-{index}"), paved(arc));
    }
    let (rose, rim) = (0xd9a08c, SQUARE_RADIUS - 0.6);
    let edges = [(0.0, rose), (7.0, KERB), (7.5, COBBLE), (14.0, rose), (15.0, COBBLE)];
    let edges = [&edges[..], &[(rim, KERB), (SQUARE_RADIUS, KERB)]].concat();
    catalogue.add("square", paved(bands(&edges, 360.0, 48)));
    catalogue.add("green", paved(bands(&[(0.0, rose), (3.0, COBBLE), (8.0, KERB)], 360.0, 20)));

    for (name, color, height) in
        [("wheat", GOLD, 0.9), ("lavender", LILAC, 0.6), ("beans", MOSS, 0.5)]
    {
        catalogue.add(name, Model::new(field(color, height)));
    }
}

/// The land's height under a point.
pub fn height(point: Vec3) -> f32 {
    let (radius, [x, z]) = (point.xz().length(), (point.xz() / 300.0).to_array());
    let swell = sine(1.3 * x + 0.2) * cosine(1.1 * z) + 0.5 * sine(2.3 * z - 1.7 * x);
    ramp(VALLEY_RADIUS, 340.0, radius) * (20.0 + 11.0 * swell)
        + ramp(350.0, 520.0, radius) * (58.0 + 26.0 * sine(1.9 * x + 1.4 * z) - 14.0 * swell)
}

fn land() -> Shape {
    let rings: Vec<_> = (0..=28u8).map(|ring| (0.0, 20.0 * f32::from(28 - ring), LEAF)).collect();
    let patches = |p: Vec3| sine(p.x / 97.0 + 0.3 * sine(p.z / 61.0)) * sine(p.z / 83.0 + 0.1);
    bent(lathe(72, &rings), |point| point.with_y(height(point)))
        .tinted(0x86b456, |_| 1.0)
        .tinted(0xb0c464, |p| 0.6 * ramp(0.0, 1.0, patches(p)))
        .tinted(MOSS, |p| 0.6 * ramp(0.0, -1.0, patches(p)) + 0.4 * ramp(2.0, 25.0, p.y))
        .tinted(0x6c88a0, |p| ramp(35.0, 100.0, p.y))
}

/// Paving between circles about the origin, over an angle that is centred on north. Each edge is
/// a radius, and the colour from there outward.
fn bands(edges: &[(f32, Color)], degrees: f32, steps: u8) -> Shape {
    let point = |radius, step: u8| {
        let bearing = degrees * (f32::from(step) / f32::from(steps) - 0.5);
        Spot::polar(radius, bearing).position + vec3(0.0, PAVING_HEIGHT, 0.0)
    };
    all(edges.windows(2).flat_map(|pair| {
        let ((inner, color), outer) = (pair[0], pair[1].0);
        (0..steps).map(move |step| {
            let corners = [(inner, step), (inner, step + 1), (outer, step + 1), (outer, step)];
            face(&corners.map(|(radius, step)| point(radius, step)), color)
        })
    }))
}

fn field(color: Color, height: f32) -> Shape {
    let [width, depth] = FIELD_SIZE;
    let row = |(index, x): (usize, f32)| {
        let outline =
            [(-0.5, 0.0), (0.5, 0.0), (0.36, height * 0.8), (0.0, height), (-0.36, height * 0.8)];
        prism(&outline, depth - 0.8, shade(color, [1.0, 0.92][index % 2])).at(x, 0.0, 0.0)
    };
    slab([width, 0.1, depth], [0.0; 3], SOIL) + all(spread(9, width - 0.6).map(row))
}
