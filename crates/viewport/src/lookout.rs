//! The editor's own camera. It is no entity, and nothing that it does reaches a level.

use serde::{Deserialize, Serialize};
use trefoil_core::prelude::*;
use trefoil_core::{Camera, CameraShot};
use trefoil_gameplay::{CameraRig, PlayerInput};

use crate::solid::Extent;
use crate::survey::Survey;

const FOV_DEGREES: f32 = 50.0;
const DISTANCES: (f32, f32) = (0.05, 50_000.0);
/// The share of the picture that a framed thing fills.
const FILL: f32 = 0.72;
/// A level with a player is first seen from this far, in metres.
const PLAYER_DISTANCE: f32 = 17.0;

/// A camera that looks at a point. Its angles are those of a `CameraRig`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Lookout {
    /// What it orbits.
    pub target: Vec3,
    /// Where it looks: 0 is along −Z, and more turns left.
    pub yaw_degrees: f32,
    /// How far it looks up; less than 0 looks down.
    pub pitch_degrees: f32,
    /// From the eye to the target, in metres.
    pub distance: f32,
    /// Whether it is orthographic, showing what a perspective would show at the target.
    pub is_flat: bool,
    /// Vertical. It is a game's own, once it has taken over from that game's camera.
    #[serde(default = "usual_fov")]
    pub fov_degrees: f32,
}

fn usual_fov() -> f32 {
    FOV_DEGREES
}

impl Default for Lookout {
    fn default() -> Self {
        Self {
            target: Vec3::ZERO,
            yaw_degrees: 30.0,
            pitch_degrees: -28.0,
            distance: 12.0,
            is_flat: false,
            fov_degrees: FOV_DEGREES,
        }
    }
}

impl Lookout {
    /// The first view of a level: of its player, or else through its camera, or else of all of it.
    pub(crate) fn first(world: &World, survey: &Survey, aspect: f32) -> Self {
        let start = Self::default();
        if let Some(player) = world.ids::<PlayerInput>().into_iter().min() {
            let turn = world.each::<CameraRig>().next().map_or(0.0, |(_, rig)| rig.yaw_degrees);
            let target = world.pose(player).position + Vec3::Y;
            let yaw_degrees = start.yaw_degrees + turn;
            return Self { target, yaw_degrees, distance: PLAYER_DISTANCE, ..start };
        }
        let whole = survey.extent().map_or(start, |extent| start.framing(extent, aspect));
        let camera = Camera::foremost(world).filter(|&id| !world.has::<CameraRig>(id));
        match camera.map(|id| world.pose(id)) {
            // A level that is too large to be made out from afar.
            Some(pose) if whole.distance > 300.0 => {
                start.placed(pose.position, pose.rotation, 30.0)
            }
            _ => whole,
        }
    }

    /// The picture of a game's camera, less any roll, looking at a point `depth` metres away.
    pub(crate) fn adopting(shot: &CameraShot, depth: f32, aspect: f32) -> Self {
        let mut seen = Self::default().placed(shot.position, shot.rotation, depth);
        seen.is_flat = shot.half_height > shot.slope * depth;
        if !seen.is_flat {
            seen.fov_degrees = 2.0 * shot.slope.atan().to_degrees();
        }
        Self { distance: shot.half_size(depth, aspect).y / seen.slope(), ..seen }
    }

    fn slope(&self) -> f32 {
        (self.fov_degrees / 2.0).to_radians().tan()
    }

    fn placed(self, eye: Vec3, rotation: Quat, distance: f32) -> Self {
        let (forward, right) = (rotation * Vec3::NEG_Z, rotation * Vec3::X);
        Self {
            target: eye + forward * distance,
            yaw_degrees: (-right.z).atan2(right.x).to_degrees(),
            pitch_degrees: forward.y.clamp(-1.0, 1.0).asin().to_degrees(),
            distance,
            ..self
        }
    }

    /// Within its limits, or `None` if a number is not finite.
    pub(crate) fn checked(self) -> Option<Self> {
        let sum = self.target.element_sum() + self.yaw_degrees + self.pitch_degrees + self.distance;
        sum.is_finite().then_some(Self {
            target: self.target.clamp(Vec3::splat(-1.0e6), Vec3::splat(1.0e6)),
            yaw_degrees: (self.yaw_degrees + 180.0).rem_euclid(360.0) - 180.0,
            pitch_degrees: self.pitch_degrees.clamp(-90.0, 90.0),
            distance: self.distance.clamp(DISTANCES.0, DISTANCES.1),
            fov_degrees: self.fov_degrees.clamp(1.0, 170.0),
            ..self
        })
    }

