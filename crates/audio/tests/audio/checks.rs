//! Mistakes in the files, and files that were never checked.

use trefoil_core::{DefinitionFiles, DefinitionKind, InputMap, PathStep, Surroundings};

use crate::*;

/// Each fault of a file that stands beside one with the sound `coin`.
fn faults(path: &str, body: Value) -> Vec<String> {
    let known =
        json!({ "audio/known.sounds.json": { "sounds": [{ "name": "coin" }] }, path: body });
    let definitions: DefinitionFiles = serde_json::from_value(known).unwrap();
    let registry = trefoil_engine::registry(&[]).unwrap();
    let around = Surroundings {
        registry: &registry,
        input: &InputMap::default(),
        definitions: &definitions,
    };
    let found = trefoil_audio::check(DefinitionKind::of_path(path).unwrap(), path, around);
    let step = |step: &PathStep| match step {
        PathStep::Key(key) => format!("/{key}"),
        PathStep::Index(index) => format!("/{index}"),
    };
    let line = |(_, it): trefoil_core::Finding| {
        format!("{} {} {}", it.code, String::from_iter(it.path.iter().map(step)), it.remedy)
    };
    found.into_iter().map(line).collect()
}

fn mistakes() -> Vec<(&'static str, Value, &'static str)> {
    let trigger = |mut trigger: Value| {
        trigger["sound"] = "coin".into();
        json!({ "triggers": [trigger] })
    };
    let layer =
        |notes: &str| json!({ "layers": [{ "name": "a", "sound": "coin", "notes": notes }] });
    vec![
        (
            SOUNDS,
            json!({ "sounds": [{ "name": "a", "volum": 1 }] }),
            "T0201 /sounds/0/volum Did you mean \"volume\"?",
        ),
        (
            SOUNDS,
            json!({ "sounds": [{ "name": "a", "bus": "efects" }] }),
            "T1103 /sounds/0/bus Did you mean \"effects\"?",
        ),
        (SOUNDS, json!({ "sounds": [{ "name": "coin" }] }), "T1107 /sounds/0 Rename"),
        (SOUNDS, json!({ "sounds": [{}] }), "T1107 /sounds/0 Give"),
        (SOUNDS, json!({ "sounds": [{ "name": "a", "near": 80 }] }), "T1107 /sounds/0 Raise far"),
        (
            SOUNDS,
            json!({ "sounds": [{ "name": "a", "files": ["assets/a.png"] }] }),
            "T1107 /sounds/0/files/0",
        ),
        (
            SOUNDS,
            json!({ "sounds": [{ "name": "a", "tones": vec![json!({}); 9] }] }),
            "T1106 /sounds/0/tones",
        ),
        (
            SOUNDS,
            json!({ "triggers": [{ "event": "Jumped", "sound": "con" }] }),
            "T1101 /triggers/0/sound Did you mean \"coin\"?",
        ),
        (
            SOUNDS,
            trigger(json!({ "event": "Jumpd" })),
            "T1104 /triggers/0/event Did you mean \"Jumped\"?",
        ),
        (
            SOUNDS,
            trigger(json!({ "event": "Landed", "where": "sped > 1" })),
            "T1104 /triggers/0/where Did you mean \"speed\"?",
        ),
        (
            SOUNDS,
            trigger(json!({ "event": "Landed", "where": "speed > fast" })),
            "T1104 /triggers/0/where Write",
        ),
        (SOUNDS, trigger(json!({ "event": "Landed", "at": "speed" })), "T1104 /triggers/0/at"),
        (
            SOUNDS,
            trigger(json!({ "marker": "step", "when": "Helth" })),
            "T1004 /triggers/0/when Did you mean \"Health\"?",
        ),
        (
            SOUNDS,
            trigger(json!({ "event": "Jumped", "marker": "step" })),
            "T1107 /triggers/0 Give it exactly one",
        ),
        (
            SOUNDS,
            json!({ "controls": [{ "sound": "coin", "field": "Health.curent" }] }),
            "T1004 /controls/0/field Did you mean \"current\"?",
        ),
        (
            SOUNDS,
            json!({ "controls": [{ "sound": "coin", "field": "Health.max", "from": [1, 1] }] }),
            "T1107 /controls/0",
        ),
        (
            MIXER,
            json!({ "buses": [{ "name": "a", "parent": "b" }, { "name": "b", "parent": "a" }] }),
            "T1107 /buses/0 Change its parent.",
        ),
        (
            MIXER,
            json!({ "buses": [{ "name": "master", "parent": "music" }] }),
            "T1107 /buses/0 Change its parent.",
        ),
        (
            MIXER,
            json!({ "ducking": [{ "under": "voices" }] }),
            "T1103 /ducking/0/under Did you mean \"voice\"?",
        ),
        (MIXER, json!({ "voices": 0 }), "T0203 /voices"),
        (MUSIC, json!({ "scale": "dorain" }), "T0202 /scale Did you mean \"dorian\"?"),
        (MUSIC, json!({ "layers": 3 }), "T0202 /layers"),
        (MUSIC, layer("0 2 c4"), "T1105 /layers/0/notes"),
        (MUSIC, layer("99999999999"), "T1105 /layers/0/notes"),
        (MUSIC, layer(&"0 ".repeat(5000)), "T1106 /layers/0/notes"),
    ]
}

#[test]
fn each_mistake_has_its_code_its_place_and_a_remedy() {
    for (path, body, expected) in mistakes() {
        let found = faults(path, body);
        assert!(found.first().is_some_and(|it| it.starts_with(expected)), "{expected}: {found:?}");
    }
}

#[test]
fn a_file_with_a_mistake_takes_nothing_else_down() {
    for (path, mut body, _) in mistakes() {
        if path == MUSIC {
            body["autoplay"] = true.into();
        }
        let known = json!({ "sounds": [{ "name": "coin", "tones": ping() }] });
        let mut scene =
            Scene::new(json!({}), json!({ "audio/known.sounds.json": known, path: body }));
        scene.call("audio.play", json!({ "sound": "coin" })).run(3);
        assert_eq!(scene.played("coin").len(), 1);
    }
}

#[test]
fn a_source_with_no_such_sound_is_reported_before_anything_listens() {
    let entities = json!({ "fire": { "AudioSource": { "sound": "crackle" } } });
    let problems = Engine::rehearse(game(entities, json!({})));
    assert_eq!((problems.len(), &*problems[0].code), (1, "T1101"));
    assert_eq!(problems[0].subject.as_ref().unwrap().entity, "fire");
}

#[test]
fn the_canonical_form_drops_defaults_and_nothing_else() {
    let canonical = |body| trefoil_audio::canonical(DefinitionKind::Mixer, body).to_string();
    let body =
        json!({ "buses": [{ "volume": 0.5, "parent": "master", "name": "a" }], "voices": 32 });
    assert_eq!(canonical(body), r#"{"buses":[{"name":"a","volume":0.5}]}"#);
    assert_eq!(canonical(json!({ "voices": 32, "odd": 1 })), r#"{"voices":32,"odd":1}"#);
}
