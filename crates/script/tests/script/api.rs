//! What a system can do.

use serde_json::json;
use trefoil_core::InputMap;
use trefoil_engine::Engine;

use crate::play::{Play, assert_one, compile, compile_files, game, printed, system};

pub const BOB: &str = r#"import { defineComponent, defineSystem, f32, Transform } from "trefoil";

export const Bob = defineComponent("Bob", { height: f32({ default: 0.5, min: 0, unit: "m" }) });

defineSystem({
  id: "props.bob",
  stage: "fixed",
  run({ query, time }) {
    for (const [transform, bob] of query(Transform, Bob)) {
      transform.position.y = bob.height * Math.sin(time.elapsed);
    }
  },
});
"#;

#[test]
fn a_component_from_a_script_moves_an_entity_of_the_level() {
    let mut game = game(compile_files(&[("scripts/bob.ts", BOB)]).unwrap());
    game.entities[1].components.insert("Bob".into(), json!({ "height": 2 }));
    let mut play = Play::of(Engine::new(game, 0).unwrap());
    assert!(play.run(61).console().is_empty());
    assert_eq!(play.component("a", "Transform")["position"], json!([1, 1.6829419, 3]));
}

#[test]
fn every_kind_of_field_reads_back_what_was_written() {
    let top = "const All = defineResource('All', { f: f32({ default: 1.5 }), i: i32(), b: bool(),
        v2: vec2(), v3: vec3(), q: quat(), c: color(), k: choice(['x', 'y']), t: text({ default: 'hi' }),
        a: asset(), e: entity(), l: list(vec2()), words: list(list(text())) });";
    let body = "const all = world.resource(All);
        console.log(all);
        all.f *= 2; all.i = -7; all.b = true; all.v2 = [1, 2]; all.v3 = { x: 3, y: 4, z: 5 };
        all.q.set(0, 1, 0, 0); all.c = '#F80'; all.k = 'y'; all.t += ' é'; all.a = 'assets/a.glb';
        all.e = world.find('a'); all.l = [...all.l, all.v2]; all.words = [['p'], []];";
    assert_eq!(
        printed(top, body, 2),
        [
            r##"{"f":1.5,"i":0,"b":false,"v2":{"x":0,"y":0},"v3":{"x":0,"y":0,"z":0},"q":{"x":0,"y":0,"z":0,"w":1},"c":"#000000","k":"x","t":"hi","a":"","e":null,"l":[],"words":[]}"##,
            r##"{"f":3,"i":-7,"b":true,"v2":{"x":1,"y":2},"v3":{"x":3,"y":4,"z":5},"q":{"x":0,"y":1,"z":0,"w":0},"c":"#ff8800","k":"y","t":"hi é","a":"assets/a.glb","e":2,"l":[{"x":1,"y":2}],"words":[["p"],[]]}"##,
        ]
    );
}

#[test]
fn every_setter_marks_its_row_for_the_hash() {
    let top = "const R = defineResource('R', { f: f32(), i: i32(), v: vec3(), t: text(), l: list(i32()) });";
    let hash_after = |write: &str| {
        let body = format!("const r = world.resource(R); if (time.tick === 1) {{ {write} }}");
        let mut play = Play::new(&format!("{top} {}", system("write", &body)));
        play.run(1).hash();
        play.run(1).hash()
    };
    let untouched = hash_after("");
    for write in ["r.f = 1", "r.i = 1", "r.v.z = 1", "r.v.set(1, 2, 3)", "r.t = 'a'", "r.l = [1]"] {
        assert_ne!(hash_after(write), untouched, "{write}");
    }
}

#[test]
fn queries_nest_and_spread() {
    let body = "for (const [outer, , id] of query(Transform, Health)) {
            let count = 0;
            for (const [{ position }] of query(Transform)) count += position.y <= outer.position.y ? 1 : 0;
            console.log(world.name(id), count, outer.position.x);
        }
        console.log([...query(Transform)].map(([t]) => t.position.y).sort((a, b) => a - b));";
    assert_eq!(printed("", body, 1), ["First 3 1", "[-0.5,0,2]"]);
}

