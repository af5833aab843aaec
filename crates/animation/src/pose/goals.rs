//! Inverse kinematics. Goals are met in the model's space by turning whole subtrees, so they need
//! nothing of a bone's own axes, and work under scaled and mirrored parents.

use trefoil_core::glam::{Mat4, Quat, Vec3};

use super::affine::Affine;

/// A middle joint that is less far from its limb's line, as a share of the upper bone, says less
/// and less about the way that it bends.
const STRAIGHT: f32 = 0.05;

/// Two bones and what they carry, as nodes: upper arm, lower arm and hand, or the like.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Limb {
    /// The last need not be a child of the second: some rigs hang their feet from the root.
    pub nodes: [u32; 3],
    /// Where the middle joint goes if the limb is too straight to say.
    pub bend: Vec3,
}

/// A change to a mixed pose. Points and directions are in the model's space.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Goal {
    /// Moves the whole model.
    Shift(Vec3),
    /// Brings the end of a limb to a point, or as near as it gets.
    Reach {
        /// What bends.
        limb: Limb,
        /// Where to.
        target: Vec3,
        /// A point for the middle joint to bend toward. With none, it bends as in the clip.
        pole: Option<Vec3>,
        /// From 0 to 1.
        weight: f32,
    },
    /// Moves the end of a limb from where the clips put it, and keeps its attitude.
    Lift {
        /// What bends.
        limb: Limb,
        /// How far.
        offset: Vec3,
        /// A turn of the end.
        tilt: Quat,
    },
    /// Turns a node, so that the gaze of it or of a descendant comes nearer to a point.
    Look {
        /// What turns.
        node: u32,
        /// What looks.
        eye: u32,
        /// Where that looks, in its own space.
        gaze: Vec3,
        /// What at.
        target: Vec3,
        /// How much of the angle that is left this node takes.
        share: f32,
    },
}

impl Goal {
    /// This goal `alpha` of the way from what it was among the `earlier` goals of the tick before.
    /// One that was not among them is whole at once.
    #[must_use]
    pub fn since(self, earlier: &[Self], alpha: f32) -> Self {
        earlier.iter().find_map(|&from| self.mixed_with(from, 1.0 - alpha)).unwrap_or(self)
    }

    /// `None` unless both move the same nodes in the same way.
    fn mixed_with(mut self, other: Self, by: f32) -> Option<Self> {
        let mix = |own: &mut Vec3, other: Vec3| *own += (other - *own) * by;
        match (&mut self, other) {
            (Self::Shift(offset), Self::Shift(old)) => mix(offset, old),
            (
                Self::Reach { limb, target, pole, weight },
                Self::Reach { limb: old_limb, target: old, pole: old_pole, weight: old_weight },
            ) if *limb == old_limb => {
                mix(target, old);
                if let Some((pole, old)) = pole.as_mut().zip(old_pole) {
                    mix(pole, old);
                }
                *weight += (old_weight - *weight) * by;
            }
            (
                Self::Lift { limb, offset, tilt },
                Self::Lift { limb: old_limb, offset: old, tilt: old_tilt },
            ) if *limb == old_limb => {
                mix(offset, old);
                *tilt = tilt.lerp(old_tilt, by);
            }
            (
                Self::Look { node, target, share, .. },
                Self::Look { node: old_node, target: old, share: old_share, .. },
            ) if *node == old_node => {
                mix(target, old);
                *share += (old_share - *share) * by;
            }
            _ => return None,
        }
        Some(self)
    }

    /// How much farther from the origin it can take a vertex. Turning alone takes none.
    pub(super) fn overreach(&self) -> f32 {
        match *self {
            Self::Shift(offset) | Self::Lift { offset, .. } => offset.length(),
            Self::Reach { .. } | Self::Look { .. } => 0.0,
        }
    }
}

/// A placed pose, with the indices of [`Poser`](super::Poser): each is a node's plus one.
pub(super) struct Bending<'a> {
    pub parents: &'a [u32],
    pub placed: &'a mut [Affine],
    pub carriers: &'a mut Vec<u8>,
}

