//! Floors, walls, steps, slopes and crates.

use serde_json::{Map, Value, json};
use trefoil_core::prelude::*;
use trefoil_gameplay::CharacterController;
use trefoil_physics::{Filter, Physics, TriggerEntered, UprightCapsule};

use crate::playing;
use crate::scene::*;

/// A ramp that starts at x = 1 and is 10 m long on the ground.
fn ramp(shape: &str, degrees: f32) -> Value {
    let rise = 10.0 * degrees.to_radians().tan();
    json!({
        "Transform": { "position": [1, 0, 0], "scale": [10, rise, 30] },
        "Model": { "asset": "wedge.glb" }, "Collider": { "shape": shape } })
}

#[test]
fn it_holds_its_height_and_speed_on_every_floor() {
    let tile = |n: i32| {
        (format!("t{n}"), block([(n % 20) as f32 - 2.0, -0.5, 2.0 - (n / 20) as f32], [1.0; 3]))
    };
    let floors = [
        json!({ "floor": floor() }),
        json!({ "floor": block([0.0, -0.5, 0.0], [4000.0, 1.0, 4000.0]) }),
        json!({ "floor": mesh_floor() }),
        json!({ "floor": with(mesh_floor(), json!({ "Collider": { "shape": "hull" } })) }),
        (0..400).map(tile).collect::<Map<_, _>>().into(),
    ];
    for (floor, heading) in floors
        .iter()
        .flat_map(|floor| [[1.0, 0.0], [0.0, 1.0], [1.0, 1.0], [1.0, 0.3]].map(|way| (floor, way)))
    {
        let mut scene = playing(json!({ "maxSpeed": 9 }), floor.clone());
        scene.hold("move", heading);
        scene.run(25);
        for _ in 0..80 {
            let before = scene.feet();
            scene.run(1);
            assert_near(scene.feet().y, 0.0, 1e-4);
            assert_near(scene.feet().distance(before), 9.0 * TICK_SECONDS, 1e-4);
            assert!(scene.is_grounded());
        }
    }
}

#[test]
fn without_a_rig_forward_is_minus_z_and_it_faces_its_way() {
    for (action, way) in [([0.0, 1.0], Vec3::NEG_Z), ([1.0, 0.0], Vec3::X), ([0.0, -1.0], Vec3::Z)]
    {
        let mut scene = playing(json!({}), json!({ "floor": floor() }));
        scene.run(10);
        assert_eq!(scene.feet(), Vec3::ZERO);
        scene.hold("move", action);
        scene.run(60);
        assert!(scene.feet().abs_diff_eq(way * 5.25, 0.05), "{}", scene.feet());
        assert!((scene.get::<Transform>("player").rotation * Vec3::NEG_Z).abs_diff_eq(way, 1e-3));
    }
}

#[test]
fn it_climbs_steps_under_the_limit_and_none_over_it() {
    for (limit, speed, heading) in cases(&[0.05, 0.2, 0.35, 0.6]) {
        for (height, climbs) in
            [(limit * 0.3, true), (limit - 0.01, true), (limit + 0.01, false), (limit * 2.0, false)]
        {
            let step = block([21.0, height / 2.0, 0.0], [40.0, height, 80.0]);
            let character = json!({ "stepHeight": limit, "maxSpeed": speed });
            let mut scene = playing(character, json!({ "floor": floor(), "step": step }));
            scene.hold("move", heading);
            let peak = scene.peak((360.0 / speed) as u32);
            let case = format!(
                "{height} m of {limit} at {speed} m/s toward {heading:?}: {}",
                scene.feet()
            );
            assert_eq!(scene.feet().x > 1.5, climbs, "{case}");
            assert!((peak - if climbs { height } else { 0.0 }).abs() < 0.002, "{peak}, {case}");
        }
    }
}

#[test]
fn it_climbs_slopes_under_the_limit_and_none_over_it() {
    for (limit, speed, heading) in cases(&[30.0, 45.0, 60.0]) {
        for shape in ["hull", "mesh"] {
            for (degrees, climbs) in
                [(10.0, true), (limit - 1.0, true), (limit + 1.0, false), (85.0, false)]
            {
                let character = json!({ "maxSlopeDegrees": limit, "maxSpeed": speed });
                let mut scene =
                    playing(character, json!({ "floor": floor(), "ramp": ramp(shape, degrees) }));
                scene.hold("move", heading);
                let peak = scene.peak((360.0 / speed) as u32);
                let case = format!(
                    "{shape} {degrees}° of {limit} at {speed} m/s toward {heading:?}: {}",
                    scene.feet()
                );
                assert!(if climbs { scene.feet().x > 2.5 } else { peak < 0.003 }, "{peak}, {case}");
                assert!(scene.is_grounded(), "{case}");
            }
        }
    }
}

