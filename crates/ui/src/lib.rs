//! HUDs and menus. Which screens are open is simulation state, and what a player does to them comes
//! in through the log. What they show is worked out by a [`View`], which only watches.

#![deny(clippy::disallowed_methods, clippy::disallowed_types)]

mod action;
mod binding;
mod check;
mod element;
pub mod headless;
mod language;
mod library;
mod records;
mod stack;
mod view;

use trefoil_core::{App, Plugin};

pub use action::{Action, Journey};
pub use check::{canonical, check, forms};
pub use language::plural;
pub use library::ready_made;
pub use records::{Nameplate, ShowToast};
pub use stack::{Hold, hold, take_journey};
pub use view::{Picture, Preview, View, check_nameplates};

/// The feature. It has no system, so a game pays nothing for it in a tick.
pub struct UiPlugin;

impl Plugin for UiPlugin {
    fn build(&self, app: &mut App) {
        app.register::<Nameplate>().register::<ShowToast>();
        stack::install(app);
    }
}
