//! What a pose is made of. A recipe covers one tick, so a frame can pose it at any moment of that.

use std::ops::Range;
use std::rc::Rc;

use super::{Goal, Mask, Skeleton, Track};

/// One clip's part in a pose.
#[derive(Clone, Debug)]
pub struct Sample {
    /// Baked for the recipe's skeleton; with [`Track::additive`] in an additive layer.
    pub track: Rc<Track>,
    /// The clip's time at the start of the tick and at its end, before it is fitted to `span`.
    pub time: [f32; 2],
    /// The part of the clip that plays, in seconds.
    pub span: Range<f32>,
    /// Whether a time outside the span wraps round. Otherwise it holds.
    pub is_looping: bool,
    /// At the start of the tick and at its end.
    pub weight: [f32; 2],
}

/// Samples that are mixed, and then laid over what lies below.
///
/// Where the weights of its samples sum to less than one, what lies below shows through. Below the
/// first layer lies the stored pose. A later layer also leaves alone the nodes that a clip has no
/// channel for.
#[derive(Clone, Debug, Default)]
pub struct Layer {
    /// Its part of [`Recipe::samples`]. Their weights sum to one at most.
    pub samples: Range<usize>,
    /// Which nodes it moves. The first layer ignores this.
    pub mask: Option<Rc<Mask>>,
    /// Whether it is added to what lies below. The first layer ignores this.
    pub is_additive: bool,
}

/// All that a [`Poser`](super::Poser) needs. Filling one again allocates nothing.
#[derive(Clone, Debug, Default)]
pub struct Recipe {
    /// `None` in an empty recipe.
    pub skeleton: Option<Rc<Skeleton>>,
    /// From the bottom up.
    pub layers: Vec<Layer>,
    /// Of all layers.
    pub samples: Vec<Sample>,
    /// Morphs whose weight is set over the clips', by their index in the rig.
    pub morphs: Vec<(u32, f32)>,
    /// Met in order, once the layers are mixed.
    pub goals: Vec<Goal>,
}

impl Sample {
    /// A clip that holds still at `time`.
    pub fn still(track: Rc<Track>, time: f32, weight: f32) -> Self {
        Self { track, time: [time; 2], span: time..time, is_looping: false, weight: [weight; 2] }
    }

    /// The clip's time, `alpha` of the way through the tick.
    #[inline]
    pub fn time_at(&self, alpha: f32) -> f32 {
        let (time, Range { start, end }) = (between(self.time, alpha), self.span.clone());
        if self.is_looping && end > start && !(start..=end).contains(&time) {
            time - ((time - start) / (end - start)).floor() * (end - start)
        } else {
            time.min(end).max(start)
        }
    }

    /// The weight, `alpha` of the way through the tick.
    #[inline]
    pub fn weight_at(&self, alpha: f32) -> f32 {
        between(self.weight, alpha)
    }
}

/// Exactly `to` at an `alpha` of one, which is the pose that the simulation reads.
#[inline]
fn between([from, to]: [f32; 2], alpha: f32) -> f32 {
    to - (to - from) * (1.0 - alpha)
}

impl Recipe {
    /// Starts again, for this skeleton.
    pub fn begin(&mut self, skeleton: &Rc<Skeleton>) {
        self.skeleton = Some(skeleton.clone());
        self.layers.clear();
        self.samples.clear();
        self.morphs.clear();
        self.goals.clear();
    }

    /// Adds a layer on top.
    pub fn add_layer(
        &mut self,
        mask: Option<Rc<Mask>>,
        is_additive: bool,
        samples: impl IntoIterator<Item = Sample>,
    ) {
        let start = self.samples.len();
        self.samples.extend(samples);
        self.layers.push(Layer { samples: start..self.samples.len(), mask, is_additive });
    }

    /// How far from the model's origin any vertex can be during the tick.
    pub fn reach(&self) -> f32 {
        let overreach = |layer: &Layer| {
            self.samples_of(layer).iter().map(|it| it.track.overreach).fold(0.0, f32::max)
        };
        self.skeleton.as_ref().map_or(0.0, |skeleton| skeleton.reach)
            + self.layers.iter().map(overreach).sum::<f32>()
            + self.goals.iter().map(Goal::overreach).sum::<f32>()
    }

    /// How much of a node's pose comes from no clip: one, less the weights of all clips in it.
    pub fn rest_share(&self, node: usize, alpha: f32) -> f32 {
        let lane = |groups: &[wide::f32x4]| groups[node / 4].as_array()[node % 4];
        let mut share = 1.0;
        for (index, layer) in self.layers.iter().enumerate() {
            let samples = self.samples_of(layer).iter();
            if index == 0 {
                share -= samples.map(|it| it.weight_at(alpha)).sum::<f32>();
            } else if !layer.is_additive {
                let covered: f32 =
                    samples.map(|it| it.weight_at(alpha) * lane(&it.track.driven)).sum();
                share *= 1.0 - covered * layer.mask.as_ref().map_or(1.0, |mask| lane(&mask.0));
            }
        }
        share
    }

    pub(super) fn samples_of(&self, layer: &Layer) -> &[Sample] {
        &self.samples[layer.samples.clone()]
    }
}
