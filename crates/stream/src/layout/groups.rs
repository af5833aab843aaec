//! Decides which entities of a zone stay resident, and which of the rest must come and go together.
//! No entity is ever loaded without its parent, or without one that its file has it refer to.

use trefoil_core::Blueprint;
use trefoil_core::prelude::*;

use super::Group;
use super::measure::{Measure, Tree, bounded};
use crate::{cost, references};

/// An entity with nothing but these only keeps others in order.
const OF_A_FOLDER: [&str; 3] = ["Transform", "Tags", "Appearance"];

/// A group, with what it takes to put it in a part.
pub(super) struct Sorted {
    pub group: Group,
    pub measure: Measure,
    /// Whether it comes and goes by where it is, since it moves by itself and nothing stands on it.
    pub is_loose: bool,
}

/// The groups of a zone, and its resident entities. `widest` is given if they go into cells.
pub(super) fn sort(
    world: &mut World,
    mut blueprints: Vec<Blueprint>,
    tree: &Tree,
    widest: Option<f32>,
) -> (Vec<Sorted>, Vec<Blueprint>) {
    let measured = blueprints.iter().zip(&tree.poses);
    let own = Vec::from_iter(measured.map(|(it, pose)| Measure::of(world, it, pose)));
    let mut whole = own.clone();
    for parent in tree.below(&tree.roots).into_iter().rev() {
        for &child in &tree.children[parent] {
            whole[parent] = whole[parent].and(whole[child]);
        }
    }
    let stays = |it: &Measure| {
        it.is_pinned || widest.is_some_and(|widest| it.is_essential || it.width() > widest)
    };

    // A folder whose content cannot go as one stays, and each of its children is judged alone.
    let (mut tops, mut pending) = (Vec::new(), Vec::from_iter(tree.roots.iter().rev().copied()));
    while let Some(top) = pending.pop() {
        let is_folder = blueprints[top].components.keys().all(|it| OF_A_FOLDER.contains(&&**it));
        let all = &whole[top];
        match is_folder && (stays(all) || all.moves || all.cost > cost::TICK_BUDGET) {
            true => pending.extend(tree.children[top].iter().rev()),
            false => tops.push(top),
        }
    }

    let links = links(world, &mut blueprints, tree, &tops);
    let is_idle = |it: &Measure| widest.is_some() && !it.is_substantial;
    let stayers =
        (0..tops.len()).filter(|&it| stays(&whole[tops[it]]) || is_idle(&whole[tops[it]]));
    let mut is_taken = vec![false; tops.len()];
    flood(stayers.collect(), &links, &mut is_taken);

    let mut both_ways = links.clone();
    for (from, targets) in links.iter().enumerate() {
        targets.iter().for_each(|&to| both_ways[to].push(from));
    }
    let (mut groups, mut is_resident) = (Vec::new(), vec![true; blueprints.len()]);
    for first in 0..tops.len() {
        let linked = flood(vec![first], &both_ways, &mut is_taken);
        let (moving, still): (Vec<usize>, Vec<usize>) =
            linked.into_iter().map(|it| tops[it]).partition(|&it| own[it].moves);
        // A player does not wait for its ground, since it is what loads that.
        let is_loose = moving.iter().any(|&it| !whole[it].is_essential)
            && still.iter().all(|&it| !whole[it].is_solid);
        let roots = [moving, still].concat();
        let measure = roots.iter().map(|&it| whole[it]).reduce(Measure::and);
        let Some(measure) = measure.filter(|it| !stays(it)) else { continue };
        let members = tree.below(&roots);
        members.iter().for_each(|&it| is_resident[it] = false);
        let members = Vec::from_iter(members.into_iter().map(|it| &blueprints[it]));
        let json = serde_json::to_string(&members).expect("blueprints are JSON");
        let group = Group {
            id: members[0].id.clone(),
            at: bounded(tree.poses[roots[0]].position),
            cost: measure.cost.saturating_add(json.len() as u32 / cost::JSON_BYTES_PER_UNIT),
            json,
        };
        groups.push(Sorted { group, measure, is_loose });
    }
    let resident = blueprints.into_iter().zip(is_resident).filter(|it| it.1);
    (groups, resident.map(|it| it.0).collect())
}

/// For each of `tops`, the indices of those that it or a descendant refers into.
fn links(
    world: &World,
    blueprints: &mut [Blueprint],
    tree: &Tree,
    tops: &[usize],
) -> Vec<Vec<usize>> {
    let mut top_of = vec![None; blueprints.len()];
    for (index, &top) in tops.iter().enumerate() {
        tree.below(&[top]).into_iter().for_each(|member| top_of[member] = Some(index));
    }
    let mut links = vec![Vec::new(); tops.len()];
    for (blueprint, &from) in blueprints.iter_mut().zip(&top_of) {
        let Some(from) = from else { continue };
        references::rewrite(blueprint, world.registry(), &mut |value| {
            let target = value.as_str().and_then(|id| tree.by_id.get(id));
            links[from].extend(target.and_then(|&it| top_of[it]));
        });
    }
    links
}

/// Takes and gives all that can be reached from `pending`, and is not taken yet.
fn flood(mut pending: Vec<usize>, links: &[Vec<usize>], is_taken: &mut [bool]) -> Vec<usize> {
    let mut reached = Vec::new();
    while let Some(next) = pending.pop() {
        if !std::mem::replace(&mut is_taken[next], true) {
            reached.push(next);
            pending.extend(&links[next]);
        }
    }
    reached
}
