//! Going back within a game's own recording. A revisited tick takes its entries from the
//! recording and adds nothing to it, until the game goes on and what came later is dropped.

use trefoil_core::Diagnostic;

use crate::log::Entry;
use crate::{Engine, Recording};

/// The world of one recording as a tick left it. Unlike a snapshot it is of no use elsewhere, and
/// so costs no fingerprint and no copy of the scripts.
pub struct Checkpoint {
    tick: u32,
    world: Vec<u8>,
}

impl Checkpoint {
    /// The number of the tick that comes next.
    pub fn tick(&self) -> u32 {
        self.tick
    }

    /// How much memory it holds.
    pub fn bytes(&self) -> usize {
        self.world.len()
    }
}

pub(crate) struct Revisit {
    /// How many of the recording's entries have come in.
    entries: usize,
    strayed: Option<u32>,
}

impl Revisit {
    /// Compares the hash after the tick before `next`.
    pub fn check_tick(&mut self, recording: &Recording, next: u32, hash: u64) {
        let tick = next.wrapping_sub(1);
        let recorded = recording.hashes.get(tick.wrapping_sub(recording.first_tick) as usize);
        if recorded.is_some_and(|it| it.whole != hash) {
            self.strayed.get_or_insert(tick);
        }
    }
}

impl Engine {
    /// A place to come back to. Take it straight after a tick or [`Engine::record`], before any edit.
    pub fn checkpoint(&self) -> Checkpoint {
        let mut world = self.world.snapshot();
        world.shrink_to_fit();
        Checkpoint { tick: self.world.tick(), world }
    }

    /// The tick after the last that was recorded, if a recording is being made.
    pub fn recorded_until(&self) -> Option<u32> {
        self.recorder.as_ref().map(|it| it.recording.end_tick())
    }

    /// Puts the game back to a checkpoint of its recording, with the edits and script swaps that
    /// were made before the next tick. The ticks that follow repeat the recorded ones, until
    /// [`Engine::go_on`]. The world is a new one, so whatever watched the old one must start again.
    pub fn go_back(&mut self, checkpoint: &Checkpoint) -> Result<(), Diagnostic> {
        let recording = self.recorder.as_ref().map(|it| &it.recording);
        let covers = |it: &&Recording| (it.first_tick..=it.end_tick()).contains(&checkpoint.tick);
        let recording = recording.filter(covers).ok_or_else(|| {
            let cause = format!("The recording does not cover tick {}.", checkpoint.tick);
            Diagnostic::error("T0606", cause, "Use a checkpoint taken during it.")
        })?;
        let entries = recording.entries.partition_point(|(tick, _)| *tick < checkpoint.tick);
        let swapped = recording.entries[..entries].iter().rev().find_map(|(_, entry)| {
            if let Entry::Swap(scripts) = entry { Some(&**scripts) } else { None }
        });
        let scripts = swapped.unwrap_or(&self.game.scripts).clone();
        // The game is lent and not copied: a large level is most of the memory.
        let mut earlier = Self::empty(std::mem::take(&mut self.game), scripts, self.seed);
        self.game = std::mem::take(&mut earlier.game);
        earlier.world = earlier.world.restore(&checkpoint.world)?;
        earlier.game = std::mem::take(&mut self.game);
        earlier.streams = std::mem::take(&mut self.streams);
        earlier.saves = std::mem::take(&mut self.saves);
        earlier.recorder = self.recorder.take();
        earlier.revisit = Some(Revisit { entries, strayed: None });
        earlier.hash_every_tick();
        *self = earlier;
        self.resume_streaming()?;
        self.repeat_edits();
        Ok(())
    }

    /// Whether ticks repeat the recording. All input is ignored meanwhile.
    pub fn is_revisiting(&self) -> bool {
        self.revisit.is_some()
    }

    /// The first tick since [`Engine::go_back`] that did not end as it had the first time.
    pub fn strayed_at(&self) -> Option<u32> {
        self.revisit.as_ref()?.strayed
    }

    /// Ends a revisit, between two ticks: the recording loses what came later, and goes on from here.
    pub fn go_on(&mut self) {
        if let (Some(revisit), Some(recorder)) = (self.revisit.take(), &mut self.recorder) {
            recorder.cut(self.world.tick(), revisit.entries);
        }
    }

    /// Makes the edits and swaps that were made at this moment, so that it looks as it was left.
    pub(crate) fn repeat_edits(&mut self) {
        self.repeat_entries(|entry| !entry.is_input());
    }

    /// Lets in the recorded entries that are due, up to the first that is not wanted.
    pub(crate) fn repeat_entries(&mut self, is_wanted: fn(&Entry) -> bool) {
        while let (Some(revisit), Some(recorder)) = (&mut self.revisit, &self.recorder)
            && let Some((tick, entry)) = recorder.recording.entries.get(revisit.entries)
            && *tick <= self.world.tick()
            && is_wanted(entry)
        {
            revisit.entries += 1;
            if let Err(problem) = self.apply(&entry.clone()) {
                self.world.report(problem);
            }
        }
    }
}
