use std::cell::Cell;

use serde_json::json;
use trefoil_core::Diagnostic;
use trefoil_engine::{Engine, Scripts, Step};
use trefoil_playback::{MarkKind, Said, Session};

use crate::run::{Run, set, yard};

fn scripts(component: &str) -> Scripts {
    let schema = json!({ "name": component, "role": "component", "fields": [] });
    let mut scripts =
        Scripts { schemas: vec![serde_json::from_value(schema).unwrap()], ..Scripts::default() };
    scripts
        .systems
        .push(serde_json::from_value(json!({ "id": "spin", "stage": "fixed" })).unwrap());
    scripts.lines.push(Some(("scripts/spin.ts", 12)));
    scripts
}

/// 200 ticks with jumps, edits and a swap. Gives the hash that each tick was left with.
fn eventful(run: &mut Run) -> Vec<u64> {
    let mut hashes = Vec::new();
    for tick in 0..=200 {
        match tick {
            0 | 60 | 95 => {
                _ = run.edit(json!([set(
                    "crate",
                    "Transform.position",
                    json!([0.1, 4, tick / 50])
                )]))
            }
            70 => run.session.swap_scripts(&mut run.engine, scripts("Spin")),
            71 => {
                _ = run
                    .edit(json!([{ "op": "addComponent", "entity": "crate", "component": "Spin" }]))
            }
            _ => {}
        }
        hashes.push(run.engine.hash());
        let jump = json!([{ "tick": tick, "action": "jump", "value": tick % 50 == 10 }]);
        run.engine.play_inputs(&jump).unwrap();
        run.play(u32::from(tick < 200));
    }
    hashes
}

#[test]
fn every_tick_is_as_it_was_the_first_time() {
    let mut run = Run::new();
    let hashes = eventful(&mut run);
    for tick in [199, 0, 1, 60, 59, 121, 70, 71, 72, 120, 95, 200, 130] {
        assert!(run.seek(tick) < 60);
        assert_eq!(run.engine.hash(), hashes[tick as usize], "at tick {tick}");
        assert_eq!(run.engine.scripts().systems.len(), usize::from(tick >= 70));
    }
    assert_eq!(run.seek(133), 3, "it goes on from where it is");
    run.seek(9999);
    assert_eq!(run.engine.hash(), hashes[200]);
    assert_eq!(run.session.take_output(&mut run.engine), []);
    run.assert_replays();
}

#[test]
fn going_on_drops_the_later_ticks_and_runs_the_newest_scripts() {
    let mut run = Run::new();
    eventful(&mut run);
    run.seek(65);
    run.session.swap_scripts(&mut run.engine, scripts("Twirl"));
    assert!(run.try_edit(json!([set("crate", "Transform.position", json!("up"))])).is_err());
    assert_eq!(run.session.status(&run.engine).end, 200, "neither of those drops anything");
    run.play(10);
    let status = run.session.status(&run.engine);
    let marks = Vec::from_iter(status.marks.iter().map(|it| (it.tick, it.kind)));
    assert_eq!(marks, [(0, MarkKind::Edit), (60, MarkKind::Edit), (65, MarkKind::Swap)]);
    assert_eq!((status.end, run.engine.scripts()), (75, &scripts("Twirl")));
    let undone = std::iter::from_fn(|| run.session.undo(&mut run.engine));
    assert_eq!(undone.count(), 2);
    run.assert_replays();
}

#[test]
fn the_checkpoints_thin_out_to_stay_within_their_memory() {
    let mut engine = Engine::new(yard(), 0).unwrap();
    let mut probe = Run::new();
    probe.play(59);
    let limit = 4 * probe.engine.checkpoint().bytes();
    let mut run = Run { session: Session::within(&mut engine, limit), engine };
    run.play(500);
    let hash = run.engine.hash();
    run.play(500);
    assert!((limit / 4..=limit).contains(&run.session.status(&run.engine).bytes));
    run.seek(500);
    assert_eq!(run.engine.hash(), hash);
}

#[test]
fn what_the_game_says_is_heard_once_with_its_place() {
    let mut run = Run::new();
    run.session.swap_scripts(&mut run.engine, scripts("Spin"));
    let speak = |run: &mut Run| loop {
        match run.session.resume(&mut run.engine, None) {
            Step::Script(_) => {
                run.session.note_print(&run.engine, "Error\n at run (trefoil-scripts.js:1:5)");
                run.engine.world_mut().print("hello".into());
                run.engine.world_mut().report(Diagnostic::error("T0310", "It broke.", ""));
            }
            Step::Load | Step::Fetch => {}
            Step::Done => break,
        }
    };
    speak(&mut run);
    let line = Said::Line { text: "hello".into(), place: Some(("scripts/spin.ts".into(), 12)) };
    let problem = Said::Problem { problem: Diagnostic::error("T0310", "It broke.", "") };
    assert_eq!(run.session.take_output(&mut run.engine), [line, problem]);
    run.seek(0);
    speak(&mut run);
    assert_eq!(run.session.take_output(&mut run.engine), []);
    let errors =
        run.session.status(&run.engine).marks.iter().filter(|it| it.kind == MarkKind::Error);
    assert_eq!(Vec::from_iter(errors.map(|it| it.tick)), [1]);
}

#[test]
fn a_tick_that_ends_otherwise_the_second_time_is_reported() {
    let mut run = Run::new();
    run.play(3);
    let player = run.engine.world().find("player").unwrap();
    run.engine.world_mut().destroy(player);
    run.play(3);
    run.seek(5);
    let said = json!(run.session.take_output(&mut run.engine));
    assert_eq!(said[0]["problem"]["cause"], "Tick 3 did not end as it had the first time.");
}

#[test]
fn the_profile_gives_each_system_its_own_time() {
    let mut run = Run::new();
    run.session.swap_scripts(&mut run.engine, scripts("Spin"));
    let now = Cell::new(0.0);
    let clock = || now.replace(now.get() + 1.0);
    for slow in [100.0, 300.0] {
        loop {
            match run.session.resume(&mut run.engine, Some(&clock)) {
                Step::Script(_) => now.set(now.get() + slow),
                Step::Load | Step::Fetch => now.set(now.get() + 5000.0),
                Step::Done => break,
            }
        }
    }
    let profile = run.session.take_profile();
    let (scripted, own): (Vec<_>, Vec<_>) = profile.costs.iter().partition(|it| it.is_script);
    assert_eq!(
        json!(scripted),
        json!([{ "name": "spin", "isScript": true, "total": 402.0, "longest": 301.0 }])
    );
    assert!(own.len() > 5 && own.iter().all(|it| it.total == 2.0), "{own:?}");
    assert_eq!((profile.ticks, run.session.take_profile().ticks), (2, 0));
}
