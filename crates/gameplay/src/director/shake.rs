//! Camera shake: waves that start from rest, fade out and add up. Nothing in them is random.

use std::f32::consts::TAU;

use serde::{Deserialize, Serialize};
use trefoil_core::CameraShot;
use trefoil_core::prelude::*;

use super::{ticks, words};

/// With this many under way, a new shake replaces the weakest.
const MAX_SHAKES: usize = 32;
/// Each axis has its own pace, so that the path never repeats.
const PACES: Vec3 = Vec3::new(1.0, 0.73, 0.57);
/// Turns each shake away from those just before it, in radians.
const GOLDEN_ANGLE: f32 = 2.399_963;

record! {
    /// A shake of the picture.
    pub(super) struct CameraShake {
        /// How far the view moves at first, across the picture.
        strength: f32 = 0.2 => range(0.0, 1000.0).unit("m"),
        /// How far it turns at first.
        degrees: f32 = 0.0 => range(0.0, 90.0).unit("°"),
        /// How long it takes to die away.
        seconds: f32 = 0.4 => range(0.0, 3600.0).unit("s"),
        /// How fast it swings.
        frequency: f32 = 12.0 => range(0.0, 25.0).unit("Hz"),
    }
}

#[derive(Serialize, Deserialize)]
pub(super) struct Shake {
    #[serde(with = "words")]
    form: CameraShake,
    /// The way in which it first moves, in radians.
    heading: f32,
    age: u32,
}

pub(super) fn start(shakes: &mut Vec<Shake>, form: CameraShake, tick: u32) {
    if shakes.len() >= MAX_SHAKES {
        shakes.sort_by(|a, b| b.vigour().total_cmp(&a.vigour()));
        shakes.pop();
    }
    shakes.push(Shake { form, heading: (tick % 1024) as f32 * GOLDEN_ANGLE, age: 0 });
}

/// Lets a tick pass, and gives `shot` as the shakes leave it.
pub(super) fn advance(shakes: &mut Vec<Shake>, mut shot: CameraShot) -> CameraShot {
    let (mut offset, mut turn) = (Vec2::ZERO, Vec3::ZERO);
    shakes.retain_mut(|shake| {
        shake.age = shake.age.saturating_add(1);
        let phase = TAU * shake.form.frequency * shake.age as f32 * TICK_SECONDS;
        let swing = (PACES * phase).map(libm::sinf) * shake.envelope();
        let across = Vec2::from_angle(shake.heading).rotate(swing.truncate());
        offset += across.clamp_length_max(1.0) * shake.form.strength;
        turn += across.extend(swing.z).clamp_length_max(1.0) * shake.form.degrees.to_radians();
        shake.age < ticks(shake.form.seconds)
    });
    if !shakes.is_empty() {
        shot.position += shot.rotation * offset.extend(0.0);
        shot.rotation *= Quat::from_scaled_axis(turn);
    }
    shot
}

impl Shake {
    /// From 1 at its start to 0 at its end.
    fn envelope(&self) -> f32 {
        let left = 1.0 - self.age as f32 / ticks(self.form.seconds).max(1) as f32;
        left * left
    }

    fn vigour(&self) -> f32 {
        (self.form.strength + self.form.degrees.to_radians()) * self.envelope()
    }

    pub fn digest(&self, digest: &mut Digest) {
        let CameraShake { strength, degrees, seconds, frequency } = self.form;
        digest.float(strength).float(degrees).float(seconds).float(frequency);
        digest.float(self.heading).add(self.age);
    }
}
