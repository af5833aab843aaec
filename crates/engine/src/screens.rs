//! The way of a player's actions on screens into the log.

use serde_json::{Map, Value};
use trefoil_ui::{Action, Journey, headless};

use crate::Engine;
use crate::log::Entry;

impl Engine {
    /// Carries out what a player did to a screen, between two ticks.
    pub fn act(&mut self, action: Action) {
        self.enter_now(Entry::Ui(action));
    }

    /// What each screen in sight shows, in few words.
    pub fn screens(&self) -> Map<String, Value> {
        headless::summary(&self.world, &self.game.name)
    }

    /// As a tick begins, asks for the level that a button wants. Until then that is in the screens'
    /// state, where a snapshot has it.
    pub(crate) fn queue_journey(&mut self) {
        if let Some(Journey(level)) = trefoil_ui::take_journey(&mut self.world) {
            self.queue_level(level, Vec::new()).unwrap_or_else(|fault| self.world.report(fault));
        }
    }
}
