//! Moves a capsule through its surroundings: slides along walls, climbs steps, finds the ground.
//! Knows nothing of time, input or the world; every position is that of the feet.

use arrayvec::ArrayVec;
use trefoil_core::glam::{Vec3, Vec3Swizzles};
use trefoil_physics::Hit;

use super::{CharacterController, Surroundings};

/// How often one move may be deflected.
const MAX_DEFLECTIONS: usize = 5;
/// How many moves one walk is cut into at most.
const MAX_STRIDES: usize = 16;
/// How many walls one walk can meet.
pub(super) const MAX_WALLS: usize = MAX_STRIDES * MAX_DEFLECTIONS;
/// Overlaps shallower than this are rounding, and are left alone (m).
const ALLOWED_OVERLAP: f32 = 2.0e-4;
/// Makes a step or slope exactly at its limit count as under it (m, and a cosine).
const LIMIT_TOLERANCE: f32 = 1.0e-4;
/// The least advance that shows what is on top of a step (m).
const MIN_STEP_ADVANCE: f32 = 0.005;

/// How a vertical move ended.
pub(super) enum Fall {
    /// Still moving, perhaps along a steep surface.
    Free,
    /// On this ground.
    Landed(Hit),
    /// Against a ceiling.
    Bumped,
    /// Held between surfaces too steep to stand on.
    Wedged,
}

/// A capsule with its limits, and where it is.
pub(super) struct Walker<'a, S> {
    pub feet: Vec3,
    /// What stopped it sideways so far, each with a level normal.
    pub walls: ArrayVec<Hit, MAX_WALLS>,
    around: &'a S,
    radius: f32,
    step_height: f32,
    /// The Y of the normal of the steepest walkable slope.
    min_ground_y: f32,
}

impl<'a, S: Surroundings> Walker<'a, S> {
    pub fn new(character: &CharacterController, feet: Vec3, around: &'a S) -> Self {
        let steepest = libm::cosf(character.max_slope_degrees.to_radians());
        Self {
            feet,
            walls: ArrayVec::new(),
            around,
            radius: character.capsule(feet).radius,
            step_height: character.step_height.clamp(0.0, 100.0),
            min_ground_y: steepest.max(0.01) - LIMIT_TOLERANCE,
        }
    }

    /// Moves out of whatever has moved into the capsule.
    pub fn escape_overlaps(&mut self) {
        for _ in 0..MAX_DEFLECTIONS {
            let Some(hit) =
                self.around.overlap(self.feet).filter(|hit| hit.distance > ALLOWED_OVERLAP)
            else {
                return;
            };
            // Straight up from ground, so as not to creep downhill; level from a steep slope, so
            // as not to climb it.
            let way_out = match hit.normal {
                normal if self.is_walkable(normal) => Vec3::Y,
                normal if normal.y > 0.0 => level(normal).normalize_or(normal),
                normal => normal,
            };
            self.feet += way_out * hit.distance / way_out.dot(hit.normal).max(0.5);
        }
    }

    /// Moves by `motion`, sliding along whatever is in the way.
    pub fn slide(&mut self, mut motion: Vec3) {
        for _ in 0..MAX_DEFLECTIONS {
            let Some(hit) = self.advance(&mut motion) else { return };
            motion = motion.reject_from_normalized(hit.normal);
        }
    }

    /// Walks a level `motion` and follows the ground. Returns the ground, unless it ran out.
    pub fn walk(&mut self, motion: Vec3) -> Option<Hit> {
        // Short strides meet the steps of a staircase one by one.
        let strides = (motion.length() * 2.0 / self.radius).ceil().clamp(1.0, MAX_STRIDES as f32);
        let stride = motion / strides;
        let mut ground = None;
        for _ in 0..strides as u32 {
            self.cross(stride, true);
            ground = self.settle(stride.length());
        }
        ground
    }

    /// Covers a level `motion`, rising with walkable slopes and sliding along all else.
    pub fn cross(&mut self, mut motion: Vec3, on_foot: bool) {
        let mut last_wall = Vec3::ZERO;
        for _ in 0..MAX_DEFLECTIONS {
            let Some(hit) = self.advance(&mut motion) else { return };
            motion.y = 0.0;
            if self.is_walkable(hit.normal) && !(on_foot && self.is_high_kerb(&hit)) {
                motion.y = -motion.xz().dot(hit.normal.xz()) / hit.normal.y;
                continue;
            }
            if on_foot && self.climb_step(motion) {
                return;
            }
            let Some(wall) = level(hit.normal).try_normalize() else { return };
            self.walls.push(Hit { normal: wall, ..hit });
            motion -= wall * motion.dot(wall).min(0.0);
            if motion.dot(last_wall) < -1.0e-6 {
                return; // A corner: sliding off this wall leads back into the last.
            }
            last_wall = wall;
        }
    }

