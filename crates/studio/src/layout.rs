//! Places the boxes of a graph. State machines are full of cycles, so those that are joined stand
//! in a ring, where a straight arrow between two passes behind no third.

use std::collections::BTreeMap;
use std::f32::consts::{PI, TAU};

use crate::{Edge, End, Node};

/// The top left corners of nodes, by their ids.
pub type Places = BTreeMap<String, [f32; 2]>;

/// The room that a box takes, with a gap. The page draws boxes of 132 by 44.
const CELL: [f32; 2] = [160.0, 72.0];
/// How many boxes that are in no ring stand side by side.
const COLUMNS: usize = 3;

pub(crate) fn lay_out(nodes: &mut [Node], edges: &[Edge], placed: &Places) {
    let mut places = Vec::from_iter(nodes.iter().map(|node| placed.get(&node.id).copied()));
    if places.iter().all(Option::is_none) {
        let order = walk(nodes, edges);
        let count = order.len() as f32;
        let radii = [(45.0 * count).max(125.0), (28.0 * count).max(80.0)];
        for (step, node) in order.into_iter().enumerate() {
            let angle = PI + TAU * step as f32 / count;
            places[node] = Some([angle.cos() * radii[0], angle.sin() * radii[1]].map(f32::round));
        }
    }
    // The rest go below, so that none moves when another comes, and none stands on an arrow.
    let along = |axis: usize| places.iter().flatten().map(move |place| place[axis]);
    let corner = [0, 1].map(|axis| along(axis).reduce(f32::min).unwrap_or(0.0));
    let below = along(1).reduce(f32::max).map_or(0.0, |bottom| bottom + CELL[1]);
    let mut cells = (0..).map(|at: usize| {
        [corner[0] + CELL[0] * (at % COLUMNS) as f32, below + CELL[1] * (at / COLUMNS) as f32]
    });
    if places[0].is_none() && places.iter().any(Option::is_some) {
        let is_near =
            |it: &[f32; 2]| (0..2).all(|axis| (it[axis] - corner[axis]).abs() < CELL[axis]);
        let is_taken = places.iter().flatten().any(is_near);
        places[0] = Some([corner[0], corner[1] - if is_taken { CELL[1] * 1.25 } else { 0.0 }]);
    }
    for (node, place) in nodes.iter_mut().zip(places) {
        node.place = place.or_else(|| cells.next()).unwrap_or_default();
    }
}

/// The nodes that have arrows, from the start on, each after one that leads to it where it can be.
fn walk(nodes: &[Node], edges: &[Edge]) -> Vec<usize> {
    let is_joined = |node: usize| edges.iter().any(|edge| edge.from == node || edge.to == node);
    let roots = (0..nodes.len()).filter(|&it| nodes[it].is_start || is_joined(it));
    let mut waiting = Vec::from_iter(roots.rev());
    waiting.sort_by_key(|&node| (nodes[node].is_start, nodes[node].name != End::Any));
    let mut order = Vec::new();
    while let Some(node) = waiting.pop() {
        if !order.contains(&node) {
            order.push(node);
            waiting.extend(edges.iter().rev().filter(|it| it.from == node).map(|it| it.to));
        }
    }
    order
}
