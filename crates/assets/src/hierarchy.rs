//! Checks that a model's nodes form trees, and places each in the model's space.

use glam::{Mat4, Quat, Vec3};

use crate::gltf::{Gltf, Node};
use crate::problem::{Problem, Result, item};

/// The deepest nesting of nodes. The presenter's loader walks them recursively.
const MAX_DEPTH: usize = 512;

/// Where the nodes are, and which of them are shown.
pub(crate) struct Hierarchy {
    /// One for every node, since a skin may use joints from outside the scene.
    pub model_from_node: Vec<Mat4>,
    /// The nodes of the default scene.
    pub shown: Vec<usize>,
}

impl Hierarchy {
    pub fn resolve(gltf: &Gltf) -> Result<Self> {
        let nodes = &gltf.nodes;
        let mut has_parent = vec![false; nodes.len()];
        for &child in nodes.iter().flat_map(|node| &node.children) {
            if *item(&has_parent, child, "node")? {
                return Err(Problem::corrupt(format!(
                    "node {child} has two parents, or is part of a cycle"
                )));
            }
            has_parent[child] = true;
        }

        let mut in_scene = vec![false; nodes.len()];
        if gltf.scene.is_some() || !gltf.scenes.is_empty() {
            for &root in &item(&gltf.scenes, gltf.scene.unwrap_or(0), "scene")?.nodes {
                item(nodes, root, "node")?;
                in_scene[root] = true;
            }
        }

        let mut placed = vec![None; nodes.len()];
        let mut pending: Vec<_> = (0..nodes.len())
            .filter(|&node| !has_parent[node])
            .map(|root| (root, Mat4::IDENTITY, 1))
            .collect();
        while let Some((node, model_from_parent, depth)) = pending.pop() {
            if depth > MAX_DEPTH {
                return Err(Problem::too_large("levels of nested nodes", MAX_DEPTH));
            }
            let model_from_node = model_from_parent * parent_from_node(&nodes[node]);
            placed[node] = Some(model_from_node);
            for &child in &nodes[node].children {
                in_scene[child] |= in_scene[node];
                pending.push((child, model_from_node, depth + 1));
            }
        }

        // With one parent each, the only nodes that no root reaches are in or under a cycle.
        let model_from_node = placed.into_iter().enumerate().map(|(node, placed)| {
            placed
                .ok_or_else(|| Problem::corrupt(format!("the parents of node {node} form a cycle")))
        });
        Ok(Self {
            model_from_node: model_from_node.collect::<Result<_>>()?,
            shown: (0..nodes.len()).filter(|&node| in_scene[node]).collect(),
        })
    }
}

/// Composes glTF's three parts of a transform, of which any may be absent.
pub(crate) fn compose(
    translation: [f32; 3],
    rotation: Option<[f32; 4]>,
    scale: Option<[f32; 3]>,
) -> Mat4 {
    Mat4::from_scale_rotation_translation(
        scale.map_or(Vec3::ONE, Vec3::from),
        rotation.map_or(Quat::IDENTITY, Quat::from_array),
        translation.into(),
    )
}

fn parent_from_node(node: &Node) -> Mat4 {
    match &node.matrix {
        Some(matrix) => Mat4::from_cols_array(matrix),
        None => compose(node.translation, node.rotation, node.scale),
    }
}
