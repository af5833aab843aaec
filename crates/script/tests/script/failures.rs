//! A system that fails is reported at its TypeScript line, and the game goes on.

use serde_json::json;

use crate::play::{Play, assert_one, compile, refused, system};

/// Runs `body`, which starts on line 3, for three ticks beside a healthy system. Gives how often
/// it was entered.
#[track_caller]
fn fails(body: &str, code: &str, line: u32, words: &str) -> usize {
    let top = "interface Unused {\n} const R = defineResource('R', { f: f32({ min: 0, max: 1 }), i: i32(), \
        l: list(i32()), k: choice(['x']) }); const TABLE = { list: [1], seen: new Set() };";
    let bad = system("bad", &format!("console.log('bad'); const r = world.resource(R);\n{body}"));
    let mut play = Play::new(&format!("{top} {bad}\n{}", system("good", "console.log('good');")));
    assert_one(&play.run(3).problems(), code, line, words);
    let console = play.console();
    assert_eq!(console.iter().filter(|line| *line == "good").count(), 3);
    console.len() - 3
}

#[test]
fn a_system_that_throws_is_reported_once_and_runs_again() {
    assert_eq!(
        fails("\n// A comment.\nthrow new Error(`at ${time.tick}`);", "T0310", 5, "at 0"),
        3
    );
    fails("\nthrow 'just text';", "T0310", 4, "just text");
    fails("throw null;", "T0310", 3, "null");
    fails(
        "const f = () => {\nworld.get(null, Health).current = 1;\n};\nf();",
        "T0310",
        4,
        "TypeError",
    );
}

#[test]
fn setters_refuse_what_a_level_file_could_not_hold() {
    fails("r.f = NaN;", "T0311", 3, "R.f cannot be NaN");
    fails("r.f = 1.5;", "T0311", 3, "at least 0 and at most 1");
    fails("r.f = '1';", "T0311", 3, "cannot be \"1\"");
    fails("r.i = 0.5;", "T0311", 3, "whole");
    fails("r.k = 'y';", "T0311", 3, "one of: x");
    fails("r.l = ['a'];", "T0202", 3, "R.l");
    let transform = "const t = world.get(world.find('a'), Transform);";
    fails(&format!("{transform} t.position.x = 1e39;"), "T0311", 3, "finite");
    fails(&format!("{transform} t.position = [1, 2];"), "T0311", 3, "[x, y, z]");
    fails(&format!("{transform} t.rotation.set(0, 0, 0, 0);"), "T0311", 3, "rotation");
    fails("world.get(world.find('a'), Name).id = 'z';", "T0311", 3, "only by the engine");
}

#[test]
fn a_member_that_does_not_exist_is_named_beside_those_that_do() {
    fails("r.g = 1;", "T0318", 3, "`R` has no `g`. Use one of: f, i, l, k.");
    fails("console.log(r.g);", "T0318", 3, "`R` has no `g`");
    fails("query(Transform).forEach(() => {});", "T0318", 3, "no `forEach`. Write `for (");
    fails("world.remve(null, Health);", "T0318", 3, "`world` has no `remve`. Use one of: find");
    let on_transform = |code| format!("const t = world.get(world.find('a'), Transform); {code}");
    fails(&on_transform("t.lookAt(0, 0, 0);"), "T0318", 3, "position, rotation, scale");
    fails(&on_transform("t.position.plus(t.scale);"), "T0318", 3, "has no `plus`");
    fails(&on_transform("t.rotation.set(0, 1, 0);"), "T0311", 3, "quaternion. For an angle");
    fails(&on_transform("t.rotation.setAxisAngle(0, 0, 0, 1);"), "T0311", 3, "cannot be NaN");
    fails(&on_transform("t.rotation.setYaw();"), "T0311", 3, "cannot be NaN");
}

