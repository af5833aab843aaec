//! Exact queries for an upright capsule, the shape of characters and camera probes.
//!
//! A general shape cast iterates on the difference of two shapes, so its error grows with the
//! larger one, and it reports the edge between two flush floors as an obstacle. These queries
//! measure from the capsule's axis by point projection instead, one convex piece at a time.

use rapier3d::parry::bounding_volume::{Aabb, BoundingVolume};
use rapier3d::parry::shape::Shape;
use rapier3d::prelude::Pose;
use trefoil_core::glam::Vec3;

use crate::query::{Filter, Hit, Owner};
use crate::state::Physics;

/// A surface that a sweep would enter by less than this is grazed, not hit (m).
const GRAZE: f32 = 1.0e-3;
/// A gap narrower than this is a touch (m).
const TOUCH: f32 = 2.0e-5;
/// Hits this close together along a sweep are simultaneous (m).
const TIE: f32 = 1.0e-3;
/// Below this cosine a surface is parallel to the motion.
const PARALLEL: f32 = 1.0e-4;

/// A capsule whose axis is vertical. With no `half_axis` it is a sphere.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct UprightCapsule {
    /// The middle of the axis, in world space.
    pub center: Vec3,
    /// From the middle to the centre of either cap (m).
    pub half_axis: f32,
    /// The distance from the axis to the surface (m).
    pub radius: f32,
}

impl UprightCapsule {
    /// The capsule that stands on `feet`. It is never shorter than it is wide.
    pub fn standing(feet: Vec3, radius: f32, height: f32) -> Self {
        let half_axis = (height / 2.0 - radius).max(0.0);
        Self { center: feet + Vec3::Y * (half_axis + radius), half_axis, radius }
    }

    fn moved(self, by: Vec3) -> Self {
        Self { center: self.center + by, ..self }
    }

    fn bounds(self) -> Aabb {
        Aabb::from_half_extents(self.center, Vec3::Y * self.half_axis + self.radius)
    }
}

impl Physics {
    /// The first surface that stops `capsule` on its way along `motion`.
    ///
    /// Surfaces that it touches but moves along or away from do not count. Of several hit at
    /// once, the one that faces the motion most squarely is reported: the floor, not the wall
    /// beside it.
    pub fn sweep_capsule(
        &self,
        capsule: UprightCapsule,
        motion: Vec3,
        filter: Filter,
    ) -> Option<Hit> {
        let direction = motion.try_normalize()?;
        let length = motion.length();
        let bounds = capsule.bounds().merged(&capsule.moved(motion).bounds());
        let mut best: Option<Hit> = None;
        self.visit_pieces(bounds, filter, |owner, piece| {
            let horizon = best.map_or(length, |hit| hit.distance + TIE);
            let Some((distance, gap)) = piece.first_touch(capsule, direction, length, horizon)
            else {
                return;
            };
            let hit = owner.hit(gap.point, gap.normal, distance);
            best = Some(match best {
                Some(rival) if distance > rival.distance - TIE => {
                    let squarer = hit.normal.dot(direction) < rival.normal.dot(direction);
                    Hit {
                        distance: distance.min(rival.distance),
                        ..if squarer { hit } else { rival }
                    }
                }
                _ => hit,
            });
        });
        best
    }

    /// The surface that `capsule` has entered farthest; the hit's distance is that depth.
    pub fn deepest_overlap(&self, capsule: UprightCapsule, filter: Filter) -> Option<Hit> {
        let mut deepest: Option<Hit> = None;
        self.visit_pieces(capsule.bounds(), filter, |owner, piece| {
            let gap = piece.gap(capsule);
            if -gap.width > deepest.map_or(0.0, |hit| hit.distance) {
                deepest = Some(owner.hit(gap.point, gap.normal, -gap.width));
            }
        });
        deepest
    }

