//! Three.js's maths in scripts, with noise, easing and random streams.

use trefoil_engine::Engine;

use crate::play::{Play, assert_one, compile, compile_files, game, system};

const IMPORTS: &str = "import * as all from 'trefoil'; import { CatmullRomCurve3, Color, \
    createNoise, ease, Euler, MathUtils, Matrix4, noise, Quaternion, seededRandom, Vector3 } \
    from 'trefoil';";

/// `top` on line 1, and on line 2 a system in which `t` is a Transform at (1, 2, 3).
fn script(top: &str, body: &str) -> String {
    let body = format!("const t = world.get(world.find('a'), Transform); {body}");
    format!("{IMPORTS} {}\n{}", top.replace('\n', " "), system("test", &body))
}

fn play(top: &str, body: &str) -> Play {
    Play::new(&script(top, body))
}

fn prints(top: &str, body: &str, ticks: u32) -> Vec<String> {
    play(top, body).run(ticks).console()
}

#[track_caller]
fn fails(top: &str, body: &str, code: &str, words: &str) {
    assert_one(&play(top, body).run(1).problems(), code, 2, words);
}

#[test]
fn every_method_of_a_field_gives_what_it_gives_on_a_copy() {
    let top = "const Flat = defineResource('Flat', { at: vec2() });
        const { Vector2, Matrix3 } = all;
        const v = () => new Vector3(0.5, -2, 4), q = () => new Quaternion().setAxisAngle(1, 2, 3, 1);
        const m = () => new Matrix4().compose(v(), q(), new Vector3(1, 2, 3));
        const ARGUMENTS = () => [[], [0.25], [1, 2], [1, 2, 3], [1, 2, 3, 4], [v()], [v(), 0.25],
            [v(), v().addScalar(1)], [v(), v().negate(), 0.25], [q()], [q(), 0.25], [m()], [m(), 1],
            [new Matrix3().makeRotation(1)], [new Euler(1, 2, 3)], [[4, 3, 2, 1]]];";
    let body = "let compared = 0;
        for (const field of [world.resource(Flat).at, t.position, t.rotation]) {
            const start = field.isQuaternion ? q().invert() : new Vector3(1.5, 2.25, -3);
            for (const name of Object.getOwnPropertyNames(field.clone().constructor.prototype)) {
                if (/^(_|constructor|random|toJSON)/.test(name) || typeof field[name] !== 'function') continue;
                for (const [index, given] of ARGUMENTS().entries()) {
                    const copy = field.copy(start).clone();
                    let expected;
                    try { expected = copy[name](...given); } catch { continue; }
                    if (![...copy].every(Number.isFinite) || (name === 'set' && given.length < [...copy].length)) continue;
                    const got = field[name](...ARGUMENTS()[index]);
                    const isSame = expected === copy ? got === field : JSON.stringify(got) === JSON.stringify(expected);
                    if (!isSame || [...copy].some((n, at) => Math.fround(n) !== [...field][at])) console.log(name, given);
                    compared++;
                }
            }
        }
        console.log(compared > 1000);";
    assert_eq!(prints(top, body, 1), ["true"]);
}

#[test]
fn fields_are_arguments_and_targets_of_the_library() {
    let body = "t.rotation.lookAt(t.position, { x: 9, y: 2, z: 3 }).lookAlong(new Vector3());
        console.log(new Vector3(0, 0, -1).applyQuaternion(t.rotation).round().x);
        const matrix = new Matrix4().compose(t.position, t.rotation, t.scale);
        const kept = t.position.clone();
        matrix.setPosition(t.scale).decompose(t.position, t.rotation, new Vector3());
        console.log(kept, t.position, t.position.projectOnVector(t.scale.copy([2, 0, 0])).toArray());
        console.log(t.position instanceof Vector3, t.rotation instanceof Vector3, 'cross' in t.scale);
        world.spawn({ Transform: { position: kept, rotation: new Quaternion() }, Shape: { color: new Color('teal') } });";
    let moved = r#"{"x":1,"y":2,"z":3} {"x":1,"y":0,"z":0} [1,0,0]"#;
    assert_eq!(prints("", body, 1), ["1", moved, "true false true"]);
}

