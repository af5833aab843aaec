//! Neither the network nor a snapshot changes a tick.

use std::collections::BTreeMap;

use serde_json::{Value, json};
use trefoil_engine::{Engine, Recording, Step};

use crate::{Play, barrel, entity, parse, street};

/// A game as its page has it.
pub struct Published {
    pub play: Play,
    pieces: BTreeMap<String, String>,
    waits: u32,
}

impl Published {
    pub fn new(game: &Value) -> Self {
        let (mut first, _) = parse(game).split(&Default::default());
        let text = |(name, bytes)| (name, String::from_utf8(bytes).unwrap());
        let pieces = first.take_pieces().unwrap().into_iter().map(text).collect();
        Self { play: Play::new(&json!(first)), pieces, waits: 0 }
    }

    /// Fetches only what the tick waits for.
    pub fn tick(&mut self) {
        while self.play.0.resume() == Step::Fetch {
            assert_eq!(self.play.0.resume(), Step::Fetch);
            let name = self.play.0.awaited_piece().unwrap().to_owned();
            self.give(&name);
            self.waits += 1;
        }
    }

    fn give(&mut self, name: &str) {
        self.play.0.add_piece(name, &self.pieces[name]).unwrap();
    }
}

/// A street with barrels, and one cell that takes several pieces and many ticks.
fn busy() -> Value {
    let leaf = |it| entity(&format!("leaf{it}"), [88.0, 0.0, 2.0], json!({ "Shape": {} }));
    let barrels = (0..20).map(|it| barrel(&format!("barrel{it}"), it as f32 * 25.0 + 5.0));
    street((0..1500).map(leaf).chain(barrels))
}

/// Runs along the street, with a teleport on the way.
fn act(play: &mut Play) {
    match play.world().tick() {
        0 => play.walk(1.0),
        500 => play.put("player", [400.0, 0.0, 8.0]),
        _ => {}
    }
}

#[test]
fn a_game_that_waits_for_every_piece_has_the_ticks_of_the_whole_and_replays_as_it() {
    let (mut whole, mut slow, mut quick) =
        (Play::new(&busy()), Published::new(&busy()), Published::new(&busy()));
    assert!(slow.pieces.len() > 36 && slow.play.0.game().entities.is_empty());
    slow.play.0.record();
    for tick in 0..700 {
        [&mut whole, &mut slow.play, &mut quick.play].into_iter().for_each(act);
        while let Some(name) = quick.play.0.next_piece() {
            quick.give(&name);
        }
        whole.run(1);
        slow.tick();
        quick.tick();
        assert_eq!([slow.play.0.hash(), quick.play.0.hash()], [whole.0.hash(); 2], "tick {tick}");
        assert!(tick >= 500 || quick.waits == 0);
    }
    assert!(slow.waits > quick.waits && quick.waits > 0);

    let recording = Recording::from_bytes(&slow.play.0.recording().unwrap()).unwrap();
    let mut replay = Play(Engine::replay(parse(&busy()), &recording, None).unwrap());
    replay.run(700);
    assert!(replay.0.divergence().is_none() && replay.0.hash() == whole.0.hash());
}

#[test]
fn a_snapshot_in_the_middle_of_a_load_or_an_unload_goes_on_alike() {
    let mut play = Play::new(&busy());
    let mut twins = Vec::new();
    let mut leaves = 0;
    for _ in 0..600 {
        act(&mut play);
        twins.iter_mut().for_each(act);
        play.run(1);
        for twin in &mut twins {
            twin.run(1);
            assert_eq!(twin.0.hash(), play.0.hash());
        }
        let before = std::mem::replace(&mut leaves, play.count() / 700);
        if leaves == 1 && before != 1 {
            twins.push(Play(Engine::restore(parse(&busy()), &play.0.snapshot()).unwrap()));
        }
    }
    assert_eq!(twins.len(), 2);
}

#[test]
fn a_run_can_go_back_and_be_forked() {
    let mut play = Play::new(&street([barrel("barrel", 20.0)]));
    play.0.record();
    play.run(3);
    let checkpoint = play.0.checkpoint();
    play.go(300.0);
    let (hash, mut fork) = (play.0.hash(), Play(play.0.fork().unwrap()));
    play.0.go_back(&checkpoint).unwrap();
    assert!(play.has("barrel"));
    play.run(20);
    assert_eq!((play.0.strayed_at(), play.0.hash()), (None, hash));
    fork.go(8.0);
    assert!(fork.has("barrel"));
}

#[test]
fn a_piece_that_comes_twice_or_damaged_does_no_harm() {
    let mut published = Published::new(&street([]));
    let name = published.play.0.next_piece().unwrap();
    assert_ne!(published.play.0.next_piece().as_ref(), Some(&name));
    assert!(published.play.0.add_piece(&name, "<html>").is_err());
    published.play.0.give_up_piece(&name);
    assert_eq!(published.play.0.next_piece().as_ref(), Some(&name));
    published.give(&name);
    published.give(&name);
    published.play.0.add_piece("nowhere#9999.0", "[]").unwrap();
    published.play.go(30.0);
    assert_eq!(published.play.count(), 2 + 2 * 5);
}

#[test]
fn a_published_game_starts_alike_when_its_player_is_in_a_sublevel() {
    let order = json!({ "level": "start", "load": "script", "order": "load" });
    let mut game = street([entity("start", [0.0; 3], json!({ "Sublevel": order }))]);
    game["entities"][1] = entity("eye", [100.0, 2.0, 8.0], json!({ "Camera": {} }));
    game["sublevels"]["start"] = json!([crate::player([20.0, 0.0, 8.0])]);
    let (mut whole, mut published) = (Play::new(&game), Published::new(&game));
    assert!(whole.has("start/player") && !whole.has("tile7"));
    assert_eq!(published.play.0.hash(), whole.0.hash());
}
