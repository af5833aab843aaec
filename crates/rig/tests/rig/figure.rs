//! Builds people with any names, axes, proportions and bind pose, and makes them walk.

use glam::{Mat4, Quat, Vec3, Vec4};
use trefoil_rig::Bone::*;
use trefoil_rig::*;

use crate::names::{MIXAMO, Scheme, kind};

/// How far each joint is bent from a T that faces +Z, in the axes of that T.
pub type Posture = fn(Bone, f32) -> Quat;

/// What to build.
#[derive(Clone)]
pub struct Build {
    pub scheme: Scheme,
    /// Of the bones' axes.
    pub seed: u32,
    pub bind: Posture,
    /// With none, the bind pose is stored.
    pub stored: Option<Posture>,
    /// Factors on the lengths of the thighs, the shins and the feet.
    pub legs: [f32; 3],
    pub without: Vec<Bone>,
    /// Bones that hang from another node than they should: another bone's, or the armature.
    pub rehung: Vec<(Bone, Option<Bone>)>,
    pub armature: Trs,
    pub has_skin: bool,
}

pub struct Figure {
    pub build: Build,
    pub rig: Rig,
    pub points: Vec<SkinnedPoint>,
    /// The node of each is its index plus one.
    pub bones: Vec<Bone>,
}

impl Default for Build {
    fn default() -> Self {
        Self {
            scheme: MIXAMO,
            seed: 1,
            bind: |_, _| Quat::IDENTITY,
            stored: None,
            legs: [1.0; 3],
            without: Vec::new(),
            rehung: Vec::new(),
            armature: Trs::IDENTITY,
            has_skin: true,
        }
    }
}

/// A turn of a left bone, as it is for this bone's side.
pub fn sided(bone: Bone, turn: Vec3) -> Quat {
    let mirror = if kind(bone).1 == 0 { Vec3::ONE } else { Vec3::new(1.0, -1.0, -1.0) };
    Quat::from_scaled_axis(turn * mirror)
}

/// Arms lowered and bent, and legs apart with the feet flat.
pub fn a_pose(bone: Bone, _: f32) -> Quat {
    match bone {
        LeftUpperArm | RightUpperArm => sided(bone, Vec3::Z * -0.8),
        LeftLowerArm | RightLowerArm => sided(bone, Vec3::Y * -0.6),
        LeftUpperLeg | RightUpperLeg => sided(bone, Vec3::Z * 0.12),
        LeftFoot | RightFoot => sided(bone, Vec3::Z * -0.12),
        _ => Quat::IDENTITY,
    }
}

/// One stride a second.
pub fn walking(bone: Bone, time: f32) -> Quat {
    let (sin, cos) = (std::f32::consts::TAU * (time + 0.5 * kind(bone).1 as f32) + 1.0).sin_cos();
    match bone {
        Hips => Quat::from_rotation_y(0.15 * sin),
        Spine | Chest | UpperChest => {
            Quat::from_rotation_y(-0.1 * sin) * Quat::from_rotation_x(0.1)
        }
        Head => Quat::from_rotation_y(0.4 * cos),
        LeftUpperArm | RightUpperArm => {
            Quat::from_rotation_x(0.5 * sin) * sided(bone, Vec3::Z * -1.3)
        }
        LeftLowerArm | RightLowerArm => sided(bone, Vec3::Y * (0.3 * sin - 0.6)),
        LeftHand | RightHand => sided(bone, Vec3::X * 0.3),
        LeftUpperLeg | RightUpperLeg => Quat::from_rotation_x(-0.45 * sin - 0.1),
        LeftLowerLeg | RightLowerLeg => Quat::from_rotation_x(0.2 + 0.7 * cos.max(0.0)),
        LeftIndex1 | LeftIndex2 => Quat::from_rotation_z(-0.5),
        _ => Quat::IDENTITY,
    }
}

/// The walk leaves the ground in its last quarter, by up to this.
pub fn flight(time: f32) -> f32 {
    (0.3 - 2.4 * (time - 0.875).abs()).max(0.0)
}

