//! A stick figure, and short ways to write its clips.

use trefoil_core::glam::{Quat, Vec3, Vec4, vec3};
use trefoil_rig::*;

/// 1.8 m tall, facing −Z, in a T-pose with its knees a little bent.
pub fn figure() -> Rig {
    let mut rig = Rig::default();
    let mut humanoid =
        Humanoid { forward: Vec3::NEG_Z, up: Vec3::Y, height: 1.8, ..Humanoid::default() };
    let mut add = |name: &str, parent: &str, translation: Vec3| {
        let index = rig.nodes.len() as u32;
        let parent = rig.nodes.iter().position(|it| it.name == parent).map(|it| it as u32);
        let rest = Trs { translation, ..Trs::IDENTITY };
        rig.nodes.push(Node { name: name.to_owned(), parent, rest, is_bone: true });
        humanoid.bones.extend(Bone::named(name).map(|bone| (bone, index)));
    };
    add("root", "", Vec3::ZERO);
    add("hips", "root", vec3(0.0, 1.0, 0.0));
    add("spine", "hips", vec3(0.0, 0.2, 0.0));
    add("neck", "spine", vec3(0.0, 0.3, 0.0));
    add("head", "neck", vec3(0.0, 0.1, 0.0));
    for (side, x) in [("left", -1.0), ("right", 1.0)] {
        let of = |bone: &str| format!("{side}{bone}");
        add(&of("UpperArm"), "spine", vec3(0.2 * x, 0.25, 0.0));
        add(&of("LowerArm"), &of("UpperArm"), vec3(0.3 * x, 0.0, 0.0));
        add(&of("Hand"), &of("LowerArm"), vec3(0.25 * x, 0.0, 0.0));
        add(&of("UpperLeg"), "hips", vec3(0.15 * x, 0.0, 0.0));
        add(&of("LowerLeg"), &of("UpperLeg"), vec3(0.0, -0.45, -0.05));
        add(&of("Foot"), &of("LowerLeg"), vec3(0.0, -0.45, 0.05));
    }
    humanoid.stance = rig.rest();
    humanoid.t_pose = humanoid.bones.keys().map(|&bone| (bone, Quat::IDENTITY)).collect();
    humanoid.feet.iter_mut().for_each(|foot| foot.ankle_height = 0.1);
    let bound = rig.in_model_space(&rig.rest());
    let joint = |(node, bound): (u32, trefoil_core::glam::Mat4)| Joint {
        node,
        node_from_mesh: bound.inverse(),
        reach: 0.1,
    };
    rig.joints = (0..).zip(bound).map(joint).collect();
    rig.morphs =
        ["smile", "blink"].map(|name| Morph { name: name.to_owned(), node: 4, rest: 0.0 }).into();
    Rig { humanoid: Some(humanoid), ..rig }
}

pub fn node(rig: &Rig, name: &str) -> u32 {
    rig.nodes.iter().position(|node| node.name == name).unwrap() as u32
}

pub fn channel(
    node: u32,
    property: Property,
    keys: impl IntoIterator<Item = (f32, Vec4)>,
) -> Channel {
    let (times, values) = keys.into_iter().unzip();
    Channel { node, property, interpolation: Interpolation::Linear, times, values }
}

pub fn moves(node: u32, keys: &[(f32, Vec3)]) -> Channel {
    channel(node, Property::Translation, keys.iter().map(|&(time, to)| (time, to.extend(0.0))))
}

/// Keys are seconds and degrees.
pub fn turns(node: u32, axis: Vec3, keys: &[(f32, f32)]) -> Channel {
    let key = |&(time, degrees): &(f32, f32)| {
        (time, Quat::from_axis_angle(axis, degrees.to_radians()).into())
    };
    channel(node, Property::Rotation, keys.iter().map(key))
}

pub fn clip(name: &str, channels: impl Into<Vec<Channel>>) -> Clip {
    let channels = channels.into();
    let duration = channels.iter().flat_map(|it| it.times.last().copied()).fold(0.0, f32::max);
    Clip { name: name.to_owned(), duration, channels }
}

#[track_caller]
pub fn assert_near(actual: Vec3, expected: Vec3, tolerance: f32) {
    assert!(actual.distance(expected) <= tolerance, "{actual} is not {expected}");
}
