//! Questions about a scene's hierarchy, in the pose that it stores.

use std::collections::BTreeSet;
use std::iter::successors;

use glam::{Mat4, Vec3};

use crate::scene::{Primitive, Role, Scene};

/// A scene, with what its list of nodes leaves implicit.
pub(crate) struct Tree<'a> {
    pub scene: &'a Scene,
    pub model_from_node: Vec<Mat4>,
    pub children: Vec<Vec<usize>>,
}

impl<'a> Tree<'a> {
    pub fn new(scene: &'a Scene) -> Self {
        let mut children = vec![Vec::new(); scene.nodes.len()];
        for (index, node) in scene.nodes.iter().enumerate() {
            node.parent.iter().for_each(|&parent| children[parent].push(index));
        }
        Self { scene, model_from_node: scene.placements(), children }
    }

    /// Where a node is in the model.
    pub fn position(&self, node: usize) -> Vec3 {
        self.model_from_node[node].w_axis.truncate()
    }

    /// A node, and then its ancestors.
    pub fn lineage(&self, node: usize) -> impl Iterator<Item = usize> + use<'a> {
        let nodes = &self.scene.nodes;
        successors(Some(node), move |&node| nodes[node].parent)
    }

    /// A node, and then its descendants.
    pub fn subtree(&self, node: usize) -> Vec<usize> {
        let (mut found, mut next) = (vec![node], 0);
        while let Some(&node) = found.get(next) {
            found.extend(&self.children[node]);
            next += 1;
        }
        found
    }

    /// The nodes whose meshes are seen from nearby.
    pub fn seen(&self) -> impl Iterator<Item = usize> + use<'a> {
        let nodes = self.scene.nodes.iter().enumerate();
        nodes
            .filter(|(_, node)| node.mesh.is_some())
            .filter(|(_, node)| matches!(node.role, Role::Drawn | Role::Lod(0)))
            .map(|(index, _)| index)
    }

    /// The primitives of a node's mesh.
    pub fn primitives(&self, node: usize) -> &'a [Primitive] {
        self.scene.nodes[node].mesh.map_or(&[], |mesh| &self.scene.meshes[mesh].primitives)
    }

    /// The least and greatest corners of the meshes of some nodes.
    pub fn bounds(&self, nodes: impl IntoIterator<Item = usize>) -> Option<(Vec3, Vec3)> {
        let nodes = BTreeSet::from_iter(nodes);
        let bounds = self.scene.surface(|node, _| nodes.contains(&node)).bounds;
        bounds.filter(|&(min, max)| (max - min).is_finite())
    }

    /// The middle of the model's base. What a skinned body holds in its hands does not count.
    pub fn base(&self) -> Option<Vec3> {
        let body = self.seen().filter(|&node| self.scene.nodes[node].skin.is_some());
        let (min, max) = self.bounds(body).or_else(|| self.bounds(self.seen()))?;
        Some(min.midpoint(max).with_y(min.y))
    }
}