#[test]
fn only_the_outcome_of_a_method_is_checked_and_a_refusal_changes_nothing() {
    let top = "const R = defineResource('R', { v: vec3({ default: [3, 4, 3], min: 2, max: 9 }) });";
    // `setLength` passes through length 1.
    let body = "const { v } = world.resource(R);
        v.set(2, 2, 2).setLength(Math.sqrt(48));
        for (const refused of [() => v.add({ x: 1, y: 1, z: 6 }), () => v.divide({ x: 1, y: 2, z: NaN })]) {
            try { refused(); } catch (error) { console.log(error.code, v.toArray()); }
        }";
    assert_eq!(prints(top, body, 1), ["T0311 [4,4,4]"; 2]);
    fails("", "t.rotation.fromArray([0, 0, 0, 0]);", "T0311", "a rotation");
    fails("", "t.position.lookAt(t.scale);", "T0318", "`Transform.position` has no `lookAt`");
    fails("", "t.position.w = 1;", "T0318", "Vector3");
    fails("", "new Color('blurple');", "T0311", "Unknown color blurple");
}

#[test]
fn module_level_maths_objects_start_every_run_as_they_were_loaded() {
    let top =
        "const tmp = new Vector3(1, 0, 0), kit = { m: new Matrix4(), qs: [new Quaternion()] };
        const table = Array.from({ length: 17 }, () => new Vector3());";
    let body = "console.log(tmp.addScalar(1).x, kit.m.scale(tmp).elements[0], kit.qs[0].w);
        kit.qs[0].setYaw(1);
        try { table[0].setX(1); } catch { console.log('frozen'); }";
    assert_eq!(prints(top, body, 2), ["2 2 1", "frozen", "2 2 1", "frozen"]);
}

#[test]
fn nothing_else_of_the_library_carries_state_between_runs() {
    let body = "if (time.tick === 0) MathUtils.seededRandom(1); MathUtils.seededRandom();";
    let mut game = play("", body);
    assert_eq!(game.run(1).problems(), []);
    assert_one(&game.run(1).problems(), "T0304", 2, "random.stream");
    fails("const dice = seededRandom(1);", "dice.next();", "T0304", "module state");
    fails("const { int } = seededRandom(1);", "int(1, 6);", "T0304", "module state");
    fails("", "Object.assign(Vector3.prototype, { kept: 1 });", "T0310", "TypeError");
}

#[test]
fn a_restored_game_follows_its_curves_and_streams_alike() {
    let top = "const point = (n) => new Vector3(n, n * n % 7, -n), tmp = new Vector3();
        const short = new CatmullRomCurve3([0, 1, 2].map(point));
        const many = Array.from({ length: 17 }, (_, n) => new CatmullRomCurve3([0, 1, n + 2].map(point)));";
    let body = "const u = random.stream('path').next();
        t.position.copy(short.getPointAt(u)).add(many[time.tick].getPointAt(u)).add(tmp.random());
        short.points[1].addScalar(u);
        short.getLengths(7);
        short.updateArcLengths();";
    let mut first = play(top, body);
    let snapshot = first.run(5).0.engine_mut().snapshot();
    let scripts = compile(&script(top, body)).unwrap();
    let mut second = Play::of(Engine::restore(game(scripts), &snapshot).unwrap());
    assert_eq!(first.run(5).hash(), second.run(5).hash());
    assert_eq!((first.problems(), second.problems()), (vec![], vec![]));
}

#[test]
fn a_stream_is_undisturbed_and_its_own_seed_replaces_the_games() {
    let drawn = |seed, body: &str| {
        let scripts = compile(&system("test", body)).unwrap();
        Play::of(Engine::new(game(scripts), seed).unwrap()).run(3).console()
    };
    let loot = "console.log(random.stream('loot').next());";
    assert_eq!(
        drawn(1, loot),
        drawn(1, &format!("Math.random(); random.stream('b').next(); {loot}"))
    );
    assert_ne!(drawn(1, loot), drawn(2, loot));
    let seeded = format!("if (time.tick === 0) random.stream('loot').seed(5); {loot}");
    assert_eq!(drawn(1, &seeded), drawn(2, &seeded));
    assert_ne!(drawn(1, &seeded), drawn(1, &seeded.replace('5', "5.5")));

    fails("", "for (let n = 0; ; n++) random.stream('row' + n).next();", "T0311", "1024");
    fails("", "random.stream('a').seed(NaN);", "T0311", "A seed");
    fails("", "random.pick([]);", "T0311", "at least one");
    fails("", "random.weighted({ a: 0 });", "T0311", "weights");
}

