//! Generates the example town from a seed: a project whose level and models are made here, and
//! whose other files are those of `examples/town`.
//!
//! It reads no clock, so a seed gives the same bytes each time. Every seed gives exactly the
//! [`Plan`]'s numbers of props, characters, lights and rooms.

#![deny(clippy::disallowed_methods)]

mod dice;
mod layout;
mod level;
mod models;
mod plan;
mod project;
mod site;
mod spot;

pub use plan::Plan;
pub use project::{Options, Project};
