//! Leaves out the meshes that the settings name. Their nodes stay, for things to attach to.

use std::collections::BTreeSet;

use trefoil_core::suggest;

use super::{names, sweep};
use crate::problem::Problem;
use crate::scene::{Node, Role, Scene};

/// Warns of each name that hides nothing. A pattern may be meant for other files of its folder.
pub(super) fn check(scene: &Scene, hidden: &[String], warnings: &mut Vec<Problem>) {
    for name in hidden.iter().filter(|name| !name.contains('*')) {
        if !scene.nodes.iter().any(|node| answers(scene, node, name)) {
            let meshes = scene.nodes.iter().filter(|node| node.mesh.is_some());
            let known: BTreeSet<&str> = meshes.map(|node| names::label(scene, node)).collect();
            let cause = format!("\"hide\" names \"{name}\", and the model has no such mesh");
            warnings.push(Problem::new("T0443", cause, suggest(name, known)));
        }
    }
}

/// Hides each named node with its descendants. What is picked by its own name is wanted.
pub(super) fn apply(scene: &mut Scene, hidden: &[String], picks: &[&str]) {
    let mut is_hidden: Vec<bool> = Vec::with_capacity(scene.nodes.len());
    for node in &scene.nodes {
        let is_named = hidden.iter().any(|pattern| answers(scene, node, pattern))
            || node.parent.is_some_and(|parent| is_hidden[parent]);
        is_hidden.push(is_named && !picks.iter().any(|name| answers(scene, node, name)));
    }
    sweep::meshes_of(scene, &is_hidden);
}

/// The rigid meshes on the bones of a skinned model, by the names that would hide them.
pub(crate) fn props(scene: &Scene) -> Vec<&str> {
    // With no skin, such meshes are the body itself.
    if scene.nodes.iter().all(|node| node.skin.is_none()) {
        return Vec::new();
    }
    let (mut is_carried, mut found) = (Vec::<bool>::new(), BTreeSet::new());
    for node in &scene.nodes {
        let hangs = node.parent.is_some_and(|it| scene.nodes[it].is_bone || is_carried[it]);
        is_carried.push(hangs);
        if hangs && node.mesh.is_some() && node.skin.is_none() && node.role != Role::Collider {
            found.insert(names::subject(names::label(scene, node)));
        }
    }
    found.into_iter().filter(|name| !name.is_empty()).collect()
}

fn answers(scene: &Scene, node: &Node, pattern: &str) -> bool {
    let mesh = node.mesh.map(|mesh| scene.meshes[mesh].name.as_str());
    let own = [node.name.as_str(), names::subject(&node.name)];
    own.into_iter().chain(mesh).any(|name| names::fits(name, pattern))
}
