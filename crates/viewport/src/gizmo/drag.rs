//! One drag of a handle. Each move of the pointer gives all the commands anew from where the drag
//! began, so no error builds up and the last list is the whole change.

use std::f32::consts::{PI, TAU};

use trefoil_core::prelude::*;
use trefoil_document::Command;

use super::figure::{RING, SIZE, Sketch, VIEW_RING, arc};
use super::{Gizmo, Handle, Keys, Tool, Tools};
use crate::edits::{Member, round, snap};
use crate::lens::Lens;
use crate::overlay::{Form, Mark};

/// A drag reaches no farther than this many times the width that the picture has at the pivot. Near
/// the horizon, a pixel would otherwise be kilometres.
const REACH: f32 = 20.0;
/// A ring that faces the eye by less than this cosine is dragged along a line, and not round.
const EDGE_ON: f32 = 0.25;
const LEAST_FACTOR: f32 = 0.01;

pub(crate) struct Drag {
    pub handle: Handle,
    /// As they were at the start.
    gizmo: Gizmo,
    lens: Lens,
    members: Vec<Member>,
    label: String,
    start: Vec2,
    /// How far the pointer has gone round, and how far the selection has, in radians.
    wound: f32,
    angle: f32,
}

impl Drag {
    /// `None` if there is no handle at the pixel.
    pub fn begin(
        world: &World,
        selected: &[EntityId],
        tools: &Tools,
        lens: Lens,
        start: Vec2,
    ) -> Option<Self> {
        let gizmo = Gizmo::of(world, selected, tools)?;
        let handle = gizmo.handle_at(&lens, start)?;
        let (members, label) = (Member::all(world, selected), world.label(*selected.last()?));
        Some(Self { handle, gizmo, lens, members, label, start, wound: 0.0, angle: 0.0 })
    }

    /// The commands for the pointer being at a pixel, and words for them. `None` if it has left the
    /// handle's plane, as it does past the horizon.
    pub fn to(&mut self, at: Vec2, tools: &Tools, keys: Keys) -> Option<(Vec<Command>, String)> {
        match (self.gizmo.tool, self.handle, self.gizmo.sized) {
            (_, Handle::Face(axis, is_positive), Some(sized)) => {
                let (point, outward) = sized.face(axis, is_positive);
                let (by, step) =
                    (self.along(point, outward, at)?, tools.step(tools.move_step, keys));
                Some(sized.pulled(&self.label, (axis, is_positive), by, step, keys.both_sides))
            }
            (Tool::Rotate, ..) => self.turn(at, tools.step(tools.rotate_step, keys)),
            (Tool::Scale, ..) => self.scale(at, tools.step(tools.scale_step, keys)),
            _ => self.shift(at, tools.step(tools.move_step, keys)),
        }
    }

    /// What is drawn during the drag, given where the gizmo is now.
    pub fn marks(&self, now: &Gizmo, lens: &Lens) -> Vec<Mark> {
        let (handle, pivot) = (self.handle, self.gizmo.pivot);
        let mut sketch = Sketch::new(lens, pivot);
        if self.gizmo.tool == Tool::Rotate {
            let axis = self.normal();
            let radius = if handle == Handle::View { VIEW_RING } else { RING };
            let from = self.spoke(self.start).unwrap_or_else(|| self.nearest()) * radius;
            sketch.add(handle, Form::Line, arc(from, axis, TAU));
            sketch.add(handle, Form::Pane, arc(from, axis, self.angle % TAU).chain([Vec3::ZERO]));
            return sketch.marks;
        }
        let reach = REACH * lens.size.max_element() * lens.pixel(pivot);
        for axis in (0..3).filter(|&axis| handle != Handle::View && self.is_free(axis)) {
            let along = self.gizmo.axis(axis) * reach;
            let ends = lens.segment(now.pivot - along, now.pivot + along);
            let guide = |ends: [Vec2; 2]| Mark {
                handle: Handle::Axis(axis),
                form: Form::Guide,
                points: ends.into(),
            };
            sketch.marks.extend(ends.map(guide));
        }
        sketch.marks.extend(now.marks(lens));
        sketch.marks
    }

    fn is_free(&self, axis: usize) -> bool {
        match self.handle {
            Handle::Axis(own) => axis == own,
            Handle::Plane(own) => axis != own,
            Handle::View => true,
            Handle::Face(..) => false,
        }
    }

    /// The handle's axis, or the one across its plane.
    fn normal(&self) -> Vec3 {
        match self.handle {
            Handle::Axis(axis) | Handle::Plane(axis) | Handle::Face(axis, _) => {
                self.gizmo.axis(axis)
            }
            Handle::View if self.gizmo.tool == Tool::Rotate => {
                self.lens.toward_eye(self.gizmo.pivot)
            }
            Handle::View => -self.lens.forward(),
        }
    }

    /// From a point to where the ray of a pixel meets a plane through it.
    fn across(&self, point: Vec3, normal: Vec3, at: Vec2) -> Option<Vec3> {
        let ray = self.lens.ray(at);
        let offset = ray.at(ray.to_plane(point, normal)?) - point;
        let reach = REACH * self.lens.size.max_element() * self.lens.pixel(point);
        (offset.length() <= reach).then_some(offset)
    }

