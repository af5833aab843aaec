//! The markers of a routine, on its phase.
//!
//! The clips of a blend each have their own "step", at much the same phase. Those become one marker
//! that lies between them, so no change of weights can make it sound twice or be skipped.

use super::Part;

/// Markers of one name in two clips are the same if they lie within this share of a pass.
const LIKENESS: f64 = 0.25;
/// How many one layer sends in a tick at most.
const MAX_SENT: usize = 1024;

/// In the order of their phases.
#[derive(Default)]
pub(crate) struct Markers(Vec<Marker>);

struct Marker {
    name: String,
    /// From zero to one.
    phase: f64,
    owners: Vec<Owner>,
}

/// A part that has a marker, in one of every `period` passes.
struct Owner {
    part: usize,
    phase: f64,
    period: i64,
}

impl Markers {
    /// Those of the parts that are not idles, and of those that are.
    pub(super) fn of(parts: &[Part]) -> [Self; 2] {
        let parts = || parts.iter().enumerate();
        [false, true].map(|is_idle| Self::merge(parts().filter(|it| it.1.is_idle == is_idle)))
    }

    fn merge<'a>(parts: impl Iterator<Item = (usize, &'a Part)>) -> Self {
        let mut markers: Vec<Marker> = Vec::new();
        for (index, part) in parts {
            for (name, phase) in part.markers() {
                let owner = Owner { part: index, phase, period: part.period() };
                let alike = markers.iter_mut().filter(|it| it.name == name && it.admits(&owner));
                match alike.min_by(|a, b| a.gap(phase).abs().total_cmp(&b.gap(phase).abs())) {
                    Some(marker) => {
                        let gap = marker.gap(phase) / (marker.owners.len() + 1) as f64;
                        marker.phase = within_a_pass(marker.phase + gap);
                        marker.owners.push(owner);
                    }
                    None => {
                        let (name, phase) = (name.to_owned(), within_a_pass(phase));
                        markers.push(Marker { name, phase, owners: vec![owner] });
                    }
                }
            }
        }
        markers.sort_by(|a, b| a.phase.total_cmp(&b.phase));
        Self(markers)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The markers of the part `leader` after `from` and up to `to`, in the order of meeting them.
    /// A routine that `is_fresh` also meets those that it starts on.
    pub fn passed(
        &self,
        [from, to]: [f64; 2],
        leader: usize,
        is_looping: bool,
        is_fresh: bool,
    ) -> impl Iterator<Item = &str> {
        let is_forward = to >= from;
        let (low, high) = if is_forward { (from, to) } else { (to, from) };
        let (first, last) = if is_looping { (low.ceil() as i64 - 1, high as i64) } else { (0, 0) };
        let count = self.0.len() as i64;
        let (first, end) = (first * count, (last + 1) * count);
        let met = (first..end).filter_map(move |nth| {
            let nth = if is_forward { nth } else { first + end - 1 - nth };
            let (pass, marker) = (nth.div_euclid(count), &self.0[nth.rem_euclid(count) as usize]);
            let at = pass as f64 + marker.phase;
            let is_met = (low..=high).contains(&at) && (at != from || (is_fresh && pass == 0));
            let is_sent = |it: &Owner| it.part == leader && marker.is_in_pass(it, pass);
            (is_met && marker.owners.iter().any(is_sent)).then_some(marker.name.as_str())
        });
        met.take(MAX_SENT)
    }
}

impl Marker {
    /// The shortest way to `phase` in any pass.
    fn gap(&self, phase: f64) -> f64 {
        phase - self.phase - (phase - self.phase).round()
    }

    /// Two markers of one clip stay two, unless they belong to different strides of it.
    fn admits(&self, new: &Owner) -> bool {
        let pass = (new.phase - self.phase).round() as i64;
        let is_taken = |it: &Owner| it.part == new.part && self.is_in_pass(it, pass);
        self.gap(new.phase).abs() <= LIKENESS && !self.owners.iter().any(is_taken)
    }

    fn is_in_pass(&self, owner: &Owner, pass: i64) -> bool {
        (pass - (owner.phase - self.phase).round() as i64) % owner.period == 0
    }
}

/// The end of a clip stays its end, and is not the next pass's beginning.
fn within_a_pass(phase: f64) -> f64 {
    if phase == 1.0 { phase } else { phase - phase.floor() }
}
