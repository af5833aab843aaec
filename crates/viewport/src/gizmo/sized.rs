//! Colliders and characters whose shape is a few numbers, and the dragging of their sides.

use trefoil_core::prelude::*;
use trefoil_document::Command;
use trefoil_gameplay::CharacterController;
use trefoil_physics::{Collider, ColliderShape};

use crate::edits::{DECIMALS, number, numbers, round, set_field, settle, snap};

/// A drag leaves no extent less than this, in metres.
const LEAST: f32 = 0.02;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Sized {
    pub shape: ColliderShape,
    /// In the world.
    pub centre: Vec3,
    pub rotation: Quat,
    /// The full extent as it is written, and what the entity's scale multiplies it by.
    written: Vec3,
    stretch: Vec3,
    /// The collider's offset and the entity's scale. A character has neither.
    shift: Option<(Vec3, Vec3)>,
}

impl Sized {
    pub fn of(world: &World, id: EntityId) -> Option<Self> {
        let pose = world.pose(id);
        let collider = world.get(id).and_then(|collider| Self::of_collider(collider, &pose));
        collider.or_else(|| Some(Self::of_character(world.get(id)?, &pose)))
    }

    /// `None` for a collider that is made from a mesh. A round one takes its widest scale, as it
    /// does in physics.
    pub fn of_collider(collider: &Collider, pose: &Transform) -> Option<Self> {
        let (shape, scale, width) = (collider.shape.get(), pose.scale.abs(), 2.0 * collider.radius);
        let (written, stretch) = match shape {
            ColliderShape::Box => (collider.size, scale),
            ColliderShape::Sphere => (Vec3::splat(width), Vec3::splat(scale.max_element())),
            ColliderShape::Capsule | ColliderShape::Cylinder => (
                Vec3::splat(width).with_y(collider.height),
                Vec3::splat(scale.x.max(scale.z)).with_y(scale.y),
            ),
            ColliderShape::Hull | ColliderShape::Mesh | ColliderShape::Parts => return None,
        };
        let (centre, shift) = (pose.point(collider.offset), Some((collider.offset, pose.scale)));
        Some(Self { shape, centre, rotation: pose.rotation, written, stretch, shift })
    }

    pub fn of_character(character: &CharacterController, pose: &Transform) -> Self {
        let written = Vec3::splat(2.0 * character.radius).with_y(character.height);
        Self {
            shape: ColliderShape::Capsule,
            centre: pose.position + Vec3::Y * written.max_element() / 2.0,
            rotation: Quat::IDENTITY,
            written,
            stretch: Vec3::ONE,
            shift: None,
        }
    }

    /// The full extent in the world. A capsule is never shorter than it is wide.
    pub fn size(&self) -> Vec3 {
        let size = self.written * self.stretch;
        if self.shape == ColliderShape::Capsule { size.with_y(size.max_element()) } else { size }
    }

    /// Each side that can be dragged. A character's feet stay where they are.
    pub fn faces(&self) -> impl Iterator<Item = (usize, bool)> {
        let all = (0..3).flat_map(|axis| [(axis, false), (axis, true)]);
        all.filter(|&face| self.shift.is_some() || face != (1, false))
    }

    /// The middle of a side, and its outward direction.
    pub fn face(&self, axis: usize, is_positive: bool) -> (Vec3, Vec3) {
        let outward = self.rotation * Vec3::AXES[axis] * if is_positive { 1.0 } else { -1.0 };
        (self.centre + outward * self.size()[axis] / 2.0, outward)
    }

    /// The commands for a side that has been pulled `by` metres outward, and words for the result.
    pub fn pulled(
        &self,
        label: &str,
        (axis, is_positive): (usize, bool),
        by: f32,
        step: Option<f32>,
        both_sides: bool,
    ) -> (Vec<Command>, String) {
        let is_box = self.shape == ColliderShape::Box;
        let is_radius = !is_box && (axis != 1 || self.shape == ColliderShape::Sphere);
        let is_centred = is_radius || (both_sides && self.shift.is_some());
        let (old, stretch) = (self.size()[axis], self.stretch[axis].max(1.0e-6));
        let wanted = snap(old + by * if is_centred { 2.0 } else { 1.0 }, step);
        // A capsule that is already a ball would not shrink, but only be pushed along.
        let is_length = self.shape == ColliderShape::Capsule && !is_radius;
        let wanted = wanted.max(if is_length { self.size().x } else { step.unwrap_or(LEAST) });
        let extent = 2.0 * round(wanted / stretch / 2.0, DECIMALS).max(0.001);

        let (field, value, words) = if is_box {
            let mut size = self.written;
            size[axis] = extent;
            let [x, y, z] = size.to_array();
            ("size", numbers([x, y, z]), format!("{x} × {y} × {z} m"))
        } else if is_radius {
            ("radius", number(extent / 2.0), format!("Radius {} m", extent / 2.0))
        } else {
            ("height", number(extent), format!("Height {extent} m"))
        };
        if round(extent - self.written[axis], DECIMALS) == 0.0 {
            return (Vec::new(), words);
        }
        let component = if self.shift.is_some() { "Collider" } else { "CharacterController" };
        let mut commands = vec![set_field(label, component, field, value)];
        if let Some((offset, scale)) = self.shift.filter(|_| !is_centred) {
            let side = if is_positive == (scale[axis] > 0.0) { 0.5 } else { -0.5 };
            let moved = offset + Vec3::AXES[axis] * side * (extent - old / stretch);
            let offset = settle(offset, moved, |_| DECIMALS + 1);
            commands.push(set_field(label, component, "offset", numbers(offset.to_array())));
        }
        (commands, words)
    }
}
