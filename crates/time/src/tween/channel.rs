//! One thing that a tween changes: a number, one axis of a vector, a rotation or a colour. It knows
//! its field by name, so it outlives a change of the schema.

use serde::{Deserialize, Serialize};
use trefoil_core::glam::{DVec4, Vec4};
use trefoil_core::prelude::*;
use trefoil_core::{Field, Kind, Schema};

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(super) enum Form {
    Number,
    Whole,
    /// One of so many axes.
    Axis(u8, u8),
    Rotation,
    Color,
}

impl Form {
    /// The channels of a field of this kind; none if it cannot be tweened.
    pub fn all(kind: &Kind) -> &'static [Self] {
        match kind {
            Kind::F32 => &[Self::Number],
            Kind::I32 => &[Self::Whole],
            Kind::Vec2 => &[Self::Axis(0, 2), Self::Axis(1, 2)],
            Kind::Vec3 => &[Self::Axis(0, 3), Self::Axis(1, 3), Self::Axis(2, 3)],
            Kind::Quat => &[Self::Rotation],
            Kind::Color => &[Self::Color],
            _ => &[],
        }
    }

    /// The channel's value in the words of its field. One number fills all four lanes.
    pub fn read(self, words: &[u32]) -> DVec4 {
        let float = |at: usize| f32::from_bits(words[at]);
        match self {
            Self::Number => DVec4::splat(float(0).into()),
            Self::Whole => DVec4::splat((words[0] as i32).into()),
            Self::Axis(axis, _) => DVec4::splat(float(axis.into()).into()),
            Self::Rotation => Vec4::from_array([0, 1, 2, 3].map(float))
                .try_normalize()
                .unwrap_or(Vec4::W)
                .as_dvec4(),
            Self::Color => DVec4::from_array(words[0].to_be_bytes().map(f64::from)),
        }
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Channel {
    pub field: String,
    pub form: Form,
    /// Unless it is given, whatever the field holds when the tween begins.
    pub from: Option<DVec4>,
    /// Wide enough for any whole number, and for any mix of two numbers.
    pub to: DVec4,
}

impl Channel {
    pub fn is_rival_of(&self, other: &Self) -> bool {
        self.form == other.form && self.field == other.field
    }

    /// The field and where it starts in a row, while the schema has it in the same form.
    pub fn locate<'a>(&self, schema: &'a Schema) -> Option<(&'a Field, usize)> {
        let (field, words) = schema.layout().find(|(field, _)| field.name == self.field)?;
        Form::all(&field.kind).contains(&self.form).then_some((field, words.start))
    }

    /// Writes the value at `share` of the way into the words of `field`, within its range.
    pub fn write(&self, share: f32, field: &Field, words: &mut [u32]) {
        let Some(from) = self.from else { return };
        // This form is exact at both ends.
        let (rest, done) = (1.0 - f64::from(share), f64::from(share));
        let mix = |lane: usize| from[lane] * rest + self.to[lane] * done;
        let (min, max) = (field.min.unwrap_or(f64::MIN), field.max.unwrap_or(f64::MAX));
        let float = || (mix(0).max(min).min(max) as f32).clamp(f32::MIN, f32::MAX).to_bits();
        match self.form {
            Form::Number => words[0] = float(),
            Form::Axis(axis, _) => words[usize::from(axis)] = float(),
            Form::Whole => words[0] = mix(0).round().max(min.ceil()).min(max.floor()) as i32 as u32,
            Form::Color => {
                words[0] = u32::from_be_bytes([0, 1, 2, 3].map(|at| mix(at).round() as u8))
            }
            Form::Rotation => {
                let (from, to) = (from.as_vec4(), self.to.as_vec4());
                let turned = match share {
                    0.0 => from,
                    1.0 => to,
                    _ => slerp(from, to, share),
                };
                words[..4].copy_from_slice(&turned.to_array().map(f32::to_bits));
            }
        }
    }

    pub fn shift(&mut self, offset: Vec3) {
        if let Form::Axis(axis @ 0..3, _) = self.form {
            let by = f64::from(offset[axis.into()]);
            (self.from, self.to) = (self.from.map(|from| from - by), self.to - by);
        }
    }
}

/// The short way from one rotation to another, and on beyond either.
fn slerp(from: Vec4, to: Vec4, share: f32) -> Vec4 {
    let to = if from.dot(to) < 0.0 { -to } else { to };
    let angle = libm::acosf(from.dot(to).min(1.0));
    let weight = |share: f32| if angle < 1.0e-3 { share } else { libm::sinf(share * angle) };
    (from * weight(1.0 - share) + to * weight(share)).try_normalize().unwrap_or(to)
}
