//! Where a world's rooms are, and which portals join them. A plan never changes: a new one takes
//! its place. What is in no room is outdoors, which counts as one more.

use trefoil_core::glam::Mat3;
use trefoil_core::prelude::*;

use super::tree::{Corners, Tree, overlap, union};
use super::{Portal, Room};
use crate::components::Appearance;
use crate::volume::Extent;

/// What comes within this many metres of a room is seen from inside it, as its walls must be.
const REACH: f32 = 0.3;
/// Rooms that are less than this many metres apart have no outdoors between them.
const CRACK: f32 = 0.01;
/// What sinks no deeper than this many metres into a room's floor stands on it.
const FOOTING: f32 = 0.05;
/// A thing that spans more rooms than this may be seen from outdoors.
const MAX_COVER: usize = 12;

#[derive(Clone, Copy, PartialEq)]
struct Space {
    centre: Vec3,
    room_from_world: Mat3,
    half_size: Vec3,
    /// In the world, with its reach.
    bounds: Corners,
}

impl Space {
    fn new(room: &Room, pose: &Transform) -> Self {
        let (half_size, axes) =
            ((room.size * pose.scale).abs() / 2.0, Mat3::from_quat(pose.rotation));
        let halves = axes * Mat3::from_diagonal(half_size + REACH);
        let bounds = Extent { centre: pose.position, halves }.corners();
        Self { centre: pose.position, room_from_world: axes.transpose(), half_size, bounds }
    }

    /// Encloses a box along the room's own axes.
    fn corners_of(&self, extent: &Extent) -> Corners {
        let centre = self.room_from_world * (extent.centre - self.centre);
        Extent { centre, halves: self.room_from_world * extent.halves }.corners()
    }

    fn is_within(&self, metres: f32, extent: &Extent) -> bool {
        overlap(self.corners_of(extent), (-self.half_size - metres, self.half_size + metres))
    }

    /// Its corners along the axes of another room, if their walls are parallel.
    fn beside(&self, other: &Self) -> Option<Corners> {
        let axes = self.room_from_world.transpose();
        let turn = (other.room_from_world * axes).abs();
        let extent =
            Extent { centre: self.centre, halves: axes * Mat3::from_diagonal(self.half_size) };
        ((turn * Vec3::ONE).max_element() < 1.001).then(|| other.corners_of(&extent))
    }
}

/// An open portal, from one of its sides.
#[derive(PartialEq)]
pub(super) struct Exit {
    pub corners: [Vec3; 4],
    /// Points out of the room.
    pub outward: Vec3,
    pub to: u32,
}

impl Exit {
    /// Whether a box comes so near that it may be on either side.
    pub fn is_at(&self, extent: &Extent) -> bool {
        let points = self.corners.map(|corner| (corner - REACH, corner + REACH));
        overlap(points.into_iter().fold(points[0], union), extent.corners())
    }
}

#[derive(Default, PartialEq)]
pub(crate) struct Plan {
    spaces: Vec<Space>,
    /// Of their bounds.
    tree: Tree,
    /// By room, and last those of the outdoors.
    exits: Vec<Vec<Exit>>,
}

impl Plan {
    pub fn of(world: &World) -> Self {
        // A room that is hidden or faded has walls that can be seen through.
        let is_solid = |id| {
            let looks = world.get::<Appearance>(id);
            looks.is_none_or(|looks| looks.visible.get() && looks.opacity >= 1.0)
        };
        let spaces: Vec<_> = (world.each::<Room>())
            .filter(|&(id, _)| is_solid(id) && world.ancestors(id).all(is_solid))
            .map(|(id, room)| Space::new(room, &world.pose(id)))
            .filter(|space| (space.bounds.1 - space.bounds.0).is_finite())
            .collect();
        let tree = Tree::of(spaces.iter().map(|space| space.bounds));
        let exits = (0..=spaces.len()).map(|_| Vec::new()).collect();
        let mut plan = Self { spaces, tree, exits };
        for (id, portal) in world.each::<Portal>().filter(|(_, portal)| portal.open.get()) {
            plan.join(portal, &world.pose(id));
        }
        plan
    }

    /// The number of the outdoors, which is also how many rooms there are.
    pub fn outdoors(&self) -> u32 {
        self.spaces.len() as u32
    }

    pub(super) fn exits(&self, room: u32) -> &[Exit] {
        &self.exits[room as usize]
    }

