//! Takes what moves out of a scene: its [`Rig`], and the vertices that follow it.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};

use glam::{Mat4, Vec3, Vec4};
use trefoil_rig::{Channel, Clip, Interpolation, Joint, Morph, Part, Property, Rig, SkinnedPoint};

use crate::scene::{Node, Primitive, Role, Scene};

impl Scene {
    /// Its nodes, joints, morphs and clips, with no humanoid map. A collider is no part of it.
    pub fn rig(&self) -> Rig {
        let (mut joints, parts) = self.palette();
        let mut morphs = Vec::new();
        for ((_, node, mesh), part) in self.drawn().zip(&parts) {
            for primitive in &mesh.primitives {
                extend_reach(&mut joints[part.first_joint as usize..], node, primitive);
            }
            let targets = mesh.morph_names.iter().zip(&node.morph_weights).enumerate();
            morphs.extend(targets.map(|(number, (name, &rest))| Morph {
                name: if name.is_empty() { number.to_string() } else { name.clone() },
                node: part.node,
                rest,
            }));
        }
        let nodes = self.nodes.iter().map(|node| trefoil_rig::Node {
            name: node.name.clone(),
            parent: node.parent.map(|parent| parent as u32),
            rest: node.rest,
            is_bone: node.is_bone,
        });
        let clips = self.clips.iter().zip(self.clip_names()).map(|(clip, name)| Clip {
            name,
            duration: clip.duration,
            channels: self.live_channels(clip).map(Cow::into_owned).collect(),
        });
        Rig {
            nodes: nodes.collect(),
            joints,
            parts,
            morphs,
            clips: clips.collect(),
            humanoid: None,
        }
    }

    /// The vertices that are seen from nearby, with the joints of [`Self::rig`] that carry them. Those
    /// of a mesh with no skin follow its node.
    pub fn skinned_points(&self) -> Vec<SkinnedPoint> {
        let mut points = Vec::new();
        for ((_, node, mesh), part) in self.drawn().zip(self.palette().1) {
            if matches!(node.role, Role::Lod(1..)) {
                continue;
            }
            let first = part.first_joint;
            for primitive in &mesh.primitives {
                if node.skin.is_some() {
                    let vertices = primitive.positions.iter().zip(&primitive.influences);
                    points.extend(vertices.map(|(&position, influences)| SkinnedPoint {
                        position,
                        joints: influences.joints.map(|joint| first + u32::from(joint)),
                        weights: influences.weights,
                    }));
                    continue;
                }
                for copy in node.copies().iter().map(|copy| copy.matrix()) {
                    points.extend(primitive.positions.iter().map(|&position| SkinnedPoint {
                        position: copy.transform_point3(position),
                        joints: [first; 4],
                        weights: [1.0, 0.0, 0.0, 0.0],
                    }));
                }
            }
        }
        points
    }

    /// What each clip is played by: its own name, or else `Clip 3` for the third, and `Walk 2` for a
    /// second `Walk`. A name that is made up never takes one that the source uses.
    pub(crate) fn clip_names(&self) -> Vec<String> {
        let mut taken: BTreeSet<String> = self.clips.iter().map(|it| it.name.clone()).collect();
        let mut last_number = BTreeMap::new();
        let named = self.clips.iter().enumerate().map(|(index, Clip { name, .. })| {
            let (stem, first) = match last_number.get(name.as_str()) {
                last if name.is_empty() => ("Clip", index.max(last.copied().unwrap_or(0)) + 1),
                Some(last) => (name.as_str(), last + 1),
                None => {
                    last_number.insert(name.as_str(), 1);
                    return name.clone();
                }
            };
            let mut number = first;
            while !taken.insert(format!("{stem} {number}")) {
                number += 1;
            }
            last_number.insert(name.as_str(), number);
            format!("{stem} {number}")
        });
        named.collect()
    }

