//! Houses: one recipe, with other measures and colours for each design. A house's panes are a
//! model of their own, so that they can light up.

use glam::{Vec3, vec3};

use super::tools::*;
use super::{Body, Catalogue, Model};
use crate::dice::Dice;

pub const DESIGNS: usize = 24;
pub const DEPTH: f32 = 7.0;

const PLINTH: f32 = 0.35;
const STOREY: f32 = 2.7;
/// How far each storey juts out over the one below, in front and behind.
const JETTY: f32 = 0.28;
const PANE: [f32; 2] = [0.8, 1.1];

const PLASTERS: [Color; 7] = [CREAM, 0xf6d39a, 0xf5bdb4, 0xfff6e6, 0xc2dcc4, 0xfae39a, 0xbcd0ee];
const ROOFS: [Color; 8] = [TILE, SLATE, RUST, TEAL, TILE, 0xa05a74, AMBER, 0xd9774a];
const PAINTS: [Color; 5] = [TEAL, RED, NAVY, MOSS, WINE];

/// The width of a design's walls.
pub fn width(design: usize) -> f32 {
    [5.4, 6.4, 7.6][design % 3]
}

pub fn add(catalogue: &mut Catalogue) {
    for index in 0..DESIGNS {
        let design = Design::new(index);
        let body = Body::Parts(vec![slab([design.width, design.eaves(), DEPTH], [0.0; 3], INK)]);
        let house = Model::levelled(3, |level| design.crooked(design.house(level)));
        catalogue.add(format!("house-{index}"), house.body(body));
        let panes = design.windows(|_| plate(PANE[0], PANE[1], 0x4a6490).at(0.0, 0.0, -0.06));
        catalogue.add(format!("panes-{index}"), Model::new(design.crooked(panes)).shadowless());
    }
}

struct Design {
    width: f32,
    storeys: usize,
    /// Whether its gable faces the street, or else its eaves.
    is_gabled: bool,
    is_timbered: bool,
    is_shop: bool,
    rise: f32,
    lean: f32,
    plaster: Color,
    roof: Color,
    paint: Color,
}

impl Design {
    fn new(index: usize) -> Self {
        let mut dice = Dice::new(index as u64);
        Self {
            width: width(index),
            storeys: [2, 2, 1, 3, 2, 2, 2, 3, 2, 2, 1][index % 11],
            is_gabled: index.is_multiple_of(3) || dice.chance(0.45),
            is_timbered: dice.chance(0.6),
            is_shop: index % 5 == 1,
            rise: dice.between(3.5, 4.8),
            lean: dice.between(-0.007, 0.007),
            plaster: PLASTERS[index % PLASTERS.len()],
            roof: ROOFS[index % ROOFS.len()],
            paint: dice.pick(&PAINTS),
        }
    }

    fn eaves(&self) -> f32 {
        PLINTH + STOREY * self.storeys as f32
    }

    fn depth(&self, storey: usize) -> f32 {
        DEPTH + 2.0 * JETTY * storey as f32
    }

    /// Wider at the top and askew, with every wall still flat.
    fn crooked(&self, shape: Shape) -> Shape {
        bent(shape, |Vec3 { x, y, z }| vec3(x * (1.0 + 0.008 * y), y * (1.0 + self.lean * x), z))
    }

    /// Puts what `make` gives for a storey, a side (0 is the front) and its length on each wall.
    fn walls(&self, make: impl Fn(usize, usize, f32) -> Shape) -> Shape {
        all((0..self.storeys * 4).map(|wall| {
            let (storey, side) = (wall / 4, wall % 4);
            let sizes = [self.width, self.depth(storey)];
            make(storey, side, sizes[side % 2])
                .at(0.0, PLINTH + STOREY * storey as f32, -sizes[1 - side % 2] / 2.0)
                .turned(0.0, 90.0 * side as f32, 0.0)
        }))
    }

    fn bays(&self, side: usize) -> usize {
        if side.is_multiple_of(2) && self.width > 6.0 { 3 } else { 2 }
    }

    /// Puts a shape at the sill of each window. `make` hears whether that one has room for flowers.
    fn windows(&self, make: impl Fn(bool) -> Shape) -> Shape {
        let in_walls = self.walls(|storey, side, length| {
            let bays = spread(self.bays(side), length - 0.3);
            let bays = bays.skip(usize::from(storey == 0 && side == 0));
            all(bays.map(|(bay, x)| make(side == 0 && (bay + storey) % 2 == 1).at(x, 0.95, 0.0)))
        });
        let (_, length) = self.roof_size();
        self.on_roof(make(false).at(0.0, 0.55, -length / 2.0).around(2)) + in_walls
    }

    /// The span of the roof, and the length of its ridge, between walls.
    fn roof_size(&self) -> (f32, f32) {
        let depth = self.depth(self.storeys - 1);
        if self.is_gabled { (self.width, depth) } else { (depth, self.width) }
    }

    fn on_roof(&self, shape: Shape) -> Shape {
        shape.turned(0.0, if self.is_gabled { 0.0 } else { 90.0 }, 0.0).at(0.0, self.eaves(), 0.0)
    }

