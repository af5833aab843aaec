use serde_json::{Value, json};
use trefoil_core::prelude::*;
use trefoil_core::{Record, Returns};

use crate::scene::{Critter, Mood, Ping, app, blueprints, scripted, world};

#[test]
fn a_struct_and_its_schema_agree() {
    let critter = json!({
        "topSpeed": 2.7, "legs": 6, "asleep": true, "mood": "veryCross", "fur": "#11aaff",
        "call": "héllo", "friend": "b", "route": [[1, 2, 3]], "words": ["one", ""],
    });
    let world = world(json!([{ "id": "a", "components": { "Critter": critter } }, { "id": "b" }]));
    let id = world.find("a").unwrap();
    let typed = world.get::<Critter>(id).unwrap();
    assert_eq!((typed.top_speed, typed.mood.get()), (2.7, Mood::VeryCross));
    assert_eq!(Some(typed.friend), world.find("b"));
    assert_eq!(world.arena.list(typed.route), [Vec3::new(1.0, 2.0, 3.0)]);
    assert_eq!(world.describe(id).components["Critter"], critter);
    assert_eq!(world.arena.text(world.default::<Critter>().call), "meep");
}

#[test]
fn faults_name_their_cause_and_remedy() {
    let cases = [
        (json!({ "topSpede": 1 }), "Critter has no field \"topSpede\". Did you mean \"topSpeed\"?"),
        (
            json!({ "topSpeed": 11 }),
            "Critter.topSpeed is 11, which is out of range. Use a value from 0.1 to 10 m/s.",
        ),
        (
            json!({ "legs": -1 }),
            "Critter.legs is -1, which is out of range. Use a value of at least 0.",
        ),
        (json!({ "asleep": 1 }), "Critter.asleep cannot be 1. Write true or false."),
        (json!({ "mood": "Calm" }), "Critter.mood cannot be \"Calm\". Did you mean \"calm\"?"),
        (
            json!({ "fur": "#12345é" }),
            "Critter.fur cannot be \"#12345é\". Write a colour such as \"#ff8800\".",
        ),
        (
            json!({ "route": [[1, 2]] }),
            "Critter.route cannot be [1,2]. Write three numbers, [x, y, z].",
        ),
        (
            json!([]),
            "Critter is [], not an object. Write its fields in braces, or {} for the defaults.",
        ),
    ];
    for (value, expected) in cases {
        let faults = Critter::schema().check(&value);
        let messages: Vec<_> =
            faults.iter().map(|it| format!("{} {}", it.cause, it.remedy)).collect();
        assert_eq!(messages, [expected]);
    }
}

#[test]
fn values_have_one_canonical_form() {
    let given = json!({ "fur": "#F80", "legs": 2.0, "topSpeed": 0.100_000_001 });
    let canonical = Value::from(Critter::schema().normalize(&given).unwrap());
    assert_eq!(canonical.to_string(), r##"{"topSpeed":0.1,"legs":2,"fur":"#ff8800"}"##);
}

#[test]
fn a_call_is_declared_checked_and_answered() {
    let mut app = app();
    app.call("test.echo", "Answers twice.", |_, ping: Ping| Ok(vec![ping, ping]));
    let mut world = app.world;
    assert_eq!(world.registry().calls()[0].returns, Returns::Many("Ping".to_owned()));
    let reply = world.call("test.echo", &json!({ "number": 2 })).unwrap();
    assert_eq!(reply, json!([{ "number": 2 }, { "number": 2 }]));
    assert_eq!(&*world.call("test.echo", &json!({ "number": "2" })).unwrap_err().code, "T0202");
    assert_eq!(
        world.call("test.ecko", &json!({})).unwrap_err().remedy,
        "Did you mean \"test.echo\"?"
    );
}

#[test]
fn redeclaring_keeps_the_fields_that_still_fit() {
    let mut world = world(json!([{ "id": "a" }]));
    let field = |name, kind| json!({ "name": name, "kind": kind });
    let old = json!([field("kept", "text"), field("dropped", "f32"), field("retyped", "f32")]);
    world.declare(&[scripted("Bag", old)]).unwrap();
    let (id, bag) = (world.find("a").unwrap(), world.registry().id("Bag").unwrap());
    let row = world.encode(bag, &json!({ "kept": "rope", "dropped": 1, "retyped": 2 })).unwrap();
    world.insert_row(id, bag, &row);

    let new = json!([field("added", "quat"), field("retyped", "bool"), field("kept", "text")]);
    world.declare(&[scripted("Bag", new)]).unwrap();
    let expected = json!({ "added": [0, 0, 0, 1], "retyped": false, "kept": "rope" });
    assert_eq!(world.describe(id).components["Bag"], expected);
}

#[test]
fn bad_declarations_change_nothing() {
    let mut world = world(json!([]));
    let bad = [
        scripted("Transform", json!([])),
        scripted("two words", json!([])),
        scripted("Fine", json!([])),
        scripted("Low", json!([{ "name": "x", "kind": "f32", "default": 1, "min": 2 }])),
        scripted("Empty", json!([{ "name": "x", "kind": "enum", "options": [] }])),
    ];
    for schema in bad {
        let refusal = world.declare(&[scripted("Fine", json!([])), schema]).unwrap_err();
        assert_eq!(&*refusal.code, "T0207");
        assert!(world.registry().scripted().is_empty());
    }
}

#[test]
fn a_text_that_becomes_an_entity_costs_no_other_field() {
    let mut world = world(json!([]));
    let bag = |kind| json!([{ "name": "owner", "kind": kind }, { "name": "coins", "kind": "i32" }]);
    world.declare(&[scripted("Bag", bag("text"))]).unwrap();
    let entities = json!([{ "id": "a", "components": { "Bag": { "owner": "Ann", "coins": 3 } } }]);
    world.load(&blueprints(entities)).unwrap();
    world.declare(&[scripted("Bag", bag("entity"))]).unwrap();
    let described = world.describe(world.find("a").unwrap());
    assert_eq!(described.components["Bag"], json!({ "owner": null, "coins": 3 }));
}

#[test]
fn a_list_of_wide_records_is_refused_before_it_takes_memory() {
    let mut world = world(json!([]));
    let fields: Value =
        (0..256).map(|at| json!({ "name": format!("q{at}"), "kind": "quat" })).collect();
    let item = json!({ "kind": "record", "fields": fields });
    world
        .declare(&[scripted("Rig", json!([{ "name": "poses", "kind": "list", "item": item }]))])
        .unwrap();
    let faults =
        world.registry().get("Rig").unwrap().check(&json!({ "poses": vec![json!({}); 20_000] }));
    assert_eq!(faults[0].remedy, "Keep it to 16384 items.");
}
