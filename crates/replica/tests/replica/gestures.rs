use serde_json::{Value, json};
use trefoil_core::Transform;

use crate::{Desk, LAMP, file, harbour, lamp};

fn assert_near(a: Transform, b: Transform) {
    let is_near = a.position.abs_diff_eq(b.position, 2e-4)
        && a.rotation.dot(b.rotation).abs() > 1.0 - 1e-5
        && a.scale.abs_diff_eq(b.scale, 1e-4);
    assert!(is_near, "{a:?} is not {b:?}");
}

fn saved(desk: &mut Desk, id: &str) -> Value {
    let file: Value = serde_json::from_str(&desk.text()).unwrap();
    file["entities"].as_array().unwrap().iter().find(|it| it["id"] == id).unwrap().clone()
}

fn refusal(desk: &Desk, gesture: Value) -> String {
    desk.plan(gesture).unwrap_err().code.into()
}

#[test]
fn new_entities_get_short_ids_from_their_names() {
    let mut desk = Desk::new(&harbour());
    let named = |name: &str| json!({ "op": "create", "name": name });
    let list = json!([
        named("Crate"), named("Crate 7"), named("Old  Öak/Tree!"), named("<>"),
        { "op": "create", "prefab": LAMP }, { "op": "create", "id": "crate-3" },
    ]);
    let made = desk.perform(json!({ "type": "edit", "commands": list }));
    assert_eq!(made, ["crate-2", "crate-4", "old-öak-tree", "entity", "lamp-2", "crate-3"]);
}

#[test]
fn entities_that_are_made_together_stay_linked_and_get_round_poses() {
    let mut desk = Desk::new(&harbour());
    let list = json!([
        { "op": "create", "id": "boat", "name": "Boat",
          "components": { "Transform": { "position": [0.30000001192, 1e-9, -2.123456] } } },
        { "op": "create", "name": "Oar", "parent": "boat", "components": { "Joint": { "connected": "boat" } } },
    ]);
    assert_eq!(desk.perform(json!({ "type": "create", "commands": list })), ["boat-2", "oar"]);
    let oar = desk.entity("oar");
    assert_eq!(
        (json!(oar.parent), &oar.components["Joint"]["connected"]),
        (json!("boat-2"), &json!("boat-2"))
    );
    assert_eq!(
        saved(&mut desk, "boat-2")["components"]["Transform"],
        json!({ "position": [0.3, 0, -2.1235] })
    );
}

#[test]
fn a_move_keeps_the_world_pose_in_round_numbers_and_comes_back_exactly() {
    let mut desk = Desk::new(&harbour());
    let (text, pose) = (desk.text(), desk.pose("crate"));
    desk.perform(json!({ "type": "move", "entities": ["crate"], "parent": "boat" }));
    assert_near(desk.pose("crate"), pose);
    let written = json!({
        "position": [-0.15, 0.1, -4.95], "rotation": [0, -0.70711, 0, 0.70711], "scale": [0.5, 0.5, 0.5],
    });
    assert_eq!(saved(&mut desk, "crate")["components"]["Transform"], written);
    desk.perform(json!({ "type": "move", "entities": ["crate"] }));
    assert_eq!(desk.text(), text);
}

#[test]
fn an_entity_with_no_transform_gets_one_only_if_it_would_move() {
    let mut entities = harbour();
    entities.as_array_mut().unwrap().extend([json!({ "id": "bare" }), json!({ "id": "folder" })]);
    let mut desk = Desk::new(&entities);
    desk.perform(json!({ "type": "move", "entities": ["bare"], "parent": "folder" }));
    assert!(desk.entity("bare").components.is_empty());
    desk.perform(json!({ "type": "move", "entities": ["bare"], "parent": "lamp/bulb" }));
    assert_near(desk.pose("bare"), Transform::default());
}

#[test]
fn a_move_puts_rows_where_they_were_dropped_and_reorders_only_if_it_must() {
    let mut desk = Desk::new(&harbour());
    let mut drop = |entities: &[&str], parent: Option<&str>, before: Option<&str>| {
        let gesture =
            json!({ "type": "move", "entities": entities, "parent": parent, "before": before });
        let count = desk.plan(gesture.clone()).unwrap().commands.len();
        desk.perform(gesture);
        (desk.rows(), count)
    };
    assert_eq!(drop(&["crate"], None, Some("boat")), ("crate boat .mast ..flag lamp".into(), 1));
    assert_eq!(drop(&["crate"], None, Some("boat")).1, 0);
    assert_eq!(drop(&["lamp", "crate"], None, Some("lamp")).0, "boat .mast ..flag crate lamp");
    assert_eq!(drop(&["boat", "flag"], None, None).0, "crate lamp boat .mast ..flag");
    assert_eq!(drop(&["crate"], Some("boat"), None).0, "lamp boat .mast ..flag .crate");
    assert_eq!(drop(&["flag"], Some("boat"), Some("crate")).0, "lamp boat .mast .flag .crate");
}

