//! A restored world goes on exactly as the unbroken one does.

use std::rc::Rc;

use serde_json::{Map, json};
use trefoil_core::prelude::*;
use trefoil_physics::{Joint, RigidBody};

use crate::scene::*;

const SHAPES: [&str; 6] = ["box", "sphere", "capsule", "cylinder", "hull", "mesh"];

fn debris(number: u32, position: [f32; 3]) -> serde_json::Value {
    with(body(SHAPES[number as usize % 6], position), json!({ "Model": { "asset": "wedge.glb" } }))
}

fn pile() -> Scene {
    let mut scene = Scene::new(json!({
        "floor": mesh_floor(),
        "zone": with(block([0.0; 3], [3.0; 3]), json!({ "Collider": { "trigger": true } })),
        "sleeper": debris(4, [12.0, 0.0, 0.0]),
        "paddle": with(block([0.0, 0.3, 0.0], [5.0, 0.5, 0.3]),
            json!({ "RigidBody": { "type": "kinematic", "angularVelocity": [0, 1, 0] } })) }));
    for n in 0..36 {
        let position = [
            (n % 3) as f32 * 1.3 - 1.0,
            (n / 9) as f32 * 1.3 + 1.2,
            (n / 3 % 3) as f32 * 1.3 - 1.0,
        ];
        scene.add(json!({ format!("b{n}"): debris(n + n / 6, position) }));
    }
    scene
}

/// What a script might do after a tick, and so just before a snapshot.
fn meddle(scene: &mut Scene) {
    let tick = scene.world.tick();
    let (n, bodies) = (tick / 7, scene.world.ids::<RigidBody>());
    let pick = |salt: u32| bodies[2 + (tick * 31 + salt) as usize % (bodies.len() - 2)];
    match tick % 7 {
        0 => scene.add(json!({
            format!("s{n}"): debris(n, [0.5, 5.0, 0.0]),
            format!("s{n}/arm"): with(block([0.7, 0.0, 0.0], [0.4; 3]), json!({ "parent": format!("s{n}") })) })),
        1 => scene.world.destroy(pick(0)),
        2 => {
            let kind = <trefoil_physics::JointType as trefoil_core::Options>::ALL[n as usize % 4].0;
            scene.world.insert(pick(0), Joint { r#type: kind.into(), connected: pick(1), ..Joint::default() });
        }
        3 => drop(scene.world.call("applyImpulse", &json!({ "entity": pick(0), "impulse": [1, 3, 0] })).unwrap()),
        4 => {
            for id in scene.world.ids::<Joint>().into_iter().take(1) {
                scene.world.get_mut::<Joint>(id).unwrap().motor_force += 1.0;
            }
        }
        5 => scene.world.get_mut::<Transform>(pick(0)).unwrap().scale *= -0.9,
        _ => scene.world.remove::<Joint>(pick(0)),
    }
}

#[test]
fn a_world_restored_at_any_tick_goes_on_with_the_same_hashes() {
    const TICKS: u32 = 240;
    let advance = |scene: &mut Scene| {
        scene.run(1);
        meddle(scene);
        scene.world.hash()
    };
    let mut unbroken = pile();
    // One copy is restored again after every tick, and the others once each.
    let (mut relay, mut copies) = (pile(), Vec::new());
    for tick in 0..TICKS {
        if tick % 40 == 30 {
            copies.push(unbroken.restored());
        }
        relay = relay.restored();
        let expected = advance(&mut unbroken);
        for copy in copies.iter_mut().chain([&mut relay]) {
            assert_eq!(advance(copy), expected, "tick {tick}");
        }
    }
}

#[test]
fn a_snapshot_holds_no_mesh() {
    let tiles = (0..100).map(|n| {
        (
            format!("t{n}"),
            with(mesh_floor(), json!({ "Transform": { "position": [n * 50, 0, 0] } })),
        )
    });
    let mut scene = Scene::new(tiles.collect::<Map<_, _>>().into());
    scene.run(1);
    let bytes = scene.world.snapshot().len();
    assert!(bytes < 100 * 500, "{bytes} bytes; the mesh's vertices alone are 20,172");
}

#[test]
fn a_snapshot_of_other_models_is_refused() {
    let mut scene = pile();
    scene.run(1);
    let mut other = Scene::new(json!({})).world;
    other.models = Rc::default();
    assert_eq!(&*other.restore(&scene.world.snapshot()).err().unwrap().code, "T0507");
}
