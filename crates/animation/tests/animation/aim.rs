//! Looking, reaching, standing and holding, in a running world.

use serde_json::{Value, json};
use trefoil_animation::{LookAt, Poser};
use trefoil_core::Transform;
use trefoil_core::glam::{Mat4, Quat, Vec3, vec3};

use crate::cast::hero;
use crate::figure::{assert_near, figure, node};
use crate::scene::{Scene, block, with};

/// "Turn" begins in the stored pose, and a speed of zero holds it there.
fn standing(more: Value) -> Value {
    with(hero(json!({ "start": "Turn", "speed": 0 })), more)
}

fn point(position: [f32; 3]) -> Value {
    json!({ "Transform": { "position": position } })
}

fn placed(scene: &Scene, name: &str) -> Mat4 {
    let mut poser = Poser::default();
    poser.pose(&scene.recipe(), 1.0);
    poser.model_from_node(node(&figure(), name))
}

fn gaze(scene: &Scene, name: &str) -> Vec3 {
    -placed(scene, name).z_axis.truncate()
}

#[test]
fn a_head_follows_its_target_as_far_as_it_can_and_then_gives_up() {
    let look = json!({ "LookAt": { "target": "bird", "offset": [0, 1.6, 0], "maxDegrees": 60 } });
    let mut scene = Scene::new(json!({ "hero": standing(look), "bird": point([3.0, 0.0, -3.0]) }));
    let ahead = |degrees: f32| Quat::from_rotation_y(-degrees.to_radians()) * Vec3::NEG_Z;
    scene.run(2);
    assert!((0.02..0.3).contains(&gaze(&scene, "head").x), "it eases in");
    for (bearing, head) in [(45.0, 45.0), (-90.0, -60.0), (170.0, 0.0)] {
        scene.edit::<Transform>("bird").position = 4.0 * ahead(bearing);
        scene.run(120);
        assert_near(gaze(&scene, "head"), ahead(head), 1e-3);
        assert_near(gaze(&scene, "neck"), ahead(0.55 * head), 1e-3);
    }
    assert_eq!(scene.get::<LookAt>("hero").gaze, Vec3::ZERO);
}

#[test]
fn a_head_swings_from_shoulder_to_shoulder_by_the_front_and_in_its_own_time() {
    let look = json!({ "LookAt": { "target": "bird", "maxDegrees": 130 } });
    let mut scene = Scene::new(json!({ "hero": standing(look), "bird": point([4.0, 1.6, 3.0]) }));
    scene.run(120);
    scene.edit::<Transform>("bird").position.x = -4.0;
    scene.world.set_time_scale("world", 0.0, None, 0.0).unwrap();
    let mut before = gaze(&scene, "head");
    scene.run(5);
    assert_eq!(gaze(&scene, "head"), before);
    scene.world.set_time_scale("world", 0.25, None, 0.0).unwrap();
    for _ in 0..400 {
        scene.run(1);
        let now = gaze(&scene, "head");
        assert!(now.angle_between(before) < 8f32.to_radians() && now.z < 0.61, "{before} {now}");
        before = now;
    }
    assert_near(before, vec3(-0.8, 0.0, 0.6), 1e-3);
}

#[test]
fn whatever_scripts_write_in_place_the_pose_stays_finite() {
    let aims = json!({
        "LookAt": { "target": "bird" },
        "LimbReach": { "limbs": [{ "bone": "leftHand", "target": "bird", "pole": "bird" }] },
        "FootPlacement": {},
    });
    let step = block([0.0, -0.4, 0.0], [2.0, 1.0, 2.0]);
    let things = json!({ "hero": standing(aims), "bird": point([1.0, 1.0, -1.0]), "step": step });
    for (id, component) in [
        ("hero", "LookAt"),
        ("hero", "LimbReach"),
        ("hero", "FootPlacement"),
        ("hero", "Transform"),
        ("bird", "Transform"),
    ] {
        let mut scene = Scene::new(things.clone());
        let (id, schema) = (scene.id(id), scene.world.registry().id(component).unwrap());
        let sound = scene.world.row(id, schema).unwrap().to_vec();
        for word in 0..sound.len() {
            for value in [f32::NAN, f32::INFINITY, -3e38, 1e-40, 0.0] {
                let row = scene.world.row_mut(id, schema).unwrap();
                row.copy_from_slice(&sound);
                row[word] = value.to_bits();
                scene.run(1);
                for name in ["head", "leftHand", "leftFoot"] {
                    assert!(placed(&scene, name).is_finite(), "{value} at {word} of {component}");
                }
            }
        }
    }
}

#[test]
fn a_hand_reaches_a_point_of_the_world_by_its_weight() {
    let quarter = Quat::from_rotation_y(90f32.to_radians()).to_array();
    let more = json!({
        "Transform": { "position": [5, 0, 0], "rotation": quarter, "scale": [2, 2, 2] },
        "LimbReach": { "limbs": [{ "bone": "rightHand", "target": "knob" }] },
    });
    let mut scene = Scene::new(json!({ "hero": standing(more), "knob": point([4.4, 2.6, -0.6]) }));
    scene.run(1);
    let hand =
        |scene: &Scene| scene.world.pose(scene.id("hero")).point(scene.node_at("rightHand", 1.0));
    assert_near(hand(&scene), vec3(4.4, 2.6, -0.6), 1e-3);
    scene.set("LimbReach", json!({ "weight": 0.5 }));
    assert_near(hand(&scene), vec3(4.7, 2.75, -1.05), 1e-3);
    scene.destroy("knob");
    assert_near(hand(&scene), vec3(5.0, 2.9, -1.5), 1e-3);
}

