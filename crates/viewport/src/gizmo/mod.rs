//! The handles that move, turn, scale and resize a selection.

mod drag;
mod figure;
mod sized;

use serde::{Deserialize, Serialize};
use trefoil_core::prelude::*;

pub(crate) use self::drag::Drag;
pub(crate) use self::sized::Sized;
use crate::edits::Member;

/// What the left button does to the selection.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Tool {
    /// Nothing.
    Select,
    /// Moves it.
    #[default]
    Move,
    /// Turns it.
    Rotate,
    /// Scales it, always along its own axes.
    Scale,
    /// Resizes the collider or the character of the active entity.
    Collider,
}

/// Whose axes the handles have.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Space {
    /// The world's.
    #[default]
    World,
    /// The active entity's.
    Local,
}

/// The settings of the gizmos. A step that is not above zero does not snap.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Tools {
    /// The one in use.
    pub tool: Tool,
    /// For moving and turning.
    pub space: Space,
    /// Whether gestures go by steps.
    pub snaps: bool,
    /// In metres.
    pub move_step: f32,
    /// In degrees.
    pub rotate_step: f32,
    /// A share of the scale that a drag began with.
    pub scale_step: f32,
}

/// The keys that change a gesture.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Keys {
    /// Snaps if the tools do not, and the other way round.
    pub inverts_snap: bool,
    /// Resizes a collider about its middle.
    pub both_sides: bool,
}

impl Tools {
    /// `step`, if a gesture with these keys snaps.
    pub(crate) fn step(&self, step: f32, keys: Keys) -> Option<f32> {
        (self.snaps != keys.inverts_snap && step > 0.0).then_some(step)
    }
}

/// A part of a gizmo. Axes are numbered x, y, z.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(into = "String")]
pub enum Handle {
    /// Along an axis, or about it.
    Axis(usize),
    /// In the plane across an axis.
    Plane(usize),
    /// In the plane of the screen, or for a scale along all axes.
    View,
    /// A collider's side: its axis, and whether it is the positive one.
    Face(usize, bool),
}

impl From<Handle> for String {
    fn from(handle: Handle) -> Self {
        match handle {
            Handle::Axis(axis) => ["x", "y", "z"][axis].into(),
            Handle::Plane(axis) => ["yz", "xz", "xy"][axis].into(),
            Handle::View => "view".into(),
            Handle::Face(axis, true) => ["+x", "+y", "+z"][axis].into(),
            Handle::Face(axis, false) => ["-x", "-y", "-z"][axis].into(),
        }
    }
}

/// Where a selection's handles are.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Gizmo {
    tool: Tool,
    pivot: Vec3,
    rotation: Quat,
    /// For the collider tool.
    sized: Option<Sized>,
}

impl Gizmo {
    /// `None` if the tool can do nothing with this selection.
    pub fn of(world: &World, selected: &[EntityId], tools: &Tools) -> Option<Self> {
        let tool = tools.tool;
        match tool {
            Tool::Select => None,
            Tool::Collider => Sized::of(world, *selected.last()?).map(|sized| Self {
                tool,
                pivot: sized.centre,
                rotation: sized.rotation,
                sized: Some(sized),
            }),
            Tool::Move | Tool::Rotate | Tool::Scale => {
                let members = Member::topmost(world, selected);
                let active = world.pose(*members.last()?);
                // Summed as offsets, which keeps the pivot of one entity exactly at its position.
                let offsets = members.iter().map(|&id| world.pose(id).position - active.position);
                let pivot = active.position + offsets.sum::<Vec3>() / members.len() as f32;
                let is_local = tool == Tool::Scale || tools.space == Space::Local;
                let rotation = if is_local { active.rotation } else { Quat::IDENTITY };
                Some(Self { tool, pivot, rotation, sized: None })
            }
        }
    }

    fn axis(&self, axis: usize) -> Vec3 {
        self.rotation * Vec3::AXES[axis % 3]
    }
}
