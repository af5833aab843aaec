//! Flattens a scene into triangles in the model's space, with skins, morphs and instances applied.
//!
//! Triangles wind anticlockwise seen from outside, under mirrored nodes too.

use glam::{Mat4, Vec3};
use trefoil_rig::{Clip, Property, Trs};

use crate::scene::{Mesh, Node, Primitive, Role, Scene, Skin, Topology};

/// What a scene shows in one pose.
#[derive(Clone, Debug, Default)]
pub struct Surface {
    /// The least and greatest corner of all that is drawn, points and lines included.
    pub bounds: Option<(Vec3, Vec3)>,
    /// Split at seams, as the meshes have them.
    pub vertices: Vec<Vec3>,
    /// Collapsed ones included.
    pub triangles: Vec<[u32; 3]>,
}

impl Scene {
    /// `model_from_node` for each node, in the stored pose.
    pub fn placements(&self) -> Vec<Mat4> {
        self.place(&self.rest())
    }

    /// The least and greatest corner of all meshes in the stored pose, whatever their roles.
    pub fn bounds(&self) -> Option<(Vec3, Vec3)> {
        self.surface(|_, _| true).bounds
    }

    /// The meshes of the nodes that `keep` accepts, in the stored pose.
    pub fn surface(&self, keep: impl Fn(usize, &Node) -> bool) -> Surface {
        self.surface_at(&Clip::default(), 0.0, keep)
    }

    /// The meshes of the nodes that `keep` accepts, at `time` in one of the scene's clips.
    pub fn surface_at(
        &self,
        clip: &Clip,
        time: f32,
        keep: impl Fn(usize, &Node) -> bool,
    ) -> Surface {
        let mut pose = self.rest();
        clip.pose(time, &mut pose);
        let placed = self.place(&pose);
        let palette = |skin: &Skin| -> Vec<Mat4> {
            skin.joints
                .iter()
                .zip(&skin.joint_from_mesh)
                .map(|(&joint, &bind)| placed[joint] * bind)
                .collect()
        };
        let palettes: Vec<_> = self.skins.iter().map(palette).collect();
        let mut surface = Surface::default();
        for (index, node, mesh) in self.held().filter(|&(index, node, _)| keep(index, node)) {
            let mut weights = node.morph_weights.clone();
            for channel in clip.channels.iter().filter(|it| it.node as usize == index) {
                if let Property::Morph(target) = channel.property {
                    weights[target as usize] = channel.sample(time).x;
                }
            }
            let palette = node.skin.map(|skin| &palettes[skin][..]);
            let model_from_node = if palette.is_some() { Mat4::IDENTITY } else { placed[index] };
            for primitive in &mesh.primitives {
                let positions = deform(primitive, &weights, palette);
                for copy in node.copies() {
                    surface.add(model_from_node * copy.matrix(), &positions, primitive);
                }
            }
        }
        surface
    }

    /// Each node that holds a mesh, with its index and that mesh.
    pub(crate) fn held(&self) -> impl Iterator<Item = (usize, &Node, &Mesh)> {
        let nodes = self.nodes.iter().enumerate();
        nodes.filter_map(|(index, node)| Some((index, node, &self.meshes[node.mesh?])))
    }

    /// Those of [`Self::held`] that are seen at some distance.
    pub(crate) fn drawn(&self) -> impl Iterator<Item = (usize, &Node, &Mesh)> {
        self.held().filter(|(_, node, _)| node.role != Role::Collider)
    }

    fn rest(&self) -> Vec<Trs> {
        self.nodes.iter().map(|node| node.rest).collect()
    }

    fn place(&self, pose: &[Trs]) -> Vec<Mat4> {
        let mut placed: Vec<Mat4> = Vec::with_capacity(pose.len());
        for (node, local) in self.nodes.iter().zip(pose) {
            let local = local.matrix();
            placed.push(node.parent.map_or(local, |parent| placed[parent] * local));
        }
        placed
    }
}

impl Node {
    /// Where each copy of its mesh is: one identity, unless it has instances.
    pub(crate) fn copies(&self) -> &[Trs] {
        if self.instances.is_empty() { &[Trs::IDENTITY] } else { &self.instances }
    }
}

/// The positions after morphing and then skinning.
fn deform(primitive: &Primitive, weights: &[f32], palette: Option<&[Mat4]>) -> Vec<Vec3> {
    let mut positions = primitive.positions.clone();
    for (morph, &weight) in primitive.morphs.iter().zip(weights).filter(|it| *it.1 != 0.0) {
        for (position, &offset) in positions.iter_mut().zip(&morph.positions) {
            *position += weight * offset;
        }
    }
    let Some(palette) = palette else { return positions };
    for (position, influences) in positions.iter_mut().zip(&primitive.influences) {
        let pulls = influences.joints.into_iter().zip(influences.weights).filter(|it| it.1 > 0.0);
        *position = pulls
            .map(|(joint, weight)| weight * palette[usize::from(joint)].transform_point3(*position))
            .sum();
    }
    positions
}

impl Surface {
    fn add(&mut self, model_from_mesh: Mat4, positions: &[Vec3], primitive: &Primitive) {
        let base = self.vertices.len();
        let placed = positions.iter().map(|&position| model_from_mesh.transform_point3(position));
        self.vertices.extend(placed);
        for &index in &primitive.indices {
            let vertex = self.vertices[base + index as usize];
            let (min, max) = self.bounds.unwrap_or((vertex, vertex));
            self.bounds = Some((min.min(vertex), max.max(vertex)));
        }
        if primitive.topology == Topology::Triangles {
            let (base, mirrored) = (base as u32, model_from_mesh.determinant() < 0.0);
            self.triangles.extend(primitive.indices.as_chunks().0.iter().map(|&[a, b, c]| {
                if mirrored {
                    [base + a, base + c, base + b]
                } else {
                    [base + a, base + b, base + c]
                }
            }));
        }
    }
}
