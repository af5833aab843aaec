//! The canonical form, and what it keeps.

use serde_json::json;
use trefoil_core::Severity;
use trefoil_document::{Kind, Source, format};

use crate::{LEVEL, REGISTRY, flat, level, load, memory, read, rewrite};

#[test]
fn the_canonical_form() {
    let messy = r##"{"entities":[{"components":{"Lamp":{"on":true,"color":"#F80","bulbs":2.0,"power":1.0},
        "Transform":{"scale":[1,1,1],"position":[0.10000000149011612,-0.0,1e3]},
        "Follow":{"route":[[0,0,0],[1,0,0],[2,0,0],[3,0,0],[4,0,0]]}},"name":"É \"q\"","id":"a"},
        {"overrides":{"z":{"Lamp":null},"b":{"Lamp":{"power":1}}},"prefab":"p.prefab.json","id":"b",
        "parent":"a","components":{"Transform":{"scale":[1,1,1]}}},{"id":"c","parent":null}],
        "name":"Main","version":1,"kind":"Level"}"##;
    let canonical = r##"{
  "kind": "Level",
  "version": 1,
  "name": "Main",
  "entities": [
    {
      "id": "a",
      "name": "É \"q\"",
      "components": {
        "Transform": { "position": [0.1, 0, 1000] },
        "Follow": { "route": [
          [0, 0, 0],
          [1, 0, 0],
          [2, 0, 0],
          [3, 0, 0],
          [4, 0, 0]
        ] },
        "Lamp": { "bulbs": 2, "on": true, "color": "#ff8800" }
      }
    },
    {
      "id": "b",
      "parent": "a",
      "prefab": "p.prefab.json",
      "components": {
        "Transform": { "scale": [1, 1, 1] }
      },
      "overrides": {
        "b": {
          "Lamp": { "power": 1 }
        },
        "z": {
          "Lamp": null
        }
      }
    },
    {
      "id": "c",
      "components": {}
    }
  ]
}
"##;
    assert_eq!(rewrite(messy), canonical);
    assert_eq!(rewrite(canonical), canonical);
}

#[test]
fn a_component_with_a_list_of_records_is_spread() {
    let states = json!([{ "name": "Idle" }, { "name": "Move" }]);
    let machine = json!({ "Machine": { "start": "Idle", "states": states } });
    let entities = json!([{ "id": "a", "components": machine }]);
    let text = rewrite(&json!({ "kind": "Level", "version": 1, "entities": entities }).to_string());
    let spread = r#"
        "Machine": {
          "start": "Idle",
          "states": [
            { "name": "Idle" },
            { "name": "Move" }
          ]
        }
"#;
    assert!(text.contains(spread), "{text}");
    assert_eq!(rewrite(&text), text);
}

#[test]
fn a_project_keeps_its_comments_and_input() {
    let text = r#"// Ours.
        { "input": { "game": { "actions": { "look": [{ "control": "MouseMove", "scale": 2.0 }] } } },
        "startLevel": "a.level.json", "kind": "Project", "version": 1 }"#;
    let canonical = r#"{
  "kind": "Project",
  "version": 1,
  "note": "Ours.",
  "startLevel": "a.level.json",
  "input": {
    "game": {
      "actions": {
        "look": [
          { "control": "MouseMove", "scale": 2 }
        ]
      }
    }
  }
}
"#;
    let source = Source::new("project.json", text.as_bytes()).unwrap();
    assert_eq!(format(source, Kind::Project, &REGISTRY), (Some(canonical.to_owned()), vec![]));
}

#[test]
fn a_byte_order_mark_crlf_and_trailing_commas_change_nothing() {
    let plain =
        level(&[r#"{ "id": "a", "components": { "Transform": { "position": [1, 2, 3] } } }"#]);
    let commas = plain.replace(']', ",]").replace(" }", ", }");
    let windows = format!("\u{feff}{}", commas.replace('\n', "\r\n"));
    assert_eq!(rewrite(&windows), rewrite(&plain));
    assert_eq!(flat(&[(LEVEL, &windows)]), flat(&[(LEVEL, &plain)]));
}

#[test]
fn comments_move_into_notes() {
    let text = r#"// Top.
        { "kind": "Level", "version": 1, "note": "Old.", "entities": [
          // Before a.
          { "id": "a", "note": "Mine." }, // After a.
          /* Before b,
           * at length. */
          { "id": "b", "components": { /* In b. */ } }, /**/
          { "id": "c", "name": "http://not.a/comment" }
          // Last.
        ] } // End."#;
    let scene = read(&rewrite(&text.replace('\n', "\r\n")));
    let notes: Vec<_> = scene.entities.iter().map(|entity| &*entity.note).collect();
    assert_eq!(notes, ["Mine.\nBefore a.\nAfter a.", "Before b,\nat length.\nIn b.", ""]);
    assert_eq!(scene.note, "Old.\nTop.\nLast.\nEnd.");
}

#[test]
fn an_unknown_component_is_reported_once_and_kept() {
    let buoyancy =
        r#""Buoyancy": { "z": 0.30000000000000004, "a": [{ "id": 18446744073709551615 }] }"#;
    let entity = |id| format!(r#"{{ "id": "{id}", "components": {{ {buoyancy} }} }}"#);
    let text = level(&[&entity("a"), &entity("b")]);
    let (entities, found) = load(memory(&[(LEVEL, &text)]));
    let found: Vec<_> = found.iter().map(|it| (it.severity, it.line, &*it.code)).collect();
    assert_eq!(found, [(Severity::Warning, Some(2), "T0110")]);
    assert_eq!(json!(entities.unwrap()[0].components), json!({}));

    let (written, _) = format(Source::new(LEVEL, text.as_bytes()).unwrap(), Kind::Level, &REGISTRY);
    assert_eq!(written.unwrap().matches(buoyancy).count(), 2);
}

#[test]
fn saving_keeps_what_a_schema_refuses() {
    let lamp = r#""Lamp": { "power": 1000.123456789, "color": "red", "pwoer": 3 }"#;
    assert!(
        rewrite(&level(&[&format!(r#"{{ "id": "a", "components": {{ {lamp} }} }}"#)]))
            .contains(lamp)
    );
}
