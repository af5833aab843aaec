//! Nested prefabs, overrides and the ids of their children.

use serde_json::json;
use trefoil_document::{MAX_PARENT_DEPTH, MAX_PREFAB_DEPTH};

use crate::{LEVEL, Memory, flat, level, load, memory, prefab, refused, rewrite};

/// The root is last, as a file may have it.
pub fn lamp() -> String {
    prefab(&[
        r#"{ "id": "bulb", "parent": "post", "components": {
            "Lamp": { "power": 5, "on": true }, "Follow": { "target": "post" } } }"#,
        r#"{ "id": "post", "name": "Post", "components": {
            "Transform": { "scale": [2, 2, 2] }, "Follow": { "others": ["bulb"] } } }"#,
    ])
}

fn instance(id: &str, path: &str, rest: &str) -> String {
    format!(r#"{{ "id": "{id}", "prefab": "{path}", {rest} }}"#)
}

#[test]
fn nested_prefabs_flatten_with_overrides_and_remapped_references() {
    let boat = prefab(&[
        r#"{ "id": "hull" }"#,
        r#"{ "id": "light", "parent": "hull", "prefab": "lamp", "overrides": {
            "bulb": { "Lamp": { "bulbs": 3 }, "Follow": { "others": ["hull", "light/bulb"] } } } }"#,
    ]);
    let text = level(&[
        r#"{ "id": "moth", "parent": "ferry/light/bulb" }"#,
        r#"{ "id": "ferry", "name": "Ferry", "prefab": "boat", "components": { "Lamp": {} },
            "overrides": {
                "light": { "Transform": null, "Follow": { "target": "moth" } },
                "light/bulb": { "Lamp": { "power": 1 } } } }"#,
    ]);
    let expected = json!([
        { "id": "ferry", "name": "Ferry", "components": { "Lamp": {} } },
        { "id": "ferry/light", "name": "Post", "parent": "ferry", "components": {
            "Follow": { "others": ["ferry/light/bulb"], "target": "moth" } } },
        { "id": "ferry/light/bulb", "name": "", "parent": "ferry/light", "components": {
            "Lamp": { "power": 1, "on": true, "bulbs": 3 },
            "Follow": { "target": "ferry/light", "others": ["ferry", "ferry/light/bulb"] } } },
        { "id": "moth", "name": "", "parent": "ferry/light/bulb", "components": {} },
    ]);
    // `"power": 1` is the schema's default, and must outlive a rewrite.
    for text in [rewrite(&text), text] {
        assert_eq!(flat(&[(LEVEL, &text), ("boat", &boat), ("lamp", &lamp())]), expected);
    }
}