    /// Encloses all that can be seen from inside a room.
    pub fn bounds(&self, room: u32) -> Corners {
        self.spaces[room as usize].bounds
    }

    /// Encloses the rooms that only one of two plans has, if they differ in their rooms.
    pub fn difference(&self, other: &Self) -> Option<Corners> {
        let lacks = |plan: &Self, space: &Space| {
            !plan.tree.near(space.bounds).any(|room| plan.spaces[room as usize] == *space)
        };
        let gone = self.spaces.iter().filter(|space| lacks(other, space));
        let new = other.spaces.iter().filter(|space| lacks(self, space));
        gone.chain(new).map(|space| space.bounds).reduce(union)
    }

    /// Whether two plans have the same rooms under the same numbers.
    pub fn has_rooms_of(&self, other: &Self) -> bool {
        self.spaces == other.spaces
    }

    /// Whether something in a box can be seen from inside a room.
    pub fn shows(&self, room: u32, extent: &Extent) -> bool {
        self.spaces[room as usize].is_within(REACH, extent)
    }

    /// The rooms for which that is so.
    pub fn showing(&self, extent: &Extent) -> impl Iterator<Item = u32> {
        self.tree.near(extent.corners()).filter(|&room| self.shows(room, extent))
    }

    /// Whether no part of a box is outdoors.
    pub fn covers(&self, extent: &Extent) -> bool {
        let spaces = self.tree.near(extent.corners()).map(|room| &self.spaces[room as usize]);
        let mut spaces = spaces.filter(|space| space.is_within(0.0, extent)).peekable();
        let Some(&first) = spaces.peek() else { return false };
        let (mut covers, mut count) = ([Corners::default(); MAX_COVER], 0);
        for (cover, (min, max)) in covers.iter_mut().zip(spaces.filter_map(|it| it.beside(first))) {
            *cover = (min - CRACK - Vec3::Y * FOOTING, max + CRACK);
            count += 1;
        }
        // A wall that is flush with a room's outside is seen from there.
        let (min, max) = first.corners_of(extent);
        is_covered((min - 2.0 * CRACK, max + 2.0 * CRACK), &covers[..count])
    }

    /// Whether a portal with this pose joins nothing. One far from all rooms may be waiting for some.
    pub fn is_stray(&self, pose: &Transform) -> bool {
        let [behind, ahead] = Portal::sides(pose).map(|side| self.room_at(side));
        let middle = Extent { centre: pose.position, halves: Mat3::ZERO };
        behind == ahead && self.showing(&middle).next().is_some()
    }

    /// The smallest room round a point.
    fn room_at(&self, centre: Vec3) -> u32 {
        let point = Extent { centre, halves: Mat3::ZERO };
        let space = |room: u32| &self.spaces[room as usize];
        (self.tree.near((centre, centre)).filter(|&room| space(room).is_within(0.0, &point)))
            .min_by_key(|&room| space(room).half_size.element_product().to_bits())
            .unwrap_or(self.outdoors())
    }

    fn join(&mut self, portal: &Portal, pose: &Transform) {
        let [behind, ahead] = Portal::sides(pose).map(|side| self.room_at(side));
        if behind == ahead {
            return;
        }
        let corners = [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)]
            .map(|(x, y)| pose.point(Vec3::new(x * portal.size.x, y * portal.size.y, 0.0)));
        let outward = pose.rotation * Vec3::Z;
        self.exits[behind as usize].push(Exit { corners, outward, to: ahead });
        self.exits[ahead as usize].push(Exit { corners, outward: -outward, to: behind });
    }
}

/// Cuts off what sticks out of the first cover that meets the box, and asks the rest about that.
fn is_covered((mut min, mut max): Corners, covers: &[Corners]) -> bool {
    let meets = |(low, high): &Corners| low.cmplt(max).all() && high.cmpgt(min).all();
    let Some(first) = covers.iter().position(meets) else { return false };
    let ((low, high), others) = (covers[first], &covers[first + 1..]);
    for axis in 0..3 {
        let (mut below, mut above) = (max, min);
        (below[axis], above[axis]) = (low[axis], high[axis]);
        if (min[axis] < low[axis] && !is_covered((min, below), others))
            || (max[axis] > high[axis] && !is_covered((above, max), others))
        {
            return false;
        }
        (min[axis], max[axis]) = (min[axis].max(low[axis]), max[axis].min(high[axis]));
    }
    true
}
