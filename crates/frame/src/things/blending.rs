//! Puts what is see-through in order, from back to front.
//!
//! A faded figure is drawn twice in the same draw: first for its depth alone, and then in colour,
//! which only its nearest surface passes. So it shows no insides, its parts do not darken where
//! they overlap, and it needs no draw of its own.

use std::cmp::Ordering;

use crate::batches::Batches;
use crate::frame::SKINNED;
use crate::meshes::{DEPTH_ONLY, Run};

/// One run of a thing that is seen.
#[derive(Clone, Copy)]
pub(super) struct Part {
    /// Along the view, which suits an orthographic one too. The parts of a figure share it.
    pub depth: f32,
    pub figure: u32,
    /// As in a [`Cluster`](crate::Cluster).
    pub pose: u32,
    pub run: Run,
}

#[derive(Default)]
pub(super) struct Blending {
    /// Runs whose own materials are blended.
    pub glass: Vec<Part>,
    /// Solid runs of things whose opacity is below one, as [`Run::faded`] gives them.
    pub faded: Vec<Part>,
}

impl Blending {
    /// Adds all that was gathered to `batches`, and forgets it.
    pub fn flush(&mut self, batches: &mut Batches) {
        self.glass.sort_unstable_by(farthest_first);
        for part in self.glass.drain(..) {
            batches.add(&part.run, part.pose);
        }
        self.faded.sort_unstable_by(farthest_first);
        for figure in self.faded.chunk_by(|one, next| one.figure == next.figure) {
            add_figure(figure, batches);
        }
        self.faded.clear();
    }
}

fn farthest_first(one: &Part, other: &Part) -> Ordering {
    let place = |part: &Part| (part.figure, part.run.first_triangle);
    other.depth.total_cmp(&one.depth).then(place(one).cmp(&place(other)))
}

fn add_figure(parts: &[Part], batches: &mut Batches) {
    // Batches are drawn in the order of their numbers, but rigged ones first and cut-outs last. The
    // first that the figure uses lays down the depth of all its parts but the cut-outs, whose holes
    // need their own textures. A rigged batch can draw a still part, though not the other way round.
    let whole = parts.iter().filter(|part| !part.run.cut_out.get());
    let first = whole.map(|part| (part.pose & SKINNED == 0, part.run.batch)).min();
    let first = first.map(|(_, batch)| batch);
    for Part { pose, run, .. } in parts {
        let mask = Run { first_triangle: run.first_triangle | DEPTH_ONLY, ..*run };
        batches.add(&mask, *pose);
        if let Some(batch) = first.filter(|&first| first != run.batch && !run.cut_out.get()) {
            batches.add(&Run { batch, ..mask }, *pose);
        }
    }
    for Part { pose, run, .. } in parts {
        batches.add(run, *pose);
    }
}