impl Build {
    /// With its humanoid map, if one is found.
    pub fn finish(self) -> Figure {
        let bones: Vec<Bone> =
            Bone::ALL.into_iter().filter(|it| !self.without.contains(it)).collect();
        let mut figure = Figure { build: self, rig: Rig::default(), points: Vec::new(), bones };
        let build = figure.build.clone();
        figure.rig.nodes.push(Node {
            name: "Armature".into(),
            rest: build.armature,
            ..Node::default()
        });
        for &bone in &figure.bones {
            let above = std::iter::successors(bone.parent(), |it| it.parent());
            let above = above.into_iter().find(|it| figure.bones.contains(it));
            let above = build.rehung.iter().find(|it| it.0 == bone).map_or(above, |it| it.1);
            let parent = Some(above.map_or(0, |it| figure.node(it) as u32));
            let name = build.scheme.name(bone);
            figure.rig.nodes.push(Node {
                name,
                parent,
                rest: Trs::IDENTITY,
                is_bone: build.has_skin,
            });
        }
        let stored = figure.locals(&figure.placed(build.stored.unwrap_or(build.bind), 0.0, 0.0));
        for (node, rest) in figure.rig.nodes.iter_mut().zip(stored).skip(1) {
            node.rest = rest;
        }
        if build.has_skin {
            figure.add_skin();
        }
        figure.rig.humanoid = figure.find(&[]).unwrap();
        figure
    }

    /// From a bone's parent to it, in the T.
    fn offset(&self, bone: Bone) -> Vec3 {
        let ([thigh, shin, foot], (kind, side, joint)) = (self.legs, kind(bone));
        let [x, y, z] = match kind {
            0 => [0.0; 3],
            1..=3 => [0.0, 0.13, 0.0],
            4 => [0.0, 0.15, -0.01],
            5 => [0.0, 0.1, 0.02],
            6 => [0.04, 0.1, 0.02],
            7 => [0.14, 0.0, -0.02],
            8 => [0.29, 0.0, 0.0],
            9 => [0.26, 0.0, 0.0],
            10 => [0.1, -0.05, 0.0],
            11 => [0.0, -0.43 * thigh, 0.0],
            12 => [0.0, -0.41 * shin, 0.0],
            13 => [0.0, -0.06 * foot, 0.13 * foot],
            14 => [0.025, -0.01, 0.025],
            _ if joint > 0 => [0.03, 0.0, 0.0],
            _ => [0.1, 0.0, 0.02 * (16.5 - kind as f32)],
        };
        Vec3::new(if side == 0 { x } else { -x }, y, z)
    }

    /// Each bone's turn and place in a posture, by [`Bone`], with the hips at the origin.
    pub fn posed(&self, posture: Posture, time: f32) -> Vec<Mat4> {
        let mut posed: Vec<Mat4> = Vec::new();
        for bone in Bone::ALL {
            let above = bone.parent().map_or(Mat4::IDENTITY, |it| posed[it as usize]);
            let bend =
                if self.without.contains(&bone) { Quat::IDENTITY } else { posture(bone, time) };
            posed.push(above * Mat4::from_rotation_translation(bend, self.offset(bone)));
        }
        posed
    }

    /// Points of the body, from a bone in the T: soles, a crown, and one for each bone.
    fn flesh(&self) -> Vec<(Bone, Vec3)> {
        let mut flesh = vec![(Head, Vec3::Y * 0.2)];
        flesh.extend(Bone::ALL.map(|bone| (bone, Vec3::ZERO)));
        for (foot, toes) in [(LeftFoot, LeftToes), (RightFoot, RightToes)] {
            let sole = [(foot, -0.08, -0.06), (foot, -0.08, 0.13), (toes, -0.02, 0.06)];
            for ((bone, y, z), x) in sole.into_iter().flat_map(|it| [(it, -0.04), (it, 0.04)]) {
                flesh.push((bone, Vec3::new(x, y, z) * self.legs[2]));
            }
        }
        flesh
    }

    /// The axes of a bone's node in the T.
    pub fn axes(&self, bone: Bone) -> Quat {
        let noise =
            |k: u32| ((self.seed * 977 + bone as u32 * 131 + k * 31) as f32 * 12.9898).sin();
        Quat::from_vec4(Vec4::new(noise(0), noise(1), noise(2), noise(3)).normalize())
    }
}

impl Figure {
    pub fn node(&self, bone: Bone) -> usize {
        1 + self.bones.iter().position(|&it| it == bone).unwrap()
    }

    pub fn find(&self, corrections: &[(Bone, Option<&str>)]) -> Result<Option<Humanoid>, String> {
        let owned = corrections.iter().map(|&(bone, name)| (bone, name.map(str::to_owned)));
        Humanoid::find(&self.rig, &self.points, &owned.collect())
    }

