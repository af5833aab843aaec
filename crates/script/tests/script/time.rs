//! Time groups, tweens, rewinding and ghosts, as scripts use them.

use trefoil_engine::Engine;

use crate::play::{Play, assert_one, compile, game};

/// A system of the time group "world", on one line.
fn script(top: &str, body: &str) -> String {
    format!(
        "import {{ RewindFinished, TweenFinished }} from 'trefoil'; {top} \
         defineSystem({{ id: 'test', group: 'world', \
         run({{ query, world, time, events, timers, tweens, ghosts }}) {{ {body} }} }});"
    )
}

fn printed(top: &str, body: &str, ticks: u32) -> Vec<String> {
    Play::new(&script(top, body)).run(ticks).console()
}

#[test]
fn a_system_sees_the_time_of_its_group_or_else_the_clock() {
    let plain = "defineSystem({ id: 'plain', run({ time }) {
        if (time.tick === 5) console.log(time.delta * 60, time.elapsed * 60); } });";
    let body = "if (time.tick === 0) {
            time.setScale('world', 0.25);
            world.add(world.find('a'), { kind: 'component', name: 'TimeGroup' }, { name: 'player' });
        }
        if (time.tick === 5) console.log(time.delta * 60, time.elapsed * 60, time.scale('world'),
            time.deltaOf(world.find('floor')) * 60, time.deltaOf(world.find('b')) * 60);";
    assert_eq!(printed(plain, body, 6), ["1 5", "0.25 2 0.25 0.25 1"]);
}

#[test]
fn timers_of_a_group_wait_out_a_hit_stop() {
    let body = "if (time.tick === 0) {
            timers.start('own', 0.1, { group: 'world' });
            timers.start('clock', 0.1);
            timers.after(0.2, Died, {}, { group: 'world' });
            time.hitStop(0.5);
        }
        if (time.tick === 20) console.log(timers.remaining('own') * 60);
        for (const name of ['own', 'clock']) if (timers.fired(name)) console.log(name, time.tick);
        if (events.read(Died).length) console.log('after', time.tick);";
    assert_eq!(printed("", body, 50), ["clock 6", "5", "own 36", "after 42"]);
}

#[test]
fn a_new_entity_and_a_resource_are_tweened_and_the_end_is_heard() {
    let top = "const Score = defineResource('Score', { shown: i32() });
        const Done = defineEvent('Done', { note: text() });";
    let body = "if (time.tick === 0) {
            const pop = world.spawn({ Transform: { position: [1, 0, 0] } }, { name: 'Pop' });
            const id = tweens.to(pop, Transform, { position: { y: 2 } },
                { seconds: 0.1, delay: 0.1, from: { position: { y: -2 } }, emit: [Done, { note: 'up' }] });
            tweens.to(Score, { shown: 60 }, { seconds: 1, yoyo: true, repeat: Infinity });
            const doomed = tweens.to(pop, Transform, { scale: [2, 2, 2] }, { seconds: 0.1 });
            tweens.cancel(doomed);
            console.log(tweens.isRunning(id), tweens.isRunning(doomed));
        }
        if (time.tick === 1) console.log(world.pose(world.find('Pop')).position);
        for (const { tween } of events.read(TweenFinished)) console.log(time.tick, tween, events.read(Done));
        if (time.tick === 130) console.log(world.resource(Score).shown, world.pose(world.find('Pop')).position.y);";
    let expected = ["true false", r#"{"x":1,"y":-2,"z":0}"#, r#"12 1 [{"note":"up"}]"#, "10 2"];
    assert_eq!(printed(top, body, 131), expected);
}

#[test]
fn a_mistake_has_its_line_and_a_remedy() {
    for (body, code, words) in [
        ("time.setScale('world', -1)", "T0203", "from 0 to 8"),
        ("time.setScale('world', 0.5, { second: 1 })", "T0311", "seconds, fade"),
        (
            "tweens.to(1, Transform, { scale: [2, 2, 2] }, { seconds: 1, ease: 'outBak' })",
            "T0202",
            "outBack",
        ),
        ("tweens.to(1, Transform, { scale: [2, 2, 2] })", "T0311", "seconds"),
        ("tweens.to(1, Transform, { scale: [NaN, 2, 2] }, { seconds: 1 })", "T0311", "finite"),
        ("tweens.to(Hud, { text: 'a' }, { seconds: 1 })", "T0902", "Hud.text"),
        ("timers.start('t', 1, { group: '' })", "T0901", "names"),
        ("ghosts.export('best')", "T0907", "Record"),
        ("ghosts.import('best', 'nonsense')", "T0908", "damaged"),
    ] {
        assert_one(&Play::new(&script("", body)).run(1).problems(), code, 1, words);
    }
}

#[test]
fn a_run_with_every_power_is_the_same_after_a_snapshot_and_a_reload_at_any_time() {
    let top = "const Car = defineComponent('Car', { speed: f32(), laps: list(i32()) });";
    let body = "if (time.tick === 0) {
            const car = world.spawn({ Transform: {}, Car: { speed: 6 }, Rewindable: { components: ['Car'] } }, { name: 'Car' });
            world.spawn({ Transform: { position: [0, 3, 5] }, RigidBody: {}, Collider: {}, Rewindable: {} });
            tweens.to(car, Transform, { position: { y: 1 } }, { seconds: 0.3, ease: 'inOutSine', yoyo: true, repeat: Infinity });
            ghosts.record(car, 'run');
            timers.start('lap', 0.25, { repeat: true, group: 'world' });
        }
        for (const [transform, car] of query(Transform, Car)) {
            transform.position.x += car.speed * time.delta;
            if (timers.fired('lap')) car.laps = [...car.laps, time.tick];
        }
        const id = world.find('Car');
        if (time.tick === 20) time.setScale('world', 0.3, { seconds: 0.3, fade: 0.1 });
        if (time.tick === 50) time.hitStop(0.2);
        if (time.tick === 70) world.spawn({ Ghost: { track: 'run' } });
        if (time.tick === 90) console.log(time.rewind(1.2, { group: 'world', speed: 3 }), time.isRewinding(id));
        for (const { entities } of events.read(RewindFinished)) {
            console.log(time.tick, entities.length, time.isRewinding(), world.get(id, Car).laps);
        }";
    let text = script(top, body);
    let mut unbroken = Play::new(&text);
    let hashes: Vec<u64> = (0..10).map(|_| unbroken.run(14).hash()).collect();
    assert_eq!(unbroken.console(), ["1.2 true", "115 2 false [15]"]);

    let (mut play, scripts) = (Play::new(&text), compile(&text).unwrap());
    for hash in hashes {
        let snapshot = play.run(7).0.engine_mut().snapshot();
        *play.0.engine_mut() = Engine::restore(game(scripts.clone()), &snapshot).unwrap();
        play.0.engine_mut().swap_scripts(scripts.clone());
        assert_eq!(play.run(7).hash(), hash);
    }
}
