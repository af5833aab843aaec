//! The one skeleton of every look: a T-pose in metres that faces −Z, with no bone turned at rest.

use glam::{Vec3, vec3};
use trefoil_assets::scene::Node;
use trefoil_rig::Trs;

pub use Bone::*;
pub use Side::*;

/// The character's own left and right.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Side {
    Left,
    Right,
}

/// Both.
pub const SIDES: [Side; 2] = [Left, Right];

impl Side {
    /// The sign of X on this side.
    pub fn sign(self) -> f32 {
        if self == Left { -1.0 } else { 1.0 }
    }
}

/// The links of ears, tail and scarf count from 1, at the body.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Bone {
    Hips,
    Spine,
    Chest,
    Neck,
    Head,
    Shoulder(Side),
    UpperArm(Side),
    LowerArm(Side),
    Hand(Side),
    UpperLeg(Side),
    LowerLeg(Side),
    Foot(Side),
    Toes(Side),
    Ear(Side, u8),
    Tail(u8),
    Scarf(u8),
}

/// In the order of their nodes, parents first.
#[rustfmt::skip]
pub const BONES: [Bone; 31] = [
    Hips, Spine, Chest, Neck, Head,
    Shoulder(Left), UpperArm(Left), LowerArm(Left), Hand(Left),
    Shoulder(Right), UpperArm(Right), LowerArm(Right), Hand(Right),
    UpperLeg(Left), LowerLeg(Left), Foot(Left), Toes(Left),
    UpperLeg(Right), LowerLeg(Right), Foot(Right), Toes(Right),
    Ear(Left, 1), Ear(Left, 2), Ear(Right, 1), Ear(Right, 2),
    Tail(1), Tail(2), Tail(3), Scarf(1), Scarf(2), Scarf(3),
];

/// The nodes that hold a look's two meshes follow the bones.
pub const FACE_NODE: u32 = BONES.len() as u32 + 1;

/// How far behind the ankle the sole ends.
pub const HEEL: f32 = 0.062;

impl Bone {
    /// Its node, and its joint in the skin.
    pub fn index(self) -> usize {
        BONES.iter().position(|&bone| bone == self).expect("every bone is listed")
    }

    /// The same bone on the left, if it has a side.
    pub fn on_the_left(self) -> Self {
        match self {
            Shoulder(_) => Shoulder(Left),
            UpperArm(_) => UpperArm(Left),
            LowerArm(_) => LowerArm(Left),
            Hand(_) => Hand(Left),
            UpperLeg(_) => UpperLeg(Left),
            LowerLeg(_) => LowerLeg(Left),
            Foot(_) => Foot(Left),
            Toes(_) => Toes(Left),
            Ear(_, link) => Ear(Left, link),
            central => central,
        }
    }

    /// Whether it is the mirror image of a bone on the right.
    pub fn is_left(self) -> bool {
        self.position().x < 0.0
    }

    /// Where it is bound, in the model's space.
    pub fn position(self) -> Vec3 {
        self.layout().2
    }

    /// Where it is bound, relative to its parent.
    pub fn offset(self) -> Vec3 {
        self.position() - self.layout().1.map_or(Vec3::ZERO, Bone::position)
    }

    /// Its node at rest.
    pub fn node(self) -> Node {
        let (name, parent, _) = self.layout();
        let side = match self.position().x {
            0.0 => "",
            ..0.0 => "Left",
            _ => "Right",
        };
        let name = match self {
            Ear(_, link) | Tail(link) | Scarf(link) => format!("{side}{name}{link}"),
            _ => format!("{side}{name}"),
        };
        let rest = Trs { translation: self.offset(), ..Trs::IDENTITY };
        Node { name, parent: parent.map(Bone::index), rest, is_bone: true, ..Node::default() }
    }

    fn layout(self) -> (&'static str, Option<Bone>, Vec3) {
        let at = |side: Side, x: f32, y, z| vec3(side.sign() * x, y, z);
        match self {
            Hips => ("Hips", None, vec3(0.0, 0.61, 0.0)),
            Spine => ("Spine", Some(Hips), vec3(0.0, 0.7, 0.0)),
            Chest => ("Chest", Some(Spine), vec3(0.0, 0.81, 0.0)),
            Neck => ("Neck", Some(Chest), vec3(0.0, 0.96, 0.0)),
            Head => ("Head", Some(Neck), vec3(0.0, 1.03, 0.0)),
            Shoulder(side) => ("Shoulder", Some(Chest), at(side, 0.05, 0.9, 0.0)),
            UpperArm(side) => ("UpperArm", Some(Shoulder(side)), at(side, 0.155, 0.9, 0.0)),
            LowerArm(side) => ("LowerArm", Some(UpperArm(side)), at(side, 0.335, 0.9, 0.0)),
            Hand(side) => ("Hand", Some(LowerArm(side)), at(side, 0.5, 0.9, 0.0)),
            UpperLeg(side) => ("UpperLeg", Some(Hips), at(side, 0.09, 0.58, 0.0)),
            // A knee that is a little bent tells any solver which way it folds.
            LowerLeg(side) => ("LowerLeg", Some(UpperLeg(side)), at(side, 0.09, 0.335, -0.008)),
            Foot(side) => ("Foot", Some(LowerLeg(side)), at(side, 0.09, 0.09, 0.0)),
            Toes(side) => ("Toes", Some(Foot(side)), at(side, 0.09, 0.015, -0.09)),
            Ear(side, 1) => ("Ear", Some(Head), at(side, 0.13, 1.38, 0.02)),
            Ear(side, _) => ("Ear", Some(Ear(side, 1)), at(side, 0.18, 1.56, 0.02)),
            Tail(link) => {
                let parent = if link == 1 { Hips } else { Tail(link - 1) };
                ("Tail", Some(parent), vec3(0.0, 0.58, 0.19 * f32::from(link) - 0.07))
            }
            Scarf(link) => {
                let parent = if link == 1 { Chest } else { Scarf(link - 1) };
                ("Scarf", Some(parent), vec3(0.0, 0.985, 0.13 * f32::from(link) + 0.01))
            }
        }
    }
}
