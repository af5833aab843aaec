//! Serves the editor, and keeps its tabs in step with the project's owner.
//!
//! It writes nothing in the project: a tab's call is an operation like any other caller's. The
//! thread that listens never waits for the project, so a slow call holds up no news.

mod calls;
pub mod code;
mod editor;
mod news;
mod parcels;
mod protocol;
mod published;
mod shelf;
mod socket;
mod supply;
mod tabs;
mod threads;
mod uploads;

pub use editor::Editor;
