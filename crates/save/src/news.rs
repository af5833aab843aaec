//! What storage tells a game. It enters through the log, so a replay needs no storage.

use serde::{Deserialize, Serialize};
use trefoil_core::prelude::*;

use crate::{GameLoaded, GameSaved, SaveFailed, SaveFault, SaveSlot, SavedGames};

/// What a list of saves shows of one. The fields are those of [`SaveSlot`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[allow(missing_docs)]
pub struct Summary {
    pub slot: String,
    pub label: String,
    pub level: String,
    pub saved_at: String,
}

/// An answer from storage. New kinds go at the end: replays store the position.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum News {
    /// What it holds now, the latest first.
    Slots(Vec<Summary>),
    /// This slot has been written for good.
    Saved(String),
    /// A request for this slot went wrong.
    Failed(String, SaveFault),
    /// This slot has these [`Contents`](crate::Contents), as JSON, which are to take over.
    Found(String, String),
}

impl News {
    /// Tells the world. A save that was found is for the engine to put in place.
    pub fn tell(&self, world: &mut World) {
        match self {
            Self::Slots(summaries) => {
                let slots = Vec::from_iter(summaries.iter().map(|it| {
                    let texts = [&it.slot, &it.label, &it.level, &it.saved_at];
                    let [slot, label, level, saved_at] = texts.map(|it| world.arena.add_text(it));
                    SaveSlot { slot, label, level, saved_at }
                }));
                let latest = slots.iter().find(|it| it.level != Text::EMPTY);
                let latest = latest.map_or(Text::EMPTY, |it| it.slot);
                *world.resource_mut() = SavedGames { slots: world.arena.add_list(&slots), latest };
            }
            Self::Saved(slot) => {
                let slot = world.arena.add_text(slot);
                world.emit(GameSaved { slot });
            }
            Self::Failed(slot, reason) => {
                let slot = world.arena.add_text(slot);
                world.emit(SaveFailed { slot, reason: (*reason).into() });
            }
            Self::Found(..) => {}
        }
    }

    /// Tells the world that a save of `version` has taken over.
    pub fn tell_loaded(world: &mut World, slot: &str, version: u32) {
        let slot = world.arena.add_text(slot);
        world.emit(GameLoaded { slot, version: version as i32 });
    }
}
