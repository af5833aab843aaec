//! Trails. Each keeps its entity's place at every recent tick, and a frame cuts that path at the
//! frame's own moment and at the trail's age, so that both ends glide at any frame rate.

use std::collections::{BTreeMap, VecDeque};

use trefoil_core::glam::Vec4;
use trefoil_core::prelude::*;

use super::Shot;
use super::components::{MAX_TRAIL_SECONDS, Trail};
use super::quads::{Fill, Layer, Quad, rgba};
use crate::motion::Motion;
use crate::volume::length;

/// The most entities that have a trail drawn.
const MAX_TRAILS: usize = 10_000;
/// A step of fewer metres than this has no direction worth the name.
const LEAST_STEP: f32 = 1e-4;

#[derive(Clone, Copy)]
struct Sample {
    position: Vec3,
    /// Whether ribbon runs from here to the tick before.
    joined: bool,
}

struct Ribbon {
    id: EntityId,
    trail: Trail,
    /// What it inherits; clear while it is hidden.
    tint: Vec4,
    /// One a tick, the latest first.
    samples: VecDeque<Sample>,
}

#[derive(Clone, Copy)]
struct Knot {
    position: Vec3,
    /// From 0 at the entity to 1 at the tail.
    age: f32,
}

#[derive(Default)]
pub(super) struct Trails {
    /// By slot.
    ribbons: BTreeMap<u32, Ribbon>,
    /// Scratch space: one unbroken stretch.
    knots: Vec<Knot>,
}

impl Trails {
    pub fn is_empty(&self) -> bool {
        self.ribbons.is_empty()
    }

    /// Takes in the entity that now has `slot`. A hidden one keeps its path.
    pub fn dress(&mut self, world: &mut World, slot: u32, tint: Vec4) {
        let found = world.at_slot(slot).and_then(|id| Some((id, *world.get::<Trail>(id)?)));
        let before = self.ribbons.remove(&slot);
        let Some((id, trail)) = found else { return };
        if self.ribbons.len() >= MAX_TRAILS {
            let cause =
                format!("More than {MAX_TRAILS} entities have a Trail; the rest show none.");
            return world.report(Diagnostic::warning("T0833", cause, "Give fewer entities one."));
        }
        let samples = before.filter(|it| it.id == id).map(|it| it.samples).unwrap_or_default();
        self.ribbons.insert(slot, Ribbon { id, trail, tint, samples });
    }

    pub fn shift(&mut self, offset: Vec3) {
        let samples = self.ribbons.values_mut().flat_map(|ribbon| &mut ribbon.samples);
        samples.for_each(|sample| sample.position -= offset);
    }

    /// Takes in one tick's movement.
    pub fn extend(&mut self, motion: &Motion) {
        for (&slot, ribbon) in self.ribbons.iter_mut().filter(|(_, it)| motion.knows(it.id)) {
            // Across a teleport, these two are the same.
            let [from, position] = [0.0, 1.0].map(|alpha| motion.pose(slot, alpha).position);
            let joined = ribbon.trail.emitting.get() && length(position - from) > LEAST_STEP;
            ribbon.samples.truncate(ribbon.life().ceil() as usize + 1);
            ribbon.samples.push_front(Sample { position, joined });
        }
    }

    pub fn draw(&mut self, shot: &Shot, layer: &mut Layer) {
        let knots = &mut self.knots;
        for ribbon in self.ribbons.values().filter(|ribbon| ribbon.tint.w > 0.0) {
            let (life, samples) = (ribbon.life(), &ribbon.samples);
            for (index, (newer, older)) in samples.iter().zip(samples.iter().skip(1)).enumerate() {
                // In ticks. The latest sample lies in the frame's future.
                let age = index as f32 + shot.alpha - 1.0;
                let (start, end) = (age.max(0.0), (age + 1.0).min(life));
                let knot = |at: f32| Knot {
                    position: newer.position.lerp(older.position, at - age),
                    age: at / life,
                };
                if !(newer.joined && start < end) {
                    ribbon.draw_stretch(knots, shot, layer);
                } else if knots.is_empty() {
                    knots.extend([knot(start), knot(end)]);
                } else {
                    knots.push(knot(end));
                }
            }
            ribbon.draw_stretch(knots, shot, layer);
        }
    }
}

impl Ribbon {
    /// In ticks.
    fn life(&self) -> f32 {
        self.trail.seconds.clamp(0.0, MAX_TRAIL_SECONDS) / TICK_SECONDS
    }

    /// Draws `knots` and empties it.
    fn draw_stretch(&self, knots: &mut Vec<Knot>, shot: &Shot, layer: &mut Layer) {
        let Some(last) = knots.len().checked_sub(1) else { return };
        let (trail, lens) = (&self.trail, shot.lens);
        let scale = shot.pose(self.id).scale.abs().max_element();
        let head = rgba(trail.color, trail.opacity) * self.tint;
        let tail = rgba(trail.tail_color, trail.tail_opacity) * self.tint;
        let blank = Quad::new(Fill::Solid, head, trail.blending.get());
        let rib = |index: usize| {
            let Knot { position, age } = knots[index];
            let along =
                knots[index.saturating_sub(1)].position - knots[last.min(index + 1)].position;
            let width = (trail.width + (trail.tail_width - trail.width) * age) * scale;
            (
                position,
                lens.across(position, along) * (width / 2.0),
                head.lerp(tail, age).to_array(),
            )
        };
        let mut newer = rib(0);
        for older in (1..=last).map(rib) {
            let ((a, a_side, a_color), (b, b_side, b_color)) = (newer, older);
            // Where the path doubles back, the quad would otherwise cross itself.
            let b_side = if a_side.dot(b_side) < 0.0 { -b_side } else { b_side };
            let centre = a.midpoint(b);
            if lens.sees(centre, length(a - centre) + length(a_side) + length(b_side)) {
                let corners = [a - a_side, a + a_side, b - b_side, b + b_side];
                layer.push(
                    lens.depth(centre),
                    Quad { corners, colors: [a_color, b_color], ..blank },
                );
            }
            newer = older;
        }
        knots.clear();
    }
}
