use serde_json::{Value, json};
use trefoil_core::ActionValue;

use crate::scene::{Page, click, facts, is_open, start, tick};

fn launched(settings: &str) -> Page {
    Page::open(start(json!({})), json!({ "launched": true }), settings)
}

#[test]
fn a_menu_takes_the_devices_and_keeps_the_press_that_closes_it() {
    let mut page = launched("");
    assert_eq!(page.tap("KeyW").as_deref(), Some("KeyW"));
    assert_eq!(page.tap("Escape"), None);
    assert!(is_open(&page.engine, "pause"));
    assert_eq!((page.tap("KeyW"), page.control("MouseMove", 9.0, 0.0)), (None, None));

    page.control("GamepadA", 1.0, 0.0);
    assert_eq!(page.frame(0.0)["moves"], json!(["Accept"]));
    click(&mut page.engine, "Resume");
    assert_eq!(page.control("GamepadA", 1.0, 0.0), None, "it is still held");
    page.control("GamepadA", 0.0, 0.0);
    assert_eq!(page.tap("GamepadA").as_deref(), Some("GamepadA"));

    let mut embedded = Page::open(start(json!({})), json!({}), "");
    assert_eq!(embedded.tap("Escape").as_deref(), Some("Escape"));
    assert_eq!(embedded.tap("GamepadStart").as_deref(), Some("GamepadStart"));
}

#[test]
fn a_held_stick_repeats_its_direction() {
    let mut page = launched("");
    page.tap("GamepadStart");
    let mut moves = |lean: f32, seconds: f32| {
        page.control("GamepadLeftStick", 0.0, lean);
        page.frame(seconds)["moves"].as_array().map_or(0, Vec::len)
    };
    let counts = [(-0.5, 0.1), (-0.9, 0.1), (-0.5, 0.2), (-0.9, 0.2), (-0.9, 0.12), (0.0, 1.0)];
    assert_eq!(counts.map(|(lean, seconds)| moves(lean, seconds)), [0, 1, 0, 1, 1, 0]);
}

#[test]
fn a_control_that_is_taken_changes_places_and_the_change_is_kept() {
    const FIRST_KEY: [u32; 7] = [0, 4, 0, 0, 1, 0, 0];
    let mut page = launched("");
    page.tap("Escape");
    click(&mut page.engine, "Settings");
    click(&mut page.engine, "Controls");
    page.operate("controls", &FIRST_KEY, Value::Null);
    page.tap("Escape");
    assert!(is_open(&page.engine, "controls"), "Escape only gives the change up");
    page.operate("controls", &FIRST_KEY, Value::Null);
    page.tap("KeyW");
    let update = page.frame(0.0);
    let told = "That was taken, so they have swapped. Forward: Space";
    assert!(facts(&update["patch"], "text").contains(&json!(told)), "{update}");

    let mut later = launched(update["settings"].as_str().unwrap());
    assert_eq!(
        ["KeyW", "Space", "KeyA"].map(|key| later.tap(key).unwrap()),
        ["Space", "KeyW", "KeyA"]
    );
    page.operate("controls", &[0, 5, 0], Value::Null);
    assert_eq!(page.frame(0.0)["settings"], "null");
}

#[test]
fn settings_follow_the_system_until_they_are_chosen_and_survive_damage() {
    let preferences = |settings: &str| {
        let tables = json!({ "ui/en.strings.json": {}, "ui/pt-BR.strings.json": {} });
        let told = json!({ "reducedMotion": true, "languages": ["nl", "pt-PT", "en"] });
        let mut page = Page::open(start(tables), told, settings);
        assert_eq!(page.tap("KeyA").as_deref(), Some("KeyA"));
        (
            page.engine.resources()["Preferences"].clone(),
            page.frame(0.0)["patch"]["facts"]["music"].clone(),
        )
    };
    let usual = (json!({ "reducedMotion": true, "language": "pt-BR" }), json!(1));
    for damaged in
        ["", "{", "[]", r#"{"music":7,"language":"xx","reducedMotion":0,"controls":{"KeyA":4}}"#]
    {
        assert_eq!(preferences(damaged), usual, "{damaged}");
    }
    let chosen = preferences(r#"{"music":0.25,"language":"en","reducedMotion":false}"#);
    assert_eq!(chosen, (json!({ "reducedMotion": false, "language": "" }), json!(0.25)));
}

#[test]
fn a_tap_on_a_button_between_two_ticks_holds_its_action_for_one() {
    let mut page = launched("");
    page.view.hold_action("jump", true);
    page.view.hold_action("jump", false);
    let held = [(); 2].map(|()| {
        let mut changes = vec![("jump".into(), ActionValue::default())];
        page.view.add_held(page.engine.world(), &mut changes);
        changes.into_iter().for_each(|(action, value)| page.engine.set_action(0, action, value));
        tick(&mut page.engine);
        page.engine.world().input.held(0, "jump")
    });
    assert_eq!(held, [true, false]);
}
