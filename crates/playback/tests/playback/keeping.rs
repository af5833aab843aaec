use serde_json::{Value, json};
use trefoil_core::glam::IVec3;
use trefoil_engine::{Edit, Engine, Game};
use trefoil_playback::{Change, Session};

use crate::run::{LAMP, Run, set, yard};

fn stop(run: Run, level: Game) -> Vec<Change> {
    run.session.finish(&run.engine).changes(Engine::new(level, 0).unwrap().world())
}

fn lines(changes: &[Change]) -> Vec<String> {
    let line = |it: &Change| {
        let values = it.values.as_ref().map(|(old, new)| format!(" {old} > {new}"));
        let contested = it.is_contested.then(|| " (contested)".to_owned());
        let obstacle = it.obstacle.as_ref().map(|why| format!(" ({why})"));
        let rest: String = [values, contested, obstacle].into_iter().flatten().collect();
        format!("{}: {}{rest}", it.name, it.what)
    };
    changes.iter().map(line).collect()
}

#[test]
fn only_the_last_word_by_hand_is_offered() {
    let mut run = Run::new();
    let height =
        |value: f32| json!([set("player", "CharacterController.jumpHeight", json!(value))]);
    run.edit(height(2.0));
    run.play(30);
    run.edit(height(2.5));
    run.edit(height(9.0));
    run.session.undo(&mut run.engine);
    run.edit(json!([set("player", "CharacterController.maxSpeed", json!(1))]));
    run.edit(json!([set("player", "CharacterController.maxSpeed", json!(5.5))]));
    run.edit(json!([
        { "op": "create", "id": "gone" }, { "op": "create", "id": "too", "parent": "gone" },
        { "op": "delete", "entity": "gone" },
        { "op": "create", "id": "post", "name": "Post", "prefab": LAMP },
        set("post/bulb", "PointLight.intensity", json!(1)),
        { "op": "resetField", "entity": "lamp/bulb", "component": "PointLight", "field": "intensity" },
        { "op": "addComponent", "entity": "player", "component": "Health" },
        set("player", "Health.max", json!(7)),
        { "op": "removeComponent", "entity": "crate", "component": "RigidBody" },
        { "op": "rename", "entity": "crate", "name": "Box" },
        set("eye", "CameraRig.yawDegrees", json!(5)), { "op": "delete", "entity": "eye" },
    ]));
    let changes = stop(run, yard());
    assert_eq!(
        lines(&changes),
        [
            "Post: New instance of prefabs/lamp.prefab.json",
            r#"Crate: Name "Crate" > "Box""#,
            "Crate: RigidBody removed",
            "lamp/bulb: PointLight.intensity 9 > 3",
            "Player: CharacterController.jumpHeight 1.2 > 2.5",
            "Player: Health added",
            "eye: Deleted",
        ]
    );
    let ops =
        |at: usize| Value::from_iter(changes[at].commands.iter().map(|it| json!(it)["op"].take()));
    assert_eq!([ops(0), ops(3)], [json!(["create", "setField"]), json!(["resetField"])]);
    assert_eq!(json!(changes[5].commands)[0]["fields"], json!({ "max": 7 }));
}

#[test]
fn a_duplicate_stays_an_instance_with_its_overrides() {
    let mut run = Run::new();
    assert_eq!(run.edit(json!([{ "op": "duplicate", "entity": "lamp" }])), ["lamp-2"]);
    let create = json!({
        "op": "create", "id": "lamp-2", "name": "", "parent": null, "prefab": LAMP, "components": {} });
    let brighter = set("lamp-2/bulb", "PointLight.intensity", json!(9));
    assert_eq!(json!(stop(run, yard())[0].commands), json!([create, brighter]));
}

