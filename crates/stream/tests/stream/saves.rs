//! Saved games of a level that streams.

use serde_json::{Value, json};
use trefoil_engine::Step;
use trefoil_save::Change;

use crate::memory::{assert_as_played, furnished, played};
use crate::sameness::Published;
use crate::{Play, barrel};

fn saved(mut play: Play) -> Vec<Change> {
    play.0.attach_saves(Vec::new());
    play.0.send("SaveGame", &json!({})).unwrap();
    play.run(1);
    play.0.serve_saves(0)
}

fn ask_to_load(play: &mut Play, stored: &[Change]) {
    play.0.attach_saves(stored.to_vec());
    play.0.send("LoadGame", &json!({})).unwrap();
    play.run(1);
    play.0.serve_saves(0);
}

fn continuing(game: &Value, stored: &[Change]) -> Play {
    let mut play = Play::new(game);
    ask_to_load(&mut play, stored);
    play.run(1);
    play
}

#[test]
fn a_save_holds_what_is_unloaded_too() {
    let mut play = continuing(&furnished(), &saved(played()));
    assert!(play.has("tile37") && play.has("barrel") && !play.has("tile0"));
    // Saved again without having been seen.
    play = continuing(&furnished(), &saved(play));
    assert_as_played(&mut play);
    play.go(8.0);
    assert_eq!(play.field("chest", "Mood", "anger"), 0, "it does not persist");
    assert_as_played(&mut continuing(&furnished(), &saved(play)));
}

#[test]
fn a_save_outlasts_other_cells_and_none() {
    let stored = saved(played());
    let mut game = furnished();
    game["entities"][0]["components"]["Partition"]["cellSize"] = 50.into();
    let mut play = continuing(&game, &stored);
    play.run(5);
    assert_as_played(&mut play);

    game["entities"][0]["components"] = json!({});
    let whole = continuing(&game, &stored);
    assert!(whole.field("chest", "Chest", "open") == true && !whole.has("crate"));
    whole.assert_at("barrel", [600.0, 0.5, 3.0]);
    assert_as_played(&mut continuing(&furnished(), &saved(whole)));
}

#[test]
fn a_resident_entity_still_refers_to_a_loaded_one() {
    let game = crate::street([barrel("barrel", 600.0)]);
    let mut play = Play::new(&game);
    play.go(600.0);
    play.set("player", "Chest", json!({ "key": "barrel" }));
    assert_eq!(continuing(&game, &saved(play)).field("player", "Chest", "key"), "barrel");
}

#[test]
fn a_published_game_waits_for_the_pieces_of_a_save() {
    let stored = saved(played());
    let mut published = Published::new(&furnished());
    ask_to_load(&mut published.play, &stored);
    assert_eq!(published.play.0.resume(), Step::Fetch);
    published.tick();
    assert_eq!(published.play.0.hash(), continuing(&furnished(), &stored).0.hash());
}

#[test]
fn what_was_moved_is_there_at_once_after_the_level_is_cut_anew() {
    let mut game = crate::street([barrel("barrel", 100.0)]);
    let mut play = Play::new(&game);
    play.go(100.0);
    play.put("barrel", [600.0, 0.5, 3.0]);
    play.go(600.0);
    let stored = saved(play);
    game["entities"][0]["components"]["Partition"]["cellSize"] = 50.into();
    let mut whole = continuing(&game, &stored);
    whole.assert_at("barrel", [600.0, 0.5, 3.0]);

    let mut published = Published::new(&game);
    ask_to_load(&mut published.play, &stored);
    published.tick();
    assert_eq!(published.play.0.hash(), whole.0.hash());
}

#[test]
fn a_save_is_of_the_shifted_origin() {
    let mut play = played();
    play.0.world_mut().shift_origin([600, 0, 0].into());
    let mut play = continuing(&furnished(), &saved(play));
    play.go(-592.0);
    play.assert_at("coin", [-596.0, 0.5, 4.0]);
    play.assert_at("gem", [-586.0, 1.0, 16.0]);
}
