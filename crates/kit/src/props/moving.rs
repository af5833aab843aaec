//! The props that have a clip.

use glam::{Quat, Vec3, Vec4, vec3};
use trefoil_assets::scene::{Node, Scene};
use trefoil_rig::{Clip, Property, Trs};

use super::solid;
use crate::clips::channel;
use crate::curve::{keyed, turn};
use crate::export::faceted;
use crate::palette::*;
use crate::shape::{Corner, Shape};
use crate::solids::{ball, block, lathe, stud};

pub fn chest() -> Scene {
    let strap = block([0.09, 0.4, 0.58], 0.012, GOLD).at(0.28, 0.2, 0.0).paired();
    let hoard = ball(8, [0.34, 0.11, 0.21], GOLD).at(0.0, 0.39, 0.0)
        + ball(4, [0.06; 3], ROSE).turned(20.0, 0.0, 30.0).at(0.13, 0.5, -0.05)
        + ball(4, [0.05; 3], TEAL).turned(-20.0, 0.0, 10.0).at(-0.15, 0.48, -0.08);
    let mut scene = solid(
        "chest",
        &(block([0.84, 0.39, 0.54], 0.025, WALNUT).at(0.0, 0.2, 0.0) + strap + hoard),
    );

    let vault = |half: f32, radius: f32, color| {
        lathe(
            12,
            &[
                (-half, 0.0, color),
                (-half, radius, color),
                (half, radius, color),
                (half, 0.0, color),
            ],
        )
        .turned(0.0, 0.0, 90.0)
        .warped(|p| p.with_y(0.75 * p.y.max(0.0)))
    };
    let clasp = block([0.12, 0.15, 0.04], 0.015, GOLD).at(0.0, -0.01, -0.285)
        + stud(0.022, INK).at(0.0, -0.02, -0.305);
    let lining = block([0.72, 0.024, 0.43], 0.01, WINE);
    let lid = vault(0.42, 0.275, OAK)
        + vault(0.045, 0.295, GOLD).at(0.28, 0.004, 0.0).paired()
        + clasp
        + lining;
    // It rattles, flies open and bounces on its hinges.
    let swing = [
        (0.0, 0.0),
        (0.1, 9.0),
        (0.2, 0.0),
        (0.5, 118.0),
        (0.68, 96.0),
        (0.84, 108.0),
        (1.0, 104.0),
    ];
    let open = |time| turn(Vec3::X * keyed(&swing, time));
    hinge(&mut scene, ["lid", "open"], &lid.at(0.0, 0.0, -0.27), vec3(0.0, 0.395, 0.27), open);
    scene
}

/// It is held at its origin.
pub fn pinwheel() -> Scene {
    let stick =
        [(-0.08, 0.0, CREAM), (-0.08, 0.012, CREAM), (0.42, 0.01, CREAM), (0.42, 0.0, CREAM)];
    let mut scene = solid("pinwheel", &lathe(5, &stick));
    let vane = |(color, angle): (Color, f32)| {
        let points =
            [Vec3::ZERO, vec3(0.0, 0.17, 0.0), vec3(0.1, 0.1, 0.0), vec3(0.04, 0.05, -0.045)];
        let mut vane = Shape::default();
        for face in [[0, 2, 1], [0, 1, 3], [1, 2, 3], [2, 0, 3]] {
            vane.fill(&face.map(|index| Corner::new(points[index], color)));
        }
        vane.turned(0.0, 0.0, angle)
    };
    let vanes = [(RED, 0.0), (GOLD, 90.0), (TEAL, 180.0), (WHITE, 270.0)].map(vane);
    let wheel = ball(5, [0.02; 3], GOLD).at(0.0, 0.0, -0.015) + vanes.into_iter().sum();
    let spin = |time: f32| turn(Vec3::Z * 360.0 * time);
    hinge(&mut scene, ["wheel", "spin"], &wheel, vec3(0.0, 0.4, -0.016), spin);
    scene
}

/// Adds a part that turns about `pivot`, and a clip of one second that turns it.
fn hinge(
    scene: &mut Scene,
    [part, clip]: [&str; 2],
    shape: &Shape,
    pivot: Vec3,
    rotation: impl Fn(f32) -> Quat,
) {
    let rest = Trs { translation: pivot, ..Trs::IDENTITY };
    scene.nodes.push(Node {
        name: part.into(),
        parent: Some(0),
        rest,
        mesh: Some(1),
        ..Node::default()
    });
    scene.meshes.push(faceted(part, shape));
    let times: Vec<_> = (0..=30u8).map(|frame| f32::from(frame) / 30.0).collect();
    let values: Vec<Vec4> = times.iter().map(|&time| rotation(time).into()).collect();
    let channels = vec![channel(1, Property::Rotation, &times, &values, 0.001)];
    scene.clips.push(Clip { name: clip.into(), duration: 1.0, channels });
}