#[test]
fn a_change_to_the_file_during_play_is_pointed_out() {
    let mut run = Run::new();
    let spawn = Edit::Spawn {
        prefab: Some(LAMP.into()),
        name: String::new(),
        components: Default::default(),
    };
    let spawned = run.engine.edit(spawn).map(|id| run.engine.world().label(id)).unwrap();
    run.edit(json!([
        set("player", "CharacterController.jumpHeight", json!(2)),
        set("player", "CharacterController.maxSpeed", json!(2)),
        set("floor", "Collider.friction", json!(0)),
        set(&spawned, "Transform.position", json!([1, 1, 1])),
        set("eye", "CameraRig.target", json!(spawned)),
    ]));
    let mut level = yard();
    level.entities[2].components["CharacterController"] = json!({ "jumpHeight": 4 });
    level.entities.remove(0);
    assert_eq!(
        lines(&stop(run, level)),
        [
            &format!("{spawned}: Transform (The game spawned it, so the level does not have it.)"),
            &format!(
                r#"eye: CameraRig.target "crate" > "{spawned}" (It names {spawned}, which the level does not have.)"#
            ),
            "floor: Collider (It was deleted from the level during Play.)",
            "Player: CharacterController.maxSpeed 5.5 > 2",
            "Player: CharacterController.jumpHeight 4 > 2 (contested)",
        ]
    );
}

#[test]
fn held_values_are_those_of_their_moment() {
    let mut run = Run::new();
    run.play(150);
    let fallen = run.get("crate", "Transform.position");
    run.session.hold_values(&mut run.engine, &["crate".into(), "floor".into()]);
    run.edit(json!([set("crate", "Transform.position", json!([0, 9, 0]))]));
    run.session.undo(&mut run.engine);
    run.seek(10);
    let changes = stop(run, yard());
    let position = changes.iter().find(|it| it.what == "Transform.position").unwrap();
    assert_eq!(position.values, Some((json!([3, 2, 0]), fallen)));
    assert!(changes.iter().all(|it| it.entity == "crate"));
}

#[test]
fn a_new_instance_whose_values_are_held_overrides_only_those_that_differ() {
    let mut run = Run::new();
    let components = json!({ "Transform": { "position": [1, 2, 3] } });
    run.edit(json!([{ "op": "create", "id": "post", "prefab": LAMP, "components": components }]));
    run.play(2);
    run.session.hold_values(&mut run.engine, &["post".into()]);
    let commands = json!(stop(run, yard())[0].commands);
    let written = commands.as_array().unwrap().iter().filter(|it| it["op"] == "setField");
    assert_eq!(Vec::from_iter(written), [&set("post", "Transform.position", json!([1, 2, 3]))]);
}

#[test]
fn positions_are_kept_as_if_the_origin_had_not_been_shifted() {
    let mut run = Run::new();
    run.engine.world_mut().shift_origin(IVec3::new(0, 0, -256));
    run.session.hold_values(&mut run.engine, &["floor".into()]);
    let components = json!({ "Transform": { "position": [0, 0, 6] } });
    run.edit(json!([
        set("crate", "Transform.position", json!([3, 5, 256])),
        { "op": "create", "id": "top", "components": components },
        { "op": "create", "id": "below", "parent": "top", "components": components },
    ]));
    let changes = stop(run, yard());
    assert_eq!(lines(&changes), ["top: New entity", "Crate: Transform.position [3,2,0] > [3,5,0]"]);
    let z =
        |at: usize| json!(changes[0].commands[at])["components"]["Transform"]["position"][2].take();
    assert_eq!([z(0), z(1)], [-250, 6]);
}

#[test]
fn what_was_moved_out_of_a_deleted_entity_keeps_its_changes() {
    let nested = || {
        let mut level = yard();
        level.entities[1].parent = Some("floor".into());
        level.entities[2].parent = Some("crate".into());
        level
    };
    let mut engine = Engine::new(nested(), 0).unwrap();
    let mut run = Run { session: Session::begin(&mut engine), engine };
    run.edit(json!([
        set("player", "CharacterController.jumpHeight", json!(2)),
        { "op": "reparent", "entity": "crate" }, { "op": "delete", "entity": "floor" },
        { "op": "create", "id": "tray" }, { "op": "create", "id": "cup", "parent": "tray" },
        { "op": "reparent", "entity": "cup" }, { "op": "delete", "entity": "tray" },
    ]));
    let changes = stop(run, nested());
    assert_eq!(
        lines(&changes),
        [
            "cup: New entity",
            r#"Crate: Parent "floor" > null"#,
            "Player: CharacterController.jumpHeight 1.2 > 2",
            "floor: Deleted",
        ]
    );
    assert_eq!(json!(changes[0].commands)[3], json!({ "op": "delete", "entity": "tray" }));
}
