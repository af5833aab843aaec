//! From poses to commands. Numbers that change are rounded, and the others are left as they are
//! written, so that a diff shows only what was meant.

use std::collections::BTreeSet;

use serde::Deserialize;
use serde_json::{Map, Value, json};
use trefoil_core::prelude::*;
use trefoil_document::Command;
use trefoil_gameplay::CameraRig;

use crate::solid::draws;

/// The decimals that a length keeps: millimetres.
pub(crate) const DECIMALS: i32 = 3;
const ROTATION_DECIMALS: i32 = 5;

pub(crate) fn round(value: f32, decimals: i32) -> f32 {
    let scale = 10.0_f64.powi(decimals);
    // Adding zero turns −0 into 0.
    ((f64::from(value) * scale).round() / scale) as f32 + 0.0
}

/// The nearest multiple of `step`.
pub(crate) fn snap(value: f32, step: Option<f32>) -> f32 {
    step.map_or(value, |step| (value / step).round() * step)
}

/// With the fewest digits that give the same 32 bits.
pub(crate) fn number(value: f32) -> Value {
    let digits = value.to_string();
    digits.parse::<i32>().map_or_else(|_| json!(digits.parse::<f64>().ok()), Value::from)
}

pub(crate) fn numbers(values: impl IntoIterator<Item = f32>) -> Value {
    values.into_iter().map(number).collect()
}

/// `new`, with each part rounded, or else as it was if rounding cannot tell it from the old.
pub(crate) fn settle(old: Vec3, new: Vec3, decimals: impl Fn(f32) -> i32) -> Vec3 {
    Vec3::from([0, 1, 2].map(|axis| {
        let decimals = decimals(new[axis]);
        let is_same = round(new[axis] - old[axis], decimals) == 0.0 || !new[axis].is_finite();
        if is_same { old[axis] } else { round(new[axis], decimals) }
    }))
}

pub(crate) fn tidy_rotation(rotation: Quat) -> [f32; 4] {
    let unit = rotation.normalize();
    let parts = if round(unit.w, ROTATION_DECIMALS) < 0.0 { -unit } else { unit }.to_array();
    parts.map(|part| round(part, ROTATION_DECIMALS))
}

pub(crate) fn set_field(entity: &str, component: &str, field: &str, value: Value) -> Command {
    let [entity, component, field] = [entity, component, field].map(str::to_owned);
    Command::SetField { entity, component, field, value }
}

/// Puts what `commands` create at the top under `root`, with the same pose in the world.
pub(crate) fn adopt(world: &World, root: EntityId, commands: &mut [Command]) {
    let frame = world.pose(root);
    for command in commands {
        let Command::Create { parent: parent @ None, components, .. } = command else { continue };
        *parent = Some(world.label(root));
        let Some(written) = components.get_mut("Transform") else { continue };
        let position = Vec3::deserialize(&written["position"]).unwrap_or_default();
        let rotation = Quat::deserialize(&written["rotation"]).unwrap_or_default();
        let local = frame.child_for(&Transform { rotation, ..Transform::at(position) });
        written["position"] = numbers(settle(position, local.position, |_| DECIMALS).to_array());
        if local.rotation != rotation {
            written["rotation"] = numbers(tidy_rotation(local.rotation));
        }
        if local.scale != Vec3::ONE {
            written["scale"] =
                numbers(local.scale.to_array().map(|it| round(it, ROTATION_DECIMALS)));
        }
    }
}

/// Whether moving an entity would mean anything. A rig puts its camera where it wants it.
pub(crate) fn is_movable(world: &World, id: EntityId) -> bool {
    let has_place =
        world.has::<Transform>(id) || draws(world, id) || world.children(id).next().is_some();
    has_place && !world.has::<CameraRig>(id)
}

/// An entity as it was when a gesture began.
pub(crate) struct Member {
    pub id: EntityId,
    pub label: String,
    /// In the world.
    pub pose: Transform,
    written: Option<Transform>,
    parent: Transform,
}

impl Member {
    /// Those of a selection that can be moved, and that would not be carried by another of it.
    pub fn topmost(world: &World, selected: &[EntityId]) -> Vec<EntityId> {
        let mut movable = selected.to_vec();
        movable.retain(|&id| is_movable(world, id));
        let all: BTreeSet<_> = movable.iter().copied().collect();
        movable.retain(|&id| !world.ancestors(id).any(|above| all.contains(&above)));
        movable
    }

    pub fn all(world: &World, selected: &[EntityId]) -> Vec<Self> {
        let member = |id| Self {
            id,
            label: world.label(id),
            pose: world.pose(id),
            written: world.get(id).copied(),
            parent: world.parent(id).map(|parent| world.pose(parent)).unwrap_or_default(),
        };
        Self::topmost(world, selected).into_iter().map(member).collect()
    }

    /// The commands that shift it in the world.
    pub fn shifted(&self, by: Vec3) -> Vec<Command> {
        self.posed(&Transform { position: self.pose.position + by, ..self.pose })
    }

    /// The commands that give it a pose in the world: none if it has that pose.
    pub fn posed(&self, pose: &Transform) -> Vec<Command> {
        let old = self.written.unwrap_or_default();
        let [before, after] = [&self.pose, pose].map(|pose| self.parent.child_for(pose));
        // A millimetre of the world is less under a parent that enlarges.
        let zoom = self.parent.scale.abs().max_element().log10().floor().clamp(0.0, 4.0) as i32;
        let moved = old.position + (after.position - before.position);
        let position = settle(old.position, moved, |_| DECIMALS + zoom);
        let scaled = old.scale + (after.scale - before.scale);
        let figures = |scale: f32| (2.0 - scale.abs().log10().floor()).clamp(3.0, 8.0) as i32;
        let scale = settle(old.scale, scaled, figures);
        let is_turned = tidy_rotation(after.rotation) != tidy_rotation(before.rotation);

        let mut fields = Map::new();
        if position != old.position {
            fields.insert("position".into(), numbers(position.to_array()));
        }
        if is_turned && after.rotation.is_finite() {
            fields.insert("rotation".into(), numbers(tidy_rotation(after.rotation)));
        }
        if scale != old.scale {
            fields.insert("scale".into(), numbers(scale.to_array()));
        }
        if self.written.is_none() && !fields.is_empty() {
            let (entity, component) = (self.label.clone(), "Transform".to_owned());
            return vec![Command::AddComponent { entity, component, fields }];
        }
        let set =
            |(field, value): (String, Value)| set_field(&self.label, "Transform", &field, value);
        fields.into_iter().map(set).collect()
    }
}
