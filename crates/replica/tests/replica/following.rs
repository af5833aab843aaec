use serde_json::{Value, json};
use trefoil_core::{Diagnostic, Model, ModelData, Transform};
use trefoil_document::{Command, Delta};
use trefoil_engine::{Engine, Game};
use trefoil_replica::Synced;

use crate::{Desk, LAMP, LEVEL, commands, file, harbour, lamp, set};

/// One command on entities that are there, chosen by `dice`. Many are refused.
fn any_command(ids: &[String], dice: &mut impl FnMut(usize) -> usize) -> Value {
    let [a, b] = [(); 2].map(|()| ids[dice(ids.len())].as_str());
    let (new, number) = (format!("new-{}", dice(1000)), dice(9));
    match dice(14) {
        0 => json!({ "op": "create", "id": new, "parent": a, "components": { "Transform": {} } }),
        1 => json!({ "op": "create", "id": new, "prefab": LAMP }),
        2 => json!({ "op": "create", "id": new, "components": { "Joint": { "connected": a } } }),
        3 => json!({ "op": "delete", "entity": a }),
        4 => json!({ "op": "rename", "entity": a, "name": new }),
        5 => json!({ "op": "reparent", "entity": a, "parent": b }),
        6 => json!({ "op": "reparent", "entity": a }),
        7 => json!({ "op": "reorder", "entity": a, "before": (number > 2).then_some(b) }),
        8 => json!({ "op": "addComponent", "entity": a, "component": "Shape" }),
        9 => json!({ "op": "removeComponent", "entity": a, "component": "Shape" }),
        10 => {
            json!({ "op": "resetField", "entity": a, "component": "Transform", "field": "position" })
        }
        11 => set(a, "PointLight", "intensity", json!(number)),
        12 => set(a, "Joint", "connected", json!(b)),
        _ => set(a, "Transform", "position", json!([number, 0, 1])),
    }
}

#[test]
fn the_world_follows_any_edit_from_its_guess_to_its_answer_and_its_undoing() {
    let (mut desk, mut state) = (Desk::new(&harbour()), 7_u64);
    let mut dice = |sides: usize| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (state >> 33) as usize % sides
    };
    let (mut made, mut refused) = (0, 0);
    for _ in 0..250 {
        let before = desk.seen();
        let ids = Vec::from_iter(before.iter().map(|it| it.id.clone()).chain(["nobody".into()]));
        let edit = commands((0..=dice(2)).map(|_| any_command(&ids, &mut dice)).collect());
        desk.stage.expect(1, edit.clone());
        desk.sync();
        let (guessed, answer) = (desk.seen(), desk.change(edit.clone()));
        answer.iter().for_each(|delta| _ = desk.hear(delta));
        desk.stage.settle(LEVEL, 1);
        desk.sync();
        desk.assert_in_step();
        let Ok(delta) = answer else {
            assert_eq!(desk.seen(), before, "{edit:?}");
            refused += 1;
            continue;
        };
        assert_eq!(desk.seen(), guessed, "{edit:?}");
        made += 1;
        if dice(4) == 0 {
            desk.editor.undo();
            desk.hear(&delta.inverse());
            desk.assert_in_step();
        }
    }
    assert!(made > 50 && refused > 50, "{made} were made and {refused} refused");
}

#[test]
fn an_edit_writes_only_what_it_touches() {
    let mut desk = Desk::new(&harbour());
    let world = desk.engine.world_mut();
    let (watch, mut slots) = (world.watch(&[world.id_of::<Transform>()]), Vec::new());
    world.drain(watch, &mut slots);
    let delta =
        desk.change(commands(json!([set("crate", "Transform", "position", json!([1, 1, 1]))])));
    assert_eq!(desk.hear(&delta.unwrap()), Synced::Changed);
    desk.engine.world_mut().drain(watch, &mut slots);
    assert_eq!(slots, [desk.world().find("crate").unwrap().slot()]);
    assert_eq!(desk.sync(), Synced::Same);
}

#[test]
fn an_answer_that_was_guessed_right_is_no_news() {
    let mut desk = Desk::new(&harbour());
    let edit = commands(
        json!([set("crate", "Transform", "position", json!([1, 1.5, 1])), { "op": "create", "id": "new" }]),
    );
    desk.stage.expect(1, edit.clone());
    assert_eq!(desk.sync(), Synced::Reshaped);
    let delta = desk.change(edit).unwrap();
    assert_eq!(desk.hear(&delta), Synced::Same);
    desk.stage.settle(LEVEL, 1);
    assert_eq!(desk.sync(), Synced::Same);
}

