//! State machines as graphs, and changes to them.

use serde_json::{Value, json};
use trefoil_studio::{Change, Graph, Places};

fn hero() -> Value {
    json!({
        "start": "jump",
        "states": [
            { "name": "move", "x": "A.b", "blend": [{ "clip": "idle" }, { "clip": "jump", "x": 1 }] },
            { "name": "jump", "loop": false, "next": "fall", "speed": 2 },
            { "clip": "land", "loop": false, "next": "jump" },
        ],
        "transitions": [
            { "from": ["move", "land"], "to": "jump", "when": "A.jump" },
            { "from": ["jump"], "to": "move" },
            { "from": ["jump", "fall"], "to": "land", "fade": 0.05 },
            { "to": "move" },
        ],
        "layers": [{ "name": "arms", "states": [{ "name": "jump" }], "transitions": [{ "from": ["jump"] }] }],
    })
}

fn attempt(animator: &Value, layer: usize, change: Value) -> Result<Value, String> {
    let change: Change = serde_json::from_value(change).unwrap();
    let changed = change.apply(animator, layer).map_err(|it| it.code.to_string())?;
    let mut after = animator.clone();
    after.as_object_mut().unwrap().extend(changed.fields);
    Ok(after)
}

fn after(change: Value) -> Value {
    attempt(&hero(), 0, change).unwrap()
}

fn graph(animator: &Value, layer: usize) -> Graph {
    Graph::of(animator, layer, &Places::new()).unwrap()
}

/// Such as `:a>:b`.
fn arrows(animator: &Value, layer: usize) -> String {
    let Graph { nodes, edges } = graph(animator, layer);
    Vec::from_iter(edges.iter().map(|it| format!("{}>{}", nodes[it.from].id, nodes[it.to].id)))
        .join(" ")
}

#[test]
fn a_graph_has_states_named_clips_and_what_follows_one_shots() {
    let ids = Vec::from_iter(
        graph(&hero(), 0).nodes.into_iter().map(|it| (it.id, it.state, it.is_start)),
    );
    let expected = json!([
        ["any", null, false],
        [":move", 0, false],
        [":jump", 1, true],
        [":land", 2, false],
        [":fall", null, false]
    ]);
    assert_eq!(json!(ids), expected);
    let all = ":move>:jump :land>:jump :jump>:move :jump>:land :fall>:land any>:move :jump>:fall :land>:jump";
    assert_eq!(arrows(&hero(), 0), all);
    assert_eq!(arrows(&hero(), 1), ":jump>:");
    let lanes = Vec::from_iter(graph(&hero(), 0).edges.iter().map(|it| it.lane));
    assert_eq!(lanes, [0.5, 0.0, 0.5, 1.0, 0.0, 0.0, 0.0, 1.0]);
}

#[test]
fn boxes_never_overlap_and_those_that_are_placed_stay() {
    for count in 0..24 {
        let states = Vec::from_iter((0..count + 4).map(|it| json!({ "name": it.to_string() })));
        let ways =
            Vec::from_iter((0..count).map(|it| json!({ "from": ["0"], "to": it.to_string() })));
        let animator = json!({ "states": states, "transitions": ways });
        let first = graph(&animator, 0).nodes;
        let placed = Places::from_iter(first.iter().map(|it| (it.id.clone(), it.place)));
        let grown = attempt(&animator, 0, json!({ "op": "addState", "clip": "new" })).unwrap();
        let nodes = Graph::of(&grown, 0, &placed).unwrap().nodes;
        assert!(first.iter().zip(&nodes).all(|(was, is)| was.place == is.place));
        for (index, node) in nodes.iter().enumerate() {
            for other in &nodes[..index] {
                let apart = [0, 1].map(|axis| (node.place[axis] - other.place[axis]).abs());
                assert!(apart[0] > 136.0 || apart[1] > 48.0, "{count}: {node:?} {other:?}");
            }
        }
    }
}

