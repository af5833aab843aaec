//! What a game says to its saves, and what it hears back.

use trefoil_core::prelude::*;

event! {
    /// Saves the game as this tick leaves it.
    pub struct SaveGame {
        /// The slot's name.
        slot: Text = Text::EMPTY => or("main"),
        /// What a list of saves shows for it.
        label: Text = Text::EMPTY,
        /// With any names here, the slot holds those resources and nothing else.
        only: List<Text> = List::EMPTY,
    }
}

event! {
    /// Asks for a saved game. It takes over at the end of a later tick, once storage has answered.
    pub struct LoadGame {
        /// The slot's name; empty for the whole game that was saved last.
        slot: Text = Text::EMPTY,
    }
}

event! {
    /// Empties a slot.
    pub struct EraseSave {
        /// The slot's name.
        slot: Text = Text::EMPTY => or("main"),
    }
}

event! {
    /// A save has reached storage.
    pub struct GameSaved {
        /// The slot's name.
        slot: Text = Text::EMPTY,
    }
}

event! {
    /// A saved game took over at the end of the last tick.
    pub struct GameLoaded {
        /// The slot's name.
        slot: Text = Text::EMPTY,
        /// The version that it was saved with: 1, and one more for each migration there was then.
        version: i32 = 1,
    }
}

choice! {
    /// Why a save was not written or loaded.
    #[derive(serde::Serialize, serde::Deserialize)]
    #[serde(rename_all = "camelCase")]
    pub enum SaveFault {
        /// Storage has no room. The save lasts until the game is closed.
        Full,
        /// Storage cannot be used. The save lasts until the game is closed.
        Blocked,
        /// The slot is empty.
        Missing,
        /// The slot is damaged, and has no sound copy.
        Damaged,
        /// The slot is damaged, and the save before it is loaded in its place.
        Recovered,
        /// It was saved by a newer version of the game.
        Newer,
        /// The game no longer has its level.
        Outdated,
        /// It would be over the limit of a save's size or of the number of slots.
        TooLarge,
    }
}

event! {
    /// A save was not written, or not loaded as asked.
    pub struct SaveFailed {
        /// The slot's name.
        slot: Text = Text::EMPTY,
        /// Why.
        reason: Choice<SaveFault> = SaveFault::Blocked.into(),
    }
}

record! {
    /// A slot that holds a save.
    pub struct SaveSlot {
        /// The slot's name.
        slot: Text = Text::EMPTY,
        /// The label that it was saved with.
        label: Text = Text::EMPTY,
        /// The path of its level; empty if it holds only resources.
        level: Text = Text::EMPTY,
        /// When it was saved, in UTC, as "2026-01-31T18:05:00.000Z".
        saved_at: Text = Text::EMPTY,
    }
}

resource! {
    /// What storage holds, as of its last word.
    pub struct SavedGames {
        /// The slots, the latest first.
        slots: List<SaveSlot> = List::EMPTY => read_only(),
        /// The slot of the whole game that was saved last; empty if there is none.
        latest: Text = Text::EMPTY => read_only(),
    }
}
