//! The nodes of a file, without its lights and cameras, and without its uniform scales.
//!
//! Exporters put units into scales: Blender's armatures are a hundred times too small and scaled
//! by a hundred. Each node's scale is moved into what lies below it, which changes no vertex in any
//! pose. A prop on a bone then keeps its size, and translations are in metres.

use std::collections::BTreeMap;

use glam::{Mat4, Vec3};
use trefoil_rig::Trs;

use super::convert::{mat4, quat, vec3};
use crate::problem::{Problem, Result};
use crate::scene::Node;

/// How the file's nodes became the scene's. Both lists are by ufbx's `typed_id`.
pub(super) struct Hierarchy {
    indices: Vec<Option<usize>>,
    sizes: Vec<f32>,
}

impl Hierarchy {
    pub fn new(file: &ufbx::Scene) -> Result<(Self, Vec<Node>)> {
        let count = file.nodes.len();
        let mut is_bone: Vec<bool> = file.nodes.iter().map(|it| it.bone.is_some()).collect();
        for cluster in file.skin_deformers.iter().flat_map(|skin| &skin.clusters) {
            cluster.bone_node.iter().for_each(|bone| is_bone[id(bone)] = true);
        }
        for helper in file.nodes.iter().filter(|node| node.is_scale_helper) {
            let was_bone = std::mem::take(&mut is_bone[id(helper)]);
            helper.parent.iter().for_each(|owner| is_bone[id(owner)] |= was_bone);
        }
        // ufbx lists parents before their children.
        let mut is_kept = is_bone.clone();
        for node in file.nodes.iter().rev() {
            is_kept[id(node)] |=
                node.mesh.is_some() || node.light.is_none() && node.camera.is_none();
            if let Some(parent) = &node.parent {
                is_kept[id(parent)] |= is_kept[id(node)];
            }
        }

        let mut this = Self { indices: vec![None; count], sizes: vec![1.0; count] };
        let mut nodes: Vec<Node> = Vec::new();
        let mut mesh_sizes = BTreeMap::new();
        for node in file.nodes.iter().filter(|node| !node.is_root && is_kept[id(node)]) {
            let (local, inherited) = (&node.local_transform, this.parent_size(node));
            let own = inherited * middle(vec3(local.scale).abs());
            let own = if (1e-6..1e6).contains(&own) { own } else { inherited };
            // Instances share their vertices, so all but the first keep the difference as a scale.
            let mesh = node.mesh.as_ref().map(|mesh| mesh.element.typed_id);
            this.sizes[id(node)] = mesh.map_or(own, |mesh| *mesh_sizes.entry(mesh).or_insert(own));
            this.indices[id(node)] = Some(nodes.len());
            let rest = Trs {
                translation: this.translation(node, local.translation),
                rotation: quat(local.rotation),
                scale: this.scale(node, local.scale),
            };
            if !rest.matrix().is_finite() {
                let name = &node.element.name;
                return Err(Problem::corrupt(format!("the transform of \"{name}\" is not finite")));
            }
            let parent = node.parent.as_deref().and_then(|parent| this.index(parent));
            nodes.push(Node {
                name: name(node).to_owned(),
                parent,
                rest,
                is_bone: is_bone[id(node)],
                is_hidden: !node.visible || parent.is_some_and(|parent| nodes[parent].is_hidden),
                ..Node::default()
            });
        }
        Ok((this, nodes))
    }

    /// Its place in the scene, unless it was dropped.
    pub fn index(&self, node: &ufbx::Node) -> Option<usize> {
        self.indices[id(node)]
    }

    /// The length in the scene's node of one unit in the file's.
    pub fn size(&self, node: &ufbx::Node) -> f32 {
        self.sizes[id(node)]
    }

    /// Takes the vertices of the file's node into the scene's, through its geometric transform.
    pub fn node_from_mesh(&self, node: &ufbx::Node) -> Mat4 {
        Mat4::from_scale(Vec3::splat(self.size(node))) * mat4(&node.geometry_to_node)
    }

    /// A translation of the file's node, as one of the scene's.
    pub fn translation(&self, node: &ufbx::Node, translation: ufbx::Vec3) -> Vec3 {
        vec3(translation) * self.parent_size(node)
    }

    /// A scale of the file's node, as one of the scene's. Rounding leaves few at exactly one.
    pub fn scale(&self, node: &ufbx::Node, scale: ufbx::Vec3) -> Vec3 {
        let scale = vec3(scale) * self.parent_size(node) / self.size(node);
        scale.map(|x| if (x - 1.0).abs() < 1e-5 { 1.0 } else { x })
    }

    fn parent_size(&self, node: &ufbx::Node) -> f32 {
        node.parent.as_deref().map_or(1.0, |parent| self.size(parent))
    }
}

fn id(node: &ufbx::Node) -> usize {
    node.element.typed_id as usize
}

fn middle(v: Vec3) -> f32 {
    v.x.min(v.y).max(v.x.max(v.y).min(v.z))
}

/// ufbx adds a nameless child to hold a scale that is not inherited. One that takes over a mesh
/// takes its name too, since names mark colliders and levels of detail.
fn name(node: &ufbx::Node) -> &str {
    let is_plain = |parent: &ufbx::Node| node.bone.is_none() && parent.bone.is_none();
    match &node.parent {
        Some(parent) if node.is_scale_helper && node.mesh.is_some() && is_plain(parent) => {
            name(parent)
        }
        _ => &node.element.name,
    }
}
