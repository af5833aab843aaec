//! Whether a model has a likely size and lies at its origin.

use std::ops::RangeInclusive;

use glam::Vec3;
use serde_json::json;

use super::{Model, Suggestion, number, rounded};
use crate::Settings;
use crate::scene::Scene;

/// The heights at which a character suits the controller's steps and jumps (m).
const PLAYABLE: RangeInclusive<f32> = 1.0..=2.2;
/// The heights of a person that need no remark of their own (m).
const PERSON: RangeInclusive<f32> = 0.5..=3.0;
/// A height that shows a unit to be the right one (m).
const LIFELIKE: RangeInclusive<f32> = 1.4..=2.1;
const STANDARD_HEIGHT: f32 = 1.8;

/// The shortest that a model's longest side is likely to be, and then the longest, by its kind (m).
const LEAST: f32 = 0.04;
const CREATURE: f32 = 25.0;
const BUILDING: f32 = 80.0;
const LANDSCAPE: f32 = 5000.0;

/// What a length is multiplied by, and the mistake that this mends. The likeliest come first.
const UNITS: [(f32, &str); 5] = [
    (0.01, "its units are probably centimetres"),
    (0.001, "its units are probably millimetres"),
    (0.0254, "its units are probably inches"),
    (0.1, "its units are probably decimetres"),
    (100.0, "it was probably made in metres and saved as centimetres"),
];

/// A change of size.
pub(super) struct Resize {
    pub factor: f32,
    /// The size now (m), and the word for it.
    length: (f32, &'static str),
    reason: &'static str,
}

impl Resize {
    /// The first unit that brings a length into `likely`, or else the factor that makes it `goal`.
    fn new(
        length: (f32, &'static str),
        likely: RangeInclusive<f32>,
        goal: f32,
        settings: &Settings,
    ) -> Option<Self> {
        let unit = UNITS.into_iter().find(|unit| likely.contains(&(length.0 * unit.0)));
        let (factor, reason) = unit.unwrap_or((goal / length.0, "it fits no common unit"));
        Settings::SCALES.contains(&(factor * settings.scale)).then_some(Self {
            factor,
            length,
            reason,
        })
    }

    /// For a character who is too tall or too short to play.
    pub fn of_person(height: f32, settings: &Settings) -> Option<Self> {
        Self::new((height, "tall"), LIFELIKE, STANDARD_HEIGHT, settings)
            .filter(|_| !PLAYABLE.contains(&height))
    }

    /// The value of [`Settings::scale`].
    pub fn scale(&self, settings: &Settings) -> f64 {
        rounded(settings.scale * self.factor, 3)
    }

    pub fn suggestion(&self, settings: &Settings) -> Suggestion {
        let Self { factor, length: (length, measure), reason } = self;
        let (now, then, scale) =
            (rounded(*length, 3), rounded(length * factor, 3), self.scale(settings));
        let message =
            format!("It is {now} m {measure}, and {reason}. A scale of {scale} makes it {then} m.");
        Suggestion::new("size", message, json!({ "scale": number(scale) }))
    }
}

/// For a model whose size cannot be what was meant.
pub(super) fn resize(model: Model, scene: &Scene) -> Option<Resize> {
    if let Some(humanoid) = model.humanoid() {
        return Resize::of_person(humanoid.height, model.settings)
            .filter(|_| !PERSON.contains(&humanoid.height));
    }
    let size = model.data.max - model.data.min;
    let is_landscape = size.x.min(size.z) > size.y * 3.0 && model.data.triangles.len() > 2000;
    let most = if scene.nodes.iter().any(|node| node.skin.is_some()) {
        CREATURE
    } else if is_landscape {
        LANDSCAPE
    } else {
        BUILDING
    };
    let length = size.max_element();
    // Well inside the limits, so that rounding the scale cannot cross one.
    let likely = LEAST * 2.0..=most * 0.9;
    Resize::new((length, "across"), likely, 1.0, model.settings)
        .filter(|_| !(LEAST..=most).contains(&length))
}

/// How far a model lies from its origin, if that is further than it is wide.
pub(super) fn displacement(min: Vec3, max: Vec3) -> Option<f32> {
    Some(Vec3::ZERO.clamp(min, max).length()).filter(|&it| it > min.distance(max).max(1.0))
}

/// For a model that is far away now, or will be at `scale` times its size.
pub(super) fn origin(model: Model, scale: f32) -> Option<Suggestion> {
    let scale = scale.max(1.0);
    let distance = displacement(model.data.min * scale, model.data.max * scale)
        .filter(|_| !model.settings.base_at_origin)?
        / scale;
    let message = format!(
        "It lies {} m from its origin. Accepting moves the middle of its base there.",
        rounded(distance, 3)
    );
    Some(Suggestion::new("origin", message, json!({ "baseAtOrigin": true })))
}
