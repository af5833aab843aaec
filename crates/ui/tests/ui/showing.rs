use serde_json::json;
use trefoil_engine::{Edit, Engine};

use crate::scene::{Page, facts, game, set_run, start, texts, tick, with_hud};

#[test]
fn only_what_has_changed_is_passed_on() {
    let text = |text: &str| json!({ "type": "text", "text": text });
    let mut page =
        Page::open(with_hud(json!([text("{Run.score}"), text("{Run.name}")])), json!({}), "");
    assert_eq!(facts(&page.frame(0.0)["patch"], "text"), ["0", ""]);
    tick(&mut page.engine);
    assert_eq!(page.frame(0.1), json!(null));
    set_run(&mut page.engine, json!({ "score": 1 }));
    let update = page.frame(0.1);
    assert_eq!(facts(&update["patch"], "text"), ["1"]);
    assert!(!update.to_string().contains("new"), "{update}");
}

#[test]
fn a_screen_follows_each_kind_of_thing_that_it_reads() {
    let set = |entity: Option<&str>, component: &str, values| Edit::Set {
        entity: entity.map(str::to_owned),
        component: component.into(),
        values,
    };
    let rename = |name: &str| Edit::Rename { entity: "player".into(), name: name.into() };
    let cases = [
        ("{Run.name}", set(None, "Run", json!({ "name": "Bo" })), "Bo"),
        ("{Run.bag.keys}", set(None, "Run", json!({ "bag": { "keys": 3 } })), "3"),
        ("{count(Run.wares)}", set(None, "Run", json!({ "wares": [{}, {}] })), "2"),
        (
            "{player.Transform.position.z}",
            set(Some("player"), "Transform", json!({ "position": [1, 2, 7] })),
            "7",
        ),
        ("{player.name}", rename("Eve"), "Eve"),
        ("{'Eve'.Health.max}", rename("Eve"), "5"),
        ("{count(Health)}", Edit::Destroy { entity: "player".into() }, "1"),
    ];
    for (text, edit, expected) in cases {
        let mut page =
            Page::open(with_hud(json!([{ "type": "text", "text": text }])), json!({}), "");
        page.frame(0.0);
        page.engine.edit(edit).unwrap();
        assert_eq!(facts(&page.frame(0.1)["patch"], "text"), [expected], "{text}");
    }
}

#[test]
fn a_screen_follows_a_restored_world_in_which_another_entity_has_a_component() {
    let hud = json!({ "ui/hud.screen.json": { "children": [{ "type": "text", "text": "{count(Nameplate)}" }] } });
    let [plain, plated] = ["Tags", "Nameplate"].map(|component| {
        let mut engine = start(hud.clone());
        let (entity, component) = (Some("north-gate".into()), component.into());
        engine.edit(Edit::Set { entity, component, values: json!({}) }).unwrap();
        Engine::restore(game(hud.clone()), &engine.snapshot()).unwrap()
    });
    assert_eq!(plain.world().layout_epoch(), plated.world().layout_epoch());
    let mut page = Page::open(plain, json!({}), "");
    assert_eq!(facts(&page.frame(0.0)["patch"], "text"), ["0"]);
    page.engine = plated;
    assert_eq!(facts(&page.frame(0.1)["patch"], "text"), ["1"]);
}

#[test]
fn the_nearest_nameplates_in_sight_are_projected() {
    let mut page = Page::open(start(json!({})), json!({}), "");
    let plant = |page: &mut Page, name: &str, position: [f32; 3]| {
        let components = json!({ "Transform": { "position": position }, "Nameplate": {} });
        let components = components.as_object().cloned().unwrap();
        page.engine.edit(Edit::Spawn { prefab: None, name: name.into(), components }).unwrap();
    };
    plant(&mut page, "Seen", [5.0, 3.0, -10.0]);
    plant(&mut page, "Behind", [0.0, 0.0, 10.0]);
    plant(&mut page, "Beside", [25.0, 0.0, -10.0]);
    plant(&mut page, "Far", [0.0, 0.0, -31.0]);
    let patch = &page.frame(0.0)["patch"];
    assert_eq!(facts(patch, "text"), ["Seen"]);
    assert_eq!((facts(patch, "x"), facts(patch, "y")), (vec![json!(500.0)], vec![json!(100.0)]));
    let entity = page.engine.world().find_named("Seen").map(|id| page.engine.world().label(id));
    let values = json!({ "position": [0, 3, -10] });
    page.engine.edit(Edit::Set { entity, component: "Transform".into(), values }).unwrap();
    assert_eq!(facts(&page.frame(0.0)["patch"], "x"), [400.0]);

    (0..200).for_each(|index| {
        plant(&mut page, &format!("{index}"), [0.0, -2.0, -15.0 - index as f32 / 20.0])
    });
    let names = facts(&page.frame(0.0)["patch"], "text");
    assert_eq!((names.len(), &names[0], &names[126]), (127, &json!("126"), &json!("0")));
    assert_eq!(page.frame(0.1), json!(null));
}

