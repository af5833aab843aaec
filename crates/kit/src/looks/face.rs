//! Features that are drawn flat and laid on the front of a head. Every expression has the same
//! triangles, so the difference between two is a morph.

use glam::{Vec2, Vec3, vec2};

use crate::curve::{cosine, sine};
use crate::palette::{Color, INK, ROSE, WHITE, WINE};
use crate::shape::{Corner, Shape};

/// The morphs: closed eyes, an open mouth, and eyes that are shut with delight.
pub const EXPRESSIONS: [&str; 3] = ["blink", "smile", "joy"];

/// Where the features are, as seen from the front, about the middle of the head.
pub struct Face {
    /// The middle of one eye.
    pub eye: Vec2,
    /// Its radii.
    pub eye_size: Vec2,
    /// The colour of the brows, if it has any.
    pub brows: Option<Color>,
    /// The middle of one cheek.
    pub cheek: Vec2,
    /// Its colour.
    pub blush: Color,
    /// The height of the mouth.
    pub mouth: f32,
    /// Half its width, and how far it opens.
    pub mouth_size: Vec2,
    /// How far its middle is drawn up toward the nose, as a cat's is.
    pub cleft: f32,
}

impl Face {
    /// The features on `head`, at rest or in one of [`EXPRESSIONS`].
    pub fn draw(&self, head: &Shape, expression: Option<&str>) -> Shape {
        let smile = if expression == Some("smile") { 1.0 } else { 0.0 };
        // How a shut eye is arched.
        let arch = match expression {
            Some("blink") => Some(-0.35),
            Some("joy") => Some(0.6),
            _ => None,
        };
        let size = self.eye_size;
        let eye = patch(head, [8, 3], 0.005, INK, |p| match arch {
            Some(arch) => {
                let lid = arch * (0.6 - p.x * p.x) + 0.2 * p.y - 0.15;
                self.eye + size * vec2(1.2 * p.x, lid)
            }
            None => self.eye + size * p,
        });
        let glint = patch(head, [5, 1], 0.008, WHITE, |p| match arch {
            Some(arch) => self.eye + size * vec2(0.0, 0.6 * arch - 0.15),
            None => self.eye + size * vec2(-0.22, 0.4) + p * size.x * 0.38,
        });
        let brow = self.brows.map(|color| {
            patch(head, [4, 1], 0.004, color, |p| {
                let height = 0.036 + 0.012 * smile - 0.008 * p.x * p.x - 0.005 * p.x;
                self.eye + vec2(0.028 * p.x, size.y + height + 0.009 * p.y)
            })
        });
        let cheek = patch(head, [6, 2], 0.004, self.blush, |p| {
            self.cheek + vec2(0.034, 0.021) * p + Vec2::Y * 0.006 * smile
        });
        (eye + glint + brow.unwrap_or_default() + cheek).paired() + self.mouth(head, smile)
    }

    fn mouth(&self, head: &Shape, smile: f32) -> Shape {
        let [width, gape] = self.mouth_size.to_array();
        let lip = |x: f32| {
            let lobe = (1.0 - 2.0 * x.abs()).max(0.0);
            self.mouth + 0.3 * width * x * x + self.cleft * lobe * lobe
        };
        let mouth = patch(head, [10, 3], 0.0055, WINE, |p| {
            let round = (1.0 - p.x * p.x).max(1e-6).sqrt();
            let down = 0.5 - 0.5 * p.y / round;
            let jaw = self.mouth + 0.3 * width * p.x * p.x - gape * round;
            let open = (jaw - lip(p.x)) * down * smile;
            vec2(width * p.x, lip(p.x) + 0.0045 * p.y / round.sqrt() + open)
        });
        let tongue = patch(head, [6, 2], 0.009, ROSE, |p| {
            vec2(0.0, self.mouth) + smile * vec2(0.5 * width * p.x, gape * (0.3 * p.y - 0.64))
        });
        mouth + tongue
    }
}

/// The unit disc, in columns and rows, taken through `place` and laid `lift` above the head.
fn patch(
    head: &Shape,
    [columns, rows]: [u8; 2],
    lift: f32,
    color: Color,
    place: impl Fn(Vec2) -> Vec2,
) -> Shape {
    let corner = |column: u8, row: u8| {
        let angle = 0.5 * f32::from(column) / f32::from(columns);
        let height = 2.0 * f32::from(row) / f32::from(rows) - 1.0;
        let (position, normal) = front_of(head, place(vec2(cosine(angle), sine(angle) * height)));
        Corner { normal, ..Corner::new(position + normal * lift, color) }
    };
    let mut shape = Shape::default();
    for (column, row) in (0..columns).flat_map(|column| (0..rows).map(move |row| (column, row))) {
        let [a, b, c, d] =
            [(0, 0), (1, 0), (1, 1), (0, 1)].map(|(x, y)| corner(column + x, row + y));
        // The first and the last column end in a point.
        shape.0.extend((column + 1 < columns).then(|| [a.clone(), b, c.clone()]));
        shape.0.extend((column > 0).then_some([a, c, d]));
    }
    shape
}

/// The point of a shape that is seen at `spot` from the front, and its normal.
fn front_of(shape: &Shape, spot: Vec2) -> (Vec3, Vec3) {
    let hits = shape.0.iter().filter_map(|[a, b, c]| {
        let [p, q, r] = [a, b, c].map(|corner| corner.position.truncate() - spot);
        let areas = Vec3::new(q.perp_dot(r), r.perp_dot(p), p.perp_dot(q));
        let shares = areas / areas.element_sum();
        let mix = |of: fn(&Corner) -> Vec3| of(a) * shares.x + of(b) * shares.y + of(c) * shares.z;
        (shares.cmpge(Vec3::splat(-1e-4)).all())
            .then(|| (mix(|corner| corner.position), mix(|corner| corner.normal).normalize()))
    });
    hits.min_by(|a, b| a.0.z.total_cmp(&b.0.z)).expect("every feature lies on the head")
}