#[test]
fn references_follow_a_new_name_and_clips_do_not() {
    let renamed = after(json!({ "op": "rename", "state": "jump", "name": " leap " }));
    assert_eq!(arrows(&renamed, 0), arrows(&hero(), 0).replace("jump", "leap"));
    let state = &renamed["states"][1];
    assert_eq!(
        [&renamed["start"], &state["clip"], &state["speed"]],
        [&json!("leap"), &json!("jump"), &json!(2)]
    );
    assert_eq!(renamed["states"][0]["blend"], hero()["states"][0]["blend"]);
    assert_eq!(
        (&renamed["layers"], &renamed["transitions"][0]["when"]),
        (&hero()["layers"], &json!("A.jump"))
    );
    let back =
        attempt(&renamed, 0, json!({ "op": "rename", "state": "leap", "name": "jump" })).unwrap();
    assert_eq!(back["states"][1]["clip"], "");

    let declared = after(json!({ "op": "rename", "state": "fall", "name": "drop" }));
    assert_eq!(graph(&declared, 0).nodes[4].clips, ["fall"]);
    for name in ["", "move", "fall"] {
        let change = json!({ "op": "rename", "state": "jump", "name": name });
        assert_eq!(attempt(&hero(), 0, change), Err("T1583".to_owned()));
    }
}

#[test]
fn deleting_never_makes_a_transition_leave_any_state() {
    let deleted = after(json!({ "op": "delete", "state": "jump" }));
    assert_eq!(
        (arrows(&deleted, 0).as_str(), &deleted["start"]),
        (":fall>:land any>:move", &json!(""))
    );
    let cut = after(json!({ "op": "disconnect", "transition": 0, "from": "land" }));
    assert_eq!(cut["transitions"][0]["from"], json!(["move"]));
    for from in [json!("move"), json!(null)] {
        let gone =
            attempt(&cut, 0, json!({ "op": "disconnect", "transition": 0, "from": from })).unwrap();
        assert_eq!(gone["transitions"].as_array().unwrap().len(), 3);
    }
}

#[test]
fn a_change_sets_only_the_fields_that_it_touches() {
    let touched = |layer, change: Value| {
        let changed =
            serde_json::from_value::<Change>(change).unwrap().apply(&hero(), layer).unwrap();
        Vec::from_iter(changed.fields.keys().cloned()).join(" ")
    };
    assert_eq!(touched(0, json!({ "op": "start", "state": "move" })), "start");
    assert_eq!(touched(0, json!({ "op": "start", "state": "jump" })), "");
    assert_eq!(touched(0, json!({ "op": "connect", "from": null, "to": "fall" })), "transitions");
    assert_eq!(touched(1, json!({ "op": "addState", "clip": "wave" })), "layers");
    assert_eq!(
        touched(1, json!({ "op": "setClip", "clip": "run", "fields": { "end": 1 } })),
        "clips"
    );
}

#[test]
fn states_transitions_and_layers_are_added_and_set() {
    let added = after(json!({ "op": "addState", "clip": "Rig|fall" }));
    assert_eq!([&added["states"][3]["name"], &added["states"][3]["clip"]], ["fall 2", "Rig|fall"]);
    let set = after(json!({ "op": "setState", "state": "land", "fields": { "clip": "roll" } }));
    assert_eq!(arrows(&set, 0), arrows(&hero(), 0));
    let moved = after(json!({ "op": "reorder", "transition": 3, "to": 0 }));
    assert!(arrows(&moved, 0).starts_with("any>:move :move>:jump"));
    let layered = after(json!({ "op": "addLayer" }));
    let clash = json!({ "op": "setLayer", "fields": { "name": "arms" } });
    assert_eq!(attempt(&layered, 2, clash), Err("T1583".to_owned()));
    assert_eq!(
        attempt(&layered, 1, json!({ "op": "deleteLayer" })).unwrap()["layers"],
        json!([{ "name": "Layer" }])
    );
    let stale = [
        (0, json!({ "op": "delete", "state": "swim" })),
        (0, json!({ "op": "reorder", "transition": 0, "to": 4 })),
        (0, json!({ "op": "deleteLayer" })),
        (2, json!({ "op": "deleteLayer" })),
    ];
    for (layer, change) in stale {
        assert_eq!(attempt(&hero(), layer, change), Err("T1584".to_owned()));
    }
}
