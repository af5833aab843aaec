//! Finds the entities that a command names.

use std::collections::HashMap;

use trefoil_core::Diagnostic;

use crate::code;
use crate::model::Scene;
use crate::problem::suggest;

pub(crate) fn missing(scene: &Scene, id: &str) -> Diagnostic {
    let remedy = if owner(scene, &positions(scene), id).is_some() {
        "It belongs to a prefab: edit the prefab, or change only its components.".to_owned()
    } else {
        let ids = scene.entities.iter().map(|entity| entity.id.as_str());
        suggest(id, ids, "Give the id (not the name) of an entity in this file.")
    };
    Diagnostic::error(code::MISSING_ENTITY, format!("The file has no entity {id:?}."), remedy)
}

pub(crate) fn position(scene: &Scene, id: &str) -> Result<usize, Diagnostic> {
    scene.entities.iter().rposition(|entity| entity.id == id).ok_or_else(|| missing(scene, id))
}

/// As with [`position`], the last entity that has an id wins: that is the one reported as a
/// duplicate.
pub(crate) fn positions(scene: &Scene) -> HashMap<&str, usize> {
    scene.entities.iter().map(|entity| entity.id.as_str()).zip(0..).collect()
}

/// The entry of the file that `id` names, and the rest of `id` if it names an instance's child.
pub(crate) fn owner<'a>(
    scene: &Scene,
    by_id: &HashMap<&str, usize>,
    id: &'a str,
) -> Option<(usize, Option<&'a str>)> {
    let own = by_id.get(id).map(|&index| (index, None));
    own.or_else(|| {
        id.rmatch_indices('/').find_map(|(slash, _)| {
            let index = *by_id.get(&id[..slash])?;
            scene.entities[index].prefab.is_some().then_some((index, Some(&id[slash + 1..])))
        })
    })
}

/// The positions of an entity and its descendants, ascending.
pub(crate) fn subtree(scene: &Scene, id: &str) -> Result<Vec<usize>, Diagnostic> {
    let top = position(scene, id)?;
    let is_below = |parent: &str| {
        parent.strip_prefix(id).is_some_and(|it| it.is_empty() || it.starts_with('/'))
    };
    if !scene.entities.iter().any(|entity| entity.parent.as_deref().is_some_and(is_below)) {
        return Ok(vec![top]);
    }
    let by_id = positions(scene);
    let mut children = vec![Vec::new(); scene.entities.len()];
    for (index, entity) in scene.entities.iter().enumerate() {
        // Leaving the top out of its parent's list keeps a parent cycle from being followed round.
        if index != top
            && let Some((parent, _)) =
                entity.parent.as_ref().and_then(|id| owner(scene, &by_id, id))
        {
            children[parent].push(index);
        }
    }
    let (mut found, mut pending) = (Vec::new(), vec![top]);
    while let Some(index) = pending.pop() {
        found.push(index);
        pending.append(&mut children[index]);
    }
    found.sort_unstable();
    Ok(found)
}