#[test]
fn faults_of_instances() {
    let text = level(&[
        &instance("a", "lamp", r#""overrides": { "blub": {}, "post": {}, "bulb": 1 }"#),
        r#"{ "id": "a/bulb" }"#,
        &instance("b", "lampe", r#""parent": "b/unknowable""#),
        &instance("c", "lamp", r#""parent": "c/bulb""#),
    ]);
    refused(
        memory(&[(LEVEL, &text), ("lamp", &lamp())]),
        &[
            ("main.level.json:2", "T0112", "Did you mean \"bulb\"?"),
            ("main.level.json:2", "T0112", "its root"),
            ("main.level.json:2", "T0109", "not an object"),
            ("main.level.json:3", "T0111", "\"a/bulb\""),
            ("main.level.json:4", "T0117", "Did you mean \"lamp\"?"),
            ("main.level.json:5", "T0113", "c -> c/bulb -> c"),
        ],
    );
}

#[test]
fn a_fault_in_a_prefab_is_reported_once_in_its_own_file() {
    let text = level(&[&instance("a", "two", ""), &instance("b", "two", "")]);
    let two = prefab(&[r#"{ "id": "x" }"#, r#"{ "id": "y" }"#]);
    refused(memory(&[(LEVEL, &text), ("two", &two)]), &[("two:3", "T0115", "\"parent\": \"x\"")]);
}

#[test]
fn a_prefab_cycle() {
    let holds = |path| prefab(&[r#"{ "id": "r" }"#, &instance("in", path, r#""parent": "r""#)]);
    let text = level(&[&instance("x", "a", "")]);
    let files = memory(&[(LEVEL, &text), ("a", &holds("b")), ("b", &holds("a"))]);
    refused(files, &[("b:3", "T0114", "a -> b -> a")]);
}

/// A level over prefabs `1..=depth`, each of which holds `width` of the next.
fn tower(depth: usize, width: usize) -> Memory {
    let mut files = memory(&[(LEVEL, &level(&[&instance("top", "1", "")]))]);
    for floor in 1..=depth {
        let next = (floor + 1).to_string();
        let count = if floor == depth { 0 } else { width };
        let inner: Vec<_> =
            (0..count).map(|id| instance(&id.to_string(), &next, r#""parent": "r""#)).collect();
        let entities: Vec<_> =
            inner.iter().map(String::as_str).chain([r#"{ "id": "r" }"#]).collect();
        files.insert(floor.to_string(), prefab(&entities).into());
    }
    files
}

#[test]
fn depth_and_expansion_are_limited() {
    assert_eq!(load(tower(MAX_PREFAB_DEPTH, 1)).0.unwrap().len(), MAX_PREFAB_DEPTH);
    refused(tower(MAX_PREFAB_DEPTH + 1, 1), &[("32:2", "T0105", "nested more than 32")]);
    refused(tower(10, 100), &[("7:6", "T0105", "over 50000 entities")]);
}

#[test]
fn small_files_cannot_multiply_into_a_huge_game() {
    // The prefab "1" expands to 40,201 entities.
    let mut files = tower(3, 200);
    let over = |paths: [String; 7]| {
        let instances = paths.iter().enumerate().map(|(id, it)| instance(&id.to_string(), it, ""));
        level(&instances.collect::<Vec<_>>().iter().map(String::as_str).collect::<Vec<_>>())
    };
    files.insert(LEVEL.into(), over(["1"; 7].map(String::from)).into());
    refused(files.clone(), &[("main.level.json:8", "T0105", "over 250000 entities")]);

    let copies = ["a", "b", "c", "d", "e", "f", "f"].map(String::from);
    for path in &copies {
        files.insert(path.clone(), prefab(&[&instance("r", "1", "")]).into());
    }
    files.insert(LEVEL.into(), over(copies).into());
    refused(files, &[("f:1", "T0105", "the prefabs expand to over 250000")]);
}

/// A level in which each entity is the child of the next.
fn chain(count: usize) -> Memory {
    let mut entities: Vec<_> =
        (1..count).map(|id| format!(r#"{{ "id": "{id}", "parent": "{}" }}"#, id + 1)).collect();
    entities.push(format!(r#"{{ "id": "{count}" }}"#));
    memory(&[(LEVEL, &level(&entities.iter().map(String::as_str).collect::<Vec<_>>()))])
}

#[test]
fn a_chain_of_parents_written_backwards_is_put_in_order_and_limited() {
    let ids = load(chain(MAX_PARENT_DEPTH)).0.unwrap().into_iter().map(|entity| entity.id);
    assert!(ids.eq((1..=MAX_PARENT_DEPTH).rev().map(|id| id.to_string())));
    refused(chain(MAX_PARENT_DEPTH + 1), &[("main.level.json:2", "T0105", "256 levels")]);
    refused(chain(16_700), &[("main.level.json:16445", "T0105", "256 levels")]);
}

#[test]
fn records_and_maps_are_linked_and_written_like_any_other_field() {
    let chest = prefab(&[
        r#"{ "id": "box", "components": { "Chest": {
            "lock": { "key": "lid" }, "loot": { "gold": "lid" } } } }"#,
        r#"{ "id": "lid", "parent": "box" }"#,
    ]);
    let text = level(&[r#"{ "id": "one", "prefab": "chest" }"#]);
    assert_eq!(
        flat(&[(LEVEL, &text), ("chest", &chest)])[0]["components"]["Chest"],
        json!({ "lock": { "key": "one/lid" }, "loot": { "gold": "one/lid" } })
    );

    let text = level(&[r#"{ "id": "a", "components": { "Chest": {
        "slots": [1.0, 0, 2, 0, 0], "loot": { "b": "a", "a": null }, "lock": { "pins": 3 } } } }"#]);
    let canonical = r#""Chest": { "loot": { "a": null, "b": "a" }, "slots": [1, 0, 2] }"#;
    assert!(rewrite(&text).contains(canonical), "{}", rewrite(&text));

    let text =
        level(&[r#"{ "id": "a", "components": { "Chest": { "loot": { "x": "nobody" } } } }"#]);
    let (blueprints, problems) = load(memory(&[(LEVEL, &text)]));
    assert!(blueprints.is_none() && problems[0].cause.contains("nobody"), "{problems:?}");
}