#[test]
fn a_group_stands_amid_what_it_holds_and_moves_nothing() {
    let mut desk = Desk::new(&harbour());
    let poses = ["mast", "flag", "crate"].map(|id| (id, desk.pose(id)));
    let made = desk.perform(json!({ "type": "group", "entities": ["crate", "flag", "mast"] }));
    assert_eq!(
        (made, desk.rows()),
        (vec!["group".into()], "boat group .mast ..flag .crate lamp".into())
    );
    assert_eq!(
        saved(&mut desk, "group")["components"]["Transform"]["position"],
        json!([5.05, 0, -0.85])
    );
    poses.into_iter().for_each(|(id, pose)| assert_near(desk.pose(id), pose));
}

#[test]
fn duplicates_come_after_their_originals_with_links_notes_and_overrides() {
    let mut desk = Desk::new(&harbour());
    let made = desk.perform(json!({ "type": "duplicate", "entities": ["lamp", "mast", "boat"] }));
    assert_eq!(made, ["boat-2", "lamp-2"]);
    assert_eq!(desk.rows(), "boat .mast ..flag lamp boat-2 .mast-2 ..flag-2 lamp-2 crate");
    let mast = desk.entity("mast-2");
    assert_eq!((&*mast.note, &mast.components["Joint"]["connected"]), ("Tall", &json!("boat-2")));
    let mut copy = saved(&mut desk, "lamp-2");
    copy["id"] = json!("lamp");
    assert_eq!(copy, saved(&mut desk, "lamp"));
}

#[test]
fn what_is_copied_in_one_level_is_pasted_in_another_where_it_stood() {
    let from = Desk::new(&harbour());
    let text = from.stage.copy(from.world(), &["mast".into(), "lamp".into()]).unwrap();
    let raft = json!({ "id": "mast", "components": { "Transform": { "position": [0, 5, 0] } } });
    let mut to = Desk::new(&json!([raft]));
    let made = to.perform(json!({ "type": "paste", "text": text, "parent": "mast" }));
    assert_eq!(
        (made, to.rows()),
        (vec!["mast-2".into(), "lamp".into()], "mast .mast-2 ..flag .lamp".into())
    );
    for id in ["flag", "lamp", "lamp/bulb"] {
        assert_near(to.pose(id), from.pose(id));
    }
    assert_eq!(to.entity("lamp/bulb").components, from.entity("lamp/bulb").components);
    assert_eq!(
        to.entity("mast-2").components["Joint"]["connected"],
        Value::Null,
        "its boat is not here"
    );

    let mut same = Desk::new(&harbour());
    same.perform(json!({ "type": "paste", "text": text }));
    assert_eq!(same.entity("mast-2").components["Joint"]["connected"], "boat");
}

#[test]
fn a_deletion_names_only_the_topmost() {
    let mut desk = Desk::new(&harbour());
    desk.perform(
        json!({ "type": "delete", "entities": ["flag", "boat", "lamp/bulb", "lamp", "gone"] }),
    );
    assert_eq!(desk.rows(), "crate");
}

#[test]
fn in_a_prefab_everything_stays_under_the_one_root() {
    let mut desk = Desk::open(LAMP, &file("Prefab", &lamp()));
    desk.perform(json!({ "type": "edit", "commands": [{ "op": "create", "name": "Shade" }] }));
    desk.perform(json!({ "type": "move", "entities": ["shade"], "before": "bulb" }));
    desk.perform(json!({ "type": "paste", "text": file("Prefab", &lamp()) }));
    assert_eq!(desk.rows(), "post .shade .bulb .lamp ..bulb-2");
    for kind in ["delete", "duplicate", "group", "move"] {
        assert_eq!(refusal(&desk, json!({ "type": kind, "entities": ["post"] })), "T1522");
    }
}

#[test]
fn what_cannot_be_done_is_refused_with_its_reason() {
    let mut desk = Desk::new(&harbour());
    assert_eq!(
        refusal(&desk, json!({ "type": "move", "entities": ["boat"], "parent": "flag" })),
        "T0210"
    );
    assert_eq!(refusal(&desk, json!({ "type": "delete", "entities": ["lamp/bulb"] })), "T1521");
    for text in ["", "Dear Sir", "[1]", &"[".repeat(100_000), &file("Level", &json!([]))] {
        assert_eq!(refusal(&desk, json!({ "type": "paste", "text": text })), "T1524");
    }
    desk.stage.play(&mut desk.engine, 0).unwrap();
    assert_eq!(refusal(&desk, json!({ "type": "group", "entities": ["crate"] })), "T1523");
}
