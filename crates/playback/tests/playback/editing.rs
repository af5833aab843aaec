use serde_json::{Value, json};
use trefoil_engine::Edit;

use crate::run::{LAMP, Run, set};

#[test]
fn a_higher_jump_that_is_set_in_the_air_is_the_next_one() {
    let peaks = |is_raised: bool| {
        let mut run = Run::new();
        run.play(5);
        [is_raised, false].map(|raises| {
            run.jump();
            if raises {
                run.edit(json!([set("player", "CharacterController.jumpHeight", json!(3))]));
            }
            let heights = (0..60).map(|_| {
                run.play(1);
                run.get("player", "Transform.position")[1].as_f64().unwrap()
            });
            heights.fold(0.0, f64::max)
        })
    };
    let (plain, raised) = (peaks(false), peaks(true));
    assert_eq!(raised[0], plain[0]);
    assert!((plain[1] - 1.2).abs() < 0.01 && (raised[1] - 3.0).abs() < 0.01, "{raised:?}");
}

#[test]
fn every_command_is_undone_and_redone_and_all_of_it_replays() {
    let mut run = Run::new();
    run.play(10);
    for command in [
        set("crate", "Transform.position", json!([1, 5, 1])),
        json!({ "op": "resetField", "entity": "lamp/bulb", "component": "PointLight", "field": "intensity" }),
        json!({ "op": "addComponent", "entity": "player", "component": "Health", "fields": { "max": 7 } }),
        json!({ "op": "removeComponent", "entity": "crate", "component": "RigidBody" }),
        json!({ "op": "create", "id": "post", "parent": "crate", "prefab": LAMP }),
        json!({ "op": "create", "name": "Bare" }),
        json!({ "op": "duplicate", "entity": "crate" }),
        json!({ "op": "rename", "entity": "floor", "name": "Ground" }),
        json!({ "op": "reparent", "entity": "lamp", "parent": "player" }),
        json!({ "op": "delete", "entity": "crate" }),
    ] {
        let before = run.entities();
        run.edit(json!([command]));
        let after = run.entities();
        assert_ne!(after, before, "{command}");
        assert_eq!(run.session.undo(&mut run.engine).as_deref(), Some("Undo: Edit"));
        assert_eq!(run.entities(), before, "{command}");
        run.session.redo(&mut run.engine).unwrap();
        if command["op"] != "delete" {
            assert_eq!(run.entities(), after, "{command}");
        }
        run.play(3);
    }
    assert_eq!(run.entity("crate"), Value::Null);
    assert_eq!(run.get("lamp/bulb", "PointLight.intensity"), 3);
    assert_eq!(run.entity("post-2/bulb")["parent"], "post-2");
    run.assert_replays();
}

#[test]
fn a_step_is_made_whole_or_not_at_all() {
    let mut run = Run::new();
    let before = run.entities();
    let create = json!({ "op": "create", "id": "box" });
    let lift = set("crate", "Transform.position", json!([0, 9, 0]));
    for (command, code) in [
        (set("player", "CharacterController.jumpHeight", json!(-1)), "T0203"),
        (set("player", "CharacterController.grounded", json!(true)), "T0311"),
        (set("player", "CharacterController.jumpHieght", json!(1)), "T0201"),
        (set("player", "Health.max", json!(1)), "T0116"),
        (set("eye", "CameraRig.target", json!("nobody")), "T0204"),
        (json!({ "op": "create", "id": "floor" }), "T0111"),
        (json!({ "op": "create", "prefab": "none.prefab.json" }), "T0117"),
        (json!({ "op": "reparent", "entity": "lamp", "parent": "lamp/bulb" }), "T0210"),
        (json!({ "op": "delete", "entity": "lamp/bulb" }), "T1551"),
    ] {
        let refused = run.try_edit(json!([create, lift, command])).unwrap_err();
        assert_eq!((&*refused.code, &run.entities()), (code, &before), "{command}");
    }
    let note = json!([{ "op": "annotate", "entity": "crate", "note": "Heavy." }]);
    assert_eq!(&*run.try_edit(note).unwrap_err().code, "T1550");
    assert_eq!(run.session.undo(&mut run.engine), None);
    run.assert_replays();
}

#[test]
fn an_entity_that_the_game_spawned_can_be_edited_and_referred_to() {
    let mut run = Run::new();
    let spawn = Edit::Spawn {
        prefab: Some(LAMP.into()),
        name: "Spark".into(),
        components: Default::default(),
    };
    let spawned = run.engine.edit(spawn).map(|id| run.engine.world().label(id)).unwrap();
    run.edit(json!([set("eye", "CameraRig.target", json!(spawned))]));
    run.edit(json!([{ "op": "create", "id": "tail", "parent": spawned }]));
    let before = run.entities();
    run.edit(json!([{ "op": "delete", "entity": spawned }]));
    assert_eq!(run.entity("tail"), Value::Null);
    run.session.undo(&mut run.engine);
    assert_eq!(run.entities(), before);
    run.assert_replays();
}

#[test]
fn a_preview_shows_and_changes_nothing_that_follows() {
    let (mut plain, mut dragged) = (Run::new(), Run::new());
    for height in 0..200 {
        let commands = json!([
            set("crate", "Transform.position", json!([0, height, 0])),
            set("floor", "Collider.size", json!([1, 1, 1])),
            set("player", "PlayerInput.jumpAction", json!(format!("hop {height}"))),
        ]);
        dragged.session.preview(&mut dragged.engine, serde_json::from_value(commands).unwrap());
        dragged.play(1);
        assert_eq!(dragged.get("crate", "Transform.position"), json!([0, height, 0]));
    }
    plain.play(200);
    dragged.session.preview(&mut dragged.engine, Vec::new());
    assert_eq!(dragged.engine.recording(), plain.engine.recording());
    assert_eq!(dragged.entities(), plain.entities());
}
