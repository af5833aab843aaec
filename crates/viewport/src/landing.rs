//! Where things come to rest: on the surface under a pixel, or on what lies below them.

use trefoil_core::prelude::*;
use trefoil_document::Command;

use crate::edits::{DECIMALS, Member, round, snap};
use crate::lens::Ray;
use crate::solid::Extent;
use crate::survey::{Sight, cast};

/// The grid takes what is dropped on it up to this many times as far away as the camera's target.
const GRID_REACH: f32 = 8.0;
/// A thing whose origin is within this share of its height from its bottom was made to stand on its
/// origin, as a tree with roots is.
const ROOTS: f32 = 0.25;

/// How far from a wall its foot is looked for, in metres.
const ELBOW_ROOM: f32 = 0.75;

/// A place on a surface.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Landing {
    pub point: Vec3,
    normal: Vec3,
    /// False on the grid and in the air.
    pub is_solid: bool,
}

impl Landing {
    /// On the surface under a pixel, or else on the grid, or else in the air at `target`'s depth.
    pub fn under(sight: &Sight, at: Vec2, target: Vec3, without: &[EntityId]) -> Self {
        let (lens, ray) = (sight.lens, sight.lens.ray(at));
        if let Some(hit) = sight.ground(without).cast(&ray).filter(|hit| hit.is_front) {
            return Self { point: ray.at(hit.distance), normal: hit.normal, is_solid: true };
        }
        let reach = GRID_REACH * lens.depth(target);
        let on_grid = ray.to_plane(Vec3::ZERO, Vec3::Y).map(|far| ray.at(far).with_y(0.0));
        let on_grid = on_grid.filter(|&point| lens.depth(point).abs() <= reach);
        let in_air = || ray.to_plane(target, lens.forward()).map_or(target, |far| ray.at(far));
        Self { point: on_grid.unwrap_or_else(in_air), normal: Vec3::Y, is_solid: false }
    }

    /// Itself, or for a wall the floor at its foot.
    pub fn underfoot(self, sight: &Sight, without: &[EntityId]) -> Self {
        if self.is_floor() {
            return self;
        }
        let origin = self.point + self.normal.with_y(0.0).normalize_or_zero() * ELBOW_ROOM;
        let ray = Ray { origin, direction: Vec3::NEG_Y };
        let hit = sight.ground(without).cast(&ray).filter(|hit| hit.is_front);
        let point = hit.map_or(origin.with_y(0.0), |hit| ray.at(hit.distance));
        Self { point, normal: Vec3::Y, is_solid: hit.is_some() }
    }

    fn is_floor(&self) -> bool {
        self.normal.y > 0.5
    }

    /// The position at which a thing that spans `extent` round its origin rests here. A `step` snaps
    /// it along the surface.
    pub fn rest(&self, extent: Option<Extent>, step: Option<f32>) -> Vec3 {
        let axis = if self.is_floor() { 1 } else { self.normal.abs().max_position() };
        let clearance = extent.map_or(0.0, |extent| match (axis, self.normal[axis] > 0.0) {
            (1, true) if (0.0..ROOTS * extent.size().y).contains(&-extent.min.y) => 0.0,
            (_, true) => -extent.min[axis],
            (_, false) => -extent.max[axis],
        });
        let mut position =
            self.point.map(|value| round(snap(value, step), 2 + i32::from(step.is_some())));
        position[axis] = round(self.point[axis] + clearance, DECIMALS);
        position
    }
}

/// What an entity and its descendants span round its position.
pub(crate) fn span(sight: &Sight, id: EntityId) -> Option<Extent> {
    let extent = sight.survey_of(sight.world.subtree(id)).tight_extent()?;
    Some(Extent::around(extent.centre() - sight.world.pose(id).position, extent.size()))
}

/// The commands that set each of a selection down on what is below it, or else on the grid. One that
/// is sunk in a surface by less than its own height comes up.
pub(crate) fn dropped(sight: &Sight, selected: &[EntityId]) -> Vec<Command> {
    let ground = sight.ground(selected);
    let drop = |member: &Member| {
        let extent = span(sight, member.id).unwrap_or(Extent::around(Vec3::ZERO, Vec3::ZERO));
        let (top, reach) = (extent.centre().with_y(extent.max.y + 1.0e-3), extent.size() * 0.4);
        let middle = Ray { origin: member.pose.position + top, direction: Vec3::NEG_Y };
        let girth = reach.x + reach.z;
        let below: Vec<_> =
            ground.solids.iter().filter(|it| it.approach(&middle, girth).is_some()).collect();
        let spots = [[0.0, 0.0], [-1.0, -1.0], [-1.0, 1.0], [1.0, -1.0], [1.0, 1.0]];
        let heights = spots.into_iter().filter_map(|[x, z]| {
            let origin = middle.origin + reach * Vec3::new(x, 0.0, z);
            let hit = cast(below.iter().copied(), &Ray { origin, ..middle })?;
            hit.is_front.then_some(origin.y - hit.distance)
        });
        let floor = heights.reduce(f32::max).unwrap_or(0.0);
        member.shifted(Vec3::Y * (floor - extent.min.y - member.pose.position.y))
    };
    Member::all(sight.world, selected).iter().flat_map(drop).collect()
}
