//! Modules, and what the compiler refuses.

use trefoil_engine::{Engine, Scripts};

use crate::play::{Play, assert_one, compile, compile_files, game, system};

#[track_caller]
fn refused(text: &str, code: &str, line: u32, words: &str) {
    assert_one(&compile(text).map(|scripts| scripts.code).unwrap_err(), code, line, words);
}

#[test]
fn modules_import_each_other_even_in_a_cycle() {
    let main = "import { defineSystem } from 'trefoil';
        import three, { one as uno, type Size } from './lib/números.js';
        import * as lib from './lib';
        export const base: Size = 10;
        defineSystem({ id: 'sum', run() { console.log(uno, lib.two(), three(), lib.all.one); } });";
    let numbers = "import { base } from '../main';
        export type Size = number;
        export const { one } = { one: 1 };
        function two() { return base + 2; }
        export { two };
        export default () => 3;";
    let files = [
        ("scripts/main.ts", main),
        ("scripts/lib/números.ts", numbers),
        ("scripts/lib/index.ts", "export * from './números'; export * as all from './números.ts';"),
        ("scripts/view/hud.ts", "document.title = 'only in a browser';"),
    ];
    let engine = Engine::new(game(compile_files(&files).unwrap()), 0).unwrap();
    assert_eq!(Play::of(engine).run(1).console(), ["1 12 3 1"]);
}

#[test]
fn a_project_with_no_scripts_needs_no_sdk() {
    assert_eq!(trefoil_script::compile("", &[]), Ok(Scripts::default()));
    let problems = trefoil_script::compile("", &[("scripts/a.ts".into(), String::new())]);
    assert!(problems.unwrap_err()[0].remedy.contains("cargo xtask bundle"));
}

#[test]
fn a_byte_order_mark_and_crlf_change_nothing() {
    let text =
        "import { defineSystem } from 'trefoil';\n\ndefineSystem({ id: `a\nb`,\nrun() {} });\n";
    let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let plain = compile_files(&[("scripts/main.ts", text)]).unwrap();
    assert_eq!(compile_files(&[("scripts/main.ts", &windows)]).unwrap(), plain);
}

#[test]
fn bad_syntax_and_bad_imports_have_a_line() {
    refused("\nconst a = ;", "T0301", 2, "Unexpected");
    refused("\nconst a = 1;\nconst a = 2;", "T0301", 3, "already");
    refused("\n<<<<<<< HEAD\n=======\n>>>>>>> other\n", "T0301", 2, "conflict");
    refused("\nimport * as three from 'three'; three.a();", "T0305", 2, "`Vector3`");
    refused("\nimport pad from 'left-pad'; pad();", "T0305", 2, "package");
    refused("\nconst aim = () => engine.raycast({});", "T0302", 2, "parameter of a system");
    refused("\nimport './Main';", "T0305", 2, "scripts/main.ts");
    refused(
        "\nimport { Transfrom } from 'trefoil'; console.log(Transfrom);",
        "T0305",
        2,
        "\"Transform\"",
    );
    refused(&format!("\nconst a = {};", "(".repeat(100_000)), "T0306", 2, "nested");
    refused(&" ".repeat(2 << 20), "T0306", 1, "larger");
}

#[test]
fn scripts_see_only_the_engine() {
    refused("\nconst now = () => Date.now();", "T0302", 2, "time.elapsed");
    refused("\ndeclare const window: { a: 1 };\nconst a = () => window.a;", "T0302", 3, "`window`");
    refused("\nconst a = () => eval('1');", "T0302", 2, "`eval`");
    refused("\nconst a = () => 'a'.localeCompare('b');", "T0302", 2, "language");
    refused("\nasync function wait() {}", "T0303", 2, "timers.start");
    refused("\nconst a = () => import('./main');", "T0303", 2, "import()");
    compile("interface A extends Date {} type B = Promise<typeof fetch>;").unwrap();
}

#[test]
fn habits_of_the_web_each_get_their_line_and_the_way_to_do_it_here() {
    let text = "
        let score = 0;
        async function load() {}
        const now = () => Date.now();
        const show = () => { document.title = `${score++}`; };";
    let expected = [
        ("T0304", 2, "defineResource(\"State\", { score: f32() })"),
        ("T0303", 3, "timers.start"),
        ("T0302", 4, "time.elapsed"),
        ("T0302", 5, "in a view script, under scripts/view/, and pass the result in with `send("),
    ];
    let problems = compile(text).unwrap_err();
    assert_eq!(problems.len(), expected.len(), "{problems:#?}");
    for (problem, (code, line, words)) in problems.chunks(1).zip(expected) {
        assert_one(problem, code, line, words);
    }
}

