//! Merges the order of a list of unique names. An order is never a conflict.

use std::collections::{HashMap, HashSet};

/// Every name of either side. What neither side has moved stays in the order of `base`, and the rest
/// goes where its side has put it. Where both have placed something, ours comes first and wins.
pub(crate) fn merged<'a>(base: &[&str], ours: &[&'a str], theirs: &[&'a str]) -> Vec<&'a str> {
    let (still_ours, still_theirs) = (unmoved(base, ours), unmoved(base, theirs));
    let is_anchor = |name: &&str| still_ours.contains(name) && still_theirs.contains(name);
    let in_theirs = HashSet::<&str>::from_iter(theirs.iter().copied());
    let ours_to_place: HashSet<&str> = (ours.iter().copied())
        .filter(|name| !still_ours.contains(name) || !in_theirs.contains(name))
        .collect();
    let mut anchors = ours.iter().copied().filter(is_anchor);
    let mut order = Vec::with_capacity(ours.len());
    for (our_gap, their_gap) in ours.split(is_anchor).zip(theirs.split(is_anchor)) {
        order.extend(our_gap.iter().filter(|&name| ours_to_place.contains(name)));
        order.extend(their_gap.iter().filter(|&name| !ours_to_place.contains(name)));
        order.extend(anchors.next());
    }
    order
}

/// The most names of `now` that are still in the order of `base`: a longest increasing subsequence.
pub(crate) fn unmoved<'a>(base: &[&str], now: &[&'a str]) -> HashSet<&'a str> {
    let ranks: HashMap<&str, usize> = base.iter().copied().zip(0..).collect();
    // For each length, the rank and position at which the best run of that length ends.
    let mut ends: Vec<(usize, usize)> = Vec::new();
    let mut previous = vec![None; now.len()];
    for (position, name) in now.iter().enumerate() {
        let Some(&rank) = ranks.get(name) else { continue };
        let length = ends.partition_point(|&(end, _)| end < rank);
        previous[position] = length.checked_sub(1).map(|shorter| ends[shorter].1);
        match ends.get_mut(length) {
            Some(end) => *end = (rank, position),
            None => ends.push((rank, position)),
        }
    }
    let last = ends.last().map(|&(_, position)| position);
    std::iter::successors(last, |&position| previous[position]).map(|it| now[it]).collect()
}