#[test]
fn feet_stand_on_two_steps_and_survive_a_snapshot() {
    let mut scene = Scene::new(json!({
        "hero": standing(json!({ "FootPlacement": {} })),
        "low": block([-1.0, -0.6, 0.0], [2.0, 1.0, 2.0]),
        "high": block([1.0, -0.35, 0.0], [2.0, 1.0, 2.0]),
    }));
    scene.run(3);
    let mut twin = scene.restored();
    assert_eq!(placed(&twin, "rightFoot"), placed(&scene, "rightFoot"));
    for scene in [&mut scene, &mut twin] {
        scene.run(60);
        assert_near(scene.node_at("leftFoot", 1.0), vec3(-0.15, 0.0, 0.0), 1e-3);
        assert_near(scene.node_at("rightFoot", 1.0), vec3(0.15, 0.25, 0.0), 1e-3);
        assert_near(scene.node_at("hips", 1.0), vec3(0.0, 0.9, 0.0), 1e-3);
    }
    assert_eq!(placed(&twin, "rightFoot"), placed(&scene, "rightFoot"));
}

#[test]
fn soles_lie_on_a_slope_but_not_in_the_air() {
    let tilt = Quat::from_rotation_x(0.3);
    let ramp = json!({
        "Transform": { "rotation": tilt.to_array() },
        "Collider": { "size": [9, 1, 9], "offset": [0, -0.5, 0] },
    });
    let more = json!({ "FootPlacement": {}, "CharacterController": {} });
    let mut scene = Scene::new(json!({ "hero": standing(more), "ramp": ramp }));
    scene.run(60);
    let up = |scene: &Scene| placed(scene, "leftFoot").y_axis.truncate();
    assert_near(up(&scene), tilt * Vec3::Y, 1e-3);
    let ankle = scene.position("hero") + scene.node_at("leftFoot", 1.0);
    assert!((ankle.dot(tilt * Vec3::Y) - 0.1).abs() < 0.01, "{ankle}");
    scene.set("CharacterController", json!({ "jump": true }));
    scene.run(25);
    assert_near(up(&scene), Vec3::Y, 1e-2);
}

#[test]
fn a_mirrored_model_on_a_body_finds_the_slope_under_that() {
    let tilt = Quat::from_rotation_z(0.3);
    let mirrored =
        json!({ "parent": "body", "Transform": { "scale": [-2, 2, 2] }, "FootPlacement": {} });
    let mut scene = Scene::new(json!({
        "body": { "RigidBody": { "type": "kinematic" }, "Collider": { "size": [1, 2, 1], "offset": [0, 1, 0] } },
        "hero": standing(mirrored),
        "ramp": {
            "Transform": { "rotation": tilt.to_array() },
            "Collider": { "size": [9, 1, 9], "offset": [0, -0.5, 0] },
        },
    }));
    scene.run(60);
    let up = placed(&scene, "leftFoot").y_axis.truncate();
    assert_near(up * vec3(-1.0, 1.0, 1.0), tilt * Vec3::Y, 1e-3);
}

#[test]
fn a_prop_moves_with_its_bone_in_the_same_tick() {
    let sword = json!({
        "parent": "hero",
        "Transform": { "scale": [3, 3, 3] },
        "BoneAttachment": { "bone": "rightHand", "offset": [0.1, 0, -0.2] },
    });
    let mut scene = Scene::new(json!({ "hero": hero(json!({ "start": "Turn" })), "sword": sword }));
    for _ in 0..3 {
        scene.run(10);
        let (hand, held) = (placed(&scene, "rightHand"), scene.world.pose(scene.id("sword")));
        assert_near(held.position, hand.transform_point3(vec3(0.1, 0.0, -0.2)), 1e-4);
        assert_near(held.rotation * Vec3::X, hand.x_axis.truncate(), 1e-4);
        assert_eq!(held.scale, Vec3::splat(3.0));
    }
    assert!(scene.position("sword").z < -0.5, "the figure has turned");
}

#[test]
fn mistakes_are_named_once() {
    let mut scene = Scene::new(json!({
        "hero": standing(json!({ "LookAt": { "bone": "haed" }, "LimbReach": { "limbs": [{ "bone": "hips" }] } })),
        "statue": { "Model": { "asset": "hero.glb" }, "LookAt": {} },
        "door": { "Model": { "asset": "door.glb" }, "Animator": {}, "FootPlacement": {} },
        "hat": { "BoneAttachment": { "bone": "head" } },
    }));
    scene.run(3);
    let mut problems = scene.world.take_problems();
    problems.sort_by(|a, b| a.code.cmp(&b.code));
    let codes: Vec<_> = problems.iter().map(|it| &*it.code).collect();
    assert_eq!(codes, ["T1030", "T1031", "T1032", "T1033", "T1034"]);
    assert_eq!(problems[1].remedy, "Did you mean \"head\"?");
}
