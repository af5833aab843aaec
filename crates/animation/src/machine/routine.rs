//! A state or a clip, as a layer plays it: clips on one shared phase, and how they are mixed.
//!
//! A phase counts passes. It is never wrapped, so what lies between two phases is never in doubt.

use std::ops::Range;
use std::rc::Rc;

use trefoil_core::prelude::*;
use trefoil_rig::Rig;

use super::clips::{Cut, Root};
use super::field::Place;
use super::markers::Markers;
use crate::animator::{USUAL_FADE, within};
use crate::motion::{Travel, footfall};
use crate::rigged::Take;
use crate::{Sample, Track};

pub(super) const MAX_PARTS: usize = 32;
/// How far from zero a blend's points and fields count.
const MAX_COORDINATE: f32 = 1.0e6;

/// The weight of each part of a routine. They sum to one.
pub(crate) type Shares = [f32; MAX_PARTS];

#[derive(Default)]
pub(crate) struct Routine {
    pub name: String,
    pub parts: Vec<Part>,
    /// The fields that choose among the parts.
    pub(super) axes: [Option<Place>; 2],
    pub smoothing: f32,
    pub speed: f32,
    pub is_looping: bool,
    pub next: String,
    pub fade: f32,
    pub holds: bool,
    pub markers: Markers,
}

/// One clip of a routine.
#[derive(Clone)]
pub(crate) struct Part {
    take: Rc<Take>,
    track: Rc<Track>,
    span: Range<f32>,
    /// Where it plays alone.
    point: Vec2,
    /// The share of the span that it is at when the phase is zero.
    origin: f64,
    /// How many passes of the routine it lasts; negative if it is reversed.
    passes: f64,
    /// How many times a second it goes through its span; zero for a pose.
    rate: f64,
    /// Whether it has been shifted to be in step, so that it wraps round within a pass.
    is_aligned: bool,
    /// Whether its travel moves the entity.
    pub is_moving: bool,
    /// Each with its share of the span.
    markers: Vec<(String, f64)>,
}

impl Routine {
    /// A clip that is played as if it were a state.
    pub(super) fn of_clip(name: &str, part: Part) -> Self {
        let (name, parts) = (name.to_owned(), vec![part]);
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

    /// Passes a second: the weighted mean of its parts' rates. Poses have none, and take no part.
    #[inline]
    pub fn rate(&self, shares: &Shares) -> f64 {
        let (mut sum, mut total) = (0.0, 0.0);
        for (part, &share) in self.parts.iter().zip(shares).filter(|it| it.0.rate > 0.0) {
            sum += f64::from(share) * part.rate * part.passes.abs();
            total += f64::from(share);
        }
        if total > 0.0 { sum / total } else { 0.0 }
    }
}

impl Part {
    pub(super) fn new(cut: &Cut, take: Rc<Take>, track: Rc<Track>) -> Self {
        let (origin, passes) = if cut.speed < 0.0 { (1.0, -1.0) } else { (0.0, 1.0) };
        let seconds = f64::from(cut.seconds());
        let end = if cut.speed == 0.0 { cut.span.start } else { cut.span.end };
        Self {
            take,
            track,
            span: cut.span.start..end,
            point: Vec2::ZERO,
            origin,
            passes,
            rate: if seconds > 0.0 { 1.0 / seconds } else { 0.0 },
            is_aligned: false,
            is_moving: cut.root == Root::Moving,
            markers: cut.markers.clone(),
        }
    }

    /// The same clip, at a point of a blend.
    pub(super) fn at(self, point: Vec2) -> Self {
        Self { point: point.map(|axis| within(axis, MAX_COORDINATE)), ..self }
    }

    /// Makes a pass one stride that begins on the left foot, if the clip has strides.
    pub(super) fn align(&mut self, rig: &Rig) {
        if let Some(fall) = footfall(rig, &self.take.clip, self.span.clone()) {
            self.origin = fall.phase.into();
            self.passes *= f64::from(fall.strides);
            self.is_aligned = true;
        }
    }

    /// How many passes it takes to come round.
    pub(super) fn period(&self) -> i64 {
        self.passes.abs() as i64
    }

    /// Each marker with its phase, from zero to the period.
    pub(super) fn markers(&self) -> impl Iterator<Item = (&str, f64)> {
        self.markers.iter().map(|(name, share)| {
            let phase = (share - self.origin) * self.passes;
            (name.as_str(), if phase < 0.0 { phase + self.passes.abs() } else { phase })
        })
    }

    /// Its part in a pose, over a tick.
    #[inline]
    pub fn sample(&self, phase: [f64; 2], is_looping: bool, weight: [f32; 2]) -> Sample {
        let is_looping = is_looping || self.is_aligned;
        let shares = phase.map(|phase| self.share(phase));
        let lap = if is_looping { shares[1].floor() } else { 0.0 };
        let (track, span) = (self.track.clone(), self.span.clone());
        Sample { track, time: shares.map(|share| self.time(share - lap)), span, is_looping, weight }
    }

    /// The travel that was taken out of it between two phases.
    #[inline]
    pub fn travel(&self, phase: [f64; 2]) -> Option<Travel> {
        let path = self.take.path.as_ref()?;
        let [mut from, to] = phase.map(|phase| self.share(phase));
        let mut travel = Travel::default();
        while from != to {
            let lap = if to > from { from.floor() } else { from.ceil() - 1.0 };
            let until = to.clamp(lap, lap + 1.0);
            travel = travel.then(path.between(self.time(from - lap), self.time(until - lap)));
            from = until;
        }
        Some(travel)
    }

    fn share(&self, phase: f64) -> f64 {
        self.origin + phase / self.passes
    }

    fn time(&self, share: f64) -> f32 {
        (f64::from(self.span.start) * (1.0 - share) + f64::from(self.span.end) * share) as f32
    }
}
