//! The clips as a game sees them: the baked keys, moving the vertices of the soles.

use std::sync::LazyLock;

use glam::{Mat4, Vec3};
use trefoil_assets::scene::{Influences, Scene};
use trefoil_kit::{RUN_SPEED, WALK_SPEED, characters};
use trefoil_rig::{Clip, Rig};

static FOX: LazyLock<Scene> = LazyLock::new(|| characters().swap_remove(0).1);
static RIG: LazyLock<Rig> = LazyLock::new(|| FOX.rig());

/// Samples fall between the keys, which is where interpolation errs.
const STEP: f32 = 1.0 / 250.0;

fn clip(name: &str) -> &'static Clip {
    RIG.clip(name).unwrap()
}

fn bones(name: &str, time: f32) -> Vec<Mat4> {
    RIG.in_model_space(&RIG.sample(clip(name), time))
}

fn bone(name: &str, time: f32, bone: &str) -> Mat4 {
    bones(name, time)[RIG.nodes.iter().position(|node| node.name == bone).unwrap()]
}

/// For each step of a clip, where the vertices of the soles are over ground that passes at `speed`.
fn soles(name: &str, speed: f32) -> Vec<Vec<Vec3>> {
    let body = &FOX.meshes[0].primitives[0];
    let vertices = body.positions.iter().zip(&body.influences);
    let soles: Vec<_> = vertices.filter(|(position, _)| position.y < 0.025).collect();
    let times = (0..=(clip(name).duration / STEP) as u32).map(|step| step as f32 * STEP);
    let at = |time: f32| {
        let (bones, binds) = (bones(name, time), &FOX.skins[0].joint_from_mesh);
        let skin = |&(position, Influences { joints, weights }): &(&Vec3, &Influences)| {
            let follow = |joint: usize| {
                bones[joint].transform_point3(binds[joint].transform_point3(*position))
            };
            (0..4).map(|slot| follow(joints[slot].into()) * weights[slot]).sum::<Vec3>()
        };
        soles.iter().map(|vertex| skin(vertex) - Vec3::Z * speed * time).collect()
    };
    times.map(at).collect()
}

fn lowest(points: &[Vec3]) -> f32 {
    points.iter().map(|point| point.y).fold(f32::MAX, f32::min)
}

fn assert_same_pose(a: (&str, f32), b: (&str, f32)) {
    for (node, (x, y)) in RIG.nodes.iter().zip(bones(a.0, a.1).iter().zip(bones(b.0, b.1))) {
        assert!(x.abs_diff_eq(y, 1e-4), "{} differs between {a:?} and {b:?}", node.name);
    }
}

#[test]
fn loops_close() {
    for name in ["idle", "walk", "run", "fall", "sit"] {
        for channel in &clip(name).channels {
            let (first, last) = (channel.sample(0.0), channel.sample(clip(name).duration));
            assert_eq!(first, last, "{name}: {:?} of node {}", channel.property, channel.node);
        }
    }
}

#[test]
fn a_leap_goes_on_from_where_each_clip_ends() {
    assert_same_pose(("idle", 0.0), ("jump", 0.0));
    assert_same_pose(("jump", clip("jump").duration), ("fall", 0.0));
    assert_same_pose(("land", clip("land").duration), ("idle", 0.0));
}

#[test]
fn planted_feet_neither_slide_nor_sink() {
    let clips =
        [("idle", 0.0), ("wave", 0.0), ("land", 0.0), ("walk", WALK_SPEED), ("run", RUN_SPEED)];
    for (name, speed) in clips {
        let frames = soles(name, speed);
        let depth = frames.iter().map(|frame| -lowest(frame)).fold(0.0, f32::max);
        let mut slide = 0.0f32;
        for vertex in 0..frames[0].len() {
            let mut touched = None;
            for point in frames.iter().map(|frame| frame[vertex]) {
                touched = (point.y < 0.001).then(|| touched.unwrap_or(point));
                slide =
                    slide.max(touched.map_or(0.0, |at: Vec3| (point - at).with_y(0.0).length()));
            }
        }
        println!("{name}: sinks {depth} m, slides {slide} m");
        assert!(depth < 0.003 && slide < 0.005, "{name} sinks {depth} m and slides {slide} m");
    }
}

#[test]
fn only_a_run_leaves_the_ground() {
    let airborne = |name| {
        let frames = soles(name, 0.0);
        frames.iter().filter(|frame| lowest(frame) > 0.003).count() as f32 / frames.len() as f32
    };
    assert_eq!(["idle", "walk", "wave", "land"].map(airborne), [0.0; 4]);
    assert!((0.5..0.65).contains(&airborne("run")), "{}", airborne("run"));
}

#[test]
fn arms_and_chest_swing_against_the_legs() {
    for name in ["walk", "run"] {
        let leads = |part: &str| {
            let z = |side: &str| bone(name, 0.0, &format!("{side}{part}")).w_axis.z;
            if z("Left") < z("Right") { "left" } else { "right" }
        };
        let sides = ["Foot", "UpperLeg", "UpperArm", "Hand"].map(leads);
        assert_eq!(sides, ["left", "left", "right", "right"], "{name}");
    }
}

#[test]
fn no_key_takes_the_long_way_round() {
    for clip in &RIG.clips {
        for channel in &clip.channels {
            let is_rotation = channel.property == trefoil_rig::Property::Rotation;
            let is_short = channel.values.windows(2).all(|pair| pair[0].dot(pair[1]) > 0.9);
            assert!(!is_rotation || is_short, "{}: node {}", clip.name, channel.node);
        }
    }
}
