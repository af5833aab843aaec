use serde_json::json;
use trefoil_core::{PathStep, Stage, Transform};
use trefoil_engine::Step::{Load, Script};
use trefoil_engine::{Engine, ScriptSystem, Scripts};

use crate::scene::{run, stroll, yard};

fn scripts(stages: &[Stage]) -> Scripts {
    let system = |&stage| ScriptSystem { id: format!("{stage:?}"), stage };
    Scripts { systems: stages.iter().map(system).collect(), ..Scripts::default() }
}

#[test]
fn script_systems_run_by_stage_and_are_swapped_between_ticks() {
    let mut game = yard();
    game.scripts = scripts(&[Stage::Late, Stage::Input, Stage::Fixed]);
    let mut engine = Engine::new(game, 0).unwrap();
    assert_eq!(run(&mut engine, 1), [Load, Script(1), Script(2), Script(0)]);
    assert_eq!(engine.resume(), Script(1));
    engine.swap_scripts(scripts(&[Stage::Update]));
    assert_eq!(run(&mut engine, 3), [Script(2), Script(0), Load, Script(0), Script(0)]);
}

#[test]
fn an_input_holds_from_its_tick_on() {
    let mut engine = Engine::new(yard(), 0).unwrap();
    engine.play_inputs(&stroll()).unwrap();
    let player = engine.world().find("player").unwrap();
    let z = |engine: &Engine| engine.world().get::<Transform>(player).unwrap().position.z;
    run(&mut engine, 20);
    assert_eq!(z(&engine), 0.0);
    run(&mut engine, 1);
    assert!(z(&engine) < 0.0);
    run(&mut engine, 20);
    assert!(z(&engine) < -1.0);
}

#[test]
fn a_bad_input_is_pointed_at() {
    let mut engine = Engine::new(yard(), 0).unwrap();
    let inputs = json!([stroll()[0], { "tick": 3, "action": "jupm", "value": true }]);
    let fault = engine.play_inputs(&inputs).unwrap_err();
    assert_eq!(fault.path, [PathStep::Index(1), PathStep::Key("action".to_owned())]);
    assert_eq!(fault.remedy, "Did you mean \"jump\"?");
}