#[test]
fn bad_arguments_name_the_nearest_right_ones() {
    fails("world.spawn({ Helth: {} });", "T0206", 3, "\"Health\"");
    fails("world.spawn({ Health: { curent: 1 } });", "T0201", 3, "\"current\"");
    fails("world.spawn({ Transform: { position: [NaN, 0, 0] } });", "T0311", 3, "NaN");
    fails("world.spawnPrefab('prefabs/lmap.prefab.json');", "T0311", 3, "lamp.prefab.json");
    fails("input.held('jupm');", "T0213", 3, "\"jump\"");
    fails("world.get('a', Health);", "T0311", 3, "world.find");
    fails("query(R);", "T0311", 3, "a component");
    fails("timers.start('t', -1);", "T0311", 3, "seconds");
}

#[test]
fn a_view_kept_past_its_query_says_so() {
    fails(
        "let last; for (const [t] of query(Transform)) last = t;\nlast.position.x;",
        "T0315",
        4,
        "world.get",
    );
}

#[test]
fn module_state_that_is_changed_through_an_alias_is_frozen() {
    fails("const { list } = TABLE; list[0] = 2;", "T0310", 3, "TypeError");
    fails("const { seen } = TABLE; seen.add(1);", "T0304", 3, "`TABLE`");
}

#[test]
fn an_endless_loop_stops_its_system_and_cannot_be_caught() {
    let body = "try {\nwhile (true) {}\n} catch { console.log('caught'); } finally { return; }";
    assert_eq!(fails(body, "T0312", 4, "more than 10000000 steps"), 1);
}

#[test]
fn endless_recursion_stops_its_system() {
    let body = "const dive = (): number[] => [0].flatMap(dive); dive();";
    assert_eq!(fails(body, "T0313", 3, "more than 200 deep"), 1);
}

#[test]
fn eating_memory_stops_its_system_and_cannot_be_caught() {
    let big = "const all = []; for (;;) try {\nall.push(new Float64Array(1 << 20));\n} catch {}";
    assert_eq!(fails(big, "T0314", 4, "256 MiB"), 1);
    let small =
        "const ballast = new Uint8Array(250 << 20); let next;\nfor (;;) next = { next, ballast };";
    assert_eq!(fails(small, "T0314", 4, "256 MiB"), 1);
}

#[test]
fn what_a_stopped_system_queued_is_called_off() {
    let body =
        "world.destroy(world.find('a')); for (;;) world.spawn({}, { name: 'x'.repeat(50_000) });";
    let mut play = Play::new(&system("flood", body));
    assert_one(&play.run(2).problems(), "T0312", 1, "is stopped");
    assert_eq!(play.0.engine().entities().len(), 3);
}

#[test]
fn a_view_hidden_from_the_checks_expires_when_rows_move() {
    let top = "const box = new (class { #kept; get(make) { return this.#kept ??= make(); } })();";
    let body = "box.get(() => world.get(world.find('a'), Transform)).position.x = 5;
        world.spawn({ Transform: {} });";
    let mut play = Play::new(&format!("{top}\n{}", system("s", body)));
    assert_one(&play.run(3).problems(), "T0315", 2, "world.get");
}

#[test]
fn an_error_of_any_shape_is_reported() {
    let blank = "throw new (class extends Error { message: string; })();";
    assert_eq!(fails(blank, "T0310", 3, "Error"), 3);
    let mute = "throw new (class extends Error { get name() { throw 1; } })();";
    assert_eq!(fails(mute, "T0310", 3, "cannot be shown"), 3);
}

#[test]
fn a_string_that_is_too_long_stops_its_system() {
    assert_eq!(fails("try { 'ab'.repeat(2 ** 30); } catch {}", "T0314", 3, "too long"), 1);
    assert_eq!(fails("let s = 'ab'; try { for (;;) s += s; } catch {}", "T0314", 3, "too long"), 1);
}

#[test]
fn a_system_cannot_keep_state_on_itself() {
    let mut play =
        Play::new("defineSystem({ id: 's', state: { n: 0 }, run() { ++this.state.n; } });");
    assert_one(&play.run(1).problems(), "T0310", 1, "TypeError");
}

#[test]
fn generators_count_as_calls_only_while_they_run() {
    let body = "function* inner() { yield; yield 1; } function* outer() { yield* inner(); }
        for (let i = 0; i < 250; i++) { outer().next(); const [_] = outer(); }
        function* dive() { yield* dive(); } dive().next();";
    assert_eq!(fails(body, "T0313", 5, "more than 200 deep"), 1);
}

