use serde_json::{Value, json};
use trefoil_engine::{Engine, Recording};
use trefoil_ui::{Action, Hold, headless, hold};

use crate::scene::{click, game, is_open, set_run, start, texts, tick, with_hud};

fn shop() -> Value {
    let values = json!({ "name": "A {item.name}", "price": "{item.price}" });
    let buy = json!({ "type": "button", "id": "buy", "text": "{item.name}", "send": "Bought",
        "values": values, "enabled": "item.price <= Run.score" });
    json!({
        "ui/hud.screen.json": { "children": [{ "type": "button", "text": "Shop", "open": "shop" }] },
        "ui/title.screen.json": { "mode": "menu", "pauses": false, "sticky": true, "children": [
            { "type": "button", "text": "Play", "close": true }] },
        "ui/shop.screen.json": { "mode": "menu", "children": [
            { "type": "list", "of": "Run.wares", "children": [buy] },
            { "type": "input", "id": "name", "value": "Run.name", "length": 4 },
            { "type": "slider", "id": "speed", "value": "Run.speed" },
            { "type": "slider", "id": "score", "value": "Run.score", "max": 10 },
            { "type": "choice", "id": "phase", "value": "Run.phase" },
            { "type": "button", "text": "Cave", "level": "cave.level.json" },
            { "type": "button", "text": "Secret", "when": "Run.easy", "restart": true },
        ] },
    })
}

fn stocked(mut engine: Engine) -> Engine {
    let wares = json!([{ "name": "hat", "price": 3 }, { "name": "boat", "price": 90 }]);
    set_run(&mut engine, json!({ "score": 5, "wares": wares }));
    tick(&mut engine);
    click(&mut engine, "Shop");
    engine
}

fn set(engine: &mut Engine, target: &str, value: Value) {
    engine.act(headless::operate(engine.world(), target, None, Some(&value)).unwrap());
}

fn bought(engine: &Engine) -> Value {
    let (world, id) = (engine.world(), engine.world().registry().id("Bought").unwrap());
    world.event_rows(id).map(|row| world.decode(id, row)).collect()
}

#[test]
fn a_button_in_a_list_sends_its_item_and_is_owed_one_tick() {
    let mut engine = stocked(start(shop()));
    assert_eq!(texts(&engine), ["hat", "boat", "Cave"], "the menu covers the HUD");
    assert_eq!(hold(engine.world()), Hold::Time);
    click(&mut engine, "hat");
    assert_eq!(hold(engine.world()), Hold::AfterTick);
    tick(&mut engine);
    assert_eq!(bought(&engine), json!([{ "name": "A hat", "price": 3 }]));
    assert_eq!(hold(engine.world()), Hold::Time);
}

#[test]
fn the_log_cannot_use_what_is_disabled_hidden_covered_or_absent() {
    let mut engine = stocked(start(shop()));
    let before = engine.hash();
    for (screen, path) in [
        ("shop", &[0, 1, 0][..]),
        ("shop", &[6]),
        ("hud", &[0]),
        ("title", &[0]),
        ("shop", &[0, 9, 0]),
        ("shop", &[1]),
    ] {
        engine.act(Action::Press(screen.into(), path.to_vec()));
        let codes =
            Vec::from_iter(engine.world_mut().take_problems().into_iter().map(|it| it.code));
        assert_eq!((codes, engine.hash()), (vec!["T1220".into()], before), "{screen} {path:?}");
        engine.world_mut().forget_problems();
    }
}

#[test]
fn inputs_write_their_fields_within_their_limits() {
    let mut engine = stocked(start(shop()));
    set(&mut engine, "speed", json!(99));
    set(&mut engine, "score", json!(6.7));
    set(&mut engine, "phase", json!("over"));
    engine.act(Action::Set("shop".into(), vec![1], json!("Zo\në Smith")));
    let run = &engine.resources()["Run"];
    assert_eq!(
        json!([run["speed"], run["score"], run["phase"], run["name"]]),
        json!([5, 7, "over", "Zoë "])
    );
}

