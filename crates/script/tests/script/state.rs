//! Swaps and snapshots keep all that scripts can have changed.

use trefoil_engine::{Engine, Scripts};

use crate::play::{Play, compile, game, system};

#[test]
fn a_swap_replaces_the_systems_and_keeps_the_state() {
    let version = |fields: &str, body: &str| {
        format!("const S = defineResource('S', {{ {fields} }}); {}", system("s", body))
    };
    let mut play = Play::new(&version("n: i32()", "world.resource(S).n++; timers.start('t', 0);"));
    play.run(3);
    let body = "console.log(world.resource(S), timers.fired('t'));";
    let swapped = compile(&version("added: text({ default: 'new' }), n: i32()", body)).unwrap();
    play.0.engine_mut().swap_scripts(swapped);
    assert_eq!(play.run(1).console(), [r#"{"added":"new","n":3} true"#]);
}

#[test]
fn a_swap_starts_scripts_in_a_game_that_had_none() {
    let mut play = Play::of(Engine::new(game(Scripts::default()), 0).unwrap());
    let scripts = compile(&system("s", "console.log(time.tick);")).unwrap();
    play.run(2).0.engine_mut().swap_scripts(scripts);
    assert_eq!(play.run(1).console(), ["2"]);
}

#[test]
fn a_stopped_system_stays_stopped_in_a_snapshot_and_restarts_on_a_swap() {
    let text = system(
        "s",
        "console.log(time.tick); const dive = () => dive(); if (time.tick === 0) dive();",
    );
    let mut play = Play::new(&text);
    let snapshot = play.run(2).0.engine_mut().snapshot();
    let mut restored = Play::of(Engine::restore(game(compile(&text).unwrap()), &snapshot).unwrap());
    assert!(restored.run(1).console().is_empty());
    restored.0.engine_mut().swap_scripts(compile(&text).unwrap());
    assert_eq!(restored.run(1).console(), ["3"]);
}

#[test]
fn a_restored_game_goes_on_like_the_unbroken_one() {
    let body = "if (time.tick === 0) timers.start('drop', 0.05, { repeat: true });
        if (timers.fired('drop')) world.spawn({ Transform: { position: [Math.random(), 0, 0] }, Health: {} });
        for (const [t, , id] of query(Transform, Health)) {
            t.position.y += Math.random() * timers.remaining('drop');
            if (Math.random() < 0.05) world.destroy(id);
        }";
    let text = system("rain", body);
    let mut play = Play::new(&text);
    let snapshot = play.run(31).0.engine_mut().snapshot();
    let unbroken = play.run(60).hash();
    // Putting the restored engine into the same runner also proves that no column is kept.
    *play.0.engine_mut() = Engine::restore(game(compile(&text).unwrap()), &snapshot).unwrap();
    assert_eq!(play.run(60).hash(), unbroken);
    assert!(play.console().is_empty());
}
