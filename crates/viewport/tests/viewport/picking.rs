use serde_json::{Value, json};
use trefoil_core::prelude::*;

use crate::desk::{Desk, cube, floor};

#[test]
fn a_click_meets_triangles_and_not_boxes() {
    let mut desk = Desk::new(json!([
        { "id": "wall", "components": {
            "Transform": { "position": [0, 0, -3] }, "Shape": { "size": [20, 20, 1] } } },
        { "id": "sail", "components": { "Transform": {}, "Model": { "asset": "sail.glb" } } },
        { "id": "ring", "components": {
            "Transform": { "position": [-3, 0, 0], "rotation": [0.7071, 0, 0, 0.7071] },
            "Shape": { "kind": "torus", "size": [2, 0.4, 2] } } },
        { "id": "ball", "components": {
            "Transform": { "position": [0, -3, 0], "scale": [-2, 2, 2] }, "Shape": { "kind": "sphere" } } },
        { "id": "ghost", "components": {
            "Transform": { "position": [4, 0, 0] }, "Shape": {}, "Appearance": { "visible": false } } },
    ]));
    for is_flat in [false, true] {
        desk.look(0.0, 0.0, is_flat);
        assert_eq!(desk.click([0.5, 0.5, 0.0]), "sail");
        assert_eq!(desk.click([1.5, 1.5, 0.0]), "wall");
        assert_eq!(desk.click([-3.8, 0.0, 0.0]), "ring");
        assert_eq!(desk.click([-3.0, 0.0, 0.0]), "wall");
        assert_eq!(desk.click([0.6, -3.6, 0.0]), "ball");
        assert_eq!(desk.click([0.9, -3.9, 0.0]), "wall");
        assert_eq!(desk.click([4.0, 0.0, 0.0]), "wall");
    }
}

#[test]
fn every_shape_faces_outward() {
    for kind in ["box", "sphere", "capsule", "cylinder", "cone", "torus", "plane"] {
        let shape = json!({ "kind": kind, "size": [2, 0.8, 2] });
        let mut desk = Desk::new(json!([floor(),
            { "id": "it", "components": { "Transform": { "position": [0, 1, 0] }, "Shape": shape } }]));
        desk.look(0.0, -90.0, true);
        assert_eq!(desk.click([0.4, 1.0, 0.3]), "it", "{kind}");
        // What lands on it lands on its upper half.
        let at = desk.pixel([0.4, 1.0, 0.0]);
        let made =
            desk.ask(json!({ "op": "make", "recipe": { "kind": "empty" }, "at": at, "keys": {} }));
        let height = made[0]["components"]["Transform"]["position"][1].as_f64().unwrap();
        assert!((1.0..=1.4).contains(&height), "{kind} at {height}");
    }
}

#[test]
fn a_part_gives_its_whole_first() {
    let part = |id: &str, parent: &str, x: f32| {
        let mut part = cube(id, [x, 0.0, 0.0]);
        part["parent"] = parent.into();
        part
    };
    let mut desk = Desk::new(json!([
        { "id": "cart", "components": { "Transform": {} } },
        part("cart/left", "cart", -1.0), part("cart/right", "cart", 1.0),
        { "id": "hero", "components": { "Transform": {}, "CharacterController": {} } },
        part("body", "hero", 3.0),
        { "id": "folder", "components": { "Transform": {} } },
        part("folder/loose", "folder", -3.0),
    ]));
    desk.look(0.0, 0.0, false);
    assert_eq!(desk.click([3.0, 0.0, 0.0]), "hero");
    assert_eq!(desk.click([-3.0, 0.0, 0.0]), "folder/loose");
    for (selected, wanted) in [
        ("folder/loose", "cart"),
        ("cart", "cart/left"),
        ("cart/right", "cart/left"),
        ("cart/left", "cart"),
    ] {
        desk.select(&[selected]);
        assert_eq!(desk.click([-1.0, 0.0, 0.0]), wanted);
    }
}

#[test]
fn an_icon_is_picked_until_icons_are_switched_off() {
    let lamp = json!({ "Transform": { "position": [0, 2, 0] }, "PointLight": {} });
    let mut desk = Desk::new(json!([floor(), { "id": "lamp", "components": lamp }]));
    assert_eq!(desk.click([0.0, 2.0, 0.0]), "lamp");
    desk.tools(json!({ "icons": false }));
    assert_eq!(desk.click([0.0, 2.0, 0.0]), "floor");
}

#[test]
fn a_box_takes_what_is_mostly_in_it_and_not_the_floor() {
    let cubes = [-3.0, 0.0, 3.0].map(|x| cube(&format!("at{x}"), [x, 0.5, 0.0]));
    let mut desk = Desk::new(Value::from_iter([floor()].into_iter().chain(cubes)));
    for is_flat in [false, true] {
        desk.look(0.0, -60.0, is_flat);
        let from = desk.pixel([2.7, 0.5, 0.0]) + Vec2::Y * 90.0;
        let to = desk.pixel([-3.2, 0.5, 0.0]) - Vec2::Y * 90.0;
        assert_eq!(
            desk.ask(json!({ "op": "box", "from": from, "to": to })),
            json!(["at-3", "at0"])
        );
    }
}