#[test]
fn a_test_is_told_why_it_cannot_click() {
    let engine = stocked(start(shop()));
    let refusal = |target, value: Option<Value>| {
        let fault = headless::operate(engine.world(), target, None, value.as_ref()).unwrap_err();
        format!("{} {}", fault.cause, fault.remedy)
    };
    assert_eq!(refusal("Cav", None), "No button \"Cav\" is shown on shop. Did you mean \"Cave\"?");
    assert!(refusal("boat", None).starts_with("\"boat\" is disabled."));
    assert!(refusal("buy", None).starts_with("\"buy\" is shown 2 times."));
    assert!(refusal("phase", Some(json!("ovr"))).ends_with("Did you mean \"over\"?"));
    assert_eq!(engine.screens()["shop"][1], "[boat, disabled]");
}

#[test]
fn menus_stack_and_a_new_level_closes_them() {
    let mut engine = start(shop());
    engine.act(Action::Launch);
    engine.act(Action::Back);
    engine.act(Action::Pause);
    assert_eq!((texts(&engine), hold(engine.world())), (vec!["Play".to_owned()], Hold::Devices));
    click(&mut engine, "Play");
    engine.act(Action::Pause);
    click(&mut engine, "Settings");
    engine.act(Action::Back);
    assert!(is_open(&engine, "pause") && !is_open(&engine, "settings"));
    click(&mut engine, "Resume");

    click(&mut engine, "Shop");
    click(&mut engine, "Cave");
    tick(&mut engine);
    assert_eq!(engine.resources()["CurrentLevel"]["path"], "cave.level.json");
    assert_eq!(hold(engine.world()), Hold::Free);
}

#[test]
fn a_replay_and_a_snapshot_have_the_screens() {
    let mut engine = start(shop());
    engine.record();
    let mut engine = stocked(engine);
    click(&mut engine, "hat");
    set(&mut engine, "name", json!("Bo"));
    tick(&mut engine);

    let mut restored = Engine::restore(game(shop()), &engine.snapshot()).unwrap();
    assert!(is_open(&restored, "shop"));
    assert_eq!(restored.hash(), engine.hash());
    restored.act(Action::Back);
    assert_ne!(restored.hash(), engine.hash());

    click(&mut engine, "Cave");
    tick(&mut engine);
    let recording = Recording::from_bytes(&engine.recording().unwrap()).unwrap();
    let mut replay = Engine::replay(game(shop()), &recording, None).unwrap();
    (0..3).for_each(|_| tick(&mut replay));
    assert_eq!((replay.divergence().cloned(), replay.hash()), (None, engine.hash()));
}

#[test]
fn a_snapshot_has_the_level_that_a_button_has_just_asked_for() {
    let mut engine = stocked(start(shop()));
    click(&mut engine, "Cave");
    let mut restored = Engine::restore(game(shop()), &engine.snapshot()).unwrap();
    tick(&mut engine);
    tick(&mut restored);
    assert_eq!(restored.resources()["CurrentLevel"]["path"], "cave.level.json");
    assert_eq!(restored.hash(), engine.hash());
}

#[test]
fn a_placeholder_that_gives_nothing_leaves_the_default() {
    let values = json!({ "name": "{ghost.name}", "price": "{Run.bag.lead}" });
    let mut engine = with_hud(json!([
        { "type": "button", "text": "Buy", "send": "Bought", "values": values, "open": "pause" }]));
    click(&mut engine, "Buy");
    tick(&mut engine);
    assert_eq!(bought(&engine), json!([{ "name": "", "price": 0 }]));
    assert!(is_open(&engine, "pause"));
}

#[test]
fn a_message_waits_for_a_tick_and_calls_for_none() {
    let mut engine = stocked(start(shop()));
    engine.send("Bought", &json!({ "name": "map" })).unwrap();
    assert_eq!((hold(engine.world()), engine.has_news()), (Hold::Time, false));
    engine.act(Action::Back);
    tick(&mut engine);
    assert_eq!(bought(&engine), json!([{ "name": "map", "price": 0 }]));
}
