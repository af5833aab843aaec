//! The compiler's rewrites keep the meaning of the language.

use trefoil_engine::Engine;
use trefoil_engine::bridge::math;

use crate::play::{Play, assert_one, compile, game, printed, system};

#[test]
fn each_math_function_is_the_one_of_its_name() {
    let names =
        "sin cos tan asin acos atan sinh cosh tanh asinh atanh exp expm1 log log1p log2 log10 cbrt";
    let body = format!(
        "for (const name of '{names}'.split(' ')) console.log(Math[name](0.5));
        for (const x of [Math.acosh(2), Math.atan2(1, 2), Math.pow(2, 0.3), Math.hypot(1, 2, 2)]) console.log(x);"
    );
    let x = 0.5f64;
    let expected = [
        [x.sin(), x.cos(), x.tan(), x.asin(), x.acos(), x.atan()].as_slice(),
        &[x.sinh(), x.cosh(), x.tanh(), x.asinh(), x.atanh(), x.exp(), x.exp_m1()],
        &[x.ln(), x.ln_1p(), x.log2(), x.log10(), x.cbrt()],
        &[2f64.acosh(), 1f64.atan2(2.0), 2f64.powf(0.3), 3.0],
    ]
    .concat();
    let lines = printed("", &body, 1);
    assert_eq!(lines.len(), expected.len());
    for (line, expected) in lines.iter().zip(expected) {
        assert!(
            (line.parse::<f64>().unwrap() - expected).abs() < 1e-14,
            "{line} is not {expected}"
        );
    }
}

#[test]
fn sine_and_cosine_are_within_a_few_units_of_the_last_place() {
    let scattered = (1..100_000).map(|n| f64::from(n) * 0.7390851332 / f64::from(1 << (n % 24)));
    let quarter_turns = (1..70_000).map(|n| f64::from(n) * std::f64::consts::FRAC_PI_2);
    for x in scattered.chain(quarter_turns).chain([1e-300, 1e300]).flat_map(|x| [x, -x]) {
        for (name, expected) in [(0, x.sin()), (1, x.cos())] {
            let found = math(name, x, 0.0);
            assert!(found.to_bits().abs_diff(expected.to_bits()) <= 3, "{name} of {x} is {found}");
            assert!(found.abs() <= 1.0);
        }
    }
    let body =
        "console.log(1 / Math.sin(-0), Math.cos(0), Math.sin(Math.PI / 2), Math.cos(Infinity));";
    assert_eq!(printed("", body, 1), ["-Infinity 1 1 NaN"]);
}

