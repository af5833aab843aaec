//! Tells the characters of a file apart, and names them.

use std::collections::{BTreeMap, BTreeSet};

use super::skeleton::Skeletons;
use super::{Tree, names, words};
use crate::scene::Role;

/// The share of a skeleton's weighted bones that meshes must follow to be a whole body.
const WHOLE: f32 = 0.7;
/// Of just two whole bodies on a skeleton, one that is shorter than this share of the other is a
/// layer of it, such as a coat or a mannequin's joints.
const PEER: f32 = 0.9;
/// What tools call an armature, which says nothing of whose it is.
const GENERIC: [&str; 9] =
    ["armature", "rig", "skeleton", "root", "node", "scene", "object", "mesh", "group"];

/// Skinned meshes that make one body.
pub(crate) struct Character {
    /// What picks it. No two are the same.
    pub name: String,
    /// The nodes of its meshes, the largest first.
    pub meshes: Vec<usize>,
    /// Which skeleton it is on. Copies of one count as that one.
    pub skeleton: usize,
}

/// Meshes by their nodes.
type Body = Vec<usize>;

/// One character for each skeleton with its copies, or several if it carries several whole bodies.
pub(crate) fn characters(tree: &Tree) -> Vec<Character> {
    let skeletons = Skeletons::find(tree);
    let copies = skeletons.copies(tree, |_| true);
    let originals: BTreeMap<_, _> = copies.iter().map(|it| (it.skeleton, it.original)).collect();
    let counterparts: BTreeMap<_, _> = copies.into_iter().flat_map(|it| it.counterparts).collect();

    let mut by_skeleton: BTreeMap<usize, Body> = BTreeMap::new();
    for node in
        (0..tree.scene.nodes.len()).filter(|&it| tree.scene.nodes[it].role != Role::Collider)
    {
        if let Some(skeleton) = skeletons.bound_by(tree, node) {
            by_skeleton
                .entry(*originals.get(&skeleton).unwrap_or(&skeleton))
                .or_default()
                .push(node);
        }
    }
    let mut bodies: Vec<(Body, usize)> = Vec::new();
    for (skeleton, meshes) in by_skeleton {
        bodies.extend(split(tree, meshes, &counterparts).into_iter().map(|body| (body, skeleton)));
    }
    bodies.sort();
    let (mut bodies, worn): (Vec<Body>, Vec<usize>) = bodies.into_iter().unzip();
    for body in &mut bodies {
        let size = |node| tree.primitives(node).iter().map(|it| it.indices.len()).sum::<usize>();
        body.sort_by_key(|&node| std::cmp::Reverse(size(node)));
    }
    let names = name(tree, &skeletons, &bodies);
    let all = names.into_iter().zip(bodies).zip(worn);
    all.map(|((name, meshes), skeleton)| Character { name, meshes, skeleton }).collect()
}

/// The whole bodies among the meshes of one skeleton, if there are several, or else all as one.
fn split(tree: &Tree, meshes: Body, counterparts: &BTreeMap<usize, usize>) -> Vec<Body> {
    if meshes.len() == 1 {
        return vec![meshes];
    }
    let followed: BTreeMap<usize, BTreeSet<usize>> = (meshes.iter())
        .map(|&node| {
            (node, bones_of(tree, node).map(|it| *counterparts.get(&it).unwrap_or(&it)).collect())
        })
        .collect();
    let reach =
        |body: &[usize]| BTreeSet::from_iter(body.iter().flat_map(|it| &followed[it])).len();
    let least = reach(&meshes) as f32 * WHOLE;

    let shared: BTreeSet<usize> = common_ancestors(tree, &meshes).into_iter().collect();
    let branch = |node| tree.lineage(node).take_while(|it| !shared.contains(it)).last();
    // The simpler levels of detail of a body are no other bodies.
    let is_near = |&node: &usize| !matches!(tree.scene.nodes[node].role, Role::Lod(1..));
    let near: Body = meshes.iter().copied().filter(is_near).collect();
    let groupings = [
        group(&near, branch),
        group(&near, |node| names::family(subject(tree, node))),
        group(&near, |node| subject(tree, node)),
    ];
    let wholes = groupings.into_iter().map(|mut bodies| {
        bodies.retain(|body| reach(body) as f32 >= least);
        bodies
    });
    // The finest grouping wins, and of equals the first, whose bodies have all their parts.
    let mut bodies = wholes.rev().max_by_key(Vec::len).unwrap_or_default();
    let height =
        |body: &Body| tree.bounds(body.iter().copied()).map_or(0.0, |(min, max)| max.y - min.y);
    let is_pack = match &bodies[..] {
        [] | [_] => false,
        [one, other] => {
            let (one, other) = (height(one), height(other));
            one.min(other) >= one.max(other) * PEER
        }
        _ => true,
    };
    if !is_pack {
        return vec![meshes];
    }
    // `Knight_Hair` and `Knight_LOD1` go with `Knight`.
    let placed: BTreeSet<usize> = bodies.iter().flatten().copied().collect();
    for &node in meshes.iter().filter(|node| !placed.contains(node)) {
        let name = subject(tree, node);
        let claim = |body: &Body| {
            let owners = body.iter().map(|&it| subject(tree, it));
            owners.filter(|&it| name == it || names::is_of(name, it)).map(str::len).max()
        };
        let owner = bodies.iter_mut().filter(|it| claim(it).is_some()).max_by_key(|it| claim(it));
        owner.into_iter().for_each(|body| body.push(node));
    }
    bodies
}

