//! What a level says of its interiors. Nothing names anything else: what is in a room, and which
//! rooms a portal joins, follow from where they are.

use trefoil_core::glam::Vec2;
use trefoil_core::prelude::*;

/// How far from its middle a portal looks for a room on each side, in metres.
const PROBE: f32 = 0.3;

component! {
    /// A box, centred on the entity, that is walled in on all sides but for its `Portal`s. What is
    /// inside is drawn only while the camera is there or can look in. It draws no walls itself.
    pub struct Room [persist, replicate] {
        /// Its full extent, from the middle of one wall to the middle of the other.
        size: Vec3 = Vec3::new(6.0, 3.0, 6.0) => min(0.0).unit("m"),
    }
}

component! {
    /// A doorway or a window: a rectangle in the entity's X and Y, centred on it. It joins the rooms
    /// that lie in front of it and behind it, or a room and the outdoors.
    pub struct Portal [persist, replicate] {
        /// Its width and height, which must cover the whole opening.
        size: Vec2 = Vec2::new(1.2, 2.2) => min(0.0).unit("m"),
        /// False while a door is shut in it, and nothing is seen through.
        open: Flag = Flag::ON,
    }
}

impl Room {
    /// Whether a point is in the room, whose entity has this world pose.
    pub fn contains(&self, pose: &Transform, point: Vec3) -> bool {
        let within = pose.rotation.conjugate() * (point - pose.position);
        within.abs().cmple((self.size * pose.scale).abs() / 2.0).all()
    }
}

impl Portal {
    /// The two points whose rooms are joined by a portal with this world pose.
    pub fn sides(pose: &Transform) -> [Vec3; 2] {
        let step = pose.rotation * Vec3::Z * PROBE;
        [pose.position - step, pose.position + step]
    }
}
