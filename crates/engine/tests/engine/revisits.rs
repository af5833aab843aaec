use serde_json::{Value, json};
use trefoil_engine::{Engine, Part, Recording, Step};

use crate::scene::{run, stroll, yard};

fn edit(engine: &mut Engine, edit: Value) {
    engine.edit(serde_json::from_value(edit).unwrap()).unwrap();
}

#[test]
fn a_revisit_repeats_the_run_and_going_on_drops_the_rest() {
    let mut engine = Engine::new(yard(), 0).unwrap();
    engine.play_inputs(&stroll()).unwrap();
    engine.record();
    run(&mut engine, 10);
    let checkpoint = engine.checkpoint();
    let lamp = json!([{ "id": "lamp", "components": { "Transform": {} } }]);
    edit(&mut engine, json!({ "op": "load", "entities": lamp }));
    let at_ten = engine.hash();
    run(&mut engine, 30);
    edit(&mut engine, json!({ "op": "reparent", "entity": "lamp", "parent": "crate" }));
    edit(&mut engine, json!({ "op": "rename", "entity": "lamp", "name": "Lantern" }));
    assert_eq!(engine.world().find_named("Lantern"), engine.world().find("lamp"));
    let at_forty = engine.hash();
    run(&mut engine, 50);
    let at_end = engine.hash();

    engine.go_back(&checkpoint).unwrap();
    assert_eq!(engine.hash(), at_ten);
    engine.play_inputs(&json!([{ "tick": 15, "action": "jump", "value": true }])).unwrap();
    run(&mut engine, 80);
    assert_eq!((engine.hash(), engine.strayed_at()), (at_end, None));
    assert_eq!(engine.recorded_until(), Some(90));

    engine.go_back(&checkpoint).unwrap();
    run(&mut engine, 30);
    assert_eq!(engine.hash(), at_forty);
    engine.go_on();
    assert_eq!(engine.recorded_until(), Some(40));
    run(&mut engine, 50);
    assert_ne!(engine.hash(), at_end, "the jump at tick 70 is gone");

    let recording = Recording::from_bytes(&engine.recording().unwrap()).unwrap();
    let mut again = Engine::replay(yard(), &recording, None).unwrap();
    run(&mut again, 90);
    assert_eq!((again.hash(), again.divergence()), (engine.hash(), None));
}

#[test]
fn a_revisit_notices_a_change_that_is_in_no_log() {
    let mut engine = Engine::new(yard(), 0).unwrap();
    engine.record();
    let start = engine.checkpoint();
    run(&mut engine, 3);
    let player = engine.world().find("player").unwrap();
    engine.world_mut().destroy(player);
    run(&mut engine, 3);
    engine.go_back(&start).unwrap();
    run(&mut engine, 6);
    assert_eq!(engine.strayed_at(), Some(3));
}

#[test]
fn an_id_cannot_be_loaded_twice() {
    let mut engine = Engine::new(yard(), 0).unwrap();
    let load = json!({ "op": "load", "entities": [{ "id": "crate" }] });
    let refused = engine.edit(serde_json::from_value(load).unwrap()).unwrap_err();
    assert_eq!((&*refused.code, engine.entities().len()), ("T0111", 3));
}

#[test]
fn a_watcher_hears_each_part_of_a_tick() {
    let mut parts = Vec::new();
    let step = Engine::new(yard(), 0).unwrap().resume_watched(&mut |part| parts.push(part));
    assert_eq!((step, parts[0], parts[parts.len() - 1]), (Step::Done, Part::Start, Part::End));
    assert!(parts.iter().any(|part| matches!(part, Part::System(id) if id.starts_with("physics"))));
}
