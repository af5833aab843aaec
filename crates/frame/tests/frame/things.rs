//! What is drawn for an entity, and when it stops being drawn.

use trefoil_core::prelude::*;
use trefoil_core::serde_json::json;
use trefoil_core::{Camera, CameraShot, Model};
use trefoil_frame::*;

use crate::stage::{Stage, assert_near};

const AHEAD: Vec3 = Vec3::new(0.0, 0.0, -10.0);

#[test]
fn a_destroyed_or_undressed_entity_is_not_drawn() {
    let mut stage = Stage::new();
    let [destroyed, undressed, kept] = [0.0, 1.0, 2.0].map(|x| stage.cube(x, 0.0, -10.0));
    assert_eq!(stage.tick().draw(1.0).view.len(), 3);
    stage.world.destroy(destroyed);
    stage.world.remove::<Shape>(undressed);
    let picture = stage.tick().draw(1.0);
    assert_eq!((picture.view.len(), picture.shadow.len()), (1, 1));
    assert!(picture.of(kept).is_some());
}

#[test]
fn hiding_an_entity_hides_its_descendants_and_their_lights() {
    let mut stage = Stage::new();
    let (parent, child) = (stage.cube(0.0, 0.0, -10.0), stage.cube(1.0, 0.0, 0.0));
    stage.world.set_parent(child, Some(parent)).unwrap();
    stage.world.insert(child, PointLight::default());
    for (visible, things, lamps) in [(true, 2, 1), (false, 0, 0), (true, 2, 1)] {
        stage.world.insert(parent, Appearance { visible: visible.into(), ..Appearance::default() });
        let picture = stage.tick().draw(1.0);
        assert_eq!([picture.view.len(), picture.shadow.len()], [things; 2]);
        assert_eq!(picture.lamps.len(), lamps);
    }
}

#[test]
fn a_tint_multiplies_the_colour_in_linear_light_and_a_shadow_can_be_turned_off() {
    let mut stage = Stage::new();
    let cube = stage.spawn(AHEAD, Shape { color: Color(0xff8000), ..Shape::default() });
    stage.tick().draw(1.0);
    let appearance =
        Appearance { tint: Color(0x80ffff), cast_shadow: Flag::OFF, ..Appearance::default() };
    stage.world.insert(cube, appearance);
    let picture = stage.tick().draw(1.0);
    assert_near(picture.of(cube).unwrap().1.tint, [0.21586, 0.21586, 0.0]);
    assert!(!picture.casts_shadow(cube));
}

#[test]
fn descendants_inherit_tint_glow_and_the_lack_of_a_shadow() {
    let mut stage = Stage::new();
    let root = stage.spawn(AHEAD, Appearance::default());
    let shape = Shape { color: Color(0xffffff), emissive: Color(0x0000ff), ..Shape::default() };
    let child = stage.spawn(Vec3::X, shape);
    stage.world.set_parent(child, Some(root)).unwrap();
    let own = Appearance { tint: Color(0xffff00), emissive: Color(0x00ff00), ..Default::default() };
    stage.world.insert(child, own);
    assert!(stage.tick().draw(1.0).casts_shadow(child));

    let flash = Appearance {
        tint: Color(0x00ffff),
        emissive: Color(0xffff00),
        emissive_intensity: 2.0,
        cast_shadow: Flag::OFF,
        ..Appearance::default()
    };
    stage.world.insert(root, flash);
    let picture = stage.tick().draw(1.0);
    assert_near(picture.of(child).unwrap().1.tint, [0.0, 1.0, 0.0]);
    assert_near(picture.of(child).unwrap().1.emission, [2.0, 3.0, 1.0]);
    assert!(!picture.casts_shadow(child));
}

fn faded(opacity: f32) -> Appearance {
    Appearance { opacity, ..Appearance::default() }
}

#[test]
fn faded_figures_go_from_back_to_front_each_with_its_depth_before_its_colour() {
    let mut stage = Stage::new();
    let (root, arm) = (stage.cube(0.0, 0.0, -10.0), stage.cube(0.0, 0.0, -20.0));
    let behind = stage.cube(0.0, 0.0, -15.0);
    stage.world.set_parent(arm, Some(root)).unwrap();
    for (id, opacity) in [(root, 0.5), (arm, 0.5), (behind, 0.75)] {
        stage.world.insert(id, faded(opacity));
    }
    let picture = stage.tick().draw(1.0);
    let [root, arm, behind] = [root, arm, behind].map(EntityId::slot);
    assert_eq!(picture.faded[..2], [(behind, 0.0), (behind, 0.75)]);
    let [depth, colour] = [2, 4].map(|at| &picture.faded[at..at + 2]);
    assert!(depth.contains(&(root, 0.0)) && depth.contains(&(arm, 0.0)));
    assert!(colour.contains(&(root, 0.5)) && colour.contains(&(arm, 0.25)));
    assert!(picture.faded_shadow.contains(&(arm, 0.25)));
    assert_eq!([picture.faded.len(), picture.view.len(), picture.shadow.len()], [6, 0, 0]);
}

