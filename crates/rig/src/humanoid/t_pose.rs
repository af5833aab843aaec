//! Turns a bind pose, be it a T, an A or arms down, into an exact T, which all rigs then share.
//!
//! The trunk, the collarbones and the feet count as neutral as they were bound, since their joints
//! lie wherever the rigger chose. Limbs and fingers are straightened.

use std::collections::BTreeMap;

use glam::{Quat, Vec3};

use super::{Bone, Humanoid, LIMBS};
use crate::Rig;
use crate::space::{cosine, ramp, rotations, swing};

/// The rotation of each bone's node in the T, in the model's space.
pub(super) fn of(rig: &Rig, humanoid: &Humanoid) -> BTreeMap<Bone, Quat> {
    let model_from_body = humanoid.model_from_body();
    let placed = rig.in_model_space(&humanoid.stance);
    let at =
        |bone| Some(model_from_body.inverse() * placed[humanoid.node(bone)?].w_axis.truncate());
    let mut body = Body { at: Bone::ALL.map(at), bound_from_t: [Quat::IDENTITY; Bone::ALL.len()] };
    for (side, outward) in [Vec3::X, Vec3::NEG_X].into_iter().enumerate() {
        body.limb(LIMBS[side], Vec3::NEG_Y, Vec3::NEG_Z);
        body.limb(LIMBS[2 + side], outward, Vec3::Z);
        body.hand(side, outward);
    }
    let bound = rotations(rig, &humanoid.stance);
    let straighten = |(&bone, &node): (&Bone, &u32)| {
        let turn = model_from_body * body.bound_from_t[bone as usize].inverse();
        (bone, (turn * model_from_body.inverse() * bound[node as usize]).normalize())
    };
    humanoid.bones.iter().map(straighten).collect()
}

/// By bone, with +Y up and +Z forward.
struct Body {
    at: [Option<Vec3>; Bone::ALL.len()],
    bound_from_t: [Quat; Bone::ALL.len()],
}

impl Body {
    fn span(&self, from: Bone, to: Bone) -> Option<Vec3> {
        Some(self.at[to as usize]? - self.at[from as usize]?)
    }

    /// In the T, a limb points `along`, and its lower part bends `towards`.
    fn limb(&mut self, [upper, lower, end]: [Bone; 3], along: Vec3, towards: Vec3) -> Option<()> {
        let (first, second) = (self.span(upper, lower)?, self.span(lower, end)?);
        let mut turn = swing(along, first);
        // A clear bend shows the hinge. A slight one, or one far from the usual plane, is styling.
        let bend = libm::acosf(cosine(first, second).clamp(-1.0, 1.0)).to_degrees();
        let twist = twist(turn, along, towards, second);
        let is_plausible = 1.0 - ramp(twist.abs().to_degrees(), 50.0, 70.0);
        let trust = (ramp(bend, 15.0, 25.0) * is_plausible).max(ramp(bend, 40.0, 55.0));
        turn *= Quat::from_axis_angle(along, twist * trust);
        self.bound_from_t[upper as usize] = turn;
        self.bound_from_t[lower as usize] = swing(turn * along, second) * turn;
        Some(())
    }

    fn hand(&mut self, side: usize, outward: Vec3) {
        let [_, forearm, hand] = LIMBS[2 + side];
        let knuckle = |finger| self.span(hand, Bone::finger(side, finger, 0));
        let knuckles: Vec<Vec3> = (1..5).filter_map(knuckle).collect();
        let mut turn = self.bound_from_t[forearm as usize];
        // Knuckles are never quite in line with the forearm, so only a clear bend of the wrist counts.
        if !knuckles.is_empty() {
            let middle: Vec3 = knuckles.iter().sum();
            let bend = ramp(cosine(turn * outward, middle), 0.96, 0.9);
            turn = Quat::IDENTITY.slerp(swing(turn * outward, middle), bend) * turn;
        }
        // With the palm down, the knuckles run forward to the index finger. The thumb points
        // roughly forward and a little down.
        let thumb = (0..3).rev().find_map(|joint| self.span(hand, Bone::finger(side, 0, joint)));
        let roll = match (&knuckles[..], thumb) {
            (&[first, .., last], _) => Some((twist(turn, outward, Vec3::Z, first - last), 15.0)),
            (_, Some(thumb)) => {
                Some((twist(turn, outward, Vec3::new(0.0, -0.5, 1.0), thumb), 35.0))
            }
            _ => None,
        };
        if let Some((roll, slack)) = roll {
            let roll = roll * ramp(roll.abs().to_degrees(), slack, slack + 15.0);
            turn *= Quat::from_axis_angle(outward, roll);
            // The forearm takes half, so that neither the wrist nor the elbow is wrung.
            self.bound_from_t[forearm as usize] *= Quat::from_axis_angle(outward, roll / 2.0);
        }
        self.bound_from_t[hand as usize] = turn;

        for finger in 0..5 {
            let mut turn = turn;
            for joint in 0..3 {
                let bone = Bone::finger(side, finger, joint);
                // Thumbs have no one straight direction: each keeps its own.
                if finger > 0
                    && joint < 2
                    && let Some(span) = self.span(bone, Bone::finger(side, finger, joint + 1))
                {
                    turn = swing(turn * outward, span) * turn;
                }
                self.bound_from_t[bone as usize] = turn;
            }
        }
    }
}

/// The angle about `axis` from `from` to `to`. The first two are as they are before `turn`.
fn twist(turn: Quat, axis: Vec3, from: Vec3, to: Vec3) -> f32 {
    let to = turn.inverse() * to;
    libm::atan2f(from.cross(to).dot(axis), from.dot(to))
}
