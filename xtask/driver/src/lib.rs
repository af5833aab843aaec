//! The build steps that `cargo xtask` and the binary's build script share.
//!
//! That script waits for this crate, so it depends on nothing that is slow to compile. No step
//! touches an output whose bytes are unchanged, as that would make Cargo rebuild what embeds it.

mod editor;
pub mod embed;
pub mod files;
mod library;
mod notices;
mod page;
mod player;
mod process;
mod sdk;
mod web;

pub use anyhow::Result;
pub use files::root;
pub use process::{cargo, output, run, which};
pub use web::Web;
