//! Damage, storage that refuses, limits, and runs that are repeated.

use serde_json::{Value, json};
use trefoil_engine::{Engine, Recording};
use trefoil_save::{Change, Copies, GameLoaded, GameSaved, MAX_SLOTS, SaveFault};

use crate::{Visit, parse, played, yard};

/// Two saves of one slot: with one spark found, and then with two.
fn twice() -> Copies {
    let mut visit = played();
    visit.set(None, "Quest", json!({ "found": 2 }));
    visit.save();
    visit.stored.remove(0).copies.unwrap()
}

fn load(copies: Copies) -> Visit {
    let mut visit = Visit::new(&yard(), &[Change { slot: "main".into(), copies: Some(copies) }]);
    visit.ask("LoadGame", json!({ "slot": "main" }));
    visit
}

#[test]
fn a_damaged_save_is_refused_and_the_one_before_it_is_kept() {
    let Copies { current, previous } = twice();
    let cut = (0..current.len() - 1).step_by(37).map(|end| current[..end].to_owned());
    let changed =
        [current.replace(r#""found":2"#, r#""found":3"#), "\0".repeat(64), "[".repeat(999)];
    for current in cut.chain(changed) {
        let mut visit = load(Copies { current, previous: previous.clone() });
        assert_eq!(visit.failures, [SaveFault::Recovered]);
        assert_eq!(visit.resource("Quest")["found"], 1);
        visit.save();
        assert_eq!(visit.stored[0].copies.as_ref().unwrap().previous, previous);
    }
}

#[test]
fn with_no_sound_copy_the_game_goes_on_as_it_was() {
    let visit = load(Copies { current: "{".into(), previous: "}".into() });
    assert_eq!(visit.failures, [SaveFault::Damaged]);
    assert_eq!(visit.resource("SavedGames")["latest"], "");
    assert!(visit.events::<GameLoaded>().is_empty());
    assert_eq!(Visit::continuing(&yard(), &[]).failures, [SaveFault::Missing]);
}

#[test]
fn a_save_that_was_opened_in_a_text_editor_is_sound() {
    let file: Value = serde_json::from_str(&twice().current).unwrap();
    assert_eq!(file["savedAt"], "2026-12-31T00:00:00.033Z");
    let current = format!("\u{feff}{file:#}").replace('\n', "\r\n");
    let visit = load(Copies { current, previous: String::new() });
    assert_eq!((visit.resource("Quest")["found"].clone(), visit.failures), (json!(2), vec![]));
}

#[test]
fn a_file_of_a_newer_format_is_refused_and_not_passed_over() {
    let Copies { current, previous } = twice();
    let current = current.replacen(r#""version":1"#, r#""version":2"#, 1);
    assert_eq!(load(Copies { current, previous }).failures, [SaveFault::Newer]);
}

#[test]
fn a_save_that_storage_refuses_is_reported_and_lasts_the_visit() {
    let mut visit = Visit::new(&yard(), &[]);
    visit.fault = Some(SaveFault::Full);
    visit.set(None, "Quest", json!({ "found": 3 }));
    visit.save();
    assert_eq!(visit.failures, [SaveFault::Full]);
    assert!(visit.events::<GameSaved>().is_empty());
    visit.set(None, "Quest", json!({ "found": 0 }));
    visit.ask("LoadGame", json!({}));
    assert_eq!(visit.resource("Quest")["found"], 3);
    visit.assert_replays(&yard());
}

#[test]
fn erasing_empties_a_slot_and_there_are_only_so_many() {
    let mut visit = Visit::new(&yard(), &[]);
    for slot in 0..=MAX_SLOTS {
        visit.ask("SaveGame", json!({ "slot": slot.to_string(), "only": ["Best"] }));
    }
    assert_eq!(visit.failures, [SaveFault::TooLarge]);
    visit.ask("EraseSave", json!({ "slot": "7" }));
    assert_eq!(visit.stored.last(), Some(&Change { slot: "7".into(), copies: None }));
    visit.save();
    assert_eq!(visit.resource("SavedGames")["latest"], "main");
}

#[test]
fn bad_requests_say_what_is_wrong_and_store_nothing() {
    let mut visit = Visit::new(&yard(), &[]);
    visit.ask("SaveGame", json!({ "slot": "../Ada" }));
    visit.ask("SaveGame", json!({ "only": ["Bets"] }));
    let said =
        ["T1701 \"../Ada\" cannot name a slot.", "T1701 There is no resource \"Bets\" to save."];
    assert_eq!(visit.problems(), said);
    assert!(visit.stored.is_empty());
}

#[test]
fn a_game_with_no_host_keeps_its_saves_and_so_do_its_copies() {
    let run = |engine: &mut Engine, ticks| (0..ticks).for_each(|_| _ = engine.resume());
    let mut engine = Engine::new(parse(&yard()), 0).unwrap();
    engine.record();
    let inputs = json!([
        { "tick": 0, "action": "move", "value": [0, 1] },
        { "tick": 10, "event": "SaveGame" }, { "tick": 40, "event": "LoadGame" },
    ]);
    engine.play_inputs(&inputs).unwrap();
    run(&mut engine, 20);
    let (mut fork, mut again, checkpoint) =
        (engine.fork().unwrap(), engine.again().unwrap(), engine.checkpoint());
    run(&mut engine, 22);
    assert_eq!(engine.world().events::<GameLoaded>().count(), 1);
    let hash = engine.hash();
    run(&mut fork, 22);
    run(&mut again, 42);
    engine.go_back(&checkpoint).unwrap();
    run(&mut engine, 22);
    assert_eq!([fork.hash(), again.hash(), engine.hash()], [hash; 3]);
}

#[test]
fn a_run_that_is_played_again_gets_what_storage_gave_it() {
    let mut visit = Visit::continuing(&yard(), &played().stored);
    visit.run(5);
    let mut again = visit.engine.again().unwrap();
    (0..7).for_each(|_| _ = again.resume());
    assert_eq!(again.hash(), visit.engine.hash());
}

#[test]
fn a_run_in_which_the_definitions_changed_replays_on_the_changed_project() {
    let stored = played().stored;
    let mut changed = yard();
    changed["definitions"]["saves.json"] =
        json!({ "migrations": [{ "scale": { "Quest.found": 5 } }] });
    let mut visit = Visit::continuing(&yard(), &stored);
    visit.engine.redefine(&parse(&changed).definitions);
    visit.ask("LoadGame", json!({}));
    assert_eq!(visit.resource("Quest")["found"], 5);

    let recording = Recording::from_bytes(&visit.engine.recording().unwrap()).unwrap();
    let mut replay = Engine::replay(parse(&changed), &recording, None).unwrap();
    (0..4).for_each(|_| _ = replay.resume());
    assert!(replay.divergence().is_none() && replay.hash() == visit.engine.hash());
}
