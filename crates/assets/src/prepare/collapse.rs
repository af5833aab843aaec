//! Collapses copies of a skeleton onto one, so that one pose moves all of a character's meshes.

use std::collections::{BTreeMap, BTreeSet};

use glam::{Mat4, Vec4};
use trefoil_rig::{Channel, Clip, Property};

use super::skeleton::{Copy, Skeletons, are_alike};
use super::{Tree, names, sweep};
use crate::scene::Scene;

/// Folds away the copies that Three.js's FBX loader makes, and that are in whatever was converted
/// with it: for each further mesh, each bone has a still twin as its child, in the same place.
pub(super) fn fold_nested(scene: &mut Scene) {
    let nodes = &scene.nodes;
    let is_in_place = |node: usize| are_alike(&Mat4::IDENTITY, &nodes[node].rest.matrix(), 1.0e-6);
    let mut still: BTreeSet<usize> =
        (0..nodes.len()).filter(|&it| nodes[it].is_bone && is_in_place(it)).collect();
    for channel in scene.clips.iter().flat_map(|clip| &clip.channels) {
        let node = channel.node as usize;
        if still.contains(&node) && !is_at_rest(scene, channel) {
            still.remove(&node);
        }
    }
    let mut into: Vec<usize> = (0..nodes.len()).collect();
    for (index, node) in still.iter().map(|&it| (it, &nodes[it])).filter(|it| it.1.mesh.is_none()) {
        let Some(parent) = node.parent.filter(|&parent| nodes[parent].is_bone) else { continue };
        let (name, first) = (node.name.as_str(), nodes[into[parent]].name.as_str());
        let is_twin =
            [name, names::stem(name)].iter().any(|&it| it == first || it == names::stem(first));
        if is_twin {
            into[index] = into[parent];
        }
    }
    // Bones that one skin tells apart are no copies of each other.
    let mut distinct = BTreeSet::new();
    for skin in &scene.skins {
        let mut seen = BTreeSet::new();
        distinct.extend(skin.joints.iter().map(|&it| into[it]).filter(|&it| !seen.insert(it)));
    }
    let twins =
        into.into_iter().enumerate().filter(|&(node, to)| node != to && !distinct.contains(&to));
    merge(scene, &twins.collect());
}

/// Merges each skeleton that lies exactly on another into it, unless clips move them apart.
pub(super) fn merge_copies(scene: &mut Scene) {
    let tree = Tree::new(scene);
    let skeletons = Skeletons::find(&tree);
    let copies = skeletons.copies(&tree, |copy| moves_alike(&tree, &skeletons, copy));
    // An armature that holds a skinned mesh stays, as a pick may name it.
    let skinned = (0..scene.nodes.len()).filter(|&node| scene.nodes[node].skin.is_some());
    let holders: BTreeSet<usize> = (skinned.flat_map(|node| tree.lineage(node)))
        .filter(|&node| skeletons.of_node[node].is_none())
        .collect();

    let mut into: BTreeMap<usize, usize> =
        copies.into_iter().flat_map(|it| it.counterparts).collect();
    for clip in &mut scene.clips {
        let mut driven: BTreeSet<_> =
            clip.channels.iter().map(|it| (it.node, it.property)).collect();
        let inherited: Vec<Channel> = (clip.channels.iter())
            .filter_map(|channel| Some((*into.get(&(channel.node as usize))? as u32, channel)))
            .filter(|&(node, channel)| driven.insert((node, channel.property)))
            .map(|(node, channel)| Channel { node, ..channel.clone() })
            .collect();
        clip.channels.extend(inherited);
    }
    into.retain(|node, _| !holders.contains(node));
    merge(scene, &into);
}