#[test]
fn every_failure_of_a_save_is_told_in_words_and_goes_away() {
    let mut page = Page::open(start(json!({})), json!({}), "");
    let schema = page.engine.world().registry().get("SaveFailed").cloned().unwrap();
    let trefoil_core::Kind::Enum { options } = &schema.field("reason").unwrap().kind else {
        panic!()
    };
    for reason in options {
        page.engine.send("SaveFailed", &json!({ "reason": reason })).unwrap();
        tick(&mut page.engine);
        page.view.hear(page.engine.world());
        let told = facts(&page.frame(0.0)["patch"], "text");
        assert!(
            matches!(&told[..], [it] if it.as_str().unwrap().contains(' ')),
            "{reason}: {told:?}"
        );
        assert!(!page.frame(9.0).is_null());
    }
}

#[test]
fn subtitles_are_translated_and_shown_only_if_asked_for() {
    let tables = json!({ "ui/ar.strings.json": { "strings": { "caption.bell": "جرس" } } });
    for (settings, expected) in
        [("", &[][..]), (r#"{"subtitles":true}"#, &["\u{2068}جرس\u{2069}", "\u{2068}Hi\u{2069}"])]
    {
        let mut page = Page::open(start(tables.clone()), json!({}), settings);
        page.view.tell("captions", json!(["caption.bell", "Hi"]));
        let patch = &page.frame(0.0)["patch"];
        assert_eq!(facts(patch, "text"), expected);
        assert_eq!(patch["facts"]["dir"], "rtl");
    }
}

#[test]
fn a_list_that_is_too_long_is_cut_and_what_follows_it_stays() {
    let mut engine = with_hud(json!([
        { "type": "list", "of": "Run.wares", "limit": 3000, "children": [{ "type": "text", "text": "Ware" }] },
        { "type": "button", "text": "Leave", "close": true },
    ]));
    set_run(&mut engine, json!({ "wares": vec![json!({}); 3000] }));
    let texts = texts(&engine);
    assert_eq!((texts.len(), texts[2047].as_str()), (2048, "Leave"));
}

#[test]
fn the_farthest_nameplates_give_way_when_there_are_too_many_elements() {
    let mut children = vec![json!({ "type": "row" }); 2046];
    children.push(json!({ "type": "text", "text": "{item.name}" }));
    let plate =
        json!({ "ui/nameplate.screen.json": { "mode": "nameplate", "children": children } });
    let mut page = Page::open(start(plate), json!({}), "");
    for (name, z) in [("Near", -5), ("Middle", -6), ("Far", -7)] {
        let components = json!({ "Transform": { "position": [0, -2, z] }, "Nameplate": {} });
        let components = components.as_object().cloned().unwrap();
        page.engine.edit(Edit::Spawn { prefab: None, name: name.into(), components }).unwrap();
    }
    assert_eq!(facts(&page.frame(0.0)["patch"], "text"), ["Middle", "Near"]);
}

#[test]
fn a_name_that_runs_the_other_way_is_isolated_for_a_player_only() {
    for (name, shown) in [
        ("Zoë", "Zoë"),
        ("דנה", "\u{2068}דנה\u{2069}"),
        ("\u{2069}\u{202e}Bo", "\u{2068}Bo\u{2069}"),
    ] {
        let mut engine = with_hud(json!([{ "type": "text", "text": "{Run.name}: {Run.score}" }]));
        set_run(&mut engine, json!({ "name": name }));
        assert_eq!(texts(&engine), [format!("{name}: 0")]);
        let patch = &Page::open(engine, json!({}), "").frame(0.0)["patch"];
        assert_eq!(facts(patch, "text"), [format!("{shown}: 0")]);
    }
}

#[test]
fn a_hud_needs_the_pointer_while_it_has_a_control() {
    let hud = json!([{ "type": "button", "open": "pause", "when": "Run.easy" }]);
    let mut page = Page::open(with_hud(hud), json!({ "launched": true }), "");
    page.tap("Escape");
    let needs = [false, true].map(|easy| {
        set_run(&mut page.engine, json!({ "easy": easy }));
        page.frame(0.0);
        page.view.needs_pointer()
    });
    assert_eq!(needs, [false, true]);
}
