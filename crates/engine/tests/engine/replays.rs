use serde_json::json;
use trefoil_core::ActionValue;
use trefoil_engine::{Difference, Engine, Game, Recording};

use crate::scene::{run, stroll, yard};

/// A run of 120 ticks: its recording, a snapshot after 50, and its last hash.
fn recorded() -> (Recording, Vec<u8>, u64) {
    let mut engine = Engine::new(yard(), 3).unwrap();
    engine.play_inputs(&stroll()).unwrap();
    engine.record();
    run(&mut engine, 50);
    let snapshot = engine.snapshot();
    run(&mut engine, 70);
    (Recording::from_bytes(&engine.recording().unwrap()).unwrap(), snapshot, engine.hash())
}

fn replayed(game: Game, recording: &Recording, snapshot: Option<&[u8]>) -> Engine {
    let mut engine = Engine::replay(game, recording, snapshot).unwrap();
    engine.set_action(0, "jump".to_owned(), ActionValue([1024, 0]));
    let ticks = engine.replay_ticks_left().unwrap();
    run(&mut engine, ticks);
    engine
}

#[test]
fn a_replay_repeats_the_run_from_its_start_or_from_a_snapshot() {
    let (recording, snapshot, hash) = recorded();
    for start in [None, Some(snapshot.as_slice())] {
        let mut engine = replayed(yard(), &recording, start);
        assert_eq!((engine.hash(), engine.divergence()), (hash, None));
        assert_eq!(engine.world_mut().take_problems(), []);
    }
}

#[test]
fn a_recording_that_starts_late_carries_its_start() {
    let mut engine = Engine::restore(yard(), &recorded().1).unwrap();
    engine.record();
    run(&mut engine, 30);
    let recording = Recording::from_bytes(&engine.recording().unwrap()).unwrap();
    assert_eq!(replayed(yard(), &recording, None).hash(), engine.hash());
}

#[test]
fn a_changed_level_is_named_and_so_is_the_first_difference() {
    let mut game = yard();
    game.entities[2].components["Health"] = json!({ "current": 5 });
    let mut engine = replayed(game, &recorded().0, None);
    let divergence = engine.divergence().unwrap();
    let health = Difference { part: "Health".to_owned(), entity: Some("player".to_owned()) };
    assert_eq!((divergence.tick, divergence.differences.as_slice()), (0, [health].as_slice()));
    let problems = engine.world_mut().take_problems();
    assert_eq!(problems[0].cause, "Changed since the replay was made: the level.");
}

#[test]
fn formatting_a_level_does_not_count_as_changing_it() {
    let mut game = yard();
    game.entities[2].components["Transform"] = json!({ "scale": [1.0, 1, 1] });
    game.entities[2].components.sort_keys();
    assert_eq!(replayed(game, &recorded().0, None).world_mut().take_problems(), []);
}

#[test]
fn a_restore_runs_the_scripts_that_the_project_has_now() {
    let mut game = yard();
    game.scripts.code = "// mended".to_owned();
    let mut engine = Engine::restore(game, &recorded().1).unwrap();
    run(&mut engine, 1);
    assert_eq!(engine.scripts().code, "// mended");
}

#[test]
fn other_files_are_refused_with_the_cause() {
    let snapshot = recorded().1;
    let cause = |bytes: &[u8]| Engine::restore(yard(), bytes).err().unwrap().cause;
    let changed = |at: usize| {
        let mut bytes = snapshot.clone();
        bytes[at] += 1;
        bytes
    };
    assert_eq!(cause(b"{}"), "This is not a Trefoil snapshot.");
    assert_eq!(cause(&snapshot[..100]), "The snapshot is damaged or cut short.");
    assert_eq!(cause(&changed(22)), "The snapshot is damaged or cut short.");
    assert_eq!(cause(&changed(8)), "The snapshot has format 2; this Trefoil reads 1.");
    assert!(Recording::from_bytes(&snapshot).is_err());
}
