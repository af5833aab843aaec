//! The town's models, in the kit's style: faceted, coloured by their vertices, standing on y = 0
//! with their fronts toward −Z. No seed changes them.

mod export;
mod furniture;
pub mod ground;
pub mod houses;
mod landmarks;
pub mod palace;
mod plants;
pub mod rooms;
pub mod street;
mod textures;
mod tools;

use std::collections::BTreeMap;

use glam::Vec3;
use serde_json::{Value, json};
use trefoil_kit::shape::Shape;

use crate::level::rounded;
use crate::plan::Plan;
pub use export::Exporter;

/// The town's four materials.
#[derive(Clone, Copy, PartialEq)]
pub enum Finish {
    /// The kit's own.
    Matte,
    /// With cobbles, laid from above.
    Paved,
    /// With a warm light painted on, since most rooms have no lamp.
    Candlelit,
    /// Blended.
    Glass,
}

/// What a model is to walk into.
pub enum Body {
    None,
    /// Its bounding box.
    Bounds,
    /// An upright cylinder of this radius and height.
    Post(f32, f32),
    /// Convex shapes, which the file holds as `UCX_` meshes.
    Parts(Vec<Shape>),
    /// Its own triangles.
    Mesh,
}

pub struct Model {
    /// Its levels of detail, nearest first.
    levels: Vec<Shape>,
    finish: Finish,
    body: Body,
    pub casts_shadow: bool,
}

impl Model {
    fn new(shape: Shape) -> Self {
        Self { levels: vec![shape], finish: Finish::Matte, body: Body::None, casts_shadow: true }
    }

    /// With `count` levels of detail, each made from its number.
    fn levelled(count: usize, make: impl Fn(usize) -> Shape) -> Self {
        Self { levels: (0..count).map(make).collect(), ..Self::new(Shape::default()) }
    }

    /// With a coarser shape from a level of detail on. Levels go by size in the picture, so a small
    /// thing is at its first a few steps away.
    fn then(mut self, level: usize, coarser: Shape) -> Self {
        self.levels.resize(level, self.levels[0].clone());
        self.levels.push(coarser);
        self
    }

    fn body(self, body: Body) -> Self {
        Self { body, ..self }
    }

    fn finish(self, finish: Finish) -> Self {
        let casts_shadow = self.casts_shadow && matches!(finish, Finish::Matte | Finish::Candlelit);
        Self { finish, casts_shadow, ..self }
    }

    fn shadowless(self) -> Self {
        Self { casts_shadow: false, ..self }
    }

    /// The fields of its `Collider`, if it has one.
    pub fn collider(&self) -> Option<Value> {
        Some(match self.body {
            Body::None => return None,
            Body::Bounds => {
                let points = self.levels[0].0.iter().flatten().map(|corner| corner.position);
                let grow = |(min, max): (Vec3, Vec3), point| (min.min(point), max.max(point));
                let (min, max) = points.fold((Vec3::MAX, Vec3::MIN), grow);
                let [size, offset] = [max - min, min.midpoint(max)].map(|it| it.to_array());
                json!({ "size": size.map(rounded), "offset": offset.map(rounded) })
            }
            Body::Post(radius, height) => json!({
                "shape": "cylinder",
                "radius": rounded(radius),
                "height": rounded(height),
                "offset": [0, rounded(height / 2.0), 0],
            }),
            Body::Parts(_) => json!({ "shape": "parts" }),
            Body::Mesh => json!({ "shape": "mesh" }),
        })
    }
}

/// Every model, by name.
#[derive(Default)]
pub struct Catalogue(BTreeMap<String, Model>);

impl Catalogue {
    pub fn new(plan: &Plan) -> Self {
        let mut catalogue = Self::default();
        ground::add(&mut catalogue, plan);
        let rest = [houses::add, plants::add, street::add, landmarks::add, palace::add, rooms::add];
        rest.into_iter().for_each(|add| add(&mut catalogue));
        furniture::add(&mut catalogue);
        catalogue
    }

    fn add(&mut self, name: impl Into<String>, model: Model) {
        self.0.insert(name.into(), model);
    }

    pub fn get(&self, name: &str) -> &Model {
        self.0.get(name).unwrap_or_else(|| panic!("the layout names no model: {name}"))
    }
}
