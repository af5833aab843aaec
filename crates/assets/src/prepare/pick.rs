//! Takes one character, or one named thing, out of a file that holds many.

use std::collections::BTreeSet;

use glam::Vec3;
use trefoil_core::nearest;

use super::cast::{Character, characters, common_ancestors};
use super::collapse::is_at_rest;
use super::skeleton::Skeletons;
use super::{Tree, names, placement, sweep};
use crate::Settings;
use crate::problem::{Problem, Result};
use crate::scene::{Role, Scene};

/// Leaves only what `name` picks, at the origin, with the clips that move it.
pub(super) fn take(
    scene: &mut Scene,
    name: &str,
    settings: &Settings,
    warnings: &mut Vec<Problem>,
) -> Result<()> {
    let tree = Tree::new(scene);
    let (skeletons, cast) = (Skeletons::find(&tree), characters(&tree));
    let roots = find(&tree, &cast, name, warnings);
    let picked = gather(&tree, &skeletons, &cast, &roots);
    let has_mesh = |&node: &usize| scene.nodes[node].mesh.is_some();
    if !picked.iter().any(has_mesh) {
        return Err(unknown(&tree, &cast, name, settings));
    }
    let is_everything = (0..scene.nodes.len()).filter(has_mesh).all(|it| picked.contains(&it));
    let body = picked.iter().find_map(|&node| skeletons.bound_by(&tree, node));
    let offset = match body {
        _ if is_everything => Vec3::ZERO,
        Some(skeleton) => -stand(&tree, &skeletons.all[skeleton].tops, &picked),
        None => -pivot(&tree, &roots, &picked),
    };
    // A prop comes off its bone, and keeps its place relative to it, ready to be attached again.
    let bone_of = |&root: &usize| {
        let parent = scene.nodes[root].parent.filter(|it| !picked.contains(it))?;
        skeletons.of_node[parent].filter(|_| body.is_none())?;
        Some((root, tree.model_from_node[parent].x_axis.length()))
    };
    let props: Vec<(usize, f32)> = roots.iter().filter_map(bone_of).collect();

    let is_dropped: Vec<bool> = (0..scene.nodes.len()).map(|it| !picked.contains(&it)).collect();
    let used: BTreeSet<usize> =
        picked.iter().filter_map(|&it| skeletons.bound_by(&tree, it)).collect();
    let mut is_kept: Vec<bool> = (scene.nodes.iter().zip(&skeletons.of_node).zip(&is_dropped))
        .map(|((node, skeleton), is_dropped)| {
            let is_worn = skeleton.is_some_and(|it| used.contains(&it));
            !is_dropped || (is_worn && (node.is_bone || node.mesh.is_none()))
        })
        .collect();
    for &(root, scale) in &props {
        let node = &mut scene.nodes[root];
        node.parent = None;
        node.rest.translation *= scale;
        node.rest.scale *= scale;
    }
    for (index, node) in scene.nodes.iter().enumerate().rev() {
        if let Some(parent) = node.parent {
            is_kept[parent] |= is_kept[index];
        }
    }
    keep_clips(scene, |node| is_kept[node] && !props.iter().any(|prop| prop.0 == node));
    sweep::meshes_of(scene, &is_dropped);
    sweep::keep_nodes(scene, &is_kept);
    if props.is_empty() {
        placement::shift(scene, offset);
    }
    Ok(())
}

/// The nodes that a name means: those of a character; or else one node, with its levels of detail
/// and its colliders; or else the meshes whose names begin with it.
fn find(tree: &Tree, cast: &[Character], name: &str, warnings: &mut Vec<Problem>) -> Vec<usize> {
    let scene = tree.scene;
    let all = |test: &dyn Fn(usize, &str) -> bool| -> Vec<usize> {
        let labels = scene.nodes.iter().map(|node| names::label(scene, node)).enumerate();
        labels
            .filter(|&(node, label)| !label.is_empty() && test(node, label))
            .map(|it| it.0)
            .collect()
    };
    if let Some(character) = cast.iter().find(|it| cast.len() > 1 && it.name == name) {
        let holders = common_ancestors(tree, &character.meshes).into_iter();
        let holder = holders.filter(|&node| scene.nodes[node].name == name);
        return holder.chain(character.meshes.iter().copied()).collect();
    }
    let numbered =
        name.rsplit_once('~').and_then(|(name, n)| Some((name, n.parse::<usize>().ok()?)));
    if let Some((name, number)) = numbered {
        let nth = all(&|_, label| label == name).get(number.wrapping_sub(1)).copied();
        if let Some(node) = nth {
            return vec![node];
        }
    }
    let mut found = all(&|_, label| label == name);
    if found.is_empty() {
        found = all(&|it, _| scene.nodes[it].mesh.is_some_and(|it| scene.meshes[it].name == name));
        found.truncate(1);
    }
    let rivals = found.iter().filter(|&&it| !tree.lineage(it).any(|it| it == found[0])).count();
    if rivals > 0 {
        let cause = format!("{} nodes are named \"{name}\", and the first was picked", rivals + 1);
        let remedy =
            format!("Pick one by its number, as in #{name}~1, or within another: #Parent#{name}.");
        warnings.push(Problem::new("T0442", cause, remedy));
    }
    found.truncate(1);

    let labels: BTreeSet<&str> =
        scene.nodes.iter().map(|it| names::subject(names::label(scene, it))).collect();
    found.extend(all(&|_, label| match names::collider_of(label) {
        Some(subject) if labels.contains(subject) => subject == name,
        Some(subject) => names::stem(subject) == name,
        None => names::level_of_detail(label).is_some_and(|(subject, _)| subject == name),
    }));
    if found.is_empty() {
        found = all(&|node, label| {
            scene.nodes[node].mesh.is_some()
                && names::is_of(names::collider_of(label).unwrap_or(label), name)
        });
    }
    found
}