#[test]
fn any_opacity_is_solid_faded_or_nothing_at_rest_and_on_the_move() {
    let mut stage = Stage::new();
    let cube = stage.cube(0.0, 0.0, -10.0);
    for step in [0.0, 0.1] {
        for (opacity, solid, shadows) in [
            (0.5, 0, vec![(cube.slot(), 0.5)]),
            (0.0, 0, vec![]),
            (7.0, 1, vec![]),
            (f32::NAN, 0, vec![]),
            (1.0, 1, vec![]),
        ] {
            stage.world.insert(cube, faded(opacity));
            stage.transform(cube).position.x += step;
            let picture = stage.tick().draw(1.0);
            assert_eq!((picture.view.len(), picture.faded.len()), (solid, 2 * shadows.len()));
            assert_eq!(picture.faded_shadow, shadows);
        }
    }
}

#[test]
fn size_radius_and_scale_combine() {
    let mut stage = Stage::new();
    let size = Vec3::new(2.0, 3.0, 4.0);
    for (kind, radius, expected) in [
        (ShapeKind::Box, 0.0, [-2.0, 3.0, 4.0]),
        (ShapeKind::Sphere, 0.25, [-0.5, 0.5, 0.5]),
        (ShapeKind::Cylinder, 0.25, [-0.5, 3.0, 0.5]),
        (ShapeKind::Plane, 0.0, [-2.0, 1.0, 4.0]),
    ] {
        let id = stage.spawn(AHEAD, Shape { kind: kind.into(), size, radius, ..Shape::default() });
        stage.transform(id).scale.x = -1.0;
        assert_near(stage.tick().draw(1.0).of(id).unwrap().0.scale, expected);
    }
}

#[test]
fn a_capsule_that_is_resized_on_every_tick_needs_few_meshes() {
    let mut stage = Stage::new();
    let id = stage.spawn(AHEAD, Shape { kind: ShapeKind::Capsule.into(), ..Shape::default() });
    for step in 0..=200 {
        stage.world.get_mut::<Shape>(id).unwrap().size.y = step as f32 / 100.0;
        assert!(stage.tick().draw(1.0).of(id).is_some());
    }
    assert_eq!(stage.sources.len(), 9);
    let last = json!({ "type": "shape", "kind": "capsule", "slenderness": 2.0 });
    assert_eq!(json!(stage.sources.last()), last);
}

#[test]
fn a_model_is_asked_for_once_and_takes_the_place_of_a_shape() {
    let mut stage = Stage::new();
    let model = Model { asset: Asset(stage.world.arena.add_text("assets/barrel.glb")) };
    stage.spawn(AHEAD, model);
    let both = stage.spawn(AHEAD, model);
    stage.world.insert(both, Shape::default());
    assert_eq!(stage.tick().draw(1.0).view.len(), 2);
    assert_eq!(stage.sources, [MeshSource::Model { path: "assets/barrel.glb".into() }]);
}

#[test]
fn blended_things_are_drawn_from_back_to_front() {
    let mut stage = Stage::new();
    stage.blended = true;
    for z in [-20.0, -5.0, -90.0, -10.0] {
        stage.cube(0.0, 0.0, z);
    }
    let picture = stage.tick().draw(1.0);
    let depths: Vec<_> = picture.view.iter().map(|(pose, _)| pose.position.z).collect();
    assert_eq!(depths, [-90.0, -20.0, -10.0, -5.0]);
}

#[test]
fn an_overflowed_pose_hides_nothing_else() {
    let mut stage = Stage::new();
    let (sound, broken) = (stage.cube(0.0, 0.0, -10.0), stage.cube(0.0, 0.0, -10.0));
    stage.transform(broken).scale = Vec3::INFINITY;
    assert!(stage.tick().draw(1.0).of(sound).is_some());
}

#[test]
fn a_new_framer_draws_the_same_picture_and_leaves_the_world_alone() {
    let mut stage = Stage::new();
    let cube = stage.cube(0.0, 0.0, -10.0);
    stage.tick().transform(cube).position.x = 1.0;
    let snapshot = stage.world.snapshot();
    let before = stage.tick().draw(1.0);
    stage.framer = Framer::new(&mut stage.world);
    let after = stage.draw(1.0);
    assert_eq!((before.view, before.scenery), (after.view, after.scenery));
    assert_eq!(stage.world.snapshot(), snapshot);
}

#[test]
fn asking_again_requests_each_mesh_anew_and_keeps_the_view() {
    let mut stage = Stage::new();
    let cube = stage.cube(500.0, 0.0, -10.0);
    let eye = Transform::at(Vec3::new(500.0, 0.0, 0.0));
    stage.framer.look_from(CameraShot::new(&Camera::default(), &eye), None);
    stage.tick().draw(1.0);
    let asked = stage.sources.len();
    stage.framer.ask_again(&mut stage.world);
    assert!(stage.draw(1.0).of(cube).is_some());
    assert_eq!((asked, stage.sources.len()), (1, 2));
}