    fn house(&self, level: usize) -> Shape {
        let storeys = (0..self.storeys).map(|storey| {
            let is_stone = storey == 0 && self.is_timbered && self.storeys > 1;
            let base = [0.0, PLINTH + STOREY * storey as f32, 0.0];
            let color = if is_stone { LIMESTONE } else { self.plaster };
            slab([self.width, STOREY, self.depth(storey)], base, color)
        });
        let plinth = slab([self.width + 0.16, PLINTH, DEPTH + 0.16], [0.0; 3], STONE);
        let trim = || self.walls(|storey, side, length| self.trim(storey, side, length, level));
        all(storeys)
            + plinth
            + self.on_roof(self.roof(level))
            + only(level < 2, || trim() + self.windows(|is_gay| self.frame(is_gay, level)))
    }

    fn roof(&self, level: usize) -> Shape {
        let ((span, length), rise) = (self.roof_size(), self.rise);
        let attic =
            prism(&[(-span / 2.0, 0.0), (span / 2.0, 0.0), (0.0, rise)], length, self.plaster);
        let drop = rise * 0.9 / span;
        let tiles = pitched(span + 0.9, rise + drop, length + 0.8, [7, 4, 1][level], self.roof);
        let stack = [span * 0.22, rise * 0.4, length * 0.25];
        let chimney = slab([0.7, rise * 0.8, 0.7], stack, 0xc08a70);
        let details = || {
            let top = [stack[0], rise * 1.2, stack[2]];
            let collar = plate(span * 0.42, 0.16, WALNUT).at(0.0, rise * 0.55, 0.0);
            let post = plate(0.16, rise * 0.4, WALNUT).at(0.0, rise * 0.55, 0.0);
            slab([0.9, 0.2, 0.9], top, LIMESTONE)
                + slab([0.36, 0.26, length + 1.0], [0.0, rise + 0.05, 0.0], shade(self.roof, 0.75))
                + (collar + post).at(0.0, 0.0, -length / 2.0 - 0.02).around(2)
        };
        attic + tiles.at(0.0, -drop, 0.0) + chimney + only(level < 2, details)
    }

    /// A wall's timbers, and its door.
    fn trim(&self, storey: usize, side: usize, length: f32, level: usize) -> Shape {
        let bays = self.bays(side);
        let wood = if self.is_timbered { WALNUT } else { shade(self.plaster, 0.85) };
        let upright = |x| plate(0.22, STOREY, wood).at(x, 0.0, 0.0);
        let mut timbers = upright(length / 2.0 - 0.11).paired()
            + plate(length, 0.24, wood).at(0.0, STOREY - 0.24, 0.0);
        if self.is_timbered && (storey > 0 || self.storeys == 1) {
            let bay = (length - 0.3) / bays as f32;
            let brace = plate(0.13, 0.95, wood).turned(0.0, 0.0, 48.0).at(bay / 2.0, 0.1, 0.0);
            timbers = timbers
                + all(spread(bays - 1, length - 0.3 - bay).map(|(_, x)| upright(x)))
                + plate(length, 0.2, wood)
                + plate(length, 0.12, wood).at(0.0, 0.7, 0.0)
                + all(
                    spread(bays, length - 0.3).map(|(_, x)| brace.clone().paired().at(x, 0.0, 0.0))
                );
        }
        let first_bay = (length - 0.3) * (0.5 / bays as f32 - 0.5);
        let front = || self.door(level).at(first_bay, 0.0, 0.0) + self.awning(length);
        timbers.at(0.0, 0.0, -0.02) + only(storey == 0 && side == 0, front)
    }

    fn door(&self, level: usize) -> Shape {
        let porch = || pitched(1.9, 0.6, 0.8, 1, self.roof).at(0.0, 2.0, -0.4);
        let details = || {
            slab([0.09; 3], [0.32, 0.85, -0.13], GOLD)
                + slab([1.5, PLINTH * 0.6, 0.7], [0.0, -PLINTH, -0.4], STONE)
        };
        arched(1.35, 2.1, 0.12, WALNUT)
            + arched(1.05, 1.95, 0.2, self.paint)
            + only(!self.is_shop, porch)
            + only(level == 0, details)
    }

    fn awning(&self, length: f32) -> Shape {
        let stripe = |(index, x): (usize, f32)| {
            let outline = [(0.0, 2.6), (0.0, 2.55), (1.1, 2.05), (1.1, 2.25)];
            prism(&outline, (length - 0.6) / 9.0, [self.paint, CREAM][index % 2])
                .turned(0.0, 90.0, 0.0)
                .at(x, 0.0, 0.0)
        };
        only(self.is_shop, || all(spread(9, length - 0.6).map(stripe)))
    }

    /// All of a window but its pane.
    fn frame(&self, has_flowers: bool, level: usize) -> Shape {
        let [width, height] = PANE;
        let shutters = || plate(0.34, height, self.paint).at(0.68, 0.0, -0.04).paired();
        let bars = || {
            (plate(0.06, height, WHITE) + plate(width, 0.06, WHITE).at(0.0, 0.6, 0.0))
                .at(0.0, 0.0, -0.08)
                + slab([width + 0.36, 0.09, 0.2], [0.0, -0.14, -0.1], WHITE)
        };
        let flowers = || {
            let bloom = |(index, x): (usize, f32)| {
                ball(3, [0.15; 3], [ROSE, MOSS, GOLD, MOSS, RED][index]).at(x, 0.0, -0.28)
            };
            slab([1.0, 0.22, 0.26], [0.0, -0.3, -0.27], OAK) + all(spread(5, 1.0).map(bloom))
        };
        plate(width + 0.2, height + 0.2, WHITE).at(0.0, -0.1, -0.04)
            + only(!self.is_timbered, shutters)
            + only(level == 0, || bars() + only(has_flowers, flowers))
    }
}