#[test]
fn a_query_nests_in_itself_and_starts_afresh_after_a_break() {
    let body = "let pairs = '';
        for (const [, a] of query(Transform)) {
            for (const [, b] of query(Transform)) pairs += a === b ? '=' : '.';
            if (pairs.length > 3) break;
        }
        console.log(pairs);";
    assert_eq!(printed("", body, 2), ["=...=.", "=...=."]);
}

#[test]
fn entities_are_found_by_id_or_name() {
    let body = "const a = world.find('a');
        console.log(a === world.find('First'), world.find('nobody'), world.parent(world.find('b')) === a);
        console.log(world.has(a, Health), world.has(null, Health), world.get(world.find('b'), Health));";
    assert_eq!(printed("", body, 1), ["true null true", "true false undefined"]);
}

#[test]
fn a_pose_is_in_world_space() {
    let body = "const [a, b] = [world.find('a'), world.find('b')];
        world.get(a, Transform).rotation.setYaw(Math.PI / 2);
        world.get(a, Transform).scale.set(2, 2, 2);
        world.get(b, Transform).position.z = -1;
        const { position, rotation, scale, forward } = world.pose(b);
        for (const part of [position, rotation, scale, forward]) {
            console.log([...'xyzw'].filter((axis) => axis in part).map((axis) => Math.round(part[axis] * 100)));
        }
        console.log(world.pose(null), world.pose(12345));";
    let expected =
        ["[-100,200,300]", "[0,71,0,71]", "[200,200,200]", "[-100,0,0]", "undefined undefined"];
    assert_eq!(printed("", body, 1), expected);
}

#[test]
fn changes_to_null_do_nothing() {
    let after = |body| {
        let mut play = Play::new(&system("changes", body));
        assert!(play.run(2).console().is_empty());
        (play.0.engine().entities().len(), play.component("a", "Health"))
    };
    let changes = "world.destroy(null); world.add(null, Health); world.remove(null, Health);";
    assert_eq!(after(changes), after(""));
}

#[test]
fn get_follows_an_entity_whose_row_has_moved_or_gone() {
    let top = "const N = defineComponent('N', { n: i32() });";
    let body = "if (time.tick === 0) for (const n of [0, 1, 2]) world.spawn({ N: { n } }, { name: `n${n}` });
        const ids = ['n0', 'n1', 'n2'].map((name) => world.find(name));
        console.log(ids.map((id) => world.get(id, N)?.n ?? '-').join(''));
        if (time.tick === 1) world.destroy(ids[0]);
        if (time.tick === 2) world.remove(ids[1], N);
        if (time.tick === 3) world.add(ids[2], N, { n: 7 });";
    assert_eq!(printed(top, body, 5), ["---", "012", "-12", "--2", "--7"]);
}

#[test]
fn structural_changes_wait_until_the_system_returns() {
    let top = "const Tag = defineComponent('Tag');";
    let body = "const a = world.find('a');
        if (time.tick === 0) {
            const id = world.spawn({ Transform: world.get(a, Transform) }, { name: 'New' });
            world.add(id, Tag); world.add(id, Health, { current: 1 }); world.remove(id, Health);
            world.spawn({}, { name: 'Child', parent: id });
            world.destroy(a);
            console.log(world.exists(id), world.exists(a));
        }
        for (const [t, , id] of query(Transform, Tag)) {
            console.log(t.position.z, world.has(id, Health), world.parent(world.find('Child')) === id);
            console.log(a, world.find('b'));
        }";
    assert_eq!(printed(top, body, 2), ["false true", "3 false true", "null null"]);
}

#[test]
fn columns_follow_storage_as_it_grows() {
    let top = "const Age = defineComponent('Age', { ticks: i32() });";
    let body = "let sum = 0;
        for (const [age] of query(Age)) sum += age.ticks++;
        for (let i = 0; i < 100; i++) world.spawn({ Age: {} });
        if (time.tick === 19) console.log(sum);";
    assert_eq!(printed(top, body, 20), [(100 * (0..19).sum::<i32>()).to_string()]);
}

