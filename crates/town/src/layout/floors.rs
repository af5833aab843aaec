//! The palace's plan, in cells. Its wings are three cells wide: a gallery, with a room on each
//! side. The great hall takes three cells by three of two storeys, and a pavilion rises over it.

use crate::models::rooms::{CELL, STOREY};
use crate::plan::Plan;
use crate::spot::Spot;

/// The height of the lowest floor.
const GROUND_FLOOR: f32 = 0.15;

/// Columns count from the west, and rows from the front.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cell {
    pub storey: i32,
    pub row: i32,
    pub column: i32,
}

impl Cell {
    /// The next cell to the south, east, north or west, for a `side` of 0 to 3.
    pub fn beside(self, side: usize) -> Self {
        let (columns, rows) = [(0, -1), (1, 0), (0, 1), (-1, 0)][side];
        Self { column: self.column + columns, row: self.row + rows, ..self }
    }

    pub fn above(self, storeys: i32) -> Self {
        Self { storey: self.storey + storeys, ..self }
    }
}

/// What a cell is for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Use {
    Hall,
    Gallery,
    Stairs,
    Chamber,
}

#[derive(Clone, Copy)]
pub struct Floors {
    pub columns: i32,
    pub rows: i32,
    pub storeys: i32,
    distance: f32,
}

impl Floors {
    pub fn new(plan: &Plan) -> Self {
        let [columns, rows, storeys] = plan.palace;
        Self { columns, rows, storeys, distance: plan.palace_distance }
    }

    /// Its width and depth, in metres.
    pub fn footprint(&self) -> [f32; 2] {
        [self.columns, self.rows].map(|cells| CELL * cells as f32)
    }

    /// The middle of the great hall's floor.
    pub fn hall(&self) -> Cell {
        Cell { storey: 0, row: 1, column: self.columns / 2 }
    }

    /// Every cell that is indoors, storey by storey.
    pub fn cells(self) -> impl Iterator<Item = (Cell, Use)> {
        let (layer, columns) = (self.rows * self.columns, self.columns);
        (0..layer * (self.storeys + 1)).filter_map(move |index| {
            let (storey, row) = (index / layer, index % layer / columns);
            let cell = Cell { storey, row, column: index % columns };
            Some((cell, self.use_of(cell)?))
        })
    }

    /// Nothing, for a cell that is outdoors.
    pub fn use_of(&self, Cell { storey, row, column }: Cell) -> Option<Use> {
        let inset = row.min(column).min(self.rows - 1 - row).min(self.columns - 1 - column);
        let aside = column - self.columns / 2;
        let is_central = row < 3 && aside.abs() <= 1;
        if !(0..3).contains(&inset) || !(0..self.storeys + i32::from(is_central)).contains(&storey)
        {
            return None;
        }
        Some(match (row, aside) {
            _ if is_central && storey < 2 => Use::Hall,
            _ if inset == 1 => Use::Gallery,
            (2, -2 | 2) => Use::Stairs,
            (2, 0) if storey >= self.storeys - 1 => Use::Stairs,
            (_, 0) if row > 2 && row == self.rows - 3 => Use::Stairs,
            _ => Use::Chamber,
        })
    }

    /// The middle of a cell's floor, facing north.
    pub fn spot(&self, Cell { storey, row, column }: Cell) -> Spot {
        let (east, north) = ((column - self.columns / 2) as f32, row as f32 + 0.5);
        let height = GROUND_FLOOR + STOREY * storey as f32;
        Spot::CENTRE.at(CELL * east, height, -self.distance - CELL * north)
    }

    /// The foot of the middle of one of a cell's walls, facing into the cell.
    pub fn wall(&self, cell: Cell, side: usize) -> Spot {
        self.spot(cell).turned(90.0 * side as f32).at(0.0, 0.0, CELL / 2.0)
    }
}