    pub(crate) fn rotation(&self) -> Quat {
        Quat::from_rotation_y(self.yaw_degrees.to_radians())
            * Quat::from_rotation_x(self.pitch_degrees.to_radians())
    }

    /// Where it is.
    pub fn eye(&self) -> Vec3 {
        self.target + self.rotation() * Vec3::Z * self.distance
    }

    /// What it sees.
    pub fn shot(&self) -> CameraShot {
        let far = (self.distance * 40.0).max(2000.0);
        let shot = CameraShot {
            position: self.eye(),
            rotation: self.rotation(),
            far,
            ..CameraShot::default()
        };
        if self.is_flat {
            CameraShot { half_height: self.distance * self.slope(), near: -far / 4.0, ..shot }
        } else {
            CameraShot { slope: self.slope(), near: (self.distance / 200.0).max(0.01), ..shot }
        }
    }

    /// Turned about its target, by degrees to the right and down.
    pub(crate) fn orbited(self, by: Vec2) -> Self {
        let pitch_degrees = (self.pitch_degrees - by.y).clamp(-90.0, 90.0);
        Self { yaw_degrees: self.yaw_degrees - by.x, pitch_degrees, ..self }
    }

    /// Turned about its eye.
    pub(crate) fn turned(self, by: Vec2) -> Self {
        let turned = Self { is_flat: false, ..self.orbited(by) };
        turned.moved(self.eye() - turned.eye())
    }

    pub(crate) fn moved(self, by: Vec3) -> Self {
        Self { target: self.target + by, ..self }
    }

    /// The same picture, with the target at another depth.
    pub(crate) fn focused(self, depth: f32) -> Self {
        if self.is_flat {
            return self;
        }
        let distance = depth.clamp(DISTANCES.0, DISTANCES.1);
        Self { distance, ..self.moved(self.rotation() * Vec3::Z * (self.distance - distance)) }
    }

    /// `factor` times as far from a point, which stays where it is in the picture.
    pub(crate) fn zoomed(self, about: Vec3, factor: f32) -> Self {
        let distance = (self.distance * factor).clamp(DISTANCES.0, DISTANCES.1);
        Self {
            target: about + (self.target - about) * (distance / self.distance),
            distance,
            ..self
        }
    }

    /// From the same side, and just far enough to show a box.
    pub(crate) fn framing(self, extent: Extent, aspect: f32) -> Self {
        let (target, unturn) = (extent.centre(), self.rotation().conjugate());
        let slopes = Vec2::new(aspect, 1.0) * self.slope() * FILL;
        let needed = extent.corners().map(|corner| {
            let local = unturn * (corner - target);
            let setback = if self.is_flat { 0.0 } else { local.z };
            (local.truncate().abs() / slopes).max_element() + setback
        });
        Self { target, distance: needed.into_iter().fold(0.0, f32::max), ..self }
    }

    /// Orthographic, from the side that an axis points to.
    pub(crate) fn seen_from(self, side: Vec3) -> Self {
        let yaw_degrees = (side.x + 0.0).atan2(side.z + 0.0).to_degrees();
        Self { yaw_degrees, pitch_degrees: -90.0 * side.y, is_flat: true, ..self }
    }

    /// The axis that it looks along, if it does.
    pub(crate) fn axis(&self) -> Option<usize> {
        let forward = (self.rotation() * Vec3::Z).abs();
        (forward.max_element() > 0.999_99).then(|| forward.max_position())
    }

    /// `share` of the way to another.
    pub(crate) fn toward(&self, to: &Self, share: f32) -> Self {
        if share >= 1.0 {
            return *to;
        }
        let turn = (to.yaw_degrees - self.yaw_degrees + 180.0).rem_euclid(360.0) - 180.0;
        Self {
            target: self.target.lerp(to.target, share),
            yaw_degrees: self.yaw_degrees + turn * share,
            pitch_degrees: self.pitch_degrees + (to.pitch_degrees - self.pitch_degrees) * share,
            distance: self.distance + (to.distance - self.distance) * share,
            is_flat: self.is_flat && to.is_flat,
            fov_degrees: to.fov_degrees,
        }
    }
}
