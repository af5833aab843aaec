//! One state or clip while it plays. Each pair of values is for the start of the last tick and for
//! its end, so that a frame can be drawn anywhere between.

use std::rc::Rc;

use serde::{Deserialize, Serialize};
use trefoil_core::prelude::*;

use super::root::RootMotion;
use super::{Context, What};
use crate::Sample;
use crate::animator::{MAX_SPEED, within};
use crate::machine::{Routine, Shares};

/// The most passes in one tick, which bounds the work for markers and root motion.
const MAX_STEP: f64 = 256.0;
/// Durations are rounded, so an end that is this share of a tick away has been reached.
const END_TOLERANCE: f64 = 1.0e-3;
/// A smoothed point this near its goal is there, so that the clips that it has left cost nothing.
const ARRIVED: f32 = 1.0e-3;

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Play {
    pub name: Rc<str>,
    /// What the name means to the entity's machine. After a restore it is looked up again.
    #[serde(skip)]
    pub routine: Rc<Routine>,
    pub weight: [f32; 2],
    pub phase: [f64; 2],
    /// That of the idles in its blend.
    idle_phase: [f64; 2],
    /// Where it is in its blend.
    point: [Vec2; 2],
    pub speed: f32,
    pub is_looping: bool,
    /// What a script wants to follow it, in place of the state's own choice.
    pub next: Option<String>,
    /// Whether it has yet to take its first step.
    is_fresh: bool,
    /// Whether a one-shot has finished, or a loop came round in its last step.
    pub is_at_end: bool,
    /// The transitions from any state that have held ever since a script played it.
    pub muted: Vec<u16>,
}

/// What a script can say of how something is played.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Manner {
    pub speed: Option<f32>,
    pub is_looping: Option<bool>,
    pub from: Option<f32>,
    pub next: Option<String>,
}

impl Play {
    /// It has no weight yet.
    pub fn new(routine: Rc<Routine>, manner: &Manner, cx: &Context) -> Self {
        let play = Self {
            name: routine.name.clone(),
            weight: [0.0; 2],
            phase: [0.0; 2],
            idle_phase: [0.0; 2],
            point: [routine.wanted(cx.world, cx.id); 2],
            speed: manner.speed.unwrap_or(1.0),
            is_looping: manner.is_looping.unwrap_or(routine.is_looping),
            next: manner.next.clone(),
            is_fresh: true,
            is_at_end: false,
            muted: Vec::new(),
            routine,
        };
        let phase = match manner.from.map(|from| f64::from(from) * play.rate()) {
            Some(phase) if play.is_looping => phase - phase.floor(),
            Some(phase) => phase.min(1.0),
            None => (play.pace(cx) < 0.0).into(),
        };
        Self { phase: [phase; 2], idle_phase: [phase; 2], ..play }
    }

    /// Whether it is a one-shot whose end has yet to be told.
    pub fn is_unfinished(&self) -> bool {
        !self.is_looping && !self.is_at_end
    }

    pub fn is_finished(&self) -> bool {
        !self.is_looping && self.is_at_end
    }

    /// Passes a second, at its clips' own speeds.
    pub fn rate(&self) -> f64 {
        self.routine.rates(&self.routine.shares(self.point[1]))[0]
    }

    /// Starts a tick, in which it may not move at all.
    #[inline]
    pub fn begin_tick(&mut self) {
        self.weight[0] = self.weight[1];
        self.phase[0] = self.phase[1];
        self.idle_phase[0] = self.idle_phase[1];
        self.point[0] = self.point[1];
    }

