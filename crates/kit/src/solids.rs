//! The solids that all modelling starts from, each about the origin.

use glam::{Vec3, vec3};

use crate::curve::{cosine, sine};
use crate::palette::Color;
use crate::shape::{Corner, Shape};

/// A ring of a [`lathe`]: its height, its radius, and the colour from there to the next.
pub type Ring = (f32, f32, Color);

/// A profile spun about Y. It runs upward on the outside.
pub fn lathe(sides: u8, profile: &[Ring]) -> Shape {
    let mut shape = Shape::default();
    for pair in profile.windows(2) {
        let corner = |(y, radius, _): Ring, side: u8| {
            let angle = f32::from(side) / f32::from(sides);
            Corner::new(vec3(radius * sine(angle), y, radius * cosine(angle)), pair[0].2)
        };
        for side in 0..sides {
            let quad = [(0, side), (0, side + 1), (1, side + 1), (1, side)];
            let mut quad = quad.map(|(ring, side)| corner(pair[ring], side));
            // The diagonals mirror each other, so that what is painted on is symmetrical.
            quad.rotate_left(usize::from(side >= sides / 2));
            shape.fill(&quad);
        }
    }
    shape.smoothed()
}

/// An ellipsoid with these radii.
pub fn ball(sides: u8, [x, y, z]: [f32; 3], color: Color) -> Shape {
    let bands = (2 * sides).div_ceil(3);
    let ring = |ring: u8| {
        let angle = 0.5 * f32::from(ring) / f32::from(bands);
        (-cosine(angle), if ring == bands { 0.0 } else { sine(angle) }, color)
    };
    lathe(sides, &(0..=bands).map(ring).collect::<Vec<_>>()).scaled(x, y, z)
}

/// A torus that lies flat.
pub fn hoop(sides: u8, radius: f32, thickness: f32, color: Color) -> Shape {
    let ring = |ring: u8| {
        let angle = f32::from(ring) / 5.0;
        (thickness * sine(angle), radius + thickness * cosine(angle), color)
    };
    lathe(sides, &(0..=5).map(ring).collect::<Vec<_>>())
}

/// A low dome that faces −Z: a button, a spot or a petal.
pub fn stud(radius: f32, color: Color) -> Shape {
    lathe(7, &[(0.0, radius, color), (0.45 * radius, 0.0, color)]).turned(-90.0, 0.0, 0.0)
}

/// A box of this whole size, with its edges cut back by `bevel`.
pub fn block(size: [f32; 3], bevel: f32, color: Color) -> Shape {
    let core = Vec3::from(size) / 2.0 - bevel;
    let point = |signs: Vec3, axis: usize| signs * (core + Vec3::AXES[axis % 3] * bevel);
    let mut shape = Shape::default();
    let mut face = |points: &[Vec3]| {
        let mut corners: Vec<_> = points.iter().map(|&point| Corner::new(point, color)).collect();
        if (points[1] - points[0]).cross(points[2] - points[0]).dot(points[0]) < 0.0 {
            corners.reverse();
        }
        shape.fill(&corners);
    };
    let square = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)];
    for axis in 0..3 {
        let [along, u, v] = [0, 1, 2].map(|step| Vec3::AXES[(axis + step) % 3]);
        for end in [-along, along] {
            face(&square.map(|(a, b)| point(end + u * a + v * b, axis)));
        }
        for (a, b) in square {
            let (low, high) = (u * a + v * b - along, u * a + v * b + along);
            face(&[(low, 1), (high, 1), (high, 2), (low, 2)].map(|it| point(it.0, axis + it.1)));
        }
    }
    for (x, z) in square {
        for y in [-1.0, 1.0] {
            face(&[0, 1, 2].map(|axis| point(vec3(x, y, z), axis)));
        }
    }
    shape.smoothed()
}
