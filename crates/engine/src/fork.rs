//! Copies of a running game that can go their own way. Each gets the input that the original got
//! or still waits for, so whatever differs afterwards comes from what is done to the copy.

use trefoil_core::Diagnostic;

use crate::{Engine, Game};

impl Engine {
    /// The game as it is now, recorded from here on.
    pub fn fork(&self) -> Result<Self, Diagnostic> {
        let game = Game { scripts: self.scripts.clone(), ..self.game.clone() };
        let snapshot = self.snapshot();
        let (mut fork, _) = Self::restore_as_saved(game, &snapshot)?;
        (fork.inbox, fork.saves) = (self.inbox.clone(), self.saves.detached(self.answered_until()));
        fork.record_from(Some(snapshot));
        Ok(fork)
    }

    /// The game as it was when its recording began, or as it is now if it has none. Unlike a
    /// replay it is not compared with the original, and can be changed on the way.
    pub fn again(&self) -> Result<Self, Diagnostic> {
        let Some(recording) = self.recorder.as_ref().map(|it| &it.recording) else {
            return self.fork();
        };
        let mut again = match &recording.start {
            Some(snapshot) => Self::restore_as_saved(self.game.clone(), snapshot)?.0,
            None => Self::new(self.game.clone(), self.seed)?,
        };
        let waiting =
            self.inbox.iter().flat_map(|(tick, due)| due.iter().map(move |it| (tick, it)));
        for (tick, entry) in recording.entries.iter().map(|(tick, it)| (tick, it)).chain(waiting) {
            again.inbox.entry(*tick).or_default().push(entry.clone());
        }
        again.saves = self.saves.detached(self.answered_until());
        again.record_from(recording.start.clone());
        Ok(again)
    }

    /// Storage's answers are in the log up to now, or to the end of a replay.
    fn answered_until(&self) -> u32 {
        self.world.tick() + self.replay_ticks_left().unwrap_or(0)
    }
}
