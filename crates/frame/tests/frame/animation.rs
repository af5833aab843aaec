//! Animated things: their blocks of the palette, and how they are culled.

use std::collections::BTreeMap;

use trefoil_animation::{Animator, LookAt, set_rigs};
use trefoil_core::glam::{Mat4, Vec4, vec3};
use trefoil_core::prelude::*;
use trefoil_core::{Camera, Model};
use trefoil_frame::*;
use trefoil_rig::{Channel, Clip, Interpolation, Joint, Morph, Node, Property, Rig};

use crate::stage::{Picture, SHADOW, Stage, VIEW, assert_near};

const PATH: &str = "assets/slider.glb";
const JOINTS: usize = 50;

/// Every joint follows one node. In a second, "Slide" moves that by 6 m along X and raises a morph to
/// 60; "Leave" holds it 200 m toward −Z.
fn stage() -> Stage {
    let channel = |property, values: [Vec4; 2]| Channel {
        node: 0,
        property,
        interpolation: Interpolation::Linear,
        times: vec![0.0, 1.0],
        values: values.into(),
    };
    let clip = |name: &str, channels| Clip { name: name.to_owned(), duration: 1.0, channels };
    let slide = vec![
        channel(Property::Translation, [Vec4::ZERO, Vec4::X * 6.0]),
        channel(Property::Morph(0), [Vec4::ZERO, Vec4::X * 60.0]),
    ];
    let rig = Rig {
        nodes: vec![Node { name: "Eye".to_owned(), ..Node::default() }],
        joints: vec![Joint { node: 0, node_from_mesh: Mat4::IDENTITY, reach: 0.9 }; JOINTS],
        parts: vec![trefoil_rig::Part::default()],
        morphs: vec![Morph::default()],
        clips: vec![
            clip("Slide", slide),
            clip("Rest", vec![channel(Property::Translation, [Vec4::ZERO; 2])]),
            clip("Leave", vec![channel(Property::Translation, [Vec4::Z * -200.0; 2])]),
        ],
        humanoid: None,
    };
    let mut stage = Stage::animated();
    set_rigs(&mut stage.world, &BTreeMap::from([(PATH.to_owned(), rig.into())]));
    stage
}

fn play(stage: &mut Stage, id: EntityId, clip: &str) {
    let start = stage.world.arena.add_text(clip);
    stage.world.insert(id, Animator { start, ..Animator::default() });
}

fn actor(stage: &mut Stage, position: Vec3, clip: &str) -> EntityId {
    let asset = Asset(stage.world.arena.add_text(PATH));
    let id = stage.spawn(position, Model { asset });
    play(stage, id, clip);
    id
}

/// The X of the last joint's translation, and the morph's weight, in the only block.
fn slid(picture: &Picture) -> (f32, f32) {
    let block = &picture.palettes
        [(picture.batches[VIEW as usize][0].pose ^ IN_PALETTE ^ SKINNED) as usize..];
    (block[3 * JOINTS][3], block[3 * (1 + JOINTS)][0])
}

#[test]
fn a_frame_poses_between_two_ticks() {
    let mut stage = stage();
    let id = actor(&mut stage, vec3(0.0, 0.0, -10.0), "Slide");
    let before = slid(&stage.simulate().simulate().draw(1.0));
    stage.transform(id).position.y = 1.0;
    stage.simulate();
    for alpha in [0.0, 0.25, 1.0] {
        let picture = stage.draw(alpha);
        let (x, weight) = slid(&picture);
        assert!((x - before.0 - 0.1 * alpha).abs() < 1e-4, "{x} at {alpha}");
        assert!((weight - before.1 - alpha).abs() < 1e-3, "{weight} at {alpha}");
        assert_near(picture.position(id), [0.0, alpha, -10.0]);
    }
}

#[test]
fn a_gaze_moves_between_two_ticks_as_well() {
    let mut stage = stage();
    let (id, target) =
        (actor(&mut stage, vec3(0.0, 0.0, -10.0), "Rest"), stage.cube(0.0, 0.0, -9e3));
    let bone = stage.world.arena.add_text("Eye");
    stage.world.insert(id, LookAt { target, bone, smoothing: 0.0, ..LookAt::default() });
    stage.simulate().transform(target).position.x = -900.0;
    stage.simulate();
    for alpha in [0.0, 0.5, 1.0] {
        // The X of the first joint's Z axis.
        let aside = stage.draw(alpha).palettes[3][2];
        assert!((aside - 0.1 * alpha).abs() < 1e-3, "{aside} at {alpha}");
    }
}