fn group<Key: Ord>(meshes: &[usize], key: impl Fn(usize) -> Key) -> Vec<Body> {
    let mut groups: BTreeMap<Key, Body> = BTreeMap::new();
    meshes.iter().for_each(|&node| groups.entry(key(node)).or_default().push(node));
    groups.into_values().collect()
}

/// The bones that some vertex of a skinned node follows most.
fn bones_of<'a>(tree: &Tree<'a>, node: usize) -> impl Iterator<Item = usize> + use<'a> {
    let scene = tree.scene;
    let joints = scene.nodes[node].skin.map_or(&[][..], |skin| &scene.skins[skin].joints);
    let mut is_followed = vec![false; joints.len()];
    for influences in tree.primitives(node).iter().flat_map(|it| &it.influences) {
        is_followed[usize::from(influences.joints[0])] = true;
    }
    joints.iter().zip(is_followed).filter(|it| it.1).map(|it| *it.0)
}

/// The nodes that are at or above all of `nodes`, from the lowest.
pub(super) fn common_ancestors(tree: &Tree, nodes: &[usize]) -> Vec<usize> {
    let mut common: Vec<usize> =
        nodes.first().into_iter().flat_map(|&it| tree.lineage(it)).collect();
    for &node in nodes {
        let met = tree.lineage(node).find_map(|it| common.iter().position(|&other| other == it));
        common.drain(..met.unwrap_or(common.len()));
    }
    common
}

/// Names every body in the first way that tells them all apart.
fn name(tree: &Tree, skeletons: &Skeletons, bodies: &[Body]) -> Vec<String> {
    let is_telling = |name: &&str| words(name).iter().any(|word| !GENERIC.contains(&word.as_str()));
    let holders = |parts: Vec<Body>| -> Vec<Option<&str>> {
        let mut users: BTreeMap<usize, usize> = BTreeMap::new();
        for nodes in &parts {
            let above: BTreeSet<usize> =
                nodes.iter().flat_map(|&node| tree.lineage(node)).collect();
            above.into_iter().for_each(|node| *users.entry(node).or_default() += 1);
        }
        let highest = |nodes: &Body| {
            let own = common_ancestors(tree, nodes).into_iter().rev().filter(|it| users[it] == 1);
            let own = own.filter(|&node| !tree.scene.nodes[node].is_bone);
            own.map(|node| subject(tree, node)).find(is_telling)
        };
        parts.iter().map(highest).collect()
    };
    let tops = |body: &Body| {
        skeletons.bound_by(tree, body[0]).map_or(Vec::new(), |it| skeletons.all[it].tops.clone())
    };
    let family = |body: &Body| {
        let mut families =
            std::iter::successors(Some(subject(tree, body[0])), |&it| names::family(it));
        let is_in = |node, family| {
            subject(tree, node) == family || names::is_of(subject(tree, node), family)
        };
        families.find(|&family| body.iter().all(|&node| is_in(node, family))).filter(is_telling)
    };
    let ways = [
        holders(bodies.to_vec()),
        holders(bodies.iter().map(tops).collect()),
        bodies.iter().map(family).collect(),
    ];
    let ways: Vec<Vec<&str>> =
        ways.into_iter().filter_map(|way| way.into_iter().collect()).collect();
    // `Knight` and `Mage` are better than `Body` and `Body.001`, which are better than nothing.
    let distinct = |by: fn(&str) -> &str| {
        ways.iter().find(|way| BTreeSet::from_iter(way.iter().map(|it| by(it))).len() == way.len())
    };
    let largest: Vec<&str> = bodies.iter().map(|body| subject(tree, body[0])).collect();
    let chosen = distinct(names::stem).or_else(|| distinct(|name| name)).unwrap_or(&largest);

    let mut counts: BTreeMap<String, usize> = BTreeMap::new();
    let numbered = chosen.iter().map(|&name| {
        // A `#` would end the pick.
        let name = if name.is_empty() { "Character".to_owned() } else { name.replace('#', "_") };
        let count = counts.entry(name.clone()).or_default();
        *count += 1;
        if *count == 1 { name } else { format!("{name}~{count}") }
    });
    numbered.collect()
}

fn subject<'a>(tree: &Tree<'a>, node: usize) -> &'a str {
    names::subject(names::label(tree.scene, &tree.scene.nodes[node]))
}
