use serde_json::{Value, json};
use trefoil_core::{DefinitionKind, PathStep, Severity, Surroundings};
use trefoil_ui::{canonical, check, headless, ready_made};

use crate::scene::{Page, game, start};

/// What `check` says of each of `definitions`, a line for each finding.
fn findings(definitions: Value) -> Vec<String> {
    let game = game(definitions);
    let registry = &trefoil_engine::registry(&game.scripts.schemas).unwrap();
    let around = Surroundings { registry, input: &game.input, definitions: &game.definitions };
    let paths = game.definitions.keys();
    let found = paths.flat_map(|path| check(DefinitionKind::of_path(path).unwrap(), path, around));
    let step = |step: &PathStep| match step {
        PathStep::Key(key) => format!("/{key}"),
        PathStep::Index(index) => format!("/{index}"),
    };
    let line = |(severity, it): (Severity, trefoil_core::Invalid)| {
        let place = String::from_iter(it.path.iter().map(step));
        format!("{severity:?} {} {place} {} {}", it.code, it.cause, it.remedy)
    };
    found.map(line).collect()
}

#[test]
fn the_ready_made_definitions_are_sound_and_complete() {
    let all = Value::from_iter(ready_made().map(|(path, body)| (path.to_owned(), body)));
    assert_eq!(findings(all), [""; 0]);
}

#[test]
fn each_mistake_has_its_place_its_code_and_a_remedy() {
    let text = |text: &str| json!({ "type": "text", "text": text });
    let sends = |values: Value| json!({ "type": "button", "send": "Bought", "values": values });
    for (element, start, remedy) in [
        (json!({ "type": "buton" }), "Error T1200 /children/0/type", "\"button\"?"),
        (json!(3), "Error T1200 /children/0 ", "column"),
        (
            json!({ "type": "row", "childen": [] }),
            "Error T0201 /children/0/childen",
            "\"children\"?",
        ),
        (text("{Run.scor}"), "Error T1202 /children/0/text", "\"score\"?"),
        (text("{Rum.score}"), "Error T1202", "\"Run\"?"),
        (text("{player.Helth.max}"), "Error T1202", "\"Health\"?"),
        (text("{Health.max}"), "Error T1202", "@Health.max"),
        (text("{page.keys.jmp}"), "Error T1202", "\"jump\"?"),
        (text("{item.name}"), "Error T1202", "inside a list"),
        (text("{Run.score"), "Error T1201", "needs }"),
        (text("{Run.score:hex}"), "Error T1201", "time"),
        (text("{Run.wares}"), "Error T1204", "fields"),
        (text(&format!("{{{}1}}", "(".repeat(9999))), "Error T1201", "less nesting"),
        (text("menu.resum"), "Warning T1211", "\"menu.resume\"?"),
        (
            json!({ "type": "glow", "when": "Run.phase == 'ovr'" }),
            "Error T1202 /children/0/when",
            "\"over\"?",
        ),
        (json!({ "type": "glow", "color": "acent" }), "Error T1204", "\"accent\"?"),
        (json!({ "type": "bar", "value": "Run.name" }), "Error T1204", "a number"),
        (json!({ "type": "input", "value": "CurrentLevel.path" }), "Error T1204", "may write"),
        (json!({ "type": "list", "of": "Run.score" }), "Error T1204 /children/0/of", "a list"),
        (
            json!({ "type": "list", "of": "Run.wares", "children": [text("{item.prize}")] }),
            "Error T1202 /children/0/children/0/text",
            "\"price\"?",
        ),
        (json!({ "type": "list", "of": "Run.bag" }), "Error T1204 /children/0/of", "a list"),
        (
            json!({ "type": "list", "of": "page.credits", "children": [sends(json!({ "name": "{item.author}" }))] }),
            "Error T1204 /children/0/children/0/values/name",
            "replay",
        ),
        (json!({ "type": "glow", "when": "Run.score === 1" }), "Error T1201", "write =="),
        (json!({ "type": "image", "image": "assets/till.wav" }), "Error T1204", "PNG"),
        (
            json!({ "type": "button", "level": "cave" }),
            "Error T1204 /children/0/level",
            ".level.json",
        ),
        (
            json!({ "type": "button", "send": "SaveGame", "values": { "slot": "Slot 1" } }),
            "Error T1204 /children/0/values/slot",
            "a-z",
        ),
        (json!({ "type": "button", "text": "Go" }), "Warning T1207", "send"),
        (json!({ "type": "button", "open": "setings" }), "Error T1203", "\"settings\"?"),
        (json!({ "type": "button", "hold": "jmp" }), "Error T0213", "\"jump\"?"),
        (json!({ "type": "button", "send": "Bougt" }), "Error T0350", "\"Bought\"?"),
        (sends(json!({ "prise": 1 })), "Error T0201 /children/0/values/prise", "\"price\"?"),
        (sends(json!({ "price": "{Run.name}" })), "Error T1204", "kind"),
        (sends(json!({ "name": "{page.device}" })), "Error T1204", "replay"),
    ] {
        let found = findings(json!({ "ui/hud.screen.json": { "children": [element] } }));
        let fits = matches!(&found[..], [it] if it.starts_with(start) && it.contains(remedy));
        assert!(fits, "expected {start} … {remedy}, found {found:#?}");
    }
}

