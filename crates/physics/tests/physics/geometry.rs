//! Hulls and meshes made from a `Geometry`.

use serde_json::{Value, json};
use trefoil_core::{Digest, Geometry};
use trefoil_physics::Physics;

use crate::scene::*;

fn corners(height: f32) -> [f32; 12] {
    [-9.0, height, -9.0, -9.0, height, 9.0, 9.0, height, 9.0, 9.0, height, -9.0]
}

fn ground(shape: &str) -> Value {
    json!({ "Geometry": { "positions": corners(0.0), "indices": [0, 1, 2, 0, 2, 3] },
        "Collider": { "shape": shape } })
}

fn lift(scene: &mut Scene, id: &str, height: f32) {
    let positions = scene.world.arena.add_list(&corners(height));
    scene.edit::<Geometry>(id).positions = positions;
}

fn shapes(scene: &Scene) -> usize {
    scene.world.state::<Physics>().shared_shapes()
}

#[test]
fn a_ball_rests_on_a_geometry_and_follows_its_arrays() {
    for shape in ["mesh", "hull"] {
        // The model is only for the picture.
        let ground = with(ground(shape), json!({ "Model": { "asset": "grid.glb" } }));
        let ball = body("sphere", [1.0, 1.0, 2.0]);
        let mut scene = Scene::new(json!({ "ground": ground, "ball": ball }));
        scene.run(240);
        assert_near(scene.position("ball").y, 0.5, 0.02);
        lift(&mut scene, "ground", -1.0);
        scene.run(120);
        assert_near(scene.position("ball").y, -0.5, 0.02);
        assert_eq!(scene.world.take_problems(), []);
    }
}

#[test]
fn equal_geometries_share_a_shape_and_unused_shapes_are_freed() {
    let red = with(ground("mesh"), json!({ "Geometry": { "color": "#ff0000" } }));
    let mut scene = Scene::new(json!({ "a": ground("mesh"), "b": red }));
    scene.run(1);
    assert_eq!((shapes(&scene), shapes(&scene.restored())), (1, 1));
    for tick in 1..200 {
        lift(&mut scene, "a", tick as f32);
        scene.run(1);
        assert_eq!(shapes(&scene), 2);
    }
    scene.destroy("a");
    scene.destroy("b");
    scene.run(1);
    assert_eq!(shapes(&scene), 0);
}

#[test]
fn a_snapshot_taken_just_after_the_arrays_changed_goes_on_with_the_same_hashes() {
    for shape in ["mesh", "hull"] {
        let entities = json!({ "ground": ground(shape), "box": body("box", [1.0, 0.6, 2.0]) });
        let [mut unbroken, mut relay] = [(); 2].map(|()| Scene::new(entities.clone()));
        for tick in 0..60 {
            relay = relay.restored();
            let hashes = [&mut unbroken, &mut relay].map(|scene| {
                scene.run(1);
                lift(scene, "ground", (tick / 3) as f32 * 0.01);
                scene.world.hash()
            });
            assert_eq!(hashes[0], hashes[1], "{shape}, tick {tick}");
        }
    }
}

/// Corners on a tiny grid give repeated vertices, slivers and edges that many triangles share.
#[test]
fn no_soup_of_triangles_panics() {
    let mut state = 1_u64;
    let mut below = |bound: u64| {
        state = Digest::seeded(state).add(1_u32).finish();
        state % bound
    };
    for round in 0..200 {
        let vertices = 1 + below(8);
        let positions: Vec<_> = (0..3 * vertices).map(|_| below(3)).collect();
        let indices: Vec<_> = (0..3 * below(8)).map(|_| below(vertices + round % 2)).collect();
        let shape = ["mesh", "hull"][below(2) as usize];
        let soup = json!({ "Geometry": { "positions": positions, "indices": indices } });
        let mut scene =
            Scene::new(json!({ "floor": floor(), "soup": with(body(shape, [0.0; 3]), soup) }));
        scene.run(3);
        assert!(scene.position("soup").is_finite());
    }
}
