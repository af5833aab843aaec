//! Where the parts of a level are and when each is wanted, with nothing of what is in them. Places
//! are those of the level's file, whatever the origin has been shifted by.

use serde::{Deserialize, Serialize};
use trefoil_core::prelude::*;

/// The side of a door that no sector is on.
pub(crate) const OUTDOORS: u32 = u32::MAX;

/// Things stand on floors, which are the edges of rooms, so they are looked for this much higher (m).
const LIFT: f32 = 0.25;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Plan {
    /// By name.
    pub parts: Vec<Part>,
    pub doors: Vec<Door>,
    /// That of the partition; 0 with none.
    pub distance: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Rule {
    Cell,
    Distance,
    Portals,
    Script,
}

/// A cell or a sublevel.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Part {
    /// For a sublevel, the id of its entity.
    pub name: String,
    pub rule: Rule,
    pub distance: f32,
    pub portals: u8,
    /// A box around it: its room, or else all that is in it. That of a cell is as high as the world.
    pub centre: Vec3,
    pub half_size: Vec3,
    pub rotation: Quat,
    /// Whether anything may stand on it.
    pub is_solid: bool,
    pub groups: u32,
    /// How many of those stay in place. The rest, which come last, move by themselves.
    pub fixed: u32,
}

/// A portal between two sectors, or one and the outdoors.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Door {
    pub at: Vec3,
    pub sides: [u32; 2],
}

impl Plan {
    pub fn find(&self, name: &str) -> Option<usize> {
        self.parts.binary_search_by(|part| part.name.as_str().cmp(name)).ok()
    }
}

impl Part {
    /// How far something that stands at `point` is from the box, in metres.
    pub fn distance_to(&self, point: Vec3) -> f32 {
        let within = self.rotation.conjugate() * (point + Vec3::Y * LIFT - self.centre);
        (within.abs() - self.half_size).max(Vec3::ZERO).length()
    }

    /// Whether something that stands at `point` is in the box.
    pub fn holds(&self, point: Vec3) -> bool {
        self.distance_to(point) == 0.0
    }

    pub fn contains(&self, point: Vec3) -> bool {
        self.holds(point - Vec3::Y * LIFT)
    }

    /// Half the size of an upright box around its own.
    pub fn upright_half_size(&self) -> Vec3 {
        let along = |axis: Vec3| (self.rotation * (axis * self.half_size)).abs();
        along(Vec3::X) + along(Vec3::Y) + along(Vec3::Z)
    }
}