#[test]
fn a_preview_lies_over_the_changes_of_others_and_leaves_no_trace() {
    let mut desk = Desk::new(&harbour());
    let ghost = json!({ "op": "create", "id": "ghost", "prefab": LAMP });
    desk.stage
        .preview(commands(json!([set("crate", "Transform", "position", json!([9, 9, 9])), ghost])));
    let delta =
        desk.change(commands(json!([set("crate", "Transform", "scale", json!([3, 3, 3]))])));
    desk.hear(&delta.unwrap());
    let shown = &desk.entity("crate").components["Transform"];
    assert_eq!((&shown["position"], &shown["scale"]), (&json!([9, 9, 9]), &json!([3, 3, 3])));
    assert_eq!(desk.entity("ghost/bulb").instance.as_deref(), Some("ghost"));
    desk.stage.preview(Vec::new());
    desk.sync();
    desk.assert_in_step();
}

#[test]
fn a_delta_that_does_not_fit_asks_for_the_file_and_changes_nothing() {
    let mut desk = Desk::new(&harbour());
    let create = |id: &str| commands(json!([{ "op": "create", "id": id }]));
    let missed = desk.change(create("a")).unwrap();
    let next = desk.change(create("b")).unwrap();
    for delta in [&next, &missed.clone().inverse(), &Delta { has_more: true, ..missed }] {
        assert!(!desk.stage.apply(LEVEL, delta));
        assert_eq!(desk.sync(), Synced::Same);
    }
}

#[test]
fn instances_follow_their_prefab_and_keep_their_overrides() {
    let mut desk = Desk::new(&harbour());
    let mut changed = lamp();
    changed[1]["components"]["PointLight"]["color"] = json!("#ff0000");
    changed.as_array_mut().unwrap().push(json!({ "id": "shade", "parent": "bulb" }));
    desk.save_lamp(&changed);
    desk.sync();
    desk.assert_in_step();
    let bulb = desk.entity("lamp/bulb");
    assert_eq!(bulb.components["PointLight"]["color"], "#ff0000");
    assert_eq!(bulb.components["PointLight"]["intensity"], 5);
    assert_eq!(json!(bulb.overrides), harbour()[3]["overrides"]["bulb"]);
    assert_eq!(json!(bulb.inherited), json!(["PointLight", "Shape"]));
    desk.save_lamp(&lamp());
    desk.sync();
    desk.assert_in_step();
}

#[test]
fn an_id_passes_between_a_plain_entity_and_a_part_of_an_instance() {
    let hook = json!({ "id": "hook", "parent": "lamp/bulb" });
    let unpacked = json!([{ "id": "lamp" }, { "id": "lamp/bulb", "parent": "lamp" }, hook]);
    let packed = json!([{ "id": "lamp", "prefab": LAMP }, hook]);
    let mut desk = Desk::new(&unpacked);
    for entities in [packed, unpacked] {
        desk.stage.read(LEVEL, file("Level", &entities)).unwrap();
        desk.sync();
        assert_eq!(desk.seen(), Desk::new(&entities).seen());
    }
}

#[test]
fn a_fault_costs_only_its_own_value_or_link_and_goes_when_it_is_mended() {
    let mut desk = Desk::new(&json!([
        { "id": "a", "parent": "b" },
        { "id": "b", "parent": "a" },
        { "id": "c", "parent": "later", "components": { "Glow": { "size": 2 } } },
        { "id": "d", "prefab": "prefabs/gone.prefab.json" },
        { "id": "e", "components": { "Transform": { "position": "up", "scale": [2, 2, 2] } } },
    ]));
    let mut codes = desk.codes();
    codes.sort();
    assert_eq!(codes, ["T0110", "T0112", "T0113", "T0117", "T0202"]);
    assert_eq!(desk.seen().len(), 5);
    assert_eq!(desk.pose("e").scale.x, 2.0);
    assert_eq!(desk.entity("c").components["Glow"], json!({ "size": 2 }));
    assert_eq!(desk.stage.play(&mut desk.engine, 0).unwrap_err().len(), 4);

    let mends = json!([{ "op": "create", "id": "later" }, { "op": "reparent", "entity": "a" }]);
    let delta = desk.change(commands(mends)).unwrap();
    desk.hear(&delta);
    assert_eq!(desk.rows(), "a .b d e later .c");
    assert_eq!(desk.codes(), ["T0117", "T0202", "T0110"]);
}

