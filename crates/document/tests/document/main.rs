//! Tests of documents, on files held in memory.

mod bad_input;
mod commands;
mod deltas;
mod merging;
mod prefabbing;
mod prefabs;
mod properties;
mod writing;

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde_json::{Value, json};
use trefoil_core::{App, Blueprint, Diagnostic, Registry, Schema};
use trefoil_document::{Kind, Loader, MIGRATIONS, Scene, Source};

const LEVEL: &str = "main.level.json";

/// The core's schemas, and three that between them have every kind of field.
static REGISTRY: LazyLock<Registry> = LazyLock::new(|| {
    let schemas: Vec<Schema> = serde_json::from_value(json!([
        { "name": "Lamp", "role": "component", "fields": [
            { "name": "power", "kind": "f32", "default": 1, "min": 0, "max": 100 },
            { "name": "bulbs", "kind": "i32", "default": 1 },
            { "name": "on", "kind": "bool" },
            { "name": "color", "kind": "color", "default": "#ffffff" },
            { "name": "mode", "kind": "enum", "options": ["steady", "flicker"] },
            { "name": "label", "kind": "text" },
            { "name": "cone", "kind": "vec2" },
        ] },
        { "name": "Follow", "role": "component", "fields": [
            { "name": "target", "kind": "entity" },
            { "name": "others", "kind": "list", "item": { "kind": "entity" } },
            { "name": "route", "kind": "list", "item": { "kind": "vec3" } },
        ] },
        { "name": "Machine", "role": "component", "fields": [
            { "name": "start", "kind": "text" },
            { "name": "states", "kind": "list", "item": { "kind": "record", "fields": [
                { "name": "name", "kind": "text" },
            ] } },
        ] },
        { "name": "Chest", "role": "component", "fields": [
            { "name": "lock", "kind": "record", "fields": [
                { "name": "pins", "kind": "i32", "default": 3 }, { "name": "key", "kind": "entity" },
            ] },
            { "name": "loot", "kind": "map", "item": { "kind": "entity" } },
            { "name": "slots", "kind": "array", "element": "Uint8", "length": 8 },
        ] },
    ]))
    .unwrap();
    let (mut world, _) = App::new(0).finish();
    world.declare(&schemas).unwrap();
    world.registry().clone()
});

type Memory = BTreeMap<String, Vec<u8>>;

fn memory(files: &[(&str, &str)]) -> Memory {
    files.iter().map(|(path, text)| (path.to_string(), text.as_bytes().to_vec())).collect()
}

/// A level whose first entity is on line 2, the second on line 3, and so on.
fn level(entities: &[&str]) -> String {
    let entities = entities.join(",\n");
    format!("{{ \"kind\": \"Level\", \"version\": 1, \"entities\": [\n{entities}\n] }}")
}

fn prefab(entities: &[&str]) -> String {
    level(entities).replacen("Level", "Prefab", 1)
}

fn load(mut files: Memory) -> (Option<Vec<Blueprint>>, Vec<Diagnostic>) {
    let mut loader = Loader::new(&REGISTRY, &mut files);
    (loader.level(LEVEL), loader.diagnostics)
}

/// The entities of a level that must be sound, as JSON.
fn flat(files: &[(&str, &str)]) -> Value {
    let (entities, diagnostics) = load(memory(files));
    assert_eq!(diagnostics, []);
    serde_json::to_value(entities.unwrap()).unwrap()
}

/// Checks that a level is refused with exactly these errors: place, code and some of the words.
#[track_caller]
fn refused(files: Memory, expected: &[(&str, &str, &str)]) {
    let (entities, found) = load(files);
    assert_eq!(found.len(), expected.len(), "{found:#?}");
    for (error, (place, code, words)) in found.iter().zip(expected) {
        let text = error.to_string();
        assert!(text.starts_with(&format!("{place}:")), "{text} is not at {place}");
        assert!(text.contains(&format!("error {code}")), "{text} is not {code}");
        assert!(text.contains(words), "{text} lacks {words}");
        assert!(error.cause.ends_with('.') && !error.remedy.is_empty(), "{text}");
    }
    assert!(entities.is_none());
}

fn read(text: &str) -> Scene {
    Scene::read(Source::new(LEVEL, text.as_bytes()).unwrap(), Kind::Level, MIGRATIONS).unwrap()
}

fn rewrite(text: &str) -> String {
    read(text).write(&REGISTRY)
}
