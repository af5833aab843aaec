//! The nodes of a rig that are worth showing, as a tree.

use serde::Serialize;
use trefoil_rig::{Bone, Rig};

/// A bone, or another node that a clip moves.
#[derive(Debug, Serialize)]
pub struct Joint {
    /// Its index in the rig.
    pub node: usize,
    /// As in the source.
    pub name: String,
    /// The index among the joints of the nearest one above it.
    pub parent: Option<usize>,
    /// How many joints are above it.
    pub depth: usize,
    /// What it is in the humanoid map.
    pub role: Option<Bone>,
}

/// Each joint comes straight after its parent, or after all that hangs from an earlier sibling.
pub fn skeleton(rig: &Rig) -> Vec<Joint> {
    let mut roles = vec![None; rig.nodes.len()];
    for (&bone, &node) in rig.humanoid.iter().flat_map(|it| &it.bones) {
        roles[node as usize] = Some(bone);
    }
    let mut is_shown =
        Vec::from_iter(rig.nodes.iter().zip(&roles).map(|it| it.0.is_bone || it.1.is_some()));
    // Exporters key every mesh of a character too, so moving counts only where there are no bones.
    if !is_shown.contains(&true) {
        let channels = rig.clips.iter().flat_map(|clip| &clip.channels);
        channels.for_each(|channel| is_shown[channel.node as usize] = true);
    }
    let (mut children, mut waiting) = (vec![Vec::new(); rig.nodes.len()], Vec::new());
    for (index, node) in rig.nodes.iter().enumerate().rev() {
        match node.parent {
            Some(parent) => children[parent as usize].push(index),
            None => waiting.push((index, None)),
        }
    }
    let mut joints: Vec<Joint> = Vec::new();
    while let Some((node, mut parent)) = waiting.pop() {
        if is_shown[node] {
            let depth = parent.map_or(0, |parent: usize| joints[parent].depth + 1);
            let name = rig.nodes[node].name.clone();
            joints.push(Joint { node, name, parent, depth, role: roles[node] });
            parent = Some(joints.len() - 1);
        }
        waiting.extend(children[node].iter().map(|&child| (child, parent)));
    }
    joints
}