#[test]
fn scratch_may_be_written_but_not_accumulated_into() {
    let compile_with = |body| {
        let top = "import { Vector3 } from 'trefoil';\nconst v = new Vector3();";
        compile(&format!("{top}\nexport const work = (other) => {{ {body} }};"))
    };
    for body in ["v.add(other); other.copy(v);", "v.x += 1;", "v.x = v.x + 1;", "v.y++;"] {
        assert_one(&compile_with(body).unwrap_err(), "T0304", 2, "line 3 builds on its value");
    }
    for body in [
        "v.x = 1; v.x += 2;",
        "v.copy(other).add(other); v.multiplyScalar(2);",
        "v.subVectors(other, other); v.add(other);",
        "other.getPoint(0, v); v.add(other);",
        "const setUp = (it) => it.set(1, 2, 3); setUp(v); v.add(other);",
        "other.add(v); v.clone().add(other);",
    ] {
        compile_with(body).unwrap();
    }
}

#[test]
fn mutable_module_state_is_refused_with_the_resource_to_use() {
    let cases = [
        ("let count = 0;", "count++;"),
        ("const count = { n: 0 };", "count.n += 1;"),
        ("const count = [];", "count.push(1);"),
        ("const count = new Set();", "count.add(1);"),
        ("class count { static n = 0; }", "count.n++;"),
        ("let count = 0; class Node { id = count++; }", "new Node();"),
        ("const next = (() => { let count = 0; return () => count++; })();", "next();"),
        (
            "function make() { let count = 0; return { up() { count++; } }; } const c = make();",
            "c.up();",
        ),
    ];
    let remedy = "defineResource(\"State\", { count: ";
    for (top, body) in cases {
        refused(&format!("\n{top}\n{}", system("s", body)), "T0304", 2, remedy);
    }
    refused(
        &format!("\nfunction add() {{ let count = 0;\n{} }} add();", system("s", "count++;")),
        "T0304",
        2,
        remedy,
    );
    refused("\nconst scratch = new Float32Array(3);", "T0304", 2, "cannot be frozen");
    refused("\nconst table = Object.freeze(new Map());", "T0304", 2, "Remove the `Object.freeze`");
    refused("\ndefineSystem({ id: 's', at: new Int8Array(1), run() {} });", "T0304", 2, "`this`");
    refused("\nconst luck = Math.random();", "T0304", 2, "in a system");
}

#[test]
fn a_closure_with_state_is_refused_when_another_module_keeps_it() {
    let compile_with = |user| {
        compile_files(&[
            ("scripts/main.ts", "\nexport function counter() { let n = 0; return () => ++n; }"),
            ("scripts/all.ts", "export * from './main'; export { counter as make } from './main';"),
            ("scripts/user.ts", user),
        ])
    };
    for user in [
        "import { counter } from './main'; const next = counter();",
        "import { make as other } from './all'; const next = other();",
        "import * as all from './all'; const next = all.counter();",
    ] {
        assert_one(&compile_with(user).unwrap_err(), "T0304", 2, "`n` is module state");
    }
    compile_with("import { counter } from './main'; const first = () => counter()();").unwrap();
}

#[test]
fn tables_that_are_built_while_loading_are_not_state() {
    let top = "const squares: number[] = []; for (let i = 0; i < 4; i++) squares.push(i * i);
        let speed = 2; const Vec = { add: (a: number, b: number) => a + b };";
    let body = "let sum = 0; squares.forEach((square) => { sum = Vec.add(sum, square); }); console.log(sum * speed);";
    assert_eq!(crate::play::printed(top, body, 1), ["28"]);
}

#[test]
fn bad_declarations_have_a_line() {
    let fine = "defineComponent('Fine', {});";
    refused(&format!("{fine}\ndefineComponent('Transform', {{}});"), "T0207", 2, "already");
    refused(&format!("{fine}\n{fine}\ndefineEvent('Other');"), "T0207", 2, "twice");
    refused(
        "\ndefineComponent('A', { a: f32({ default: -1, min: 0 }) });",
        "T0207",
        2,
        "at least 0",
    );
    refused("\ndefineComponent('A', { a: 1 });", "T0311", 2, "f32()");
    refused("\ndefineComponent('A', { a: f32({ minimum: 0 }) });", "T0307", 2, "minimum");
    refused("\ndefineSystem({ id: 's', stage: 'early', run() {} });", "T0311", 2, "input, fixed");
    refused(&format!("{}\n{}", system("s", ""), system("s", "")), "T0307", 2, "Two systems");
    refused("\nthrow new Error('early');", "T0310", 2, "early");
    refused("\nfor (;;);", "T0312", 2, "10000000");
}
