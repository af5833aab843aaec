//! Rooms and portals, by which an interior draws only what can be seen.

mod components;

use trefoil_core::prelude::*;

pub use components::*;

pub(crate) fn declare(app: &mut App) {
    app.register::<Room>().register::<Portal>();
}
