//! The insides of rooms, in pieces that fit one cell of the palace and never reach out of it.
//! A piece of wall has its back on z = 0, which is the middle of the whole wall.

use super::tools::*;
use super::{Body, Catalogue, Finish, Model};

/// The side of a cell.
pub const CELL: f32 = 6.0;
/// From one floor to the next.
pub const STOREY: f32 = 4.0;
/// The thickness of a floor, and of the ceiling under it.
pub const DECK: f32 = 0.1;
/// The thickness of one room's half of a wall.
pub const LINING: f32 = 0.15;
/// A stairwell is open but for a landing of this depth, along its −Z wall.
pub const LANDING: f32 = 1.6;

const CEILING: f32 = STOREY - 2.0 * DECK;

/// What is cut out of a wall.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Opening {
    None,
    Door,
    Arch,
    Window,
}

impl Opening {
    pub const ALL: [Self; 4] = [Self::None, Self::Door, Self::Arch, Self::Window];

    /// The end of a model's name.
    pub fn name(self) -> &'static str {
        ["wall", "door", "arch", "window"][self as usize]
    }

    /// Its width, and the heights of its bottom and top.
    pub fn extent(self) -> [f32; 3] {
        [[0.0; 3], [1.6, 0.0, 2.7], [3.2, 0.0, 3.3], [2.0, 0.9, 3.1]][self as usize]
    }

    /// Boxes that fill a wall between two heights but for the opening, `depth` out from z = 0.
    pub(super) fn around(self, [low, high]: [f32; 2], depth: f32, color: Color) -> Vec<Shape> {
        let [width, sill, head] = self.extent();
        let part = |width: f32, x, low: f32, high: f32| {
            (high > low).then(|| slab([width, high - low, depth], [x, low, -depth / 2.0], color))
        };
        if self == Self::None || low >= head {
            return part(CELL, 0.0, low, high).into_iter().collect();
        }
        let (pier, x) = ((CELL - width) / 2.0, (CELL + width) / 4.0);
        let below = part(width, 0.0, low, high.min(sill)).filter(|_| sill > 0.0);
        [part(pier, -x, low, high), part(pier, x, low, high), below, part(width, 0.0, head, high)]
            .into_iter()
            .flatten()
            .collect()
    }

    /// A frame that lines the opening and stands a little into it.
    pub(super) fn frame(self, depth: f32, color: Color) -> Shape {
        let ([width, sill, head], z) = (self.extent(), -depth / 2.0);
        let jamb = slab([0.22, head - sill, depth], [width / 2.0 + 0.08, sill, z], color);
        let lintel = slab([width + 0.56, 0.26, depth], [0.0, head - 0.03, z], color);
        let ledge = || slab([width + 0.56, 0.14, depth], [0.0, sill - 0.11, z], color);
        let corner = [(width / 2.0, head - 0.7), (width / 2.0, head), (width / 2.0 - 0.7, head)];
        let bracket = || prism(&corner, depth, color).at(0.0, 0.0, z).paired();
        only(self != Self::None, || jamb.paired() + lintel)
            + only(self == Self::Window, ledge)
            + only(self == Self::Arch, bracket)
    }
}

/// Each style's name, and the colours of its paper, its panelling and its floor.
const STYLES: [(&str, Color, Color, Color); 7] = [
    ("gallery", 0xf6e0b8, WINE, PINE),
    ("hall", CREAM, LIMESTONE, LIMESTONE),
    ("bedroom", 0xb4cce8, CREAM, PINE),
    ("library", 0x6ca088, WALNUT, OAK),
    ("dining", 0xe89484, CREAM, OAK),
    ("parlour", 0xc8b0e0, WALNUT, PINE),
    ("kitchen", 0xf4dc98, TEAL, STONE),
];

