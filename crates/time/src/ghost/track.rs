//! A track: poses at a low, steady rate, and nothing else, so it means the same to any scripts.
//!
//! Poses are whole numbers and count from the level's first origin. A track is therefore as precise
//! 100 km out as at the start, and its text gives back exactly the same one.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use serde::{Deserialize, Serialize};
use trefoil_core::glam::{DVec3, IVec3, IVec4, Vec4};
use trefoil_core::prelude::*;
use trefoil_core::{TICK_RATE, content_hash};

/// Half an hour at ten a second. So many always fit in a text field.
const MAX_SAMPLES: usize = 18_000;
/// The steps in a metre, and in a scale of 1.
const STEPS: f64 = 1024.0;
/// The steps in each number of a quaternion.
const TURN_STEPS: f32 = 4096.0;
/// Starts the text of a track, and names its format.
const PREFIX: &str = "ghost1.";

/// A position, a rotation and a scale.
pub(super) type Sample = [i32; 10];
const POSITION: usize = 0;
const ROTATION: usize = 3;
const SCALE: usize = 7;

pub(super) fn sample(pose: &Transform, origin: IVec3) -> Sample {
    let steps = |vector: DVec3| (vector * STEPS).round().as_ivec3();
    let mut sample = Sample::default();
    steps(pose.position.as_dvec3() + origin.as_dvec3()).write_to_slice(&mut sample[POSITION..]);
    (Vec4::from(pose.rotation) * TURN_STEPS)
        .round()
        .as_ivec4()
        .write_to_slice(&mut sample[ROTATION..]);
    steps(pose.scale.as_dvec3()).write_to_slice(&mut sample[SCALE..]);
    sample
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Track {
    /// The ticks between samples. The last is at the end of the track, and so may come sooner.
    interval: u32,
    ticks: u32,
    samples: Vec<Sample>,
}

impl Track {
    pub fn new(interval: u32) -> Self {
        Self { interval, ticks: 0, samples: Vec::new() }
    }

    pub fn ticks(&self) -> u32 {
        self.ticks
    }

    /// Makes the track a tick longer, or says that it is full.
    pub fn extend(&mut self, sample: Sample) -> bool {
        if !self.ticks.is_multiple_of(self.interval) {
            self.samples.pop();
        } else if self.samples.len() == MAX_SAMPLES {
            return false;
        }
        self.ticks += u32::from(!self.samples.is_empty());
        self.samples.push(sample);
        true
    }

    /// The pose at a time from 0 to [`Track::ticks`], counted from `origin`.
    pub fn pose(&self, ticks: f64, origin: IVec3) -> Option<Transform> {
        let interval = f64::from(self.interval);
        let index = (ticks / interval) as usize;
        let before = self.samples.get(index)?;
        let after = self.samples.get(index + 1).unwrap_or(before);
        let start = index as f64 * interval;
        let share = (ticks - start) / (f64::from(self.ticks) - start).clamp(1.0, interval);

        let vector = |part: usize| {
            let [from, to] = [before, after].map(|it| IVec3::from_slice(&it[part..]).as_dvec3());
            (from + (to - from) * share) / STEPS
        };
        let [from, to] = [before, after].map(|it| IVec4::from_slice(&it[ROTATION..]).as_vec4());
        let turned = from.lerp(if from.dot(to) < 0.0 { -to } else { to }, share as f32);
        Some(Transform {
            position: (vector(POSITION) - origin.as_dvec3()).as_vec3(),
            rotation: Quat::from_vec4(turned.try_normalize().unwrap_or(Vec4::W)),
            scale: vector(SCALE).as_vec3(),
        })
    }

    pub fn is_sound(&self) -> bool {
        let is_empty = self.samples.is_empty() && self.ticks == 0;
        (1..=TICK_RATE).contains(&self.interval)
            && self.samples.len() <= MAX_SAMPLES
            && (is_empty
                || self.samples.len() as u64 == u64::from(self.ticks.div_ceil(self.interval)) + 1)
    }

    /// Each sample is written as its difference from the last, in as few bytes as that takes.
    pub fn to_text(&self) -> String {
        let mut steps = self.clone();
        for (step, last) in steps.samples.iter_mut().skip(1).zip(&self.samples) {
            combine(step, last, i32::wrapping_sub);
        }
        let mut bytes = crate::saved::save(&steps);
        bytes.extend(content_hash(&bytes).to_le_bytes());
        format!("{PREFIX}{}", URL_SAFE_NO_PAD.encode(bytes))
    }

    pub fn from_text(text: &str) -> Option<Self> {
        let bytes = URL_SAFE_NO_PAD.decode(text.strip_prefix(PREFIX)?).ok()?;
        let (bytes, check) = bytes.split_last_chunk()?;
        if content_hash(bytes) != u64::from_le_bytes(*check) {
            return None;
        }
        let mut track = postcard::from_bytes(bytes).ok().filter(Self::is_sound)?;
        let mut last = Sample::default();
        for sample in &mut track.samples {
            combine(sample, &last, i32::wrapping_add);
            last = *sample;
        }
        Some(track)
    }
}

fn combine(sample: &mut Sample, other: &Sample, operation: fn(i32, i32) -> i32) {
    for (number, &other) in sample.iter_mut().zip(other) {
        *number = operation(*number, other);
    }
}
