//! Makes models move: state machines over clips, and the poses that they give.

#![deny(clippy::disallowed_methods, clippy::disallowed_types)]

mod aim;
pub mod motion;
mod pose;

pub use pose::*;
