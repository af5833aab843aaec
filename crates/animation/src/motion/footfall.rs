//! Finds the rhythm of a gait, so that clips can be mixed with their feet in step.

use std::f32::consts::TAU;
use std::ops::Range;

use trefoil_core::glam::Vec2;
use trefoil_rig::{Bone, Clip, Rig};

use super::tracing::Tracer;

const SAMPLES: u32 = 64;
const MAX_STRIDES: u32 = 6;
/// Feet whose heights differ by less than this share of the figure's are standing.
const LEAST_LIFT: f32 = 0.004;

/// When a gait's feet fall.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Footfall {
    /// The first moment at which the left foot is mid-stance, as a share of the span.
    pub phase: f32,
    /// How often that happens in the span.
    pub strides: u32,
}

/// For a looping `span` of a clip, in seconds. `None` if the rig is no humanoid or does not step.
///
/// It is the strongest wave in the difference of the feet's heights, so the direction of travel
/// does not matter, and neither does a single odd key.
pub fn footfall(rig: &Rig, clip: &Clip, span: Range<f32>) -> Option<Footfall> {
    let humanoid = rig.humanoid.as_ref()?;
    let (left, right) =
        humanoid.bones.get(&Bone::LeftFoot).zip(humanoid.bones.get(&Bone::RightFoot))?;
    let tracer = Tracer::new(rig, clip);
    let mut waves = [Vec2::ZERO; MAX_STRIDES as usize];
    for sample in 0..SAMPLES {
        let share = sample as f32 / SAMPLES as f32;
        let time = span.start + (span.end - span.start) * share;
        let height = |foot: &u32| tracer.placed(Some(*foot), time).w_axis.y;
        let lift = (height(right) - height(left)) * 2.0 / SAMPLES as f32;
        for (strides, wave) in (1..=MAX_STRIDES).zip(&mut waves) {
            *wave += Vec2::from_angle(TAU * share * strides as f32) * lift;
        }
    }
    let strongest = (1..).zip(waves).max_by(|a, b| a.1.length().total_cmp(&b.1.length()));
    let (strides, wave) = strongest.filter(|it| it.1.length() > LEAST_LIFT * humanoid.height)?;
    let turns = libm::atan2f(wave.y, wave.x) / TAU;
    Some(Footfall { phase: (turns - turns.floor()) / strides as f32, strides })
}