#[test]
fn a_full_world_refuses_more() {
    let top =
        "const E = defineEvent('E', {}), R = defineResource('R', { t: text(), l: list(i32()) });";
    let body = "const r = world.resource(R);
        for (const add of [
            () => r.t = 'x', () => r.l = [1], () => events.emit(E), () => timers.after(1, E),
            () => timers.start('t', 1), () => world.spawn({}), () => world.add(null, Health),
        ]) try { add(); } catch (error) { console.log(error.code); }
        r.t = ''; r.l = [];";
    let mut play = Play::new(&format!("{top} {}", system("s", body)));
    let world = play.0.engine_mut().world_mut();
    let schema = world.registry().schemas().iter().position(|it| it.name == "E").unwrap();
    let schema = trefoil_core::SchemaId(schema as u32);
    let row = world.encode(schema, &json!({})).unwrap();
    while world.check_room().is_ok() {
        world.start_timer(1e6, false, schema, &row);
    }
    assert_eq!(play.run(1).console(), ["T0214"; 7]);
}

#[test]
fn long_replies_and_long_queues_cost_steps() {
    let rounds = |setup: &str, call: &str| {
        let top =
            "const E = defineEvent('E', {}), R = defineResource('R', { n: i32(), t: text() });";
        let body = format!("const r = world.resource(R); {setup} for (;;) {{ {call}; r.n++; }}");
        let report = system("report", "console.log(world.resource(R).n);");
        let mut play = Play::new(&format!("{top} {} {report}", system("s", &body)));
        assert_one(&play.run(1).problems(), "T0312", 1, "steps");
        play.console()[0].parse::<u32>().unwrap()
    };
    let flood = "for (let i = 0; i < 1600; i++) events.emit(E);";
    assert!(rounds(flood, "timers.fired('t')") < 100_000);
    assert!(rounds(flood, "events.read(Died)") < 100_000);
    assert!(rounds("r.t = 'x'.repeat(800_000);", "r.t") < 100);
}

#[test]
fn the_habits_of_other_engines_are_told_the_way_here() {
    let tween = |rest| format!("const a = world.find('a'); tweens.to({rest});");
    for (code, words) in [
        (tween("a, Transform, { position: { x: 1 } }, { seconds: 1, ease: (t) => t }"), "a name"),
        (tween("a, Transform, { position: { Y: 1 } }, { seconds: 1 }"), "x, y, z"),
        (tween("a, Transform, { rotation: { y: 3 } }, { seconds: 1 }"), "setFromEuler"),
        (tween("a, Transform, { position: { x: 1 } }, { seconds: 1, repeat: -1 }"), "Infinity"),
        (tween("world.get(a, Transform).position, { x: 1 }"), "an entity and a component"),
        ("world.spawn({}, { parnet: null });".to_owned(), "name, parent"),
        ("world.spawn(Transform);".to_owned(), "{ Transform:"),
        ("world.get(world.find('a'), Transform).rotation.lookAt({ x: 1 });".to_owned(), "eye"),
        ("ghosts.record(null, 'run');".to_owned(), "an entity"),
    ] {
        let text =
            format!("defineSystem({{ id: 's', run({{ world, tweens, ghosts }}) {{ {code} }} }});");
        assert_one(&Play::new(&text).run(1).problems(), "T0311", 1, words);
    }
    let listed = "const R = defineResource('R', { all: list(f32()) });";
    refused(listed, "world.resource(R).all.push(1);", "T0310", "Assign a new list");
    for (top, body, words) in [
        ("", "Hud.text = 'a';", "world.resource(Hud)"),
        ("const R = defineResource('R', { n: f32() });", "R.n++;", "world.resource(R)"),
        ("const cells = new Uint8Array(9);", "cells[0] = 1;", "cells: uint8Array()"),
        ("import { world as w } from 'trefoil'; w;", "", "run({ world })"),
    ] {
        let problems = compile(&format!("{top} {}", system("s", body))).unwrap_err();
        assert_one(&problems, if body.is_empty() { "T0305" } else { "T0304" }, 1, words);
    }
}
