//! The soles of a humanoid: the few vertices that can be the lowest of a foot.

use glam::{Mat4, Vec3};
use serde::{Deserialize, Serialize};

use super::skeleton::{Skeleton, greatest};
use super::{Bone, LIMBS, Map, SkinnedPoint, TOES};

/// How one foot meets the ground.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Foot {
    /// How far the foot's joint is above its sole when it stands, in the model's units.
    pub ankle_height: f32,
    /// The back of the sole, in the space of the foot's node.
    pub heel: Vec3,
    /// The front of the sole with the toes straight, in the space of the foot's node.
    pub tip: Vec3,
    /// Its outermost vertices, or estimates if it has no mesh.
    pub sole: Vec<SolePoint>,
}

/// A vertex of a sole: the weighted sum of its pins.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SolePoint(pub Vec<Pin>);

/// A point that follows one node.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Pin {
    /// The node.
    pub node: u32,
    /// In the node's space.
    pub offset: Vec3,
    /// Those of one vertex sum to one.
    pub weight: f32,
}

/// A vertex in the bind pose, and the bone that it follows most.
pub(super) struct Vertex<'a> {
    pub point: &'a SkinnedPoint,
    pub bone: Bone,
    pub at: Vec3,
}

impl SolePoint {
    /// Where it is in a pose.
    pub fn at(&self, model_from_node: &[Mat4]) -> Vec3 {
        let place = |pin: &Pin| model_from_node[pin.node as usize].transform_point3(pin.offset);
        self.0.iter().map(|pin| place(pin) * pin.weight).sum()
    }
}

impl Foot {
    /// How far along `up` its lowest point is in a pose.
    pub fn lowest(&self, model_from_node: &[Mat4], up: Vec3) -> f32 {
        let heights = self.sole.iter().map(|point| point.at(model_from_node).dot(up));
        heights.fold(f32::INFINITY, f32::min)
    }

    pub(super) fn measure(
        skeleton: &Skeleton,
        bones: &Map,
        vertices: &[Vertex],
        side: usize,
        [up, forward]: [Vec3; 2],
        leg: f32,
    ) -> Self {
        let [_, shin, foot] = LIMBS[side];
        let (placed, ankle) = (&skeleton.bind.placed, skeleton.at(bones[&foot]));
        let mut chosen = Vec::new();
        // A boot may follow the shin.
        for bone in [shin, foot, TOES[side]] {
            let is_low = |it: &Vertex| it.bone == bone && (it.at - ankle).dot(up) < 0.12 * leg;
            let own: Vec<usize> = (0..vertices.len()).filter(|&it| is_low(&vertices[it])).collect();
            for tilt in tilts(up, forward) {
                chosen.extend(greatest(own.iter().copied(), |it| vertices[it].at.dot(tilt)));
            }
        }
        chosen.sort_unstable();
        chosen.dedup();
        let mut sole: Vec<SolePoint> =
            chosen.into_iter().map(|it| pinned(skeleton, vertices[it].point)).collect();
        if sole.is_empty() {
            sole = estimate(skeleton, bones, side, [up, forward], leg);
        }

        let extent = |axis: Vec3| {
            sole.iter().map(|it| (it.at(placed) - ankle).dot(axis)).fold(f32::MIN, f32::max)
        };
        let ankle_height = extent(-up);
        let foot_from_model = placed[bones[&foot]].inverse();
        let [heel, tip] = [-forward, forward].map(|way| {
            foot_from_model.transform_point3(ankle - up * ankle_height + way * extent(way))
        });
        Self { ankle_height, heel, tip, sole }
    }
}

/// Directions in which the ground can lie from a foot: it pitches far, and rolls little.
fn tilts(up: Vec3, forward: Vec3) -> impl Iterator<Item = Vec3> {
    const PITCHES: [f32; 10] = [-90.0, -45.0, -15.0, 0.0, 15.0, 35.0, 60.0, 90.0, 120.0, 150.0];
    PITCHES.into_iter().flat_map(move |degrees| {
        let (sin, cos) = libm::sincosf(degrees.to_radians());
        [-0.4, 0.0, 0.4].map(|roll| forward * sin - up * cos + up.cross(forward) * roll)
    })
}

fn pinned(skeleton: &Skeleton, point: &SkinnedPoint) -> SolePoint {
    let influences = point.joints.iter().zip(point.weights).filter(|(_, weight)| *weight > 0.0);
    let pins = influences.map(|(&joint, weight)| {
        let joint = &skeleton.rig.joints[joint as usize];
        let offset = joint.node_from_mesh.transform_point3(point.position);
        Pin { node: joint.node, offset, weight }
    });
    SolePoint(pins.collect())
}

/// A heel, a ball and a tip for a foot with no mesh. They lie on the model's ground if that is near.
fn estimate(
    skeleton: &Skeleton,
    bones: &Map,
    side: usize,
    [up, forward]: [Vec3; 2],
    leg: f32,
) -> Vec<SolePoint> {
    let foot = bones[&LIMBS[side][2]];
    let toes = bones.get(&TOES[side]).copied();
    let ankle = skeleton.at(foot);
    let ball = toes.map_or(ankle + (forward * 0.16 - up * 0.08) * leg, |it| skeleton.at(it));
    let lowest = ankle.dot(up).min(ball.dot(up));
    let ground = if (-0.1..0.15).contains(&(lowest / leg)) { 0.0 } else { lowest - 0.02 * leg };
    let length = (ball - ankle).dot(forward).max(0.0);
    let points = [
        (foot, ankle - forward * 0.3 * length),
        (foot, ball),
        (toes.unwrap_or(foot), ball + forward * 0.4 * length),
    ];
    let pin = |(node, point): (usize, Vec3)| {
        let on_ground = point + up * (ground - point.dot(up));
        let offset = skeleton.bind.placed[node].inverse().transform_point3(on_ground);
        SolePoint(vec![Pin { node: node as u32, offset, weight: 1.0 }])
    };
    points.map(pin).into()
}