#[test]
fn a_chain_of_parents_is_cut_at_the_limit_from_either_end() {
    let link = |at: usize| json!({ "id": format!("{at}"), "parent": (at > 0).then(|| format!("{}", at - 1)) });
    for chain in [Value::from_iter((0..300).map(link)), Value::from_iter((0..300).rev().map(link))]
    {
        let mut desk = Desk::new(&chain);
        assert!(desk.codes().contains(&"T0105".to_owned()));
        let deepest = desk
            .stage
            .tree(desk.engine.world())
            .search("", usize::MAX)
            .into_iter()
            .map(|row| row.depth)
            .max();
        assert_eq!(deepest, Some(255));
    }
    assert_eq!(Desk::new(&Value::from_iter((0..256).map(link))).codes(), [""; 0]);
}

#[test]
fn a_file_that_cannot_be_read_empties_the_stage_until_it_is_mended() {
    let mut desk = Desk::new(&harbour());
    let errors = desk.stage.read(LEVEL, "{\n  \"kind\": \"Level\",\n  oops").unwrap_err();
    assert_eq!((&*errors[0].code, errors[0].line), ("T0102", Some(3)));
    desk.sync();
    assert_eq!(desk.rows(), "");
    let refusal = desk.plan(json!({ "type": "edit", "commands": [{ "op": "create" }] }));
    assert_eq!(&*refusal.unwrap_err().code, "T1520");
    desk.stage.read(LEVEL, format!("\u{feff}{}\r\n", file("Level", &harbour()))).unwrap();
    desk.sync();
    desk.assert_in_step();
}

#[test]
fn an_asset_enters_the_world_when_it_has_come_and_a_broken_one_is_a_problem() {
    let model = |id, path| json!({ "id": id, "components": { "Model": { "asset": path } } });
    let mut desk = Desk::new(&json!([model("a", "a.glb"), model("b", "b.glb")]));
    let drawn = |desk: &Desk| {
        let world = desk.world();
        world.arena.path(world.get::<Model>(world.find("a").unwrap()).unwrap().asset).to_owned()
    };
    assert_eq!(drawn(&desk), "");
    assert_eq!(desk.entity("a").components["Model"]["asset"], "a.glb");

    let paths = Vec::from_iter(desk.stage.take_wanted());
    assert_eq!(paths, ["a.glb", "b.glb"]);
    let cooked = |hash| {
        let models = [("a.glb".to_owned(), ModelData { hash, ..ModelData::default() })].into();
        Game { models, ..Game::default() }
    };
    let fault = Diagnostic::error("T0117", "There is no file \"b.glb\".", "");
    desk.stage.supply(&paths, cooked(1), &[fault]);
    desk.stage.settle_assets(paths.clone());
    assert_eq!(desk.sync(), Synced::Changed);
    assert_eq!((drawn(&desk), desk.codes()), ("a.glb".into(), vec!["T0117".into()]));
    assert_eq!(Vec::from_iter(desk.stage.failed()), ["b.glb"]);

    desk.stage.supply(&paths[..1], cooked(2), &[]);
    assert_eq!(desk.sync(), Synced::Replaced);
    assert_eq!(desk.world().models["a.glb"].hash, 2);
    let delta = desk.change(vec![Command::Delete { entity: "b".into() }]).unwrap();
    desk.hear(&delta);
    assert_eq!(desk.codes(), [""; 0]);
}

#[test]
fn a_game_is_the_one_that_the_file_gives_and_hears_no_change_until_it_stops() {
    let mut desk = Desk::new(&harbour());
    desk.assert_in_step();
    let entities =
        trefoil_document::Loader::new(&desk.registry, &mut desk.files).level(LEVEL).unwrap();
    let mut built =
        Engine::new(Game { level: LEVEL.into(), entities, ..Game::default() }, 5).unwrap();
    desk.stage.play(&mut desk.engine, 5).unwrap();
    let delta = desk.change(vec![Command::Delete { entity: "crate".into() }]).unwrap();
    assert_eq!(desk.hear(&delta), Synced::Same);
    assert_eq!(desk.engine.hash(), built.hash());

    let spawned = desk.engine.world_mut().spawn().unwrap();
    desk.stage.note_play();
    let last = desk.stage.tree(desk.engine.world()).search("", usize::MAX).pop().unwrap();
    assert_eq!((last.origin, &last.id), ("spawned", &desk.world().label(spawned)));
    assert_eq!(desk.entity(&last.id).id, last.id);
    desk.stage.stop();
    assert_eq!(desk.sync(), Synced::Replaced);
    desk.assert_in_step();
}
