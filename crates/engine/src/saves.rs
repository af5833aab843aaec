//! Between a game and its saves. Requests leave as a tick ends, and answers enter through the log.

use trefoil_core::{CurrentLevel, Diagnostic, TICK_RATE};
use trefoil_save::{Change, Contents, Errand, News, Request, SaveFault, Vault};

use crate::Engine;
use crate::log::Entry;

/// What an engine has of saves outside its world, and so outside its snapshots.
#[derive(Clone, Default)]
pub(crate) struct Saves {
    vault: Vault,
    /// What waits for the host. With no host, there is no list and each is served at once.
    errands: Option<Vec<Errand>>,
    /// The log has the answers to all that is asked before this tick.
    answered_until: u32,
}

impl Saves {
    /// The same slots, which go no further than memory, for a copy of a game that is at `tick`.
    pub fn detached(&self, tick: u32) -> Self {
        Self {
            vault: self.vault.clone(),
            errands: None,
            answered_until: tick.max(self.answered_until),
        }
    }
}

impl Engine {
    /// Gives the game what a host's storage holds, between two ticks. From now on the host calls
    /// [`Engine::serve_saves`] after each tick. Without this, saves last as long as the engine.
    pub fn attach_saves(&mut self, stored: Vec<Change>) {
        let before = self.saves.vault.slots();
        self.saves.vault = Vault::new(stored);
        self.saves.errands.get_or_insert_default();
        if self.saves.vault.slots() != before {
            self.enter_now(Entry::Saves(self.saves.vault.slots()));
        }
    }

    /// Answers what the game has asked of its saves, at the time `unix_ms`. Gives what the host is
    /// to store, in order; it then calls [`Engine::settle_save`] for each.
    pub fn serve_saves(&mut self, unix_ms: u64) -> Vec<Change> {
        let errands = self.saves.errands.as_mut().map(std::mem::take).unwrap_or_default();
        errands.into_iter().filter_map(|errand| self.run_errand(errand, unix_ms)).collect()
    }

    /// Tells the game whether storage took a change: one that wrote `slot`, or else erased it.
    pub fn settle_save(&mut self, slot: String, is_written: bool, fault: Option<SaveFault>) {
        let news = match fault {
            Some(fault) => News::Failed(slot, fault),
            None if is_written => News::Saved(slot),
            None => return,
        };
        self.post(self.world.tick(), Entry::Saves(news));
    }

    fn run_errand(&mut self, errand: Errand, unix_ms: u64) -> Option<Change> {
        let (news, change) = self.saves.vault.serve(errand, unix_ms);
        news.into_iter().for_each(|news| self.post(self.world.tick(), Entry::Saves(news)));
        change
    }

    /// What the tick that is ending asks for, with its world as that is to be saved.
    pub(crate) fn save_errands(&mut self) -> Vec<Errand> {
        let requests = trefoil_save::take_requests(&mut self.world);
        let errand = |request| match request {
            Request::Load { slot } => Errand::Read(slot),
            Request::Erase { slot } => Errand::Erase(slot),
            Request::Save { slot, label, only } => {
                let world = &mut self.world;
                let level = world.arena.text(world.resource::<CurrentLevel>().path);
                let level = self.game.level_at(level).unwrap_or_default();
                let mut contents = match self.streams.current(&self.game) {
                    _ if !only.is_empty() => Contents::of_resources(world, &only),
                    Some(layout) => layout.capture(world),
                    None => Contents::of_game(world, level),
                };
                contents.label = label;
                Errand::Write(slot, Box::new(contents))
            }
        };
        requests.into_iter().map(errand).collect()
    }

    /// Passes errands on, once their tick is over. A tick that is repeated has had its answers.
    pub(crate) fn dispatch(&mut self, errands: Vec<Errand>) {
        let is_replaying = self.replay_ticks_left().is_some_and(|left| left > 0);
        if is_replaying || self.is_revisiting() || self.world.tick() <= self.saves.answered_until {
            return;
        }
        if let Some(waiting) = &mut self.saves.errands {
            return waiting.extend(errands);
        }
        let game_ms = u64::from(self.world.tick()) * 1000 / u64::from(TICK_RATE);
        for errand in errands {
            if let Some(Change { slot, copies }) = self.run_errand(errand, game_ms) {
                self.settle_save(slot, copies.is_some(), None);
            }
        }
    }

    /// Lets in an answer. A save that was found takes over when this tick ends.
    pub(crate) fn hear_saves(&mut self, news: &News) {
        let News::Found(slot, json) = news else { return news.tell(&mut self.world) };
        let read = serde_json::from_str(json).map_err(|_| SaveFault::Damaged);
        let found = read.and_then(|mut contents: Contents| {
            contents.migrate(&self.world)?;
            let has_level = contents.level.is_empty() || self.game.has_level(&contents.level);
            if has_level { Ok(contents) } else { Err(SaveFault::Outdated) }
        });
        match found {
            Ok(contents) => self.upheaval.saves.push((slot.clone(), contents)),
            Err(fault) => News::Failed(slot.clone(), fault).tell(&mut self.world),
        }
    }

    pub(crate) fn load_save(&mut self, slot: &str, contents: Contents) -> Result<(), Diagnostic> {
        let (version, has_level) = (contents.version, !contents.level.is_empty());
        let layout = self.lay_out(&contents.level)?;
        match layout {
            Some(index) => {
                self.streams.layouts(&self.game)[index].restore(&mut self.world, contents)?
            }
            None => {
                let level = self.game.level_at(&contents.level).unwrap_or_default();
                contents.restore(&mut self.world, level)?;
            }
        }
        if has_level {
            self.streams.choose(&self.game, layout);
        }
        News::tell_loaded(&mut self.world, slot, version);
        Ok(())
    }
}
