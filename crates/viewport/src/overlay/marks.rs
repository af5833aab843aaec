//! Flat shapes for the page to draw over the picture. It gives them their colours and widths.

use std::f32::consts::TAU;

use serde::Serialize;
use trefoil_core::prelude::*;

use crate::gizmo::Handle;

/// How near to a line the pointer must come, in pixels.
const GRASP: f32 = 7.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Form {
    /// An open line.
    Line,
    /// A thin open line that is only a guide.
    Guide,
    /// A filled outline.
    Solid,
    /// A see-through outline with a rim.
    Pane,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Mark {
    pub handle: Handle,
    pub form: Form,
    pub points: Vec<Vec2>,
}

impl Mark {
    /// How far a pixel is from it, if that is near enough to take hold of it.
    pub fn distance(&self, at: Vec2) -> Option<f32> {
        let is_closed = matches!(self.form, Form::Solid | Form::Pane);
        let next = self.points.iter().skip(1).chain(self.points.first().filter(|_| is_closed));
        let sides = self.points.iter().zip(next).map(|(&from, &to)| (to - from, at - from));
        let turns = sides.clone().map(|(side, offset)| side.perp_dot(offset));
        if is_closed && (turns.clone().all(|it| it > 0.0) || turns.clone().all(|it| it < 0.0)) {
            return Some(0.0);
        }
        let gaps = sides.map(|(side, offset)| {
            let share = (offset.dot(side) / side.length_squared().max(1.0e-6)).clamp(0.0, 1.0);
            offset.distance(side * share)
        });
        gaps.reduce(f32::min).filter(|&gap| gap <= GRASP && self.form != Form::Guide)
    }
}

pub(crate) fn circle(centre: Vec2, radius: f32) -> Vec<Vec2> {
    (0..24).map(|step| centre + Vec2::from_angle(TAU * step as f32 / 24.0) * radius).collect()
}

/// The outline of a convex solid, from its corners.
pub(crate) fn hull(mut points: Vec<Vec2>) -> Vec<Vec2> {
    points.sort_by(|a, b| a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y)));
    let mut outline = Vec::new();
    for _ in 0..2 {
        let mut side: Vec<Vec2> = Vec::new();
        for &point in &points {
            while side.last_chunk().is_some_and(|&[a, b]| (b - a).perp_dot(point - b) <= 0.0) {
                side.pop();
            }
            side.push(point);
        }
        side.pop();
        outline.append(&mut side);
        points.reverse();
    }
    outline
}
