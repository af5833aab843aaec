//! Finds, by their names, the meshes that an artist made as levels of detail or as colliders.

use std::collections::BTreeSet;

use super::{names, sweep};
use crate::scene::{Role, Scene};

/// The nearest level, and three simpler ones.
const LEVELS: usize = 4;

/// Gives each node the role that its name says, or else its parent's.
pub(super) fn mark(scene: &mut Scene) {
    let simplified: BTreeSet<String> = (scene.nodes.iter())
        .filter_map(|node| names::level_of_detail(names::label(scene, node)))
        .filter(|&(subject, level)| level > 0 && !subject.is_empty())
        .map(|(subject, _)| subject.to_owned())
        .collect();
    let mut roles: Vec<Role> = Vec::with_capacity(scene.nodes.len());
    for node in &scene.nodes {
        let name = names::label(scene, node);
        let inherited = node.parent.map_or(Role::Drawn, |parent| roles[parent]);
        roles.push(match names::level_of_detail(name) {
            _ if names::collider_of(name).is_some() => Role::Collider,
            Some((_, level)) => Role::Lod(level),
            // Beside `Rock_LOD1`, a plain `Rock` is the nearest level.
            None if node.mesh.is_some() && simplified.contains(name) => Role::Lod(0),
            // Only a group passes its role on: a door under `Wall_LOD0` is in every level.
            None if node.parent.is_some_and(|it| scene.nodes[it].mesh.is_some()) => Role::Drawn,
            None => inherited,
        });
    }
    for (node, role) in scene.nodes.iter_mut().zip(roles) {
        node.role = if node.mesh.is_some() { role } else { Role::Drawn };
    }
}

/// Numbers the levels that are left from zero, so that something is seen at every distance. A file
/// that holds one level, or nothing but colliders, is simply drawn.
pub(super) fn settle(scene: &mut Scene) {
    let roles = || scene.nodes.iter().filter(|node| node.mesh.is_some()).map(|node| node.role);
    let level = |role| if let Role::Lod(level) = role { Some(level) } else { None };
    let levels: BTreeSet<u8> = roles().filter_map(level).collect();
    let is_all_colliders = roles().all(|role| role == Role::Collider);
    let mut is_surplus = vec![false; scene.nodes.len()];
    for (node, is_surplus) in scene.nodes.iter_mut().zip(&mut is_surplus) {
        node.role = match node.role {
            Role::Lod(level) if levels.len() > 1 => {
                let rank = levels.range(..level).count();
                *is_surplus = rank >= LEVELS;
                Role::Lod(rank as u8)
            }
            Role::Collider if !is_all_colliders => Role::Collider,
            _ => Role::Drawn,
        };
    }
    sweep::meshes_of(scene, &is_surplus);
}
