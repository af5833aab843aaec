//! One clip of a routine: from a phase to the clip's time, its markers and its travel.

use std::ops::Range;
use std::rc::Rc;

use trefoil_core::prelude::*;
use trefoil_rig::Rig;

use super::clips::{Cut, Root};
use super::routine::MAX_COORDINATE;
use crate::animator::within;
use crate::motion::{Travel, footfall};
use crate::rigged::Take;
use crate::{Sample, Track};

#[derive(Clone)]
pub(crate) struct Part {
    take: Rc<Take>,
    track: Rc<Track>,
    span: Range<f32>,
    /// Where it plays alone.
    pub(super) point: Vec2,
    /// The share of the span that it is at when the phase is zero.
    origin: f64,
    /// How many passes of the routine it lasts; negative if it is reversed.
    passes: f64,
    /// How many times a second it goes through its span; zero for a pose.
    rate: f64,
    /// Whether it has been shifted to be in step, so that it wraps round within a pass.
    is_aligned: bool,
    /// Whether it keeps to the routine's second phase.
    pub is_idle: bool,
    /// Whether its travel moves the entity.
    pub is_moving: bool,
    /// Each with its share of the span.
    markers: Vec<(String, f64)>,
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
            is_idle: false,
            is_moving: cut.root == Root::Moving,
            markers: cut.markers.clone(),
        }
    }

    /// The same clip, at a point of a blend.
    pub(super) fn at(self, point: Vec2) -> Self {
        Self { point: point.map(|axis| within(axis, MAX_COORDINATE)), ..self }
    }

    /// Makes a pass one stride that begins on the left foot, and says whether it has strides.
    pub(super) fn align(&mut self, rig: &Rig) -> bool {
        if let Some(fall) = footfall(rig, &self.take.clip, self.span.clone()) {
            self.origin = fall.phase.into();
            self.passes *= f64::from(fall.strides);
            self.is_aligned = true;
        }
        self.is_aligned
    }

    /// Passes a second.
    #[inline]
    pub(super) fn rate(&self) -> f64 {
        self.rate * self.passes.abs()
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
        let is_looping = is_looping || self.is_aligned || self.is_idle;
        let shares = phase.map(|phase| self.share(phase));
        let lap = if is_looping { shares[1].floor() } else { 0.0 };
        let (track, span) = (self.track.clone(), self.span.clone());
        Sample { track, time: shares.map(|share| self.time(share - lap)), span, is_looping, weight }
    }

    /// The travel that was taken out of it between two phases, if any.
    #[inline]
    pub fn travel(&self, phase: [f64; 2]) -> Option<Travel> {
        let path = self.take.path.as_ref()?;
        let [mut from, to] = phase.map(|phase| self.share(phase));
        let mut travel: Option<Travel> = None;
        while from != to {
            let lap = if to > from { from.floor() } else { from.ceil() - 1.0 };
            let until = to.clamp(lap, lap + 1.0);
            let leg = path.between(self.time(from - lap), self.time(until - lap));
            travel = Some(travel.map_or(leg, |before| before.then(leg)));
            from = until;
        }
        travel
    }

    fn share(&self, phase: f64) -> f64 {
        self.origin + phase / self.passes
    }

    fn time(&self, share: f64) -> f32 {
        (f64::from(self.span.start) * (1.0 - share) + f64::from(self.span.end) * share) as f32
    }
}
