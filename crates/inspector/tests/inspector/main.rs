//! What the Inspector is told about small levels.

use serde_json::{Value, json};
use trefoil_engine::Engine;
use trefoil_inspector::{column, fit_collider, having, refit_collider, survey};

/// Entities called "a", "b" and so on, and a wedge from (0, 0, -1) to (2, 3, 1) as "wedge.glb".
fn level(entities: &[Value]) -> Engine {
    let entities = entities.iter().zip('a'..).map(|(it, id)| json!({ "id": id, "components": it }));
    let wedge = json!({
        "hash": "0000000000000001", "min": [0, 0, -1], "max": [2, 3, 1], "parts": [],
        "vertices": [[0, 0, -1], [2, 0, 1], [0, 3, 0], [2, 0, -1]],
        "triangles": [[0, 1, 2], [1, 3, 2], [3, 0, 2], [0, 3, 1]],
    });
    let game = json!({ "entities": Vec::from_iter(entities), "models": { "wedge.glb": wedge } });
    Engine::new(serde_json::from_value(game).unwrap(), 0).unwrap()
}

/// The fields of the fitted collider that differ from their defaults, and its shape.
fn fitted(components: Value) -> Value {
    let engine = level(std::slice::from_ref(&components));
    let (world, id) = (engine.world(), engine.world().find_labelled("a").unwrap());
    let fit = if components.get("Collider").is_some() { refit_collider } else { fit_collider };
    let Some(Value::Object(mut fields)) = fit(world, id) else { return Value::Null };
    let schema = world.registry().get("Collider").unwrap();
    fields.retain(|name, value| name == "shape" || schema.field(name).unwrap().default != *value);
    fields.into()
}

#[test]
fn a_collider_takes_the_form_of_a_shape() {
    let of = |shape| fitted(json!({ "Shape": shape }));
    assert_eq!(of(json!({ "size": [4, 0.3, 2] })), json!({ "shape": "box", "size": [4, 0.3, 2] }));
    assert_eq!(
        of(json!({ "kind": "sphere", "radius": 2 })),
        json!({ "shape": "sphere", "radius": 2 })
    );
    assert_eq!(
        of(json!({ "kind": "capsule", "size": [0.6, 1.8, 0.6] })),
        json!({ "shape": "capsule", "radius": 0.3, "height": 1.8 })
    );
    assert_eq!(
        of(json!({ "kind": "plane", "size": [8, 5, 6] })),
        json!({ "shape": "box", "size": [8, 0.1, 6], "offset": [0, -0.05, 0] })
    );
    assert_eq!(fitted(json!({ "Transform": {} })), Value::Null);
}

#[test]
fn a_model_gets_its_own_mesh_unless_it_falls() {
    let model = json!({ "asset": "wedge.glb" });
    assert_eq!(fitted(json!({ "Model": model, "Shape": {} })), json!({ "shape": "mesh" }));
    assert_eq!(fitted(json!({ "Model": model, "RigidBody": {} })), json!({ "shape": "hull" }));
}

#[test]
fn a_collider_that_is_fitted_again_keeps_its_shape() {
    let of = |collider| fitted(json!({ "Model": { "asset": "wedge.glb" }, "Collider": collider }));
    assert_eq!(
        of(json!({ "radius": 9 })),
        json!({ "shape": "box", "size": [2, 3, 2], "offset": [1, 1.5, 0] })
    );
    assert_eq!(of(json!({ "shape": "hull", "offset": [1, 1.5, 0] })), json!({ "shape": "hull" }));
}

#[test]
fn a_survey_names_each_axis_and_field_that_differs() {
    let engine = level(&[
        json!({ "Transform": { "position": [1, 2, 0] }, "Tags": { "names": ["x"] },
            "Shape": { "color": "#ff0000" }, "Health": {} }),
        json!({ "Transform": { "position": [5, 2, -0.0], "rotation": [0, 0.6, 0, 0.8] },
            "Tags": { "names": ["x"] }, "Shape": {} }),
    ]);
    assert_eq!(
        json!(survey(engine.world(), &["a", "gone", "b", "#999"])),
        json!({
            "count": 2,
            "having": { "Health": 1, "Shape": 2, "Tags": 2, "Transform": 2 },
            "mixed": { "Shape": ["color"], "Tags": [], "Transform": ["position.0", "rotation.1"] },
        })
    );
    assert_eq!(survey(engine.world(), &[]).count, 0);
}

#[test]
fn a_column_has_the_entities_that_have_the_field() {
    let engine = level(&[
        json!({ "Transform": {}, "LookAt": { "target": "c", "offset": [0, 1, 0] } }),
        json!({ "Transform": {}, "LookAt": {} }),
        json!({ "Transform": {} }),
    ]);
    let (world, all) = (engine.world(), ["a", "b", "c", "gone"]);
    let of = |component, field| json!(column(world, &all, component, field));
    assert_eq!(of("LookAt", "target"), json!([["a", "c"], ["b", null]]));
    assert_eq!(of("LookAt", "offset"), json!([["a", [0, 1, 0]], ["b", [0, 0, 0]]]));
    assert_eq!((of("LookAt", "nothing"), of("Nothing", "target")), (json!([]), json!([])));
    assert_eq!(having(world, &all, "LookAt"), ["a", "b"]);
}