/// Each limit at a creep, a run and a sprint, head on and at an angle.
fn cases(limits: &[f32]) -> Vec<(f32, f32, [f32; 2])> {
    let paces =
        [0.5, 5.5, 9.0].into_iter().flat_map(|speed| [(speed, [1.0, 0.0]), (speed, [0.6, 0.8])]);
    paces
        .flat_map(|(speed, heading)| limits.iter().map(move |&limit| (limit, speed, heading)))
        .collect()
}

#[test]
fn it_cannot_jump_up_a_slope_over_the_limit() {
    let mut scene = playing(json!({}), json!({ "floor": floor(), "ramp": ramp("mesh", 50.0) }));
    scene.hold("move", [1.0, 0.0]);
    for _ in 0..40 {
        scene.jump();
        assert!(scene.peak(9) < 1.21);
    }
}

#[test]
fn it_stands_still_on_a_slope_and_stays_on_it_going_down() {
    for shape in ["hull", "mesh"] {
        let mut scene = playing(json!({ "maxSpeed": 9 }), json!({ "ramp": ramp(shape, 40.0) }));
        scene.edit::<Transform>("player").position = Vec3::new(10.0, 8.5, 0.0);
        scene.run(60);
        let rest = scene.feet();
        assert_eq!((rest.x, rest.z), (10.0, 0.0));
        scene.run(600);
        assert_eq!(scene.feet(), rest);
        scene.hold("move", [-1.0, 0.0]);
        for _ in 0..55 {
            scene.run(1);
            assert!(scene.is_grounded());
        }
    }
}

#[test]
fn it_runs_up_and_down_stairs_on_the_ground() {
    let stair = |n: u8| {
        (
            format!("s{n}"),
            block([11.0 + 0.28 * f32::from(n), 0.2 * f32::from(n) + 0.1, 0.0], [20.0, 0.2, 4.0]),
        )
    };
    let stairs: Map<_, _> = (0..10).map(stair).collect();
    let mut scene = playing(json!({}), with(stairs.into(), json!({ "floor": floor() })));
    for (way, ticks, height) in [(1.0, 60, 2.0), (-1.0, 80, 0.0)] {
        scene.hold("move", [way, 0.0]);
        for tick in 0..ticks {
            scene.run(1);
            assert!(scene.is_grounded(), "tick {tick} toward {way}: {}", scene.feet());
        }
        assert_near(scene.feet().y, height, 0.001);
    }
}

#[test]
fn it_slides_along_a_wall_of_flush_boxes_into_a_corner() {
    let brick = |n: u8| (format!("w{n}"), block([1.5, 1.5, -f32::from(n)], [1.0, 3.0, 1.0]));
    let rest = json!({ "floor": floor(), "end": block([0.0, 1.5, -10.5], [9.0, 3.0, 1.0]) });
    let mut scene =
        playing(json!({}), with((0..12).map(brick).collect::<Map<_, _>>().into(), rest));
    scene.hold("move", [1.0, 1.0]);
    scene.run(40);
    for _ in 0..90 {
        let before = scene.feet();
        scene.run(1);
        assert!(before.z - scene.feet().z > 0.06, "{before} to {}", scene.feet());
    }
    scene.run(90);
    assert!(scene.feet().abs_diff_eq(Vec3::new(0.65, 0.0, -9.65), 0.002), "{}", scene.feet());
}

#[test]
fn it_pushes_a_light_crate_and_not_a_heavy_one() {
    for (mass, least, most) in [(1, 8.0, 11.0), (30, 6.0, 11.0), (500, 0.0, 1.16)] {
        let load = with(body("box", [2.0, 0.5, 0.0]), json!({ "RigidBody": { "mass": mass } }));
        let mut scene = playing(json!({}), json!({ "floor": floor(), "crate": load }));
        scene.hold("move", [1.0, 0.0]);
        assert!(scene.peak(120) < 0.001);
        assert!((least..most).contains(&scene.feet().x), "{mass} kg: {}", scene.feet());
        assert!((0.84..1.1).contains(&(scene.position("crate").x - scene.feet().x)));
    }
}