#[test]
fn only_what_is_drawn_is_posed_and_once_for_both_passes() {
    let mut stage = stage();
    for _ in 0..100 {
        actor(&mut stage, vec3(0.0, 0.0, 400.0), "Rest");
    }
    // Room is made for them, once.
    let room = stage.simulate().draw(1.0).palettes;
    assert!(!room.is_empty() && room.iter().all(|&texel| texel == [0.0; 4]));
    assert!(stage.simulate().draw(1.0).palettes.is_empty());

    actor(&mut stage, vec3(0.0, 0.0, -10.0), "Rest");
    let picture = stage.simulate().draw(1.0);
    assert_eq!(picture.palettes.len(), room.len());
    assert!(picture.palettes[3 * (2 + JOINTS)..].iter().all(|&texel| texel == [0.0; 4]));
    assert_eq!(picture.batches[VIEW as usize], picture.batches[SHADOW as usize]);
    assert_eq!(stage.simulate().draw(1.0).changed_pages, 0);
}

#[test]
fn the_palette_grows_and_shrinks_with_the_crowd() {
    let mut stage = stage();
    let crowd: Vec<_> =
        (0..500).map(|_| actor(&mut stage, vec3(0.0, 0.0, -10.0), "Rest")).collect();
    let picture = stage.simulate().draw(1.0);
    assert!(crowd.iter().all(|&id| picture.of(id).is_some()));
    let needed = crowd.len() * (3 * (1 + JOINTS) + 1);
    assert!((needed..needed * 5 / 4).contains(&picture.palettes.len()));

    crowd[1..].iter().for_each(|&id| stage.world.destroy(id));
    assert_eq!(stage.simulate().draw(1.0).palettes.len(), picture.palettes.len(), "not at once");
    let picture = (0..600).fold(picture, |_, _| stage.draw(1.0));
    assert_eq!((picture.view.len(), picture.palettes.len()), (1, PALETTE_LINE_TEXELS));
}

#[test]
fn a_clip_that_leaves_the_rest_bounds_keeps_its_body_and_its_shadow() {
    let mut stage = stage();
    let id = actor(&mut stage, vec3(0.0, 0.0, 190.0), "Rest");
    assert!(stage.simulate().settle().draw(1.0).view.is_empty());
    play(&mut stage, id, "Leave");
    let picture = stage.simulate().draw(1.0);
    assert!(picture.of(id).is_some() && picture.casts_shadow(id));
}

#[test]
fn an_animator_that_comes_or_goes_changes_the_mesh() {
    let mut stage = stage();
    let id = actor(&mut stage, vec3(0.0, 0.0, -10.0), "Rest");
    let is_rigged = |stage: &mut Stage| {
        stage.simulate().draw(1.0).batches[VIEW as usize][0].pose & SKINNED != 0
    };
    assert!(is_rigged(&mut stage));
    stage.world.remove::<Animator>(id);
    assert!(!is_rigged(&mut stage));
    play(&mut stage, id, "Slide");
    assert!(is_rigged(&mut stage));
    let path = PATH.to_owned();
    assert_eq!(
        stage.sources,
        [MeshSource::Rigged { path: path.clone() }, MeshSource::Model { path }]
    );
}

#[test]
fn an_overview_frames_the_stored_pose() {
    let eye = |is_animated: bool| {
        let mut stage = stage();
        stage.world.destroy(stage.world.ids::<Camera>()[0]);
        let id = actor(&mut stage, Vec3::ZERO, "Slide");
        if !is_animated {
            stage.world.remove::<Animator>(id);
        }
        stage.simulate().draw(1.0).scenery.view.eye
    };
    assert_eq!(eye(true), eye(false));
}

#[test]
fn an_animated_thing_has_levels_of_detail_too() {
    let mut stage = stage();
    stage.coarser = 1;
    actor(&mut stage, vec3(0.0, 0.0, -30.0), "Slide");
    assert_eq!(stage.simulate().draw(1.0).batches[VIEW as usize][0].first_triangle, 1);
}