#[test]
fn a_prefab_spawns_with_overrides_on_its_root() {
    let body = "if (time.tick === 0) world.spawnPrefab('prefabs/lamp.prefab.json', { Transform: { position: [5, 0, 0] } });
        else {
            const { position, scale } = world.get(world.parent(world.find('Bulb')), Transform);
            console.log(position.x, scale.x);
        }";
    assert_eq!(printed("", body, 2), ["5 2"]);
}

#[test]
fn events_pass_between_scripts_and_the_engine() {
    let top = "const Ping = defineEvent('Ping', { at: vec2() });";
    let body = "if (time.tick === 0) {
            events.emit(Ping, { at: [1, 2] });
            events.emit(Damage, { target: world.find('a'), amount: 5 });
        }
        for (const ping of events.read(Ping)) console.log(time.tick, ping);
        for (const death of events.read(Died)) console.log(world.name(death.entity));";
    assert_eq!(printed(top, body, 4), [r#"1 {"at":{"x":1,"y":2}}"#, "First"]);
}

#[test]
fn timers_fire_on_their_tick() {
    let top = "const Ring = defineEvent('Ring', { n: i32() });";
    let body = "if (time.tick === 0) {
            timers.start('once', 0.05); timers.start('again', 0.1, { repeat: true }); timers.start('never', 0.05);
            timers.cancel('never'); timers.after(0.15, Ring, { n: 1 }); timers.cancel(timers.after(0.15, Ring));
        }
        for (const name of ['once', 'again', 'never']) if (timers.fired(name)) console.log(time.tick, name);
        for (const { n } of events.read(Ring)) console.log(time.tick, n, timers.remaining('again'), timers.remaining('once'));";
    assert_eq!(printed(top, body, 13), ["3 once", "6 again", "9 1 0.05 null", "12 again"]);
}

#[test]
fn input_actions_reach_scripts() {
    let body = "console.log(input.pressed('jump'), input.held('jump'), input.released('jump'), input.axis('move').y);";
    let mut play = Play::new(&system("input", body));
    let inputs = json!([
        { "tick": 0, "action": "jump", "value": true },
        { "tick": 1, "action": "move", "value": [0, 1] },
        { "tick": 2, "action": "jump", "value": false },
    ]);
    play.0.engine_mut().play_inputs(&inputs).unwrap();
    let expected = ["true true false 0", "false true false 1", "false false true 1"];
    assert_eq!(play.run(3).console(), expected);
}

#[test]
fn scripts_stack_input_contexts() {
    let body = "if (time.tick < 2) input.pushContext('menu');
        else if (time.tick < 4) input.popContext();
        else input.pushContext('mneu');";
    let mut game = game(compile(&system("menus", body)).unwrap());
    let menu = json!({ "menu": { "blocks": true, "actions": { "choose": ["Enter"] } } });
    game.input = InputMap::from_json(&menu).unwrap();
    let mut play = Play::of(Engine::new(game, 0).unwrap());
    for depth in [1, 2, 1, 0] {
        let contexts = play.run(1).0.engine().world().input.contexts();
        assert_eq!(contexts.iter().filter(|name| *name == "menu").count(), depth);
    }
    assert_one(&play.run(1).problems(), "T0213", 3, "\"menu\"");
}

#[test]
fn engine_calls_take_and_give_records() {
    let body =
        "const hit = engine.raycast({ origin: { x: 9, y: 4, z: 0 }, direction: [0, -1, 0] });
        if (time.tick === 1) console.log(world.name(hit.entity), hit.distance, hit.normal.y);";
    assert_eq!(printed("", body, 2), ["Floor 4 1"]);
}

#[test]
fn systems_run_by_stage_and_then_by_declaration() {
    let text = "for (const [id, stage] of [['c', 'late'], ['a', 'input'], ['b2', 'fixed'], ['b1', 'fixed']])
        defineSystem({ id, stage, run() { console.log(id); } });";
    assert_eq!(Play::new(text).run(1).console(), ["a", "b2", "b1", "c"]);
}