pub fn add(catalogue: &mut Catalogue) {
    let mut add = |name: String, model: Model, parts| {
        catalogue.add(name, model.finish(Finish::Candlelit).body(Body::Parts(parts)));
    };
    let under = || slab([CELL, DECK, CELL], [0.0, -DECK, 0.0], INK);
    let over = || slab([CELL, DECK, CELL], [0.0, CEILING, 0.0], CREAM);
    for (style, paper, panelling, boards) in STYLES {
        for opening in Opening::ALL {
            let parts = opening.around([-DECK, STOREY - DECK], LINING, INK);
            let model = Model::new(wall(opening, paper, panelling));
            add(format!("{style}-{}", opening.name()), model, parts);
        }
        if style != "hall" {
            let model = Model::new(floor(boards) + ceiling());
            add(format!("{style}-floor"), model, vec![under(), over()]);
        }
    }
    let flag = |(row, z): (usize, f32)| {
        let color = |column: usize| [CREAM, 0xc89888][(row + column) % 2];
        all(spread(4, CELL).map(move |(column, x)| tile(1.5, 1.5, color(column)).at(x, 0.0, z)))
    };
    add("hall-floor".into(), Model::new(all(spread(4, CELL).map(flag))), vec![under()]);
    add("hall-ceiling".into(), Model::new(ceiling()), vec![over()]);

    let landing = || slab([CELL, DECK, LANDING], [0.0, -DECK, (LANDING - CELL) / 2.0], PINE);
    let (steps, ramps) = flights();
    let with = |first: Shape| [vec![first], ramps.clone()].concat();
    add("stairs-foot".into(), Model::new(floor(PINE) + steps.clone()), with(under()));
    add("stairs-middle".into(), Model::new(landing() + steps), with(landing()));
    let rail =
        || slab([CELL / 2.0, 0.95, 0.12], [-CELL / 4.0, 0.0, LANDING - CELL / 2.0 - 0.06], WALNUT);
    add(
        "stairs-head".into(),
        Model::new(landing() + rail() + ceiling()),
        vec![landing(), rail(), over()],
    );
}

fn wall(opening: Opening, paper: Color, panelling: Color) -> Shape {
    // Only what faces the room is seen. The frame covers the sides of the opening.
    let band = |heights, color| {
        let mut band = all(opening.around(heights, LINING, color));
        band.0.retain(|triangle| triangle.iter().all(|corner| corner.position.z < -LINING / 2.0));
        band
    };
    let rail = |heights, color| all(opening.around(heights, LINING + 0.04, color));
    let sconce = boxes(&[
        ([0.16, 0.05, 0.16], [1.5, 2.0, -LINING - 0.08], AMBER),
        ([0.06, 0.2, 0.06], [1.5, 2.05, -LINING - 0.1], WHITE),
    ]) + ball(3, [0.06, 0.1, 0.06], FLAME).at(1.5, 2.34, -LINING - 0.1);
    let curtain = slab([0.45, 2.75, 0.08], [1.32, 0.65, -LINING - 0.13], shade(paper, 0.68));
    band([-DECK, 1.0], panelling)
        + band([1.0, 2.4], paper)
        + band([2.4, STOREY - DECK], paper)
        + rail([1.0, 1.08], shade(panelling, 0.8))
        + rail([CEILING - 0.2, CEILING], WALNUT)
        + opening.frame(LINING + 0.07, OAK)
        + only(opening == Opening::Door, || sconce.paired())
        + only(opening == Opening::Window, || curtain.paired())
}

fn floor(color: Color) -> Shape {
    let board = |(index, x): (usize, f32)| {
        tile(CELL / 12.0, CELL, shade(color, [1.0, 0.92, 0.97, 0.88][index % 4])).at(x, 0.0, 0.0)
    };
    all(spread(12, CELL).map(board))
}

fn ceiling() -> Shape {
    let beam = |(_, z): (usize, f32)| slab([CELL, 0.18, 0.22], [0.0, CEILING - 0.18, z], OAK);
    tile(CELL, CELL, CREAM).turned(180.0, 0.0, 0.0).at(0.0, CEILING, 0.0)
        + all(spread(3, CELL).map(beam))
}

/// Two flights that turn at the +Z wall and end at the landing above: as seen, and as walked on.
fn flights() -> (Shape, Vec<Shape>) {
    const STEPS: usize = 9;
    let (width, run, half) = (CELL / 2.0 - LINING, CELL - 2.0 * LANDING, STOREY / 2.0);
    let step = |(index, z): (usize, f32)| {
        let (top, tread) = (half * (index + 1) as f32 / (STEPS + 1) as f32, run / STEPS as f32);
        slab([width, 0.3, tread], [0.0, top - 0.3, z], OAK)
            + slab([1.4, 0.24, tread], [0.0, top - 0.22, z - 0.02], WINE)
    };
    let slope =
        [(-run / 2.0, -DECK), (run / 2.0, half - 0.3), (run / 2.0, half), (-run / 2.0, 0.0)];
    let ramp = prism(&slope, width, INK).turned(0.0, -90.0, 0.0);
    let both = |flight: Shape| {
        let first = flight.at(-width / 2.0, 0.0, 0.0);
        [first.clone(), first.turned(0.0, 180.0, 0.0).at(0.0, half, 0.0)]
    };
    let turn = slab([CELL, 0.2, LANDING], [0.0, half - 0.2, (CELL - LANDING) / 2.0], PINE);
    let spine = slab([0.2, STOREY, run], [0.0, -DECK, 0.0], 0xf6e0b8);
    let steps = all(both(all(spread(STEPS, run).map(step)))) + turn.clone() + spine.clone();
    (steps, both(ramp).into_iter().chain([turn, spine]).collect())
}
