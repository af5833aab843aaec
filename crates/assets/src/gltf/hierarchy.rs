//! Checks that a model's nodes form trees, and chooses and orders those that the scene keeps.

use glam::{Mat4, Vec3, Vec4};

use super::json::Gltf;
use super::transform::{compose, decompose};
use crate::limits::MAX_DEPTH;
use crate::problem::{Problem, Result, item, label};
use crate::scene::Node;

/// How the file's nodes become the scene's.
pub(super) struct Hierarchy {
    /// The file's index of each of the scene's nodes.
    kept: Vec<usize>,
    /// For each of the file's nodes, its index in the scene.
    pub in_scene: Vec<Option<usize>>,
    parents: Vec<Option<usize>>,
    /// For each of the file's nodes, whether it is in the default scene. Others that are kept, such as
    /// joints from outside it, draw nothing.
    is_shown: Vec<bool>,
}

impl Hierarchy {
    pub fn resolve(gltf: &Gltf) -> Result<Self> {
        let nodes = &gltf.nodes;
        let parents = find_parents(gltf)?;
        let order = parents_first(&parents)?;

        let has_scenes = gltf.scene.is_some() || !gltf.scenes.is_empty();
        let mut is_shown = vec![!has_scenes; nodes.len()];
        if has_scenes {
            for &root in &item(&gltf.scenes, gltf.scene.unwrap_or(0), "scene")?.nodes {
                item(nodes, root, "node")?;
                is_shown[root] = true;
            }
        }
        for &node in &order {
            is_shown[node] |= parents[node].is_some_and(|parent| is_shown[parent]);
        }

        let shown = || nodes.iter().zip(&is_shown).filter(|it| *it.1).map(|it| it.0);
        // A file of clips alone may leave its skeleton out of its scene.
        let is_for_clips = !gltf.animations.is_empty() && shown().all(|node| node.mesh.is_none());
        let mut is_kept: Vec<bool> = is_shown.iter().map(|&shown| shown || is_for_clips).collect();
        let mut is_bound = vec![false; gltf.skins.len()];
        for skin in shown().filter(|node| node.mesh.is_some()).filter_map(|node| node.skin) {
            let joints = &item(&gltf.skins, skin, "skin")?.joints;
            if !std::mem::replace(&mut is_bound[skin], true) {
                for &joint in joints {
                    item(nodes, joint, "node")?;
                    is_kept[joint] = true;
                }
            }
        }
        for &node in order.iter().rev() {
            if let Some(parent) = parents[node] {
                is_kept[parent] |= is_kept[node];
            }
        }

        let kept: Vec<usize> = order.into_iter().filter(|&node| is_kept[node]).collect();
        let mut in_scene = vec![None; nodes.len()];
        for (index, &node) in kept.iter().enumerate() {
            in_scene[node] = Some(index);
        }
        Ok(Self { kept, in_scene, parents, is_shown })
    }

    /// The nodes of the default scene: the index of each in the scene, and in the file.
    pub fn shown(&self) -> impl Iterator<Item = (usize, usize)> {
        self.kept.iter().copied().enumerate().filter(|&(_, node)| self.is_shown[node])
    }

    /// The scene's nodes, with nothing to draw yet.
    pub fn nodes(&self, gltf: &Gltf, warnings: &mut Vec<Problem>) -> Result<Vec<Node>> {
        let (mut nodes, mut sheared) = (Vec::<Node>::with_capacity(self.kept.len()), None);
        for &index in &self.kept {
            let json = &gltf.nodes[index];
            let label = || label(json.name.as_deref(), index);
            let matrix = json.matrix.as_ref().map(Mat4::from_cols_array);
            // Some exporters write an identity matrix beside the three parts.
            let parts = match matrix.filter(|&matrix| matrix != Mat4::IDENTITY) {
                Some(matrix) => decompose(matrix),
                None => {
                    let (rotation, scale) =
                        (json.rotation.map(Vec4::from), json.scale.map(Vec3::from));
                    compose(Some(json.translation.into()), rotation, scale).map(|trs| (trs, false))
                }
            };
            let (rest, is_sheared) = parts.ok_or_else(|| {
                Problem::corrupt(format!("the transform of node {} is not finite", label()))
            })?;
            if is_sheared {
                sheared.get_or_insert_with(|| Problem::sheared(&label()));
            }
            let parent = self.parents[index].and_then(|parent| self.in_scene[parent]);
            let name = json.name.clone().unwrap_or_default();
            let is_hidden = json.extensions.visibility["visible"] == false
                || parent.is_some_and(|parent| nodes[parent].is_hidden);
            nodes.push(Node { name, parent, rest, is_hidden, ..Node::default() });
        }
        warnings.extend(sheared);
        // Every skin counts here: that of a file of clips has no mesh.
        for joint in gltf.skins.iter().flat_map(|skin| &skin.joints) {
            if let Some(&Some(node)) = self.in_scene.get(*joint) {
                nodes[node].is_bone = true;
            }
        }
        Ok(nodes)
    }
}

fn find_parents(gltf: &Gltf) -> Result<Vec<Option<usize>>> {
    let mut parents = vec![None; gltf.nodes.len()];
    for (parent, node) in gltf.nodes.iter().enumerate() {
        for &child in &node.children {
            if item(&parents, child, "node")?.is_some() {
                let cause = format!("node {child} has two parents, or is part of a cycle");
                return Err(Problem::corrupt(cause));
            }
            parents[child] = Some(parent);
        }
    }
    Ok(parents)
}

/// The file's order, but with each node's ancestors brought before it. So a cooked model, if it is read
/// again, keeps its indices.
fn parents_first(parents: &[Option<usize>]) -> Result<Vec<usize>> {
    let mut order = Vec::with_capacity(parents.len());
    let mut depths = vec![0; parents.len()];
    let mut line = Vec::new();
    for node in 0..parents.len() {
        let ancestors = std::iter::successors(Some(node), |&it| parents[it]);
        line.extend(ancestors.take_while(|&it| depths[it] == 0).take(parents.len() + 1));
        if line.len() > parents.len() {
            return Err(Problem::corrupt(format!("the parents of node {node} form a cycle")));
        }
        while let Some(next) = line.pop() {
            depths[next] = parents[next].map_or(0, |parent| depths[parent]) + 1;
            if depths[next] > MAX_DEPTH {
                return Err(Problem::too_large("levels of nested nodes", MAX_DEPTH));
            }
            order.push(next);
        }
    }
    Ok(order)
}
