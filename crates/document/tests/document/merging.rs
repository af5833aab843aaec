//! Three-way merges, and comparisons by entity and field.

use proptest::collection::vec;
use proptest::prelude::*;
use serde_json::{Value, json};
use trefoil_document::{Kind, Merged, compare, merge};

use crate::commands::Session;
use crate::prefabs::lamp;
use crate::properties::{edited, for_all, transactions};
use crate::{LEVEL, REGISTRY, level, load, memory, prefab, read, rewrite};

fn merged(versions: [&str; 3]) -> Merged {
    merge(LEVEL, versions.map(str::as_bytes), &REGISTRY).unwrap()
}

/// The text that is left when `is_ours` chooses a side at each marker in turn.
fn resolved(text: &str, mut is_ours: impl FnMut() -> bool) -> String {
    let mut is_kept = true;
    let lines = text.split_inclusive('\n').filter(|line| {
        match line.trim_end() {
            "<<<<<<< ours" => is_kept = is_ours(),
            "=======" => is_kept = !is_kept,
            ">>>>>>> theirs" => is_kept = true,
            _ => return is_kept,
        }
        false
    });
    lines.collect()
}

#[track_caller]
fn clean(versions: [&[&str]; 3], expected: &[&str]) {
    let Merged { text, conflicts } = merged(versions.map(level).each_ref().map(String::as_str));
    assert!(conflicts.is_empty(), "{conflicts:#?}");
    assert_eq!(text, rewrite(&level(expected)));
}

/// Checks the conflicts, and what is left by keeping ours, or theirs, at every marker.
#[track_caller]
fn disputed(versions: [&[&str]; 3], causes: &[&str], [ours, theirs]: [&[&str]; 2]) -> String {
    let Merged { text, conflicts } = merged(versions.map(level).each_ref().map(String::as_str));
    assert_eq!(
        Vec::from_iter(conflicts.iter().map(|it| format!("{} {}", it.code, it.cause))),
        causes
    );
    for conflict in conflicts {
        assert_eq!(text.lines().nth(conflict.line as usize - 1), Some("<<<<<<< ours"));
    }
    assert_eq!(rewrite(&resolved(&text, || true)), rewrite(&level(ours)));
    assert_eq!(rewrite(&resolved(&text, || false)), rewrite(&level(theirs)));
    text
}

const A: &str = r#"{ "id": "a" }"#;
const B: &str = r#"{ "id": "b" }"#;
const C: &str = r#"{ "id": "c" }"#;
const D: &str = r#"{ "id": "d" }"#;
const E: &str = r#"{ "id": "e" }"#;

fn with(components: Value) -> String {
    json!({ "id": "a", "components": components }).to_string()
}

#[test]
fn entities_that_are_added_removed_and_moved_merge() {
    clean([&[A], &[A, B], &[A, C]], &[A, B, C]);
    clean([&[A], &[A, B], &[A, B]], &[A, B]);
    clean([&[A, B, C], &[B, C], &[A, B, D]], &[B, D]);
    clean([&[A, B, C, D], &[D, A, B, C], &[A, B, C, D, E]], &[D, A, B, C, E]);
    clean([&[A, B, C, D, E], &[B, A, C, D, E], &[A, B, C, E, D]], &[B, A, C, E, D]);
    clean([&[A, B, C, D, E], &[C, A, B, D, E], &[A, B, D, E, C]], &[C, A, B, D, E]);
}

#[test]
fn different_fields_merge_whether_or_not_a_schema_knows_them() {
    let base = with(json!({ "Lamp": { "power": 2 }, "Bob": { "x": 1, "y": 1 }, "Follow": {} }));
    // A default that is spelled out, and another spelling of a number, are no change.
    let ours = with(json!({ "Lamp": { "power": 3, "on": false }, "Bob": { "x": 2, "y": 1.0 } }));
    let theirs = with(json!({ "Lamp": { "on": true, "power": 2.0 }, "Bob": { "x": 1, "y": 5 },
                              "Follow": {}, "Tag": 7 }));
    let both = json!({ "Lamp": { "power": 3, "on": true }, "Bob": { "x": 2, "y": 5 }, "Tag": 7 });
    clean([&[&base], &[&ours], &[&theirs]], &[&with(both)]);
}

