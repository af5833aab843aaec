//! What is reported in a level's first tick, which is all that `trefoil check` runs.

use serde_json::{Value, json};

use crate::scene::*;

/// The code and component of each problem. Later ticks must add none.
fn problems(entities: Value) -> Vec<String> {
    let mut scene = Scene::new(entities);
    scene.run(1);
    let found = scene.world.take_problems();
    scene.run(3);
    assert_eq!(scene.world.take_problems(), []);
    found.into_iter().map(|it| format!("{} {}", it.code, it.subject.unwrap().component)).collect()
}

#[test]
fn each_problem_names_its_component_in_the_first_tick() {
    let far = json!({ "position": [2e6, 0, 0] });
    let cases = [
        ("T0501 Transform", json!({ "Transform": far, "CharacterController": {} })),
        ("T0501 Transform", json!({ "Transform": far, "RigidBody": {}, "Collider": {} })),
        ("T0501 Transform", json!({ "Transform": far, "Collider": {} })),
        ("T0501 Collider", json!({ "Collider": { "offset": [2e6, 0, 0] } })),
        ("T0502 Collider", json!({ "Collider": { "size": [0, 0, 0] } })),
        ("T0503 Collider", json!({ "Collider": { "shape": "hull" } })),
        ("T0505 Joint", json!({ "Joint": {} })),
        ("T0508 RigidBody", json!({ "RigidBody": {} })),
        ("T0509 Collider", json!({ "Collider": { "radius": 2 } })),
        ("T0510 PlayerInput", json!({ "PlayerInput": { "moveAction": "mvoe" } })),
        ("T0510 PlayerInput", json!({ "PlayerInput": { "jumpAction": "hop" } })),
        ("T0510 CameraRig", json!({ "Camera": {}, "CameraRig": { "lookAction": "aim" } })),
        ("T0511 CameraRig", json!({ "CameraRig": {} })),
    ];
    for (expected, it) in cases {
        assert_eq!(problems(json!({ "it": it })), [expected], "{it}");
    }
}

#[test]
fn deliberate_set_ups_are_not_warned_of() {
    let entities = json!({
        "weightless": { "RigidBody": { "gravityScale": 0 } },
        "locked": { "RigidBody": { "lockTranslation": [0, 1, 0] } },
        "driven": { "RigidBody": { "type": "kinematic" } },
        "compound": { "RigidBody": {} },
        "part": { "parent": "compound", "Collider": { "shape": "sphere", "radius": 2 } },
        "link": { "RigidBody": {} },
        "hung": { "RigidBody": {}, "Joint": { "connected": "link" } },
        "walker": { "CharacterController": {}, "RigidBody": {}, "PlayerInput": { "jumpAction": "" } },
        "porter": { "CharacterController": {}, "Joint": { "connected": "compound" } },
        "rig": { "CameraRig": {} },
        "lens": { "parent": "rig", "Camera": {} },
    });
    assert_eq!(problems(entities), [""; 0]);
}
