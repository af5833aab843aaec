//! The mouse and fingers as one pointer, and the swipes and taps that they make. Like
//! [`Controls`](super::Controls), which owns it, it sits outside the simulation.

use std::collections::{BTreeMap, VecDeque};

use glam::Vec2;

/// A stroke is a swipe as soon as it is this long, in CSS pixels, so that it acts before it ends.
const SWIPE_LENGTH: f32 = 24.0;
/// A stroke that ends shorter than this is a tap. A longer one is a flick, and so still a swipe.
const TAP_SLOP: f32 = 12.0;
/// How many gestures wait for a tick at most.
const MAX_WAITING: usize = 16;

/// What a mouse or a finger did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PointerPhase {
    /// The finger landed, or the main button went down.
    Down,
    /// It moved, pressed or not.
    Move,
    /// It let go.
    Up,
    /// The browser took it away.
    Cancel,
}

#[derive(Default)]
pub(super) struct Pointer {
    /// The picture's size, in CSS pixels.
    pub size: Vec2,
    /// From the middle of the picture, in CSS pixels.
    position: Vec2,
    /// Where each stroke began, until it has made its gesture.
    strokes: BTreeMap<i32, Option<Vec2>>,
    waiting: VecDeque<&'static str>,
    /// Whether the last tick had a gesture.
    resting: bool,
}

impl Pointer {
    pub fn report(&mut self, id: i32, phase: PointerPhase, position: Vec2) {
        if phase != PointerPhase::Cancel {
            self.position = position;
        }
        let gesture = match phase {
            PointerPhase::Down => {
                self.strokes.insert(id, Some(position));
                None
            }
            PointerPhase::Move => {
                let is_long = |start: &mut Vec2| start.distance(position) >= SWIPE_LENGTH;
                let start = self.strokes.get_mut(&id).and_then(|start| start.take_if(is_long));
                start.map(|start| gesture(position - start))
            }
            PointerPhase::Up => {
                self.strokes.remove(&id).flatten().map(|start| gesture(position - start))
            }
            PointerPhase::Cancel => {
                self.strokes.remove(&id);
                None
            }
        };
        if self.waiting.len() < MAX_WAITING {
            self.waiting.extend(gesture);
        }
    }

    pub fn is_down(&self) -> bool {
        !self.strokes.is_empty()
    }

    /// Where it is, with the picture's edges at −1 and 1, and the picture's aspect.
    pub fn place(&self) -> Option<(Vec2, f32)> {
        let position = (2.0 * self.position / self.size).clamp(Vec2::NEG_ONE, Vec2::ONE);
        (self.size.min_element() > 0.0).then_some((position, self.size.x / self.size.y))
    }

    /// The gesture of the next tick. A tick with none follows each, so that each is a new press.
    pub fn take_gesture(&mut self) -> Option<&'static str> {
        let gesture = if self.resting { None } else { self.waiting.pop_front() };
        self.resting = gesture.is_some();
        gesture
    }

    pub fn forget_gestures(&mut self) {
        self.waiting.clear();
    }

    pub fn release(&mut self) {
        self.strokes.clear();
        self.forget_gestures();
    }
}

fn gesture(stroke: Vec2) -> &'static str {
    match (stroke.x.abs() > stroke.y.abs(), stroke.x > 0.0, stroke.y > 0.0) {
        _ if stroke.length() < TAP_SLOP => "Tap",
        (true, true, _) => "SwipeRight",
        (true, false, _) => "SwipeLeft",
        (false, _, true) => "SwipeUp",
        (false, _, false) => "SwipeDown",
    }
}
