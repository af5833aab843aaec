//! The way of a player's actions on screens into the log.

use serde_json::{Map, Value};
use trefoil_core::Diagnostic;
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

    /// Both a game that is played and its replay come here.
    pub(crate) fn apply_action(&mut self, action: &Action) -> Result<(), Diagnostic> {
        match action.apply(&mut self.world)? {
            Some(Journey(level)) => self.queue_level(level, Vec::new()),
            None => Ok(()),
        }
    }
}
