//! The animator's controls, and the bones' transforms that they come to. Legs are solved from where
//! the feet are put; all else is turned by hand.

use std::collections::BTreeMap;

use glam::{Mat3, Quat, Vec3, vec3};
use trefoil_rig::Trs;

use crate::curve::{ramp, sine, spline, turn};
use crate::skeleton::*;

/// Where a foot is put. Like all angles here, its own are in degrees.
#[derive(Clone, Copy, Debug, Default)]
pub struct Footing {
    /// The point under the ankle, were the foot flat.
    pub spot: Vec3,
    /// Above zero it rocks back on the heel; below, it rolls up on the ball.
    pub pitch: f32,
    /// To the left.
    pub yaw: f32,
}

impl Footing {
    /// A foot in the air, placed by its ankle.
    pub fn hanging(ankle: Vec3, pitch: f32) -> Self {
        let at_origin = Self { pitch, ..Self::default() };
        Self { spot: ankle - at_origin.ankle(), ..at_origin }
    }

    /// Where the ankle comes to be.
    pub fn ankle(&self) -> Vec3 {
        let (ankle, ball) =
            (Foot(Right).position().with_x(0.0), Toes(Right).position().with_x(0.0));
        let pivot = if self.pitch > 0.0 { Vec3::Z * HEEL } else { ball };
        let rolled = pivot + turn(Vec3::X * self.pitch) * (ankle - pivot);
        self.spot + turn(Vec3::Y * self.yaw) * rolled
    }
}

/// One drawing of the character.
#[derive(Clone, Debug, Default)]
pub struct Pose {
    /// How far the hips are from where they are bound.
    pub shift: Vec3,
    /// The share by which the trunk and the head are longer, or below zero squashed.
    pub stretch: f32,
    /// Left and right.
    pub feet: [Footing; 2],
    /// The weights of the expressions: blink, smile and joy.
    pub face: Vec3,
    turns: BTreeMap<Bone, Vec3>,
}

impl Pose {
    /// Adds to a bone's turn: X tips what is upright backward, Y turns it to the left and Z leans
    /// it to the left. A left bone does the mirror image.
    pub fn turn(&mut self, bone: Bone, x: f32, y: f32, z: f32) {
        *self.turns.entry(bone).or_default() += vec3(x, y, z);
    }

    /// Adds to an arm that hangs down: forward, away from the body, twisted outward, and bent.
    pub fn arm(&mut self, side: Side, swing: f32, spread: f32, twist: f32, elbow: f32) {
        self.turn(UpperArm(side), swing, spread, twist);
        self.turn(LowerArm(side), 0.0, elbow, 0.0);
    }

    /// Adds to each link of the tail or the scarf: `bend` is given 0, 1 and 2, and returns how far
    /// that link rises and how far it swings to the right.
    pub fn trail(&mut self, link: fn(u8) -> Bone, bend: impl Fn(f32) -> (f32, f32)) {
        for index in 0..3 {
            let (rise, swing) = bend(f32::from(index));
            self.turn(link(index + 1), -rise, swing, 0.0);
        }
    }

    /// Adds to both links of both ears: `bend` is given 0 and 1, and returns how far that link lies
    /// back and how far it droops outward.
    pub fn ears(&mut self, bend: impl Fn(f32) -> (f32, f32)) {
        for (side, index) in [(Left, 0), (Left, 1), (Right, 0), (Right, 1)] {
            let (back, droop) = bend(f32::from(index));
            self.turn(Ear(side, index + 1), back, 0.0, -droop);
        }
    }