/// All that goes with `roots`: their descendants, the meshes that their bones move, and the props
/// of a character, unless just a lesser part of it was asked for.
fn gather(
    tree: &Tree,
    skeletons: &Skeletons,
    cast: &[Character],
    roots: &[usize],
) -> BTreeSet<usize> {
    let nodes = &tree.scene.nodes;
    let mut picked: BTreeSet<usize> = roots.iter().flat_map(|&root| tree.subtree(root)).collect();
    if picked.iter().all(|&node| nodes[node].skin.is_none()) {
        let is_inside =
            |skin: usize| tree.scene.skins[skin].joints.iter().all(|it| picked.contains(it));
        let bound: Vec<usize> =
            (0..nodes.len()).filter(|&it| nodes[it].skin.is_some_and(is_inside)).collect();
        picked.extend(bound);
    }
    let (ours, others): (Vec<&Character>, Vec<&Character>) =
        cast.iter().partition(|it| picked.contains(&it.meshes[0]));
    if !ours.is_empty() {
        let worn: BTreeSet<usize> =
            picked.iter().filter_map(|&it| skeletons.bound_by(tree, it)).collect();
        // On a shared skeleton, `Mage_Hat` is not the knight's.
        let claim = |by: &[&Character], node: usize| {
            by.iter()
                .filter(|it| names::is_of(&nodes[node].name, &it.name))
                .map(|it| it.name.len())
                .max()
        };
        picked.extend((0..nodes.len()).filter(|&node| {
            skeletons.of_node[node].is_some_and(|it| worn.contains(&it))
                && nodes[node].skin.is_none()
                && claim(&others, node) <= claim(&ours, node)
        }));
    }
    picked
}

/// Where a character stands in its pack: at its armature, or else under its first bone.
fn stand(tree: &Tree, tops: &[usize], picked: &BTreeSet<usize>) -> Vec3 {
    let body = picked.iter().copied().filter(|&node| tree.scene.nodes[node].skin.is_some());
    let Some((min, max)) = tree.bounds(body) else { return Vec3::ZERO };
    let near = (max - min).max_element() * 0.15;
    let middle = min.midpoint(max);
    let ancestors = tree.lineage(tops[0]).skip(1).map(|node| tree.position(node));
    let bone = tree.position(tops[0]);
    let is_within = |point: Vec3| point.clamp(min, max).with_y(point.y).distance(point) <= near;
    // The first bone can be a root that was left behind at the pack's origin.
    let centre = if is_within(bone) { bone } else { middle };
    let is_under = |point: &Vec3| (*point - centre).with_y(0.0).length() <= near;
    let place = ancestors.chain([Vec3::ZERO]).find(is_under).unwrap_or(centre);
    place.with_y(if (place.y - min.y).abs() <= near { place.y } else { 0.0 })
}

/// The origin of a thing's node, or the middle of its base if its place is baked into its mesh.
fn pivot(tree: &Tree, roots: &[usize], picked: &BTreeSet<usize>) -> Vec3 {
    let seen = picked.iter().copied().filter(|&it| tree.scene.nodes[it].role != Role::Collider);
    let Some((min, max)) = tree.bounds(seen) else { return Vec3::ZERO };
    let origin = tree.position(roots[0]);
    let is_near = origin.clamp(min, max).distance(origin) <= (max - min).max_element() * 0.1;
    if is_near { origin } else { min.midpoint(max).with_y(min.y) }
}

/// Keeps the channels of some nodes, and drops each clip that moves only others.
fn keep_clips(scene: &mut Scene, is_kept: impl Fn(usize) -> bool) {
    let mut clips = std::mem::take(&mut scene.clips);
    clips.retain_mut(|clip| {
        let others: Vec<_> =
            clip.channels.extract_if(.., |it| !is_kept(it.node as usize)).collect();
        let moves = |channels: &[_]| channels.iter().any(|it| !is_at_rest(scene, it));
        !clip.channels.is_empty() && (moves(&clip.channels) || !moves(&others))
    });
    scene.clips = clips;
}

fn unknown(tree: &Tree, cast: &[Character], name: &str, settings: &Settings) -> Problem {
    let scene = tree.scene;
    let meshes = scene.nodes.iter().filter(|it| it.mesh.is_some() && it.role != Role::Collider);
    let mut seen = BTreeSet::from([""]);
    let known: Vec<&str> = (settings.variants.keys().map(String::as_str))
        .chain(cast.iter().filter(|_| cast.len() > 1).map(|it| it.name.as_str()))
        .chain(meshes.map(|node| names::subject(names::label(scene, node))))
        .filter(|&it| seen.insert(it))
        .collect();
    let cause = format!("the model has no character, mesh or variant named \"{name}\"");
    let guess = nearest(name, known.iter().copied()).map(|it| format!("Did you mean \"{it}\"? "));
    let list = if known.is_empty() { "nothing".to_owned() } else { names::list(&known) };
    Problem::new("T0441", cause, format!("{}It has {list}.", guess.unwrap_or_default()))
}
