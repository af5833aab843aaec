//! A state or a clip, as a layer plays it: clips on one shared phase, and how they are mixed.
//!
//! An idle among gaits has a second phase. On theirs it would either fidget, or slow their steps
//! until the feet slide.
//!
//! A phase counts passes. It is never wrapped, so what lies between two phases is never in doubt.

use std::rc::Rc;

use trefoil_core::prelude::*;
use trefoil_rig::Rig;

use super::Part;
use super::field::Place;
use super::markers::Markers;
use crate::animator::{USUAL_FADE, within};

pub(super) const MAX_PARTS: usize = 32;
/// How far from zero a blend's points and fields count.
pub(super) const MAX_COORDINATE: f32 = 1.0e6;

/// The weight of each part of a routine. They sum to one.
pub(crate) type Shares = [f32; MAX_PARTS];

#[derive(Default)]
pub(crate) struct Routine {
    pub name: Rc<str>,
    pub parts: Vec<Part>,
    /// The fields that choose among the parts.
    pub(super) axes: [Option<Place>; 2],
    pub smoothing: f32,
    pub speed: f32,
    pub is_looping: bool,
    pub next: String,
    pub fade: f32,
    pub holds: bool,
    /// On the shared phase, and on that of the idles.
    pub markers: [Markers; 2],
}

impl Routine {
    /// A clip that is played as if it were a state.
    pub(super) fn of_clip(name: &str, part: Part) -> Self {
        let (name, parts) = (name.into(), vec![part]);
        let markers = Markers::of(&parts);
        let usual = Self { speed: 1.0, is_looping: true, fade: USUAL_FADE, ..Self::default() };
        Self { name, parts, markers, ..usual }
    }

    /// Holds the first key, and has no name: what the base shows until it is given something.
    pub(super) fn still(&self) -> Self {
        Self { parts: self.parts.clone(), is_looping: true, ..Self::default() }
    }

    /// The point that an entity's fields ask for.
    #[inline]
    pub fn wanted(&self, world: &World, id: EntityId) -> Vec2 {
        let read = |axis: &Option<Place>| axis.as_ref().and_then(|place| place.read(world, id));
        self.axes.each_ref().map(|axis| within(read(axis).unwrap_or(0.0), MAX_COORDINATE)).into()
    }

    /// Gradient bands: a part counts as much as the point is nearer to it than to the worst of its
    /// rivals. On a line, that is plain interpolation between the two neighbours.
    #[inline]
    pub fn shares(&self, point: Vec2) -> Shares {
        let (mut shares, mut total) = ([0.0; MAX_PARTS], 0.0);
        for (share, part) in shares.iter_mut().zip(&self.parts) {
            *share = 1.0;
            for rival in &self.parts {
                let apart = rival.point - part.point;
                let passed = (point - part.point).dot(apart);
                if passed > 0.0 {
                    *share = (1.0 - passed / apart.length_squared()).clamp(0.0, *share);
                }
            }
            total += *share;
        }
        if total > 0.0 {
            shares[..self.parts.len()].iter_mut().for_each(|share| *share /= total);
        } else {
            shares[0] = 1.0;
        }
        shares
    }

    /// Passes a second of the shared phase, and of the idles': the weighted mean of their parts'
    /// rates. Poses have none, and take no part. While only idles play, both are theirs.
    #[inline]
    pub fn rates(&self, shares: &Shares) -> [f64; 2] {
        let (mut sums, mut totals) = ([0.0; 2], [0.0; 2]);
        for (part, &share) in self.parts.iter().zip(shares).filter(|it| it.0.rate() > 0.0) {
            sums[usize::from(part.is_idle)] += f64::from(share) * part.rate();
            totals[usize::from(part.is_idle)] += f64::from(share);
        }
        let mean = |of: usize, or| if totals[of] > 0.0 { sums[of] / totals[of] } else { or };
        [mean(0, mean(1, 0.0)), mean(1, 0.0)]
    }
}

/// Puts the clips of a looping blend in step, and tells its idles from its gaits.
pub(super) fn synchronize(parts: &mut [Part], rig: &Rig) {
    let steps: Vec<bool> = parts.iter_mut().map(|part| part.align(rig)).collect();
    let rates: Vec<f64> = parts.iter().map(Part::rate).collect();
    for (index, part) in parts.iter_mut().enumerate() {
        // Only the feet of people can be found, and those of an idle may shuffle.
        let mut others = rates.iter().enumerate().filter(|&(other, _)| other != index);
        let is_slow_rest = part.point == Vec2::ZERO && others.all(|it| *it.1 > 2.0 * rates[index]);
        part.is_idle = is_slow_rest || (!steps[index] && steps.contains(&true));
    }
}
