use serde_json::{Value, json};
use trefoil_core::prelude::*;

use crate::desk::{Desk, cube};

fn holding(entities: Value, selected: &[&str], tools: Value) -> Desk {
    let mut desk = Desk::new(entities);
    desk.select(selected);
    desk.tools(tools);
    desk
}

#[test]
fn an_arrow_moves_one_coordinate_and_leaves_the_others_as_written() {
    let start =
        json!([{ "id": "a", "components": { "Transform": { "position": [0.1, 0.123456, 0] } } }]);
    let mut desk = holding(start, &["a"], json!({}));
    let last = desk.drag("x", [1.0, 0.123456, 0.0], [2.23456, 0.123456, 0.0], json!({}));
    assert_eq!(last["words"], "X +1.23 m");
    assert_eq!(desk.written("a", "Transform").to_string(), r#"{"position":[1.335,0.123456,0]}"#);
}

#[test]
fn snapping_lands_on_the_grid_and_a_key_inverts_it() {
    for (snaps, inverts, x) in [(true, false, 1.5), (false, true, 1.5), (true, true, 1.4)] {
        let mut desk =
            holding(json!([cube("a", [0.1, 0.0, 0.0])]), &["a"], json!({ "snaps": snaps }));
        desk.drag("x", [1.0, 0.0, 0.0], [2.3, 0.0, 0.0], json!({ "invertsSnap": inverts }));
        assert_eq!(desk.written("a", "Transform")["position"], json!([x, 0, 0]));
    }
}

#[test]
fn a_plane_moves_many_and_a_selected_child_only_once() {
    let mut child = cube("child", [0.0, 1.0, 0.0]);
    child["parent"] = "a".into();
    let entities = json!([cube("a", [-1.0, 0.0, 0.0]), child, cube("b", [1.0, 0.0, 0.0])]);
    let mut desk = holding(entities, &["a", "child", "b"], json!({}));
    let pane = 0.37 * desk.arrow([0.0; 3]);
    let last = desk.drag("xz", [pane, 0.0, pane], [pane + 2.0, 0.0, pane - 3.0], json!({}));
    assert_eq!(last["commands"].as_array().unwrap().len(), 2);
    assert_eq!(desk.position("child"), Vec3::new(1.0, 1.0, -3.0));
    assert_eq!(desk.position("b"), Vec3::new(3.0, 0.0, -3.0));
}

#[test]
fn local_axes_follow_a_turned_and_scaled_parent() {
    let mut child = cube("child", [0.0; 3]);
    child["parent"] = "boat".into();
    let boat =
        json!({ "Transform": { "rotation": [0, 0.70710678, 0, 0.70710678], "scale": [2, 2, 2] } });
    let entities = json!([{ "id": "boat", "components": boat }, child]);
    let mut desk = holding(entities, &["child"], json!({ "space": "local" }));
    desk.drag("z", [1.0, 0.0, 0.0], [4.0, 0.0, 0.0], json!({}));
    assert_eq!(desk.written("child", "Transform"), json!({ "position": [0, 0, 1.5] }));
}

#[test]
fn a_ring_turns_the_selection_about_its_middle() {
    let entities = json!([cube("a", [-1.0, 0.0, 0.0]), cube("b", [1.0, 0.0, 0.0])]);
    let mut desk = holding(entities, &["a", "b"], json!({ "tool": "rotate", "snaps": true }));
    let radius = 0.86 * desk.arrow([0.0; 3]) * 0.5_f32.sqrt();
    let last = desk.drag("y", [radius, 0.0, radius], [2.0, 0.0, -1.9], json!({}));
    assert_eq!(last["words"], "90°");
    let wanted = json!({ "position": [0, 0, -1], "rotation": [0, 0.70711, 0, 0.70711] });
    assert_eq!(desk.written("b", "Transform"), wanted);
}

#[test]
fn a_ring_that_is_seen_edge_on_is_dragged_along_itself() {
    let mut desk =
        holding(json!([cube("a", [0.0; 3])]), &["a"], json!({ "tool": "rotate", "snaps": true }));
    desk.look(0.0, 0.0, true);
    let radius = 0.86 * desk.arrow([0.0; 3]);
    assert_eq!(
        desk.drag("y", [0.4, 0.0, 0.0], [0.4 + radius * 0.52, 0.0, 0.0], json!({}))["words"],
        "30°"
    );
}

#[test]
fn a_scale_has_one_axis_or_all_and_never_reaches_zero() {
    let scaled = |handle, from: [f32; 3], to: [f32; 3]| {
        let tools = json!({ "tool": "scale", "snaps": true });
        let mut desk = holding(json!([cube("a", [0.0; 3])]), &["a"], tools);
        desk.look(0.0, 0.0, true);
        let unit = desk.arrow([0.0; 3]);
        desk.drag(handle, from.map(|it| it * unit), to.map(|it| it * unit), json!({}));
        desk.written("a", "Transform")["scale"].clone()
    };
    assert_eq!(scaled("y", [0.0, 0.9, 0.0], [0.0, 1.95, 0.0]), json!([1, 2, 1]));
    assert_eq!(scaled("x", [0.9, 0.0, 0.0], [-3.0, 0.0, 0.0]), json!([0.25, 1, 1]));
    assert_eq!(scaled("view", [0.0; 3], [0.75, 0.0, 0.0]), json!([1.5, 1.5, 1.5]));
}

#[test]
fn a_drag_that_ends_where_it_began_changes_nothing() {
    let odd =
        json!({ "position": [0.00001, 0, 0], "rotation": [0, 0, 0, 3], "scale": [1.23456, 1, 1] });
    for tool in ["move", "rotate", "scale"] {
        let entities = json!([{ "id": "a", "components": { "Transform": odd } }]);
        let mut desk = holding(entities, &["a"], json!({ "tool": tool }));
        desk.look(0.0, 0.0, true);
        let at = [0.0, 0.6 * desk.arrow([0.0; 3]), 0.0];
        let handle = if tool == "rotate" { "x" } else { "y" };
        assert_eq!(desk.drag(handle, at, at, json!({}))["commands"], json!([]), "{tool}");
    }
}

#[test]
fn what_has_no_transform_is_given_one_and_a_rig_has_no_gizmo() {
    let mut desk = Desk::new(json!([
        { "id": "a", "components": { "Shape": {} } },
        { "id": "rig", "components": { "Transform": {}, "Camera": {}, "CameraRig": {} } },
    ]));
    desk.select(&["rig", "gone"]);
    assert_eq!(desk.ask(json!({ "op": "overlay" }))["marks"], Value::Null);
    desk.select(&["a"]);
    desk.drag("y", [0.0, 1.0, 0.0], [0.0, 3.0, 0.0], json!({}));
    assert_eq!(desk.written("a", "Transform"), json!({ "position": [0, 2, 0] }));
}

#[test]
fn a_colliders_side_moves_alone_or_with_its_opposite() {
    let pulled = |components: Value, handle, from, to, both_sides| {
        let entities = json!([{ "id": "a", "components": components }]);
        let mut desk = holding(entities, &["a"], json!({ "tool": "collider" }));
        desk.drag(handle, from, to, json!({ "bothSides": both_sides }));
        [desk.written("a", "Collider"), desk.written("a", "CharacterController")]
    };
    let wide = json!({ "Transform": { "scale": [2, 1, 1] }, "Collider": {} });
    let [one, _] = pulled(wide.clone(), "-x", [-1.0, 0.0, 0.0], [-3.0, 0.0, 0.0], false);
    assert_eq!(one, json!({ "size": [2, 1, 1], "offset": [-0.5, 0, 0] }));
    let [both, _] = pulled(wide, "+x", [1.0, 0.0, 0.0], [2.0, 0.0, 0.0], true);
    assert_eq!(both, json!({ "size": [2, 1, 1] }));

    let round = |shape: &str| json!({ "Collider": { "shape": shape, "height": 2 } });
    let [ball, _] = pulled(round("sphere"), "+y", [0.0, 0.5, 0.0], [0.0, 1.25, 0.0], false);
    assert_eq!(ball["radius"], 1.25);
    let [capsule, _] = pulled(round("capsule"), "+y", [0.0, 1.0, 0.0], [0.0, 2.0, 0.0], false);
    assert_eq!((&capsule["height"], &capsule["offset"]), (&json!(3), &json!([0, 0.5, 0])));
    let [squat, _] = pulled(round("capsule"), "+y", [0.0, 1.0, 0.0], [0.0, -0.8, 0.0], false);
    assert_eq!((&squat["height"], &squat["offset"]), (&json!(1), &json!([0, -0.5, 0])));
    let hero = json!({ "Transform": {}, "CharacterController": {} });
    let [_, tall] = pulled(hero, "+y", [0.0, 1.8, 0.0], [0.0, 2.4, 0.0], false);
    assert_eq!(tall, json!({ "height": 2.4 }));
}

#[test]
fn a_gizmo_has_one_size_at_any_distance() {
    let mut desk = holding(json!([cube("a", [0.0; 3])]), &["a"], json!({}));
    desk.look(0.0, 0.0, false);
    for factor in [0.1, 500.0] {
        desk.ask(json!({ "op": "zoom", "at": [400, 300], "factor": factor }));
        assert_eq!(desk.ask(json!({ "op": "hover", "at": [488, 300] })), "x");
        assert_eq!(desk.ask(json!({ "op": "hover", "at": [502, 300] })), Value::Null);
    }
}
