//! Which ground is built on or planted, so that things keep clear of each other.

use crate::spot::Spot;

/// It covers this many metres to each side of the centre.
const REACH: f32 = 400.0;
const CELL: f32 = 0.5;
const SIDE: usize = (2.0 * REACH / CELL) as usize;

/// A flag for each cell of a grid. A plot is a width and a depth, centred on a spot.
pub struct Site(Vec<bool>);

impl Site {
    pub fn new() -> Self {
        Self(vec![false; SIDE * SIDE])
    }

    pub fn is_free(&self, spot: Spot, plot: [f32; 2]) -> bool {
        cells(spot, plot).all(|cell| !self.0[cell])
    }

    pub fn claim(&mut self, spot: Spot, plot: [f32; 2]) {
        cells(spot, plot).for_each(|cell| self.0[cell] = true);
    }
}

fn cells(spot: Spot, [width, depth]: [f32; 2]) -> impl Iterator<Item = usize> {
    // Steps of less than a cell's half diagonal miss no cell, however the plot is turned.
    let steps = |length: f32| {
        let count = (length / (0.7 * CELL)).ceil();
        (0..=count as u16).map(move |step| length * (f32::from(step) / count - 0.5))
    };
    let [right, back] =
        [spot.at(1.0, 0.0, 0.0), spot.at(0.0, 0.0, 1.0)].map(|it| it.position - spot.position);
    let index = |metres: f32| (((metres + REACH) / CELL) as usize).min(SIDE - 1);
    steps(width).flat_map(move |x| {
        steps(depth).map(move |z| {
            let point = spot.position + right * x + back * z;
            index(point.z) * SIDE + index(point.x)
        })
    })
}