    /// Visits each convex collider, triangle of a mesh and part of a compound that may reach into `bounds`.
    fn visit_pieces(&self, bounds: Aabb, filter: Filter, mut visit: impl FnMut(Owner, Piece)) {
        if !(bounds.mins.is_finite() && bounds.maxs.is_finite()) {
            return;
        }
        self.query(filter, |scene| {
            for (_, collider) in scene.intersect_aabb_conservative(bounds) {
                let (owner, pose) = (Owner::of(collider), collider.position());
                let local_bounds = || bounds.transform_by(&pose.inverse());
                if let Some(mesh) = collider.shape().as_trimesh() {
                    for index in mesh.bvh().intersect_aabb(&local_bounds()) {
                        visit(owner, Piece { shape: &mesh.triangle(index), pose });
                    }
                } else if let Some(compound) = collider.shape().as_compound() {
                    for index in compound.bvh().intersect_aabb(&local_bounds()) {
                        let (place, part) = &compound.shapes()[index as usize];
                        visit(owner, Piece { shape: &**part, pose: &(*pose * *place) });
                    }
                } else {
                    visit(owner, Piece { shape: collider.shape(), pose });
                }
            }
        });
    }
}

/// The shortest way from a piece to a capsule, in world space.
#[derive(Clone, Copy)]
struct Gap {
    /// Negative where they overlap (m).
    width: f32,
    /// On the piece.
    point: Vec3,
    /// Out of the piece.
    normal: Vec3,
}

/// A convex shape in the world.
#[derive(Clone, Copy)]
struct Piece<'a> {
    shape: &'a dyn Shape,
    pose: &'a Pose,
}

impl Piece<'_> {
    fn gap_to_sphere(self, center: Vec3, radius: f32) -> Gap {
        let local = self.pose.inverse_transform_point(center);
        let nearest = self.shape.project_local_point(local, false);
        let side = if nearest.is_inside { -1.0 } else { 1.0 };
        let offset = local - nearest.point;
        Gap {
            width: side * offset.length() - radius,
            point: self.pose.transform_point(nearest.point),
            normal: offset.try_normalize().map_or(Vec3::Y, |out| self.pose.rotation * out * side),
        }
    }

    /// The distance to a convex shape is convex along the axis, and the normal's Y is its slope,
    /// so the nearest point is an end of the axis or is found by bisection.
    fn gap(self, capsule: UprightCapsule) -> Gap {
        let at = |y: f32| self.gap_to_sphere(capsule.center + Vec3::Y * y, capsule.radius);
        let (mut low, mut high) = (-capsule.half_axis, capsule.half_axis);
        let mut gap = at(low);
        if gap.normal.y > -PARALLEL || low == high {
            return gap;
        }
        gap = at(high);
        if gap.normal.y < PARALLEL {
            return gap;
        }
        for _ in 0..16 {
            let middle = (low + high) / 2.0;
            gap = at(middle);
            match gap.normal.y {
                slope if slope > PARALLEL => high = middle,
                slope if slope < -PARALLEL => low = middle,
                _ => break,
            }
        }
        gap
    }

    /// How far the capsule travels before it touches, if that is within `horizon` and going on
    /// to `length` would take it deeper than a graze.
    ///
    /// This is Newton's method on a convex function: it never overshoots, and is exact for a
    /// flat face after one step.
    fn first_touch(
        self,
        capsule: UprightCapsule,
        direction: Vec3,
        length: f32,
        horizon: f32,
    ) -> Option<(f32, Gap)> {
        let mut travelled = 0.0;
        let mut touch = None;
        for _ in 0..24 {
            let gap = self.gap(capsule.moved(direction * travelled));
            let approach = -gap.normal.dot(direction);
            if approach < PARALLEL {
                return None;
            }
            if touch.is_none() && gap.width < TOUCH {
                touch = Some((travelled, gap));
            }
            let (goal, limit) = match touch {
                Some(_) if gap.width < -GRAZE / 2.0 => break,
                Some(_) => (-GRAZE, length),
                None => (0.0, horizon.min(length)),
            };
            let next = travelled + (gap.width - goal) / approach;
            if next > limit {
                return None;
            }
            // Far from the origin a float cannot resolve the last of the gap.
            if touch.is_none() && gap.width < capsule.center.abs().max_element() * f32::EPSILON {
                touch = Some((travelled, gap));
            }
            travelled = next;
        }
        touch
    }
}
