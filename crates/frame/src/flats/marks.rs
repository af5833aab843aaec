//! What scripts draw through `debug`. Marks go from a script straight to the view, and never touch
//! the world, so they can change no hash and no snapshot.

use std::collections::VecDeque;
use std::f32::consts::TAU;

use trefoil_core::glam::Vec4;
use trefoil_core::prelude::*;

use super::Shot;
use super::components::{Blending, TextAlign};
use super::lens::direction;
use super::letters::{Letters, Placement, Wording, shortened};
use super::quads::{Fill, Layer, Quad, rgba};
use crate::volume::length;

/// The most of each at a time. The oldest give way.
const MAX_FIGURES: usize = 10_000;
const MAX_LABELS: usize = 1000;
/// These are in CSS pixels.
const LINE_WIDTH: f32 = 2.0;
const LABEL_SIZE: f32 = 13.0;
const ARROW_HEAD: f32 = 12.0;
const CIRCLE_SEGMENTS: u32 = 32;

/// The shapes that are made of lines.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Figure {
    /// To a point this far away.
    Line(Vec3),
    /// The same, with a head.
    Arrow(Vec3),
    /// Of this size and rotation.
    Box(Vec3, Quat),
    /// Of this radius.
    Sphere(f32),
}

/// How a mark is drawn.
#[derive(Clone, Copy, Debug)]
pub struct Pen {
    /// Of its lines or letters.
    pub color: Color,
    /// How long it stays. Any mark stays for one tick.
    pub seconds: f32,
}

struct Mark<T> {
    what: T,
    at: Vec3,
    color: Color,
    /// How many more ends of a tick it outlives.
    ticks: u32,
}

struct Label {
    wording: Wording,
    key: u64,
    /// It follows this entity, if there is one.
    entity: Option<EntityId>,
}

/// A list from which the oldest marks fall.
struct Recent<T>(VecDeque<Mark<T>>);

impl<T> Default for Recent<T> {
    fn default() -> Self {
        Self(Default::default())
    }
}

impl<T> Recent<T> {
    fn add(&mut self, what: T, at: Vec3, pen: Pen, limit: usize) {
        if self.0.len() >= limit {
            self.0.pop_front();
        }
        let ticks = ((pen.seconds / TICK_SECONDS).round() as u32).max(1);
        self.0.push_back(Mark { what, at, color: pen.color, ticks });
    }

    fn age(&mut self, keep: impl Fn(&T) -> bool) {
        self.0.retain(|mark| mark.ticks > 0 && keep(&mark.what));
        self.0.iter_mut().for_each(|mark| mark.ticks -= 1);
    }

    fn shift(&mut self, offset: Vec3) {
        self.0.iter_mut().for_each(|mark| mark.at -= offset);
    }
}

#[derive(Default)]
pub(super) struct Marks {
    figures: Recent<Figure>,
    labels: Recent<Label>,
}

impl Marks {
    pub fn is_empty(&self) -> bool {
        self.figures.0.is_empty() && self.labels.0.is_empty()
    }

    pub fn add_figure(&mut self, at: Vec3, figure: Figure, pen: Pen) {
        self.figures.add(figure, at, pen, MAX_FIGURES);
    }

    pub fn add_label(&mut self, at: Vec3, entity: Option<EntityId>, text: &str, pen: Pen) {
        let (text, font) = (shortened(text).to_owned(), String::new());
        let wording = Wording { text, font, bold: true, outline: 0.14, align: TextAlign::Center };
        self.labels.add(Label { key: wording.key(), wording, entity }, at, pen, MAX_LABELS);
    }

    /// Ends a tick.
    pub fn age(&mut self, world: &World) {
        self.figures.age(|_| true);
        self.labels.age(|label| label.entity.is_none_or(|id| world.is_alive(id)));
    }

    pub fn shift(&mut self, offset: Vec3) {
        self.figures.shift(offset);
        self.labels.shift(offset);
    }

    pub fn wordings(&self) -> impl Iterator<Item = (u64, &Wording)> {
        self.labels.0.iter().map(|mark| (mark.what.key, &mark.what.wording))
    }

    /// Marks lie over everything, labels over figures, and later ones over earlier ones.
    pub fn draw(&self, shot: &Shot, letters: &mut Letters, layer: &mut Layer) {
        let (lens, depth) = (shot.lens, f32::NEG_INFINITY);
        let css_pixel = |point| lens.pixel_at(point) * lens.pixel_ratio;
        for mark in &self.figures.0 {
            let blank = Quad::new(Fill::Solid, rgba(mark.color, 1.0), Blending::Normal);
            trace(mark, shot, |from, to| {
                let Some([from, to]) = lens.clip(from, to) else { return };
                let side = lens.across(from, to - from) * (LINE_WIDTH / 2.0);
                let [a, b] = [from, to].map(|end| side * css_pixel(end));
                layer.push(depth, Quad { corners: [from - a, from + a, to - b, to + b], ..blank });
            });
        }
        for Mark { what: label, at, color, .. } in &self.labels.0 {
            let anchor = label.entity.map_or(*at, |id| shot.pose(id).position);
            let em = LABEL_SIZE * css_pixel(anchor);
            let place = Placement { anchor, right: lens.right * em, up: lens.up * em, depth };
            let ink = Quad::letters([rgba(*color, 1.0), Vec4::W]);
            letters.draw((label.key, &label.wording), &place, ink, lens, layer);
        }
    }
}

/// Calls `line` with the ends of each line of a figure.
fn trace(&Mark { what, at, .. }: &Mark<Figure>, shot: &Shot, mut line: impl FnMut(Vec3, Vec3)) {
    let lens = shot.lens;
    match what {
        Figure::Line(span) => line(at, at + span),
        Figure::Arrow(span) => {
            let tip = at + span;
            let head = (ARROW_HEAD * lens.pixel_ratio * lens.pixel_at(tip)).min(length(span) / 2.0);
            let (neck, barb) = (tip - direction(span) * head, lens.across(tip, span) * head * 0.4);
            [at, neck - barb, neck + barb].into_iter().for_each(|from| line(from, tip));
        }
        Figure::Box(size, rotation) => {
            let corner = |bits: u32| {
                let unit = Vec3::from([1, 2, 4].map(|bit| f32::from(bits & bit != 0)));
                at + rotation * ((unit - 0.5) * size)
            };
            for (bits, bit) in (0..8).flat_map(|bits| [1, 2, 4].map(|bit| (bits, bit))) {
                if bits & bit == 0 {
                    line(corner(bits), corner(bits | bit));
                }
            }
        }
        Figure::Sphere(radius) if lens.sees(at, radius) => {
            let step = Vec2::from_angle(TAU / CIRCLE_SEGMENTS as f32);
            for (x, y) in [(Vec3::X, Vec3::Y), (Vec3::Y, Vec3::Z), (Vec3::Z, Vec3::X)] {
                let mut spoke = Vec2::X * radius;
                for _ in 0..CIRCLE_SEGMENTS {
                    let next = step.rotate(spoke);
                    line(at + x * spoke.x + y * spoke.y, at + x * next.x + y * next.y);
                    spoke = next;
                }
            }
        }
        Figure::Sphere(_) => {}
    }
}