    /// `armature_from_bone` in a posture, by [`Bone`], with the lowest point at `lift`.
    fn placed(&self, posture: Posture, time: f32, lift: f32) -> Vec<Mat4> {
        let posed = self.build.posed(posture, time);
        let heights = self.build.flesh().into_iter();
        let heights = heights.map(|(bone, point)| posed[bone as usize].transform_point3(point).y);
        let raise = Vec3::new(0.0, lift - heights.fold(f32::MAX, f32::min), 1.4 * time);
        posed.into_iter().map(|it| Mat4::from_translation(raise) * it).collect()
    }

    fn locals(&self, placed: &[Mat4]) -> Vec<Trs> {
        let of = |node: usize| {
            let bone = self.bones.get(node.wrapping_sub(1));
            bone.map_or(Mat4::IDENTITY, |&it| {
                placed[it as usize] * Mat4::from_quat(self.build.axes(it))
            })
        };
        let local = |node: usize| {
            let above = of(self.rig.nodes[node].parent.unwrap_or(0) as usize);
            let (_, rotation, translation) =
                (above.inverse() * of(node)).to_scale_rotation_translation();
            Trs { translation, rotation: rotation.normalize(), scale: Vec3::ONE }
        };
        (0..=self.bones.len()).map(local).collect()
    }

    fn add_skin(&mut self) {
        // As in a quantised file, the mesh has a space of its own.
        let mesh_from_armature =
            Mat4::from_rotation_x(90_f32.to_radians()) * Mat4::from_scale(Vec3::splat(7.0));
        let bound = self.placed(self.build.bind, 0.0, 0.0);
        let bound = |bone: Bone| mesh_from_armature * bound[bone as usize];
        for &bone in &self.bones {
            let node_from_mesh = (bound(bone) * Mat4::from_quat(self.build.axes(bone))).inverse();
            self.rig.joints.push(Joint {
                node: self.node(bone) as u32,
                node_from_mesh,
                reach: 0.1,
            });
        }
        for (bone, point) in self.build.flesh() {
            let mut owners = std::iter::successors(Some(bone), |it| it.parent());
            let joint = self.node(owners.find(|it| self.bones.contains(it)).unwrap()) as u32 - 1;
            let position = bound(bone).transform_point3(point);
            self.points.push(SkinnedPoint {
                position,
                joints: [joint; 4],
                weights: [1.0, 0.0, 0.0, 0.0],
            });
        }
        self.rig.parts.push(Part { node: self.rig.nodes.len() as u32, ..Part::default() });
        self.rig.nodes.push(Node { name: "Body".into(), ..Node::default() });
    }

    /// Adds a second of walking forward at 1.4 m/s, which ends in a hop.
    pub fn with_walk(mut self) -> Self {
        let times: Vec<f32> = (0..=32).map(|frame| frame as f32 / 32.0).collect();
        let poses: Vec<_> = times
            .iter()
            .map(|&time| self.locals(&self.placed(walking, time, flight(time))))
            .collect();
        let mut clip = Clip { name: "Walk".into(), duration: 1.0, channels: Vec::new() };
        for node in 1..=self.bones.len() {
            let translations = poses.iter().map(|it| it[node].translation.extend(0.0)).collect();
            let rotations = poses.iter().map(|it| it[node].rotation.into()).collect();
            for (property, values) in
                [(Property::Translation, translations), (Property::Rotation, rotations)]
            {
                let (node, times) = (node as u32, times.clone());
                let interpolation = Interpolation::Linear;
                clip.channels.push(Channel { node, property, interpolation, times, values });
            }
        }
        self.rig.clips.push(clip);
        self
    }

    /// `armature_from_node` in a clip.
    pub fn at(&self, clip: &Clip, time: f32) -> Vec<Mat4> {
        let armature_from_model = self.build.armature.matrix().inverse();
        let placed = self.rig.in_model_space(&self.rig.sample(clip, time));
        placed.into_iter().map(|it| armature_from_model * it).collect()
    }

    /// The height of its lowest vertex.
    pub fn lowest(&self, placed: &[Mat4]) -> f32 {
        let height = |point: &SkinnedPoint| {
            let joint = self.rig.joints[point.joints[0] as usize];
            (placed[joint.node as usize] * joint.node_from_mesh).transform_point3(point.position).y
        };
        self.points.iter().map(height).fold(f32::MAX, f32::min)
    }
}
