//! Applies a project's corrections to a map, and refuses a map that no body could have.

use std::collections::BTreeMap;

use super::skeleton::{Skeleton, greatest};
use super::{Bone, Corrections, LIMBS, Map};
use crate::Rig;

/// Corrections, with nodes for names.
pub(super) type Fixed = BTreeMap<Bone, Option<usize>>;

pub(super) fn check_names(rig: &Rig, corrections: &Corrections) -> Result<(), String> {
    let names = || rig.nodes.iter().map(|node| node.name.as_str());
    for (bone, name) in corrections {
        if let Some(name) = name.as_deref().filter(|&name| names().all(|known| known != name)) {
            let hint = trefoil_core::nearest(name, names())
                .map_or_else(String::new, |near| format!(" (the nearest is \"{near}\")"));
            return Err(format!("{bone} names \"{name}\", and no node is called that{hint}"));
        }
    }
    Ok(())
}

/// `None` if a node is not in this skeleton.
pub(super) fn resolve(skeleton: &Skeleton, corrections: &Corrections) -> Option<Fixed> {
    let node = |name: &str| {
        let named = skeleton.members.iter().filter(|&&it| skeleton.rig.nodes[it].name == name);
        greatest(named.copied(), |node| skeleton.matters(node))
    };
    let resolve = |(&bone, name): (&Bone, &Option<String>)| match name {
        Some(name) => Some((bone, Some(node(name)?))),
        None => Some((bone, None)),
    };
    corrections.iter().map(resolve).collect()
}

pub(super) fn apply(fixed: &Fixed, bones: &mut Map) {
    for (&bone, &node) in fixed {
        match node {
            Some(node) => bones.insert(bone, node),
            None => bones.remove(&bone),
        };
    }
}

pub(super) fn require(bones: &Map, required: &[Bone]) -> Result<(), String> {
    let missing = required.iter().filter(|bone| !bones.contains_key(bone));
    let missing: Vec<String> = missing.map(Bone::to_string).collect();
    if missing.is_empty() {
        return Ok(());
    }
    Err(format!("no node was found or named for {}", missing.join(", ")))
}

/// Drops each guess at an optional bone that is at odds with another bone.
pub(super) fn drop_conflicts(skeleton: &Skeleton, fixed: &Fixed, bones: &mut Map) {
    for bone in Bone::ALL.into_iter().rev() {
        let Some(&node) = bones.get(&bone) else { continue };
        let conflicts = |(&other, &at): (&Bone, &usize)| {
            let (this, that) = ((bone, node), (other, at));
            conflict(skeleton, this, that).or_else(|| conflict(skeleton, that, this)).is_some()
        };
        let is_guess = !bone.is_required() && !fixed.contains_key(&bone);
        if is_guess && bones.iter().any(conflicts) {
            bones.remove(&bone);
        }
    }
}

pub(super) fn check_chains(skeleton: &Skeleton, bones: &Map) -> Result<(), String> {
    for (&bone, &node) in bones {
        let with = |(&other, &at)| conflict(skeleton, (bone, node), (other, at));
        if let Some(cause) = bones.iter().find_map(with) {
            return Err(cause);
        }
    }
    Ok(())
}

/// Why a bone cannot be at its node, given another. The ends and the tops of limbs may hang from
/// anywhere, as they do in control rigs.
fn conflict(
    skeleton: &Skeleton,
    (bone, node): (Bone, usize),
    (other, at): (Bone, usize),
) -> Option<String> {
    if bone == other {
        return None;
    }
    let [name, other_name] = [node, at].map(|node| &skeleton.rig.nodes[node].name);
    let follows = bone.ancestors().any(|it| it == other);
    let is_joined = bone <= Bone::Head || LIMBS.iter().any(|it| it[..2] == [other, bone]);
    if node == at {
        Some(format!("\"{name}\" cannot be both {bone} and {other}"))
    } else if follows && skeleton.is_under(at, node) {
        Some(format!("{bone} (\"{name}\") is above {other} (\"{other_name}\") in the hierarchy"))
    } else if other <= Bone::Head && bone > Bone::Head && skeleton.is_under(at, node) {
        Some(format!("{bone} (\"{name}\") carries {other} (\"{other_name}\")"))
    } else if follows && is_joined && !skeleton.is_under(node, at) {
        Some(format!("{bone} (\"{name}\") does not descend from {other} (\"{other_name}\")"))
    } else {
        None
    }
}
