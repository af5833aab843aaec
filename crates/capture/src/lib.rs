//! Pictures of a game that runs natively, drawn by the user's own Chromium, Chrome or Edge.
//!
//! The browser is sent a snapshot, and runs no tick. Nothing here changes the game, and the page,
//! which runs the project's view scripts, reaches nothing but a server of its own.

mod blank;
mod browser;
mod camera;
mod cost;
mod page;
mod shot;
mod studio;

pub use browser::NO_BROWSER;
pub use cost::{Draw, FrameCost, Resources, Share};
pub use shot::{Capture, DEBUG_VIEWS, SIDES, Shot};
pub use studio::Studio;
pub use trefoil_server::Bundle;
