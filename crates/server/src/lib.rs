//! The local server that hands a game to a browser, to be played or captured.
//!
//! It answers only its own page, and only with the web bundle and what the last build left in
//! memory. No part of a request is ever used as a path on disk.

mod addons;
pub mod files;
mod guard;
mod live;
mod routes;
mod server;

pub use guard::Reach;
pub use live::{Feed, Publisher};
pub use server::{Bundle, Server};
