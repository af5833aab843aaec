use serde_json::json;
use trefoil_core::Parent;
use trefoil_core::prelude::*;

use crate::scene::{Critter, Tag, blueprints, world};

#[test]
fn the_id_of_a_destroyed_entity_never_names_another() {
    let mut world = world(json!([]));
    let first = world.spawn().unwrap();
    world.destroy(first);
    for _ in 0..5000 {
        let id = world.spawn().unwrap();
        world.insert(id, Tag {});
        assert!(id != first && id.0 < 1 << 31 && !world.has::<Tag>(first));
        world.destroy(id);
    }
    assert!(world.slots() < 8);
}

#[test]
fn children_move_and_die_with_their_parent() {
    let turn = [0.0, 1.0, 0.0, 1.0];
    let mut world = world(json!([
        { "id": "hand", "parent": "arm", "components": { "Transform": { "position": [1, 0, 0] } } },
        { "id": "arm", "components": {
            "Transform": { "position": [0, 2, 0], "rotation": turn, "scale": [2, 2, 2] } } },
    ]));
    let [hand, arm] = ["hand", "arm"].map(|id| world.find(id).unwrap());
    assert!(world.pose(hand).position.abs_diff_eq(Vec3::new(0.0, 2.0, -2.0), 1e-5));
    assert_eq!(&*world.set_parent(arm, Some(hand)).unwrap_err().code, "T0210");
    world.destroy(arm);
    assert_eq!((world.entities().count(), world.find("hand")), (0, None));
}

#[test]
fn a_mirrored_parent_mirrors_a_turned_child() {
    let parent = Transform { scale: Vec3::new(-2.0, 2.0, 2.0), ..Transform::at(Vec3::Y) };
    let rotation = Quat::from_xyzw(0.1, 0.5, 0.3, 0.8).normalize();
    let child = Transform { rotation, ..Transform::at(Vec3::X) };
    let (whole, point) = (parent.then(&child), Vec3::new(1.0, 2.0, 3.0));
    assert!(whole.point(point).abs_diff_eq(parent.point(child.point(point)), 1e-5));
    assert!(parent.child_for(&whole).point(point).abs_diff_eq(child.point(point), 1e-5));
}

#[test]
fn a_watch_names_what_changed_and_what_hangs_from_it() {
    let at = json!({ "Transform": {} });
    let mut world = world(json!([
        { "id": "a", "components": at },
        { "id": "b", "components": at },
        { "id": "c", "parent": "b" },
    ]));
    let watch = world.watch(&[world.id_of::<Transform>(), world.id_of::<Parent>()]);
    let mut slots = Vec::new();
    world.drain(watch, &mut slots);
    assert_eq!(slots, [0, 1, 2, 3]);
    world.insert(world.find("a").unwrap(), Transform::default());
    world.insert(world.find("b").unwrap(), Transform::at(Vec3::X));
    world.drain_with_descendants(watch, &mut slots);
    assert_eq!(slots, [2, 3]);
}

#[test]
fn a_prepared_spawn_has_its_id_at_once_and_moves_no_storage() {
    let mut world = world(json!([]));
    let epoch = world.layout_epoch();
    let batch = world.prepare(&blueprints(json!([{ "name": "Bat" }]))).unwrap();
    let id = batch.ids().next().unwrap();
    assert!(!world.is_alive(id) && world.layout_epoch() == epoch);
    world.commit(batch);
    assert_eq!(world.find_named("Bat"), Some(id));
    world.destroy(id);
    assert_eq!(world.find_named("Bat"), None);
}

#[test]
fn the_arena_frees_what_no_row_holds() {
    let critter = json!({ "Critter": { "words": ["kept", "too"] } });
    let mut world = world(json!([{ "id": "a", "components": critter }]));
    let id = world.find("a").unwrap();
    let dropped = world.arena.add_text("dropped");
    world.get_mut::<Critter>(id).unwrap().call = world.arena.add_text(&"x".repeat(1 << 21));
    world.run_tick(&[]);
    assert_eq!(world.arena.text(dropped), "");
    assert_eq!(world.arena.text(world.get::<Critter>(id).unwrap().call).len(), 1 << 21);
    assert_eq!(world.describe(id).components["Critter"]["words"], json!(["kept", "too"]));
    assert_eq!(world.arena.text(world.default::<Critter>().call), "meep");
}
