//! What scripts call. Unlike an event, a call that is refused throws where it was made.

use trefoil_core::prelude::*;

use crate::requests::{check_save, check_slot};
use crate::{EraseSave, LoadGame, SaveGame, SaveSlot, SavedGames};

record! {
    /// What to save, and where.
    struct SaveOrder {
        /// The slot's name.
        slot: Text = Text::EMPTY => or("main"),
        /// What a list of saves shows for it.
        label: Text = Text::EMPTY,
        /// With any names here, the slot holds those resources and nothing else.
        only: List<Text> = List::EMPTY,
    }
}

record! {
    /// One of the game's slots.
    struct SlotName {
        /// Its name.
        slot: Text = Text::EMPTY,
    }
}

pub(crate) fn register(app: &mut App) {
    app.call("saves.write", "Saves the game as this tick leaves it.", write);
    app.call("saves.load", "Asks for a slot, or else for the game that was saved last.", load);
    app.call("saves.find", "A slot, or else the game that was saved last.", find);
    app.call("saves.erase", "Empties a slot, or else the one called main.", erase);
}

fn write(world: &mut World, SaveOrder { slot, label, only }: SaveOrder) -> Result<(), Diagnostic> {
    let save = SaveGame { slot, label, only };
    check_save(world, &save).map(|()| world.emit(save))
}

fn load(world: &mut World, SlotName { slot }: SlotName) -> Result<(), Diagnostic> {
    if slot != Text::EMPTY {
        check_slot(world, slot)?;
    }
    world.emit(LoadGame { slot });
    Ok(())
}

fn find(world: &mut World, SlotName { slot }: SlotName) -> Result<Option<SaveSlot>, Diagnostic> {
    let SavedGames { slots, latest } = *world.resource();
    let wanted = if slot == Text::EMPTY { latest } else { slot };
    Ok(world.arena.list(slots).iter().find(|it| it.slot == wanted).copied())
}

fn erase(world: &mut World, SlotName { slot }: SlotName) -> Result<(), Diagnostic> {
    let erase = if slot == Text::EMPTY { world.default() } else { EraseSave { slot } };
    check_slot(world, erase.slot).map(|()| world.emit(erase))
}
