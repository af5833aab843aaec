//! A modeller's tools. A shape is loose triangles, so that they can be cut and painted freely;
//! `export` joins their corners into vertices.

use std::collections::BTreeMap;
use std::iter::Sum;
use std::ops::Add;

use glam::{Affine3A, Vec3, vec3};

use crate::curve::{ramp, turn};
use crate::palette::{Color, linear};
use crate::skeleton::Bone;

/// Bones, and how much a point follows each.
pub type Weights = Vec<(Bone, f32)>;

/// One corner of one triangle.
#[derive(Clone, Debug)]
pub struct Corner {
    /// In metres.
    pub position: Vec3,
    /// Of unit length.
    pub normal: Vec3,
    /// Linear.
    pub color: Vec3,
    /// Empty until it is bound.
    pub weights: Weights,
}

/// Triangles, anticlockwise from outside. Work in this order: warp, paint, bind.
#[derive(Clone, Debug, Default)]
pub struct Shape(pub Vec<[Corner; 3]>);

impl Shape {
    /// Moved.
    pub fn at(self, x: f32, y: f32, z: f32) -> Self {
        self.transformed(Affine3A::from_translation(vec3(x, y, z)))
    }

    /// Turned about the origin, as [`turn`] does.
    pub fn turned(self, x: f32, y: f32, z: f32) -> Self {
        self.transformed(Affine3A::from_quat(turn(vec3(x, y, z))))
    }

    /// Scaled about the origin, by positive factors.
    pub fn scaled(self, x: f32, y: f32, z: f32) -> Self {
        self.transformed(Affine3A::from_scale(vec3(x, y, z)))
    }

    /// With each point moved freely.
    pub fn warped(self, warp: impl Fn(Vec3) -> Vec3) -> Self {
        self.each(|corner| corner.position = warp(corner.position)).smoothed()
    }

    /// Taken from the right to the left, where it follows the left bones.
    pub fn mirrored(mut self) -> Self {
        self.0.iter_mut().for_each(|triangle| triangle.reverse());
        self.transformed(Affine3A::from_scale(vec3(-1.0, 1.0, 1.0)))
            .each(|corner| corner.weights.iter_mut().for_each(|it| it.0 = it.0.on_the_left()))
    }

    /// With its mirror image.
    pub fn paired(self) -> Self {
        self.clone() + self.mirrored()
    }

    /// Copies of it, evenly spaced around Y.
    pub fn around(self, copies: u8) -> Self {
        let step = 360.0 / f32::from(copies);
        (0..copies).map(|copy| self.clone().turned(0.0, step * f32::from(copy), 0.0)).sum()
    }

    /// Painted where `field` is negative. Triangles are cut along the border, so it is crisp.
    pub fn painted(self, color: Color, field: impl Fn(Vec3) -> f32) -> Self {
        let (mut inside, mut outside) = (Self::default(), Self::default());
        for triangle in &self.0 {
            let (mut within, mut without) = (Vec::new(), Vec::new());
            for (index, from) in triangle.iter().enumerate() {
                let to = &triangle[(index + 1) % 3];
                let (here, there) = (field(from.position), field(to.position));
                if here < 0.0 { &mut within } else { &mut without }.push(from.clone());
                if (here < 0.0) != (there < 0.0) {
                    // Always from the inside out, so that both triangles of an edge get one point.
                    let border = match here < 0.0 {
                        true => from.toward(to, here / (here - there)),
                        false => to.toward(from, there / (there - here)),
                    };
                    within.push(border.clone());
                    without.push(border);
                }
            }
            inside.fill(&within);
            outside.fill(&without);
        }
        outside + inside.tinted(color, |_| 1.0)
    }

    /// With a colour sprayed on, by a share from 0 to 1.
    pub fn tinted(self, color: Color, share: impl Fn(Vec3) -> f32) -> Self {
        let color = linear(color);
        self.each(|corner| corner.color = corner.color.lerp(color, share(corner.position)))
    }

    /// Skinned.
    pub fn bound(self, weights: impl Fn(Vec3) -> Weights) -> Self {
        self.each(|corner| corner.weights = weights(corner.position))
    }

    /// Fixed to one bone.
    pub fn on(self, bone: Bone) -> Self {
        self.bound(|_| vec![(bone, 1.0)])
    }

    /// Adds a convex polygon, leaving out triangles with no area.
    pub fn fill(&mut self, polygon: &[Corner]) {
        for index in 2..polygon.len() {
            let triangle = [0, index - 1, index].map(|index| polygon[index].clone());
            if area(&triangle).length() > 1e-9 {
                self.0.push(triangle);
            }
        }
    }

    /// With normals that are shared wherever corners meet.
    pub fn smoothed(self) -> Self {
        let place = |corner: &Corner| (corner.position * 1e5).round().as_ivec3().to_array();
        let mut sums = BTreeMap::<_, Vec3>::new();
        for triangle in &self.0 {
            let normal = area(triangle).normalize_or_zero();
            for (index, corner) in triangle.iter().enumerate() {
                let edge = |step: usize| triangle[(index + step) % 3].position - corner.position;
                *sums.entry(place(corner)).or_default() += normal * edge(1).angle_between(edge(2));
            }
        }
        self.each(|corner| corner.normal = sums[&place(corner)].normalize_or(Vec3::Y))
    }

    fn transformed(self, transform: Affine3A) -> Self {
        let for_normals = transform.matrix3.inverse().transpose();
        self.each(|corner| {
            corner.position = transform.transform_point3(corner.position);
            corner.normal = (for_normals * corner.normal).normalize();
        })
    }

    fn each(mut self, change: impl FnMut(&mut Corner)) -> Self {
        self.0.iter_mut().flatten().for_each(change);
        self
    }
}

/// Weights along a limb, at `distance`. Each link is a bone, and the distances between which it
/// takes over from those before it.
pub fn chain(distance: f32, first: Bone, links: &[(Bone, f32, f32)]) -> Weights {
    let mut weights = vec![(first, 1.0)];
    for &(bone, from, to) in links {
        hand_over(&mut weights, bone, ramp(from, to, distance));
    }
    weights
}

/// Gives a share of the whole to one more bone.
pub fn hand_over(weights: &mut Weights, bone: Bone, share: f32) {
    weights.iter_mut().for_each(|weight| weight.1 *= 1.0 - share);
    weights.push((bone, share));
}

/// Along the normal, and twice as long as the area.
fn area([a, b, c]: &[Corner; 3]) -> Vec3 {
    (b.position - a.position).cross(c.position - a.position)
}

impl Corner {
    /// Bound to nothing, and facing −Z until it is smoothed.
    pub fn new(position: Vec3, color: Color) -> Self {
        Self { position, normal: Vec3::NEG_Z, color: linear(color), weights: Vec::new() }
    }

    fn toward(&self, other: &Self, share: f32) -> Self {
        Self {
            position: self.position.lerp(other.position, share),
            normal: self.normal.lerp(other.normal, share).normalize_or(self.normal),
            color: self.color.lerp(other.color, share),
            weights: Vec::new(),
        }
    }
}

impl Add for Shape {
    type Output = Self;

    fn add(mut self, other: Self) -> Self {
        self.0.extend(other.0);
        self
    }
}

impl Sum for Shape {
    fn sum<I: Iterator<Item = Self>>(shapes: I) -> Self {
        shapes.fold(Self::default(), Add::add)
    }
}