    /// Moves on, and gives the travel that it would make at full weight. Its markers are told if
    /// it is given the name of its `layer`.
    pub fn advance(&mut self, cx: &mut Context, layer: Option<&str>) -> RootMotion {
        if self.routine.parts.len() > 1 {
            self.follow_fields(cx);
        }
        let shares = self.routine.shares(self.point[1]);
        let (rates, pace, from) = (self.routine.rates(&shares), self.pace(cx), self.phase[0]);
        let [step, idle_step] = rates.map(|it| (it * pace * cx.seconds).clamp(-MAX_STEP, MAX_STEP));
        let (rate, nearly) = (rates[0], step * END_TOLERANCE);
        self.idle_phase[1] += if self.is_finished() { 0.0 } else { idle_step };
        if self.is_looping {
            self.phase[1] = from + step;
            let pass = |phase: f64| ((phase + nearly) * step.signum()).floor();
            self.is_at_end = rate == 0.0 || pass(from) != pass(self.phase[1]);
        } else if !self.is_at_end && pace != 0.0 {
            let end = f64::from(pace > 0.0);
            self.is_at_end = rate == 0.0 || (from + step + nearly - end) * pace >= 0.0;
            self.phase[1] = if self.is_at_end { end } else { from + step };
        }

        let is_fresh = std::mem::take(&mut self.is_fresh);
        let Routine { markers, parts, .. } = &*self.routine;
        if let Some(layer) = layer
            && !markers.iter().all(|markers| markers.is_empty())
        {
            let leader = strongest(&shares, parts.len());
            let is_idle = parts[leader].is_idle;
            let (phase, is_looping) = (self.phase_of(is_idle), self.is_looping || is_idle);
            markers[usize::from(is_idle)]
                .passed(phase, leader, is_looping, is_fresh)
                .for_each(|marker| cx.news.add(What::Marker, [layer, &self.name, marker]));
        }
        let mut motion = RootMotion::default();
        for (part, &share) in parts.iter().zip(&shares).filter(|it| *it.1 > 0.0) {
            if let Some(travel) = part.travel(self.phase_of(part.is_idle)) {
                motion.add(RootMotion::new(travel, part.is_moving), share);
            }
        }
        motion
    }

    /// Its clips that count, on a layer that has the weights `scale`.
    #[inline]
    pub fn samples(&self, scale: [f32; 2]) -> impl Iterator<Item = Sample> {
        let now = self.routine.shares(self.point[1]);
        let is_still = self.point[0] == self.point[1];
        let shares = [if is_still { now } else { self.routine.shares(self.point[0]) }, now];
        self.routine.parts.iter().enumerate().filter_map(move |(index, part)| {
            let weight = [0, 1].map(|end| scale[end] * self.weight[end] * shares[end][index]);
            (weight != [0.0; 2])
                .then(|| part.sample(self.phase_of(part.is_idle), self.is_looping, weight))
        })
    }

    pub fn digest(&self, digest: &mut Digest) {
        digest.text(&self.name).text(self.next.as_deref().unwrap_or_default()).float(self.speed);
        for end in 0..2 {
            digest.float(self.weight[end]).add((self.phase[end] + 0.0).to_bits());
            digest.add((self.idle_phase[end] + 0.0).to_bits());
            digest.float(self.point[end].x).float(self.point[end].y);
        }
        digest.add(self.is_looping).add(self.is_fresh).add(self.is_at_end);
        self.muted.iter().fold(digest, |digest, &index| digest.add(index));
    }

    /// Whether one that was read from a file can be played in bounded time.
    pub fn is_sound(&self) -> bool {
        self.phase.iter().chain(&self.idle_phase).all(|phase| phase.abs() < 1.0e13)
            && (self.is_looping || self.phase.iter().all(|phase| (0.0..=1.0).contains(phase)))
            && self.point.iter().all(|point| point.abs().cmplt(Vec2::splat(1.0e7)).all())
            && self.weight.iter().all(|weight| weight.is_finite())
    }

    fn phase_of(&self, is_idle: bool) -> [f64; 2] {
        if is_idle { self.idle_phase } else { self.phase }
    }

    /// How many times as fast as its clips' own speeds it goes.
    fn pace(&self, cx: &Context) -> f64 {
        let speeds = [cx.speed, self.routine.speed, self.speed];
        speeds.into_iter().map(|speed| f64::from(within(speed, MAX_SPEED as f32))).product()
    }

    fn follow_fields(&mut self, cx: &Context) {
        let wanted = self.routine.wanted(cx.world, cx.id);
        let (behind, smoothing) = (self.point[0] - wanted, self.routine.smoothing);
        self.point[1] = if smoothing > 0.0 && behind.length_squared() > ARRIVED * ARRIVED {
            wanted + behind * libm::expf(-(cx.seconds as f32) / smoothing)
        } else {
            wanted
        };
    }
}

fn strongest(shares: &Shares, count: usize) -> usize {
    (0..count).max_by(|&a, &b| shares[a].total_cmp(&shares[b])).unwrap_or(0)
}
