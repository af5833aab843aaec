//! A humanoid in its stance, with the measures that a transfer of poses needs on both sides.

use glam::{Mat4, Quat, Vec3};

use crate::humanoid::LIMBS;
use crate::space::{is_under, lineage, parent, rotations};
use crate::{Bone, Humanoid, Rig};

pub(super) struct Figure<'a> {
    pub rig: &'a Rig,
    pub humanoid: &'a Humanoid,
    /// `model_from_node` in the stance.
    pub placed: Vec<Mat4>,
    /// The rotations in those.
    pub turned: Vec<Quat>,
    /// The nodes of [`LIMBS`].
    pub limbs: [[usize; 3]; 4],
    /// The nodes from the hips to the head, each with its place: 0 for the hips, 1 for the top of
    /// the chest, and 2 for the head.
    pub column: Vec<(usize, f32)>,
    /// The length of a thigh and a shin.
    pub leg: f32,
}

impl<'a> Figure<'a> {
    pub fn new((rig, humanoid): (&'a Rig, &'a Humanoid)) -> Self {
        let node = |bone: Bone| humanoid.bones[&bone] as usize;
        let mut figure = Self {
            rig,
            humanoid,
            placed: rig.in_model_space(&humanoid.stance),
            turned: rotations(rig, &humanoid.stance),
            limbs: LIMBS.map(|limb| limb.map(node)),
            column: Vec::new(),
            leg: 0.0,
        };
        let distance = |a, b| figure.at(a).distance(figure.at(b));
        let length = |[hip, knee, ankle]: [usize; 3]| distance(hip, knee) + distance(knee, ankle);
        let leg = (length(figure.limbs[0]) + length(figure.limbs[1])) / 2.0;

        let (hips, chest) = (node(Bone::Hips), figure.holder(Bone::LeftShoulder));
        let mut nodes: Vec<usize> =
            lineage(rig, node(Bone::Head)).take_while(|&it| it >= hips).collect();
        nodes.reverse();
        let (spine, neck) = nodes.split_at(nodes.partition_point(|&it| it <= chest));
        let mut column = vec![(hips, 0.0)];
        for (start, mut last, part) in [(0.0, hips, &spine[1..]), (1.0, chest, neck)] {
            // A bone's place is that of its far end, so the last of a part has a whole number.
            let mut length = 0.0;
            let ends = part.iter().map(|&node| {
                length += distance(std::mem::replace(&mut last, node), node) + 0.1 * leg;
                (node, length)
            });
            let ends: Vec<(usize, f32)> = ends.collect();
            column.extend(ends.into_iter().map(|(node, end)| (node, start + end / length)));
        }
        (figure.leg, figure.column) = (leg, column);
        figure
    }

    /// Where a node is in the stance.
    pub fn at(&self, node: usize) -> Vec3 {
        self.placed[node].w_axis.truncate()
    }

    /// The node of the nearest bone above this one that the rig has.
    pub fn holder(&self, bone: Bone) -> usize {
        let nodes = bone.ancestors().chain([Bone::Hips]);
        nodes.filter_map(|bone| self.humanoid.node(bone)).next().unwrap_or(0)
    }

    /// A node's rotation in the T-pose, in the model's space.
    pub fn in_t_pose(&self, node: usize) -> Quat {
        let bone = self.humanoid.bones.iter().find(|&(_, &it)| it as usize == node);
        bone.map_or(self.turned[node], |(bone, _)| self.humanoid.t_pose[bone])
    }

    /// The node at the far end of a limb's upper or lower part. A wrist that is a bone of its own
    /// ends the forearm, however the hand bends from it.
    pub fn tip(&self, limb: usize, part: usize) -> usize {
        let (start, end) = (self.limbs[limb][part], self.limbs[limb][part + 1]);
        let is_wrist = |&node: &usize| {
            is_under(self.rig, node, start)
                && self.at(node).distance(self.at(end))
                    < 0.4 * self.at(node).distance(self.at(start))
        };
        parent(self.rig, end).filter(is_wrist).unwrap_or(end)
    }

    /// Between the hip joints, where `at` places the nodes.
    pub fn pelvis(&self, at: impl Fn(usize) -> Vec3) -> Vec3 {
        at(self.limbs[0][0]).midpoint(at(self.limbs[1][0]))
    }

    /// The point of the floor under the stance.
    pub fn home(&self) -> Vec3 {
        let (pelvis, up) = (self.pelvis(|node| self.at(node)), self.humanoid.up);
        pelvis + up * (self.humanoid.floor - pelvis.dot(up))
    }

    /// How far along `up` the lowest of the seat, the back and the knees is.
    pub fn lowest_of_body(&self, at: impl Fn(usize) -> Vec3) -> f32 {
        let [left_leg, right_leg, left_arm, right_arm] = self.limbs;
        let (girth, knee) = (self.humanoid.girth, 0.05 * self.leg);
        let balls = [
            (self.pelvis(&at), girth),
            (at(left_arm[0]).midpoint(at(right_arm[0])), girth),
            (at(left_leg[1]), knee),
            (at(right_leg[1]), knee),
        ];
        let bottoms = balls.map(|(centre, radius)| centre.dot(self.humanoid.up) - radius);
        bottoms.into_iter().fold(f32::INFINITY, f32::min)
    }
}
