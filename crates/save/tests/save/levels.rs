//! Saves in a game of several levels, which a published page has in parts.

use serde_json::{Value, json};
use trefoil_engine::{Engine, Step};

use crate::{Visit, parse, yard};

const CAVE: &str = "cave.level.json";
const ARMOURY: &str = "armoury.level.json";

fn world() -> Value {
    let mut game = yard();
    let sign = json!({ "id": "sign", "components": { "Sprite": { "image": "assets/sword.png" } } });
    game["levels"] = json!({ CAVE: [{ "id": "bat", "components": {} }], ARMOURY: [sign] });
    game["files"] = json!({ "assets/sword.png": "00000000000000aa" });
    game
}

/// A save in the cave, with a thing that was brought from the armoury.
fn in_the_cave() -> Visit {
    let game = world();
    let mut visit = Visit::new(&game, &[]);
    let levels = parse(&game).levels;
    let world = visit.engine.world_mut();
    world.enter_level(ARMOURY, &levels[ARMOURY], &[]).unwrap();
    world.enter_level(CAVE, &levels[CAVE], &[world.find("sign").unwrap()]).unwrap();
    visit.save();
    visit
}

#[test]
fn what_was_brought_from_another_level_keeps_its_id() {
    let visit = Visit::continuing(&world(), &in_the_cave().stored);
    let ids = Vec::from_iter(visit.engine.entities().into_iter().map(|it| it.id));
    assert_eq!(ids.len(), 2, "{ids:?}");
    assert_eq!(visit.field("sign", "Sprite", "image"), "assets/sword.png");
    assert_eq!(visit.resource("CurrentLevel")["path"], CAVE);
}

#[test]
fn a_game_in_parts_waits_for_the_levels_that_a_save_needs_and_replays_as_the_whole() {
    let (first, mut parts) = parse(&world()).split(&["assets/sword.png".to_owned()].into());
    assert!(first.files.is_empty() && first.levels.is_empty());
    let mut visit = Visit::new(&json!(first), &in_the_cave().stored);
    visit.engine.send("LoadGame", &json!({})).unwrap();
    visit.run(1);
    let engine: &mut Engine = &mut visit.engine;
    for path in [ARMOURY, CAVE] {
        assert_eq!([engine.resume(), engine.resume()], [Step::Fetch; 2]);
        assert_eq!(engine.awaited_level(), Some(path));
        // This may not come in until the tick is over.
        engine.redefine(&[("saves.json".to_owned(), json!({}))].into());
        engine.add_level(parts.remove(path).unwrap());
    }
    visit.run(5);
    assert_eq!(visit.engine.game().files.len(), 1);
    assert_ne!(visit.entity("bat"), Value::Null);
    visit.assert_replays(&world());
}
