//! Finds the boxes that overlap another, in a tree that is built once.

use trefoil_core::glam::Vec3;

/// Least and greatest coordinates.
pub(super) type Corners = (Vec3, Vec3);

pub(super) fn overlap(one: Corners, other: Corners) -> bool {
    one.0.cmple(other.1).all() && other.0.cmple(one.1).all()
}

pub(super) fn union(one: Corners, other: Corners) -> Corners {
    (one.0.min(other.0), one.1.max(other.1))
}

#[derive(PartialEq)]
struct Node {
    bounds: Corners,
    /// How many nodes lie below it. They follow it, so a search that misses it skips as many.
    descendants: u32,
    /// The number of its box, if it has no descendants.
    item: u32,
}

#[derive(Default, PartialEq)]
pub(super) struct Tree {
    nodes: Vec<Node>,
}

impl Tree {
    pub fn of(boxes: impl Iterator<Item = Corners>) -> Self {
        let mut tree = Self::default();
        tree.add(&mut Vec::from_iter((0..).zip(boxes)));
        tree
    }

    /// The numbers of the boxes that overlap one.
    pub fn near(&self, corners: Corners) -> impl Iterator<Item = u32> {
        let mut next = 0;
        std::iter::from_fn(move || {
            loop {
                let node = self.nodes.get(next)?;
                next += 1;
                if !overlap(node.bounds, corners) {
                    next += node.descendants as usize;
                } else if node.descendants == 0 {
                    return Some(node.item);
                }
            }
        })
    }

    fn add(&mut self, boxes: &mut [(u32, Corners)]) {
        let Some(bounds) = boxes.iter().map(|it| it.1).reduce(union) else { return };
        self.nodes.push(Node { bounds, descendants: 2 * boxes.len() as u32 - 2, item: boxes[0].0 });
        if boxes.len() > 1 {
            let axis = (bounds.1 - bounds.0).max_position();
            let middle = |(_, (min, max)): &(u32, Corners)| min[axis] + max[axis];
            boxes.sort_unstable_by(|one, other| middle(one).total_cmp(&middle(other)));
            let (low, high) = boxes.split_at_mut(boxes.len() / 2);
            self.add(low);
            self.add(high);
        }
    }
}