#[test]
fn draws_have_their_distributions() {
    let body = "const share = (test) => {
            let hits = 0;
            for (let n = 0; n < 3000; n++) hits += +test(n);
            return (hits / 3000).toFixed(1);
        };
        const dice = seededRandom('test');
        console.log(share(() => dice.chance(0.3)), share((row) => seededRandom(7, row).next() < 0.3));
        console.log(share(() => dice.weighted({ a: 1, never: 0, b: 4 }) === 'b'), share(() => dice.weighted([1, 4]) === 0));
        console.log(share(() => dice.shuffle('abcde')[0] === 'a'), share(() => dice.pick([1, 2]) === 2));
        console.log(share(() => dice.direction().y > 0.6), share(() => dice.inSphere(2).length() < 1.6));";
    assert_eq!(prints("", body, 1), ["0.3 0.3", "0.8 0.2", "0.2 0.5", "0.2 0.5"]);
    assert_eq!(prints("", "console.log([random.weighted(new Float32Array([0, 1]))]);", 1), ["[1]"]);
    fails("", "createNoise({ octave: 3 });", "T0311", "no option \"octave\"");
}

#[test]
fn noise_is_smooth_and_centred_and_fills_its_range() {
    let body = "for (const dimensions of [1, 2, 3]) {
            const dice = seededRandom(dimensions);
            let [sum, peak, jump] = [0, 0, 0];
            for (let n = 0; n < 1500; n++) {
                const at = Array.from({ length: dimensions }, () => dice.int(-4000, 4000) / 10 - 0.001);
                const value = noise(...at);
                sum += value;
                peak = Math.max(peak, Math.abs(value));
                for (let step = 0; step < 3; step++) {
                    const [a, b] = [step, step + 1].map((k) => noise(...at.map((x) => x + k * 0.03)));
                    jump = Math.max(jump, Math.abs(a - b));
                }
            }
            console.log(Math.abs(sum) < 50, peak > 0.7 && peak <= 1, jump < 0.2);
        }
        console.log(noise(3, 4) !== 0, noise(3, 4) !== createNoise({ seed: 1 })(3, 4));";
    assert_eq!(
        prints("", body, 1),
        ["true true true", "true true true", "true true true", "true true"]
    );
    fails("", "createNoise({ octaves: 1e9 });", "T0311", "from 1 to 16");
}

#[test]
fn a_curve_meets_its_keys_smoothly_and_overshoots_none() {
    let top = "const { curve, sampleCurve } = all;
        const keys = [[0, 1], [1, 9], [1.5, 10], [4, 2], [5, 2]].map(([at, value]) => ({ at, value }));
        const Ride = defineResource('Ride', { lift: curve({ domain: [0, 5], min: 1, default: keys }) });";
    let body = "const { lift } = world.resource(Ride);
        console.log([-1, 0, 1, 1.5, 4, 4.5, 99].map((at) => sampleCurve(lift, at)).join());
        const values = Array.from({ length: 501 }, (_, n) => sampleCurve(lift, n / 100));
        const steps = values.slice(1).map((value, n) => value - values[n]);
        console.log(steps.every((step, n) => (n < 150 ? step > 0 : step <= 0)));
        console.log(steps.every((step, n) => Math.abs(step - (steps[n - 1] ?? step)) < 0.005));
        console.log(sampleCurve([...lift].reverse(), 0.7) === values[70], sampleCurve([], 3));";
    assert_eq!(prints(top, body, 1), ["1,1,9,10,2,2,2", "true", "true", "true 0"]);
    fails(top, "world.resource(Ride).lift = [{ at: 6, value: 1 }];", "T0203", "at");
    fails(top, "sampleCurve([[0, 1]], 0);", "T0311", "The curve cannot be");
    fails(top, "sampleCurve(keys, NaN);", "T0311", "cannot be NaN");
    fails(top, "curve({ domain: [1, 1] });", "T0311", "The domain of a curve");
}

#[test]
fn every_easing_runs_from_0_to_1_without_a_jump() {
    let body = "for (const [name, curve] of Object.entries(ease)) {
            const values = Array.from({ length: 403 }, (_, n) => curve((n - 1) / 400));
            const isSmooth = values.every((value, n) => Math.abs(value - (values[n - 1] ?? 0)) < 0.08);
            if (!isSmooth || values[1] !== 0 || values[401] !== 1) console.log(name);
        }
        console.log(Object.keys(ease).length, ease.inCubic(0.5), ease.outBack(0.7) > 1, ease.inOutQuad(0.75));";
    assert_eq!(prints("", body, 1), ["31 0.125 true 0.875"]);
}

/// Recorded games depend on these bits. If a new Three.js changes them, say so in the release.
#[test]
fn the_bits_are_those_of_earlier_releases() {
    let text = include_str!("../../../../tests/examples/maths.js");
    let scripts = compile_files(&[("scripts/main.ts", text)]).unwrap();
    let mut play = Play::of(Engine::new(game(scripts), 0).unwrap());
    assert_eq!(play.run(1).console(), ["true -211281326"]);
}
