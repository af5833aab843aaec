//! Turns a head, and a little of the neck and chest, toward something.

use trefoil_core::prelude::*;
use trefoil_rig::{Bone, Rig};

use super::{Bench, animated_rig, approach, in_model, smoothing_share, unit_weight, unknown_bone};
use crate::{Goal, find_node};

/// Of the whole turn, how much has been made once each of these has taken its part.
const TRUNK: [(Bone, f32); 3] = [(Bone::Spine, 0.15), (Bone::Chest, 0.3), (Bone::Neck, 0.55)];
/// A target this much farther round than the head can turn is given up.
const LOST_DEGREES: f32 = 45.0;
/// Far enough that a point stands for a direction, in the model's units.
const FAR: f32 = 1e5;

component! {
    /// Turns an animated entity's head toward another entity, on top of its clips.
    pub struct LookAt [persist] {
        /// What it looks at. With none, the head goes back to its clips.
        target: EntityId = EntityId::NONE,
        /// From the target's origin to the point looked at, along the world's axes.
        offset: Vec3 = Vec3::ZERO => unit("m"),
        /// The bone that looks. A humanoid's head takes its neck and chest along.
        bone: Text = Text::EMPTY,
        /// How much of the way it turns.
        weight: f32 = 1.0 => range(0.0, 1.0),
        /// How far from straight ahead it turns. A target 45° beyond that is given up.
        max_degrees: f32 = 75.0 => range(0.0, 180.0).unit("°"),
        /// Beyond this distance the target is given up. At 0 it never is.
        max_distance: f32 = 0.0 => min(0.0).unit("m"),
        /// The time in which it makes about two thirds of a turn.
        smoothing: f32 = 0.15 => min(0.0).unit("s"),
        /// Where it is looking, in the model's space. The length is how much it is looking.
        gaze: Vec3 = Vec3::ZERO => read_only(),
    }
}

pub(super) fn update(world: &mut World, bench: &mut Bench) {
    for id in world.walk::<LookAt>() {
        let Some(&look) = world.get::<LookAt>(id) else { continue };
        let Some(rig) = animated_rig::<LookAt>(world, id) else { continue };
        let Some(eye) = eye(world, &rig, &look) else {
            let problem = unknown_bone(world, id, bone_name(world, &look));
            world.report_on::<LookAt>(id, problem);
            continue;
        };
        let wanted =
            look.target.some().filter(|&target| world.is_alive(target)).and_then(|target| {
                let eye = bench.unbent(world, id).model_from_node(eye).w_axis.truncate();
                let point = world.pose(target).position + look.offset;
                wanted_gaze(&world.pose(id), &look, forward(&rig), eye, point)
            });
        let share = smoothing_share(world, id, look.smoothing);
        let gaze = swing(forward(&rig), look.gaze, wanted.unwrap_or_default(), share);
        if gaze != look.gaze {
            world.insert(id, LookAt { gaze, ..look });
        }
    }
}

/// `point` is in the world, where the model has `pose`; all else is in the model's space.
fn wanted_gaze(
    pose: &Transform,
    look: &LookAt,
    forward: Vec3,
    eye: Vec3,
    point: Vec3,
) -> Option<Vec3> {
    if look.max_distance > 0.0 && pose.point(eye).distance(point) > look.max_distance {
        return None;
    }
    let toward = (in_model(pose, point) - eye).try_normalize()?;
    let (angle, most) = (forward.angle_between(toward), look.max_degrees.max(0.0).to_radians());
    (angle <= most + LOST_DEGREES.to_radians()).then(|| forward.rotate_towards(toward, most))
}

/// Takes a gaze a share of the way to another. It goes round by the front, as a neck must: the
/// shortest way from one shoulder to the other may be behind the back.
fn swing(forward: Vec3, from: Vec3, to: Vec3, share: f32) -> Vec3 {
    // Along `forward` lies how much it looks, and across that, as many times the angle.
    let [flat_from, flat_to] = [from, to].map(|gaze| {
        let aside = gaze.reject_from_normalized(forward);
        let angle = libm::atan2f(aside.length(), gaze.dot(forward));
        (forward + aside.normalize_or_zero() * angle) * gaze.length()
    });
    match approach(flat_from, flat_to, share) {
        flat if flat == flat_to => to,
        flat if flat == flat_from => from,
        flat => {
            let (amount, aside) = (flat.dot(forward), flat.reject_from_normalized(forward));
            let (sine, cosine) = libm::sincosf(aside.length() / amount);
            (forward * cosine + aside.normalize_or_zero() * sine) * amount
        }
    }
}

pub(super) fn add_goals(world: &World, id: EntityId, rig: &Rig, goals: &mut Vec<Goal>) {
    let Some(look) = world.get::<LookAt>(id) else { return };
    let Some((direction, eye)) = look.gaze.try_normalize().zip(eye(world, rig, look)) else {
        return;
    };
    // A fading gaze gets shorter.
    let weight = unit_weight(look.weight) * unit_weight(look.gaze.length());
    let stance = |node: u32| {
        let local = rig.humanoid.as_ref().and_then(|it| it.stance.get(node as usize));
        local.unwrap_or(&rig.nodes[node as usize].rest).matrix()
    };
    let chain = std::iter::successors(Some(eye), |&node| rig.nodes[node as usize].parent);
    let Some(model_from_eye) = chain.map(stance).reduce(|below, above| above * below) else {
        return;
    };
    let gaze = model_from_eye.inverse().transform_vector3(forward(rig));

    let bones =
        rig.humanoid.as_ref().map(|it| &it.bones).filter(|it| it.get(&Bone::Head) == Some(&eye));
    let trunk = TRUNK.iter().filter_map(|(bone, made)| Some((*bones?.get(bone)?, *made)));
    let mut done = 0.0;
    for (node, made) in trunk.chain([(eye, 1.0)]) {
        let share = (made * weight - done) / (1.0 - done);
        goals.push(Goal::Look { node, eye, gaze, target: direction * FAR, share });
        done = made * weight;
    }
}

fn bone_name<'a>(world: &'a World, look: &LookAt) -> &'a str {
    Some(world.arena.text(look.bone)).filter(|name| !name.is_empty()).unwrap_or("head")
}

fn eye(world: &World, rig: &Rig, look: &LookAt) -> Option<u32> {
    find_node(rig, bone_name(world, look))
}

fn forward(rig: &Rig) -> Vec3 {
    rig.humanoid.as_ref().map_or(Vec3::NEG_Z, |humanoid| humanoid.forward)
}