    /// Rises or falls by `height`.
    pub fn fall(&mut self, height: f32) -> Fall {
        let start = self.feet.y;
        let mut motion = Vec3::Y * height;
        let (mut last_normal, mut deflections) = (None, 0);
        while deflections < MAX_DEFLECTIONS
            && let Some(hit) = self.advance(&mut motion)
        {
            deflections += 1;
            if height < 0.0 && self.support(&hit, self.feet).is_some() {
                return Fall::Landed(hit);
            }
            if height > 0.0 && hit.normal.y < -0.5 {
                return Fall::Bumped;
            }
            motion = motion.reject_from_normalized(hit.normal);
            if let Some(other) = last_normal.filter(|&other| motion.dot(other) < 0.0) {
                let crease = hit.normal.cross(other).normalize_or_zero();
                motion = crease * motion.dot(crease);
            }
            last_normal = Some(hit.normal);
        }
        let is_held = deflections > 1 && start - self.feet.y < -height * 0.1;
        if height < 0.0 && is_held { Fall::Wedged } else { Fall::Free }
    }

    /// Moves along `motion` as far as is free, and leaves in it what remains.
    fn advance(&mut self, motion: &mut Vec3) -> Option<Hit> {
        let hit = self.around.sweep(self.feet, *motion);
        let free = hit.map_or(*motion, |hit| motion.normalize_or_zero() * hit.distance);
        self.feet += free;
        *motion -= free;
        hit
    }

    /// Drops onto ground within a step, or within what the steepest slope falls over `stride`.
    fn settle(&mut self, stride: f32) -> Option<Hit> {
        let slope = (1.0 - self.min_ground_y * self.min_ground_y).sqrt() / self.min_ground_y;
        let reach = self.step_height.max(stride * slope.min(4.0)) + 0.01;
        let hit = self.around.sweep(self.feet, Vec3::NEG_Y * reach)?;
        let feet = self.feet - Vec3::Y * hit.distance;
        self.support(&hit, feet)?;
        // Following the round foot over an edge would pull a runner down a cliff.
        let rolls_off = !self.is_walkable(hit.normal) && hit.distance > 0.02;
        let past_edge = hit.point + level(hit.normal) * 0.05;
        if rolls_off && self.around.ground_below(past_edge, reach).is_none() {
            return None;
        }
        self.feet = feet;
        Some(hit)
    }

    /// Tries to cover `motion` by going up, forward and down onto a step within the limit.
    fn climb_step(&mut self, motion: Vec3) -> bool {
        let Some(forward) = motion.try_normalize() else { return false };
        let free = |from: Vec3, way: Vec3, length: f32| {
            self.around.sweep(from, way * length).map_or(length, |hit| hit.distance)
        };
        let lift = free(self.feet, Vec3::Y, self.step_height);
        let raised = self.feet + Vec3::Y * lift;
        let advance = free(raised, forward, motion.length().max(MIN_STEP_ADVANCE));
        if advance < MIN_STEP_ADVANCE / 2.0 {
            return false;
        }
        let above = raised + forward * advance;
        let Some(hit) = self.around.sweep(above, Vec3::NEG_Y * (lift + 0.01)) else {
            return false;
        };
        let feet = above - Vec3::Y * hit.distance;
        let within_limit = self.support(&hit, feet).is_some_and(|top| self.can_step_to(top));
        if within_limit {
            self.feet = feet;
        }
        within_limit
    }

    /// The height of the ground that `hit` offers a capsule at `feet`, if it is ground: a
    /// walkable surface, or the edge of one that is no more than a step above the feet.
    fn support(&self, hit: &Hit, feet: Vec3) -> Option<f32> {
        if self.is_walkable(hit.normal) {
            return Some(hit.point.y);
        }
        if hit.point.y - feet.y > self.step_height + LIMIT_TOLERANCE {
            return None;
        }
        self.top_behind(hit).map(|top| top.point.y.max(hit.point.y))
    }

    /// The walkable face just behind an edge. The far probe looks past a bevel, and the near one
    /// finds the top of something thin.
    fn top_behind(&self, edge: &Hit) -> Option<Hit> {
        let inward = -level(edge.normal).try_normalize()?;
        [0.04, 0.005].into_iter().find_map(|depth| {
            let origin = edge.point + (inward + Vec3::Y * 2.0) * depth;
            let top = self.around.ground_below(origin, depth * 4.0)?;
            (top.distance > 0.0 && self.is_walkable(top.normal)).then_some(top)
        })
    }

    /// Whether `hit` is an edge that the round foot could roll over, but is over the step limit.
    fn is_high_kerb(&self, hit: &Hit) -> bool {
        hit.point.y - self.feet.y > self.step_height
            && self.top_behind(hit).is_some_and(|top| top.normal.y > hit.normal.y + 0.02)
            && !self.can_step_to(hit.point.y)
    }

    /// Steps are measured from the point stood on, which on an edge is above the feet.
    fn can_step_to(&self, height: f32) -> bool {
        let underfoot = self.around.sweep(self.feet, Vec3::NEG_Y * 0.02);
        let floor = underfoot.map_or(self.feet.y, |hit| hit.point.y);
        height - floor <= self.step_height + LIMIT_TOLERANCE
    }

    fn is_walkable(&self, normal: Vec3) -> bool {
        normal.y >= self.min_ground_y
    }
}

/// `vector` without its vertical part.
pub(super) fn level(vector: Vec3) -> Vec3 {
    vector.with_y(0.0)
}
