//! Levels that cannot be laid out, or not well.

use serde_json::{Value, json};
use trefoil_engine::{Engine, lay_out};

use crate::sublevels::{ROOM, placing, plain, sector};
use crate::{STREET, child, entity, parse, street};

/// The code, the file and the entity.
fn refusal(game: &Value) -> String {
    let error = Engine::new(parse(game), 0).err().unwrap();
    format!("{} {} {}", error.code, error.file.unwrap(), error.subject.unwrap().entity)
}

/// Levels that each place the next `copies` times.
fn chain(length: usize, copies: usize) -> Value {
    let next = |id: usize, link: usize| {
        placing(&id.to_string(), 0.0, json!({ "level": link.to_string() }))
    };
    let mut game = plain([next(0, 1)]);
    for link in 1..=length {
        let copies = if link < length { copies } else { 0 };
        game["sublevels"][link.to_string()] = (0..copies).map(|id| next(id, link + 1)).collect();
    }
    game
}

#[test]
fn a_level_that_cannot_be_laid_out_is_refused() {
    let lost = plain([placing("inn", 0.0, json!({ "level": "lost" }))]);
    assert_eq!(refusal(&lost), format!("T2401 {STREET} inn"));

    let mut cycle = plain([placing("inn", 0.0, json!({}))]);
    cycle["sublevels"][ROOM] = json!([placing("back", 0.0, json!({ "level": STREET }))]);
    assert_eq!(refusal(&cycle), format!("T2402 {ROOM} back"));

    let clash = plain([placing("inn", 0.0, json!({})), entity("inn/key", [0.0; 3], json!({}))]);
    assert_eq!(refusal(&clash), format!("T2403 {STREET} inn/key"));

    let roomless = plain([placing("inn", 0.0, json!({ "load": "portals" }))]);
    assert_eq!(refusal(&roomless), format!("T2404 {STREET} inn"));
}

#[test]
fn nesting_and_copies_are_limited() {
    assert!(Engine::new(parse(&chain(8, 1)), 0).is_ok());
    assert_eq!(refusal(&chain(9, 1)), "T2405 8 0");
    assert!(refusal(&chain(8, 100)).starts_with("T2405"));
}

#[test]
fn what_would_work_badly_is_warned_of() {
    let mut more = vec![sector(0), entity("again", [0.0; 3], json!({ "Partition": {} }))];
    more.push(entity("heap", [0.0; 3], json!({ "Shape": {} })));
    more.extend((0..400).map(|it| child("heap", entity(&it.to_string(), [0.0; 3], json!({})))));
    let mut game = street(more);
    game["sublevels"][ROOM] = json!([]);
    let game = parse(&game);
    let scene = |path: &str| Some(if path == STREET { &game.entities[..] } else { &[] });
    let (_, warnings) = lay_out(STREET, &scene, &game.models, &[]).unwrap().unwrap();
    let said = warnings.into_iter().map(|it| format!("{} {}", it.code, it.subject.unwrap().entity));
    assert_eq!(Vec::from_iter(said), ["T2406 again", "T2409 room0", "T2410 heap"]);
}

#[test]
fn places_beyond_all_measure_do_not_panic() {
    let huge = |id: &str| {
        json!({ "id": id, "components": {
        "Transform": { "position": [3e38, 0, -3e38], "scale": [3e38, 3e38, 3e38] }, "Shape": {} } })
    };
    let mut far = sector(0);
    far["components"]["Transform"] = huge("")["components"]["Transform"].take();
    let mut game = street([huge("a"), child("a", huge("b")), far]);
    game["sublevels"][ROOM] = json!([huge("c")]);
    let (first, _) = parse(&game).split(&Default::default());
    let mut engine = Engine::new(parse(&json!(first)), 0).unwrap();
    engine.resume();
    assert!(engine.world().find("tile0").is_some());
}
