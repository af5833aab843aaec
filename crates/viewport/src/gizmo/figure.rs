//! A gizmo as marks. It has one size on the screen, and leaves out a handle that is seen end-on or
//! edge-on, since that could not be steered.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use trefoil_core::prelude::*;

use super::{Gizmo, Handle, Tool};
use crate::lens::Lens;
use crate::overlay::{Form, Mark, circle, hull};
use crate::solid::Extent;

/// The length of an arrow, in pixels. The other measures are shares of it.
pub(super) const SIZE: f32 = 92.0;
pub(super) const RING: f32 = 0.86;
pub(super) const VIEW_RING: f32 = 1.04;
const PANE: (f32, f32) = (0.26, 0.48);

/// Points from the end of `from`, turning about `axis`.
pub(super) fn arc(from: Vec3, axis: Vec3, sweep: f32) -> impl Iterator<Item = Vec3> {
    let steps = (sweep.abs() / TAU * 72.0).ceil().max(1.0);
    (0..=steps as u32).map(move |at| Quat::from_axis_angle(axis, sweep * at as f32 / steps) * from)
}

/// Turns offsets from a pivot, in arrow lengths, into marks.
pub(super) struct Sketch<'l> {
    lens: &'l Lens,
    pivot: Vec3,
    unit: f32,
    pub marks: Vec<Mark>,
}

impl<'l> Sketch<'l> {
    pub fn new(lens: &'l Lens, pivot: Vec3) -> Self {
        Self { lens, pivot, unit: SIZE * lens.pixel(pivot), marks: Vec::new() }
    }

    pub fn add(&mut self, handle: Handle, form: Form, offsets: impl IntoIterator<Item = Vec3>) {
        let points = offsets.into_iter().map(|it| self.lens.project(self.pivot + it * self.unit));
        if let Some(points) = points.collect::<Option<Vec<_>>>() {
            let points = if form == Form::Solid { hull(points) } else { points };
            self.marks.push(Mark { handle, form, points });
        }
    }

    fn dot(&mut self, handle: Handle, form: Form, point: Vec3, radius: f32) {
        let mark = |at| Mark { handle, form, points: circle(at, radius) };
        self.marks.extend(self.lens.project(point).map(mark));
    }
}

impl Gizmo {
    /// Its marks, in the order in which they are drawn.
    pub fn marks(&self, lens: &Lens) -> Vec<Mark> {
        let mut sketch = Sketch::new(lens, self.pivot);
        let to_eye = lens.toward_eye(self.pivot);
        match (self.tool, self.sized) {
            (_, Some(sized)) => {
                // On a small collider the dots overlap, and the nearer must be the one that is taken.
                let mut faces: Vec<_> = sized.faces().collect();
                let depth = |&(axis, side): &(usize, bool)| lens.depth(sized.face(axis, side).0);
                faces.sort_by(|a, b| depth(b).total_cmp(&depth(a)));
                for (axis, is_positive) in faces {
                    let (point, outward) = sized.face(axis, is_positive);
                    let facing = outward.dot(lens.toward_eye(point));
                    let form = if facing < -0.05 { Form::Pane } else { Form::Solid };
                    if facing.abs() < 0.99 {
                        sketch.dot(Handle::Face(axis, is_positive), form, point, 5.0);
                    }
                }
            }
            (Tool::Rotate, _) => self.rings(&mut sketch, to_eye),
            _ => self.arrows(&mut sketch, to_eye),
        }
        sketch.marks
    }

    /// The handle at a pixel. Of two that are as near, the one on top wins.
    pub fn handle_at(&self, lens: &Lens, at: Vec2) -> Option<Handle> {
        let marks = self.marks(lens);
        let near = marks.iter().rev().filter_map(|mark| Some((mark.distance(at)?, mark.handle)));
        near.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, handle)| handle)
    }

    fn arrows(&self, sketch: &mut Sketch, to_eye: Vec3) {
        for axis in (0..3).filter(|&axis| self.axis(axis).dot(to_eye).abs() > 0.2) {
            // In the corner that is turned to the eye, unless the plane is seen square on.
            let [u, v] = [1, 2].map(|next| self.axis(axis + next));
            let [u, v] = [u, v].map(|side| if side.dot(to_eye) < -0.05 { -side } else { side });
            let (near, far) = PANE;
            let corners = [(near, near), (far, near), (far, far), (near, far)];
            sketch.add(Handle::Plane(axis), Form::Pane, corners.map(|(a, b)| u * a + v * b));
        }
        let mut axes = [0, 1, 2];
        axes.sort_by(|&a, &b| self.axis(a).dot(to_eye).total_cmp(&self.axis(b).dot(to_eye)));
        for axis in axes.into_iter().filter(|&axis| self.axis(axis).dot(to_eye).abs() < 0.98) {
            let (handle, along) = (Handle::Axis(axis), self.axis(axis));
            sketch.add(handle, Form::Line, [along * 0.16, along * 0.86]);
            if self.tool == Tool::Scale {
                sketch.add(handle, Form::Solid, self.cube(along * 0.92, 0.11));
            } else {
                let base = arc(self.axis(axis + 1) * 0.062, along, TAU).step_by(4);
                sketch.add(handle, Form::Solid, base.map(|rim| rim + along * 0.79).chain([along]));
            }
        }
        if self.tool == Tool::Scale {
            sketch.add(Handle::View, Form::Solid, self.cube(Vec3::ZERO, 0.13));
        } else {
            sketch.dot(Handle::View, Form::Pane, self.pivot, 7.0);
        }
    }

    fn cube(&self, centre: Vec3, side: f32) -> [Vec3; 8] {
        let corners = Extent::around(Vec3::ZERO, Vec3::splat(side)).corners();
        corners.map(|corner| centre + self.rotation * corner)
    }

    fn rings(&self, sketch: &mut Sketch, to_eye: Vec3) {
        let across = to_eye.any_orthonormal_vector();
        sketch.add(Handle::View, Form::Guide, arc(across * RING, to_eye, TAU));
        sketch.add(Handle::View, Form::Line, arc(across * VIEW_RING, to_eye, TAU));
        for axis in 0..3 {
            let normal = self.axis(axis);
            let nearest = to_eye.reject_from_normalized(normal).normalize_or(self.axis(axis + 1));
            // The near half, and all of a ring that faces the eye.
            let half = if normal.dot(to_eye).abs() > 0.94 { PI } else { FRAC_PI_2 + 0.06 };
            let start = Quat::from_axis_angle(normal, -half) * nearest * RING;
            sketch.add(Handle::Axis(axis), Form::Line, arc(start, normal, 2.0 * half));
        }
    }
}