    /// The channels of a clip but for the morphs of meshes that are never seen. One that does not
    /// change has a single key: exporters bake every property of every bone.
    pub(crate) fn live_channels<'a>(
        &self,
        clip: &'a Clip,
    ) -> impl Iterator<Item = Cow<'a, Channel>> {
        let is_live = |channel: &&Channel| {
            let node = &self.nodes[channel.node as usize];
            let is_seen = node.mesh.is_some() && node.role != Role::Collider;
            is_seen || !matches!(channel.property, Property::Morph(_))
        };
        clip.channels.iter().filter(is_live).map(|channel| {
            if !is_constant(channel) {
                return Cow::Borrowed(channel);
            }
            let (times, values) = (vec![0.0], vec![channel.key(0)]);
            Cow::Owned(Channel { interpolation: Interpolation::Linear, times, values, ..*channel })
        })
    }

    /// The joints, with no reach yet, and a part for each of [`Self::drawn`].
    fn palette(&self) -> (Vec<Joint>, Vec<Part>) {
        let joint =
            |node: usize, node_from_mesh| Joint { node: node as u32, node_from_mesh, reach: 0.0 };
        let (mut joints, mut parts, mut first_morph) = (Vec::new(), Vec::new(), 0);
        let mut first_of_skin = vec![None; self.skins.len()];
        for (index, node, mesh) in self.drawn() {
            let next = joints.len() as u32;
            let first_joint = match node.skin {
                Some(skin) => *first_of_skin[skin].get_or_insert_with(|| {
                    let skin = &self.skins[skin];
                    let bound = skin.joints.iter().zip(&skin.joint_from_mesh);
                    joints.extend(bound.map(|(&node, &bind)| joint(node, bind)));
                    next
                }),
                None => {
                    joints.push(joint(index, Mat4::IDENTITY));
                    next
                }
            };
            parts.push(Part { node: index as u32, first_joint, first_morph });
            first_morph += mesh.morph_names.len() as u32;
        }
        (joints, parts)
    }
}

/// Whether a channel changes by no more than the rounding of its exporter.
fn is_constant(channel: &Channel) -> bool {
    let first = channel.key(0);
    let tolerance = 1e-6 * first.abs().max_element().max(0.01);
    let is_cubic = channel.interpolation == Interpolation::Cubic;
    channel.times.len() == 1
        || channel.values.iter().enumerate().all(|(index, value)| {
            let is_tangent = is_cubic && index % 3 != 1;
            value.abs_diff_eq(if is_tangent { Vec4::ZERO } else { first }, tolerance)
        })
}

/// Makes the joints of a part, which start `joints`, reach the vertices of one of its primitives.
fn extend_reach(joints: &mut [Joint], node: &Node, primitive: &Primitive) {
    // However the morphs combine, they move a vertex by no more than the sum of their lengths.
    let mut slack = vec![0.0; primitive.positions.len()];
    for morph in &primitive.morphs {
        slack.iter_mut().zip(&morph.positions).for_each(|(sum, offset)| *sum += offset.length());
    }
    let reach = |joint: &mut Joint, node_from_mesh: &Mat4, position: Vec3, slack: f32| {
        let mut distance = node_from_mesh.transform_point3(position).length();
        if slack > 0.0 {
            let axes = [node_from_mesh.x_axis, node_from_mesh.y_axis, node_from_mesh.z_axis];
            distance += slack * axes.into_iter().map(Vec4::length).fold(0.0, f32::max);
        }
        joint.reach = joint.reach.max(distance.min(f32::MAX));
    };
    let vertices = || primitive.positions.iter().zip(&slack);
    if node.skin.is_none() {
        for copy in node.copies().iter().map(|copy| copy.matrix()) {
            vertices()
                .for_each(|(&position, &slack)| reach(&mut joints[0], &copy, position, slack));
        }
        return;
    }
    for ((&position, &slack), influences) in vertices().zip(&primitive.influences) {
        for (joint, _) in
            influences.joints.into_iter().zip(influences.weights).filter(|it| it.1 > 0.0)
        {
            let joint = &mut joints[usize::from(joint)];
            let node_from_mesh = joint.node_from_mesh;
            reach(joint, &node_from_mesh, position, slack);
        }
    }
}