impl Bending<'_> {
    pub fn meet(&mut self, goal: &Goal) {
        match *goal {
            Goal::Shift(offset) => {
                let shift = Affine::from(Mat4::from_translation(offset));
                self.placed[1..].iter_mut().for_each(|node| *node = shift.then(node));
            }
            Goal::Reach { limb, target, pole, weight } => {
                let [root, middle, end] = limb.nodes.map(|node| self.origin(node));
                let pole = pole.map(|pole| middle.lerp(pole, weight) - root);
                self.bend(limb, end.lerp(target, weight), pole, None);
            }
            Goal::Lift { limb, offset, tilt } => {
                self.bend(limb, self.origin(limb.nodes[2]) + offset, None, Some(tilt));
            }
            Goal::Look { node, eye, gaze, target, share } => {
                let gaze = Mat4::from(self.placed[eye as usize + 1]).transform_vector3(gaze);
                let turn = Quat::IDENTITY.slerp(arc(gaze, target - self.origin(eye)), share);
                self.carry(&[(node, turn, self.origin(node))]);
            }
        }
    }

    /// `attitude` turns the end from how it is now. With none, it turns with the lower bone.
    fn bend(&mut self, limb: Limb, target: Vec3, pole: Option<Vec3>, attitude: Option<Quat>) {
        let [root, middle, end] = limb.nodes.map(|node| self.origin(node));
        let (upper, lower) = (root.distance(middle), middle.distance(end));
        let Some(along) = (target - root).try_normalize().filter(|_| upper * lower > 0.0) else {
            return;
        };
        // The limb swings to its new line whole, which keeps the plane that the clip bends it in.
        let line = (end - root).normalize_or(along);
        let swing = arc(line, along);
        let bent = (middle - root).reject_from_normalized(line);
        let was_out = swing * (bent + limb.bend * (STRAIGHT * upper - bent.length()).max(0.0));
        let sideways = |toward: Vec3| toward.reject_from_normalized(along).try_normalize();
        let was_out = sideways(was_out).unwrap_or_else(|| along.any_orthonormal_vector());
        let out = pole.and_then(sideways).unwrap_or(was_out);
        let roll = libm::atan2f(along.dot(was_out.cross(out)), was_out.dot(out));
        let swing = Quat::from_axis_angle(along, roll) * swing;

        let span = root.distance(target).min(upper + lower).max((upper - lower).abs());
        let ahead = (upper * upper - lower * lower + span * span) / (2.0 * span);
        let aside = (upper * upper - ahead * ahead).max(0.0).sqrt();
        let (new_middle, new_end) = (root + along * ahead + out * aside, root + along * span);
        let upper_turn = arc(swing * (middle - root), new_middle - root) * swing;
        let lower_turn = arc(upper_turn * (end - middle), new_end - new_middle) * upper_turn;
        self.carry(&[
            (limb.nodes[0], upper_turn, root),
            (limb.nodes[1], lower_turn, new_middle),
            (limb.nodes[2], attitude.unwrap_or(lower_turn), new_end),
        ]);
    }

    /// Turns each of up to three nodes about its origin and puts that at a point. Every other node
    /// moves with the nearest of them above it.
    fn carry(&mut self, moves: &[(u32, Quat, Vec3)]) {
        let mut changes = [Affine::IDENTITY; 3];
        self.carriers.clear();
        self.carriers.resize(self.placed.len(), 0);
        for (index, &(node, turn, to)) in moves.iter().enumerate() {
            let change = Mat4::from_rotation_translation(turn, to - turn * self.origin(node));
            if !change.is_finite() {
                return;
            }
            changes[index] = change.into();
            self.carriers[node as usize + 1] = index as u8 + 1;
        }
        for (node, &parent) in (1..).zip(self.parents) {
            if self.carriers[node] == 0 {
                self.carriers[node] = self.carriers[parent as usize];
            }
            if let Some(index) = self.carriers[node].checked_sub(1) {
                self.placed[node] = changes[usize::from(index)].then(&self.placed[node]);
            }
        }
    }

    fn origin(&self, node: u32) -> Vec3 {
        self.placed[node as usize + 1].origin()
    }
}

/// The least turn from one direction to another; none if either has no length.
fn arc(from: Vec3, to: Vec3) -> Quat {
    let directions = from.try_normalize().zip(to.try_normalize());
    directions.map_or(Quat::IDENTITY, |(from, to)| Quat::from_rotation_arc(from, to))
}
