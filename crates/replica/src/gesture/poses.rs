//! Poses as a file should have them: rounded, so that arithmetic leaves no noise in a diff.

use serde_json::{Map, Value};
use trefoil_core::{Transform, number};
use trefoil_document::Command;

use super::Planner;

/// Positions are kept to a tenth of a millimetre.
const POSITION_DECIMALS: i32 = 4;
/// Rotations are kept to about a thousandth of a degree.
const OTHER_DECIMALS: i32 = 5;

/// A `Transform` with every field. `parent_scale` is how much larger than in the file its position
/// is in the world.
pub(super) fn fields(pose: &Transform, parent_scale: f32) -> Map<String, Value> {
    let digits = |scale: f32| if scale.is_normal() { scale.log10().round() as i32 } else { 0 };
    let list = |parts: &[f32], decimals: i32| parts.iter().map(|&it| round(it, decimals)).collect();
    let rotation = if pose.rotation.w < 0.0 { -pose.rotation } else { pose.rotation };
    let scale = pose.scale.to_array().map(|it| round(it, OTHER_DECIMALS - digits(it.abs()).min(0)));
    let decimals = POSITION_DECIMALS + digits(parent_scale).max(0);
    Map::from_iter([
        ("position".to_owned(), list(&pose.position.to_array(), decimals)),
        ("rotation".to_owned(), list(&rotation.to_array(), OTHER_DECIMALS)),
        ("scale".to_owned(), Value::from_iter(scale)),
    ])
}

fn round(value: f32, decimals: i32) -> Value {
    let unit = 10f64.powi(decimals);
    number(((f64::from(value) * unit).round() / unit) as f32 + 0.0)
}

/// Rounds the vectors of a `Transform` in file form.
pub(super) fn tidy(transform: &mut Value) {
    for (name, decimals) in [("position", POSITION_DECIMALS), ("rotation", OTHER_DECIMALS)] {
        for part in transform.get_mut(name).and_then(Value::as_array_mut).into_iter().flatten() {
            if let Some(value) = part.as_f64().filter(|it| (*it as f32).is_finite()) {
                *part = round(value as f32, decimals);
            }
        }
    }
}

/// The fields that take a `Transform` from `old` to where `new` is under a parent at `parent`.
pub(super) fn changes(old: &Transform, parent: &Transform, new: &Transform) -> Map<String, Value> {
    let scale = parent.scale.abs().max_element();
    let (old, mut new) = (fields(&old.normalized(), scale), fields(&parent.child_for(new), scale));
    new.retain(|name, value| old.get(name) != Some(value));
    new
}

impl Planner<'_> {
    /// Where an entity is in the world. With no entity, that is the origin.
    pub(super) fn pose(&self, id: Option<&str>) -> Transform {
        id.and_then(|id| self.world.find_labelled(id))
            .map(|id| self.world.pose(id))
            .unwrap_or_default()
    }

    pub(super) fn local(&self, id: &str) -> Option<Transform> {
        self.world.get(self.world.find_labelled(id)?).copied()
    }

    /// Keeps an entity where it is in the world, under a new parent that is at `parent`.
    pub(super) fn keep_pose(&mut self, id: &str, parent: &Transform) {
        let (local, pose) = (self.local(id), self.pose(Some(id)));
        let fields = changes(&local.unwrap_or_default(), parent, &pose);
        let (entity, component) = (|| id.to_owned(), || "Transform".to_owned());
        let commands = &mut self.plan.commands;
        if local.is_some() {
            commands.extend(fields.into_iter().map(|(field, value)| Command::SetField {
                entity: entity(),
                component: component(),
                field,
                value,
            }));
        } else if !fields.is_empty() {
            commands.push(Command::AddComponent {
                entity: entity(),
                component: component(),
                fields,
            });
        }
    }
}
