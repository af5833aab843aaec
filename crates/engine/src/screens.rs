//! The way of a player's actions on screens into the log.

use trefoil_core::Diagnostic;
use trefoil_ui::Action;

use crate::Engine;
use crate::log::Entry;

impl Engine {
    /// Carries out what a player did to a screen, between two ticks.
    pub fn act(&mut self, action: Action) {
        self.enter_now(Entry::Ui(action));
    }

    /// Both a game that is played and its replay come here.
    pub(crate) fn apply_action(&mut self, _action: &Action) -> Result<(), Diagnostic> {
        Ok(())
    }
}