#[test]
fn overrides_merge_by_field_even_when_both_sides_make_the_first() {
    let lamp = |fields: Value| {
        let overrides =
            if fields.is_null() { json!({}) } else { json!({ "bulb": { "Lamp": fields } }) };
        json!({ "id": "a", "prefab": "lamp", "overrides": overrides }).to_string()
    };
    let (none, power) = (lamp(Value::Null), lamp(json!({ "power": 1 })));
    let (on, both) = (lamp(json!({ "on": true })), lamp(json!({ "power": 1, "on": true })));
    clean([&[&none], &[&power], &[&on]], &[&both]);
    clean([&[&power], &[&none], &[&both]], &[&on]);
    disputed(
        [&[&none], &[&power], &[&lamp(json!({ "power": 4 }))]],
        &[r#"T1560 Entity "a", bulb: Lamp.power: ours is 1, and theirs is 4."#],
        [&[&power], &[&lamp(json!({ "power": 4 }))]],
    );
    disputed(
        [&[&none], &[A], &[&on]],
        &[r#"T1563 Entity "a", prefab: one side took it away, and the other overrides it."#],
        [&[A], &[&on]],
    );
}

#[test]
fn the_markers_are_around_only_the_lines_in_dispute() {
    let lamp =
        |power: u32, on: bool| with(json!({ "Lamp": { "power": power, "on": on }, "Bob": {} }));
    let text = disputed(
        [&[&lamp(2, false)], &[&lamp(3, false), B], &[&lamp(4, true), C]],
        &[r#"T1560 Entity "a", Lamp.power: ours is 3, and theirs is 4."#],
        [&[&lamp(3, true), B, C], &[&lamp(4, true), B, C]],
    );
    let expected = r#"
        "Bob": {},
<<<<<<< ours
        "Lamp": { "power": 3, "on": true }
=======
        "Lamp": { "power": 4, "on": true }
>>>>>>> theirs
      }
"#;
    assert!(text.contains(expected), "{text}");
    let (_, found) = load(memory(&[(LEVEL, &text)]));
    assert_eq!(Vec::from_iter(found.iter().map(|it| (&*it.code, it.line))), [("T0103", Some(9))]);
}

#[test]
fn what_is_deleted_and_changed_or_added_twice_is_a_conflict() {
    let (dim, bright) = (with(json!({ "Lamp": {} })), with(json!({ "Lamp": { "power": 9 } })));
    disputed(
        [&[&dim, B], &[B], &[&bright, B, C]],
        &[r#"T1561 Entity "a": we deleted it, and they changed Lamp.power."#],
        [&[B, C], &[&bright, B, C]],
    );
    disputed(
        [&[&dim], &[&bright], &[A]],
        &[r#"T1561 Entity "a", Lamp: they removed it, and ours is {"power":9}."#],
        [&[&bright], &[A]],
    );
    disputed(
        [&[A], &[&dim], &[&bright]],
        &[r#"T1560 Entity "a", Lamp: ours is {}, and theirs is {"power":9}."#],
        [&[&dim], &[&bright]],
    );
    disputed(
        [&[B], &[B, A], &[B, &dim]],
        &[r#"T1562 Entity "a": both sides added this id, and differ in Lamp."#],
        [&[B, A], &[B, &dim]],
    );
}

#[test]
fn links_that_only_both_changes_together_break_are_conflicts() {
    let (a_in_b, b_in_a) = (r#"{ "id": "a", "parent": "b" }"#, r#"{ "id": "b", "parent": "a" }"#);
    let c_in_b = r#"{ "id": "c", "parent": "b" }"#;
    disputed(
        [&[A], &[D], &[A, b_in_a, c_in_b]],
        &[r#"T1563 Entity "b", parent: it names "a", which we deleted."#],
        [&[D], &[D, A, b_in_a, c_in_b]],
    );
    disputed(
        [&[A, B], &[a_in_b, B], &[A, b_in_a]],
        &[
            r#"T1563 Entity "a", parent: with both sides' changes, "b" is also below it."#,
            r#"T1563 Entity "b", parent: with both sides' changes, "a" is also below it."#,
        ],
        [&[a_in_b, B], &[A, b_in_a]],
    );
    for name in ["Follow", "Unknown"] {
        let [idle, follows] =
            [json!({}), json!({ "others": ["b"] })].map(|it| with(json!({ name: it })));
        disputed(
            [&[&idle, B], &[&follows, B], &[&idle]],
            &[&format!(r#"T1563 Entity "a", {name}.others: it names "b", which they deleted."#)],
            [&[&follows, B], &[&idle]],
        );
    }
    // A text that a schema knows to be no id, and a link that was broken already.
    let label = with(json!({ "Lamp": { "label": "b" } }));
    clean([&[A, B], &[&label, B], &[A]], &[&label]);
    clean([&[a_in_b, B], &[a_in_b], &[a_in_b, B, C]], &[a_in_b, C]);
}

#[test]
fn a_prefab_keeps_one_root() {
    let under = |root: &str| {
        prefab(&[
            &json!({ "id": root }).to_string(),
            &json!({ "id": "a", "parent": root }).to_string(),
        ])
    };
    let Merged { text, conflicts } = merged([&prefab(&[A]), &under("b"), &under("c")]);
    assert_eq!(Vec::from_iter(conflicts.iter().map(|it| it.code)), ["T1563", "T1563", "T1560"]);
    assert!(text.contains(r#""kind": "Prefab""#));
    let ours = resolved(&text, || true);
    assert!(ours.contains(r#""id": "b""#) && !ours.contains(r#""c""#), "{ours}");
}

#[test]
fn the_files_own_name_merges_and_may_conflict() {
    let named =
        |name: &str, entities| level(entities).replacen('{', &format!("{{ \"name\": {name:?},"), 1);
    let base = named("Old", &[A]);
    let text = merged([&base, &named("Old", &[A, B]), &named("New", &[A])]).text;
    assert_eq!(text, rewrite(&named("New", &[A, B])));
    let Merged { text, conflicts } = merged([&base, &named("Mine", &[A]), &named("New", &[A])]);
    assert_eq!(
        conflicts[0].cause,
        r#"The file itself, name: ours is "Mine", and theirs is "New"."#
    );
    assert_eq!(read(&resolved(&text, || false)).name, "New");
}

#[test]
fn files_merge_as_people_save_them() {
    let windows = format!("\u{feff}{}", level(&[A, B]).replace('\n', "\r\n"));
    let commented = level(&[A, &format!("// The pier.\n{C},")]);
    let expected = rewrite(&level(&[A, B, r#"{ "id": "c", "note": "The pier." }"#]));
    for base in [level(&[A]).as_str(), "", "\u{feff}\r\n"] {
        let text = merged([base, &windows, &commented]).text;
        assert_eq!(text, format!("\u{feff}{}", expected.replace('\n', "\r\n")));
    }
}

#[test]
fn a_version_that_cannot_be_read_is_named() {
    let sound = level(&[A]);
    for (bad, code) in [("{", "T0102"), (&level(&[A, A]), "T0111"), (&prefab(&[A]), "T0106")] {
        for (at, whose) in [(0, "The common ancestor"), (2, "Their version")] {
            let mut versions = [sound.as_bytes(); 3];
            versions[at] = bad.as_bytes();
            let errors = merge(LEVEL, versions, &REGISTRY).unwrap_err();
            assert_eq!([&*errors[0].code, &*errors[1].code], ["T1564", code]);
            assert!(errors.iter().all(|it| it.cause.starts_with(whose)), "{errors:?}");
        }
    }
}

#[test]
fn any_change_merged_with_no_change_or_with_itself_is_that_change() {
    let base = Session::harbor().text();
    for_all(48, transactions(), |transactions| {
        let side = edited(transactions).text();
        for versions in [[&base, &side, &base], [&base, &base, &side], [&base, &side, &side]] {
            let Merged { text, conflicts } = merged(versions.map(String::as_str));
            assert!(conflicts.is_empty(), "{conflicts:?}");
            assert_eq!(text, side);
        }
    });
}

#[test]
fn any_merge_loads_whichever_side_is_kept_and_has_that_sides_changes() {
    let (base, counts) = (Session::harbor().text(), std::cell::Cell::new([0, 0]));
    let sides = (transactions(), transactions(), vec(any::<bool>(), 16));
    for_all(160, sides, |(ours, theirs, choices)| {
        let [ours, theirs] = [ours, theirs].map(|it| edited(it).text());
        let Merged { text, conflicts } = merged([&base, &ours, &theirs]);
        assert_eq!(conflicts.is_empty(), !text.contains("\n<<<<<<< ours\n"), "{text}");
        assert_eq!(conflicts.is_empty(), merged([&base, &theirs, &ours]).conflicts.is_empty());
        let mut now = counts.get();
        now[usize::from(conflicts.is_empty())] += 1;
        counts.set(now);

        for (side, is_ours) in [(&ours, true), (&theirs, false)] {
            let kept = resolved(&text, || is_ours);
            let (entities, found) = load(memory(&[(LEVEL, &kept), ("lamp", &lamp())]));
            assert!(entities.is_some(), "{found:?}\n{text}");
            let (made, undone) = (touched(&base, side), touched(side, &kept));
            let lost = made.iter().find(|it| undone.contains(it));
            assert_eq!(lost, None, "{side}\n{text}");
        }
        let mut choices = choices.into_iter().cycle();
        read(&resolved(&text, || choices.next().unwrap()));
    });
    assert!(counts.get().iter().all(|&count| count > 20), "{:?}", counts.get());
}

/// The entities and the fields that differ.
fn touched(before: &str, after: &str) -> Vec<String> {
    let versions = [Some(before.as_bytes()), Some(after.as_bytes())];
    let found = compare(LEVEL, Kind::Level, versions, &REGISTRY).unwrap();
    let own = found.own.iter().map(|it| format!("{:?}", it.field));
    let entities = found.entities.iter().flat_map(|entity| {
        let whole = ["added", "removed"].contains(&entity.change).then(|| entity.id.clone());
        let fields = entity.fields.iter().filter(|it| it.field.is_some());
        let name = |it: &trefoil_document::FieldDifference| {
            format!("{} {:?} {:?} {:?}", entity.id, it.child, it.component, it.field)
        };
        fields.map(name).chain(whole)
    });
    own.chain(entities).collect()
}

#[test]
fn a_comparison_gives_old_and_new_values_by_entity_and_field() {
    let before = level(&[&with(json!({ "Lamp": { "on": true }, "Bob": { "x": 1 } })), B, C, D]);
    let after = level(&[
        D,
        &with(json!({ "Lamp": { "on": true, "power": 2.5, "bulbs": 1 }, "Follow": {} })),
        C,
        r#"{ "id": "e", "name": "E", "prefab": "lamp", "overrides": { "bulb": { "Lamp": null } } }"#,
    ]);
    let versions = [Some(before.as_bytes()), Some(after.as_bytes())];
    let found = compare(LEVEL, Kind::Level, versions, &REGISTRY).unwrap();
    let expected = json!([
        { "id": "d", "name": "", "change": "moved", "fields": [] },
        { "id": "a", "name": "", "change": "changed", "fields": [
            { "component": "Bob", "before": { "x": 1 } },
            { "component": "Lamp", "field": "power", "before": 1, "after": 2.5 },
            { "component": "Follow", "after": {} } ] },
        { "id": "b", "name": "", "change": "removed", "fields": [] },
        { "id": "e", "name": "E", "change": "added", "fields": [
            { "field": "prefab", "after": "lamp" },
            { "child": "bulb", "component": "Lamp", "after": null } ] },
    ]);
    assert_eq!(json!(found.entities), expected);
}
