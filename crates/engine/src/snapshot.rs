//! A running game as bytes, which go on identically in either host.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};
use trefoil_core::Diagnostic;

use crate::envelope::SNAPSHOT;
use crate::game::Fingerprint;
use crate::{Engine, Game, Scripts};

#[derive(Serialize, Deserialize)]
struct Snapshot<'a> {
    made_with: Fingerprint,
    seed: u64,
    /// The scripts that were running, which a swap may have made other than the game's.
    #[serde(with = "crate::game::scripts_as_json")]
    scripts: Cow<'a, Scripts>,
    world: Vec<u8>,
}

impl Engine {
    /// The whole state between two ticks. Models and prefabs stay with the game.
    pub fn snapshot(&self) -> Vec<u8> {
        SNAPSHOT.seal(&Snapshot {
            made_with: Fingerprint::of(&self.game),
            seed: self.seed,
            scripts: Cow::Borrowed(&self.scripts),
            world: self.world.snapshot(),
        })
    }

    /// Goes on from a snapshot of `game`, with the scripts that were running when it was taken.
    pub fn restore(game: Game, snapshot: &[u8]) -> Result<Self, Diagnostic> {
        let snapshot: Snapshot = SNAPSHOT.open(snapshot)?;
        let changed = snapshot.made_with.compare(&Fingerprint::of(&game), "snapshot");
        let mut engine = Self::empty(game, snapshot.scripts.into_owned(), snapshot.seed);
        engine.world = engine.world.restore(&snapshot.world)?;
        changed.into_iter().for_each(|warning| engine.world.report(warning));
        Ok(engine)
    }
}
