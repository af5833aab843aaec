//! Every fault gets a file, a line, a cause and a remedy.

use serde_json::{Map, Value};
use trefoil_document::{
    Kind, Loader, MAX_DEPTH, MAX_PROBLEMS, Migration, Migrations, Scene, Source, format,
};

use crate::{LEVEL, Memory, REGISTRY, level, load, memory, refused};

/// Checks the errors of a level, by line, and that it would not be rewritten.
#[track_caller]
fn check(text: impl AsRef<[u8]>, expected: &[(u32, &str, &str)]) {
    let places: Vec<_> = expected.iter().map(|(line, ..)| format!("{LEVEL}:{line}")).collect();
    let expected = places.iter().zip(expected).map(|(place, case)| (&**place, case.1, case.2));
    refused(Memory::from([(LEVEL.into(), text.as_ref().into())]), &expected.collect::<Vec<_>>());
    if let Ok(source) = Source::new(LEVEL, text.as_ref()) {
        assert_eq!(format(source, Kind::Level, &REGISTRY).0, None);
    }
}

#[test]
fn broken_json() {
    let sound = r#"{ "id": "a" }"#;
    check(level(&[sound, r#"{ "id": "b" "name": "B" }"#]), &[(3, "T0102", "Add a comma")]);
    check(level(&[sound, r#"{ id: "b" }"#]), &[(3, "T0102", "double quotes")]);
    check(level(&[r#"{ "id": "a\d" }"#]), &[(2, "T0102", "in paths")]);
    check(level(&[r#"{ "id": “a” }"#]), &[(2, "T0102", "straight double quotes")]);
    check(level(&[r#"{ "id": 1e999 }"#]), &[(2, "T0102", "too large")]);
    check(level(&[sound]).trim_end_matches("] }"), &[(1, "T0102", "cut short")]);
    check(level(&[r#"{ "id": "b }"#, sound]), &[(2, "T0102", "missing double quote")]);
    check(level(&[r#"{ "id": NaN, }"#]), &[(2, "T0102", "at `NaN, }`")]);
    check(" \n", &[(1, "T0102", "empty")]);
    check("[]", &[(1, "T0109", "not an object")]);
}

#[test]
fn every_cut_of_a_file_is_refused_with_a_line() {
    let text =
        level(&[r#"{ "id": "é\u00e9", /* ü */ "components": { "Lamp": { "power": 1e-1 } } }"#]);
    for length in 0..text.len() {
        let (entities, found) =
            load(Memory::from([(LEVEL.into(), text.as_bytes()[..length].into())]));
        assert!(entities.is_none() && found[0].line.is_some(), "{length}: {found:?}");
    }
}

#[test]
fn text_that_is_not_utf8() {
    let text = level(&[r#"{ "id": "café" }"#]);
    let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    check([&[0xff, 0xfe], &*utf16].concat(), &[(1, "T0101", "UTF-16")]);
    check(utf16, &[(1, "T0101", "UTF-16")]);
    let latin1: Vec<u8> = text.chars().map(|c| c as u8).collect();
    check(latin1, &[(2, "T0101", "Save it as UTF-8")]);
}

#[test]
fn a_repeated_key() {
    let entity = "{ \"id\": \"a\", \"components\": { \"Lamp\": {},\n\"Lamp\": {} } }";
    check(level(&[entity]), &[(3, "T0104", "\"Lamp\" appears twice")]);
}

#[test]
fn merge_conflicts() {
    let conflict = "<<<<<<< HEAD\n{ \"id\": \"a\" }\n=======\n{ \"id\": \"b\" }\n>>>>>>> theirs\n";
    check(level(&[conflict, conflict]), &[(2, "T0103", "conflict"), (8, "T0103", "conflict")]);
    check(level(&["{ \"id\": \"a\" }\r\n>>>>>>> theirs"]), &[(3, "T0103", ">>>>>>>")]);
}

#[test]
fn a_newer_version_or_another_kind() {
    let newer = "{ \"kind\": \"Level\",\n\"version\": 2, \"sectors\": [] }";
    check(newer, &[(2, "T0107", "Update Trefoil")]);
    check("{ \"kind\": \"Level\" }", &[(1, "T0107", "\"version\": 1")]);
    check("{ \"version\": 1,\n\"kind\": \"Prefab\" }", &[(2, "T0106", "a Level is needed")]);
}

#[test]
fn all_problems_come_at_once() {
    let text = level(&[
        r#"{ "id": "a", "components": { "Transfrom": {} } }"#,
        r#"{ "id": "b", "components": { "Transform": { "postion": [0, 0, 0] } } }"#,
        r#"{ "id": "c", "components": { "Lamp": { "power": 101, "mode": "fliker" } } }"#,
        r#"{ "id": "a" }"#,
        r#"{ "id": "door", "parnet": "a" }"#,
        r#"{ "name": "no id" }"#,
        r#"7"#,
        r#"{ "id": "e", "parent": "doer" }"#,
        "{ \"id\": \"f\", \"components\": { \"Follow\": { \"others\": [\"a\",\n\"nobody\"] } } }",
        r#"{ "id": "g", "components": { "Follow": { "target": 3 }, "Lamp": null, "Name": {} } }"#,
        r#"{ "id": "h", "overrides": { "x": {} } }"#,
    ]);
    check(
        text.replacen("\"version\"", "\"nmae\": \"\", \"version\"", 1),
        &[
            (1, "T0108", "Did you mean \"name\"?"),
            (2, "T0110", "Did you mean \"Transform\"?"),
            (3, "T0201", "Did you mean \"position\"?"),
            (4, "T0203", "from 0 to 100"),
            (4, "T0202", "Did you mean \"flicker\"?"),
            (5, "T0111", "Duplicate id \"a\""),
            (6, "T0108", "Did you mean \"parent\"?"),
            (7, "T0109", "\"id\" is missing"),
            (8, "T0109", "not an object"),
            (9, "T0112", "Did you mean \"door\"?"),
            (11, "T0112", "\"nobody\""),
            (12, "T0109", "id in quotes"),
            (12, "T0202", "Lamp is null"),
            (12, "T0110", "kept by the engine"),
            (13, "T0109", "no prefab"),
        ],
    );
}

#[test]
fn parent_cycles() {
    let text = level(&[
        r#"{ "id": "tail", "parent": "a" }"#,
        r#"{ "id": "a", "parent": "b" }"#,
        r#"{ "id": "b", "parent": "a" }"#,
        r#"{ "id": "c", "parent": "c" }"#,
    ]);
    check(text, &[(3, "T0113", ": a -> b -> a."), (5, "T0113", ": c -> c.")]);
}

#[test]
fn nesting_is_limited() {
    for depth in [MAX_DEPTH + 1, 100_000] {
        check("[".repeat(depth) + &"]".repeat(depth), &[(1, "T0105", "nested")]);
    }
}

#[test]
fn a_flood_of_errors_is_cut_short() {
    let (_, found) = load(memory(&[(LEVEL, &level(&[r#"{ "id": "same" }"#; 1001]))]));
    assert_eq!(found.len(), MAX_PROBLEMS + 1);
    assert!(found.iter().any(|error| error.cause == "900 more errors are not listed."));
}

#[test]
fn faults_in_the_project_file() {
    let project = r#"{ "kind": "Project", "version": 1,
        "nane": "demo",
        "startLevel": "mian.level.json",
        "input": { "game": { "actions": {
            "jump": ["Spcae"] } } } }"#;
    let mut files = memory(&[("project.json", project), (LEVEL, "")]);
    let mut loader = Loader::new(&REGISTRY, &mut files);
    loader.project();
    let found: Vec<_> =
        loader.diagnostics.iter().map(|it| (it.line.unwrap(), &*it.remedy)).collect();
    let expected = [
        (2, "Did you mean \"name\"?"),
        (3, "Did you mean \"main.level.json\"?"),
        (5, "Did you mean \"Space\"?"),
    ];
    assert_eq!(found, expected);
}

#[test]
fn migrations_run_in_order_from_the_version_of_the_file() {
    fn rename(file: &mut Map<String, Value>, from: &str, to: &str) -> Result<(), String> {
        let value = file.remove(from).ok_or(format!("it has no {from}"))?;
        file.insert(to.to_owned(), value);
        Ok(())
    }
    let chain: [Migration; 2] =
        [|file| rename(file, "title", "label"), |file| rename(file, "label", "name")];
    let name = |version: u32, key: &str| {
        let text = format!(r#"{{ "kind": "Level", "version": {version}, "{key}": "Harbor" }}"#);
        let source = Source::new(LEVEL, text.as_bytes()).unwrap();
        let scene = Scene::read(source, Kind::Level, Migrations(&chain));
        scene.map(|scene| scene.name).unwrap_or_else(|errors| errors[0].cause.clone())
    };
    assert_eq!([name(1, "title"), name(2, "label"), name(3, "name")], ["Harbor"; 3]);
    assert_eq!(name(2, "title"), "The file cannot be upgraded from version 2: it has no label.");
    assert!(name(4, "name").contains("4 is newer than 3"));
}

#[test]
fn a_fault_in_any_other_json_file_gets_its_line() {
    let source = Source::new("walk.json", b"[1, // First.\n2]").unwrap();
    let fault = trefoil_core::Invalid::new("T0202", "Too large.", "Use 1.").under_index(1);
    let errors = source.read_with(|_| Err::<(), _>(fault)).unwrap_err();
    assert_eq!(errors[0].to_string(), "walk.json:2:1: error T0202: Too large. Use 1.");
}

#[test]
fn only_a_sure_slip_in_a_component_name_is_an_error() {
    for (name, is_error, words) in [
        ("transform", true, "Did you mean \"Transform\"?"),
        ("Lmap", true, "Did you mean \"Lamp\"?"),
        ("Hud", true, "`world.resource(Hud).text = "),
        ("Form", false, "nearest known one is Transform"),
        ("Amp", false, "defineComponent"),
        ("PerspectiveCamera", false, "use Camera"),
        ("Mesh", false, "use Shape or Model"),
    ] {
        let text = level(&[&format!(r#"{{ "id": "a", "components": {{ "{name}": {{}} }} }}"#)]);
        let (entities, found) = load(memory(&[(LEVEL, &text)]));
        assert_eq!(entities.is_none(), is_error, "{name}");
        assert!(found[0].remedy.contains(words), "{found:?}");
    }
}

#[test]
fn a_rotation_in_degrees_gets_a_warning() {
    let text = level(&[
        r#"{ "id": "a", "components": { "Transform": { "rotation": [0, 0.7, 0, 0.7] } } }"#,
        r#"{ "id": "b", "components": { "Transform": { "rotation": [0, 90, 0, 1] } } }"#,
    ]);
    let (entities, found) = load(memory(&[(LEVEL, &text)]));
    assert!(entities.is_some());
    assert_eq!((found.len(), found[0].line, &*found[0].code), (1, Some(3), "T0118"));
}
