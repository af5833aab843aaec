//! Animators, as scripts steer and read them.

use serde_json::json;
use trefoil_engine::{Engine, Game};

use crate::play::{Play, assert_one, compile, game};

/// A game in which the body of a system can `spawn` a lift, whose "Cab" rises by a metre in "Up".
fn lift_game(top: &str, body: &str) -> Game {
    let rest = json!({ "translation": [0, 0, 0], "rotation": [0, 0, 0, 1], "scale": [1, 1, 1] });
    let clip = |name: &str, to: [i32; 4]| {
        json!({ "name": name, "duration": 1, "channels": [{
            "node": 0, "property": "Translation", "interpolation": "Linear",
            "times": [0, 1], "values": [[0, 0, 0, 0], to],
        }] })
    };
    let rig = json!({
        "nodes": [{ "name": "Cab", "rest": rest, "is_bone": true }],
        "joints": [], "parts": [], "morphs": [],
        "clips": [clip("Up", [0, 1, 0, 0]), clip("Wait", [0; 4])],
    });
    let text = format!(
        "import {{ Animator, AnimationEnded, AnimationMarker }} from 'trefoil'; {top} \
         defineSystem({{ id: 'test', run({{ world, time, events, animation }}) {{ \
         const spawn = (Animator, more) => world.spawn({{ Transform: {{}}, \
         Model: {{ asset: 'lift.glb' }}, Animator, ...more }}, {{ name: 'Lift' }}); \
         const lift = world.find('Lift'); {body} }} }});"
    );
    let mut game = game(compile(&text).unwrap());
    game.rigs.entry("lift.glb".to_owned()).or_default().0 =
        std::sync::Arc::new(serde_json::from_value(rig).unwrap());
    game
}

fn start(top: &str, body: &str) -> Play {
    Play::of(Engine::new(lift_game(top, body), 0).unwrap())
}

#[test]
fn an_entity_is_played_in_the_run_that_spawns_it_and_its_events_are_heard() {
    let body = "if (time.tick === 0) {
            const clips = [{ name: 'Up', markers: [{ name: 'ding', time: 0.76 }] }];
            animation.play(spawn({ start: 'Wait', clips }), 'Up', { loop: false, from: 0.5, fade: 0, speed: undefined });
            animation.play(null, 'Up');
        }
        if (time.tick === 15) console.log(animation.playing(lift), animation.bone(lift, 'Cab').position.y);
        for (const { state, name } of events.read(AnimationMarker)) console.log(time.tick, state, name);
        for (const { name, finished } of events.read(AnimationEnded)) console.log(time.tick, name, finished);";
    let playing = r#"{"name":"Up","time":0.75,"duration":1,"progress":0.75,"weight":1,"loop":false,"finished":false}"#;
    assert_eq!(
        start("", body).run(60).console(),
        [&format!("{playing} 0.75"), "16 Up ding", "30 Up true"]
    );
}

#[test]
fn an_animator_is_steered_by_fields_and_by_writing_its_own() {
    let top = "const Call = defineComponent('Call', { way: choice(['none', 'up']) });";
    let body = "if (time.tick === 0) spawn({ start: 'Wait', transitions: [{ to: 'Up', when: 'Call.way == up' }] }, { Call: {} });
        if (time.tick === 5) world.get(lift, Call).way = 'up';
        if (time.tick === 35) world.get(lift, Animator).speed = 0;
        if (time.tick === 50) console.log(animation.playing(lift).time, world.get(lift, Animator).transitions[0].to);";
    assert_eq!(start(top, body).run(51).console(), ["0.5 Up"]);
}

#[test]
fn a_kept_entity_plays_on_in_the_next_level_and_after_a_restore() {
    let body = "if (time.tick === 0) spawn({ start: 'Up' });
        if (time.tick === 10) world.loadLevel('scenes/cave.level.json', { keep: [lift] });
        if (time.tick === 15) world.shiftOrigin([100, 0, 0]);
        if (time.tick === 30) console.log(animation.bone(lift, 'Cab').position);";
    let mut unbroken = start("", body);
    let snapshot = unbroken.run(20).0.engine_mut().snapshot();
    let mut restored = Play::of(Engine::restore(lift_game("", body), &snapshot).unwrap());
    assert_eq!(restored.run(11).console(), [r#"{"x":-100,"y":0.5,"z":0}"#]);
    assert_eq!(restored.hash(), unbroken.run(11).hash());
}

#[test]
fn a_rewind_holds_the_pose_until_it_is_over() {
    let body = "if (time.tick === 0) spawn({ start: 'Up' }, { Rewindable: {} });
        if (time.tick === 30) time.rewind(0.25);
        if (time.tick === 40) console.log(time.isRewinding(lift), animation.playing(lift).time);";
    assert_eq!(start("", body).run(41).console(), ["true 0.5"]);
}

#[test]
fn a_call_of_the_wrong_shape_is_refused() {
    for (call, code, words) in [
        ("animation.play(undefined, 'Up')", "T0311", "an entity"),
        ("animation.play(lift, 'Up', { lop: false })", "T0311", "fade, layer"),
        ("animation.setWeight(lift, 'Arms', 2)", "T0203", "from 0 to 1"),
    ] {
        assert_one(&start("", call).run(1).problems(), code, 1, words);
    }
}
