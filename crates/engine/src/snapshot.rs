//! A running game as bytes, which go on identically in either host.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};
use trefoil_core::Diagnostic;

use crate::envelope::SNAPSHOT;
use crate::fingerprint::Fingerprint;
use crate::{Engine, Game, Scripts};

#[derive(Serialize, Deserialize)]
struct Snapshot<'a> {
    made_with: Fingerprint,
    seed: u64,
    /// The scripts that were running, which a swap may have made other than the game's.
    #[serde(with = "trefoil_core::as_json")]
    scripts: Cow<'a, Scripts>,
    world: Vec<u8>,
}

impl Engine {
    /// The whole state between two ticks. Models and prefabs stay with the game.
    pub fn snapshot(&self) -> Vec<u8> {
        if cfg!(feature = "play-only") {
            return Vec::new();
        }
        SNAPSHOT.seal(&Snapshot {
            made_with: Fingerprint::of(self, &self.scripts),
            seed: self.seed,
            scripts: Cow::Borrowed(&self.scripts),
            world: self.world.snapshot(),
        })
    }

    /// Goes on from a snapshot of `game`. If the game's scripts are not those that were running,
    /// they are swapped in, so that a fix can be tried from just before a bug.
    pub fn restore(game: Game, snapshot: &[u8]) -> Result<Self, Diagnostic> {
        let (mut engine, made_with) = Self::restore_as_saved(game, snapshot)?;
        engine.warn_of_changes(&made_with, "snapshot");
        engine.swap_to_own_scripts();
        Ok(engine)
    }

    /// The engine with the snapshot's scripts, and what the snapshot was made with.
    pub(crate) fn restore_as_saved(
        game: Game,
        snapshot: &[u8],
    ) -> Result<(Self, Fingerprint), Diagnostic> {
        if cfg!(feature = "play-only") {
            let remedy = "Use `trefoil play`, or publish with --engine fast.";
            return Err(Diagnostic::error("T0211", "The small engine has no snapshots.", remedy));
        }
        let snapshot: Snapshot = SNAPSHOT.open(snapshot)?;
        let mut engine = Self::empty(game, snapshot.scripts.into_owned(), snapshot.seed);
        engine.world = engine.world.restore(&snapshot.world)?;
        engine.resume_streaming()?;
        Ok((engine, snapshot.made_with))
    }

    pub(crate) fn swap_to_own_scripts(&mut self) {
        if self.scripts.code != self.game.scripts.code {
            self.swap_scripts(self.game.scripts.clone());
        }
    }

    /// Says so if `what`, a file that was `made_with` one game, is used with another.
    pub(crate) fn warn_of_changes(&mut self, made_with: &Fingerprint, what: &str) {
        if let Some(warning) = made_with.compare(&Fingerprint::of(self, &self.game.scripts), what) {
            self.world.report(warning);
        }
    }
}
