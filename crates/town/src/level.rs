//! The level as it is written: one ordinary entity for each thing, and a count of each kind.

use std::collections::BTreeMap;

use glam::{Quat, Vec3};
use serde_json::{Value, json};

use crate::models::Catalogue;
use crate::spot::Spot;

pub struct Level<'a> {
    catalogue: &'a Catalogue,
    is_streamed: bool,
    entities: Vec<Value>,
    /// How many times each model stands in it.
    uses: BTreeMap<String, usize>,
    pub props: usize,
    pub lights: usize,
    pub rooms: usize,
}

impl<'a> Level<'a> {
    pub fn new(catalogue: &'a Catalogue, is_streamed: bool) -> Self {
        let (entities, uses) = Default::default();
        Self { catalogue, is_streamed, entities, uses, props: 0, lights: 0, rooms: 0 }
    }

    /// Adds an entity. The methods that start with `with` add to the last one.
    pub fn entity(&mut self, id: &str, name: &str) -> &mut Self {
        self.entities.push(json!({ "id": id, "name": name, "components": {} }));
        self
    }

    /// Adds a static prop, with its model's collider.
    pub fn put(&mut self, name: &str, spot: Spot) -> &mut Self {
        let model = self.catalogue.get(name);
        let uses = self.uses.entry(name.to_owned()).or_default();
        *uses += 1;
        self.props += 1;
        let (id, words) = (format!("{name}-{uses}"), name.replace('-', " "));
        self.entity(&id, &(words[..1].to_uppercase() + &words[1..])).with_pose(spot);
        self.with("Model", json!({ "asset": format!("assets/town/{name}.glb") }));
        if let Some(collider) = model.collider() {
            self.with("Collider", collider);
        }
        if !model.casts_shadow {
            self.with("Appearance", json!({ "castShadow": false }));
        }
        self
    }

    pub fn with(&mut self, component: &str, fields: Value) -> &mut Self {
        self.lights += usize::from(matches!(component, "PointLight" | "SpotLight"));
        self.rooms += usize::from(component == "Room");
        self.last()["components"][component] = fields;
        self
    }

    pub fn with_prefab(&mut self, name: &str) -> &mut Self {
        self.last()["prefab"] = json!(format!("prefabs/{name}.prefab.json"));
        self
    }

    pub fn with_pose(&mut self, spot: Spot) -> &mut Self {
        self.with_tilt(spot, 0.0)
    }

    /// With a pose whose front is raised by an angle.
    pub fn with_tilt(&mut self, spot: Spot, degrees: f32) -> &mut Self {
        let rotation = spot.rotation() * trefoil_kit::curve::turn(Vec3::X * degrees);
        let mut transform = json!({ "position": vector(spot.position) });
        if rotation != Quat::IDENTITY {
            let digits = |part: f32| (f64::from(part) * 1e6).round() / 1e6 + 0.0;
            transform["rotation"] = json!(rotation.to_array().map(digits));
        }
        if spot.scale != Vec3::ONE {
            transform["scale"] = vector(spot.scale);
        }
        self.with("Transform", transform)
    }

    /// Has a streamed town keep the last entity loaded, as it is seen from afar or goes far.
    pub fn kept(&mut self) -> &mut Self {
        if self.is_streamed { self.with("AlwaysLoaded", json!({})) } else { self }
    }

    /// The names of the models that it uses.
    pub fn models(&self) -> impl Iterator<Item = &str> {
        self.uses.keys().map(String::as_str)
    }

    /// Its file, with a line for each entity.
    pub fn text(&self) -> String {
        let lines: Vec<_> = self.entities.iter().map(Value::to_string).collect();
        let head = r#""kind":"Level","version":1,"id":"main","name":"Town""#;
        let note = r#""note":"Generated: `cargo xtask town` replaces this file.""#;
        format!("{{{head},{note},\"entities\":[\n{}\n]}}\n", lines.join(",\n"))
    }

    fn last(&mut self) -> &mut Value {
        self.entities.last_mut().expect("an entity has been added")
    }
}

/// To the millimetre.
pub fn rounded(metres: f32) -> f64 {
    // Adding zero turns −0 into 0.
    (f64::from(metres) * 1e3).round() / 1e3 + 0.0
}

pub fn vector(metres: Vec3) -> Value {
    json!(metres.to_array().map(rounded))
}