/// Whether the original can play the copy's part in every clip. Where a clip drives only one of
/// them, the other is taken to have been left behind, unless each has clips of its own.
fn moves_alike(tree: &Tree, skeletons: &Skeletons, copy: &Copy) -> bool {
    let nodes = &tree.scene.nodes;
    let (mut copy_has_own, mut original_has_own) = (false, false);
    for clip in &tree.scene.clips {
        let ours = channels_of(clip, |node| {
            // The copy's own bones and props keep their channels.
            let is_grafted = skeletons.of_node[node].is_some() || nodes[node].mesh.is_some();
            copy.counterparts.contains_key(&node)
                || (skeletons.owns(copy.skeleton, node) && !is_grafted)
        });
        let theirs = channels_of(clip, |node| skeletons.owns(copy.original, node));
        copy_has_own |= !ours.is_empty() && theirs.is_empty();
        original_has_own |= ours.is_empty() && !theirs.is_empty();
        let agrees = |(&(node, property), &channel): (&(usize, Property), &&Channel)| {
            let Some(&other) = copy.counterparts.get(&node) else {
                return is_at_rest(tree.scene, channel);
            };
            // Keys mean the same only under parents that are alike.
            let [one, two] = [node, other].map(|node| nodes[node].rest.matrix());
            are_alike(&one, &two, one.w_axis.length() * 1.0e-2)
                && match theirs.get(&(other, property)) {
                    Some(twin) => have_same_keys(channel, twin),
                    None => theirs.is_empty() || is_at_rest(tree.scene, channel),
                }
        };
        if !ours.iter().all(agrees) {
            return false;
        }
    }
    !(copy_has_own && original_has_own)
}

fn channels_of(
    clip: &Clip,
    is_wanted: impl Fn(usize) -> bool,
) -> BTreeMap<(usize, Property), &Channel> {
    (clip.channels.iter())
        .filter(|it| !matches!(it.property, Property::Morph(_)) && is_wanted(it.node as usize))
        .map(|channel| ((channel.node as usize, channel.property), channel))
        .collect()
}

/// Compares values and not lists, since an exporter may have thinned the keys of each differently.
fn have_same_keys(one: &Channel, other: &Channel) -> bool {
    let mut times = one.times.iter().chain(&other.times);
    times.all(|&time| is_same_value(one.property, one.sample(time), other.sample(time)))
}

/// Whether a channel only holds its node where it is anyway, as baked takes do for every node.
pub(super) fn is_at_rest(scene: &Scene, channel: &Channel) -> bool {
    let node = &scene.nodes[channel.node as usize];
    let rest = match channel.property {
        Property::Translation => node.rest.translation.extend(0.0),
        Property::Rotation => node.rest.rotation.into(),
        Property::Scale => node.rest.scale.extend(0.0),
        Property::Morph(it) => {
            Vec4::X * node.morph_weights.get(it as usize).copied().unwrap_or(0.0)
        }
    };
    (0..channel.times.len()).all(|key| is_same_value(channel.property, channel.key(key), rest))
}

fn is_same_value(property: Property, one: Vec4, other: Vec4) -> bool {
    match property {
        Property::Rotation => one.abs_diff_eq(other, 1.0e-3) || one.abs_diff_eq(-other, 1.0e-3),
        _ => one.truncate().distance(other.truncate()) <= one.truncate().length() * 1.0e-3 + 1.0e-5,
    }
}

/// Removes each key's node, and gives its children and its place in skins to the value's.
fn merge(scene: &mut Scene, into: &BTreeMap<usize, usize>) {
    if into.is_empty() {
        return;
    }
    for (&node, &heir) in into {
        scene.nodes[heir].is_bone |= scene.nodes[node].is_bone;
    }
    let parents = scene.nodes.iter_mut().filter_map(|node| node.parent.as_mut());
    for node in parents.chain(scene.skins.iter_mut().flat_map(|skin| &mut skin.joints)) {
        *node = into.get(node).copied().unwrap_or(*node);
    }
    let is_kept: Vec<bool> = (0..scene.nodes.len()).map(|node| !into.contains_key(&node)).collect();
    sweep::keep_nodes(scene, &is_kept);
}
