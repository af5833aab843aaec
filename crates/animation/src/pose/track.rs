//! A clip, baked for one skeleton so that sampling it is one search and one straight run.

use std::collections::BTreeSet;

use trefoil_core::glam::{Quat, Vec4};
use trefoil_rig::{Channel, Clip, Interpolation, Property};
use wide::f32x4;

use super::lanes::{Cell, ROTATION, SCALE, TRANSLATION};
use super::skeleton::{Skeleton, Stretch, reaches};
use super::timeline::{Moment, moments};

/// The most rows in a track's frames: 64 MiB. A longer clip gets fewer frames a second.
const MAX_ROWS: usize = 1 << 22;

/// A clip as whole poses on one timeline, with only the rows that change.
#[derive(Debug)]
pub struct Track {
    /// Of each frame. Two frames at one time are a step.
    times: Vec<f32>,
    /// The first frame, whole.
    still: Vec<f32x4>,
    /// Which rows of a pose the frames hold.
    moving: Vec<u32>,
    frames: Vec<f32x4>,
    /// For each group, one in the lanes that the clip has a channel for.
    pub(super) driven: Vec<f32x4>,
    /// How much farther from the origin than at rest it can take a vertex.
    pub(super) overreach: f32,
}

impl Track {
    /// Bakes one of the skeleton's own clips, or one that was retargeted to it.
    pub fn new(skeleton: &Skeleton, clip: &Clip) -> Self {
        Self::bake(skeleton, clip, None)
    }

    /// Bakes the difference between a clip and its own pose at `reference` seconds, for an additive layer.
    pub fn additive(skeleton: &Skeleton, clip: &Clip, reference: f32) -> Self {
        Self::bake(skeleton, clip, Some(reference))
    }

    /// Writes the whole pose at `time`. The first frame holds before it, and the last after it.
    #[inline]
    pub(super) fn sample(&self, time: f32, pose: &mut [f32x4]) {
        pose.copy_from_slice(&self.still);
        let next = self.times.partition_point(|&frame| frame <= time);
        let (from, to) = (next.saturating_sub(1), next.min(self.times.len() - 1));
        let span = self.times[to] - self.times[from];
        let share = f32x4::splat(if from == to { 0.0 } else { (time - self.times[from]) / span });
        let frame = |index: usize| &self.frames[index * self.moving.len()..][..self.moving.len()];
        for ((&row, &from), &to) in self.moving.iter().zip(frame(from)).zip(frame(to)) {
            pose[row as usize] = from + (to - from) * share;
        }
    }

    fn bake(skeleton: &Skeleton, clip: &Clip, reference: Option<f32>) -> Self {
        let mut curves: Vec<_> =
            clip.channels.iter().filter_map(|it| Curve::new(skeleton, it, reference)).collect();
        let mut pose = if reference.is_some() { &skeleton.neutral } else { &skeleton.rest }.clone();
        let mut driven = vec![f32x4::ZERO; skeleton.layout.groups()];
        for curve in &mut curves {
            driven[curve.cell.group].as_mut_array()[curve.cell.lane] = 1.0;
            curve.write(Moment { time: 0.0, is_stepped: true }, &mut pose);
        }
        let still = pose.clone();

        let (mut moving, fixed): (Vec<_>, Vec<_>) =
            curves.into_iter().partition(|curve| curve.channel.times.len() > 1);
        let rows = moving.iter().flat_map(|it| it.cell.row..it.cell.row + it.cell.width);
        let rows: BTreeSet<usize> = rows.collect();
        let channels: Vec<_> = moving.iter().map(|curve| curve.channel).collect();
        let moments = moments(&channels, MAX_ROWS / rows.len().max(1));
        let mut frames = Vec::with_capacity(moments.len() * rows.len());
        for &moment in &moments {
            moving.iter_mut().for_each(|curve| curve.write(moment, &mut pose));
            frames.extend(rows.iter().map(|&row| pose[row]));
        }
        Self {
            times: moments.iter().map(|moment| moment.time).collect(),
            still,
            moving: rows.iter().map(|&row| row as u32).collect(),
            frames,
            driven,
            overreach: overreach(skeleton, moving.iter().chain(&fixed)),
        }
    }
}

/// A channel while it is baked.
struct Curve<'a> {
    channel: &'a Channel,
    cell: Cell,
    /// The value that an additive track is relative to.
    reference: Option<Vec4>,
    last: Vec4,
    /// The longest translation or the greatest scale so far.
    peak: f32,
}

impl<'a> Curve<'a> {
    fn new(skeleton: &Skeleton, channel: &'a Channel, reference: Option<f32>) -> Option<Self> {
        let (layout, node) = (skeleton.layout, channel.node as usize);
        let cell = match channel.property {
            Property::Translation => layout.node(node, TRANSLATION),
            Property::Rotation => layout.node(node, ROTATION),
            Property::Scale => layout.node(node, SCALE),
            Property::Morph(target) => {
                let morphs = skeleton.rig().morphs.iter().enumerate();
                layout.morph(morphs.filter(|it| it.1.node == channel.node).nth(target as usize)?.0)
            }
        };
        let reference = reference.map(|time| channel.sample(time));
        Some(Self { channel, cell, reference, last: Vec4::ZERO, peak: 0.0 })
    }

    fn write(&mut self, moment: Moment, pose: &mut [f32x4]) {
        let is_early = !moment.is_stepped && self.channel.interpolation == Interpolation::Step;
        let time = if is_early { moment.time.next_down() } else { moment.time };
        let mut value = self.channel.sample(time);
        if let Some(reference) = self.reference {
            value = match self.channel.property {
                Property::Rotation => {
                    (Quat::from_vec4(reference).conjugate() * Quat::from_vec4(value)).into()
                }
                Property::Scale => {
                    (value / reference).map(|it| if it.is_finite() { it } else { 1.0 })
                }
                _ => value - reference,
            };
        }
        match self.channel.property {
            // Frames are mixed number by number, which must take the shorter arc.
            Property::Rotation if value.dot(self.last) < 0.0 => value = -value,
            Property::Translation => self.peak = self.peak.max(value.truncate().length()),
            Property::Scale => self.peak = self.peak.max(value.truncate().abs().max_element()),
            _ => {}
        }
        self.last = value;
        self.cell.set(pose, value);
    }
}

fn overreach<'a>(skeleton: &Skeleton, curves: impl Iterator<Item = &'a Curve<'a>>) -> f32 {
    let mut stretches = Stretch::at_rest(skeleton.rig());
    for curve in curves {
        let stretch = &mut stretches[curve.channel.node as usize];
        match (curve.channel.property, curve.reference.is_some()) {
            (Property::Translation, false) => stretch.offset = stretch.offset.max(curve.peak),
            (Property::Translation, true) => stretch.offset += curve.peak,
            (Property::Scale, false) => stretch.scale = stretch.scale.max(curve.peak),
            (Property::Scale, true) => stretch.scale *= curve.peak.max(1.0),
            _ => {}
        }
    }
    let moved = reaches(skeleton.rig(), &stretches);
    moved.iter().zip(&skeleton.reaches).map(|(moved, rest)| moved - rest).fold(0.0, f32::max)
}
