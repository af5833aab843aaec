use serde_json::{Value, json};

use crate::{Desk, LAMP, commands, harbour};

fn filtered(desk: &mut Desk, text: &str) -> String {
    let world = desk.engine.world();
    desk.stage.tree(world).filter(text);
    desk.rows()
}

#[test]
fn rows_say_what_an_entity_is_and_where_it_comes_from() {
    let mut desk = Desk::new(&harbour());
    let tree = desk.stage.tree(desk.engine.world());
    let rows = Vec::from_iter(
        tree.search("", usize::MAX)
            .into_iter()
            .map(|row| format!("{} {} {}", row.id, row.kind, row.origin)),
    );
    let wanted = [
        "boat shape file",
        "mast joint file",
        "flag empty file",
        "lamp group instance",
        "lamp/bulb light part",
        "crate empty file",
    ];
    assert_eq!(rows, wanted);
    let around = json!(tree.relatives("lamp"));
    assert_eq!(around, json!({ "ancestors": [], "earlier": ["boat"], "later": ["crate"] }));
    assert_eq!(tree.relatives("flag").unwrap().ancestors, ["mast", "boat"]);
}

#[test]
fn a_row_shows_that_its_entity_has_become_an_instance_though_the_world_is_the_same() {
    let mut desk = Desk::new(&json!([{ "id": "a" }]));
    desk.save_lamp(&json!([{ "id": "root" }]));
    for (prefab, origin) in [(None, "file"), (Some(LAMP), "instance"), (None, "file")] {
        let create = json!({ "op": "create", "id": "a", "prefab": prefab });
        let delta = desk.change(commands(json!([{ "op": "delete", "entity": "a" }, create])));
        desk.hear(&delta.unwrap());
        assert_eq!(desk.stage.tree(desk.engine.world()).rows(0..1)[0].origin, origin);
    }
}

#[test]
fn folds_outlast_edits_and_give_way_to_what_is_revealed() {
    let mut desk = Desk::new(&harbour());
    assert_eq!(desk.rows(), "boat .mast ..flag lamp crate");
    let world = desk.engine.world();
    desk.stage.tree(world).fold(Some("boat"), false, true);
    desk.perform(json!({ "type": "delete", "entities": ["crate"] }));
    assert_eq!(desk.rows(), "boat lamp");
    let world = desk.engine.world();
    desk.stage.tree(world).fold(Some("boat"), true, false);
    desk.stage.tree(world).reveal("lamp/bulb");
    assert_eq!(desk.stage.tree(world).position("lamp/bulb"), Some(3));
    assert_eq!(desk.rows(), "boat .mast lamp .lamp/bulb");
    let world = desk.engine.world();
    desk.stage.tree(world).fold(None, false, false);
    assert_eq!(desk.rows(), "boat lamp");
}

#[test]
fn a_crowd_of_children_starts_folded() {
    let trees = (0..51).map(|at| json!({ "id": format!("tree-{at}"), "parent": "forest" }));
    let mut desk = Desk::new(&Value::from_iter(trees.chain([json!({ "id": "forest" })])));
    assert_eq!(desk.rows(), "forest");
}

#[test]
fn the_filter_finds_names_ids_and_components_and_lists_the_way_to_them() {
    let mut desk = Desk::new(&harbour());
    assert_eq!(filtered(&mut desk, "FLA"), "boat .mast ..flag");
    assert_eq!(desk.stage.tree(desk.engine.world()).counts(), [3, 6, 1]);
    assert_eq!(filtered(&mut desk, "light"), "lamp .lamp/bulb");
    assert_eq!(filtered(&mut desk, "joint  mas"), "boat .mast");
    assert_eq!(filtered(&mut desk, "joint crate"), "");
    assert_eq!(filtered(&mut desk, "form"), "", "a component is found by the start of a word");
    assert_eq!(filtered(&mut desk, " "), "boat .mast ..flag lamp crate");
    let found = desk.stage.tree(desk.engine.world()).search("bU", 9).into_iter().map(|row| row.id);
    assert_eq!(Vec::from_iter(found), ["lamp/bulb"]);
}