#[test]
fn powers_go_through_the_sdk() {
    let body = "let x = 3, i = 0; const o = { p: 2, q: [2, 5] };
        x **= 2; o.p **= x ** 0.5; o.q[i++] **= (1, 4);
        class Box { #side = 4; area() { return this.#side **= 2; } }
        console.log(x, o, i, 2 ** 3 ** 2, (-2) ** 2, 2n ** 70n, new Box().area());";
    let expected = r#"9 {"p":8,"q":[16,5]} 1 512 4 1180591620717411303424 16"#;
    assert_eq!(printed("", body, 1), [expected]);
    assert!(!compile(&system("powers", body)).unwrap().code.contains("**"));
}

#[test]
fn sorting_is_the_sdks_own_and_stable() {
    let body = "const pairs = [], missing = undefined;
        [3, 1, 2].sort((a, b) => (pairs.push(`${a}${b}`), a - b));
        console.log(pairs, [10, undefined, 9, 1].sort(), [...new Int32Array([10, 9]).sort()]);
        const words = ['bb', 'c', 'aa', 'd'];
        console.log(words.toSorted((a, b) => a.length - b.length), words[0]);
        console.log(missing?.list.sort(), ({ sort: () => 'own' }).sort());";
    let expected = [
        r#"["31","12","32"] [1,10,9,undefined] [9,10]"#,
        r#"["c","d","bb","aa"] bb"#,
        "undefined own",
    ];
    assert_eq!(printed("", body, 1), expected);
}

#[test]
fn digits_in_another_radix_are_the_sdks_own() {
    let body = "console.log((255).toString(16), (-2.5).toString(2), (0.1).toString(10), (2 ** 60).toString(36));";
    assert_eq!(printed("", body, 1), ["ff -10.1 0.1 8rc4kbdvss1s"]);
}

#[test]
fn random_numbers_follow_the_seed() {
    let draw = |seed| {
        let scripts = compile(&system(
            "dice",
            "console.log(Math.random(), random.int(1, 6), random.range(2, 3));",
        ));
        Play::of(Engine::new(game(scripts.unwrap()), seed).unwrap()).run(3).console()
    };
    assert_eq!(draw(1), draw(1));
    assert_ne!(draw(1), draw(2));
}

#[test]
fn typescript_and_control_flow_survive_instrumenting() {
    let top = "enum Mode { Slow, Fast = 4 }
        namespace Units { export const metre = 1; }
        class Base { constructor(protected readonly size: number) {} }
        class Big extends Base { constructor() { super(2); } get double() { return this.size * 2; } }
        function* upTo(end: number) { for (let i = 0; i < end; i++) yield i; }
        const pair = <T,>(x: T) => ({ x });
        const query2 = (n: number): number => n < 2 ? n : query2(n - 1) + query2(n - 2);";
    let body = "let log = '';
        outer: for (const a of upTo(3)) for (const b in [0, 1]) if (a === 1) continue outer; else log += b;
        do log += 'd'; while (false);
        try { throw 'thrown'; } catch (error) { log += error; } finally { log += '!'; }
        { const query = () => [new Set([7, 8])]; for (const [, second] of query()) log += second; }
        console.log(log, Mode.Fast, Units.metre, new Big().double, pair(1), query2(10), `a\nb`.length);";
    assert_eq!(printed(top, body, 1), [r#"0101dthrown!8 4 1 4 {"x":1} 55 3"#]);
}

#[test]
fn a_typed_array_sorts_nan_last() {
    let body =
        "console.log(...new Float64Array([NaN, 2, 0, NaN, -0, -1]).sort().map((x) => 1 / x));";
    assert_eq!(printed("", body, 1), ["-1 -Infinity Infinity 0.5 NaN NaN"]);
}

#[test]
fn generators_still_send_throw_and_return() {
    let top =
        "function* inner() { try { yield yield 1; } catch (error) { yield error; } return 4; }
        function* outer() { try { yield yield* inner(); yield* [5, 6]; } finally { yield 7; } }";
    let body = "const it = outer();
        console.log([it.next(), it.next(2), it.throw(3), it.next(), it.next(), it.return()].map((step) => step.value));";
    assert_eq!(printed(top, body, 1), ["[1,2,3,4,5,7]"]);
}

#[test]
fn a_list_is_decoded_once_for_a_loop_over_it() {
    let top = "const R = defineResource('R', { g: list(i32()), v: list(vec2(), { default: [[1, 2]] }) });";
    let body = "const r = world.resource(R); let sum = 0;
        r.g = Array.from({ length: 4096 }, () => time.tick + 1000);
        for (let i = 0; i < r.g.length; i++) sum += r.g[i];
        r.g = [7];
        console.log(sum, r.g, r.g === r.g, Object.isFrozen(r.v[0]));";
    assert_eq!(printed(top, body, 2), ["4096000 [7] true true", "4100096 [7] true true"]);
}

#[test]
fn the_console_has_tables_and_names_what_it_lacks() {
    let body = "console.assert(true, 'unsaid'); console.table([{ a: 1, long: 'x' }, { a: [22] }]);";
    assert_eq!(printed("", body, 1), ["   a     long\n0  1     x\n1  [22]"]);
    let body = "console.table(new Map([['a', { toJSON: () => '#f00' }]]));
        console.table(world.get(world.find('a'), Transform).position);";
    assert_eq!(printed("", body, 1), ["   value\na  \"#f00\"", "   value\nx  1\ny  2\nz  3"]);
    let problems = Play::new(&system("s", "console.time('t');")).run(1).problems();
    assert_one(&problems, "T0318", 1, "`console` has no `time`. Use one of: log, info");
}
