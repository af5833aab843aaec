//! A scene whose origin shifts goes on like one whose origin stays.

use serde_json::json;
use trefoil_core::Origin;
use trefoil_core::glam::IVec3;
use trefoil_core::prelude::*;
use trefoil_physics::{
    CollisionEnded, CollisionStarted, Filter, Physics, TriggerEntered, TriggerExited,
};

use crate::scene::{Scene, assert_near, block, body, floor, with};

const SHIFT: IVec3 = IVec3::new(64, -8, 100);
const MOVERS: [&str; 7] = ["sleeper", "roller", "raft", "cargo", "bob", "hung", "faller"];

fn busy() -> Scene {
    let raft = json!({ "RigidBody": { "type": "kinematic", "linearVelocity": [0.5, 0, 0] } });
    let hinge = json!({ "Joint": { "anchor": [-1, 0, 0], "axis": [0, 0, 1] } });
    let spring = json!({ "Joint": { "type": "spring", "connectedAnchor": [-8, 6, 0] } });
    Scene::new(json!({
        "floor": floor(),
        "yard": { "Transform": { "position": [0.1, 0, 0.3] } },
        "zone": with(block([0.0, 0.5, 0.0], [3.0; 3]), json!({ "parent": "yard", "Collider": { "trigger": true } })),
        "sleeper": with(body("box", [0.2, 0.5, 0.1]), json!({ "parent": "yard" })),
        "roller": with(body("sphere", [-5.0, 0.5, 5.0]), json!({ "RigidBody": { "linearVelocity": [2, 0, 0] } })),
        "raft": with(block([0.0, 3.0, -6.0], [4.0, 1.0, 4.0]), raft),
        "cargo": body("box", [0.0, 4.0, -6.0]),
        "bob": with(body("sphere", [8.0, 5.0, 0.0]), hinge),
        "hung": with(body("sphere", [-8.0, 4.0, 0.0]), spring),
        "faller": body("sphere", [12.0, 16.0, 12.0]),
    }))
}

fn counts(scene: &Scene) -> [usize; 4] {
    let world = &scene.world;
    [
        world.events::<CollisionStarted>().count(),
        world.events::<CollisionEnded>().count(),
        world.events::<TriggerEntered>().count(),
        world.events::<TriggerExited>().count(),
    ]
}

fn unshifted(scene: &Scene, id: &str) -> Vec3 {
    scene.position(id) + scene.world.resource::<Origin>().get().as_vec3()
}

#[test]
fn bodies_joints_and_contacts_go_on_as_if_nothing_had_happened() {
    let (mut scene, mut usual) = (busy(), busy());
    for tick in 0..125 {
        scene.run(1);
        usual.run(1);
        if tick == 70 || tick == 80 {
            scene.world.shift_origin(SHIFT);
        }
        assert_eq!(counts(&scene), counts(&usual), "tick {tick}");
        for id in MOVERS {
            let apart = unshifted(&scene, id).distance(usual.position(id));
            assert!(apart < 0.01, "{id} is {apart} m out on tick {tick}");
        }
    }
}

#[test]
fn a_sleeping_body_sleeps_on() {
    let mut scene = Scene::new(json!({ "floor": floor(), "crate": body("box", [0.3, 0.5, 0.0]) }));
    scene.run(90);
    scene.world.shift_origin(SHIFT);
    scene.run(1);
    let watch = scene.world.watch(&[scene.world.id_of::<Transform>()]);
    let mut written = Vec::new();
    scene.world.drain(watch, &mut written);
    scene.run(20);
    scene.world.drain(watch, &mut written);
    assert!(written.is_empty());
    scene.destroy("floor");
    scene.run(60);
    assert!(unshifted(&scene, "crate").y < -3.0);
}

#[test]
fn a_body_that_rests_through_many_shifts_neither_creeps_nor_makes_events() {
    let mut scene = Scene::new(json!({ "floor": floor(), "crate": body("box", [0.25, 0.5, 0.0]) }));
    scene.run(10);
    for round in 0..200 {
        scene.world.shift_origin(if round % 2 == 0 { SHIFT } else { -SHIFT });
        assert_eq!(counts(&scene), [0; 4]);
        scene.run(1);
    }
    assert_near(scene.position("crate").distance(Vec3::new(0.25, 0.5, 0.0)), 0.0, 0.01);
}

#[test]
fn queries_are_right_at_once() {
    let mut scene = busy();
    scene.run(70);
    scene.world.shift_origin(SHIFT);
    for (id, top) in [("floor", 0.0), ("sleeper", 1.0)] {
        let above = scene.position(id) + if id == "floor" { Vec3::X * 15.0 } else { Vec3::ZERO };
        let physics = scene.world.state::<Physics>();
        let hit =
            physics.raycast(above + Vec3::Y * 2.0, Vec3::NEG_Y, 9.0, Filter::default()).unwrap();
        assert_eq!(hit.entity, scene.id(id));
        assert_near(hit.point.y, top - SHIFT.y as f32, 0.01);
    }
}

#[test]
fn a_move_that_physics_has_not_seen_is_still_made_after_the_shift() {
    let mut scene = busy();
    scene.run(70);
    scene.edit::<Transform>("floor").position.y -= 2.0;
    scene.world.shift_origin(SHIFT);
    scene.run(90);
    assert_near(unshifted(&scene, "sleeper").y, -1.5, 0.02);
}

#[test]
fn a_snapshot_straight_after_a_shift_restores_exactly() {
    let mut scene = busy();
    scene.run(70);
    scene.world.shift_origin(SHIFT);
    let mut twin = scene.restored();
    for tick in 0..90 {
        scene.run(1);
        twin.run(1);
        assert_eq!(scene.world.hash(), twin.world.hash(), "tick {tick}");
    }
}
