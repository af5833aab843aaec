//! What must hold for any edits and any values. The generator is seeded, so runs repeat.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};
use serde_json::{Value, json};

use crate::commands::{Session, set};
use crate::{LEVEL, REGISTRY, load, read, rewrite};

pub fn for_all<S: Strategy>(cases: u32, strategy: S, check: impl Fn(S::Value)) {
    let config = Config { cases, failure_persistence: None, ..Config::default() };
    let mut runner =
        TestRunner::new_with_rng(config, TestRng::deterministic_rng(RngAlgorithm::ChaCha));
    let outcome = runner.run(&strategy, |value| {
        check(value);
        Ok(())
    });
    outcome.unwrap();
}

/// Ids that exist, that a command may make, and that belong to a prefab.
fn id() -> impl Strategy<Value = &'static str> {
    select(
        &["boat", "lantern", "lantern/bulb", "moth", "pier", "new", "00000000000000000000000000"][..],
    )
}

fn text() -> impl Strategy<Value = String> {
    prop_oneof![Just(String::new()), "[\"\\\\/*{\\[\n\r\u{0}é😀 a]{1,8}", any::<String>()]
}

fn float() -> impl Strategy<Value = f64> {
    let any_f32 = any::<u32>().prop_map(f32::from_bits).prop_filter("finite", |it| it.is_finite());
    prop_oneof![Just(0.0), Just(1.0), -1e3..1e3, any_f32.prop_map(f64::from)]
}

/// A component, one of its fields and a value for it, which is often the default.
fn field() -> impl Strategy<Value = (&'static str, &'static str, Value)> {
    prop_oneof![
        vec(float(), 3).prop_map(|it| ("Transform", "position", json!(it))),
        vec(float(), 4).prop_map(|it| ("Transform", "rotation", json!(it))),
        prop_oneof![Just(1.0), 0.0..120.0].prop_map(|it| ("Lamp", "power", json!(it))),
        prop_oneof![Just(1), any::<i32>()].prop_map(|it| ("Lamp", "bulbs", json!(it))),
        any::<bool>().prop_map(|it| ("Lamp", "on", json!(it))),
        "#(fff|[0-9a-fA-F]{6})".prop_map(|it| ("Lamp", "color", json!(it))),
        "steady|flicker".prop_map(|it| ("Lamp", "mode", json!(it))),
        text().prop_map(|it| ("Lamp", "label", json!(it))),
        prop_oneof![Just(vec![0.0; 2]), vec(float(), 2)].prop_map(|it| ("Lamp", "cone", json!(it))),
        proptest::option::of(id()).prop_map(|it| ("Follow", "target", json!(it))),
    ]
}

fn command() -> impl Strategy<Value = Value> {
    let other = proptest::option::of(id());
    let route = vec(vec(float(), 3), 0..7);
    (0..14, id(), other, field(), text(), route).prop_map(|(op, id, other, field, text, route)| {
        let (component, field, value) = field;
        match op {
            0 => json!({ "op": "create", "id": other, "name": text, "parent": id,
                         "components": { component: { field: value } } }),
            1 => json!({ "op": "create", "parent": other, "prefab": "lamp" }),
            2 => json!({ "op": "delete", "entity": id }),
            3 => json!({ "op": "duplicate", "entity": id }),
            4 => json!({ "op": "rename", "entity": other, "name": text }),
            5 => json!({ "op": "annotate", "entity": other, "note": text }),
            6 => json!({ "op": "reparent", "entity": id, "parent": other }),
            7 => json!({ "op": "reorder", "entity": id, "before": other }),
            8 => json!({ "op": "addComponent", "entity": id, "component": component,
                         "fields": { field: value } }),
            9 => json!({ "op": "removeComponent", "entity": id, "component": component }),
            10 => {
                json!({ "op": "resetField", "entity": id, "component": component, "field": field })
            }
            11 => set(id, "Follow", "route", json!(route)),
            _ => set(id, component, field, value),
        }
    })
}

pub fn transactions() -> impl Strategy<Value = Vec<Vec<Value>>> {
    vec(vec(command(), 1..3), 0..24)
}

pub fn edited(transactions: Vec<Vec<Value>>) -> Session {
    let mut session = Session::harbor();
    for commands in transactions {
        _ = session.run(json!(commands));
    }
    session
}

#[test]
fn any_commands_undone_give_the_same_bytes_back() {
    let applied = std::cell::Cell::new(0);
    for_all(96, transactions(), |transactions| {
        let mut session = Session::harbor();
        let mut states = vec![session.text()];
        for commands in transactions {
            match session.run(json!(commands)) {
                Ok(_) => states.push(session.text()),
                Err(_) => assert_eq!(Some(&session.text()), states.last()),
            }
        }
        applied.set(applied.get() + states.len() - 1);
        for state in states.iter().rev().skip(1) {
            session.editor.undo().unwrap();
            assert_eq!(session.text(), *state);
        }
        assert_eq!(session.editor.scene(), Session::harbor().editor.scene());
        for state in &states[1..] {
            session.editor.redo().unwrap();
            assert_eq!(session.text(), *state);
        }
    });
    assert!(applied.get() > 200, "only {} transactions were valid", applied.get());
}

