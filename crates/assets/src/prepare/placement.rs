//! Scales, turns and moves a whole model, so that its skins and clips go on working.

use glam::{Quat, Vec3};
use trefoil_rig::{Interpolation, Property, Trs};

use super::Tree;
use crate::Settings;
use crate::problem::{Problem, Result};
use crate::scene::{Node, Scene};

pub(super) fn apply(scene: &mut Scene, settings: &Settings) -> Result<()> {
    if settings.scale != 1.0 && !scale(scene, settings.scale) {
        let cause = format!("at a scale of {}, the model is too large to measure", settings.scale);
        return Err(Problem::new("T0440", cause, "Lower \"scale\" in its import settings."));
    }
    if settings.turn_degrees != 0.0 || settings.tilt_degrees != 0.0 {
        turn(scene, rotation(settings.turn_degrees, settings.tilt_degrees));
    }
    if settings.base_at_origin
        && let Some(base) = Tree::new(scene).base()
    {
        shift(scene, -base);
    }
    Ok(())
}

/// The tilt about X, and then the turn about Y.
pub(crate) fn rotation(turn_degrees: f32, tilt_degrees: f32) -> Quat {
    // In doubles and then rounded, so that half a turn has exact zeros.
    let about = |axis: Vec3, degrees: f32| {
        let (sin, cos) = libm::sincos(f64::from(degrees).to_radians() / 2.0);
        let exact = |value: f64| if value.abs() < 1.0e-12 { 0.0 } else { value as f32 };
        Quat::from_vec4((axis * exact(sin)).extend(exact(cos)))
    };
    about(Vec3::Y, turn_degrees) * about(Vec3::X, tilt_degrees)
}

/// Multiplies every length, and no node's scale, so that what is attached to a bone keeps its own
/// size. Says whether all stayed finite.
fn scale(scene: &mut Scene, factor: f32) -> bool {
    let mut is_finite = true;
    let mut grow = |length: Vec3| {
        is_finite &= (length * factor).is_finite();
        length * factor
    };
    for node in &mut scene.nodes {
        for place in node.instances.iter_mut().chain([&mut node.rest]) {
            place.translation = grow(place.translation);
        }
    }
    for primitive in scene.meshes.iter_mut().flat_map(|mesh| &mut mesh.primitives) {
        let morphs = primitive.morphs.iter_mut().flat_map(|morph| &mut morph.positions);
        primitive.positions.iter_mut().chain(morphs).for_each(|it| *it = grow(*it));
    }
    let binds = scene.skins.iter_mut().flat_map(|skin| &mut skin.joint_from_mesh);
    let keys = (scene.clips.iter_mut().flat_map(|clip| &mut clip.channels))
        .filter(|channel| channel.property == Property::Translation)
        .flat_map(|channel| &mut channel.values);
    for offset in binds.map(|bind| &mut bind.w_axis).chain(keys) {
        *offset = grow(offset.truncate()).extend(offset.w);
    }
    is_finite
}

/// Puts everything under a new root, which no clip drives, whichever file the clip comes from.
fn turn(scene: &mut Scene, rotation: Quat) {
    let is_placed = placed_roots(scene);
    for (node, is_placed) in scene.nodes.iter_mut().zip(is_placed) {
        node.parent = node.parent.map(|parent| parent + 1).or(is_placed.then_some(0));
    }
    scene.skins.iter_mut().flat_map(|skin| &mut skin.joints).for_each(|joint| *joint += 1);
    scene.clips.iter_mut().flat_map(|clip| &mut clip.channels).for_each(|it| it.node += 1);
    scene.nodes.insert(0, Node { rest: Trs { rotation, ..Trs::IDENTITY }, ..Node::default() });
}

/// Moves the roots, with their keys.
pub(super) fn shift(scene: &mut Scene, offset: Vec3) {
    let is_placed = placed_roots(scene);
    for (node, _) in scene.nodes.iter_mut().zip(&is_placed).filter(|it| *it.1) {
        node.rest.translation += offset;
    }
    for channel in scene.clips.iter_mut().flat_map(|clip| &mut clip.channels) {
        if channel.property == Property::Translation && is_placed[channel.node as usize] {
            // Tangents are rates, and stay as they are.
            let stride = if channel.interpolation == Interpolation::Cubic { 3 } else { 1 };
            let keys = channel.values.iter_mut().skip(stride / 2).step_by(stride);
            keys.for_each(|key| *key += offset.extend(0.0));
        }
    }
}

/// Which nodes are roots whose transform counts. glTF wants a skinned mesh to be left at the root.
fn placed_roots(scene: &Scene) -> Vec<bool> {
    let tree = Tree::new(scene);
    (scene.nodes.iter().zip(&tree.children))
        .map(|(node, children)| {
            node.parent.is_none() && (node.skin.is_none() || node.is_bone || !children.is_empty())
        })
        .collect()
}
