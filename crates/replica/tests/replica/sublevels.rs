//! What the stage shows of the levels that its own places.

use serde_json::{Value, json};
use trefoil_core::Model;

use crate::Desk;

const INN: &str = "scenes/inn.level.json";
const STOOL: &str = "assets/stool.glb";

/// Answers the stage as the page does, and gives what it had asked for.
fn supply(desk: &mut Desk, path: &str, assets: Value) -> Vec<String> {
    let wanted = Vec::from_iter(desk.stage.take_wanted());
    desk.stage.supply(&[path.to_owned()], serde_json::from_value(assets).unwrap(), &[]);
    desk.stage.settle_assets(vec![path.to_owned()]);
    desk.sync();
    wanted
}

fn inn(x: f32) -> Value {
    json!({ "sublevels": { INN: [
        { "id": "stool", "components": { "Transform": { "position": [x, 0, 0] }, "Model": { "asset": STOOL } } },
        { "id": "cycle", "components": { "Sublevel": { "level": INN } } },
    ] } })
}

fn stools(desk: &Desk) -> Vec<(f32, &str)> {
    let world = desk.world();
    world
        .each::<Model>()
        .map(|(id, it)| (world.pose(id).position.x, world.arena.path(it.asset)))
        .collect()
}

#[test]
fn a_sublevel_is_shown_under_its_entity_and_follows_its_file() {
    let components =
        json!({ "Transform": { "position": [10, 0, 0] }, "Sublevel": { "level": INN } });
    let mut desk = Desk::new(&json!([{ "id": "inn", "components": components }]));
    assert_eq!(supply(&mut desk, INN, inn(1.0)), [INN]);
    assert_eq!(supply(&mut desk, STOOL, json!({})), [STOOL]);
    assert_eq!(stools(&desk), [(11.0, STOOL)]);
    supply(&mut desk, INN, inn(2.0));
    assert_eq!(stools(&desk), [(12.0, STOOL)]);

    let delta = desk.change(vec![trefoil_document::Command::Delete { entity: "inn".into() }]);
    desk.hear(&delta.unwrap());
    assert_eq!(desk.world().entities().count(), 0);
}
