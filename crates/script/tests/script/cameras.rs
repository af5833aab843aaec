//! Cameras and the pointer, as scripts use them.

use serde_json::{Value, json};
use trefoil_core::InputMap;
use trefoil_engine::Engine;

use crate::play::{Play, assert_one, compile, game};

/// Runs `body` in the second tick, with `eye` looking down on the floor from 20 m.
fn run(lens: &str, body: &str, inputs: Value) -> Play {
    let script = format!(
        "defineSystem({{ id: 'look', run({{ world, time, input, camera, engine }}) {{
            const Transform = {{ position: [0, 20, 0], rotation: [-1, 0, 0, 1] }};
            if (time.tick === 0) world.spawn({{ Transform, Camera: {lens} }}, {{ name: 'eye' }});
            if (time.tick === 1) {{ {body} }}
        }} }});"
    );
    let mut game = game(compile(&script).unwrap());
    game.input = InputMap::from_json(&json!({ "game": { "pointer": true } })).unwrap();
    let mut engine = Engine::new(game, 0).unwrap();
    engine.play_inputs(&inputs).unwrap();
    let mut play = Play::of(engine);
    play.run(2);
    play
}

#[test]
fn the_pointer_of_an_input_file_picks_the_point_that_projects_back_to_it() {
    let inputs = json!([
        { "tick": 0, "action": "pointer.position", "value": [0.5, -0.25] },
        { "tick": 0, "action": "pointer.aspect", "value": 0.5 },
    ]);
    let body = "const { point } = engine.raycast(input.pointerRay());
        const { x, y, depth, visible } = camera.project(point);
        console.log(input.pointer());
        console.log(...[point.x, point.z, x, y, depth].map((it) => it.toFixed(2)), visible);
        console.log(camera.project([0, 30, 0]));";
    let cases = [
        ("{ fovDegrees: 90 }", "5.00 5.00"),
        ("{ projection: 'orthographic', viewHeight: 16 }", "2.00 2.00"),
        ("{ projection: 'orthographic', viewHeight: 16, minViewWidth: 12 }", "3.00 3.00"),
    ];
    for (lens, point) in cases {
        let hit = format!("{point} 0.50 -0.25 20.00 true");
        let expected = [r#"{"x":0.5,"y":-0.25,"aspect":0.5}"#, &hit, "null"];
        assert_eq!(run(lens, body, inputs.clone()).console(), expected);
    }
}

#[test]
fn a_camera_that_was_just_spawned_can_be_blended_to() {
    let body = "console.log(camera.active() === world.find('eye'), camera.isBlending());
        camera.blendTo(world.spawn({ Camera: {} }), { seconds: 2 });
        camera.shake();";
    let mut play = run("{}", body, json!([]));
    assert_eq!(play.console(), ["true false"]);
    let status = play.0.engine_mut().world_mut().call("camera.status", &json!({})).unwrap();
    assert_eq!(status["blending"], true);
}

#[test]
fn mistakes_are_refused_with_their_line() {
    let cases = [
        ("camera.cut(world.find('floor'));", "T0520"),
        ("camera.cut(undefined);", "T0311"),
        ("camera.blendTo(null, 2);", "T0311"),
        ("camera.shake({ strength: -1 });", "T0203"),
        ("camera.shake({ power: 1 });", "T0201"),
    ];
    for (body, code) in cases {
        let problems = run("{}", body, json!([])).problems();
        assert_one(&problems, code, 4, "");
    }
}
