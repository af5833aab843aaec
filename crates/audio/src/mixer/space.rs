//! Where the listener is, and what distance, direction and zones do to a sound.

use trefoil_core::CameraShot;
use trefoil_core::prelude::*;

use crate::scene::{AudioListener, ReverbZone, ZoneShape};

/// A sound that is wholly in one ear is tiring, and nothing sounds so.
const WIDEST_PAN: f32 = 0.85;
/// The outer share of the way from near to far, in which a sound fades to nothing.
const FADING_SHARE: f32 = 0.25;
/// A sound that is closer than this moves to the middle, so that it does not jump as it passes.
const HEAD_METRES: f32 = 1.5;

#[derive(Clone, Copy, Default)]
pub(super) struct Listener {
    position: Vec3,
    right: Vec3,
}

impl Listener {
    pub fn of(world: &World) -> Self {
        let camera = CameraShot::shown(world).map(|shot| (shot.position, shot.rotation));
        let own = world.each::<AudioListener>().next().map(|(id, listener)| {
            let (pose, turning) =
                (world.pose(id), camera.filter(|_| listener.turns_with_camera.get()));
            (pose.position, turning.map_or(pose.rotation, |camera| camera.1))
        });
        let (position, rotation) = own.or(camera).unwrap_or_default();
        Self { position, right: rotation * Vec3::X }
    }

    /// The gain and the pan of a sound. It is half as loud at twice its distance.
    pub fn hear(self, point: Vec3, near: f32, far: f32) -> (f32, f32) {
        let offset = point - self.position;
        let distance = offset.length();
        let fading = (far - distance) / ((far - near).max(0.001) * FADING_SHARE);
        let gain = near / distance.max(near) * fading.clamp(0.0, 1.0);
        let pan = WIDEST_PAN * offset.dot(self.right) / distance.max(HEAD_METRES);
        if (gain + pan).is_finite() { (gain, pan) } else { (0.0, 0.0) }
    }

    /// The zone that counts most here, with its `wet` faded. Of those that count fully, the smallest.
    pub fn zone(self, world: &World) -> Option<ReverbZone> {
        let weighed = world.each::<ReverbZone>().filter_map(|(id, zone)| {
            let pose = world.pose(id);
            let local = pose.rotation.conjugate() * (self.position - pose.position);
            let half = (zone.size * pose.scale).abs() / 2.0;
            let outside = match zone.shape.get() {
                ZoneShape::Sphere => (local.length() - half.x).max(0.0),
                ZoneShape::Box => (local.abs() - half).max(Vec3::ZERO).length(),
            };
            let weight = 1.0 - outside / zone.fade.max(0.001);
            (weight > 0.0).then_some((weight, half.length(), zone))
        });
        let (weight, _, zone) =
            weighed.max_by(|a, b| a.0.total_cmp(&b.0).then(b.1.total_cmp(&a.1)))?;
        Some(ReverbZone {
            wet: within(zone.wet, 0.0, 2.0) * weight,
            seconds: within(zone.seconds, 0.1, 10.0),
            damping: within(zone.damping, 0.0, 1.0),
            ..*zone
        })
    }
}

/// `clamp`, which gives `low` for what is no number: scripts write anything.
pub(super) fn within(value: f32, low: f32, high: f32) -> f32 {
    value.max(low).min(high)
}
