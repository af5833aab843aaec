//! Saved games. A save holds how the world differs from its level's file, by name and by id, so it
//! outlasts edits to the level and to the schemas.
//!
//! Nothing here touches storage. A game's requests go to a [`Vault`], which a host fills from its
//! own storage and copies back to it, and the answers come in through the engine's log as [`News`].

#![deny(clippy::disallowed_methods, clippy::disallowed_types)]

mod absent;
mod calls;
mod capture;
mod check;
mod contents;
mod events;
mod file;
mod migrations;
mod news;
mod requests;
mod restore;
mod vault;

pub use check::check;
pub use contents::{Contents, LooseGroup, MAX_SAVE_BYTES, Streamed};
pub use events::*;
pub use news::{News, Summary};
pub use requests::{Persistent, Request, SavePoint, is_slot_name, take_requests};
use trefoil_core::{App, Plugin, Stage};
pub use vault::{Change, Copies, Errand, MAX_SLOTS, Vault};

/// Saves, loads and save points.
pub struct SavePlugin;

impl Plugin for SavePlugin {
    fn build(&self, app: &mut App) {
        app.register::<Persistent>().register::<SavePoint>().register::<SavedGames>();
        app.register::<SaveGame>().register::<LoadGame>().register::<EraseSave>();
        app.register::<GameSaved>().register::<GameLoaded>().register::<SaveFailed>();
        app.state(requests::Requests::default()).system(Stage::Late, "save.hear", requests::hear);
        app.system(Stage::Late, "save.warn", check::check_points);
        calls::register(app);
    }
}