    /// The pose at `time` between key poses. The further a part is from the hips, the later it
    /// follows, and all have caught up by the last key.
    pub fn between(keys: &[(f32, Self)], time: f32) -> Self {
        let slack = sine(0.5 * time / keys[keys.len() - 1].0).max(0.0).sqrt();
        let curve = |lag: f32, control: &dyn Fn(&Self) -> Vec3| {
            let keys: Vec<_> = keys.iter().map(|(time, pose)| (*time, control(pose))).collect();
            spline(&keys, time - lag * slack)
        };
        let foot = |side: usize| {
            let angles = curve(0.0, &|pose| vec3(pose.feet[side].pitch, pose.feet[side].yaw, 0.0));
            Footing {
                spot: curve(0.0, &|pose| pose.feet[side].spot),
                pitch: angles.x,
                yaw: angles.y,
            }
        };
        let lag = |bone| match bone {
            Chest | Neck | UpperArm(_) => 0.015,
            Head | LowerArm(_) => 0.03,
            Hand(_) => 0.05,
            Ear(_, link) | Tail(link) | Scarf(link) => 0.03 * f32::from(link),
            _ => 0.0,
        };
        Self {
            shift: curve(0.0, &|pose| pose.shift),
            stretch: curve(0.0, &|pose| Vec3::splat(pose.stretch)).x,
            feet: [foot(0), foot(1)],
            face: curve(0.0, &|pose| pose.face),
            turns: BONES.map(|bone| (bone, curve(lag(bone), &|pose| pose.turn_of(bone)))).into(),
        }
    }

    /// Each bone's transform, relative to its parent.
    pub fn solve(&self) -> Vec<Trs> {
        let mut bones: Vec<_> = BONES.iter().map(|&bone| self.turned(bone)).collect();
        bones[Hips.index()].translation += self.shift;
        for bone in [Spine, Chest] {
            bones[bone.index()].translation *= 1.0 + 1.5 * self.stretch;
        }
        // The head keeps its volume.
        let girth = 1.0 / (1.0 + self.stretch).sqrt();
        bones[Head.index()].scale = vec3(girth, 1.0 + self.stretch, girth);
        for (side, footing) in SIDES.into_iter().zip(self.feet) {
            solve_leg(&mut bones, side, footing);
        }
        bones
    }

    fn turn_of(&self, bone: Bone) -> Vec3 {
        self.turns.get(&bone).copied().unwrap_or_default()
    }

    fn turned(&self, bone: Bone) -> Trs {
        let angles = self.turn_of(bone);
        let rotation = match bone {
            UpperArm(_) => turn(vec3(angles.x, 0.0, angles.y - 90.0)) * turn(Vec3::X * angles.z),
            _ => turn(angles),
        };
        let mirrored = Quat::from_xyzw(rotation.x, -rotation.y, -rotation.z, rotation.w);
        let rotation = if bone.is_left() { mirrored } else { rotation };
        Trs { translation: bone.offset(), rotation, scale: Vec3::ONE }
    }
}

/// Two-bone IK, with the knee over the toes. A foot that is out of reach is pointed at.
fn solve_leg(bones: &mut [Trs], side: Side, footing: Footing) {
    let hips = bones[Hips.index()];
    let hip = hips.translation + hips.rotation * UpperLeg(side).offset();
    let (thigh, shin) = (LowerLeg(side).offset(), Foot(side).offset());
    let (upper, lower) = (thigh.length(), shin.length());
    let (along, distance) = (footing.ankle() - hip).normalize_and_length();
    let distance = distance.min(0.999 * (upper + lower));

    let hinge = (turn(Vec3::Y * footing.yaw) * Vec3::X).reject_from_normalized(along).normalize();
    let down = (distance * distance + upper * upper - lower * lower) / (2.0 * distance);
    let knee = along * down + hinge.cross(along) * (upper * upper - down * down).sqrt();
    let frame = |hinge: Vec3, bone: Vec3| {
        let bone = bone.normalize();
        Quat::from_mat3(&Mat3::from_cols(hinge, bone, hinge.cross(bone)))
    };
    let thigh = frame(hinge, knee) * frame(Vec3::X, thigh).inverse();
    let shin = frame(hinge, along * distance - knee) * frame(Vec3::X, shin).inverse();
    let foot = turn(vec3(footing.pitch, footing.yaw, 0.0));
    // The toes stay flat on the ground, and straighten as they leave it.
    let toes = (-footing.pitch).max(0.0) * ramp(0.12, 0.0, footing.spot.y);

    bones[UpperLeg(side).index()].rotation = hips.rotation.inverse() * thigh;
    bones[LowerLeg(side).index()].rotation = thigh.inverse() * shin;
    bones[Foot(side).index()].rotation = shin.inverse() * foot;
    bones[Toes(side).index()].rotation = turn(Vec3::X * toes);
}
