//! Root motion: takes the travel out of a clip, so that the entity can make it instead.
//!
//! Travel is always read as the difference between two places on one path. Steps of any length
//! therefore add up to the same whole.

use std::f32::consts::TAU;

use trefoil_core::glam::{Mat4, Quat, Vec3, Vec4};
use trefoil_rig::{Bone, Channel, Clip, Interpolation, Property, Rig};

use super::tracing::{Tracer, is_placement, rotation_of};

const RATE: f32 = 60.0;
const MAX_FRAMES: f32 = 36_000.0;

/// A move over the ground, in the frame that it starts from.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Travel {
    /// Level, in the model's units.
    pub offset: Vec3,
    /// Anticlockwise from above, in radians. Whole turns count.
    pub yaw: f32,
}

impl Travel {
    /// This move, and then `next`.
    #[must_use]
    pub fn then(self, next: Self) -> Self {
        let offset = self.offset + Quat::from_rotation_y(self.yaw) * next.offset;
        Self { offset, yaw: self.yaw + next.yaw }
    }

    fn inverse(self) -> Self {
        Self { offset: Quat::from_rotation_y(-self.yaw) * -self.offset, yaw: -self.yaw }
    }
}

/// Where a clip takes its model.
#[derive(Clone, Debug)]
pub struct RootPath {
    times: Vec<f32>,
    /// Each from the clip's start.
    places: Vec<Travel>,
}

impl RootPath {
    /// Splits a clip into one that stays in place and the path that it took. Turning stays in the
    /// clip unless `turns`; rising and falling always do.
    ///
    /// The path is that of the highest node that moves over the ground, from the root to the hips.
    pub fn extract(rig: &Rig, clip: &Clip, turns: bool) -> (Clip, Self) {
        let tracer = Tracer::new(rig, clip);
        let mut trunk: Vec<u32> =
            hips(rig, &tracer).into_iter().flat_map(|it| tracer.chain(it)).collect();
        trunk.reverse();
        for &leader in trunk.iter().filter(|&&node| tracer.moving(node).any(is_placement)) {
            let path = Self::trace(&tracer, leader, clip.duration, turns);
            if path.places.iter().any(|it| it.offset.length() > 1e-4 || it.yaw.abs() > 1e-3) {
                return (path.remove_from(rig, clip, &tracer, leader), path);
            }
        }
        (clip.clone(), Self { times: vec![0.0], places: vec![Travel::default()] })
    }

    /// The move from one time of the clip to another, which may be earlier.
    pub fn between(&self, from: f32, to: f32) -> Travel {
        self.at(from).inverse().then(self.at(to))
    }

    fn at(&self, time: f32) -> Travel {
        let next = self.times.partition_point(|&frame| frame <= time);
        if next == 0 || next == self.times.len() {
            return self.places[next.saturating_sub(1)];
        }
        let share = (time - self.times[next - 1]) / (self.times[next] - self.times[next - 1]);
        let (from, to) = (self.places[next - 1], self.places[next]);
        Travel {
            offset: from.offset.lerp(to.offset, share),
            yaw: from.yaw + (to.yaw - from.yaw) * share,
        }
    }

    fn trace(tracer: &Tracer, leader: u32, duration: f32, turns: bool) -> Self {
        let frames = (duration * RATE).ceil().clamp(1.0, MAX_FRAMES);
        let even = (0..=frames as u32).map(|frame| duration * (frame as f32 / frames));
        let keys = tracer.moving(leader).flat_map(|channel| channel.times.iter().copied());
        let mut times: Vec<f32> = even.chain(keys).collect();
        times.sort_by(f32::total_cmp);
        times.dedup();

        let level = |matrix: Mat4| matrix.w_axis.truncate().with_y(0.0);
        let start = tracer.placed(Some(leader), 0.0);
        let unturn = rotation_of(start).conjugate();
        let mut yaw = 0.0;
        let places = times.iter().map(|&time| {
            let placed = tracer.placed(Some(leader), time);
            let turn = rotation_of(placed) * unturn;
            // Upside down, as in a roll, there is no telling which way a body faces.
            if turns && turn.y * turn.y + turn.w * turn.w > 0.25 {
                let change = 2.0 * libm::atan2f(turn.y, turn.w) - yaw;
                yaw += change - TAU * (change / TAU).round();
            }
            Travel { offset: level(placed) - Quat::from_rotation_y(yaw) * level(start), yaw }
        });
        Self { places: places.collect(), times }
    }

    /// Undoes the path in the leader itself, and in what travels beside it, such as feet that hang
    /// from the root. Undoing it higher up would leave two large moves that only cancel unblended.
    fn remove_from(&self, rig: &Rig, clip: &Clip, tracer: &Tracer, leader: u32) -> Clip {
        let mut carriers = vec![leader];
        for node in 0..rig.nodes.len() as u32 {
            if tracer.moving(node).any(|channel| channel.property == Property::Translation)
                && !tracer.chain(leader).any(|above| above == node)
                && !tracer.chain(node).any(|above| carriers.contains(&above))
            {
                carriers.push(node);
            }
        }
        let is_kept = |it: &&Channel| !(is_placement(it) && carriers.contains(&it.node));
        let mut channels: Vec<Channel> = clip.channels.iter().filter(is_kept).cloned().collect();
        for &node in &carriers {
            let keys = self.times.iter().zip(&self.places).map(|(&time, place)| {
                let (local, back) = (tracer.local(node, time), place.inverse());
                let back =
                    Mat4::from_rotation_translation(Quat::from_rotation_y(back.yaw), back.offset);
                let parent = tracer.placed(rig.nodes[node as usize].parent, time);
                let back = Some(parent.inverse() * back * parent).filter(|it| it.is_finite());
                let back = back.unwrap_or(Mat4::IDENTITY);
                let rotation = rotation_of(back) * local.rotation;
                (back.transform_point3(local.translation).extend(0.0), Vec4::from(rotation))
            });
            let (translations, rotations) = keys.unzip();
            for (property, values) in
                [(Property::Translation, translations), (Property::Rotation, rotations)]
            {
                let (interpolation, times) = (Interpolation::Linear, self.times.clone());
                channels.push(Channel { node, property, interpolation, times, values });
            }
        }
        Clip { name: clip.name.clone(), duration: clip.duration, channels }
    }
}

/// A humanoid's hips, or else the lowest node that carries most of the joints.
fn hips(rig: &Rig, tracer: &Tracer) -> Option<u32> {
    if let Some(&hips) = rig.humanoid.as_ref().and_then(|it| it.bones.get(&Bone::Hips)) {
        return Some(hips);
    }
    let mut carried = vec![0; rig.nodes.len()];
    for node in rig.joints.iter().flat_map(|joint| tracer.chain(joint.node)) {
        carried[node as usize] += 1;
    }
    let most = carried.iter().max()?;
    carried.iter().rposition(|count| 4 * count >= 3 * most).map(|node| node as u32)
}