#[test]
fn a_script_can_drive_it_into_a_trigger_and_teleport_it() {
    let zone = with(block([3.0, 1.0, 0.0], [1.0; 3]), json!({ "Collider": { "trigger": true } }));
    let mut scene = Scene::new(
        json!({ "floor": floor(), "zone": zone, "player": { "CharacterController": { "move": [1, 0] } } }),
    );
    let (trigger, other) = (scene.id("zone"), scene.id("player"));
    assert_eq!(
        scene.collect::<TriggerEntered>(90),
        [TriggerEntered { trigger, other, body: other }]
    );
    scene.edit::<CharacterController>("player").r#move = Vec2::ZERO;
    scene.run(30);
    // Half in the floor, from where it climbs out.
    scene.edit::<Transform>("player").position = Vec3::new(-9.0, -0.45, 2.0);
    scene.run(1);
    assert!(scene.feet().abs_diff_eq(Vec3::new(-9.0, 0.0, 2.0), 1e-4), "{}", scene.feet());
}

#[test]
fn characters_stop_each_other_until_one_ceases_to_be_one() {
    let guard = json!({ "Transform": { "position": [2, 0, 0] }, "CharacterController": {} });
    let mut scene = playing(json!({}), json!({ "floor": floor(), "guard": guard }));
    scene.hold("move", [1.0, 0.0]);
    scene.run(60);
    assert_near(scene.feet().x, 1.3, 0.002);
    scene.world.remove::<CharacterController>(scene.id("guard"));
    scene.run(60);
    assert!(scene.feet().x > 5.0);
}

#[test]
fn extreme_settings_never_panic_or_lose_it() {
    for value in [0.0, -1.0, 1e-30, 1e12, f32::MAX, f32::MIN] {
        for word in 0..size_of::<CharacterController>() / 4 {
            let mut scene = playing(
                json!({}),
                json!({ "floor": floor(), "crate": body("box", [1.0, 0.5, 0.0]) }),
            );
            scene.hold("move", [1.0, 0.0]);
            scene.run(2);
            let (id, schema) = (scene.id("player"), scene.world.id_of::<CharacterController>());
            scene.world.row_mut(id, schema).unwrap()[word] = value.to_bits();
            scene.run(8);
            scene.jump();
            scene.run(8);
            assert!(scene.feet().is_finite(), "{value} in word {word}");
        }
    }
}

#[test]
fn a_random_walk_through_rubble_never_enters_it_or_gets_stuck() {
    for seed in 0..12 {
        let mut draws =
            (0u64..).map(|n| (Digest::seeded(seed).add(n).finish() % 2001) as f32 / 1000.0 - 1.0);
        let mut draw = || draws.next().unwrap();
        let mut level = json!({ "floor": mesh_floor() });
        for n in 0..60 {
            let shape = ["box", "sphere", "capsule", "cylinder", "hull", "mesh"][n % 6];
            level[format!("r{n}")] = json!({
                "Transform": {
                    "position": [draw() * 7.0, draw() * 0.4, draw() * 7.0],
                    "rotation": Quat::from_xyzw(draw(), draw(), draw(), draw()).normalize(),
                    "scale": [1.3 + draw(), 1.3 + draw(), 1.3 + draw()] },
                "Model": { "asset": "wedge.glb" }, "Collider": { "shape": shape } });
        }
        let mut scene = playing(json!({ "maxSpeed": 9 }), level);
        scene.edit::<Transform>("player").position.y = 4.0;
        let mut ticks_without_footing = 0;
        for tick in 0..1500 {
            let before = scene.feet();
            if tick % 25 == 0 {
                scene.hold("move", [draw() - before.x / 8.0, draw() + before.z / 8.0]);
                scene.hold("jump", [draw(), 0.0]);
            }
            scene.run(1);
            let (feet, character) = (scene.feet(), scene.get::<CharacterController>("player"));
            let capsule = UprightCapsule::standing(feet, character.radius, character.height);
            let others = Filter { ignore: scene.id("player"), ..Filter::default() };
            let overlap = scene.world.state::<Physics>().deepest_overlap(capsule, others);
            let case = format!("seed {seed}, tick {tick}: {before} to {feet}, {overlap:?}");
            assert!(overlap.is_none_or(|hit| hit.distance < 0.005), "{case}");
            assert!(feet.y > -0.005 && feet.distance(before) < 0.7, "{case}");
            ticks_without_footing =
                if character.coyote_left > 0.0 { 0 } else { ticks_without_footing + 1 };
            assert!(ticks_without_footing < 150, "{case}");
        }
    }
}
