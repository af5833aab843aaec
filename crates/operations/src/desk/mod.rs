//! The operations that only the editor calls.

pub mod content;
pub mod definitions;
pub mod git;
pub mod input;
pub mod journal;
pub mod prefabs;
pub mod read;
pub mod rigging;