#[test]
fn load_then_save_changes_nothing() {
    for_all(96, transactions(), |transactions| {
        let mut session = edited(transactions);
        let saved = session.text();
        assert_eq!(rewrite(&saved), saved);
        // Even an empty comment takes a file through the other parser.
        assert_eq!(read(&format!("{saved}//")), read(&saved));
        session.files.insert(LEVEL.to_owned(), saved.into());
        let (entities, found) = load(session.files);
        assert!(entities.is_some(), "commands wrote a level that does not load: {found:?}");
    });
}

#[test]
fn a_saved_number_reads_back_with_the_same_bits() {
    for_all(256, vec(float(), 3), |position| {
        let session = edited(vec![vec![set("boat", "Transform", "position", json!(position))]]);
        let saved = &read(&session.text()).entities[0].components["Transform"]["position"];
        for (axis, given) in position.into_iter().enumerate() {
            assert_eq!(saved[axis].as_f64().unwrap_or(0.0) as f32, given as f32);
        }
    });
}

/// How many lines a diff would remove, and how many it would add.
fn diff(before: &str, after: &str) -> (usize, usize) {
    let (before, after): (Vec<_>, Vec<_>) = (before.lines().collect(), after.lines().collect());
    let head = before.iter().zip(&after).take_while(|(a, b)| a == b).count();
    let ends = before[head..].iter().rev().zip(after[head..].iter().rev());
    let tail = ends.take_while(|(a, b)| a == b).count();
    (before.len() - head - tail, after.len() - head - tail)
}

#[test]
fn one_changed_value_is_one_changed_line() {
    let changed = std::cell::Cell::new(0);
    let changes = vec((0..8usize, field(), text()), 12);
    for_all(48, (transactions(), changes), |(transactions, changes)| {
        let mut session = edited(transactions);
        for (index, (component, field, value), name) in changes {
            let Some(entity) = session.editor.scene().entities.get(index).cloned() else {
                continue;
            };
            let mut before = session.text();
            if let Some(fields) = entity.components.get(component).filter(|it| it.is_object())
                && session.run(json!([set(&entity.id, component, field, value.clone())])).is_ok()
            {
                let field = REGISTRY.get(component).unwrap().field(field).unwrap();
                // On an instance, even the default is news where the prefab's value stood.
                let unset = entity.prefab.is_none().then(|| field.default.clone());
                let old = fields.get(&field.name).map(|old| field.kind.canonical(old)).or(unset);
                let lines = usize::from(old != Some(field.kind.canonical(&value)));
                assert_eq!(diff(&before, &session.text()), (lines, lines));
                changed.set(changed.get() + lines);
                before = session.text();
            }
            session.run(json!([{ "op": "rename", "entity": entity.id, "name": name }])).unwrap();
            let (removed, added) = diff(&before, &session.text());
            assert_eq!(removed.max(added), usize::from(name != entity.name));
        }
    });
    assert!(changed.get() > 40, "only {} values were changed", changed.get());
}

#[test]
fn one_changed_override_is_one_changed_line() {
    let changed = std::cell::Cell::new(0);
    for_all(48, vec(field(), 8), |changes| {
        let mut session = edited(vec![vec![
            set("lantern/bulb", "Lamp", "power", json!(2)),
            set("lantern/bulb", "Follow", "target", json!("pier")),
        ]]);
        for (component, field, value) in changes {
            let before = session.text();
            if component != "Transform"
                && session.run(json!([set("lantern/bulb", component, field, value)])).is_ok()
            {
                let lines = usize::from(session.text() != before);
                assert_eq!(diff(&before, &session.text()), (lines, lines));
                changed.set(changed.get() + lines);
            }
        }
    });
    assert!(changed.get() > 100, "only {} values were changed", changed.get());
}

#[test]
fn one_changed_list_item_is_one_changed_line() {
    let point = || vec(-99..99, 3);
    for_all(96, (vec(point(), 1..9), 0..8usize, point()), |(mut route, index, point)| {
        let mut session = edited(vec![vec![set("boat", "Follow", "route", json!(route))]]);
        let before = session.text();
        let index = index % route.len();
        let lines = usize::from(route[index] != point);
        route[index] = point;
        session.run(json!([set("boat", "Follow", "route", json!(route))])).unwrap();
        assert_eq!(diff(&before, &session.text()), (lines, lines));
    });
}
