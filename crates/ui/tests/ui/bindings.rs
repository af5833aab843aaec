use serde_json::{Value, json};
use trefoil_ui::{Action, plural};

use crate::scene::{set_run, start, texts, with_hud};

fn shown(template: &str, run: Value) -> String {
    let mut engine = with_hud(json!([{ "type": "text", "text": template }]));
    set_run(&mut engine, run);
    texts(&engine).concat()
}

#[test]
fn expressions_read_resources_entities_lists_and_maps() {
    let run = json!({ "score": 7, "seconds": 0.1, "wares": [{}, {}], "bag": { "gold": 12 } });
    for (template, expected) in [
        ("{Run.score + 2 * 3} {(Run.score + 2) * 3} {10 - 2 - 3} {-Run.score % 4}", "13 27 5 -3"),
        ("{player.Health.current}/{player.Health.max} {player.name}", "2/5 Ada"),
        ("{'north-gate'.Health.max} {Gate.Health.max} {@Transform.position.z}", "9 9 -10"),
        ("{count(Health)} {count(Run.wares)} {Run.bag.gold} [{Run.bag.lead}]", "2 2 12 []"),
        ("{Run.phase == 'ready' && !Run.easy} {Run.seconds == 0.1}", "true true"),
        ("{Run.score > 9 ? 'many' : Run.score > 5 ? 'some' : 'few'}", "some"),
        ("{Run.name || 'nobody'} {min(Run.score, 3)} {ceil(Run.seconds)}", "nobody 3 1"),
        ("{Run.bag.lead == 0} {Run.bag.lead != 0} {Run.bag.lead == 1}", "true false false"),
        ("{ghost.name == ''} {ghost.name == 'Ada'}", "true false"),
        ("[{ghost.Health.current}] {1 / 0} {{braces}}", "[] 0 {braces}"),
    ] {
        assert_eq!(shown(template, run.clone()), expected, "{template}");
    }
}

#[test]
fn numbers_have_formats() {
    for (format, number, expected) in [
        ("", 2.5, "2.5"),
        ("", 1.0 / 3.0, "0.33"),
        (":0", -0.2, "0"),
        (":000", 7.0, "007"),
        (":0.00", -1.5, "-1.50"),
        (":#,0.0", 1234567.0, "1,234,567.0"),
        (":0%", 0.256, "26%"),
        (":time", 59.99, "0:59"),
        (":time.0", 61.3, "1:01.3"),
        (":time", 3725.0, "1:02:05"),
    ] {
        let template = format!("{{Run.seconds{format}}}");
        assert_eq!(shown(&template, json!({ "seconds": number })), expected, "{template}");
    }
}

#[test]
fn what_a_field_holds_is_never_read_as_a_template_or_a_key() {
    for name in ["{Run.score}", "menu.resume", "<b>}{"] {
        assert_eq!(shown("{Run.name}", json!({ "name": name })), name);
    }
}

#[test]
fn tables_have_plurals_and_fall_back_to_the_first_language() {
    let with = json!({ "count": "Run.score" });
    let lives = json!({ "0": "No lives", "one": "{count} life", "other": "{count} lives" });
    let mut engine = start(json!({
        "ui/hud.screen.json": { "children": [
            { "type": "text", "text": "hud.lives", "with": with },
            { "type": "text", "text": "phase.{Run.phase}" },
            { "type": "text", "text": "menu.resume" },
            { "type": "text", "text": "{Run.speed:0.0}" },
        ] },
        "ui/de.strings.json": { "strings": { "phase.ready": "Bereit" } },
        "ui/en.strings.json": { "strings": { "hud.lives": lives, "phase.ready": "Ready" } },
        "ui/ru.strings.json": { "strings": { "hud.lives":
            { "one": "{count} жизнь", "few": "{count} жизни", "many": "{count} жизней", "other": "" } } },
    }));
    assert_eq!(texts(&engine), ["No lives", "Ready", "Resume", "2.0"]);
    set_run(&mut engine, json!({ "score": 21 }));
    engine.act(Action::Prefer(false, "de".into()));
    assert_eq!(texts(&engine), ["21 lives", "Bereit", "Weiter", "2,0"]);
    engine.act(Action::Prefer(false, "ru".into()));
    assert_eq!(texts(&engine), ["21 жизнь", "Ready", "Resume", "2.0"]);
}

#[test]
fn the_credits_of_the_first_language_are_shown_in_those_that_have_none() {
    for (first, other) in [("en", "de"), ("de", "en")] {
        let mut engine = start(json!({
            "ui/hud.screen.json": { "children": [{ "type": "text", "text": "credits.lines" }] },
            format!("ui/{first}.strings.json"): { "first": true, "strings": { "credits.lines": "Ada" } },
            format!("ui/{other}.strings.json"): {},
        }));
        engine.act(Action::Prefer(false, other.into()));
        assert_eq!(texts(&engine), ["Ada"], "{other}");
    }
    assert_eq!(shown("credits.lines", json!({})), "");
}

/// As `Intl.PluralRules` has them, by their first letters, with `x` for "other".
#[test]
fn plural_rules_are_those_of_the_cldr() {
    const COUNTS: [f64; 16] =
        [0., 1., 2., 3., 5., 10., 11., 12., 19., 21., 22., 101., 102., 111., 0.5, 1.5];
    for (language, expected) in [
        ("en", "xoxxxxxxxxxxxxxx"),
        ("ja", "xxxxxxxxxxxxxxxx"),
        ("fr", "ooxxxxxxxxxxxxoo"),
        ("pt-BR", "ooxxxxxxxxxxxxoo"),
        ("pt-PT", "xoxxxxxxxxxxxxxx"),
        ("hi", "ooxxxxxxxxxxxxox"),
        ("fa", "ooxxxxxxxxxxxxox"),
        ("ru", "moffmmmmmofofmxx"),
        ("uk", "moffmmmmmofofmxx"),
        ("be", "moffmmmmmofofmxx"),
        ("pl", "moffmmmmmmfmfmxx"),
        ("cs", "xoffxxxxxxxxxxmm"),
        ("hr", "xoffxxxxxofofxxx"),
        ("sr", "xoffxxxxxofofxxx"),
        ("ro", "fofffffffxxfffff"),
        ("lt", "xofffxxxxofofxmm"),
        ("sl", "xotfxxxxxxxotxff"),
        ("ar", "zotfffmmmmmxxmxx"),
        ("he", "xotxxxxxxxxxxxox"),
        ("tr", "xoxxxxxxxxxxxxxx"),
    ] {
        let letter = |count| plural(language, count).replace("other", "x")[..1].to_owned();
        assert_eq!(COUNTS.map(letter).concat(), expected, "{language}");
    }
}