#[test]
fn tables_are_held_against_each_other_and_against_the_screens() {
    let found = findings(json!({
        "ui/en.strings.json": { "strings": { "a.b": "{Run.score}", "a.c": "C" } },
        "ui/english.strings.json": { "strings": { "a.b": 3 } },
        "ui/fr.strings.json": { "strings": { "a.b": "{Run.points}" } },
        "ui/hud.screen.json": { "children": [{ "type": "text", "text": "a.b" }] },
        "ui/pl.strings.json": { "strings": { "a.x": { "one": "", "other": "" } } },
    }));
    for expected in [
        "Error T1210  \"english\" is not the code",
        "Error T1210 /strings/a.b This is no string",
        "Warning T1211 /strings \"fr\" lacks a.c. ",
        "Warning T1202 /children/0/text In \"a.b\" of the table \"fr\": Run has no \"points\"",
        "Warning T1211 /strings/a.x This lacks the form \"many\"",
        "Warning T1211 /strings \"pl\" lacks a.b, a.c, menu.play",
    ] {
        assert!(found.iter().any(|it| it.starts_with(expected)), "no {expected} in {found:#?}");
    }
}

#[test]
fn the_canonical_form_orders_keys_drops_defaults_and_keeps_the_unknown() {
    let element = json!({ "odd": 1, "size": 1.0, "max": 100, "value": "Run.score", "type": "bar" });
    let tidied = canonical(
        DefinitionKind::Screen,
        json!({ "children": [element], "mode": "menu", "pauses": true }),
    );
    let expected =
        r#"{"mode":"menu","children":[{"type":"bar","value":"Run.score","max":100,"odd":1}]}"#;
    assert_eq!(tidied.to_string(), expected);
}

#[test]
fn unchecked_definitions_neither_panic_nor_run_away() {
    let list =
        |inner| json!({ "type": "list", "of": "Health", "limit": 1e30, "children": [inner] });
    let deep = (0..60).fold(json!({ "type": "text", "text": "é{" }), |inner, _| list(inner));
    let odd = json!([3, null, { "type": 4, "when": [], "children": 5 }, { "type": "slider", "max": "-1/0" }]);
    let definitions = json!({
        "ui/a.screen.json": { "children": [deep] }, "ui/b.screen.json": { "children": odd },
        "ui/c.screen.json": 7, "ui/en.strings.json": { "strings": [] }, "ui/theme.json": [],
    });
    assert!(findings(definitions.clone()).iter().any(|it| it.contains("T1200")));
    let mut page = Page::open(start(definitions), json!("no object"), "[1, {");
    assert!(page.frame(0.0).to_string().len() < 1 << 20);
    assert_eq!(
        headless::read(page.engine.world(), "").iter().filter(|it| it.screen == "b").count(),
        1
    );
}

#[test]
fn a_rehearsal_finds_a_nameplate_with_no_fit_screen() {
    for (screen, expected) in [("nameplate", &[][..]), ("nope", &["T1203"]), ("pause", &["T1203"])]
    {
        let mut game = game(json!({}));
        game.entities[0].components.insert("Nameplate".into(), json!({ "screen": screen }));
        let found = trefoil_engine::Engine::rehearse(game);
        assert_eq!(Vec::from_iter(found.iter().map(|it| &*it.code)), expected, "{screen}");
    }
}