    /// How far the pointer has gone along a line, in metres.
    fn along(&self, point: Vec3, direction: Vec3, at: Vec2) -> Option<f32> {
        let normal = self.lens.toward_eye(point).reject_from_normalized(direction);
        let [from, to] = [self.start, at].map(|at| self.across(point, normal, at));
        Some(direction.dot(to? - from?))
    }

    fn shift(&self, at: Vec2, step: Option<f32>) -> Option<(Vec<Command>, String)> {
        let (Gizmo { pivot, rotation, .. }, normal) = (self.gizmo, self.normal());
        let moved = match self.handle {
            Handle::Axis(_) => normal * self.along(pivot, normal, at)?,
            _ => self.across(pivot, normal, at)? - self.across(pivot, normal, self.start)?,
        };
        // Along the world's axes, the active entity lands on the grid. Along others it goes by steps.
        let is_square = (0..3).all(|axis| self.gizmo.axis(axis).abs().max_element() > 0.9999);
        let origin = if is_square { self.members.last()?.pose.position } else { Vec3::ZERO };
        let (origin, moved) = (rotation.conjugate() * origin, rotation.conjugate() * moved);
        let by = Vec3::from([0, 1, 2].map(|axis| match self.is_free(axis) {
            true => snap(origin[axis] + moved[axis], step) - origin[axis],
            false => 0.0,
        }));
        let free = (0..3).filter(|&axis| self.is_free(axis));
        let words =
            free.map(|axis| format!("{} {:+.2}", ["X", "Y", "Z"][axis], round(by[axis], 2)));
        let commands = self.members.iter().flat_map(|member| member.shifted(rotation * by));
        Some((commands.collect(), words.collect::<Vec<_>>().join("  ") + " m"))
    }

    /// The unit direction of a pixel from the pivot, in the plane of a ring that faces the eye.
    fn spoke(&self, at: Vec2) -> Option<Vec3> {
        let (pivot, axis) = (self.gizmo.pivot, self.normal());
        let spoke = self.across(pivot, axis, at)?.try_normalize();
        spoke.filter(|_| axis.dot(self.lens.toward_eye(pivot)).abs() >= EDGE_ON)
    }

    /// The unit direction of the ring's point that is nearest to the eye.
    fn nearest(&self) -> Vec3 {
        let (axis, to_eye) = (self.normal(), self.lens.toward_eye(self.gizmo.pivot));
        to_eye.reject_from_normalized(axis).normalize_or(axis.any_orthonormal_vector())
    }

    fn turn(&mut self, at: Vec2, step: Option<f32>) -> Option<(Vec<Command>, String)> {
        let (pivot, axis) = (self.gizmo.pivot, self.normal());
        self.wound = match self.spoke(self.start) {
            Some(from) => {
                let to = self.spoke(at)?;
                let angle = axis.dot(from.cross(to)).atan2(from.dot(to));
                self.wound + (angle - self.wound + PI).rem_euclid(TAU) - PI
            }
            None => {
                let radius = RING * SIZE * self.lens.pixel(pivot);
                self.along(pivot, axis.cross(self.nearest()), at)? / radius
            }
        };
        let degrees = round(snap(self.wound.to_degrees(), step.or(Some(0.1))), 3);
        self.angle = degrees.to_radians();
        let turn = Quat::from_axis_angle(axis, self.angle);
        let commands = self.members.iter().flat_map(|member| {
            let position = pivot + turn * (member.pose.position - pivot);
            member.posed(&Transform {
                position,
                rotation: turn * member.pose.rotation,
                ..member.pose
            })
        });
        Some((commands.collect(), format!("{degrees}°")))
    }

    fn scale(&self, at: Vec2, step: Option<f32>) -> Option<(Vec<Command>, String)> {
        let (Gizmo { pivot, rotation, .. }, normal) = (self.gizmo, self.normal());
        let unit = SIZE * self.lens.pixel(pivot);
        let gain = match self.handle {
            Handle::Axis(_) => self.along(pivot, normal, at)? / unit,
            Handle::Plane(_) => {
                let outward = self.across(pivot, normal, self.start)?.try_normalize()?;
                self.along(pivot, outward, at)? / unit
            }
            _ => (at - self.start).dot(Vec2::new(1.0, -1.0)) / (1.5 * SIZE),
        };
        let step = step.unwrap_or(LEAST_FACTOR);
        let factor = round((1.0 + snap(gain, Some(step))).max(step.min(1.0)), 3);
        let factors =
            Vec3::from([0, 1, 2].map(|axis| if self.is_free(axis) { factor } else { 1.0 }));
        let commands = self.members.iter().flat_map(|member| {
            let Transform { position, rotation: own, scale } = member.pose;
            let position = pivot + rotation * (rotation.conjugate() * (position - pivot) * factors);
            // Nothing shears, so each of its own axes takes the factor of the gizmo's nearest.
            let nearest =
                |axis: Vec3| factors[(rotation.conjugate() * own * axis).abs().max_position()];
            let scale = scale * Vec3::from(Vec3::AXES.map(nearest));
            member.posed(&Transform { position, rotation: own, scale })
        });
        Some((commands.collect(), format!("× {factor}")))
    }
}
